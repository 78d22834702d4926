//! Patterns for `scf.forall`.

use ods_runtime::ValueOwner;
use ods_runtime::prelude::*;

use super::counted::Rounds;
use super::{is_only_allocation_scope, picked, with_results};
use crate::arith::Constant;
use crate::integers::SIGNED;
use crate::parallel::ParallelCombiningOpInterface;
use crate::scf::shared::terminator;
use crate::scf::{ForallHandle, InParallelHandle};

/// A number of a static list, and the value that it stands for if it is [`DYNAMIC`].
type Bound = (i64, Option<Value>);

/// The lower bound, the upper bound and the step of each dimension.
fn dimensions(op: ForallHandle, ir: &Ir) -> impl Iterator<Item = [Bound; 3]> {
    let [lower, upper, step] = op.bounds(ir).map(|(fixed, values)| {
        let mut values = values.iter().copied();
        fixed
            .iter()
            .map(move |&number| (number, (number == DYNAMIC).then(|| values.next()).flatten()))
    });
    lower.zip(upper).zip(step).map(|((lower, upper), step)| [lower, upper, step])
}

fn set_dimensions(op: ForallHandle, builder: &mut Builder, dimensions: &[[Bound; 3]]) {
    let [lower, upper, step] = [0, 1, 2].map(|group| {
        let values: Vec<Value> = dimensions.iter().filter_map(|bounds| bounds[group].1).collect();
        op.set_operand_group(builder, group, &values);
        dimensions.iter().map(|bounds| bounds[group].0).collect::<Vec<i64>>()
    });
    op.set_static_lower_bound(builder, &lower);
    op.set_static_upper_bound(builder, &upper);
    op.set_static_step(builder, &step);
}

fn rounds([lower, upper, step]: [Bound; 3]) -> Option<Rounds> {
    let number = |(number, value): Bound| value.is_none().then(|| Int::new(64, number));
    if lower == upper {
        return Some(Rounds::Zero);
    }
    Rounds::between(&number(lower)?, &number(upper)?, number(step).as_ref(), SIGNED)
}

/// A constant bound moves to the static list.
pub(in crate::scf) fn fix_constant_bounds(op: ForallHandle, builder: &mut Builder) -> Option<()> {
    let fixed = |bound: Bound| match bound.1.and_then(|value| value.constant_i64(builder)) {
        Some(number) if number != DYNAMIC => (number, None),
        _ => bound,
    };
    dimensions(op, builder).find(|bounds| bounds.map(fixed) != *bounds)?;
    let dimensions: Vec<_> = dimensions(op, builder).map(|bounds| bounds.map(fixed)).collect();
    set_dimensions(op, builder, &dimensions);
    Some(())
}

/// The index of a dimension with one point is a constant.
pub(in crate::scf) fn fix_single_indices(op: ForallHandle, builder: &mut Builder) -> Option<()> {
    let known: Vec<(Value, i64)> = (op.indices(builder).iter().zip(dimensions(op, builder)))
        .filter(|(index, bounds)| rounds(*bounds) == Some(Rounds::One) && index.is_used(builder))
        .map(|(index, [lower, ..])| (*index, lower.0))
        .collect();
    for &(index, number) in &known {
        let constant = Constant::integer(builder, Type::INDEX, number);
        index.replace_uses(builder, constant);
    }
    (!known.is_empty()).then_some(())
}

/// Unless they are mapped to processors, a dimension with one point is dropped, and a loop with an empty one too.
pub(in crate::scf) fn drop_short_threads(op: ForallHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let body = op.region(ir).entry(ir).filter(|_| op.mapping(ir).is_none_or(<[_]>::is_empty))?;
    if dimensions(op, ir).any(|bounds| rounds(bounds) == Some(Rounds::Zero)) {
        let outputs = op.outputs(ir).to_vec();
        builder.replace(op, &outputs);
        return Some(());
    }
    let is_dropped = || {
        (op.indices(ir).iter().zip(dimensions(op, ir)))
            .map(|(index, bounds)| rounds(bounds) == Some(Rounds::One) && !index.is_used(ir))
    };
    if is_dropped().all(|dropped| dropped) {
        return run_once(op, builder, body);
    }
    is_dropped().find(|dropped| *dropped)?;
    let is_dropped: Vec<bool> = is_dropped().collect();
    let kept = picked(&dimensions(op, ir).collect::<Vec<_>>(), |dim| !is_dropped[dim]);
    body.erase_arguments(builder, |dim| is_dropped.get(dim) == Some(&true));
    set_dimensions(op, builder, &kept);
    Some(())
}

