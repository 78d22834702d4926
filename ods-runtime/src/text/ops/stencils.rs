//! What one op came to, kept for the next one that differs from it only in its values.
//!
//! Most IR says the same few things over and over: `arith.addi %_, %_ : i32`. The parser and the printer each work
//! out such an op once, by its format, and keep the outcome as a stencil with a hole for each value.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// No stencil is added past this many bytes, so that input that never repeats itself costs bounded memory.
const MOST_BYTES: usize = 4 << 20;
/// So many ops go by before the first is looked up, as a short job would not earn back the cost of stencils.
const FIRST_PAUSE: u32 = 16;
/// A miss takes one from the credit, and a find adds [`GAIN`], as it saves about that many times what a miss wastes.
const FULL_CREDIT: u32 = 4096;
const GAIN: u32 = 3;
/// How many ops go by when the credit is used up.
const PAUSE: u32 = 8 * FULL_CREDIT;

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
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    start: u32,
}

/// A key is whole words, of which the first are enough to tell how many there are.
pub(super) type Word = [u8; 8];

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
    fn hash(&self, key: &[Word]) -> u32 {
        let mut hash = self.seed;
        for word in key {
            let product = u128::from(hash ^ u64::from_le_bytes(*word)) * u128::from(self.seed);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash as u32
    }

    /// The stencil of `key`, and whatever follows it.
    #[inline(always)]
    pub(super) fn get(&mut self, key: &[Word]) -> Option<&[u8]> {
        let hash = self.hash(key);
        if let Some(entry) = self.index.find(spread(hash), |entry| entry.hash == hash)
            && let Some((known, stencil)) =
                self.bytes[entry.start as usize..].split_at_checked(size_of_val(key))
            && known.as_chunks().0.iter().zip(key).all(|(known, word): (&Word, _)| known == word)
        {
            self.credit = FULL_CREDIT.min(self.credit + GAIN);
            return Some(stencil);
        }
        (self.credit, self.pause) = match self.credit {
            0 => (FULL_CREDIT / 4, PAUSE),
            credit => (credit - 1, 0),
        };
        None
    }

    /// Adds the stencil that `write` appends, unless there is no room, or another key has the same hash.
    pub(super) fn insert(&mut self, key: &[Word], write: impl FnOnce(&mut Vec<u8>)) {
        let (hash, Self { index, bytes, .. }) = (self.hash(key), self);
        if bytes.len() >= MOST_BYTES
            || index.find(spread(hash), |entry| entry.hash == hash).is_some()
        {
            return;
        }
        bytes.truncate(bytes.len().saturating_sub(PADDING));
        index.insert_unique(spread(hash), Entry { hash, start: bytes.len() as u32 }, |entry| {
            spread(entry.hash)
        });
        bytes.extend_from_slice(key.as_flattened());
        write(bytes);
        bytes.extend_from_slice(&[0; PADDING]);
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
                match stencils.get(&[key]) {
                    Some(found) => assert_eq!(found[..8], key.map(|byte| !byte)),
                    None => stencils.insert(&[key], |out| out.extend(key.map(|byte| !byte))),
                }
            }
            lookups
        };
        assert!(lookups(1000) > 99_900 && lookups(u64::MAX) < 10_000);
    }
}
