//! Bounds on an integer whose value is not known.

use std::ops::RangeInclusive;

/// The values that an integer of 1 to 64 bits may have.
///
/// A signless integer can be read with a sign or without, so there are bounds for both. The value is within both.
///
/// ```
/// use ods_runtime::IntRange;
///
/// let sum = IntRange::new(8, 100..=120).wrapping_add(IntRange::new(8, 10..=10));
/// assert_eq!(sum.bounds(false), 110..=130);
/// assert_eq!(sum.bounds(true), -128..=127);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntRange {
    width: u32,
    signed: (i64, i64),
    unsigned: (u64, u64),
}

impl IntRange {
    /// The greatest width that has ranges.
    pub const MAX_WIDTH: u32 = 64;

    /// Any integer of this width.
    ///
    /// # Panics
    /// If `width` is 0, or above [`Self::MAX_WIDTH`].
    #[track_caller]
    pub fn full(width: u32) -> Self {
        assert!((1..=Self::MAX_WIDTH).contains(&width), "a range cannot have {width} bits");
        let spare = Self::MAX_WIDTH - width;
        Self {
            width,
            signed: (i64::MIN >> spare, i64::MAX >> spare),
            unsigned: (0, u64::MAX >> spare),
        }
    }

    /// What `numbers` become when they wrap around to `width` bits. With no numbers, nothing is known.
    ///
    /// # Panics
    /// As [`Self::full`].
    #[track_caller]
    pub fn new(width: u32, numbers: RangeInclusive<i128>) -> Self {
        let (mut range, (first, last)) = (Self::full(width), numbers.into_inner());
        if first > last || first.abs_diff(last) >> width != 0 {
            return range;
        }
        let spare = Self::MAX_WIDTH - width;
        let [first, last] = [first, last].map(|number| (number as u64) << spare);
        // Where the numbers pass the point at which one reading wraps, that reading keeps its full bounds.
        if first <= last {
            range.unsigned = (first >> spare, last >> spare);
        }
        if first as i64 <= last as i64 {
            range.signed = (first as i64 >> spare, last as i64 >> spare);
        }
        range
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The least and the greatest value, read with a sign or without.
    pub fn bounds(self, signed: bool) -> RangeInclusive<i128> {
        if signed {
            self.signed.0.into()..=self.signed.1.into()
        } else {
            self.unsigned.0.into()..=self.unsigned.1.into()
        }
    }

    /// A range that has the values of both, which are of one width.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        fn around<T: Ord>(a: (T, T), b: (T, T)) -> (T, T) {
            (a.0.min(b.0), a.1.max(b.1))
        }
        Self {
            signed: around(self.signed, other.signed),
            unsigned: around(self.unsigned, other.unsigned),
            ..self
        }
    }

    /// What is known of a value that is in both, which are of one width; `None` if none can be.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = self.within(other)?;
        // What one reading has learnt may tell the other something.
        let signed = both.within(Self::new(self.width, both.bounds(true)))?;
        signed.within(Self::new(self.width, signed.bounds(false)))
    }

    fn within(self, other: Self) -> Option<Self> {
        fn shared<T: Ord>(a: (T, T), b: (T, T)) -> Option<(T, T)> {
            Some((a.0.max(b.0), a.1.min(b.1))).filter(|(first, last)| first <= last)
        }
        Some(Self {
            signed: shared(self.signed, other.signed)?,
            unsigned: shared(self.unsigned, other.unsigned)?,
            ..self
        })
    }

    /// The range after an extension, with the sign or with zeros, or after a truncation.
    ///
    /// # Panics
    /// As [`Self::full`].
    #[must_use]
    #[track_caller]
    pub fn resize(self, width: u32, signed: bool) -> Self {
        if width > self.width {
            return Self::new(width, self.bounds(signed));
        }
        let [a, b] = [true, false].map(|signed| Self::new(width, self.bounds(signed)));
        a.intersection(b).unwrap_or(a)
    }

    /// The range of a sum.
    #[must_use]
    pub fn wrapping_add(self, other: Self) -> Self {
        self.combine(other, i128::checked_add)
    }

    /// The range of a difference.
    #[must_use]
    pub fn wrapping_sub(self, other: Self) -> Self {
        self.combine(other, i128::checked_sub)
    }

    /// The range of a product.
    #[must_use]
    pub fn wrapping_mul(self, other: Self) -> Self {
        self.combine(other, i128::checked_mul)
    }

    /// `exact` must have its extremes where both operands have theirs, and wrap to the same bits in either reading.
    fn combine(self, other: Self, exact: fn(i128, i128) -> Option<i128>) -> Self {
        let read = |signed| {
            let (a, b) = (self.bounds(signed).into_inner(), other.bounds(signed).into_inner());
            let mut corners =
                [exact(a.0, b.0)?, exact(a.0, b.1)?, exact(a.1, b.0)?, exact(a.1, b.1)?];
            corners.sort_unstable();
            Some(Self::new(self.width, corners[0]..=corners[3]))
        };
        let [a, b] = [true, false].map(|signed| read(signed).unwrap_or(Self::full(self.width)));
        a.intersection(b).unwrap_or(a)
    }
}

#[cfg(test)]
mod tests {
    use super::IntRange;

    #[test]
    fn each_reading_keeps_what_it_can() {
        let around_zero = IntRange::new(8, -1..=1);
        assert_eq!((around_zero.bounds(true), around_zero.bounds(false)), (-1..=1, 0..=255));
        assert_eq!(IntRange::new(8, 256..=258), IntRange::new(8, 0..=2));
        assert_eq!(IntRange::new(8, 0..=256), IntRange::full(8));
        assert_eq!(IntRange::new(1, 1..=1).bounds(true), -1..=-1);
        assert_eq!(
            around_zero.intersection(IntRange::new(8, 0..=9)),
            Some(IntRange::new(8, 0..=1))
        );
        assert_eq!(around_zero.intersection(IntRange::new(8, 2..=9)), None);
    }

    #[test]
    fn the_widest_ranges_do_not_overflow() {
        let full = IntRange::full(64);
        assert_eq!(IntRange::new(64, i128::MIN..=i128::MAX), full);
        assert_eq!([full.wrapping_mul(full), full.wrapping_sub(full)], [full; 2]);
        assert_eq!(full.resize(1, true), IntRange::full(1));
    }
}
