//! Checks an op's parts against the arities and constraints of its declaration.

use crate::define::op::{Arity, AttrSlot, Layout, Presence, Role, ValueDef};
use crate::support::wording;
use crate::{Attribute, Error, Ir, OpDef, OpId, Result, Value, ensure};

/// Checks all but the results, so that accessors can be used and result types inferred.
pub(crate) fn verify_inputs(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    verify_attributes(op, ir, definition)?;
    verify_values(op, ir, definition, Role::Operand, op.operands(ir))?;
    verify_regions_and_successors(op, ir, definition)
}

#[inline]
pub(super) fn verify_attributes(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    let ctx = ir.ctx();
    for ((attr, value), info) in definition.attrs.iter().zip(op.slots(ir)).zip(&op.kind(ir).slots) {
        let fits = match *value {
            None => !matches!(attr.presence, Presence::Required),
            Some(value) => Some(value) == info.trusted || (attr.rule.matches)(ctx, value),
        };
        if !fits {
            return Err(wrong_attribute(op, ir, attr, *value));
        }
    }
    Ok(())
}

#[inline(never)]
pub(super) fn verify_regions_and_successors(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    let (regions, successors) = (op.regions(ir), op.successors(ir));
    if let ([region], [declared], [], []) =
        (regions, definition.regions, successors, definition.successors)
        && (declared.matches)(ir, *region)
    {
        return Ok(());
    }
    if !(regions.is_empty() && definition.regions.is_empty()) {
        verify_count(
            op,
            ir,
            "region",
            regions.len(),
            definition.regions.iter().map(|region| region.arity),
        )?;
        for (index, region) in regions.iter().enumerate() {
            let declared = &definition.regions[index.min(definition.regions.len() - 1)];
            ensure!(
                (declared.matches)(ir, *region),
                op,
                ir,
                "region '{}' must be {}",
                declared.name,
                (declared.summary)()
            );
        }
    }
    if !(successors.is_empty() && definition.successors.is_empty()) {
        verify_count(
            op,
            ir,
            "successor",
            successors.len(),
            definition.successors.iter().map(|successor| successor.1),
        )?;
    }
    Ok(())
}

#[inline]
pub(super) fn verify_outputs(op: OpId, ir: &Ir, definition: &OpDef) -> Result {
    verify_values(op, ir, definition, Role::Result, op.results(ir))
}

fn verify_count(
    op: OpId,
    ir: &Ir,
    noun: &str,
    actual: usize,
    arities: impl Iterator<Item = Arity> + Clone,
) -> Result {
    let least =
        arities.clone().filter(|arity| matches!(arity, Arity::One | Arity::NonEmpty)).count();
    let open = arities.clone().any(|arity| arity != Arity::One);
    let bound = if open { "at least " } else { "" };
    ensure!(
        actual == least || (open && actual > least),
        op,
        ir,
        "must have {bound}{}, but has {actual}",
        wording::count(least, noun)
    );
    Ok(())
}

#[inline]
fn verify_values(op: OpId, ir: &Ir, definition: &OpDef, role: Role, values: &[Value]) -> Result {
    let groups = definition.values(role);
    let layout = op.kind(ir).layout(role);
    if layout != Layout::Fixed || values.len() != groups.len() {
        return verify_groups(op, ir, groups, role, layout, values.len());
    }
    match groups
        .iter()
        .zip(values)
        .find(|(group, value)| !(group.rule.matches)(ir.ctx(), value.ty(ir)))
    {
        Some((group, value)) => Err(wrong_type(op, ir, role, group, *value)),
        None => Ok(()),
    }
}

fn verify_groups(
    op: OpId,
    ir: &Ir,
    groups: &[ValueDef],
    role: Role,
    layout: Layout,
    total: usize,
) -> Result {
    let noun = role.noun();
    if let Layout::Sized(slot) = layout {
        let sizes = verify_sizes(op, ir, slot, total, noun)?;
        ensure!(
            sizes == groups.len(),
            op,
            ir,
            "must have {} entries in '{}', but has {sizes}",
            groups.len(),
            role.sizes_name()
        );
    } else {
        verify_count(op, ir, noun, total, groups.iter().map(|group| group.arity))?;
        let variable = groups.iter().filter(|group| group.is_variable()).count();
        let equal = (total + variable - groups.len()).is_multiple_of(variable);
        ensure!(equal, op, ir, "must have variadic {noun}s of one length");
    }
    for (index, group) in groups.iter().enumerate() {
        let values = op.value_group(ir, role, index);
        let wanted = match group.arity {
            Arity::One if values.len() != 1 => "one value",
            Arity::Optional if values.len() > 1 => "at most one value",
            Arity::NonEmpty if values.is_empty() => "at least one value",
            Arity::Nested(slot) => verify_sizes(op, ir, slot, values.len(), noun).map(|_| "")?,
            _ => "",
        };
        ensure!(
            wanted.is_empty(),
            op,
            ir,
            "{noun} '{}' must be {wanted}, but has {}",
            group.name,
            values.len()
        );
        if let Some(value) =
            values.iter().find(|value| !(group.rule.matches)(ir.ctx(), value.ty(ir)))
        {
            return Err(wrong_type(op, ir, role, group, *value));
        }
    }
    Ok(())
}

/// Checks that the lengths in attribute `slot` add up to `total`, and returns how many there are.
fn verify_sizes(op: OpId, ir: &Ir, slot: usize, total: usize, noun: &str) -> Result<usize> {
    let name = || op.kind(ir).slots[slot].name.as_str(ir.ctx());
    let sizes =
        op.slots(ir)[slot].and_then(|sizes| sizes.as_i32_array(ir.ctx())).unwrap_or_default();
    ensure!(sizes.iter().all(|size| *size >= 0), op, ir, "has a negative length in '{}'", name());
    let sum: i64 = sizes.iter().map(|size| i64::from(*size)).sum();
    ensure!(
        usize::try_from(sum) == Ok(total),
        op,
        ir,
        "has {}, but '{}' adds up to {sum}",
        wording::count(total, noun),
        name()
    );
    Ok(sizes.len())
}

#[cold]
fn wrong_attribute(op: OpId, ir: &Ir, attr: &AttrSlot, value: Option<Attribute>) -> Error {
    let Some(value) = value else {
        return op.error(ir, format_args!("needs the attribute '{}'", attr.name));
    };
    let (wanted, found) = ((attr.rule.summary)(), value.display(ir.ctx()));
    op.error(ir, format_args!("attribute '{}' must be {wanted}, but is {found}", attr.name))
}

#[cold]
fn wrong_type(op: OpId, ir: &Ir, role: Role, group: &ValueDef, value: Value) -> Error {
    let (wanted, found) = ((group.rule.summary)(), value.ty(ir).display(ir.ctx()));
    op.error(
        ir,
        format_args!("{} '{}' must be {wanted}, but is '{found}'", role.noun(), group.name),
    )
}
