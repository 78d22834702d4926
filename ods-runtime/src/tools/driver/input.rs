//! Where the text comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::Stop;
use crate::values::attributes::bytes::SharedText;

/// The name and the text of the file at `path`, or else of standard input.
pub(super) fn read(
    path: Option<&Path>,
    stand_in: Option<&[u8]>,
) -> Result<(String, SharedText), Stop> {
    let (name, text) = match path {
        Some(path) => (path.display().to_string(), read_file(path)),
        None => ("<stdin>".into(), stand_in.map_or_else(|| read_all(io::stdin()), read_all)),
    };
    let text = text.map_err(|error| Stop::Failure(format!("cannot read '{name}': {error}")))?;
    Ok((name, text))
}

fn read_all(mut source: impl Read) -> io::Result<SharedText> {
    let mut text = Vec::new();
    source.read_to_end(&mut text)?;
    Ok(Arc::new(text))
}

fn read_file(path: &Path) -> io::Result<SharedText> {
    let file = File::open(path)?;
    // Copying a large file takes a fifth of a whole run. Some file systems cannot map one.
    #[cfg(all(unix, feature = "map-input"))]
    if file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() >= 2 << 20)
        && let Ok(mapped) = filebuffer::FileBuffer::open(path)
    {
        return Ok(Arc::new(mapped));
    }
    read_all(file)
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
            assert!((*read_file(&path).unwrap()).as_ref() == bytes, "{size} bytes");
        }
        std::fs::remove_file(path).unwrap();
    }
}
