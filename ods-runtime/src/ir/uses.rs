//! Pooled operand lists, in which the entries that name one target form a linked list.

use std::sync::OnceLock;

use super::{Id, Ir, OpId, Span, Value};

const END: u32 = u32::MAX;
const UNLISTED: &str = "operands are listed before their uses are touched";

/// Serves both operands, whose targets are values, and successors, whose targets are blocks.
pub(super) struct UsePool<T> {
    targets: Vec<T>,
    /// Those of operands are made when a use is first asked for or changed, which reading, verifying and printing
    /// seldom do. It is boxed so that the compiler knows that nothing else in a borrowed `Ir` changes.
    lists: Box<OnceLock<Lists>>,
}

#[derive(Default)]
struct Lists {
    links: Vec<Link>,
    /// The newest use of each target, up to the last one that has had any.
    heads: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Link {
    prev: u32,
    next: u32,
    user: OpId,
}

impl Lists {
    /// Adds the next entries.
    #[inline(never)]
    fn extend(&mut self, user: OpId, targets: &[impl Id]) {
        for target in targets {
            self.links.push(Link { prev: END, next: END, user });
            self.link(self.links.len() - 1, *target);
        }
    }

    #[inline]
    fn link(&mut self, entry: usize, target: impl Id) {
        if target.index() >= self.heads.len() {
            self.heads.resize(target.index() + 64, END);
        }
        let next = std::mem::replace(&mut self.heads[target.index()], entry as u32);
        self.links[entry] = Link { prev: END, next, ..self.links[entry] };
        if next != END {
            self.links[next as usize].prev = entry as u32;
        }
    }

    fn unlink(&mut self, entry: usize, target: impl Id) {
        let Link { prev, next, .. } = self.links[entry];
        match prev {
            END => self.heads[target.index()] = next,
            _ => self.links[prev as usize].next = next,
        }
        if next != END {
            self.links[next as usize].prev = prev;
        }
    }
}

impl<T> Default for UsePool<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), lists: Box::default() }
    }
}

impl<T: Id> UsePool<T> {
    /// A pool that keeps its lists from the start.
    pub(super) fn listed() -> Self {
        Self { targets: Vec::new(), lists: Box::new(Lists::default().into()) }
    }

    pub(super) fn expect(&mut self, uses: usize) {
        let _ = self.targets.try_reserve(uses);
    }

    /// Makes the lists, unless that was done. Each entry belongs to one of the `users`.
    #[inline]
    fn list(&self, users: impl Iterator<Item = (OpId, Span)>) {
        self.lists.get_or_init(|| {
            let mut lists = Lists::default();
            let _ = lists.links.try_reserve(self.targets.capacity());
            lists.extend(OpId::at(0), &self.targets);
            for (user, entries) in users {
                lists.links[entries.range()].iter_mut().for_each(|link| link.user = user);
            }
            lists
        });
    }

    #[inline]
    fn for_editing(&mut self) -> (&mut [T], &mut Lists) {
        (&mut self.targets, self.lists.get_mut().expect(UNLISTED))
    }

    /// Whether the lists have been made, and so may have been changed.
    #[inline]
    pub(super) fn is_listed(&self) -> bool {
        self.lists.get().is_some()
    }

    #[inline]
    pub(super) fn all(&self) -> &[T] {
        &self.targets
    }

    #[inline]
    pub(super) fn get(&self, span: Span) -> &[T] {
        &self.targets[span.range()]
    }

    #[inline]
    pub(super) fn push(&mut self, user: OpId, targets: &[T]) -> Span {
        self.push_each(user, targets.iter().copied())
    }

    #[inline(always)]
    pub(super) fn push_each(&mut self, user: OpId, targets: impl Iterator<Item = T>) -> Span {
        let start = self.targets.len();
        for target in targets {
            self.targets.push(target);
        }
        // `get_mut` alone would be a call.
        if self.is_listed() {
            let (targets, lists) = self.for_editing();
            lists.extend(user, &targets[start..]);
        }
        Span::new(start, self.targets.len() - start)
    }

