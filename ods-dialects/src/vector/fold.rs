//! Folds: results that are a constant, or a value that exists already.

use ods_runtime::prelude::*;

use super::shape::{Dim, dims, is_scalable, shape};
use super::*;
use crate::ub::PoisonAttr;

/// The most elements that a fold lists in a new constant, which may take the place of a splat.
const MOST_ELEMENTS: u64 = 1 << 12;

/// Whether a mask has all of its lanes set, or none; `None` if it has some, or that is not known.
pub(super) fn uniform_lanes(mask: Value, ir: &Ir) -> Option<bool> {
    if let Some(constant) = mask.defined_by::<ConstantMaskHandle>(ir) {
        let sizes = constant.mask_dim_sizes(ir);
        let is_full = mask_dims(mask, ir).map(|dim| dim.size).eq(sizes.iter().copied());
        return (is_full || sizes.contains(&0)).then_some(is_full);
    }
    mask.constant(ir)?.splat_value(ir.ctx())?.as_bool(ir.ctx())
}

fn poison(ir: &Ir) -> Folded {
    PoisonAttr::build(ir.ctx(), &PoisonAttr).into()
}

fn is_poison(value: Value, ir: &Ir) -> bool {
    value.constant(ir).is_some_and(|constant| constant.get::<PoisonAttr>(ir.ctx()).is_some())
}

/// `value`, if it can stand for `result`.
fn if_alike(ir: &Ir, value: Value, result: Value) -> Option<Folded> {
    (value.ty(ir) == result.ty(ir)).then(|| value.into())
}

/// The constant of the type of `result`, a scalar or a vector, with these elements or with one for all.
fn constant(ir: &Ir, result: Value, elements: &[Attribute]) -> Option<Folded> {
    let (ctx, ty) = (ir.ctx(), result.ty(ir));
    let constant = if ty.is_vector(ctx) {
        Attribute::dense(ctx, ty, elements).ok()?
    } else {
        *elements.first()?
    };
    // No op can hold a signed or unsigned scalar.
    let can_be_held = !ty.is_integer(ctx) || ty.is_signless_integer(ctx);
    (can_be_held && constant.ty(ctx) == Some(ty)).then(|| constant.into())
}

/// The constant that each element of a scalar or a vector is.
fn splat_of(value: Value, ir: &Ir) -> Option<Attribute> {
    let (ctx, constant) = (ir.ctx(), value.constant(ir)?);
    constant.splat_value(ctx).or(matches!(
        constant.kind(ctx),
        AttrKind::Integer(..) | AttrKind::Float(_)
    )
    .then_some(constant))
}

/// The element of a constant scalar or vector at a row-major position.
fn element_at(value: Value, ir: &Ir, position: u64) -> Option<Attribute> {
    splat_of(value, ir)
        .or_else(|| value.constant(ir)?.as_dense(ir.ctx())?.element(ir.ctx(), position))
}

/// How many elements a scalar or a vector has, if that is fixed.
fn count(value: Value, ir: &Ir) -> Option<u64> {
    let (ctx, ty) = (ir.ctx(), value.ty(ir));
    if ty.is_vector(ctx) {
        ty.element_count(ctx).filter(|_| !is_scalable(value, ir))
    } else {
        Some(1)
    }
}

/// The constant `result` whose element at each row-major position `element` gives.
fn listed(ir: &Ir, result: Value, element: impl FnMut(u64) -> Option<Attribute>) -> Option<Folded> {
    let count = count(result, ir).filter(|&count| count <= MOST_ELEMENTS)?;
    constant(ir, result, &(0..count).map(element).collect::<Option<Vec<_>>>()?)
}

/// The fold of any op that only moves the elements of `source`, if these are all the same.
fn uniform(ir: &Ir, source: Value, result: Value) -> Option<Folded> {
    if is_poison(source, ir) {
        Some(poison(ir))
    } else {
        constant(ir, result, &[splat_of(source, ir)?])
    }
}

