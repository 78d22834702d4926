//! The text of an open file, its parts, and the protocol's positions, which count UTF-16 units.

use std::ops::Range;

use lsp_types::{Position, TextDocumentContentChangeEvent};

use crate::text::ends_line;
use crate::text::ops::parse::record::tokens;
use crate::{Context, Location, Source};

/// What locations call a document. No file has this name.
const FILE: &str = "<document>";
const SPLIT_MARKER: &str = "// -----";

pub(super) struct Document {
    text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub(super) fn new(text: String) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let later = ends.filter(|&at| ends_line(text.as_bytes(), at)).map(|at| at + 1);
        Self { line_starts: std::iter::once(0).chain(later).collect(), text }
    }

    pub(super) fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return *self = Self::new(change.text) };
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        self.text.replace_range(start..end.max(start), &change.text);
        *self = Self::new(std::mem::take(&mut self.text));
    }

    /// A position past the end of its line, or of the text, stands for that end.
    fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let found = self.text[start..].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize || matches!(character, '\n' | '\r')
        });
        found.map_or(self.text.len(), |(at, _)| start + at)
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.ceil_char_boundary(offset.min(self.text.len()));
        let line = self.line_of(offset);
        let before = &self.text[self.line_starts[line]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, units as u32)
    }

    /// The parts of a test file. Each but the first starts with its marker, which is a comment.
    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let markers = memchr::memmem::find_iter(self.text.as_bytes(), SPLIT_MARKER);
        let ends = markers.filter_map(|at| {
            let before = self.text[..at].trim_end_matches([' ', '\t']);
            before.ends_with(['\n', '\r']).then_some(before.len())
        });
        ends.chain([self.text.len()]).scan(0, |next, end| {
            let start = std::mem::replace(next, end);
            Some(Part { document: self, start, text: &self.text[start..end] })
        })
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
