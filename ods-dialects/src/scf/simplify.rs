//! Patterns that remove control flow whose course is known.

use ods_runtime::prelude::*;
use ods_runtime::{Use, ValueOwner};

use super::shared::terminator;
use super::{
    ConditionHandle, ExecuteRegionHandle, For, ForHandle, IfHandle, IndexSwitchHandle, WhileHandle,
    YieldHandle,
};
use crate::arith::Select;
use crate::integers::UNSIGNED;

/// Replaces `op` by the ops of `block`, and its results by the operands of the terminator after the first `skip`.
fn splice(op: OpId, builder: &mut Builder, block: Block, arguments: &[Value], skip: usize) {
    let end = block.last_op(builder).expect("a block of `scf` has a terminator");
    block.inline_at(builder, InsertPoint::Before(op), arguments);
    let values = end.operands(builder)[skip..].to_vec();
    builder.erase(end);
    builder.replace(op, &values);
}

pub(super) fn taken_region(op: OpId, ir: &Ir) -> Option<Region> {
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

pub(super) fn inline_taken_region(op: OpId, builder: &mut Builder) -> Option<()> {
    let region = taken_region(op, builder)?;
    if region.is_empty(builder) {
        builder.erase(op);
        return Some(());
    }
    let block = region.single_block(builder).filter(|block| block.arguments(builder).is_empty())?;
    terminator::<YieldHandle>(builder, region).map(|_| splice(op, builder, block, &[], 0))
}

/// Replaces `op` by one like it with other operands and only the results that are `kept`. It takes over the regions.
fn rebuild(op: OpId, builder: &mut Builder, operands: &[Value], kept: &[bool]) {
    let results: Vec<Value> = op
        .results(builder)
        .iter()
        .zip(kept)
        .filter_map(|(result, kept)| kept.then_some(*result))
        .collect();
    let mut state = OpState::new(op.kind(builder), op.location(builder));
    state.add_operands(operands).add_results(&builder.types_of(&results));
    for (name, value) in
        op.inherent_attrs(builder).chain(op.discardable_attrs(builder).iter().copied())
    {
        state.set_attr(builder.ctx(), name.as_str(builder.ctx()), value);
    }
    for old in op.regions(builder).to_vec() {
        let ends: Vec<YieldHandle> =
            old.blocks(builder).filter_map(|block| block.last_op(builder)?.cast(builder)).collect();
        for end in ends {
            let values: Vec<Value> = end
                .results(builder)
                .iter()
                .zip(kept)
                .filter_map(|(value, kept)| kept.then_some(*value))
                .collect();
            end.set_results(builder, &values);
        }
        let new = Region::new(builder);
        new.take_blocks(builder, old);
        state.add_region(new);
    }
    let new = builder.create(state);
    for (index, result) in results.into_iter().enumerate() {
        let value = new.results(builder)[index];
        result.replace_uses(builder, value);
    }
    builder.erase(op);
}

pub(super) fn drop_unused_results(op: OpId, builder: &mut Builder) -> bool {
    let applies = op.results(builder).iter().any(|result| !result.is_used(builder));
    if applies {
        let used: Vec<bool> =
            op.results(builder).iter().map(|result| result.is_used(builder)).collect();
        let operands = op.operands(builder).to_vec();
        rebuild(op, builder, &operands, &used);
    }
    applies
}

/// A result that both regions take from outside needs no region.
pub(super) fn select_outside_values(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let [yes, no] = [op.then_region(builder), op.else_region(builder)]
        .map(|region| terminator::<YieldHandle>(builder, region));
    let (yes, no) = (yes?.results(builder), no?.results(builder));
    let is_outside = |value: Value| {
        value.parent_region(builder).and_then(|region| region.parent_op(builder)) != Some(*op)
    };
    let choices: Vec<_> = (op.results(builder).iter().zip(yes).zip(no))
        .map(|((result, yes), no)| (*result, *yes, *no))
        .filter(|(result, yes, no)| result.is_used(builder) && is_outside(*yes) && is_outside(*no))
        .collect();
    for &(result, yes, no) in &choices {
        let chosen = Select::build(builder, op.condition(builder), yes, no);
        result.replace_uses(builder, chosen.result(builder));
    }
    (!choices.is_empty()).then_some(())
}

pub(super) fn drop_empty_else(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let region = op.else_region(builder);
    let only = region.entry(builder)?.first_op(builder)?.cast::<YieldHandle>(builder)?;
    only.results(builder).is_empty().then(|| region.clear(builder))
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

/// A loop that runs never, or once.
pub(super) fn unroll_short_loop(op: ForHandle, builder: &mut Builder) -> Option<()> {
    let (ctx, signed) = (builder.ctx(), !op.unsigned_cmp(builder));
    let constant = |value: Value| value.constant(builder)?.as_int(ctx);
    let (lower, upper) = (op.lower_bound(builder), op.upper_bound(builder));
    if lower == upper || constant(lower)?.compare(constant(upper)?, signed).is_ge() {
        let initial = op.init_args(builder).to_vec();
        builder.replace(op, &initial);
        return Some(());
    }
    let (distance, step) =
        (constant(upper)?.wrapping_sub(constant(lower)?), constant(op.step(builder))?);
    let block = op
        .region(builder)
        .entry(builder)
        .filter(|_| !(signed && step.is_negative()) && step.compare(&distance, UNSIGNED).is_ge())
        .filter(|_| !is_only_allocation_scope(*op, builder))?;
    splice(*op, builder, block, &[&[lower], op.init_args(builder)].concat(), 0);
    Some(())
}

/// Which of a loop's `carried` values are needed: those that change, and that something uses.
///
/// Dropping one can free others. All are found at once, because each rebuilding of the loop costs its whole width.
fn needed_values(ir: &Ir, op: ForHandle, carried: &[Value], end: YieldHandle) -> Vec<bool> {
    let (initial, results, next) = (op.init_args(ir), op.results(ir), end.results(ir));
    let mut is_needed = vec![true; carried.len()];
    let is_invariant = |index: &usize| [carried[*index], initial[*index]].contains(&next[*index]);
    let mut invariant: Vec<usize> = (0..carried.len()).filter(is_invariant).collect();
    while let Some(index) = invariant.pop() {
        if std::mem::take(&mut is_needed[index]) {
            let takers =
                carried[index].uses(ir).filter(|place| place.op == *end).map(|place| place.index);
            invariant.extend(takers.filter(|taker| initial[*taker] == initial[index]));
        }
    }

    let count_uses = |(value, result): (&Value, &Value)| {
        let counts = |place: &Use| place.op != *end || is_needed[place.index];
        value.uses(ir).filter(counts).count() + usize::from(result.is_used(ir))
    };
    let mut uses: Vec<usize> = carried.iter().zip(results).map(count_uses).collect();
    let mut unused: Vec<usize> = (0..carried.len()).filter(|index| uses[*index] == 0).collect();
    while let Some(index) = unused.pop() {
        if std::mem::take(&mut is_needed[index])
            && let ValueOwner::Block(block, position @ 1..) = next[index].owner(ir)
            && Some(block) == end.parent_block(ir)
        {
            uses[position - 1] -= 1;
            unused.extend((uses[position - 1] == 0).then_some(position - 1));
        }
    }
    is_needed
}

/// A carried value that never changes, or that nothing uses, is not carried.
pub(super) fn forward_invariants(op: ForHandle, builder: &mut Builder) -> Option<()> {
    let For { init_args, results, region, .. } = op.read(builder);
    let (block, end) = (region.entry(builder)?, terminator::<YieldHandle>(builder, region)?);
    let carried = block.arguments(builder)[1..].to_vec();
    let kept = needed_values(builder, op, &carried, end);
    kept.contains(&false).then_some(())?;
    let mut operands = op.operands(builder)[..3].to_vec();
    for (index, initial) in init_args.into_iter().enumerate() {
        if kept[index] {
            operands.push(initial);
        } else {
            carried[index].replace_uses(builder, initial);
            results[index].replace_uses(builder, initial);
        }
    }
    block.erase_arguments(builder, |index| index > 0 && !kept[index - 1]);
    rebuild(*op, builder, &operands, &kept);
    Some(())
}

/// A loop whose condition is always false runs its first region once.
pub(super) fn inline_unrepeated_while(op: WhileHandle, builder: &mut Builder) -> Option<()> {
    let condition = terminator::<ConditionHandle>(builder, op.before(builder))?.condition(builder);
    let block = op
        .before(builder)
        .entry(builder)
        .filter(|_| condition.constant(builder) == Some(Attribute::FALSE))?;
    let initial = op.inits(builder).to_vec();
    splice(*op, builder, block, &initial, 1);
    Some(())
}
