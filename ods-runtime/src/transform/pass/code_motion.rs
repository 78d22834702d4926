//! The passes `loop-invariant-code-motion` and `control-flow-sink`.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::Pass;
use crate::analysis::call_graph::components;
use crate::define::interfaces::{
    FlowPoint, LoopLikeOpInterface, RegionBranchOpInterface, UsesAffineSymbols,
};
use crate::define::traits::{AffineScope, Effects, IsolatedFromAbove, Symbol, Terminator};
use crate::{Block, Dominators, InsertPoint, Ir, OpId, Region, Result, SideTable};

/// Whether it does not matter where `op` stands, as long as it runs before its results are used.
fn is_movable(ir: &Ir, op: OpId) -> bool {
    let traits = op.definition(ir).map_or(&[][..], |definition| definition.traits);
    traits.iter().all(|known| known.parents.is_empty())
        && !op.might_have_trait::<Terminator>(ir)
        && !op.has_trait::<Symbol>(ir)
        && !op.may_have_effect(ir, Effects::ALL)
}

/// Moves in front of each [loop](LoopLikeOpInterface) the ops that give the same in every round.
///
/// They must have no effect on memory, and be speculatable, since the loop may not run at all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn name(&self) -> &'static str {
        "loop-invariant-code-motion"
    }

    fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let is_open = |op: &OpId| {
            *op != root && !op.regions(ir).is_empty() && !op.has_trait::<IsolatedFromAbove>(ir)
        };
        // The innermost come first, so that what leaves one can leave the next.
        let loops = root.walk_post_order(ir).filter(is_open);
        let loops: Vec<_> = loops
            .filter_map(|op| Some((op, op.interface_ref::<dyn LoopLikeOpInterface>(ir)?)))
            .collect();
        for (op, looping) in loops {
            looping
                .with(|looping| looping.loop_regions(ir))
                .into_iter()
                .for_each(|region| hoist(ir, op, region));
        }
        Ok(())
    }
}

fn hoist(ir: &mut Ir, loop_op: OpId, region: Region) {
    // Where a use can come before its definition, an op is looked at again once an operand has left.
    let is_ordered = region.single_block(ir).is_some() && !region.is_graph(ir);
    let mut pending: VecDeque<OpId> = region.ops(ir).collect();
    while let Some(op) = pending.pop_front() {
        let is_invariant = |op: OpId| {
            op.operands(ir).iter().all(|operand| operand.parent_region(ir) != Some(region))
        };
        if op.parent_region(ir) == Some(region)
            && is_invariant(op)
            && is_movable(ir, op)
            && op.walk(ir).all(is_invariant)
            && op.is_speculatable(ir)
        {
            op.move_to(ir, InsertPoint::Before(loop_op));
            ir.add_statistic("num-hoisted", 1);
            if !is_ordered {
                let users = op.results(ir).iter().flat_map(|result| result.users(ir));
                pending.extend(users.filter_map(|user| {
                    std::iter::once(user)
                        .chain(user.ancestors(ir))
                        .find(|op| op.parent_region(ir) == Some(region))
                }));
            }
        }
    }
}

/// Moves an op without effects into the one region that uses it, if that [runs](RegionBranchOpInterface) at most once
/// and may be skipped.
///
/// The region's op must stand in the same block, so that nothing is moved into a loop.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ControlFlowSink;

impl Pass for ControlFlowSink {
    fn name(&self) -> &'static str {
        "control-flow-sink"
    }

    fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let (mut conditional, mut outer) = (SideTable::new(), SideTable::new());
        // The outermost come first, so that what enters one can enter the next. Which is outermost changes on the way.
        let mut pending = root.regions(ir).to_vec();
        while let Some(region) = pending.pop() {
            // In a graph or an unreachable block an op may use a later value, which it could not from inside a region.
            if let Some(block) = region.single_block(ir) {
                if !region.is_graph(ir) {
                    sink(ir, block, &mut conditional, &mut outer);
                }
            } else {
                for block in Dominators::new(ir, region).pre_order() {
                    sink(ir, block, &mut conditional, &mut outer);
                }
            }
            pending.extend(region.ops(ir).flat_map(|op| op.regions(ir)));
        }
        Ok(())
    }
}

