//! Checks the named parts of lists of operands, and the named arguments of regions.

use crate::define::op::subgroups::{Whole, range};
use crate::define::op::{Arity, OpDef};
use crate::support::wording;
use crate::{Ir, OpId, Result, ensure};

/// They are checked in order, since the length of one may be read off an earlier one.
pub(crate) fn verify_subgroups(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    for (index, subgroup) in definition.subgroups.iter().enumerate() {
        let Some(all) = subgroup.whole.values(op, ir) else { continue };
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
        ensure!(
            wanted.is_empty(),
            op,
            ir,
            "{noun} '{name}' must be {wanted}, but has {}",
            range.len()
        );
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
    }
    Ok(())
}
