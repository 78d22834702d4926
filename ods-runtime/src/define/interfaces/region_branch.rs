//! Ops that pass control, and values, to their regions and back.

use std::ops::Range;

use super::{InterfaceCheck, VerifiedInterface};
use crate::define::traits::ReturnLike;
use crate::support::wording;
use crate::{Block, Error, Ir, OpId, Region, Result, Value};

/// Where control comes from, or goes to, as an op with regions sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlowPoint {
    /// The code around the op: its start as a source, and its end as a target.
    Outside,
    /// One of its regions: each block that ends it as a source, and its entry as a target.
    Region(Region),
}

/// One way in which control goes on from a [`FlowPoint`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FlowEdge {
    /// Where it goes.
    pub to: FlowPoint,
    /// The positions of the region's arguments, or of the op's results, that get the forwarded values. The op makes
    /// the others itself. With `None`, the edge forwards nothing.
    pub inputs: Option<Range<usize>>,
    /// For an edge from outside, the positions of the op's operands that are forwarded. From a region, its terminator
    /// tells.
    pub operands: Range<usize>,
}

impl FlowEdge {
    /// An edge that forwards nothing.
    pub fn to(to: FlowPoint) -> Self {
        Self { to, inputs: None, operands: 0..0 }
    }

    /// Says which arguments or results get the forwarded values.
    #[must_use]
    pub fn with_inputs(self, inputs: Range<usize>) -> Self {
        Self { inputs: Some(inputs), ..self }
    }

    /// Says which of the op's operands are forwarded.
    #[must_use]
    pub fn with_operands(self, operands: Range<usize>) -> Self {
        Self { operands, ..self }
    }

    /// All the arguments or results of the target.
    pub(crate) fn targets<'i>(&self, op: OpId, ir: &'i Ir) -> &'i [Value] {
        match self.to {
            FlowPoint::Outside => op.results(ir),
            FlowPoint::Region(region) => region.arguments(ir),
        }
    }
}

/// An op whose regions are control flow. The option `flow` implements it.
///
/// The verifier checks the types along every edge. From a region without blocks, control may go straight out or on
/// along that region's edges, and nothing is forwarded.
pub trait RegionBranchOpInterface {
    /// Shows `visit` each way in which control may go on from `from`.
    fn flow_edges(&self, ir: &Ir, from: FlowPoint, visit: &mut dyn FnMut(FlowEdge));

    /// Where control always goes from `from`, if the op's constant operands decide that.
    fn goes_to(&self, ir: &Ir, from: FlowPoint) -> Option<FlowPoint> {
        let _ = (ir, from);
        None
    }
}

/// A terminator in such an op that forwards only some of its operands, or that chooses where control goes.
///
/// One that forwards all needs only the trait [`ReturnLike`], or to be its parent's implicit terminator. Of any other,
/// nothing is checked or assumed.
pub trait RegionBranchTerminatorOpInterface {
    /// The positions of the operands that go to `to`.
    fn forwarded_operands(&self, ir: &Ir, to: FlowPoint) -> Range<usize>;

    /// Where control always goes, if the terminator's constant operands decide that.
    fn goes_to(&self, ir: &Ir) -> Option<FlowPoint> {
        let _ = ir;
        None
    }
}

impl VerifiedInterface for dyn RegionBranchOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::AfterRegions(verify_edges)];
}

/// The op that forwards values along `edge`, and which of its operands; `None` if that is not known. The edge starts
/// at the end of `block`, or without one at the start of `op`.
pub(crate) fn forwarded(
    op: OpId,
    ir: &Ir,
    block: Option<Block>,
    edge: &FlowEdge,
) -> Option<(OpId, Range<usize>)> {
    let Some(block) = block else { return Some((op, edge.operands.clone())) };
    let Some(end) = block.terminator(ir) else { return Some((op, 0..0)) };
    if end.has_trait::<ReturnLike>(ir) || op.kind(ir).implicit_terminator == Some(end.name(ir)) {
        // The interface may still narrow that.
        let own = end.interface_ref::<dyn RegionBranchTerminatorOpInterface>(ir);
        return Some((
            end,
            own.map_or(0..end.operands(ir).len(), |end| {
                end.with(|end| end.forwarded_operands(ir, edge.to))
            }),
        ));
    }
    let own = end.interface_ref::<dyn RegionBranchTerminatorOpInterface>(ir)?;
    Some((end, own.with(|end| end.forwarded_operands(ir, edge.to))))
}

