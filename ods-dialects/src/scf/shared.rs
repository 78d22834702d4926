//! The checks that the ops of `scf` share.

use ods_runtime::interfaces::RegionBranchTerminatorOpInterface;
use ods_runtime::prelude::*;

use super::YieldHandle;

/// Whether `end` leaves its region as `scf.yield` does, but is another op. Elsewhere, it would leave another region.
pub(super) fn is_foreign_exit(ir: &Ir, end: OpId) -> bool {
    let returns = end.has_trait::<ReturnLike>(ir)
        || end.interface_ref::<dyn RegionBranchTerminatorOpInterface>(ir).is_some();
    returns && !end.is::<YieldHandle>(ir)
}

/// Checks that two lists of values, which the words name, have the same types.
pub(super) fn same_types(
    op: OpId,
    ir: &Ir,
    (these, given): (&str, &[Value]),
    (those, wanted): (&str, &[Value]),
) -> Result {
    ensure!(
        given.len() == wanted.len(),
        op,
        ir,
        "has {} {these} for {} {those}",
        given.len(),
        wanted.len()
    );
    let Some(index) = given.iter().zip(wanted).position(|(a, b)| a.ty(ir) != b.ty(ir)) else {
        return Ok(());
    };
    let (given, wanted) =
        (given[index].ty(ir).display(ir.ctx()), wanted[index].ty(ir).display(ir.ctx()));
    Err(op.error(
        ir,
        format_args!(
            "has '{given}' at #{index} of its {these}, but '{wanted}' there in its {those}"
        ),
    ))
}

/// The last op of a region of one block, if it is an `H`.
pub(super) fn terminator<H: OpHandle>(ir: &Ir, region: Region) -> Option<H> {
    region.entry(ir)?.last_op(ir)?.cast(ir)
}
