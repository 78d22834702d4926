//! Lists that name some of the dimensions of a shape.

use smallvec::{SmallVec, smallvec};

/// For each of `rank` dimensions, whether it is among the `listed` ones.
pub(crate) fn marks(rank: usize, listed: &[i64]) -> SmallVec<[bool; 16]> {
    let mut marks: SmallVec<[bool; 16]> = smallvec![false; rank];
    let dims = listed.iter().filter_map(|&dim| usize::try_from(dim).ok());
    dims.filter(|&dim| dim < rank).for_each(|dim| marks[dim] = true);
    marks
}

/// Those that are not.
pub(crate) fn others(rank: usize, listed: &[i64]) -> impl Iterator<Item = usize> + use<> {
    (0..).zip(marks(rank, listed)).filter_map(|(dim, is_listed)| (!is_listed).then_some(dim))
}

/// Whether each of the `listed` is another dimension below `rank`.
pub(crate) fn are_distinct(rank: usize, listed: &[i64]) -> bool {
    others(rank, listed).count() + listed.len() == rank
}

pub(crate) fn is_permutation(rank: usize, listed: &[i64]) -> bool {
    listed.len() == rank && are_distinct(rank, listed)
}
