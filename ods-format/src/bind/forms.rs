//! The directives that change how an attribute is written: `enum`, `quoted-enum` and `prop-list`.

use super::{Binder, Part, Place};
use crate::checked::{AttrForm, Element, ElementKind, Requirement};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Slot;
use crate::syntax::{Node, NodeKind};

impl Binder<'_> {
    /// Binds the directive `node` around `inner`. In all but its text it is the attribute's variable.
    pub(super) fn bare_enum(
        &mut self,
        node: &Node,
        inner: &Node,
        form: AttrForm,
    ) -> Option<ElementKind> {
        if let Place::Row(_) = self.place {
            let help = "write the list as a plain variable, or give it to a `custom` directive";
            return self.refuse(node, Code::RowMember, "this cannot be inside `each`", help);
        }
        let slot = match &inner.kind {
            NodeKind::Variable(name) => Some(self.lookup(name, inner.span, Part::Slot)?),
            _ => None,
        };
        let attribute = slot
            .and_then(Slot::attribute)
            .map(|index| (index, &self.declaration.attributes[index]));
        let Some((index, attribute)) = attribute.filter(|(_, attribute)| !attribute.is_property())
        else {
            let help = match attribute {
                Some(_) => format!(
                    "write `{}` alone: a property's constraint decides its text",
                    self.text(inner.span)
                ),
                None => "name an attribute that holds an enum, as in enum($kind)".to_owned(),
            };
            return self.refuse(
                inner,
                Code::EnumArgument,
                "`enum` applies only to an attribute",
                help,
            );
        };
        let message = format!("attribute `{}` does not hold an enum", attribute.field.name);
        let help = format!(
            "write `{}` alone, or give it a constraint whose value has `#[derive(Enum)]`",
            self.text(inner.span)
        );
        let error = Diagnostic::new(Code::EnumArgument, message).at(inner.span).help(help);
        self.require(attribute.facts.is_enum, Requirement::Enum(index), error);
        self.enums.push((index, form));
        Some(self.element(inner).kind)
    }

    /// The forms of a format that has been bound to its end.
    pub(super) fn forms(&self, elements: &[Element]) -> Vec<(usize, AttrForm)> {
        let mut has_list = false;
        for element in elements {
            element.walk(&mut |inner| has_list |= matches!(inner.kind, ElementKind::PropList));
        }
        let (declaration, is_bound) = (self.declaration, |part| self.ledger.place(part).is_some());
        // The text of a list of lists shows their lengths.
        let is_implied = |index| {
            !is_bound(Part::Operands)
                && declaration.operands.iter().any(|operand| operand.sizes == Some(index))
        };
        let mut listed: Vec<_> = (0..declaration.attributes.len())
            .filter(|&index| {
                has_list && !is_bound(Part::Slot(Slot::Attribute(index))) && !is_implied(index)
            })
            .collect();
        listed.sort_by_key(|&index| !declaration.attributes[index].is_property());
        let listed = listed.into_iter().map(|index| (index, AttrForm::Listed));
        self.enums.iter().copied().chain(listed).collect()
    }
}
