//! Checks that some of an op's values are alike, for `verify` hooks. They are ODS's `All…Match` traits.

use crate::{Ir, OpId, Result, Type, Value, ensure};

/// Checks that `values` have one element type. A type that is not shaped is its own.
///
/// # Errors
/// If two differ.
pub fn all_element_types_match(op: OpId, ir: &Ir, values: &[Value]) -> Result {
    all_match(op, ir, values, "element type", |ty| ty.element_type_or_self(ir.ctx()))
}

/// Checks that `values` have exactly one shape.
///
/// # Errors
/// If two differ.
pub fn all_shapes_match(op: OpId, ir: &Ir, values: &[Value]) -> Result {
    all_match(op, ir, values, "shape", |ty| ty.shape(ir.ctx()))
}

/// Checks that `values` have one rank.
///
/// # Errors
/// If two differ.
pub fn all_ranks_match(op: OpId, ir: &Ir, values: &[Value]) -> Result {
    all_match(op, ir, values, "rank", |ty| ty.rank(ir.ctx()))
}

/// Checks that `values` have one number of elements.
///
/// # Errors
/// If two differ.
pub fn all_element_counts_match(op: OpId, ir: &Ir, values: &[Value]) -> Result {
    all_match(op, ir, values, "number of elements", |ty| ty.element_count(ir.ctx()))
}

fn all_match<K: PartialEq>(
    op: OpId,
    ir: &Ir,
    values: &[Value],
    what: &str,
    key: impl Fn(Type) -> K,
) -> Result {
    for pair in values.windows(2) {
        let (one, other) = (pair[0].ty(ir), pair[1].ty(ir));
        let (shown, other_shown) = (one.display(ir.ctx()), other.display(ir.ctx()));
        ensure!(
            key(one) == key(other),
            op,
            ir,
            "needs `{shown}` and `{other_shown}` to have the same {what}"
        );
    }
    Ok(())
}
