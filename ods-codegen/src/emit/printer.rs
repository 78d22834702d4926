//! The printer of a format.

use ods_format::checked::{Clause, Column, Element, ElementKind, Format, Group};
use ods_format::model::Slot;
use ods_format::syntax::Whitespace;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::directive::Call;
use super::each::{Row, column_of};
use super::{Dictionary, forms, local, number, part, shown_slots, values, values_of, variant};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format) -> TokenStream {
    let (p, steps) = (local("p"), Emitter { op, format, row: None }.sequence(&format.elements));
    quote!(fn print_format(#p: &mut __ods::FormatPrinter<'_, '_, '_>) { #steps })
}

#[derive(Clone, Copy)]
struct Emitter<'a> {
    op: &'a Op,
    format: &'a Format,
    /// The `each` that the elements stand in.
    row: Option<Row<'a>>,
}

impl<'a> Emitter<'a> {
    fn sequence(self, elements: impl IntoIterator<Item = &'a Element>) -> TokenStream {
        let (p, mut steps, mut text) = (local("p"), TokenStream::new(), String::new());
        let flush = |steps: &mut TokenStream, text: &mut String| {
            steps.extend((!text.is_empty()).then(|| quote!(#p.text(#text);)));
            text.clear();
        };
        for element in elements {
            if element.space_before && !matches!(element.kind, ElementKind::Each(_)) {
                text.push(' ');
            }
            match &element.kind {
                ElementKind::Literal(literal) => text.push_str(literal),
                ElementKind::Whitespace(Whitespace::Space) => text.push(' '),
                ElementKind::Whitespace(Whitespace::Glue)
                | ElementKind::Flag(_)
                | ElementKind::Implied(_) => {}
                _ => {
                    flush(&mut steps, &mut text);
                    steps.extend(match self.row.zip(column_of(element)) {
                        Some((row, column)) => self.cell(element, row, column),
                        None => self.step(element),
                    });
                    steps.extend(self.location(element));
                }
            }
        }
        flush(&mut steps, &mut text);
        steps
    }

    /// The condition that one of `slots` is present.
    fn any(self, slots: &[Slot]) -> TokenStream {
        let (p, row) = (local("p"), local("row"));
        let tests = slots.iter().map(|&slot| {
            match (self.row.map(|each| each.position_of_values(slot)), part(slot)) {
                (Some(position), _) => quote!(!#row.values(#position).is_empty()),
                (None, part) => quote!(#p.has(#part)),
            }
        });
        if slots.is_empty() { quote!(false) } else { quote!(#(#tests)||*) }
    }

    /// The condition that `region` shows its implicit terminator, if the format has one.
    fn shows_terminator(self, region: usize) -> Option<TokenStream> {
        let (_, anchor) = self.format.terminators.iter().find(|(known, _)| *known == region)?;
        Some(anchor.map_or(quote!(true), |slot| Emitter { row: None, ..self }.any(&[slot])))
    }

    /// The location that follows `element`, if that is the type of a named argument.
    fn location(self, element: &Element) -> Option<TokenStream> {
        let slot = self
            .format
            .typed_arguments
            .contains(&element.span)
            .then(|| element.shown_slots()[0])?;
        let (p, row, index) = (local("p"), local("row"), variant(slot).1);
        Some(match self.row.map(|each| each.position_of_values(slot)) {
            Some(position) => quote!(#p.location_of(#row, #position);),
            None => quote!(#p.argument_location(#index);),
        })
    }

    fn cell(self, element: &Element, each: Row, column: Column) -> TokenStream {
        let (p, row, position) = (local("p"), local("row"), each.position(column));
        match element.kind {
            ElementKind::Type { .. } => quote!(#p.printer().types_of(#row.values(#position));),
            ElementKind::Attribute { qualified, .. } => {
                quote!(#p.item(#row, #position, #qualified);)
            }
            ElementKind::Successor(_) => quote!(#p.printer().successor(#row.successor(#position));),
            ElementKind::Region(index) => {
                let shows_terminator = self.shows_terminator(index).unwrap_or(quote!(false));
                quote!(#p.region_of(#row, #position, #shows_terminator);)
            }
            _ => quote!(#p.printer().values(#row.values(#position));),
        }
    }

    fn group(self, group: &'a Group) -> TokenStream {
        let (p, then, otherwise) =
            (local("p"), self.sequence(&group.then), self.sequence(&group.otherwise));
        let (present, absent) = if group.inverted { (otherwise, then) } else { (then, otherwise) };
        let anchor = match group.own_type.map(values_of) {
            Some(values) => quote!(#p.has_own_type(#values)),
            None => self.any(&group.anchor),
        };
        let absent = (!absent.is_empty()).then(|| quote!(else { #absent }));
        quote!(if #anchor { #present } #absent)
    }

    fn oilist(self, clauses: &'a [Clause]) -> TokenStream {
        let started = local("started");
        let steps = clauses.iter().map(|clause| {
            let separator = clause.separator.as_ref().map(|separator| {
                let text = self.sequence([separator]);
                quote!(if ::core::mem::replace(&mut #started, true) { #text })
            });
            let steps = self.sequence(std::iter::once(&clause.keyword).chain(&clause.elements));
            let anchor = self.any(&clause.anchor);
            quote!(if #anchor { #separator #steps })
        });
        match clauses.iter().any(|clause| clause.separator.is_some()) {
            true => quote!({ let mut #started = false; #(#steps)* }),
            false => steps.collect(),
        }
    }

    fn step(self, element: &'a Element) -> TokenStream {
        let (p, none, Emitter { op, format, row }) = (local("p"), TokenStream::new(), self);
        let index = |index: &usize| {
            let index = number(*index);
            quote!(#index)
        };
        let (method, arguments) = match &element.kind {
            ElementKind::Literal(_)
            | ElementKind::Flag(_)
            | ElementKind::Params { .. }
            | ElementKind::Implied(_) => return none,
            ElementKind::Whitespace(_) => ("newline", none),
            ElementKind::Operand(group) => ("operand", index(group)),
            ElementKind::Subgroup(group) => ("subgroup", index(group)),
            ElementKind::Attribute { index: slot, qualified } => {
                (if *qualified { "qualified_attr" } else { "attr" }, index(slot))
            }
            ElementKind::Region(group) => match (
                !format.divided.contains(&Slot::Region(*group)),
                self.shows_terminator(*group),
            ) {
                (true, None) => ("region", index(group)),
                (shows_arguments, shows_terminator) => {
                    let (group, shows_terminator) =
                        (index(group), shows_terminator.unwrap_or(quote!(false)));
                    ("styled_region", quote!(#group, #shows_arguments, #shows_terminator))
                }
            },
            ElementKind::Successor(group) => ("successor", index(group)),
            ElementKind::Operands => ("operands", none),
            ElementKind::Regions => ("regions", none),
            ElementKind::Successors => ("successors", none),
            ElementKind::AttrDict { keyword } => (
                if *keyword { "attr_dict_with_keyword" } else { "attr_dict" },
                shown_slots(op, format, Dictionary::Attributes),
            ),
            ElementKind::PropDict => ("prop_dict", shown_slots(op, format, Dictionary::Properties)),
            ElementKind::PropList => ("prop_list", forms::members(op, format)),
            ElementKind::Type { of, qualified } => {
                (if *qualified { "qualified_types" } else { "types" }, values(*of))
            }
            ElementKind::FunctionalType { inputs, results } => {
                let (inputs, results) = (values(*inputs), values(*results));
                ("functional_type", quote!(#inputs, #results))
            }
            ElementKind::ArrowType { of, is_list } => {
                let values = values(*of);
                ("arrow_type", quote!(#values, #is_list))
            }
            ElementKind::Each(each) => {
                let (row, variable) = (Row { each, span: element.span }, local("row"));
                let (columns, steps) =
                    (row.columns(), Emitter { row: Some(row), ..self }.sequence(&each.row));
                let (before, between) =
                    (if element.space_before { " " } else { "" }, each.between());
                ("each", quote!(#columns, [#before, #between], |#p, #variable| { #steps }))
            }
            ElementKind::Custom(custom) => return Call { op, format, custom, row }.print(),
            ElementKind::Group(group) => return self.group(group),
            ElementKind::Oilist(clauses) => return self.oilist(clauses),
        };
        let method = format_ident!("{method}");
        quote!(#p.#method(#arguments);)
    }
}
