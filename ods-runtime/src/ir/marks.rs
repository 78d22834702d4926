//! Sets of ids that cost nothing to clear, so that work on one function is not charged for the whole IR.

use super::{Id, Ir};

/// A set of ids of one kind.
#[derive(Default)]
pub(crate) struct Marks {
    /// An id is in the set if its stamp is `epoch`.
    stamps: Vec<u32>,
    epoch: u32,
}

impl Marks {
    /// Returns whether `id` is new to the set.
    #[inline]
    pub(crate) fn insert(&mut self, id: impl Id) -> bool {
        if id.index() >= self.stamps.len() {
            self.stamps.resize((id.index() + 1).next_power_of_two(), 0);
        }
        std::mem::replace(&mut self.stamps[id.index()], self.epoch) != self.epoch
    }

    #[inline]
    pub(crate) fn contains(&self, id: impl Id) -> bool {
        self.stamps.get(id.index()) == Some(&self.epoch)
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: impl Id) {
        if let Some(stamp) = self.stamps.get_mut(id.index()) {
            *stamp = 0;
        }
    }
}

impl Ir<'_> {
    /// An empty set. Hand it back with [`Ir::return_marks`].
    pub(crate) fn borrow_marks(&mut self) -> Marks {
        let marks =
            self.spare_marks.pop().filter(|marks| marks.epoch < u32::MAX).unwrap_or_default();
        Marks { epoch: marks.epoch + 1, ..marks }
    }

    pub(crate) fn return_marks(&mut self, marks: Marks) {
        self.spare_marks.push(marks);
    }
}
