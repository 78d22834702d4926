//! The folds of the arithmetic ops. They are exact, and leave alone what is undefined.
//!
//! The constant operand of a commutative op is on the right by the time that it is folded.

use std::cmp::Ordering;

use ods_runtime::prelude::*;

pub(super) use super::elementwise::uniform;
use super::elementwise::{map_constants_to, splat};
use super::formats::computed;
use super::poison::{self, map_constants};
use super::*;
use crate::integers::{self, SIGNED, UNSIGNED};

fn operands(op: OpId, ir: &Ir) -> (Value, Value) {
    (op.operands(ir)[0], op.operands(ir)[1])
}

/// The operands of the op that defines `value`, if that is of the same kind as `H`.
fn operands_of<H: OpHandle>(value: Value, ir: &Ir) -> Option<(Value, Value)> {
    Some(operands(value.defined_by::<H>(ir)?.id(), ir))
}

/// The op's result as the integer `value`.
fn integer(op: OpId, ir: &Ir, value: i64) -> Option<Folded> {
    let (ctx, ty) = (ir.ctx(), op.results(ir)[0].ty(ir));
    splat(ctx, ty, Int::new(ty.element_type_or_self(ctx).constant_width(ctx)?, value))
}

/// Folds two constants by `compute`. If the right operand is `neutral`, the result is the left one. If it is
/// `absorbing`, the result is the right one.
#[inline]
fn binary(
    op: OpId,
    ir: &Ir,
    neutral: fn(&Int) -> bool,
    absorbing: fn(&Int) -> bool,
    compute: impl Fn(&Int, &Int) -> Option<Int>,
) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    match uniform(ir, rhs) {
        Some(right) if neutral(&right) => Some(lhs.into()),
        Some(right) if absorbing(&right) => Some(rhs.into()),
        _ => map_constants(op, ir, |[a, b]| compute(&a, &b)),
    }
}

fn never(_: &Int) -> bool {
    false
}

/// The other one of `pair`, if `value` is one of them.
fn other(pair: Option<(Value, Value)>, value: Value) -> Option<Folded> {
    let (a, b) = pair?;
    [(a, b), (b, a)].into_iter().find_map(|(this, that)| (this == value).then_some(that.into()))
}

pub(super) fn add(op: OpId, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    let restores = |difference, addend| {
        operands_of::<SubIHandle>(difference, ir)
            .filter(|(_, taken)| *taken == addend)
            .map(|(whole, _)| whole.into())
    };
    binary(op, ir, Int::is_zero, never, |a, b| Some(a.wrapping_add(b)))
        .or_else(|| restores(lhs, rhs))
        .or_else(|| restores(rhs, lhs))
}

pub(super) fn sub(op: OpId, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    if lhs == rhs {
        return integer(op, ir, 0);
    }
    binary(op, ir, Int::is_zero, never, |a, b| Some(a.wrapping_sub(b)))
        .or_else(|| other(operands_of::<AddIHandle>(lhs, ir), rhs))
}

pub(super) fn mul(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_one, Int::is_zero, |a, b| Some(a.wrapping_mul(b)))
}

pub(super) fn div<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    let cannot_wrap = if IS_SIGNED { Overflow::NSW } else { Overflow::NUW };
    binary(op, ir, Int::is_one, never, |a, b| a.checked_div(b, IS_SIGNED)).or_else(|| {
        let product = lhs.defined_by::<MulIHandle>(ir)?;
        other(product.overflow(ir).contains(cannot_wrap).then(|| operands(*product, ir)), rhs)
    })
}

pub(super) fn ceil_div<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_one, never, |a, b| {
        integers::rounded_div(a, b, IS_SIGNED, Ordering::Greater)
    })
}

pub(super) fn floor_div(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_one, never, |a, b| integers::rounded_div(a, b, SIGNED, Ordering::Less))
}

pub(super) fn rem<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    if uniform::<Int>(ir, operands(op, ir).1).is_some_and(|divisor| divisor.is_one()) {
        return integer(op, ir, 0);
    }
    map_constants(op, ir, |[a, b]: [Int; 2]| a.checked_rem(&b, IS_SIGNED))
}

