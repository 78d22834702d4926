//! Named parts of a list of operands or results, or of the arguments of a region.

use std::ops::Range;

use super::parts::{self, Values, definition};
use super::{OpDef, ValueDef};
use crate::{Ir, OpId, Value};

/// Some consecutive values of a longer list.
pub struct SubgroupDef {
    /// What they are.
    pub values: ValueDef,
    /// The list.
    pub whole: Whole,
    /// How many they are.
    pub length: Length,
}

/// What subgroups divide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whole {
    /// A group of operands.
    Operand(usize),
    /// A group of results.
    Result(usize),
    /// The arguments of a region's entry block.
    Region(usize),
}

/// What tells the length of a subgroup.
#[derive(Clone, Copy)]
pub enum Length {
    /// It is one value.
    One,
    /// It takes what the others leave.
    Rest,
    /// It is as long as a group of operands or results.
    Of(Values),
    /// A function of the user's, which may read the subgroups before this one.
    Hook(fn(OpId, &Ir) -> usize),
}

impl OpDef {
    /// The subgroups of `whole`, each with its position among all.
    pub(crate) fn subgroups_of(
        &self,
        whole: Whole,
    ) -> impl Iterator<Item = (usize, &'static SubgroupDef)> + Clone + use<> {
        self.subgroups.iter().enumerate().filter(move |(_, subgroup)| subgroup.whole == whole)
    }
}

impl Whole {
    /// Its values; `None` for a region without blocks.
    #[inline]
    pub(crate) fn values<'i>(self, op: OpId, ir: &'i Ir) -> Option<&'i [Value]> {
        match self {
            Self::Operand(group) => Some(op.operand_group(ir, group)),
            Self::Result(group) => Some(op.result_group(ir, group)),
            Self::Region(index) => Some(op.regions(ir).get(index)?.entry(ir)?.arguments(ir)),
        }
    }
}

impl Length {
    /// The length, unless that is the rest.
    #[inline]
    pub(crate) fn of(self, op: OpId, ir: &Ir) -> Option<usize> {
        match self {
            Self::One => Some(1),
            Self::Rest => None,
            Self::Of(group) => Some(parts::values(op, ir, group).len()),
            Self::Hook(length) => Some(length(op, ir)),
        }
    }
}

/// Where subgroup `index` stands among the `total` values of its whole. If the op is malformed, that may be past them.
#[inline]
pub(crate) fn range(op: OpId, ir: &Ir, index: usize, total: usize) -> Range<usize> {
    match definition(op, ir).subgroups {
        // Such are the arguments of a function, which every module is full of.
        [SubgroupDef { length: Length::Rest, .. }] => 0..total,
        all => range_among(op, ir, all, index, total),
    }
}

#[inline(never)]
fn range_among(op: OpId, ir: &Ir, all: &[SubgroupDef], index: usize, total: usize) -> Range<usize> {
    let wanted = &all[index];
    // Their sum, and whether one of them takes the rest.
    let lengths = |others: &[SubgroupDef]| {
        let siblings = others.iter().filter(|other| other.whole == wanted.whole);
        siblings.fold((0, false), |(sum, has_rest), sibling| match sibling.length.of(op, ir) {
            Some(length) => (length.saturating_add(sum), has_rest),
            None => (sum, true),
        })
    };
    let (before, follows_rest) = lengths(&all[..index]);
    let (start, length) = match wanted.length.of(op, ir) {
        Some(length) if !follows_rest => (before, length),
        Some(length) => {
            let from_here = length.saturating_add(lengths(&all[index + 1..]).0);
            (before.max(total.saturating_sub(from_here)), length)
        }
        None => (before, total.saturating_sub(before.saturating_add(lengths(&all[index + 1..]).0))),
    };
    start..start.saturating_add(length)
}

/// The values of a subgroup. There are none in a region without blocks, or if the op is malformed.
#[track_caller]
pub fn subgroup<'i>(op: OpId, ir: &'i Ir, index: usize) -> &'i [Value] {
    let whole = definition(op, ir).subgroups[index].whole.values(op, ir);
    whole.and_then(|all| all.get(range(op, ir, index, all.len()))).unwrap_or_default()
}
