//! All that the text of an op depends on, but for its values, its successors and what is inside its regions.

use crate::text::ops::print::Form;
use crate::text::ops::stencils::Word;
use crate::{Ir, OpId, Value};

/// The most ids in a key. It is also below the number of values that a hole can tell apart.
const MOST_IDS: usize = 64;
/// How many bits are left for an attribute beside the number of its slot.
const ATTRIBUTE_BITS: u32 = 32 - MOST_IDS.ilog2();

/// The key that was made last.
pub(super) struct Ids {
    ids: [[u8; 4]; MOST_IDS],
    len: usize,
}

impl Default for Ids {
    fn default() -> Self {
        Self { ids: [[0; 4]; _], len: 0 }
    }
}

impl Ids {
    /// Writes an id at `len`, unless the key is too long.
    #[inline(always)]
    fn put(&mut self, len: usize, id: usize) {
        self.ids[len % MOST_IDS] = (id as u32).to_le_bytes();
    }

    #[inline(always)]
    fn put_types(&mut self, mut len: usize, values: &[Value], ir: &Ir) -> Option<usize> {
        for value in values {
            self.put(len, value.live_type(ir)?.index());
            len += 1;
        }
        Some(len)
    }

    #[inline(never)]
    fn put_nested(&mut self, mut len: usize, op: OpId, ir: &Ir) -> Option<usize> {
        self.put(len, op.successors(ir).len().min(MOST_IDS));
        len += 1;
        for region in op.regions(ir) {
            // Whether a format can show a region depends on whether that has a block, and an op.
            let entry = region.entry(ir);
            let fullness = entry.map_or(0, |entry| 1 + usize::from(entry.first_op(ir).is_some()));
            let arguments = entry.map_or(&[][..], |entry| entry.arguments(ir));
            self.put(len, arguments.len() << 2 | fullness);
            len = self.put_types(len + 1, arguments, ir)?;
        }
        Some(len).filter(|_| op.successors(ir).len() < MOST_IDS)
    }

    #[inline(always)]
    pub(super) fn of(&mut self, op: OpId, ir: &Ir, form: Form) -> Option<&[Word]> {
        let (slots, operands, results) = (op.slots(ir), op.operands(ir), op.results(ir));
        let (mut len, mut any_bits) = (3, 0);
        // Most slots are empty, and take no room.
        for (number, slot) in slots.iter().enumerate() {
            let id = slot.map_or(0, |value| value.index() + 1);
            self.put(len, number << ATTRIBUTE_BITS | id);
            (len, any_bits) = (len + usize::from(id != 0), any_bits | id);
        }
        let filled = len - 3;
        len = self.put_types(len, operands, ir)?;
        len = self.put_types(len, results, ir)?;
        if !op.is_flat(ir) {
            len = self.put_nested(len, op, ir)?;
        }
        if len >= MOST_IDS || slots.len() > MOST_IDS || any_bits >> ATTRIBUTE_BITS != 0 {
            return None;
        }
        self.put(len, 0);
        self.put(0, op.kind(ir).name.index());
        self.put(
            1,
            len << 24 | filled << 16 | operands.len() << 8 | results.len() << 2 | form as usize,
        );
        self.put(2, op.discardable_dictionary(ir).index());
        self.len = len;
        Some(self.last())
    }

    #[inline(always)]
    pub(super) fn last(&self) -> &[Word] {
        &self.ids.as_flattened().as_chunks().0[..self.len.div_ceil(2)]
    }
}
