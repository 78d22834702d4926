//! The ranges of the integer operations that `arith` and `index` share. Each is `None` if nothing is known.
//!
//! Operands for which an operation is undefined, such as a divisor of zero, are left out.

use ods_runtime::IntRange;

use crate::integers::UNSIGNED;

/// The least and the greatest value.
type Bounds = (i128, i128);

fn bounds(range: IntRange, signed: bool) -> Bounds {
    range.bounds(signed).into_inner()
}

/// For an `operation` that has its extremes where both operands have theirs.
fn corners(width: u32, a: Bounds, b: Bounds, operation: impl Fn(i128, i128) -> i128) -> IntRange {
    let mut all = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| operation(a, b));
    all.sort_unstable();
    IntRange::new(width, all[0]..=all[3])
}

pub(crate) fn add(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(a.wrapping_add(b))
}

pub(crate) fn sub(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(a.wrapping_sub(b))
}

pub(crate) fn mul(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(a.wrapping_mul(b))
}

fn quotient(
    a: IntRange,
    b: IntRange,
    signed: bool,
    divide: fn(i128, i128) -> i128,
) -> Option<IntRange> {
    let (least, greatest) = bounds(b, signed);
    let sides = [(least, greatest.min(-1)), (least.max(1), greatest)].into_iter();
    let divisors = sides.filter(|(first, last)| first <= last);
    divisors
        .map(|divisors| corners(a.width(), bounds(a, signed), divisors, divide))
        .reduce(IntRange::union)
}

fn round_down(a: i128, b: i128) -> i128 {
    (a * b.signum()).div_euclid(b.abs())
}

pub(crate) fn div<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    quotient(a, b, IS_SIGNED, |a, b| a / b)
}

pub(crate) fn ceil_div<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    quotient(a, b, IS_SIGNED, |a, b| -round_down(-a, b))
}

pub(crate) fn floor_div(a: IntRange, b: IntRange) -> Option<IntRange> {
    quotient(a, b, crate::integers::SIGNED, round_down)
}

/// A remainder has the sign of the dividend, and is nearer to zero than the divisor and no further than the dividend.
pub(crate) fn rem<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    let (dividend, divisor) = (bounds(a, IS_SIGNED), bounds(b, IS_SIGNED));
    let limit = Some(divisor.0.abs().max(divisor.1.abs()) - 1).filter(|&limit| limit >= 0)?;
    Some(IntRange::new(a.width(), dividend.0.clamp(-limit, 0)..=dividend.1.clamp(0, limit)))
}

pub(crate) fn max<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(corners(a.width(), bounds(a, IS_SIGNED), bounds(b, IS_SIGNED), i128::max))
}

pub(crate) fn min<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(corners(a.width(), bounds(a, IS_SIGNED), bounds(b, IS_SIGNED), i128::min))
}

fn shift_amounts(amount: IntRange) -> Option<Bounds> {
    let (least, greatest) = bounds(amount, UNSIGNED);
    Some((least, greatest.min(i128::from(amount.width()) - 1)))
        .filter(|(first, last)| first <= last)
}

pub(crate) fn shift_left(a: IntRange, b: IntRange) -> Option<IntRange> {
    let (least, greatest) = shift_amounts(b)?;
    Some(a.wrapping_mul(IntRange::new(a.width(), 1 << least..=1 << greatest)))
}

pub(crate) fn shift_right<const IS_SIGNED: bool>(a: IntRange, b: IntRange) -> Option<IntRange> {
    Some(corners(a.width(), bounds(a, IS_SIGNED), shift_amounts(b)?, |a, b| a >> b))
}

/// What a range tells of single bits: those above the first in which its bounds differ are fixed.
struct Bits {
    surely_set: i128,
    maybe_set: i128,
}

impl Bits {
    fn of(range: IntRange) -> Self {
        let (least, greatest) = bounds(range, UNSIGNED);
        let free = (1 << (i128::BITS - (least ^ greatest).leading_zeros())) - 1;
        Self { surely_set: least & !free, maybe_set: least | free }
    }
}

pub(crate) fn and(a: IntRange, b: IntRange) -> Option<IntRange> {
    let (x, y) = (Bits::of(a), Bits::of(b));
    let limit = bounds(a, UNSIGNED).1.min(bounds(b, UNSIGNED).1);
    Some(IntRange::new(
        a.width(),
        x.surely_set & y.surely_set..=limit.min(x.maybe_set & y.maybe_set),
    ))
}

pub(crate) fn or(a: IntRange, b: IntRange) -> Option<IntRange> {
    let (x, y) = (Bits::of(a), Bits::of(b));
    Some(IntRange::new(a.width(), x.surely_set | y.surely_set..=x.maybe_set | y.maybe_set))
}

pub(crate) fn xor(a: IntRange, b: IntRange) -> Option<IntRange> {
    let (x, y) = (Bits::of(a), Bits::of(b));
    let free = (x.surely_set ^ x.maybe_set) | (y.surely_set ^ y.maybe_set);
    let fixed = (x.surely_set ^ y.surely_set) & !free;
    Some(IntRange::new(a.width(), fixed..=fixed | free))
}

/// The range of the outcome of a comparison, whose `predicate` is numbered as for [`crate::integers::compare`].
pub(crate) fn compare(predicate: u8, a: IntRange, b: IntRange) -> IntRange {
    let (x, y) = (bounds(a, predicate < 6), bounds(b, predicate < 6));
    let (less, greater) = (x.0 < y.1, x.1 > y.0);
    let equal = a.intersection(b).is_some();
    let (may_hold, may_fail) = match predicate {
        0 => (equal, less || greater),
        1 => (less || greater, equal),
        2 | 6 => (less, equal || greater),
        3 | 7 => (less || equal, greater),
        4 | 8 => (greater, less || equal),
        _ => (greater || equal, less),
    };
    IntRange::new(1, (!may_fail).into()..=may_hold.into())
}

/// Implements `InferIntRangeInterface` for each handle, by a closure over it, the IR and the ranges of its operands.
macro_rules! infer_ranges {
    ($($handle:ty: |$op:pat_param, $ir:pat_param, $range_of:pat_param| $range:expr;)*) => {$(
        impl ods_runtime::interfaces::InferIntRangeInterface for $handle {
            fn infer_range(
                &self,
                $ir: &ods_runtime::Ir,
                _: ods_runtime::Value,
                $range_of: &dyn Fn(ods_runtime::Value) -> Option<ods_runtime::IntRange>,
            ) -> Option<ods_runtime::IntRange> {
                let $op = self;
                $range
            }
        }
    )*};
}
pub(crate) use infer_ranges;
