//! Settles what a valid format prints: which unit attributes stay silent, and where the spaces go.

use crate::checked::{Element, ElementKind};
use crate::model::Declaration;
use crate::syntax::Spacing;

pub(super) fn lay_out(declaration: &Declaration, elements: &mut [Element]) {
    sequence(declaration, elements, &mut { Spacing::AFTER_NAME });
}

fn sequence(declaration: &Declaration, elements: &mut [Element], spacing: &mut Spacing) {
    for element in elements {
        match &mut element.kind {
            ElementKind::Literal(text) => element.space_before = spacing.literal(text),
            ElementKind::Whitespace(whitespace) if !declaration.is_op() => {
                spacing.whitespace_among_parameters(*whitespace)
            }
            ElementKind::Whitespace(whitespace) => spacing.whitespace(*whitespace),
            ElementKind::AttrDict { .. } | ElementKind::PropDict => spacing.dictionary(),
            ElementKind::Flag(_) => {}
            ElementKind::Group(group) if !declaration.is_op() => {
                // MLIR spaces what follows such a group as if its first branch were not there.
                sequence(declaration, &mut group.then, &mut spacing.clone());
                sequence(declaration, &mut group.otherwise, spacing);
            }
            ElementKind::Group(group) => {
                for branch in [&mut group.then, &mut group.otherwise] {
                    // A unit attribute that opens its branch has nothing else to stand for it, and prints as `unit`.
                    let mut after_opener =
                        branch.iter_mut().filter(|element| !element.is_whitespace()).skip(1);
                    if let Some(anchor) =
                        after_opener.find(|element| element.span == group.anchor_span)
                    {
                        silence_unit(declaration, anchor);
                    }
                    sequence(declaration, branch, spacing);
                }
            }
            ElementKind::Oilist(clauses) => {
                for clause in clauses {
                    if let [only] = &mut clause.elements[..] {
                        silence_unit(declaration, only);
                    }
                    sequence(declaration, std::slice::from_mut(&mut clause.keyword), spacing);
                    sequence(declaration, &mut clause.elements, spacing);
                }
            }
            _ => element.space_before = spacing.value(),
        }
    }
}

fn silence_unit(declaration: &Declaration, element: &mut Element) {
    if let ElementKind::Attribute { index, .. } = element.kind
        && (declaration.attributes[index].presence.is_unit()
            || declaration.attributes[index].facts.unit_property)
    {
        element.kind = ElementKind::Flag(index);
    }
}
