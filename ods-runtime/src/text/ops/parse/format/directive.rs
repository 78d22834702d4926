//! Hands what was read earlier to a custom directive, and stores what the directive returns.

use super::{
    Arity, AttrConstraint, Attribute, Block, Error, FormatParser, Group, Name, Operand, Region,
    Result, Type, Values,
};

/// Takes the only item, for a `ref` to something single.
///
/// # Errors
/// If it stood in an optional group that was left out.
pub fn only<T>(items: impl IntoIterator<Item = T>) -> Result<T> {
    items
        .into_iter()
        .next()
        .ok_or_else(|| Error::message("this depends on a part of the op that was left out"))
}

impl<'a> FormatParser<'_, 'a, '_> {
    /// Stores a group of operands.
    pub fn set_operands(&mut self, values: Values, operands: &[Operand]) {
        let (start, group) = (self.draft.operands.len(), self.position(values));
        self.draft.operands.extend_from_slice(operands);
        self.draft.groups[group].operands = start..self.draft.operands.len();
    }

    /// Stores a group of lists of operands.
    pub fn set_nested_operands(&mut self, group: usize, lists: &[Vec<Operand>]) {
        self.set_operands(Values::Operand(group), &lists.concat());
        if let Arity::Nested(slot) = self.definition.operands[group].arity {
            let sizes: Vec<i32> =
                lists.iter().map(|list| crate::ir::narrow(list.len()).cast_signed()).collect();
            self.op.slots[slot] = Some(Attribute::i32_array(self.parser.ctx(), &sizes));
        }
    }

    /// Stores the types of `values`.
    pub fn set_types(&mut self, values: Values, types: &[Type]) {
        let (start, position) = (self.draft.types.len(), self.position(values));
        self.draft.types.extend_from_slice(types);
        self.draft.groups[position].types = start..self.draft.types.len();
    }

    /// Stores an attribute.
    pub fn set_attr<C: AttrConstraint>(&mut self, slot: usize, value: Option<&C::Value>) {
        if let Some(value) = value {
            self.op.slots[slot] = Some(C::build(self.parser.ctx(), C::as_view(value)));
        }
    }

    /// Stores in `slot` what was read for the attribute `from`.
    pub fn copy_attr(&mut self, slot: usize, from: usize) {
        self.op.slots[slot] = self.op.slots[from].or(self.op.kind().slots[from].default);
    }

    /// What the function of an `implied` returned. It read no text, so a failure is the whole op's.
    ///
    /// # Errors
    /// If it failed.
    pub fn implied<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(self.op.location()))
    }

    /// Stores a group of regions.
    pub fn set_regions(&mut self, group: usize, regions: &[Region]) {
        self.draft.regions.extend(regions.iter().map(|region| (group, *region)));
    }

    /// Stores a group of successors.
    pub fn set_successors(&mut self, group: usize, blocks: &[Block]) {
        self.draft.successors.extend(blocks.iter().map(|block| (group, *block)));
    }

    /// Stores the entries of `attr-dict`.
    ///
    /// # Errors
    /// If the op has one of them already.
    pub fn set_attributes(&mut self, entries: &[(Name, Attribute)]) -> Result {
        self.parser.add_attributes(self.op, entries, false)
    }

    /// Stores the entries of `prop-dict`.
    ///
    /// # Errors
    /// If one is unknown, or is `shown` elsewhere in the format.
    pub fn set_properties(&mut self, shown: &[usize], entries: &[(Name, Attribute)]) -> Result {
        let (ctx, kind) = (self.parser.ctx(), self.op.kind());
        for &(name, value) in entries {
            let slot = kind.slot_for_entry(ctx, name, true).filter(|slot| !shown.contains(slot));
            let unknown = || {
                Error::message(format!(
                    "'{}' takes no property '{}' here",
                    kind.name(),
                    name.as_str(ctx)
                ))
            };
            self.op.slots[slot.ok_or_else(unknown)?] = Some(value);
        }
        Ok(())
    }

    /// The operands that were read for `values`.
    pub fn read_operands(&self, values: Values) -> Vec<Operand> {
        let of = |group: &Group| &self.draft.operands[group.operands.clone()];
        match of(&self.draft.groups[self.position(values)]) {
            // They may have been read group by group.
            [] if values == Values::Operands => self.draft.groups[..self.definition.operands.len()]
                .iter()
                .flat_map(of)
                .copied()
                .collect(),
            operands => operands.to_vec(),
        }
    }

    /// The types that were read for `values`.
    pub fn read_types_of(&self, values: Values) -> Vec<Type> {
        self.draft.types[self.draft.groups[self.position(values)].types.clone()].to_vec()
    }

    /// Splits `items` as the operands of `group` are split.
    pub fn split<T: Clone>(&self, group: usize, items: &[T]) -> Vec<Vec<T>> {
        let Arity::Nested(slot) = self.definition.operands[group].arity else { return Vec::new() };
        crate::ir::lists::split(self.parser.ctx(), self.op.slots[slot], items)
            .map(<[T]>::to_vec)
            .collect()
    }

    /// The attribute that was read for `slot`, or else its default.
    pub fn read_attr<C: AttrConstraint>(&self, slot: usize) -> Option<C::View<'a>> {
        C::view(self.parser.ctx(), self.op.slots[slot].or(self.op.kind().slots[slot].default)?)
    }

    /// Whether the unit attribute in `slot` was read.
    pub fn read_flag(&self, slot: usize) -> bool {
        self.op.slots[slot].is_some()
    }

    /// The discardable attributes that were read.
    pub fn read_attributes(&self) -> Vec<(Name, Attribute)> {
        self.op.discardable.clone()
    }

    /// The regions that were read for `group`, or all of them.
    pub fn read_regions_of(&self, group: Option<usize>) -> Vec<Region> {
        of_group(&self.draft.regions, group)
    }

    /// The successors that were read for `group`, or all of them.
    pub fn read_successors_of(&self, group: Option<usize>) -> Vec<Block> {
        of_group(&self.draft.successors, group)
    }
}

pub(super) fn of_group<T: Copy>(items: &[(usize, T)], group: Option<usize>) -> Vec<T> {
    items
        .iter()
        .filter(|(other, _)| group.is_none_or(|group| group == *other))
        .map(|(_, item)| *item)
        .collect()
}
