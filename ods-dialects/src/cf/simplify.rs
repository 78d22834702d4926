//! Patterns that shorten control flow.

use std::collections::HashSet;

use ods_runtime::prelude::*;
use ods_runtime::{ValueOwner, define_rules};

use super::switch::numbers;
use super::{Assert, Br, BrHandle, CondBrHandle, Switch, SwitchHandle};
use crate::arith::{self, Select};

/// How many empty blocks are followed at once. It also ends the search in a cycle of them.
const MAX_HOPS: usize = 8;

define_rules! {
    pub(super) rule erase_true_assertion: Assert { arg: constant(Attribute::TRUE) } => [];
}

fn passed(op: OpId, ir: &Ir, successor: usize) -> Option<Vec<Value>> {
    let branch = op.interface_ref::<dyn BranchOpInterface>(ir)?;
    let passed = branch.with(|op| op.successor_operands(ir, successor));
    Some(op.operands(ir)[passed.forwarded].to_vec())
}

/// Replaces `op` by a `cf.br` to one of its successors.
fn take(op: OpId, builder: &mut Builder, successor: usize) -> Option<()> {
    Br::build(builder, &passed(op, builder, successor)?, op.successors(builder)[successor]);
    builder.erase(op);
    Some(())
}

/// A branch whose way is known becomes a `cf.br`.
pub(super) fn take_known_successor(op: OpId, builder: &mut Builder) -> Option<()> {
    let taken = op
        .interface_ref::<dyn BranchOpInterface>(builder)?
        .with(|op| op.taken_successor(builder))?;
    take(op, builder, taken)
}

/// The one edge that leads to `block`: its branch, and the number of the successor.
fn only_edge(block: Block, ir: &Ir) -> Option<(OpId, usize)> {
    let mut edges = block.branches(ir);
    edges.next().filter(|_| edges.next().is_none())
}

