//! Rules about shapes that several dialects share.

#[cfg(feature = "linalg")]
pub(crate) mod dimensions;
mod reassociation;
mod slice;
#[cfg(all(test, feature = "func", feature = "memref", feature = "scf", feature = "tensor"))]
mod tests;

use ods_runtime::prelude::*;
pub(crate) use reassociation::{check_output_shape, check_reassociation};
pub(crate) use slice::{Slice, check_index_list, slice_of};

/// A list with an entry for each dimension, which seldom needs the heap.
#[cfg(any(feature = "linalg", feature = "vector"))]
pub(crate) type Few<T> = smallvec::SmallVec<[T; 8]>;

/// The sizes of a value's type; none if it has no rank.
pub(crate) fn shape<'c>(value: Value, ir: &Ir<'c>) -> &'c [i64] {
    value.ty(ir).shape(ir.ctx()).unwrap_or_default()
}

/// The type of a value's elements, or its own if it is a scalar.
pub(crate) fn element(value: Value, ir: &Ir) -> Type {
    value.ty(ir).element_type_or_self(ir.ctx())
}

/// For `TypesMatchWith`.
pub(crate) fn element_of(ctx: &Context, ty: Type) -> Option<Type> {
    ty.element_type(ctx)
}

pub(crate) fn count_dynamic(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// Whether two sizes, strides or offsets could be equal when the program runs.
pub(crate) fn compatible(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// The sum, which is dynamic if either term is.
pub(crate) fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.wrapping_add(b) }
}

/// `[4, ?]`
pub(crate) fn show(sizes: &[i64]) -> String {
    let size = |&size: &i64| if size == DYNAMIC { "?".into() } else { size.to_string() };
    format!("[{}]", sizes.iter().map(size).collect::<Vec<_>>().join(", "))
}

/// Checks that there is one index for each dimension of `container`.
pub(crate) fn check_indices(
    op: impl Into<OpId>,
    ir: &Ir,
    container: Value,
    indices: &[Value],
) -> Result {
    let (rank, given) = (shape(container, ir).len(), indices.len());
    ensure!(
        rank == given,
        op.into(),
        ir,
        "needs as many indices as the rank, {rank}, but has {given}"
    );
    Ok(())
}

/// Checks that there is one size for each `?` in the type of `result`.
pub(crate) fn check_dynamic_sizes(
    op: impl Into<OpId>,
    ir: &Ir,
    result: Value,
    sizes: &[Value],
) -> Result {
    let (wanted, given) = (count_dynamic(shape(result, ir)), sizes.len());
    ensure!(
        wanted == given,
        op.into(),
        ir,
        "needs one size for each `?` of its result, {wanted}, but has {given}"
    );
    Ok(())
}

pub(crate) fn check_same_element(op: impl Into<OpId>, ir: &Ir, a: Value, b: Value) -> Result {
    let [a, b] = [a, b].map(|value| element(value, ir));
    let ctx = ir.ctx();
    ensure!(
        a == b,
        op.into(),
        ir,
        "must keep the element type, but has '{}' and '{}'",
        a.display(ctx),
        b.display(ctx)
    );
    Ok(())
}

/// Checks a `reshape`: `sizes` holds one number for each dimension of a ranked `result`.
pub(crate) fn check_shape_operand(
    op: impl Into<OpId>,
    ir: &Ir,
    sizes: Value,
    result: Value,
) -> Result {
    let (length, rank) = (shape(sizes, ir), result.ty(ir).rank(ir.ctx()));
    if let Some(rank) = rank.filter(|&rank| length != [rank as i64]) {
        let message =
            format!("has a result of rank {rank}, but a shape operand of shape {}", show(length));
        return Err(op.into().error(ir, message));
    }
    Ok(())
}

/// Whether asking for the size of this dimension is sure to be defined.
pub(crate) fn is_known_dimension(ir: &Ir, source: Value, index: Value) -> bool {
    index.constant_i64(ir).is_some_and(|index| (0..shape(source, ir).len() as i64).contains(&index))
}

/// The size of a dimension: a constant of the type, or one of the `dynamic` sizes that made `source`.
pub(crate) fn fold_dim(ir: &Ir, source: Value, index: Value, dynamic: &[Value]) -> Option<Folded> {
    let (sizes, dim) = (shape(source, ir), usize::try_from(index.constant_i64(ir)?).ok()?);
    match *sizes.get(dim)? {
        DYNAMIC => dynamic.get(count_dynamic(&sizes[..dim])).map(|&size| size.into()),
        size => Some(Attribute::integer(ir.ctx(), Type::INDEX, size).into()),
    }
}

pub(crate) fn fold_rank(ir: &Ir, source: Value) -> Option<Attribute> {
    Some(Attribute::integer(ir.ctx(), Type::INDEX, source.ty(ir).rank(ir.ctx())? as i64))
}

/// The first of `candidates` that has the type of `result`.
pub(crate) fn first_of_type(
    ir: &Ir,
    result: Value,
    candidates: [Option<Value>; 2],
) -> Option<Value> {
    candidates.into_iter().flatten().find(|candidate| candidate.ty(ir) == result.ty(ir))
}

/// Whether the type of `precise` says all that the type of `vague` says about the shape.
pub(crate) fn knows_as_much(ir: &Ir, precise: Value, vague: Value) -> bool {
    match [precise, vague].map(|value| value.ty(ir).shape(ir.ctx())) {
        [Some(precise), Some(vague)] => {
            precise.iter().zip(vague).all(|(&a, &b)| a == b || b == DYNAMIC)
        }
        [_, vague] => vague.is_none(),
    }
}
