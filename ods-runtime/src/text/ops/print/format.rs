//! The steps that the printer of a format is made of.

mod each;

use super::{OpPrinter, RegionStyle, merged};
use crate::define::op::parts::{self, Part};
use crate::define::op::{Arity, Layout, Role, ValueDef};
use crate::text::ops::parse::{Member, Values};
use crate::{Attribute, Ir, Name, OpDef, OpId, OpKind, Region, Value};

/// Writes one op by its format.
pub struct FormatPrinter<'p, 'a, 'c> {
    printer: &'p mut OpPrinter<'a, 'c>,
    ir: &'a Ir<'c>,
    op: OpId,
    definition: &'static OpDef,
    kind: &'c OpKind,
    operands: &'a [Value],
    slots: &'a [Option<Attribute>],
}

impl<'p, 'a, 'c> FormatPrinter<'p, 'a, 'c> {
    #[inline]
    pub(super) fn new(
        printer: &'p mut OpPrinter<'a, 'c>,
        op: OpId,
        definition: &'static OpDef,
    ) -> Self {
        let ir = printer.ir;
        Self {
            ir,
            printer,
            op,
            definition,
            kind: op.kind(ir),
            operands: op.operands(ir),
            slots: op.slots(ir),
        }
    }

    /// The operand of `group`, if no group of the op varies in length.
    #[inline]
    fn fixed_operand(&self, group: usize) -> Option<Value> {
        self.operands
            .get(group)
            .copied()
            .filter(|_| self.kind.layout(Role::Operand) == Layout::Fixed)
    }

    #[inline]
    fn has_attr(&self, slot: usize) -> bool {
        self.slots[slot].is_some() && self.slots[slot] != self.kind.slots[slot].default
    }

