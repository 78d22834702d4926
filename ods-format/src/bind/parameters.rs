//! The directives and the rules that only the formats of types and attributes have.

use super::elements::is_faulty;
use super::{Binder, Part};
use crate::Span;
use crate::checked::{Element, ElementKind, Group};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Language, Slot};
use crate::syntax::{Directive, Node, NodeKind};

impl Binder<'_> {
    /// The parameters that `params` stands for. An attribute's own type is written after it, and is not among them.
    pub(super) fn listed_parameters(&self) -> impl Iterator<Item = usize> + use<> {
        let parameters = self.declaration.attributes.iter().enumerate();
        let listed = parameters.filter(|(_, parameter)| !parameter.is_self_type());
        listed.map(|(index, _)| index).collect::<Vec<_>>().into_iter()
    }

    /// Binds `params`.
    pub(super) fn params(&mut self, span: Span) -> Vec<Element> {
        let listed = self.listed_parameters();
        let member = |index| {
            self.bind(Part::Slot(Slot::Attribute(index)), span);
            let kind = ElementKind::Attribute { index, qualified: false };
            Element { kind, span, space_before: false }
        };
        listed.map(member).collect()
    }

    /// Binds one argument of `struct`.
    pub(super) fn struct_members(&mut self, node: &Node) -> Vec<Element> {
        match node.kind {
            NodeKind::Directive(Directive::Params, _) => return self.params(node.span),
            NodeKind::Variable(_)
            | NodeKind::Custom { .. }
            | NodeKind::Directive(Directive::Qualified, _) => {}
            _ => {
                let help =
                    "its members are parameters, `params`, `qualified` and `custom` directives";
                let refused =
                    self.refuse(node, Code::Misplaced, "this cannot stand in a `struct`", help);
                return refused.unwrap_or_default();
            }
        }
        let member = self.element(node);
        if !is_faulty(&member) && member.shown_attributes().len() != 1 {
            let message = "a custom directive in a `struct` must read exactly one parameter";
            let error = Diagnostic::new(Code::CustomArgument, message).at(node.span);
            self.error(error.help("its name is the key; move any others out"));
        }
        vec![member]
    }

    pub(super) fn every_parameter_is_bound(&mut self) {
        for index in self.listed_parameters() {
            let parameter = &self.declaration.attributes[index];
            // `mlir-tblgen` lets a format drop a parameter that has a default.
            let may_be_dropped = self.declaration.language == Language::TableGen
                && !parameter.presence.is_required();
            if self.ledger.is_missing(Part::Slot(Slot::Attribute(index))) && !may_be_dropped {
                let name = &parameter.field.name;
                let error =
                    Diagnostic::new(Code::NeverBound, format!("parameter `{name}` is never given"));
                self.error(error.at(self.end()).help(format!("add `${name}`")));
            }
        }
    }

    /// A `struct` looks for a comma to learn whether another member follows.
    pub(super) fn no_comma_after_open_struct(&mut self, elements: &[Element]) {
        for (position, element) in elements.iter().enumerate() {
            if let ElementKind::Group(group) = &element.kind {
                self.no_comma_after_open_struct(&group.then);
                self.no_comma_after_open_struct(&group.otherwise);
            }
            let is_optional =
                |index: usize| !self.declaration.attributes[index].presence.is_required();
            if let Some(comma) =
                elements.get(position + 1).filter(|next| next.literal() == Some(","))
                && matches!(element.kind, ElementKind::Params { keyed: true, .. })
                && element.shown_attributes().into_iter().any(is_optional)
            {
                let message = "a `,` cannot follow a `struct` that has optional members";
                let error = Diagnostic::new(Code::Misplaced, message).at(comma.span);
                self.error(error.help("move the `struct` to the end, or close it with a bracket"));
            }
        }
    }

    /// Unlike an op, a type has nowhere else to show a parameter, so all in a group must be optional.
    pub(super) fn group_of_parameters(&mut self, group: &Group) {
        let members = || group.then.iter().chain(&group.otherwise);
        let before = self.errors.len();
        for element in members() {
            let parameters = element
                .shown_attributes()
                .into_iter()
                .map(|index| &self.declaration.attributes[index]);
            if let Some(required) =
                parameters.into_iter().find(|parameter| parameter.presence.is_required())
            {
                let name = &required.field.name;
                let message =
                    format!("parameter `{name}` is in an optional group, but is not optional");
                let error = Diagnostic::new(Code::GroupMember, message).at(element.span);
                self.error(error.help("make it an `Option`, or give it a `default`"));
            }
        }
        // One error is enough. The span is empty if there is no anchor, which the parser has reported.
        if self.errors.len() > before
            || members().any(is_faulty)
            || group.anchor_span == Span::default()
        {
            return;
        }
        let opener = &group.then[group.guard()];
        if group.anchor.is_empty() {
            let error =
                Diagnostic::new(Code::BadAnchor, "the anchor of a group must read a parameter");
            self.error(error.at(group.anchor_span).help("put the `^` on an optional parameter"));
        } else if opener.literal().is_none() && opener.shown_slots().is_empty() {
            let message = "the parser cannot tell from this whether the group is there";
            let error = Diagnostic::new(Code::GroupOpener, message).at(opener.span);
            self.error(error.help("start the group with a literal or a parameter"));
        }
    }
}
