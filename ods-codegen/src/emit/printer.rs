//! The printer of a format.

use ods_format::checked::{Clause, Column, Element, ElementKind, Format, Group};
use ods_format::model::Slot;
use ods_format::syntax::Whitespace;
use ods_tokens::script::step::{self, printer};
use proc_macro2::TokenStream;
use quote::quote;

use super::directive::Call;
use super::each::{Row, column_of};
use super::steps::{Scripts, Steps, Test};
use super::{Dictionary, forms, local, number, part, shown_slots};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format, scripts: &Scripts) -> Steps {
    Emitter { op, format, scripts, row: None }.sequence(&format.elements)
}

#[derive(Clone, Copy)]
struct Emitter<'a> {
    op: &'a Op,
    format: &'a Format,
    scripts: &'a Scripts,
    /// The `each` that the elements stand in.
    row: Option<Row<'a>>,
}

impl<'a> Emitter<'a> {
    fn sequence(self, elements: impl IntoIterator<Item = &'a Element>) -> Steps {
        let (mut steps, mut text) = (Steps::default(), String::new());
        let flush = |steps: Steps, text: &mut String| match text.is_empty() {
            true => steps,
            false => steps.then(Steps::of(step::TEXT).text(&std::mem::take(text))),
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
                    let step = match self.row.zip(column_of(element)) {
                        Some((row, column)) => Steps::code(self.cell(element, row, column)),
                        None => self.step(element),
                    };
                    steps = flush(steps, &mut text).then(step).then(self.location(element));
                }
            }
        }
        flush(steps, &mut text)
    }

    /// The condition that one of `slots` is present.
    fn any(self, slots: &[Slot]) -> Test {
        let Some(each) = self.row.filter(|_| !slots.is_empty()) else {
            return Test::Script(
                slots.iter().map(|&slot| Steps::of(printer::HAS).part(slot)).collect(),
            );
        };
        let (row, positions) =
            (local("row"), slots.iter().map(|&slot| each.position_of_values(slot)));
        Test::Code(quote!(#(!#row.values(#positions).is_empty())||*))
    }

    /// The condition that `region` shows its implicit terminator, if the format has one.
    fn shows_terminator(self, region: usize) -> Option<TokenStream> {
        let (_, anchor) = self.format.terminators.iter().find(|(known, _)| *known == region)?;
        let p = local("p");
        Some(anchor.map(part).map_or(quote!(true), |part| quote!(#p.has(#part))))
    }

    /// The location that follows `element`, if that is the type of a named argument.
    fn location(self, element: &Element) -> Steps {
        let argument =
            self.format.typed_arguments.contains(&element.span).then(|| element.shown_slots()[0]);
        match (argument, self.row) {
            (Some(slot), Some(each)) => {
                let (p, row, position) = (local("p"), local("row"), each.position_of_values(slot));
                Steps::code(quote!(#p.location_of(#row, #position);))
            }
            (Some(Slot::Subgroup(index)), None) => Steps::of(step::ARGUMENT_LOCATION).number(index),
            _ => Steps::default(),
        }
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

    fn group(self, group: &'a Group) -> Steps {
        let (then, otherwise) = (self.sequence(&group.then), self.sequence(&group.otherwise));
        let (present, absent) = if group.inverted { (otherwise, then) } else { (then, otherwise) };
        let anchor = match group.own_type {
            Some(slot) => Test::Script(Steps::of(printer::HAS_OWN_TYPE).part(slot)),
            None => self.any(&group.anchor),
        };
        self.scripts.choice(anchor, present, absent)
    }

    fn oilist(self, clauses: &'a [Clause]) -> Steps {
        let started = local("started");
        let steps = clauses.iter().map(|clause| {
            let mut steps = self.sequence(std::iter::once(&clause.keyword).chain(&clause.elements));
            if let Some(separator) = &clause.separator {
                let is_later = Test::Code(quote!(::core::mem::replace(&mut #started, true)));
                steps = self
                    .scripts
                    .choice(is_later, self.sequence([separator]), Steps::default())
                    .then(steps);
            }
            self.scripts.choice(self.any(&clause.anchor), steps, Steps::default())
        });
        let steps = Steps::from_iter(steps);
        match clauses.iter().any(|clause| clause.separator.is_some()) {
            true => {
                let steps = self.scripts.statements(steps);
                Steps::code(quote!({ let mut #started = false; #steps }))
            }
            false => steps,
        }
    }

    fn step(self, element: &'a Element) -> Steps {
        let (p, Emitter { op, format, scripts, row }) = (local("p"), self);
        match &element.kind {
            ElementKind::Literal(_)
            | ElementKind::Flag(_)
            | ElementKind::Params { .. }
            | ElementKind::Implied(_) => Steps::default(),
            ElementKind::Whitespace(_) => Steps::of(printer::NEWLINE),
            ElementKind::Operand(group) => Steps::of(step::OPERAND).number(*group),
            ElementKind::Subgroup(index) => Steps::of(step::SUBGROUP).number(*index),
            &ElementKind::Attribute { index, qualified } => {
                Steps::of(if qualified { step::QUALIFIED_ATTR } else { step::ATTR }).number(index)
            }
            &ElementKind::Region(group) => {
                match (!format.divided.contains(&Slot::Region(group)), self.shows_terminator(group))
                {
                    (true, None) => Steps::of(step::REGION).number(group),
                    (shows_arguments, shows_terminator) => {
                        let (group, shows_terminator) =
                            (number(group), shows_terminator.unwrap_or(quote!(false)));
                        Steps::code(
                            quote!(#p.styled_region(#group, #shows_arguments, #shows_terminator);),
                        )
                    }
                }
            }
            ElementKind::Successor(group) => Steps::of(step::SUCCESSOR).number(*group),
            ElementKind::Operands => Steps::of(step::OPERANDS),
            ElementKind::Regions => Steps::of(step::REGIONS),
            ElementKind::Successors => Steps::of(step::SUCCESSORS),
            ElementKind::AttrDict { keyword } => {
                Steps::of(if *keyword { step::ATTR_DICT_WITH_KEYWORD } else { step::ATTR_DICT })
                    .slots(&shown_slots(op, format, Dictionary::Attributes))
            }
            ElementKind::PropDict => {
                Steps::of(step::PROP_DICT).slots(&shown_slots(op, format, Dictionary::Properties))
            }
            ElementKind::PropList => {
                let members = forms::members(op, format);
                Steps::code(quote!(#p.prop_list(#members);))
            }
            ElementKind::Type { of, qualified } => {
                Steps::of(if *qualified { step::QUALIFIED_TYPES } else { step::TYPES }).list(*of)
            }
            ElementKind::FunctionalType { inputs, results } => {
                Steps::of(step::FUNCTIONAL_TYPE).list(*inputs).list(*results)
            }
            &ElementKind::ArrowType { of, is_list } => {
                Steps::of(step::ARROW_TYPE).list(of).number(is_list.into())
            }
            ElementKind::Each(each) => {
                let (row, variable) = (Row { each, span: element.span }, local("row"));
                let (columns, steps) =
                    (row.columns(), Emitter { row: Some(row), ..self }.sequence(&each.row));
                let steps = scripts.statements(steps);
                let (before, between) =
                    (if element.space_before { " " } else { "" }, each.between());
                Steps::code(
                    quote!(#p.each(#columns, [#before, #between], |#p, #variable| { #steps });),
                )
            }
            ElementKind::Custom(custom) => Steps::code(Call { op, format, custom, row }.print()),
            ElementKind::Group(group) => self.group(group),
            ElementKind::Oilist(clauses) => self.oilist(clauses),
        }
    }
}
