//! Settles what a valid format prints: which unit attributes stay silent, and where the spaces go.

use crate::Span;
use crate::checked::{Element, ElementKind, TypeList};
use crate::model::{Declaration, Slot};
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
            ElementKind::AttrDict { .. } | ElementKind::PropDict | ElementKind::PropList => {
                spacing.dictionary()
            }
            ElementKind::Flag(_) | ElementKind::Implied(_) => {}
            ElementKind::ArrowType { .. } => _ = spacing.value(),
            ElementKind::Each(each) => {
                // What comes before the first row, and between two, is not the row's to print.
                sequence(declaration, &mut each.row, spacing);
                element.space_before = std::mem::take(&mut each.row[0].space_before);
            }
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
                    sequence(declaration, clause.separator.as_mut_slice(), spacing);
                    sequence(declaration, std::slice::from_mut(&mut clause.keyword), spacing);
                    sequence(declaration, &mut clause.elements, spacing);
                }
            }
            _ => element.space_before = spacing.value(),
        }
    }
}

/// The places of the types in ``$name `:` type($name)``, where that is one argument of a region.
pub(super) fn typed_arguments(declaration: &Declaration, elements: &[Element]) -> Vec<Span> {
    let mut found = Vec::new();
    let mut search = |sequence: &[Element], in_row: bool| {
        let printed: Vec<_> = sequence.iter().filter(|element| !element.is_whitespace()).collect();
        for &[name, colon, ty] in printed.array_windows() {
            if let ElementKind::Type { of: TypeList::Subgroup(index), .. } = ty.kind
                && let slot = Slot::Subgroup(index)
                && (name.slot(), colon.literal()) == (Some(slot), Some(":"))
                && declaration.is_argument(slot)
                && (in_row || !declaration.arity(slot).is_list())
            {
                found.push(ty.span);
            }
        }
    };
    search(elements, false);
    for element in elements {
        element.walk(&mut |element| match &element.kind {
            ElementKind::Each(each) => search(&each.row, true),
            ElementKind::Group(group) => {
                [&group.then, &group.otherwise].into_iter().for_each(|branch| search(branch, false))
            }
            ElementKind::Oilist(clauses) => {
                clauses.iter().for_each(|clause| search(&clause.elements, false))
            }
            _ => {}
        });
    }
    found
}

fn silence_unit(declaration: &Declaration, element: &mut Element) {
    if let ElementKind::Attribute { index, .. } = element.kind
        && declaration.attributes[index].is_flag()
    {
        element.kind = ElementKind::Flag(index);
    }
}
