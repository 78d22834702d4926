//! Checks the names of a dialect's ops while the compiler evaluates constants.

use super::const_str::{equal, starts_with};

/// What is wrong with the name of an op that a dialect lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameFault {
    /// It has another prefix than the dialect's.
    Foreign,
    /// An earlier op has it.
    Repeated,
}

/// The fault of each op of a dialect.
pub const fn mislisted<const N: usize>(dialect: &str, names: [&str; N]) -> [Option<NameFault>; N] {
    // The compiler interprets this slowly, so the names are chained by a hash and not compared in pairs.
    let (mut last_with_hash, mut earlier, mut faults) =
        ([usize::MAX; N], [usize::MAX; N], [None; N]);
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
                    faults[index] = Some(NameFault::Repeated);
                }
                other = earlier[other];
            }
        } else if !name.is_empty() {
            // An op without a valid name has been reported where it is declared.
            faults[index] = Some(NameFault::Foreign);
        }
        index += 1;
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_and_repeated_names_are_found() {
        assert_eq!(
            mislisted("a", ["a.x", "ab.x", "a.y", "a.x"]),
            [None, Some(NameFault::Foreign), None, Some(NameFault::Repeated)]
        );
    }
}
