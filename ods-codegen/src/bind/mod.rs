//! Binds the format of an op to its slots, and refuses what `mlir-tblgen` refuses.

mod clashes;
mod elements;
mod groups;
mod layout;
mod ledger;
mod types;

use self::ledger::{Ledger, Part};
use crate::checked::{CheckedOp, Format, Obligation, Requirement};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{self, Span};
use crate::model::{Fact, FormatString, Op, Slot};

/// Checks the op's format, if it has one.
pub fn check(op: Op) -> CheckedOp {
    let Some(source) = &op.format else {
        return CheckedOp { op, format: None, errors: Vec::new(), obligations: Vec::new() };
    };
    let mut binder = Binder {
        op: &op,
        source,
        ledger: Ledger::default(),
        errors: Vec::new(),
        obligations: Vec::new(),
    };
    let format = binder.format();
    let Binder { errors, obligations, .. } = binder;
    CheckedOp { op, format, errors, obligations }
}

struct Binder<'a> {
    op: &'a Op,
    source: &'a FormatString,
    ledger: Ledger,
    errors: Vec<Diagnostic>,
    obligations: Vec<Obligation>,
}

impl<'a> Binder<'a> {
    fn format(&mut self) -> Option<Format> {
        let parsed = format::parse(&self.source.text);
        parsed.errors.into_iter().for_each(|error| self.error(error));
        if parsed.garbled {
            return None;
        }

        let mut elements = self.elements(&parsed.nodes);
        self.attr_dict_is_present();
        self.every_slot_is_bound();
        let (operand_types, result_types) = self.type_sources();
        self.no_colon_after_open_attribute(&elements);
        self.no_region_after_attr_dict(&elements);
        self.clause_keywords_are_not_repeated(&elements);
        if !self.errors.is_empty() {
            return None;
        }

        layout::lay_out(self.op, &mut elements);
        let has = |part| self.ledger.place(part).is_some();
        let attributes = (0..self.op.attributes.len()).map(Slot::Attribute);
        Some(Format {
            elements,
            operand_types,
            result_types,
            shown_attributes: attributes.map(|slot| has(Part::Slot(slot))).collect(),
            all_operands: has(Part::Operands),
            all_result_types: has(Part::ResultTypes),
            has_prop_dict: has(Part::PropDict),
        })
    }

    fn error(&mut self, error: Diagnostic) {
        self.errors.push(error.in_format(self.source));
    }

    /// Gives `error` now if `holds` is known to be false, and leaves it to rustc if it is not known.
    fn require(&mut self, holds: Fact, requirement: Requirement, error: Diagnostic) {
        match holds {
            Fact::Yes => {}
            Fact::No => self.error(error),
            Fact::Deferred => self
                .obligations
                .push(Obligation { requirement, error: error.in_format(self.source) }),
        }
    }

    fn text(&self, span: Span) -> &'a str {
        span.of(&self.source.text)
    }

    fn end(&self) -> Span {
        Span::end_of(&self.source.text)
    }

    fn attr_dict_is_present(&mut self) {
        if self.ledger.is_missing(Part::AttrDict) {
            self.error(
                Diagnostic::new(Code::MissingAttrDict, "the format has no `attr-dict`")
                    .at(self.end())
                    .note("any op can be given extra attributes, and they need a place in its text")
                    .help("add `attr-dict`, usually just before the types, or `attr-dict-with-keyword` before a region"),
            );
        }
    }

    fn every_slot_is_bound(&mut self) {
        for slot in self.op.slots() {
            let part = Part::Slot(slot);
            let Some(whole) = part.whole() else { continue };
            if self.ledger.is_missing(part) && self.ledger.is_missing(whole) {
                let help = match self.op.field(slot).name.as_str() {
                    "" => format!("give it a name, or use `{}`", whole.spelling(self.op)),
                    name => format!("add `${name}` where it should be printed"),
                };
                let message = format!("{} is not in the format", self.op.describe(slot));
                self.error(Diagnostic::new(Code::NeverBound, message).at(self.end()).help(help));
            }
        }
    }
}
