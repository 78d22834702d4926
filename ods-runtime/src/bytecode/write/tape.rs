//! What is to be written, before and after its numbers are known.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use crate::Blob;
use crate::bytecode::format::{PADDING, push_number, section};

/// A piece of the file. Those that refer to a table have the place where that has the thing so far.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Byte(u8),
    Number(u32),
    /// One of [`Tape::wide`].
    Wide(u32),
    /// One of [`Tape::blobs`].
    Blob(u32),
    Attribute(u32),
    /// An optional attribute that is there.
    PresentAttribute(u32),
    Type(u32),
    /// The type of an argument, and whether its location follows.
    ArgumentType(u32, bool),
    OpName(u32),
    Properties(u32),
    /// The start and the end of the section that holds the regions of an isolated op.
    Open,
    Close,
}

#[derive(Default)]
pub(super) struct Tape<'c> {
    pub tokens: Vec<Token>,
    pub wide: Vec<u64>,
    pub blobs: Vec<Cow<'c, [u8]>>,
}

/// For each place in each table, the number in the file.
#[derive(Default)]
pub(super) struct Numbers {
    pub attributes: Vec<u32>,
    pub types: Vec<u32>,
    pub op_names: Vec<u32>,
    pub properties: Vec<u32>,
}

/// Bytes that stay where they are until they are written.
enum Lent<'c> {
    Slice(&'c [u8]),
    Resource(Arc<Blob>),
}

impl Lent<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Slice(bytes) => bytes,
            Self::Resource(blob) => blob.bytes(),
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

    #[inline]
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
        let start = self.bytes.len();
        self.lent.extend(contents.lent.into_iter().map(|(offset, lent)| (start + offset, lent)));
        self.lent_size += contents.lent_size;
        self.bytes.extend_from_slice(&contents.bytes);
    }

    /// Appends what the `tokens` of `tape` come to. No blob stands between an `Open` and its `Close`.
    pub(super) fn tokens(
        &mut self,
        tape: &Tape<'c>,
        tokens: std::ops::Range<usize>,
        numbers: &Numbers,
    ) {
        let mut open = Vec::new();
        for &token in &tape.tokens[tokens] {
            let of = |table: &[u32], place: u32| u64::from(table[place as usize]);
            match token {
                Token::Byte(byte) => self.bytes.push(byte),
                Token::Number(number) => self.number(number),
                Token::Wide(index) => self.number(tape.wide[index as usize]),
                Token::Attribute(place) => self.number(of(&numbers.attributes, place)),
                Token::PresentAttribute(place) => {
                    self.number(of(&numbers.attributes, place) << 1 | 1)
                }
                Token::Type(place) => self.number(of(&numbers.types, place)),
                Token::ArgumentType(place, flag) => {
                    self.number(of(&numbers.types, place) << 1 | u64::from(flag))
                }
                Token::OpName(place) => self.number(of(&numbers.op_names, place)),
                Token::Properties(place) => self.number(of(&numbers.properties, place)),
                Token::Blob(index) => match &tape.blobs[index as usize] {
                    Cow::Borrowed(bytes) => self.lend(Lent::Slice(bytes)),
                    Cow::Owned(bytes) => self.bytes.extend_from_slice(bytes),
                },
                Token::Open => open.push(self.bytes.len()),
                Token::Close => {
                    let (start, mut header) = (open.pop().unwrap_or_default(), vec![section::OPS]);
                    push_number(&mut header, (self.bytes.len() - start) as u64);
                    self.bytes.splice(start..start, header);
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
