//! Patterns that shorten control flow.

use ods_runtime::ValueOwner;
use ods_runtime::prelude::*;

use super::{AssertHandle, Br, BrHandle};

/// How many empty blocks are followed at once. It also ends the search in a cycle of them.
const MAX_HOPS: usize = 8;

pub(super) fn erase_true_assertion(op: AssertHandle, builder: &mut Builder) -> Option<()> {
    (op.arg(builder).constant(builder)? == Attribute::TRUE).then(|| builder.erase(op))
}

fn passed(op: OpId, ir: &Ir, successor: usize) -> Option<Vec<Value>> {
    let branch = op.interface_ref::<dyn BranchOpInterface>(ir)?;
    let passed = branch.with(|op| op.successor_operands(ir, successor));
    Some(op.operands(ir)[passed.forwarded].to_vec())
}

/// A branch whose way is known becomes a `cf.br`.
pub(super) fn take_known_successor(op: OpId, builder: &mut Builder) -> Option<()> {
    let taken = op
        .interface_ref::<dyn BranchOpInterface>(builder)?
        .with(|op| op.taken_successor(builder))?;
    Br::build(builder, &passed(op, builder, taken)?, op.successors(builder)[taken]);
    builder.erase(op);
    Some(())
}

/// A block that only one `cf.br` leads to joins the block of that branch.
pub(super) fn merge_blocks(op: BrHandle, builder: &mut Builder) -> Option<()> {
    let Br { dest, dest_operands } = op.read(builder);
    let here = op
        .parent_block(builder)
        .filter(|here| *here != dest && dest.branches(builder).nth(1).is_none())?;
    // In dead code, a block can be passed its own values.
    if dest_operands.iter().any(|value| value.parent_block(builder) == Some(dest)) {
        return None;
    }
    builder.erase(op);
    dest.inline_at(builder, InsertPoint::End(here), &dest_operands);
    Some(())
}

/// The branch that is all of `block`, if nothing else uses the block's arguments.
fn forwarding(block: Block, ir: &Ir) -> Option<BrHandle> {
    let branch = block.first_op(ir)?.cast::<BrHandle>(ir)?;
    block
        .arguments(ir)
        .iter()
        .all(|argument| argument.users(ir).all(|user| user == *branch))
        .then_some(branch)
}

/// A branch to a block that only branches on goes there directly.
pub(super) fn skip_empty_blocks(op: OpId, builder: &mut Builder) -> Option<()> {
    let ends = |block| {
        std::iter::successors(Some(block), |block| Some(forwarding(*block, builder)?.dest(builder)))
            .nth(MAX_HOPS)
            .is_none()
    };
    let mut successors = op.successors(builder).iter().copied().enumerate();
    let (index, block, onward) = successors.find_map(|(index, block)| {
        Some((index, block, forwarding(block, builder).filter(|_| ends(block))?))
    })?;
    let given = passed(op, builder, index)?;
    let substitute = |value: &Value| match value.owner(builder) {
        ValueOwner::Block(owner, position) if owner == block => given[position],
        _ => *value,
    };
    let (values, dest): (Vec<Value>, _) =
        (onward.dest_operands(builder).iter().map(substitute).collect(), onward.dest(builder));
    let group = if op.is::<BrHandle>(builder) { 0 } else { 1 + index };
    op.set_operand_group(builder, group, &values);
    op.set_successor(builder, index, dest);
    Some(())
}
