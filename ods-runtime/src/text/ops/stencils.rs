//! What one op came to, kept for the next one that differs from it only in its values, successors and regions.
//!
//! Most IR says the same few things over and over: `arith.addi %_, %_ : i32`. The parser and the printer each work
//! out such an op once, by its format, and keep the outcome as a stencil with a hole for each of those.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::OpKind;

/// No stencil is added past this many bytes, so that input that never repeats itself costs bounded memory.
const MOST_BYTES: usize = 4 << 20;
/// So many ops go by before the first is looked up, as a short job would not earn back the cost of stencils.
const FIRST_PAUSE: u32 = 16;
/// A miss takes one from the credit, and a find adds [`GAIN`], as it saves about that many times what a miss wastes.
const FULL_CREDIT: u32 = 4096;
const GAIN: u32 = 3;
/// How many ops go by when the credit is used up.
const PAUSE: u32 = 8 * FULL_CREDIT;

/// How many stencils in a row may be made in vain of one kind of op with regions. Each that is found earns [`GAIN`] more.
/// Loops repeat each other, whereas no two functions have one name.
const FULL_ALLOWANCE: u32 = 2048;

/// How many bytes follow the last stencil, so that any part of one can be read as a block of this size.
pub(super) const PADDING: usize = 32;

/// A table from bytes to bytes, which stands aside while it is of no use.
pub(super) struct Stencils {
    index: HashTable<Entry>,
    /// Each key with its stencil right after it, so that both are fetched from memory at once.
    bytes: Vec<u8>,
    seed: u64,
    credit: u32,
    pause: u32,
    /// By the low bits of the name of an op.
    allowances: [u32; 64],
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    start: u32,
}

/// A key is whole words, of which the first are enough to tell how many there are.
pub(super) type Word = [u8; 8];

/// Hashes a key a word at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Hasher {
    hash: u64,
    seed: u64,
}

impl Hasher {
    #[inline(always)]
    pub(super) fn add(&mut self, word: Word) {
        let product = u128::from(self.hash ^ u64::from_le_bytes(word)) * u128::from(self.seed);
        self.hash = product as u64 ^ (product >> 64) as u64;
    }
}

/// Fills 64 bits from a stored hash: the index reads both ends of the word.
#[inline(always)]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Default for Stencils {
    fn default() -> Self {
        Self {
            index: HashTable::new(),
            bytes: Vec::new(),
            seed: RandomState::default().hash_one(0) | 1,
            credit: FULL_CREDIT,
            pause: FIRST_PAUSE,
            allowances: [FULL_ALLOWANCE; _],
        }
    }
}

impl Stencils {
    /// Whether the next op is worth looking up.
    #[inline(always)]
    pub(super) fn is_in_use(&mut self) -> bool {
        self.pause = self.pause.saturating_sub(1);
        self.pause == 0
    }

    #[inline(always)]
    pub(super) fn hasher(&self) -> Hasher {
        Hasher { hash: self.seed, seed: self.seed }
    }

    #[inline(always)]
    fn hash(&self, key: &[Word]) -> Hasher {
        let mut hasher = self.hasher();
        key.iter().for_each(|word| hasher.add(*word));
        hasher
    }

    /// Whether an op of this `kind`, which has regions, is worth a new stencil.
    pub(super) fn allows(&mut self, kind: &OpKind) -> bool {
        let left = self.allowance(kind);
        std::mem::replace(left, left.saturating_sub(1)) > 0
    }

    /// Notes that the stencil of such an op was found.
    #[inline]
    pub(super) fn reward(&mut self, kind: &OpKind) {
        let left = self.allowance(kind);
        *left = FULL_ALLOWANCE.min(*left + GAIN);
    }

    #[inline]
    fn allowance(&mut self, kind: &OpKind) -> &mut u32 {
        &mut self.allowances[kind.name.index() % self.allowances.len()]
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= MOST_BYTES
    }

    /// Whether the stencil at `place` is that of `key`.
    pub(super) fn has_at(&self, place: usize, key: &[Word]) -> bool {
        self.bytes[..place].ends_with(key.as_flattened())
    }

    /// The stencil at `place`, and whatever follows it.
    #[inline(always)]
    pub(super) fn at(&self, place: usize) -> &[u8] {
        &self.bytes[place..]
    }

    /// The place of the stencil of `key`.
    #[inline(always)]
    pub(super) fn find(&mut self, key: &[Word]) -> Option<usize> {
        self.find_hashed(key, self.hash(key))
    }

    /// Like [`Stencils::find`], where `hasher` has been given `key`.
    #[inline(always)]
    pub(super) fn find_hashed(&mut self, key: &[Word], hasher: Hasher) -> Option<usize> {
        debug_assert_eq!(hasher.hash, self.hash(key).hash);
        let hash = hasher.hash as u32;
        if let Some(entry) = self.index.find(spread(hash), |entry| entry.hash == hash)
            && let Some(place) = self.place_after(key, *entry)
        {
            self.credit = FULL_CREDIT.min(self.credit + GAIN);
            return Some(place);
        }
        (self.credit, self.pause) = match self.credit {
            0 => (FULL_CREDIT / 4, PAUSE),
            credit => (credit - 1, 0),
        };
        None
    }

    /// The place of the stencil of `entry`, if that has this `key`.
    #[inline(always)]
    fn place_after(&self, key: &[Word], entry: Entry) -> Option<usize> {
        let place = entry.start as usize + size_of_val(key);
        let known = self.bytes.get(entry.start as usize..place)?.as_chunks().0;
        known.iter().zip(key).all(|(known, word): (&Word, _)| known == word).then_some(place)
    }

    /// Adds the stencil that `write` appends, unless `key` has one, and returns its place. There is none if there is no
    /// room, or another key has the same hash.
    pub(super) fn insert(
        &mut self,
        key: &[Word],
        write: impl FnOnce(&mut Vec<u8>),
    ) -> Option<usize> {
        let hash = self.hash(key).hash as u32;
        if let Some(entry) = self.index.find(spread(hash), |entry| entry.hash == hash) {
            return self.place_after(key, *entry);
        }
        if self.is_full() {
            return None;
        }
        let Self { index, bytes, .. } = self;
        bytes.truncate(bytes.len().saturating_sub(PADDING));
        index.insert_unique(spread(hash), Entry { hash, start: bytes.len() as u32 }, |entry| {
            spread(entry.hash)
        });
        bytes.extend_from_slice(key.as_flattened());
        let place = bytes.len();
        write(bytes);
        bytes.extend_from_slice(&[0; PADDING]);
        Some(place)
    }
}

/// Whether no two of a few `items` are equal.
#[inline]
pub(super) fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).all(|end| !items[..end].iter().any(|earlier| *earlier == items[end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_pauses_only_while_nothing_is_found() {
        let lookups = |different: u64| {
            let (mut stencils, mut lookups) = (Stencils::default(), 0);
            for key in (0..100_000).map(|number| (number % different).to_le_bytes()) {
                if !stencils.is_in_use() {
                    continue;
                }
                lookups += 1;
                match stencils.find(&[key]) {
                    Some(place) => assert_eq!(stencils.at(place)[..8], key.map(|byte| !byte)),
                    None => _ = stencils.insert(&[key], |out| out.extend(key.map(|byte| !byte))),
                }
            }
            lookups
        };
        assert!(lookups(1000) > 99_900 && lookups(u64::MAX) < 10_000);
    }
}
