//! The text of an open file, its parts, and the protocol's positions, which count UTF-16 units.

use std::ops::Range;

use lsp_types::{Position, TextDocumentContentChangeEvent};

use crate::text::ends_line;
use crate::text::ops::parse::record::tokens;
use crate::tools::driver::SPLIT_MARKER;
use crate::{Context, Location, Source};

/// What locations call a document. No file has this name.
const FILE: &str = "<document>";
/// How many bytes lie between the places whose UTF-16 offsets are kept.
const STRIDE: usize = 128;

pub(super) struct Document {
    text: String,
    line_starts: Vec<usize>,
    /// The UTF-16 units before each multiple of [`STRIDE`].
    units: Vec<usize>,
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    std::iter::once(0).chain(ends.filter(|&at| ends_line(text.as_bytes(), at)).map(|at| at + 1))
}

/// Each line with its end. The last has none, and may be empty.
fn lines(text: &str) -> Vec<String> {
    let ends = line_starts(text).skip(1).chain([text.len()]);
    line_starts(text).zip(ends).map(|(start, end)| text[start..end].to_owned()).collect()
}

/// The UTF-16 units of the characters that start in `bytes`.
fn units_in(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

/// The offset of a column in `line`. One past its end stands for that end.
fn offset_in(line: &str, column: u32) -> usize {
    let (line, column) = (line.trim_end_matches(['\n', '\r']), column as usize);
    if line.as_bytes().get(..column).is_some_and(<[u8]>::is_ascii) {
        return column;
    }
    let mut units = 0;
    let found = line.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > column
    });
    found.map_or(line.len(), |(at, _)| at)
}

/// Puts `text` in the place of `range`, and touches only the lines there.
fn replace(all: &mut Vec<String>, range: lsp_types::Range, text: &str) {
    let place = |Position { line, character }| match all.get(line as usize) {
        Some(text) => (line as usize, offset_in(text, character)),
        None => (all.len() - 1, all[all.len() - 1].len()),
    };
    let (first, start) = place(range.start);
    let (last, end) = place(range.end).max((first, start));
    if first == last && start > 0 && !text.contains(['\n', '\r']) {
        return all[first].replace_range(start..end, text);
    }
    // The line before may end in a CR that now meets an LF.
    let from = first.saturating_sub(1);
    let joined = [&all[from..first].concat(), &all[first][..start], text, &all[last][end..]];
    let mut new = lines(&joined.concat());
    if last + 1 < all.len() {
        new.pop();
    }
    all.splice(from..=last, new);
}

impl Document {
    pub(super) fn new(text: String) -> Self {
        let mut units = vec![0];
        for piece in text.as_bytes().chunks(STRIDE) {
            units.push(units[units.len() - 1] + units_in(piece));
        }
        Self { line_starts: line_starts(&text).collect(), units, text }
    }

    /// Makes the changes, one after the other.
    pub(super) fn apply(&mut self, changes: Vec<TextDocumentContentChangeEvent>) {
        let mut all = lines(&self.text);
        for change in changes {
            match change.range {
                Some(range) => replace(&mut all, range, &change.text),
                None => all = lines(&change.text),
            }
        }
        *self = Self::new(all.concat());
    }

    /// A position past the end of its line, or of the text, stands for that end.
    fn offset(&self, Position { line, character }: Position) -> usize {
        let start_of = |line| self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let start = start_of(line as usize);
        start + offset_in(&self.text[start..start_of((line as usize).saturating_add(1))], character)
    }

    fn units_before(&self, offset: usize) -> usize {
        let rest = &self.text.as_bytes()[offset - offset % STRIDE..offset];
        self.units[offset / STRIDE] + units_in(rest)
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.ceil_char_boundary(offset.min(self.text.len()));
        let line = self.line_of(offset);
        let units = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position::new(line as u32, units as u32)
    }

    /// The parts of a test file. Each but the first starts with its marker, which is a comment.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let markers = memchr::memmem::find_iter(self.text.as_bytes(), SPLIT_MARKER);
        let ends = markers.filter_map(|at| {
            let before = self.text[..at].trim_end_matches([' ', '\t']);
            let after = self.text[at + SPLIT_MARKER.len()..].trim_start_matches([' ', '\t']);
            let is_alone = before.ends_with(['\n', '\r'])
                && (after.is_empty() || after.starts_with(['\n', '\r']));
            is_alone.then_some(before.len())
        });
        ends.chain([self.text.len()]).scan(0, |next, end| {
            let start = std::mem::replace(next, end);
            Some(Part { document: self, start, text: &self.text[start..end] })
        })
    }

    /// All the text as one part.
    pub(super) fn whole(&self) -> Part<'_> {
        Part { document: self, start: 0, text: &self.text }
    }

    /// The part that holds `position`, and the offset in it.
    pub(super) fn part_at(&self, position: Position) -> (Part<'_>, usize) {
        let offset = self.offset(position);
        let part = self.parts().take_while(|part| part.start <= offset).last();
        part.map(|part| (part, offset - part.start)).expect("the first part starts the text")
    }
}

/// Whole lines of a document that are read by themselves. Its offsets count from its start.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    document: &'a Document,
    start: usize,
    pub(super) text: &'a str,
}

impl<'a> Part<'a> {
    pub(super) fn source(self) -> Source<'a> {
        Source::new(FILE, self.text).starting_at_line(self.document.line_of(self.start) as u32 + 1)
    }

    pub(super) fn range(self, Range { start, end }: Range<usize>) -> lsp_types::Range {
        let position = |offset| self.document.position(self.start + offset);
        lsp_types::Range::new(position(start), position(end))
    }

    /// The token at `location`, if that is in this part.
    pub(super) fn token_at(self, ctx: &Context, location: Location) -> Option<lsp_types::Range> {
        let (_, line, column) = location.position(ctx).filter(|at| at.0.as_str(ctx) == FILE)?;
        let line_start = *self.document.line_starts.get(line.checked_sub(1)? as usize)?;
        // The lexer's columns start after a byte-order mark.
        let mark = if line_start == 0 && self.text.starts_with('\u{FEFF}') { 3 } else { 0 };
        let at = (line_start + mark + column.saturating_sub(1) as usize).checked_sub(self.start)?;
        let token = tokens(self.text.as_bytes().get(at..)?).next();
        let len = token.filter(|(_, range)| range.start == 0).map_or(0, |(_, range)| range.end);
        Some(self.range(at..at + len))
    }
}
