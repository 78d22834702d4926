//! Prints an op from the [stencil](crate::text::ops::stencils) of an earlier one with the same types and attributes.

use std::cell::Cell;
use std::ops::Range;

use super::{Form, OpPrinter};
use crate::text::append_prefix;
use crate::text::ops::stencils::{PADDING, Stencils, Word, are_distinct};
use crate::{Ir, OpId, Value};

/// The most ids in a key.
const MOST_IDS: usize = 32;
/// Stands for the hole after the last piece of text.
const END: u8 = u8::MAX;

/// A stencil is a byte that says whether a directive had a hand in it, and then pieces: the length of some text, the
/// number of the operand that follows it, and that text.
#[derive(Default)]
pub(super) struct TextStencils {
    table: Stencils,
    /// While a stencil is being made, where the name of each value was written.
    pub(super) holes: Option<Vec<(Range<usize>, Value)>>,
    spare_holes: Vec<(Range<usize>, Value)>,
    /// Whether a custom directive has had the printer, and so may have compared values.
    pub(super) has_directive: bool,
    /// Whether it has asked for the op or the IR, where it may have looked at anything.
    pub(super) has_looked_around: Cell<bool>,
}

/// Writes all that the text of `op` depends on but its values, and returns the number of ids.
#[inline(always)]
fn write_key(key: &mut [[u8; 4]; MOST_IDS], op: OpId, ir: &Ir, form: Form) -> Option<usize> {
    let (slots, operands, results) = (op.slots(ir), op.operands(ir), op.results(ir));
    let (total, id) =
        (3 + slots.len() + operands.len() + results.len(), |id: usize| (id as u32).to_le_bytes());
    if total > MOST_IDS {
        return None;
    }
    key[0] = id(op.kind(ir).name.index());
    key[1] = id(operands.len() << 16 | results.len() << 8 | form as usize);
    key[2] = id(op.discardable_dictionary(ir).index());
    let mut len = 3;
    for slot in slots {
        key[len % MOST_IDS] = id(slot.map_or(0, |value| value.index() + 1));
        len += 1;
    }
    for values in [operands, results] {
        for value in values {
            key[len % MOST_IDS] = id(value.live_type(ir)?.index());
            len += 1;
        }
    }
    Some(total)
}

impl OpPrinter<'_, '_> {
    /// Prints `op`, which is flat, and whose `form` is generic or declared by a format.
    #[inline(always)]
    pub(super) fn by_stencil(&mut self, op: OpId, form: Form) {
        let (ir, mut key) = (self.ir, [[0; 4]; MOST_IDS]);
        let is_in_use = self.stencils.table.is_in_use();
        let Some(len) = (if is_in_use { write_key(&mut key, op, ir, form) } else { None }) else {
            return self.in_form(op, form);
        };
        let (key, operands) =
            (&key.as_flattened().as_chunks().0[..len.div_ceil(2)], op.operands(ir));
        let mut pieces = match self.stencils.table.get(key) {
            None => return self.with_new_stencil(op, form, key),
            Some([0, pieces @ ..]) => pieces,
            Some([_, pieces @ ..]) if are_distinct(operands) => pieces,
            Some(_) => return self.in_form(op, form),
        };
        while let [len, hole, rest @ ..] = pieces {
            let len = usize::from(*len);
            match rest.first_chunk::<PADDING>() {
                Some(block) if len <= PADDING => append_prefix(&mut self.text.out, block, len),
                _ => self.text.out.extend_from_slice(&rest[..len]),
            }
            let Some(&value) = operands.get(usize::from(*hole)) else { break };
            self.names.print_value(&mut self.text, value);
            pieces = &rest[len..];
        }
    }

    #[inline(never)]
    fn with_new_stencil(&mut self, op: OpId, form: Form, key: &[Word]) {
        let (start, operands, stencils) =
            (self.text.out.len(), op.operands(self.ir), &mut self.stencils);
        stencils.holes = Some(std::mem::take(&mut stencils.spare_holes));
        stencils.has_directive = false;
        stencils.has_looked_around.set(false);
        self.in_form(op, form);
        // A directive may have printed another op, which has taken the list.
        let Some(mut holes) = self.stencils.holes.take() else { return };
        let TextStencils { table, has_directive, has_looked_around, spare_holes, .. } =
            &mut self.stencils;
        let (out, hole) =
            (&self.text.out, |value| operands.iter().position(|operand| *operand == value));
        if !has_looked_around.get()
            && !self.text.has_gaps()
            && out
                .get(start..)
                .is_some_and(|text| text.len() <= u8::MAX.into() && !text.contains(&b'\n'))
            && are_distinct(operands)
            && holes.iter().all(|(_, value)| operands.contains(value))
        {
            table.insert(key, |stencil| {
                stencil.push((*has_directive).into());
                let numbered = holes.iter().map(|(name, value)| {
                    (name.clone(), hole(*value).map_or(END, |hole| hole as u8))
                });
                let mut from = start;
                for (name, hole) in numbered.chain([(out.len()..out.len(), END)]) {
                    stencil.extend([(name.start - from) as u8, hole]);
                    stencil.extend_from_slice(&out[from..name.start]);
                    from = name.end;
                }
            });
        }
        holes.clear();
        *spare_holes = holes;
    }
}
