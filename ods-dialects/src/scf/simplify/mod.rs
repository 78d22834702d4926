//! The canonical patterns of `scf`.
//!
//! Rebuilding an op costs its whole width, and moving a block its whole length. So each pattern does at once all that
//! it can do to one op.

mod conditionals;
mod counted;
mod forall;
mod passed_values;
mod while_loop;

pub(super) use conditionals::*;
pub(super) use counted::*;
pub(super) use forall::*;
use ods_runtime::prelude::*;
pub(super) use passed_values::prune_passed_values;
pub(super) use while_loop::*;

use super::{ExecuteRegionHandle, YieldHandle};

/// Moves the ops of `block` to `point`, less its terminator, and returns the operands of that.
fn inline(builder: &mut Builder, block: Block, point: InsertPoint, given: &[Value]) -> Vec<Value> {
    let end = block.last_op(builder).expect("a block of `scf` has a terminator");
    block.inline_at(builder, point, given);
    let values = end.operands(builder).to_vec();
    builder.erase(end);
    values
}

/// Replaces `op` by the ops of `block`, and its results by the operands of the terminator after the first `skip`.
fn splice(op: OpId, builder: &mut Builder, block: Block, arguments: &[Value], skip: usize) {
    let values = inline(builder, block, InsertPoint::Before(op), arguments);
    builder.replace(op, &values[skip..]);
}

/// Replaces `op` by one like it, with these of its `results` and then new ones of the types `added`.
fn with_results(op: OpId, builder: &mut Builder, results: &[Value], added: &[Type]) {
    let types = [&builder.types_of(results), added].concat();
    let new = builder.rebuild(op, &types);
    for (index, result) in results.iter().enumerate() {
        let value = new.results(builder)[index];
        result.replace_uses(builder, value);
    }
    builder.erase(op);
}

/// The members of `list` whose numbers `keeps` picks.
fn picked<T: Copy>(list: &[T], keeps: impl Fn(usize) -> bool) -> Vec<T> {
    (0..list.len()).filter(|index| keeps(*index)).map(|index| list[index]).collect()
}

/// Whether `value`, which is visible directly in a region of `op`, comes from outside it.
fn is_outside(ir: &Ir, op: OpId, value: Value) -> bool {
    value.parent_region(ir).and_then(|region| region.parent_op(ir)) != Some(op)
}

/// Whether `region` has nothing but a terminator, if that.
fn is_idle(ir: &Ir, region: Region) -> bool {
    region.ops(ir).nth(1).is_none()
}

/// The op that is all of `region` but its terminator.
fn only_op<H: OpHandle>(ir: &Ir, region: Region) -> Option<H> {
    let block = region.entry(ir)?;
    block.first_op(ir).filter(|op| op.next(ir) == block.last_op(ir))?.cast(ir)
}

/// What a region of one block yields.
fn yielded<'i>(ir: &'i Ir, region: Region) -> &'i [Value] {
    super::shared::terminator::<YieldHandle>(ir, region).map_or(&[], |end| end.results(ir))
}

/// Whether another op than `scf.yield` may leave `op`, with who knows what values.
fn has_unknown_exit(ir: &Ir, op: ExecuteRegionHandle) -> bool {
    let is_unknown = |end: OpId| end.definition(ir).is_none() && end.successors(ir).is_empty();
    terminators(ir, *op).any(|end| is_unknown(end) || super::shared::is_foreign_exit(ir, end))
}

fn terminators(ir: &Ir, op: OpId) -> impl Iterator<Item = OpId> {
    op.regions(ir).iter().flat_map(|region| region.blocks(ir)).filter_map(|block| block.last_op(ir))
}

/// Whether two ops can become one without the loss of an attribute.
fn are_marked_alike(ir: &Ir, a: OpId, b: OpId) -> bool {
    a.discardable_attrs(ir) == b.discardable_attrs(ir)
}

/// Whether `op` holds a stack allocation that no op around it would free.
fn is_only_allocation_scope(op: OpId, ir: &Ir) -> bool {
    let allocates = |op: OpId| {
        op.dialect_interface::<dyn Inliner>(ir)
            .is_some_and(|dialect| dialect.allocates_on_stack(ir, op))
    };
    !op.ancestors(ir).any(|outer| outer.has_trait::<AutomaticAllocationScope>(ir))
        && op.walk(ir).any(allocates)
}
