//! The traits that tie types together: checking them, and working out result types from them.

use crate::define::op::subgroups::{Whole, subgroup};
use crate::define::op::ties::Types;
use crate::define::op::{Arity, Likeness, Presence, Slot, Tie};
use crate::define::traits::same_type_up_to_shape;
use crate::values::types::quoted_types;
use crate::{Context, Ir, OpDef, OpId, Result, Type, ensure};

/// The types of one part of an op.
#[inline]
fn slot_types(op: OpId, ir: &Ir, slot: Slot) -> Types {
    match slot {
        Slot::Operand(group) => {
            op.operand_group(ir, group).iter().map(|value| value.ty(ir)).collect()
        }
        Slot::Result(group) => {
            op.result_group(ir, group).iter().map(|value| value.ty(ir)).collect()
        }
        Slot::Subgroup(index) => subgroup(op, ir, index).iter().map(|value| value.ty(ir)).collect(),
        Slot::Attr(slot) => {
            op.slots(ir)[slot].and_then(|attr| attr.ty(ir.ctx())).into_iter().collect()
        }
    }
}

#[inline]
pub(super) fn verify(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    for tie in definition.ties {
        match *tie {
            Tie::OperandsAndResults => verify_operands_and_results(op, ir, definition)?,
            Tie::Operands => {
                let same = op.operands(ir).windows(2).all(|pair| pair[0].ty(ir) == pair[1].ty(ir));
                ensure!(
                    same,
                    op,
                    ir,
                    "must have operands of one type, but has {}",
                    quoted_types(ir.ctx(), ir.types_of(op.operands(ir)))
                );
            }
            Tie::All(slots) => verify_all(op, ir, definition, slots)?,
            Tie::Alike(likeness, slots) => verify_alike(op, ir, definition, likeness, slots)?,
            Tie::Map(..) | Tie::MapList(..) | Tie::Join(..) | Tie::JoinLists(..) => {
                verify_map(op, ir, definition, tie)?
            }
        }
    }
    Ok(())
}

#[inline]
fn verify_operands_and_results(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    let (operands, results) = (op.operands(ir), op.results(ir));
    if let ([_, ..], [result]) = (operands, results)
        && operands.iter().all(|value| value.ty(ir) == result.ty(ir))
    {
        return Ok(());
    }
    same_type_up_to_shape(op, ir)?;
    // Where the result types follow from an operand, they are exactly its type.
    if let Some(group) = definition.operands.iter().position(|group| !group.is_variable())
        && !definition.results.iter().any(|group| group.is_variable())
    {
        let ty = op.operand_group(ir, group)[0].ty(ir);
        let (name, wanted) = (definition.operands[group].name, ty.display(ir.ctx()));
        ensure!(
            results.iter().all(|result| result.ty(ir) == ty),
            op,
            ir,
            "must have results of the type of '{name}', '{wanted}'"
        );
    }
    Ok(())
}

fn verify_all(op: OpId, ir: &Ir, definition: &OpDef, slots: &[Slot]) -> Result {
    let mut first: Option<(Slot, Types)> = None;
    for &slot in slots.iter().filter(|&&slot| !lacks_block(op, ir, definition, slot)) {
        let types = slot_types(op, ir, slot);
        match &first {
            None => first = Some((slot, types)),
            Some((other, expected)) => ensure!(
                types == *expected
                    || is_absent(definition, slot, &types)
                    || is_absent(definition, *other, expected),
                op,
                ir,
                "must have one type for '{}' and '{}', but has {} and {}",
                definition.slot_name(*other),
                definition.slot_name(slot),
                quoted_types(ir.ctx(), expected.clone()),
                quoted_types(ir.ctx(), types)
            ),
        }
        first.take_if(|(slot, types)| is_absent(definition, *slot, types));
    }
    Ok(())
}

/// Compares every member of a list, and skips what is absent.
fn verify_alike(
    op: OpId,
    ir: &Ir,
    definition: &OpDef,
    likeness: Likeness,
    slots: &[Slot],
) -> Result {
    let ctx = ir.ctx();
    let mut all = slots
        .iter()
        .flat_map(|&slot| slot_types(op, ir, slot).into_iter().map(move |ty| (slot, ty)));
    let Some((first, a)) = all.next() else { return Ok(()) };
    for (other, b) in all {
        let (what, is_alike) = match likeness {
            Likeness::AllShapesMatch => ("shape", a.shape(ctx) == b.shape(ctx)),
            Likeness::AllRanksMatch => ("rank", a.rank(ctx) == b.rank(ctx)),
            Likeness::AllElementTypesMatch => {
                ("element type", a.element_type_or_self(ctx) == b.element_type_or_self(ctx))
            }
            Likeness::AllElementCountsMatch => {
                ("number of elements", a.element_count(ctx) == b.element_count(ctx))
            }
        };
        ensure!(
            is_alike,
            op,
            ir,
            "must have one {what} for '{}' and '{}', but has {} and {}",
            definition.slot_name(first),
            definition.slot_name(other),
            quoted_types(ctx, [a]),
            quoted_types(ctx, [b])
        );
    }
    Ok(())
}

fn is_absent(definition: &OpDef, slot: Slot, types: &[Type]) -> bool {
    types.is_empty()
        && match slot {
            Slot::Attr(slot) => !matches!(definition.attrs[slot].presence, Presence::Required),
            _ => definition.group(slot).is_some_and(|group| group.arity == Arity::Optional),
        }
}

/// Whether `slot` is among the arguments of a region that has no block, and so cannot break a tie.
#[inline]
fn lacks_block(op: OpId, ir: &Ir, definition: &OpDef, slot: Slot) -> bool {
    matches!(slot, Slot::Subgroup(index) if definition.subgroups[index].whole.values(op, ir).is_none())
}

