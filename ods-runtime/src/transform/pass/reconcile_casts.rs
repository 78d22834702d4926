//! The pass `reconcile-unrealized-casts`.

use super::Pass;
use crate::builtin::UnrealizedConversionCastHandle;
use crate::transform::rewrite::{casts, validity};
use crate::{Ir, OpId, Result, SideTable};

/// Removes the `builtin.unrealized_conversion_cast`s that undo each other, or that nothing needs. Others stay.
///
/// So does one that keeps from an op a definition that its verifier would refuse.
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
        let users = all.iter().flat_map(|cast| cast.results(ir)).flat_map(|value| value.users(ir));
        let users: SideTable<OpId, ()> = users.map(|user| (user, ())).collect();
        casts::reconcile(ir, &all);
        validity::hide_refused_operands(ir, users.iter().map(|(user, ())| user));
        validity::erase_invalid_unreachable_blocks(ir, op);
        Ok(())
    }
}
