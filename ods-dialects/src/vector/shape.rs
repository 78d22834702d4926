//! The dimensions of vectors, and the checks on them that several ops share.

use ods_runtime::prelude::*;

pub(super) use crate::shapes::{Few, check_indices, element, shape};

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    pub is_scalable: bool,
}

impl Dim {
    pub(super) const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

/// The dimensions of a type; none if it has no rank.
pub(super) fn dims(
    ctx: &Context,
    ty: Type,
) -> impl ExactSizeIterator<Item = Dim> + DoubleEndedIterator + Clone {
    let (sizes, flags) = (ty.shape(ctx).unwrap_or_default(), ty.scalable_dims(ctx));
    sizes
        .iter()
        .enumerate()
        .map(|(dim, &size)| Dim { size, is_scalable: flags.get(dim) == Some(&true) })
}

pub(super) fn vector_of(
    ctx: &Context,
    dims: impl IntoIterator<Item = Dim>,
    element: Type,
) -> Result<Type> {
    let (sizes, flags): (Few<_>, Few<_>) =
        dims.into_iter().map(|dim| (dim.size, dim.is_scalable)).unzip();
    Type::scalable_vector(ctx, &sizes, &flags, element)
}

/// Whether `ty` is a vector of exactly these dimensions.
pub(super) fn has_dims(ctx: &Context, ty: Type, wanted: impl IntoIterator<Item = Dim>) -> bool {
    ty.is_vector(ctx) && dims(ctx, ty).eq(wanted)
}

pub(super) fn is_scalable(value: Value, ir: &Ir) -> bool {
    value.ty(ir).scalable_dims(ir.ctx()).contains(&true)
}

/// The type of a mask with a lane for each element of `vector`.
pub(super) fn mask_like(vector: Value, ir: &Ir) -> Type {
    vector.ty(ir).with_element_type(ir.ctx(), Type::I1)
}

/// The width of a number, which for `index` is 64 unless a module around `op` has a data layout that may say otherwise.
pub(super) fn bits(op: OpId, ir: &Ir, ty: Type) -> Option<u128> {
    let ctx = ir.ctx();
    if ty == Type::INDEX {
        return op
            .ancestors(ir)
            .all(|outer| outer.attr(ir, "dlti.dl_spec").is_none())
            .then_some(64);
    }
    match ty.as_complex(ctx) {
        // The imaginary part is aligned.
        Some(part) => part
            .bit_width(ctx)
            .map(u128::from)
            .map(|part| part.next_multiple_of(part.next_power_of_two().max(8)) + part),
        None => ty.bit_width(ctx).map(u128::from),
    }
}

/// The width of the last dimension of a vector, or of a scalar.
pub(super) fn row_bits(op: OpId, ir: &Ir, ty: Type) -> Option<u128> {
    let ctx = ir.ctx();
    if !ty.is_vector(ctx) {
        return bits(op, ir, ty);
    }
    let length = dims(ctx, ty).next_back().map_or(1, |dim| dim.size.unsigned_abs());
    Some(bits(op, ir, ty.element_type(ctx)?)? * u128::from(length))
}

pub(super) fn check_ranked(op: OpId, ir: &Ir, base: Value) -> Result {
    let is_place = base.ty(ir).is::<(AnyMemRef, AnyRankedTensor)>(ir.ctx());
    ensure!(is_place, op, ir, "needs a ranked memref or tensor as its base");
    Ok(())
}

/// The error for a value, which `role` names, that is not a vector of these dimensions.
pub(super) fn wrong_dims(
    op: OpId,
    ir: &Ir,
    role: &str,
    wanted: impl IntoIterator<Item = Dim>,
) -> Error {
    let show =
        |dim: Dim| if dim.is_scalable { format!("[{}]", dim.size) } else { dim.size.to_string() };
    let sizes: Vec<_> = wanted.into_iter().map(show).collect();
    op.error(ir, format_args!("needs {role} of the shape ({})", sizes.join(", ")))
}
