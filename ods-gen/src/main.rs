//! Checks MLIR assembly formats, and turns TableGen dialects into Rust.

mod check;
mod report;
mod rust_file;
mod source;
mod tablegen;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Checks MLIR assembly formats, and turns TableGen dialects into Rust.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Checks the formats in a .td file, a TableGen JSON dump or a .rs file
    Check {
        file: PathBuf,
        #[command(flatten)]
        tablegen: tablegen::Options,
        /// Print one JSON object for each op, with its errors, warnings and notes
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check { file, tablegen, json } => check::run(&file, &tablegen, json),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever closed the pipe has seen enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
