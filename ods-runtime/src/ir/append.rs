//! Moves all that one `Ir` holds to the end of another, as if it had been made there.

use super::{Block, Id, Ir, Nested, OpData, Origin, Span, Value, ValueData, narrow};
use crate::{OpId, Region};

/// What was added to each kind of id.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    ops: usize,
    values: usize,
    blocks: usize,
    regions: usize,
}

impl Shift {
    #[inline]
    pub(crate) fn op(self, op: OpId) -> OpId {
        OpId::at(op.index() + self.ops)
    }

    #[inline]
    pub(crate) fn value(self, value: Value) -> Value {
        Value::at(value.index() + self.values)
    }

    #[inline]
    fn block(self, block: Block) -> Block {
        Block::at(block.index() + self.blocks)
    }

    #[inline]
    fn region(self, region: Region) -> Region {
        Region::at(region.index() + self.regions)
    }
}

impl Span {
    #[inline]
    fn after(self, earlier: usize) -> Self {
        Self::new(self.start as usize + earlier, self.len as usize)
    }
}

impl<'c> Ir<'c> {
    /// Leaves `other` empty, with its memory.
    pub(crate) fn append(&mut self, other: &mut Self) -> Shift {
        let shift = Shift {
            ops: self.ops.len(),
            values: self.values.len(),
            blocks: self.blocks.len(),
            regions: self.regions.len(),
        };
        let operands = self.operands.append(&mut other.operands, shift.ops, shift.values);
        let successors = self.successors.append(&mut other.successors, shift.ops, shift.blocks);
        let (slots, nested, region_lists) =
            (self.slots.len(), self.nested.len() - 1, self.region_lists.len());
        let (op, block) = (|op| shift.op(op), |block| shift.block(block));

        self.ops.extend(other.ops.drain(..).map(|data| {
            data.map(|data| OpData {
                parent: data.parent.map(block),
                prev: data.prev.map(op),
                next: data.next.map(op),
                operands: data.operands.after(operands),
                results: data.results.after(shift.values),
                slots: narrow(data.slots as usize + slots),
                nested: if data.nested == 0 { 0 } else { narrow(data.nested as usize + nested) },
                ..data
            })
        }));
        self.values.extend(other.values.drain(..).map(|ValueData { ty, origin }| {
            let origin = match origin {
                Origin::Result(owner) => Origin::Result(op(owner)),
                Origin::Argument(owner, position) => Origin::Argument(block(owner), position),
                Origin::Placeholder | Origin::Erased => origin,
            };
            ValueData { ty, origin }
        }));
        self.value_ids.extend(other.value_ids.drain(..).map(|value| shift.value(value)));
        for data in other.blocks.iter_mut().flatten() {
            data.parent = data.parent.map(|region| shift.region(region));
            (data.prev, data.next) = (data.prev.map(block), data.next.map(block));
            (data.first, data.last) = (data.first.map(op), data.last.map(op));
            data.arguments.iter_mut().for_each(|argument| *argument = shift.value(*argument));
        }
        self.blocks.append(&mut other.blocks);
        for data in other.regions.iter_mut().flatten() {
            (data.parent, data.first, data.last) =
                (data.parent.map(op), data.first.map(block), data.last.map(block));
        }
        self.regions.append(&mut other.regions);
        self.slots.append(&mut other.slots);
        self.moulds.append(&mut other.moulds, shift.ops);
        self.nested.extend(other.nested.drain(1..).map(|own| Nested {
            regions: own.regions.after(region_lists),
            successors: own.successors.after(successors),
        }));
        self.region_lists.extend(other.region_lists.drain(..).map(|region| shift.region(region)));
        // What either has worked out is out of date.
        (self.version, other.version) = (self.version + 1, other.version + 1);
        *other.symbol_indices = Default::default();
        shift
    }
}
