//! Comparisons of strings for constants, where `==` and `str::starts_with` cannot be called.

pub(crate) const fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    let mut index = 0;
    while index < prefix.len() && index < text.len() && text[index] == prefix[index] {
        index += 1;
    }
    index == prefix.len()
}

pub(crate) const fn equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && starts_with(one.as_bytes(), other.as_bytes())
}
