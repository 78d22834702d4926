//! Simplifications that change an op, or build another.

use ods_runtime::prelude::*;

use super::fold::uniform_lanes;
use super::shape::{dims, shape};
use super::*;
use crate::arith::Select;

/// The op that gives `value`, unless it is not before `user` in their block. In a graph, a chain of ops can be a cycle,
/// along which a pattern would go on forever.
fn earlier(value: Value, user: OpId, ir: &Ir) -> Option<OpId> {
    let comes_first = |op: OpId, user: OpId| {
        op.parent_block(ir) != user.parent_block(ir) || op.is_before(ir, user)
    };
    let op = value.defining_op(ir).filter(|&op| comes_first(op, user))?;
    op.operands(ir)
        .iter()
        .filter_map(|operand| operand.defining_op(ir))
        .all(|inner| comes_first(inner, op))
        .then_some(op)
}

/// A position in `vector` with its constant values made static, if it has any that are sure to be in bounds.
fn fixed_position(
    ir: &Ir,
    vector: Value,
    position: &[i64],
    values: &[Value],
) -> Option<(Vec<i64>, Vec<Value>)> {
    values.iter().find_map(|value| value.constant_i64(ir))?;
    let (mut position, mut remaining) = (position.to_vec(), Vec::new());
    let dynamic =
        position.iter_mut().zip(shape(vector, ir)).filter(|(index, _)| **index == DYNAMIC);
    for ((index, &size), &value) in dynamic.zip(values) {
        match value.constant_i64(ir).filter(|constant| (POISON_INDEX..size).contains(constant)) {
            Some(constant) => *index = constant,
            None => remaining.push(value),
        }
    }
    (remaining.len() < values.len()).then_some((position, remaining))
}

pub(super) fn fix_extracted_position(op: ExtractHandle, b: &mut Builder) -> Option<()> {
    let (position, values) =
        fixed_position(b, op.source(b), op.static_position(b), op.dynamic_position(b))?;
    op.set_static_position(b, &position).set_dynamic_position(b, &values);
    Some(())
}

pub(super) fn fix_inserted_position(op: InsertHandle, b: &mut Builder) -> Option<()> {
    let (position, values) =
        fixed_position(b, op.dest(b), op.static_position(b), op.dynamic_position(b))?;
    op.set_static_position(b, &position).set_dynamic_position(b, &values);
    Some(())
}

/// A part of a part is a part of the whole.
pub(super) fn join_extracts(op: ExtractHandle, b: &mut Builder) -> Option<()> {
    let inner = earlier(op.source(b), *op, b)?.cast::<ExtractHandle>(b)?;
    let (whole, position) =
        (inner.source(b), [inner.static_position(b), op.static_position(b)].concat());
    let values = [inner.dynamic_position(b), op.dynamic_position(b)].concat();
    // The inner op may give a vector of one element in place of a scalar.
    (inner.static_position(b).len() < shape(whole, b).len()).then(|| {
        op.set_source(b, whole).set_static_position(b, &position).set_dynamic_position(b, &values);
    })
}

/// Looks past an insertion at another position.
pub(super) fn skip_other_insert(op: ExtractHandle, b: &mut Builder) -> Option<()> {
    let insert = earlier(op.source(b), *op, b)?.cast::<InsertHandle>(b)?;
    let mut indices = op.static_position(b).iter().zip(insert.static_position(b));
    let (differs, dest) = (indices.any(|(&x, &y)| x != y && x >= 0 && y >= 0), insert.dest(b));
    differs.then(|| _ = op.set_source(b, dest))
}

/// Two broadcasts, shape casts or bit casts in a row are one.
pub(super) fn join_conversions(op: OpId, b: &mut Builder) -> Option<()> {
    let inner = earlier(op.operands(b)[0], op, b).filter(|inner| inner.name(b) == op.name(b))?;
    let source = inner.operands(b)[0];
    // Between two bit casts, the width of an element may be unknown.
    let (ctx, middle) = (b.ctx(), inner.results(b)[0].ty(b));
    (!op.is::<BitcastHandle>(b) || middle.element_type(ctx)?.bit_width(ctx).is_some())
        .then(|| op.set_operand(b, 0, source))
}

pub(super) fn join_transposes(op: TransposeHandle, b: &mut Builder) -> Option<()> {
    let inner = earlier(op.vector(b), *op, b)?.cast::<TransposeHandle>(b)?;
    let (vector, first) = (inner.vector(b), inner.permutation(b));
    let both: Vec<_> = op.permutation(b).iter().map(|&dim| first[dim as usize]).collect();
    op.set_vector(b, vector).set_permutation(b, &both);
    Some(())
}

