//! What the crates of `ods-gen new` cost to build, in CPU seconds, beside the C++ of the same dialect.
//!
//! Name parts to run only those: `starter`, `imported`, `release`, `cpp`. `--ops N` sets the size of the dialect, and
//! `--gen PROGRAM --runtime FOLDER` measure another version. All but `starter` need MLIR 22's TableGen and headers.

mod dialect;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PARTS: [&str; 4] = ["starter", "imported", "release", "cpp"];
/// How often a short step is repeated. The best time counts.
const RUNS: usize = 3;

struct Bench {
    folder: tempfile::TempDir,
    parts: Vec<String>,
    ops: usize,
    generator: PathBuf,
    runtime: PathBuf,
}

fn main() {
    let mut bench = Bench {
        folder: tempfile::tempdir().unwrap(),
        parts: Vec::new(),
        ops: 200,
        generator: env!("CARGO_BIN_EXE_ods-gen").into(),
        runtime: Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("ods-runtime"),
    };
    let (mut arguments, mut is_asked_for) = (std::env::args().skip(1), false);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().expect("the flag needs a value");
        match &*argument {
            "--bench" => is_asked_for = true,
            "--ops" => bench.ops = value().parse().expect("--ops takes a number"),
            "--gen" => bench.generator = std::path::absolute(value()).unwrap(),
            "--runtime" => bench.runtime = std::path::absolute(value()).unwrap(),
            _ => bench.parts.push(argument),
        }
    }
    // `cargo test --all-targets` runs this too, and a filter may be meant for another benchmark.
    if is_asked_for {
        bench.run();
    }
}

impl Bench {
    fn run(&self) {
        let wants = |part: &str| self.parts.is_empty() || self.parts.iter().any(|own| own == part);
        let [starter, imported, release, cpp] = PARTS.map(wants);
        if starter {
            let starter = self.new_crate("starter", &[]);
            report("starter: from nothing", cargo(&starter, &["build"]));
            report("starter: after editing a format", edit(&starter, "`as"));
        }
        if !(imported || release || cpp) {
            return;
        }
        let Some(include) = output("llvm-config-22", "--includedir") else {
            return println!("The rest needs llvm-config-22, and MLIR's headers.");
        };
        fs::write(self.folder.path().join("bench.td"), dialect::tablegen(self.ops)).unwrap();
        let name = |step: &str| format!("{} ops: {step}", self.ops);
        if imported || release {
            let folder = self.new_crate("bench", &["--from", "bench.td", "-I", &include]);
            if imported {
                report(&name("from nothing"), cargo(&folder, &["build"]));
                report(&name("after editing an op's format"), edit(&folder, "`fast"));
                report(&name("after editing a class's format"), edit(&folder, "$lhs `,` "));
                report(&name("the library alone, debug"), library(&folder, "dev"));
            }
            if release {
                report(&name("the library alone, release"), library(&folder, "release"));
            }
        }
        if cpp && ["mlir-tblgen-22", "g++"].iter().all(|tool| output(tool, "--version").is_some()) {
            self.cpp(&include, name);
        } else if cpp {
            println!("The C++ needs mlir-tblgen-22 and g++.");
        }
    }

    fn new_crate(&self, name: &str, arguments: &[&str]) -> PathBuf {
        let mut command = timed(self.folder.path());
        command.arg(&self.generator).args(["new", name, "--runtime"]).arg(&self.runtime);
        seconds(command.args(arguments));
        let folder = self.folder.path().join(name);
        cargo(&folder, &["fetch"]);
        folder
    }

    fn cpp(&self, include: &str, name: impl Fn(&str) -> String) {
        let folder = self.folder.path();
        fs::write(folder.join("bench.cpp"), dialect::CPP).unwrap();
        for part in ["dialect-decls", "dialect-defs", "op-decls", "op-defs"] {
            let (action, file) = (format!("--gen-{part}"), format!("{part}.inc"));
            let arguments = ["mlir-tblgen-22", &action, "bench.td", "-I", include, "-o", &file];
            seconds(timed(folder).args(arguments));
        }
        for level in ["-O0", "-O2"] {
            let compile = ["g++", "-c", "-std=c++17", "-fno-rtti", "-w", "-I", include, level];
            let cost = seconds(timed(folder).args(compile).arg("bench.cpp"));
            report(&name(&format!("g++ {level}")), cost);
        }
    }
}

fn report(step: &str, seconds: f64) {
    println!("{step:<44}{seconds:>8.2}");
}

fn output(program: &str, flag: &str) -> Option<String> {
    let done =
        Command::new(program).arg(flag).output().ok().filter(|done| done.status.success())?;
    Some(String::from_utf8_lossy(&done.stdout).trim().to_owned())
}

/// A shell that runs its arguments in `folder`, and then prints the CPU time of itself and of its children.
fn timed(folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$@" >&2 && times"#, "sh"]).current_dir(folder).env("LC_ALL", "C");
    shell
}

/// The user and system time of a [`timed`] command.
fn seconds(command: &mut Command) -> f64 {
    let done = command.output().expect("cannot run sh");
    assert!(done.status.success(), "{command:?}:\n{}", String::from_utf8_lossy(&done.stderr));
    let read = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    let times = String::from_utf8_lossy(&done.stdout);
    times.split_whitespace().map(|time| read(time).expect("a time such as 1m2.5s")).sum()
}

fn cargo(folder: &Path, arguments: &[&str]) -> f64 {
    let mut command = timed(folder);
    command.env("RUSTC_WRAPPER", "").env("CARGO_TARGET_DIR", folder.join("target"));
    seconds(command.arg(env!("CARGO")).args(arguments))
}

fn best(step: impl Fn() -> f64) -> f64 {
    (0..RUNS).map(|_| step()).fold(f64::MAX, f64::min)
}

/// A build with the driver, after the first format with `text` has changed: a keyword grows, or one is added.
fn edit(folder: &Path, text: &str) -> f64 {
    let files = ["src/bench/ops.rs", "src/lib.rs"].map(|file| folder.join(file));
    let file = files.iter().find(|file| file.exists()).unwrap();
    let edited = format!("{text}{}", if text.ends_with(' ') { "`and` " } else { "x" });
    best(|| {
        let source = fs::read_to_string(file).unwrap();
        // The docs of an op may quote the text too.
        let line = source.lines().find(|line| line.contains("format = ") && line.contains(text));
        let line = line.expect("a format to edit");
        fs::write(file, source.replacen(line, &line.replacen(text, &edited, 1), 1)).unwrap();
        cargo(folder, &["build"])
    })
}

/// A build of the library that is not incremental, with its dependencies built.
fn library(folder: &Path, profile: &str) -> f64 {
    let once = format!("--config=profile.{profile}.incremental=false");
    let build = || cargo(folder, &["build", "--lib", "--profile", profile, &once]);
    build();
    best(|| {
        cargo(folder, &["clean", "-p", "bench", "--profile", profile]);
        build()
    })
}
