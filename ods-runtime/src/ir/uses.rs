//! Pooled operand lists, in which the entries that name one target form a linked list.

use super::{Id, OpId, Span};

const END: u32 = u32::MAX;

/// Serves both operands, whose targets are values, and successors, whose targets are blocks.
pub(super) struct UsePool<T> {
    targets: Vec<T>,
    links: Vec<Link>,
    /// The newest use of each target.
    heads: Vec<u32>,
}

struct Link {
    user: OpId,
    prev: u32,
    next: u32,
}

impl<T> Default for UsePool<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), links: Vec::new(), heads: Vec::new() }
    }
}

impl<T: Id> UsePool<T> {
    pub(super) fn expect(&mut self, targets: usize, uses: usize) {
        let _ = (
            self.heads.try_reserve(targets),
            self.targets.try_reserve(uses),
            self.links.try_reserve(uses),
        );
    }

    #[inline]
    pub(super) fn add_target(&mut self) {
        self.heads.push(END);
    }

    #[inline]
    pub(super) fn get(&self, span: Span) -> &[T] {
        &self.targets[span.range()]
    }

    #[inline]
    pub(super) fn push(&mut self, user: OpId, targets: &[T]) -> Span {
        let span = Span::new(self.targets.len(), targets.len());
        for (entry, &target) in span.range().zip(targets) {
            self.targets.push(target);
            self.links.push(Link { user, prev: END, next: END });
            self.link(entry);
        }
        span
    }

    /// Replaces a whole list, in place if the new one fits.
    pub(super) fn replace(&mut self, user: OpId, old: Span, targets: &[T]) -> Span {
        old.range().for_each(|entry| self.unlink(entry));
        if targets.len() > old.len as usize {
            return self.push(user, targets);
        }
        for (entry, &target) in old.range().zip(targets) {
            self.targets[entry] = target;
            self.link(entry);
        }
        Span::new(old.start as usize, targets.len())
    }

    /// Points one entry at another target, and returns the old one.
    pub(super) fn set(&mut self, entry: usize, target: T) -> T {
        self.unlink(entry);
        let old = std::mem::replace(&mut self.targets[entry], target);
        self.link(entry);
        old
    }

    #[inline]
    fn link(&mut self, entry: usize) {
        let next = std::mem::replace(&mut self.heads[self.targets[entry].index()], entry as u32);
        let link = &mut self.links[entry];
        (link.prev, link.next) = (END, next);
        if next != END {
            self.links[next as usize].prev = entry as u32;
        }
    }

    fn unlink(&mut self, entry: usize) {
        let Link { prev, next, .. } = self.links[entry];
        match prev {
            END => self.heads[self.targets[entry].index()] = next,
            _ => self.links[prev as usize].next = next,
        }
        if next != END {
            self.links[next as usize].prev = prev;
        }
    }

    /// The entries that name `target`, newest first, each with the op that it belongs to.
    #[inline]
    pub(super) fn uses(
        &self,
        target: T,
    ) -> impl Iterator<Item = (usize, OpId)> + Clone + use<'_, T> {
        let mut next = self.heads[target.index()];
        std::iter::from_fn(move || {
            let entry = next as usize;
            let link = self.links.get(entry)?;
            next = link.next;
            Some((entry, link.user))
        })
    }
}