/// The ops with which each thread writes its parts.
fn writes(op: ForallHandle, ir: &Ir) -> impl Iterator<Item = OpId> {
    let end = terminator::<InParallelHandle>(ir, op.region(ir));
    end.into_iter().flat_map(|end| end.region(ir).ops(ir))
}

/// The number of the shared output that `write`, one of the [`writes`] of `op`, goes to.
fn destination(op: ForallHandle, ir: &Ir, write: OpId) -> Option<usize> {
    let write = write.interface_ref::<dyn ParallelCombiningOpInterface>(ir)?;
    let ValueOwner::Block(_, position) = write.with(|write| write.destination(ir)).owner(ir) else {
        return None;
    };
    position.checked_sub(op.indices(ir).len())
}

/// Replaces a loop whose indices are all unused by one round of it.
fn run_once(op: ForallHandle, builder: &mut Builder, body: Block) -> Option<()> {
    let ir: &Ir = builder;
    let end = body.last_op(ir).filter(|_| !is_only_allocation_scope(*op, ir))?;
    let writes = writes(op, ir)
        .map(|write| Some((tensors::as_insertion(ir, write)?, destination(op, ir, write)?)));
    let writes: Vec<_> = writes.collect::<Option<_>>()?;
    let (rank, mut outputs) = (op.indices(ir).len(), op.outputs(ir).to_vec());
    body.erase_arguments(builder, |position| position < rank);
    body.inline_at(builder, InsertPoint::Before(*op), &outputs);
    for (write, output) in writes {
        outputs[output] = tensors::insert(builder, write, outputs[output]);
    }
    builder.erase(end);
    builder.replace(op, &outputs);
    Some(())
}

/// An output that no thread writes, or whose result nothing uses, is not shared.
pub(in crate::scf) fn drop_idle_outputs(op: ForallHandle, builder: &mut Builder) -> Option<()> {
    let ir: &Ir = builder;
    let (results, rank, body) = (op.results(ir), op.indices(ir).len(), op.region(ir).entry(ir)?);
    let is_write = |user: &OpId| user.parent_op(ir) == body.last_op(ir);
    let is_needed = op.shared(ir).iter().enumerate().map(|(output, shared)| {
        let mut writes = shared.users(ir).filter(is_write);
        results[output].is_used(ir)
            && writes.any(|write| destination(op, ir, write) == Some(output))
    });
    is_needed.clone().find(|needed| !needed)?;
    let is_needed: Vec<bool> = is_needed.collect();
    let is_idle =
        |write: &OpId| destination(op, ir, *write).is_some_and(|output| !is_needed[output]);
    let idle: Vec<OpId> = writes(op, ir).filter(is_idle).collect();
    let (kept, outputs) = (picked(results, |output| is_needed[output]), op.outputs(ir).to_vec());
    idle.into_iter().for_each(|write| builder.erase(write));
    for (output, &initial) in outputs.iter().enumerate().filter(|(output, _)| !is_needed[*output]) {
        for value in [body.arguments(builder)[rank + output], op.results(builder)[output]] {
            value.replace_uses(builder, initial);
        }
    }
    body.erase_arguments(builder, |position| position >= rank && !is_needed[position - rank]);
    op.set_outputs(builder, &picked(&outputs, |output| is_needed[output]));
    with_results(*op, builder, &kept, &[]);
    Some(())
}

pub(in crate::scf) use tensors::{measure_outputs, share_before_cast};

/// What needs the ops of `tensor`.
#[cfg(feature = "tensor")]
mod tensors {
    use super::*;
    use crate::shapes::{knows_as_much, shape};
    use crate::tensor::{Cast, CastHandle, DimHandle, InsertSlice, ParallelInsertSliceHandle};

