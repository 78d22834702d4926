//! The paths by which imported items name each other.
//!
//! Until the files are written, an item is always `crate::module::Name`, and a hand-written function is
//! `crate::module::ported::name`. Each file then shortens them as far as its own scope allows.

use std::ops::Range;

const START: &str = "crate::";
/// The module, within each of a project's, that holds what is written by hand.
pub const PORTED: &str = "ported";

pub fn of(module: &str, name: &str) -> String {
    format!("{START}{module}::{name}")
}

/// The last name of a path.
pub fn bare(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// The module of one of our paths, and the rest of it.
pub fn split(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix(START)?.split_once("::")
}

pub fn module(path: &str) -> &str {
    split(path).map_or("", |(module, _)| module)
}

/// Where `rust` has a name with `::` in it, outside its strings.
fn places(rust: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (rust.as_bytes(), Vec::new(), 0);
    let is_word = |at: usize| {
        bytes.get(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_#".contains(byte))
    };
    while at < bytes.len() {
        let start = at;
        if bytes[at] == b'"' {
            at += 1;
            while at < bytes.len() && bytes[at] != b'"' {
                at += 1 + usize::from(bytes[at] == b'\\');
            }
        }
        while is_word(at)
            || (at > start && bytes[at.min(bytes.len())..].starts_with(b"::") && is_word(at + 2))
        {
            at += if is_word(at) { 1 } else { 2 };
        }
        if is_word(start) && rust[start..at].contains("::") {
            found.push(start..at);
        }
        at += usize::from(!is_word(start));
    }
    found
}

/// The paths in `rust`, ours and others.
pub fn within(rust: &str) -> impl Iterator<Item = &str> {
    places(rust).into_iter().map(|place| &rust[place])
}

/// The item that a path leads through: `crate::a::B` for `crate::a::B::parse`.
pub fn item(path: &str) -> &str {
    let names = if path.contains(&format!("::{PORTED}::")) { 4 } else { 3 };
    path.match_indices("::").nth(names - 1).map_or(path, |(end, _)| &path[..end])
}

/// `rust`, with `respell(module, rest)` in place of each of our paths.
pub fn respelt(rust: &str, respell: impl Fn(&str, &str) -> String) -> String {
    let mut text = rust.to_owned();
    for place in places(rust).into_iter().rev() {
        if let Some((module, rest)) = split(&rust[place.clone()]) {
            text.replace_range(place, &respell(module, rest));
        }
    }
    text
}

/// `rust` as it would be if all were in one module.
pub fn shortest(rust: &str) -> String {
    respelt(rust, |_, rest| rest.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_outside_strings() {
        let rust = r#"f("\" crate::a::B", <crate::a::B>::parse, crate::c::ported::r#in, é, x::y)"#;
        assert_eq!(shortest(rust), r#"f("\" crate::a::B", <B>::parse, ported::r#in, é, x::y)"#);
        assert_eq!(
            ["crate::a::B::parse", "crate::a::ported::f"].map(item),
            ["crate::a::B", "crate::a::ported::f"]
        );
    }
}
