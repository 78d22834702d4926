//! Carries out the `RUN` lines of a file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use ods_runtime::driver::Driver;

use crate::Failure;
use crate::check::{Fault, Options, Text, check_with, first_check_line};
use crate::script::{self, Command, Paths, Redirection};

/// Carries out the `RUN` lines of the file at `path`, which call `driver` by its name.
///
/// # Errors
///
/// At the first command that fails or is not supported, if the file has no `RUN` line, and if it has `CHECK`
/// lines but never calls `FileCheck`.
pub fn run_file(driver: &Driver, path: impl AsRef<Path>) -> Result<(), Failure> {
    let path = path.as_ref();
    let file = path.display().to_string();
    let fault = |(line, message)| Failure(format!("{file}:{line}: error: {message}"));
    let text = read(&file).map_err(Failure)?;
    let text = String::from_utf8_lossy(&text);
    let lines = script::lines(&text).map_err(fault)?;
    let scratch = lines.iter().any(|line| line.text.contains("%t")).then(Scratch::new).transpose();
    let scratch =
        scratch.map_err(|error| Failure(format!("cannot make a folder for `%t`: {error}")))?;
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = Paths {
        file: file.clone(),
        folder: folder.display().to_string(),
        temporary: scratch.iter().map(|it| it.0.join("file").display().to_string()).collect(),
    };
    let mut is_checked = false;
    for line in &lines {
        let fault = |message: String| fault((line.number, message));
        let mut piped = Vec::new();
        for command in script::commands(line, &paths).map_err(fault)? {
            piped = run(driver, &command, piped).map_err(fault)?;
            is_checked |=
                command.words.iter().find(|it| *it != "not").is_some_and(|it| it == "FileCheck");
        }
    }
    if !is_checked && let Some(line) = first_check_line(&text) {
        return Err(fault((line, "no `RUN:` line calls `FileCheck` for this check".into())));
    }
    Ok(())
}

/// A new folder, which is removed with this.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> io::Result<Self> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        loop {
            let number = MADE.fetch_add(1, Ordering::Relaxed);
            let name = format!("ods-filecheck-{}-{number}", std::process::id());
            let path = std::env::temp_dir().join(name);
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return made.map(|()| Self(path)),
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

fn read(path: &str) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("cannot read '{path}': {error}"))
}

fn write(path: &str, bytes: &[u8], appends: bool) -> Result<(), String> {
    (fs::File::options().create(true).write(true).append(appends).truncate(!appends).open(path))
        .and_then(|mut file| file.write_all(bytes))
        .map_err(|error| format!("cannot write '{path}': {error}"))
}

#[derive(Clone, Copy)]
enum Sink<'c> {
    Pipe,
    Nowhere,
    File(&'c str),
}

/// Returns what goes into the next command.
fn run(driver: &Driver, command: &Command, mut input: Vec<u8>) -> Result<Vec<u8>, String> {
    let mut sinks = [if command.is_piped { Sink::Pipe } else { Sink::Nowhere }, Sink::Nowhere];
    for redirection in &command.redirections {
        match redirection {
            Redirection::Input(path) => input = read(path)?,
            Redirection::MessagesToOutput => sinks[1] = sinks[0],
            Redirection::File { stream, path, .. } if path == "/dev/null" => {
                sinks[*stream] = Sink::Nowhere;
            }
            Redirection::File { stream, path, appends } => {
                write(path, b"", *appends)?;
                sinks[*stream] = Sink::File(path);
            }
        }
    }
    let negations = command.words.iter().take_while(|word| *word == "not").count();
    let (program, arguments) =
        command.words[negations..].split_first().ok_or("`not` needs a command")?;
    let (succeeded, output, messages) = if program == driver.name() {
        let outcome = driver.run_on(arguments, input);
        (outcome.succeeded, outcome.output, outcome.messages)
    } else if program == "FileCheck" {
        let fault = file_check(arguments, input)?;
        (fault.is_none(), Vec::new(), fault.unwrap_or_default())
    } else {
        return Err(format!(
            "the command `{program}` is not supported; there are `{}`, `FileCheck` and `not`",
            driver.name()
        ));
    };
    if succeeded != negations.is_multiple_of(2) {
        let verdict = if succeeded { "succeeded, but should fail" } else { "failed" };
        return Err(format!("`{}` {verdict}\n{messages}", command.words.join(" "))
            .trim_end()
            .into());
    }
    // A driver has said all that it has to say when it starts to print.
    let mut piped = Vec::new();
    for (sink, bytes) in [(sinks[1], messages.as_bytes()), (sinks[0], &output)] {
        match sink {
            Sink::Pipe => piped.extend(bytes),
            Sink::Nowhere => {}
            Sink::File(path) => write(path, bytes, true)?,
        }
    }
    Ok(piped)
}

/// Why the checks fail, if they do. A fault in the command or in the checks is an error, which `not` does not
/// turn into a pass.
fn file_check(arguments: &[String], piped: Vec<u8>) -> Result<Option<String>, String> {
    let options = Options::parse(arguments)?;
    let name =
        options.checks.as_deref().ok_or("`FileCheck` needs a file of checks, such as `%s`")?;
    let input = options.input.as_deref().filter(|path| *path != "-").map_or(Ok(piped), read)?;
    let checks = read(name)?;
    let checks = Text { name, text: &String::from_utf8_lossy(&checks) };
    match check_with(checks, &String::from_utf8_lossy(&input), &options) {
        Ok(()) => Ok(None),
        Err(Fault::Mismatch(message)) => Ok(Some(message)),
        Err(Fault::Error(message)) => Err(format!("`FileCheck` has no verdict\n{message}")),
    }
}
