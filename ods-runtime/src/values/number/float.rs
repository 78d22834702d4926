//! Floats of any format, with correctly rounded arithmetic that does not depend on the host.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::BigInt;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Round};

use super::format::Magnitude;
use super::{FloatFormat, Int};

/// Which neighbour a value becomes when a format cannot hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// The nearest; on a tie, the even one.
    #[default]
    NearestEven,
    /// The nearest; on a tie, the one further from zero.
    NearestAway,
    /// The one below.
    Down,
    /// The one above.
    Up,
    /// The one nearer to zero.
    TowardZero,
}

impl Rounding {
    fn mode(self) -> Round {
        match self {
            Self::NearestEven => Round::NearestTiesToEven,
            Self::NearestAway => Round::NearestTiesToAway,
            Self::Down => Round::TowardNegative,
            Self::Up => Round::TowardPositive,
            Self::TowardZero => Round::TowardZero,
        }
    }
}

/// A float: a format and its bits. `==` compares the bits; [`Float::compare`] compares values.
///
/// The arithmetic operators round to the nearest, and panic if the formats differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    // Two words, because a `u128` would pad every attribute to its alignment.
    low: u64,
    high: u64,
}

/// Evaluates `$native` with `$F` as the software float of `$format`, or `$small` if it has none.
macro_rules! by_format {
    ($format:expr, $F:ident => $native:expr, _ => $small:expr) => {
        by_format!(@ $format, $F, $native, $small,
            F16 Half, BF16 BFloat, F32 Single, F64 Double, F80 X87DoubleExtended, F128 Quad)
    };
    (@ $format:expr, $F:ident, $native:expr, $small:expr, $($variant:ident $soft:ident),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $F = $soft;
                $native
            })*
            _ => $small,
        }
    };
}

