//! The arithmetic, the comparisons and `select`.

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use super::patterns::{self, ARITHMETIC, COMPARISONS};
use super::{CmpFPredicate, CmpIPredicate, FastMath, Overflow, fold, i1_like};
use crate::integers::{SIGNED, UNSIGNED};

type IntegerLike = SignlessIntegerOrIndexLike;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Binary<T>: NoMemoryEffect + SameOperandsAndResultType + ElementwiseMappable {
        operands(lhs: T, rhs: T);
        results(result: T);
        format = "$lhs `,` $rhs attr-dict `:` type($result)";
        rules(ARITHMETIC);
    }
    class IntegerBinary: Binary<IntegerLike> { interfaces(InferIntRangeInterface); }
    class Total: IntegerBinary + AlwaysSpeculatable {}
    class Wrapping: Total {
        attributes(#[rename = "overflowFlags"] overflow: Overflow = Overflow::NONE);
        format = "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)";
    }
    class Exact: IntegerBinary {
        attributes(#[rename = "isExact"] is_exact: UnitAttr);
        format = "$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)";
    }
    class FloatBinary: Binary<FloatLike> + AlwaysSpeculatable {
        attributes(fastmath: FastMath = FastMath::NONE);
        format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
    }
    class MulExtended: Pure + Commutative + ElementwiseMappable + AllTypesMatch(lhs, rhs, low, high) {
        operands(lhs: IntegerLike, rhs: IntegerLike);
        results(low: IntegerLike, high: IntegerLike);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs)";
        rules(ARITHMETIC);
        patterns(patterns::drop_second_result);
    }
    class Compare<Predicate, T>: Pure + ElementwiseMappable + SameTypeOperands + TypesMatchWith(lhs, result, i1_like) {
        attributes(predicate: Predicate);
        operands(lhs: T, rhs: T);
        results(result: BoolLike);
    }

    /// Adds integers, wrapping around.
    pub op AddI("arith.addi"): Wrapping + Commutative { fold = fold::add; }
    /// Subtracts integers, wrapping around.
    pub op SubI("arith.subi"): Wrapping { fold = fold::sub; }
    /// Multiplies integers, wrapping around.
    pub op MulI("arith.muli"): Wrapping + Commutative {
        fold = fold::mul;
        result_names = name_scaled;
    }
    /// Divides signed integers, rounding towards zero.
    pub op DivSI("arith.divsi"): Exact { fold = fold::div::<SIGNED>; interfaces(ConditionallySpeculatable); }
    /// Divides unsigned integers, rounding down.
    pub op DivUI("arith.divui"): Exact { fold = fold::div::<UNSIGNED>; interfaces(ConditionallySpeculatable); }
    /// Divides signed integers, rounding up.
    pub op CeilDivSI("arith.ceildivsi"): IntegerBinary {
        fold = fold::ceil_div::<SIGNED>;
        interfaces(ConditionallySpeculatable);
    }
    /// Divides unsigned integers, rounding up.
    pub op CeilDivUI("arith.ceildivui"): IntegerBinary {
        fold = fold::ceil_div::<UNSIGNED>;
        interfaces(ConditionallySpeculatable);
    }
    /// Divides signed integers, rounding down.
    pub op FloorDivSI("arith.floordivsi"): Total { fold = fold::floor_div; }
    /// The remainder of a signed division, with the sign of `lhs`.
    pub op RemSI("arith.remsi"): Total { fold = fold::rem::<SIGNED>; }
    /// The remainder of an unsigned division.
    pub op RemUI("arith.remui"): Total { fold = fold::rem::<UNSIGNED>; }
    /// The bitwise and.
    pub op AndI("arith.andi"): Total + Commutative + Idempotent { fold = fold::and; }
    /// The bitwise or.
    pub op OrI("arith.ori"): Total + Commutative + Idempotent { fold = fold::or; }
    /// The bitwise exclusive or.
    pub op XOrI("arith.xori"): Total + Commutative { fold = fold::xor; }
    /// Shifts left.
    pub op ShLI("arith.shli"): Wrapping { fold = fold::shift_left; }
    /// Shifts right, copying the sign.
    pub op ShRSI("arith.shrsi"): Exact + AlwaysSpeculatable { fold = fold::shift_right::<SIGNED>; }
    /// Shifts right, filling with zeros.
    pub op ShRUI("arith.shrui"): Exact + AlwaysSpeculatable { fold = fold::shift_right::<UNSIGNED>; }
    /// The greater of two signed integers.
    pub op MaxSI("arith.maxsi"): Total + Commutative + Idempotent { fold = fold::max::<SIGNED>; }
    /// The greater of two unsigned integers.
    pub op MaxUI("arith.maxui"): Total + Commutative + Idempotent { fold = fold::max::<UNSIGNED>; }
    /// The lesser of two signed integers.
    pub op MinSI("arith.minsi"): Total + Commutative + Idempotent { fold = fold::min::<SIGNED>; }
    /// The lesser of two unsigned integers.
    pub op MinUI("arith.minui"): Total + Commutative + Idempotent { fold = fold::min::<UNSIGNED>; }

    /// Adds unsigned integers, and says whether that wrapped around.
    pub op AddUIExtended("arith.addui_extended"):
        Pure + Commutative + ElementwiseMappable + AllTypesMatch(lhs, rhs, sum)
    {
        operands(lhs: IntegerLike, rhs: IntegerLike);
        results(sum: IntegerLike, overflow: BoolLike);
        format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
        fold = fold::add_extended;
        patterns(patterns::drop_second_result);
    }
    /// Both halves of the product of signed integers.
    pub op MulSIExtended("arith.mulsi_extended"): MulExtended { fold = fold::mul_extended::<SIGNED>; }
    /// Both halves of the product of unsigned integers.
    pub op MulUIExtended("arith.mului_extended"): MulExtended { fold = fold::mul_extended::<UNSIGNED>; }

    /// Flips the sign of a float.
    pub op NegF("arith.negf"): Pure + SameOperandsAndResultType + ElementwiseMappable + Involution {
        operands(operand: FloatLike);
        attributes(fastmath: FastMath = FastMath::NONE);
        results(result: FloatLike);
        format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
        fold = fold::neg_float;
    }
    /// Adds floats.
    pub op AddF("arith.addf"): FloatBinary + Commutative { fold = fold::add_float; }
    /// Subtracts floats.
    pub op SubF("arith.subf"): FloatBinary { fold = fold::sub_float; }
    /// Multiplies floats.
    pub op MulF("arith.mulf"): FloatBinary + Commutative { fold = fold::mul_float; }
    /// Divides floats.
    pub op DivF("arith.divf"): FloatBinary { fold = fold::div_float; }
    /// The remainder of a division of floats, with the sign of `lhs`.
    pub op RemF("arith.remf"): FloatBinary { fold = fold::rem_float; }
    /// The greater of two floats, or a NaN if either is one.
    pub op MaximumF("arith.maximumf"): FloatBinary + Commutative + Idempotent { fold = fold::maximum; }
    /// The lesser of two floats, or a NaN if either is one.
    pub op MinimumF("arith.minimumf"): FloatBinary + Commutative + Idempotent { fold = fold::minimum; }
    /// The greater of two floats, or the one that is no NaN.
    pub op MaxNumF("arith.maxnumf"): FloatBinary + Commutative + Idempotent { fold = fold::max_number; }
    /// The lesser of two floats, or the one that is no NaN.
    pub op MinNumF("arith.minnumf"): FloatBinary + Commutative + Idempotent { fold = fold::min_number; }

    /// Compares integers.
    pub op CmpI("arith.cmpi"): Compare<CmpIPredicate, IntegerLike> {
        format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
        fold = fold::compare;
        rules(COMPARISONS);
        patterns(patterns::move_constant_right);
        interfaces(InferIntRangeInterface);
    }
    /// Compares floats.
    pub op CmpF("arith.cmpf"): Compare<CmpFPredicate, FloatLike> {
        attributes(fastmath: FastMath = FastMath::NONE);
        format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)";
        fold = fold::compare_float;
        patterns(patterns::compare_before_conversion);
    }

    /// Picks one of two values, as a whole or element by element.
    pub op Select("arith.select"): Pure + ElementwiseMappable + AllTypesMatch(true_value, false_value, result) {
        operands(condition: BoolLike, true_value: AnyType, false_value: AnyType);
        results(result: AnyType);
        format = "$condition `,` $true_value `,` $false_value \
            attr-dict `:` custom<SelectTypes>(type($condition), type($result))";
        verify = verify_select;
        fold = fold::select;
        rules(COMPARISONS);
        interfaces(InferIntRangeInterface);
    }
}

