//! Regions and the blocks that they hold.

use std::iter::successors;

use super::{Block, Id, Ir, OpId, Region, RegionData, Value};
use crate::{Location, Type};

impl Region {
    /// An empty region that belongs to no op yet.
    pub fn new(ir: &mut Ir) -> Self {
        ir.regions.push(Some(RegionData::default()));
        Self::at(ir.regions.len() - 1)
    }

    pub(crate) fn is_erased(self, ir: &Ir) -> bool {
        ir.regions[self.index()].is_none()
    }

    /// The op that the region belongs to.
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<OpId> {
        ir.region(self).parent
    }

    /// Which of its op's regions this is.
    #[track_caller]
    pub fn position(self, ir: &Ir) -> usize {
        ir.region(self).number as usize
    }

    /// The region's blocks, in order.
    #[track_caller]
    pub fn blocks<'i, 'c>(
        self,
        ir: &'i Ir<'c>,
    ) -> impl Iterator<Item = Block> + Clone + use<'i, 'c> {
        successors(self.entry(ir), |block| block.next(ir))
    }

    /// The ops of all its blocks, without those nested in them.
    #[track_caller]
    pub fn ops<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + Clone + use<'i, 'c> {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// The first block; `None` if the region is empty.
    #[inline]
    #[track_caller]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        ir.region(self).first
    }

    /// The only block; `None` if there is none or there are several.
    #[inline]
    #[track_caller]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        let data = ir.region(self);
        data.first.filter(|_| data.first == data.last)
    }

    /// Whether the region has no block.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// The arguments of the first block.
    #[track_caller]
    pub fn arguments<'i>(self, ir: &'i Ir) -> &'i [Value] {
        self.entry(ir).map_or(&[], |block| block.arguments(ir))
    }

    /// Whether `other` is this region or stands anywhere inside it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        successors(Some(other), |region| region.parent_op(ir)?.parent_region(ir))
            .any(|region| region == self)
    }

    /// Adds a block at the end, with arguments of the given types at the location of the region's op.
    #[track_caller]
    pub fn add_block<'c>(self, ir: &mut impl AsMut<Ir<'c>>, argument_types: &[Type]) -> Block {
        let ir = ir.as_mut();
        let location = self.parent_op(ir).map_or(Location::UNKNOWN, |op| op.location(ir));
        let block = Block::new(ir);
        argument_types.iter().for_each(|ty| _ = block.add_argument(ir, *ty, location));
        block.append_to(ir, self);
        block
    }

    /// Moves all blocks of `source` to the end of this region.
    #[track_caller]
    pub fn take_blocks<'c>(self, ir: &mut impl AsMut<Ir<'c>>, source: Region) {
        let ir = ir.as_mut();
        while let Some(block) = source.entry(ir).filter(|_| self != source) {
            block.move_to(ir, self, None);
        }
    }

    /// Erases all blocks.
    #[track_caller]
    pub fn clear(self, ir: &mut Ir) {
        let blocks: Vec<Block> = self.blocks(ir).collect();
        ir.erase_blocks(&blocks);
    }
}
