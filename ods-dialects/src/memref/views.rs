//! Ops that give another view of the same memory.

use ods_runtime::prelude::*;
use ods_runtime::{AffineMap, Strides};

use super::fold;
use super::layout::{
    self, any_unknown, check_identity_layout, check_same_space, strides_of, wrong_layout,
};
use crate::shapes::{
    check_dynamic_sizes, check_output_shape, check_reassociation, check_same_element,
    check_shape_operand, compatible, shape, show, slice_of,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Promises that a buffer is aligned to this many bytes.
    ///
    /// The result is the same buffer, and carries the promise to its users. The number is a power of two. If the
    /// promise is false, the behaviour is undefined.
    ///
    /// ```mlir
    /// %aligned = memref.assume_alignment %m, 16 : memref<?xf32>
    /// ```
    pub op AssumeAlignment("memref.assume_alignment"): Pure + SameOperandsAndResultType {
        operands(memref: AnyMemRef);
        attributes(alignment: IntValidAlignment<I32Attr>);
        results(result: AnyMemRef);
        format = "$memref `,` $alignment attr-dict `:` type($memref)";
        result_names = "assume_align";
    }

    /// Promises that no two of these buffers overlap.
    ///
    /// The results are the same buffers, and carry the promise to their users. If it is false, the behaviour is
    /// undefined.
    ///
    /// ```mlir
    /// %x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<?xf32>
    /// ```
    pub op DistinctObjects("memref.distinct_objects"): Pure {
        operands(#[non_empty] inputs: Variadic<AnyMemRef>);
        results(outputs: Variadic<AnyMemRef>);
        format = "$inputs attr-dict `:` type($inputs)";
        infer = |op, ir| Ok(ir.types_of(op.inputs(ir)));
    }

    class Conversion: Pure + MemRefsNormalizable + SameOperandsAndResultShape + SameOperandsAndResultElementType {
        operands(source: AnyRankedOrUnrankedMemRef);
        results(dest: AnyRankedOrUnrankedMemRef);
        format = "$source attr-dict `:` type($source) `to` type($dest)";
    }

    /// Adds to, or takes from, what the type says about the rank, sizes and strides.
    ///
    /// The result is the same buffer, with the same element type and memory space. What both types state must agree,
    /// and at least one is ranked. If the buffer is not as the new type says, the behaviour is undefined.
    ///
    /// ```mlir
    /// %any = memref.cast %m : memref<4xf32> to memref<?xf32>
    /// ```
    pub op Cast("memref.cast"): Conversion {
        result_names = "cast";
        verify = verify_cast;
        fold = fold::cast;
    }

    /// Names the same memory in another memory space.
    ///
    /// The two types differ in nothing else. Which spaces can be cast to which is up to the target.
    ///
    /// ```mlir
    /// %global = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32>
    /// ```
    pub op MemorySpaceCast("memref.memory_space_cast"): Conversion {
        result_names = "memspacecast";
        verify = verify_space_cast;
        fold = fold::space_cast;
    }

    class Strided<Source, Outcome>: Pure {
        operands(source: Source, offsets: Variadic<Index>, sizes: Variadic<Index>, strides: Variadic<Index>);
        attributes(
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        );
        results(result: Outcome);
    }

    /// Views a buffer's memory with a new offset, sizes and strides, whatever the old ones were.
    ///
    /// They count elements from the start of the allocation, not from the offset of `source`. Each is a constant or a
    /// value, and must agree with the type of the result. Nothing is copied.
    ///
    /// ```mlir
    /// %v = memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [4, 1]
    ///   : memref<?xf32> to memref<?x4xf32>
    /// ```
    pub op ReinterpretCast("memref.reinterpret_cast"):
        Strided<AnyRankedOrUnrankedMemRef, AnyStridedMemRef> + MemRefsNormalizable
    {
        format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,`
            `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,`
            `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)";
        result_names = "reinterpret_cast";
        verify = verify_reinterpret;
    }

    /// Views a part of a buffer. The result may leave out dimensions of size one.
    ///
    /// The three lists give an offset, a size and a stride for each dimension of `source`, as constants or values. The
    /// part must lie within bounds. Nothing is copied, so the layout of the result follows from that of `source`.
    ///
    /// ```mlir
    /// %row = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    /// ```
    pub op SubView("memref.subview"): Strided<AnyMemRef, AnyMemRef> {
        format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
            custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)";
        result_names = "subview";
        verify = verify_subview;
        fold = fold::subview;
    }

    /// Views a contiguous buffer with the sizes that another buffer holds.
    ///
    /// `shape` has one integer or index for each dimension of the result, which is unranked if their number is dynamic.
    /// Neither type has a layout. If the number of elements changes, the behaviour is undefined.
    ///
    /// ```mlir
    /// %v = memref.reshape %m(%shape) : (memref<12xf32>, memref<2xindex>) -> memref<?x?xf32>
    /// ```
    pub op Reshape("memref.reshape"): AlwaysSpeculatable {
        operands(source: AnyRankedOrUnrankedMemRef);
        operands(#[effects(MemRead)] shape: MemRefRankOf<AnySignlessIntegerOrIndex, Num<1>>);
        results(result: AnyRankedOrUnrankedMemRef);
        format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
        result_names = "reshape";
        verify = |op, ir| {
            check_same_element(op, ir, op.source(ir), op.result(ir))?;
            check_identity_layout(op, ir, &[op.source(ir), op.result(ir)])?;
            check_shape_operand(op, ir, op.shape(ir), op.result(ir))
        };
    }

    class Regrouping: Pure {
        operands(src: AnyStridedMemRef);
        attributes(reassociation: IndexListArrayAttr);
        results(result: AnyStridedMemRef);
    }

    /// Joins each group of neighbouring dimensions into one.
    ///
    /// The groups list all dimensions of the type of higher rank, in order. The result is a view, so the dimensions of
    /// each group must be contiguous in memory; where dynamic strides hide that they are not, the behaviour is
    /// undefined.
    ///
    /// ```mlir
    /// %v = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
    /// ```
    pub op CollapseShape("memref.collapse_shape"): Regrouping {
        format = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
        result_names = "collapse_shape";
        verify = verify_collapse;
        fold = fold::collapse;
    }

    /// Splits each dimension into a group of dimensions.
    ///
    /// The groups list all dimensions of the type of higher rank, in order. `output_shape` gives every size of the
    /// result, and those of a group must multiply to the size that it splits. The result is a view.
    ///
    /// ```mlir
    /// %v = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
    /// ```
    pub op ExpandShape("memref.expand_shape"): Regrouping {
        operands(output_shape: Variadic<Index>);
        attributes(static_output_shape: DenseI64ArrayAttr);
        format = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
            attr-dict `:` type($src) `into` type($result)";
        result_names = "expand_shape";
        verify = verify_expand;
    }

    /// Views a buffer with its dimensions in another order.
    ///
    /// The map is a permutation, whose results say which dimension of the source each of the result is. Only the
    /// strides change.
    ///
    /// ```mlir
    /// %v = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
    /// ```
    pub op Transpose("memref.transpose"): Pure {
        operands(source: AnyStridedMemRef);
        attributes(permutation: AffineMapAttr);
        results(result: AnyStridedMemRef);
        format = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)";
        result_names = "transpose";
        verify = verify_transpose;
        fold = fold::transpose;
    }

    /// Views a buffer of bytes, from some byte on, as a contiguous buffer of any type.
    ///
    /// The source is a memref of `i8` of rank 1. After the shift in bytes comes a size for each `?` of the result.
    /// Neither type has a layout, and both are in one memory space.
    ///
    /// ```mlir
    /// %v = memref.view %bytes[%shift][%n] : memref<2048xi8> to memref<?x4xf32>
    /// ```
    pub op View("memref.view"): Pure {
        operands(source: MemRefRankOf<I8, Num<1>>, byte_shift: Index, sizes: Variadic<Index>);
        results(result: AnyMemRef);
        format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)";
        result_names = "view";
        verify = |op, ir| {
            check_identity_layout(op, ir, &[op.source(ir), op.result(ir)])?;
            check_same_space(op, ir, op.source(ir), op.result(ir))?;
            check_dynamic_sizes(op, ir, op.result(ir), op.sizes(ir))
        };
    }
}

