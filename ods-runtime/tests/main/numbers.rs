//! Exact integers and floats, against the host's arithmetic.

use ods_runtime::{Attribute, Context, Float, FloatFormat, Int, Rounding};

/// A fixed sequence of well-mixed words.
fn words() -> impl Iterator<Item = u64> {
    (1..2000u64).map(|n| {
        (n.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ n << 17)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .rotate_left(n as u32)
    })
}

fn int(width: u32, value: i128) -> Int {
    Int::from_le_bytes(width, &value.to_le_bytes())
}

#[test]
fn integers_wrap_at_their_width() {
    for width in [1, 7, 32, 64, 65, 128] {
        let signed = |value: i128| value << (128 - width) >> (128 - width);
        for (x, y) in words().zip(words().skip(7)) {
            let (a, b) = (
                signed(i128::from(x as i64) * i128::from(y)),
                signed((y as i64 >> (x % 64)).into()),
            );
            let (p, q, shift) = (int(width, a), int(width, b), x as u32 % width);
            assert_eq!(p.wrapping_add(&q), int(width, a.wrapping_add(b)));
            assert_eq!(p.wrapping_sub(&q), int(width, a.wrapping_sub(b)));
            assert_eq!(p.wrapping_mul(&q), int(width, a.wrapping_mul(b)));
            assert_eq!((&p ^ &q, !&p), (int(width, a ^ b), int(width, !a)));
            assert_eq!(p.shift_left(shift), int(width, a << shift));
            assert_eq!(p.shift_right(shift, true), int(width, a >> shift));
            assert_eq!(p.compare(&q, true), a.cmp(&b));
            assert_eq!(p.resize(128, true), int(128, a));
            let quotient = a.checked_div(b).filter(|&quotient| signed(quotient) == quotient);
            assert_eq!(p.checked_div(&q, true), quotient.map(|quotient| int(width, quotient)));
        }
    }
}

#[test]
fn single_precision_agrees_with_the_host() {
    let soft = |value: f32| Float::from_bits(FloatFormat::F32, value.to_bits().into());
    for word in words() {
        let (a, b) = (f32::from_bits(word as u32), f32::from_bits((word >> 32) as u32));
        if a.is_finite() && b.is_finite() {
            assert_eq!(
                [soft(a) + soft(b), soft(a) * soft(b), soft(a) / soft(b)],
                [a + b, a * b, a / b].map(soft)
            );
            assert_eq!(soft(a).compare(soft(b)), a.partial_cmp(&b));
            assert_eq!(soft(a).round(Rounding::Down), soft(a.floor()));
            assert_eq!(
                soft(a).to_int(32, true),
                (a.abs() < 2f32.powi(31)).then(|| Int::new(32, a as i64))
            );
        }
        assert_eq!(
            Float::from_int(FloatFormat::F32, &Int::from_u64(64, word), true),
            soft(word as i64 as f32)
        );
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
