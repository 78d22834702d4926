//! The pass `reconcile-unrealized-casts`.

use super::Pass;
use crate::builtin::UnrealizedConversionCastHandle;
use crate::transform::rewrite::casts;
use crate::{Ir, OpId, Result};

/// Removes the `builtin.unrealized_conversion_cast`s that undo each other, or that nothing needs. Others stay.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReconcileUnrealizedCasts;

impl Pass for ReconcileUnrealizedCasts {
    fn name(&self) -> &'static str {
        "reconcile-unrealized-casts"
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        let all = op.walk(ir).skip(1).filter(|op| op.is::<UnrealizedConversionCastHandle>(ir));
        let all: Vec<OpId> = all.collect();
        casts::reconcile(ir, &all);
        Ok(())
    }
}
