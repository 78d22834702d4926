//! Blocks: their arguments, their ops and their place in a region.

use std::iter::successors;

use super::{Block, BlockData, Change, Id, InsertPoint, Ir, OpId, Region, Value};
use crate::{Location, Type};

impl Block {
    /// An empty block that is in no region yet.
    pub fn new(ir: &mut Ir) -> Self {
        let block = Self::at(ir.blocks.len());
        ir.blocks.push(Some(BlockData::default()));
        block
    }

    /// Whether the block was erased. Every other method panics if it was.
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.blocks[self.index()].is_none()
    }

    /// The block's arguments.
    #[inline]
    #[track_caller]
    pub fn arguments<'i>(self, ir: &'i Ir) -> &'i [Value] {
        &ir.block(self).arguments
    }

    /// Adds an argument after the others.
    #[track_caller]
    pub fn add_argument<'c>(
        self,
        ir: &mut impl AsMut<Ir<'c>>,
        ty: Type,
        location: Location,
    ) -> Value {
        let ir = ir.as_mut();
        let value = ir.new_argument((self, self.arguments(ir).len()), ty, location);
        ir.block_mut(self).arguments.push(value);
        value
    }

    /// Erases the arguments whose numbers `chosen` picks.
    ///
    /// # Panics
    /// If one of them is still used.
    #[track_caller]
    pub fn erase_arguments(self, ir: &mut Ir, mut chosen: impl FnMut(usize) -> bool) {
        let old = std::mem::take(&mut ir.block_mut(self).arguments);
        for (index, value) in old.into_iter().enumerate() {
            if chosen(index) {
                assert!(
                    !value.is_used(ir),
                    "cannot erase block argument #{index}: it is still used"
                );
                ir.values[value.index()].erase();
            } else {
                ir.block_mut(self).arguments.push(value);
            }
        }
        ir.renumber_arguments(self, 0);
    }

    /// The block's ops, in order.
    #[inline]
    #[track_caller]
    pub fn ops<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + Clone + use<'i, 'c> {
        successors(self.first_op(ir), |op| op.next(ir))
    }

    /// The first op; `None` if the block is empty.
    #[inline]
    #[track_caller]
    pub fn first_op(self, ir: &Ir) -> Option<OpId> {
        ir.block(self).first
    }

    /// The last op; `None` if the block is empty.
    #[inline]
    #[track_caller]
    pub fn last_op(self, ir: &Ir) -> Option<OpId> {
        ir.block(self).last
    }

    /// The blocks that this one may branch to.
    #[track_caller]
    pub fn successors<'i>(self, ir: &'i Ir) -> &'i [Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The ops that branch here, each with the number of the successor that this block is.
    #[track_caller]
    pub fn branches<'i, 'c>(
        self,
        ir: &'i Ir<'c>,
    ) -> impl Iterator<Item = (OpId, usize)> + use<'i, 'c> {
        ir.block(self);
        let first = |op| ir.extras(op).successors.start as usize;
        ir.successors.uses(self).map(move |(entry, op)| (op, entry - first(op)))
    }

    /// The blocks that branch here, once for each edge.
    #[track_caller]
    pub fn predecessors<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = Block> + use<'i, 'c> {
        self.branches(ir).filter_map(|(op, _)| op.parent_block(ir))
    }

    /// The region that holds the block.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        ir.block(self).parent
    }

    /// The op that holds the block.
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<OpId> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The block after this one in its region.
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        ir.block(self).next
    }

    /// The block before this one in its region.
    #[track_caller]
    pub fn previous(self, ir: &Ir) -> Option<Block> {
        ir.block(self).prev
    }

    /// Whether this is the first block of a region.
    #[track_caller]
    pub fn is_entry(self, ir: &Ir) -> bool {
        let data = ir.block(self);
        data.parent.is_some() && data.prev.is_none()
    }

    /// Moves the block into `region`, in front of `before` or else at the end.
    ///
    /// # Panics
    /// If `before` is not in `region`, or `region` is inside the block.
    #[track_caller]
    pub fn move_to<'c>(self, ir: &mut impl AsMut<Ir<'c>>, region: Region, before: Option<Block>) {
        let ir = ir.as_mut();
        if before == Some(self) {
            return;
        }
        assert!(
            before.is_none_or(|next| next.parent_region(ir) == Some(region)),
            "{before:?} is not in {region:?}"
        );
        let is_inside = self.first_op(ir).is_some()
            && ir
                .may_hold(self.walk(ir), region.parent_op(ir))
                .any(|op| op.parent_block(ir) == Some(self));
        assert!(!is_inside, "cannot move {self:?} into itself");
        self.detach(ir);
        let prev = before.map_or(ir.region(region).last, |next| ir.block(next).prev);
        ir.block_mut(self).parent = Some(region);
        ir.join_blocks(region, prev, Some(self));
        ir.join_blocks(region, Some(self), before);
        if ir.journal.is_some() {
            let ops: Vec<OpId> = self.ops(ir).collect();
            ops.into_iter().for_each(|op| ir.record(Change::Inserted(op)));
        }
    }

    /// Like [`Block::move_to`], for an empty block that is in no region, and the end of one.
    #[inline]
    pub(crate) fn append_to(self, ir: &mut Ir, region: Region) {
        let data = ir.region_mut(region);
        let prev = data.last.replace(self);
        data.first.get_or_insert(self);
        if let Some(prev) = prev {
            ir.block_mut(prev).next = Some(self);
        }
        let data = ir.block_mut(self);
        debug_assert!(data.parent.is_none() && data.first.is_none());
        (data.parent, data.prev) = (Some(region), prev);
    }

    /// Takes the block out of its region, without erasing it.
    #[track_caller]
    pub fn detach(self, ir: &mut Ir) {
        let data = ir.block_mut(self);
        if let Some(region) = data.parent.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            ir.join_blocks(region, prev, next);
        }
    }

    /// Moves `first` and the ops after it into a new block, which follows this one.
    ///
    /// # Panics
    /// If `first` is not in this block.
    #[must_use]
    #[track_caller]
    pub fn split_before<'c>(self, ir: &mut impl AsMut<Ir<'c>>, first: OpId) -> Block {
        let ir = ir.as_mut();
        assert_eq!(first.parent_block(ir), Some(self), "a block is split at one of its own ops");
        let tail = Block::new(ir);
        if let Some(region) = self.parent_region(ir) {
            tail.move_to(ir, region, self.next(ir));
        }
        let mut next = Some(first);
        while let Some(op) = next {
            next = op.next(ir);
            op.move_to(ir, InsertPoint::End(tail));
        }
        tail
    }

    /// Moves the block's ops to `point`, with `arguments` in place of its own, and erases it.
    ///
    /// # Panics
    /// If there is not one value for each argument, or an op still branches here.
    #[track_caller]
    pub fn inline_at<'c>(
        self,
        ir: &mut impl AsMut<Ir<'c>>,
        point: InsertPoint,
        arguments: &[Value],
    ) {
        let ir = ir.as_mut();
        assert_eq!(
            self.arguments(ir).len(),
            arguments.len(),
            "a block needs one value for each argument"
        );
        assert_ne!(point.block(ir), self, "a block cannot be inlined into itself");
        for (index, &value) in arguments.iter().enumerate() {
            self.arguments(ir)[index].replace_uses(ir, value);
        }
        while let Some(op) = self.first_op(ir) {
            op.move_to(ir, point);
        }
        self.erase(ir);
    }

    /// Erases the block and all that it holds.
    ///
    /// # Panics
    /// If another block still branches here.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        assert!(
            self.predecessors(ir).all(|block| block == self),
            "cannot erase {self:?}: an op still branches to it"
        );
        ir.erase_blocks(&[self]);
    }
}

impl Ir<'_> {
    /// Erases blocks that may use each other, but that nothing else uses.
    pub(crate) fn erase_blocks(&mut self, blocks: &[Block]) {
        let mut regions = Vec::new();
        for &block in blocks {
            block.detach(self);
            self.destroy_block(block, &mut regions);
        }
        self.destroy_regions(regions);
    }

    /// Makes `next` follow `prev`, where `None` is an end of the region.
    fn join_blocks(&mut self, region: Region, prev: Option<Block>, next: Option<Block>) {
        match prev {
            Some(prev) => self.block_mut(prev).next = next,
            None => self.region_mut(region).first = next,
        }
        match next {
            Some(next) => self.block_mut(next).prev = prev,
            None => self.region_mut(region).last = prev,
        }
    }
}
