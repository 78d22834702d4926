//! The printer of a format.

use ods_format::checked::{Element, ElementKind, Format};
use ods_format::model::Slot;
use ods_format::syntax::Whitespace;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Dictionary, directive, local, number, part, shown_slots, values};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format) -> TokenStream {
    let (p, steps) = (local("p"), sequence(op, format, &format.elements));
    quote!(fn print_format(#p: &mut __ods::FormatPrinter<'_, '_, '_>) { #steps })
}

fn sequence<'a>(
    op: &Op,
    format: &Format,
    elements: impl IntoIterator<Item = &'a Element>,
) -> TokenStream {
    let (p, mut steps, mut text) = (local("p"), TokenStream::new(), String::new());
    let flush = |steps: &mut TokenStream, text: &mut String| {
        steps.extend((!text.is_empty()).then(|| quote!(#p.text(#text);)));
        text.clear();
    };
    for element in elements {
        if element.space_before {
            text.push(' ');
        }
        match &element.kind {
            ElementKind::Literal(literal) => text.push_str(literal),
            ElementKind::Whitespace(Whitespace::Space) => text.push(' '),
            ElementKind::Whitespace(Whitespace::Glue) | ElementKind::Flag(_) => {}
            kind => {
                flush(&mut steps, &mut text);
                steps.extend(step(op, format, kind));
            }
        }
    }
    flush(&mut steps, &mut text);
    steps
}

fn step(op: &Op, format: &Format, kind: &ElementKind) -> TokenStream {
    let (p, none) = (local("p"), TokenStream::new());
    let index = |index: &usize| {
        let index = number(*index);
        quote!(#index)
    };
    let any = |slots: &[Slot]| {
        let parts = slots.iter().copied().map(part);
        if slots.is_empty() { quote!(false) } else { quote!(#(#p.has(#parts))||*) }
    };
    let (method, arguments) = match kind {
        ElementKind::Literal(_) | ElementKind::Flag(_) | ElementKind::Params { .. } => return none,
        ElementKind::Whitespace(_) => ("newline", none),
        ElementKind::Operand(group) => ("operand", index(group)),
        ElementKind::Attribute { index: slot, qualified } => {
            (if *qualified { "qualified_attr" } else { "attr" }, index(slot))
        }
        ElementKind::Region(group) => ("region", index(group)),
        ElementKind::Successor(group) => ("successor", index(group)),
        ElementKind::Operands => ("operands", none),
        ElementKind::Regions => ("regions", none),
        ElementKind::Successors => ("successors", none),
        ElementKind::AttrDict { keyword } => (
            if *keyword { "attr_dict_with_keyword" } else { "attr_dict" },
            shown_slots(op, format, Dictionary::Attributes),
        ),
        ElementKind::PropDict => ("prop_dict", shown_slots(op, format, Dictionary::Properties)),
        ElementKind::Type { of, qualified } => {
            (if *qualified { "qualified_types" } else { "types" }, values(*of))
        }
        ElementKind::FunctionalType { inputs, results } => {
            let (inputs, results) = (values(*inputs), values(*results));
            ("functional_type", quote!(#inputs, #results))
        }
        ElementKind::Custom(custom) => return directive::print(op, format, custom),
        ElementKind::Group(group) => {
            let (then, otherwise) =
                (sequence(op, format, &group.then), sequence(op, format, &group.otherwise));
            let (present, absent) =
                if group.inverted { (otherwise, then) } else { (then, otherwise) };
            let (anchor, absent) =
                (any(&group.anchor), (!absent.is_empty()).then(|| quote!(else { #absent })));
            return quote!(if #anchor { #present } #absent);
        }
        ElementKind::Oilist(clauses) => {
            let clauses = clauses.iter().map(|clause| {
                let steps =
                    sequence(op, format, std::iter::once(&clause.keyword).chain(&clause.elements));
                let anchor = any(&clause.anchor);
                quote!(if #anchor { #steps })
            });
            return clauses.collect();
        }
    };
    let method = format_ident!("{method}");
    quote!(#p.#method(#arguments);)
}
