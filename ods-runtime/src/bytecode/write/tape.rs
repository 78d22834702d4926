//! What is to be written, before and after its numbers are known.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use crate::Blob;
use crate::bytecode::format::{PADDING, push_number, section};
use crate::text::append_prefix;

/// What a piece of the file is. Each comes with a number: for those that refer to a table, the place where that has
/// the thing so far.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Byte,
    Number,
    /// One of [`Tape::wide`].
    Wide,
    /// One of [`Tape::blobs`].
    Blob,
    Attribute,
    /// One of [`Writer::positions`](super::Writer::positions).
    Position,
    /// An optional attribute that is there.
    PresentAttribute,
    Type,
    /// The type of an argument, and that of one whose location follows.
    ArgumentType,
    LocatedArgumentType,
    OpName,
    Properties,
    /// The start of an op that repeats one of [`Tape::models`], and has the next position.
    Repeat,
    /// The start and the end of the section that holds the regions of an isolated op.
    Open,
    Close,
}

#[derive(Default)]
pub(super) struct Tape<'c> {
    /// The numbers are kept as bytes, so that there is no padding.
    pub tokens: Vec<(Token, [u8; 4])>,
    pub wide: Vec<u64>,
    pub blobs: Vec<Cow<'c, [u8]>>,
    pub models: Vec<Model>,
}

/// The tokens of an op up to its operands, which others repeat but for the location.
pub(super) struct Model {
    pub tokens: Range<usize>,
    pub repeats: u32,
}

impl Model {
    /// Where the location is among the tokens.
    const LOCATION: usize = 2;
    /// So many tokens come to no more than a [`Piece`] on each side of the location.
    pub const MOST_TOKENS: usize = Self::LOCATION + 1 + size_of::<Piece>() / 5;

    /// The tokens before the location, and those after it.
    pub fn halves(&self) -> [Range<usize>; 2] {
        let location = self.tokens.start + Self::LOCATION;
        [self.tokens.start..location, location + 1..self.tokens.end]
    }
}

/// Room for a few bytes, which are copied as a block of fixed size.
type Piece = [u8; 32];

/// For each place in each table, the number in the file.
#[derive(Default)]
pub(super) struct Numbers {
    pub attributes: Vec<u32>,
    pub types: Vec<u32>,
    pub op_names: Vec<u32>,
    pub properties: Vec<u32>,
    /// What the halves of each model come to, with their lengths.
    pub models: Vec<[(Piece, usize); 2]>,
}

impl Numbers {
    /// Fills in the models, once the other numbers are known.
    pub fn spell_models(&mut self, tape: &Tape) {
        let mut out = Output::default();
        let mut spell = |tokens| {
            out.bytes.clear();
            out.tokens(tape, tokens, self);
            let mut piece = Piece::default();
            piece[..out.bytes.len()].copy_from_slice(&out.bytes);
            (piece, out.bytes.len())
        };
        self.models = tape.models.iter().map(|model| model.halves().map(&mut spell)).collect();
    }
}

/// Bytes that stay where they are until they are written.
enum Lent<'c> {
    Slice(&'c [u8]),
    Resource(Arc<Blob>),
    Section(Vec<u8>),
}

impl Lent<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Slice(bytes) => bytes,
            Self::Resource(blob) => blob.bytes(),
            Self::Section(bytes) => bytes,
        }
    }
}

/// A file, or a part of one.
#[derive(Default)]
pub(in crate::bytecode) struct Output<'c> {
    pub(super) bytes: Vec<u8>,
    /// Each with the offset in `bytes` before which it goes.
    lent: Vec<(usize, Lent<'c>)>,
    lent_size: usize,
}

/// Below this size, copying is quicker than a write of its own.
const WORTH_LENDING: usize = 4096;

