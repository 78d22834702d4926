//! Turns a line of text into the key of its stencil.

use std::ops::Range;

use crate::ir::Id;
use crate::text::lexer::{Lexer, WINDOW, length_before};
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
    key: [u8; LONGEST + 2 * WINDOW],
    key_words: usize,
    pub(super) values: Holes<Value>,
    /// The names that are not in scope, which may be those of a region's arguments.
    pub(super) new_names: Holes<Operand>,
    labels: Holes<(usize, usize)>,
    /// Whether it ends in a `{`.
    pub(super) is_head: bool,
    /// Where that `{` is, or else where the token after the line starts.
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

    /// Takes in the line from the token of `lexer` on, and moves `lexer` to its `end`. It gives up on a line that is
    /// long, or that uses a value before its definition.
    #[inline(always)]
    pub(super) fn scan<'a>(
        &mut self,
        lexer: &mut Lexer<'a>,
        names: &ValueNames<'a>,
        ir: &Ir,
    ) -> Option<()> {
        let (source, is_generic) = (lexer.source, lexer.token == Token::String);
        let (mut at, mut len) = (lexer.start, 0);
        (self.values.len, self.new_names.len, self.labels.len) = (0, 0, 0);
        loop {
            let bytes = source.get(at..)?.first_chunk().filter(|_| len < LONGEST)?;
            self.key[len..len + WINDOW].copy_from_slice(bytes);
            let before =
                length_before(bytes, |byte| (byte == b'%') | (byte == b'^') | (byte == b'\n'));
            let Some(&stop) = bytes.get(before) else {
                (at, len) = (at + WINDOW, len + WINDOW);
                continue;
            };
            (at, len) = (at + before, len + before + 1);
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
        self.is_head = source[at - 1] == b'{';
        if self.is_head {
            lexer.advance_in_line(at - 1);
            return self.finish(lexer, len).filter(|()| !self.has_labels());
        }
        lexer.advance_to_next_line(at);
        // An optional part of a custom form may start on the next line.
        let next = if is_generic { Token::Percent } else { lexer.token };
        self.finish_with_token(lexer, len, next).filter(|()| self.new_names.len == 0)
    }

    /// Like [`Line::scan`], for the rest of an op from the `}` of its region on. That must name nothing. `head` is
    /// the place of the stencil of the op's first line.
    #[inline(always)]
    pub(super) fn scan_tail(&mut self, lexer: &mut Lexer, head: usize) -> Option<()> {
        let rest = &lexer.source[lexer.start..];
        let text = match rest {
            [_, b'\n', ..] => &rest[..2],
            _ => &rest[..=memchr::memchr3(b'\n', b'%', b'^', rest.get(..LONGEST).unwrap_or(rest))?],
        };
        (text.ends_with(b"\n") && !text.ends_with(b"{\n")).then_some(())?;
        self.set_head(head);
        self.key[8..8 + text.len()].copy_from_slice(text);
        (self.is_head, self.labels.len) = (false, 0);
        lexer.advance_to_next_line(lexer.start + text.len() - 1);
        self.finish_with_token(lexer, 8 + text.len(), lexer.token)
    }

    /// Has the key of a tail name this `head`.
    pub(super) fn set_head(&mut self, head: usize) {
        // No other key starts with a zero.

        self.key[..8].copy_from_slice(&((head as u64) << 8).to_le_bytes());
    }

    #[inline(always)]
    fn finish_with_token(&mut self, lexer: &Lexer, mut len: usize, next: Token) -> Option<()> {
        self.key[len] = next as u8;
        len += 1;
        if !matches!(next, Token::Percent | Token::Caret | Token::RBrace) {
            let text = &lexer.source[lexer.start..lexer.end];
            self.key.get_mut(len..len + text.len())?.copy_from_slice(text);
            len += text.len();
        }
        self.finish(lexer, len)
    }

    #[inline(always)]
    fn finish(&mut self, lexer: &Lexer, len: usize) -> Option<()> {
        // No token has a line feed in it, so this tells where the key ends.
        *self.key.get_mut(len..)?.first_chunk_mut()? = [b'\n'; 8];
        (self.key_words, self.end) = (len / 8 + 1, lexer.start);
        Some(())
    }
}
