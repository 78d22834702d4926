//! Where the text comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Stop;

/// The bytes of the input, wherever they are kept.
pub(super) type Text = Box<dyn AsRef<[u8]>>;

/// The name and the text of the file at `path`, or else of standard input.
pub(super) fn read(path: Option<&Path>) -> Result<(String, Text), Stop> {
    let (name, text) = match path {
        Some(path) => (path.display().to_string(), read_file(path)),
        None => ("<stdin>".into(), read_all(io::stdin())),
    };
    let text = text.map_err(|error| Stop::Failure(format!("cannot read '{name}': {error}")))?;
    Ok((name, text))
}

fn read_all(mut source: impl Read) -> io::Result<Text> {
    let mut text = Vec::new();
    source.read_to_end(&mut text)?;
    Ok(Box::new(text))
}

fn read_file(path: &Path) -> io::Result<Text> {
    let file = File::open(path)?;
    #[cfg(target_os = "linux")]
    if let Some(text) = read_into_huge_pages(&file)? {
        return Ok(text);
    }
    read_all(file)
}

/// Reads a large file, or leaves it at its start. Faulting in ordinary pages takes several times as long as
/// filling them.
#[cfg(target_os = "linux")]
fn read_into_huge_pages(mut file: &File) -> io::Result<Option<Text>> {
    use std::io::Seek;

    const HUGE_PAGE: usize = 2 << 20;

    let size =
        file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
    let size = size.and_then(|size| usize::try_from(size).ok()).filter(|size| *size >= HUGE_PAGE);
    let Some(mut pages) = size.and_then(|size| memmap2::MmapMut::map_anon(size).ok()) else {
        return Ok(None);
    };
    // Without them it is only slower.
    let _ = pages.advise(memmap2::Advice::HugePage);
    if file.read_exact(&mut pages).is_ok() && file.read(&mut [0]).is_ok_and(|more| more == 0) {
        return Ok(Some(Box::new(pages)));
    }
    // Its size has changed, or there is a fault that the next attempt will report.
    file.rewind().map(|()| None)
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
