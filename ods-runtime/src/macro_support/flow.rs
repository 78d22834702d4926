//! The control flow that an op declares with `flow(…)`.

use std::ops::Range;

use crate::define::interfaces::{FlowEdge, FlowPoint};
use crate::define::op::parts::{Values, definition, regions};
use crate::define::op::subgroups::{self, Whole};
use crate::{Ir, OpId, Region};

/// One arrow. A place is a group of regions, or without one the code around the op.
pub struct Arrow {
    /// Where it starts.
    pub from: Option<usize>,
    /// The first and the last of the groups of operands that it forwards from outside.
    pub operands: Option<[Values; 2]>,
    /// Where it ends.
    pub to: Option<usize>,
    /// The first and the last of the groups of arguments or results that it fills.
    pub inputs: Option<[Values; 2]>,
}

/// Where a group stands among the op's operands or results, or among its region's arguments.
fn positions(op: OpId, ir: &Ir, values: Values) -> Range<usize> {
    match values {
        Values::Operand(group) => op.operand_group_range(ir, group),
        Values::Result(group) => op.result_group_range(ir, group),
        Values::Operands => 0..op.operands(ir).len(),
        Values::Results => 0..op.results(ir).len(),
        Values::Subgroup(index) => {
            let whole = match definition(op, ir).subgroups[index].whole {
                Whole::Operand(group) => op.operand_group_range(ir, group),
                Whole::Result(group) => op.result_group_range(ir, group),
                region => 0..region.values(op, ir).map_or(0, <[_]>::len),
            };
            let part = subgroups::range(op, ir, index, whole.len());
            whole.start.saturating_add(part.start)..whole.start.saturating_add(part.end)
        }
    }
}

/// Serves `RegionBranchOpInterface::flow_edges`.
pub fn flow_edges(
    op: OpId,
    ir: &Ir,
    arrows: &[Arrow],
    from: FlowPoint,
    visit: &mut dyn FnMut(FlowEdge),
) {
    let source = match from {
        FlowPoint::Outside => None,
        // Only the last group can be a list.
        FlowPoint::Region(region) => {
            Some(region.position(ir).min(definition(op, ir).regions.len() - 1))
        }
    };
    let span = |[first, last]: [Values; 2]| {
        let start = positions(op, ir, first);
        if first == last { start } else { start.start..positions(op, ir, last).end }
    };
    for arrow in arrows.iter().filter(|arrow| arrow.from == source) {
        let edge = FlowEdge {
            to: FlowPoint::Outside,
            inputs: arrow.inputs.map(span),
            operands: arrow.operands.map_or(0..0, span),
        };
        match arrow.to {
            None => visit(edge),
            Some(group) => regions(op, ir, group).iter().for_each(|&region| {
                visit(FlowEdge { to: FlowPoint::Region(region), ..edge.clone() })
            }),
        }
    }
}

/// Serves `LoopLikeOpInterface::loop_regions`.
pub fn regions_of_groups(op: OpId, ir: &Ir, groups: &[usize]) -> Vec<Region> {
    groups.iter().flat_map(|&group| regions(op, ir, group)).copied().collect()
}
