//! Splits an op's flat lists into the groups that its declaration names.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Ir, OpId, Value, narrow};
use crate::define::op::{Arity, Layout, Role};
use crate::{Attribute, Context};

impl OpId {
    /// Where group `group` stands among `total` operands or results. It is empty if the op is malformed.
    #[inline(always)]
    #[track_caller]
    fn group_range(self, ir: &Ir, role: Role, group: usize, total: usize) -> Range<usize> {
        let kind = self.kind(ir);
        let range = match kind.layout(role) {
            Layout::Fixed => group..group + 1,
            Layout::Rest(variable, others) => {
                match (total.checked_sub(others), group.cmp(&variable)) {
                    (None, _) => 0..0,
                    (_, Ordering::Less) => group..group + 1,
                    (Some(rest), Ordering::Equal) => group..group + rest,
                    (Some(rest), Ordering::Greater) => group + rest - 1..group + rest,
                }
            }
            Layout::Sized(slot) => self.sized_range(ir, slot, group).unwrap_or(0..0),
            Layout::Shared => self.shared_range(ir, role, group, total).unwrap_or(0..0),
        };
        if range.end <= total { range } else { 0..0 }
    }

    #[inline(never)]
    fn sized_range(self, ir: &Ir, slot: usize, group: usize) -> Option<Range<usize>> {
        let (mut start, sizes) =
            (0, ir.slots[ir.op(self).slots as usize + slot]?.as_i32_array(ir.ctx)?);
        for size in sizes.get(..group)? {
            start += usize::try_from(*size).ok()?;
        }
        Some(start..start + usize::try_from(*sizes.get(group)?).ok()?)
    }

    #[inline(never)]
    fn shared_range(self, ir: &Ir, role: Role, group: usize, total: usize) -> Option<Range<usize>> {
        let groups = self.definition(ir)?.values(role);
        let variable = |groups: &[crate::define::op::ValueDef]| {
            groups.iter().filter(|group| group.is_variable()).count()
        };
        let (all, before) = (variable(groups), variable(&groups[..group]));
        let each = total.checked_sub(groups.len() - all)? / all;
        let start = group - before + before * each;
        Some(start..start + if groups[group].is_variable() { each } else { 1 })
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn value_group<'i>(self, ir: &'i Ir, role: Role, group: usize) -> &'i [Value] {
        let values = match role {
            Role::Operand => self.operands(ir),
            Role::Result => self.results(ir),
        };
        &values[self.group_range(ir, role, group, values.len())]
    }

    /// The operands that the op's declaration names in position `group`: one, or any number if it is variadic.
    #[inline]
    #[track_caller]
    pub fn operand_group<'i>(self, ir: &'i Ir, group: usize) -> &'i [Value] {
        self.value_group(ir, Role::Operand, group)
    }

    /// The results that the op's declaration names in position `group`.
    #[inline]
    #[track_caller]
    pub fn result_group<'i>(self, ir: &'i Ir, group: usize) -> &'i [Value] {
        self.value_group(ir, Role::Result, group)
    }

    /// The positions of [`OpId::operand_group`] among all operands.
    #[track_caller]
    pub fn operand_group_range(self, ir: &Ir, group: usize) -> Range<usize> {
        self.group_range(ir, Role::Operand, group, self.operands(ir).len())
    }

    /// The positions of [`OpId::result_group`] among all results.
    #[track_caller]
    pub(crate) fn result_group_range(self, ir: &Ir, group: usize) -> Range<usize> {
        self.group_range(ir, Role::Result, group, self.results(ir).len())
    }

    /// Erases the operands whose numbers `chosen` picks, and keeps all segment sizes right. They should belong to
    /// groups of variable length.
    #[track_caller]
    pub fn erase_operands(self, ir: &mut Ir, chosen: impl FnMut(usize) -> bool) {
        let erased: Vec<bool> = (0..self.operands(ir).len()).map(chosen).collect();
        self.erase_marked_operands(ir, &erased);
    }

    fn erase_marked_operands(self, ir: &mut Ir, erased: &[bool]) {
        let groups = self.definition(ir).map_or(&[][..], |definition| definition.operands);
        for (group, declared) in groups.iter().enumerate() {
            if let Arity::Nested(slot) = declared.arity {
                self.shrink_sizes(ir, slot, &erased[self.operand_group_range(ir, group)]);
            }
        }
        if let Layout::Sized(slot) = self.kind(ir).layout(Role::Operand) {
            self.shrink_sizes(ir, slot, erased);
        }
        let operands = self.operands(ir).iter().zip(erased);
        let kept: Vec<Value> =
            operands.filter(|(_, erased)| !**erased).map(|(value, _)| *value).collect();
        self.set_operands(ir, &kept);
    }

    /// Takes the `erased` members out of the lengths of consecutive lists that `slot` holds.
    fn shrink_sizes(self, ir: &mut Ir, slot: usize, erased: &[bool]) {
        if let Some(sizes) = self.slots(ir)[slot] {
            let left = |list: &[bool]| {
                narrow(list.iter().filter(|erased| !**erased).count()).cast_signed()
            };
            let sizes: Vec<i32> =
                crate::ir::lists::split(ir.ctx, Some(sizes), erased).map(left).collect();
            self.set_slot(ir, slot, Some(Attribute::i32_array(ir.ctx, &sizes)));
        }
    }

    /// Replaces one group of operands, and keeps the segment sizes right.
    #[track_caller]
    pub fn set_operand_group<'c>(
        self,
        ir: &mut impl AsMut<Ir<'c>>,
        group: usize,
        values: &[Value],
    ) {
        let ir = ir.as_mut();
        let range = self.operand_group_range(ir, group);
        if range.len() == values.len() {
            for (index, &value) in range.zip(values) {
                self.set_operand(ir, index, value);
            }
            return;
        }
        let mut operands = self.operands(ir).to_vec();
        operands.splice(range, values.iter().copied());
        self.set_operands(ir, &operands);
        if let Layout::Sized(slot) = self.kind(ir).layout(Role::Operand)
            && let Some(sizes) = self.slots(ir)[slot].and_then(|sizes| sizes.as_i32_array(ir.ctx))
        {
            let mut sizes = sizes.to_vec();
            sizes[group] = narrow(values.len()).cast_signed();
            self.set_slot(ir, slot, Some(Attribute::i32_array(ir.ctx, &sizes)));
        }
    }
}

