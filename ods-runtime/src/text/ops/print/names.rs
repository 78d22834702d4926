//! Chooses the names of values and blocks, as MLIR does.

use std::hash::BuildHasher;

use foldhash::HashMap;
use hashbrown::HashTable;
use smallvec::SmallVec;

use super::Survey;
use crate::ir::{Id, narrow};
use crate::text::{Key, append_prefix, is_keyword, packed};
use crate::{Block, Ir, OpId, Printer, Region, Value};

/// How a value is written after its `%`, such as `0`, `arg1` or `sum#2`. Each is spelled once, and copied for each use.
///
/// Up to eight bytes are kept in the word itself. Longer text is in `Names::long`, at the index that the word holds
/// under [`LONG`]. The word is zero if the value is unknown, so that a table of them costs nothing until it is used.
type Spelling = u64;

/// No ASCII text sets this bit.
const LONG: u64 = 1 << 63;

pub(super) struct Names {
    values: Vec<Spelling>,
    /// One more than each block's position in its region.
    blocks: Vec<u32>,
    block_hints: HashMap<Block, Spelling>,
    long: Strings,
}

#[derive(Default)]
struct Strings {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    #[inline]
    fn get(&self, index: u32) -> &[u8] {
        &self.bytes[self.start(index as usize)..self.ends[index as usize]]
    }

    /// What has been appended since the last string was finished.
    fn open(&self) -> &[u8] {
        &self.bytes[self.start(self.ends.len())..]
    }

    /// Turns what is open into a spelling.
    #[inline]
    fn finish(&mut self) -> Spelling {
        if let Some(word) = packed(self.open(), self.open().len()) {
            self.discard();
            return word;
        }
        self.ends.push(self.bytes.len());
        LONG | u64::from(narrow(self.ends.len() - 1))
    }

    #[inline]
    fn discard(&mut self) {
        self.bytes.truncate(self.start(self.ends.len()));
    }

    /// The text of `spelling`, which may be lent from `buffer`.
    #[inline]
    fn text<'s>(&'s self, spelling: Spelling, buffer: &'s mut [u8; 8]) -> &'s [u8] {
        if spelling & LONG != 0 {
            return self.get(spelling as u32);
        }
        *buffer = spelling.to_le_bytes();
        &buffer[..short_len(spelling)]
    }

    /// The spelling of `stem` and `number`.
    #[inline(always)]
    fn numbered(&mut self, stem: &str, number: u32) -> Spelling {
        if number >= 10u32.pow(8 - stem.len() as u32) {
            self.bytes.extend_from_slice(stem.as_bytes());
            self.append_number(number);
            return self.finish();
        }
        // The digits are split apart in halves, all at once, the first into the lowest byte.
        let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
        let hundreds = (fours * 5243) >> 19 & 0x7F_0000_007F;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
        let digits = tens | (twos - 10 * tens) << 8;
        let word =
            (digits | u64::from_le_bytes([b'0'; 8])) >> ((digits | 1 << 56).trailing_zeros() & !7);
        stem.bytes().rfold(word, |word, byte| word << 8 | u64::from(byte))
    }

    fn append_number(&mut self, number: u32) {
        self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Appends `hint` in a form that the lexer takes and that cannot be a number.
    fn append_sanitized(&mut self, hint: &str) {
        if hint.starts_with(|c: char| c.is_ascii_digit()) {
            self.bytes.push(b'_');
        }
        if is_keyword(hint.as_bytes()) {
            return self.bytes.extend_from_slice(hint.as_bytes());
        }
        for byte in hint.bytes() {
            match byte {
                b' ' => self.bytes.push(b'_'),
                b'$' | b'.' | b'_' | b'-' => self.bytes.push(byte),
                _ if byte.is_ascii_alphanumeric() => self.bytes.push(byte),
                _ => self.bytes.extend_from_slice(format!("{byte:X}").as_bytes()),
            }
        }
    }
}

#[inline]
fn short_len(spelling: Spelling) -> usize {
    8 - spelling.leading_zeros() as usize / 8
}

/// Takes an op's suggestions for the names of its results, of its regions' arguments, or of its blocks.
///
/// A name that is taken gets a suffix. An empty one asks for a number.
pub struct Namer {
    names: Names,
    counters: Counters,
    /// The hints that are in scope with their hashes, and the same in the order of their making.
    used: HashTable<(u64, Spelling)>,
    used_order: Vec<(u64, Spelling)>,
    hasher: foldhash::fast::RandomState,
    /// Whether any hint looks like `arg0`. If none does, those names need not be put into `used`.
    has_argument_hint: bool,
    taken_labels: foldhash::HashSet<Vec<u8>>,
    /// Whether the names are for the generic form, which asks no op for hints.
    generic: bool,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    number: u32,
    argument: u32,
    conflict: u32,
}

impl std::fmt::Debug for Namer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Namer").finish_non_exhaustive()
    }
}

