//! Whether a body can stand at a site without exhausting the stack, or nesting deeper than can be read back.

use foldhash::{HashMap, HashSet};

use super::call_graph::has_body;
use super::{Inliner, Refusal};
use crate::traits::AutomaticAllocationScope;
use crate::{Block, Context, Ir, Location, LocationKind, OpId, Region, Value, limits};

/// How many blocks are searched for a cycle, before one is assumed. It keeps each call's cost constant.
const BLOCKS_SEARCHED: usize = 1024;
/// How deeply inlining nests regions. The rest is left for the ops around the IR at hand, which a nested pipeline
/// does not see.
const REGION_DEPTH: usize = limits::REGION_DEPTH - 64;
/// How deeply inlining nests locations. The rest is left for the text around them.
const LOCATION_DEPTH: u32 = limits::NESTING - 8;
/// How many bytes the locations of a callee and its caller may take together.
const LOCATION_SIZE: u64 = limits::EXPANSION / 8;

/// Checks that the ops of `source` can stand in place of `site`.
pub(super) fn check(ir: &Ir, source: Region, site: OpId) -> Result<(), Refusal> {
    let depth = nesting(ir, source);
    if depth > 0 && site.ancestors(ir).count() + depth > REGION_DEPTH {
        return Err(Refusal::TooDeep);
    }
    match stack_allocation(ir, source) {
        Some(op) if !runs_once_in_its_frame(ir, site) => Err(Refusal::Illegal(op)),
        _ => Ok(()),
    }
}

fn says(ir: &Ir, op: OpId, question: impl FnOnce(&dyn Inliner) -> bool) -> bool {
    op.dialect_interface::<dyn Inliner>(ir).is_some_and(question)
}

/// How many levels of regions there are inside `region`.
fn nesting(ir: &Ir, region: Region) -> usize {
    let (mut pending, mut deepest) = (vec![(region, 0)], 0);
    while let Some((region, depth)) = pending.pop() {
        deepest = deepest.max(depth);
        pending
            .extend(region.ops(ir).flat_map(|op| op.regions(ir)).map(|inner| (*inner, depth + 1)));
    }
    deepest
}

/// An op inside `region` whose stack memory only a return from the region frees.
fn stack_allocation(ir: &Ir, region: Region) -> Option<OpId> {
    for top in region.ops(ir) {
        let mut walk = top.walk(ir);
        while let Some(op) = walk.next() {
            if says(ir, op, |dialect| dialect.allocates_on_stack(ir, op)) {
                return Some(op);
            } else if !op.regions(ir).is_empty() && is_frame(ir, op) {
                walk.skip_regions();
            }
        }
    }
    None
}

/// Whether the stack memory that is allocated inside `op` is freed each time that its region ends.
fn is_frame(ir: &Ir, op: OpId) -> bool {
    says(ir, op, |dialect| dialect.frees_stack(ir, op))
        || (op.has_trait::<AutomaticAllocationScope>(ir) && has_body(ir, op))
}

fn runs_once_in_its_frame(ir: &Ir, mut op: OpId) -> bool {
    while let Some((block, owner)) = op.parent_block(ir).zip(op.parent_op(ir)) {
        if may_be_in_cycle(ir, block) {
            return false;
        } else if is_frame(ir, owner) {
            return true;
        } else if !says(ir, owner, |dialect| dialect.runs_regions_once(ir, owner)) {
            return false;
        }
        op = owner;
    }
    false
}

fn may_be_in_cycle(ir: &Ir, block: Block) -> bool {
    let (mut seen, mut pending, mut steps) = (HashSet::default(), vec![block], 0);
    while let Some(later) = pending.pop() {
        for earlier in later.predecessors(ir) {
            steps += 1;
            if earlier == block || steps > BLOCKS_SEARCHED {
                return true;
            }
            pending.extend(seen.insert(earlier).then_some(earlier));
        }
    }
    false
}

/// Makes the locations inside `region` say that they were reached from `caller`.
pub(super) fn add_call_site(ir: &mut Ir, region: Region, caller: Location) {
    if caller == Location::UNKNOWN {
        return;
    }
    let (ctx, mut known) = (ir.ctx(), HashMap::default());
    let mut through =
        |callee| *known.entry(callee).or_insert_with(|| call_site(ctx, callee, caller));
    let ops: Vec<OpId> = region.walk(ir).collect();
    let regions = std::iter::once(&region).chain(ops.iter().flat_map(|op| op.regions(ir)));
    let blocks = regions
        .flat_map(|region| region.blocks(ir))
        .filter(|block| Some(*block) != region.entry(ir));
    let arguments: Vec<Value> = blocks.flat_map(|block| block.arguments(ir)).copied().collect();
    ops.into_iter().for_each(|op| op.set_location(ir, through(op.location(ir))));
    arguments
        .into_iter()
        .for_each(|argument| argument.set_location(ir, through(argument.location(ir))));
}

/// `callee` as reached from `caller`, without the calls that would make it too large to be read back.
fn call_site(ctx: &Context, callee: Location, caller: Location) -> Location {
    let fits = |caller: &Location| {
        let (inner, outer) = (callee.extent(ctx), caller.extent(ctx));
        inner.depth.max(outer.depth) < LOCATION_DEPTH
            && u64::from(inner.size) + u64::from(outer.size) <= LOCATION_SIZE
    };
    let further_out = match caller.kind(ctx) {
        LocationKind::CallSite { caller, .. } => Some(caller),
        _ => None,
    };
    let kept = std::iter::once(caller).chain(further_out).find(fits);
    kept.map_or(callee, |caller| Location::call_site(ctx, callee, caller))
}
