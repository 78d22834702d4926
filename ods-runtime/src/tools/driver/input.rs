//! Where the text comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use super::Stop;
use crate::Source;
use crate::values::attributes::bytes::SharedText;

pub(super) struct Input {
    name: String,
    pub(super) text: Arc<SharedText>,
    /// If the text is mapped, its file and when that was last changed before.
    mapped: Option<(File, SystemTime)>,
}

impl Input {
    /// Reads the file at `path`, or else standard input. The result will go to `output`, or else to standard output.
    pub(super) fn read(
        path: Option<&Path>,
        stand_in: Option<&[u8]>,
        output: Option<&Path>,
    ) -> Result<Self, Stop> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let read = match (path, stand_in) {
            (Some(path), _) if let Some((text, file)) = map(path, output) => Ok((text, Some(file))),
            (Some(path), _) => std::fs::read(path).map(|text| (SharedText::new(text), None)),
            (None, Some(text)) => Ok((SharedText::new(text.to_vec()), None)),
            (None, None) => {
                let mut text = Vec::new();
                io::stdin().read_to_end(&mut text).map(|_| (SharedText::new(text), None))
            }
        };
        match read {
            Ok((text, mapped)) => Ok(Self { name, text, mapped }),
            Err(error) => Err(Stop::Failure(format!("cannot read '{name}': {error}"))),
        }
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source::new(&self.name, self.text.bytes())
    }

    /// Fails if constants were left in the file, and that has been written to since.
    pub(super) fn check_unchanged(&self) -> Result<(), Stop> {
        match &self.mapped {
            Some((file, before))
                if self.text.was_held.load(Ordering::Relaxed)
                    && file
                        .metadata()
                        .and_then(|now| now.modified())
                        .is_ok_and(|now| now != *before) =>
            {
                Err(Stop::Failure(format!("'{}' was changed during the run", self.name)))
            }
            _ => Ok(()),
        }
    }
}

/// Maps a large file that is not the `output`, as copying it takes a fifth of a whole run. Some file systems cannot.
#[cfg(all(unix, feature = "map-input"))]
fn map(path: &Path, output: Option<&Path>) -> Option<(Arc<SharedText>, (File, SystemTime))> {
    let metadata = path.metadata().ok().filter(|file| file.is_file() && file.len() >= 2 << 20)?;
    if ods_output::is_same_file(path, output.unwrap_or("/dev/stdout".as_ref())) {
        return None;
    }
    let text = SharedText::new(filebuffer::FileBuffer::open(path).ok()?);
    Some((text, (File::open(path).ok()?, metadata.modified().ok()?)))
}

#[cfg(not(all(unix, feature = "map-input")))]
fn map(_: &Path, _: Option<&Path>) -> Option<(Arc<SharedText>, (File, SystemTime))> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_any_size_is_read_whole() {
        let path = std::env::temp_dir().join(format!("ods-input-{}", std::process::id()));
        for size in [0, 1000, 2 << 20, (2 << 20) + 4321] {
            let bytes: Vec<u8> = (0..size).map(|at| (at % 251) as u8).collect();
            std::fs::write(&path, &bytes).unwrap();
            let input = Input::read(Some(&path), None, None);
            assert!(input.is_ok_and(|input| input.text.bytes() == bytes), "{size} bytes");
        }
        std::fs::remove_file(path).unwrap();
    }
}
