//! Prints an op from the [stencil](crate::text::ops::stencils) of an earlier one with the same types and attributes.
//!
//! A stencil is a byte of flags, and then pieces: the length of some text, the [`Hole`] after it, and that text.

mod key;
mod record;

use std::borrow::Cow;
use std::cell::Cell;

use key::Ids;
pub(super) use record::{Filling, Recording};

use super::{Form, OpPrinter, RegionStyle};
use crate::ir::ByMould;
use crate::text::append_prefix;
use crate::text::ops::stencils::{PADDING, Stencils, are_distinct};
use crate::{Ir, OpId, Value};

/// A custom directive had a hand in it, and so may have compared values or blocks.
const HAS_DIRECTIVE: u8 = 1;
/// It is in generic form, whichever form was wanted.
const IS_GENERIC: u8 = 2;

#[derive(Default)]
pub(super) struct TextStencils {
    table: Stencils,
    key: Ids,
    /// The place of a stencil, and the form that it is for.
    by_mould: ByMould<(u32, Form)>,
    /// The stencil that is being made.
    pub(super) recording: Option<Box<Recording>>,
    spare: Option<Box<Recording>>,
    /// Whether a custom directive has had the printer.
    pub(super) has_directive: bool,
    /// Whether it has asked for the op or the IR, where it may have looked at anything.
    pub(super) has_looked_around: Cell<bool>,
}

/// What follows a piece of text, in one byte.
struct Hole;

impl Hole {
    /// Below this, it is a position among the op's [`nameable`] values.
    const SUCCESSOR: u8 = 128;
    /// From here on, it is a region's number above the bits of its style.
    const REGION: u8 = 160;
    const NONE: u8 = 254;
    const END: u8 = 255;
}

/// The values that the text of `op` may name: its operands, and the arguments of its regions.
#[inline(always)]
fn nameable<'i>(op: OpId, ir: &'i Ir) -> Cow<'i, [Value]> {
    let mut values = Cow::Borrowed(op.operands(ir));
    for arguments in op.regions(ir).iter().map(|region| region.arguments(ir)) {
        if values.is_empty() {
            values = arguments.into();
        } else if !arguments.is_empty() {
            values = [&values, arguments].concat().into();
        }
    }
    values
}

impl OpPrinter<'_, '_> {
    /// Prints `op`, whose `form` is generic or declared by a format.
    #[inline(always)]
    pub(super) fn by_stencil(&mut self, op: OpId, form: Form) {
        let (ir, mould) = (self.ir, op.mould(self.ir));
        let place = match self.stencils.by_mould.get(mould) {
            Some((place, known)) if known == form => place as usize,
            _ if let Some(place) = self.place_or_print(op, form, mould) => place,
            _ => return,
        };
        let TextStencils { table, key, .. } = &mut self.stencils;
        debug_assert!(key.of(op, ir, form).is_some_and(|key| table.has_at(place, key)));
        let operands = op.operands(ir);
        if table.at(place)[0] & HAS_DIRECTIVE != 0 && !are_distinct(operands) {
            self.in_form(op, form);
        } else if op.is_flat(ir) {
            self.fill_values(place + 1, operands);
        } else {
            self.fill_nested(place, op, form);
        }
    }

    /// The place of the stencil of `op`. If there is none, it prints the op.
    #[inline(never)]
    fn place_or_print(&mut self, op: OpId, form: Form, mould: Option<usize>) -> Option<usize> {
        let TextStencils { table, key, by_mould, .. } = &mut self.stencils;
        let key = if table.is_in_use() { key.of(op, self.ir, form) } else { None };
        match key.map(|key| table.find(key)) {
            Some(Some(place)) => {
                by_mould.set(mould, (place as u32, form));
                return Some(place);
            }
            Some(None) if op.regions(self.ir).is_empty() || table.allows(op.kind(self.ir)) => {
                self.with_new_stencil(op, form)
            }
            _ => _ = self.in_form(op, form),
        }
        None
    }

    /// Prints the pieces from `place` on, up to a hole that is none of `values`. Returns that, and where they go on.
    #[inline(always)]
    fn fill_values(&mut self, place: usize, values: &[Value]) -> (u8, usize) {
        let all = self.stencils.table.at(place);
        let mut pieces = all;
        while let [len, hole, rest @ ..] = pieces {
            let len = usize::from(*len);
            match rest.first_chunk::<PADDING>() {
                Some(block) if len <= PADDING => append_prefix(&mut self.text.out, block, len),
                _ => self.text.out.extend_from_slice(&rest[..len]),
            }
            pieces = &rest[len..];
            match values.get(usize::from(*hole)) {
                Some(&value) => self.names.print_value(&mut self.text, value),
                None if *hole == Hole::NONE => {}
                None => return (*hole, place + all.len() - pieces.len()),
            }
        }
        (Hole::END, place)
    }

    #[inline(never)]
    fn fill_nested(&mut self, place: usize, op: OpId, form: Form) {
        let (ir, flags) = (self.ir, self.stencils.table.at(place)[0]);
        if flags & HAS_DIRECTIVE != 0 && !are_distinct(op.successors(ir)) {
            self.in_form(op, form);
            return;
        }
        self.stencils.table.reward(op.kind(ir));
        let definition = op.definition(ir).filter(|_| flags & IS_GENERIC == 0);
        let outer = (self.op, self.default_dialect);
        (self.op, self.default_dialect) = (op, definition.map_or("", |own| own.default_dialect));
        let (values, mut place) = (nameable(op, ir), place + 1);
        loop {
            let hole;
            (hole, place) = self.fill_values(place, &values);
            match hole {
                Hole::END => break,
                Hole::REGION.. => {
                    let (number, style) = RegionStyle::split(hole - Hole::REGION);
                    self.region(op.regions(ir)[number], style);
                }
                _ => self.successor(op.successors(ir)[usize::from(hole - Hole::SUCCESSOR)]),
            }
        }
        (self.op, self.default_dialect) = outer;
    }
}
