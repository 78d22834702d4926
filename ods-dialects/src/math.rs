//! The `math` dialect: functions beyond basic arithmetic.
//!
//! Only functions with one exact answer are folded. The others depend on the target's library.

use ods_runtime::Rounding;
use ods_runtime::prelude::*;

use crate::arith::elementwise::map_constants;
use crate::arith::{self, FastMath, i1_like};

/// The `math` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "math", depends(arith::ArithDialect), interfaces(Inliner, MaterializeConstant))]
#[dialect(ops(
    Acos, Acosh, Asin, Asinh, Atan, Atanh, Cbrt, Cos, Cosh, Erf, Erfc, Exp, Exp2, ExpM1
))]
#[dialect(ops(Log, Log10, Log1p, Log2, Rsqrt, Sin, Sinh, Tan, Tanh, Sqrt, SinCos))]
#[dialect(ops(
    AbsF, Ceil, Floor, Round, RoundEven, Trunc, Atan2, CopySign, PowF, FPowI, Fma, ClampF
))]
#[dialect(ops(IsFinite, IsInf, IsNaN, IsNormal, AbsI, Ctlz, Cttz, CtPop, IPowI))]
pub struct MathDialect;

impl Inliner for MathDialect {}

impl MaterializeConstant for MathDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        arith::materialize(builder, value, ty)
    }
}

