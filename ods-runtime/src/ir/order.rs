//! Keeps the order numbers of a block's ops rising, in amortised logarithmic time for each insertion.
//!
//! With them, asking which of two ops comes first is one comparison and not a walk of the block. The numbers
//! have gaps, so that most insertions renumber nothing. An op's number follows from its id until it needs another, so
//! IR that is made in the order of its text stores none.

use super::{Id, Ir, OpId};

/// The distance between appended ops. It leaves room for 2³² of them.
const STRIDE: u64 = 1 << 31;

#[inline(always)]
fn by_id(index: usize) -> u64 {
    (index as u64 + 1) * STRIDE
}

impl Ir<'_> {
    #[inline(always)]
    pub(crate) fn order(&self, op: OpId) -> u64 {
        self.orders.get(op.index()).copied().unwrap_or(by_id(op.index()))
    }

    #[inline]
    pub(super) fn set_order(&mut self, op: OpId, order: u64) {
        self.orders.extend((self.orders.len()..=op.index()).map(by_id));
        self.orders[op.index()] = order;
    }

    /// Takes over the numbers of an IR whose ops now start at the index `first`.
    pub(super) fn append_orders(&mut self, other: &mut Self, first: usize) {
        for (index, order) in (first..).zip(other.orders.drain(..)) {
            self.set_order(OpId::at(index), order + first as u64 * STRIDE);
        }
    }

    /// Numbers `op`, which has just been linked between `prev` and `next`.
    #[inline(always)]
    pub(super) fn number(&mut self, prev: Option<OpId>, op: OpId, next: Option<OpId>) {
        let low = prev.map_or(0, |prev| self.order(prev));
        if next.is_some() || self.order(op) <= low {
            self.make_room(op, next, low);
        }
    }

    /// Finds the shortest run from `first` that is sparse enough, and spreads it evenly.
    #[inline(never)]
    fn make_room(&mut self, first: OpId, mut bound: Option<OpId>, low: u64) {
        let mut count = 1u64;
        let step = loop {
            let Some(next) = bound else {
                break if count == 1 { STRIDE } else { STRIDE.min(2 * count + 1024) };
            };
            let gap = self.order(next) - low;
            if gap > count * count {
                break gap / (count + 1);
            }
            count += 1;
            bound = self.op(next).next;
        };
        let mut next = Some(first);
        for position in 1..=count {
            let Some(op) = next else { break };
            self.set_order(op, low + step * position);
            next = self.op(op).next;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Block, Context, InsertPoint, Ir, Location, OpState};

    #[test]
    fn numbers_that_are_stored_and_those_that_are_not_rise_after_appending() {
        let ctx = Context::new();
        let add = |ir: &mut Ir<'_>, point| {
            let op = ir.create(OpState::new(ir.ctx().op_kind("t.op"), Location::UNKNOWN));
            op.move_to(ir, point);
            op
        };
        let [(mut ir, _), (mut other, ops)] = [(); 2].map(|()| {
            let mut ir = Ir::new(&ctx);
            let end = InsertPoint::End(Block::new(&mut ir));
            let [last, first, second] = [(); 3].map(|()| add(&mut ir, end));
            last.move_to(&mut ir, end);
            let ops = [first, second, last];
            (ir, ops)
        });
        let shift = ir.append(&mut other);
        assert!(ops.map(|op| shift.op(op)).is_sorted_by(|a, b| a.is_before(&ir, *b)));
    }
}
