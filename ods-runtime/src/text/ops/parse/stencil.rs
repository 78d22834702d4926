//! Makes an op from the [stencil](crate::text::ops::stencils) of an earlier line with the same text.
//!
//! A stencil is only a short cut. If anything about a line is in doubt, such as the type of a value, the line is read
//! by its format, which also finds the words for what is wrong.

use std::ops::Range;

use foldhash::HashMap;

use super::values::ValueNames;
use super::{OpParser, Operand};
use crate::ir::{FlatOp, Id};
use crate::text::lexer::Lexer;
use crate::text::ops::stencils::{Stencils, Word, are_distinct};
use crate::text::{Key, Progress, ends_line};
use crate::{Attribute, Ir, Location, Name, OpId, OpKind, Result, Token, Type, Value};

/// The most bytes in a key. A longer one is seldom seen twice.
const LONGEST: usize = 256;
const MOST_HOLES: usize = 16;

pub(super) struct LineStencils<'c> {
    table: Stencils,
    line: Line,
    kinds: Vec<&'c OpKind>,
    /// The position of each of `kinds`.
    kind_numbers: HashMap<Name, u32>,
    /// Digests of the names of ops that had regions or successors, whose lines are not worth a look.
    nesting: [u64; 64],
}

/// The line that was looked up last.
struct Line {
    /// Its text, with the type of each value in place of its name, and then as much of the next token as its parser
    /// may have looked at.
    key: [u8; LONGEST + 16],
    key_words: usize,
    values: [Value; MOST_HOLES],
    holes: usize,
    /// Where the token after it starts.
    next: usize,
    /// Where it starts and what had been read before it, if it has no stencil yet.
    wanted: Option<(usize, Progress)>,
}

impl Default for LineStencils<'_> {
    fn default() -> Self {
        let values = [Value::at(0); _];
        Self {
            table: Stencils::default(),
            line: Line { key: [0; _], key_words: 0, values, holes: 0, next: 0, wanted: None },
            kinds: Vec::new(),
            kind_numbers: HashMap::default(),
            nesting: [0; _],
        }
    }
}

/// How an op came about, besides what it holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    /// Its name was written without its dialect.
    pub(super) is_short: bool,
    /// Its result types are inferred from the op, by a hook that may look at anything.
    pub(super) infers: bool,
    /// A custom directive has read some of it, and may have compared the names of its values.
    pub(super) has_directive: bool,
}

/// The start of a stencil. After it come, each as four bytes, the hole of each operand, the result types and the
/// slots.
struct Header {
    kind: u32,
    discardable: Attribute,
    /// How much of the limit on expansion its aliases use up.
    expansion: u32,
    operands: u8,
    results: u8,
    manner: Manner,
}

impl Header {
    fn words(&self) -> [u32; 4] {
        let Manner { is_short, infers, has_directive } = self.manner;
        let manner = u8::from(is_short) | u8::from(infers) << 1 | u8::from(has_directive) << 2;
        let small = u32::from_le_bytes([self.operands, self.results, manner, 0]);
        [self.kind, self.discardable.index() as u32, self.expansion, small]
    }

