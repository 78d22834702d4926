//! What may open, anchor and stand inside an optional group or a clause of an `oilist`.

use super::elements::is_faulty;
use super::{Binder, Place};
use crate::Span;
use crate::checked::{Argument, ArgumentKind, Clause, Element, ElementKind, Group, TypeList};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Language, Slot};
use crate::syntax::{self, Node};

impl Binder<'_> {
    pub(super) fn group(&mut self, group: &syntax::Group) -> Group {
        let (then, otherwise) = self.within(Place::Branch, |binder| {
            (binder.elements(&group.then), binder.elements(&group.otherwise))
        });
        let inverted = group.anchor.is_some_and(|index| index >= then.len());
        let anchor = group.anchor.and_then(|index| then.iter().chain(&otherwise).nth(index));
        let own_type = anchor.and_then(|anchor| self.defaulted_type(anchor));
        // Values in the group itself must be printed, whatever their type.
        let holds_values = |slot: Slot| {
            let mut found = false;
            for element in then.iter().chain(&otherwise) {
                element.walk(&mut |inner| found |= inner.bound_slots().contains(&slot));
            }
            found
        };
        let own_type = own_type
            .filter(|&slot| !(self.declaration.arity(slot).is_variable() && holds_values(slot)));
        let anchor_span = anchor.map(|anchor| anchor.span).unwrap_or_default();
        let anchor = anchor.filter(|_| own_type.is_none()).map(anchor_slots).unwrap_or_default();
        let group = Group { then, otherwise, anchor, own_type, anchor_span, inverted };
        if matches!(self.place, Place::Row(_)) {
            self.group_in_row(&group);
        } else if self.declaration.is_op() {
            self.group_of_op(&group);
        } else {
            self.group_of_parameters(&group);
        }
        group
    }

    /// The values whose type `element` is, if that has a default. In a row, a type stands for one list of many.
    fn defaulted_type(&self, element: &Element) -> Option<Slot> {
        let ElementKind::Type { of, .. } = element.kind else { return None };
        let value = self.declaration.value(of.slot()?)?;
        of.slot().filter(|_| {
            value.has_default_type
                && !(value.arity.is_variable() && matches!(self.place, Place::Row(_)))
        })
    }

    fn group_of_op(&mut self, group: &Group) {
        let before = self.errors.len();
        for element in group.then.iter().chain(&group.otherwise) {
            // `mlir-tblgen` does not judge an anchor in the second branch.
            if element.span == group.anchor_span && group.own_type.is_some() {
                continue;
            } else if element.span == group.anchor_span && !group.inverted {
                self.can_anchor(element);
            } else {
                self.can_be_in_group(element);
            }
        }
        let opener = &group.then[group.guard()];
        let mut blamed = self.errors[before..].iter().flat_map(|error| error.labels.first());
        if !blamed.any(|label| label.span == opener.span) {
            self.can_open_group(opener);
        }
    }

    pub(super) fn can_open_group(&mut self, opener: &Element) {
        if opener.slot().is_none()
            && !matches!(
                opener.kind,
                ElementKind::Literal(_) | ElementKind::Custom(_) | ElementKind::Each(_)
            )
        {
            self.error(
                Diagnostic::new(
                    Code::GroupOpener,
                    "an optional group must start with a literal, a \
                    variable or a `custom` directive",
                )
                .at(opener.span)
                .note("the parser tries the first element to learn whether the group is there")
                .help("put a literal before it, inside the group, as in (`:` type($x)^)?"),
            );
        }
    }

    fn can_anchor(&mut self, anchor: &Element) {
        match &anchor.kind {
            _ if is_faulty(anchor) => {}
            ElementKind::Attribute { index, .. } => self.attribute_can_anchor(*index, anchor.span),
            ElementKind::Custom(custom) => {
                for argument in custom.arguments.iter().filter(|argument| !argument.is_ref) {
                    self.argument_can_anchor(argument);
                }
            }
            ElementKind::Literal(_) | ElementKind::Whitespace(_) | ElementKind::Group(_) => self
                .error(
                    Diagnostic::new(
                        Code::BadAnchor,
                        "only a variable, a type or a `custom` directive can anchor a group",
                    )
                    .at(anchor.span)
                    .help(
                        "move the `^` to a variable; for a keyword that is there or not, add a \
                        `UnitAttr`: (`fast` $fast^)?",
                    ),
                ),
            _ => self.can_be_in_group(anchor),
        }
    }

    fn attribute_can_anchor(&mut self, index: usize, span: Span) {
        let (attribute, what) = (
            &self.declaration.attributes[index],
            self.declaration.describe(Slot::Attribute(index)),
        );
        let (message, help) = if attribute.presence.is_required() {
            (
                format!("{what} is always present, so it cannot anchor a group"),
                "make it optional, give it a default, or take it out of the group",
            )
        } else if !attribute.facts.optional_parser {
            (
                format!("{what} has no optional parser, so it cannot anchor a group"),
                "give the property an `optionalParser`",
            )
        } else {
            return;
        };
        self.error(Diagnostic::new(Code::BadAnchor, message).at(span).help(help));
    }

    fn argument_can_anchor(&mut self, argument: &Argument) {
        match argument.kind {
            ArgumentKind::Slot(Slot::Attribute(index)) => {
                self.attribute_can_anchor(index, argument.span)
            }
            ArgumentKind::Slot(slot @ (Slot::Operand(_) | Slot::Subgroup(_))) => {
                self.value_can_be_absent(slot, argument.span)
            }
            ArgumentKind::Slot(Slot::Region(_)) => {}
            ArgumentKind::Type(list) => self.types_can_be_absent(list, argument.span),
            _ => self.error(
                Diagnostic::new(
                    Code::BadAnchor,
                    "a `custom` directive with this argument cannot anchor a group",
                )
                .at(argument.span)
                .note(
                    "the group is printed if any argument is present, and this one is never absent",
                )
                .help("move the `^` to a variable, or remove the argument"),
            ),
        }
    }

    fn can_be_in_group(&mut self, element: &Element) {
        match element.kind {
            ElementKind::Operand(index) => {
                self.value_can_be_absent(Slot::Operand(index), element.span)
            }
            ElementKind::Subgroup(index) => {
                self.value_can_be_absent(Slot::Subgroup(index), element.span)
            }
            ElementKind::Type { of, .. } | ElementKind::ArrowType { of, .. } => {
                self.types_can_be_absent(of, element.span)
            }
            ElementKind::Each(_) => {
                for slot in element.shown_attributes().into_iter().map(Slot::Attribute) {
                    self.value_can_be_absent(slot, element.span);
                }
            }
            ElementKind::FunctionalType { inputs, results } => {
                let before = self.errors.len();
                self.types_can_be_absent(inputs, element.span);
                if self.errors.len() == before {
                    self.types_can_be_absent(results, element.span);
                }
            }
            ElementKind::Successor(_)
            | ElementKind::Operands
            | ElementKind::Regions
            | ElementKind::Successors
            | ElementKind::AttrDict { .. }
            | ElementKind::PropDict
            | ElementKind::PropList
            | ElementKind::Oilist(_) => self.never_in_group(element.span),
            _ => {}
        }
    }

    fn never_in_group(&mut self, span: Span) {
        self.error(
            Diagnostic::new(Code::GroupMember, "this cannot be inside an optional group")
                .at(span)
                .note(
                    "a group holds literals, attributes, regions, `custom` directives, and values \
                    that can be absent with their types",
                )
                .help("move it out of the group"),
        );
    }

    fn types_can_be_absent(&mut self, list: TypeList, span: Span) {
        match list.slot() {
            Some(slot) => self.value_can_be_absent(slot, span),
            None => self.never_in_group(span),
        }
    }

    fn value_can_be_absent(&mut self, slot: Slot, span: Span) {
        self.slot_can_be_absent(slot, span, Code::GroupMember, "an optional group");
    }

    fn slot_can_be_absent(&mut self, slot: Slot, span: Span, code: Code, place: &str) {
        if self.declaration.arity(slot).is_variable() {
            return;
        }
        let message = format!(
            "{} is always present, so it cannot be inside {place}",
            self.declaration.describe(slot)
        );
        // A value and its type in the same group are one mistake.
        if !self.errors.iter().any(|error| error.message == message) {
            let other = if matches!(slot, Slot::Attribute(_)) {
                "give it a default"
            } else if self.text(span).contains("type(")
                && code == Code::GroupMember
                && self.declaration.language == Language::Rust
            {
                "give it a `default_type` and put the `^` on its type"
            } else {
                "make it a list"
            };
            self.error(
                Diagnostic::new(code, message)
                    .at(span)
                    .help(format!("move it out, make it optional, or {other}")),
            );
        }
    }

    pub(super) fn oilist(
        &mut self,
        separator: Option<&Node>,
        clauses: &[Vec<Node>],
    ) -> Vec<Clause> {
        let separator = separator.map(|literal| self.element(literal));
        clauses
            .iter()
            .filter_map(|nodes| nodes.split_first())
            .map(|(keyword, rest)| self.clause(separator.clone(), keyword, rest))
            .collect()
    }

    fn clause(&mut self, separator: Option<Element>, keyword: &Node, rest: &[Node]) -> Clause {
        let (keyword, elements) =
            self.within(Place::Branch, |binder| (binder.element(keyword), binder.elements(rest)));
        let mut variables = Vec::new();
        elements.iter().for_each(|element| {
            element.walk(&mut |element| clause_variables(element, &mut variables))
        });
        for &(slot, span) in &variables {
            self.can_be_in_clause(slot, span);
        }
        Clause {
            separator,
            keyword,
            elements,
            anchor: variables.into_iter().map(|(slot, _)| slot).collect(),
        }
    }

    fn can_be_in_clause(&mut self, slot: Slot, span: Span) {
        match slot {
            Slot::Region(_) => {}
            Slot::Successor(_) => self.error(
                Diagnostic::new(Code::ClauseMember, "a successor cannot be inside an `oilist`")
                    .at(span)
                    .help("move it out of the `oilist`"),
            ),
            _ => self.slot_can_be_absent(slot, span, Code::ClauseMember, "an `oilist`"),
        }
    }
}

/// The slots whose presence makes an anchor present.
fn anchor_slots(anchor: &Element) -> Vec<Slot> {
    let mut slots = match anchor.kind {
        // As in MLIR, only the inputs count.
        ElementKind::FunctionalType { inputs, .. } => inputs.slot().into_iter().collect(),
        _ => anchor.shown_slots(),
    };
    slots.dedup();
    slots
}

/// The variables that make a clause print. As in MLIR, those in `type(...)` and `ref(...)` do not count.
fn clause_variables(element: &Element, variables: &mut Vec<(Slot, Span)>) {
    match &element.kind {
        ElementKind::FunctionalType { inputs, results } => {
            variables.extend(
                [inputs, results].into_iter().filter_map(|list| Some((list.slot()?, element.span))),
            );
        }
        ElementKind::ArrowType { of, .. } => {
            variables.extend(of.slot().map(|slot| (slot, element.span)))
        }
        ElementKind::Custom(custom) => {
            variables.extend(custom.arguments.iter().filter_map(|argument| match argument.kind {
                ArgumentKind::Slot(slot) if !argument.is_ref => Some((slot, argument.span)),
                _ => None,
            }))
        }
        _ => variables.extend(element.slot().map(|slot| (slot, element.span))),
    }
}
