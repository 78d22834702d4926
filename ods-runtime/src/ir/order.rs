//! Keeps the order numbers of a block's ops rising, in amortised logarithmic time for each insertion.
//!
//! With them, asking which of two ops comes first is one comparison and not a walk of the block. The numbers
//! have gaps, so that most insertions renumber nothing.

use super::{Ir, OpId};

/// The distance between appended ops. It leaves room for 2³² of them.
pub(super) const STRIDE: u64 = 1 << 31;

impl Ir<'_> {
    /// Numbers `op`, which has just been linked between its neighbours.
    #[inline]
    pub(super) fn number(&mut self, op: OpId) {
        let data = self.op(op);
        let low = data.prev.map_or(0, |prev| self.op(prev).order);
        match data.next {
            None => self.op_mut(op).order = low + STRIDE,
            Some(_) => self.make_room(op, low),
        }
    }

    /// Finds the shortest run from `first` that is sparse enough, and spreads it evenly.
    fn make_room(&mut self, first: OpId, low: u64) {
        let (mut count, mut bound) = (1u64, self.op(first).next);
        let step = loop {
            let Some(next) = bound else { break STRIDE.min(2 * count + 1024) };
            let gap = self.op(next).order - low;
            if gap > count * count {
                break gap / (count + 1);
            }
            count += 1;
            bound = self.op(next).next;
        };
        let mut next = Some(first);
        for position in 1..=count {
            let Some(op) = next else { break };
            let data = self.op_mut(op);
            data.order = low + step * position;
            next = data.next;
        }
    }
}
