//! Checks MLIR assembly formats, and turns TableGen dialects into Rust.

// Those macros panic if the stream is full.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod check;
mod doc;
mod expand;
mod import;
mod markup;
mod new;
mod output;
mod project;
mod report;
mod runtime;
mod rust;
mod source;
mod tablegen;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};

use crate::import::Imported;
use crate::output::{Output, say};
use crate::project::{Options, Settings};
use crate::report::{Origin, Severity};
use crate::rust::{Declaration, Declared};

/// Checks MLIR assembly formats, and turns TableGen dialects into Rust.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Checks the formats of ops, types and attributes
    Check {
        /// A .rs file with its modules, a .td file or a TableGen JSON dump
        file: PathBuf,
        /// Print one JSON object for each op, with its errors, warnings and notes
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        tablegen: tablegen::Options,
    },
    /// Prints the Rust that the macros generate
    Expand {
        /// A .rs file with its modules, or a .td file or a TableGen JSON dump to import first
        file: PathBuf,
        /// Only the item with this name, in Rust or in the IR
        #[arg(long, value_name = "NAME")]
        only: Option<String>,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        options: Options,
    },
    /// Prints a dialect's reference as Markdown
    Doc {
        /// A .rs file with its modules, or a .td file or a TableGen JSON dump to import first
        file: PathBuf,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        options: Options,
    },
    /// Turns TableGen dialects into Rust: one file, with what is left to write on standard error, or modules in a crate
    Import {
        /// The .td files or TableGen JSON dumps
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Write a module for each dialect into this folder of a crate, for `ods-gen update` to keep current
        #[arg(long, value_name = "DIR", conflicts_with = "path")]
        into: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        options: Options,
    },
    /// Makes a crate with a dialect, a program like ods-opt for it, a sample and tests
    New {
        /// The folder, which gives the crate its name; no file in it is overwritten
        dir: PathBuf,
        /// Import this .td file or TableGen JSON dump; give it once for each [default: a small dialect to start from]
        #[arg(long, value_name = "FILE")]
        from: Vec<PathBuf>,
        /// Where ods-runtime is: a folder, or a git URL with an optional #REV [default: where this program came from]
        #[arg(long, value_name = "PATH|URL")]
        runtime: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Imports again what has changed in the .td files, and keeps all that was written by hand
    Update(project::Update),
}

/// Imports `files` as one file of Rust.
fn import(files: Vec<PathBuf>, options: Options) -> Result<(String, Imported)> {
    let imported =
        Settings::new(files, options, PathBuf::new()).load()?.translate(&Default::default())?;
    Ok((imported.single_file()?, imported))
}

/// The declarations of Rust files or of an import, and the files that were read. They must be free of errors.
fn declarations(path: &Path, options: Options) -> Result<(Vec<Declaration>, Vec<PathBuf>)> {
    let (files, sources) = match source::is_rust(path) {
        true if !options.dialect.is_empty() => {
            bail!("--dialect chooses among the dialects of a .td file, not of Rust")
        }
        true => {
            let files = rust::read(path)?;
            let sources = files.iter().map(|file| file.source.path.clone()).collect();
            (files, sources)
        }
        false => {
            let (text, imported) = import(vec![path.to_owned()], options)?;
            (vec![rust::from_text(path, text)?], imported.sources)
        }
    };
    let mut is_sound = true;
    for file in &files {
        let declared = Declared::new(&file.declarations);
        for error in declared.all_errors() {
            let origin = Origin::Rust(&file.source, error.site.byte_range());
            say(report::snippet(&error.diagnostic, Severity::Error, None, &origin) + "\n");
            is_sound = false;
        }
    }
    let declarations: Vec<_> = files.into_iter().flat_map(|file| file.declarations).collect();
    if !is_sound {
        bail!("{} has errors", path.display());
    }
    if declarations.is_empty() {
        bail!("{} declares no dialect, op, type or attribute", path.display());
    }
    Ok((declarations, sources))
}

/// Returns whether all went well.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::Check { file, json, tablegen } => return check::run(&file, &tablegen, json),
        Command::Expand { file, only, output, options } => {
            let (declarations, sources) = declarations(&file, options)?;
            output.write(&expand::rust(&declarations, only.as_deref())?, &sources)?;
        }
        Command::Doc { file, output, options } => {
            let (declarations, sources) = declarations(&file, options)?;
            output.write(&doc::markdown(&declarations), &sources)?;
        }
        Command::Import { files, into: Some(folder), options, .. } => {
            project::import_into(&folder, files, options)?
        }
        Command::Import { files, into: None, output, options } => {
            let (text, imported) = import(files, options)?;
            output.write(&text, &imported.sources)?;
            say(imported
                .report
                .markdown(&Vec::from_iter(&imported.stubs), |stub| stub.id.clone())
                .trim_end());
        }
        Command::New { dir, from, runtime, options } => {
            new::run(&dir, from, options, runtime.as_deref())?
        }
        Command::Update(update) => update.run()?,
    }
    Ok(true)
}

fn run_on_large_stack(command: Command) -> Result<bool> {
    let worker = std::thread::Builder::new().stack_size(rust::STACK).spawn(|| run(command))?;
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn main() -> ExitCode {
    match run_on_large_stack(Cli::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever closed the pipe has seen enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
