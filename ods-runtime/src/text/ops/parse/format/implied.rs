//! The types that a format leaves out.

use std::ops::Range;

use super::{FormatParser, Values};
use crate::define::op::{Slot, Tie};
use crate::{Error, Result};

impl FormatParser<'_, '_, '_> {
    /// Gives `values` the type that their constraint builds.
    pub fn build_type(&mut self, values: Values) {
        let declared = match values {
            Values::Result(group) => &self.definition.results[group],
            _ => &self.definition.operands[self.position(values)],
        };
        if let Some(build) = declared.rule.build {
            let (start, position) = (self.draft.types.len(), self.position(values));
            self.draft.types.push(build(self.parser.ctx()));
            let group = &mut self.draft.groups[position];
            (group.types, group.is_shared) = (start..start + 1, true);
        }
    }

    /// Where the types of `slot` are in the draft.
    #[inline]
    fn known_types(&mut self, slot: Slot) -> Result<Range<usize>> {
        let values = match slot {
            Slot::Operand(group) => Values::Operand(group),
            Slot::Result(group) => Values::Result(group),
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

    /// Gives `values` the types of `from`.
    pub fn same_type(&mut self, values: Values, from: Slot) {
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
            let tie = this.definition.ties[tie];
            let (Tie::Map(from, to, _) | Tie::MapList(from, to, _)) = tie else { return Ok(()) };
            let (source, position) = (this.known_types(from)?, this.position(values));
            let (ctx, source) = (this.parser.ctx(), &this.draft.types[source]);
            let unneeded = matches!(values, Values::Operand(_))
                && this.draft.groups[position].operands.is_empty();
            let Some(types) = tie.apply(ctx, source).or_else(|| unneeded.then(Default::default))
            else {
                let (from, to) = (this.definition.slot_name(from), this.definition.slot_name(to));
                let source = crate::values::types::quoted_types(ctx, source.iter().copied());
                return Err(Error::message(format!(
                    "'{}' has no type for '{to}' where '{from}' is {source}",
                    this.definition.name
                )));
            };
            let start = this.draft.types.len();
            this.draft.types.extend_from_slice(&types);
            let group = &mut this.draft.groups[position];
            (group.types, group.is_shared) =
                (start..start + types.len(), types.len() == 1 && matches!(tie, Tie::Map(..)));
            Ok(())
        });
    }

    /// Leaves the result types to be inferred from the finished op.
    pub fn infer_types(&mut self) {
        self.infers = true;
    }
}