/// For an idempotent op: `(a op b) op b` is `a op b`.
fn repeated(op: OpId, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    let holds = |outer: Value, inner| {
        outer.defining_op(ir).is_some_and(|twin| {
            std::ptr::eq(twin.kind(ir), op.kind(ir)) && twin.operands(ir).contains(&inner)
        })
    };
    [(lhs, rhs), (rhs, lhs)]
        .into_iter()
        .find_map(|(outer, inner)| holds(outer, inner).then_some(outer.into()))
}

/// Whether one operand is the other with every bit flipped.
fn are_opposite(op: OpId, ir: &Ir) -> bool {
    let (lhs, rhs) = operands(op, ir);
    conditions::negated(ir, lhs) == Some(rhs) || conditions::negated(ir, rhs) == Some(lhs)
}

pub(super) fn and(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_all_ones, Int::is_zero, |a, b| Some(a & b))
        .or_else(|| repeated(op, ir))
        .or_else(|| are_opposite(op, ir).then(|| integer(op, ir, 0))?)
}

pub(super) fn or(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_zero, Int::is_all_ones, |a, b| Some(a | b))
        .or_else(|| repeated(op, ir))
        .or_else(|| are_opposite(op, ir).then(|| integer(op, ir, -1))?)
}

pub(super) fn xor(op: OpId, ir: &Ir) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    if lhs == rhs {
        return integer(op, ir, 0);
    }
    let cancels = |pair, value| other(operands_of::<XOrIHandle>(pair, ir), value);
    binary(op, ir, Int::is_zero, never, |a, b| Some(a ^ b))
        .or_else(|| cancels(lhs, rhs))
        .or_else(|| cancels(rhs, lhs))
}

pub(super) fn shift_left(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_zero, never, |a, b| Some(a.shift_left(integers::shift_amount(b)?)))
}

pub(super) fn shift_right<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    binary(op, ir, Int::is_zero, never, |a, b| {
        Some(a.shift_right(integers::shift_amount(b)?, IS_SIGNED))
    })
}

pub(super) fn max<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let pick = |a: &Int, b: &Int| Some(integers::extreme(a, b, IS_SIGNED, Ordering::Greater));
    binary(op, ir, is_least::<IS_SIGNED>, is_greatest::<IS_SIGNED>, pick)
        .or_else(|| repeated(op, ir))
}

pub(super) fn min<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<Folded> {
    let pick = |a: &Int, b: &Int| Some(integers::extreme(a, b, IS_SIGNED, Ordering::Less));
    binary(op, ir, is_greatest::<IS_SIGNED>, is_least::<IS_SIGNED>, pick)
        .or_else(|| repeated(op, ir))
}

fn is_least<const IS_SIGNED: bool>(n: &Int) -> bool {
    if IS_SIGNED { *n == Int::signed_min(n.width()) } else { n.is_zero() }
}

fn is_greatest<const IS_SIGNED: bool>(n: &Int) -> bool {
    if IS_SIGNED { *n == Int::signed_max(n.width()) } else { n.is_all_ones() }
}

pub(super) fn add_extended(op: OpId, ir: &Ir) -> Option<[Folded; 2]> {
    let (lhs, rhs) = operands(op, ir);
    if uniform::<Int>(ir, rhs).is_some_and(|addend| addend.is_zero()) {
        let no_carry = splat(ir.ctx(), op.results(ir)[1].ty(ir), Int::from_bool(false))?;
        return Some([lhs.into(), no_carry]);
    }
    if let Some(poison) = poison::passed_on(op, ir) {
        return Some([poison; 2]);
    }
    let carry = map_constants_to(op, ir, 1, |[a, b]: [Int; 2]| {
        Some(Int::from_bool(a.wrapping_add(&b).compare(&a, UNSIGNED).is_lt()))
    })?;
    Some([map_constants(op, ir, |[a, b]: [Int; 2]| Some(a.wrapping_add(&b)))?, carry])
}

