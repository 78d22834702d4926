//! Writes results so that no file is ever left half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Where a command's text goes.
#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, which is replaced only by a complete result [default: standard output]
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Output {
    /// Writes the `text` that was made from the files `sources`.
    pub fn write(&self, text: &str, sources: &[PathBuf]) -> Result<()> {
        let write = || {
            let mut output = ods_output::Output::open(self.path.as_deref(), sources)?;
            output.write_all(text.as_bytes())?;
            output.commit()
        };
        let name = self.path.as_deref().unwrap_or(Path::new("the output"));
        write().with_context(|| format!("cannot write {}", name.display()))
    }
}

/// Writes a line to standard error, in colour if that is a terminal. A failure is no reason to stop.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Makes every file, or none.
pub fn create_all(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    let names = files.iter().map(|(name, _)| *name);
    let taken: Vec<_> = names.filter(|name| folder.join(name).symlink_metadata().is_ok()).collect();
    if !taken.is_empty() {
        bail!(
            "{} already has {}, so nothing was written; choose another folder",
            folder.display(),
            taken.join(", ")
        );
    }
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        create(&path, text, &mut made).with_context(|| format!("cannot write {}", path.display()))
    });
    if outcome.is_err() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    outcome
}

/// Makes a file and the folders above it, and adds each to `made`.
fn create(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> =
        path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
    for folder in folders.into_iter().rev().filter(|folder| !folder.exists()) {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(text.as_bytes())
}
