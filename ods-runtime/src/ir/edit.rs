//! Changing, moving and erasing ops.

use super::{Block, Change, Id, InsertPoint, Ir, OpId, Origin, Region, Span, Value};
use crate::{Location, Type};

impl OpId {
    /// Changes where the op is said to come from.
    #[track_caller]
    pub fn set_location<'c>(self, ir: &mut impl AsMut<Ir<'c>>, location: Location) {
        let ir = ir.as_mut();
        ir.op_mut(self).location = location;
    }

    /// Changes one operand.
    ///
    /// # Panics
    /// If the op has no such operand.
    #[track_caller]
    pub fn set_operand<'c>(self, ir: &mut impl AsMut<Ir<'c>>, index: usize, value: Value) {
        let ir = ir.as_mut();
        ir.value(value);
        let Some(entry) = ir.op(self).operands.range().nth(index) else {
            panic!("'{}' has no operand #{index}", self.name(ir))
        };
        let old = ir.listed_operands_mut().set(entry, value);
        ir.record(Change::UseRemoved(old));
        ir.record(Change::Modified(self));
    }

    /// Replaces all operands. Segment sizes are left as they are; a handle's setters keep them right.
    #[track_caller]
    pub fn set_operands<'c>(self, ir: &mut impl AsMut<Ir<'c>>, values: &[Value]) {
        let ir = ir.as_mut();
        for &value in values {
            ir.value(value);
        }
        let old = ir.op(self).operands;
        if let Some(journal) = &mut ir.journal {
            journal.extend(ir.operands.get(old).iter().copied().map(Change::UseRemoved));
            journal.push(Change::Modified(self));
        }
        ir.moulds.forget(self);
        ir.op_mut(self).operands = ir.replace_operands(self, old, values);
    }

    /// Changes one successor.
    ///
    /// # Panics
    /// If the op has no such successor.
    #[track_caller]
    pub fn set_successor<'c>(self, ir: &mut impl AsMut<Ir<'c>>, index: usize, block: Block) {
        let ir = ir.as_mut();
        ir.block(block);
        let Some(entry) = ir.extras(self).successors.range().nth(index) else {
            panic!("'{}' has no successor #{index}", self.name(ir))
        };
        ir.successors.set(entry, block);
        ir.record(Change::Modified(self));
    }

    /// Replaces all successors.
    #[track_caller]
    pub fn set_successors<'c>(self, ir: &mut impl AsMut<Ir<'c>>, blocks: &[Block]) {
        let ir = ir.as_mut();
        if blocks.is_empty() && self.successors(ir).is_empty() {
            return;
        }
        for &block in blocks {
            ir.block(block);
        }
        let old = ir.extras(self).successors;
        ir.extras_mut(self).successors = ir.successors.replace(self, old, blocks);
        ir.record(Change::Modified(self));
    }

    /// Moves the op to `point`, whether or not it is in a block now.
    ///
    /// # Panics
    /// If `point` is inside the op, or in front of an op that is in no block.
    #[inline]
    #[track_caller]
    pub fn move_to<'c>(self, ir: &mut impl AsMut<Ir<'c>>, point: InsertPoint) {
        let ir = ir.as_mut();
        if point == InsertPoint::Before(self) {
            return;
        }
        if !self.regions(ir).is_empty() {
            let is_inside =
                ir.may_hold(self.walk(ir), point.block(ir).parent_op(ir)).any(|op| op == self);
            assert!(!is_inside, "cannot move '{}' into itself", self.name(ir));
        }
        self.detach(ir);
        let (block, prev, next) = match point {
            InsertPoint::End(block) => (block, ir.block(block).last, None),
            InsertPoint::Before(next) => {
                let data = ir.op(next);
                (
                    data.parent.expect("cannot insert before an op that is in no block"),
                    data.prev,
                    Some(next),
                )
            }
        };
        let data = ir.op_mut(self);
        (data.parent, data.prev, data.next) = (Some(block), prev, next);
        ir.join_ops(block, prev, Some(self));
        ir.join_ops(block, Some(self), next);
        ir.number(prev, self, next);
        ir.record(Change::Inserted(self));
    }

    /// Like [`OpId::move_to`], for a new op and the end of a block.
    #[inline(always)]
    pub(crate) fn append_to(self, ir: &mut Ir, block: Block) {
        let data = ir.block_mut(block);
        let prev = data.last.replace(self);
        data.first.get_or_insert(self);
        if let Some(prev) = prev {
            ir.op_mut(prev).next = Some(self);
        }
        let data = ir.op_mut(self);
        debug_assert!(data.parent.is_none());
        (data.parent, data.prev) = (Some(block), prev);
        ir.number(prev, self, None);
        ir.record(Change::Inserted(self));
    }

    /// Takes the op out of its block, without erasing it.
    #[inline]
    #[track_caller]
    pub fn detach(self, ir: &mut Ir) {
        let data = ir.op_mut(self);
        if let Some(block) = data.parent.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            ir.join_ops(block, prev, next);
        }
    }

    /// Erases the op and all that it holds.
    ///
    /// # Panics
    /// If another op still uses one of its results.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        let mut users = self.results(ir).iter().flat_map(|result| result.users(ir));
        if let Some(user) = users.find(|user| !self.contains(ir, *user)) {
            panic!("cannot erase '{}': '{}' still uses its result", self.name(ir), user.name(ir));
        }
        drop(users);
        self.detach(ir);
        let mut regions = Vec::new();
        ir.destroy_op(self, &mut regions);
        ir.destroy_regions(regions);
    }

    /// Takes back what was built in front of this op since `previous` was the op before it.
    pub(crate) fn erase_back_to(self, ir: &mut Ir, previous: Option<OpId>) {
        while let Some(made) = self.previous(ir).filter(|made| Some(*made) != previous) {
            made.erase(ir);
        }
    }

    /// Makes the uses of the op's results use `values`, and erases it.
    ///
    /// # Panics
    /// If there is not one value for each result.
    #[track_caller]
    pub fn replace_with<'c>(self, ir: &mut impl AsMut<Ir<'c>>, values: &[Value]) {
        let ir = ir.as_mut();
        assert_eq!(
            self.results(ir).len(),
            values.len(),
            "'{}' needs one value for each result",
            self.name(ir)
        );
        for (index, &value) in values.iter().enumerate() {
            self.results(ir)[index].replace_uses(ir, value);
        }
        self.erase(ir);
    }
}

