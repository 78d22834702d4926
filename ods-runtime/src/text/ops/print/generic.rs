//! The generic form, which shows any op whole.

use super::{OpPrinter, RegionStyle, merged};
use crate::OpId;

impl OpPrinter<'_, '_> {
    #[inline(never)]
    pub(super) fn generic(&mut self, op: OpId) {
        if self.is_collecting() {
            return self.collect_generic(op);
        }
        let ir = self.ir;
        match op.definition(ir) {
            Some(definition) if op.kind(ir).is_plain => {
                self.text("\"");
                self.text(definition.name);
                self.text("\"");
            }
            _ => self.text.string(op.kind(ir).name.as_bytes(ir.ctx())),
        }
        self.text("(");
        self.values(op.operands(ir));
        self.text(")");
        if !op.successors(ir).is_empty() {
            self.text("[");
            self.comma_separated(op.successors(ir), |printer, block| printer.successor(*block));
            self.text("]");
        }
        if let Some(properties) = op.opaque_properties(ir) {
            self.text(" <");
            self.attribute(properties);
            self.text(">");
        }
        let attrs = op.definition(ir).map_or(&[][..], |definition| definition.attrs);
        let is_mixed = attrs.iter().any(|attr| attr.is_in_dictionary);
        match is_mixed {
            true => self.entries(
                " <{",
                merged(ir, op, |slot| !attrs[slot].is_in_dictionary, std::iter::empty()),
                "}>",
            ),
            false => self.entries(" <{", op.inherent_attrs(ir), "}>"),
        }
        if !op.regions(ir).is_empty() {
            self.text(" (");
            self.comma_separated(op.regions(ir), |printer, region| {
                printer.region(*region, RegionStyle::GENERIC)
            });
            self.text(")");
        }
        let discardable = op.discardable_attrs(ir).iter().copied();
        match is_mixed {
            true => self.entries(
                " {",
                merged(ir, op, |slot| attrs[slot].is_in_dictionary, discardable),
                "}",
            ),
            false => self.entries(" {", discardable, "}"),
        }
        self.text(" : ");
        self.signature_of(op.operands(ir), op.results(ir));
    }

    /// Meets what may get an alias in the order that MLIR does, which decides their numbers. Properties get none.
    fn collect_generic(&mut self, op: OpId) {
        let ir = self.ir;
        op.regions(ir).iter().for_each(|region| self.region(*region, RegionStyle::GENERIC));
        self.types_of(op.operands(ir));
        self.types_of(op.results(ir));
        let is_attribute = |slot: usize| {
            op.definition(ir).is_some_and(|definition| !definition.attrs[slot].is_property)
        };
        merged(ir, op, is_attribute, op.discardable_attrs(ir).iter().copied())
            .for_each(|(_, value)| self.attribute(value));
    }
}