type IntegerLike = SignlessIntegerOrIndexLike;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class OnFloats: Pure + ElementwiseMappable {
        attributes(fastmath: FastMath = FastMath::NONE);
    }
    class FloatResult: OnFloats + SameOperandsAndResultType {
        results(result: FloatLike);
    }
    class Unary: FloatResult {
        operands(operand: FloatLike);
        format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    class ToWhole<MODE>: Unary + Idempotent {
        fold = |op, ir| map_constants(*op, ir, |[value]: [Float; 1]| arith::formats::whole(value, MODE));
    }
    class Binary: FloatResult {
        operands(lhs: FloatLike, rhs: FloatLike);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    class Test: OnFloats + TypesMatchWith(operand, result, i1_like) {
        operands(operand: FloatLike);
        results(result: BoolLike);
        format = "$operand attr-dict `:` type($operand)";
    }
    class OnIntegers: Pure + ElementwiseMappable + SameOperandsAndResultType {
        results(result: IntegerLike);
    }
    class IntegerUnary: OnIntegers {
        operands(operand: IntegerLike);
        format = "$operand attr-dict `:` type($result)";
    }

    /// The arc cosine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result is in radians, from 0 to π, and a NaN unless the operand is between -1 and 1.
    pub op Acos("math.acos"): Unary;
    /// The inverse hyperbolic cosine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. An operand below 1 gives a NaN.
    pub op Acosh("math.acosh"): Unary;
    /// The arc sine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result is in radians, from -π/2 to π/2, and a NaN unless the operand is between -1 and 1.
    pub op Asin("math.asin"): Unary;
    /// The inverse hyperbolic sine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element.
    pub op Asinh("math.asinh"): Unary;
    /// The arc tangent.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result is in radians, from -π/2 to π/2.
    pub op Atan("math.atan"): Unary;
    /// The inverse hyperbolic tangent.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. -1 and 1 give infinities, and anything beyond them a NaN.
    pub op Atanh("math.atanh"): Unary;
    /// The cube root.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result has the sign of the operand.
    pub op Cbrt("math.cbrt"): Unary;
    /// The cosine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The operand is in radians. An infinity gives a NaN.
    pub op Cos("math.cos"): Unary;
    /// The hyperbolic cosine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A result that is too large is infinite.
    pub op Cosh("math.cosh"): Unary;
    /// The error function.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result lies between -1 and 1.
    pub op Erf("math.erf"): Unary;
    /// One minus the error function.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. For large operands it is more precise than a subtraction from `math.erf`.
    pub op Erfc("math.erfc"): Unary;
    /// e to the power of the operand.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A result that is too large is infinite.
    pub op Exp("math.exp"): Unary;
    /// Two to the power of the operand.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A result that is too large is infinite.
    pub op Exp2("math.exp2"): Unary;
    /// e to the power of the operand, minus one.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Near zero it is more precise than `math.exp` and a subtraction.
    pub op ExpM1("math.expm1"): Unary;
    /// The natural logarithm.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Zero gives minus infinity, and a negative operand a NaN.
    pub op Log("math.log"): Unary;
    /// The logarithm to base ten.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Zero gives minus infinity, and a negative operand a NaN.
    pub op Log10("math.log10"): Unary;
    /// The natural logarithm of one plus the operand.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Near zero it is more precise than an addition and `math.log`. An operand below -1 gives a NaN.
    pub op Log1p("math.log1p"): Unary;
    /// The logarithm to base two.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Zero gives minus infinity, and a negative operand a NaN.
    pub op Log2("math.log2"): Unary;
    /// One over the square root.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Zero gives an infinity, and a negative operand a NaN.
    pub op Rsqrt("math.rsqrt"): Unary;
    /// The sine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The operand is in radians. An infinity gives a NaN.
    pub op Sin("math.sin"): Unary;
    /// The hyperbolic sine.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A result that is too large is infinite.
    pub op Sinh("math.sinh"): Unary;
    /// The tangent.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The operand is in radians. An infinity gives a NaN.
    pub op Tan("math.tan"): Unary;
    /// The hyperbolic tangent.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element.
    pub op Tanh("math.tanh"): Unary;
    /// The square root.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A negative operand gives a NaN.
    pub op Sqrt("math.sqrt"): Unary { fold = square_root; }
    /// A float without its sign.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element.
    pub op AbsF("math.absf"): Unary + Idempotent {
        fold = |op, ir| map_constants(*op, ir, |[value]: [Float; 1]| Some(value.abs()));
    }
    /// Rounds up to a whole number.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Infinities and NaNs stay as they are.
    pub op Ceil("math.ceil"): ToWhole<Rounding::Up>;
    /// Rounds down to a whole number.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Infinities and NaNs stay as they are.
    pub op Floor("math.floor"): ToWhole<Rounding::Down>;
    /// Rounds to the nearest whole number; on a tie, away from zero.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Infinities and NaNs stay as they are.
    pub op Round("math.round"): ToWhole<Rounding::NearestAway>;
    /// Rounds to the nearest whole number; on a tie, to the even one.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Infinities and NaNs stay as they are.
    pub op RoundEven("math.roundeven"): ToWhole<Rounding::NearestEven>;
    /// Rounds towards zero to a whole number.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Infinities and NaNs stay as they are.
    pub op Trunc("math.trunc"): ToWhole<Rounding::TowardZero>;
    /// The angle of the point whose y is `lhs` and whose x is `rhs`.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result is in radians, from -π to π.
    pub op Atan2("math.atan2"): Binary;
    /// `lhs` with the sign of `rhs`.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Zeros and NaNs have signs too.
    pub op CopySign("math.copysign"): Binary {
        fold = |op, ir| {
            map_constants(*op, ir, |[a, b]: [Float; 2]| Some(if b.is_negative() { -a.abs() } else { a.abs() }))
        };
    }
    /// `lhs` to the power of `rhs`.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. A negative `lhs` gives a NaN unless `rhs` is a whole number.
    pub op PowF("math.powf"): Binary;

    /// A float to the power of a signed integer.
    ///
    /// The result has the type of the base. For a vector or tensor, the exponents have the same shape.
    ///
    /// ```mlir
    /// %r = math.fpowi %x, %n : f32, i32
    /// ```
    pub op FPowI("math.fpowi"): OnFloats + SameOperandsAndResultShape + AllTypesMatch(lhs, result) {
        operands(lhs: FloatLike, rhs: IntegerLike);
        results(result: FloatLike);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)";
    }
    /// `a * b + c`, rounded once.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element.
    ///
    /// ```mlir
    /// %r = math.fma %a, %b, %c : f32
    /// ```
    pub op Fma("math.fma"): FloatResult {
        operands(a: FloatLike, b: FloatLike, c: FloatLike);
        format = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    /// The float nearest to `value` between `min` and `max`.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. The result means nothing if `min` is greater than `max`.
    ///
    /// ```mlir
    /// %r = math.clampf %x to [%low, %high] : f32
    /// ```
    pub op ClampF("math.clampf"): FloatResult {
        operands(value: FloatLike, min: FloatLike, max: FloatLike);
        format = "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    /// The sine and the cosine.
    ///
    /// The operand is in radians. Both results have its type: a float, or a vector or tensor of floats.
    ///
    /// ```mlir
    /// %sin, %cos = math.sincos %x : f32
    /// ```
    pub op SinCos("math.sincos"): OnFloats + SameOperandsAndResultShape + AllTypesMatch(operand, sin, cos) {
        operands(operand: FloatLike);
        results(sin: FloatLike, cos: FloatLike);
        format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";
    }

    /// Whether a float is neither infinite nor a NaN.
    ///
    /// The result is an `i1`, or for a vector or tensor one for each element.
    ///
    /// ```mlir
    /// %p = math.isfinite %x : f32
    /// ```
    pub op IsFinite("math.isfinite"): Test {
        fold = |op, ir| test(*op, ir, |value| !value.is_nan() && !value.is_infinite());
    }
    /// Whether a float is infinite.
    ///
    /// The result is an `i1`, or for a vector or tensor one for each element.
    ///
    /// ```mlir
    /// %p = math.isinf %x : f32
    /// ```
    pub op IsInf("math.isinf"): Test { fold = |op, ir| test(*op, ir, Float::is_infinite); }
    /// Whether a float is a NaN.
    ///
    /// The result is an `i1`, or for a vector or tensor one for each element.
    ///
    /// ```mlir
    /// %p = math.isnan %x : f32
    /// ```
    pub op IsNaN("math.isnan"): Test { fold = |op, ir| test(*op, ir, Float::is_nan); }
    /// Whether a float is finite, and neither zero nor subnormal.
    ///
    /// The result is an `i1`, or for a vector or tensor one for each element.
    ///
    /// ```mlir
    /// %p = math.isnormal %x : f32
    /// ```
    pub op IsNormal("math.isnormal"): Test;

    /// A signed integer without its sign, wrapping around.
    ///
    /// The operand and the result have one type: a signless integer, an index, or a vector or tensor of them. The least
    /// number stays as it is.
    pub op AbsI("math.absi"): IntegerUnary + Idempotent {
        fold = |op, ir| {
            let abs = |value: Int| if value.is_negative() { value.wrapping_neg() } else { value };
            map_constants(*op, ir, |[value]: [Int; 1]| Some(abs(value)))
        };
    }
    /// How many of the highest bits are zero.
    ///
    /// The operand and the result have one type: a signless integer, an index, or a vector or tensor of them. Zero
    /// gives the width.
    pub op Ctlz("math.ctlz"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::leading_zeros); }
    /// How many of the lowest bits are zero.
    ///
    /// The operand and the result have one type: a signless integer, an index, or a vector or tensor of them. Zero
    /// gives the width.
    pub op Cttz("math.cttz"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::trailing_zeros); }
    /// How many bits are one.
    ///
    /// The operand and the result have one type: a signless integer, an index, or a vector or tensor of them.
    pub op CtPop("math.ctpop"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::count_ones); }
    /// A signed integer to the power of another.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. It wraps around. A negative power is one divided by the positive, rounded towards
    /// zero, and so is undefined for a base of zero.
    pub op IPowI("math.ipowi"): OnIntegers {
        operands(lhs: IntegerLike, rhs: IntegerLike);
        format = "$lhs `,` $rhs attr-dict `:` type($result)";
        fold = integer_power;
    }
}