fn verify_edges(op: OpId, ir: &Ir) -> Result {
    let Some(branch) = op.interface_ref::<dyn RegionBranchOpInterface>(ir) else { return Ok(()) };
    let mut verdict = Ok(());
    branch.with(|branch| {
        let mut check = |from, block| {
            branch.flow_edges(ir, from, &mut |edge| {
                if verdict.is_ok() {
                    verdict = verify_edge(op, ir, branch, block, &edge);
                }
            });
        };
        check(FlowPoint::Outside, None);
        for &region in op.regions(ir) {
            let exits = region.blocks(ir).filter(|block| block.successors(ir).is_empty());
            exits.for_each(|block| check(FlowPoint::Region(region), Some(block)));
        }
    });
    verdict
}

fn verify_edge(
    op: OpId,
    ir: &Ir,
    branch: &dyn RegionBranchOpInterface,
    block: Option<Block>,
    edge: &FlowEdge,
) -> Result {
    if let FlowPoint::Region(region) = edge.to
        && region.is_empty(ir)
    {
        let mut gives_results = false;
        branch.flow_edges(ir, edge.to, &mut |next| {
            gives_results |= next.to == FlowPoint::Outside
                && next.inputs.is_some_and(|results| !results.is_empty());
        });
        crate::ensure!(
            !gives_results,
            op,
            ir,
            "has results, and so its {} cannot be empty",
            describe(op, ir, region)
        );
        return Ok(());
    }
    let Some((inputs, (source, operands))) =
        edge.inputs.clone().zip(forwarded(op, ir, block, edge))
    else {
        return Ok(());
    };
    let given = source.operands(ir).get(operands).unwrap_or_default();
    let taken = edge.targets(op, ir).get(inputs).unwrap_or_default();
    let is_same = |(given, taken): (&Value, &Value)| given.ty(ir) == taken.ty(ir);
    if given.len() == taken.len() && given.iter().zip(taken).all(is_same) {
        return Ok(());
    }
    let error = mismatch(op, ir, block, edge.to, given, taken);
    Err(if source == op {
        error
    } else {
        error.with_note(source.location(ir), "they are passed here")
    })
}

#[cold]
fn mismatch(
    op: OpId,
    ir: &Ir,
    block: Option<Block>,
    to: FlowPoint,
    given: &[Value],
    taken: &[Value],
) -> Error {
    let from = block
        .and_then(|block| block.parent_region(ir))
        .map_or("operands".to_owned(), |region| describe(op, ir, region));
    let (to, takes) = match to {
        FlowPoint::Outside => ("results".to_owned(), "take"),
        FlowPoint::Region(region) => (describe(op, ir, region), "takes"),
    };
    let differs = given.iter().zip(taken).position(|(given, taken)| given.ty(ir) != taken.ty(ir));
    let (given, taken) = match differs.filter(|_| given.len() == taken.len()) {
        Some(index) => {
            let [given, taken] =
                [given, taken].map(|values| values[index].ty(ir).display(ir.ctx()));
            (format!("'{given}' as value #{index}"), format!("'{taken}'"))
        }
        None => (wording::count(given.len(), "value").to_string(), taken.len().to_string()),
    };
    op.error(ir, format_args!("passes {given} from its {from} to its {to}, which {takes} {taken}"))
}

fn describe(op: OpId, ir: &Ir, region: Region) -> String {
    let position = region.position(ir);
    let declared = op.definition(ir).and_then(|definition| definition.regions.get(position));
    match declared.filter(|declared| declared.arity == crate::define::op::Arity::One) {
        Some(declared) => format!("region '{}'", declared.name),
        None => format!("region #{position}"),
    }
}
