//! Turns a line of text into the key of its stencil.

use std::ops::Range;

use crate::ir::Id;
use crate::text::lexer::Lexer;
use crate::text::ops::parse::Operand;
use crate::text::ops::parse::values::ValueNames;
use crate::text::ops::stencils::Word;
use crate::{Ir, Token, Value};

/// The most bytes in a key. A longer one is seldom seen twice.
const LONGEST: usize = 1024;
/// The most names of one sort in a line.
const MOST_HOLES: usize = 16;
/// Stands for the type of a name that is not in scope.
const NO_TYPE: u32 = u32::MAX;

/// A few items, without a heap.
#[derive(Clone, Copy)]
pub(super) struct Holes<T> {
    items: [T; MOST_HOLES],
    len: usize,
}

impl<T: Copy> Holes<T> {
    fn new(filler: T) -> Self {
        Self { items: [filler; _], len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, item: T) -> Option<()> {
        *self.items.get_mut(self.len)? = item;
        self.len += 1;
        Some(())
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[T] {
        &self.items[..self.len]
    }

    /// The item that a stencil numbers so.
    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> T {
        self.items[number % MOST_HOLES]
    }
}

/// The line that was scanned last.
pub(super) struct Line {
    /// Its text, with the type of each value in place of its name and without the names of blocks, and then as much of
    /// the next token as its parser may have looked at.
    key: [u8; LONGEST + 16],
    key_words: usize,
    pub(super) values: Holes<Value>,
    /// The names that are not in scope, which may be those of a region's arguments.
    pub(super) new_names: Holes<Operand>,
    labels: Holes<(usize, usize)>,
    /// Whether it ends in a `{`.
    pub(super) is_head: bool,
    /// Where its line feed is.
    pub(super) end: usize,
}

impl Default for Line {
    fn default() -> Self {
        Self {
            key: [0; _],
            key_words: 0,
            values: Holes::new(Value::at(0)),
            new_names: Holes::new(Operand::NONE),
            labels: Holes::new((0, 0)),
            is_head: false,
            end: 0,
        }
    }
}

/// The top bit of the first byte of `word` that is `byte`. Those of later bytes may be set too.
#[inline(always)]
fn first_of(byte: u8, word: u64) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let difference = word ^ (ONES * u64::from(byte));
    difference.wrapping_sub(ONES) & !difference & ONES << 7
}

impl Line {
    pub(super) fn key(&self) -> &[Word] {
        &self.key.as_chunks().0[..self.key_words]
    }

    /// Where the labels of blocks are.
    pub(super) fn labels(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.labels.all().iter().map(|&(start, end)| start..end)
    }

    #[inline(always)]
    pub(super) fn has_labels(&self) -> bool {
        self.labels.len > 0
    }

    /// Takes in the line from the token of `lexer` on. It gives up on a line that is long, or that uses a value before
    /// its definition.
    #[inline(always)]
    pub(super) fn scan<'a>(
        &mut self,
        lexer: &Lexer<'a>,
        names: &ValueNames<'a>,
        ir: &Ir,
    ) -> Option<()> {
        let (source, is_generic) = (lexer.source, lexer.token == Token::String);
        let (mut at, mut len) = (lexer.start, 0);
        (self.values.len, self.new_names.len, self.labels.len) = (0, 0, 0);
        loop {
            let bytes: Word = *source.get(at..)?.first_chunk().filter(|_| len < LONGEST)?;
            self.key[len..len + 8].copy_from_slice(&bytes);
            let word = u64::from_le_bytes(bytes);
            let stops = first_of(b'%', word) | first_of(b'^', word) | first_of(b'\n', word);
            if stops == 0 {
                (at, len) = (at + 8, len + 8);
                continue;
            }
            let before = stops.trailing_zeros() as usize / 8;
            (at, len) = (at + before, len + before + 1);
            let stop = (word >> (8 * before)) as u8;
            if stop == b'\n' {
                break;
            }
            let (start, end) = (at, lexer.value_end(at)?);
            at = end;
            if stop == b'^' {
                self.labels.push((start, end))?;
                continue;
            }
            let name = Operand::between(start, end)?;
            let ty = match names.find(source, name) {
                Some(value) => self.values.push(value).and(value.live_type(ir))?.index() as u32,
                None => self.new_names.push(name).map(|()| NO_TYPE)?,
            };
            self.key[len..len + 4].copy_from_slice(&ty.to_le_bytes());
            len += 4;
        }
        (self.is_head, self.end) = (source[at - 1] == b'{', at);
        if self.is_head {
            return self.finish(len).filter(|()| !self.has_labels());
        }
        // An optional part of a custom form may start on the next line.
        let len = if is_generic { len } else { self.add_next_token(lexer, len)? };
        self.finish(len).filter(|()| self.new_names.len == 0)
    }

    /// `lexer`, moved to the `{` of a head, or else to the token after the line.
    pub(super) fn passed<'a>(&self, mut lexer: Lexer<'a>) -> Lexer<'a> {
        match self.is_head {
            true => lexer.advance_in_line(self.end - 1),
            false => lexer.advance_to_next_line(self.end),
        }
        lexer
    }

    /// Like [`Line::scan`], for the rest of an op from the `}` of its region on. That must name nothing. `head` is
    /// the place of the stencil of the op's first line.
    #[inline(always)]
    pub(super) fn scan_tail(&mut self, lexer: &Lexer, head: usize) -> Option<()> {
        let rest = &lexer.source[lexer.start..];
        let text = match rest {
            [_, b'\n', ..] => &rest[..2],
            _ => &rest[..=memchr::memchr3(b'\n', b'%', b'^', rest.get(..LONGEST).unwrap_or(rest))?],
        };
        (text.ends_with(b"\n") && !text.ends_with(b"{\n")).then_some(())?;
        self.set_head(head);
        self.key[8..8 + text.len()].copy_from_slice(text);
        (self.is_head, self.labels.len, self.end) = (false, 0, lexer.start + text.len() - 1);
        let len = self.add_next_token(lexer, 8 + text.len())?;
        self.finish(len)
    }

    /// Has the key of a tail name this `head`.
    pub(super) fn set_head(&mut self, head: usize) {
        // No other key starts with a zero.
        self.key[..8].copy_from_slice(&((head as u64) << 8).to_le_bytes());
    }

    /// Adds the token after the line to a key of this length, and gives the new length.
    #[inline(always)]
    fn add_next_token(&mut self, lexer: &Lexer, len: usize) -> Option<usize> {
        match lexer.byte(self.end + 1 + lexer.spaces(self.end + 1)) {
            first @ (b'%' | b'^' | b'}') => {
                self.key[len] = first;
                Some(len + 1)
            }
            _ => self.add_any_token(*lexer, len),
        }
    }

    #[inline(never)]
    fn add_any_token(&mut self, lexer: Lexer, len: usize) -> Option<usize> {
        let Lexer { source, token, start, end, .. } = self.passed(lexer);
        let end = if matches!(token, Token::Percent | Token::Caret) { start + 1 } else { end };
        self.key.get_mut(len..len + end - start)?.copy_from_slice(&source[start..end]);
        Some(len + end - start)
    }

    #[inline(always)]
    fn finish(&mut self, len: usize) -> Option<()> {
        // No token has a line feed in it, so this tells where the key ends.
        *self.key.get_mut(len..)?.first_chunk_mut()? = [b'\n'; 8];
        self.key_words = len / 8 + 1;
        Some(())
    }
}
