//! Dead code: unused ops, unreachable blocks, and values that only feed each other.

use foldhash::HashMap;

use crate::define::interfaces::{BranchOpInterface, SuccessorOperands};
use crate::ir::Marks;
use crate::{Block, Ir, OpId, Region, Value, ValueOwner};

impl OpId {
    /// Whether erasing the op would change nothing: it is unused, and at most reads memory or allocates its results.
    #[inline]
    pub fn is_dead(self, ir: &Ir) -> bool {
        !self.is_used(ir) && self.is_removable(ir)
    }

    /// Erases the [dead](OpId::is_dead) ops inside this one, last first, so that what only they used goes too.
    pub fn erase_dead_ops(self, ir: &mut Ir) {
        let inside: Vec<OpId> = self.walk(ir).skip(1).collect();
        for op in inside.into_iter().rev() {
            if op.is_dead(ir) {
                op.erase(ir);
            }
        }
    }
}

pub(super) fn has_branches(ir: &Ir, region: Region) -> bool {
    region.blocks(ir).nth(1).is_some()
}

/// The regions inside `root` that have more than one block.
pub(super) fn branching_regions(ir: &Ir, root: OpId) -> Vec<Region> {
    let regions = root.walk(ir).flat_map(|op| op.regions(ir)).copied();
    regions.filter(|region| has_branches(ir, *region)).collect()
}

/// Edits those of `regions` that are still there, from the last one on. Returns whether any `edit` changed something.
fn edit_each(ir: &mut Ir, regions: &[Region], edit: fn(&mut Ir, Region) -> bool) -> bool {
    regions
        .iter()
        .rfold(false, |changed, &region| (!region.is_erased(ir) && edit(ir, region)) | changed)
}

/// Returns whether anything changed.
pub(super) fn simplify_regions(ir: &mut Ir, regions: &[Region]) -> bool {
    edit_each(ir, regions, |ir, region| {
        erase_unreachable(ir, region) | erase_dead_values(ir, region)
    })
}

/// Returns whether anything changed.
pub(super) fn erase_unreachable_blocks(ir: &mut Ir, regions: &[Region]) -> bool {
    edit_each(ir, regions, erase_unreachable)
}

fn erase_unreachable(ir: &mut Ir, region: Region) -> bool {
    let unreachable = unreachable_blocks(ir, region);
    ir.erase_blocks(&unreachable);
    !unreachable.is_empty()
}

pub(super) fn unreachable_blocks(ir: &mut Ir, region: Region) -> Vec<Block> {
    let (mut reached, mut pending): (Marks, Vec<Block>) =
        (ir.borrow_marks(), region.entry(ir).into_iter().collect());
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend_from_slice(block.successors(ir));
        }
    }
    let unreachable: Vec<Block> =
        region.blocks(ir).filter(|block| !reached.contains(*block)).collect();
    ir.return_marks(reached);
    unreachable
}

/// The branches to each block of a region, with what they pass if they say so.
struct Edges(HashMap<Block, Vec<(OpId, Option<SuccessorOperands>)>>);

impl Edges {
    fn of(ir: &Ir, region: Region) -> Self {
        let mut edges = Self(HashMap::default());
        for op in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
            let mut passed = passed_by(ir, op).into_iter();
            for block in op.successors(ir) {
                edges.0.entry(*block).or_default().push((op, passed.next()));
            }
        }
        edges
    }

    /// For each branch to `block`, the operand that becomes its argument `index`; `None` if that one does not say.
    fn sources(&self, block: Block, index: usize) -> impl Iterator<Item = Option<(OpId, usize)>> {
        self.0.get(&block).into_iter().flatten().map(move |(op, passed)| {
            let passed = passed.as_ref()?;
            Some((*op, passed.forwarded.start + index.checked_sub(passed.produced)?))
        })
    }
}

/// What `op` passes to each successor, or nothing if it does not say.
fn passed_by(ir: &Ir, op: OpId) -> Vec<SuccessorOperands> {
    op.interface_ref::<dyn BranchOpInterface>(ir).map_or_else(Vec::new, |branch| {
        branch.with(|branch| branch.all_successor_operands(ir, op.successors(ir).len()))
    })
}

