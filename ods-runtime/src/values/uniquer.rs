//! The tables that give each distinct name, type, attribute and location a small id.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::Context;
use crate::values::affine::{ExprData, MapData, SetData};
use crate::values::attributes::bytes::SharedText;
use crate::values::attributes::{AttrKind, Resources};
use crate::values::carried_names::CarriedNames;
use crate::values::location::LocationData;
use crate::values::name::NameData;
use crate::values::types::TypeKind;

/// Declares a four-byte id into one of the tables, with a niche for `Option`.
macro_rules! table_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) const fn from_index(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            pub(crate) const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    };
}
pub(crate) use table_id;

/// How deep an item is, and about how many bytes it takes to write without aliases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) depth: u32,
    pub(crate) size: u32,
}

impl Extent {
    /// The extent of an item that holds `bytes` of data and no other item.
    pub(crate) fn leaf(bytes: usize) -> Self {
        Self { depth: 1, size: u32::try_from(bytes).unwrap_or(u32::MAX).saturating_add(4) }
    }

    /// The extent of this item once it also holds `part`.
    pub(crate) fn holding(self, part: Self) -> Self {
        Self {
            depth: self.depth.max(part.depth.saturating_add(1)),
            size: self.size.saturating_add(part.size),
        }
    }
}

/// Locks a mutex whose data is whole at every point where its holder could panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many parts the index has, each with its own lock, so that threads seldom wait for each other.
const SHARDS: usize = 8;
/// How many recent finds are remembered. IR repeats a few types and names, which are then found without a lock.
const RECENT: usize = 1024;

/// An entry of a table's index.
#[derive(Clone, Copy)]
struct Indexed {
    /// Keeping it spares growing from rereading large items.
    hash: u32,
    position: u32,
}

/// An append-only set. Reading an item takes no lock, nor does finding one that was found lately. Finding another
/// locks a shard of the index.
pub(crate) struct Table<T> {
    items: boxcar::Vec<(T, Extent)>,
    shards: [Mutex<HashTable<Indexed>>; SHARDS],
    /// By the low bits of the hash: the hash and the position of the last item that was found with them.
    recent: Box<[AtomicU64; RECENT]>,
    hasher: RandomState,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            items: boxcar::Vec::new(),
            shards: Default::default(),
            recent: Box::new([const { AtomicU64::new(u64::MAX) }; RECENT]),
            hasher: Default::default(),
        }
    }
}

/// Fills 64 bits from a stored hash: the index reads both ends of the word.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<T: Eq> Table<T> {
    #[inline]
    fn entry(&self, index: usize) -> &(T, Extent) {
        self.items.get(index).expect("this id belongs to another context")
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &T {
        &self.entry(index).0
    }

    pub(crate) fn extent(&self, index: usize) -> Extent {
        self.entry(index).1
    }

    pub(crate) fn count(&self) -> usize {
        self.items.count()
    }

    /// The positions of all items, but for those that another thread is adding just now.
    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        self.items.iter().map(|(index, _)| index)
    }

    fn shard(&self, hash: u32) -> MutexGuard<'_, HashTable<Indexed>> {
        lock(&self.shards[(hash >> 24) as usize % SHARDS])
    }

    /// Hashes a key. Equal items must always be looked up by the same kind of key.
    #[inline]
    pub(crate) fn hash(&self, key: impl Hash) -> u32 {
        self.hasher.hash_one(key) as u32
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<usize> {
        let recent = self.recent[hash as usize % RECENT].load(Ordering::Relaxed);
        let at = recent as u32 as usize;
        if (recent >> 32) as u32 == hash
            && self.items.get(at).is_some_and(|entry| matches(&entry.0))
        {
            return Some(at);
        }
        self.find_in_shard(hash, &matches)
    }

    #[inline(never)]
    fn find_in_shard(&self, hash: u32, matches: &dyn Fn(&T) -> bool) -> Option<usize> {
        let same =
            |entry: &Indexed| entry.hash == hash && matches(self.get(entry.position as usize));
        let at = self.shard(hash).find(spread(hash), same)?.position;
        self.recent[hash as usize % RECENT]
            .store(u64::from(hash) << 32 | u64::from(at), Ordering::Relaxed);
        Some(at as usize)
    }

    /// Adds an item, unless another thread has added it since [`Self::find`] missed it.
    pub(crate) fn insert(&self, hash: u32, item: T, extent: Extent) -> usize {
        let mut shard = self.shard(hash);
        let same =
            |entry: &Indexed| entry.hash == hash && *self.get(entry.position as usize) == item;
        if let Some(entry) = shard.find(spread(hash), same) {
            return entry.position as usize;
        }
        let at = self.items.push((item, extent));
        assert!(at < u32::MAX as usize, "a context holds at most 2^32 items of a kind");
        shard.insert_unique(spread(hash), Indexed { hash, position: at as u32 }, |entry| {
            spread(entry.hash)
        });
        at
    }

    /// Finds an item by a borrowed key, and builds it, outside the lock, only if it is new.
    #[inline]
    pub(crate) fn intern_by(
        &self,
        key: impl Hash,
        matches: impl Fn(&T) -> bool,
        build: impl FnOnce() -> (T, Extent),
    ) -> usize {
        let hash = self.hash(key);
        self.find(hash, matches).unwrap_or_else(|| {
            let (item, extent) = build();
            self.insert(hash, item, extent)
        })
    }

    #[inline]
    pub(crate) fn intern(&self, item: T, measure: impl FnOnce(&T) -> Extent) -> usize
    where
        T: Hash,
    {
        let hash = self.hash(&item);
        self.find(hash, |other| *other == item).unwrap_or_else(|| {
            let extent = measure(&item);
            self.insert(hash, item, extent)
        })
    }
}

