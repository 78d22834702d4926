//! Pooled operand lists, in which the entries that name one target form a linked list.

use std::sync::OnceLock;

use super::{Id, OpId, Span};

const END: u32 = u32::MAX;

/// Serves both operands, whose targets are values, and successors, whose targets are blocks.
pub(super) struct UsePool<T> {
    targets: Vec<T>,
    users: Vec<OpId>,
    /// Made when a use is first asked for or changed, which reading, verifying and printing seldom do. It is boxed
    /// so that the compiler knows that nothing else in a borrowed `Ir` changes.
    lists: Box<OnceLock<Lists>>,
}

#[derive(Default)]
struct Lists {
    links: Vec<Link>,
    /// The newest use of each target, up to the last one that has had any.
    heads: Vec<u32>,
}

struct Link {
    prev: u32,
    next: u32,
}

impl Lists {
    /// Adds the next entry.
    #[inline]
    fn push(&mut self, target: impl Id) {
        self.links.push(Link { prev: END, next: END });
        self.link(self.links.len() - 1, target);
    }

    #[inline(never)]
    fn extend(&mut self, targets: &[impl Id]) {
        targets.iter().for_each(|target| self.push(*target));
    }

    #[inline]
    fn link(&mut self, entry: usize, target: impl Id) {
        if target.index() >= self.heads.len() {
            self.heads.resize(target.index() + 64, END);
        }
        let next = std::mem::replace(&mut self.heads[target.index()], entry as u32);
        self.links[entry] = Link { prev: END, next };
        if next != END {
            self.links[next as usize].prev = entry as u32;
        }
    }

    fn unlink(&mut self, entry: usize, target: impl Id) {
        let Link { prev, next } = self.links[entry];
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
        Self { targets: Vec::new(), users: Vec::new(), lists: Box::default() }
    }
}

impl<T: Id> UsePool<T> {
    pub(super) fn expect(&mut self, uses: usize) {
        let _ = (self.targets.try_reserve(uses), self.users.try_reserve(uses));
    }

    #[inline]
    fn lists(&self) -> &Lists {
        self.lists.get_or_init(|| {
            let mut lists = Lists::default();
            let _ = lists.links.try_reserve(self.targets.capacity());
            lists.extend(&self.targets);
            lists
        })
    }

    #[inline]
    fn for_editing(&mut self) -> (&mut [T], &mut Lists) {
        self.lists();
        (&mut self.targets, self.lists.get_mut().expect("the lists have just been made"))
    }

    /// Whether the lists have been made, and so may have been changed.
    #[cfg(feature = "bytecode")]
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
            self.users.push(user);
        }
        if let Some(lists) = self.lists.get_mut() {
            lists.extend(&self.targets[start..]);
        }
        Span::new(start, self.targets.len() - start)
    }

    /// Takes all entries of `other`, whose users and targets come after so many, and returns how many it had before.
    pub(super) fn append(&mut self, other: &mut Self, users: usize, targets: usize) -> usize {
        let (start, theirs) = (self.targets.len(), other.lists.take());
        if let Some(Lists { links, heads }) = &theirs {
            let (lists, moved) =
                (
                    self.for_editing().1,
                    |entry: u32| if entry == END { END } else { entry + start as u32 },
                );
            lists.links.extend(
                links.iter().map(|link| Link { prev: moved(link.prev), next: moved(link.next) }),
            );
            lists.heads.resize(targets, END);
            lists.heads.extend(heads.iter().copied().map(moved));
        }
        self.targets.extend(other.targets.drain(..).map(|target| T::at(targets + target.index())));
        self.users.extend(other.users.drain(..).map(|user| OpId::at(users + user.index())));
        if let Some(lists) = self.lists.get_mut().filter(|_| theirs.is_none()) {
            lists.extend(&self.targets[start..]);
        }
        start
    }

    /// Replaces a whole list, in place if the new one fits.
    pub(super) fn replace(&mut self, user: OpId, old: Span, targets: &[T]) -> Span {
        if old.len == 0 {
            return self.push(user, targets);
        }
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
        let Lists { links, heads } = self.lists();
        let mut next = heads.get(target.index()).copied().unwrap_or(END);
        std::iter::from_fn(move || {
            let entry = next as usize;
            next = links.get(entry)?.next;
            Some((entry, self.users[entry]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    #[test]
    fn uses_do_not_depend_on_when_they_were_first_asked_for() {
        let ([a, b, c], [x, y, z]) = ([0, 1, 500].map(Value::at), [0, 1, 2].map(OpId::at));
        for asked_after in 0..6 {
            let mut pool = UsePool::default();
            for step in 0..5 {
                if step == asked_after {
                    pool.uses(a).count();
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
