//! Binds a format to the slots of its declaration, and refuses what `mlir-tblgen` refuses.

mod clashes;
mod directives;
mod each;
mod elements;
mod forms;
mod groups;
mod layout;
mod ledger;
mod parameters;
mod subgroups;
mod types;

use self::ledger::{Ledger, Part};
use crate::Span;
use crate::checked::{AttrForm, Format, Obligation, Requirement};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Declaration, Fact, Slot};
use crate::syntax::{Node, Parsed};

/// The outcome of binding.
pub(crate) struct Bound {
    /// There is none if there are errors.
    pub format: Option<Format>,
    /// Those of parsing too.
    pub errors: Vec<Diagnostic>,
    pub obligations: Vec<Obligation>,
}

/// Binds the tree that was `parsed` from `source`.
pub(crate) fn bind(declaration: &Declaration, source: &str, parsed: Parsed) -> Bound {
    let (ledger, errors, obligations, place, terminators, postponed) = Default::default();
    let mut binder = Binder {
        declaration,
        source,
        ledger,
        errors,
        obligations,
        place,
        terminators,
        enums: Vec::new(),
        postponed,
    };
    let format = binder.format(parsed);
    Bound { format, errors: binder.errors, obligations: binder.obligations }
}

struct Binder<'a> {
    declaration: &'a Declaration,
    source: &'a str,
    ledger: Ledger,
    errors: Vec<Diagnostic>,
    obligations: Vec<Obligation>,
    place: Place,
    terminators: Vec<(usize, Option<Slot>)>,
    /// The attributes in `enum(…)` and `quoted-enum(…)`.
    enums: Vec<(usize, AttrForm)>,
    /// The arguments of directives that wait for the end of the op, each with whether it is a `later`.
    postponed: Vec<(Part, Span, bool)>,
}

/// What the element that is being bound stands in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Format,
    /// An optional group or a clause.
    Branch,
    /// The `each` that has this span, or a group in it.
    Row(Span),
}

impl<'a> Binder<'a> {
    fn format(&mut self, parsed: Parsed) -> Option<Format> {
        parsed.errors.into_iter().for_each(|error| self.error(error));
        if parsed.garbled {
            return None;
        }

        let mut elements = self.elements(&parsed.nodes);
        self.bind_postponed();
        self.attr_dict_is_present();
        let divided = self.divided_wholes();
        self.every_slot_is_bound(&divided);
        let types = self.type_sources(&divided);
        if self.declaration.is_op() {
            self.no_colon_after_open_attribute(&elements);
            self.no_region_after_attr_dict(&elements);
            self.clause_keywords_are_not_repeated(&elements);
        } else {
            self.every_parameter_is_bound();
            self.no_comma_after_open_struct(&elements);
        }
        if !self.errors.is_empty() {
            return None;
        }

        layout::lay_out(self.declaration, &mut elements);
        let has = |part| self.ledger.place(part).is_some();
        let attributes = (0..self.declaration.attributes.len()).map(Slot::Attribute);
        let format = Format {
            forms: self.forms(&elements),
            typed_arguments: layout::typed_arguments(self.declaration, &elements),
            elements,
            operand_types: types.operands,
            result_types: types.results,
            subgroup_types: types.subgroups,
            chained: types.chained,
            typed_in_parts: types.typed_in_parts,
            divided,
            terminators: self.terminators.clone(),
            shown_attributes: attributes.map(|slot| has(Part::Slot(slot))).collect(),
            all_operands: has(Part::Operands),
            all_result_types: has(Part::ResultTypes),
            has_prop_dict: has(Part::PropDict),
            lookaheads: Vec::new(),
        };
        self.arguments_come_first(&format);
        self.errors.is_empty().then_some(format)
    }

    /// Binds what `bind` does as if it stood in `place`. All that is in an `each` stays there.
    fn within<T>(&mut self, place: Place, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.place;
        if !matches!(outer, Place::Row(_)) {
            self.place = place;
        }
        let bound = bind(self);
        self.place = outer;
        bound
    }

    /// Refuses `node`, which is called `name`, if the verdict is to be that of `mlir-tblgen`.
    fn is_allowed_beyond_ods(&mut self, node: &Node, name: &str) -> Option<()> {
        if self.declaration.goes_beyond_ods {
            return Some(());
        }
        let message = format!("`{name}` is not a directive of MLIR 22");
        let help = "a format in Rust may use it; in TableGen, write a `custom` directive";
        self.refuse(node, Code::UnknownDirective, message, help)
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
        span.of(self.source)
    }

    fn end(&self) -> Span {
        Span::end_of(self.source)
    }

    fn attr_dict_is_present(&mut self) {
        if self.declaration.is_op() && self.ledger.is_missing(Part::AttrDict) {
            self.error(
                Diagnostic::new(Code::MissingAttrDict, "the format has no `attr-dict`")
                    .at(self.end())
                    .note("any op can be given extra attributes, and they need a place in its text")
                    .help("add `attr-dict`, usually just before the types, or `attr-dict-with-keyword` \
                        before a region"),
            );
        }
    }

    fn every_slot_is_bound(&mut self, divided: &[Slot]) {
        // The subgroups of a list of operands stand for it.
        let is_whole = |slot: &Slot| !(matches!(slot, Slot::Operand(_)) && divided.contains(slot));
        for slot in self.declaration.slots().filter(is_whole) {
            let part = Part::Slot(slot);
            let Some(whole) = part.whole() else { continue };
            if self.ledger.is_missing(part) && self.ledger.is_missing(whole) {
                let help = match self.declaration.field(slot).name.as_str() {
                    "" => format!("give it a name, or use `{}`", whole.spelling(self.declaration)),
                    name => format!("add `${name}` where it should be printed"),
                };
                let message = format!("{} is not in the format", self.declaration.describe(slot));
                self.error(Diagnostic::new(Code::NeverBound, message).at(self.end()).help(help));
            }
        }
    }
}
