//! Checks the named parts of lists of operands, and the named arguments of regions.

use super::parts::{verify_inputs, verify_outputs};
use crate::define::op::subgroups::{Length, SubgroupDef, Whole, range};
use crate::define::op::{Arity, OpDef};
use crate::support::wording;
use crate::{Ir, OpId, Result, ensure};

/// They are checked in order, since the length of one may be read off an earlier one.
pub(crate) fn verify_subgroups(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    (0..definition.subgroups.len()).try_for_each(|index| verify_subgroup(op, ir, definition, index))
}

/// Checks that an op divides its lists as its text did, which has `written` values for each subgroup that it names.
/// If not, a value would silently pass to the next subgroup. Any other fault is left to the verifier.
pub(crate) fn verify_written_lengths(
    op: OpId,
    ir: &Ir,
    definition: &OpDef,
    written: &[Option<usize>],
) -> Result {
    let plainly_agrees = |(subgroup, written): (&SubgroupDef, &Option<usize>)| {
        written.is_none()
            || !matches!(subgroup.length, Length::Hook(_))
                && subgroup.length.of(op, ir).is_none_or(|length| Some(length) == *written)
    };
    if definition.subgroups.iter().zip(written).all(plainly_agrees) {
        return Ok(());
    }
    // A `length` function may rely on all this.
    if verify_inputs(op, ir, definition).and_then(|()| verify_outputs(op, ir, definition)).is_err()
    {
        return Ok(());
    }
    for (index, (subgroup, written)) in definition.subgroups.iter().zip(written).enumerate() {
        if let Some(written) = *written
            && subgroup.whole.values(op, ir).is_some()
            && let Some(length) = subgroup.length.of(op, ir)
            && length != written
        {
            let source = match subgroup.length {
                Length::Of(values) => values.slot().map(|slot| definition.slot_name(slot)),
                _ => None,
            };
            let reason = source
                .map_or("the rest of the op calls for".to_owned(), |name| format!("'{name}' has"));
            let (written, name) = (wording::count(written, "value"), subgroup.values.name);
            return Err(
                op.error(ir, format_args!("has {written} for '{name}', but {reason} {length}"))
            );
        }
        if verify_subgroup(op, ir, definition, index).is_err() {
            break;
        }
    }
    Ok(())
}

fn verify_subgroup(op: OpId, ir: &Ir, definition: &OpDef, index: usize) -> Result {
    let subgroup = &definition.subgroups[index];
    let Some(all) = subgroup.whole.values(op, ir) else { return Ok(()) };
    let (declared, range) = (&subgroup.values, range(op, ir, index, all.len()));
    let (noun, name) = match subgroup.whole {
        Whole::Operand(_) => ("operand", declared.name),
        Whole::Result(_) => ("result", declared.name),
        Whole::Region(_) => ("argument", declared.name),
    };
    let count = || wording::count(all.len(), noun);
    let has = || match subgroup.whole {
        Whole::Operand(group) => {
            format!("has {} in '{}'", count(), definition.operands[group].name)
        }
        Whole::Result(group) => {
            format!("has {} in '{}'", count(), definition.results[group].name)
        }
        Whole::Region(region) => {
            format!("region '{}' has {}", definition.regions[region].name, count())
        }
    };
    ensure!(
        range.end <= all.len(),
        op,
        ir,
        "{}, but needs {} to reach the end of '{name}'",
        has(),
        range.end
    );
    let is_last =
        definition.subgroups.get(index + 1).is_none_or(|next| next.whole != subgroup.whole);
    ensure!(!is_last || range.end == all.len(), op, ir, "{}, but takes {}", has(), range.end);
    let wanted = match declared.arity {
        Arity::Optional if range.len() > 1 => "at most one value",
        Arity::NonEmpty if range.is_empty() => "at least one value",
        _ => "",
    };
    ensure!(wanted.is_empty(), op, ir, "{noun} '{name}' must be {wanted}, but has {}", range.len());
    for ty in all[range].iter().map(|value| value.ty(ir)) {
        let (ctx, rule) = (ir.ctx(), declared.rule);
        ensure!(
            (rule.matches)(ctx, ty),
            op,
            ir,
            "{noun} '{name}' must be {}, but is '{}'",
            (rule.summary)(),
            ty.display(ctx)
        );
    }
    Ok(())
}
