//! The numbers of the format.

pub(super) const MAGIC: &[u8] = b"ML\xEFR";
pub(super) const PADDING: u8 = 0xCB;
/// What the name of the producer starts with in our files. In those, text and encoded entries number distinct
/// attributes alike.
pub(super) const PRODUCER: &str = "ods";

// The first version that has each feature.
pub(super) const DIALECT_VERSIONS: u64 = 1;
pub(super) const ISOLATED_SECTIONS: u64 = 2;
pub(super) const USE_LISTS: u64 = 3;
/// It also brought the count of op names.
pub(super) const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
pub(super) const PROPERTIES: u64 = 5;
pub(super) const SPARSE_SEGMENT_SIZES: u64 = 6;

/// The ids of sections.
pub(super) mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_SIZES: u8 = 3;
    pub const OPS: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_SIZES: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    /// Set in an id if an alignment follows the length.
    pub const ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
pub(super) mod has {
    pub const ATTRIBUTES: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_LISTS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

/// The kinds of a resource's value.
pub(super) mod resource {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// Appends a number in as few bytes as hold it. The trailing zeros of the first say how many follow.
#[inline(always)]
pub(super) fn push_number(out: &mut Vec<u8>, number: u64) {
    match number {
        ..0x80 => out.push((number as u8) << 1 | 1),
        0x80..0x4000 => out.extend_from_slice(&((number as u16) << 2 | 2).to_le_bytes()),
        0x4000..0x20_0000 => out.extend_from_slice(&((number as u32) << 3 | 4).to_le_bytes()[..3]),
        _ => push_long_number(out, number),
    }
}

fn push_long_number(out: &mut Vec<u8>, number: u64) {
    let length = (u64::BITS - number.leading_zeros()).div_ceil(7) as usize;
    match length {
        ..=8 => crate::text::append_prefix(
            out,
            &((number << 1 | 1) << (length - 1)).to_le_bytes(),
            length,
        ),
        _ => out.extend([0].into_iter().chain(number.to_le_bytes())),
    }
}

/// The number that `bytes` start with, and what follows it.
#[inline(always)]
pub(super) fn split_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (&first, rest) = bytes.split_first()?;
    if first & 1 == 1 {
        return Some((u64::from(first >> 1), rest));
    }
    let length = first.trailing_zeros() as usize + 1;
    match bytes.first_chunk() {
        Some(&word) if length <= 8 => Some((
            u64::from_le_bytes(word) << (64 - 8 * length) >> (64 - 7 * length),
            &bytes[length..],
        )),
        _ => split_long_or_last_number(bytes, length),
    }
}

fn split_long_or_last_number(bytes: &[u8], length: usize) -> Option<(u64, &[u8])> {
    let (own, rest) = bytes.split_at_checked(length)?;
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    Some((if length > 8 { word(&own[1..]) } else { word(own) >> length }, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_read_back() {
        for number in (0..64).flat_map(|bit| [(1u64 << bit) - 1, 1 << bit]).chain([u64::MAX]) {
            let mut bytes = Vec::new();
            push_number(&mut bytes, number);
            assert_eq!(split_number(&bytes), Some((number, &[][..])));
            assert_eq!(split_number(&bytes[..bytes.len() - 1]), None);
            bytes.extend([0xFF; 8]);
            assert_eq!(split_number(&bytes), Some((number, &[0xFF; 8][..])));
        }
        assert_eq!(split_number(&[0x02, 0x02, 7]), Some((128, &[7][..])));
    }
}
