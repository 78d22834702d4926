//! A hash table for the names that are in scope, which are dropped in the reverse order of their definition.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use crate::ir::narrow;
use crate::text::Key;

pub(super) trait ScopedKey: Copy + Eq {
    fn hash(self, hasher: &RandomState) -> usize;
}

/// A short name, with its last byte highest.
impl ScopedKey for u64 {
    /// Names are mostly counted up and used soon after. Those that differ only in their last two digits get
    /// neighbouring chains, so that even a huge table is read from the cache.
    #[inline(always)]
    fn hash(self, hasher: &RandomState) -> usize {
        let [.., tens, ones] = self.to_le_bytes().map(usize::from);
        (hasher.hash_one(self << 16) as usize).wrapping_add(10 * tens + ones)
    }
}

impl ScopedKey for Key<'_> {
    #[inline]
    fn hash(self, hasher: &RandomState) -> usize {
        hasher.hash_one(self) as usize
    }
}

const END: u32 = u32::MAX;

struct Entry<K, V> {
    key: K,
    value: V,
    /// The next older entry of the same chain.
    older: u32,
}

pub(super) struct Scoped<K, V> {
    /// Oldest first.
    entries: Vec<Entry<K, V>>,
    /// The newest entry of each chain. Their number is a power of two, and at least twice that of the entries.
    newest: Vec<u32>,
    hasher: RandomState,
}

impl<K, V> Default for Scoped<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), newest: vec![END; 256], hasher: RandomState::default() }
    }
}

impl<K: ScopedKey, V: Copy> Scoped<K, V> {
    #[inline(always)]
    fn chain(&self, key: K) -> usize {
        key.hash(&self.hasher) & (self.newest.len() - 1)
    }

    #[inline(always)]
    fn find(&self, chain: usize, key: K) -> Option<V> {
        let mut entry = self.entries.get(self.newest[chain] as usize)?;
        while entry.key != key {
            entry = self.entries.get(entry.older as usize)?;
        }
        Some(entry.value)
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<V> {
        self.find(self.chain(key), key)
    }

    /// Adds `key`, or gives the value that it has already.
    #[inline(always)]
    pub(super) fn define(&mut self, key: K, value: V) -> Option<V> {
        let chain = self.chain(key);
        if let Some(earlier) = self.find(chain, key) {
            return Some(earlier);
        }
        let older = std::mem::replace(&mut self.newest[chain], narrow(self.entries.len()));
        self.entries.push(Entry { key, value, older });
        if 2 * self.entries.len() > self.newest.len() {
            self.grow();
        }
        None
    }

    #[cold]
    fn grow(&mut self) {
        self.newest = vec![END; 4 * self.newest.len()];
        for index in 0..self.entries.len() {
            let chain = self.chain(self.entries[index].key);
            self.entries[index].older = std::mem::replace(&mut self.newest[chain], index as u32);
        }
    }

    /// Makes room for about so many entries, as growing would copy them.
    pub(super) fn expect(&mut self, entries: usize) {
        let _ = self.entries.try_reserve(entries);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Drops all but the oldest `len` entries.
    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        for entry in self.entries[len..].iter().rev() {
            let chain = self.chain(entry.key);
            self.newest[chain] = entry.older;
        }
        self.entries.truncate(len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_outlive_growth_but_not_their_scope() {
        let mut table = Scoped::default();
        for round in 0..2 {
            let start = table.len() as u64;
            assert!((start..5000).all(|key| table.define(key, key + round).is_none()));
            assert_eq!(table.define(4999, 0), Some(4999 + round));
            table.truncate(100);
            assert!((0..5000).all(|key| table.get(key) == (key < 100).then_some(key)));
        }
    }
}
