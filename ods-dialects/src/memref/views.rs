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
    pub op AssumeAlignment("memref.assume_alignment"): Pure + SameOperandsAndResultType {
        operands(memref: AnyMemRef);
        attributes(alignment: IntValidAlignment<I32Attr>);
        results(result: AnyMemRef);
        format = "$memref `,` $alignment attr-dict `:` type($memref)";
        result_names = "assume_align";
    }

    /// Promises that no two of these buffers overlap.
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
    pub op Cast("memref.cast"): Conversion {
        result_names = "cast";
        verify = verify_cast;
        fold = fold::cast;
    }

    /// Names the same memory in another memory space.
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
    pub op SubView("memref.subview"): Strided<AnyMemRef, AnyMemRef> {
        format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
            custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)";
        result_names = "subview";
        verify = verify_subview;
        fold = fold::subview;
    }

    /// Views a contiguous buffer with the sizes that another buffer holds.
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
    pub op CollapseShape("memref.collapse_shape"): Regrouping {
        format = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
        result_names = "collapse_shape";
        verify = verify_collapse;
        fold = fold::collapse;
    }

    /// Splits each dimension into a group of dimensions.
    pub op ExpandShape("memref.expand_shape"): Regrouping {
        operands(output_shape: Variadic<Index>);
        attributes(static_output_shape: DenseI64ArrayAttr);
        format = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
            attr-dict `:` type($src) `into` type($result)";
        result_names = "expand_shape";
        verify = verify_expand;
    }

    /// Views a buffer with its dimensions in another order.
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
