//! Pieces of the input as the keys of hash tables.

use std::hash::{Hash, Hasher};

/// Text that is usually short, and is then compared without a call.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Key<'a>(pub(crate) &'a [u8]);

/// The first and the last `N` bytes, which are all of a text of up to twice that length.
#[inline(always)]
fn ends<const N: usize>(text: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
    (text.first_chunk(), text.last_chunk())
}

impl PartialEq for Key<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.0, other.0);
        a.len() == b.len()
            && match a.len() {
                4..8 => ends::<4>(a) == ends(b),
                8..=16 => ends::<8>(a) == ends(b),
                17..=32 => ends::<16>(a) == ends(b),
                _ => a == b,
            }
    }
}

impl Hash for Key<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0);
    }
}

/// The first `len` bytes of `text` as one word, if they fit. Texts without a zero byte get different words.
#[inline(always)]
pub(crate) fn packed(text: &[u8], len: usize) -> Option<u64> {
    match (len, text.first_chunk()) {
        (1..=8, Some(&word)) => Some(u64::from_le_bytes(word) & u64::MAX >> (64 - 8 * len)),
        (1..=8, None) => {
            Some(text[..len].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_key_counts() {
        for len in 0..40 {
            let text = vec![b'a'; len];
            assert!(Key(&text) == Key(&text.clone()) && Key(&text) != Key(&vec![b'a'; len + 1]));
            for at in 0..len {
                let mut other = text.clone();
                other[at] = b'b';
                assert!(Key(&text) != Key(&other), "byte {at} of {len}");
            }
        }
    }

    #[test]
    fn a_word_does_not_depend_on_what_follows_the_text() {
        let text = b"abcdefghijkl";
        for len in 1..=8 {
            assert_eq!(packed(text, len), packed(&text[..len], len));
            assert_ne!(packed(text, len), packed(text, len + 1));
        }
        assert_eq!(packed(text, 9), None);
    }
}
