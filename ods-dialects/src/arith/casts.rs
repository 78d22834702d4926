//! Conversions between number types.

use std::cmp::Ordering;

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;
use ods_runtime::{FloatFormat, Rounding};

use super::formats::{holds_every_value, if_representable};
use super::patterns::{CASTS, merge_extensions};
use super::poison::map_constants;
use super::{FastMath, Overflow, RoundingMode};
use crate::integers::{SIGNED, UNSIGNED};

type IndexCastable = (SignlessIntegerOrIndexLike, MemRefOf<AnySignlessIntegerOrIndex>);
type Bitcastable = (SignlessIntegerOrFloatLike, MemRefOf<(AnySignlessInteger, AnyFloat)>);

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Cast<From, To>: Pure + ElementwiseMappable + SameShapeCast + SameOperandsAndResultShape {
        operands(#[rename = "in"] input: From);
        results(#[rename = "out"] output: To);
        format = "$input attr-dict `:` type($input) `to` type($output)";
        rules(CASTS);
    }
    class IntegerCast<T>: Cast<T, T> { interfaces(InferIntRangeInterface); }
    class Scaling: Pure + ElementwiseMappable + SameShapeCast {
        operands(#[rename = "in"] input: FloatLike, scale: FloatLike);
        results(#[rename = "out"] output: FloatLike);
    }

    /// Widens an integer, copying its sign.
    ///
    /// The result must have more bits than the operand. A vector or tensor is converted element by element, and keeps
    /// its shape.
    ///
    /// ```mlir
    /// %r = arith.extsi %a : i8 to i32
    /// ```
    pub op ExtSI("arith.extsi"): IntegerCast<SignlessIntegerLike> {
        verify = widens;
        fold = resize::<SIGNED>;
        patterns(merge_extensions);
    }
    /// Widens an integer, filling with zeros.
    ///
    /// The result must have more bits than the operand. A vector or tensor is converted element by element, and keeps
    /// its shape.
    ///
    /// ```mlir
    /// %r = arith.extui %a : i8 to i32
    /// ```
    pub op ExtUI("arith.extui"): IntegerCast<SignlessIntegerLike> {
        verify = widens;
        fold = resize::<UNSIGNED>;
        patterns(merge_extensions);
    }
    /// Narrows an integer, dropping its high bits.
    ///
    /// The result must have fewer bits than the operand. With `overflow<nsw>` or `overflow<nuw>`, it is poison if it
    /// differs from the operand as a signed or as an unsigned number. A vector or tensor is converted element by
    /// element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.trunci %a : i32 to i8
    /// ```
    pub op TruncI("arith.trunci"): IntegerCast<SignlessIntegerLike> {
        attributes(#[rename = "overflowFlags"] overflow: Overflow = Overflow::NONE);
        format = "$input (`overflow` `` $overflow^)? attr-dict `:` type($input) `to` type($output)";
        verify = narrows;
        fold = truncate;
    }
    /// Widens a float.
    ///
    /// The result must have more bits than the operand. A vector or tensor is converted element by element, and keeps
    /// its shape.
    ///
    /// ```mlir
    /// %r = arith.extf %a : f16 to f32
    /// ```
    pub op ExtF("arith.extf"): Cast<FloatLike, FloatLike> {
        attributes(fastmath: Optional<FastMath>);
        format = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($output)";
        verify = widens;
        fold = extend_float;
    }
    /// Narrows a float, rounding it.
    ///
    /// The result must have fewer bits than the operand. Without a rounding mode, it is the nearest. A vector or tensor
    /// is converted element by element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.truncf %a toward_zero : f32 to f16
    /// ```
    pub op TruncF("arith.truncf"): Cast<FloatLike, FloatLike> {
        attributes(roundingmode: Optional<RoundingMode>, fastmath: Optional<FastMath>);
        format = "$input ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($output)";
        verify = narrows;
        fold = |op, ir| convert_float(*op, ir, op.roundingmode(ir));
    }
    /// Widens a float and multiplies it by a power of two.
    ///
    /// The second operand is the scale, of which only the exponent counts; it has the shape of the first. A NaN in
    /// either gives a NaN. This unpacks block-scaled formats.
    ///
    /// ```mlir
    /// %r = arith.scaling_extf %a, %scale : f4E2M1FN, f8E8M0FNU to f32
    /// ```
    pub op ScalingExtF("arith.scaling_extf"): Scaling {
        attributes(fastmath: Optional<FastMath>);
        format = "$input `,` $scale (`fastmath` `` $fastmath^)? \
            attr-dict `:` type($input) `,` type($scale) `to` type($output)";
        verify = widens;
    }
    /// Divides a float by a power of two and narrows it.
    ///
    /// The second operand is the scale, of which only the exponent counts; it has the shape of the first. A NaN in
    /// either gives a NaN. This packs block-scaled formats.
    ///
    /// ```mlir
    /// %r = arith.scaling_truncf %a, %scale : f32, f8E8M0FNU to f4E2M1FN
    /// ```
    pub op ScalingTruncF("arith.scaling_truncf"): Scaling {
        attributes(roundingmode: Optional<RoundingMode>, fastmath: Optional<FastMath>);
        format = "$input `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? \
            attr-dict `:` type($input) `,` type($scale) `to` type($output)";
        verify = narrows;
    }
    /// The float nearest to a signed integer.
    ///
    /// The two types may have any widths. A vector or tensor is converted element by element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.sitofp %a : i32 to f32
    /// ```
    pub op SIToFP("arith.sitofp"): Cast<SignlessIntegerLike, FloatLike> { fold = to_float::<SIGNED>; }
    /// The float nearest to an unsigned integer.
    ///
    /// The two types may have any widths. A vector or tensor is converted element by element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.uitofp %a : i32 to f32
    /// ```
    pub op UIToFP("arith.uitofp"): Cast<SignlessIntegerLike, FloatLike> { fold = to_float::<UNSIGNED>; }
    /// A float as a signed integer, rounded towards zero.
    ///
    /// The result is poison if the operand is a NaN, or does not fit. A vector or tensor is converted element by
    /// element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.fptosi %a : f32 to i32
    /// ```
    pub op FPToSI("arith.fptosi"): Cast<FloatLike, SignlessIntegerLike> { fold = to_integer::<SIGNED>; }
    /// A float as an unsigned integer, rounded towards zero.
    ///
    /// The result is poison if the operand is a NaN, or does not fit. A vector or tensor is converted element by
    /// element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.fptoui %a : f32 to i32
    /// ```
    pub op FPToUI("arith.fptoui"): Cast<FloatLike, SignlessIntegerLike> { fold = to_integer::<UNSIGNED>; }
    /// Converts between an index and a signed integer.
    ///
    /// Exactly one side is an index. It widens by copying the sign, and narrows by dropping high bits. A vector or
    /// tensor is converted element by element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.index_cast %a : i32 to index
    /// ```
    pub op IndexCast("arith.index_cast"): IntegerCast<IndexCastable> {
        verify = has_one_index;
        fold = cast_index::<SIGNED>;
    }
    /// Converts between an index and an unsigned integer.
    ///
    /// Exactly one side is an index. It widens by filling with zeros, and narrows by dropping high bits. A vector or
    /// tensor is converted element by element, and keeps its shape.
    ///
    /// ```mlir
    /// %r = arith.index_castui %a : i32 to index
    /// ```
    pub op IndexCastUI("arith.index_castui"): IntegerCast<IndexCastable> {
        verify = has_one_index;
        fold = cast_index::<UNSIGNED>;
    }
    /// The same bits as another type of the same width.
    ///
    /// Each side is a signless integer or a float. A vector or tensor is converted element by element, and keeps its
    /// shape.
    ///
    /// ```mlir
    /// %r = arith.bitcast %a : f32 to i32
    /// ```
    pub op Bitcast("arith.bitcast"): Cast<Bitcastable, Bitcastable> {
        verify = |op, ir| compare_widths(*op, ir, Ordering::Equal, "as wide as");
        fold = bitcast;
    }
}

/// A cast of tensors keeps their sizes and their encoding exactly.
struct SameShapeCast;

impl OpTrait for SameShapeCast {
    fn verify(op: OpId, ir: &Ir) -> Result {
        let (ctx, (from, to)) = (ir.ctx(), types(op, ir));
        let is_unranked = |ty: Type| ty.is_tensor(ctx) && ty.rank(ctx).is_none();
        ensure!(!is_unranked(from) && !is_unranked(to), op, ir, "cannot cast an unranked tensor");
        let sizes = |ty: Type| ty.shape(ctx).filter(|_| ty.is_tensor(ctx)).unwrap_or_default();
        // `==` calls `memcmp`, which some processors take very long over if the lists are empty.
        let same_sizes = sizes(from).iter().eq(sizes(to));
        ensure!(
            from.is_shaped(ctx) == to.is_shaped(ctx) && same_sizes,
            op,
            ir,
            "cannot change the shape"
        );
        ensure!(from.encoding(ctx) == to.encoding(ctx), op, ir, "cannot change the encoding");
        Ok(())
    }
}

fn types(op: OpId, ir: &Ir) -> (Type, Type) {
    (op.operands(ir)[0].ty(ir), op.results(ir)[0].ty(ir))
}

fn elements(op: OpId, ir: &Ir) -> (Type, Type) {
    let (from, to) = types(op, ir);
    (from.element_type_or_self(ir.ctx()), to.element_type_or_self(ir.ctx()))
}

fn compare_widths(op: OpId, ir: &Ir, wanted: Ordering, words: &str) -> Result {
    let (ctx, (from, to)) = (ir.ctx(), elements(op, ir));
    let fits = to.bit_width(ctx).cmp(&from.bit_width(ctx)) == wanted;
    ensure!(
        fits,
        op,
        ir,
        "must have a result {words} its operand, but goes from '{}' to '{}'",
        from.display(ctx),
        to.display(ctx)
    );
    Ok(())
}

fn widens(op: OpId, ir: &Ir) -> Result {
    compare_widths(op, ir, Ordering::Greater, "wider than")
}

fn narrows(op: OpId, ir: &Ir) -> Result {
    compare_widths(op, ir, Ordering::Less, "narrower than")
}

fn has_one_index(op: OpId, ir: &Ir) -> Result {
    let (from, to) = elements(op, ir);
    ensure!(
        (from == Type::INDEX) != (to == Type::INDEX),
        op,
        ir,
        "must go from an index to an integer, or back"
    );
    Ok(())
}

/// The operand of the cast that made `op`'s operand, if `is_undone` by `op` and of the type of its result.
fn undone(op: OpId, ir: &Ir, is_undone: impl Fn(OpId) -> bool) -> Option<Folded> {
    let origin =
        op.operands(ir)[0].defining_op(ir).filter(|inner| is_undone(*inner))?.operands(ir)[0];
    (origin.ty(ir) == types(op, ir).1).then_some(origin.into())
}

fn resize<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let width = elements(op, ir).1.constant_width(ir.ctx())?;
    map_constants(op, ir, |[value]: [Int; 1]| Some(value.resize(width, IS_SIGNED)))
}

fn truncate(op: OpId, ir: &Ir) -> Option<Folded> {
    resize::<UNSIGNED>(op, ir).or_else(|| {
        undone(op, ir, |inner| inner.is::<ExtSIHandle>(ir) || inner.is::<ExtUIHandle>(ir))
    })
}

fn cast_index<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    // A detour through the other type loses nothing if that is at least as wide.
    let (from, to) = elements(op, ir);
    let is_lossless = from.constant_width(ir.ctx()) >= to.constant_width(ir.ctx());
    resize::<IS_SIGNED>(op, ir)
        .or_else(|| undone(op, ir, |inner| is_lossless && inner.name(ir) == op.name(ir)))
}

/// Where both casts allow contraction, the rounding between them may be left out.
fn extend_float(op: ExtFHandle, ir: &Ir) -> Option<Folded> {
    let contracts =
        |flags: Option<FastMath>| flags.is_some_and(|flags| flags.contains(FastMath::CONTRACT));
    convert_float(*op, ir, None).or_else(|| {
        undone(*op, ir, |inner| {
            let narrowing = inner.cast::<TruncFHandle>(ir);
            contracts(op.fastmath(ir))
                && narrowing.is_some_and(|inner| contracts(inner.fastmath(ir)))
        })
    })
}

fn convert_float(op: OpId, ir: &Ir, mode: Option<RoundingMode>) -> Option<Folded> {
    let (to, rounding) = (
        elements(op, ir).1,
        match mode {
            None | Some(RoundingMode::ToNearestEven) => Rounding::NearestEven,
            Some(RoundingMode::ToNearestAway) => Rounding::NearestAway,
            Some(RoundingMode::Downward) => Rounding::Down,
            Some(RoundingMode::Upward) => Rounding::Up,
            Some(RoundingMode::TowardZero) => Rounding::TowardZero,
        },
    );
    // Without a mode it is the target that picks one. Targets also disagree on how the small formats round.
    let may_round = mode.is_some() && [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&to);
    let constant = map_constants(op, ir, |[value]: [Float; 1]| {
        let (converted, is_exact) = value.convert(to.as_float(ir.ctx())?, rounding);
        (is_exact || may_round).then_some(converted)
    });
    let is_lossless = |extension: OpId| {
        let (narrow, wide) = elements(extension, ir);
        let formats = wide.as_float(ir.ctx()).zip(narrow.as_float(ir.ctx()));
        formats.is_some_and(|(wide, narrow)| holds_every_value(wide, narrow))
    };
    constant.or_else(|| undone(op, ir, |inner| inner.is::<ExtFHandle>(ir) && is_lossless(inner)))
}

fn to_float<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let format = elements(op, ir).1.as_float(ir.ctx())?;
    map_constants(op, ir, |[value]: [Int; 1]| {
        let nearest = |format| Float::from_int(format, &value, IS_SIGNED);
        if_representable(nearest(format), || nearest(FloatFormat::F128))
    })
}

fn to_integer<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let width = elements(op, ir).1.constant_width(ir.ctx())?;
    map_constants(op, ir, |[value]: [Float; 1]| value.to_int(width, IS_SIGNED))
}

fn bitcast(op: OpId, ir: &Ir) -> Option<Folded> {
    let ((from, to), width) = (elements(op, ir), elements(op, ir).1.bit_width(ir.ctx())?);
    let constant = match (from.as_float(ir.ctx()), to.as_float(ir.ctx())) {
        _ if from == to && types(op, ir).0 == types(op, ir).1 => Some(op.operands(ir)[0].into()),
        (Some(_), Some(format)) => map_constants(op, ir, |[value]: [Float; 1]| {
            Some(Float::from_bits(format, value.to_bits()))
        }),
        (Some(_), None) => map_constants(op, ir, |[value]: [Float; 1]| {
            Some(Int::from_le_bytes(width, &value.to_bits().to_le_bytes()))
        }),
        (None, format) => map_constants(op, ir, |[value]: [Int; 1]| {
            let mut bytes = Vec::new();
            value.write_le_bytes(&mut bytes);
            Some(Float::from_le_bytes(format?, &bytes))
        }),
    };
    constant.or_else(|| undone(op, ir, |inner| inner.is::<BitcastHandle>(ir)))
}
