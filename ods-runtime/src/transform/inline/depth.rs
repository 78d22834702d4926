//! Keeps the regions and locations that inlining nests within what can be read back.

use foldhash::HashMap;

use crate::support::limits;
use crate::{Context, Ir, Location, LocationKind, OpId, Region, Value};

/// How deeply inlining nests regions. The rest is left for the ops around the IR at hand, which a nested pipeline
/// does not see.
const REGION_DEPTH: usize = limits::REGION_DEPTH - 64;
/// How deeply inlining nests locations. The rest is left for the text around them.
const LOCATION_DEPTH: u32 = limits::NESTING - 8;
/// How many bytes the locations of a callee and its caller may take together.
const LOCATION_SIZE: u64 = limits::EXPANSION / 8;

/// Whether the regions inside `source` would be too deep in place of `site`.
pub(super) fn is_too_deep(ir: &Ir, source: Region, site: OpId) -> bool {
    let depth = nesting(ir, source);
    depth > 0 && site.ancestors(ir).count() + depth > REGION_DEPTH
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