/// The row-major position in `sizes` of the first element at `indices`, which may leave out trailing dimensions.
fn flatten(sizes: &[i64], indices: &[i64]) -> Option<u64> {
    sizes.iter().enumerate().try_fold(0u64, |position, (dim, &size)| {
        let index = Some(indices.get(dim).copied().unwrap_or(0))
            .filter(|index| (0..size).contains(index))?;
        position.checked_mul(size as u64)?.checked_add(index as u64)
    })
}

/// The indices of a row-major position in `sizes`.
fn unflatten(sizes: &[i64], mut position: u64) -> Vec<i64> {
    let mut indices = vec![0; sizes.len()];
    for (index, &size) in indices.iter_mut().zip(sizes).rev() {
        (*index, position) = ((position % size as u64) as i64, position / size as u64);
    }
    indices
}

fn same_position(ir: &Ir, extract: ExtractHandle, insert: InsertHandle) -> bool {
    extract.static_position(ir) == insert.static_position(ir)
        && extract.dynamic_position(ir) == insert.dynamic_position(ir)
}

pub(super) fn extract(op: ExtractHandle, ir: &Ir) -> Option<Folded> {
    let (source, result, position) = (op.source(ir), op.result(ir), op.static_position(ir));
    if position.contains(&POISON_INDEX) {
        return Some(poison(ir));
    }
    let start = flatten(shape(source, ir), position);
    let known = if let Some(insert) = source.defined_by::<InsertHandle>(ir) {
        same_position(ir, op, insert).then(|| insert.value_to_store(ir))
    } else if let Some(broadcast) = source.defined_by::<BroadcastHandle>(ir) {
        Some(broadcast.source(ir))
    } else {
        let list = source.defined_by::<FromElementsHandle>(ir);
        list.zip(start).and_then(|(list, start)| list.elements(ir).get(start as usize).copied())
    };
    (if_alike(ir, source, result).filter(|_| position.is_empty()))
        .or_else(|| if_alike(ir, known?, result))
        .or_else(|| uniform(ir, source, result))
        .or_else(|| listed(ir, result, |at| element_at(source, ir, start?.checked_add(at)?)))
}

pub(super) fn insert(op: InsertHandle, ir: &Ir) -> Option<Folded> {
    let (value, dest, position) = (op.value_to_store(ir), op.dest(ir), op.static_position(ir));
    if position.contains(&POISON_INDEX) {
        return Some(poison(ir));
    }
    let extract = value.defined_by::<ExtractHandle>(ir);
    let is_put_back =
        extract.is_some_and(|extract| extract.source(ir) == dest && same_position(ir, extract, op));
    if is_put_back || is_same_splat(ir, value, dest) {
        return Some(dest.into());
    }
    if_alike(ir, value, dest).or_else(|| {
        // The verifier compares only the ranks.
        let start = flatten(shape(dest, ir), position)
            .filter(|_| shape(dest, ir).ends_with(shape(value, ir)))?;
        let replaced = start..start.checked_add(count(value, ir)?)?;
        listed(ir, dest, |at| {
            if replaced.contains(&at) {
                element_at(value, ir, at - start)
            } else {
                element_at(dest, ir, at)
            }
        })
    })
}

fn is_same_splat(ir: &Ir, a: Value, b: Value) -> bool {
    splat_of(a, ir).is_some_and(|splat| Some(splat) == splat_of(b, ir))
}

pub(super) fn from_elements(op: FromElementsHandle, ir: &Ir) -> Option<Folded> {
    let (elements, dest) = (op.elements(ir), op.dest(ir));
    if let Some(parts) = elements.first()?.defined_by::<ToElementsHandle>(ir) {
        return if_alike(ir, parts.source(ir), dest).filter(|_| parts.elements(ir) == elements);
    }
    constant(
        ir,
        dest,
        &elements.iter().map(|&element| splat_of(element, ir)).collect::<Option<Vec<_>>>()?,
    )
}

