//! Ops in destination-passing style, which are given the place for each of their outputs.

use std::ops::Range;

use ods_runtime::interfaces::{InterfaceCheck, VerifiedInterface};
use ods_runtime::prelude::*;

/// An op that has an operand for each output: a memref that it writes to, or a tensor from which a result takes its
/// type and its first contents.
pub trait DestinationStyleOpInterface {
    /// The positions of those operands.
    fn inits(&self, ir: &Ir) -> Range<usize>;
}

impl VerifiedInterface for dyn DestinationStyleOpInterface {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::AfterRegions(verify)];
}

fn verify(op: OpId, ir: &Ir) -> Result {
    let Some(style) = op.interface_ref::<dyn DestinationStyleOpInterface>(ir) else {
        return Ok(());
    };
    let inits = op.operands(ir)[style.with(|style| style.inits(ir))].iter().map(|init| init.ty(ir));
    let ctx = ir.ctx();
    let is_place = |ty: Type| ty.is_tensor(ctx) || ty.is::<AnyRankedOrUnrankedMemRef>(ctx);
    ensure!(inits.clone().all(is_place), op, ir, "needs a tensor or a memref for each output");
    let results = op.results(ir).iter().map(|result| result.ty(ir)).filter(|ty| ty.is_tensor(ctx));
    let fits = results.eq(inits.filter(|ty| ty.is_tensor(ctx)));
    ensure!(
        fits,
        op,
        ir,
        "must have one result for each tensor that it is given for an output, and of its type"
    );
    Ok(())
}

/// Implements the interface for handles whose outputs are one group of their operands.
#[cfg(feature = "linalg")]
macro_rules! inits_in_group {
    ($group:literal: $($handle:ty),*) => {$(
        impl $crate::destination::DestinationStyleOpInterface for $handle {
            fn inits(&self, ir: &Ir) -> std::ops::Range<usize> {
                self.operand_group_range(ir, $group)
            }
        }
    )*};
}
#[cfg(feature = "linalg")]
pub(crate) use inits_in_group;