    /// Takes all entries of `other`, whose users and targets come after so many, and returns how many it had before.
    /// Both must be listed, or neither. Afterwards `other` is not.
    pub(super) fn append(&mut self, other: &mut Self, users: usize, targets: usize) -> usize {
        let start = self.targets.len();
        if let Some(Lists { links, heads }) = other.lists.take() {
            let (_, lists) = self.for_editing();
            let moved = |entry: u32| if entry == END { END } else { entry + start as u32 };
            lists.links.extend(links.into_iter().map(|link| Link {
                prev: moved(link.prev),
                next: moved(link.next),
                user: OpId::at(users + link.user.index()),
            }));
            lists.heads.resize(targets, END);
            lists.heads.extend(heads.into_iter().map(moved));
        }
        self.targets.extend(other.targets.drain(..).map(|target| T::at(targets + target.index())));
        start
    }

    /// Replaces a whole list, in place if the new one fits.
    pub(super) fn replace(&mut self, user: OpId, old: Span, targets: &[T]) -> Span {
        let (all, lists) = self.for_editing();
        old.range().for_each(|entry| lists.unlink(entry, all[entry]));
        if targets.len() > old.len as usize {
            return self.push(user, targets);
        }
        for (entry, &target) in old.range().zip(targets) {
            all[entry] = target;
            lists.link(entry, target);
        }
        Span::new(old.start as usize, targets.len())
    }

    /// Points one entry at another target, and returns the old one.
    pub(super) fn set(&mut self, entry: usize, target: T) -> T {
        let (all, lists) = self.for_editing();
        let old = std::mem::replace(&mut all[entry], target);
        lists.unlink(entry, old);
        lists.link(entry, target);
        old
    }

    /// The entries that name `target`, newest first, each with the op that it belongs to.
    #[inline]
    pub(super) fn uses(
        &self,
        target: T,
    ) -> impl Iterator<Item = (usize, OpId)> + Clone + use<'_, T> {
        let Lists { links, heads } = self.lists.get().expect(UNLISTED);
        let mut next = heads.get(target.index()).copied().unwrap_or(END);
        std::iter::from_fn(move || {
            let entry = next as usize;
            let link = links.get(entry)?;
            next = link.next;
            Some((entry, link.user))
        })
    }
}

impl Ir<'_> {
    /// The operands, ready to be asked for uses.
    #[inline]
    pub(super) fn listed_operands(&self) -> &UsePool<Value> {
        let ops = self.ops.iter().enumerate();
        self.operands
            .list(ops.filter_map(|(index, op)| Some((OpId::at(index), op.as_ref()?.operands))));
        &self.operands
    }

    /// The operands, ready to be changed.
    #[inline]
    pub(super) fn listed_operands_mut(&mut self) -> &mut UsePool<Value> {
        self.listed_operands();
        &mut self.operands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uses_do_not_depend_on_when_they_were_listed() {
        let ([a, b, c], [x, y, z]) = ([0, 1, 500].map(Value::at), [0, 1, 2].map(OpId::at));
        for listed_after in 0..3 {
            let mut pool = UsePool::default();
            for step in 0..5 {
                if step == listed_after {
                    pool.list([(x, Span::new(0, 2)), (y, Span::new(2, 2))].into_iter().take(step));
                }
                match step {
                    0 => _ = pool.push(x, &[a, b]),
                    1 => _ = pool.push(y, &[a, a]),
                    2 => _ = pool.set(1, a),
                    3 => _ = pool.replace(y, Span::new(2, 2), &[c]),
                    _ => _ = pool.push(z, &[a]),
                }
            }
            let uses = [a, b, c].map(|value| pool.uses(value).collect::<Vec<_>>());
            assert_eq!(uses, [vec![(4, z), (1, x), (0, x)], vec![], vec![(2, y)]]);
        }
    }
}
