//! Runs a folder of files, with the command line and the report of Rust's own test harness.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;
use std::{io, thread};

use ods_runtime::driver::Driver;

use crate::run_file;

type MakeDriver<'d> = &'d (dyn Fn() -> Driver + Sync);

/// The stack of a main thread, which the driver's limits on nesting are made for.
const STACK: usize = 8 << 20;

#[derive(Default)]
struct Arguments {
    filters: Vec<String>,
    skipped: Vec<String>,
    is_exact: bool,
    is_terse: bool,
    lists: bool,
    /// No file is an ignored test, or a benchmark.
    wants_none: bool,
    threads: Option<NonZero<usize>>,
}

impl Arguments {
    fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let threads = std::env::var("RUST_TEST_THREADS").ok().and_then(|it| it.parse().ok());
        let mut arguments = Self { threads, ..Self::default() };
        while let Some(word) = words.next() {
            let (name, given) =
                word.split_once('=').map_or((&*word, None), |it| (it.0, Some(it.1)));
            let mut value = || {
                let value = given.map(String::from).or_else(|| words.next());
                value.ok_or(format!("`{name}` needs a value"))
            };
            match name {
                "--skip" => arguments.skipped.push(value()?),
                "--exact" => arguments.is_exact = true,
                "--list" => arguments.lists = true,
                "--ignored" | "--bench" => arguments.wants_none = true,
                "-q" | "--quiet" => arguments.is_terse = true,
                "--format" => match value()?.as_str() {
                    format @ ("terse" | "pretty") => arguments.is_terse = format == "terse",
                    format => return Err(format!("the format `{format}` is not supported")),
                },
                "--test-threads" => {
                    let count = value()?.parse().map_err(|_| "`--test-threads` needs a count")?;
                    arguments.threads = Some(count);
                }
                "--color" | "-Z" => _ = value()?,
                "--include-ignored" | "--nocapture" | "--no-capture" | "--show-output"
                | "--test" => {}
                _ if name.starts_with('-') => return Err(format!("`{name}` is not supported")),
                _ => arguments.filters.push(word),
            }
        }
        Ok(arguments)
    }

    fn picks(&self, name: &str) -> bool {
        let fits = |part: &String| if self.is_exact { name == part } else { name.contains(part) };
        !self.wants_none
            && (self.filters.is_empty() || self.filters.iter().any(fits))
            && !self.skipped.iter().any(fits)
    }
}

/// The `main` of a test without Rust's harness.
pub fn main(root: &str, folder: impl AsRef<Path>, driver: MakeDriver<'_>) -> ExitCode {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    match Arguments::parse(words).and_then(|it| run(root, folder.as_ref(), driver, &it)) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(message) => eprintln!("error: {message}"),
    }
    ExitCode::from(101)
}

/// The one test under Rust's harness.
pub fn run_all(root: &str, folder: impl AsRef<Path>, driver: MakeDriver<'_>) {
    match run(root, folder.as_ref(), driver, &Arguments::default()) {
        Ok(have_passed) => assert!(have_passed, "not all files pass"),
        Err(message) => panic!("{message}"),
    }
}

/// Adds the files in and below `folder`, each with its path from the top as its name.
fn collect(folder: &Path, prefix: &str, tests: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (own, path) = (entry.file_name(), entry.path());
        let name = format!("{prefix}{}", own.display());
        // As in LLVM, `Inputs` holds what tests read.
        if path.is_dir() && own != "Inputs" {
            collect(&path, &format!("{name}/"), tests)?;
        } else if name.ends_with(".mlir") {
            tests.push((name, path));
        }
    }
    Ok(())
}

fn run(
    root: &str,
    folder: &Path,
    driver: MakeDriver<'_>,
    arguments: &Arguments,
) -> Result<bool, String> {
    let (start, folder, mut tests) = (Instant::now(), Path::new(root).join(folder), Vec::new());
    collect(&folder, "", &mut tests)
        .map_err(|error| format!("cannot read '{}': {error}", folder.display()))?;
    let all = tests.len();
    if all == 0 {
        return Err(format!("'{}' holds no .mlir file", folder.display()));
    }
    tests.retain(|(name, _)| arguments.picks(name));
    tests.sort();
    if arguments.lists {
        tests.iter().for_each(|(name, _)| println!("{name}: test"));
        return Ok(true);
    }
    println!("\nrunning {} test{}", tests.len(), if tests.len() == 1 { "" } else { "s" });
    let failures = failures(&tests, driver, arguments)
        .map_err(|error| format!("cannot start a thread: {error}"))?;
    if !failures.is_empty() {
        println!("\nfailures:\n");
        failures.iter().for_each(|(name, failure)| println!("---- {name} ----\n{failure}\n"));
        println!("failures:");
        failures.iter().for_each(|(name, _)| println!("    {name}"));
    }
    println!(
        "\ntest result: {}. {} passed; {} failed; 0 ignored; 0 measured; {} filtered out; finished in {:.2}s\n",
        if failures.is_empty() { "ok" } else { "FAILED" },
        tests.len() - failures.len(),
        failures.len(),
        all - tests.len(),
        start.elapsed().as_secs_f64(),
    );
    Ok(failures.is_empty())
}

/// Runs `tests` on several threads. Returns the names of those that fail, and why.
fn failures<'t>(
    tests: &'t [(String, PathBuf)],
    driver: MakeDriver<'_>,
    arguments: &Arguments,
) -> io::Result<Vec<(&'t str, String)>> {
    let queue = Mutex::new(tests.iter());
    let work = || {
        let mut failures = Vec::new();
        while let Some((name, path)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            let failure = match catch_unwind(AssertUnwindSafe(|| run_file(&driver(), path))) {
                Ok(outcome) => outcome.err().map(|failure| failure.0),
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(panic.downcast_ref().copied()).unwrap_or_default();
                    Some(format!("panicked: {text}"))
                }
            };
            match (arguments.is_terse, failure.is_some()) {
                (true, failed) => print!("{}", if failed { "F" } else { "." }),
                (_, failed) => println!("test {name} ... {}", if failed { "FAILED" } else { "ok" }),
            }
            failures.extend(failure.map(|failure| (name.as_str(), failure)));
        }
        failures
    };
    let threads =
        arguments.threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let workers: io::Result<Vec<_>> = (0..threads.min(tests.len())).map(spawn).collect();
        let mut failures = Vec::from_iter(workers?.into_iter().flat_map(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }));
        failures.sort();
        Ok(failures)
    })
}