fn check_same_contents(
    op: impl Into<OpId> + Copy,
    ir: &Ir,
    source: Value,
    result: Value,
) -> Result {
    check_same_element(op, ir, source, result)?;
    check_same_space(op, ir, source, result)
}

fn verify_cast(op: CastHandle, ir: &Ir) -> Result {
    let (ctx, source, dest) = (ir.ctx(), op.source(ir), op.dest(ir));
    let (from, to) = (source.ty(ir), dest.ty(ir));
    ensure!(from.rank(ctx).or(to.rank(ctx)).is_some(), op, ir, "needs a rank on at least one side");
    if from.rank(ctx) == to.rank(ctx)
        && from.layout(ctx) != to.layout(ctx)
        && !any_unknown(ir, &[source, dest])
    {
        let (a, b) = (strides_of(op, ir, source)?, strides_of(op, ir, dest)?);
        let strides_agree = a.strides.iter().zip(&b.strides).all(|(&a, &b)| compatible(a, b));
        ensure!(
            strides_agree && compatible(a.offset, b.offset),
            op,
            ir,
            "cannot change a known stride or offset"
        );
    }
    check_same_space(op, ir, source, dest)
}

fn verify_space_cast(op: MemorySpaceCastHandle, ir: &Ir) -> Result {
    let (ctx, sides) = (ir.ctx(), [op.source(ir), op.dest(ir)]);
    let [from, to] = sides.map(|memref| memref.ty(ir));
    let keeps_layout = from.layout(ctx) == to.layout(ctx) || any_unknown(ir, &sides);
    ensure!(
        keeps_layout && from.shape(ctx) == to.shape(ctx),
        op,
        ir,
        "can change only the memory space"
    );
    Ok(())
}

