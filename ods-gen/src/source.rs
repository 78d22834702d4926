//! Reads a user's file as text, whichever editor wrote it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A file, with any byte order mark removed and its line ends as `\n`.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Whether the file is in an encoding that TableGen cannot read.
    pub recoded: bool,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (text, recoded) = decode(&bytes);
        Ok(Source { path: path.to_owned(), text: text.replace("\r\n", "\n"), recoded })
    }

    /// The line and column of a byte, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// Where a line, counted from 1, starts.
    pub fn line_start(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
    }
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn decode(bytes: &[u8]) -> (String, bool) {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => (String::from_utf8_lossy(rest).into_owned(), true),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes), true),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes), true),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), false),
            // What is not UTF-8 is most often Latin-1, in which every byte is a character.
            Err(_) => (bytes.iter().map(|&byte| char::from(byte)).collect(), true),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn common_encodings_give_the_same_text() {
        for bytes in [
            &b"\xC3\xA9a"[..],
            b"\xEF\xBB\xBF\xC3\xA9a",
            b"\xFF\xFE\xE9\0a\0",
            b"\xFE\xFF\0\xE9\0a",
            b"\xE9a",
        ] {
            assert_eq!(decode(bytes).0, "éa");
        }
    }
}
