//! Writes the contents of dense elements and dense arrays.

use super::Printer;
use super::hex::Lent;
use crate::{AttrKind, Attribute, DenseArray, DenseElements, Float, Int, Type};

/// More elements than this are written as a hexadecimal string.
const MOST_LISTED: u64 = 100;

/// How more than [`MOST_LISTED`] numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Many {
    AsHex,
    AsList,
}

impl<'a> Printer<'a> {
    fn number(&mut self, ty: Type, int: Option<Int>, float: Option<Float>) {
        match (int, float) {
            (Some(int), _) if int.width() == 1 => self.boolean(!int.is_zero()),
            (Some(int), _) => int.write_decimal(!ty.is_unsigned_integer(self.ctx), &mut self.out),
            (_, Some(float)) => self.float(float),
            (None, None) => {}
        }
    }

    pub(super) fn array_elements(&mut self, array: &DenseArray) {
        self.comma_separated(0..array.len(), |printer, at| {
            printer.number(array.element_type(), array.int(at), array.float(at));
        });
    }

    /// Writes a dense array as `[1, 2, 3]`, as op formats do.
    pub fn bracketed_array(&mut self, attribute: Attribute) {
        match attribute.as_dense_array(self.ctx) {
            Some(array) => self.wrapped("[", "]", |printer| printer.array_elements(array)),
            None => self.attribute(attribute),
        }
    }

    /// Whether `attribute` has too many elements to be shown.
    #[inline]
    pub(super) fn elides(&self, attribute: Attribute) -> bool {
        self.abridgement.most_elements.is_some_and(|most| {
            let is_large = |attribute: Attribute| match attribute.kind(self.ctx) {
                AttrKind::Dense(elements) => {
                    !elements.is_splat() && elements.element_count() > most
                }
                AttrKind::DenseStrings(_, strings) => strings.len() as u64 > most.max(1),
                _ => false,
            };
            match *attribute.kind(self.ctx) {
                AttrKind::Sparse { indices, values, .. } => is_large(indices) || is_large(values),
                _ => is_large(attribute),
            }
        })
    }

    pub(super) fn elements(&mut self, attribute: Attribute, many: Many) {
        let ctx = self.ctx;
        match attribute.kind(ctx) {
            _ if self.is_collecting() => {}
            AttrKind::Dense(elements) => self.numbers(elements, many),
            AttrKind::DenseStrings(ty, strings) => self.lists(*ty, strings.len() == 1, |p, at| {
                p.string(strings[at as usize].as_bytes(ctx));
            }),
            _ => {}
        }
    }

    fn numbers(&mut self, elements: &'a DenseElements, many: Many) {
        let element = elements.ty().element_type_or_self(self.ctx);
        if many == Many::AsHex && !elements.is_splat() && elements.element_count() > MOST_LISTED {
            return self.wrapped("\"0x", "\"", |printer| {
                match element.integer_width(printer.ctx) {
                    Some(1) => printer.hex(&pack_bits(elements.bytes())),
                    _ => printer.lent_hex(Lent::Elements(&elements.bytes)),
                }
            });
        }
        let part = element.as_complex(self.ctx);
        // MLIR 22 keeps each part of a `complex<i1>` in a byte, but prints those bytes bit by bit.
        let by_bits = part.is_some_and(|part| part.integer_width(self.ctx) == Some(1));
        let number = |p: &mut Self, at: u64| match by_bits {
            true => p.boolean(elements.bytes()[at as usize / 8] >> (at % 8) & 1 != 0),
            false => p.number(part.unwrap_or(element), elements.int(at), elements.float(at)),
        };
        self.lists(elements.ty(), elements.is_splat(), |printer, at| match part {
            None => number(printer, at),
            Some(_) => {
                printer.wrapped("(", ",", |printer| number(printer, 2 * at));
                printer.wrapped("", ")", |printer| number(printer, 2 * at + 1));
            }
        });
    }

    /// Writes each element of `ty` within a bracket for each dimension, or only one for a splat.
    fn lists(&mut self, ty: Type, is_splat: bool, element: impl Fn(&mut Self, u64)) {
        if is_splat {
            return element(self, 0);
        }
        let shape = ty.shape(self.ctx).unwrap_or_default();
        // How many lists start at an element, which is how many end just before it.
        let boundaries = |at: u64| {
            let mut span = 1;
            let starts_list = |size: &&i64| {
                span *= **size as u64;
                at.is_multiple_of(span)
            };
            shape.iter().rev().take_while(starts_list).count()
        };
        self.comma_separated(0..ty.element_count(self.ctx).unwrap_or(0), |printer, at| {
            printer.out.extend(std::iter::repeat_n(b'[', boundaries(at)));
            element(printer, at);
            printer.out.extend(std::iter::repeat_n(b']', boundaries(at + 1)));
        });
    }
}

/// Eight of `bits` to each byte, the first as its lowest.
pub(crate) fn pack_bits(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)).collect()
}