fn sink(
    ir: &mut Ir,
    block: Block,
    conditional: &mut SideTable<Region, Block>,
    outer: &mut Shortcuts,
) {
    let uses_symbols = |op: OpId| op.dialect_interface::<dyn UsesAffineSymbols>(ir).is_some();
    let is_scope = block.parent_op(ir).is_some_and(|owner| owner.has_trait::<AffineScope>(ir));
    if is_scope && block.walk(ir).any(uses_symbols) {
        return;
    }
    let (mut next, mut has_target) = (block.last_op(ir), false);
    // Backwards, so that an op follows those that use it.
    while let Some(op) = next {
        next = op.previous(ir);
        has_target |= mark_conditional(ir, op, conditional);
        if has_target
            && let Some(entry) =
                only_user(ir, op, block, conditional, outer).filter(|_| is_movable(ir, op))
        {
            op.move_to(ir, InsertPoint::start(ir, entry));
            ir.add_statistic("num-sunk", 1);
        }
    }
}

/// Notes the entry block of each region of `op` that runs at most once and may be skipped. Returns whether there is one.
fn mark_conditional(ir: &Ir, op: OpId, conditional: &mut SideTable<Region, Block>) -> bool {
    let regions = op.regions(ir);
    let Some(branch) = (!regions.is_empty())
        .then(|| op.interface_ref::<dyn RegionBranchOpInterface>(ir))
        .flatten()
    else {
        return false;
    };
    let targets = |from| {
        let mut targets = Vec::new();
        branch.with(|branch| branch.flow_edges(ir, from, &mut |edge| targets.push(edge.to)));
        targets
    };
    let position = |point| {
        if let FlowPoint::Region(region) = point { Some(region.position(ir)) } else { None }
    };
    let edges: Vec<Vec<usize>> = regions
        .iter()
        .map(|&region| {
            targets(FlowPoint::Region(region)).into_iter().filter_map(position).collect()
        })
        .collect();
    let first = targets(FlowPoint::Outside);
    for component in components(&edges) {
        if let [index] = component[..]
            && !edges[index].contains(&index)
            && first != [FlowPoint::Region(regions[index])]
            && let Some(entry) = regions[index].entry(ir)
        {
            conditional.insert(regions[index], entry);
        }
    }
    regions.iter().any(|&region| conditional.contains_key(region))
}

/// The entry of the conditional region, of an op in `block`, that holds all uses of the results of `op`.
fn only_user(
    ir: &Ir,
    op: OpId,
    block: Block,
    conditional: &SideTable<Region, Block>,
    outer: &mut Shortcuts,
) -> Option<Block> {
    let region_around = |user: OpId| outermost_below(ir, user.parent_region(ir)?, block, outer);
    let mut regions = op.results(ir).iter().flat_map(|result| result.users(ir)).map(region_around);
    let first = regions.next()??;
    conditional.get(first).copied().filter(|_| regions.all(|region| region == Some(first)))
}

/// For a region, one around it that an earlier search from it has come to, with the block that it was looking for.
type Shortcuts = SideTable<Region, (Block, Region)>;

/// The region of an op in `block` that is or holds `inner`. The shortcuts spare each use a climb through a deep nest.
fn outermost_below(ir: &Ir, inner: Region, block: Block, outer: &mut Shortcuts) -> Option<Region> {
    let (home, mut region) = (block.parent_region(ir)?, inner);
    let mut passed = SmallVec::<[Region; 8]>::new();
    let is_found = loop {
        let holder = region.parent_op(ir)?;
        if region == home || holder.parent_region(ir) == Some(home) {
            break holder.parent_block(ir) == Some(block);
        }
        passed.push(region);
        let shortcut = outer.get(region).filter(|(sought, _)| *sought == block);
        region = shortcut.map(|&(_, around)| around).or_else(|| holder.parent_region(ir))?;
    };
    passed.into_iter().for_each(|passed| _ = outer.insert(passed, (block, region)));
    is_found.then_some(region)
}
