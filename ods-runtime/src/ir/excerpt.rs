//! Works on one op in an [`Ir`] of its own, and writes the outcome back over the original.

use std::sync::Arc;

use super::{Block, BlockData, Change, Id, InsertPoint, Ir, Mapping, OpId, Region, Value};

/// A copy of an isolated op, with stand-ins for its operands and successors.
pub(crate) struct Excerpt<'c> {
    ir: Ir<'c>,
    op: OpId,
    originals: Originals,
}

/// For the ids of an excerpt, those that they stand for in the whole IR.
#[derive(Default)]
struct Originals {
    ops: Table<OpId>,
    regions: Table<Region>,
    blocks: Table<Block>,
    values: Table<Value>,
}

struct Table<T>(Vec<Option<T>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Id> Table<T> {
    fn get(&self, copy: T) -> Option<T> {
        self.0.get(copy.index()).copied().flatten()
    }

    fn of(&self, copy: T) -> T {
        self.get(copy).expect("an isolated op uses only what it holds")
    }

    fn set(&mut self, copy: T, original: T) {
        if copy.index() >= self.0.len() {
            self.0.resize(copy.index() + 1, None);
        }
        self.0[copy.index()] = Some(original);
    }

    fn set_all(&mut self, copies: &[T], originals: &[T]) {
        copies.iter().zip(originals).for_each(|(copy, original)| self.set(*copy, *original));
    }

    /// The originals that `kept` does not have.
    fn missing_from(&self, kept: &Self) -> impl Iterator<Item = T> {
        let entries = self.0.iter().enumerate();
        entries
            .filter_map(|(index, original)| original.filter(|_| kept.get(T::at(index)).is_none()))
    }
}

impl<'c> Ir<'c> {
    /// Lends the IR to `read` in a form that excerpts can hold on to until `read` returns.
    pub(crate) fn share<R>(&mut self, read: impl FnOnce(&Arc<Self>) -> R) -> R {
        /// Puts the IR back, even after a panic.
        struct Loan<'a, 'c>(&'a mut Ir<'c>, Arc<Ir<'c>>);

        impl Drop for Loan<'_, '_> {
            fn drop(&mut self) {
                if let Some(lent) = Arc::get_mut(&mut self.1) {
                    std::mem::swap(self.0, lent);
                }
            }
        }

        let lent = Arc::new(std::mem::replace(self, Self::new(self.ctx())));
        read(&Loan(self, lent).1)
    }
}

impl<'c> Excerpt<'c> {
    /// Copies `original` and calls `work` on the copy, which can read the `whole` IR for as long as that takes.
    pub(crate) fn edit<E>(
        whole: &Arc<Ir<'c>>,
        original: OpId,
        work: impl FnOnce(&mut Ir<'c>, OpId) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut excerpt = Self::new(whole, original);
        excerpt.ir.outer = Some((Arc::clone(whole), original));
        work(&mut excerpt.ir, excerpt.op)?;
        excerpt.ir.outer = None;
        Ok(excerpt)
    }

    fn new(whole: &Ir<'c>, original: OpId) -> Self {
        let (mut ir, mut mapping) = (Ir::new(whole.ctx()), Mapping::new());
        let outside = Block::new(&mut ir);
        for operand in original.operands(whole) {
            let stand_in =
                outside.add_argument(&mut ir, operand.ty(whole), operand.location(whole));
            mapping.map_value(*operand, stand_in);
        }
        original.successors(whole).iter().for_each(|block| mapping.map_block(*block, outside));
        let op = ir.import_op(whole, original, &mut mapping);
        // In a block, a pass can tell that it is a part of larger IR.
        op.move_to(&mut ir, InsertPoint::End(outside));

        let mut originals = Originals::default();
        for (copy, original) in op.walk(&ir).zip(original.walk(whole)) {
            originals.ops.set(copy, original);
            originals.values.set_all(copy.results(&ir), original.results(whole));
            originals.regions.set_all(copy.regions(&ir), original.regions(whole));
            for (copy, original) in blocks(&ir, copy).zip(blocks(whole, original)) {
                originals.blocks.set(copy, original);
                originals.values.set_all(copy.arguments(&ir), original.arguments(whole));
            }
        }
        Self { ir, op, originals }
    }

    /// Gives the original op the regions, attributes and location of the copy.
    ///
    /// What is still there keeps its id and its place in the arenas, so only what a pass made takes new space.
    pub(crate) fn write_back(self, whole: &mut Ir<'c>) {
        let ops: Vec<OpId> = self.op.walk(&self.ir).collect();
        let mut places = Originals::default();
        ops.iter().for_each(|op| self.find_places(whole, *op, &mut places));
        self.erase_missing(whole, &places);
        for &op in &ops {
            self.write_attributes(whole, op, places.ops.of(op));
            self.write_regions(whole, op, &places);
        }
        ops[1..].iter().for_each(|op| self.write_links(whole, *op, &places));
    }

    /// Enters `op` and its results, regions, blocks and arguments in `places`, and makes those that are new.
    fn find_places(&self, whole: &mut Ir<'c>, op: OpId, places: &mut Originals) {
        let (ir, originals) = (&self.ir, &self.originals);
        let place = originals.ops.get(op).unwrap_or_else(|| {
            let mut state = whole.op_state(op.kind(ir), op.location(ir));
            state.result_types.extend(op.results(ir).iter().map(|result| result.ty(ir)));
            state.regions.extend(op.regions(ir).iter().map(|_| Region::new(whole)));
            let place = whole.create_exactly(&state, op.discardable_dictionary(ir));
            whole.recycle(state);
            place
        });
        places.ops.set(op, place);
        places.values.set_all(op.results(ir), place.results(whole));
        places.regions.set_all(op.regions(ir), place.regions(whole));
        for block in blocks(ir, op) {
            let place = originals.blocks.get(block).unwrap_or_else(|| Block::new(whole));
            places.blocks.set(block, place);
            for (position, &argument) in block.arguments(ir).iter().enumerate() {
                let (ty, location) = (argument.ty(ir), argument.location(ir));
                let value = originals.values.get(argument);
                let value =
                    value.unwrap_or_else(|| whole.new_argument((place, position), ty, location));
                whole.values[value.index()].ty = ty;
                whole.argument_mut(value).location = location;
                places.values.set(argument, value);
            }
        }
    }

    /// Erases one object at a time, because what it held may have moved elsewhere.
    fn erase_missing(&self, whole: &mut Ir<'c>, places: &Originals) {
        let originals = &self.originals;
        for op in originals.ops.missing_from(&places.ops) {
            whole.destroy_op(op, &mut Vec::new());
        }
        for value in originals.values.missing_from(&places.values) {
            whole.values[value.index()].erase();
        }
        for block in originals.blocks.missing_from(&places.blocks) {
            whole.blocks[block.index()] = None;
        }
        for region in originals.regions.missing_from(&places.regions) {
            whole.regions[region.index()] = None;
        }
    }

    fn write_attributes(&self, whole: &mut Ir<'c>, op: OpId, place: OpId) {
        for (slot, value) in op.slots(&self.ir).iter().enumerate() {
            place.set_slot(whole, slot, *value);
        }
        whole.op_mut(place).location = op.location(&self.ir);
        place.set_discardable_dictionary(whole, op.discardable_dictionary(&self.ir));
    }

    fn write_regions(&self, whole: &mut Ir<'c>, op: OpId, places: &Originals) {
        let block_of = |block: Option<Block>| block.map(|block| places.blocks.of(block));
        let op_of = |op: Option<OpId>| op.map(|op| places.ops.of(op));
        for &region in op.regions(&self.ir) {
            let (from, to) = (self.ir.region(region), whole.region_mut(places.regions.of(region)));
            (to.first, to.last) = (block_of(from.first), block_of(from.last));
        }
        for block in blocks(&self.ir, op) {
            let from = self.ir.block(block);
            *whole.block_mut(places.blocks.of(block)) = BlockData {
                parent: from.parent.map(|region| places.regions.of(region)),
                prev: block_of(from.prev),
                next: block_of(from.next),
                first: op_of(from.first),
                last: op_of(from.last),
                arguments: from.arguments.iter().map(|value| places.values.of(*value)).collect(),
            };
            whole.renumber_arguments(places.blocks.of(block), 0);
        }
    }

    /// Writes the position, operands, successors and result types of an op inside the excerpt's own.
    fn write_links(&self, whole: &mut Ir<'c>, op: OpId, places: &Originals) {
        let (ir, place) = (&self.ir, places.ops.of(op));
        let (from, to) = (ir.op(op), whole.op_mut(place));
        to.parent = from.parent.map(|block| places.blocks.of(block));
        to.prev = from.prev.map(|op| places.ops.of(op));
        to.next = from.next.map(|op| places.ops.of(op));
        whole.set_order(place, ir.order(op));
        whole.record(Change::Inserted(place));
        for result in op.results(ir) {
            whole.values[places.values.of(*result).index()].ty = result.ty(ir);
        }
        let operands = op.operands(ir).iter().map(|value| places.values.of(*value));
        if !operands.clone().eq(place.operands(whole).iter().copied()) {
            place.set_operands(whole, &operands.collect::<Vec<_>>());
        }
        let successors = op.successors(ir).iter().map(|block| places.blocks.of(*block));
        if !successors.clone().eq(place.successors(whole).iter().copied()) {
            place.set_successors(whole, &successors.collect::<Vec<_>>());
        }
    }
}

fn blocks(ir: &Ir, op: OpId) -> impl Iterator<Item = Block> {
    op.regions(ir).iter().flat_map(|region| region.blocks(ir))
}