/// A mask whose sizes are constants, or of which one is not positive, is a constant.
pub(super) fn fix_mask_sizes(op: CreateMaskHandle, b: &mut Builder) -> Option<()> {
    let (mask, given) = (op.result(b), op.sizes(b).iter().map(|size| size.constant_i64(b)));
    let sizes = match given.clone().flatten().any(|size| size <= 0) {
        true => vec![0; given.len()],
        false => {
            let clamped = given
                .zip(mask_dims(mask, b))
                .map(|(size, dim)| Some(size?.min(dim.size)).filter(|_| !dim.is_scalable));
            clamped.collect::<Option<_>>()?
        }
    };
    let constant = ConstantMask::build(b, &sizes, mask.ty(b)).result(b);
    b.replace(op, &[constant]);
    Some(())
}

/// Replaces a load whose lanes are all set by a plain one, and one with none set by `pass_thru`.
fn simplify_load(
    op: OpId,
    b: &mut Builder,
    [base, mask, pass_thru]: [Value; 3],
    indices: &[Value],
) -> Option<()> {
    let loaded = match uniform_lanes(mask, b)? {
        true => {
            check_plain(op, b, base, indices, pass_thru).ok()?;
            let alignment = op.attr(b, "alignment").and_then(|alignment| alignment.as_i64(b.ctx()));
            Load::build(b, base, indices, pass_thru.ty(b)).set_alignment(b, alignment).result(b)
        }
        false => Some(pass_thru).filter(|value| value.defining_op(b) != Some(op))?,
    };
    b.replace(op, &[loaded]);
    Some(())
}

/// Replaces a store whose lanes are all set by a plain one, and erases one with none set.
fn simplify_store(
    op: OpId,
    b: &mut Builder,
    [base, mask, value]: [Value; 3],
    indices: &[Value],
) -> Option<()> {
    if uniform_lanes(mask, b)? {
        check_plain(op, b, base, indices, value).ok()?;
        let alignment = op.attr(b, "alignment").and_then(|alignment| alignment.as_i64(b.ctx()));
        Store::build(b, value, base, indices).set_alignment(b, alignment);
    }
    b.erase(op);
    Some(())
}

pub(super) fn unmask_load(op: MaskedLoadHandle, b: &mut Builder) -> Option<()> {
    let MaskedLoad { base, indices, mask, pass_thru, .. } = op.read(b);
    simplify_load(*op, b, [base, mask, pass_thru], &indices)
}

pub(super) fn unmask_store(op: MaskedStoreHandle, b: &mut Builder) -> Option<()> {
    let MaskedStore { base, indices, mask, value_to_store, .. } = op.read(b);
    simplify_store(*op, b, [base, mask, value_to_store], &indices)
}

// With several dimensions, packed elements do not lie where a plain access has them.

pub(super) fn unmask_expand(op: ExpandLoadHandle, b: &mut Builder) -> Option<()> {
    let ExpandLoad { base, indices, mask, pass_thru, .. } = op.read(b);
    (shape(pass_thru, b).len() == 1)
        .then(|| simplify_load(*op, b, [base, mask, pass_thru], &indices))?
}

pub(super) fn unmask_compress(op: CompressStoreHandle, b: &mut Builder) -> Option<()> {
    let CompressStore { base, indices, mask, value_to_store, .. } = op.read(b);
    (shape(value_to_store, b).len() == 1)
        .then(|| simplify_store(*op, b, [base, mask, value_to_store], &indices))?
}

/// Replaces the results of `op` by `values`, if these are of their types and are not the results themselves.
fn forward(op: OpId, b: &mut Builder, values: &[Value]) -> Option<()> {
    let is_circular = values.iter().any(|value| value.defining_op(b) == Some(op));
    (!is_circular && b.types_of(values) == b.types_of(op.results(b))).then(|| b.replace(op, values))
}

pub(super) fn drop_idle_gather(op: GatherHandle, b: &mut Builder) -> Option<()> {
    (!uniform_lanes(op.mask(b), b)? && !is_masked(*op, b))
        .then(|| forward(*op, b, &[op.pass_thru(b)]))?
}

pub(super) fn drop_idle_scatter(op: ScatterHandle, b: &mut Builder) -> Option<()> {
    let unchanged = op.result(b).map(|_| op.base(b));
    (!uniform_lanes(op.mask(b), b)?).then(|| forward(*op, b, unchanged.as_slice()))?
}

