//! What may be inlined where, so that dimensions and symbols stay valid.

use ods_runtime::ValueOwner;
use ods_runtime::inline::{RegionRuns, Transfer};
use ods_runtime::prelude::*;

use super::maps::split;
use super::validity::{Role, Scope, measured};
use super::*;

fn is_loop_or_conditional(op: OpId, ir: &Ir) -> bool {
    op.is::<ForHandle>(ir) || op.is::<ParallelHandle>(ir) || op.is::<IfHandle>(ir)
}

/// Where `op` reads or writes, if that is all that it does.
fn plain_access<'i>(op: OpId, ir: &'i Ir) -> Option<Access<'i>> {
    let read = op
        .interface_ref::<dyn AffineReadOpInterface>(ir)
        .map(|op| op.with(|op| op.read_access(ir).0));
    read.or_else(|| {
        Some(op.interface_ref::<dyn AffineWriteOpInterface>(ir)?.with(|op| op.write_access(ir).0))
    })
}

impl Inliner for AffineDialect {
    /// Affine ops take one block, with nothing in it whose effects they could not describe.
    fn can_inline_region(&self, ir: &Ir, destination: Region, source: Region, _: Transfer) -> bool {
        let is_understood = |op: OpId| {
            plain_access(op, ir).is_some()
                || op.regions(ir).is_empty() && !op.may_have_effect(ir, Effects::ALL)
        };
        destination.parent_op(ir).is_some_and(|owner| is_loop_or_conditional(owner, ir))
            && source.single_block(ir).is_some_and(|block| block.ops(ir).all(is_understood))
    }

    /// Whatever a function defines at its top is a symbol there, but inside a loop it no longer is.
    fn can_bind_arguments(
        &self,
        ir: &Ir,
        destination: Region,
        source: Region,
        arguments: &[Value],
    ) -> bool {
        let scope = Scope::inside(destination, ir);
        let bound = |value: Value| match value.owner(ir) {
            ValueOwner::Block(block, position) if block.parent_region(ir) == Some(source) => {
                arguments.get(position).copied().filter(|passed| passed.ty(ir) == value.ty(ir))
            }
            _ => Some(value).filter(|value| value.parent_region(ir) != Some(source)),
        };
        let role = |value: Value| match (bound(value), value.defining_op(ir)) {
            (Some(outer), _) => Some(scope.role(outer, ir)),
            (None, Some(op)) if op.has_trait::<ConstantLike>(ir) => Some(Role::Symbol),
            (None, op) => {
                scope.is_top_level(bound(measured(op?, ir)?)?, ir).then_some(Role::Symbol)
            }
        };
        let all_are =
            |values: &[Value], wanted| values.iter().all(|&value| role(value) >= Some(wanted));
        // A value from inside can only vary with a loop if an argument does.
        let has_counter = arguments.iter().any(|&argument| scope.role(argument, ir) == Role::Dim);
        source.ops(ir).all(|op| {
            if let Some(access) = plain_access(op, ir) {
                let (dims, symbols) = split(ir.ctx(), access.map, access.operands);
                return all_are(dims, Role::Dim) && all_are(symbols, Role::Symbol);
            }
            op.cast::<ApplyHandle>(ir).is_none_or(|apply| {
                let symbols = split(ir.ctx(), apply.map(ir), apply.map_operands(ir)).1;
                symbols
                    .iter()
                    .all(|&symbol| role(symbol).map_or(!has_counter, |role| role != Role::Dim))
            })
        })
    }

    fn can_inline_op(&self, ir: &Ir, _: OpId, destination: Region, _: Transfer) -> bool {
        let owner = destination.parent_op(ir);
        owner.is_some_and(|owner| {
            owner.has_trait::<AffineScope>(ir) || is_loop_or_conditional(owner, ir)
        })
    }

    fn region_runs(&self, ir: &Ir, op: OpId) -> RegionRuns {
        if op.is::<IfHandle>(ir) {
            RegionRuns::AtMostOnce
        } else if op.is::<ForHandle>(ir) {
            RegionRuns::InSequence
        } else {
            RegionRuns::Unknown
        }
    }
}
