//! Keeps the stack bounded. A call frees its stack memory when it returns, but its inlined ops do not, so in a loop
//! their allocations are hoisted to where they run once.

use foldhash::HashSet;

use super::{Inliner, Refusal, RegionRuns, escape};
use crate::analysis::call_graph::has_body;
use crate::define::traits::AutomaticAllocationScope;
use crate::{Block, InsertPoint, Ir, OpId, Region, SymbolTables};

/// How many branches are followed in search of a cycle, before one is assumed. It keeps each call's cost constant.
const BRANCHES_FOLLOWED: usize = 1024;

/// The block that the stack allocations of `source` must go to if it is inlined at `site`; `None` if they can stay.
pub(super) fn hoisting_target(
    ir: &Ir,
    source: Region,
    site: OpId,
    symbols: &mut SymbolTables,
) -> Result<Option<Block>, Refusal> {
    let allocations = allocations(ir, source);
    let Some(&first) = allocations.first() else { return Ok(None) };
    let frame = site.ancestors(ir).find(|op| is_frame(ir, *op)).ok_or(Refusal::Illegal(first))?;
    let body =
        std::iter::once(site).chain(site.ancestors(ir)).find(|op| op.parent_op(ir) == Some(frame));
    let body = body.and_then(|op| op.parent_region(ir)).ok_or(Refusal::NoBody)?;
    match runs_within(ir, site, body) {
        RegionRuns::AtMostOnce => return Ok(None),
        RegionRuns::InSequence => {}
        RegionRuns::Unknown => return Err(Refusal::Illegal(first)),
    }
    match allocations.into_iter().find(|op| !can_hoist(ir, *op, source, symbols)) {
        Some(op) => Err(Refusal::Illegal(op)),
        None => Ok(body.entry(ir)),
    }
}

/// Whether the allocation `op` can leave the loops around it in `region`.
fn can_hoist(ir: &Ir, op: OpId, region: Region, symbols: &mut SymbolTables) -> bool {
    // All runs of a hoisted op share one piece of memory, so each must be done with it before the next begins.
    op.operands(ir).is_empty()
        && match runs_within(ir, op, region) {
            RegionRuns::AtMostOnce => true,
            RegionRuns::InSequence => !escape::may_escape(ir, op, symbols),
            RegionRuns::Unknown => false,
        }
}

/// Hoists the allocations of `callable` to its start, if that makes each run once.
pub(super) fn bound(ir: &mut Ir, callable: OpId, symbols: &mut SymbolTables) {
    for region in callable.regions(ir).to_vec() {
        if let Some(entry) = region.entry(ir)
            && allocations(ir, region).into_iter().all(|op| can_hoist(ir, op, region, symbols))
        {
            hoist(ir, region, entry);
        }
    }
}

/// By how many bytes the frame of a caller would grow if `callable` were inlined into it; `u64::MAX` if that is not known.
pub(super) fn bytes_taken(ir: &Ir, callable: OpId) -> u64 {
    let in_region = |&region: &Region| {
        allocations(ir, region).into_iter().map(move |op| {
            let runs_once = matches!(runs_within(ir, op, region), RegionRuns::AtMostOnce);
            size_of_allocation(ir, op).filter(|_| runs_once).unwrap_or(u64::MAX)
        })
    };
    callable.regions(ir).iter().flat_map(in_region).fold(0, u64::saturating_add)
}

/// It is known for a static shape of numbers. A layout may spread those over more memory.
fn size_of_allocation(ir: &Ir, op: OpId) -> Option<u64> {
    let (ctx, &[], &[memory]) = (ir.ctx(), op.operands(ir), op.results(ir)) else { return None };
    let ty = Some(memory.ty(ir))
        .filter(|ty| ty.layout(ctx).is_none() && !ty.may_have_unregistered_layout(ctx))?;
    let element = ty.element_type(ctx)?;
    let bits = element.bit_width(ctx).or_else(|| element.constant_width(ctx))?;
    let alignment = op.attr(ir, "alignment").and_then(|alignment| alignment.as_i64(ctx));
    let bytes =
        ty.element_count(ctx)?.checked_mul(u64::from(bits).div_ceil(8).next_power_of_two())?;
    bytes.checked_add(alignment.map_or(0, i64::unsigned_abs))
}

/// Moves the stack allocations of `region` to the start of `target`.
pub(super) fn hoist(ir: &mut Ir, region: Region, target: Block) {
    for op in allocations(ir, region).into_iter().rev() {
        if target.first_op(ir) != Some(op) {
            op.move_to(ir, InsertPoint::start(ir, target));
        }
    }
}

fn inliner(ir: &Ir, op: OpId) -> Option<&'static dyn Inliner> {
    op.dialect_interface(ir)
}

/// The ops inside `region` whose stack memory only a return from the region frees.
fn allocations(ir: &Ir, region: Region) -> Vec<OpId> {
    let mut found = Vec::new();
    for top in region.ops(ir) {
        let mut walk = top.walk(ir);
        while let Some(op) = walk.next() {
            if inliner(ir, op).is_some_and(|dialect| dialect.allocates_on_stack(ir, op)) {
                found.push(op);
            } else if !op.regions(ir).is_empty() && is_frame(ir, op) {
                walk.skip_regions();
            }
        }
    }
    found
}

/// Whether the stack memory that is allocated inside `op` is freed each time that its region ends.
fn is_frame(ir: &Ir, op: OpId) -> bool {
    inliner(ir, op).is_some_and(|dialect| dialect.frees_stack(ir, op))
        || (op.has_trait::<AutomaticAllocationScope>(ir) && has_body(ir, op))
}

/// How `op` runs during one run of `region`, which holds it.
fn runs_within(ir: &Ir, mut op: OpId, region: Region) -> RegionRuns {
    let mut repeats = false;
    while let Some(block) = op.parent_block(ir) {
        repeats = repeats || may_be_in_cycle(ir, block);
        let Some(owner) = block.parent_op(ir).filter(|_| block.parent_region(ir) != Some(region))
        else {
            break;
        };
        match inliner(ir, owner).map(|dialect| dialect.region_runs(ir, owner)) {
            Some(RegionRuns::AtMostOnce) => {}
            Some(RegionRuns::InSequence) => repeats = true,
            Some(RegionRuns::Unknown) | None => return RegionRuns::Unknown,
        }
        op = owner;
    }
    if repeats { RegionRuns::InSequence } else { RegionRuns::AtMostOnce }
}

fn may_be_in_cycle(ir: &Ir, block: Block) -> bool {
    let (mut seen, mut pending, mut steps) = (HashSet::default(), vec![block], 0);
    while let Some(later) = pending.pop() {
        for earlier in later.predecessors(ir) {
            steps += 1;
            if earlier == block || steps > BRANCHES_FOLLOWED {
                return true;
            }
            pending.extend(seen.insert(earlier).then_some(earlier));
        }
    }
    false
}