pub(super) fn mul_extended<const IS_SIGNED: bool>(op: OpId, ir: &Ir) -> Option<[Folded; 2]> {
    let (lhs, rhs) = operands(op, ir);
    match uniform::<Int>(ir, rhs) {
        Some(factor) if factor.is_zero() => return Some([rhs.into(); 2]),
        Some(factor) if factor.is_one() && !IS_SIGNED => {
            return Some([lhs.into(), integer(op, ir, 0)?]);
        }
        _ => {}
    }
    if let Some(poison) = poison::passed_on(op, ir) {
        return Some([poison; 2]);
    }
    let high = map_constants_to(op, ir, 1, |[a, b]: [Int; 2]| {
        let (width, wide) = (a.width(), |n: &Int| n.resize(2 * n.width(), IS_SIGNED));
        Some(wide(&a).wrapping_mul(&wide(&b)).shift_right(width, UNSIGNED).resize(width, UNSIGNED))
    })?;
    Some([map_constants(op, ir, |[a, b]: [Int; 2]| Some(a.wrapping_mul(&b)))?, high])
}

pub(super) fn compare(op: CmpIHandle, ir: &Ir) -> Option<Folded> {
    let holds = |a: &Int, b: &Int| Int::from_bool(integers::compare(op.predicate(ir) as u8, a, b));
    if op.lhs(ir) == op.rhs(ir) {
        return splat(ir.ctx(), op.result(ir).ty(ir), holds(&Int::new(8, 0), &Int::new(8, 0)));
    }
    map_constants(*op, ir, |[a, b]| Some(holds(&a, &b))).or_else(|| tested_bit(op, ir))
}

/// The `i1` that a comparison only tests for being set.
fn tested_bit(op: CmpIHandle, ir: &Ir) -> Option<Folded> {
    let (lhs, ty, right) = (op.lhs(ir), op.result(ir).ty(ir), uniform::<Int>(ir, op.rhs(ir))?);
    let is_extension = |op: &OpId| op.is::<ExtSIHandle>(ir) || op.is::<ExtUIHandle>(ir);
    let bit = match op.predicate(ir) {
        CmpIPredicate::Eq if right.is_one() => lhs,
        CmpIPredicate::Ne if right.is_zero() && lhs.ty(ir) == ty => lhs,
        CmpIPredicate::Ne if right.is_zero() => {
            lhs.defining_op(ir).filter(is_extension)?.operands(ir)[0]
        }
        _ => return None,
    };
    (bit.ty(ir) == ty).then_some(bit.into())
}

/// Folds two constants by `compute`. A right operand that is exactly `neutral`, sign included, gives the left one.
#[inline]
fn float_binary(
    op: OpId,
    ir: &Ir,
    neutral: f64,
    compute: impl Fn(Float, Float) -> Float,
) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    if uniform::<Float>(ir, rhs).is_some_and(|right| {
        right == Float::new(right.format(), neutral)
            && right.to_f64().to_bits() == neutral.to_bits()
    }) {
        return Some(lhs.into());
    }
    map_constants(op, ir, |pair| computed(pair, |[a, b]| compute(a, b)))
}

pub(super) fn neg_float(op: OpId, ir: &Ir) -> Option<Folded> {
    map_constants(op, ir, |operand| computed(operand, |[value]| -value))
}

pub(super) fn add_float(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, -0.0, |a, b| a + b)
}

pub(super) fn sub_float(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, 0.0, |a, b| a - b)
}

pub(super) fn mul_float(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, 1.0, |a, b| a * b).or_else(|| {
        let product = op.cast::<MulFHandle>(ir)?;
        let is_zero = uniform::<Float>(ir, product.rhs(ir))?.is_zero();
        let allows = product.fastmath(ir).contains(FastMath::NNAN | FastMath::NSZ);
        (is_zero && allows).then(|| product.rhs(ir).into())
    })
}

pub(super) fn div_float(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, 1.0, |a, b| a / b)
}

pub(super) fn rem_float(op: OpId, ir: &Ir) -> Option<Folded> {
    map_constants(op, ir, |pair| computed(pair, |[a, b]| a % b))
}

