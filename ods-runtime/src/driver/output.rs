//! Where the result goes. A file is replaced only by a complete result.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Stop;

pub(super) enum Output {
    Stdout(io::StdoutLock<'static>),
    /// A device or a pipe, which has no contents to lose.
    Device(File),
    /// A new file beside the target, which is renamed over it.
    Beside {
        file: File,
        draft: PathBuf,
        target: PathBuf,
    },
    /// For a target in a folder where no file can be made.
    Memory {
        text: Vec<u8>,
        target: PathBuf,
    },
}

impl Output {
    pub(super) fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else { return Ok(Self::Stdout(io::stdout().lock())) };
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a regular file, which someone else holds open.
        let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|prefix| path.starts_with(prefix));
        if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return OpenOptions::new().append(true).open(path).map(Self::Device);
        }
        if existing.is_some() {
            OpenOptions::new().write(true).open(path)?;
        }
        // A link is written through, not replaced.
        let dangling = |_| {
            fs::read_link(path)
                .map_or_else(|_| path.into(), |link| path.with_file_name("").join(link))
        };
        let target = fs::canonicalize(path).unwrap_or_else(dangling);
        let draft =
            target.with_file_name(format!(".ods-{}-{:x}.tmp", std::process::id(), random()));
        match File::create_new(&draft) {
            Ok(file) => {
                // Some file systems have no permissions to copy.
                let _ = existing.map(|metadata| file.set_permissions(metadata.permissions()));
                Ok(Self::Beside { file, draft, target })
            }
            Err(_) if existing.is_some() => Ok(Self::Memory { text: Vec::new(), target }),
            Err(error) => Err(error),
        }
    }

    /// Says that the result is complete.
    pub(super) fn commit(&mut self) -> io::Result<()> {
        self.flush()?;
        match self {
            Self::Stdout(_) | Self::Device(_) => Ok(()),
            Self::Beside { draft, target, .. } => fs::rename(draft, target),
            Self::Memory { text, target } => fs::write(target, text),
        }
    }

    fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Device(file) | Self::Beside { file, .. } => file,
            Self::Memory { text, .. } => text,
        }
    }
}

fn random() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Self::Beside { draft, .. } = self {
            // It is gone already if it was committed.
            let _ = fs::remove_file(draft);
        }
    }
}

pub(super) fn failure(path: Option<&Path>, error: &io::Error) -> Stop {
    match path {
        _ if error.kind() == ErrorKind::BrokenPipe => Stop::ClosedPipe,
        Some(path) => Stop::Failure(format!("cannot write '{}': {error}", path.display())),
        None => Stop::Failure(format!("cannot write the output: {error}")),
    }
}
