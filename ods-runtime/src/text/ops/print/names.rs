//! Chooses the names of values and blocks, as MLIR does.

use std::hash::BuildHasher;

use foldhash::HashMap;
use hashbrown::HashTable;
use smallvec::SmallVec;

use super::spellings::{LONG, Spelling, Strings, short_len};
use crate::ir::{Ahead, Id, parallel};
use crate::text::{Key, append_prefix};
use crate::{Block, Ir, OpId, Printer, Region, Value};

/// With more regions in its ops than this, a block is worth fetching ahead.
const LONG_BLOCK: usize = 64;

pub(super) struct Names {
    values: Vec<Spelling>,
    /// One more than each block's position in its region.
    blocks: Vec<u32>,
    block_hints: HashMap<Block, Spelling>,
    long: Strings,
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
    /// No value from this index on has had a hint.
    hinted: usize,
    taken_labels: foldhash::HashSet<Vec<u8>>,
    /// Whether the names are for the generic form, which asks no op for hints.
    generic: bool,
    /// The ops directly in the body that have anything to name.
    pub(super) top_ops: Vec<OpId>,
    /// The regions that wait to be named, each with the counters and the number of used hints that it starts from.
    pending: Vec<(Region, (Counters, usize))>,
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
        self.hinted = self.hinted.max(value.index() + 1);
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

    pub(super) fn new(ir: &Ir, generic: bool) -> Self {
        Self {
            names: Names {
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
            hinted: 0,
            taken_labels: foldhash::HashSet::default(),
            generic,
            top_ops: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub(super) fn names(&self) -> &Names {
        &self.names
    }

    /// Names the results of `root` and what is directly in its `body`, and returns how many ops that has.
    pub(super) fn top_level(&mut self, ir: &Ir, root: OpId, body: Region) -> usize {
        let (mut count, mut ahead, mut top_ops) = (0, Ahead::default(), Vec::new());
        self.op(ir, root);
        self.region(
            ir,
            body,
            |block| block.ops(ir),
            |op| {
                ahead.fetch_after(ir, op);
                count += 1;
                if !op.kind(ir).has_no_names || !op.results(ir).is_empty() {
                    top_ops.push(op);
                }
            },
        );
        self.top_ops = top_ops;
        count
    }

    /// Names the top level of a `body` of one block again, from the `top_ops` of another namer.
    pub(super) fn top_level_again(&mut self, ir: &Ir, root: OpId, body: Region, top_ops: &[OpId]) {
        self.op(ir, root);
        self.region(ir, body, |_| top_ops.iter().copied(), drop);
    }

    /// Names `root` and all that is in it. Each op is shown to `visit`, which spares that a pass of its own.
    pub(super) fn whole(&mut self, ir: &Ir, root: OpId, mut visit: impl FnMut(OpId)) {
        self.op(ir, root);
        visit(root);
        self.inside(ir, root, visit);
    }

    /// Names all that is in `op`, once the region around it has been named.
    pub(super) fn inside(&mut self, ir: &Ir, op: OpId, mut visit: impl FnMut(OpId)) {
        // A region is named after the whole region around it. In generic form every name is unique, and the last
        // sibling comes first. Otherwise siblings start from the same state, and are taken as they lie in memory.
        let (mut pending, mut siblings) = (std::mem::take(&mut self.pending), 0);
        let (outer, mut ahead) = ((self.counters, self.used_order.len()), Ahead::default());
        pending.extend(op.regions(ir).iter().map(|region| (*region, outer)));
        loop {
            let state = (self.counters, self.used_order.len());
            pending[siblings..].iter_mut().for_each(|(_, start)| *start = state);
            if !self.generic {
                pending[siblings..].reverse();
            }
            let next = pending.pop();
            if !self.generic {
                let (counters, mark) = next.map_or(outer, |(_, start)| start);
                self.counters = counters;
                self.leave_scopes(mark);
            }
            let Some((region, _)) = next else { return self.pending = pending };
            siblings = pending.len();
            self.region(
                ir,
                region,
                |block| block.ops(ir),
                |op| {
                    visit(op);
                    op.regions(ir).iter().for_each(|region| pending.push((*region, outer)));
                    if pending.len() > siblings + LONG_BLOCK {
                        ahead.fetch_after(ir, op);
                    }
                },
            );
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

    fn region<Ops: Iterator<Item = OpId>>(
        &mut self,
        ir: &Ir,
        region: Region,
        ops_of: impl Fn(Block) -> Ops,
        mut visit: impl FnMut(OpId),
    ) {
        let owner = region.parent_op(ir).filter(|_| !self.generic);
        if let Some((op, hook)) =
            owner.and_then(|op| Some((op, op.definition(ir)?.argument_names?)))
        {
            hook(op, region, ir, self);
        }
        for (number, block) in (1..).zip(region.blocks(ir)) {
            self.names.blocks[block.index()] = number;
            for argument in block.arguments(ir) {
                if !self.has_hint(*argument) {
                    self.names.values[argument.index()] =
                        if number == 1 { self.entry_argument() } else { self.next_number() };
                }
            }
            // The generic form takes sibling regions from the last to the first, so after a short one come earlier ops.
            let goes_back = self.generic && parallel::weight_if_long(ir, block).is_none();
            for op in ops_of(block) {
                match goes_back {
                    true => ir.fetch_behind(op),
                    false => ir.fetch_ahead(op),
                }
                self.op(ir, op);
                visit(op);
            }
        }
    }

    /// It avoids reading a page of the table before that is written, for which the system would be asked twice.
    #[inline(always)]
    fn has_hint(&self, value: Value) -> bool {
        value.index() < self.hinted && self.names.values[value.index()] != 0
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
            [only] if self.has_hint(*only) => {}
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
    #[inline(always)]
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
