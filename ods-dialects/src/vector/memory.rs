//! Loads and stores that map to single instructions, and viewing a buffer as one of vectors.

use ods_runtime::Strides;
use ods_runtime::prelude::*;

use super::shape::{check_indices, check_ranked, element, is_scalable, mask_like, shape};
use super::{MaskableOpInterface, patterns};

type AnyMask = VectorOfNonZeroRankOf<I1>;
type FixedMask = FixedVectorOfNonZeroRankOf<I1>;
type Offsets = VectorOfNonZeroRankOf<(AnyInteger, Index)>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Aligned {
        attributes(alignment: Optional<IntValidAlignment<I64Attr>>);
    }

    class Plain: Aligned {
        attributes(nontemporal: Optional<BoolAttr> = false);
        patterns(patterns::skip_cast);
    }

    class LoadUnder<Lanes>: Aligned + AllElementTypesMatch(base, result) + AllTypesMatch(pass_thru, result) {
        operands(#[effects(MemRead)] base: AnyMemRef, indices: Variadic<Index>);
        operands(mask: Lanes, pass_thru: AnyVectorOfNonZeroRank);
        results(result: AnyVectorOfNonZeroRank);
        format = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
            `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)";
    }

    class StoreUnder<Lanes>: Aligned + AllElementTypesMatch(base, value_to_store) {
        operands(#[effects(MemWrite)] base: AnyMemRef, indices: Variadic<Index>);
        operands(mask: Lanes, value_to_store: AnyVectorOfNonZeroRank);
        format = "$base `[` $indices `]` `,` $mask `,` $value_to_store attr-dict
            `:` type($base) `,` type($mask) `,` type($value_to_store)";
    }

    /// Reads the vector that starts at `indices` and lies along the trailing dimensions of `base`, the last of which has
    /// the stride 1. From a buffer of vectors, it reads one element. What happens out of bounds depends on the target.
    ///
    /// `alignment` promises that the address is a multiple of so many bytes, and `nontemporal` that it is not soon
    /// used again.
    ///
    /// ```mlir
    /// %v = vector.load %m[%i, %j] : memref<100x100xf32>, vector<8xf32>
    /// ```
    pub op Load("vector.load"): Plain {
        operands(#[effects(MemRead)] base: AnyMemRef, indices: Variadic<Index>);
        results(result: AnyVectorOfAnyRank);
        format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
        verify = |op, ir| check_plain(*op, ir, op.base(ir), op.indices(ir), op.result(ir));
    }

    /// Writes a vector to where a [`Load`] with the same operands reads it.
    pub op Store("vector.store"): Plain {
        operands(value_to_store: AnyVectorOfAnyRank, #[effects(MemWrite)] base: AnyMemRef, indices: Variadic<Index>);
        format = "$value_to_store `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value_to_store)";
        verify = |op, ir| check_plain(*op, ir, op.base(ir), op.indices(ir), op.value_to_store(ir));
    }

    /// Reads the lanes that are set in `mask` as a [`Load`] does, and takes the others from `pass_thru`. Their memory is
    /// not touched, and so may be out of bounds.
    pub op MaskedLoad("vector.maskedload"): LoadUnder<AnyMask> + AllShapesMatch(mask, result) {
        verify = |op, ir| check_indices(*op, ir, op.base(ir), op.indices(ir));
        patterns(patterns::unmask_load, patterns::skip_cast);
    }

    /// Writes the lanes that are set in `mask` as a [`Store`] does, and leaves the memory of the others alone.
    pub op MaskedStore("vector.maskedstore"): StoreUnder<AnyMask> + AllShapesMatch(mask, value_to_store) {
        verify = |op, ir| check_indices(*op, ir, op.base(ir), op.indices(ir));
        patterns(patterns::unmask_store, patterns::skip_cast);
    }

    /// Reads one element after another from `indices` on, into the lanes that are set in `mask`. The other lanes are taken
    /// from `pass_thru`, and use up no element.
    pub op ExpandLoad("vector.expandload"): LoadUnder<FixedMask> {
        verify = |op, ir| check_packed(*op, ir, op.base(ir), op.indices(ir), op.mask(ir), op.result(ir));
        patterns(patterns::unmask_expand);
    }

    /// Writes the lanes that are set in `mask` one after another from `indices` on, with no gaps for the others.
    pub op CompressStore("vector.compressstore"): StoreUnder<FixedMask> {
        verify = |op, ir| check_packed(*op, ir, op.base(ir), op.indices(ir), op.mask(ir), op.value_to_store(ir));
        patterns(patterns::unmask_compress);
    }

    /// Reads each lane that is set in `mask` from its own place in a memref or a tensor: as many elements after `offsets`
    /// as that lane of `indices` says. The other lanes are taken from `pass_thru`.
    ///
    /// ```mlir
    /// %v = vector.gather %m[%i] [%steps], %mask, %old
    ///     : memref<?xf32>, vector<8xi32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
    /// ```
    pub op Gather("vector.gather"): Aligned + AllElementTypesMatch(base, result)
        + AllShapesMatch(indices, mask, result) + AllTypesMatch(pass_thru, result)
    {
        operands(#[effects(MemRead)] base: TensorOrMemRef<AnyType>, offsets: Variadic<Index>);
        operands(indices: Offsets, mask: AnyMask, pass_thru: AnyVectorOfNonZeroRank);
        results(result: AnyVectorOfNonZeroRank);
        interfaces(MaskableOpInterface);
        format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
            `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)";
        verify = |op, ir| check_scattered(*op, ir, op.base(ir), op.offsets(ir));
        patterns(patterns::drop_idle_gather);
    }

    /// Writes each lane that is set in `mask` to where a [`Gather`] with the same operands reads it. For a tensor, the
    /// result is the updated one. If two such lanes have one index, what is written there is undefined.
    pub op Scatter("vector.scatter"): Aligned + AllElementTypesMatch(base, value_to_store)
        + AllShapesMatch(indices, mask, value_to_store)
    {
        operands(#[effects(MemWrite)] base: TensorOrMemRef<AnyType>, offsets: Variadic<Index>);
        operands(indices: Offsets, mask: AnyMask, value_to_store: AnyVectorOfNonZeroRank);
        results(result: Optional<AnyRankedTensor>);
        format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $value_to_store attr-dict
            `:` type($base) `,` type($indices) `,` type($mask) `,` type($value_to_store) (`->` type($result)^)?";
        verify = |op, ir| check_scattered(*op, ir, op.base(ir), op.offsets(ir));
        patterns(patterns::drop_idle_scatter);
    }

    /// Views a contiguous buffer of a static shape as one whose trailing dimensions are those of its elements.
    ///
    /// ```mlir
    /// %whole = vector.type_cast %m : memref<4x8xf32> to memref<vector<4x8xf32>>
    /// ```
    pub op TypeCast("vector.type_cast"): Pure {
        operands(memref: AnyStaticShapeMemRef);
        results(result: AnyMemRef);
        format = "$memref attr-dict `:` type($memref) `to` type($result)";
        verify = verify_type_cast;
    }
}

impl MaskableOpInterface for GatherHandle {
    fn mask_type(&self, ir: &Ir) -> Option<Type> {
        Some(mask_like(self.indices(ir), ir))
    }
}

/// Checks that a [`Load`] or a [`Store`] can move `vector`.
pub(super) fn check_plain(
    op: OpId,
    ir: &Ir,
    base: Value,
    indices: &[Value],
    vector: Value,
) -> Result {
    let (ctx, memref, stored) = (ir.ctx(), base.ty(ir), element(base, ir));
    let is_single = !is_scalable(vector, ir) && shape(vector, ir).iter().all(|&size| size == 1);
    let has_dense_rows = memref.layout(ctx).is_none()
        || memref.may_have_unregistered_layout(ctx)
        || memref
            .strides(ctx)
            .is_some_and(|layout| layout.strides.last().is_none_or(|&last| last == 1));
    ensure!(is_single || has_dense_rows, op, ir, "needs a memref whose last stride is 1");
    let has_room = shape(vector, ir).len() <= shape(base, ir).len();
    ensure!(has_room, op, ir, "needs a memref of at least the rank of its vector");
    let fits = stored == vector.ty(ir) || stored == element(vector, ir);
    ensure!(fits, op, ir, "needs a memref of its vector's type, or of that vector's elements");
    check_indices(op, ir, base, indices)
}

fn check_packed(
    op: OpId,
    ir: &Ir,
    base: Value,
    indices: &[Value],
    mask: Value,
    vector: Value,
) -> Result {
    ensure!(
        shape(mask, ir)[0] == shape(vector, ir)[0],
        op,
        ir,
        "needs a mask as long as its vector"
    );
    check_indices(op, ir, base, indices)
}

fn check_scattered(op: OpId, ir: &Ir, base: Value, offsets: &[Value]) -> Result {
    check_ranked(op, ir, base)?;
    check_indices(op, ir, base, offsets)
}

fn verify_type_cast(op: TypeCastHandle, ir: &Ir) -> Result {
    let (ctx, ends) = (ir.ctx(), [op.memref(ir), op.result(ir)]);
    let [source, result] = ends.map(|end| end.ty(ir));
    // In one dimension, `strided<[1]>` is the default layout too.
    let is_plain = |ty: Type| {
        ty.layout(ctx).is_none_or(|layout| layout.as_strided(ctx) == Some((&[1], 0)))
            || ty.may_have_unregistered_layout(ctx)
    };
    let is_contiguous = is_plain(source)
        || source.strides(ctx) == Some(Strides::contiguous(shape(op.memref(ir), ir)));
    ensure!(is_contiguous, op, ir, "needs a contiguous memref with no offset");
    ensure!(is_plain(result), op, ir, "needs a result with the default layout");
    let [from, to] = ends.map(|end| end.ty(ir).memory_space(ctx));
    ensure!(from == to, op, ir, "must keep the memory space");
    let [from, to] = ends.map(|end| element(end, ir).element_type_or_self(ctx));
    ensure!(from == to, op, ir, "must keep the scalar type");
    let [from, to] = ends.map(|end| {
        let inner = Some(element(end, ir)).filter(|inner| inner.is_vector(ctx));
        shape(end, ir).iter().chain(inner.and_then(|inner| inner.shape(ctx)).unwrap_or_default())
    });
    ensure!(
        from.eq(to),
        op,
        ir,
        "must keep the sizes of the memref followed by those of its elements"
    );
    Ok(())
}
