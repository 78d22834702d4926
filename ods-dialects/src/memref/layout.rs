//! The strides that each kind of view has.

use std::ops::Range;

use ods_runtime::Strides;
use ods_runtime::prelude::*;

use crate::shapes::{Slice, compatible, plus, show};

/// The product, which is dynamic if one factor is and the other is not zero.
fn times(a: i64, b: i64) -> i64 {
    if a != 0 && b != 0 && (a == DYNAMIC || b == DYNAMIC) { DYNAMIC } else { a.wrapping_mul(b) }
}

pub(super) fn strides_of(op: impl Into<OpId>, ir: &Ir, memref: Value) -> Result<Strides> {
    let (ctx, ty) = (ir.ctx(), memref.ty(ir));
    ty.strides(ctx).ok_or_else(|| {
        op.into().error(ir, format_args!("needs strides, which '{}' lacks", ty.display(ctx)))
    })
}

/// Whether the layout of one of `memrefs` may be an unregistered attribute, and so may have any strides.
pub(super) fn any_unknown(ir: &Ir, memrefs: &[Value]) -> bool {
    memrefs.iter().any(|memref| memref.ty(ir).may_have_unregistered_layout(ir.ctx()))
}

/// Whether the layout is the default one. In one dimension, `strided<[1]>` says the same.
pub(super) fn has_identity_layout(ctx: &Context, ty: Type) -> bool {
    ty.layout(ctx).is_none_or(|layout| layout.as_strided(ctx) == Some((&[1], 0)))
}

pub(super) fn check_identity_layout(op: impl Into<OpId>, ir: &Ir, memrefs: &[Value]) -> Result {
    let ctx = ir.ctx();
    let lacks_it =
        |&ty: &Type| !has_identity_layout(ctx, ty) && !ty.may_have_unregistered_layout(ctx);
    match memrefs.iter().map(|memref| memref.ty(ir)).find(lacks_it) {
        Some(ty) => Err(op.into().error(
            ir,
            format_args!("needs the default layout, which '{}' lacks", ty.display(ctx)),
        )),
        None => Ok(()),
    }
}

pub(super) fn check_same_space(op: impl Into<OpId>, ir: &Ir, a: Value, b: Value) -> Result {
    let (ctx, a, b) = (ir.ctx(), a.ty(ir), b.ty(ir));
    // A lone unregistered attribute may be the layout.
    let may_be_default = |ty: Type| {
        ty.memory_space(ctx).is_none()
            || ty.layout(ctx).is_none() && ty.may_have_unregistered_layout(ctx)
    };
    let agree =
        a.memory_space(ctx) == b.memory_space(ctx) || may_be_default(a) && may_be_default(b);
    ensure!(agree, op.into(), ir, "must keep the memory space");
    Ok(())
}

/// The error for a result that does not have the strides that the op gives it.
pub(super) fn wrong_layout(op: impl Into<OpId>, ir: &Ir, wanted: &Strides) -> Error {
    let (strides, offset) = (show(&wanted.strides), show(&[wanted.offset]));
    op.into().error(
        ir,
        format_args!(
            "must have a result with the strides {strides} and the offset {}",
            offset.trim_matches(['[', ']'])
        ),
    )
}

/// The strides of a slice, before any dimension is dropped.
pub(super) fn sliced(source: &Strides, slice: &Slice) -> Strides {
    let scaled = |by: &[i64]| {
        source.strides.iter().zip(by).map(|(&stride, &by)| times(stride, by)).collect::<Vec<_>>()
    };
    Strides {
        strides: scaled(slice.strides),
        offset: scaled(slice.offsets).into_iter().fold(source.offset, plus),
    }
}

/// Whether `reduced` is what remains of `strides` when dimensions of size one are dropped.
pub(super) fn drops_only_units(sizes: &[i64], strides: &[i64], reduced: &[i64]) -> bool {
    // Count how often each stride was dropped. Where several dimensions share it, the first of size one count as
    // dropped.
    let mut surplus = std::collections::HashMap::<i64, isize>::new();
    strides.iter().for_each(|&stride| *surplus.entry(stride).or_default() += 1);
    reduced.iter().for_each(|&stride| *surplus.entry(stride).or_default() -= 1);
    let kept = sizes.iter().zip(strides).filter(|&(&size, &stride)| {
        let extra = surplus.entry(stride).or_default();
        let dropped = size == 1 && *extra > 0;
        *extra -= isize::from(dropped);
        !dropped
    });
    kept.map(|(_, stride)| stride).eq(reduced)
}

/// The strides after each dimension is split into its group of `shape`.
pub(super) fn expanded(source: &Strides, shape: &[i64], groups: &[Range<usize>]) -> Strides {
    let mut strides = vec![1; shape.len()];
    for (group, mut stride) in groups.iter().zip(source.strides.iter().copied()) {
        for dim in group.clone().rev() {
            strides[dim] = stride;
            stride = times(stride, shape[dim]);
        }
    }
    Strides { strides, offset: source.offset }
}

/// The strides after each group of `shape` is joined, unless a group is known to have gaps.
pub(super) fn collapsed(
    source: &Strides,
    shape: &[i64],
    groups: &[Range<usize>],
) -> Option<Strides> {
    let joined = |group: &Range<usize>| {
        // The stride of a dimension of size one means nothing, and a dynamic size may be one.
        let inner = group.clone().rfind(|&dim| shape[dim] != 1 || dim == group.start)?;
        let known = shape[inner] != DYNAMIC || inner == group.start;
        let stride = if known { source.strides[inner] } else { DYNAMIC };
        let mut span = stride;
        let contiguous = (group.start + 1..group.end).rev().all(|dim| {
            span = times(span, shape[dim]);
            shape[dim - 1] == 1 || compatible(span, source.strides[dim - 1])
        });
        contiguous.then_some(stride)
    };
    Some(Strides {
        strides: groups.iter().map(joined).collect::<Option<_>>()?,
        offset: source.offset,
    })
}
