//! Simplifications.

use ods_runtime::define_rules;
use ods_runtime::prelude::*;

use super::*;
use crate::shapes::{self, count_dynamic, first_of_type, knows_as_much, shape, slice_of};

pub(super) fn dim(op: DimHandle, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let sizes = (source.defined_by(ir).map(|empty: EmptyHandle| empty.sizes(ir)))
        .or_else(|| source.defined_by(ir).map(|splat: SplatHandle| splat.sizes(ir)))
        .or_else(|| source.defined_by(ir).map(|generate: GenerateHandle| generate.sizes(ir)))
        // Dropping dimensions of size one leaves the dynamic ones in their order.
        .or_else(|| source.defined_by(ir).map(|slice: ExtractSliceHandle| slice.sizes(ir)));
    shapes::fold_dim(ir, source, op.index(ir), sizes.unwrap_or_default())
}

/// The row-major position of constant indices that lie inside a static shape.
fn position(ir: &Ir, tensor: Value, indices: &[Value]) -> Option<u64> {
    let sizes = tensor.ty(ir).static_shape(ir.ctx())?;
    indices.iter().zip(sizes).try_fold(0u64, |position, (index, &size)| {
        let index = index.constant_i64(ir).filter(|index| (0..size).contains(index))?;
        position.checked_mul(size as u64)?.checked_add(index as u64)
    })
}

pub(super) fn extract(op: ExtractHandle, ir: &Ir) -> Option<Folded> {
    let (ctx, tensor, indices) = (ir.ctx(), op.tensor(ir), op.indices(ir));
    if let Some(splat) = tensor.defined_by::<SplatHandle>(ir) {
        Some(splat.input(ir).into())
    } else if let Some(insert) = tensor.defined_by::<InsertHandle>(ir) {
        (insert.indices(ir) == indices).then(|| insert.scalar(ir).into())
    } else if let Some(list) = tensor.defined_by::<FromElementsHandle>(ir) {
        list.elements(ir)
            .get(position(ir, tensor, indices)? as usize)
            .map(|&element| element.into())
    } else {
        let constant = tensor.constant(ir)?;
        let listed = || constant.as_dense(ctx)?.element(ctx, position(ir, tensor, indices)?);
        constant.splat_value(ctx).or_else(listed).map(Folded::from)
    }
}

/// Inserting what a constant already holds everywhere changes nothing.
pub(super) fn insert(op: InsertHandle, ir: &Ir) -> Option<Value> {
    let everywhere = op.dest(ir).constant(ir)?.splat_value(ir.ctx())?;
    (op.scalar(ir).constant(ir)? == everywhere).then(|| op.dest(ir))
}

/// The constant `tensor`, if its `elements`, or the one that stands for all, are constants.
pub(super) fn constant(ir: &Ir, tensor: Value, elements: &[Value]) -> Option<Attribute> {
    let elements: Vec<_> =
        elements.iter().map(|element| element.constant(ir)).collect::<Option<_>>()?;
    Attribute::dense(ir.ctx(), tensor.ty(ir), &elements).ok()
}

/// The elements of a constant `source`, as the type of `result`.
fn retyped(ir: &Ir, source: Value, result: Value) -> Option<Folded> {
    let elements = source.constant(ir)?.as_dense(ir.ctx())?;
    Attribute::dense_from_bytes(ir.ctx(), result.ty(ir), elements.bytes().to_vec())
        .ok()
        .map(Folded::from)
}

/// A cast to the same type, or back from another cast, does nothing.
pub(super) fn cast(op: CastHandle, ir: &Ir) -> Option<Value> {
    let earlier = op.source(ir).defined_by(ir).map(|cast: CastHandle| cast.source(ir));
    first_of_type(ir, op.dest(ir), [Some(op.source(ir)), earlier])
}

pub(super) fn bitcast(op: BitcastHandle, ir: &Ir) -> Option<Value> {
    let earlier = op.source(ir).defined_by(ir).map(|cast: BitcastHandle| cast.source(ir));
    first_of_type(ir, op.dest(ir), [Some(op.source(ir)), earlier])
}

