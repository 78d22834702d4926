//! Writes types, attributes and locations.

mod affine;
mod aliases;
mod attributes;
mod carried;
mod dialect;
mod display;
mod elements;
mod hex;
mod location;
mod resources;
mod types;

use std::sync::Arc;

use foldhash::HashMap;

pub(crate) use aliases::AliasProbe;
#[cfg(feature = "bytecode")]
pub(crate) use elements::pack_bits;

use super::lexer::is_keyword;
use crate::support::memo::Memo;
use crate::{Attribute, Context, Float, Name};

/// Writes MLIR text into a buffer.
pub struct Printer<'a> {
    ctx: &'a Context,
    pub(crate) out: Vec<u8>,
    types: Spellings,
    attributes: Spellings,
    /// Short texts that formats have written, by the address of the function that wrote them.
    formatted: Memo<(usize, Attribute), ([u8; SHORT], u8)>,
    aliases: Option<Arc<aliases::Aliases>>,
    /// Set during the trial run that finds out what needs an alias.
    collector: Option<Box<aliases::Collector>>,
    /// While alias definitions are written, how many are done.
    defined: usize,
    /// The addresses of the recursive bodies that are being written.
    open: Vec<usize>,
    /// The number of each distinct attribute, in the order of their first use, by its number in the context.
    distinct: HashMap<u64, u64>,
    /// What is added to the number that the next one gets.
    first_distinct: u64,
    resources: resources::Used,
    /// Whether the text will be carried, not written to a file.
    is_for_carrying: bool,
    /// The length past which nothing more is spelled out.
    limit: usize,
    abridgement: Abridgement,
    /// Whether the text is taken by [`Printer::drain_into`], and so may have gaps.
    pub(crate) streams: bool,
    /// Each with its offset in `out`.
    gaps: Vec<(usize, hex::Lent<'a>)>,
}

/// What is left out for the sake of a human reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Abridgement {
    pub(crate) most_elements: Option<u64>,
    pub(crate) pretty_locations: bool,
}

/// Text up to this length is copied as a block of fixed size and then cut, which spares a call of `memcpy`.
const SHORT: usize = 32;

/// Appends the first `len` bytes of `block`. Copying a known length and dropping the rest needs no call.
#[inline(always)]
pub(crate) fn append_prefix<const N: usize>(out: &mut Vec<u8>, block: &[u8; N], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(block);
    out.truncate(end);
}

/// The text of the items written before, by their ids.
#[derive(Default)]
struct Spellings {
    /// Where each starts, and its length, which is zero if it is not known.
    spans: Vec<(u32, u32)>,
    /// Followed by [`SHORT`] bytes of padding.
    text: Vec<u8>,
}

impl Spellings {
    /// Longer text is rarely repeated, and keeping it would cost memory.
    const LONGEST: usize = 256;

    /// Appends the text of an item, and returns whether it is known.
    #[inline(always)]
    fn append(&self, index: usize, out: &mut Vec<u8>) -> bool {
        let Some(&(start, len @ 1..)) = self.spans.get(index) else { return false };
        let (text, len) = (&self.text[start as usize..], len as usize);
        match text.first_chunk::<SHORT>() {
            Some(block) if len <= SHORT => append_prefix(out, block, len),
            _ => out.extend_from_slice(&text[..len]),
        }
        true
    }

    fn remember(&mut self, index: usize, text: &[u8]) {
        let Ok(start) = u32::try_from(self.text.len().saturating_sub(SHORT)) else { return };
        if text.len() <= Self::LONGEST && !text.contains(&b'\n') {
            if self.spans.len() <= index {
                self.spans.resize(index + 1, (0, 0));
            }
            self.spans[index] = (start, text.len() as u32);
            self.text.truncate(start as usize);
            self.text.extend_from_slice(text);
            self.text.extend_from_slice(&[0; SHORT]);
        }
    }
}

#[inline]
fn hex_pair(byte: u8) -> [u8; 2] {
    let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
    [digit(byte >> 4), digit(byte & 0xF)]
}

