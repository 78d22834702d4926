//! A file that is to replace another. `tempfile` has this too, but would add seven crates to the build of every driver.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{self, Path, PathBuf};

/// A new file with a random name and the permissions of any new file. Dropping it removes it.
pub(crate) struct Draft {
    pub file: File,
    /// It comes second, so that the file is closed before it is removed.
    name: Name,
}

/// The path of a file that is still to be removed.
struct Name(Option<PathBuf>);

impl Draft {
    /// Makes one in the folder of `target`.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let name = format!(".ods-{:016x}", RandomState::new().hash_one(()));
        // The program may change its working folder meanwhile.
        let path = path::absolute(target.with_file_name("").join(name))?;
        Ok(Self { file: File::create_new(&path)?, name: Name(Some(path)) })
    }

    /// Renames it over `target`.
    pub fn replace(self, target: &Path) -> io::Result<()> {
        let Self { file, mut name } = self;
        drop(file);
        name.0.iter().try_for_each(|path| fs::rename(path, target))?;
        name.0 = None;
        Ok(())
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        // What cannot be removed can only be left.
        let _ = self.0.take().map(fs::remove_file);
    }
}
