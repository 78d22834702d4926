//! The parser of a format.

use ods_format::checked::{
    ArgumentKind, Clause, Custom, Element, ElementKind, Format, Group, TypeSource,
};
use ods_format::model::{Arity, Slot};
use ods_format::openings::{self, Opening};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::directive::{self, Call};
use super::each::{Row, column_of};
use super::{
    Dictionary, at_token, forms, implied, local, number, punctuation, shown_slots, typed_slot,
    values, values_of, variant, vetted,
};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format) -> TokenStream {
    let emitter = Emitter { op, format, p: local("p"), row: None };
    let (p, mut steps) = (&emitter.p, emitter.sequence(&format.elements, false));
    for element in &format.elements {
        if let ElementKind::Custom(custom) = &element.kind
            && custom.waits()
        {
            steps.extend([
                emitter.defaults_for(custom, true),
                emitter.call(custom).resolve(element.span),
            ]);
        }
    }
    let join = |in_parts: bool| {
        let lists = format.divided.iter().filter(move |whole| {
            matches!(whole, Slot::Operand(_)) && format.typed_in_parts.contains(whole) == in_parts
        });
        lists.map(move |&whole| {
            let (group, has_own_types) = (variant(whole).1, !in_parts);
            quote!(#p.join_subgroups(#group, #has_own_types);)
        })
    };
    steps.extend(join(false));
    steps.extend(emitter.types(op.slots().filter(|&slot| !op.is_argument(slot))));
    steps.extend(join(true));
    let infer =
        format.result_types.contains(&TypeSource::Inferred).then(|| quote!(#p.infer_types();));
    quote!(fn parse_format(#p: &mut __ods::FormatParser<'_, '_, '_>) { #steps #infer })
}

struct Emitter<'a> {
    op: &'a Op,
    format: &'a Format,
    p: syn::Ident,
    /// The `each` that the elements stand in.
    row: Option<Row<'a>>,
}

impl Emitter<'_> {
    /// The steps that work out those types of `slots` that the text leaves out.
    fn types(&self, slots: impl IntoIterator<Item = Slot>) -> TokenStream {
        self.format
            .type_order(self.op, slots)
            .into_iter()
            .filter_map(|slot| self.type_of(slot))
            .collect()
    }

    fn type_of(&self, slot: Slot) -> Option<TokenStream> {
        let (p, list, source) = (&self.p, values_of(slot), self.format.type_source(slot));
        let step = match source {
            TypeSource::Printed | TypeSource::Inferred => return None,
            TypeSource::Buildable => return Some(quote!(#p.build_type(#list);)),
            TypeSource::Default => return Some(quote!(#p.default_type(#list);)),
            TypeSource::Same(from) => {
                let from = typed_slot(from);
                quote!(#p.same_type(#list, #from);)
            }
            TypeSource::Transformed { rule } => {
                let rule = number(rule);
                quote!(#p.map_type(#list, #rule);)
            }
        };
        let may_share = |&from: &Slot| {
            self.op.arity(from).is_variable()
                && self.format.type_source(from) != TypeSource::Printed
        };
        let shared = source.origins(self.op).into_iter().filter(may_share).map(values_of);
        let step = quote!(#(#p.spread_type(#shared);)* #step);
        let is_uncounted = matches!(slot, Slot::Result(_)) && self.op.arity(slot).is_variable();
        let may_be_built = self.format.chained.contains(&slot) && !is_uncounted;
        Some(if may_be_built { quote!(if !#p.build_type(#list) { #step }) } else { step })
    }

    /// The steps that give the arguments of `region` their types, if the format names them.
    fn type_arguments(&self, region: Slot) -> Option<TokenStream> {
        let (p, index) = (&self.p, variant(region).1);
        (matches!(region, Slot::Region(_)) && self.format.divided.contains(&region)).then(|| {
            let types = self.types(self.op.subgroups_of(region));
            quote!(#types #p.type_arguments(#index);)
        })
    }

    /// The steps that fill in the default types that a directive looks at, `later` or at once.
    fn defaults_for(&self, custom: &Custom, later: bool) -> TokenStream {
        let seen = custom
            .arguments
            .iter()
            .filter(|argument| argument.is_ref && argument.is_later == later);
        self.types(seen.filter_map(|argument| match argument.kind {
            ArgumentKind::Type(list) => list.slot(),
            _ => None,
        }))
    }

    fn call<'c>(&'c self, custom: &'c Custom) -> Call<'c> {
        Call { op: self.op, format: self.format, custom, row: self.row }
    }

    fn sequence(&self, elements: &[Element], in_group: bool) -> TokenStream {
        let step = |element: &Element| {
            let looks_ahead =
                self.format.looks_ahead(element) && !matches!(element.kind, ElementKind::Each(_));
            let mode = looks_ahead.then(|| self.step("leave_last_comma", TokenStream::new()));
            mode.into_iter().chain([self.element(element, in_group)])
        };
        elements.iter().flat_map(step).collect()
    }

    fn step(&self, method: &str, arguments: impl quote::ToTokens) -> TokenStream {
        let (p, method) = (&self.p, format_ident!("{method}"));
        quote!(#p.#method(#arguments);)
    }

    fn element(&self, element: &Element, in_group: bool) -> TokenStream {
        let step = match self.row.zip(column_of(element)) {
            Some((row, column)) => {
                let (column, qualified) = (
                    row.column(column),
                    matches!(element.kind, ElementKind::Attribute { qualified: true, .. }),
                );
                self.step("cell", quote!(#column, #qualified))
            }
            None => self.whole_element(element, in_group),
        };
        let argument =
            self.format.typed_arguments.contains(&element.span).then(|| element.shown_slots()[0]);
        let location = argument.map(|slot| self.step("argument_location", variant(slot).1));
        quote!(#step #location)
    }

    fn whole_element(&self, element: &Element, in_group: bool) -> TokenStream {
        let (p, none) = (&self.p, TokenStream::new());
        match &element.kind {
            ElementKind::Literal(text) => punctuation(text)
                .map_or_else(|| self.step("keyword", text), |token| self.step("token", token)),
            ElementKind::Whitespace(_) | ElementKind::Params { .. } => none,
            ElementKind::Operand(index) => self.step("operand", number(*index)),
            ElementKind::Attribute { index, qualified } => {
                let (slot, read) = (
                    number(*index),
                    self.step(if *qualified { "qualified_attr" } else { "attr" }, number(*index)),
                );
                if in_group || !self.op.attributes[*index].presence.is_optional() {
                    return read;
                }
                quote!(if #p.at_attr(#slot) { #read })
            }
            ElementKind::Flag(index) => self.step("flag", number(*index)),
            ElementKind::Subgroup(index) => self.step("subgroup", number(*index)),
            &ElementKind::Region(index) => {
                match (self.type_arguments(Slot::Region(index)), number(index)) {
                    (Some(types), index) => {
                        quote!(#types #p.region_with_arguments(#index, #in_group);)
                    }
                    (None, index) => self.step("region", index),
                }
            }
            ElementKind::Successor(index) => self.step("successor", number(*index)),
            ElementKind::Operands => self.step("operands", none),
            ElementKind::Regions => self.step("regions", none),
            ElementKind::Successors => self.step("successors", none),
            ElementKind::AttrDict { keyword } => {
                self.step(if *keyword { "attr_dict_with_keyword" } else { "attr_dict" }, none)
            }
            ElementKind::PropDict => {
                self.step("prop_dict", shown_slots(self.op, self.format, Dictionary::Properties))
            }
            ElementKind::PropList => self.step("prop_list", forms::members(self.op, self.format)),
            ElementKind::Type { of, qualified } => {
                self.step(if *qualified { "qualified_types" } else { "types" }, values(*of))
            }
            ElementKind::FunctionalType { inputs, results } => {
                let (inputs, results) = (values(*inputs), values(*results));
                self.step("functional_type", quote!(#inputs, #results))
            }
            ElementKind::ArrowType { of, .. } => self.step("arrow_type", values(*of)),
            ElementKind::Custom(custom) => {
                let arguments = custom.bound_slots().filter_map(|slot| self.type_arguments(slot));
                arguments
                    .chain([
                        self.defaults_for(custom, false),
                        self.call(custom).parse(element.span),
                    ])
                    .collect()
            }
            ElementKind::Implied(custom) => {
                [self.defaults_for(custom, false), implied::parse(&self.call(custom))]
                    .into_iter()
                    .collect()
            }
            ElementKind::Each(each) => self.in_row(Row { each, span: element.span }).rows(element),
            ElementKind::Group(group) => self.group(group),
            ElementKind::Oilist(clauses) => self.oilist(clauses),
        }
    }

    fn eat(&self, literal: &str) -> TokenStream {
        let p = &self.p;
        punctuation(literal)
            .map_or_else(|| quote!(#p.eat_keyword(#literal)), |token| quote!(#p.eat(#token)))
    }

    fn in_row<'r>(&'r self, row: Row<'r>) -> Emitter<'r> {
        Emitter { row: Some(row), p: self.p.clone(), ..*self }
    }

    /// The loop of the `each` that this emitter is in, which is `element`.
    fn rows(&self, element: &Element) -> TokenStream {
        let Some(row @ Row { each, .. }) = self.row else { return TokenStream::new() };
        let (p, rows, columns) = (&self.p, local("rows"), row.columns());
        let (first, steps) = (self.is_next(each.opener()), self.sequence(&each.row, true));
        let second = openings::of_row(each).filter(|_| self.format.looks_ahead(element));
        let goes_on = match (&each.separator, second) {
            (Some(separator), Some(second)) => self.eat_before(separator, vec![second]),
            (Some(separator), None) => self.eat(separator),
            (None, _) => first.clone(),
        };
        quote!({
            let mut #rows = #p.start_rows(#columns);
            if #first {
                loop {
                    #steps
                    #p.end_row(&mut #rows);
                    if !#goes_on { break }
                }
            }
            #p.end_rows(&#rows);
        })
    }

    /// Reads `literal` if one of `openings` comes after it.
    fn eat_before(&self, literal: &str, openings: Vec<Opening>) -> TokenStream {
        let p = &self.p;
        let tests = openings.into_iter().map(|opening| match opening {
            Opening::Token(token) => at_token(&token),
            Opening::Type => quote!(#p.at_type()),
            Opening::Attribute(index) => {
                let constraint = forms::constraint(self.op, Some(self.format), index);
                let test = vetted::placed(
                    self.op,
                    Slot::Attribute(index),
                    quote!(__ods::may_be_next::<#constraint>),
                );
                quote!(#test(#p))
            }
        });
        quote!(#p.eat_before(#literal, |#p| #(#tests)||*))
    }

    /// The test for the first element of a group or a row, which reads nothing.
    fn is_next(&self, opener: &Element) -> TokenStream {
        let p = &self.p;
        match &opener.kind {
            ElementKind::Literal(text) => punctuation(text)
                .map_or_else(|| quote!(#p.at_keyword(#text)), |token| quote!(#p.at(#token))),
            ElementKind::Operand(index)
                if self.op.operands[*index].arity == Arity::Nested && self.row.is_none() =>
            {
                quote!(#p.at(__ods::Token::LParen))
            }
            ElementKind::Attribute { qualified, .. }
                if let Some((row, column)) = self.row.zip(column_of(opener)) =>
            {
                let column = row.column(column);
                quote!(#p.at_item(#column, #qualified))
            }
            ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                let slot = number(*index);
                quote!(#p.at_attr(#slot))
            }
            ElementKind::Type { .. } => quote!(#p.at_type()),
            ElementKind::Region(_) | ElementKind::Regions => quote!(#p.at(__ods::Token::LBrace)),
            ElementKind::Successor(_) | ElementKind::Successors => {
                quote!(#p.at(__ods::Token::Caret))
            }
            ElementKind::Each(each) => {
                self.in_row(Row { each, span: opener.span }).is_next(each.opener())
            }
            ElementKind::Custom(custom) => {
                let name = directive::code(self.op, &custom.name);
                // The closure lets a directive that serves types too take a plain `Parser`.
                quote!(#p.at_custom(|#p| #name::is_next(#p)))
            }
            _ => quote!(#p.at(__ods::Token::Percent)),
        }
    }

    fn group(&self, group: &Group) -> TokenStream {
        let (guard, opener) = (group.guard(), &group.then[group.guard()]);
        // Where the literal alone does not tell, the token after it does.
        let second = self
            .format
            .looks_ahead(opener)
            .then(|| openings::after_opener(self.op, group))
            .flatten();
        let condition = match (opener.literal(), second) {
            (Some(text), Some(second)) => self.eat_before(text, second),
            (Some(text), None) => self.eat(text),
            (None, _) => self.is_next(opener),
        };
        let rest = guard + usize::from(group.then[guard].literal().is_some());
        let (then, otherwise) =
            (self.sequence(&group.then[rest..], true), self.sequence(&group.otherwise, true));
        let otherwise = (!otherwise.is_empty()).then(|| quote!(else { #otherwise }));
        quote!(if #condition { #then } #otherwise)
    }

    fn oilist(&self, clauses: &[Clause]) -> TokenStream {
        let (p, seen, count) = (&self.p, local("seen"), number(clauses.len()));
        let branches = clauses.iter().enumerate().map(|(index, clause)| {
            let (keyword, index) = (clause.keyword.literal().unwrap_or_default(), number(index));
            let (condition, steps) = (self.eat(keyword), self.sequence(&clause.elements, false));
            quote!(if #condition { #p.clause(&mut #seen[#index], #keyword); #steps } else)
        });
        let separator =
            clauses.first().and_then(|clause| clause.separator.as_ref()).map(|separator| {
                let (text, may_be_left) = (separator.literal(), self.format.looks_ahead(separator));
                let keywords = clauses.iter().filter_map(|clause| clause.keyword.literal());
                quote!(if !#p.next_clause(#text, &[#(#keywords),*], #may_be_left) { break })
            });
        quote! {
            let mut #seen = [false; #count];
            loop { #(#branches)* { break } #separator }
        }
    }
}
