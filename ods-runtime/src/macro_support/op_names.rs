//! Checks the names of a dialect's ops while the compiler evaluates constants.

use super::const_str::{equal, starts_with};

/// What is right about the name of an op that a dialect lists.
#[derive(Clone, Copy, Debug)]
pub struct NameCheck {
    /// It starts with the dialect's.
    pub is_prefixed: bool,
    /// No earlier op has it.
    pub is_unique: bool,
}

/// Checks the name of each op of a dialect.
pub const fn check_names<const N: usize>(dialect: &str, names: [&str; N]) -> [NameCheck; N] {
    let mut checks = [NameCheck { is_prefixed: true, is_unique: true }; N];
    // The compiler interprets this slowly, so the names are chained by a hash and not compared in pairs.
    let (mut last_with_hash, mut earlier) = ([usize::MAX; N], [usize::MAX; N]);
    let mut index = 0;
    while index < N {
        let name = names[index].as_bytes();
        if name.len() > dialect.len()
            && name[dialect.len()] == b'.'
            && starts_with(name, dialect.as_bytes())
        {
            let (mut hash, mut at) = (0, dialect.len());
            while at < name.len() {
                (hash, at) = ((hash * 31 + name[at] as usize) % 65_521, at + 1);
            }
            let mut other = last_with_hash[hash % N];
            (earlier[index], last_with_hash[hash % N]) = (other, index);
            while other != usize::MAX {
                if equal(names[other], names[index]) {
                    checks[index].is_unique = false;
                }
                other = earlier[other];
            }
        } else if !name.is_empty() {
            // An op without a valid name has been reported where it is declared.
            checks[index].is_prefixed = false;
        }
        index += 1;
    }
    checks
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
