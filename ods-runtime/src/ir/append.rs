//! Moves all that one `Ir` holds to the end of another, as if it had been made there.

use super::UsePool;
use super::{ArgumentData, Block, Extras, Id, Ir, OpData, Origin, Span, Value, ValueData, narrow};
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
        if self.operands.is_listed() || other.operands.is_listed() {
            self.listed_operands();
            other.listed_operands();
        }
        let operands = self.operands.append(&mut other.operands, shift.ops, shift.values);
        let successors = self.successors.append(&mut other.successors, shift.ops, shift.blocks);
        other.successors = UsePool::listed();
        let (slots, extras, arguments) =
            (self.slots.len(), self.extras.len() - 1, self.arguments.len());
        let (region_lists, result_lists) = (self.region_lists.len(), self.result_lists.len());
        let (op, block) = (|op| shift.op(op), |block| shift.block(block));

        self.ops.extend(other.ops.drain(..).map(|data| {
            data.map(|data| OpData {
                parent: data.parent.map(block),
                prev: data.prev.map(op),
                next: data.next.map(op),
                operands: data.operands.after(operands),
                only_result: data.only_result.map(|value| shift.value(value)),
                slots: narrow(data.slots as usize + slots),
                extras: if data.extras == 0 { 0 } else { narrow(data.extras as usize + extras) },
                ..data
            })
        }));
        self.append_orders(other, shift.ops);
        self.values.extend(other.values.drain(..).map(|data| match data.origin() {
            Origin::Result(owner) => ValueData::new(data.ty, Origin::Result(op(owner))),
            Origin::Argument(index) => ValueData::new(data.ty, Origin::Argument(index + arguments)),
            Origin::Placeholder | Origin::Erased => data,
        }));
        self.arguments.extend(
            other.arguments.drain(..).map(|data| ArgumentData { block: block(data.block), ..data }),
        );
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
        self.extras.extend(other.extras.drain(1..).map(|own| Extras {
            regions: own.regions.after(region_lists),
            successors: own.successors.after(successors),
            results: own.results.after(result_lists),
            ..own
        }));
        self.result_lists.extend(other.result_lists.drain(..).map(|value| shift.value(value)));
        self.region_lists.extend(other.region_lists.drain(..).map(|region| shift.region(region)));
        // What either has worked out is out of date.
        (self.version, other.version) = (self.version + 1, other.version + 1);
        *other.symbol_indices = Default::default();
        shift
    }
}
