//! A left side as a constant, from which tests make instances.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Path, Type};

use super::{field_type, give, given, literal, op_type};
use crate::model::rule::{Choice, OpPattern, Pattern, Sides, Wrapper};
use crate::rust::mentions;

pub(super) fn of_root(sides: &Sides) -> TokenStream {
    Shapes { names: sides.names() }.op(&sides.root)
}

/// The test of a constraint after `is`.
pub(super) fn admits(constraint: &Type) -> TokenStream {
    quote_spanned!(constraint.span()=> <#constraint as __rules::Constraint<_>>::TEST)
}

struct Shapes<'a> {
    names: Vec<&'a Ident>,
}

/// The op and the field that a pattern is for, if it is for a whole one.
type Field<'a> = Option<(&'a Path, &'a Ident)>;

impl Shapes<'_> {
    fn op(&self, op: &OpPattern) -> TokenStream {
        let fields = op.fields.iter().map(|own| {
            let (name, demands) = (
                own.field.unraw().to_string(),
                self.demands(&own.pattern, Some((&op.path, &own.field))),
            );
            quote!((#name, &[#demands]))
        });
        let (ty, result) = (
            op_type(&op.path),
            option(op.result.as_ref().map(|result| result.unraw().to_string())),
        );
        quote!(__rules::OpShape { definition: __rules::definition::<#ty>, fields: &[#(#fields),*], result: #result })
    }

    /// Each is followed by a comma.
    fn demands(&self, pattern: &Pattern, field: Field) -> TokenStream {
        let (own, more) = match pattern {
            Pattern::Any | Pattern::Wrapped(Wrapper::Parts, ..) => return TokenStream::new(),
            Pattern::Name(name, inner) => {
                let name = name.to_string();
                (quote!(Name(#name)), self.demands(inner, field))
            }
            Pattern::Op(op) => {
                let op = self.op(op);
                (quote!(Op(&#op)), TokenStream::new())
            }
            Pattern::List(_, members, rest) => {
                let hint = self.list_of_literals(members, field);
                let (members, rest) = (
                    members.iter().map(|member| self.demands(member, None)),
                    option(rest.as_ref().map(|rest| rest.position)),
                );
                (quote!(List(&[#(&[#members]),*], #rest)), hint.unwrap_or_default())
            }
            Pattern::Wrapped(Wrapper::OneUse | Wrapper::Attr, _, inner) => {
                return self.demands(inner, None);
            }
            Pattern::Wrapped(Wrapper::Some, _, inner) => {
                (quote!(Present(true)), self.demands(inner, field))
            }
            Pattern::Wrapped(Wrapper::Constant | Wrapper::Splat, _, inner) => {
                (quote!(Constant), self.demands(inner, None))
            }
            Pattern::Wrapped(sort, _, inner) => {
                let (wrapper, sort) =
                    (*sort, if *sort == Wrapper::Int { quote!(Int) } else { quote!(Float) });
                let (mut numbers, mut names) = (Vec::new(), TokenStream::new());
                inner.walk(&mut |pattern| match pattern {
                    Pattern::OneOf(choices) => numbers.extend(self.candidates(choices)),
                    Pattern::Name(name, _) => {
                        let name = name.to_string();
                        names.extend(quote!(__rules::Demand::Name(#name),));
                    }
                    _ => {}
                });
                let numbers = numbers.iter().map(|number| literal(wrapper, number));
                let numbers = numbers.map(|number| maker(&quote!(__ods::Some(#number))));
                (quote!(#sort(&[#(#numbers),*])), names)
            }
            Pattern::Absent(_) => (quote!(Present(false)), TokenStream::new()),
            Pattern::Constrained(inner, constraint) => {
                let admits = admits(constraint);
                (quote!(Meets(#admits)), self.demands(inner, field))
            }
            Pattern::OneOf(choices) => return self.one_of(&self.candidates(choices), field),
        };
        quote!(__rules::Demand::#own, #more)
    }

    /// The values that are written in `choices`, but for those that depend on what is matched.
    fn candidates(&self, choices: &[Choice]) -> Vec<TokenStream> {
        let all = choices.iter().flat_map(|choice| match choice {
            Choice::Equal(value) => std::slice::from_ref(value),
            Choice::Range(_, bounds) => bounds,
        });
        all.filter(|value| !self.names.iter().any(|name| mentions(value, name))).cloned().collect()
    }

    /// The list itself as a value to try, if all its members are written out.
    fn list_of_literals(&self, members: &[Pattern], field: Field) -> Option<TokenStream> {
        let literal = |member: &Pattern| match member {
            Pattern::OneOf(choices) => self.candidates(choices).into_iter().next(),
            _ => None,
        };
        let members: Vec<_> = members.iter().map(literal).collect::<Option<_>>()?;
        let (list, ir, (path, field)) = (crate::emit::local("list"), given("ir"), field?);
        let ty = field_type(path, field);
        let value = quote!({ let mut #list = __rules::members(#ty); #(#list.add(#ir, #members);)* #list.finish() });
        (!members.is_empty()).then(|| hints(&[quote!(__ods::Some(#value))]))
    }

    fn one_of(&self, values: &[TokenStream], field: Field) -> TokenStream {
        let Some((path, field)) = field else { return TokenStream::new() };
        let ty = field_type(path, field);
        hints(&Vec::from_iter(values.iter().map(|value| give(&ty, value))))
    }
}

fn hints(values: &[TokenStream]) -> TokenStream {
    let makers = values.iter().map(|value| maker(&quote!(__rules::boxed(#value))));
    quote!(__rules::Demand::OneOf(&[#(#makers),*]),)
}

/// A closure in which `value` finds the variables that it has in the rule.
fn maker(value: &TokenStream) -> TokenStream {
    let (ir, ctx) = (given("ir"), given("ctx"));
    quote!(|#ir| { let #ctx = #ir.ctx(); #value })
}

fn option(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or(quote!(__ods::None), |value| quote!(__ods::Some(#value)))
}
