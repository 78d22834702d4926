//! Follows the scripts of formats.

use super::parse::FormatParser;
use super::print::FormatPrinter;
use crate::define::op::script::{Step, malformed};

impl FormatParser<'_, '_, '_> {
    /// Takes the steps of the op's script of this number, and returns whether its last test has held.
    pub fn follow(&mut self, script: usize) -> bool {
        let (mut steps, mut holds) = (self.kind().script(script).iter(), false);
        while let Some(step) = steps.next() {
            match *step {
                Step::SkipUnless(_) if holds => {}
                Step::Skip(count) | Step::SkipUnless(count) => {
                    steps = steps.as_slice()[count..].iter()
                }
                Step::Text(keyword) => self.keyword(keyword),
                Step::Operand(group) => self.operand(group),
                Step::Operands => self.operands(),
                Step::Subgroup(index) => self.subgroup(index),
                Step::ArgumentLocation(index) => self.argument_location(index),
                Step::Attr(slot) => self.attr(slot),
                Step::QualifiedAttr(slot) => self.qualified_attr(slot),
                Step::AttrDict(_) => self.attr_dict(),
                Step::AttrDictWithKeyword(_) => self.attr_dict_with_keyword(),
                Step::PropDict(ref shown) => self.prop_dict(shown),
                Step::Types(values) => self.types(values),
                Step::QualifiedTypes(values) => self.qualified_types(values),
                Step::FunctionalType(inputs, results) => self.functional_type(inputs, results),
                Step::ArrowType { values, .. } => self.arrow_type(values),
                Step::Region(group) => self.region(group),
                Step::Regions => self.regions(),
                Step::Successor(group) => self.successor(group),
                Step::Successors => self.successors(),
                Step::Token(token) => self.token(token),
                Step::Flag(slot) => self.flag(slot),
                Step::LeaveLastComma => self.leave_last_comma(),
                Step::BuildType(values) => holds = self.build_type(values),
                Step::DefaultType(values) => self.default_type(values),
                Step::SpreadType(values) => self.spread_type(values),
                Step::SameType(values, from) => self.same_type(values, from),
                Step::MapType(values, tie) => self.map_type(values, tie),
                Step::InferTypes => self.infer_types(),
                Step::Eat(token) => holds = self.eat(token),
                Step::EatKeyword(keyword) => holds = self.eat_keyword(keyword),
                Step::At(token) => holds = self.at(token),
                Step::AtKeyword(keyword) => holds = self.at_keyword(keyword),
                Step::AtAttr(slot) => holds = self.at_attr(slot),
                Step::AtType => holds = self.at_type(),
                Step::Newline | Step::Has(_) | Step::HasOwnType(_) => malformed(),
            }
        }
        holds
    }
}

impl FormatPrinter<'_, '_, '_> {
    /// Takes the steps of the op's script of this number, and returns whether one of its last tests has held.
    pub fn follow(&mut self, script: usize) -> bool {
        let (mut steps, mut holds) = (self.kind().script(script).iter(), false);
        while let Some(step) = steps.next() {
            match *step {
                Step::SkipUnless(_) if holds => holds = false,
                Step::Skip(count) | Step::SkipUnless(count) => {
                    steps = steps.as_slice()[count..].iter()
                }
                Step::Text(text) => self.text(text),
                Step::Operand(group) => self.operand(group),
                Step::Operands => self.operands(),
                Step::Subgroup(index) => self.subgroup(index),
                Step::ArgumentLocation(index) => self.argument_location(index),
                Step::Attr(slot) => self.attr(slot),
                Step::QualifiedAttr(slot) => self.qualified_attr(slot),
                Step::AttrDict(ref shown) => self.attr_dict(shown),
                Step::AttrDictWithKeyword(ref shown) => self.attr_dict_with_keyword(shown),
                Step::PropDict(ref shown) => self.prop_dict(shown),
                Step::Types(values) => self.types(values),
                Step::QualifiedTypes(values) => self.qualified_types(values),
                Step::FunctionalType(inputs, results) => self.functional_type(inputs, results),
                Step::ArrowType { values, is_list } => self.arrow_type(values, is_list),
                Step::Region(group) => self.region(group),
                Step::Regions => self.regions(),
                Step::Successor(group) => self.successor(group),
                Step::Successors => self.successors(),
                Step::Newline => self.newline(),
                Step::Has(part) => holds = holds || self.has(part),
                Step::HasOwnType(values) => holds = self.has_own_type(values),
                _ => malformed(),
            }
        }
        holds
    }
}
