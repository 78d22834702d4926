//! The parser of a format.

use ods_format::checked::{Clause, Element, ElementKind, Format, Group, TypeList, TypeSource};
use ods_format::model::{Arity, Slot};
use ods_format::openings::{self, Opening};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{
    Dictionary, at_token, directive, local, number, punctuation, shown_slots, typed_slot, values,
    vetted,
};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: &Format) -> TokenStream {
    let emitter = Emitter { op, format, p: local("p") };
    let (p, steps) = (&emitter.p, emitter.sequence(&format.elements, false));
    let operands = format
        .operand_types
        .iter()
        .enumerate()
        .map(|(index, source)| (TypeList::Operand(index), *source));
    let results = format
        .result_types
        .iter()
        .enumerate()
        .map(|(index, source)| (TypeList::Result(index), *source));
    let types = operands.chain(results).filter_map(|(list, source)| {
        let list = values(list);
        Some(match source {
            TypeSource::Printed | TypeSource::Inferred => return None,
            TypeSource::Buildable => quote!(#p.build_type(#list);),
            TypeSource::Same(from) => {
                let from = typed_slot(from);
                quote!(#p.same_type(#list, #from);)
            }
            TypeSource::Transformed { rule, .. } => {
                let rule = number(rule);
                quote!(#p.map_type(#list, #rule);)
            }
        })
    });
    let infer =
        format.result_types.contains(&TypeSource::Inferred).then(|| quote!(#p.infer_types();));
    quote!(fn parse_format(#p: &mut __ods::FormatParser<'_, '_, '_>) { #steps #(#types)* #infer })
}

struct Emitter<'a> {
    op: &'a Op,
    format: &'a Format,
    p: syn::Ident,
}

impl Emitter<'_> {
    fn sequence(&self, elements: &[Element], in_group: bool) -> TokenStream {
        let step = |element: &Element| {
            let looks_ahead = self.format.looks_ahead(element);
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
            ElementKind::Region(index) => self.step("region", number(*index)),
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
            ElementKind::Type { of, qualified } => {
                self.step(if *qualified { "qualified_types" } else { "types" }, values(*of))
            }
            ElementKind::FunctionalType { inputs, results } => {
                let (inputs, results) = (values(*inputs), values(*results));
                self.step("functional_type", quote!(#inputs, #results))
            }
            ElementKind::Custom(custom) => directive::parse(self.op, self.format, custom),
            ElementKind::Group(group) => self.group(group),
            ElementKind::Oilist(clauses) => self.oilist(clauses),
        }
    }

    fn eat(&self, literal: &str) -> TokenStream {
        let p = &self.p;
        punctuation(literal)
            .map_or_else(|| quote!(#p.eat_keyword(#literal)), |token| quote!(#p.eat(#token)))
    }

    /// The test for the token after the literal that opens `group`, if that literal alone does not tell.
    fn second_token(&self, group: &Group) -> Option<TokenStream> {
        if !self.format.looks_ahead(&group.then[group.guard()]) {
            return None;
        }
        let p = &self.p;
        let tests =
            openings::after_opener(self.op, group)?.into_iter().map(|opening| match opening {
                Opening::Token(token) => at_token(&token),
                Opening::Type => quote!(#p.at_type()),
                Opening::Attribute(index) => {
                    let constraint = self.op.attr_constraint(index);
                    vetted::placed(
                        self.op,
                        Slot::Attribute(index),
                        quote!(__ods::may_be_next::<#constraint>),
                    )
                    .into_iter()
                    .chain(quote!((#p)))
                    .collect()
                }
            });
        Some(quote!(#(#tests)||*))
    }

    fn group(&self, group: &Group) -> TokenStream {
        let (p, guard) = (&self.p, group.guard());
        let condition = match &group.then[guard].kind {
            ElementKind::Literal(text) => match self.second_token(group) {
                Some(test) => quote!(#p.eat_before(#text, |#p| #test)),
                None => self.eat(text),
            },
            ElementKind::Operand(index) if self.op.operands[*index].arity == Arity::Nested => {
                quote!(#p.at(__ods::Token::LParen))
            }
            ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                let slot = number(*index);
                quote!(#p.at_attr(#slot))
            }
            ElementKind::Region(_) | ElementKind::Regions => quote!(#p.at(__ods::Token::LBrace)),
            ElementKind::Successor(_) | ElementKind::Successors => {
                quote!(#p.at(__ods::Token::Caret))
            }
            ElementKind::Custom(custom) => {
                let name = directive::path(self.op, custom);
                // The closure lets a directive that serves types too take a plain `Parser`.
                quote!(#p.at_custom(|#p| #name::is_next(#p)))
            }
            _ => quote!(#p.at(__ods::Token::Percent)),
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
        quote! {
            let mut #seen = [false; #count];
            loop { #(#branches)* { break } }
        }
    }
}
