//! Tests of the command line.

mod agreement;
mod classes;
mod inputs;
mod project;
mod rules;
mod rust_files;
mod tablegen;
mod update;

use std::path::Path;
use std::process::Command;

/// How a run of a program ended.
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

fn run(command: &mut Command) -> Outcome {
    let done = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: done.status.code(), out: text(done.stdout), err: text(done.stderr) }
}

fn ods_gen(folder: &Path, arguments: &[&str]) -> Outcome {
    run(Command::new(env!("CARGO_BIN_EXE_ods-gen")).args(arguments).current_dir(folder))
}

/// A new folder with one file in it.
fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    folder
}
