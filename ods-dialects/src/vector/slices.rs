//! Reading and replacing rectangular parts of a vector.

use ods_runtime::prelude::*;

use super::fold;
use super::shape::{Dim, dims, element, has_dims, shape, vector_of, wrong_dims};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives the part of `source` that starts at `offsets` and has `sizes`. Trailing dimensions that these leave out, and
    /// scalable ones, are taken whole. All `strides` must be 1.
    ///
    /// ```mlir
    /// %part = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]}
    ///     : vector<4x8xf32> to vector<2x8xf32>
    /// ```
    pub op ExtractStridedSlice("vector.extract_strided_slice"): Pure + AllElementTypesMatch(source, result) {
        operands(source: AnyVectorOfNonZeroRank);
        attributes(offsets: I64ArrayAttr, sizes: I64ArrayAttr, strides: I64ArrayAttr);
        results(result: AnyVectorOfNonZeroRank);
        format = "$source attr-dict `:` type($source) `to` type($result)";
        verify = verify_extract;
        fold = fold::extract_slice;
    }

    /// Gives `dest` with the part that starts at `offsets` replaced by a vector, which lies along its trailing
    /// dimensions. There is an offset for each dimension of `dest`, and a stride of 1 for each of that vector.
    ///
    /// ```mlir
    /// %w = vector.insert_strided_slice %part, %v {offsets = [3, 2], strides = [1]}
    ///     : vector<4xf32> into vector<4x8xf32>
    /// ```
    pub op InsertStridedSlice("vector.insert_strided_slice"):
        Pure + AllElementTypesMatch(value_to_store, result) + AllTypesMatch(dest, result)
    {
        operands(value_to_store: AnyVectorOfNonZeroRank, dest: AnyVectorOfNonZeroRank);
        attributes(offsets: I64ArrayAttr, strides: I64ArrayAttr);
        results(result: AnyVectorOfNonZeroRank);
        format = "$value_to_store `,` $dest attr-dict `:` type($value_to_store) `into` type($dest)";
        verify = verify_insert;
        fold = fold::insert_slice;
    }

    /// Gives the part of a scalable vector of rank 1 that starts at `pos`, a multiple of the part's length. If the part
    /// is scalable too, `pos` scales with it.
    pub op ScalableExtract("vector.scalable.extract"): Pure + AllElementTypesMatch(source, result) {
        operands(source: ScalableVectorOfRank<Num<1>>);
        attributes(pos: I64Attr);
        results(result: VectorOfRank<Num<1>>);
        format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
        verify = |op, ir| check_aligned(*op, ir, op.pos(ir), op.result(ir));
    }

    /// Gives a scalable vector of rank 1 with the part at `pos` replaced. Positions are those of [`ScalableExtract`].
    pub op ScalableInsert("vector.scalable.insert"):
        Pure + AllElementTypesMatch(value_to_store, dest) + AllTypesMatch(dest, result)
    {
        operands(value_to_store: VectorOfRank<Num<1>>, dest: ScalableVectorOfRank<Num<1>>);
        attributes(pos: I64Attr);
        results(result: ScalableVectorOfRank<Num<1>>);
        format = "$value_to_store `,` $dest `[` $pos `]` attr-dict `:` type($value_to_store) `into` type($dest)";
        verify = |op, ir| check_aligned(*op, ir, op.pos(ir), op.value_to_store(ir));
    }
}

impl ExtractStridedSlice {
    /// Builds the extraction of a part, and works out its strides and its type.
    ///
    /// # Errors
    /// If no vector has these sizes.
    pub fn at(
        builder: &mut Builder,
        source: Value,
        offsets: &[i64],
        sizes: &[i64],
    ) -> Result<Value> {
        let ctx = builder.ctx();
        let part = sliced(dims(ctx, source.ty(builder)), |at| sizes.get(at).copied());
        let ty = vector_of(ctx, part, element(source, builder))?;
        let strides = vec![1; sizes.len()];
        let op = Self::build(builder, source, offsets.into(), sizes.into(), (&strides).into(), ty);
        Ok(op.result(builder))
    }
}

