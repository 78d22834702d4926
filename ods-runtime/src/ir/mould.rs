//! Which ops a reader has found to be of one *mould*, so that what follows from that is worked out once for all.
//!
//! Such ops have one kind, the same attributes, operands and results of the same types, and as many successors and
//! regions. Each region has either no block, or an entry block with an op and with arguments of the same types.
//!
//! Any edit after the reading ends all moulds. During it, a hook that modifies an op takes that out of its mould, and
//! one that changes the type of a value spoils them all.

use super::{Block, Id, Ir, OpId};

#[derive(Default)]
pub(super) struct Moulds {
    /// The index of the first op of the last reading.
    first: usize,
    /// The index of the block that it reads into, which is the first that it makes.
    block: usize,
    /// For each op from that on, one more than the number of its mould; or zero.
    by_op: Vec<u32>,
    /// Whether a hook has changed the type of a value during the reading.
    is_spoiled: bool,
    /// That of the IR when the reading ended.
    version: Option<u64>,
}

impl Moulds {
    #[inline]
    pub(super) fn forget(&mut self, op: OpId) {
        if let Some(number) = self.by_op.get_mut(op.index().wrapping_sub(self.first)) {
            *number = 0;
        }
    }

    /// The numbers from that of the op with this index on.
    pub(super) fn onwards(&self, index: usize) -> &[u32] {
        self.by_op.get(index.wrapping_sub(self.first)..).unwrap_or_default()
    }

    pub(super) fn spoil(&mut self) {
        self.is_spoiled = true;
    }

    /// Takes over those of an IR whose ops now start at the index `first`.
    pub(super) fn append(&mut self, other: &mut Self, first: usize) {
        self.by_op.resize(first - self.first, 0);
        self.by_op.append(&mut other.by_op);
        self.is_spoiled |= other.is_spoiled;
    }
}

impl Ir<'_> {
    /// Starts the reading of about this many `ops`.
    pub(super) fn start_moulds(&mut self, ops: usize) {
        self.moulds =
            Moulds { first: self.ops.len(), block: self.blocks.len(), ..Moulds::default() };
        let _ = self.moulds.by_op.try_reserve(ops);
    }

    /// Notes that `op`, which is the newest, is of the mould with this `number`.
    #[inline(always)]
    pub(crate) fn note_mould(&mut self, op: OpId, number: u32) {
        let Moulds { first, by_op, .. } = &mut self.moulds;
        while by_op.len() < op.index() - *first {
            by_op.push(0);
        }
        by_op.push(number + 1);
    }

    /// Whether all ops come from one reading, after which nothing was edited.
    #[cfg(feature = "bytecode")]
    pub(super) fn is_as_read(&self) -> bool {
        self.moulds.first == 0 && self.moulds.version == Some(self.version)
    }

    /// Ends the reading into `block`. If a hook has read another text meanwhile, the numbers of the two are mixed.
    pub(crate) fn end_reading(&mut self, block: Block) {
        let is_sound = !self.moulds.is_spoiled && self.moulds.block == block.index();
        self.moulds.version = is_sound.then_some(self.version);
    }
}

impl OpId {
    /// The number of its mould, which is small.
    #[inline(always)]
    pub(crate) fn mould(self, ir: &Ir) -> Option<usize> {
        let Moulds { first, by_op, version, .. } = &ir.moulds;
        let number = *by_op.get(self.index().wrapping_sub(*first))?;
        (number as usize).checked_sub(1).filter(|_| *version == Some(ir.version))
    }
}

/// What is known of each mould.
pub(crate) struct ByMould<T>(Vec<Option<T>>);

impl<T> Default for ByMould<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> ByMould<T> {
    #[inline(always)]
    pub(crate) fn get(&self, mould: Option<usize>) -> Option<T> {
        *self.0.get(mould?)?
    }

    #[inline]
    pub(crate) fn set(&mut self, mould: Option<usize>, known: T) {
        if let Some(mould) = mould {
            self.0.resize(self.0.len().max(mould + 1), None);
            self.0[mould] = Some(known);
        }
    }
}
