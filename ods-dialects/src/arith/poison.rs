//! Folds that pass poison on. Without the dialect `ub` there is none.

use ods_runtime::prelude::*;

use super::elementwise::{self, Scalar};
#[cfg(feature = "ub")]
use crate::ub::{PoisonAttr, PoisonHandle, UbDialect};

/// The constant that `value` is, if all of it is poison.
#[cfg(feature = "ub")]
#[inline]
pub(super) fn of(ir: &Ir, value: Value) -> Option<Attribute> {
    let poison = value.defined_by::<PoisonHandle>(ir)?.value(ir);
    poison.get::<PoisonAttr>(ir.ctx()).map(|_| poison)
}

#[cfg(not(feature = "ub"))]
pub(super) fn of(_: &Ir, _: Value) -> Option<Attribute> {
    None
}

#[cfg(feature = "ub")]
pub(super) fn materialize(builder: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    UbDialect.materialize_constant(builder, value, ty)
}

#[cfg(not(feature = "ub"))]
pub(super) fn materialize(_: &mut Builder, _: Attribute, _: Type) -> Option<Value> {
    None
}

/// Poison, if an operand of `op` is.
#[inline]
pub(super) fn passed_on(op: OpId, ir: &Ir) -> Option<Folded> {
    op.operands(ir).iter().find_map(|operand| of(ir, *operand)).map(Folded::from)
}

/// Like [`elementwise::map_constants`], but poison gives poison.
#[inline]
pub(super) fn map_constants<A: Scalar, R: Scalar, const N: usize>(
    op: OpId,
    ir: &Ir,
    compute: impl Fn([A; N]) -> Option<R>,
) -> Option<Folded> {
    elementwise::map_constants(op, ir, compute).or_else(|| passed_on(op, ir))
}