fn next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl Namer {
    /// Suggests a name for `value`, without the `%`. A result's name also covers the unnamed results after it.
    pub fn value(&mut self, value: Value, hint: &str) {
        self.names.values[value.index()] =
            if hint.is_empty() { self.next_number() } else { self.unique(hint) };
    }

    /// Suggests a label for `block`, without the `^`.
    pub fn block(&mut self, block: Block, hint: &str) {
        let hints = &mut self.names.long;
        hints.append_sanitized(hint);
        // MLIR prints a label twice if it is asked to, and then cannot read it.
        let is_numbered = |label: &[u8]| {
            label.strip_prefix(b"bb").is_some_and(|rest| rest.iter().all(u8::is_ascii_digit))
        };
        let usable = !hint.is_empty()
            && !is_numbered(hints.open())
            && self.taken_labels.insert(hints.open().to_vec());
        let label = hints.finish();
        self.names.block_hints.extend(usable.then_some((block, label)));
    }

    #[inline]
    fn next_number(&mut self) -> Spelling {
        self.names.long.numbered("", next(&mut self.counters.number))
    }

    fn unique(&mut self, hint: &str) -> Spelling {
        let texts = &mut self.names.long;
        texts.append_sanitized(hint);
        let stem = texts.bytes.len();
        let argument = hint
            .strip_prefix("arg")
            .and_then(|digits| digits.parse::<u32>().ok().filter(|n| n.to_string() == digits));
        self.has_argument_hint |= argument.is_some();
        let mut taken = argument.is_some_and(|number| number < self.counters.argument);
        loop {
            let wanted = Key(texts.open());
            let hash = self.hasher.hash_one(wanted);
            let is_same = |used: &(u64, Spelling)| {
                used.0 == hash && Key(texts.text(used.1, &mut [0; 8])) == wanted
            };
            if !taken && self.used.find(hash, is_same).is_none() {
                let entry = (hash, texts.finish());
                self.used.insert_unique(hash, entry, |used| used.0);
                self.used_order.push(entry);
                return entry.1;
            }
            taken = false;
            texts.bytes.truncate(stem);
            texts.bytes.push(b'_');
            texts.append_number(next(&mut self.counters.conflict));
        }
    }

    fn leave_scopes(&mut self, mark: usize) {
        if mark == self.used_order.len() {
            return;
        }
        if mark == 0 && self.used_order.len() * 256 >= self.used.capacity() {
            self.used.clear();
            self.used_order.clear();
        }
        for used in self.used_order.drain(mark..) {
            if let Ok(entry) = self.used.find_entry(used.0, |other| *other == used) {
                entry.remove();
            }
        }
    }

    fn region(&mut self, ir: &Ir, region: Region, mut visit: impl FnMut(OpId)) {
        let owner = region.parent_op(ir).filter(|_| !self.generic);
        if let Some((op, hook)) =
            owner.and_then(|op| Some((op, op.definition(ir)?.argument_names?)))
        {
            hook(op, region, ir, self);
        }
        for (number, block) in (1..).zip(region.blocks(ir)) {
            self.names.blocks[block.index()] = number;
            for argument in block.arguments(ir) {
                if self.names.values[argument.index()] == 0 {
                    self.names.values[argument.index()] =
                        if number == 1 { self.entry_argument() } else { self.next_number() };
                }
            }
            for op in block.ops(ir) {
                ir.fetch_ahead(op);
                self.op(ir, op);
                visit(op);
            }
        }
    }

    fn entry_argument(&mut self) -> Spelling {
        let number = self.counters.argument;
        let name = if self.has_argument_hint {
            self.unique(&format!("arg{number}"))
        } else {
            self.names.long.numbered("arg", number)
        };
        self.counters.argument += 1;
        name
    }

    #[inline(always)]
    fn op(&mut self, ir: &Ir, op: OpId) {
        if !self.generic && !op.kind(ir).has_no_names {
            self.ask_for_names(ir, op);
        }
        match op.results(ir) {
            [] => {}
            [only] if self.names.values[only.index()] != 0 => {}
            [only] => self.names.values[only.index()] = self.next_number(),
            results => self.share_names(results),
        }
    }

    #[inline(never)]
    fn ask_for_names(&mut self, ir: &Ir, op: OpId) {
        if let Some(definition) = op.definition(ir) {
            if let Some(hook) = definition.block_names {
                self.taken_labels.clear();
                hook(op, ir, self);
            }
            match definition.result_names {
                Some(hook) => hook(op, ir, self),
                // As in MLIR, several groups of results go by the names that they were declared with.
                None if definition.results.len() > 1
                    && definition.results.iter().any(|group| !group.name.is_empty()) =>
                {
                    for (index, group) in definition.results.iter().enumerate() {
                        if let Some(&first) = op.result_group(ir, index).first() {
                            self.value(first, group.name);
                        }
                    }
                }
                None => {}
            }
        }
    }

    /// Gives the results without a name that of the one before them, and tells them apart by `#`.
    #[inline(never)]
    fn share_names(&mut self, mut results: &[Value]) {
        while let [first, rest @ ..] = results {
            if self.names.values[first.index()] == 0 {
                self.names.values[first.index()] = self.next_number();
            }
            let Names { values, long, .. } = &mut self.names;
            let group;
            (group, results) = results
                .split_at(1 + rest.iter().take_while(|value| values[value.index()] == 0).count());
            if group.len() > 1 {
                let stem =
                    SmallVec::<[u8; 32]>::from_slice(long.text(values[first.index()], &mut [0; 8]));
                for (position, value) in (0..).zip(group) {
                    long.bytes.extend_from_slice(&stem);
                    long.bytes.push(b'#');
                    long.append_number(position);
                    values[value.index()] = long.finish();
                }
            }
        }
    }
}