    #[inline(always)]
    fn of(words: &[[u8; 4]; 4]) -> Self {
        let [kind, discardable, expansion, _] = words.map(u32::from_le_bytes);
        let [operands, results, manner, _] = words[3];
        let [is_short, infers, has_directive] = [1, 2, 4].map(|bit| manner & bit != 0);
        Self {
            kind,
            discardable: Attribute::from_index(discardable as usize),
            expansion,
            operands,
            results,
            manner: Manner { is_short, infers, has_directive },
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

/// A digest of the token at `start` in `source`, and its place among 64.
#[inline(always)]
fn digest(source: &[u8], start: usize, end: usize) -> (u64, usize) {
    let head = source[start..].first_chunk().map_or(0, |head| u64::from_le_bytes(*head));
    let digest = (head ^ (end - start) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (digest, (digest >> 58) as usize)
}

impl Line {
    fn key(&self) -> &[Word] {
        &self.key.as_chunks().0[..self.key_words]
    }

    /// Takes in the line from the token of `lexer` on, and moves `lexer` past it. It gives up on a line that is long,
    /// or names a value that is not defined.
    #[inline(always)]
    fn scan<'a>(&mut self, lexer: &mut Lexer<'a>, names: &ValueNames<'a>, ir: &Ir) -> Option<()> {
        let (source, is_generic) = (lexer.source, lexer.token == Token::String);
        let (mut at, mut len, mut holes) = (lexer.start, 0, 0);
        loop {
            let bytes: Word = *source.get(at..)?.first_chunk().filter(|_| len < LONGEST)?;
            self.key[len..len + 8].copy_from_slice(&bytes);
            let word = u64::from_le_bytes(bytes);
            let stops = first_of(b'%', word) | first_of(b'\n', word);
            if stops == 0 {
                (at, len) = (at + 8, len + 8);
                continue;
            }
            let before = stops.trailing_zeros() as usize / 8;
            (at, len) = (at + before, len + before + 1);
            if (word >> (8 * before)) as u8 == b'\n' {
                break;
            }
            let end = lexer.value_end(at)?;
            let value = names.find(source, Operand::between(at, end)?)?;
            *self.values.get_mut(holes)? = value;
            self.key[len..len + 4]
                .copy_from_slice(&(value.live_type(ir)?.index() as u32).to_le_bytes());
            (at, len, holes) = (end, len + 4, holes + 1);
        }
        lexer.advance_to_next_line(at);
        // An optional part of a custom form may start on the next line.
        let next = if is_generic { Token::Percent } else { lexer.token };
        self.key[len] = next as u8;
        len += 1;
        if !matches!(next, Token::Percent | Token::Caret | Token::RBrace) {
            let text = &source[lexer.start..lexer.end];
            self.key.get_mut(len..len + text.len())?.copy_from_slice(text);
            len += text.len();
        }
        // No token has a line feed in it, so this tells where the key ends.
        *self.key.get_mut(len..)?.first_chunk_mut()? = [b'\n'; 8];
        (self.key_words, self.holes, self.next) = (len / 8 + 1, holes, lexer.start);
        Some(())
    }
}

impl<'c> OpParser<'_, 'c> {
    /// Reads the op whose name is next, if its line has a stencil.
    #[inline(always)]
    pub(super) fn op_from_stencil(&mut self, location: Location) -> Option<Result<OpId>> {
        let start = self.offset();
        let (digest, place) = digest(self.source, start, start + self.token_len());
        let is_worth_it = self.stencils.nesting[place] != digest && self.stencils.table.is_in_use();
        is_worth_it.then(|| self.look_up_line(location))?
    }

    #[inline(never)]
    fn look_up_line(&mut self, location: Location) -> Option<Result<OpId>> {
        let LineStencils { table, line, kinds, .. } = &mut *self.stencils;
        line.wanted = None;
        let mut lexer = self.text.lexer();
        line.scan(&mut lexer, &self.values, self.ir)?;
        let Some(stencil) = table.get(line.key()) else {
            line.wanted = Some((self.text.offset(), self.text.start_watching()));
            return None;
        };
        let (header, words) = stencil.as_chunks::<4>().0.split_first_chunk()?;
        let (header, number) =
            (Header::of(header), |word: &[u8; 4]| u32::from_le_bytes(*word) as usize);
        let (kind, Manner { is_short, infers, has_directive }) =
            (kinds[header.kind as usize], header.manner);
        if (has_directive && !are_distinct(&line.values[..line.holes]))
            || (is_short
                && Key(kind.dialect()?.name.as_bytes()) != Key(self.default_dialect.as_bytes()))
        {
            return None;
        }
        self.text.skip_to(lexer, header.expansion.into())?;
        let (operands, words) = words.split_at(header.operands.into());
        let (results, slots) = words.split_at(header.results.into());
        let op = self.ir.create_flat(FlatOp {
            kind,
            location,
            operands: operands.iter().map(|hole| line.values[number(hole) % MOST_HOLES]),
            result_types: results.iter().map(|ty| Type::from_index(number(ty))),
            slots: (slots[..kind.slots.len()].iter())
                .map(|slot| number(slot).checked_sub(1).map(Attribute::from_index)),
            discardable: header.discardable,
        });
        Some(if infers { self.ir.infer_results(op).map(|()| op) } else { Ok(op) })
    }

    /// Makes a stencil of `op`, which was just read, if it is all that its line can mean. Its `name` has this range.
    #[inline]
    pub(super) fn keep_stencil(&mut self, op: OpId, name: Range<usize>, manner: Option<Manner>) {
        if !op.is_flat(self.ir) {
            let (digest, place) = digest(self.source, name.start, name.end);
            self.stencils.nesting[place] = digest;
        } else if let (Some((wanted, before)), Some(manner)) = (self.stencils.line.wanted, manner)
            && wanted == name.start
        {
            self.add_stencil(op, wanted, before, manner);
        }
    }

    #[inline(never)]
    fn add_stencil(
        &mut self,
        op: OpId,
        start: usize,
        before: Progress,
        manner: Manner,
    ) -> Option<()> {
        let (ir, LineStencils { table, line, kinds, kind_numbers, .. }) =
            (&*self.ir, &mut *self.stencils);
        let (kind, values, operands) = (op.kind(ir), &line.values[..line.holes], op.operands(ir));
        // A carriage return by itself ends a line too, which would not be counted.
        let hides_line = memchr::memchr_iter(b'\r', &self.source[start..line.next])
            .any(|at| ends_line(self.source, start + at));
        // If a value is no operand, its `%` is part of a string or a comment.
        if self.text.offset() != line.next
            || hides_line
            || !are_distinct(values)
            || !values.iter().all(|value| operands.contains(value))
            || !operands.iter().all(|operand| values.contains(operand))
        {
            return None;
        }
        let header = Header {
            expansion: self.text.expansion_of_plain_text(before)?.try_into().ok()?,
            operands: operands.len().try_into().ok()?,
            results: op.results(ir).len().try_into().ok()?,
            kind: *kind_numbers.entry(kind.name).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() as u32 - 1
            }),
            discardable: op.discardable_dictionary(ir),
            manner,
        };
        let holes =
            operands.iter().filter_map(|operand| values.iter().position(|value| value == operand));
        let types = op.results(ir).iter().map(|result| result.ty(ir).index());
        let slots = op.slots(ir).iter().map(|slot| slot.map_or(0, |value| value.index() + 1));
        let words = header
            .words()
            .into_iter()
            .chain(holes.chain(types).chain(slots).map(|word| word as u32));
        table.insert(line.key(), |out| {
            words.for_each(|word| out.extend_from_slice(&word.to_le_bytes()))
        });
        Some(())
    }
}
