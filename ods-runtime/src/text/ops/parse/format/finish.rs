//! Turns what was read, in the order of the text, into an op.

use super::FormatParser;
use crate::define::op::{Arity, Layout, Role};
use crate::{Attribute, Region, Result};

impl FormatParser<'_, '_, '_> {
    /// Moves the draft into the op, in the order of its declaration.
    #[inline]
    pub(super) fn finish(&mut self) -> Result {
        self.finish_operands()?;
        let (definition, draft, op) = (self.definition, &mut *self.draft, &mut **self.op);
        let all = &draft.groups[draft.groups.len() - 1];
        if !all.types.is_empty() {
            op.result_types.extend_from_slice(&draft.types[all.types.clone()]);
        } else if !self.pending.infers {
            for group in &draft.groups[definition.operands.len()..][..definition.results.len()] {
                draft.types[group.types.clone()].iter().for_each(|ty| op.result_types.push(*ty));
                if op.kind.has_segment_sizes() {
                    op.result_groups.push(crate::ir::narrow(group.types.len()).cast_signed());
                }
            }
        }
        if !(definition.regions.is_empty() && draft.successors.is_empty()) {
            self.finish_regions_and_successors();
        }
        Ok(())
    }

    #[inline(never)]
    fn finish_regions_and_successors(&mut self) {
        let (definition, draft, op) = (self.definition, &mut *self.draft, &mut *self.op);
        if !definition.regions.is_empty() {
            draft.regions.sort_by_key(|(group, _)| *group);
            let mut regions = draft.regions.drain(..).peekable();
            for (group, declared) in definition.regions.iter().enumerate() {
                // The region of an optional group that was left out is empty.
                if declared.arity == Arity::One
                    && regions.peek().is_none_or(|(next, _)| *next != group && *next != usize::MAX)
                {
                    op.regions.push(Region::new(self.parser.ir));
                }
                op.regions.extend(
                    regions
                        .next_if(|(next, _)| *next == group || *next == usize::MAX)
                        .map(|(_, region)| region),
                );
            }
            op.regions.extend(regions.map(|(_, region)| region));
        }
        if !draft.successors.is_empty() {
            draft.successors.sort_by_key(|(group, _)| *group);
            op.successors.extend(draft.successors.drain(..).map(|(_, block)| block));
        }
    }

    #[inline]
    fn finish_operands(&mut self) -> Result {
        let (definition, draft, op) = (self.definition, &*self.draft, &mut *self.op);
        let (groups, all) =
            (&draft.groups[..definition.operands.len()], &draft.groups[draft.groups.len() - 2]);
        if op.kind.layout(Role::Operand) != Layout::Fixed {
            for (group, declared) in groups.iter().zip(definition.operands) {
                if let Arity::Nested(slot) = declared.arity {
                    op.slots[slot]
                        .get_or_insert_with(|| Attribute::i32_array(self.parser.ctx(), &[]));
                }
                op.operand_groups.push(crate::ir::narrow(group.operands.len()).cast_signed());
            }
        }
        if !all.operands.is_empty() || !all.types.is_empty() {
            return self.finish_flat_operands();
        }
        for group in groups {
            let (operands, types) =
                (&draft.operands[group.operands.clone()], &draft.types[group.types.clone()]);
            if let ([operand], [ty]) = (operands, types) {
                let value = self.parser.resolve(*operand, *ty)?;
                op.operands.push(value);
            } else if group.is_shared {
                for operand in operands {
                    let value = self.parser.resolve(*operand, types[0])?;
                    op.operands.push(value);
                }
            } else {
                self.parser.resolve_into(operands, types, &mut op.operands)?;
            }
        }
        Ok(())
    }

    /// The operands, their types, or both were one list.
    #[inline(never)]
    fn finish_flat_operands(&mut self) -> Result {
        let (definition, draft, op) = (self.definition, &mut *self.draft, &mut *self.op);
        let (groups, all) =
            (&draft.groups[..definition.operands.len()], &draft.groups[draft.groups.len() - 2]);
        let (mut operands, mut types) = (all.operands.clone(), all.types.clone());
        if operands.is_empty() {
            operands.start = draft.operands.len();
            groups
                .iter()
                .for_each(|group| draft.operands.extend_from_within(group.operands.clone()));
            operands.end = draft.operands.len();
        } else {
            op.operand_groups.clear();
        }
        if types.is_empty() {
            let stretches = |index: usize| {
                groups[index].is_shared && definition.values(Role::Operand)[index].is_variable()
            };
            let fixed: usize = (0..groups.len())
                .filter(|index| !stretches(*index))
                .map(|index| groups[index].types.len())
                .sum();
            let each = operands.len().saturating_sub(fixed)
                / (0..groups.len()).filter(|index| stretches(*index)).count().max(1);
            types.start = draft.types.len();
            for (index, group) in groups.iter().enumerate() {
                (0..if stretches(index) { each } else { 1 })
                    .for_each(|_| draft.types.extend_from_within(group.types.clone()));
            }
            types.end = draft.types.len();
        }
        self.parser.resolve_into(&draft.operands[operands], &draft.types[types], &mut op.operands)
    }
}