/// Whether a type has each of these numbers, or a `?` in its place.
fn allows(in_type: &[i64], given: &[i64]) -> bool {
    in_type.iter().zip(given).all(|(&known, &given)| known == DYNAMIC || known == given)
}

fn verify_reinterpret(op: ReinterpretCastHandle, ir: &Ir) -> Result {
    let (slice, result) = (slice_of!(op, ir), op.result(ir));
    slice.check_lists(op.into(), ir, 1, shape(result, ir).len())?;
    check_same_contents(op, ir, op.source(ir), result)?;
    ensure!(
        allows(shape(result, ir), slice.sizes),
        op,
        ir,
        "must have a result of the sizes {}",
        show(slice.sizes)
    );
    if any_unknown(ir, &[result]) {
        return Ok(());
    }
    let found = strides_of(op, ir, result)?;
    if allows(&found.strides, slice.strides) && allows(&[found.offset], slice.offsets) {
        return Ok(());
    }
    Err(wrong_layout(
        op,
        ir,
        &Strides { strides: slice.strides.to_vec(), offset: slice.offsets[0] },
    ))
}

fn verify_subview(op: SubViewHandle, ir: &Ir) -> Result {
    let (slice, source, result) = (slice_of!(op, ir), op.source(ir), op.result(ir));
    slice.check_within(op.into(), ir, shape(source, ir), shape(result, ir))?;
    check_same_contents(op, ir, source, result)?;
    if any_unknown(ir, &[source, result]) {
        return Ok(());
    }
    let (wanted, found) =
        (layout::sliced(&strides_of(op, ir, source)?, &slice), strides_of(op, ir, result)?);
    let fits = found == wanted
        || found.offset == wanted.offset
            && layout::drops_only_units(slice.sizes, &wanted.strides, &found.strides);
    if fits { Ok(()) } else { Err(wrong_layout(op, ir, &wanted)) }
}

