//! Brings ops into the cache before they are needed. Following links waits for memory at each step, whereas these
//! reads do not depend on each other, and so overlap.

use std::hint::black_box;

use super::{Id, Ir, OpId};

/// How many ops are read at a time.
const BATCH: usize = 32;

impl Ir<'_> {
    /// For a pass over all ops: now and then, reads a batch of those that lie a little past `op`.
    #[inline(always)]
    pub(crate) fn fetch_ahead(&self, op: OpId) {
        if op.index().is_multiple_of(BATCH) {
            self.fetch_batch(op.index() + 2 * BATCH);
        }
    }

    #[inline(never)]
    fn fetch_batch(&self, start: usize) {
        let batch = self.ops.get(start..).and_then(<[_]>::first_chunk::<BATCH>);
        let Some(batch) = batch else { return };
        black_box(batch.iter().flatten().count());
    }

    /// Reads a few scattered `ops`, of which some may be erased, with their operands and the types of their results.
    pub(crate) fn fetch_live(&self, ops: &[OpId]) {
        let live = || ops.iter().filter_map(|op| self.ops[op.index()].as_ref());
        black_box(live().count());
        for op in live() {
            black_box(self.operands.get(op.operands).first().copied());
            black_box(self.values.get(op.results.start as usize).map(|result| result.ty));
            black_box(self.slots.get(op.slots as usize).copied());
        }
    }

    /// Reads a few scattered `ops`, with their blocks and values.
    pub(crate) fn fetch(&self, ops: &[OpId]) {
        black_box(ops.iter().filter(|op| op.is_erased(self)).count());
        for op in ops {
            black_box((
                op.parent_region(self),
                op.operands(self).first().copied(),
                op.slots(self).first().copied(),
            ));
            black_box(op.results(self).first().map(|result| result.ty(self)));
        }
    }
}
