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
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. With `overflow<nsw>` or `overflow<nuw>`, the result is poison if it wraps around as a
    /// signed or as an unsigned number.
    ///
    /// ```mlir
    /// %r = arith.addi %a, %b overflow<nsw> : i32
    /// ```
    pub op AddI("arith.addi"): Wrapping + Commutative { fold = fold::add; }
    /// Subtracts integers, wrapping around.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. With `overflow<nsw>` or `overflow<nuw>`, the result is poison if it wraps around as a
    /// signed or as an unsigned number.
    ///
    /// ```mlir
    /// %r = arith.subi %a, %b overflow<nsw> : i32
    /// ```
    pub op SubI("arith.subi"): Wrapping { fold = fold::sub; }
    /// Multiplies integers, wrapping around.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. With `overflow<nsw>` or `overflow<nuw>`, the result is poison if it wraps around as a
    /// signed or as an unsigned number.
    ///
    /// ```mlir
    /// %r = arith.muli %a, %b overflow<nsw> : i32
    /// ```
    pub op MulI("arith.muli"): Wrapping + Commutative {
        fold = fold::mul;
        result_names = name_scaled;
    }
    /// Divides signed integers, rounding towards zero.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero, or the least number by -1, is undefined behaviour. With `exact`,
    /// the result is poison if there is a remainder.
    pub op DivSI("arith.divsi"): Exact { fold = fold::div::<SIGNED>; interfaces(ConditionallySpeculatable); }
    /// Divides unsigned integers, rounding down.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero is undefined behaviour. With `exact`, the result is poison if there
    /// is a remainder.
    pub op DivUI("arith.divui"): Exact { fold = fold::div::<UNSIGNED>; interfaces(ConditionallySpeculatable); }
    /// Divides signed integers, rounding up.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero, or the least number by -1, is undefined behaviour.
    pub op CeilDivSI("arith.ceildivsi"): IntegerBinary {
        fold = fold::ceil_div::<SIGNED>;
        interfaces(ConditionallySpeculatable);
    }
    /// Divides unsigned integers, rounding up.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero is undefined behaviour.
    pub op CeilDivUI("arith.ceildivui"): IntegerBinary {
        fold = fold::ceil_div::<UNSIGNED>;
        interfaces(ConditionallySpeculatable);
    }
    /// Divides signed integers, rounding down.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero, or the least number by -1, is undefined behaviour.
    pub op FloorDivSI("arith.floordivsi"): Total { fold = fold::floor_div; }
    /// The remainder of a signed division, with the sign of `lhs`.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero is undefined behaviour.
    pub op RemSI("arith.remsi"): Total { fold = fold::rem::<SIGNED>; }
    /// The remainder of an unsigned division.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. To divide by zero is undefined behaviour.
    pub op RemUI("arith.remui"): Total { fold = fold::rem::<UNSIGNED>; }
    /// The bitwise and.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op AndI("arith.andi"): Total + Commutative + Idempotent { fold = fold::and; }
    /// The bitwise or.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op OrI("arith.ori"): Total + Commutative + Idempotent { fold = fold::or; }
    /// The bitwise exclusive or.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op XOrI("arith.xori"): Total + Commutative { fold = fold::xor; }
    /// Shifts `lhs` left by `rhs` bits, filling with zeros.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. The result is poison if `rhs`, as unsigned, is not less than the width. With
    /// `overflow<nsw>` or `overflow<nuw>`, the result is poison if it wraps around as a signed or as an unsigned
    /// number.
    pub op ShLI("arith.shli"): Wrapping { fold = fold::shift_left; }
    /// Shifts `lhs` right by `rhs` bits, copying the sign.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. The result is poison if `rhs`, as unsigned, is not less than the width. With `exact`,
    /// it is also poison if a one is shifted out.
    pub op ShRSI("arith.shrsi"): Exact + AlwaysSpeculatable { fold = fold::shift_right::<SIGNED>; }
    /// Shifts `lhs` right by `rhs` bits, filling with zeros.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element. The result is poison if `rhs`, as unsigned, is not less than the width. With `exact`,
    /// it is also poison if a one is shifted out.
    pub op ShRUI("arith.shrui"): Exact + AlwaysSpeculatable { fold = fold::shift_right::<UNSIGNED>; }
    /// The greater of two signed integers.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op MaxSI("arith.maxsi"): Total + Commutative + Idempotent { fold = fold::max::<SIGNED>; }
    /// The greater of two unsigned integers.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op MaxUI("arith.maxui"): Total + Commutative + Idempotent { fold = fold::max::<UNSIGNED>; }
    /// The lesser of two signed integers.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op MinSI("arith.minsi"): Total + Commutative + Idempotent { fold = fold::min::<SIGNED>; }
    /// The lesser of two unsigned integers.
    ///
    /// The operands and the result have one type: a signless integer, an index, or a vector or tensor of them, which is
    /// taken element by element.
    pub op MinUI("arith.minui"): Total + Commutative + Idempotent { fold = fold::min::<UNSIGNED>; }

    /// Adds unsigned integers, and says whether that wrapped around.
    ///
    /// The first result is the sum, of the operands' type. The second is the carry: an `i1`, or a vector or tensor of
    /// them in the same shape.
    ///
    /// ```mlir
    /// %sum, %carry = arith.addui_extended %a, %b : i64, i1
    /// ```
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
    ///
    /// The product is computed at twice the width, so it never overflows. The results are its low and its high half,
    /// each of the operands' type.
    ///
    /// ```mlir
    /// %low, %high = arith.mulsi_extended %a, %b : i32
    /// ```
    pub op MulSIExtended("arith.mulsi_extended"): MulExtended { fold = fold::mul_extended::<SIGNED>; }
    /// Both halves of the product of unsigned integers.
    ///
    /// The product is computed at twice the width, so it never overflows. The results are its low and its high half,
    /// each of the operands' type.
    ///
    /// ```mlir
    /// %low, %high = arith.mului_extended %a, %b : i32
    /// ```
    pub op MulUIExtended("arith.mului_extended"): MulExtended { fold = fold::mul_extended::<UNSIGNED>; }

    /// Flips the sign of a float.
    ///
    /// The operand and the result have one type: a float, or a vector or tensor of floats. Zeros and NaNs change their
    /// sign too.
    pub op NegF("arith.negf"): Pure + SameOperandsAndResultType + ElementwiseMappable + Involution {
        operands(operand: FloatLike);
        attributes(fastmath: FastMath = FastMath::NONE);
        results(result: FloatLike);
        format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
        fold = fold::neg_float;
    }
    /// Adds floats.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. It rounds to the nearest, as in IEEE 754. `fastmath<…>` lets it assume, for one, that there are no
    /// NaNs; the result is poison if that is wrong.
    ///
    /// ```mlir
    /// %r = arith.addf %a, %b fastmath<nnan> : f32
    /// ```
    pub op AddF("arith.addf"): FloatBinary + Commutative { fold = fold::add_float; }
    /// Subtracts floats.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. It rounds to the nearest, as in IEEE 754. `fastmath<…>` lets it assume, for one, that there are no
    /// NaNs; the result is poison if that is wrong.
    ///
    /// ```mlir
    /// %r = arith.subf %a, %b fastmath<nnan> : f32
    /// ```
    pub op SubF("arith.subf"): FloatBinary { fold = fold::sub_float; }
    /// Multiplies floats.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. It rounds to the nearest, as in IEEE 754. `fastmath<…>` lets it assume, for one, that there are no
    /// NaNs; the result is poison if that is wrong.
    ///
    /// ```mlir
    /// %r = arith.mulf %a, %b fastmath<nnan> : f32
    /// ```
    pub op MulF("arith.mulf"): FloatBinary + Commutative { fold = fold::mul_float; }
    /// Divides floats.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. It rounds to the nearest, as in IEEE 754. `fastmath<…>` lets it assume, for one, that there are no
    /// NaNs; the result is poison if that is wrong.
    ///
    /// ```mlir
    /// %r = arith.divf %a, %b fastmath<nnan> : f32
    /// ```
    pub op DivF("arith.divf"): FloatBinary { fold = fold::div_float; }
    /// The remainder of a division of floats, with the sign of `lhs`.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. It is a NaN if `rhs` is zero or `lhs` is infinite. `fastmath<…>` lets it assume, for one, that there
    /// are no NaNs; the result is poison if that is wrong.
    pub op RemF("arith.remf"): FloatBinary { fold = fold::rem_float; }
    /// The greater of two floats, or a NaN if either is one.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. -0.0 counts as less than 0.0. `fastmath<…>` lets it assume, for one, that there are no NaNs; the result
    /// is poison if that is wrong.
    pub op MaximumF("arith.maximumf"): FloatBinary + Commutative + Idempotent { fold = fold::maximum; }
    /// The lesser of two floats, or a NaN if either is one.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. -0.0 counts as less than 0.0. `fastmath<…>` lets it assume, for one, that there are no NaNs; the result
    /// is poison if that is wrong.
    pub op MinimumF("arith.minimumf"): FloatBinary + Commutative + Idempotent { fold = fold::minimum; }
    /// The greater of two floats, or the one that is no NaN.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Of -0.0 and 0.0 it may give either. `fastmath<…>` lets it assume, for one, that there are no NaNs; the
    /// result is poison if that is wrong.
    pub op MaxNumF("arith.maxnumf"): FloatBinary + Commutative + Idempotent { fold = fold::max_number; }
    /// The lesser of two floats, or the one that is no NaN.
    ///
    /// The operands and the result have one type: a float, or a vector or tensor of floats, which is taken element by
    /// element. Of -0.0 and 0.0 it may give either. `fastmath<…>` lets it assume, for one, that there are no NaNs; the
    /// result is poison if that is wrong.
    pub op MinNumF("arith.minnumf"): FloatBinary + Commutative + Idempotent { fold = fold::min_number; }

    /// Compares two integers or indices.
    ///
    /// The predicate is `eq`, `ne`, or one of `lt`, `le`, `gt` and `ge` after `s` for signed or `u` for unsigned. The
    /// operands have one type. The result is an `i1`, or for vectors and tensors one for each element.
    ///
    /// ```mlir
    /// %below = arith.cmpi slt, %a, %b : i32
    /// ```
    pub op CmpI("arith.cmpi"): Compare<CmpIPredicate, IntegerLike> {
        format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
        fold = fold::compare;
        rules(COMPARISONS);
        patterns(patterns::move_constant_right);
        interfaces(InferIntRangeInterface);
    }
    /// Compares two floats.
    ///
    /// A predicate that starts with `o` is false if an operand is a NaN, and one that starts with `u` is then true;
    /// `ord` and `uno` ask only that. The operands have one type. The result is an `i1`, or for vectors and tensors one
    /// for each element.
    ///
    /// ```mlir
    /// %below = arith.cmpf olt, %a, %b : f32
    /// ```
    pub op CmpF("arith.cmpf"): Compare<CmpFPredicate, FloatLike> {
        attributes(fastmath: FastMath = FastMath::NONE);
        format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)";
        fold = fold::compare_float;
        patterns(patterns::compare_before_conversion);
    }

    /// Picks one of two values, as a whole or element by element.
    ///
    /// It gives the second operand where the condition is true, and else the third. The condition is an `i1`, or a
    /// vector or tensor of them in the shape of the values. Poison in the value that is not picked does no harm.
    ///
    /// ```mlir
    /// %r = arith.select %p, %a, %b : f32
    /// %v = arith.select %mask, %x, %y : vector<4xi1>, vector<4xf32>
    /// ```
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
