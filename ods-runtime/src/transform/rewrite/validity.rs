//! Keeps IR valid where a rewrite that is right in itself would offend the verifier.

use crate::builtin::UnrealizedConversionCast;
use crate::verify::{self, LocalVerifier};
use crate::{Builder, Ir, OpId, Value};

/// The operands of an op with more than this are hidden all together, so that it is not verified once for each.
const TRIED_SINGLY: usize = 256;

/// Puts a cast in front of each operand whose definition one of `ops` refuses.
///
/// A verifier may look at what defines an operand, and refuse a step that is the constant zero, for one. The same op
/// is valid while the zero is computed, and may never run.
pub(crate) fn hide_refused_operands(ir: &mut Ir, ops: impl IntoIterator<Item = OpId>) {
    let mut verifier = LocalVerifier::default();
    for op in ops {
        if !op.is_erased(ir) && op.parent_block(ir).is_some() && !verifier.accepts(ir, op) {
            hide_operands(ir, op, &mut verifier);
        }
    }
}

/// Hides as few operands of `op` as make it valid, and none if that cannot be done.
fn hide_operands(ir: &mut Ir, op: OpId, verifier: &mut LocalVerifier) {
    if op.operands(ir).iter().any(|operand| operand.is_erased(ir)) {
        return;
    }
    let is_result = |index: &usize| op.operands(ir)[*index].defining_op(ir).is_some();
    let results: Vec<usize> = (0..op.operands(ir).len()).filter(is_result).collect();
    let is_constant = |index: &usize| op.operands(ir)[*index].constant(ir).is_some();
    let constants: Vec<usize> = results.iter().copied().filter(is_constant).collect();
    // The verifier may also insist on seeing some definitions.
    for chosen in results.chunks(1).take(TRIED_SINGLY).chain([&constants[..], &results[..]]) {
        let hidden: Vec<Value> = chosen.iter().map(|index| hide(ir, op, *index)).collect();
        let is_valid = verifier.accepts(ir, op);
        if is_valid && chosen.len() > TRIED_SINGLY {
            return;
        }
        for (&index, operand) in chosen.iter().zip(hidden) {
            let cast = op.operands(ir)[index].defining_op(ir);
            op.set_operand(ir, index, operand);
            cast.into_iter().for_each(|cast| cast.erase(ir));
            if is_valid && !verifier.accepts(ir, op) {
                hide(ir, op, index);
            }
        }
        if is_valid {
            return;
        }
    }
}

/// Passes an operand through a cast to its own type, and returns what it was.
fn hide(ir: &mut Ir, op: OpId, index: usize) -> Value {
    let operand = op.operands(ir)[index];
    let ty = operand.ty(ir);
    let cast = UnrealizedConversionCast::build(&mut Builder::before(ir, op), &[operand], &[ty]);
    op.set_operand(ir, index, cast.outputs(ir)[0]);
    operand
}

/// The ops inside `root` that stand directly in a block that cannot be reached.
fn unreachable_ops(ir: &mut Ir, root: OpId) -> Vec<OpId> {
    let regions = super::simplify::branching_regions(ir, root).into_iter();
    let blocks: Vec<_> =
        regions.flat_map(|region| super::simplify::unreachable_blocks(ir, region)).collect();
    blocks.iter().flat_map(|block| block.ops(ir)).collect()
}

/// Whether an op that cannot be reached uses a value from a region that it is not in. Such a use would be left
/// dangling when that region goes.
pub(super) fn has_stray_use(ir: &mut Ir, root: OpId) -> bool {
    unreachable_ops(ir, root).into_iter().any(|op| {
        op.operands(ir).iter().any(|operand| {
            let regions = operand.parent_region(ir).zip(op.parent_region(ir));
            regions.is_some_and(|(home, here)| !home.contains(ir, here))
        })
    })
}

/// Erases the unreachable blocks inside `root` if rewriting has made them invalid.
///
/// Their own ops may use any value, but the ops in the regions of those may not. No rewrite looks out for that.
pub(crate) fn erase_invalid_unreachable_blocks(ir: &mut Ir, root: OpId) {
    let holds_regions = unreachable_ops(ir, root).iter().any(|op| !op.regions(ir).is_empty());
    if holds_regions && verify::verify_inside(root, ir).is_err() {
        super::simplify::erase_unreachable_blocks(
            ir,
            &super::simplify::branching_regions(ir, root),
        );
    }
}
