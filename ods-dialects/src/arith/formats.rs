//! What float formats can hold. The small ones lack infinities, NaNs, a negative zero, or even a zero and a sign.

use ods_runtime::prelude::*;
use ods_runtime::{FloatFormat, Rounding};

/// Whether each value of the format `narrow` comes back unchanged from the format `wide`.
pub(super) fn holds_every_value(wide: FloatFormat, narrow: FloatFormat) -> bool {
    let survives = |value: Float| {
        let (widened, is_exact) = value.convert(wide, Rounding::NearestEven);
        if value.is_nan() { widened.is_nan() } else { is_exact }
    };
    // Only the extreme values are tried: if they fit and the precision suffices, so does every value between them.
    let [first, second] = [0, 1].map(|bits| Float::from_bits(narrow, bits));
    let [infinity, nan] = [f64::INFINITY, f64::NAN].map(|value| Float::new(narrow, value));
    let edges = [first, second, Float::largest(narrow), infinity, nan];
    wide.precision() >= narrow.precision()
        && edges.into_iter().all(|edge| survives(edge) && survives(-edge))
}

/// Whether `format` holds each integer of `width` bits exactly.
pub(super) fn holds_every_integer(format: FloatFormat, width: u32, signed: bool) -> bool {
    let survives = |number: Int| {
        Float::from_int(format, &number, signed).to_int(width, signed) == Some(number)
    };
    (1..=format.precision() + u32::from(signed)).contains(&width)
        && [Int::new(width, 0), Int::new(width, -1), Int::signed_min(width)]
            .into_iter()
            .all(survives)
}

/// `rounded`, unless its format has nothing to stand for the true result, which `precise` gives as an `f128`.
///
/// Targets disagree on what a format without infinities makes of an overflow, and one without NaNs of `0 / 0`.
pub(super) fn if_representable(rounded: Float, precise: impl FnOnce() -> Float) -> Option<Float> {
    let format = rounded.format();
    if format.width() > 8 || Float::new(format, f64::INFINITY).is_infinite() {
        return Some(rounded);
    }
    let precise = precise();
    let is_faithful = if precise.is_nan() || rounded.is_nan() {
        precise.is_nan() == rounded.is_nan()
    } else {
        precise.to_f64().abs() <= Float::largest(format).to_f64()
            && (rounded.is_zero() || !precise.is_zero())
    };
    is_faithful.then_some(rounded)
}

/// `value` as an `f128`, which holds every value of every format.
fn widened(value: Float) -> Float {
    value.convert(FloatFormat::F128, Rounding::NearestEven).0
}

/// What `compute` makes of `operands`, [if their format can represent it](if_representable).
pub(super) fn computed<const N: usize>(
    operands: [Float; N],
    compute: impl Fn([Float; N]) -> Float,
) -> Option<Float> {
    if_representable(compute(operands), || compute(operands.map(widened)))
}

/// `value` rounded to a whole number, if its format holds that.
#[cfg(feature = "math")]
pub(crate) fn whole(value: Float, rounding: Rounding) -> Option<Float> {
    let rounded = value.round(rounding);
    let is_exact =
        rounded.compare(widened(value).round(rounding)).is_some_and(|order| order.is_eq());
    (is_exact || value.is_nan()).then_some(rounded)
}
