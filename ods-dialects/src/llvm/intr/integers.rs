//! The intrinsics that compute with integers.

use ods_runtime::prelude::*;

use super::Integers;
use crate::llvm::LlvmType;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::{Called, Giving};

    class Unary: Called + SameOperandsAndResultType { operands(#[rename = "in"] input: Integers); }
    class Binary: Called + SameOperandsAndResultType { operands(a: Integers, b: Integers); }
    class Ternary: Binary { operands(c: Integers); }
    class Checked: Giving + Pure + SameOperandsElementType { operands(lhs: Integers, rhs: Integers); }
    class Counting: Giving + Pure + SameOperandsAndResultType {
        operands(#[rename = "in"] input: Integers);
        attributes(is_zero_poison: BoolAttr);
    }
    class Comparing: Pure + SameTypeOperands {
        operands(a: Integers, b: Integers);
        results(res: Integers);
        format = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
    }

    /// Gives the magnitude of a signed integer. The least one gives itself, or poison if `is_int_min_poison`.
    pub op Abs("llvm.intr.abs"): Giving + Pure {
        operands(#[rename = "in"] input: Integers);
        attributes(is_int_min_poison: BoolAttr);
    }
    /// Gives an integer with its bits in the opposite order.
    pub op Bitreverse("llvm.intr.bitreverse"): Unary;
    /// Gives an integer with its bytes in the opposite order.
    pub op Bswap("llvm.intr.bswap"): Unary;
    /// Counts the bits of an integer that are set.
    pub op Ctpop("llvm.intr.ctpop"): Unary;

    /// Counts the zeros above the highest set bit. Zero gives its width, or poison if `is_zero_poison`.
    pub op Ctlz("llvm.intr.ctlz"): Counting;
    /// Counts the zeros below the lowest set bit. Zero gives its width, or poison if `is_zero_poison`.
    pub op Cttz("llvm.intr.cttz"): Counting;

    /// Shifts `a` left by `c`, modulo its width, and fills it up with the highest bits of `b`.
    pub op Fshl("llvm.intr.fshl"): Ternary;
    /// Shifts `b` right by `c`, modulo its width, and fills it up with the lowest bits of `a`.
    pub op Fshr("llvm.intr.fshr"): Ternary;

    /// Gives the greater of two signed integers.
    pub op Smax("llvm.intr.smax"): Binary;
    /// Gives the lesser of two signed integers.
    pub op Smin("llvm.intr.smin"): Binary;
    /// Gives the greater of two unsigned integers.
    pub op Umax("llvm.intr.umax"): Binary;
    /// Gives the lesser of two unsigned integers.
    pub op Umin("llvm.intr.umin"): Binary;
    /// Adds two signed integers, and stops at the least or the greatest one.
    pub op SaddSat("llvm.intr.sadd.sat"): Binary;
    /// Adds two unsigned integers, and stops at the greatest one.
    pub op UaddSat("llvm.intr.uadd.sat"): Binary;
    /// Subtracts the signed integer `b` from `a`, and stops at the least or the greatest one.
    pub op SsubSat("llvm.intr.ssub.sat"): Binary;
    /// Subtracts the unsigned integer `b` from `a`, and stops at zero.
    pub op UsubSat("llvm.intr.usub.sat"): Binary;
    /// Shifts the signed integer `a` left by `b`, and stops at the least or the greatest one.
    pub op SshlSat("llvm.intr.sshl.sat"): Binary;
    /// Shifts the unsigned integer `a` left by `b`, and stops at the greatest one.
    pub op UshlSat("llvm.intr.ushl.sat"): Binary;

    /// Gives −1, 0 or 1, as the signed integer `a` is below, at or above `b`.
    pub op Scmp("llvm.intr.scmp"): Comparing;
    /// Gives −1, 0 or 1, as the unsigned integer `a` is below, at or above `b`.
    pub op Ucmp("llvm.intr.ucmp"): Comparing;

    /// Gives a struct of the wrapped sum of two signed integers, and an `i1` that tells whether it wrapped.
    pub op SaddWithOverflow("llvm.intr.sadd.with.overflow"): Checked;
    /// Gives a struct of the wrapped sum of two unsigned integers, and an `i1` that tells whether it wrapped.
    pub op UaddWithOverflow("llvm.intr.uadd.with.overflow"): Checked;
    /// Gives a struct of the wrapped difference of two signed integers, and an `i1` that tells whether it wrapped.
    pub op SsubWithOverflow("llvm.intr.ssub.with.overflow"): Checked;
    /// Gives a struct of the wrapped difference of two unsigned integers, and an `i1` that tells whether it wrapped.
    pub op UsubWithOverflow("llvm.intr.usub.with.overflow"): Checked;
    /// Gives a struct of the wrapped product of two signed integers, and an `i1` that tells whether it wrapped.
    pub op SmulWithOverflow("llvm.intr.smul.with.overflow"): Checked;
    /// Gives a struct of the wrapped product of two unsigned integers, and an `i1` that tells whether it wrapped.
    pub op UmulWithOverflow("llvm.intr.umul.with.overflow"): Checked;
}
