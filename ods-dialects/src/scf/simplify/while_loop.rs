//! Patterns for `scf.while`.

use std::collections::{HashMap, HashSet};

use ods_runtime::ValueOwner;
use ods_runtime::prelude::*;

use super::{inline, is_idle, splice, with_results, yielded};
use crate::arith::{CmpIHandle, Constant};
use crate::scf::shared::terminator;
use crate::scf::{ConditionHandle, IfHandle, WhileHandle};

/// The two blocks of a loop, and the op that ends the first.
fn parts(op: WhileHandle, ir: &Ir) -> Option<(Block, ConditionHandle, Block)> {
    Some((op.before(ir).entry(ir)?, terminator(ir, op.before(ir))?, op.after(ir).entry(ir)?))
}

/// A loop whose condition is always false runs its first region once.
pub(in crate::scf) fn inline_unrepeated_while(
    op: WhileHandle,
    builder: &mut Builder,
) -> Option<()> {
    let (before, end, _) = parts(op, builder)?;
    (end.condition(builder).constant(builder)? == Attribute::FALSE).then(|| {
        let initial = op.inits(builder).to_vec();
        splice(*op, builder, before, &initial, 1);
    })
}

/// In the second region the condition holds, and so does the comparison that it is, if that is made again.
pub(in crate::scf) fn propagate_truth(op: WhileHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (_, end, after) = parts(op, ir)?;
    let (condition, mut known) = (end.condition(ir), Vec::new());
    let test = condition.defined_by::<CmpIHandle>(ir);
    // What a value of the second region was in the first.
    let origin = |value: &Value| match value.owner(ir) {
        ValueOwner::Block(block, index) if block == after => end.args(ir)[index],
        _ => *value,
    };
    for (passed, argument) in end.args(ir).iter().zip(after.arguments(ir)) {
        if *passed == condition && argument.is_used(ir) {
            known.push((*argument, Attribute::TRUE));
        }
        let Some(test) = test.filter(|test| test.operands(ir).contains(passed)) else { continue };
        for again in argument.users(ir).filter_map(|user| user.cast::<CmpIHandle>(ir)) {
            let is_same =
                again.operands(ir).iter().map(origin).eq(test.operands(ir).iter().copied());
            let outcome = match again.predicate(ir) {
                _ if !is_same || !again.is_used(ir) => continue,
                predicate if predicate == test.predicate(ir) => Attribute::TRUE,
                predicate if predicate == test.predicate(ir).negated() => Attribute::FALSE,
                _ => continue,
            };
            known.push((again.result(ir), outcome));
        }
    }
    for &(value, outcome) in &known {
        let constant = Constant::build(builder, outcome).result(builder);
        value.replace_uses(builder, constant);
    }
    (!known.is_empty()).then_some(())
}

/// What the first region does last, and only if the loop goes on, the second does first.
pub(in crate::scf) fn move_if_to_body(op: WhileHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (before, end, after) = parts(op, ir)?;
    let choice = end.previous(ir)?.cast::<IfHandle>(ir).filter(|choice| {
        choice.condition(ir) == end.condition(ir)
            && is_idle(ir, choice.else_region(ir))
            && choice.discardable_attrs(ir).is_empty()
    })?;
    let (then, otherwise) = (choice.then_region(ir), choice.else_region(ir));
    let (block, inside): (_, Vec<OpId>) = (then.entry(ir)?, then.walk(ir).collect());

    // What it takes from the first region is passed along too.
    let (mut passed, mut arguments) = (end.args(ir).to_vec(), HashMap::new());
    let count = passed.len();
    for user in inside {
        for index in 0..user.operands(builder).len() {
            let value = user.operands(builder)[index];
            if value.parent_block(builder) == Some(before) {
                let argument = *arguments.entry(value).or_insert_with(|| {
                    passed.push(value);
                    let (ty, location) = (value.ty(builder), value.location(builder));
                    after.add_argument(builder, ty, location)
                });
                user.set_operand(builder, index, argument);
            }
        }
    }
    let if_going_on = inline(builder, block, InsertPoint::start(builder, after), &[]);
    for (position, value) in passed[..count].iter_mut().enumerate() {
        if let ValueOwner::Op(owner, index) = value.owner(builder)
            && owner == *choice
        {
            *value = yielded(builder, otherwise)[index];
            let argument = after.arguments(builder)[position];
            argument.replace_uses(builder, if_going_on[index]);
        }
    }
    end.set_args(builder, &passed);
    builder.erase(choice);
    let (results, added) = (op.results(builder).to_vec(), builder.types_of(&passed[count..]));
    with_results(*op, builder, &results, &added);
    Some(())
}

/// If the first region passes on just its arguments, it does so in their order.
pub(in crate::scf) fn pass_in_order(op: WhileHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (before, end, after) = parts(op, ir)?;
    let (passed, arguments) = (end.args(ir), before.arguments(ir));
    let position = |value: &Value| match value.owner(ir) {
        ValueOwner::Block(block, index) if block == before => Some(index),
        _ => None,
    };
    let is_shuffled = passed.len() == arguments.len()
        && passed != arguments
        && passed.iter().all(|value| position(value).is_some())
        && passed.iter().collect::<HashSet<_>>().len() == passed.len();
    is_shuffled.then_some(())?;
    let mut order: Vec<usize> = (0..passed.len()).collect();
    order.sort_by_key(|index| position(&passed[*index]));
    let results: Vec<Value> = order.iter().map(|index| op.results(ir)[*index]).collect();
    let arguments = arguments.to_vec();
    end.set_args(builder, &arguments);
    for index in order {
        let old = after.arguments(builder)[index];
        let (ty, location) = (old.ty(builder), old.location(builder));
        let new = after.add_argument(builder, ty, location);
        old.replace_uses(builder, new);
    }
    after.erase_arguments(builder, |index| index < arguments.len());
    with_results(*op, builder, &results, &[]);
    Some(())
}