/// Removes a `vector.mask` that masks no lane, or no op.
pub(super) fn dissolve_mask(op: MaskHandle, b: &mut Builder) -> Option<()> {
    let (mask, end) = (op.mask(b), op.terminator(b)?);
    let (yielded, is_full) = (end.operands(b).to_vec(), uniform_lanes(mask, b) == Some(true));
    match (op.masked_op(b), op.passthru(b)) {
        (Some(inner), _) => is_full.then(|| {
            inner.move_to(b, InsertPoint::Before(*op));
            b.replace(op, &yielded);
        }),
        (None, Some(passthru)) if !is_full => {
            let (&[value], ty) = (&yielded[..], passthru.ty(b)) else { return None };
            let has_lanes =
                ty.is_vector(b.ctx()) && dims(b.ctx(), ty).eq(dims(b.ctx(), mask.ty(b)));
            (has_lanes && value.ty(b) == ty && op.results(b)[0].ty(b) == ty).then(|| {
                let chosen = Select::build(b, mask, value, passthru).result(b);
                b.replace(op, &[chosen]);
            })
        }
        (None, _) => forward(*op, b, &yielded),
    }
}

/// Accesses a memref or a tensor directly where a cast only forgot some of its sizes.
pub(super) fn skip_cast(op: OpId, b: &mut Builder) -> Option<()> {
    let ctx = b.ctx();
    let position = op
        .operands(b)
        .iter()
        .position(|operand| operand.ty(b).is::<(AnyMemRef, AnyRankedTensor)>(ctx))?;
    let vague = op.operands(b)[position];
    // The casts are known by name, as their dialects need not be built. An updated tensor must keep its type.
    let is_cast = |cast: &OpId| match cast.name(b) {
        "memref.cast" => true,
        "tensor.cast" => op.is::<TransferReadHandle>(b),
        _ => false,
    };
    let cast = earlier(vague, op, b).filter(is_cast).filter(|cast| cast.definition(b).is_some())?;
    let precise = cast.operands(b)[0];
    let mut sizes = precise.ty(b).shape(ctx)?.iter().zip(shape(vague, b));
    let knows_as_much = sizes.all(|(&known, &size)| known == size || size == DYNAMIC);
    let keeps_strides =
        precise.ty(b).layout(ctx).is_none_or(|layout| Some(layout) == vague.ty(b).layout(ctx));
    (knows_as_much && keeps_strides).then(|| op.set_operand(b, position, precise))
}

fn access_of<'i>(op: OpId, ir: &'i Ir) -> Option<TransferAccess<'i>> {
    Some(
        op.interface_ref::<dyn VectorTransferOpInterface>(ir)?.with(|transfer| transfer.access(ir)),
    )
}

/// Promises that a transfer is in bounds where constant indices and static sizes show it.
pub(super) fn mark_in_bounds(op: OpId, b: &mut Builder) -> Option<()> {
    let (ctx, access) = (b.ctx(), access_of(op, b)?);
    let (sizes, results) = (shape(access.base, b), access.permutation_map.results(ctx));
    // Lanes are not elements of the base if their types differ.
    let stored = access.base.ty(b).element_type(ctx)?.element_type_or_self(ctx);
    (access.vector.ty(b).element_type(ctx)? == stored).then_some(())?;
    let mut flags = access.in_bounds.to_vec();
    for ((flag, result), dim) in flags.iter_mut().zip(results).zip(dims(ctx, access.vector.ty(b))) {
        if let Some(along) =
            result.as_dim(ctx).map(|along| along as usize).filter(|&along| sizes[along] != DYNAMIC)
        {
            let start = access.indices[along].constant_i64(b).filter(|_| !dim.is_scalable);
            *flag |= start.is_some_and(|start| (0..=sizes[along] - dim.size).contains(&start));
        }
    }
    // A broadcast is in bounds if all that it repeats is.
    if flags.iter().zip(results).all(|(&flag, result)| flag || result.as_dim(ctx).is_none()) {
        flags.fill(true);
    }
    let has_changed = !access.in_bounds.iter().eq(flags.iter().copied());
    has_changed.then(|| op.set_attr(b, "in_bounds", BoolArrayAttr::build(ctx, (&flags).into())))
}

pub(super) fn drop_full_mask(op: OpId, b: &mut Builder) -> Option<()> {
    let is_full = uniform_lanes(access_of(op, b)?.mask?, b)?;
    // The mask is the last of four groups in both transfers.
    is_full.then(|| op.set_operand_group(b, 3, &[]))
}
