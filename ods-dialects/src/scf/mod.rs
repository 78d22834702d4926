//! The `scf` dialect: loops and conditionals as ops with regions.

mod conditionals;
mod forall;
mod loops;
mod parallel;
mod shared;
mod simplify;
mod to_cf;

pub use conditionals::*;
pub use forall::*;
pub use loops::*;
use ods_runtime::inline::RegionRuns;
use ods_runtime::prelude::*;
pub use parallel::*;
pub use to_cf::ConvertToCf;

/// The `scf` dialect.
#[derive(Debug, Dialect)]
#[dialect(
    name = "scf",
    depends(crate::arith::ArithDialect, crate::cf::CfDialect),
    interfaces(Inliner)
)]
#[dialect(ops(Yield, If, IndexSwitch, ExecuteRegion, For, While, Condition))]
#[dialect(ops(Parallel, Reduce, ReduceReturn, Forall, InParallel))]
pub struct ScfDialect;

impl Inliner for ScfDialect {
    fn region_runs(&self, ir: &Ir, op: OpId) -> RegionRuns {
        if op.is::<IfHandle>(ir)
            || op.is::<IndexSwitchHandle>(ir)
            || op.is::<ExecuteRegionHandle>(ir)
        {
            RegionRuns::AtMostOnce
        } else if op.is::<ForHandle>(ir) || op.is::<WhileHandle>(ir) {
            RegionRuns::InSequence
        } else {
            RegionRuns::Unknown
        }
    }
}

/// Ends a region, and hands values to the op around it.
///
/// In a loop they are carried to the next round, and otherwise they are the results of that op. In an `scf.for` or
/// `scf.if` without results it can be left out.
///
/// ```mlir
/// scf.yield %a, %b : i32, f32
/// ```
#[derive(Debug, Op)]
#[non_exhaustive]
#[op(name = "scf.yield", format = "attr-dict ($results^ `:` type($results))?")]
#[op(traits(Pure, Terminator, ReturnLike, HasParent<(ExecuteRegion, For, If, IndexSwitch, While)>))]
pub struct Yield {
    /// The values.
    #[operand]
    pub results: Vec<Value>,
}