impl<'c> Output<'c> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.lent_size
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: impl TryInto<u64>) {
        push_number(&mut self.bytes, number.try_into().unwrap_or(u64::MAX));
    }

    fn lend(&mut self, lent: Lent<'c>) {
        if lent.bytes().len() < WORTH_LENDING {
            return self.bytes.extend_from_slice(lent.bytes());
        }
        self.lent_size += lent.bytes().len();
        self.lent.push((self.bytes.len(), lent));
    }

    pub(super) fn align(&mut self, alignment: u32) {
        let padding = self.len().next_multiple_of(alignment as usize) - self.len();
        self.bytes.resize(self.bytes.len() + padding, PADDING);
    }

    pub(super) fn resource(&mut self, blob: Arc<Blob>) {
        self.lend(Lent::Resource(blob));
    }

    /// Appends `contents` as the section `id`, at a multiple of `alignment`.
    pub(super) fn section(&mut self, id: u8, contents: Self, alignment: u32) {
        self.bytes.push(if alignment > 1 { id | section::ALIGNED } else { id });
        self.number(contents.len());
        if alignment > 1 {
            self.number(alignment);
            self.align(alignment);
        }
        if contents.lent.is_empty() {
            return self.lend(Lent::Section(contents.bytes));
        }
        let start = self.bytes.len();
        self.lent.extend(contents.lent.into_iter().map(|(offset, lent)| (start + offset, lent)));
        self.lent_size += contents.lent_size;
        self.bytes.extend_from_slice(&contents.bytes);
    }

    /// Appends what the `tokens` of `tape` come to. No blob stands between an `Open` and its `Close`.
    pub(super) fn tokens(&mut self, tape: &Tape<'c>, tokens: Range<usize>, numbers: &Numbers) {
        let (mut open, mut next_position) = (Vec::new(), 0);
        for &(token, number) in &tape.tokens[tokens] {
            let number = u32::from_ne_bytes(number);
            let of = |table: &[u32]| u64::from(table[number as usize]);
            match token {
                Token::Byte => self.bytes.push(number as u8),
                Token::Number => self.number(number),
                Token::Wide => self.number(tape.wide[number as usize]),
                Token::Attribute => self.number(of(&numbers.attributes)),
                Token::Position => {
                    self.number(numbers.attributes.len() + number as usize);
                    next_position = next_position.max(number as usize + 1);
                }
                Token::Repeat => {
                    let [before, after] = &numbers.models[number as usize];
                    append_prefix(&mut self.bytes, &before.0, before.1);
                    self.number(numbers.attributes.len() + next_position);
                    append_prefix(&mut self.bytes, &after.0, after.1);
                    next_position += 1;
                }
                Token::PresentAttribute => self.number(of(&numbers.attributes) << 1 | 1),
                Token::Type => self.number(of(&numbers.types)),
                Token::ArgumentType => self.number(of(&numbers.types) << 1),
                Token::LocatedArgumentType => self.number(of(&numbers.types) << 1 | 1),
                Token::OpName => self.number(of(&numbers.op_names)),
                Token::Properties => self.number(of(&numbers.properties)),
                Token::Blob => match &tape.blobs[number as usize] {
                    Cow::Borrowed(bytes) => self.lend(Lent::Slice(bytes)),
                    Cow::Owned(bytes) => self.bytes.extend_from_slice(bytes),
                },
                Token::Open => open.push(self.bytes.len()),
                Token::Close => {
                    let (start, end) = (open.pop().unwrap_or_default(), self.bytes.len());
                    self.bytes.push(section::OPS);
                    self.number(end - start);
                    let header = self.bytes.len() - end;
                    self.bytes[start..].rotate_right(header);
                }
            }
        }
    }

    pub(in crate::bytecode) fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut written = 0;
        for (offset, lent) in &self.lent {
            sink.write_all(&self.bytes[written..*offset])?;
            sink.write_all(lent.bytes())?;
            written = *offset;
        }
        sink.write_all(&self.bytes[written..])
    }
}
