//! Reads short decimal numbers a word at a time.

use super::numbers::{Form, Literal};

/// How many digits `window` starts with, and their value. It has no branch, as their number is hard to predict.
#[inline(always)]
fn eight_digits(window: [u8; 8]) -> (usize, u64) {
    const EACH: u64 = u64::MAX / 0xFF;
    let bytes = u64::from_le_bytes(window) ^ (EACH * b'0' as u64);
    let above_nine = (bytes.wrapping_add(EACH * 0x76) | bytes) & (EACH * 0x80);
    let bits = above_nine.trailing_zeros() & !7;
    // Neighbours are joined three times over, into numbers of two, four and eight digits.
    let ones = bytes.unbounded_shl(64 - bits);
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (bits as usize / 8, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// Holds any number that [`short_number`] reads, and two bytes more. Its length is known, so no read needs a check.
type Window = [u8; 40];

/// Appends the digits from `at` on to `value`, which may wrap, and gives where they end. It takes up to sixteen if
/// `WIDE`, and otherwise fails at eight.
#[inline(always)]
fn digits<const WIDE: bool>(window: &Window, at: usize, value: &mut u64) -> Option<usize> {
    const SCALES: [u64; 9] =
        [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let mut append = |at: usize| {
        let (count, part) = eight_digits(*window[at..].first_chunk()?);
        *value = value.wrapping_mul(SCALES[count]).wrapping_add(part);
        Some(count)
    };
    match append(at)? {
        count @ ..8 => Some(at + count),
        _ if WIDE => Some(at + 8 + append(at + 8)?),
        _ => None,
    }
}

/// Reads a decimal number of up to fifteen digits that starts `text`, in one pass. Gives its form,
/// its value as a [`Literal`] keeps it, and its length; what follows it is not looked at.
#[inline(always)]
fn short_number<const WIDE: bool>(text: &Window) -> Option<(Form, u64, usize)> {
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
        1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
    ];
    let mut value = 0;
    let whole = digits::<WIDE>(text, 0, &mut value).filter(|count| (1..=15).contains(count))?;
    if text[whole] != b'.' {
        return Some((Form::Decimal, value, whole));
    }
    let length = digits::<WIDE>(text, whole + 1, &mut value).filter(|length| *length <= 16)?;
    // Fifteen digits and these powers of ten are both exact, so one operation rounds correctly.
    let (value, decimals) = (value as i64 as f64, length - whole - 1);
    // This test is easy to predict. Without it, the compiler would test for the digits of an exponent first.
    if !matches!(text[length], b'e' | b'E') {
        return Some((Form::Float, (value / POWERS[decimals]).to_bits(), length));
    }
    let [_, sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] = text[length..]
    else {
        return None;
    };
    let exponent = isize::from(10 * (tens - b'0') + (ones - b'0'));
    let power = if sign == b'-' { -exponent } else { exponent } - decimals as isize;
    let scale = POWERS.get(power.unsigned_abs())?;
    Some((Form::Float, if power > 0 { value * scale } else { value / scale }.to_bits(), length + 4))
}

/// Appends the short numbers from `at` on that are each followed by a comma, and gives where the next item starts.
/// Unless `WIDE`, it is quicker, and stops at eight digits in a row and at a comma without a space.
#[inline(never)]
pub(super) fn listed<const WIDE: bool>(
    source: &[u8],
    mut at: usize,
    literals: &mut Vec<Literal>,
) -> usize {
    while let Some(signed) = source[at..].first_chunk::<{ size_of::<Window>() + 1 }>() {
        let negative = signed[0] == b'-';
        let start = at + usize::from(negative);
        let Some(text) = signed[usize::from(negative)..].first_chunk() else { break };
        let Some((form, value, length)) = short_number::<WIDE>(text) else { break };
        let has_space = text[length + 1] == b' ';
        if text[length] != b',' || !(WIDE || has_space) {
            break;
        }
        literals.push(Literal::new(form, value, negative, start));
        at = start + length + if WIDE { 1 + usize::from(has_space) } else { 2 };
    }
    at
}

/// The bits of the nearest `f64` to the float token of this `length` that starts `text`.
#[inline]
pub(super) fn decimal(text: &[u8], length: usize) -> u64 {
    match text.first_chunk().and_then(short_number::<true>) {
        Some((_, bits, read)) if read == length => bits,
        _ => std::str::from_utf8(&text[..length])
            .ok()
            .and_then(|text| text.parse().ok())
            .unwrap_or(f64::NAN)
            .to_bits(),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::sample::select;
    use proptest::test_runner::TestRunner;
    use proptest::{prop_assert, prop_assert_eq};

    use super::*;
    use crate::support::seeded;

    #[test]
    fn short_numbers_are_what_the_standard_library_reads() {
        const CASES: u32 = 4000;
        let number = r"[0-9]{1,17}(\.[0-9]{0,11}(e[+-][0-3][0-9])?)?";
        let follower = select(&["", ",", ":9999999", "/1234567", "é1234567"]);
        let short = Cell::new(0);
        let outcome =
            TestRunner::new(seeded(CASES)).run(&(number, follower), |(text, follower)| {
                let followed = format!("{text}{follower:40}");
                let window = followed.as_bytes().first_chunk().unwrap();
                let wide = short_number::<true>(window);
                prop_assert!(
                    short_number::<false>(window).is_none_or(|narrow| Some(narrow) == wide)
                );
                if let Some((form, value, length)) = wide {
                    let wanted = match form {
                        Form::Float => text.parse::<f64>()?.to_bits(),
                        _ => text.parse()?,
                    };
                    prop_assert_eq!((value, length), (wanted, text.len()));
                    short.set(short.get() + 1);
                }
                Ok(())
            });
        outcome.unwrap();
        assert!(short.get() > CASES / 2, "only {} numbers were short", short.get());
    }
}