    pub(super) fn as_insertion(ir: &Ir, write: OpId) -> Option<ParallelInsertSliceHandle> {
        write.cast(ir)
    }

    /// Does to `dest` what `write` does to a shared output.
    pub(super) fn insert(
        builder: &mut Builder,
        write: ParallelInsertSliceHandle,
        dest: Value,
    ) -> Value {
        let part = write.read(builder);
        let inserted = InsertSlice::build(
            builder,
            part.source,
            dest,
            &part.offsets,
            &part.sizes,
            &part.strides,
            &part.static_offsets,
            &part.static_sizes,
            &part.static_strides,
        );
        inserted.result(builder)
    }

    /// A result has the sizes of its output.
    pub(in crate::scf) fn measure_outputs(op: ForallHandle, builder: &mut Builder) -> Option<()> {
        let ir: &Ir = builder;
        // In a graph, loops can be each other's outputs. One of them then takes a later one.
        let is_later =
            |maker: OpId| maker.parent_block(ir) == op.parent_block(ir) && op.is_before(ir, maker);
        let pairs = op.results(ir).iter().zip(op.outputs(ir));
        let sizes: Vec<(OpId, Value)> = pairs
            .filter(|(_, output)| !output.defining_op(ir).is_some_and(is_later))
            .flat_map(|(result, output)| result.users(ir).map(|user| (user, *output)))
            .filter(|(user, _)| user.is::<DimHandle>(ir))
            .collect();
        sizes.iter().for_each(|(size, output)| size.set_operand(builder, 0, *output));
        (!sizes.is_empty()).then_some(())
    }

    /// An output is shared as it was before a cast forgot something about it.
    pub(in crate::scf) fn share_before_cast(op: ForallHandle, builder: &mut Builder) -> Option<()> {
        let ir: &Ir = builder;
        let body = op.region(ir).entry(ir)?;
        let is_write = |ir: &Ir, place: ods_runtime::Use| {
            place.op.parent_op(ir) == body.last_op(ir) && place.index == 1
        };
        let uncast = |(output, (&vague, &shared)): (usize, (&Value, &Value))| {
            let precise = vague.defined_by::<CastHandle>(ir)?.source(ir);
            let still_fits = |user: OpId| {
                user.parent_op(ir) != body.last_op(ir)
                    || as_insertion(ir, user).is_some_and(|write| write.fits_into(ir, precise))
            };
            let is_better =
                shape(precise, ir) != shape(vague, ir) && knows_as_much(ir, precise, vague);
            (is_better && shared.users(ir).all(still_fits)).then_some((output, shared, precise))
        };
        let pairs = op.outputs(ir).iter().zip(op.shared(ir));
        let found: Vec<_> = pairs.enumerate().filter_map(uncast).collect();
        let first = op.operand_group_range(ir, 3).start;
        for &(output, shared, precise) in &found {
            op.set_operand(builder, first + output, precise);
            let result = op.results(builder)[output];
            let places = [InsertPoint::start(builder, body), InsertPoint::after(builder, op)];
            for (value, point) in [shared, result].into_iter().zip(places) {
                let (vague, ty) = (value.ty(builder), precise.ty(builder));
                value.set_type(builder, ty);
                let cast = Cast::build(&mut builder.at(point), value, vague);
                let forgetful = cast.dest(builder);
                value.replace_uses_if(builder, forgetful, |ir, place| {
                    place.op != *cast && !is_write(ir, place)
                });
            }
        }
        (!found.is_empty()).then_some(())
    }
}

#[cfg(not(feature = "tensor"))]
mod tensors {
    use std::convert::Infallible;

    use super::*;

    pub(super) fn as_insertion(_: &Ir, _: OpId) -> Option<Infallible> {
        None
    }

    pub(super) fn insert(_: &mut Builder, write: Infallible, _: Value) -> Value {
        match write {}
    }

    pub(in crate::scf) fn measure_outputs(_: ForallHandle, _: &mut Builder) -> bool {
        false
    }

    pub(in crate::scf) use measure_outputs as share_before_cast;
}
