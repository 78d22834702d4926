//! Turns a line of text into the key of its stencil.

use std::ops::Range;

use crate::ir::Id;
use crate::text::lexer::Lexer;
use crate::text::ops::parse::Operand;
use crate::text::ops::parse::values::ValueNames;
use crate::text::ops::stencils::{Hasher, Word};
use crate::{Token, Value};

/// The most bytes in a line. A longer one is seldom seen twice.
const LONGEST: usize = 1024;
/// The most names of one sort in a line.
const MOST_HOLES: usize = 16;
/// The most words in a key, which is more than a line with all its names can have.
const MOST_WORDS: usize = 256;

/// Holds a line, and whatever is read past its end. Its length is known, so no read needs a check.
type Window = [u8; LONGEST + 32];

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
    /// Its text without the names of values and blocks, and then as much of the next token as its parser may have looked
    /// at. What follows a name or the line feed starts a new word.
    key: [Word; MOST_WORDS],
    key_words: usize,
    pub(super) hasher: Hasher,
    names: Holes<Operand>,
    labels: Holes<(usize, usize)>,
    /// What the names stand for that are in scope.
    pub(super) values: Holes<Value>,
    /// A bit for each of the others, which may be those of a region's arguments.
    pub(super) new_names: u16,
    /// Whether it ends in a `{`.
    pub(super) is_head: bool,
    /// Where its line feed is.
    pub(super) end: usize,
}

