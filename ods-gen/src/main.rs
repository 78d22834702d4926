//! Checks MLIR assembly formats, and turns TableGen dialects into Rust.

mod check;
mod doc;
mod expand;
mod import;
mod new;
mod report;
mod rust_file;
mod source;
mod tablegen;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand};

use crate::import::Imported;
use crate::rust_file::{Declaration, Declared};
use crate::source::Source;

/// Checks MLIR assembly formats, and turns TableGen dialects into Rust.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Checks the formats of a file's ops
    Check {
        /// A .td file, a TableGen JSON dump or a .rs file
        file: PathBuf,
        /// Print one JSON object for each op, with its errors, warnings and notes
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        tablegen: tablegen::Options,
    },
    /// Prints the Rust that the macros generate
    Expand {
        /// A .rs file, or a .td file to import first
        file: PathBuf,
        /// Only the item with this name, in Rust or in the IR
        #[arg(long, value_name = "NAME")]
        only: Option<String>,
        #[command(flatten)]
        options: ImportOptions,
    },
    /// Prints a dialect's reference as Markdown
    Doc {
        /// A .rs file, or a .td file to import first
        file: PathBuf,
        #[command(flatten)]
        options: ImportOptions,
    },
    /// Prints a TableGen dialect as Rust declarations, and what is left to write on standard error
    Import {
        /// A .td file or a TableGen JSON dump
        file: PathBuf,
        #[command(flatten)]
        options: ImportOptions,
    },
    /// Makes a crate with a dialect, a program like ods-opt for it, a sample and tests
    New {
        /// The folder, which gives the crate its name; no file in it is overwritten
        dir: PathBuf,
        /// Import the dialect from this .td file [default: a small one to start from]
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
        /// The folder or git URL of ods-runtime [default: the one that this program was built from]
        #[arg(long, value_name = "PATH|URL")]
        runtime: Option<String>,
        #[command(flatten)]
        options: ImportOptions,
    },
}

#[derive(Args)]
struct ImportOptions {
    /// The dialect to import, if the .td file has several [default: the one with the most ops in it]
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    #[command(flatten)]
    tablegen: tablegen::Options,
}

impl ImportOptions {
    fn import(&self, file: &Path) -> Result<Imported> {
        if source::is_rust(file) {
            bail!("{} is Rust already; name a .td file", file.display());
        }
        import::import(file, self.dialect.as_deref(), &self.tablegen)
    }

    /// The declarations of a Rust file or of an import. They must be free of errors.
    fn declarations(&self, file: &Path) -> Result<(Vec<Declaration>, Declared)> {
        let source = match source::is_rust(file) {
            true => Source::read(file)?,
            false => {
                Source { path: file.to_owned(), text: self.import(file)?.rust, recoded: false }
            }
        };
        let declarations = rust_file::declarations(&source)?;
        if declarations.is_empty() {
            bail!("{} declares no dialect, op, type or attribute", file.display());
        }
        let declared = Declared::new(&declarations);
        let mut errors = declared
            .ops
            .iter()
            .flat_map(|checked| &checked.errors)
            .chain(&declared.errors)
            .peekable();
        if errors.peek().is_some() {
            for error in errors {
                anstream::eprintln!(
                    "{}\n",
                    report::snippet(
                        error,
                        report::Severity::Error,
                        None,
                        &report::Origin::Rust(&source)
                    )
                );
            }
            bail!("{} has errors", file.display());
        }
        Ok((declarations, declared))
    }
}

/// Returns whether all went well.
fn run(command: Command) -> Result<bool> {
    let text = match command {
        Command::Check { file, json, tablegen } => return check::run(&file, &tablegen, json),
        Command::Expand { file, only, options } => {
            expand::rust(&options.declarations(&file)?.0, only.as_deref())?
        }
        Command::Doc { file, options } => {
            let (declarations, declared) = options.declarations(&file)?;
            doc::markdown(&declarations, &declared)
        }
        Command::Import { file, options } => {
            let imported = options.import(&file)?;
            std::io::stderr().write_all(imported.report.markdown().as_bytes())?;
            imported.rust
        }
        Command::New { dir, from, runtime, options } => {
            let imported = from.map(|file| options.import(&file)).transpose()?;
            new::run(&dir, imported.as_ref(), runtime.as_deref())?;
            String::new()
        }
    };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(true)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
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
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
