//! Two's complement integers of a fixed width.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::{BigInt, BigUint, Sign};

/// An integer of a fixed number of bits, with no sign of its own: each operation says how it reads
/// them. Values of up to 64 bits allocate nothing.
///
/// Operations on two integers panic if the widths differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// The width, and the bits with none set beyond it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Narrow(u32, u64),
    Wide(u32, Box<BigUint>),
}
use Repr::{Narrow, Wide};

fn mask(width: u32) -> u64 {
    u64::MAX.checked_shr(64 - width).unwrap_or(0)
}

fn sign_extend(width: u32, bits: u64) -> i64 {
    if width == 0 { 0 } else { ((bits << (64 - width)) as i64) >> (64 - width) }
}

impl Int {
    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn new(width: u32, value: i64) -> Self {
        if width <= 64 {
            Self(Narrow(width, value as u64 & mask(width)))
        } else {
            Self::from_big(width, &value.into())
        }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self(if width <= 64 {
            Narrow(width, value & mask(width))
        } else {
            Wide(width, Box::new(value.into()))
        })
    }

    /// A one-bit integer.
    pub fn from_bool(value: bool) -> Self {
        Self(Narrow(1, value.into()))
    }

    /// The low `width` bits of a little-endian number.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() <= 8 {
            Self::from_u64(width, bytes.iter().rev().fold(0, |all, &b| all << 8 | u64::from(b)))
        } else {
            Self::from_big(width, &BigInt::from_bytes_le(Sign::Plus, bytes))
        }
    }

    /// The low `width` bits of `value`.
    pub(crate) fn from_big(width: u32, value: &BigInt) -> Self {
        let ones: BigInt = (BigInt::from(1) << width) - 1;
        let bits = (value & ones).into_parts().1;
        Self(if width <= 64 {
            Narrow(width, bits.iter_u64_digits().next().unwrap_or(0))
        } else {
            Wide(width, Box::new(bits))
        })
    }

    /// The least value of `width` bits, read as signed.
    pub fn signed_min(width: u32) -> Self {
        Self::new(width, 1).shift_left(width.saturating_sub(1))
    }

    /// The greatest value of `width` bits, read as signed.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        let (Narrow(width, _) | Wide(width, _)) = self.0;
        width
    }

    fn magnitude(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Narrow(_, bits) => Cow::Owned((*bits).into()),
            Wide(_, bits) => Cow::Borrowed(bits),
        }
    }

    pub(crate) fn to_big(&self, signed: bool) -> BigInt {
        let value = BigInt::from(self.magnitude().into_owned());
        if signed && self.is_negative() { value - (BigInt::from(1) << self.width()) } else { value }
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Narrow(width, bits) => Some(sign_extend(width, bits)),
            Wide(..) => self.to_big(true).try_into().ok(),
        }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Narrow(_, bits) => Some(*bits),
            Wide(_, bits) => bits.as_ref().try_into().ok(),
        }
    }

    /// Appends the bits in as few whole bytes as hold the width, least significant first.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let length = self.width().div_ceil(8) as usize;
        match &self.0 {
            Narrow(_, bits) => out.extend_from_slice(&bits.to_le_bytes()[..length]),
            Wide(_, bits) => {
                let end = out.len() + length;
                out.extend(bits.to_bytes_le());
                out.resize(end, 0);
            }
        }
    }

    /// Appends the value in decimal.
    pub(crate) fn write_decimal(&self, signed: bool, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        match self.0 {
            Narrow(width, bits) if signed => {
                out.extend_from_slice(buffer.format(sign_extend(width, bits)).as_bytes());
            }
            Narrow(_, bits) => out.extend_from_slice(buffer.format(bits).as_bytes()),
            Wide(..) => out.extend_from_slice(self.to_big(signed).to_string().as_bytes()),
        }
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether the lowest bit alone is set.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    /// Whether the highest bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Narrow(width, bits) => sign_extend(*width, *bits) < 0,
            Wide(width, bits) => bits.bit(u64::from(width - 1)),
        }
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Narrow(_, bits) => bits.count_ones(),
            Wide(_, bits) => bits.count_ones() as u32,
        }
    }

    /// How many bits are clear above the highest set one.
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            Narrow(width, bits) => bits.leading_zeros() - (64 - width),
            Wide(width, bits) => width - bits.bits() as u32,
        }
    }

    /// How many bits are clear below the lowest set one.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Narrow(width, bits) => bits.trailing_zeros().min(*width),
            Wide(width, bits) => bits.trailing_zeros().map_or(*width, |zeros| zeros as u32),
        }
    }

    /// The value at another width: truncated, or extended with its sign if `signed`.
    #[must_use]
    pub fn resize(&self, width: u32, signed: bool) -> Self {
        match self.0 {
            Narrow(own, bits) if signed => Self::new(width, sign_extend(own, bits)),
            Narrow(_, bits) => Self::from_u64(width, bits),
            Wide(..) => Self::from_big(width, &self.to_big(signed)),
        }
    }

    /// Applies an operation to the two values, and keeps the low bits of its result.
    #[inline]
    fn combine(
        &self,
        other: &Self,
        signed: bool,
        narrow: impl FnOnce(i128, i128) -> i128,
        wide: impl FnOnce(BigInt, BigInt) -> BigInt,
    ) -> Self {
        assert_eq!(self.width(), other.width(), "the integers differ in width");
        match (&self.0, &other.0) {
            (&Narrow(width, a), &Narrow(_, b)) => {
                let read = |x| if signed { sign_extend(width, x).into() } else { i128::from(x) };
                Self::new(width, narrow(read(a), read(b)) as i64)
            }
            _ => Self::from_big(self.width(), &wide(self.to_big(signed), other.to_big(signed))),
        }
    }

    /// The sum, wrapped around.
    #[must_use]
    pub fn wrapping_add(&self, other: &Self) -> Self {
        self.combine(other, false, |a, b| a + b, |a, b| a + b)
    }

    /// The difference, wrapped around.
    #[must_use]
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        self.combine(other, false, |a, b| a - b, |a, b| a - b)
    }

    /// The product, wrapped around.
    #[must_use]
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        self.combine(other, false, i128::wrapping_mul, |a, b| a * b)
    }

    /// The negation, wrapped around.
    #[must_use]
    pub fn wrapping_neg(&self) -> Self {
        Self::new(self.width(), 0).wrapping_sub(self)
    }

    /// The quotient rounded towards zero, or `None` on division by zero or overflow.
    pub fn checked_div(&self, other: &Self, signed: bool) -> Option<Self> {
        let overflows = signed && other.is_all_ones() && *self == Self::signed_min(self.width());
        (!other.is_zero() && !overflows)
            .then(|| self.combine(other, signed, |a, b| a / b, |a, b| a / b))
    }

    /// The remainder, with the sign of `self`, or `None` on division by zero.
    pub fn checked_rem(&self, other: &Self, signed: bool) -> Option<Self> {
        (!other.is_zero()).then(|| self.combine(other, signed, |a, b| a % b, |a, b| a % b))
    }

    /// The bits moved up by `amount`, which may exceed the width.
    #[must_use]
    pub fn shift_left(&self, amount: u32) -> Self {
        match self.0 {
            Narrow(width, bits) => Self::from_u64(width, bits.checked_shl(amount).unwrap_or(0)),
            Wide(width, _) => Self::from_big(width, &(self.to_big(false) << amount.min(width))),
        }
    }

    /// The bits moved down by `amount`, with copies of the sign coming in if `signed`.
    #[must_use]
    pub fn shift_right(&self, amount: u32, signed: bool) -> Self {
        self.combine(self, signed, |a, _| a >> amount.min(127), |a, _| a >> amount)
    }

    /// Orders two integers.
    pub fn compare(&self, other: &Self, signed: bool) -> Ordering {
        match (&self.0, &other.0) {
            (Narrow(..), Narrow(..)) if signed => self.to_i64().cmp(&other.to_i64()),
            (Narrow(_, a), Narrow(_, b)) => a.cmp(b),
            _ => self.to_big(signed).cmp(&other.to_big(signed)),
        }
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for &Int {
            type Output = Int;

            fn $method(self, other: Self) -> Int {
                self.combine(other, false, $trait::$method, $trait::$method)
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        self ^ &Int::new(self.width(), -1)
    }
}

/// In decimal, read as signed.
impl std::fmt::Display for Int {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.to_i64() {
            Some(small) => std::fmt::Display::fmt(&small, f),
            None => std::fmt::Display::fmt(&self.to_big(true), f),
        }
    }
}
