//! The text of the names of values and blocks, most of which fit a word.

use crate::ir::narrow;
use crate::text::{is_keyword, packed};

/// How a value is written after its `%`, such as `0`, `arg1` or `sum#2`. Each is spelled once, and copied for each use.
///
/// Up to eight bytes are kept in the word itself. Longer text is in `Names::long`, at the index that the word holds
/// under [`LONG`]. The word is zero if the value is unknown, so that a table of them costs nothing until it is used.
pub(super) type Spelling = u64;

/// No ASCII text sets this bit.
pub(super) const LONG: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Strings {
    pub(super) bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &[u8] {
        &self.bytes[self.start(index as usize)..self.ends[index as usize]]
    }

    /// What has been appended since the last string was finished.
    pub(super) fn open(&self) -> &[u8] {
        &self.bytes[self.start(self.ends.len())..]
    }

    /// Turns what is open into a spelling.
    #[inline]
    pub(super) fn finish(&mut self) -> Spelling {
        if let Some(word) = packed(self.open(), self.open().len()) {
            self.discard();
            return word;
        }
        self.ends.push(self.bytes.len());
        LONG | u64::from(narrow(self.ends.len() - 1))
    }

    #[inline]
    pub(super) fn discard(&mut self) {
        self.bytes.truncate(self.start(self.ends.len()));
    }

    /// The text of `spelling`, which may be lent from `buffer`.
    #[inline]
    pub(super) fn text<'s>(&'s self, spelling: Spelling, buffer: &'s mut [u8; 8]) -> &'s [u8] {
        if spelling & LONG != 0 {
            return self.get(spelling as u32);
        }
        *buffer = spelling.to_le_bytes();
        &buffer[..short_len(spelling)]
    }

    /// The spelling of `stem` and `number`.
    #[inline(always)]
    pub(super) fn numbered(&mut self, stem: &str, number: u32) -> Spelling {
        if number >= 10u32.pow(8 - stem.len() as u32) {
            self.bytes.extend_from_slice(stem.as_bytes());
            self.append_number(number);
            return self.finish();
        }
        // The digits are split apart in halves, all at once, the first into the lowest byte.
        let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
        let hundreds = (fours * 5243) >> 19 & 0x7F_0000_007F;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
        let digits = tens | (twos - 10 * tens) << 8;
        let word =
            (digits | u64::from_le_bytes([b'0'; 8])) >> ((digits | 1 << 56).trailing_zeros() & !7);
        stem.bytes().rfold(word, |word, byte| word << 8 | u64::from(byte))
    }

    pub(super) fn append_number(&mut self, number: u32) {
        self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Appends `hint` in a form that the lexer takes and that cannot be a number.
    pub(super) fn append_sanitized(&mut self, hint: &str) {
        if hint.starts_with(|c: char| c.is_ascii_digit()) {
            self.bytes.push(b'_');
        }
        if is_keyword(hint.as_bytes()) {
            return self.bytes.extend_from_slice(hint.as_bytes());
        }
        for byte in hint.bytes() {
            match byte {
                b' ' => self.bytes.push(b'_'),
                b'$' | b'.' | b'_' | b'-' => self.bytes.push(byte),
                _ if byte.is_ascii_alphanumeric() => self.bytes.push(byte),
                _ => self.bytes.extend_from_slice(format!("{byte:X}").as_bytes()),
            }
        }
    }
}

#[inline]
pub(super) fn short_len(spelling: Spelling) -> usize {
    8 - spelling.leading_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_spelled_right_on_both_sides_of_what_a_word_holds() {
        let mut strings = Strings::default();
        for number in (0..10)
            .flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power)])
            .chain((0..10_000).map(|half| half * 10_001))
        {
            for stem in ["", "arg"] {
                let spelling = strings.numbered(stem, number);
                assert_eq!(
                    strings.text(spelling, &mut [0; 8]),
                    format!("{stem}{number}").as_bytes()
                );
            }
        }
    }
}
