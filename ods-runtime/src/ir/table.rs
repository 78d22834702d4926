//! Data that a pass or an analysis keeps beside the IR.

use std::marker::PhantomData;

use super::{Block, Id, OpId, Region, Value};

/// Entries come in pages, so that a table for one function does not pay for all the ids before it.
const PAGE: usize = 128;

/// An id that can key a [`SideTable`]: an [`OpId`], a [`Value`], a [`Block`] or a [`Region`].
#[expect(private_bounds, reason = "that seals it")]
pub trait TableKey: Id {}

impl TableKey for OpId {}
impl TableKey for Value {}
impl TableKey for Block {}
impl TableKey for Region {}

/// A map from ops, values, blocks or regions, without hashing.
///
/// The keys of one table belong to one [`Ir`](crate::Ir). It knows nothing of edits: an entry outlives its erased
/// object, and as ids are never reused, it cannot be mistaken for another's.
///
/// ```
/// use ods_runtime::SideTable;
/// use ods_runtime::prelude::*;
///
/// let ctx = Context::new();
/// let mut ir = Ir::new(&ctx);
/// let module = ir.parse("module { module { module {} } }")?;
/// let mut depths = SideTable::new();
/// for op in module.walk(&ir) {
///     depths.insert(op, op.parent_op(&ir).map_or(0, |parent| depths[parent] + 1));
/// }
/// assert_eq!(depths.iter().map(|(_, depth)| *depth).max(), Some(2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct SideTable<K, V> {
    pages: Vec<Option<Box<[Option<V>]>>>,
    len: usize,
    key: PhantomData<fn(K)>,
}

impl<K, V> Default for SideTable<K, V> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0, key: PhantomData }
    }
}

impl<K: TableKey, V> SideTable<K, V> {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `key` has an entry.
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// The entry of `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.pages.get(key.index() / PAGE)?.as_ref()?[key.index() % PAGE].as_ref()
    }

    /// The entry of `key`, to change it.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.pages.get_mut(key.index() / PAGE)?.as_mut()?[key.index() % PAGE].as_mut()
    }

    /// The entry of `key`, which `make` gives it if it has none.
    #[inline]
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        place(&mut self.pages, key.index()).get_or_insert_with(|| {
            self.len += 1;
            make()
        })
    }

    /// Sets the entry of `key`, and returns the one that it had.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let earlier = place(&mut self.pages, key.index()).replace(value);
        self.len += usize::from(earlier.is_none());
        earlier
    }

    /// Takes the entry of `key` out.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let earlier = self.pages.get_mut(key.index() / PAGE)?.as_mut()?[key.index() % PAGE].take();
        self.len -= usize::from(earlier.is_some());
        earlier
    }

    /// The entries, in the order in which their keys were made.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let pages = self
            .pages
            .iter()
            .enumerate()
            .filter_map(|(number, page)| Some((number, page.as_ref()?)));
        pages.flat_map(|(number, page)| {
            let entries = page.iter().zip(number * PAGE..);
            entries.filter_map(|(entry, index)| Some((K::at(index), entry.as_ref()?)))
        })
    }
}

#[inline]
fn place<V>(pages: &mut Vec<Option<Box<[Option<V>]>>>, index: usize) -> &mut Option<V> {
    if index / PAGE >= pages.len() {
        pages.resize_with(index / PAGE + 1, || None);
    }
    &mut pages[index / PAGE].get_or_insert_with(|| (0..PAGE).map(|_| None).collect())[index % PAGE]
}

impl<K: TableKey + std::fmt::Debug, V> std::ops::Index<K> for SideTable<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &V {
        self.get(key).unwrap_or_else(|| panic!("the table has no entry for {key:?}"))
    }
}

impl<K: TableKey, V> FromIterator<(K, V)> for SideTable<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut table = Self::new();
        entries.into_iter().for_each(|(key, value)| _ = table.insert(key, value));
        table
    }
}

impl<K: TableKey + std::fmt::Debug, V: std::fmt::Debug> std::fmt::Debug for SideTable<K, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_behaves_as_a_map() {
        let (mut table, mut model) = (SideTable::new(), BTreeMap::new());
        for step in 0..2000 {
            let key = Value::at(step * step % 701 + step % 2 * 50_000);
            match step % 3 {
                0 => assert_eq!(table.remove(key), model.remove(&key)),
                1 => assert_eq!(table.insert(key, step), model.insert(key, step)),
                _ => assert_eq!(
                    table.get_or_insert_with(key, || step),
                    model.entry(key).or_insert(step)
                ),
            }
            assert_eq!(table.len(), model.len());
        }
        assert!(table.iter().eq(model.iter().map(|(key, step)| (*key, step))));
    }
}