impl Ir<'_> {
    /// `innermost` and the ops around it, as far as they could be among `moved`. That bounds the cost of looking
    /// for a cycle by the size of what is moved, however deep its new place is.
    pub(super) fn may_hold(
        &self,
        moved: impl Iterator<Item = OpId>,
        innermost: Option<OpId>,
    ) -> impl Iterator<Item = OpId> {
        std::iter::successors(innermost, |op| op.parent_op(self)).zip(moved).map(|(op, _)| op)
    }

    /// Makes `next` follow `prev`, where `None` is an end of the block.
    #[inline]
    fn join_ops(&mut self, block: Block, prev: Option<OpId>, next: Option<OpId>) {
        match prev {
            Some(prev) => self.op_mut(prev).next = next,
            None => self.block_mut(block).first = next,
        }
        match next {
            Some(next) => self.op_mut(next).prev = prev,
            None => self.block_mut(block).last = prev,
        }
    }

    /// Puts `values` in the place of the `old` operands of `op`, and returns where they are.
    fn replace_operands(&mut self, op: OpId, old: Span, values: &[Value]) -> Span {
        match old.len {
            0 => self.operands.push(op, values),
            _ => self.listed_operands_mut().replace(op, old, values),
        }
    }

    /// Gives a new op its regions, which must belong to no other.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn adopt_regions(&mut self, op: OpId, regions: &[Region]) {
        for (number, &region) in (0..).zip(regions) {
            let data = self.region_mut(region);
            assert!(data.parent.replace(op).is_none(), "{region:?} already belongs to an op");
            data.number = number;
        }
        self.extras_mut(op).regions = Span::new(self.region_lists.len(), regions.len());
        self.region_lists.extend_from_slice(regions);
    }

    /// Gives results to a new op that has none.
    #[inline(never)]
    pub(crate) fn add_results(&mut self, op: OpId, mut types: impl ExactSizeIterator<Item = Type>) {
        if types.len() <= 1 {
            let only = types.next().map(|ty| self.new_value(ty, Origin::Result(op)));
            return self.op_mut(op).only_result = only;
        }
        self.extras_mut(op).results = Span::new(self.result_lists.len(), types.len());
        for ty in types {
            let result = self.new_value(ty, Origin::Result(op));
            self.result_lists.push(result);
        }
    }

    /// Frees one op, and leaves its regions in `regions` for [`Ir::destroy_regions`].
    pub(super) fn destroy_op(&mut self, op: OpId, regions: &mut Vec<Region>) {
        regions.extend_from_slice(op.regions(self));
        let (operands, successors) = (self.op(op).operands, self.extras(op).successors);
        if let Some(journal) = &mut self.journal {
            journal.extend(self.operands.get(operands).iter().copied().map(Change::UseRemoved));
            journal.push(Change::Erased(op));
        }
        self.replace_operands(op, operands, &[]);
        self.successors.replace(op, successors, &[]);
        for index in 0..op.results(self).len() {
            let result = op.results(self)[index];
            self.values[result.index()].erase();
        }
        self.ops[op.index()] = None;
    }

    /// Frees one block with its ops, and leaves their regions in `regions`.
    pub(super) fn destroy_block(&mut self, block: Block, regions: &mut Vec<Region>) {
        let mut next = self.block(block).first;
        while let Some(op) = next {
            next = op.next(self);
            self.destroy_op(op, regions);
        }
        for argument in
            self.blocks[block.index()].take().into_iter().flat_map(|data| data.arguments)
        {
            self.values[argument.index()].erase();
        }
    }

    pub(super) fn destroy_regions(&mut self, mut regions: Vec<Region>) {
        while let Some(region) = regions.pop() {
            let mut next = self.region(region).first;
            while let Some(block) = next {
                next = block.next(self);
                self.destroy_block(block, &mut regions);
            }
            self.regions[region.index()] = None;
        }
    }
}
