//! Reads the parts of an op by their position in its declaration, for accessors and for the printer of formats.

use super::subgroups::subgroup;
use super::{Arity, Slot};
use crate::ir::lists::split;
use crate::{Attribute, Block, Ir, Lists, OpDef, OpId, Region, Value};

/// A part of an op that may be absent.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// A group of operands.
    Operand(usize),
    /// A group of results.
    Result(usize),
    /// Some of a list of operands, or of a region's arguments.
    Subgroup(usize),
    /// An attribute or a property.
    Attr(usize),
    /// A region or a list of them.
    Region(usize),
    /// A successor or a list of them.
    Successor(usize),
}

/// A list of values, or of their types, that a format names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// A group of operands.
    Operand(usize),
    /// A group of results.
    Result(usize),
    /// Some of a list of operands, or of a region's arguments.
    Subgroup(usize),
    /// All operands.
    Operands,
    /// All results.
    Results,
}

impl Part {
    pub(crate) fn values(self) -> Option<Values> {
        match self {
            Self::Operand(group) => Some(Values::Operand(group)),
            Self::Result(group) => Some(Values::Result(group)),
            Self::Subgroup(index) => Some(Values::Subgroup(index)),
            _ => None,
        }
    }
}

impl Values {
    /// The slot, unless it is a flat list.
    #[inline]
    pub(crate) fn slot(self) -> Option<Slot> {
        match self {
            Self::Operand(group) => Some(Slot::Operand(group)),
            Self::Result(group) => Some(Slot::Result(group)),
            Self::Subgroup(index) => Some(Slot::Subgroup(index)),
            Self::Operands | Self::Results => None,
        }
    }
}

#[track_caller]
pub(crate) fn definition(op: OpId, ir: &Ir) -> &'static OpDef {
    op.definition(ir).expect("a typed handle is to a registered op")
}

#[cold]
#[track_caller]
pub(crate) fn malformed(op: OpId, ir: &Ir, name: &str) -> ! {
    panic!("'{}' has no valid '{name}'; verify ops before reading them", op.name(ir))
}

/// Whether a list or region is not empty, or an attribute is set and differs from its default.
#[inline]
#[track_caller]
pub fn has(op: OpId, ir: &Ir, part: Part) -> bool {
    match part {
        Part::Operand(group) => match definition(op, ir).operands[group].arity {
            Arity::Nested(_) => nested_operands(op, ir, group).next().is_some(),
            _ => !op.operand_group(ir, group).is_empty(),
        },
        Part::Result(group) => !op.result_group(ir, group).is_empty(),
        Part::Subgroup(index) => !subgroup(op, ir, index).is_empty(),
        Part::Attr(slot) => {
            op.slots(ir)[slot].is_some_and(|value| Some(value) != op.kind(ir).slots[slot].default)
        }
        Part::Region(group) if definition(op, ir).regions[group].arity == Arity::One => {
            !region(op, ir, group).is_empty(ir)
        }
        Part::Region(group) => !regions(op, ir, group).is_empty(),
        Part::Successor(group) => !successors(op, ir, group).is_empty(),
    }
}

/// Whether one of `group` has another type than its default.
pub fn has_own_type(op: OpId, ir: &Ir, group: Values) -> bool {
    let default = group.slot().and_then(|slot| definition(op, ir).group(slot)?.default_type);
    let default = default.map(|ty| ty(ir.ctx()));
    values(op, ir, group).iter().any(|value| Some(value.ty(ir)) != default)
}

/// The values that a format names.
#[inline]
pub fn values<'i>(op: OpId, ir: &'i Ir, values: Values) -> &'i [Value] {
    match values {
        Values::Operand(group) => op.operand_group(ir, group),
        Values::Result(group) => op.result_group(ir, group),
        Values::Subgroup(index) => subgroup(op, ir, index),
        Values::Operands => op.operands(ir),
        Values::Results => op.results(ir),
    }
}

/// A variadic-of-variadic operand.
#[track_caller]
pub fn nested_operands<'i>(op: OpId, ir: &'i Ir, group: usize) -> Lists<'i> {
    let sizes = match definition(op, ir).operands[group].arity {
        Arity::Nested(slot) => op.slots(ir)[slot],
        _ => None,
    };
    split(ir.ctx(), sizes, op.operand_group(ir, group))
}

/// An attribute, or else its default.
#[inline]
#[track_caller]
pub fn attr(op: OpId, ir: &Ir, slot: usize) -> Option<Attribute> {
    op.slots(ir)[slot].or(op.kind(ir).slots[slot].default)
}

/// A single region.
#[track_caller]
pub fn region(op: OpId, ir: &Ir, group: usize) -> Region {
    match op.regions(ir).get(group) {
        Some(&found) => found,
        None => malformed(op, ir, definition(op, ir).regions[group].name),
    }
}

/// A group of regions.
#[inline]
#[track_caller]
pub fn regions<'i>(op: OpId, ir: &'i Ir, group: usize) -> &'i [Region] {
    group_of(op.regions(ir), group, definition(op, ir).regions[group].arity)
}

/// A group of successors.
#[track_caller]
pub fn successors<'i>(op: OpId, ir: &'i Ir, group: usize) -> &'i [Block] {
    group_of(op.successors(ir), group, definition(op, ir).successors[group].1)
}

pub(crate) fn group_of<T>(all: &[T], group: usize, arity: Arity) -> &[T] {
    if arity == Arity::One { all.get(group..=group) } else { all.get(group..) }.unwrap_or_default()
}
