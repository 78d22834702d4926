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
    pub op Acos("math.acos"): Unary;
    /// The inverse hyperbolic cosine.
    pub op Acosh("math.acosh"): Unary;
    /// The arc sine.
    pub op Asin("math.asin"): Unary;
    /// The inverse hyperbolic sine.
    pub op Asinh("math.asinh"): Unary;
    /// The arc tangent.
    pub op Atan("math.atan"): Unary;
    /// The inverse hyperbolic tangent.
    pub op Atanh("math.atanh"): Unary;
    /// The cube root.
    pub op Cbrt("math.cbrt"): Unary;
    /// The cosine.
    pub op Cos("math.cos"): Unary;
    /// The hyperbolic cosine.
    pub op Cosh("math.cosh"): Unary;
    /// The error function.
    pub op Erf("math.erf"): Unary;
    /// One minus the error function.
    pub op Erfc("math.erfc"): Unary;
    /// e to the power of the operand.
    pub op Exp("math.exp"): Unary;
    /// Two to the power of the operand.
    pub op Exp2("math.exp2"): Unary;
    /// e to the power of the operand, minus one.
    pub op ExpM1("math.expm1"): Unary;
    /// The natural logarithm.
    pub op Log("math.log"): Unary;
    /// The logarithm to base ten.
    pub op Log10("math.log10"): Unary;
    /// The natural logarithm of one plus the operand.
    pub op Log1p("math.log1p"): Unary;
    /// The logarithm to base two.
    pub op Log2("math.log2"): Unary;
    /// One over the square root.
    pub op Rsqrt("math.rsqrt"): Unary;
    /// The sine.
    pub op Sin("math.sin"): Unary;
    /// The hyperbolic sine.
    pub op Sinh("math.sinh"): Unary;
    /// The tangent.
    pub op Tan("math.tan"): Unary;
    /// The hyperbolic tangent.
    pub op Tanh("math.tanh"): Unary;
    /// The square root.
    pub op Sqrt("math.sqrt"): Unary { fold = square_root; }
    /// A float without its sign.
    pub op AbsF("math.absf"): Unary + Idempotent {
        fold = |op, ir| map_constants(*op, ir, |[value]: [Float; 1]| Some(value.abs()));
    }
    /// Rounds up to a whole number.
    pub op Ceil("math.ceil"): ToWhole<Rounding::Up>;
    /// Rounds down to a whole number.
    pub op Floor("math.floor"): ToWhole<Rounding::Down>;
    /// Rounds to the nearest whole number; on a tie, away from zero.
    pub op Round("math.round"): ToWhole<Rounding::NearestAway>;
    /// Rounds to the nearest whole number; on a tie, to the even one.
    pub op RoundEven("math.roundeven"): ToWhole<Rounding::NearestEven>;
    /// Rounds towards zero to a whole number.
    pub op Trunc("math.trunc"): ToWhole<Rounding::TowardZero>;
    /// The angle of the point whose y is `lhs` and whose x is `rhs`.
    pub op Atan2("math.atan2"): Binary;
    /// `lhs` with the sign of `rhs`.
    pub op CopySign("math.copysign"): Binary {
        fold = |op, ir| {
            map_constants(*op, ir, |[a, b]: [Float; 2]| Some(if b.is_negative() { -a.abs() } else { a.abs() }))
        };
    }
    /// `lhs` to the power of `rhs`.
    pub op PowF("math.powf"): Binary;

    /// A float to the power of a signed integer.
    pub op FPowI("math.fpowi"): OnFloats + SameOperandsAndResultShape + AllTypesMatch(lhs, result) {
        operands(lhs: FloatLike, rhs: IntegerLike);
        results(result: FloatLike);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)";
    }
    /// `a * b + c`, rounded once.
    pub op Fma("math.fma"): FloatResult {
        operands(a: FloatLike, b: FloatLike, c: FloatLike);
        format = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    /// The float nearest to `value` between `min` and `max`.
    pub op ClampF("math.clampf"): FloatResult {
        operands(value: FloatLike, min: FloatLike, max: FloatLike);
        format = "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    /// The sine and the cosine.
    pub op SinCos("math.sincos"): OnFloats + SameOperandsAndResultShape + AllTypesMatch(operand, sin, cos) {
        operands(operand: FloatLike);
        results(sin: FloatLike, cos: FloatLike);
        format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";
    }

    /// Whether a float is neither infinite nor a NaN.
    pub op IsFinite("math.isfinite"): Test {
        fold = |op, ir| test(*op, ir, |value| !value.is_nan() && !value.is_infinite());
    }
    /// Whether a float is infinite.
    pub op IsInf("math.isinf"): Test { fold = |op, ir| test(*op, ir, Float::is_infinite); }
    /// Whether a float is a NaN.
    pub op IsNaN("math.isnan"): Test { fold = |op, ir| test(*op, ir, Float::is_nan); }
    /// Whether a float is finite, and neither zero nor subnormal.
    pub op IsNormal("math.isnormal"): Test;

    /// A signed integer without its sign, wrapping around.
    pub op AbsI("math.absi"): IntegerUnary + Idempotent {
        fold = |op, ir| {
            let abs = |value: Int| if value.is_negative() { value.wrapping_neg() } else { value };
            map_constants(*op, ir, |[value]: [Int; 1]| Some(abs(value)))
        };
    }
    /// How many of the highest bits are zero.
    pub op Ctlz("math.ctlz"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::leading_zeros); }
    /// How many of the lowest bits are zero.
    pub op Cttz("math.cttz"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::trailing_zeros); }
    /// How many bits are one.
    pub op CtPop("math.ctpop"): IntegerUnary { fold = |op, ir| count(*op, ir, Int::count_ones); }
    /// A signed integer to the power of another.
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