impl std::fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Printer").finish_non_exhaustive()
    }
}

impl<'a> Printer<'a> {
    /// A printer with an empty buffer, which uses no aliases.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            types: Spellings::default(),
            attributes: Spellings::default(),
            formatted: Memo::default(),
            aliases: None,
            collector: None,
            defined: usize::MAX,
            open: Vec::new(),
            distinct: HashMap::default(),
            first_distinct: 0,
            resources: resources::Used::default(),
            is_for_carrying: false,
            limit: usize::MAX,
            abridgement: Abridgement::default(),
            streams: false,
            gaps: Vec::new(),
        }
    }

    pub(crate) fn abridging(ctx: &'a Context, abridgement: Abridgement) -> Self {
        Self { abridgement, ..Self::new(ctx) }
    }

    /// The context.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// What has been written.
    pub fn finish(self) -> Vec<u8> {
        self.out
    }

    /// Whether what is written now will be spelled the same way everywhere else.
    #[inline]
    fn spells_plainly(&self) -> bool {
        self.collector.is_none()
            && self.open.is_empty()
            && !self.has_gaps()
            && (self.defined & self.limit) == usize::MAX
    }

    /// Lets `write` write an attribute of an op, unless its text is known from the last time that it did.
    #[inline(always)]
    pub(crate) fn formatted(&mut self, write: fn(&mut Printer, Attribute), attribute: Attribute) {
        match self.formatted.get(&(write as usize, attribute)) {
            Some((block, len)) => append_prefix(&mut self.out, block, usize::from(*len)),
            None => self.format_anew(write, attribute),
        }
    }

    #[inline(never)]
    fn format_anew(&mut self, write: fn(&mut Printer, Attribute), attribute: Attribute) {
        let (key, start) = ((write as usize, attribute), self.out.len());
        write(self, attribute);
        let text = &self.out[start..];
        if text.len() <= SHORT && self.spells_plainly() && !text.contains(&b'\n') {
            let mut block = [0; SHORT];
            block[..text.len()].copy_from_slice(text);
            self.formatted.insert(key, (block, text.len() as u8));
        }
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Starts a new line, indented as the enclosing op is.
    pub fn newline(&mut self) {
        let line = &self.out[memchr::memrchr(b'\n', &self.out).map_or(0, |at| at + 1)..];
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        self.out.push(b'\n');
        self.out.extend(std::iter::repeat_n(b' ', indent));
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes a signed integer of any width in decimal.
    pub(crate) fn int(&mut self, value: &crate::Int) {
        value.write_decimal(true, &mut self.out);
    }

    /// Writes an unsigned integer in decimal.
    #[inline]
    pub fn unsigned(&mut self, value: u64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes a float, without its type, so that it reads back exactly.
    pub fn float(&mut self, value: Float) {
        value.write_literal(&mut self.out);
    }

    /// Writes each item, with a comma between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position != 0 {
                self.text(", ");
            }
            write(self, item);
        }
    }

    /// Writes a string in quotes, with escapes for all but printable ASCII.
    pub fn string(&mut self, mut bytes: &[u8]) {
        self.out.push(b'"');
        let needs_escape = |byte: &u8| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7F..);
        while let Some(at) = bytes.iter().position(needs_escape) {
            self.out.extend_from_slice(&bytes[..at]);
            self.out.push(b'\\');
            match bytes[at] {
                b'\\' => self.out.push(b'\\'),
                byte => self.out.extend(hex_pair(byte)),
            }
            bytes = &bytes[at + 1..];
        }
        self.out.extend_from_slice(bytes);
        self.out.push(b'"');
    }

    /// Writes text bare if it is a keyword, and otherwise as a string.
    pub fn keyword_or_string(&mut self, bytes: &[u8]) {
        if is_keyword(bytes) { self.out.extend_from_slice(bytes) } else { self.string(bytes) }
    }

    /// Writes `@name` or `@"name"`.
    pub fn symbol_name(&mut self, name: Name) {
        self.text("@");
        self.keyword_or_string(name.as_bytes(self.ctx));
    }
}