    #[inline]
    pub(crate) fn kind(&self) -> &'c OpKind {
        self.kind
    }

    /// The op and its IR, for the arguments of a custom directive.
    pub fn subject(&self) -> (OpId, &'a Ir<'c>) {
        (self.op, self.ir)
    }

    /// The printer to hand to a custom directive.
    pub fn printer(&mut self) -> &mut OpPrinter<'a, 'c> {
        self.printer.stencils.has_directive = true;
        self.printer
    }

    /// Whether the op has this part, as the anchor of a group asks.
    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Attr(slot) => self.has_attr(slot),
            _ => parts::has(self.op, self.ir, part),
        }
    }

    /// Writes literals and spaces.
    #[inline(always)]
    pub(crate) fn text(&mut self, text: &str) {
        // Copying a known length needs no call.
        match *text.as_bytes() {
            [a] => self.printer.out.push(a),
            [a, b] => self.printer.out.extend_from_slice(&[a, b]),
            [a, b, c] => self.printer.out.extend_from_slice(&[a, b, c]),
            _ => self.printer.text(text),
        }
    }

    /// Starts a new line.
    pub fn newline(&mut self) {
        self.printer.newline();
    }

    /// Writes a group of operands.
    #[inline]
    pub(crate) fn operand(&mut self, group: usize) {
        match self.fixed_operand(group) {
            Some(value) => self.printer.value(value),
            None => self.operand_lists(group, OpPrinter::values),
        }
    }

    #[inline(never)]
    fn operand_lists(&mut self, group: usize, print: impl Fn(&mut OpPrinter<'a, 'c>, &[Value])) {
        if !matches!(self.definition.operands[group].arity, Arity::Nested(_)) {
            return print(self.printer, self.op.operand_group(self.ir, group));
        }
        self.printer.comma_separated(
            parts::nested_operands(self.op, self.ir, group),
            |printer, values| {
                printer.text("(");
                print(printer, values);
                printer.text(")");
            },
        );
    }

    /// Writes a subgroup.
    pub fn subgroup(&mut self, index: usize) {
        self.printer.values(parts::values(self.op, self.ir, Values::Subgroup(index)));
    }

    /// Writes the location of an argument, if it is there and locations are printed.
    pub fn argument_location(&mut self, index: usize) {
        if let [argument] = parts::values(self.op, self.ir, Values::Subgroup(index)) {
            self.printer.argument_location(argument.location(self.ir));
        }
    }

    /// Whether one of `values` has another type than its default.
    pub fn has_own_type(&self, values: Values) -> bool {
        parts::has_own_type(self.op, self.ir, values)
    }

    /// Writes all operands as one list.
    pub fn operands(&mut self) {
        self.printer.values(self.operands);
    }

    /// Writes the types of `values`. A single one of a known kind goes without its prefix.
    #[inline]
    pub(crate) fn types(&mut self, values: Values) {
        let declared = match values {
            Values::Operand(group) => &self.definition.operands[group],
            Values::Result(group) => &self.definition.results[group],
            Values::Subgroup(index) => &self.definition.subgroups[index].values,
            Values::Operands | Values::Results => return self.qualified_types(values),
        };
        let single = match values {
            Values::Operand(group) => self.fixed_operand(group),
            Values::Result(group) if self.kind.layout(Role::Result) == Layout::Fixed => {
                self.op.results(self.ir).get(group).copied()
            }
            _ => None,
        };
        match single {
            Some(value) if declared.rule.definition.is_none() => self.printer.ty(value.ty(self.ir)),
            _ => self.declared_types(values, declared),
        }
    }

    #[inline(never)]
    fn declared_types(&mut self, values: Values, declared: &ValueDef) {
        match (declared.arity, parts::values(self.op, self.ir, values)) {
            (Arity::One, [value]) if declared.rule.definition.is_some() => {
                self.printer.stripped_type(value.ty(self.ir))
            }
            (Arity::Nested(_), _) => self.qualified_types(values),
            (_, values) => self.printer.types_of(values),
        }
    }

    /// Writes the types of `values`, with their prefixes.
    pub fn qualified_types(&mut self, values: Values) {
        match values {
            Values::Operand(group) => self.operand_lists(group, OpPrinter::types_of),
            _ => self.printer.types_of(parts::values(self.op, self.ir, values)),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(&mut self, inputs: Values, results: Values) {
        self.printer.signature_of(
            parts::values(self.op, self.ir, inputs),
            parts::values(self.op, self.ir, results),
        );
    }

    /// Writes ` -> types`, unless there are none. A single one is in parentheses only if it `is_list`, or a function.
    pub fn arrow_type(&mut self, values: Values, is_list: bool) {
        let (ir, values) = (self.ir, parts::values(self.op, self.ir, values));
        if is_list && !values.is_empty() {
            self.printer.text(" -> (");
            self.printer.types_of(values);
            self.printer.text(")");
        } else if !values.is_empty() {
            self.printer.arrow_types(values.iter().map(|value| value.ty(ir)));
        }
    }

    /// Writes an attribute or a property.
    #[inline]
    pub(crate) fn attr(&mut self, slot: usize) {
        if let Some(value) = self.slots[slot].or(self.kind.slots[slot].default) {
            self.printer.formatted(self.definition.attrs[slot].rule.print, value);
        }
    }

    /// Writes an attribute with its prefix.
    pub fn qualified_attr(&mut self, slot: usize) {
        if let Some(value) = parts::attr(self.op, self.ir, slot) {
            (self.definition.attrs[slot].rule.print_qualified)(self.printer, value);
        }
    }

    /// What `attr-dict` holds: all that is not `shown` elsewhere, a property, or equal to its default.
    #[inline]
    fn attributes<'s>(
        &self,
        shown: &'s [usize],
    ) -> impl Iterator<Item = (Name, Attribute)> + use<'s, 'a, 'c>
    where
        'a: 's,
    {
        let (ir, op, attrs) = (self.ir, self.op, self.definition.attrs);
        let listed = move |slot| {
            !shown.contains(&slot)
                && !attrs[slot].is_property
                && parts::has(op, ir, Part::Attr(slot))
        };
        merged(ir, op, listed, op.discardable_attrs(ir).iter().copied())
    }

    #[inline]
    fn dictionary(&mut self, open: &str, shown: &[usize]) {
        let is_left = |slot| self.has_attr(slot) && shown.iter().all(|other| *other != slot);
        if (shown.len() < self.slots.len() && (0..self.slots.len()).any(is_left))
            || !self.op.discardable_attrs(self.ir).is_empty()
        {
            self.entries(open, shown);
        }
    }

    #[inline(never)]
    fn entries(&mut self, open: &str, shown: &[usize]) {
        let entries = self.attributes(shown);
        self.printer.entries(open, entries, "}");
    }

    /// Writes `attr-dict`, without the slots that are `shown` elsewhere.
    #[inline]
    pub(crate) fn attr_dict(&mut self, shown: &[usize]) {
        self.dictionary(" {", shown);
    }

    /// Writes `attr-dict-with-keyword`.
    pub fn attr_dict_with_keyword(&mut self, shown: &[usize]) {
        self.dictionary(" attributes {", shown);
    }

    /// What [`FormatPrinter::attr_dict`] would write, for a custom directive.
    pub fn attr_entries(&self, shown: &[usize]) -> Vec<(Name, Attribute)> {
        self.attributes(shown).collect()
    }

    /// What [`FormatPrinter::prop_dict`] would write, for a custom directive.
    pub fn prop_entries(&self, shown: &[usize]) -> Vec<(Name, Attribute)> {
        let listed =
            |slot| !shown.contains(&slot) && parts::has(self.op, self.ir, Part::Attr(slot));
        merged(self.ir, self.op, listed, std::iter::empty()).collect()
    }

    /// Writes `prop-dict`, without the slots that are `shown` elsewhere.
    pub fn prop_dict(&mut self, shown: &[usize]) {
        let entries = self.prop_entries(shown);
        self.printer.text(" ");
        self.printer.entries("<{", entries.into_iter(), "}>");
    }

    /// Writes `prop-list`, which has these slots.
    pub fn prop_list(&mut self, members: &[(usize, Member)]) {
        let mut before = " <";
        for &(slot, member) in members {
            let Some(value) = self.slots[slot].filter(|_| self.has_attr(slot)) else { continue };
            self.printer.text(std::mem::replace(&mut before, ", "));
            self.printer.keyword_or_string(self.definition.attrs[slot].name.as_bytes());
            if member == Member::Value || value == Attribute::FALSE {
                self.printer.text(" = ");
                self.attr(slot);
            }
        }
        if before == ", " {
            self.printer.text(">");
        }
    }

    /// Writes a region or a list of them.
    pub fn region(&mut self, group: usize) {
        self.region_list(parts::regions(self.op, self.ir, group));
    }

    /// The same where the format names the region's arguments, or asks for its implicit terminator.
    pub fn styled_region(&mut self, group: usize, shows_arguments: bool, shows_terminator: bool) {
        let style = style(shows_arguments, shows_terminator);
        self.printer.comma_separated(parts::regions(self.op, self.ir, group), |printer, region| {
            printer.region(*region, style)
        });
    }

    /// Writes all regions as one list.
    pub fn regions(&mut self) {
        self.region_list(self.op.regions(self.ir));
    }

    fn region_list(&mut self, regions: &[Region]) {
        self.printer.comma_separated(regions, |printer, region| {
            printer.region(*region, RegionStyle::FULL.without_implicit_terminator())
        });
    }

    /// Writes a successor or a list of them.
    pub fn successor(&mut self, group: usize) {
        self.printer
            .comma_separated(parts::successors(self.op, self.ir, group), |printer, block| {
                printer.successor(*block)
            });
    }

    /// Writes all successors as one list.
    pub fn successors(&mut self) {
        self.printer.comma_separated(self.op.successors(self.ir), |printer, block| {
            printer.successor(*block)
        });
    }
}

fn style(shows_arguments: bool, shows_terminator: bool) -> RegionStyle {
    let style = if shows_arguments { RegionStyle::FULL } else { RegionStyle::WITHOUT_ARGUMENTS };
    if shows_terminator { style } else { style.without_implicit_terminator() }
}
