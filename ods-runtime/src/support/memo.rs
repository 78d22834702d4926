//! A cache of bounded size, in which a new entry pushes out the one in its place.

use std::hash::{BuildHasher, Hash};

/// The size at the first write. It is small, as a short job would not earn back the cost of a large table.
const FEWEST_PLACES: usize = 16;
/// The size at which growth stops, so that input that never repeats itself costs bounded memory.
const MOST_PLACES: usize = 4096;

/// It starts empty and grows as it is written to, so that a small job pays for a small cache.
pub(crate) struct Memo<K, V> {
    /// A power of two of them, or none.
    places: Vec<Option<(K, V)>>,
    writes: usize,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { places: Vec::new(), writes: 0 }
    }
}

impl<K: Copy + Eq + Hash, V: Copy> Memo<K, V> {
    #[inline]
    fn place(&self, key: &K) -> usize {
        foldhash::fast::FixedState::default().hash_one(key) as usize
            & self.places.len().wrapping_sub(1)
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        let (known, value) = self.places.get(self.place(key))?.as_ref()?;
        (known == key).then_some(value)
    }

    pub(crate) fn insert(&mut self, key: K, value: V) {
        self.writes += 1;
        if self.writes > self.places.len() / 2 && self.places.len() < MOST_PLACES {
            self.places = vec![None; FEWEST_PLACES.max(4 * self.places.len())];
        }
        let place = self.place(&key);
        self.places[place] = Some((key, value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_may_forget_but_never_confuses_keys() {
        let mut memo = Memo::default();
        for key in 0..3 * MOST_PLACES {
            assert_eq!(memo.get(&key), None);
            memo.insert(key, !key);
            assert_eq!(memo.get(&key), Some(&!key));
        }
        assert!((0..3 * MOST_PLACES).all(|key| memo.get(&key).is_none_or(|value| *value == !key)));
        assert_eq!(memo.places.len(), MOST_PLACES);
    }
}
