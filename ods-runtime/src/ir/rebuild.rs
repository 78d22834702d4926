//! Changing how many operands or results an op has, and their types.

use super::{Block, Builder, Id, Ir, OpId, Origin, Region, Value, narrow};
use crate::define::op::{Arity, Layout, Role};
use crate::{Attribute, Context, Location, Type};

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
        let data = ir.block_mut(self);
        data.arguments[index..].rotate_right(1);
        data.argument_locations[index..].rotate_right(1);
        for position in index..=count {
            let argument = self.arguments(ir)[position];
            ir.values[argument.index()].origin = Origin::Argument(self, narrow(position));
        }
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
        let discardable = self.op(op).discardable;
        let rebuilt = self.create_exactly(&state, discardable);
        self.recycle(state);
        self.insert(rebuilt)
    }
}

impl OpId {
    /// The name of a declared group that could not hold `counts[n]` values in place of each operand or result `n`.
    pub(crate) fn overfull_group(
        self,
        ir: &Ir,
        role: Role,
        mut counts: &[usize],
    ) -> Option<&'static str> {
        let mut groups = self.definition(ir)?.values(role).iter().enumerate();
        groups.find_map(|(group, declared)| {
            let own = counts.split_off(..self.value_group(ir, role, group).len())?;
            let fits = match (declared.arity, own.iter().sum::<usize>()) {
                (Arity::One, count) => count == 1,
                (Arity::Optional, count) => count <= 1,
                (Arity::NonEmpty, count) => count >= 1,
                (Arity::Variadic | Arity::Nested(_), _) => true,
            };
            (!fits).then_some(declared.name)
        })
    }

    /// Changes all segment sizes to what they are with `counts[n]` values in place of each operand or result `n`.
    pub(crate) fn resize_segments(self, ir: &mut Ir, role: Role, counts: &[usize]) {
        let groups = self.definition(ir).map_or(&[][..], |definition| definition.values(role));
        for (group, declared) in groups.iter().enumerate() {
            if let (Role::Operand, Arity::Nested(slot)) = (role, declared.arity) {
                let own = &counts[self.operand_group_range(ir, group)];
                self.set_slot(ir, slot, resized(ir.ctx, self.slots(ir)[slot], own));
            }
        }
        if let Layout::Sized(slot) = self.kind(ir).layout(role) {
            self.set_slot(ir, slot, resized(ir.ctx, self.slots(ir)[slot], counts));
        }
    }
}

/// The lengths of consecutive lists, if each member is replaced by as many as `counts` says.
fn resized(ctx: &Context, sizes: Option<Attribute>, counts: &[usize]) -> Option<Attribute> {
    let lists = super::lists::split(ctx, Some(sizes?), counts);
    let sizes: Vec<i32> = lists.map(|list| narrow(list.iter().sum()).cast_signed()).collect();
    Some(Attribute::i32_array(ctx, &sizes))
}
