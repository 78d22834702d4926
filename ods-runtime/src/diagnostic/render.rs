//! Shows a diagnostic with the line of text that it points at.

use std::fmt::Write;

use super::Diagnostic;
use crate::Context;

/// How many bytes of a line are shown on each side of the caret. Generated files can be one huge line.
const REACH: usize = 120;
/// How many bytes of a message are shown. A message may quote a type or attribute of any size.
const LONGEST_MESSAGE: usize = 4000;

/// MLIR text, with the name that locations and errors give it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a [u8],
    pub(crate) first_line: u32,
}

impl<'a> Source<'a> {
    /// The text of the file `name`. It need not be valid UTF-8.
    pub fn new(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name, text: text.as_ref(), first_line: 1 }
    }

    /// Says that the text is a part of its file that begins at `line`, counted from 1.
    #[must_use]
    pub fn starting_at_line(self, line: u32) -> Self {
        Self { first_line: line, ..self }
    }

    /// The lines, which may end in LF, CRLF or CR.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let mut rest = Some(self.text);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some(end) = memchr::memchr2(b'\n', b'\r', text) else { return Some(text) };
            rest = Some(&text[end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 }..]);
            Some(&text[..end])
        })
    }

    fn line(&self, number: u32) -> Option<&'a [u8]> {
        self.lines().nth(number.checked_sub(self.first_line)? as usize)
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self::new("<input>", text)
    }
}

impl<'a> From<&'a String> for Source<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl Diagnostic {
    /// The diagnostic and its notes as `file:line:col: error: …`, each followed by its line of `source`.
    pub fn render(&self, ctx: &Context, source: Option<&Source<'_>>) -> String {
        let mut out = String::new();
        for part in std::iter::once(self).chain(&self.notes) {
            let position = part
                .location
                .position(ctx)
                .map(|(file, line, column)| (file.as_str(ctx), line, column));
            let (file, line, column) = position.unwrap_or(("<unknown>", 0, 0));
            let shown = part.message.floor_char_boundary(LONGEST_MESSAGE);
            let cut = if shown < part.message.len() { "…" } else { "" };
            let _ = writeln!(
                out,
                "{file}:{line}:{column}: {}: {}{cut}",
                part.severity,
                &part.message[..shown]
            );
            if let Some(text) =
                source.filter(|source| source.name == file).and_then(|source| source.line(line))
            {
                quote(&mut out, text, column.saturating_sub(1) as usize);
            }
        }
        out
    }
}

/// Appends `line` and a caret under the byte at `column`.
fn quote(out: &mut String, line: &[u8], column: usize) {
    let column = column.min(line.len());
    let (start, end) = (column.saturating_sub(REACH), line.len().min(column + REACH));
    let printable = |bytes| -> String {
        let harmless =
            |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
        String::from_utf8_lossy(bytes).chars().filter(|c| *c != '\u{feff}').map(harmless).collect()
    };
    let before = format!("{}{}", if start > 0 { "…" } else { "" }, printable(&line[start..column]));
    let padding: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    let more = if end < line.len() { "…" } else { "" };
    let _ = writeln!(out, "{before}{}{more}\n{padding}^", printable(&line[column..end]));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, Location, Name};

    fn rendered(text: &str, line: u32, column: u32) -> String {
        let ctx = Context::new();
        let error = Error::new(Location::file(&ctx, Name::new(&ctx, "f"), line, column), "wrong");
        error.diagnostic().render(&ctx, Some(&Source::new("f", text)))
    }

    #[test]
    fn the_caret_follows_tabs_and_wide_characters() {
        assert_eq!(
            rendered("a\r\n\t\"é\" x\rb", 2, 7),
            "f:2:7: error: wrong\n\t\"é\" x\n\t    ^\n"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_caret() {
        assert!(rendered(&"x".repeat(100_000), 1, 50_000).len() < 500);
    }
}
