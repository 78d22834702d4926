//! Changing how many arguments a block has, or how many results an op.

use super::{Block, Builder, Ir, OpId, Region, Value};
use crate::{Location, Type};

impl Block {
    /// Adds an argument at `index`, in front of the one that is there. The ops that branch here are left as they are.
    ///
    /// # Panics
    /// If the block has fewer than `index` arguments.
    #[track_caller]
    pub fn insert_argument<'c>(
        self,
        ir: &mut impl AsMut<Ir<'c>>,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let ir = ir.as_mut();
        let count = self.arguments(ir).len();
        assert!(index <= count, "cannot insert argument #{index} into a block that has {count}");
        let value = self.add_argument(ir, ty, location);
        ir.block_mut(self).arguments[index..].rotate_right(1);
        ir.renumber_arguments(self, index);
        value
    }
}

impl Builder<'_, '_> {
    /// Makes an op like `op`, but with results of other types, of which there may be more or fewer.
    ///
    /// The new op has the operands, attributes, successors and location of `op`, and takes the blocks of its regions.
    /// `op` keeps its uses, and is yours to replace. Sizes of result segments are copied as they are.
    #[track_caller]
    pub fn rebuild(&mut self, op: impl Into<OpId>, result_types: &[Type]) -> OpId {
        let op = op.into();
        let (kind, location) = (op.kind(self), op.location(self));
        let mut state = self.op_state(kind, location);
        state.operands.extend_from_slice(op.operands(self));
        state.result_types.extend_from_slice(result_types);
        state.slots.copy_from_slice(op.slots(self));
        state.successors.extend_from_slice(op.successors(self));
        for index in 0..op.regions(self).len() {
            let (old, new) = (op.regions(self)[index], Region::new(self));
            new.take_blocks(self, old);
            state.regions.push(new);
        }
        let discardable = op.discardable_dictionary(self);
        let rebuilt = self.create_exactly(&state, discardable);
        self.recycle(state);
        self.insert(rebuilt)
    }
}