/// Marks, in one region, what effects and terminators depend on.
struct Liveness {
    region: Region,
    values: Marks,
    ops: Marks,
    pending: Vec<Value>,
}

impl Liveness {
    fn keep_op(&mut self, ir: &Ir, op: OpId) {
        if !self.ops.insert(op) {
            return;
        }
        // What a branch passes on is live only if the argument that takes it is.
        let mut forwarded: Vec<_> =
            passed_by(ir, op).into_iter().map(|passed| passed.forwarded).collect();
        forwarded.sort_by_key(|range| range.start);
        let mut start = 0;
        for range in forwarded.into_iter().filter(|range| !range.is_empty()) {
            self.pending
                .extend_from_slice(op.operands(ir).get(start..range.start).unwrap_or_default());
            start = range.end;
        }
        self.pending.extend_from_slice(&op.operands(ir)[start..]);
        self.pending.extend(op.walk(ir).skip(1).flat_map(|inner| inner.operands(ir)));
    }

    fn propagate(&mut self, ir: &Ir, edges: &Edges) {
        while let Some(value) = self.pending.pop() {
            if value.parent_region(ir) != Some(self.region) || !self.values.insert(value) {
                continue;
            }
            match value.owner(ir) {
                ValueOwner::Op(op, _) => self.keep_op(ir, op),
                ValueOwner::Block(block, index) => {
                    let sources = edges.sources(block, index).flatten();
                    self.pending.extend(sources.map(|(op, position)| op.operands(ir)[position]));
                }
            }
        }
    }
}

/// Erases the block arguments and ops that nothing with an effect depends on, cycles included.
fn erase_dead_values(ir: &mut Ir, region: Region) -> bool {
    if region.blocks(ir).skip(1).all(|block| block.arguments(ir).is_empty()) {
        return false;
    }
    let edges = Edges::of(ir, region);
    let mut live =
        Liveness { region, values: ir.borrow_marks(), ops: ir.borrow_marks(), pending: Vec::new() };
    for block in region.blocks(ir) {
        let fixed = block.arguments(ir).iter().enumerate().filter(|(index, _)| {
            block.is_entry(ir) || edges.sources(block, *index).any(|source| source.is_none())
        });
        live.pending.extend(fixed.map(|(_, argument)| *argument));
        block.ops(ir).filter(|op| !op.is_removable(ir)).for_each(|op| live.keep_op(ir, op));
    }
    live.propagate(ir, &edges);

    let dead_ops: Vec<OpId> = region.ops(ir).filter(|op| !live.ops.contains(*op)).collect();
    let dead_arguments = |block: Block| {
        block
            .arguments(ir)
            .iter()
            .enumerate()
            .filter(|(_, value)| !live.values.contains(**value))
            .map(move |(index, _)| (block, index))
    };
    let dead_arguments: Vec<(Block, usize)> = region.blocks(ir).flat_map(dead_arguments).collect();
    let mut dead_operands: Vec<(OpId, usize)> = dead_arguments
        .iter()
        .flat_map(|(block, index)| edges.sources(*block, *index))
        .flatten()
        .collect();
    dead_operands.sort_unstable();
    for of_op in dead_operands.chunk_by(|a, b| a.0 == b.0) {
        let op = of_op[0].0;
        op.erase_operands(ir, |index| of_op.binary_search(&(op, index)).is_ok());
    }
    let scrap = Block::new(ir);
    dead_ops.iter().for_each(|op| op.move_to(ir, crate::InsertPoint::End(scrap)));
    scrap.erase(ir);
    for of_block in dead_arguments.chunk_by(|a, b| a.0 == b.0) {
        let block = of_block[0].0;
        block.erase_arguments(ir, |index| of_block.binary_search(&(block, index)).is_ok());
    }
    ir.return_marks(live.values);
    ir.return_marks(live.ops);
    !dead_ops.is_empty() || !dead_arguments.is_empty()
}
