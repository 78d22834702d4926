//! Compares strings in constants, where `==` cannot be used.

pub(crate) const fn equal(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    while let [first, rest @ ..] = one
        && let [other_first, other_rest @ ..] = other
        && *first == *other_first
    {
        (one, other) = (rest, other_rest);
    }
    matches!((one, other), ([], []))
}