/// `result` alone if the condition is an `i1`, or else `condition, result`.
struct SelectTypes;

impl SelectTypes {
    fn parse(parser: &mut OpParser) -> Result<(Type, Type)> {
        let first = parser.ty()?;
        Ok(if parser.eat(Token::Comma) { (first, parser.ty()?) } else { (Type::I1, first) })
    }

    fn print(printer: &mut OpPrinter, condition: Type, result: Type) {
        printer.types(&[condition, result][usize::from(condition == Type::I1)..]);
    }
}

fn verify_select(op: SelectHandle, ir: &Ir) -> Result {
    let (condition, result) = (op.condition(ir).ty(ir), op.result(ir).ty(ir));
    ensure!(
        condition == Type::I1 || Some(condition) == i1_like(ir.ctx(), result),
        op,
        ir,
        "must have a condition of `i1`, alone or in the shape of its result"
    );
    Ok(())
}

/// Calls a multiple of the hardware's vector scale `%c4_vscale`, as MLIR does.
fn name_scaled(op: MulIHandle, ir: &Ir, namer: &mut Namer) {
    let (lhs, rhs, result) = (op.lhs(ir), op.rhs(ir), op.result(ir));
    if result.ty(ir) != Type::INDEX {
        return;
    }
    let is_scale =
        |value: Value| value.defining_op(ir).is_some_and(|op| op.name(ir) == "vector.vscale");
    if let Some(factor) = [(lhs, rhs), (rhs, lhs)]
        .into_iter()
        .find_map(|(factor, scale)| is_scale(scale).then(|| factor.constant_i64(ir))?)
    {
        namer.value(result, &format!("c{factor}_vscale"));
    }
}

macro_rules! safe_divisors {
    ($($handle:ident: $signed:expr),*) => {$(
        impl ConditionallySpeculatable for $handle {
            fn can_speculate(&self, ir: &Ir) -> bool {
                // The least signed number overflows when it is divided by -1.
                let can_fail = |divisor: &Int| divisor.is_zero() || ($signed && divisor.is_all_ones());
                fold::uniform::<Int>(ir, self.rhs(ir)).is_some_and(|divisor| !can_fail(&divisor))
            }
        }
    )*};
}
safe_divisors!(DivSIHandle: SIGNED, DivUIHandle: UNSIGNED, CeilDivSIHandle: SIGNED, CeilDivUIHandle: UNSIGNED);
