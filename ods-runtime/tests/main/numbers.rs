//! Exact integers and floats, against the host's arithmetic.

use ods_runtime::{Attribute, Context, Float, FloatFormat, Int, Rounding};
use proptest::prelude::*;

use crate::seeded;

fn int(width: u32, value: i128) -> Int {
    Int::from_le_bytes(width, &value.to_le_bytes())
}

/// Integers of every magnitude, so that divisions have small divisors too.
fn integers() -> impl Strategy<Value = i128> {
    (any::<i128>(), 0..128).prop_map(|(bits, dropped)| bits >> dropped)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn integers_wrap_at_their_width(a: i128, b in integers(), shift: u32) {
        for width in [1, 7, 32, 64, 65, 128] {
            let signed = |value: i128| value << (128 - width) >> (128 - width);
            let (a, b, shift) = (signed(a), signed(b), shift % width);
            let (p, q) = (int(width, a), int(width, b));
            prop_assert_eq!(p.wrapping_add(&q), int(width, a.wrapping_add(b)));
            prop_assert_eq!(p.wrapping_sub(&q), int(width, a.wrapping_sub(b)));
            prop_assert_eq!(p.wrapping_mul(&q), int(width, a.wrapping_mul(b)));
            prop_assert_eq!((&p ^ &q, !&p), (int(width, a ^ b), int(width, !a)));
            prop_assert_eq!(p.shift_left(shift), int(width, a << shift));
            prop_assert_eq!(p.shift_right(shift, true), int(width, a >> shift));
            prop_assert_eq!(p.compare(&q, true), a.cmp(&b));
            prop_assert_eq!(p.resize(128, true), int(128, a));
            let quotient = a.checked_div(b).filter(|&quotient| signed(quotient) == quotient);
            prop_assert_eq!(p.checked_div(&q, true), quotient.map(|quotient| int(width, quotient)));
        }
    }

    #[test]
    fn single_precision_agrees_with_the_host(a_bits: u32, b_bits: u32, integer: i64) {
        let soft = |value: f32| Float::from_bits(FloatFormat::F32, value.to_bits().into());
        let (a, b) = (f32::from_bits(a_bits), f32::from_bits(b_bits));
        if a.is_finite() && b.is_finite() {
            let results = [soft(a) + soft(b), soft(a) * soft(b), soft(a) / soft(b)];
            prop_assert_eq!(results, [a + b, a * b, a / b].map(soft));
            prop_assert_eq!(soft(a).compare(soft(b)), a.partial_cmp(&b));
            prop_assert_eq!(soft(a).round(Rounding::Down), soft(a.floor()));
            let truncated = (a.abs() < 2f32.powi(31)).then(|| Int::new(32, a as i64));
            prop_assert_eq!(soft(a).to_int(32, true), truncated);
        }
        prop_assert_eq!(Float::from_int(FloatFormat::F32, &Int::new(64, integer), true), soft(integer as f32));
    }
}

#[test]
fn every_small_float_survives_its_text_and_a_wider_format() {
    let ctx = Context::new();
    for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 8) {
        for bits in 0..1 << format.width() {
            let value = Float::from_bits(format, bits);
            let attribute = Attribute::from_float(&ctx, value);
            assert_eq!(
                Attribute::parse(&ctx, &attribute.display(&ctx).to_string()).ok(),
                Some(attribute)
            );
            let (wide, exact) = value.convert(FloatFormat::F128, Rounding::NearestEven);
            assert!(value.is_nan() || exact && wide.convert(format, Rounding::Up) == (value, true));
        }
    }
}

#[test]
fn small_formats_round_in_each_direction() {
    use Rounding::{Down, NearestAway, NearestEven, TowardZero, Up};
    let round = |value, how| {
        Float::new(FloatFormat::F64, value).convert(FloatFormat::F4E2M1FN, how).0.to_f64()
    };
    let modes = [NearestEven, NearestAway, Down, Up, TowardZero];
    assert_eq!(modes.map(|how| round(2.5, how)), [2.0, 3.0, 2.0, 3.0, 2.0]);
    assert_eq!(modes.map(|how| round(-2.5, how)), [-2.0, -3.0, -3.0, -2.0, -2.0]);
    assert_eq!(modes.map(|how| round(100.0, how)), [6.0; 5]);
}

#[test]
fn the_largest_float_is_finite() {
    use ods_runtime::{Float, FloatFormat};
    for (format, largest) in [
        (FloatFormat::F64, f64::MAX),
        (FloatFormat::F16, 65504.0),
        (FloatFormat::F8E5M2, 57344.0),
        (FloatFormat::F8E4M3FN, 448.0),
        (FloatFormat::F4E2M1FN, 6.0),
    ] {
        assert_eq!(Float::largest(format).to_f64(), largest);
    }
}
