//! What an op holds, and where it stands.

use std::iter::successors;

use super::{Block, Id, Ir, OpId, Origin, Region, Value};
use crate::{Error, Location, OpDef, OpHandle, OpKind};

impl OpId {
    /// What all ops of this name share.
    #[inline]
    #[track_caller]
    pub fn kind<'c>(self, ir: &Ir<'c>) -> &'c OpKind {
        ir.op(self).kind
    }

    /// The full name, such as `arith.addi`.
    #[track_caller]
    pub fn name<'c>(self, ir: &Ir<'c>) -> &'c str {
        self.kind(ir).name()
    }

    /// The op's declaration; `None` for an unregistered op.
    #[inline]
    #[track_caller]
    pub fn definition(self, ir: &Ir) -> Option<&'static OpDef> {
        self.kind(ir).definition()
    }

    /// Whether this is the kind of op that `H` is a handle to.
    #[inline]
    #[track_caller]
    pub fn is<H: OpHandle>(self, ir: &Ir) -> bool {
        self.definition(ir).is_some_and(|definition| std::ptr::eq(definition, H::DEFINITION))
    }

    /// The typed handle, if this is that kind of op.
    #[inline]
    #[track_caller]
    pub fn cast<H: OpHandle>(self, ir: &Ir) -> Option<H> {
        self.is::<H>(ir).then(|| H::assume(self))
    }

    /// Whether the op was erased. Every other method panics if it was.
    #[inline]
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.ops[self.index()].is_none()
    }

    /// Where the op came from.
    #[inline]
    #[track_caller]
    pub fn location(self, ir: &Ir) -> Location {
        ir.op(self).location
    }

    /// An error at the op, which reads `'its.name' op <message>`.
    #[cold]
    #[track_caller]
    pub fn error(self, ir: &Ir, message: impl std::fmt::Display) -> Error {
        Error::new(self.location(ir), format!("'{}' op {message}", self.name(ir)))
    }

    /// All operands, in order.
    #[inline]
    #[track_caller]
    pub fn operands<'i>(self, ir: &'i Ir) -> &'i [Value] {
        ir.operands.get(ir.op(self).operands)
    }

    /// All results, in order.
    #[inline]
    #[track_caller]
    pub fn results<'i>(self, ir: &'i Ir) -> &'i [Value] {
        match &ir.op(self).only_result {
            Some(only) => std::slice::from_ref(only),
            None => &ir.result_lists[ir.extras(self).results.range()],
        }
    }

    /// Whether any result is used.
    #[track_caller]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.results(ir).iter().any(|result| result.is_used(ir))
    }

    /// Whether the op, or one inside it, uses one of its results. That is valid in a graph and in dead code.
    #[inline]
    pub(crate) fn uses_itself(self, ir: &Ir) -> bool {
        if self.regions(ir).is_empty() {
            return self.operands(ir).iter().any(|operand| operand.defining_op(ir) == Some(self));
        }
        self.results(ir)
            .iter()
            .flat_map(|result| result.users(ir))
            .any(|user| self.contains(ir, user))
    }

    /// Whether each operand is an argument of the op's block, or the result of an op earlier in it.
    #[inline(always)]
    pub(crate) fn uses_only_its_block(self, ir: &Ir) -> bool {
        let user = ir.op(self);
        for value in self.operands(ir) {
            let is_local = match ir.values[value.index()].origin() {
                Origin::Result(op) => {
                    ir.op(op).parent == user.parent && ir.order(op) < ir.order(self)
                }
                Origin::Argument(index) => Some(ir.arguments[index].block) == user.parent,
                Origin::Placeholder | Origin::Erased => false,
            };
            if !is_local {
                return false;
            }
        }
        user.parent.is_some()
    }

    /// If not, it has no regions, no successors, no discardable attributes and at most one result.
    #[inline]
    pub(crate) fn has_extras(self, ir: &Ir) -> bool {
        ir.op(self).extras != 0
    }

    /// Whether the op has neither regions nor successors.
    #[inline]
    pub(crate) fn is_flat(self, ir: &Ir) -> bool {
        !self.has_extras(ir) || self.regions(ir).is_empty() && self.successors(ir).is_empty()
    }

    /// The discardable attributes, as one attribute.
    #[inline]
    pub(crate) fn discardable_dictionary(self, ir: &Ir) -> crate::Attribute {
        match ir.op(self).extras {
            0 => crate::Attribute::EMPTY_DICTIONARY,
            _ => ir.extras(self).discardable,
        }
    }

    /// All regions, in order.
    #[inline]
    #[track_caller]
    pub fn regions<'i>(self, ir: &'i Ir) -> &'i [Region] {
        match ir.op(self).extras {
            0 => &[],
            _ => &ir.region_lists[ir.extras(self).regions.range()],
        }
    }

    /// The blocks that the op may branch to.
    #[inline]
    #[track_caller]
    pub fn successors<'i>(self, ir: &'i Ir) -> &'i [Block] {
        match ir.op(self).extras {
            0 => &[],
            _ => ir.successors.get(ir.extras(self).successors),
        }
    }

    /// The block that holds the op.
    #[inline]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        ir.op(self).parent
    }

    /// The region that holds the op.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The op that holds this one.
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<OpId> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The ops around this one, innermost first.
    #[track_caller]
    pub fn ancestors<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        successors(self.parent_op(ir), |op| op.parent_op(ir))
    }

    /// Whether `other` is this op or stands anywhere inside it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: OpId) -> bool {
        self == other || other.ancestors(ir).any(|op| op == self)
    }

    /// The op after this one in its block.
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<OpId> {
        ir.op(self).next
    }

    /// The op before this one in its block.
    #[inline]
    #[track_caller]
    pub fn previous(self, ir: &Ir) -> Option<OpId> {
        ir.op(self).prev
    }

    /// Whether both ops are in one block, and this one comes first. It takes constant time.
    #[inline]
    #[track_caller]
    pub fn is_before(self, ir: &Ir, other: OpId) -> bool {
        let block = ir.op(self).parent;
        block == ir.op(other).parent && block.is_some() && ir.order(self) < ir.order(other)
    }
}