define_rules! {
    /// Two casts are one, unless the type between them says something that neither end does.
    pub(super) rule join_casts: Cast { source: middle @ Cast { source: first }, dest: last }
        if (knows_as_much(ir, first, middle) || knows_as_much(ir, last, middle))
            && have_compatible_shapes(ctx, [first.ty(ir), last.ty(ir)])
        => Cast { source: first };
}

/// Reads a tensor directly where a cast only forgot something about it.
pub(super) fn skip_cast(op: OpId, builder: &mut Builder) -> Option<()> {
    let vague = op.operands(builder)[0];
    let precise = vague.defined_by::<CastHandle>(builder)?.source(builder);
    let better = !shape(precise, builder).is_empty() && knows_as_much(builder, precise, vague);
    // In a graph or in dead code, a cast can be its own source.
    (better && precise != vague).then(|| op.set_operand(builder, 0, precise))
}

pub(super) fn reshape(op: ReshapeHandle, ir: &Ir) -> Option<Folded> {
    let (source, result) = (op.source(ir), op.result(ir));
    let is_fixed = result.ty(ir).static_shape(ir.ctx()).is_some() || shape(result, ir).len() == 1;
    first_of_type(ir, result, [is_fixed.then_some(source), None])
        .map(Folded::from)
        .or_else(|| retyped(ir, source, result))
}

pub(super) fn collapse(op: CollapseShapeHandle, ir: &Ir) -> Option<Folded> {
    let (source, result) = (op.src(ir), op.result(ir));
    let expand = source.defined_by::<ExpandShapeHandle>(ir);
    let undone =
        expand.filter(|expand| expand.reassociation(ir).to_vec() == op.reassociation(ir).to_vec());
    let same = first_of_type(ir, result, [Some(source), undone.map(|expand| expand.src(ir))]);
    same.map(Folded::from).or_else(|| retyped(ir, source, result))
}

pub(super) fn expand(op: ExpandShapeHandle, ir: &Ir) -> Option<Folded> {
    let (source, result) = (op.src(ir), op.result(ir));
    // With two dynamic sizes, the same type need not mean the same shape.
    let is_determined = count_dynamic(shape(result, ir)) < 2 && !shape(result, ir).contains(&0);
    let undone = source.defined_by::<CollapseShapeHandle>(ir).filter(|_| is_determined);
    let same = first_of_type(ir, result, [Some(source), undone.map(|collapse| collapse.src(ir))]);
    same.map(Folded::from).or_else(|| retyped(ir, source, result))
}

pub(super) fn extract_slice(op: ExtractSliceHandle, ir: &Ir) -> Option<Folded> {
    let (source, result, slice) = (op.source(ir), op.result(ir), slice_of!(op, ir));
    let insert = source.defined_by::<InsertSliceHandle>(ir);
    let inserted =
        insert.filter(|insert| slice_of!(insert, ir) == slice).map(|insert| insert.source(ir));
    let same = first_of_type(ir, result, [slice.covers(source, ir).then_some(source), inserted]);
    same.map(Folded::from).or_else(|| {
        source.constant(ir)?.splat_value(ir.ctx()).and_then(|_| retyped(ir, source, result))
    })
}

pub(super) fn insert_slice(op: InsertSliceHandle, ir: &Ir) -> Option<Value> {
    let (source, dest, slice) = (op.source(ir), op.dest(ir), slice_of!(op, ir));
    let extract = source.defined_by::<ExtractSliceHandle>(ir);
    let put_back = extract
        .is_some_and(|extract| extract.source(ir) == dest && slice_of!(extract, ir) == slice);
    let changes_nothing = put_back || slice.sizes.contains(&0);
    first_of_type(
        ir,
        dest,
        [slice.covers(dest, ir).then_some(source), changes_nothing.then_some(dest)],
    )
}

pub(super) fn pad(op: PadHandle, ir: &Ir) -> Option<Value> {
    let adds_nothing =
        op.static_low(ir).iter().chain(op.static_high(ir)).all(|&padding| padding == 0);
    first_of_type(
        ir,
        op.result(ir),
        [(adds_nothing && !op.nofold(ir)).then(|| op.source(ir)), None],
    )
}

pub(super) fn concat(op: ConcatHandle, ir: &Ir) -> Option<Value> {
    let &[only] = op.inputs(ir) else { return None };
    first_of_type(ir, op.result(ir), [Some(only), None])
}
