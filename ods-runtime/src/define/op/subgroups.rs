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
pub(crate) fn range(op: OpId, ir: &Ir, index: usize, total: usize) -> Range<usize> {
    let definition = definition(op, ir);
    let (mut siblings, mut range) =
        (definition.subgroups_of(definition.subgroups[index].whole), 0..0);
    while let Some((_, subgroup)) = siblings.next().filter(|&(position, _)| position <= index) {
        let length = subgroup.length.of(op, ir).unwrap_or_else(|| {
            let later = siblings.clone().filter_map(|(_, later)| later.length.of(op, ir));
            total.saturating_sub(later.fold(range.end, usize::saturating_add))
        });
        range = range.end..range.end.saturating_add(length);
    }
    range
}

/// The values of a subgroup. There are none in a region without blocks, or if the op is malformed.
#[track_caller]
pub fn subgroup<'i>(op: OpId, ir: &'i Ir, index: usize) -> &'i [Value] {
    let whole = definition(op, ir).subgroups[index].whole.values(op, ir);
    whole.and_then(|all| all.get(range(op, ir, index, all.len()))).unwrap_or_default()
}
