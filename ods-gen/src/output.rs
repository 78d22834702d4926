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
pub fn create_all(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    let taken = files.iter().map(|(path, _)| path).filter(|path| path.symlink_metadata().is_ok());
    let taken = Vec::from_iter(
        taken.map(|path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy()),
    );
    if !taken.is_empty() {
        bail!(
            "{} already has {}, so nothing was written; choose another folder",
            folder.display(),
            taken.join(", ")
        );
    }
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(path, text)| {
        create(path, text, &mut made).with_context(|| format!("cannot write {}", path.display()))
    });
    if outcome.is_err() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    outcome
}

/// Gives each file its text, or removes one that has none. No file changes until all the texts are on the disk.
pub fn replace_all(files: &[(PathBuf, Option<String>)]) -> Result<()> {
    let cannot = |path: &Path| format!("cannot write {}", path.display());
    let mut outputs = Vec::new();
    for (path, text) in files {
        let Some(text) = text else { continue };
        let write = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut output = ods_output::Output::open(Some(path), &[])?;
            output.write_all(text.as_bytes()).and_then(|()| output.flush()).map(|()| output)
        };
        outputs.push((path, write().with_context(|| cannot(path))?));
    }
    for (path, output) in outputs {
        output.commit().with_context(|| cannot(path))?;
    }
    let mut gone = files.iter().filter(|(_, text)| text.is_none());
    gone.try_for_each(|(path, _)| fs::remove_file(path).with_context(|| cannot(path)))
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
