//! Chooses the names of values and blocks, as MLIR does.

use std::hash::BuildHasher;

use foldhash::HashMap;
use hashbrown::HashTable;

use crate::ir::{Id, narrow};
use crate::{Block, Ir, OpId, Printer, Region, Value};

/// What a value is called. It is two words of which the first is zero if the value is unknown, so that a table
/// of them costs nothing until it is used.
type Packed = [u32; 2];

#[derive(Clone, Copy)]
enum Base {
    /// `%0`.
    Number(u32),
    /// `%arg0`.
    Argument(u32),
    /// By its index in `Names::hints`.
    Hint(u32),
}

/// `position` is the `#1` of a result that shares its base with others.
#[inline]
fn pack(base: Base, position: Option<u32>) -> Packed {
    let (tag, payload) = match base {
        Base::Number(number) => (1, number),
        Base::Argument(number) => (2, number),
        Base::Hint(index) => (3, index),
    };
    [tag | (position.map_or(0, |position| position + 1) << 2), payload]
}

#[inline]
fn unpack([head, payload]: Packed) -> Option<(Base, Option<u32>)> {
    let base = match head & 3 {
        1 => Base::Number(payload),
        2 => Base::Argument(payload),
        3 => Base::Hint(payload),
        _ => return None,
    };
    Some((base, (head >> 2).checked_sub(1)))
}

pub(super) struct Names {
    values: Vec<Packed>,
    /// One more than each block's position in its region.
    blocks: Vec<u32>,
    block_hints: HashMap<Block, u32>,
    hints: Strings,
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

    fn finish(&mut self) -> u32 {
        self.ends.push(self.bytes.len());
        narrow(self.ends.len() - 1)
    }

