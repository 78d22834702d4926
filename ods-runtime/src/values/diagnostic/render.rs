//! Shows a diagnostic with the line of text that it points at.

use std::fmt::{Display, Write};

use foldhash::HashSet;
use unicode_width::UnicodeWidthStr;

use super::{Diagnostic, Severity};
use crate::support::limits;
use crate::{Context, Location, LocationKind};

/// How many bytes of a line are shown on each side of the caret. Generated files can be one huge line.
const REACH: usize = 120;
/// How many bytes of a message are shown. A message may quote a type or attribute of any size.
const LONGEST_MESSAGE: usize = 4000;
/// How many calls of a chain are shown.
const MOST_CALLERS: usize = 10;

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

impl<'a> From<&'a [u8]> for Source<'a> {
    fn from(text: &'a [u8]) -> Self {
        Self { text, ..Self::from("") }
    }
}

impl<'a> From<&'a String> for Source<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

/// Whether messages are in colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Palette {
    pub(crate) has_colors: bool,
}

impl Palette {
    const PLAIN: Self = Self { has_colors: false };

    fn paint(self, code: &str, text: impl Display) -> String {
        if self.has_colors { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }

    pub(crate) fn bold(self, text: impl Display) -> String {
        self.paint("1", text)
    }

    /// `error:` and its like, in LLVM's colours.
    pub(crate) fn severity(self, severity: Severity) -> String {
        let code = match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note => "1;36",
        };
        self.paint(code, format_args!("{severity}:"))
    }
}

/// Finds a line by its file and its number, and shows it to a function if there is one.
type LineFinder<'a> = dyn FnMut(&str, u32, &mut dyn FnMut(&[u8])) + 'a;

impl Diagnostic {
    /// The diagnostic, the calls that lead to its place, and its notes, as `file:line:col: error: …`.
    /// Each is followed by its line of `source`.
    pub fn render(&self, ctx: &Context, source: Option<&Source<'_>>) -> String {
        self.render_with(ctx, Palette::PLAIN, &mut |file, line, quote| {
            let source = source.filter(|source| source.name == file);
            source.and_then(|source| source.line(line)).into_iter().for_each(quote);
        })
    }

    pub(crate) fn render_with(
        &self,
        ctx: &Context,
        palette: Palette,
        find_line: &mut LineFinder,
    ) -> String {
        let callers = callers(ctx, self.location).into_iter();
        let callers: Vec<_> =
            callers.map(|call| Self::new(Severity::Note, call, "called from")).collect();
        let mut out = String::new();
        for part in std::iter::once(self).chain(&callers).chain(&self.notes) {
            let position = part
                .location
                .position(ctx)
                .map(|(file, line, column)| (file.as_str(ctx), line, column));
            let (file, line, column) = position.unwrap_or(("<unknown>", 0, 0));
            // A note about something that is written nowhere, such as the implied module, has no place to point at.
            if line != 0 || part.severity != Severity::Note {
                let _ = write!(out, "{} ", palette.bold(format_args!("{file}:{line}:{column}:")));
            }
            let shown = part.message.floor_char_boundary(LONGEST_MESSAGE);
            let cut = if shown < part.message.len() { "…" } else { "" };
            let _ = writeln!(
                out,
                "{} {}{cut}",
                palette.severity(part.severity),
                palette.bold(&part.message[..shown])
            );
            find_line(file, line, &mut |text| {
                quote(&mut out, palette, text, column.saturating_sub(1) as usize)
            });
        }
        out
    }
}

/// The places of the first calls that lead to `location`, innermost first.
fn callers(ctx: &Context, location: Location) -> Vec<Location> {
    let (mut pending, mut callers, mut shown) =
        (vec![location], Vec::new(), location.position(ctx));
    // Shared parts can make a chain far longer than its text.
    for _ in 0..4 * limits::NESTING {
        let Some(next) = pending.pop().filter(|_| callers.len() < MOST_CALLERS) else { break };
        if let Some((callee, caller)) = first_call_site(ctx, next) {
            pending.extend([caller, callee]);
        } else if let Some(position) = next.position(ctx)
            // The first position is the diagnostic's own.
            && shown.take() != Some(position)
            && position.1 != 0
        {
            callers.push(next);
        }
    }
    callers
}

/// The callee and the caller of `location`, or of the first call site that it names or fuses.
fn first_call_site(ctx: &Context, location: Location) -> Option<(Location, Location)> {
    let (mut pending, mut seen) = (vec![location], HashSet::default());
    while let Some(next) = pending.pop() {
        match next.kind(ctx) {
            LocationKind::CallSite { callee, caller } => return Some((callee, caller)),
            LocationKind::Named { child, .. } => pending.push(child),
            LocationKind::Fused { parts, .. } if seen.insert(next) => {
                pending.extend(parts.iter().rev())
            }
            _ => {}
        }
    }
    None
}

/// Appends `line` and a caret under the byte at `column`.
fn quote(out: &mut String, palette: Palette, line: &[u8], column: usize) {
    let column = column.min(line.len());
    let (start, end) = (column.saturating_sub(REACH), line.len().min(column + REACH));
    let printable = |bytes| -> String {
        let harmless =
            |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
        String::from_utf8_lossy(bytes).chars().filter(|c| *c != '\u{feff}').map(harmless).collect()
    };
    let before = format!("{}{}", if start > 0 { "…" } else { "" }, printable(&line[start..column]));
    let padding =
        Vec::from_iter(before.split('\t').map(|part| " ".repeat(part.width()))).join("\t");
    let more = if end < line.len() { "…" } else { "" };
    let _ = writeln!(
        out,
        "{before}{}{more}\n{padding}{}",
        printable(&line[column..end]),
        palette.paint("1;32", "^")
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, Name};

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
    fn the_caret_counts_the_columns_of_a_terminal() {
        assert_eq!(rendered("漢e\u{301} x", 1, 8), "f:1:8: error: wrong\n漢e\u{301} x\n    ^\n");
    }

    #[test]
    fn a_long_line_is_cut_around_the_caret() {
        assert!(rendered(&"x".repeat(100_000), 1, 50_000).len() < 500);
    }
}