impl Names {
    /// Each op is also shown to `survey`, which spares that a pass of its own over the memory.
    pub(super) fn new(ir: &Ir, root: OpId, generic: bool, mut survey: Option<&mut Survey>) -> Self {
        let mut namer = Namer {
            names: Self {
                values: vec![0; ir.value_capacity()],
                blocks: vec![0; ir.block_capacity()],
                block_hints: HashMap::default(),
                long: Strings::default(),
            },
            counters: Counters::default(),
            used: HashTable::new(),
            used_order: Vec::new(),
            hasher: foldhash::fast::RandomState::default(),
            has_argument_hint: false,
            taken_labels: foldhash::HashSet::default(),
            generic,
        };
        namer.op(ir, root);
        survey.iter_mut().for_each(|survey| survey.visit(ir, root));
        // A region is named after the whole region around it. In generic form every name is unique, and the last
        // sibling comes first. Otherwise siblings start from the same state, and are taken as they lie in memory.
        let (mut nested, mut pending) = (root.regions(ir).to_vec(), Vec::new());
        loop {
            if !generic {
                nested.reverse();
            }
            pending.extend(
                nested.drain(..).map(|region| (region, namer.counters, namer.used_order.len())),
            );
            let Some((region, counters, mark)) = pending.pop() else { return namer.names };
            if !generic {
                namer.counters = counters;
                namer.leave_scopes(mark);
            }
            namer.region(ir, region, |op| {
                survey.iter_mut().for_each(|survey| survey.visit(ir, op));
                op.regions(ir).iter().for_each(|region| nested.push(*region));
            });
        }
    }

    #[inline(always)]
    pub(super) fn print_value(&self, printer: &mut Printer, value: Value) {
        match self.values[value.index()] {
            short @ 1..LONG => {
                let mut text = [b'%'; 9];
                text[1..].copy_from_slice(&short.to_le_bytes());
                append_prefix(&mut printer.out, &text, 1 + short_len(short));
            }
            other => self.print_long_value(printer, other),
        }
    }

    #[inline(never)]
    fn print_long_value(&self, printer: &mut Printer, spelling: Spelling) {
        if spelling == 0 {
            return printer.text("<<UNKNOWN SSA VALUE>>");
        }
        printer.text("%");
        printer.out.extend_from_slice(self.long.get(spelling as u32));
    }

    /// Prints `%a, %b:2 = `, or nothing for an op without results.
    #[inline]
    pub(super) fn print_results(&self, printer: &mut Printer, ir: &Ir, op: OpId) {
        match op.results(ir) {
            [] => return,
            [only] => self.print_value(printer, *only),
            results => self.print_groups(printer, results),
        }
        printer.text(" = ");
    }

    #[inline(never)]
    fn print_groups(&self, printer: &mut Printer, results: &[Value]) {
        let continues = |_: &Value, next: &Value| {
            let buffer = &mut [0; 8];
            let text = self.long.text(self.values[next.index()], buffer);
            text.contains(&b'#') && !text.ends_with(b"#0")
        };
        printer.comma_separated(results.chunk_by(continues), |printer, group| {
            self.print_value(printer, group[0]);
            if group.len() > 1 {
                printer.out.truncate(printer.out.len() - "#0".len());
                printer.text(":");
                printer.unsigned(group.len() as u64);
            }
        });
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.blocks[block.index()]
    }

    pub(super) fn print_block(&self, printer: &mut Printer, block: Block) {
        printer.text("^");
        match (self.block_hints.get(&block), self.block_number(block)) {
            (Some(hint), _) => printer.out.extend_from_slice(self.long.text(*hint, &mut [0; 8])),
            (None, 0) => printer.text("INVALIDBLOCK"),
            (None, number) => {
                printer.text("bb");
                printer.integer(i64::from(number) - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_spelled_right_on_both_sides_of_what_a_word_holds() {
        let mut strings = Strings::default();
        for number in (0..10)
            .flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power)])
            .chain((0..10_000).map(|half| half * 10_001))
        {
            for stem in ["", "arg"] {
                let spelling = strings.numbered(stem, number);
                assert_eq!(
                    strings.text(spelling, &mut [0; 8]),
                    format!("{stem}{number}").as_bytes()
                );
            }
        }
    }
}