pub(super) fn to_elements(op: ToElementsHandle, ir: &Ir) -> Option<Vec<Value>> {
    let source = op.source(ir);
    if let Some(list) = source.defined_by::<FromElementsHandle>(ir) {
        return Some(list.elements(ir).to_vec());
    }
    let repeated = source.defined_by::<BroadcastHandle>(ir)?.source(ir);
    (!repeated.ty(ir).is_vector(ir.ctx())).then(|| vec![repeated; op.elements(ir).len()])
}

pub(super) fn extract_slice(op: ExtractStridedSliceHandle, ir: &Ir) -> Option<Folded> {
    let (source, result, offsets) = (op.source(ir), op.result(ir), op.offsets(ir));
    let inserted = source.defined_by::<InsertStridedSliceHandle>(ir).filter(|insert| {
        insert
            .offsets(ir)
            .iter()
            .enumerate()
            .all(|(dim, offset)| offset == offsets.get(dim).unwrap_or(0))
    });
    if_alike(ir, source, result)
        .or_else(|| if_alike(ir, inserted?.value_to_store(ir), result))
        .or_else(|| uniform(ir, source, result))
        .or_else(|| {
            listed(ir, result, |at| {
                let mut indices = unflatten(shape(result, ir), at);
                indices.iter_mut().zip(offsets.iter()).for_each(|(index, offset)| *index += offset);
                element_at(source, ir, flatten(shape(source, ir), &indices)?)
            })
        })
}

pub(super) fn insert_slice(op: InsertStridedSliceHandle, ir: &Ir) -> Option<Folded> {
    let (value, dest, offsets) = (op.value_to_store(ir), op.dest(ir), op.offsets(ir));
    let is_put_back = value.defined_by::<ExtractStridedSliceHandle>(ir).is_some_and(|extract| {
        let is_same = |(dim, offset)| offset == extract.offsets(ir).get(dim).unwrap_or(0);
        extract.source(ir) == dest && offsets.iter().enumerate().all(is_same)
    });
    if is_put_back || is_same_splat(ir, value, dest) {
        return Some(dest.into());
    }
    if_alike(ir, value, dest).or_else(|| {
        value.constant(ir)?;
        let (whole, part) = (shape(dest, ir), shape(value, ir));
        let padded = [&vec![1; whole.len() - part.len()], part].concat();
        listed(ir, dest, |at| {
            let mut indices = unflatten(whole, at);
            indices.iter_mut().zip(offsets.iter()).for_each(|(index, offset)| *index -= offset);
            flatten(&padded, &indices)
                .map_or_else(|| element_at(dest, ir, at), |inner| element_at(value, ir, inner))
        })
    })
}

pub(super) fn broadcast(op: BroadcastHandle, ir: &Ir) -> Option<Folded> {
    let (source, result) = (op.source(ir), op.result(ir));
    if_alike(ir, source, result).or_else(|| uniform(ir, source, result))
}

pub(super) fn shape_cast(op: ShapeCastHandle, ir: &Ir) -> Option<Folded> {
    let (source, result) = (op.source(ir), op.result(ir));
    if_alike(ir, source, result)
        .or_else(|| uniform(ir, source, result))
        .or_else(|| listed(ir, result, |at| element_at(source, ir, at)))
}

pub(super) fn bitcast(op: BitcastHandle, ir: &Ir) -> Option<Folded> {
    let (ctx, source, result) = (ir.ctx(), op.source(ir), op.result(ir));
    if_alike(ir, source, result).or_else(|| {
        // Where elements are split or joined, the order of bytes matters, except for a splat that is only joined.
        let elements = source.constant(ir)?.as_dense(ctx).filter(|elements| elements.is_splat())?;
        let [from, to] = [source, result].map(|end| end.ty(ir).element_type(ctx)?.bit_width(ctx));
        let (from, to) = from
            .zip(to)
            .filter(|&(from, to)| from > 0 && from % 8 == 0 && to % from == 0 && to <= 128)?;
        let bytes = elements.bytes().repeat((to / from) as usize);
        Attribute::dense_from_bytes(ctx, result.ty(ir), bytes).ok().map(Folded::from)
    })
}

