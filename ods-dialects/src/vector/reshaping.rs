//! Ops that repeat, reorder or reinterpret the elements of vectors.

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use super::shape::{Dim, Few, dims, element, row_bits, shape, vector_of};
use super::{POISON_INDEX, fold, patterns};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Conversion<Source>: Pure {
        operands(source: Source);
        results(result: AnyVectorOfAnyRank);
        format = "$source attr-dict `:` type($source) `to` type($result)";
    }

    /// Repeats a scalar or a vector to fill the result. The source lies along the trailing dimensions, and each of its
    /// own either matches or has the fixed size 1, which is stretched.
    ///
    /// ```mlir
    /// %w = vector.broadcast %v : vector<4x1xf32> to vector<2x4x8xf32>
    /// ```
    pub op Broadcast("vector.broadcast"): Conversion<AnyType> + AllElementTypesMatch(source, result) {
        interfaces(InferIntRangeInterface);
        verify = verify_broadcast;
        fold = fold::broadcast;
        patterns(patterns::join_conversions);
    }

    /// Gives the same elements, in row-major order, in another shape with as many scalable dimensions.
    pub op ShapeCast("vector.shape_cast"): Conversion<AnyVectorOfAnyRank> + AllElementTypesMatch(source, result) {
        interfaces(InferIntRangeInterface);
        verify = verify_shape_cast;
        fold = fold::shape_cast;
        patterns(patterns::join_conversions);
    }

    /// Gives the same bits as elements of another type. Only the size of the last dimension changes, to keep its width.
    ///
    /// ```mlir
    /// %bytes = vector.bitcast %v : vector<2x4xf32> to vector<2x16xi8>
    /// ```
    pub op Bitcast("vector.bitcast"): Conversion<AnyVectorOfAnyRank> + AllRanksMatch(source, result) {
        verify = verify_bitcast;
        fold = fold::bitcast;
        patterns(patterns::join_conversions);
    }

    /// Reorders the dimensions of a vector: dimension `i` of the result is dimension `permutation[i]` of the operand.
    ///
    /// ```mlir
    /// %t = vector.transpose %v, [2, 0, 1] : vector<2x4x8xf32> to vector<8x2x4xf32>
    /// ```
    pub op Transpose("vector.transpose"): Pure + AllElementTypesMatch(vector, result) + AllRanksMatch(vector, result) {
        operands(vector: AnyVectorOfAnyRank);
        attributes(permutation: DenseI64ArrayAttr);
        results(result: AnyVectorOfAnyRank);
        interfaces(InferIntRangeInterface);
        format = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
        verify = verify_transpose;
        fold = fold::transpose;
        patterns(patterns::join_transposes);
    }

    /// Picks rows from two vectors of a fixed length. `mask` numbers those of `v1` and then those of `v2` along their
    /// first dimension, and the other dimensions must match. A vector of rank 0 is one row; [`POISON_INDEX`] picks poison.
    ///
    /// ```mlir
    /// %ends = vector.shuffle %a, %b [0, 5] : vector<4xf32>, vector<2xf32>
    /// ```
    pub op Shuffle("vector.shuffle"): Pure + AllElementTypesMatch(v1, v2, vector) + AllRanksMatch(v1, v2) {
        operands(v1: AnyFixedVectorOfAnyRank, v2: AnyFixedVectorOfAnyRank);
        attributes(mask: DenseI64ArrayAttr);
        results(vector: AnyVectorOfNonZeroRank);
        format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)";
        infer = infer_shuffle;
        verify = verify_shuffle;
        fold = fold::shuffle;
    }

    /// Takes elements from `lhs` and `rhs` in turn along the last dimension, which becomes twice as long.
    pub op Interleave("vector.interleave"): Pure + AllTypesMatch(lhs, rhs) + TypesMatchWith(lhs, result, doubled) {
        operands(lhs: AnyVectorOfAnyRank, rhs: AnyVectorOfAnyRank);
        results(result: AnyVectorOfNonZeroRank);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
    }

    /// Gives the elements at even and at odd positions of the last dimension, whose size must be even.
    pub op Deinterleave("vector.deinterleave"): Pure + TypesMatchWith(source, res1, halved) + AllTypesMatch(res1, res2) {
        operands(source: AnyVectorOfNonZeroRank);
        results(res1: AnyVectorOfNonZeroRank, res2: AnyVectorOfNonZeroRank);
        format = "$source attr-dict `:` type($source) `->` type($res1)";
        fold = fold::deinterleave;
    }
}

impl Transpose {
    /// Builds a transposition, and works out its type.
    ///
    /// # Errors
    /// If `permutation` names a dimension that `vector` lacks.
    pub fn by(builder: &mut Builder, vector: Value, permutation: &[i64]) -> Result<Value> {
        let (ctx, ty) = (builder.ctx(), vector.ty(builder));
        let pick = |&from: &i64| {
            let dim = usize::try_from(from).ok().and_then(|from| dims(ctx, ty).nth(from));
            dim.ok_or_else(|| {
                Error::message(format!("'{}' has no dimension {from}", ty.display(ctx)))
            })
        };
        let permuted = permutation.iter().map(pick).collect::<Result<Vec<_>>>()?;
        let ty = vector_of(ctx, permuted, element(vector, builder))?;
        Ok(Self::build(builder, vector, permutation, ty).result(builder))
    }
}