impl OpId {
    /// The name of a declared group that could not hold `counts[n]` values in place of each operand or result `n`.
    pub(crate) fn overfull_group(
        self,
        ir: &Ir,
        role: Role,
        mut counts: &[usize],
    ) -> Option<&'static str> {
        let mut groups = self.definition(ir)?.values(role).iter().enumerate();
        groups.find_map(|(group, declared)| {
            let own = counts.split_off(..self.value_group(ir, role, group).len())?;
            let fits = match (declared.arity, own.iter().sum::<usize>()) {
                (Arity::One, count) => count == 1,
                (Arity::Optional, count) => count <= 1,
                (Arity::NonEmpty, count) => count >= 1,
                (Arity::Variadic | Arity::Nested(_), _) => true,
            };
            (!fits).then_some(declared.name)
        })
    }

    /// Changes all segment sizes to what they are with `counts[n]` values in place of each operand or result `n`.
    pub(crate) fn resize_segments(self, ir: &mut Ir, role: Role, counts: &[usize]) {
        let groups = self.definition(ir).map_or(&[][..], |definition| definition.values(role));
        for (group, declared) in groups.iter().enumerate() {
            if let (Role::Operand, Arity::Nested(slot)) = (role, declared.arity) {
                let own = &counts[self.operand_group_range(ir, group)];
                self.set_slot(ir, slot, resized(ir.ctx, self.slots(ir)[slot], own));
            }
        }
        if let Layout::Sized(slot) = self.kind(ir).layout(role) {
            self.set_slot(ir, slot, resized(ir.ctx, self.slots(ir)[slot], counts));
        }
    }
}

/// The lengths of consecutive lists, if each member is replaced by as many as `counts` says.
fn resized(ctx: &Context, sizes: Option<Attribute>, counts: &[usize]) -> Option<Attribute> {
    let lists = super::lists::split(ctx, Some(sizes?), counts);
    let sizes: Vec<i32> = lists.map(|list| narrow(list.iter().sum()).cast_signed()).collect();
    Some(Attribute::i32_array(ctx, &sizes))
}