/// Everything that a context uniques.
pub(crate) struct Uniquer {
    pub(crate) names: Table<NameData>,
    pub(crate) types: Table<TypeKind>,
    pub(crate) attributes: Table<AttrKind>,
    pub(crate) locations: Table<LocationData>,
    pub(crate) exprs: Table<ExprData>,
    pub(crate) maps: Table<MapData>,
    pub(crate) sets: Table<SetData>,
    pub(crate) resources: Resources,
    pub(crate) carried: CarriedNames,
    /// The text that is being read, if its owner shares it.
    pub(crate) input: Option<Arc<SharedText>>,
    next_distinct: AtomicU64,
    aliasable: AtomicBool,
    /// Whether anything was made that an op read from text may not hold.
    pub(crate) has_deep_element: AtomicBool,
}

impl Default for Uniquer {
    fn default() -> Self {
        let uniquer = Self {
            names: Table::default(),
            types: Table::default(),
            attributes: Table::default(),
            locations: Table::default(),
            exprs: Table::default(),
            maps: Table::default(),
            sets: Table::default(),
            resources: Resources::default(),
            carried: CarriedNames::default(),
            input: None,
            has_deep_element: AtomicBool::new(false),
            next_distinct: AtomicU64::new(0),
            aliasable: AtomicBool::new(false),
        };
        for kind in crate::values::types::constants() {
            uniquer.types.intern(kind, |_| Extent::leaf(0));
        }
        for kind in crate::values::attributes::constants() {
            uniquer.attributes.intern(kind, |_| Extent::leaf(0));
        }
        uniquer
    }
}

impl Uniquer {
    /// A number that no distinct attribute has yet.
    pub(crate) fn new_serial(&self) -> u64 {
        self.next_distinct.fetch_add(1, Ordering::Relaxed)
    }

    /// How many distinct attributes have been made.
    pub(crate) fn serials(&self) -> u64 {
        self.next_distinct.load(Ordering::Relaxed)
    }

    /// Notes the extent of a new type, attribute or location.
    pub(crate) fn noted(&self, extent: Extent) -> Extent {
        if extent.depth > crate::support::limits::HELD_NESTING {
            self.has_deep_element.store(true, Ordering::Relaxed);
        }
        extent
    }

    pub(crate) fn note_aliasable(&self) {
        self.aliasable.store(true, Ordering::Relaxed);
    }
}

impl Context {
    /// Whether anything was made that prints through an alias or needs a resource section.
    pub(crate) fn may_need_aliases(&self) -> bool {
        self.uniquer.aliasable.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_of_one_hash_stay_apart() {
        let table = Table::default();
        let intern =
            |item: u8| table.intern_by((), |other| *other == item, || (item, Extent::leaf(0)));
        assert_eq!([7, 7, 7, 8, 8, 7, 8, 9].map(intern), [0, 0, 0, 1, 1, 0, 1, 2]);
    }
}
