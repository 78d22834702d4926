//! Patterns for `scf.for` and `scf.parallel`.

use ods_runtime::prelude::*;

use super::{
    are_marked_alike, inline, is_idle, is_only_allocation_scope, is_outside, only_op, splice,
    yielded,
};
use crate::arith::{AddIHandle, Overflow};
use crate::integers::{SIGNED, UNSIGNED};
use crate::scf::shared::terminator;
use crate::scf::{ForHandle, ParallelHandle, ReduceHandle};

/// How often a loop runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounds {
    Zero,
    One,
    Several,
}

impl Rounds {
    /// Between constant bounds. A `step` that is not positive says nothing.
    pub(super) fn between(
        lower: &Int,
        upper: &Int,
        step: Option<&Int>,
        signed: bool,
    ) -> Option<Self> {
        if lower.compare(upper, signed).is_ge() {
            return Some(Self::Zero);
        }
        let step = step.filter(|step| !(step.is_zero() || signed && step.is_negative()))?;
        let is_enough = step.compare(&upper.wrapping_sub(lower), UNSIGNED).is_ge();
        Some(if is_enough { Self::One } else { Self::Several })
    }

    pub(super) fn of(ir: &Ir, [lower, upper, step]: [Value; 3], signed: bool) -> Option<Self> {
        if lower == upper {
            return Some(Self::Zero);
        }
        let constant = |value: Value| value.constant(ir)?.as_int(ir.ctx());
        if let Some(upper) = constant(upper) {
            return Self::between(constant(lower)?, upper, constant(step), signed);
        }
        let cannot_wrap = if signed { Overflow::NSW } else { Overflow::NUW };
        let sum = upper.defined_by::<AddIHandle>(ir)?;
        let is_offset = sum.lhs(ir) == lower && sum.overflow(ir).contains(cannot_wrap);
        let distance = constant(sum.rhs(ir)).filter(|_| is_offset)?;
        Self::between(&Int::new(distance.width(), 0), distance, constant(step), signed)
    }
}

/// A loop that runs never, or once, or that does the same nothing each time.
pub(in crate::scf) fn unroll_short_loop(op: ForHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (lower, region) = (op.lower_bound(ir), op.region(ir));
    let rounds = Rounds::of(ir, [lower, op.upper_bound(ir), op.step(ir)], !op.unsigned_cmp(ir))?;
    if rounds == Rounds::Zero {
        let initial = op.init_args(ir).to_vec();
        builder.replace(op, &initial);
        return Some(());
    }
    let is_fixed = |value: &Value| is_outside(ir, *op, *value);
    let once_is_enough =
        rounds == Rounds::One || is_idle(ir, region) && yielded(ir, region).iter().all(is_fixed);
    let block =
        region.entry(ir).filter(|_| once_is_enough && !is_only_allocation_scope(*op, ir))?;
    splice(*op, builder, block, &[&[lower], op.init_args(ir)].concat(), 0);
    Some(())
}

/// Whether `op` says for each dimension which processors it is spread over, so that they must keep their places.
fn is_mapped(ir: &Ir, op: ParallelHandle) -> bool {
    op.attr(ir, "mapping").is_some()
}

/// A dimension with one point is dropped, and a loop with an empty one never runs.
pub(in crate::scf) fn drop_short_dimensions(
    op: ParallelHandle,
    builder: &mut Builder,
) -> Option<()> {
    let ir: &Ir = builder;
    let (lower, upper, step) = (op.lower_bound(ir), op.upper_bound(ir), op.step(ir));
    let rounds =
        (0..step.len()).map(|dim| Rounds::of(ir, [lower[dim], upper[dim], step[dim]], SIGNED));
    if rounds.clone().any(|rounds| rounds == Some(Rounds::Zero)) {
        let initial = op.init_vals(ir).to_vec();
        builder.replace(op, &initial);
        return Some(());
    }
    let is_single = rounds.map(|rounds| rounds == Some(Rounds::One));
    let block = op.region(ir).entry(ir).filter(|_| is_single.clone().any(|single| single))?;
    let (is_single, lower): (Vec<bool>, _) = (is_single.collect(), lower.to_vec());
    if !is_single.contains(&false) {
        return run_once(op, builder, block, &lower);
    }
    if is_mapped(builder, op) {
        return None;
    }
    for dim in (0..lower.len()).filter(|dim| is_single[*dim]) {
        let index = block.arguments(builder)[dim];
        index.replace_uses(builder, lower[dim]);
    }
    block.erase_arguments(builder, |dim| is_single[dim]);
    let rank = lower.len();
    op.erase_operands(builder, |position| position < 3 * rank && is_single[position % rank]);
    Some(())
}

fn run_once(op: ParallelHandle, builder: &mut Builder, body: Block, point: &[Value]) -> Option<()> {
    let reduce = terminator::<ReduceHandle>(builder, op.region(builder))
        .filter(|_| !is_only_allocation_scope(*op, builder))?;
    let (here, mut results) = (InsertPoint::Before(*op), Vec::new());
    body.inline_at(builder, here, point);
    for index in 0..op.results(builder).len() {
        let pair = [op.init_vals(builder)[index], reduce.operands(builder)[index]];
        let block = reduce.reductions(builder)[index].entry(builder);
        results.extend(inline(builder, block.expect("a reduction has a block"), here, &pair));
    }
    builder.erase(reduce);
    builder.replace(op, &results);
    Some(())
}

/// A parallel loop that is all of another joins its dimensions to that one's, if neither reduces.
pub(in crate::scf) fn merge_nested_loops(op: ParallelHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let inner = only_op::<ParallelHandle>(ir, op.region(ir))?;
    let applies = op.results(ir).is_empty()
        && inner.results(ir).is_empty()
        && inner.operands(ir).iter().all(|bound| is_outside(ir, *op, *bound))
        && are_marked_alike(ir, *op, *inner)
        && !is_mapped(ir, op);
    let (outer_body, body) = (op.region(ir).entry(ir)?, inner.region(ir).entry(ir)?);
    applies.then_some(())?;
    for group in 0..3 {
        let both = [*op, *inner].map(|op| op.operand_group(builder, group)).concat();
        op.set_operand_group(builder, group, &both);
    }
    let mut indices = body.arguments(builder).to_vec();
    for index in &mut indices {
        let location = index.location(builder);
        *index = outer_body.add_argument(builder, Type::INDEX, location);
    }
    splice(*inner, builder, body, &indices, 0);
    Some(())
}
