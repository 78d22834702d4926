//! Spells floats as MLIR does.

use std::io::Write;

use rustc_apfloat::Float as _;

use super::{Float, FloatFormat, Rounding};

impl Float {
    /// Appends the first of these that reads back exactly: six significant digits, as many digits
    /// as the format needs, or the bits in hexadecimal. Returns whether it came to the bits.
    pub(crate) fn write_literal(self, out: &mut Vec<u8>) -> bool {
        if self.format().width() <= 64 && write_short(self.to_f64(), out) {
            return false;
        }
        let value = self.to_quad();
        // Parsers go through `f64`. Asking first saves working out thousands of digits that would be of no use.
        if value.is_finite() && self.convert(FloatFormat::F64, Rounding::NearestEven).1 {
            let mut text = format!("{value:#padding$.6}", padding = 0);
            if Self::from_decimal(self.format(), &text) != Some(self) {
                let digits = 2 + self.format().precision() as usize * 59 / 196;
                text = format!("{value:.digits$}");
            }
            // Without a point the text would read back as an integer.
            if text.contains('.') && self.survives_f64(&text) {
                out.extend_from_slice(text.as_bytes());
                return false;
            }
        }
        // Writing to a vector cannot fail.
        let _ = write!(out, "0x{:X}", self.to_bits());
        true
    }

    /// Whether `text` reads as this value although parsers go through `f64`. MLIR does not ask, and loses digits.
    fn survives_f64(self, text: &str) -> bool {
        self.format().width() <= 64
            || text.parse().is_ok_and(|read| Self::new(self.format(), read) == self)
    }
}

/// Appends `value` if six digits hold it exactly, as they do for most constants in programs.
fn write_short(value: f64, out: &mut Vec<u8>) -> bool {
    // A multiple of 2^-8 has at most eight decimal places.
    let scaled = value.abs() * 256.0;
    if !(scaled < 1e13 && scaled as u64 as f64 == scaled) {
        return false;
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled as u64 * 5u64.pow(8));
    let exponent = if scaled == 0.0 { 0 } else { digits.len() as i32 - 9 };
    let significant = digits.trim_end_matches('0').as_bytes();
    if significant.len() > 6 {
        return false;
    }
    let mut text = *b"0.000000e+00";
    if let Some((first, rest)) = significant.split_first() {
        text[0] = *first;
        text[2..2 + rest.len()].copy_from_slice(rest);
    }
    text[9] = if exponent < 0 { b'-' } else { b'+' };
    text[10] += exponent.unsigned_abs() as u8 / 10;
    text[11] += exponent.unsigned_abs() as u8 % 10;
    if value.is_sign_negative() {
        out.push(b'-');
    }
    out.extend_from_slice(&text);
    true
}
