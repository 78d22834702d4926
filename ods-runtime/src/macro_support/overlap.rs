//! Compares sets of tokens while the compiler evaluates constants, for the round-trip warnings.

use super::const_str::equal;
use crate::Syntax;

/// The value of each constant that a type has not declared; an inherent one takes precedence.
pub trait Undeclared {
    /// The tokens that a custom directive can start with.
    const STARTS: &'static [&'static str] = &[];
}

impl<T: ?Sized> Undeclared for T {}

/// Whether `class` stands for `token`, among others.
const fn includes(class: &str, token: &str) -> bool {
    if equal(class, Syntax::STRING_TOKEN) {
        return equal(token, Syntax::QUOTED_KEYWORD) || equal(token, "<op>");
    }
    equal(class, Syntax::WORD)
        && (matches!(token.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
            || equal(token, Syntax::NUMBER_TOKEN)
            || equal(token, Syntax::TYPE_KEYWORD)
            || equal(token, Syntax::ATTRIBUTE_KEYWORD))
}

/// Whether two lists of tokens have one in common.
pub const fn overlap(ours: &[&str], theirs: &[&str]) -> bool {
    let mut pair = 0;
    while pair < ours.len() * theirs.len() {
        let (one, other) = (ours[pair / theirs.len()], theirs[pair % theirs.len()]);
        // Two enums clash only in a case that they share, and those are listed one by one.
        let is_same = equal(one, other) && !equal(one, Syntax::QUOTED_KEYWORD);
        if is_same || includes(one, other) || includes(other, one) {
            return true;
        }
        pair += 1;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_meet_their_members() {
        assert!(overlap(&["[", "up"], &[Syntax::WORD]));
        assert!(overlap(&[Syntax::QUOTED_KEYWORD], &["%", Syntax::STRING_TOKEN]));
        assert!(
            overlap(&[Syntax::STRING_TOKEN], &["<op>"])
                && !overlap(&[Syntax::QUOTED_KEYWORD], &["<op>"])
        );
        assert!(!overlap(&["up"], &["upto", "<"]) && !overlap(&[], &[""]));
    }
}