pub(super) fn transpose(op: TransposeHandle, ir: &Ir) -> Option<Folded> {
    let (vector, result) = (op.vector(ir), op.result(ir));
    // Moving only dimensions of size 1 keeps the order of the elements.
    let is_long =
        |&&from: &&i64| dims(ir.ctx(), vector.ty(ir)).nth(from as usize) != Some(Dim::fixed(1));
    let keeps_order = op.permutation(ir).iter().filter(is_long).is_sorted();
    if_alike(ir, vector, result).filter(|_| keeps_order).or_else(|| uniform(ir, vector, result))
}

pub(super) fn shuffle(op: ShuffleHandle, ir: &Ir) -> Option<Folded> {
    let (first, second, result, mask) = (op.v1(ir), op.v2(ir), op.vector(ir), op.mask(ir));
    let rows = shape(first, ir).first().copied().unwrap_or(1);
    let picks_from =
        |start: i64| mask.iter().zip(0..).all(|(&row, at)| Some(row) == start.checked_add(at));
    (if_alike(ir, first, result).filter(|_| picks_from(0)))
        .or_else(|| if_alike(ir, second, result).filter(|_| picks_from(rows)))
        .or_else(|| (is_poison(first, ir) && is_poison(second, ir)).then(|| poison(ir)))
        .or_else(|| {
            let row_length = count(result, ir)? / mask.len() as u64;
            listed(ir, result, |at| {
                // Any value can stand for poison.
                let row = mask[(at / row_length) as usize].max(0);
                let (from, row) = if row < rows { (first, row) } else { (second, row - rows) };
                element_at(
                    from,
                    ir,
                    (row as u64).checked_mul(row_length)?.checked_add(at % row_length)?,
                )
            })
        })
}

pub(super) fn deinterleave(op: DeinterleaveHandle, ir: &Ir) -> Option<[Value; 2]> {
    let joined = op.source(ir).defined_by::<InterleaveHandle>(ir)?;
    (joined.lhs(ir).ty(ir) == op.res1(ir).ty(ir)).then(|| [joined.lhs(ir), joined.rhs(ir)])
}

pub(super) fn constant_mask(op: ConstantMaskHandle, ir: &Ir) -> Option<Folded> {
    constant(ir, op.result(ir), &[Attribute::bool(uniform_lanes(op.result(ir), ir)?)])
}

/// What `op` moves, if that is every lane, and the base is a tensor.
fn whole_access<'i, H>(op: H, ir: &'i Ir) -> Option<TransferAccess<'i>>
where
    H: VectorTransferOpInterface + Into<OpId>,
{
    let access = op.access(ir);
    let is_whole = access.mask.is_none()
        && access.in_bounds.iter().all(|flag| flag)
        && !is_masked(op.into(), ir);
    (is_whole && access.base.ty(ir).is_tensor(ir.ctx())).then_some(access)
}

fn same_slice(a: TransferAccess, b: TransferAccess) -> bool {
    a.indices == b.indices && a.permutation_map == b.permutation_map
}

/// Reading what was just written gives that vector.
pub(super) fn transfer_read(op: TransferReadHandle, ir: &Ir) -> Option<Folded> {
    let (read, written) =
        (op.access(ir), whole_access(op.base(ir).defined_by::<TransferWriteHandle>(ir)?, ir)?);
    let is_same = read.mask.is_none() && !is_masked(*op, ir) && same_slice(read, written);
    if_alike(ir, written.vector, read.vector).filter(|_| is_same)
}

/// Writing back what was just read changes nothing.
pub(super) fn transfer_write(op: TransferWriteHandle, ir: &Ir) -> Option<Value> {
    let (written, read) = (
        op.access(ir),
        whole_access(op.value_to_store(ir).defined_by::<TransferReadHandle>(ir)?, ir)?,
    );
    (read.base == written.base && same_slice(read, written) && !is_masked(*op, ir))
        .then_some(read.base)
}
