//! The types that a format leaves out.

use std::ops::Range;

use super::{FormatParser, Values};
use crate::define::op::ties::Types;
use crate::define::op::{Slot, ValueDef};
use crate::verify::describe_sources;
use crate::{Context, Error, Result, Type};

impl FormatParser<'_, '_, '_> {
    #[inline]
    fn declared(&self, values: Values) -> Option<&'static ValueDef> {
        self.definition.group(values.slot()?)
    }

    /// Gives all of `values` the type that `build` makes, and returns whether there is such a function.
    #[inline]
    fn share_type(&mut self, values: Values, build: Option<fn(&Context) -> Type>) -> bool {
        let Some(build) = build else { return false };
        let (start, position) = (self.draft.types.len(), self.position(values));
        self.draft.types.push(build(self.parser.ctx()));
        let group = &mut self.draft.groups[position];
        (group.types, group.is_shared) = (start..start + 1, true);
        true
    }

    /// Gives `values` the type that their constraint builds, and returns whether it builds one.
    #[inline]
    pub(crate) fn build_type(&mut self, values: Values) -> bool {
        self.share_type(values, self.declared(values).and_then(|group| group.rule.build))
    }

    /// Gives `values` their default type, unless the text has given one.
    pub fn default_type(&mut self, values: Values) {
        if self.draft.groups[self.position(values)].types.is_empty() {
            self.share_type(values, self.declared(values).and_then(|group| group.default_type));
        }
    }

    /// Gives each of `values` a type of its own, where they share one, so that a trait can pass on the list.
    pub fn spread_type(&mut self, values: Values) {
        let (position, count) = (self.position(values), self.count(values));
        let (group, types) = (&mut self.draft.groups[position], &mut self.draft.types);
        if group.is_shared && !matches!(values, Values::Result(_)) {
            let start = types.len();
            types.extend(std::iter::repeat_n(types[group.types.start], count));
            (group.types, group.is_shared) = (start..types.len(), false);
        }
    }

    /// Where the types of `slot` are in the draft.
    #[inline]
    fn known_types(&mut self, slot: Slot) -> Result<Range<usize>> {
        let values = match slot {
            Slot::Operand(group) => Values::Operand(group),
            Slot::Result(group) => Values::Result(group),
            Slot::Subgroup(index) => Values::Subgroup(index),
            Slot::Attr(slot) => {
                let ty = self.op.slots[slot]
                    .or(self.op.kind().slots[slot].default)
                    .and_then(|attr| attr.ty(self.parser.ctx()));
                let name = self.definition.attrs[slot].name;
                self.draft.types.push(ty.ok_or_else(|| {
                    Error::message(format!("the attribute '{name}' must have a type"))
                })?);
                return Ok(self.draft.types.len() - 1..self.draft.types.len());
            }
        };
        Ok(self.draft.groups[self.position(values)].types.clone())
    }

    fn copy_of_types(&mut self, slot: Slot) -> Result<Types> {
        self.known_types(slot).map(|range| Types::from_slice(&self.draft.types[range]))
    }

    /// Gives `values` the types of `from`.
    #[inline]
    pub(crate) fn same_type(&mut self, values: Values, from: Slot) {
        self.step(|this| {
            let (types, position) = (this.known_types(from)?, this.position(values));
            let group = &mut this.draft.groups[position];
            (group.is_shared, group.types) = (types.len() == 1, types);
            Ok(())
        });
    }

    /// Gives `values` the types that the `TypesMatchWith` of this number computes.
    pub fn map_type(&mut self, values: Values, tie: usize) {
        self.step(|this| {
            let (ctx, tie, position) =
                (this.parser.ctx(), &this.definition.ties[tie], this.position(values));
            let Some((from, to)) = tie.mapping() else { return Ok(()) };
            let mut fault = None;
            let types = tie.apply(ctx, |slot| {
                this.copy_of_types(slot).map_err(|error| fault = Some(error)).ok()
            });
            fault.map_or(Ok(()), Err)?;
            let unneeded = || !matches!(values, Values::Result(_)) && this.count(values) == 0;
            let Some(types) = types.or_else(|| unneeded().then(Types::new)) else {
                let definition = this.definition;
                let sources = describe_sources(ctx, definition, from, |slot| {
                    this.copy_of_types(slot).unwrap_or_default()
                });
                let (op, to) = (definition.name, definition.slot_name(to));
                return Err(Error::message(format!(
                    "'{op}' has no type for '{to}' where {sources}"
                )));
            };
            let start = this.draft.types.len();
            this.draft.types.extend_from_slice(&types);
            let group = &mut this.draft.groups[position];
            (group.types, group.is_shared) =
                (start..start + types.len(), types.len() == 1 && !tie.is_ranged());
            Ok(())
        });
    }

    /// Leaves the result types to be inferred from the finished op.
    pub fn infer_types(&mut self) {
        self.pending.infers = true;
    }
}
