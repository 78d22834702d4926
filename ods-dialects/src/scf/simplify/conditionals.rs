//! Patterns for the ops that run one of their regions once.

use ods_runtime::ValueOwner;
use ods_runtime::prelude::*;

use super::{
    are_marked_alike, has_unknown_exit, inline, is_idle, is_outside, only_op, splice, terminators,
    yielded,
};
use crate::arith::{self, AndI, Select};
use crate::cf::Br;
use crate::scf::shared::terminator;
use crate::scf::{ExecuteRegionHandle, If, IfHandle, IndexSwitchHandle, Yield, YieldHandle};

pub(in crate::scf) fn taken_region(op: OpId, ir: &Ir) -> Option<Region> {
    if let Some(choice) = op.cast::<IfHandle>(ir) {
        return Some(
            op.regions(ir)[usize::from(!choice.condition(ir).constant(ir)?.as_bool(ir.ctx())?)],
        );
    }
    if let Some(switch) = op.cast::<IndexSwitchHandle>(ir) {
        let value = switch.arg(ir).constant_i64(ir)?;
        return Some(
            op.regions(ir)[switch
                .cases(ir)
                .iter()
                .position(|case| *case == value)
                .map_or(0, |case| case + 1)],
        );
    }
    op.cast::<ExecuteRegionHandle>(ir).filter(|op| !op.no_inline(ir)).map(|op| op.region(ir))
}

pub(in crate::scf) fn inline_taken_region(op: OpId, builder: &mut Builder) -> Option<()> {
    let region = taken_region(op, builder)?;
    if region.is_empty(builder) {
        builder.erase(op);
        return Some(());
    }
    let block = region.single_block(builder).filter(|block| block.arguments(builder).is_empty())?;
    terminator::<YieldHandle>(builder, region).map(|_| splice(op, builder, block, &[], 0))
}

/// The blocks of an `scf.execute_region` join those around it, where there may be several.
pub(in crate::scf) fn inline_blocks(op: ExecuteRegionHandle, builder: &mut Builder) -> Option<()> {
    let can_go = |op: &ExecuteRegionHandle| {
        let region = op.region(builder);
        let is_straight = region.single_block(builder).is_some()
            && terminator::<YieldHandle>(builder, region).is_some();
        !op.no_inline(builder) && !is_straight && !has_unknown_exit(builder, *op)
    };
    let parent = op.parent_op(builder).filter(|_| can_go(&op))?;
    let is_function = parent.interface_ref::<dyn FunctionOpInterface>(builder).is_some();
    let takes_blocks = is_function && !parent.has_trait::<SingleBlock>(builder);
    let block = op.parent_block(builder)?;
    if !takes_blocks && !parent.is::<ExecuteRegionHandle>(builder) {
        return None;
    }
    // A split moves all that follows, so the later ones go first.
    let backwards = std::iter::successors(block.last_op(builder), |op| op.previous(builder));
    let later = backwards.take_while(|later| *later != *op).filter_map(|later| later.cast(builder));
    let is_in_order = |op: &ExecuteRegionHandle| !is_used_early(builder, **op);
    let all: Vec<_> = later.filter(can_go).chain([op]).filter(is_in_order).collect();
    all.iter().for_each(|op| dissolve(*op, builder, block));
    (!all.is_empty()).then_some(())
}

fn dissolve(op: ExecuteRegionHandle, builder: &mut Builder, head: Block) {
    let (region, location) = (op.region(builder), op.location(builder));
    let outer = head.parent_region(builder).expect("the block has a parent");
    let entry = region.entry(builder).expect("the region has a block");
    let tail = head.split_before(builder, *op);
    let exits: Vec<YieldHandle> =
        terminators(builder, *op).filter_map(|end| end.cast(builder)).collect();
    while let Some(block) = region.entry(builder) {
        block.move_to(builder, outer, Some(tail));
    }
    Br::build(Builder::at_end(builder, head).set_location(location), &[], entry);
    for exit in exits {
        let values = exit.results(builder).to_vec();
        Br::build(&mut Builder::before(builder, exit), &values, tail);
        builder.erase(exit);
    }
    let types = builder.types_of(op.results(builder));
    let results: Vec<Value> =
        types.into_iter().map(|ty| tail.add_argument(builder, ty, location)).collect();
    builder.replace(op, &results);
}

/// Whether a result of `op` is used in it or before it, as one can be in a graph or in dead code.
fn is_used_early(ir: &Ir, op: OpId) -> bool {
    let is_beside = |other: &OpId| other.parent_block(ir) == op.parent_block(ir);
    let users = op.results(ir).iter().flat_map(|result| result.users(ir));
    users
        .filter_map(|user| std::iter::once(user).chain(user.ancestors(ir)).find(is_beside))
        .any(|holder| holder == op || holder.is_before(ir, op))
}

/// A result that both regions take from outside needs no region.
pub(in crate::scf) fn select_outside_values(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (yes, no) = (yielded(ir, op.then_region(ir)), yielded(ir, op.else_region(ir)));
    let choices: Vec<_> = (op.results(ir).iter().zip(yes).zip(no))
        .map(|((result, yes), no)| (*result, *yes, *no))
        .filter(|(result, yes, no)| {
            result.is_used(ir) && is_outside(ir, *op, *yes) && is_outside(ir, *op, *no)
        })
        .collect();
    for &(result, yes, no) in &choices {
        let chosen = match yes == no {
            true => yes,
            false => Select::build(builder, op.condition(builder), yes, no).result(builder),
        };
        result.replace_uses(builder, chosen);
    }
    (!choices.is_empty()).then_some(())
}

