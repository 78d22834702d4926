//! The section of ops.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::numbering::Table;
use super::tape::{Model, Token};
use super::use_lists::UseLists;
use super::{Writer, append, look_up};
use crate::bytecode::format::{self, has};
use crate::bytecode::properties::{self, Plan};
use crate::ir::{ByMould, Id, narrow};
use crate::support::stack::with_stack;
use crate::traits::IsolatedFromAbove;
use crate::{
    Attribute, Block, Diagnostic, Ir, Location, OpId, OpKind, Region, Result, Severity, Value,
};

type Slot = Option<Attribute>;

pub(super) struct OpWriter<'w, 'i, 'c> {
    writer: &'w mut Writer<'c>,
    ir: &'i Ir<'c>,
    version: u64,
    pub kinds: Table<(&'c OpKind, Plan)>,
    known_kinds: Vec<u32>,
    /// The different sets of properties, by the place of their op's kind and its slots.
    properties: Vec<(OpId, u32)>,
    /// The keys are copies, since the slots of an earlier op are seldom in the cache.
    known_properties: HashMap<(u32, SmallVec<[Slot; 4]>), u32>,
    /// By the place of a kind, the set that its last op had.
    last_properties: Vec<Option<(&'i [Slot], u32)>>,
    /// By index, and plus one, the numbers of the values and blocks of the regions that have been entered.
    values: Vec<u32>,
    blocks: Vec<u32>,
    /// The first number that a region inside the current one can give a value.
    next_value: u32,
    use_lists: UseLists,
    /// The place of a model on the tape.
    models: ByMould<u32>,
}

impl<'w, 'i, 'c> OpWriter<'w, 'i, 'c> {
    pub fn new(writer: &'w mut Writer<'c>, ir: &'i Ir<'c>, root: OpId, version: u64) -> Self {
        writer.expect(ir.op_capacity());
        Self {
            writer,
            ir,
            version,
            kinds: Table::default(),
            known_kinds: Vec::new(),
            properties: Vec::new(),
            known_properties: HashMap::default(),
            last_properties: Vec::new(),
            values: vec![0; ir.value_capacity()],
            blocks: vec![0; ir.block_capacity()],
            next_value: 0,
            models: ByMould::default(),
            use_lists: if version >= format::USE_LISTS {
                UseLists::of(root, ir)
            } else {
                UseLists::default()
            },
        }
    }

    /// Writes a block of just `root`, and then each set of properties. It returns the tokens of the one and the others.
    pub fn write(&mut self, root: OpId) -> Result<(Range<usize>, Vec<Range<usize>>)> {
        if !root.results(self.ir).is_empty() {
            return Err(
                root.error(self.ir, "has results, so it cannot be the outermost op of a file")
            );
        }
        self.writer.flagged(1, false);
        self.op(root)?;
        self.count_repeats();
        let ops = 0..self.writer.mark();
        let set = |&(op, kind): &(OpId, u32)| {
            let start = self.writer.mark();
            let written = properties::write(
                self.writer,
                &self.kinds.items[kind as usize].1,
                op.slots(self.ir),
            );
            written.map(|()| start..self.writer.mark()).ok_or_else(|| {
                op.error(self.ir, "lacks an attribute, or has one of the wrong kind")
            })
        };
        Ok((ops, self.properties.iter().map(set).collect::<Result<_>>()?))
    }

    /// The attributes that go into the op's dictionary. Before there were properties, that was all of them.
    #[inline(never)]
    fn dictionary(&self, op: OpId) -> Attribute {
        let (ir, kind) = (self.ir, op.kind(self.ir));
        let mut entries = op.discardable_attrs(ir).to_vec();
        for (slot, value) in
            op.slots(ir).iter().enumerate().filter_map(|(slot, value)| Some((slot, (*value)?)))
        {
            let (info, attr) =
                (&kind.slots[slot], kind.definition().map(|definition| &definition.attrs[slot]));
            match attr {
                Some(attr) if attr.is_in_dictionary => entries.push((info.name, value)),
                _ if self.version >= format::PROPERTIES => {}
                Some(attr) if !attr.is_property => entries.push((info.name, value)),
                _ if info.initial == Some(value) => {}
                _ => {
                    let what = attr.map_or("its properties".into(), |attr| {
                        format!("its property '{}'", attr.name)
                    });
                    let message = format!(
                        "'{}' loses {what} in version {} of the bytecode",
                        kind.name(),
                        self.version
                    );
                    ir.ctx().emit(Diagnostic::new(Severity::Warning, op.location(ir), message));
                }
            }
        }
        Attribute::dictionary(ir.ctx(), &entries)
    }

    /// The place of the properties of `op`, whose kind has the place `kind`.
    #[inline]
    fn set_of(&mut self, op: OpId, kind: u32) -> u32 {
        let slots = op.slots(self.ir);

        let last = &mut self.last_properties[kind as usize];
        let set = match *last {
            Some((known, set)) if known.iter().eq(slots) => set,
            _ => *self
                .known_properties
                .entry((kind, SmallVec::from_slice(slots)))
                .or_insert_with(|| append(&mut self.properties, (op, kind))),
        };
        *last = Some((slots, set));
        set
    }

    /// Counts what the models use once more for each op that repeats them.
    fn count_repeats(&mut self) {
        let Writer { tape, attributes, types, .. } = &mut *self.writer;
        for model in &tape.models {
            for &(token, place) in model.halves().into_iter().flat_map(|half| &tape.tokens[half]) {
                match (token, u32::from_ne_bytes(place)) {
                    (Token::OpName, place) => self.kinds.count_times(place, model.repeats),
                    (Token::Attribute, place) => attributes.count_times(place, model.repeats),
                    (Token::Type, place) => types.count_times(place, model.repeats),
                    _ => {}
                }
            }
        }
    }

    #[inline(always)]
    fn op(&mut self, op: OpId) -> Result {
        let ir = self.ir;
        let Some(model) = (self.models.get(op.mould(ir)))
            .filter(|_| self.writer.new_position(op.location(ir)).is_some())
        else {
            return self.op_in_full(op);
        };
        self.writer.push(Token::Repeat, model);
        self.writer.tape.models[model as usize].repeats += 1;
        self.operands(op)
    }

    #[inline(always)]
    fn operands(&mut self, op: OpId) -> Result {
        refer(self.writer, &self.values, op.operands(self.ir))
            .ok_or_else(|| op.error(self.ir, "uses a value from outside what is written"))
    }

    /// Has the ops of the mould of `op` repeat its tokens, which start at `start` and have come up to its operands.
    fn offer_as_model(&mut self, op: OpId, start: usize) {
        let (mould, tokens) = (op.mould(self.ir), start..self.writer.mark());
        // In the older versions, each op is warned of the properties that it loses.
        if mould.is_some()
            && self.models.get(mould).is_none()
            && op.is_flat(self.ir)
            && tokens.len() <= Model::MOST_TOKENS
            && self.use_lists.are_usual()
            && self.version >= format::PROPERTIES
        {
            self.models
                .set(mould, append(&mut self.writer.tape.models, Model { tokens, repeats: 0 }));
        }
    }

    #[inline(never)]
    fn op_in_full(&mut self, op: OpId) -> Result {
        let start = self.writer.mark();
        let (ir, kind) = (self.ir, op.kind(self.ir));
        let place = look_up(&mut self.known_kinds, kind.name.index(), || {
            self.last_properties.push(None);
            self.kinds.add((kind, properties::plan(kind, self.version)))
        });
        self.writer.push(Token::OpName, self.kinds.count(place));
        let (mark, mut parts) = (self.writer.mark(), 0);
        let mut has = |part, is_present: bool| {
            parts |= if is_present { part } else { 0 };
            is_present
        };
        self.writer.byte(0);
        self.writer.location(op.location(ir));
        let (slots, stored_slots) = (op.slots(ir), self.kinds.items[place as usize].1.len());
        let dictionary = match self.version >= format::PROPERTIES && stored_slots == slots.len() {
            true => op.discardable_dictionary(ir),
            false => self.dictionary(op),
        };
        if has(has::ATTRIBUTES, dictionary != Attribute::EMPTY_DICTIONARY) {
            self.writer.attribute(dictionary);
        }
        let has_plan =
            if kind.definition().is_some() { stored_slots > 0 } else { slots[0].is_some() };
        if has(has::PROPERTIES, has_plan && self.version >= format::PROPERTIES) {
            let set = self.set_of(op, place);
            self.writer.push(Token::Properties, set);
        }
        if has(has::RESULTS, !op.results(ir).is_empty()) {
            self.writer.list(op.results(ir), |writer, result| writer.ty(result.ty(ir)));
        }
        if has(has::OPERANDS, !op.operands(ir).is_empty()) {
            self.writer.number(op.operands(ir).len() as u64);
        }
        self.offer_as_model(op, start);
        self.operands(op)?;
        if has(has::SUCCESSORS, !op.successors(ir).is_empty()) {
            self.writer.number(op.successors(ir).len() as u64);
            refer(self.writer, &self.blocks, op.successors(ir))
                .ok_or_else(|| op.error(ir, "branches out of what is written"))?;
        }
        has(has::USE_LISTS, self.use_lists.write(self.writer, ir, op.results(ir)));
        let has_regions = has(has::REGIONS, !op.regions(ir).is_empty());
        self.writer.mend(mark, parts);
        if has_regions { with_stack(|| self.regions(op)) } else { Ok(()) }
    }

    #[inline(never)]
    fn regions(&mut self, op: OpId) -> Result {
        let (regions, is_isolated) =
            (op.regions(self.ir), op.has_trait::<IsolatedFromAbove>(self.ir));
        let (outer, has_section) =
            (self.next_value, is_isolated && self.version >= format::ISOLATED_SECTIONS);
        self.writer.flagged(regions.len(), is_isolated);
        if has_section {
            self.writer.push(Token::Open, 0);
        }
        for &region in regions {
            self.next_value = if is_isolated { 0 } else { outer };
            self.region(region)?;
        }
        if has_section {
            self.writer.push(Token::Close, 0);
        }
        self.next_value = outer;
        Ok(())
    }

    fn region(&mut self, region: Region) -> Result {
        let (ir, first) = (self.ir, self.next_value);
        let mut sizes = SmallVec::<[usize; 8]>::new();
        for block in region.blocks(ir) {
            self.blocks[block.index()] = narrow(sizes.len() + 1);
            let (values, next) = (&mut self.values[..], &mut self.next_value);
            let mut number = |value: &Value| {
                *next += 1;
                values[value.index()] = *next;
            };
            block.arguments(ir).iter().for_each(&mut number);
            sizes.push(
                block
                    .ops(ir)
                    .inspect(|op| {
                        ir.fetch_ahead(*op);
                        op.results(ir).iter().for_each(&mut number)
                    })
                    .count(),
            );
        }
        self.writer.number(sizes.len() as u64);
        if !sizes.is_empty() {
            self.writer.number((self.next_value - first).into());
        }
        region.blocks(ir).zip(sizes).try_for_each(|(block, size)| self.block(block, size))
    }

    fn block(&mut self, block: Block, size: usize) -> Result {
        let (ir, arguments, version) = (self.ir, block.arguments(self.ir), self.version);
        self.writer.flagged(size, !arguments.is_empty());
        if !arguments.is_empty() {
            self.writer.list(arguments, |writer, argument| {
                let (ty, location) = (writer.use_type(argument.ty(ir)), argument.location(ir));
                let is_optional = version >= format::OPTIONAL_ARGUMENT_LOCATIONS;
                let has_location = !is_optional || location != Location::UNKNOWN;
                let token =
                    if has_location { Token::LocatedArgumentType } else { Token::ArgumentType };
                writer.push(if is_optional { token } else { Token::Type }, ty);
                if has_location {
                    writer.location(location);
                }
            });
            if version >= format::USE_LISTS {
                let mark = self.writer.mark();
                self.writer.byte(0);
                if self.use_lists.write(self.writer, ir, arguments) {
                    self.writer.mend(mark, has::USE_LISTS);
                }
            }
        }
        for op in block.ops(ir) {
            self.op(op)?;
        }
        Ok(())
    }
}

/// Writes the numbers of values or blocks, if each has one.
#[inline]
fn refer(writer: &mut Writer<'_>, numbers: &[u32], targets: &[impl Id]) -> Option<()> {
    for target in targets {
        writer.push(Token::Number, numbers.get(target.index())?.checked_sub(1)?);
    }
    Some(())
}
