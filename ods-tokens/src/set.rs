//! Sets of tokens that constants can join without copying them.

use crate::token::{class, same_token};

/// Some tokens, and those of further sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    /// Its own tokens.
    pub tokens: &'static [&'static str],
    /// The sets that it includes.
    pub more: &'static [Set],
}

impl Set {
    /// No tokens.
    pub const EMPTY: Self = Self::of(&[]);

    /// Just these tokens.
    pub const fn of(tokens: &'static [&'static str]) -> Self {
        Self { tokens, more: &[] }
    }

    /// Whether one of its tokens can be mistaken for `token`.
    pub const fn meets(&self, token: &str) -> bool {
        let (mut tokens, mut more) = (self.tokens, self.more);
        while let [first, rest @ ..] = tokens {
            if same_token(first, token) {
                return true;
            }
            tokens = rest;
        }
        while let [first, rest @ ..] = more {
            if first.meets(token) {
                return true;
            }
            more = rest;
        }
        false
    }

    /// Whether the two have tokens that can be mistaken for each other.
    ///
    /// That both can be empty is no such mistake; but a set of nothing else asks whether the other can be.
    pub const fn overlaps(&self, other: &Set) -> bool {
        let (mut tokens, mut more) = (self.tokens, self.more);
        while let [first, rest @ ..] = tokens {
            let counts = !first.is_empty() || self.is_only_empty() || other.is_only_empty();
            if counts && other.meets(first) {
                return true;
            }
            tokens = rest;
        }
        while let [first, rest @ ..] = more {
            if first.overlaps(other) {
                return true;
            }
            more = rest;
        }
        false
    }

    const fn is_only_empty(&self) -> bool {
        matches!(self.tokens, [only] if only.is_empty()) && self.more.is_empty()
    }

    /// Of what a value starts with: whether some of that was left unsaid.
    pub const fn is_unknown(&self) -> bool {
        let (mut tokens, mut more) = (self.tokens, self.more);
        while let [first, rest @ ..] = tokens {
            if crate::token::equal(first, class::UNKNOWN) {
                return true;
            }
            tokens = rest;
        }
        while let [first, rest @ ..] = more {
            if first.is_unknown() {
                return true;
            }
            more = rest;
        }
        self.tokens.is_empty() && self.more.is_empty()
    }

    /// All of its tokens.
    pub fn to_vec(&self) -> Vec<&'static str> {
        self.tokens.iter().copied().chain(self.more.iter().flat_map(Set::to_vec)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_union_has_the_tokens_and_the_gaps_of_its_parts() {
        const WORDS: Set = Set::of(&[class::WORD]);
        const KNOWN: Set = Set { tokens: &["["], more: &[WORDS] };
        const PARTLY: Set = Set { tokens: &["["], more: &[Set::EMPTY] };
        assert!(KNOWN.overlaps(&Set::of(&["%", "up"])) && Set::of(&["up"]).overlaps(&KNOWN));
        assert!(!KNOWN.overlaps(&Set::of(&["%"])) && !Set::EMPTY.overlaps(&Set::of(&[""])));
        let spaced = [Set::of(&[" ", "ins", ""]), Set::of(&[" ", "{", ""])];
        assert!(!spaced[0].overlaps(&spaced[1]) && spaced[0].overlaps(&Set::of(&[""])));
        assert_eq!([KNOWN, PARTLY, Set::EMPTY].map(|set| set.is_unknown()), [false, true, true]);
        const UNKNOWN: Set = Set::of(&[class::UNKNOWN]);
        assert!(UNKNOWN.is_unknown() && !UNKNOWN.overlaps(&UNKNOWN));
    }
}
