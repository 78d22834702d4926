//! Which ops a reader has found to be alike, so that what follows from their likeness is worked out once for all.
//!
//! Two ops are alike if they have one kind, the same attributes, operands and results of the same types, and as many
//! successors and regions. Each region has either no block, or an entry block with an op and with arguments of the
//! same types. Any edit after the reading ends it.

use super::{Id, Ir, OpId};

#[derive(Default)]
pub(super) struct Likenesses {
    /// The index of the first op of the last reading.
    first: usize,
    /// For each op from that on, one more than the number that it shares with those like it; or zero.
    by_op: Vec<u32>,
    /// Whether a hook has changed the type of a value during the reading.
    is_spoiled: bool,
    /// That of the IR when the reading ended.
    version: Option<u64>,
}

impl Likenesses {
    #[inline]
    pub(super) fn forget(&mut self, op: OpId) {
        if let Some(number) = self.by_op.get_mut(op.index().wrapping_sub(self.first)) {
            *number = 0;
        }
    }

    pub(super) fn forget_all(&mut self) {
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
    pub(super) fn start_likenesses(&mut self, ops: usize) {
        self.likenesses = Likenesses { first: self.ops.len(), ..Likenesses::default() };
        let _ = self.likenesses.by_op.try_reserve(ops);
    }

    /// Notes that `op`, which is the newest, is like the others that are given this `number`.
    #[inline(always)]
    pub(crate) fn note_likeness(&mut self, op: OpId, number: u32) {
        let Likenesses { first, by_op, .. } = &mut self.likenesses;
        while by_op.len() < op.index() - *first {
            by_op.push(0);
        }
        by_op.push(number + 1);
    }

    /// Whether all ops come from one reading, after which nothing was edited.
    #[cfg(feature = "bytecode")]
    pub(super) fn is_as_read(&self) -> bool {
        self.likenesses.first == 0 && self.likenesses.version == Some(self.version)
    }

    pub(crate) fn end_reading(&mut self) {
        self.likenesses.version = Some(self.version).filter(|_| !self.likenesses.is_spoiled);
    }
}

impl OpId {
    /// A small number that only ops like this one have.
    #[inline(always)]
    pub(crate) fn likeness(self, ir: &Ir) -> Option<usize> {
        let Likenesses { first, by_op, version, .. } = &ir.likenesses;
        let number = *by_op.get(self.index().wrapping_sub(*first))?;
        (number as usize).checked_sub(1).filter(|_| *version == Some(ir.version))
    }
}

/// What is known of each likeness.
pub(crate) struct ByLikeness<T>(Vec<Option<T>>);

impl<T> Default for ByLikeness<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> ByLikeness<T> {
    #[inline(always)]
    pub(crate) fn get(&self, likeness: Option<usize>) -> Option<T> {
        *self.0.get(likeness?)?
    }

    #[inline]
    pub(crate) fn set(&mut self, likeness: Option<usize>, known: T) {
        if let Some(likeness) = likeness {
            self.0.resize(self.0.len().max(likeness + 1), None);
            self.0[likeness] = Some(known);
        }
    }
}