/// `ty` with another size in its last dimension. A vector of rank 0 counts as one of size 1.
fn with_last_size(ctx: &Context, ty: Type, resize: impl Fn(i64) -> Option<i64>) -> Option<Type> {
    let mut leading = dims(ctx, ty);
    let last = leading.next_back().unwrap_or(Dim::fixed(1));
    vector_of(ctx, leading.chain([Dim { size: resize(last.size)?, ..last }]), ty.element_type(ctx)?)
        .ok()
}

fn doubled(ctx: &Context, ty: Type) -> Option<Type> {
    with_last_size(ctx, ty, |size| size.checked_mul(2))
}

fn halved(ctx: &Context, ty: Type) -> Option<Type> {
    with_last_size(ctx, ty, |size| (size % 2 == 0).then_some(size / 2))
}

fn verify_broadcast(op: BroadcastHandle, ir: &Ir) -> Result {
    let (ctx, source) = (ir.ctx(), op.source(ir).ty(ir));
    ensure!(
        source.is_vector(ctx) || !source.is_shaped(ctx),
        op,
        ir,
        "needs a scalar or a vector as its source"
    );
    let (from, to) = (dims(ctx, source), dims(ctx, op.result(ir).ty(ir)));
    ensure!(from.len() <= to.len(), op, ir, "cannot lower the rank");
    let fits = from.rev().zip(to.rev()).all(|(from, to)| from == to || from == Dim::fixed(1));
    ensure!(fits, op, ir, "can only stretch dimensions of the fixed size 1");
    Ok(())
}

fn verify_shape_cast(op: ShapeCastHandle, ir: &Ir) -> Result {
    let (ctx, ends) = (ir.ctx(), [op.source(ir).ty(ir), op.result(ir).ty(ir)]);
    let [from, to] =
        ends.map(|ty| dims(ctx, ty).fold(1i128, |count, dim| count.wrapping_mul(dim.size.into())));
    ensure!(from == to, op, ir, "must keep the number of elements, but has {from} and {to}");
    let [from, to] = ends.map(|ty| dims(ctx, ty).filter(|dim| dim.is_scalable).count());
    ensure!(
        from == to,
        op,
        ir,
        "must keep the number of scalable dimensions, but has {from} and {to}"
    );
    Ok(())
}

fn verify_bitcast(op: BitcastHandle, ir: &Ir) -> Result {
    let ends = [op.source(ir), op.result(ir)];
    let [from, to] = ends.map(|end| shape(end, ir).split_last().map(|(_, leading)| leading));
    ensure!(from == to, op, ir, "can only change the size of the last dimension");
    if let [Some(from), Some(to)] = ends.map(|end| row_bits(*op, ir, end.ty(ir))) {
        ensure!(
            from == to,
            op,
            ir,
            "must keep the width of the last dimension, but has {from} and {to} bits"
        );
    }
    Ok(())
}

fn verify_transpose(op: TransposeHandle, ir: &Ir) -> Result {
    let (from, to, permutation) =
        (shape(op.vector(ir), ir), shape(op.result(ir), ir), op.permutation(ir));
    let mut sorted = Few::from_slice(permutation);
    sorted.sort_unstable();
    let rank = from.len();
    ensure!(
        sorted.into_iter().eq(0..rank as i64),
        op,
        ir,
        "must list each dimension below {rank} once"
    );
    let fits = permutation.iter().map(|&dim| &from[dim as usize]).eq(to);
    ensure!(fits, op, ir, "needs a result with the sizes of its operand in the listed order");
    Ok(())
}

fn infer_shuffle(op: ShuffleHandle, ir: &Ir) -> Result<Vec<Type>> {
    let (ctx, first, rows) = (ir.ctx(), op.v1(ir), op.mask(ir).len());
    ensure!(rows > 0, op, ir, "must pick at least one row");
    let picked = [Dim::fixed(rows as i64)].into_iter().chain(dims(ctx, first.ty(ir)).skip(1));
    Ok(vec![
        vector_of(ctx, picked, element(first, ir))
            .map_err(|_| op.error(ir, "needs vectors to pick from"))?,
    ])
}

fn verify_shuffle(op: ShuffleHandle, ir: &Ir) -> Result {
    let [(first, row), (second, other_row)] =
        [op.v1(ir), op.v2(ir)].map(|vector| shape(vector, ir).split_first().unwrap_or((&1, &[])));
    ensure!(row == other_row, op, ir, "needs vectors that differ in their first dimension only");
    let rows = first.saturating_add(*second);
    match op.mask(ir).iter().find(|index| !(POISON_INDEX..rows).contains(index)) {
        Some(index) => Err(op.error(ir, format_args!("picks row {index}, but has {rows} rows"))),
        None => Ok(()),
    }
}
