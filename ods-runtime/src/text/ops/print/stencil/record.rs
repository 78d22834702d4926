//! Makes the stencil of an op while that is printed.

use super::{HAS_DIRECTIVE, Hole, IS_GENERIC, nameable};
use crate::text::ops::print::{Form, OpPrinter, RegionStyle};
use crate::text::ops::stencils::{Word, are_distinct};
use crate::{Block, OpId, Printer, Region, Value};

/// The most bytes in a stencil. A longer one is seldom wanted twice.
const LONGEST: usize = 1024;

/// What an op's text has in a hole.
#[derive(Clone, Copy)]
pub(in super::super) enum Filling {
    Value(Value),
    Successor(Block),
    Region(Region, RegionStyle),
}

#[derive(Default)]
pub(in super::super) struct Recording {
    key: Vec<Word>,
    values: Vec<Value>,
    successors: Vec<Block>,
    regions: Vec<Region>,
    indent: usize,
    pieces: Vec<u8>,
    /// Where the text starts that is in no piece yet.
    from: usize,
    /// Whether the text has something that no stencil can.
    is_spoiled: bool,
}

impl Recording {
    fn hole(&self, filling: Filling) -> Option<u8> {
        let (first, number, end) = match filling {
            Filling::Value(value) => {
                (0, self.values.iter().position(|own| *own == value)?, Hole::SUCCESSOR)
            }
            Filling::Successor(block) => (
                Hole::SUCCESSOR,
                self.successors.iter().position(|own| *own == block)?,
                Hole::REGION,
            ),
            Filling::Region(region, style) => {
                let number = self.regions.iter().position(|own| *own == region)?;
                (Hole::REGION, style.joined_with(number), Hole::NONE)
            }
        };
        u8::try_from(usize::from(first) + number).ok().filter(|hole| *hole < end)
    }

    /// Ends a piece with what `text` has before `end`.
    fn add_piece(&mut self, text: &Printer, end: usize, hole: Option<u8>) {
        let fits =
            |piece: &&[u8]| self.pieces.len() + piece.len() < LONGEST && !piece.contains(&b'\n');
        let piece = text.out.get(self.from..end).filter(fits).filter(|_| !text.has_gaps());
        let Some((mut piece, hole)) = piece.zip(hole) else { return self.is_spoiled = true };
        while let Some(full) = piece.split_off(..u8::MAX.into()) {
            self.pieces.extend([u8::MAX, Hole::NONE]);
            self.pieces.extend_from_slice(full);
        }
        self.pieces.extend([piece.len() as u8, hole]);
        self.pieces.extend_from_slice(piece);
    }

    /// Notes that what `text` has from `start` on is a `filling`.
    #[inline(never)]
    pub(in super::super) fn add_hole(&mut self, text: &Printer, start: usize, filling: Filling) {
        self.add_piece(text, start, self.hole(filling));
        self.from = text.out.len();
    }
}

impl OpPrinter<'_, '_> {
    /// Prints `op`, whose key was made last.
    #[inline(never)]
    pub(super) fn with_new_stencil(&mut self, op: OpId, form: Form) {
        let (ir, stencils) = (self.ir, &mut self.stencils);
        let mut new = stencils.spare.take().unwrap_or_default();
        stencils.key.last().clone_into(&mut new.key);
        op.successors(ir).clone_into(&mut new.successors);
        op.regions(ir).clone_into(&mut new.regions);
        new.pieces.clear();
        (*nameable(op, ir)).clone_into(&mut new.values);
        (new.indent, new.from) = (self.indent, self.text.out.len());
        new.is_spoiled = !are_distinct(&new.values) || !are_distinct(&new.successors);
        (stencils.recording, stencils.has_directive) = (Some(new), false);
        stencils.has_looked_around.set(false);

        let is_custom = self.in_form(op, form);
        // A directive may have printed another op, which ends the recording.
        let Some(mut new) = self.stencils.recording.take() else { return };
        new.add_piece(&self.text, self.text.out.len(), Some(Hole::END));
        if !new.is_spoiled && !self.stencils.has_looked_around.get() {
            let flags = if self.stencils.has_directive { HAS_DIRECTIVE } else { 0 };
            self.stencils.table.insert(&new.key, |stencil| {
                stencil.push(flags | if is_custom { 0 } else { IS_GENERIC });
                stencil.extend_from_slice(&new.pieces);
            });
        }
        self.stencils.spare = Some(new);
    }

    /// Prints a region of the op whose `recording` has been taken, and goes on with that.
    #[inline(never)]
    pub(in super::super) fn recorded_region(
        &mut self,
        mut recording: Box<Recording>,
        region: Region,
        style: RegionStyle,
    ) {
        recording.add_hole(&self.text, self.text.out.len(), Filling::Region(region, style));
        recording.is_spoiled |= self.indent != recording.indent;
        let flags = (self.stencils.has_directive, self.stencils.has_looked_around.get());
        self.region(region, style);
        recording.from = self.text.out.len();
        (self.stencils.recording, self.stencils.has_directive) = (Some(recording), flags.0);
        self.stencils.has_looked_around.set(flags.1);
    }
}
