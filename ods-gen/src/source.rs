//! Reads a user's file as text, whichever editor wrote it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};

/// The largest Rust file, in MiB. Its syntax tree takes a hundred times as much.
const RUST_LIMIT: u64 = 16;
/// The largest TableGen file or dump, in MiB.
const TABLEGEN_LIMIT: u64 = 256;

/// A file, with any byte order mark removed and its line ends as `\n`.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// What about the file TableGen cannot read, if anything: words that follow its name.
    pub oddity: Option<String>,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: &Path, text: String) -> Source {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(breaks).collect();
        Source { path: path.to_owned(), text, oddity: None, line_starts }
    }

    pub fn read(path: &Path) -> Result<Source> {
        let limit = if is_rust(path) { RUST_LIMIT } else { TABLEGEN_LIMIT };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((limit << 20) + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        if bytes.len() as u64 > limit << 20 {
            bail!("{} is larger than the limit of {limit} MiB; split it", path.display());
        }
        let (text, oddity) = decode(&bytes);
        // Text may hold a stray NUL, but not among its first characters.
        if text.chars().take(4).any(|c| c == '\0') {
            bail!(
                "{} is binary, UTF-32, or UTF-16 without a byte order mark; save it as UTF-8",
                path.display()
            );
        }
        Ok(Source { oddity, ..Source::new(path, plain_line_ends(text)) })
    }

    /// Says so if characters were lost in reading. They are mostly in comments, so the work goes on.
    pub fn warn_of_lost_characters(&self) {
        if let Some(oddity) = &self.oddity
            && self.text.contains(char::REPLACEMENT_CHARACTER)
        {
            crate::output::say(format_args!(
                "warning: {} {oddity}, so some characters are lost; save it as UTF-8",
                self.path.display()
            ));
        }
    }

    /// The line and column of a byte, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line, self.text[self.line_start(line)..offset].chars().count() + 1)
    }

    /// `file:line:column` of a byte.
    pub fn place(&self, offset: usize) -> String {
        let (line, column) = self.position(offset);
        format!("{}:{line}:{column}", self.path.display())
    }

    /// Where a line, counted from 1, starts.
    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len())
    }
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

pub fn plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The text, and what about its bytes TableGen cannot read. A byte order mark decides the encoding.
fn decode(bytes: &[u8]) -> (String, Option<String>) {
    // Half a unit at the end of UTF-16, as from a newline that a shell appended, is no character.
    let is_utf16 = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    let bytes = if is_utf16 { &bytes[..bytes.len() / 2 * 2] } else { bytes };
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let oddity = if is_utf16 {
        Some("is in UTF-16".to_owned())
    } else if is_malformed {
        let line = bytes[..Encoding::utf8_valid_up_to(bytes)].split(|&byte| byte == b'\n').count();
        Some(format!("has bytes that are not UTF-8, first on line {line}"))
    } else {
        Encoding::for_bom(bytes).map(|_| "starts with a byte order mark".to_owned())
    };
    (text.into_owned(), oddity)
}