pub(super) fn maximum(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, f64::NEG_INFINITY, |a, b| extreme(a, b, Ordering::Greater, Nan::Wins))
}

pub(super) fn minimum(op: OpId, ir: &Ir) -> Option<Folded> {
    float_binary(op, ir, f64::INFINITY, |a, b| extreme(a, b, Ordering::Less, Nan::Wins))
}

pub(super) fn max_number(op: OpId, ir: &Ir) -> Option<Folded> {
    extreme_number(op, ir, Ordering::Greater)
}

pub(super) fn min_number(op: OpId, ir: &Ir) -> Option<Folded> {
    extreme_number(op, ir, Ordering::Less)
}

fn extreme_number(op: OpId, ir: &Ir, which: Ordering) -> Option<Folded> {
    let (lhs, rhs) = operands(op, ir);
    map_constants(op, ir, |[a, b]| Some(extreme(a, b, which, Nan::Loses)))
        .or_else(|| uniform::<Float>(ir, rhs)?.is_nan().then_some(lhs.into()))
}

/// Whether a NaN is picked over a number.
enum Nan {
    Wins,
    Loses,
}

/// The greater or the lesser of the two.
fn extreme(a: Float, b: Float, which: Ordering, nan: Nan) -> Float {
    let picks_a = match (a.compare(b), nan) {
        (None, Nan::Wins) => a.is_nan(),
        (None, Nan::Loses) => !a.is_nan(),
        // Of two zeros, the negative one is the lesser.
        (Some(order), _) => {
            order.then(b.is_negative().cmp(&a.is_negative())).is_gt() == which.is_gt()
        }
    };
    if picks_a { a } else { b }
}

pub(super) fn compare_float(op: CmpFHandle, ir: &Ir) -> Option<Folded> {
    let holds = |order| Int::from_bool(op.predicate(ir).holds(order));
    if op.operands(ir).iter().any(|value| uniform(ir, *value).is_some_and(Float::is_nan)) {
        return splat(ir.ctx(), op.result(ir).ty(ir), holds(None));
    }
    map_constants(*op, ir, |[a, b]: [Float; 2]| Some(holds(a.compare(b))))
}

pub(super) fn select(op: SelectHandle, ir: &Ir) -> Option<Folded> {
    selected_operand(op, ir).map(Folded::from).or_else(|| selected_elements(op, ir))
}

fn selected_elements(op: SelectHandle, ir: &Ir) -> Option<Folded> {
    let (ctx, elements) = (ir.ctx(), |value: Value| value.constant(ir)?.as_dense(ir.ctx()));
    let (mask, yes, no) =
        (elements(op.condition(ir))?, elements(op.true_value(ir))?, elements(op.false_value(ir))?);
    let pick =
        |(position, bit): (u64, Int)| if bit.is_zero() { no } else { yes }.element(ctx, position);
    let picked: Vec<Attribute> = (0..).zip(mask.ints()).map(pick).collect::<Option<_>>()?;
    Attribute::dense(ctx, op.result(ir).ty(ir), &picked).ok().map(Folded::from)
}

fn selected_operand(op: SelectHandle, ir: &Ir) -> Option<Value> {
    let (condition, yes, no) = (op.condition(ir), op.true_value(ir), op.false_value(ir));
    if let Some(known) = uniform::<Int>(ir, condition) {
        return Some(if known.is_zero() { no } else { yes });
    }
    // Any value will do in place of poison.
    if yes == no || poison::of(ir, no).is_some() {
        return Some(yes);
    }
    if poison::of(ir, yes).is_some() {
        return Some(no);
    }
    if yes.constant(ir) == Some(Attribute::TRUE) && no.constant(ir) == Some(Attribute::FALSE) {
        return Some(condition);
    }
    // Where the two are equal, it does not matter which is picked.
    let test = condition
        .defined_by::<CmpIHandle>(ir)
        .filter(|test| [[yes, no], [no, yes]].iter().any(|pair| test.operands(ir) == pair))?;
    match test.predicate(ir) {
        CmpIPredicate::Eq => Some(no),
        CmpIPredicate::Ne => Some(yes),
        _ => None,
    }
}
