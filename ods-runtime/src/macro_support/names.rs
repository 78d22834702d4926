//! Checks the names of a dialect's ops, types and attributes while the compiler evaluates constants.

use crate::OpDef;
use crate::support::const_str::equal;

/// What is right about the name of an item that a dialect lists.
#[derive(Clone, Copy, Debug)]
pub struct NameCheck {
    /// It starts with the dialect's.
    pub is_prefixed: bool,
    /// No earlier item of its list has it.
    pub is_unique: bool,
}

/// Has a deprecated `is_well_named` for a type or an attribute whose [`NameCheck`] fails.
pub struct Naming<const IS_PREFIXED: bool, const IS_UNIQUE: bool>;

impl Naming<true, true> {
    /// Does nothing.
    pub fn is_well_named() {}
}

impl<const IS_UNIQUE: bool> Naming<false, IS_UNIQUE> {
    /// Does nothing, but draws a warning.
    #[deprecated = "the name of this type or attribute does not start with the dialect's [wrong-dialect]\n\
                    help: rename it, or list it in its own dialect and add that to `depends(...)`"]
    pub fn is_well_named() {}
}

impl Naming<true, false> {
    /// Does nothing, but draws a warning.
    #[deprecated = "this has the name of an earlier entry, so only one of them reads back [duplicate-name]\n\
                    help: give each a `name` of its own"]
    pub fn is_well_named() {}
}

/// Checks each name in one list of a dialect.
pub const fn check_names<const N: usize>(dialect: &str, names: [&str; N]) -> [NameCheck; N] {
    let mut checks = [NameCheck { is_prefixed: true, is_unique: true }; N];
    // The compiler interprets this slowly, so the names are chained by a hash and not compared in pairs. Calls are
    // slowest of all, even of `len`, so patterns take the names apart.
    let (mut last_with_hash, mut earlier, mut hashes) = ([N; N], [N; N], [0; N]);
    let (dialect, mut index) = (dialect.as_bytes(), 0);
    while index < N {
        let name = names[index].as_bytes();
        let (mut rest, mut prefix) = (name, dialect);
        while let [wanted, more_wanted @ ..] = prefix
            && let [byte, more @ ..] = rest
            && *byte == *wanted
        {
            prefix = more_wanted;
            rest = more;
        }
        if let ([], [b'.', ..]) = (prefix, rest) {
            let mut hash = 0;
            while let [byte, more @ ..] = rest {
                hash = (hash * 31 + *byte as usize) % 65_521;
                rest = more;
            }
            let mut other = last_with_hash[hash % N];
            (earlier[index], hashes[index], last_with_hash[hash % N]) = (other, hash, index);
            while other != N {
                if hashes[other] == hash && equal(names[other], names[index]) {
                    checks[index].is_unique = false;
                }
                other = earlier[other];
            }
        } else if let [_, ..] = name {
            // An op without a valid name has been reported where it is declared.
            checks[index].is_prefixed = false;
        }
        index += 1;
    }
    checks
}

/// The verdict on an op whose name is right.
pub const NAME_IS_SOUND: u8 = 0;
/// The verdict on one whose name does not start with the dialect's.
pub const NAME_IS_FOREIGN: u8 = 1;
/// The verdict on one whose name an earlier op has.
pub const NAME_IS_REPEATED: u8 = 2;

/// The verdict on each of a dialect's `N` ops.
pub const fn check_op_names<const N: usize>(dialect: &str, ops: &[&OpDef]) -> [u8; N] {
    let (mut names, mut index) = ([""; N], 0);
    while index < N {
        (names[index], index) = (ops[index].name, index + 1);
    }
    let (checks, mut verdicts) = (check_names(dialect, names), [NAME_IS_SOUND; N]);
    while index > 0 {
        index -= 1;
        match checks[index] {
            NameCheck { is_prefixed: false, .. } => verdicts[index] = NAME_IS_FOREIGN,
            NameCheck { is_unique: false, .. } => verdicts[index] = NAME_IS_REPEATED,
            _ => {}
        }
    }
    verdicts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_and_repeated_names_are_found() {
        let checks = check_names("a", ["a.x", "ab.x", "a.y", "a.x"]);
        assert_eq!(checks.map(|check| check.is_prefixed), [true, false, true, true]);
        assert_eq!(checks.map(|check| check.is_unique), [true, true, true, false]);
    }
}