fn test(op: OpId, ir: &Ir, holds: fn(Float) -> bool) -> Option<Folded> {
    map_constants(op, ir, |[value]| Some(Int::from_bool(holds(value))))
}

fn count(op: OpId, ir: &Ir, bits: fn(&Int) -> u32) -> Option<Folded> {
    map_constants(op, ir, |[value]: [Int; 1]| Some(Int::new(value.width(), bits(&value).into())))
}

/// IEEE 754 fixes the root, and an `f64` has enough bits for rounding it again to an `f32` to do no harm.
fn square_root(op: SqrtHandle, ir: &Ir) -> Option<Folded> {
    let is_native =
        [Type::F32, Type::F64].contains(&op.result(ir).ty(ir).element_type_or_self(ir.ctx()));
    map_constants(*op, ir, |[value]: [Float; 1]| {
        (is_native && value.to_f64() >= 0.0)
            .then(|| Float::new(value.format(), value.to_f64().sqrt()))
    })
}

fn integer_power(op: OpId, ir: &Ir) -> Option<Folded> {
    map_constants(op, ir, |[base, exponent]: [Int; 2]| {
        let exponent = u64::try_from(exponent.to_i64()?).ok()?;
        let step = |power: Int, bit: u32| {
            let squared = power.wrapping_mul(&power);
            if exponent >> bit & 1 == 1 { squared.wrapping_mul(&base) } else { squared }
        };
        Some((0..u64::BITS).rev().fold(Int::new(base.width(), 1), step))
    })
}
