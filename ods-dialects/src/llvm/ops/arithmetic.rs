//! The arithmetic, the comparisons, `select` and `freeze`.

use ods_runtime::prelude::*;

use super::syntax::Quoted;
use super::{OverflowProp, fold};
use crate::llvm::{
    FCmpPredicate, FastmathFlags, ICmpPredicate, IntegerOverflowFlags, LlvmFloat, LlvmType,
    Pointer, ScalarOrVectorOf,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Binary<T>: NoMemoryEffect + SameOperandsAndResultType {
        operands(lhs: ScalarOrVectorOf<T>, rhs: ScalarOrVectorOf<T>);
        results(res: ScalarOrVectorOf<T>);
        format = "$lhs `,` $rhs attr-dict `:` type($res)";
    }
    class Total: Binary<AnySignlessInteger> + AlwaysSpeculatable {}
    class Wrapping: Total {
        properties(#[rename = "overflowFlags"] overflow: OverflowProp = IntegerOverflowFlags::NONE);
        format = "$lhs `,` $rhs ($overflow^)? attr-dict `:` type($res)";
    }
    class Exact: Binary<AnySignlessInteger> {
        attributes(#[rename = "isExact"] is_exact: UnitAttr);
        format = "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)";
    }
    class Fast {
        attributes(#[rename = "fastmathFlags"] fastmath: FastmathFlags = FastmathFlags::NONE);
    }
    class FloatBinary: Binary<LlvmFloat> + Fast + AlwaysSpeculatable {}
    class Compare<Predicate, T>: Pure + SameTypeOperands + TypesMatchWith(lhs, res, i1_like) {
        attributes(predicate: Predicate);
        operands(lhs: ScalarOrVectorOf<T>, rhs: ScalarOrVectorOf<T>);
        results(res: ScalarOrVectorOf<I1>);
        format = "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
    }

    /// Adds integers, wrapping around.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. With `overflow<nsw>` or
    /// `overflow<nuw>`, the result is poison if it wraps around as a signed or as an unsigned number.
    ///
    /// ```mlir
    /// %r = llvm.add %a, %b overflow<nsw> : i32
    /// ```
    pub op Add("llvm.add"): Wrapping + Commutative;
    /// Subtracts integers, wrapping around.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. With `overflow<nsw>` or
    /// `overflow<nuw>`, the result is poison if it wraps around as a signed or as an unsigned number.
    pub op Sub("llvm.sub"): Wrapping;
    /// Multiplies integers, wrapping around.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. With `overflow<nsw>` or
    /// `overflow<nuw>`, the result is poison if it wraps around as a signed or as an unsigned number.
    pub op Mul("llvm.mul"): Wrapping + Commutative;
    /// Divides unsigned integers, rounding down.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. To divide by zero is
    /// undefined behaviour. With `exact`, the result is poison if there is a remainder.
    ///
    /// ```mlir
    /// %r = llvm.udiv exact %a, %b : i32
    /// ```
    pub op UDiv("llvm.udiv"): Exact { interfaces(ConditionallySpeculatable); }
    /// Divides signed integers, rounding towards zero.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. To divide by zero, or the
    /// least number by -1, is undefined behaviour. With `exact`, the result is poison if there is a remainder.
    pub op SDiv("llvm.sdiv"): Exact { interfaces(ConditionallySpeculatable); }
    /// The remainder of an unsigned division.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. To divide by zero is
    /// undefined behaviour.
    pub op URem("llvm.urem"): Binary<AnySignlessInteger> { interfaces(ConditionallySpeculatable); }
    /// The remainder of a signed division, with the sign of `lhs`.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. To divide by zero, or the
    /// least number by -1, is undefined behaviour.
    pub op SRem("llvm.srem"): Binary<AnySignlessInteger> { interfaces(ConditionallySpeculatable); }
    /// The bitwise and.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them.
    pub op And("llvm.and"): Total;
    /// The bitwise or.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. With `disjoint`, the result
    /// is poison if a bit is set in both operands.
    pub op Or("llvm.or"): Total {
        attributes(#[rename = "isDisjoint"] is_disjoint: UnitAttr);
        format = "(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)";
        fold = fold::or;
    }
    /// The bitwise exclusive or.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them.
    pub op XOr("llvm.xor"): Total;
    /// Shifts `lhs` left by `rhs` bits, filling with zeros.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. The result is poison if
    /// `rhs` is not less than the width. With `overflow<nsw>` or `overflow<nuw>`, the result is poison if it wraps
    /// around as a signed or as an unsigned number.
    pub op Shl("llvm.shl"): Wrapping { fold = fold::shift_left; }
    /// Shifts `lhs` right by `rhs` bits, filling with zeros.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. The result is poison if
    /// `rhs` is not less than the width. With `exact`, it is also poison if a one is shifted out.
    pub op LShr("llvm.lshr"): Exact + AlwaysSpeculatable;
    /// Shifts `lhs` right by `rhs` bits, copying the sign.
    ///
    /// The operands and the result have one type: a signless integer, or a vector of them. The result is poison if
    /// `rhs` is not less than the width. With `exact`, it is also poison if a one is shifted out.
    pub op AShr("llvm.ashr"): Exact + AlwaysSpeculatable;
    /// Adds floats.
    ///
    /// The operands and the result have one type: a float, or a vector of floats. The attribute `fastmathFlags` says
    /// what it may assume.
    ///
    /// ```mlir
    /// %r = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32
    /// ```
    pub op FAdd("llvm.fadd"): FloatBinary;
    /// Subtracts floats.
    ///
    /// The operands and the result have one type: a float, or a vector of floats. The attribute `fastmathFlags` says
    /// what it may assume.
    pub op FSub("llvm.fsub"): FloatBinary;
    /// Multiplies floats.
    ///
    /// The operands and the result have one type: a float, or a vector of floats. The attribute `fastmathFlags` says
    /// what it may assume.
    pub op FMul("llvm.fmul"): FloatBinary;
    /// Divides floats.
    ///
    /// The operands and the result have one type: a float, or a vector of floats. The attribute `fastmathFlags` says
    /// what it may assume.
    pub op FDiv("llvm.fdiv"): FloatBinary;
    /// The remainder of a division of floats, with the sign of `lhs`.
    ///
    /// The operands and the result have one type: a float, or a vector of floats. The attribute `fastmathFlags` says
    /// what it may assume.
    pub op FRem("llvm.frem"): FloatBinary;
    /// Flips the sign of a float.
    ///
    /// The operand and the result have one type: a float, or a vector of floats. Zeros and NaNs change their sign too.
    pub op FNeg("llvm.fneg"): Fast + Pure + SameOperandsAndResultType {
        operands(operand: ScalarOrVectorOf<LlvmFloat>);
        results(res: ScalarOrVectorOf<LlvmFloat>);
        format = "$operand attr-dict `:` type($res)";
    }

    /// Compares two integers or pointers.
    ///
    /// The predicate is `eq`, `ne`, or one of `lt`, `le`, `gt` and `ge` after `s` for signed or `u` for unsigned. The
    /// operands have one type. The result is an `i1`, or for vectors one for each element.
    ///
    /// ```mlir
    /// %below = llvm.icmp "slt" %a, %b : i32
    /// ```
    pub op ICmp("llvm.icmp"): Compare<ICmpPredicate, (AnySignlessInteger, Pointer)> { fold = fold::compare; }
    /// Compares two floats.
    ///
    /// A predicate that starts with `o` is false if an operand is a NaN, and one that starts with `u` is then true;
    /// `ord` and `uno` ask only that. The operands have one type. The result is an `i1`, or for vectors one for each
    /// element.
    ///
    /// ```mlir
    /// %below = llvm.fcmp "olt" %a, %b : f32
    /// ```
    pub op FCmp("llvm.fcmp"): Compare<FCmpPredicate, LlvmFloat> + Fast;

    /// Picks one of two values, as a whole or element by element.
    ///
    /// It gives the second operand where the condition is true, and else the third. The condition is an `i1`, or a
    /// vector of them.
    ///
    /// ```mlir
    /// %r = llvm.select %p, %a, %b : i1, f32
    /// ```
    pub op Select("llvm.select"): Fast + Pure + AllTypesMatch(true_value, false_value, res) {
        operands(condition: ScalarOrVectorOf<I1>, true_value: LlvmType, false_value: LlvmType);
        results(res: LlvmType);
        format = "operands attr-dict `:` type($condition) `,` type($res)";
    }
    /// Turns poison or an undefined value into some fixed one.
    ///
    /// Any other value stays as it is. All users of the result see the same value.
    ///
    /// ```mlir
    /// %r = llvm.freeze %a : i32
    /// ```
    pub op Freeze("llvm.freeze"): Pure + SameOperandsAndResultType {
        operands(val: LlvmType);
        results(res: LlvmType);
        format = "$val attr-dict `:` type($val)";
    }
}

fn i1_like(ctx: &Context, ty: Type) -> Option<Type> {
    Some(if ty.is_vector(ctx) { ty.with_element_type(ctx, Type::I1) } else { Type::I1 })
}

macro_rules! safe_divisors {
    ($($handle:ident: $signed:expr),*) => {$(
        impl ConditionallySpeculatable for $handle {
            fn can_speculate(&self, ir: &Ir) -> bool {
                // The least signed number overflows when it is divided by -1.
                let can_fail = |divisor: &Int| divisor.is_zero() || ($signed && divisor.is_all_ones());
                fold::integer(ir, self.rhs(ir)).is_some_and(|divisor| !can_fail(divisor))
            }
        }
    )*};
}
safe_divisors!(SDivHandle: true, UDivHandle: false, SRemHandle: true, URemHandle: false);