/// `'a' is 'i32' and 'b' is 'f32'`.
pub(crate) fn describe_sources(
    ctx: &Context,
    definition: &OpDef,
    from: &[Slot],
    mut types_of: impl FnMut(Slot) -> Types,
) -> String {
    let each = |&slot: &Slot| {
        format!("'{}' is {}", definition.slot_name(slot), quoted_types(ctx, types_of(slot)))
    };
    from.iter().map(each).collect::<Vec<_>>().join(" and ")
}

fn verify_map(op: OpId, ir: &Ir, definition: &OpDef, tie: &Tie) -> Result {
    let Some((from, to)) = tie.mapping() else { return Ok(()) };
    let (ctx, actual, each) = (ir.ctx(), slot_types(op, ir, to), !tie.is_ranged());
    let expected = tie.apply(ctx, |slot| Some(slot_types(op, ir, slot)));
    let fits = expected.as_ref().is_some_and(|expected| match expected[..] {
        [only] if each => actual.iter().all(|ty| *ty == only),
        _ => *expected == actual,
    });
    let is_void = |&slot: &Slot| {
        lacks_block(op, ir, definition, slot) || (each && slot_types(op, ir, slot).is_empty())
    };
    // The function may be the stub that is not written.
    let is_unknown = expected.is_none() && definition.unwritten.is_some();
    if fits || is_unknown || from.iter().chain([&to]).any(is_void) {
        return Ok(());
    }
    let (to, sources) = (
        definition.slot_name(to),
        describe_sources(ctx, definition, from, |slot| slot_types(op, ir, slot)),
    );
    Err(match expected {
        Some(expected) => {
            let (expected, actual) = (quoted_types(ctx, expected), quoted_types(ctx, actual));
            op.error(ir, format_args!("'{to}' must be {expected} where {sources}, but is {actual}"))
        }
        None => op.error(ir, format_args!("has no type for '{to}' where {sources}")),
    })
}

/// The types that a tie gives `target`, from the slots whose types are `known`.
fn through(
    ctx: &Context,
    tie: &Tie,
    target: Slot,
    known: impl Fn(Slot) -> Option<Types>,
) -> Option<Types> {
    match tie {
        Tie::All(slots) if slots.contains(&target) => {
            let mut all = slots.iter().filter_map(|&slot| known(slot)).peekable();
            let first = all.peek().cloned();
            // A list of arguments may be as empty as the list that it is tied to.
            all.find(|types| !types.is_empty())
                .or(first.filter(|_| matches!(target, Slot::Subgroup(_))))
        }
        _ if tie.mapping()?.1 == target => tie.apply(ctx, known),
        _ => None,
    }
}

/// The types of the arguments of an entry block that is yet to be made. `earlier` has those of its subgroups so far.
pub(crate) fn solve_argument_types(
    op: OpId,
    ir: &Ir,
    definition: &OpDef,
    index: usize,
    earlier: &[(usize, Types)],
) -> Option<Types> {
    let (ctx, target, declared) =
        (ir.ctx(), Slot::Subgroup(index), &definition.subgroups[index].values);
    let known = |slot| match slot {
        Slot::Subgroup(other) if lacks_block(op, ir, definition, slot) => {
            earlier.iter().find(|(known, _)| *known == other).map(|(_, types)| types.clone())
        }
        _ => Some(slot_types(op, ir, slot)),
    };
    let fits = |types: &Types| declared.is_variable() || types.len() == 1;
    let mut tied = definition.ties.iter().filter_map(|tie| through(ctx, tie, target, known));
    tied.find(fits).or_else(|| declared.rule.build.map(|build| Types::from_elem(build(ctx), 1)))
}

/// Fills in the types of the result groups that are `None`, for an op that has no results yet.
pub(crate) fn solve_result_types(
    op: OpId,
    ir: &Ir,
    definition: &OpDef,
    results: &mut [Option<Types>],
) {
    let ctx = ir.ctx();
    // Each round settles at least one group, which a later one may depend on.
    for _ in 0..results.len() {
        for group in 0..results.len() {
            let target = Slot::Result(group);
            let known = |slot: Slot| match slot {
                Slot::Result(other) => results[other].clone(),
                Slot::Subgroup(index)
                    if !matches!(definition.subgroups[index].whole, Whole::Operand(_))
                        && subgroup(op, ir, index).is_empty() =>
                {
                    None
                }
                _ => Some(slot_types(op, ir, slot)),
            };
            let through = |tie: &Tie| match *tie {
                Tie::OperandsAndResults => {
                    let single = definition.operands.iter().position(|group| !group.is_variable());
                    let value = single
                        .map_or(op.operands(ir), |group| op.operand_group(ir, group))
                        .first()?;
                    Some([value.ty(ir)].into_iter().collect())
                }
                _ => through(ctx, tie, target, known),
            };
            if results[group].is_none() {
                let built = || {
                    definition.results[group]
                        .rule
                        .build
                        .map(|build| [build(ctx)].into_iter().collect())
                };
                let is_list = definition.results[group].is_variable();
                // A list that is tied to an empty one is empty.
                let empty = || {
                    let is_tied = |tie: &Tie| matches!(tie, Tie::All(slots) if slots.contains(&target) && slots.iter().any(|&slot| known(slot).is_some()));
                    (is_list && definition.ties.iter().any(is_tied)).then(Types::new)
                };
                results[group] =
                    definition.ties.iter().find_map(through).or_else(empty).or_else(built);
            }
        }
    }
}
