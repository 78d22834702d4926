//! Brings ops into the cache before they are needed. Following links waits for memory at each step, whereas these
//! reads do not depend on each other, and so overlap.

use std::hint::black_box;

use super::{Block, Id, Ir, OpData, OpId, parallel};

/// How many ops are read at a time.
const BATCH: usize = 128;

/// Reads something from each cache line of the entries from `first` to `last`, unless edits have set those far apart.
#[inline(always)]
fn touch<T>(entries: &[T], first: usize, last: usize, read: impl Fn(&T) -> usize) {
    let entries = entries.get(first..last).filter(|entries| entries.len() <= 8 * BATCH);
    let each_line = entries.unwrap_or_default().iter().step_by((64 / size_of::<T>()).max(1));
    black_box(each_line.fold(0, |all, entry| all ^ read(entry)));
}

/// For a pass along a long block that skips what is inside its ops, which therefore lie far apart. Most of them have
/// regions, and those lie close together and name their ops.
#[derive(Default)]
pub(crate) struct Ahead {
    /// The ops of the regions before this one have been read.
    fetched: usize,
}

impl Ahead {
    #[inline]
    pub(crate) fn fetch_after(&mut self, ir: &Ir, op: OpId) {
        if let Some(region) = op.regions(ir).first().filter(|own| own.index() >= self.fetched) {
            self.fetched = ir.regions.len().min(region.index() + BATCH);
            let owners = ir.regions[region.index()..self.fetched].iter().flatten();
            black_box(
                owners.filter_map(|region| region.parent).filter(|op| op.is_erased(ir)).count(),
            );
        }
    }
}

impl Block {
    /// The ops, for a pass that skips what is inside them.
    pub(crate) fn ops_far_apart<'i, 'c>(
        self,
        ir: &'i Ir<'c>,
    ) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        let mut ahead = parallel::weight_if_long(ir, self).map(|_| Ahead::default());
        self.ops(ir)
            .inspect(move |op| ahead.iter_mut().for_each(|ahead| ahead.fetch_after(ir, *op)))
    }
}

impl Ir<'_> {
    /// For a pass over all ops: now and then, reads a batch of those that lie a little past `op`.
    #[inline(always)]
    pub(crate) fn fetch_ahead(&self, op: OpId) {
        if op.index().is_multiple_of(BATCH) {
            self.fetch_batch(op.index() + BATCH / 2);
        }
    }

    /// The same for a pass that takes the ops of a long block from the last to the first, and those inside each in order.
    #[inline(always)]
    pub(crate) fn fetch_behind(&self, op: OpId) {
        if op.index().is_multiple_of(BATCH) {
            self.fetch_batch(op.index().saturating_sub(2 * BATCH));
        }
    }

    /// What ops own was made in their order, so it lies between what the first and the last of them own.
    #[inline(never)]
    fn fetch_batch(&self, start: usize) -> Option<()> {
        let batch = self.ops.get(start..=start + BATCH)?;
        touch(batch, 0, BATCH, |op| op.is_some().into());
        touch(self.moulds.onwards(start), 0, BATCH, |mould| *mould as usize);
        let (first, last) = (batch[0].as_ref()?, batch[BATCH].as_ref()?);
        let range = |start: fn(&OpData) -> u32| (start(first) as usize, start(last) as usize);
        let (from, to) = range(|op| op.operands.start);
        touch(self.operands.all(), from, to, |value| value.index());
        let (from, to) = range(|op| op.slots);
        touch(&self.slots, from, to, |slot| slot.is_some().into());
        let mut results = batch.iter().flatten().filter_map(|op| op.only_result);
        if let Some((from, to)) = results.next().zip(results.next_back()) {
            touch(&self.values, from.index(), to.index(), |value| value.ty.index());
        }

        let mut extras = batch.iter().flatten().map(|op| op.extras as usize).filter(|at| *at != 0);
        let extras = self.extras.get(extras.next()?..=extras.next_back()?)?;
        touch(extras, 0, extras.len(), |extras| extras.regions.start as usize);
        let mut lists =
            extras.iter().take(BATCH).map(|extras| extras.regions).filter(|list| list.len != 0);
        let (from, to) = (lists.next()?.start as usize, lists.next_back()?.start as usize);

        touch(&self.region_lists, from, to, |region| region.index());
        let (from, to) = (self.region_lists.get(from)?.index(), self.region_lists.get(to)?.index());
        touch(&self.regions, from, to, |region| region.is_some().into());
        let [from, to] =
            [from, to].map(|at| self.regions[at].as_ref().and_then(|region| region.first));
        touch(&self.blocks, from?.index(), to?.index(), |block| {
            block
                .as_ref()
                .map_or(0, |block| block.first.map_or(0, OpId::index) + block.arguments.len())
        });
        Some(())
    }

    /// Reads a few scattered `ops`, of which some may be erased, with their operands and the types of their results.
    pub(crate) fn fetch_live(&self, ops: &[OpId]) {
        let live = || ops.iter().filter_map(|op| self.ops[op.index()].as_ref());
        black_box(live().count());
        for op in live() {
            black_box(self.operands.get(op.operands).first().copied());
            black_box(op.only_result.map(|result| self.values[result.index()].ty));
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