/// A block that only one `cf.br` leads to joins the block of that branch.
pub(super) fn merge_blocks(op: BrHandle, builder: &mut Builder) -> Option<()> {
    let dest = op.dest(builder);
    let here =
        only_edge(dest, builder).and(op.parent_block(builder)).filter(|here| *here != dest)?;
    let given = op.dest_operands(builder).to_vec();
    // In dead code, a block can be passed its own values.
    if given.iter().any(|value| value.parent_block(builder) == Some(dest)) {
        return None;
    }
    builder.erase(op);
    dest.inline_at(builder, InsertPoint::End(here), &given);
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

/// The branch that is all of `block`, if a branch to the block may go where that goes.
fn shortcut(block: Block, ir: &Ir) -> Option<BrHandle> {
    let mut onward =
        std::iter::successors(Some(block), |block| Some(forwarding(*block, ir)?.dest(ir)));
    forwarding(block, ir).filter(|_| onward.nth(MAX_HOPS).is_none())
}

/// What `onward` passes if its block is passed `given`.
fn passed_onward(onward: BrHandle, ir: &Ir, given: &[Value]) -> Vec<Value> {
    let substitute = |value: &Value| match value.owner(ir) {
        ValueOwner::Block(block, position) if onward.parent_block(ir) == Some(block) => {
            given[position]
        }
        _ => *value,
    };
    onward.dest_operands(ir).iter().map(substitute).collect()
}

/// A branch to a block that only branches on goes there directly.
pub(super) fn skip_empty_blocks(op: OpId, builder: &mut Builder) -> Option<()> {
    let mut successors = op.successors(builder).iter().enumerate();
    let (index, onward) =
        successors.find_map(|(index, block)| Some((index, shortcut(*block, builder)?)))?;
    let (values, dest) =
        (passed_onward(onward, builder, &passed(op, builder, index)?), onward.dest(builder));
    let group = if op.is::<BrHandle>(builder) { 0 } else { 1 + index };
    op.set_operand_group(builder, group, &values);
    op.set_successor(builder, index, dest);
    Some(())
}

/// If both ways, and no others, lead to one block, only the values that are passed need choosing.
pub(super) fn select_operands(op: CondBrHandle, builder: &mut Builder) -> Option<()> {
    let dest = op.true_dest(builder);
    if dest != op.false_dest(builder) || dest.branches(builder).nth(2).is_some() {
        return None;
    }
    let (condition, mut values) = (op.condition(builder), op.true_dest_operands(builder).to_vec());
    for (index, yes) in values.iter_mut().enumerate() {
        let no = op.false_dest_operands(builder)[index];
        if *yes != no {
            *yes = Select::build(builder, condition, *yes, no).result(builder);
        }
    }
    Br::build(builder, &values, dest);
    builder.erase(op);
    Some(())
}

/// In a block that only one way leads to, the condition is known.
pub(super) fn propagate_condition(op: CondBrHandle, builder: &mut Builder) -> bool {
    let (condition, mut changed) = (op.condition(builder), false);
    if condition.has_one_use(builder) || condition.constant(builder).is_some() {
        return false;
    }
    for (index, known) in [Attribute::TRUE, Attribute::FALSE].into_iter().enumerate() {
        let block = op.successors(builder)[index];
        if only_edge(block, builder).is_some() && op.parent_block(builder) != Some(block) {
            let users =
                block.ops(builder).filter(|user| user.operands(builder).contains(&condition));
            let users: Vec<OpId> = users.collect();
            changed |= arith::use_constant(builder, users, condition, known);
        }
    }
    changed
}

/// A block that does nothing but say that it is never reached is not gone to.
pub(super) fn avoid_unreachable(op: CondBrHandle, builder: &mut Builder) -> Option<()> {
    let is_dead_end = |block: &Block| {
        let is_marker =
            |op: OpId| op.definition(builder).is_some() && op.name(builder) == "ub.unreachable";
        block.first_op(builder).is_some_and(is_marker)
    };
    let avoided = op.successors(builder).iter().position(is_dead_end)?;
    take(*op, builder, 1 - avoided)
}

/// The switch on the same flag from which alone the block of `op` is reached, and the number of that successor.
fn earlier_switch(op: SwitchHandle, ir: &Ir) -> Option<(SwitchHandle, usize)> {
    let (branch, successor) = only_edge(op.parent_block(ir)?, ir)?;
    let earlier = branch.cast::<SwitchHandle>(ir)?;
    (earlier != op && earlier.flag(ir) == op.flag(ir)).then_some((earlier, successor))
}

/// Behind a case of another switch, the flag is known.
pub(super) fn take_same_case(op: SwitchHandle, builder: &mut Builder) -> Option<()> {
    let (ctx, (earlier, successor)) = (builder.ctx(), earlier_switch(op, builder)?);
    let case = successor.checked_sub(1)? as u64;
    let flag = earlier.case_values(builder)?.as_dense(ctx)?.int(case)?;
    let taken = op.successor_for(builder, &flag)?;
    take(*op, builder, taken)
}

/// Goes past empty blocks, and drops the cases that do what the default does or that an earlier switch has taken.
pub(super) fn simplify_cases(op: SwitchHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (ctx, values) =
        (ir.ctx(), op.case_values(ir).filter(|values| values.as_dense(ir.ctx()).is_some()));
    let cases = || op.case_destinations(ir).iter().copied().zip(op.case_operands(ir));
    let default = (op.default_destination(ir), op.default_operands(ir));
    let earlier = earlier_switch(op, ir).filter(|(_, successor)| *successor == 0);
    let mut taken: HashSet<Int> =
        numbers(ctx, earlier.and_then(|(earlier, _)| earlier.case_values(ir))).collect();
    let applies = op.successors(ir).iter().any(|block| shortcut(*block, ir).is_some())
        || cases().any(|case| case == default)
        || !taken.is_empty() && numbers(ctx, values).any(|number| taken.contains(&number));
    values.filter(|_| applies)?;

    let shortened = |(block, given): (Block, &[Value])| match shortcut(block, ir) {
        Some(onward) => (onward.dest(ir), passed_onward(onward, ir, given)),
        None => (block, given.to_vec()),
    };
    let (default, flag) = (shortened(default), op.flag(ir));
    let (mut kept, mut blocks, mut lists) = (Vec::new(), Vec::new(), Vec::new());
    for (number, case) in numbers(ctx, values).zip(cases().map(shortened)) {
        // Of two cases with one number, the first counts.
        if taken.insert(number.clone()) && case != default {
            kept.push(Attribute::from_int(ctx, flag.ty(ir), number));
            blocks.push(case.0);
            lists.push(case.1);
        }
    }
    let ty = Type::vector(ctx, &[kept.len() as i64], flag.ty(ir));
    let values =
        if kept.is_empty() { None } else { Some(Attribute::dense(ctx, ty.ok()?, &kept).ok()?) };
    let lists: Vec<&[Value]> = lists.iter().map(Vec::as_slice).collect();
    let attributes = op.discardable_attrs(ir);
    let new = Switch::build(builder, flag, &default.1, &lists, default.0, &blocks);
    new.set_case_values(builder, values);
    new.set_discardable_attrs(builder, attributes);
    builder.erase(op);
    Some(())
}
