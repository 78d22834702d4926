//! What generated code names, as `__private`. It is no part of the public interface, and changes with the macros.
//!
//! Start at `access`, which generated accessors call.

mod access;
mod arguments;
mod attach;
mod bounds;
mod constraints;
mod derives;
mod flow;
mod handle;
pub mod hooks;
mod incomplete;
mod listing;
mod names;
mod overlap;
pub mod staging;
mod stock;
pub mod unlisted_interfaces;
mod verdict;

pub use access::*;
pub use arguments::*;
pub use bounds::*;
pub use derives::*;
pub use flow::*;
pub use handle::*;
pub use incomplete::*;
pub use listing::*;
pub use names::*;
pub use overlap::*;
pub use stock::*;
pub use unlisted_interfaces::{DialectInterfaces, Number, OpInterfaces, gate};
pub use verdict::*;

pub use std::boxed::Box;
pub use std::convert::{AsMut, From, identity};
pub use std::ops::Deref;
pub use std::option::Option::{self, None, Some};
pub use std::result::Result::Ok;
pub use std::vec::Vec;

pub use crate::Lists;
pub use crate::define::constraint::forms::{BareEnum, HeldEnum, ListedValue, Storage};
pub use crate::define::constraint::{
    AnyRegion, AnyType, AttrConstraint, RegionConstraint, TypeConstraint,
};
pub use crate::define::interface_table::{
    Cast, InterfaceImpl, Unverified, VerifierOf, attach_to_attr, attach_to_dialect, attach_to_op,
    attach_to_type,
};
pub use crate::define::interfaces::{
    FlowEdge, FlowPoint, InferTypeOpInterface, LoopCounter, LoopLikeOpInterface,
    RegionBranchOpInterface,
};
pub use crate::define::op::columns::{Column, ListConstraint, row_count};
pub use crate::define::op::parts::*;
pub use crate::define::op::rewrite_hooks::{Applied, PatternDef, folds};
pub use crate::define::op::subgroups::{Length, SubgroupDef, Whole, subgroup as subgroups};
pub use crate::define::op::{
    Arity, AttrSlot, EffectDef, Likeness, Presence, RegionDef, Slot, SuccessorDef, Tie, ValueDef,
};
pub use crate::define::traits::{Terminator, TraitDef};
pub use crate::text::ops::parse::{FormatParser, Member, only};
pub use crate::text::ops::print::FormatPrinter;
pub use crate::{
    Argument, Attribute, Block, Builder, Context, Dialect, DialectAttr, DialectDef, DialectType,
    InsertPoint, Ir, Name, Namer, Op, OpDef, OpHandle, OpId, OpPrinter, Operand, Parser, Region,
    Result, Token, Type, Value,
};

use crate::define::constraint::DenseI32ArrayAttr;

/// The slot of `operandSegmentSizes`.
pub const OPERAND_SIZES: AttrSlot =
    AttrSlot::new::<DenseI32ArrayAttr>("operandSegmentSizes", Presence::Required);
/// The slot of `resultSegmentSizes`.
pub const RESULT_SIZES: AttrSlot =
    AttrSlot::new::<DenseI32ArrayAttr>("resultSegmentSizes", Presence::Required);

/// Serves `stubs(…)`: a type counts as written unless it has a constant of this name itself.
pub trait Written {
    /// Never.
    const UNWRITTEN: bool = false;
}

impl<T: ?Sized> Written for T {}

/// Serves `ensure!`. A handle coerces to the id, even if it has an accessor named `error`.
#[cold]
pub fn op_error(op: &OpId, ir: &Ir, message: std::fmt::Arguments<'_>) -> crate::Error {
    op.error(ir, message)
}

/// Stands for a value on which a method is only looked up, in code that never runs.
pub fn lookup<'a, T>() -> &'a T {
    unreachable!("this is only there to be type-checked")
}

pub use crate::define::parameter::support as params;

/// What `define_rules!` calls.
pub mod rules {
    pub use std::marker::PhantomData;

    pub use crate::transform::rewrite::rules::building::{Draft, by_hand, handle};
    pub use crate::transform::rewrite::rules::checks::*;
    pub use crate::transform::rewrite::rules::fields::*;
    pub use crate::transform::rewrite::rules::giving::*;
    pub use crate::transform::rewrite::rules::matching::*;
    pub use crate::transform::rewrite::rules::numbers::*;
    pub use crate::transform::rewrite::rules::shape::*;
    pub use crate::transform::rewrite::rules::{Attempt, Rule, apply_best};
}