impl InsertStridedSlice {
    /// Builds the insertion of a part, and works out its strides.
    pub fn at(builder: &mut Builder, value: Value, dest: Value, offsets: &[i64]) -> Value {
        let strides = vec![1; shape(value, builder).len()];
        Self::build(builder, value, dest, offsets.into(), (&strides).into()).result(builder)
    }
}

/// The dimensions of `whole`, with the sizes that are given for them.
fn sliced(
    whole: impl Iterator<Item = Dim> + Clone,
    size: impl Fn(usize) -> Option<i64> + Clone,
) -> impl Iterator<Item = Dim> + Clone {
    whole.enumerate().map(move |(at, dim)| Dim { size: size(at).unwrap_or(dim.size), ..dim })
}

fn check_aligned(op: OpId, ir: &Ir, position: i64, part: Value) -> Result {
    let length = shape(part, ir)[0].unsigned_abs();
    let is_aligned = position.cast_unsigned().is_multiple_of(length);
    ensure!(is_aligned, op, ir, "needs a position that is a multiple of {length}");
    Ok(())
}

fn check_strides(op: OpId, ir: &Ir, strides: Items<I64Attr>, count: usize) -> Result {
    ensure!(strides.len() == count, op, ir, "needs {count} strides, but has {}", strides.len());
    ensure!(strides.iter().all(|stride| stride == 1), op, ir, "needs strides of 1");
    Ok(())
}

/// Checks that `size` elements from `offset` lie inside `whole`, and are all of it if it is scalable.
fn check_inside(op: OpId, ir: &Ir, whole: Dim, offset: i64, size: i64) -> Result {
    let is_inside = (0..whole.size).contains(&offset) && (1..=whole.size - offset).contains(&size);
    ensure!(
        is_inside,
        op,
        ir,
        "cannot have {size} elements at {offset} in a dimension of size {}",
        whole.size
    );
    ensure!(
        !whole.is_scalable || size == whole.size,
        op,
        ir,
        "must take a scalable dimension whole"
    );
    Ok(())
}

fn verify_extract(op: ExtractStridedSliceHandle, ir: &Ir) -> Result {
    let (ctx, offsets, sizes) = (ir.ctx(), op.offsets(ir), op.sizes(ir));
    let whole = dims(ctx, op.source(ir).ty(ir));
    let fits = offsets.len() == sizes.len() && sizes.len() <= whole.len();
    ensure!(fits, op, ir, "needs as many offsets as sizes, and at most {}", whole.len());
    check_strides(*op, ir, op.strides(ir), sizes.len())?;
    for (dim, (offset, size)) in whole.clone().zip(offsets.iter().zip(sizes.iter())) {
        check_inside(*op, ir, dim, offset, size)?;
    }
    let part = sliced(whole, |at| sizes.get(at));
    match has_dims(ctx, op.result(ir).ty(ir), part.clone()) {
        true => Ok(()),
        false => Err(wrong_dims(*op, ir, "a result", part)),
    }
}

fn verify_insert(op: InsertStridedSliceHandle, ir: &Ir) -> Result {
    let (ctx, offsets) = (ir.ctx(), op.offsets(ir));
    let (mut part, whole) =
        (dims(ctx, op.value_to_store(ir).ty(ir)), dims(ctx, op.dest(ir).ty(ir)));
    ensure!(
        offsets.len() == whole.len(),
        op,
        ir,
        "needs {} offsets, but has {}",
        whole.len(),
        offsets.len()
    );
    check_strides(*op, ir, op.strides(ir), part.len())?;
    let Some(leading) = whole.len().checked_sub(part.len()) else {
        return Err(op.error(ir, "cannot insert a vector of a higher rank than its destination"));
    };
    for (at, (dim, offset)) in whole.zip(offsets.iter()).enumerate() {
        match (at >= leading).then(|| part.next()).flatten() {
            Some(inner) => {
                ensure!(
                    inner.is_scalable == dim.is_scalable,
                    op,
                    ir,
                    "needs dimension {at} to scale in both or neither"
                );
                check_inside(*op, ir, dim, offset, inner.size)?;
            }
            None => check_inside(*op, ir, Dim::fixed(dim.size), offset, 1)?,
        }
    }
    Ok(())
}
