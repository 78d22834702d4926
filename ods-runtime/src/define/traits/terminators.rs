//! Finds the terminator of a block, and adds the one that an op's traits imply.

use super::{Flags, Terminator};
use crate::define::op::Arity;
use crate::{Block, InsertPoint, Ir, Location, OpId, OpKind, Region};

impl Block {
    /// The last op, if it is a terminator or is unregistered and so may be one.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> Option<OpId> {
        self.last_op(ir).filter(|op| op.might_have_trait::<Terminator>(ir))
    }
}

impl Ir<'_> {
    /// Gives a region of an op of `kind` the block and the terminator that its text may leave out.
    pub(crate) fn complete_region(&mut self, kind: &OpKind, region: Region, location: Location) {
        if !kind.flags.contains(Flags::SINGLE_BLOCK) {
            return;
        }
        let block = region.blocks(self).last().unwrap_or_else(|| region.add_block(self, &[]));
        if let Some(name) = kind.implicit_terminator
            && !block.last_op(self).is_some_and(|last| last.has_trait::<Terminator>(self))
        {
            let kind = self.ctx().op_kind(name);
            let mut state = self.op_state(kind, location);
            let regions = kind.definition().map_or(&[][..], |definition| definition.regions);
            for declared in regions.iter().filter(|declared| declared.arity == Arity::One) {
                let region = Region::new(self);
                // A terminator that must have a body gets an empty one.
                if !(declared.matches)(self, region) {
                    region.add_block(self, &[]);
                }
                state.add_region(region);
            }
            self.create(state).move_to(self, InsertPoint::End(block));
        }
    }
}
