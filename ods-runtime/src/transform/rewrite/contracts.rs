//! What folds and patterns must keep to. A debug build panics where they do not.

use crate::define::op::fold::check_folded_type;
use crate::ir::Id;
use crate::{AttrKind, Attribute, Change, Ir, OpId};

/// Checks a constant that the dialect would not build. Only a number of a builtin type is sure to be a mistake.
pub(super) fn check_refused_constant(ir: &Ir, op: OpId, index: usize, constant: Attribute) {
    let ctx = ir.ctx();
    let is_number = matches!(
        constant.kind(ctx),
        AttrKind::Integer(..) | AttrKind::Float(_) | AttrKind::Dense(_)
    );
    let element = op.results(ir)[index].ty(ir).element_type_or_self(ctx);
    let wants_number = element.constant_width(ctx).is_some() || element.as_float(ctx).is_some();
    if let Some(ty) = constant.ty(ctx).filter(|_| is_number && wants_number) {
        check_folded_type(ir, op, index, ty);
    }
}

/// Tries the pattern called `name` on `op`, and checks that it changed nothing unless it says that it applied.
#[inline]
pub(super) fn try_pattern<'c>(
    ir: &mut Ir<'c>,
    name: &str,
    op: OpId,
    pattern: impl FnOnce(&mut Ir<'c>) -> bool,
) -> bool {
    if !cfg!(debug_assertions) {
        return pattern(ir);
    }
    let (op_name, first_new) = (op.name(ir), ir.op_capacity());
    let (applied, changes) = ir.track_changes(pattern);
    // An op that was built and erased again leaves no trace.
    let lasts = |change: &Change| match *change {
        Change::Inserted(op) | Change::Modified(op) | Change::Erased(op) => {
            op.index() < first_new || !op.is_erased(ir)
        }
        Change::UseRemoved(_) => false,
    };
    assert!(
        applied || !changes.iter().any(lasts),
        "the pattern '{name}' changed the IR at '{op_name}', but said that it did not apply"
    );
    applied
}