/// Checks the result of regrouping: contiguous if the source is, and otherwise with the `strides` that follow from it.
fn check_regrouped(
    op: OpId,
    ir: &Ir,
    source: Value,
    result: Value,
    strides: impl FnOnce(&Strides) -> Option<Strides>,
) -> Result {
    let ctx = ir.ctx();
    check_same_contents(op, ir, source, result)?;
    ensure!(
        !shape(result, ir).is_empty() && !shape(source, ir).is_empty()
            || [source, result].iter().all(|side| side
                .ty(ir)
                .static_shape(ctx)
                .is_some_and(|sizes| sizes.iter().all(|&size| size == 1))),
        op,
        ir,
        "can have rank 0 on one side only if every size on the other is 1"
    );
    if any_unknown(ir, &[source, result]) {
        return Ok(());
    }
    if layout::has_identity_layout(ctx, source.ty(ir)) {
        ensure!(
            result.ty(ir).layout(ctx).is_none(),
            op,
            ir,
            "must have a result without a layout, as its source is contiguous"
        );
        return Ok(());
    }
    let wanted = strides(&strides_of(op, ir, source)?)
        .ok_or_else(|| op.error(ir, "cannot join dimensions that are not contiguous"))?;
    let found = result.ty(ir).layout(ctx).and_then(|layout| layout.as_strided(ctx));
    if found == Some((&wanted.strides, wanted.offset)) {
        Ok(())
    } else {
        Err(wrong_layout(op, ir, &wanted))
    }
}

fn verify_collapse(op: CollapseShapeHandle, ir: &Ir) -> Result {
    let (source, result) = (op.src(ir), op.result(ir));
    let groups = check_reassociation(
        op.into(),
        ir,
        op.reassociation(ir),
        shape(result, ir),
        shape(source, ir),
    )?;
    let strides = |before: &Strides| layout::collapsed(before, shape(source, ir), &groups);
    check_regrouped(op.into(), ir, source, result, strides)
}

fn verify_expand(op: ExpandShapeHandle, ir: &Ir) -> Result {
    let (source, result, given) = (op.src(ir), op.result(ir), op.static_output_shape(ir));
    let sizes = shape(result, ir);
    let groups =
        check_reassociation(op.into(), ir, op.reassociation(ir), shape(source, ir), sizes)?;
    check_output_shape(op.into(), ir, given, op.output_shape(ir).len(), sizes)?;
    ensure!(allows(sizes, given), op, ir, "must have a result of the sizes {}", show(given));
    let strides = |before: &Strides| Some(layout::expanded(before, sizes, &groups));
    check_regrouped(op.into(), ir, source, result, strides)
}

fn verify_transpose(op: TransposeHandle, ir: &Ir) -> Result {
    let (source, result) = (op.source(ir), op.result(ir));
    let rank = shape(source, ir).len();
    let Some(order) =
        op.permutation(ir).as_permutation(ir.ctx()).filter(|order| order.len() == rank)
    else {
        return Err(op.error(ir, format_args!("needs a permutation of {rank} dimensions")));
    };
    let permuted = |list: &[i64]| order.iter().map(|&dim| list[dim as usize]).collect::<Vec<_>>();
    let sizes = permuted(shape(source, ir));
    ensure!(shape(result, ir) == sizes, op, ir, "must have a result of the sizes {}", show(&sizes));
    check_same_contents(op, ir, source, result)?;
    if any_unknown(ir, &[source, result]) {
        return Ok(());
    }
    let before = strides_of(op, ir, source)?;
    let wanted = Strides { strides: permuted(&before.strides), offset: before.offset };
    if strides_of(op, ir, result)? == wanted { Ok(()) } else { Err(wrong_layout(op, ir, &wanted)) }
}

/// An affine map without `affine_map<` and `>` around it.
struct BareMap;

impl BareMap {
    fn parse(parser: &mut OpParser) -> Result<AffineMap> {
        parser.affine_map()
    }

    fn print(printer: &mut OpPrinter, map: AffineMap) {
        printer.affine_map(map);
    }
}
