//! Settles what a valid format prints: which unit attributes stay silent, and where the spaces go.

use crate::checked::{Element, ElementKind};
use crate::format::Spacing;
use crate::front::tokens::is_named;
use crate::model::Op;

pub(super) fn lay_out(op: &Op, elements: &mut [Element]) {
    sequence(op, elements, &mut { Spacing::AFTER_OP_NAME });
}

fn sequence(op: &Op, elements: &mut [Element], spacing: &mut Spacing) {
    for element in elements {
        match &mut element.kind {
            ElementKind::Literal(text) => element.space_before = spacing.literal(text),
            ElementKind::Whitespace(whitespace) => spacing.whitespace(*whitespace),
            ElementKind::AttrDict { .. } | ElementKind::PropDict => spacing.dictionary(),
            ElementKind::Flag(_) => {}
            ElementKind::Group(group) => {
                for branch in [&mut group.then, &mut group.otherwise] {
                    // A unit attribute that opens its branch has nothing else to stand for it, and prints as `unit`.
                    let mut after_opener =
                        branch.iter_mut().filter(|element| !element.is_whitespace()).skip(1);
                    if let Some(anchor) =
                        after_opener.find(|element| element.span == group.anchor_span)
                    {
                        silence_unit(op, anchor);
                    }
                    sequence(op, branch, spacing);
                }
            }
            ElementKind::Oilist(clauses) => {
                for clause in clauses {
                    if let [only] = &mut clause.elements[..] {
                        silence_unit(op, only);
                    }
                    sequence(op, std::slice::from_mut(&mut clause.keyword), spacing);
                    sequence(op, &mut clause.elements, spacing);
                }
            }
            _ => element.space_before = spacing.value(),
        }
    }
}

fn silence_unit(op: &Op, element: &mut Element) {
    if let ElementKind::Attribute { index, .. } = element.kind
        && (op.attributes[index].presence.is_unit()
            || is_named(&op.attributes[index].constraint, "UnitProp"))
    {
        element.kind = ElementKind::Flag(index);
    }
}
