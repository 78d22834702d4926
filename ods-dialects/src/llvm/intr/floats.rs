//! The intrinsics that compute with floats.

use ods_runtime::prelude::*;

use super::Floats;
use crate::llvm::{FastmathFlags, LlvmFloat, LlvmType, StructType};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::{Called, Fast, Giving};

    class Unary: Called + Fast + SameOperandsAndResultType { operands(#[rename = "in"] input: Floats); }
    class Binary: Called + Fast + SameOperandsAndResultType { operands(a: Floats, b: Floats); }
    class Ternary: Binary { operands(c: Floats); }
    class Scaling: Called + Fast { operands(val: Floats, power: AnySignlessInteger); }
    class Splitting: Called + Fast { operands(val: Floats); }
    class Rounding<T>: Called { operands(val: T); }

    /// Gives a float without its sign.
    pub op Fabs("llvm.intr.fabs"): Unary;
    /// Gives the square root of a float.
    pub op Sqrt("llvm.intr.sqrt"): Unary;
    /// Gives e to the power of a float.
    pub op Exp("llvm.intr.exp"): Unary;
    /// Gives 2 to the power of a float.
    pub op Exp2("llvm.intr.exp2"): Unary;
    /// Gives 10 to the power of a float.
    pub op Exp10("llvm.intr.exp10"): Unary;
    /// Gives the natural logarithm of a float.
    pub op Log("llvm.intr.log"): Unary;
    /// Gives the logarithm of a float to base 2.
    pub op Log2("llvm.intr.log2"): Unary;
    /// Gives the logarithm of a float to base 10.
    pub op Log10("llvm.intr.log10"): Unary;
    /// Rounds a float up to a whole number.
    pub op Ceil("llvm.intr.ceil"): Unary;
    /// Rounds a float down to a whole number.
    pub op Floor("llvm.intr.floor"): Unary;
    /// Rounds a float towards zero to a whole number.
    pub op Trunc("llvm.intr.trunc"): Unary;
    /// Rounds a float to the nearest whole number, and away from zero from halfway.
    pub op Round("llvm.intr.round"): Unary;
    /// Rounds a float to the nearest whole number, and to the even one from halfway.
    pub op Roundeven("llvm.intr.roundeven"): Unary;
    /// Rounds a float to a whole number in the current rounding mode. It may signal that the result is inexact.
    pub op Rint("llvm.intr.rint"): Unary;
    /// Rounds a float to a whole number in the current rounding mode, and signals nothing.
    pub op Nearbyint("llvm.intr.nearbyint"): Unary;
    /// Gives the sine of an angle in radians.
    pub op Sin("llvm.intr.sin"): Unary;
    /// Gives the cosine of an angle in radians.
    pub op Cos("llvm.intr.cos"): Unary;
    /// Gives the tangent of an angle in radians.
    pub op Tan("llvm.intr.tan"): Unary;
    /// Gives the angle in radians that has this sine.
    pub op Asin("llvm.intr.asin"): Unary;
    /// Gives the angle in radians that has this cosine.
    pub op Acos("llvm.intr.acos"): Unary;
    /// Gives the angle in radians that has this tangent.
    pub op Atan("llvm.intr.atan"): Unary;
    /// Gives the hyperbolic sine of a float.
    pub op Sinh("llvm.intr.sinh"): Unary;
    /// Gives the hyperbolic cosine of a float.
    pub op Cosh("llvm.intr.cosh"): Unary;
    /// Gives the hyperbolic tangent of a float.
    pub op Tanh("llvm.intr.tanh"): Unary;

    /// Gives the angle in radians of the point whose y is `a` and whose x is `b`.
    pub op Atan2("llvm.intr.atan2"): Binary;
    /// Gives `a` with the sign of `b`.
    pub op Copysign("llvm.intr.copysign"): Binary;
    /// Gives `a` to the power of `b`.
    pub op Pow("llvm.intr.pow"): Binary;
    /// Gives the greater of two floats. If one is a quiet NaN, it gives the other.
    pub op Maxnum("llvm.intr.maxnum"): Binary;
    /// Gives the lesser of two floats. If one is a quiet NaN, it gives the other.
    pub op Minnum("llvm.intr.minnum"): Binary;
    /// Gives the greater of two floats, or a NaN if either is one. Minus zero is less than zero.
    pub op Maximum("llvm.intr.maximum"): Binary;
    /// Gives the lesser of two floats, or a NaN if either is one. Minus zero is less than zero.
    pub op Minimum("llvm.intr.minimum"): Binary;

    /// Gives `a * b + c`, rounded once.
    pub op Fma("llvm.intr.fma"): Ternary;
    /// Gives `a * b + c`, rounded once or twice, whichever the target does faster.
    pub op Fmuladd("llvm.intr.fmuladd"): Ternary;

    /// Gives `val` times 2 to the integer `power`.
    pub op Ldexp("llvm.intr.ldexp"): Scaling;
    /// Gives `val` to the integer `power`, by multiplications in any order.
    pub op Powi("llvm.intr.powi"): Scaling;

    /// Gives a struct of a fraction, of a magnitude from ½ up to 1, and the integer power of 2 that scales it to `val`.
    pub op Frexp("llvm.intr.frexp"): Splitting;
    /// Gives a struct of the sine and the cosine of `val`.
    pub op Sincos("llvm.intr.sincos"): Splitting { verify = verify_sincos; }

    /// Rounds a float to the nearest integer of the result's type, and away from zero from halfway, as C's `lround`
    /// does.
    pub op Lround("llvm.intr.lround"): Rounding<Floats>;
    /// Rounds a float to an integer of the result's type in the current rounding mode, as C's `lrint` does.
    pub op Lrint("llvm.intr.lrint"): Rounding<Floats>;
    /// Does as `llvm.intr.lrint` does, for C's `long long`.
    pub op Llrint("llvm.intr.llrint"): Rounding<Floats>;
    /// Does as `llvm.intr.lround` does, for C's `long long`, and for a scalar only.
    pub op Llround("llvm.intr.llround"): Rounding<LlvmFloat>;

    /// Tells whether a float is of one of the classes in the mask `bit`. From the lowest bit, they are: signalling NaN,
    /// quiet NaN; negative infinite, normal, subnormal and zero; positive zero, subnormal, normal and infinite.
    pub op IsFpclass("llvm.intr.is.fpclass"): Giving + Pure {
        operands(#[rename = "in"] input: Floats);
        attributes(bit: I32Attr);
    }

    class Converting: Giving + Pure { operands(arg_0: LlvmType); }
    class Signalling {
        attributes(#[rename = "fpExceptionBehavior"] exceptions: crate::llvm::FpExceptionBehavior);
    }
    class Inexact { attributes(roundingmode: crate::llvm::RoundingMode); }
    class Constrained: Converting + Inexact + Signalling {
        format = "$arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)";
    }

    /// Converts an unsigned integer to a float. It states the rounding mode in force, and whether exceptions matter.
    pub op ConstrainedUitofp("llvm.intr.experimental.constrained.uitofp"): Constrained;
    /// Converts a signed integer to a float. It states the rounding mode in force, and whether exceptions matter.
    pub op ConstrainedSitofp("llvm.intr.experimental.constrained.sitofp"): Constrained;
    /// Converts a float to a narrower one. It states the rounding mode in force, and whether exceptions matter.
    pub op ConstrainedFptrunc("llvm.intr.experimental.constrained.fptrunc"): Constrained;
    /// Converts a float to a wider one. It states whether exceptions matter.
    pub op ConstrainedFpext("llvm.intr.experimental.constrained.fpext"): Converting + Signalling {
        format = "$arg_0 $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)";
    }
}

fn verify_sincos(op: SincosHandle, ir: &Ir) -> Result {
    let fields = StructType::fields_of(ir.ctx(), op.res(ir).ty(ir));
    ensure!(
        fields == Some(&[op.val(ir).ty(ir); 2]),
        op,
        ir,
        "must give a struct of two of its operand's type"
    );
    Ok(())
}