pub(in crate::scf) fn drop_empty_else(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let region = op.else_region(builder);
    let only = region.entry(builder)?.first_op(builder)?.cast::<YieldHandle>(builder)?;
    only.results(builder).is_empty().then(|| region.clear(builder))
}

/// `if !c { a } else { b }` becomes `if c { b } else { a }`.
pub(in crate::scf) fn swap_regions(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let condition = arith::negated(builder, op.condition(builder))?;
    let (first, second) = (op.then_region(builder), op.else_region(builder));
    let (yes, no) = (first.entry(builder)?, second.entry(builder)?);
    yes.move_to(builder, second, None);
    no.move_to(builder, first, None);
    op.set_operand(builder, 0, condition);
    Some(())
}

/// In each region the condition is known.
pub(in crate::scf) fn propagate_condition(op: IfHandle, builder: &mut Builder) -> bool {
    let condition = op.condition(builder);
    if condition.has_one_use(builder) || condition.constant(builder).is_some() {
        return false;
    }
    let mut changed = false;
    for (index, known) in [Attribute::TRUE, Attribute::FALSE].into_iter().enumerate() {
        let users = users_inside(builder, op.regions(builder)[index], condition);
        changed |= arith::use_constant(builder, users, condition, known);
    }
    changed
}

/// The ops in `region` that use `value`. It looks through the uses or through the ops, whichever are fewer.
fn users_inside(ir: &Ir, region: Region, value: Value) -> Vec<OpId> {
    let (mut users, mut found) = (value.users(ir), Vec::new());
    for op in region.walk(ir) {
        if users.next().is_none() {
            return value.users(ir).filter(|user| holds(ir, region, *user)).collect();
        }
        found.extend(op.operands(ir).contains(&value).then_some(op));
    }
    found
}

fn holds(ir: &Ir, region: Region, op: OpId) -> bool {
    op.parent_region(ir).is_some_and(|inner| region.contains(ir, inner))
}

/// `if a { if b { … } }` becomes `if a & b { … }`.
pub(in crate::scf) fn merge_nested_ifs(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (then, otherwise) = (op.then_region(ir), op.else_region(ir));
    let inner = only_op::<IfHandle>(ir, then)?;
    // Whichever condition fails, the results must be the same.
    let agrees = |(yes, no): (&Value, &Value)| match yes.owner(ir) {
        ValueOwner::Op(owner, index) if owner == *inner => {
            yielded(ir, inner.else_region(ir))[index] == *no
        }
        _ => yes == no,
    };
    let applies = is_idle(ir, otherwise)
        && is_idle(ir, inner.else_region(ir))
        && yielded(ir, then).iter().zip(yielded(ir, otherwise)).all(agrees)
        && are_marked_alike(ir, *op, *inner)
        // The inner condition comes to be looked at where it was not.
        && !arith::may_be_poison(ir, inner.condition(ir));
    let body = inner.then_region(ir).entry(ir).filter(|_| applies)?;
    let both =
        AndI::build(builder, op.condition(builder), inner.condition(builder)).result(builder);
    op.set_operand(builder, 0, both);
    splice(*inner, builder, body, &[], 0);
    Some(())
}

/// The condition of `op` without a negation, and whether it had one.
fn plain_condition(ir: &Ir, op: IfHandle) -> (Value, bool) {
    let condition = op.condition(ir);
    arith::negated(ir, condition).map_or((condition, false), |plain| (plain, true))
}

/// Conditionals in a row that test one value become one.
pub(in crate::scf) fn merge_adjacent_ifs(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let joins = |other: Option<OpId>| {
        other?.cast::<IfHandle>(ir).filter(|other| {
            plain_condition(ir, *other).0 == plain_condition(ir, op).0
                && are_marked_alike(ir, *op, **other)
                && !is_used_early(ir, **other)
        })
    };
    joins(op.next(ir)).filter(|_| !is_used_early(ir, *op))?;
    let first = std::iter::successors(Some(op), |op| joins(op.previous(ir))).last()?;
    let row: Vec<IfHandle> = std::iter::successors(Some(first), |op| joins(op.next(ir))).collect();
    let results: Vec<Value> = row.iter().flat_map(|op| op.results(ir)).copied().collect();
    let (condition, types) = (first.condition(ir), ir.types_of(&results));
    let (attributes, is_negated) = (first.discardable_attrs(ir), plain_condition(ir, first).1);

    let merged = If::build(&mut Builder::before(builder, first), condition, &types);
    merged.set_discardable_attrs(builder, attributes);
    for side in 0..2 {
        let region = merged.regions(builder)[side];
        let (block, mut values) = (region.add_block(builder, &[]), Vec::new());
        for member in &row {
            let is_swapped = plain_condition(builder, *member).1 != is_negated;
            let source = member.regions(builder)[side ^ usize::from(is_swapped)];
            if let Some(source) = source.entry(builder) {
                values.extend(inline(builder, source, InsertPoint::End(block), &[]));
            }
        }
        let location = merged.location(builder);
        let end = Yield::build(Builder::at_end(builder, block).set_location(location), &values);
        // Inside, what a member yields stands for its result.
        for (index, result) in results.iter().enumerate() {
            let value = end.results(builder)[index];
            result.replace_uses_if(builder, value, |ir, place| holds(ir, region, place.op));
        }
    }
    for (index, result) in results.iter().enumerate() {
        let value = merged.results(builder)[index];
        result.replace_uses(builder, value);
    }
    row.into_iter().for_each(|member| builder.erase(member));
    Some(())
}
