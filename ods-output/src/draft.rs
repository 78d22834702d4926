//! A file that is removed unless it is renamed. `tempfile` would add three CPU seconds to the build of every driver.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) struct Draft {
    /// It comes first, so that it is closed before it is removed.
    pub(crate) file: File,
    name: Name,
}

/// The path of a draft, until that is renamed.
struct Name(Option<PathBuf>);

impl Draft {
    /// A new file in the folder of `target`, with the permissions of any new file.
    pub(crate) fn beside(target: &Path) -> io::Result<Self> {
        // Each `RandomState` has other keys. Nobody can guess 64 bits, so one attempt is enough.
        let name = format!(".ods-{:016x}", RandomState::new().hash_one(std::process::id()));
        // A pass may change the working directory.
        let path = std::path::absolute(target.with_file_name(name))?;
        Ok(Self { file: File::create_new(&path)?, name: Name(Some(path)) })
    }

    /// Puts it in the place of `target`.
    pub(crate) fn rename(self, target: &Path) -> io::Result<()> {
        let Self { file, mut name } = self;
        drop(file);
        if let Some(path) = &name.0 {
            fs::rename(path, target)?;
        }
        name.0 = None;
        Ok(())
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}
