//! The traits that tie types together: checking them, and working out result types from them.

use smallvec::SmallVec;

use crate::define::op::{Likeness, Slot, Tie};
use crate::define::traits::same_type_up_to_shape;
use crate::values::types::quoted_types;
use crate::{Context, Ir, OpDef, OpId, Result, Type, ensure};

type Types = SmallVec<[Type; 4]>;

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
            Tie::Map(from, to, _) | Tie::MapList(from, to, _) => {
                verify_map(op, ir, definition, *tie, from, to)?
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
    for &slot in slots {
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
            Slot::Operand(group) => {
                definition.operands[group].arity == crate::define::op::Arity::Optional
            }
            Slot::Result(group) => {
                definition.results[group].arity == crate::define::op::Arity::Optional
            }
            Slot::Attr(slot) => {
                !matches!(definition.attrs[slot].presence, crate::define::op::Presence::Required)
            }
        }
}

impl Tie {
    /// The types that the other side must have where one side has `types`.
    pub(crate) fn apply(self, ctx: &Context, types: &[Type]) -> Option<Types> {
        match self {
            Self::Map(_, _, map) => types.iter().map(|ty| map(ctx, *ty)).collect(),
            Self::MapList(_, _, map) => map(ctx, types).map(Types::from_vec),
            _ => Some(types.into()),
        }
    }
}

fn verify_map(op: OpId, ir: &Ir, definition: &OpDef, tie: Tie, from: Slot, to: Slot) -> Result {
    let (ctx, source, actual) = (ir.ctx(), slot_types(op, ir, from), slot_types(op, ir, to));
    let expected = tie.apply(ctx, &source);
    let each = matches!(tie, Tie::Map(..));
    let fits = expected.as_ref().is_some_and(|expected| match expected[..] {
        [only] if each => actual.iter().all(|ty| *ty == only),
        _ => *expected == actual,
    });
    if fits || (each && (source.is_empty() || actual.is_empty())) {
        return Ok(());
    }
    let (from, to, source) =
        (definition.slot_name(from), definition.slot_name(to), quoted_types(ctx, source));
    Err(match expected {
        Some(expected) => {
            let (expected, actual) = (quoted_types(ctx, expected), quoted_types(ctx, actual));
            op.error(
                ir,
                format_args!(
                    "'{to}' must be {expected} where '{from}' is {source}, but is {actual}"
                ),
            )
        }
        None => op.error(ir, format_args!("has no type for '{to}' where '{from}' is {source}")),
    })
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
                Tie::All(slots) if slots.contains(&target) => {
                    slots.iter().filter_map(|slot| known(*slot)).find(|types| !types.is_empty())
                }
                Tie::Map(from, to, _) | Tie::MapList(from, to, _) if to == target => {
                    tie.apply(ctx, &known(from)?)
                }
                _ => None,
            };
            if results[group].is_none() {
                let built = || {
                    definition.results[group]
                        .rule
                        .build
                        .map(|build| [build(ctx)].into_iter().collect())
                };
                results[group] = definition.ties.iter().find_map(through).or_else(built);
            }
        }
    }
}