impl Default for Line {
    fn default() -> Self {
        Self {
            key: [[0; 8]; _],
            key_words: 0,
            hasher: Hasher::default(),
            names: Holes::new(Operand::NONE),
            labels: Holes::new((0, 0)),
            values: Holes::new(Value::at(0)),
            new_names: 0,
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
    #[inline(always)]
    pub(super) fn key(&self) -> &[Word] {
        &self.key[..self.key_words]
    }

    /// Where the labels of blocks are.
    pub(super) fn labels(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.labels.all().iter().map(|&(start, end)| start..end)
    }

    #[inline(always)]
    pub(super) fn has_labels(&self) -> bool {
        self.labels.len > 0
    }

    /// The names that are not in scope.
    #[inline]
    pub(super) fn new_names(&self) -> impl Iterator<Item = Operand> {
        let names = self.names.all().iter().enumerate();
        names.filter(|(number, _)| self.new_names >> number & 1 != 0).map(|(_, name)| *name)
    }

    /// Takes in the line from the token of `lexer` on, unless it is long. `hasher` is new.
    #[inline(always)]
    pub(super) fn scan(&mut self, lexer: &Lexer, hasher: Hasher) -> Option<()> {
        match lexer.source[lexer.start..].first_chunk() {
            Some(window) => self.scan_window(lexer, window, hasher)?,
            None => self.scan_near_end(lexer, hasher)?,
        }
        match (self.is_head, lexer.token) {
            (true, _) => (!self.has_labels()).then_some(()),
            (false, Token::String) => Some(()),
            // An optional part of a custom form may start on the next line.
            (false, _) => self.add_next_token(lexer),
        }
    }

    #[inline(never)]
    fn scan_near_end(&mut self, lexer: &Lexer, hasher: Hasher) -> Option<()> {
        let (rest, mut window) = (&lexer.source[lexer.start..], [0; _]);
        window[..rest.len()].copy_from_slice(rest);
        self.scan_window(lexer, &window, hasher)
    }

    #[inline(never)]
    fn scan_window(&mut self, lexer: &Lexer, window: &Window, mut hasher: Hasher) -> Option<()> {
        let (mut at, mut words) = (0, 0);
        (self.names.len, self.labels.len) = (0, 0);
        while at < LONGEST {
            let word = u64::from_le_bytes(*window[at..].first_chunk()?);
            let stops = first_of(b'%', word) | first_of(b'^', word) | first_of(b'\n', word);
            // This has the bytes up to the first stop, with that.
            let kept = (word & (stops ^ stops.wrapping_sub(1))).to_le_bytes();
            self.key[words % MOST_WORDS] = kept;
            hasher.add(kept);
            words += 1;
            if stops == 0 {
                at += 8;
                continue;
            }
            at += stops.trailing_zeros() as usize / 8;
            let (stop, start) = (window[at], lexer.start + at);
            if stop == b'\n' {
                (self.key_words, self.hasher) = (words, hasher);
                (self.is_head, self.end) = (window[at.checked_sub(1)?] == b'{', start);
                return Some(());
            }
            let length = 1 + lexer.name_length(window[at + 1..].first_chunk()?, start + 1)?;
            match stop {
                b'%' => self.names.push(Operand::between(start, start + length)?)?,
                _ => self.labels.push((start, start + length))?,
            }
            at += length;
        }
        None
    }

    /// Looks up the names of the line.
    #[inline(always)]
    pub(super) fn resolve<'a>(&mut self, source: &'a [u8], scope: &ValueNames<'a>) {
        let (mut found, mut new_names) = (0, 0);
        for (number, name) in self.names.all().iter().enumerate() {
            match scope.find(source, *name) {
                Some(value) => {
                    self.values.items[found % MOST_HOLES] = value;
                    found += 1;
                }
                None => new_names |= 1 << number,
            }
        }
        (self.values.len, self.new_names) = (found, new_names);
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
    pub(super) fn scan_tail(&mut self, lexer: &Lexer, head: usize, hasher: Hasher) -> Option<()> {
        let rest = &lexer.source[lexer.start..];
        (self.key_words, self.hasher) = (0, hasher);
        self.add(head_word(head))?;
        let length = if let [_, b'\n', ..] = rest {
            self.add(*b"}\n\0\0\0\0\0\0").map(|()| 1)?
        } else {
            let length = memchr::memchr3(b'\n', b'%', b'^', rest.get(..LONGEST).unwrap_or(rest))?;
            (rest[length] == b'\n' && !rest[..length].ends_with(b"{")).then_some(())?;
            self.add_text(&rest[..length]).map(|()| length)?
        };
        (self.is_head, self.labels.len, self.end) = (false, 0, lexer.start + length);
        self.add_next_token(lexer)
    }

    /// Has the key of a tail name this `head`. Its hash is then out of date.
    pub(super) fn set_head(&mut self, head: usize) {
        self.key[0] = head_word(head);
    }

    #[inline(always)]
    fn add(&mut self, word: Word) -> Option<()> {
        *self.key.get_mut(self.key_words)? = word;
        self.key_words += 1;
        self.hasher.add(word);
        Some(())
    }

    /// Adds `text`, which has no line feed, and then one.
    #[inline(never)]
    fn add_text(&mut self, text: &[u8]) -> Option<()> {
        let (words, rest) = text.as_chunks();
        words.iter().try_for_each(|word| self.add(*word))?;
        let last = rest.iter().rfold(u64::from(b'\n'), |word, byte| word << 8 | u64::from(*byte));
        self.add(last.to_le_bytes())
    }

    #[inline(always)]
    fn add_next_token(&mut self, lexer: &Lexer) -> Option<()> {
        match lexer.byte(self.end + 1 + lexer.spaces(self.end + 1)) {
            first @ (b'%' | b'^' | b'}') => self.add([first, b'\n', 0, 0, 0, 0, 0, 0]),
            _ => self.add_any_token(*lexer),
        }
    }

    #[inline(never)]
    fn add_any_token(&mut self, lexer: Lexer) -> Option<()> {
        let Lexer { source, token, start, end, .. } = self.passed(lexer);
        let end = if matches!(token, Token::Percent | Token::Caret) { start + 1 } else { end };
        self.add_text(&source[start..end])
    }
}

/// The first word in the key of a tail. No other key starts with a zero.
#[inline(always)]
fn head_word(head: usize) -> Word {
    ((head as u64) << 8).to_le_bytes()
}
