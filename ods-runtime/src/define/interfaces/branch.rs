//! Terminators that pass values to the blocks they branch to.

use std::ops::Range;

use super::{InterfaceCheck, VerifiedInterface};
use crate::support::wording;
use crate::{Ir, OpId, Result, ensure};

/// Where the arguments of one successor come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SuccessorOperands {
    /// How many leading arguments the op makes itself.
    pub produced: usize,
    /// The positions, among the op's operands, of the values for the other arguments.
    pub forwarded: Range<usize>,
}

impl SuccessorOperands {
    /// Says that the op itself makes the first `count` arguments.
    #[must_use]
    pub fn after_produced(self, count: usize) -> Self {
        Self { produced: count, ..self }
    }
}

impl From<Range<usize>> for SuccessorOperands {
    fn from(forwarded: Range<usize>) -> Self {
        Self { produced: 0, forwarded }
    }
}

/// A terminator with successors. The verifier checks what it passes against their arguments.
pub trait BranchOpInterface {
    /// What the successor of this number is passed.
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands;

    /// What each successor is passed. Override it if that is quicker than asking for one after the other.
    fn all_successor_operands(&self, ir: &Ir, successors: usize) -> Vec<SuccessorOperands> {
        (0..successors).map(|successor| self.successor_operands(ir, successor)).collect()
    }

    /// The number of the successor that the op always takes, if it has a choice and its operands decide it.
    fn taken_successor(&self, ir: &Ir) -> Option<usize> {
        let _ = ir;
        None
    }
}

impl VerifiedInterface for dyn BranchOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::BeforeRegions(verify_branch)];
}

fn verify_branch(op: OpId, ir: &Ir) -> Result {
    let Some(branch) = op.interface_ref::<dyn BranchOpInterface>(ir) else { return Ok(()) };
    let all = branch.with(|branch| branch.all_successor_operands(ir, op.successors(ir).len()));
    for (index, (block, SuccessorOperands { produced, forwarded })) in
        op.successors(ir).iter().zip(all).enumerate()
    {
        let (passed, arguments) =
            (op.operands(ir).get(forwarded).unwrap_or_default(), block.arguments(ir));
        ensure!(
            produced + passed.len() == arguments.len(),
            op,
            ir,
            "passes {} to successor #{index}, which takes {}",
            wording::count(produced + passed.len(), "value"),
            arguments.len()
        );
        if let Some((value, argument)) =
            passed.iter().zip(&arguments[produced..]).find(|(a, b)| a.ty(ir) != b.ty(ir))
        {
            let (given, wanted) =
                (value.ty(ir).display(ir.ctx()), argument.ty(ir).display(ir.ctx()));
            return Err(op
                .error(
                    ir,
                    format_args!("passes '{given}' to successor #{index}, which takes '{wanted}'"),
                )
                .with_note(argument.location(ir), "the block's argument is here"));
        }
    }
    Ok(())
}