impl Float {
    /// The float with these bits. Bits beyond the format's width are dropped.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        Self { format, low: bits as u64, high: (bits >> 64) as u64 }
    }

    /// The float nearest to `value`.
    #[inline]
    pub fn new(format: FloatFormat, value: f64) -> Self {
        let double = Self::from_bits(FloatFormat::F64, value.to_bits().into());
        match format {
            FloatFormat::F64 => double,
            _ if value.is_nan() => double.convert(format, Rounding::NearestEven).0,
            FloatFormat::F32 => Self::from_bits(format, (value as f32).to_bits().into()),
            FloatFormat::F80 | FloatFormat::F128 => double.convert(format, Rounding::NearestEven).0,
            _ => Self::from_bits(format, format.encode_small(value, Magnitude::NearestEven).into()),
        }
    }

    /// The greatest finite float of `format`.
    pub fn largest(format: FloatFormat) -> Self {
        let bits = by_format!(
            format,
            F => F::largest().to_bits(),
            _ => format.encode_small(f64::MAX, Magnitude::Down).into()
        );
        Self::from_bits(format, bits)
    }

    /// The format.
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// Appends the bits in as few whole bytes as hold the format, least significant first.
    #[inline]
    pub fn write_le_bytes(self, out: &mut Vec<u8>) {
        match self.format {
            FloatFormat::F32 => out.extend_from_slice(&(self.low as u32).to_le_bytes()),
            FloatFormat::F64 => out.extend_from_slice(&self.low.to_le_bytes()),
            format => {
                out.extend_from_slice(
                    &self.to_bits().to_le_bytes()[..format.width().div_ceil(8) as usize],
                );
            }
        }
    }

    /// The float whose bits are these bytes, least significant first.
    pub fn from_le_bytes(format: FloatFormat, bytes: &[u8]) -> Self {
        Self::from_bits(format, bytes.iter().rev().fold(0, |all, &b| all << 8 | u128::from(b)))
    }

    /// The nearest `f64`, which is exact for all formats but `f80` and `f128`.
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.low),
            FloatFormat::F32 => f32::from_bits(self.low as u32).into(),
            FloatFormat::F80 | FloatFormat::F128 => {
                self.convert(FloatFormat::F64, Rounding::NearestEven).0.to_f64()
            }
            format => format.decode_small(self.low as u32),
        }
    }

    /// The same value in `f128`, which holds every value of every format.
    pub(super) fn to_quad(self) -> Quad {
        by_format!(self.format,
            F => F::from_bits(self.to_bits()).convert(&mut false).value,
            _ => Double::from_bits(self.to_f64().to_bits().into()).convert(&mut false).value)
    }

    fn from_quad(format: FloatFormat, value: Quad, rounding: Rounding) -> Self {
        let bits = by_format!(format,
        F => FloatConvert::<F>::convert_r(value, rounding.mode(), &mut false).value.to_bits(),
        _ => {
            // Rounding to odd first keeps the second rounding correct.
            let mut inexact = false;
            let double: Double = value.convert_r(Round::TowardZero, &mut inexact).value;
            let sticky = u64::from(inexact && double.is_finite());
            let magnitude = match (rounding, value.is_negative()) {
                (Rounding::NearestEven, _) => Magnitude::NearestEven,
                (Rounding::NearestAway, _) => Magnitude::NearestAway,
                (Rounding::Up, false) | (Rounding::Down, true) => Magnitude::Up,
                _ => Magnitude::Down,
            };
            let double = f64::from_bits(double.to_bits() as u64 | sticky);
            format.encode_small(double, magnitude).into()
        });
        Self::from_bits(format, bits)
    }

    /// The value in another format, and whether that is exact.
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> (Self, bool) {
        let value = self.to_quad();
        let result = Self::from_quad(format, value, rounding);
        (result, result.to_quad().bitwise_eq(value))
    }

    /// The float nearest to an integer.
    pub fn from_int(format: FloatFormat, value: &Int, signed: bool) -> Self {
        let value = value.to_big(signed);
        // Bits too low to matter are folded into one, so that only one step rounds to nearest.
        let kept = if format == FloatFormat::F128 { 128 } else { 113 };
        let dropped = value.bits().saturating_sub(kept);
        let sticky = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = u128::try_from(value.magnitude() >> dropped).unwrap_or(u128::MAX);
        let quad = Quad::from_u128(top | u128::from(sticky)).value.scalbn(dropped as i32);
        let quad = if value < BigInt::ZERO { -quad } else { quad };
        Self::from_quad(format, quad, Rounding::NearestEven)
    }

    /// The value rounded towards zero, or `None` if an integer of `width` bits cannot hold that.
    pub fn to_int(self, width: u32, signed: bool) -> Option<Int> {
        let quad = self.to_quad();
        if !quad.is_finite() {
            return None;
        }
        let dropped = quad.ilogb().saturating_sub(126).max(0);
        let value = BigInt::from(quad.scalbn(-dropped).to_i128(128).value) << dropped;
        let result = Int::from_big(width, &value);
        (result.to_big(signed) == value).then_some(result)
    }

    /// The value rounded to a whole number.
    #[must_use]
    pub fn round(self, rounding: Rounding) -> Self {
        let whole = self.to_quad().round_to_integral(rounding.mode()).value;
        Self::from_quad(self.format, whole, Rounding::NearestEven)
    }

    /// Whether this is a NaN.
    pub fn is_nan(self) -> bool {
        self.to_f64().is_nan()
    }

    /// Whether this is an infinity.
    pub fn is_infinite(self) -> bool {
        self.to_f64().is_infinite() && self.to_quad().is_infinite()
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        self.to_f64() == 0.0 && self.to_quad().is_zero()
    }

    /// Whether the sign is negative, as it can also be for a zero or a NaN.
    pub fn is_negative(self) -> bool {
        self.format != FloatFormat::F8E8M0FNU && self.to_bits() >> (self.format.width() - 1) != 0
    }

    /// The value without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// Orders two values, or gives `None` if either is a NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.to_quad().partial_cmp(&other.to_quad())
    }

    /// Reads a decimal number straight into a format, as opposed to through `f64`.
    pub(crate) fn from_decimal(format: FloatFormat, text: &str) -> Option<Self> {
        let bits = match format {
            FloatFormat::F32 => text.parse::<f32>().ok()?.to_bits().into(),
            FloatFormat::F80 => text.parse::<X87DoubleExtended>().ok()?.to_bits(),
            FloatFormat::F128 => text.parse::<Quad>().ok()?.to_bits(),
            _ => Self::new(format, text.parse().ok()?).to_bits(),
        };
        Some(Self::from_bits(format, bits))
    }
}

impl Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        let flipped = Self::from_bits(self.format, self.to_bits() ^ 1 << (self.format.width() - 1));
        // In some small formats, flipping the top bit turns a zero into a NaN or is no sign at all.
        if self.format == FloatFormat::F8E8M0FNU {
            Self::new(self.format, f64::NAN)
        } else if flipped.is_nan() == self.is_nan() {
            flipped
        } else {
            self
        }
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Float {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                assert_eq!(self.format, other.format, "the floats differ in format");
                let (a, b) = (self.to_bits(), other.to_bits());
                by_format!(self.format,
                    F => {
                        let result = $trait::$method(F::from_bits(a), F::from_bits(b));
                        Self::from_bits(self.format, result.value.to_bits())
                    },
                    // With over twice the precision, rounding twice equals rounding once.
                    _ => {
                        let result = $trait::$method(self.to_quad(), other.to_quad());
                        Self::from_quad(self.format, result.value, Rounding::NearestEven)
                    })
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);

/// As in MLIR text, without the type.
impl std::fmt::Display for Float {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut text = Vec::new();
        self.write_literal(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