    /// Appends `hint` in a form that the lexer takes and that cannot be a number.
    fn append_sanitized(&mut self, hint: &str) {
        if hint.starts_with(|c: char| c.is_ascii_digit()) {
            self.bytes.push(b'_');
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

/// Takes an op's suggestions for the names of its results, of its regions' arguments, or of its blocks.
///
/// A name that is taken gets a suffix. An empty one asks for a number.
pub struct Namer {
    names: Names,
    counters: Counters,
    /// The hints that are in scope, and the same in the order of their making.
    used: HashTable<u32>,
    used_order: Vec<u32>,
    hasher: foldhash::fast::RandomState,
    /// Whether any hint looks like `arg0`. If none does, those names need not be put into `used`.
    has_argument_hint: bool,
    taken_labels: foldhash::HashSet<Vec<u8>>,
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
        let base = if hint.is_empty() {
            Base::Number(next(&mut self.counters.number))
        } else {
            self.unique(hint)
        };
        self.names.values[value.index()] = pack(base, None);
    }

    /// Suggests a label for `block`, without the `^`.
    pub fn block(&mut self, block: Block, hint: &str) {
        let hints = &mut self.names.hints;
        hints.append_sanitized(hint);
        // MLIR prints a label twice if it is asked to, and then cannot read it.
        let is_numbered = |label: &[u8]| {
            label.strip_prefix(b"bb").is_some_and(|rest| rest.iter().all(u8::is_ascii_digit))
        };
        let usable = !hint.is_empty()
            && !is_numbered(hints.open())
            && self.taken_labels.insert(hints.open().to_vec());
        let index = hints.finish();
        self.names.block_hints.extend(usable.then_some((block, index)));
    }

    fn unique(&mut self, hint: &str) -> Base {
        self.names.hints.append_sanitized(hint);
        let stem = self.names.hints.bytes.len();
        let argument = hint
            .strip_prefix("arg")
            .and_then(|digits| digits.parse::<u32>().ok().filter(|n| n.to_string() == digits));
        self.has_argument_hint |= argument.is_some();
        let mut taken = argument.is_some_and(|number| number < self.counters.argument);
        loop {
            let hints = &mut self.names.hints;
            let hash = self.hasher.hash_one(hints.open());
            if !taken && self.used.find(hash, |other| hints.get(*other) == hints.open()).is_none() {
                let index = hints.finish();
                self.used
                    .insert_unique(hash, index, |other| self.hasher.hash_one(hints.get(*other)));
                self.used_order.push(index);
                return Base::Hint(index);
            }
            taken = false;
            hints.bytes.truncate(stem);
            hints.bytes.push(b'_');
            hints.bytes.extend_from_slice(
                itoa::Buffer::new().format(next(&mut self.counters.conflict)).as_bytes(),
            );
        }
    }

    fn leave_scopes(&mut self, mark: usize) {
        if mark == 0 && self.used_order.len() * 8 >= self.used.capacity() {
            self.used.clear();
            self.used_order.clear();
        }
        for index in self.used_order.drain(mark..) {
            if let Ok(entry) =
                self.used.find_entry(self.hasher.hash_one(self.names.hints.get(index)), |other| {
                    *other == index
                })
            {
                entry.remove();
            }
        }
    }

    fn region(&mut self, ir: &Ir, region: Region, generic: bool, nested: &mut Vec<Region>) {
        let owner = region.parent_op(ir).filter(|_| !generic);
        if let Some((op, hook)) =
            owner.and_then(|op| Some((op, op.definition(ir)?.argument_names?)))
        {
            hook(op, region, ir, self);
        }
        for (number, block) in (1..).zip(region.blocks(ir)) {
            self.names.blocks[block.index()] = number;
            for argument in block.arguments(ir) {
                if self.names.values[argument.index()][0] == 0 {
                    let base = if number == 1 {
                        self.entry_argument()
                    } else {
                        Base::Number(next(&mut self.counters.number))
                    };
                    self.names.values[argument.index()] = pack(base, None);
                }
            }
            for op in block.ops(ir) {
                self.op(ir, op, generic);
                nested.extend_from_slice(op.regions(ir));
            }
        }
    }

    fn entry_argument(&mut self) -> Base {
        let number = self.counters.argument;
        let base = if self.has_argument_hint {
            self.unique(&format!("arg{number}"))
        } else {
            Base::Argument(number)
        };
        self.counters.argument += 1;
        base
    }

    #[inline]
    fn op(&mut self, ir: &Ir, op: OpId, generic: bool) {
        if let Some(definition) = op.definition(ir).filter(|_| !generic) {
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
        let (mut results, values) = (op.results(ir), &mut self.names.values);
        while let [first, rest @ ..] = results {
            let base = unpack(values[first.index()])
                .map_or_else(|| Base::Number(next(&mut self.counters.number)), |(base, _)| base);
            let (group, others) = results.split_at(
                1 + rest.iter().take_while(|value| values[value.index()][0] == 0).count(),
            );
            for (position, value) in (0..).zip(group) {
                values[value.index()] = pack(base, (group.len() > 1).then_some(position));
            }
            results = others;
        }
    }
}

impl Names {
    pub(super) fn new(ir: &Ir, root: OpId, generic: bool) -> Self {
        let mut namer = Namer {
            names: Self {
                values: vec![[0; 2]; ir.value_capacity()],
                blocks: vec![0; ir.block_capacity()],
                block_hints: HashMap::default(),
                hints: Strings::default(),
            },
            counters: Counters::default(),
            used: HashTable::new(),
            used_order: Vec::new(),
            hasher: foldhash::fast::RandomState::default(),
            has_argument_hint: false,
            taken_labels: foldhash::HashSet::default(),
        };
        namer.op(ir, root, generic);
        // A region is named after the whole region around it. Siblings start from the same state, except in
        // generic form, where every name is unique and the last sibling comes first.
        let (mut nested, mut pending) = (root.regions(ir).to_vec(), Vec::new());
        loop {
            pending.extend(
                nested.drain(..).map(|region| (region, namer.counters, namer.used_order.len())),
            );
            let Some((region, counters, mark)) = pending.pop() else { return namer.names };
            if !generic {
                namer.counters = counters;
                namer.leave_scopes(mark);
            }
            namer.region(ir, region, generic, &mut nested);
        }
    }

    #[inline]
    fn print_base(&self, printer: &mut Printer, base: Base) {
        match base {
            Base::Number(number) => {
                printer.text("%");
                print_number(printer, number);
            }
            Base::Argument(number) => {
                printer.text("%arg");
                print_number(printer, number);
            }
            Base::Hint(index) => {
                printer.text("%");
                printer.out.extend_from_slice(self.hints.get(index));
            }
        }
    }

    #[inline]
    pub(super) fn print_value(&self, printer: &mut Printer, value: Value) {
        let Some((base, position)) = unpack(self.values[value.index()]) else {
            return printer.text("<<UNKNOWN SSA VALUE>>");
        };
        self.print_base(printer, base);
        if let Some(position) = position {
            printer.text("#");
            printer.integer(position.into());
        }
    }

    /// Prints `%a, %b:2 = `, or nothing for an op without results.
    #[inline]
    pub(super) fn print_results(&self, printer: &mut Printer, ir: &Ir, op: OpId) {
        let mut results = op.results(ir);
        while let [first, rest @ ..] = results {
            let follows =
                |value: &&Value| matches!(unpack(self.values[value.index()]), Some((_, Some(1..))));
            let count = 1 + rest.iter().take_while(follows).count();
            unpack(self.values[first.index()])
                .into_iter()
                .for_each(|(base, _)| self.print_base(printer, base));
            if count > 1 {
                printer.text(":");
                printer.integer(count as i64);
            }
            results = &results[count..];
            printer.text(if results.is_empty() { " = " } else { ", " });
        }
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.blocks[block.index()]
    }

    pub(super) fn print_block(&self, printer: &mut Printer, block: Block) {
        printer.text("^");
        match (self.block_hints.get(&block), self.block_number(block)) {
            (Some(hint), _) => printer.out.extend_from_slice(self.hints.get(*hint)),
            (None, 0) => printer.text("INVALIDBLOCK"),
            (None, number) => {
                printer.text("bb");
                printer.integer(i64::from(number) - 1);
            }
        }
    }
}

/// Most numbers are short, and copying a known length needs no call.
#[inline]
fn print_number(printer: &mut Printer, number: u32) {
    let digit = |number: u32| b'0' + (number % 10) as u8;
    match number {
        0..10 => printer.out.push(digit(number)),
        10..100 => printer.out.extend_from_slice(&[digit(number / 10), digit(number)]),
        _ => printer.integer(number.into()),
    }
}
