//! A left side, as statements that bind its names or return `None`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

use super::{assert_attribute, field_type, give, given, literal, op_type, part};
use crate::emit::{local, number};
use crate::model::rule::{Choice, OpPattern, Pattern, Rest, Sides, Wrapper};

pub(super) fn emit(sides: &Sides) -> TokenStream {
    let mut left = Left::default();
    let (root, attempt, ir) = (left.variable(), local("attempt"), given("ir"));
    left.code.extend(quote!(let #root = #attempt.root(#ir);));
    if let Some(name) = &sides.name {
        let ty = op_type(&sides.root.path);
        left.code.extend(
            quote!(let #name = <<#ty as __ods::Op>::Handle as __ods::OpHandle>::assume(#root.op);),
        );
        left.bound.push(name.clone());
    }
    left.fields(&sides.root, &root);
    left.code
}

/// What a pattern is matched against.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// The variable that holds it.
    variable: &'a Ident,
    /// The op and the field that it was read from, if it is a whole field.
    field: Option<(&'a Ident, &'a Path, &'a Ident)>,
    /// `Int` or `Float`, if literals are compared with it as such.
    number: Option<Wrapper>,
}

impl<'a> Subject<'a> {
    fn plain(variable: &'a Ident) -> Self {
        Self { variable, field: None, number: None }
    }

    /// The attribute that it was read from, as an `Option`.
    fn stored(self) -> TokenStream {
        let ir = given("ir");
        self.field.map_or(quote!(__ods::None), |(node, path, field)| {
            let part = part(path, field);
            quote!(#node.attribute(#ir, #part))
        })
    }

    /// The one value that it must be, with errors at `site`.
    fn value(self, site: Span) -> TokenStream {
        let variable =
            Ident::new(&self.variable.to_string(), self.variable.span().located_at(site));
        let value = quote_spanned!(site.resolved_at(Span::call_site())=> __rules::OneValue::value(&#variable));
        quote!(#value?)
    }
}

#[derive(Default)]
struct Left {
    code: TokenStream,
    bound: Vec<Ident>,
    variables: usize,
}

impl Left {
    fn variable(&mut self) -> Ident {
        self.variables += 1;
        local(&format!("matched_{}", self.variables))
    }

    fn define(&mut self, value: TokenStream) -> Ident {
        let variable = self.variable();
        self.code.extend(quote!(let #variable = #value;));
        variable
    }

    fn require(&mut self, holds: &TokenStream) {
        self.code.extend(quote!(__rules::require(#holds)?;));
    }

    fn read(&mut self, node: &Ident, path: &Path, field: &Ident) -> Ident {
        let (part, ty, ir) = (part(path, field), field_type(path, field), given("ir"));
        self.define(quote!(#node.read(#ir, #part, #ty)?))
    }

    fn fields(&mut self, op: &OpPattern, node: &Ident) {
        let mut fields = op.fields.iter();
        while let Some(first) = fields.next() {
            if first.opens_either
                && let Some(second) = fields.next()
            {
                let [one, other] = [first, second].map(|own| self.read(node, &op.path, &own.field));
                let (attempt, blamed) =
                    (local("attempt"), other.span().located_at(second.field.span()));
                let blamed = Ident::new(&other.to_string(), blamed);
                self.code.extend(quote!(let (#one, #other) = #attempt.either(#one, #blamed);));
                self.pattern(&first.pattern, Subject::plain(&one));
                self.pattern(&second.pattern, Subject::plain(&other));
            } else if is_raw(&first.pattern) {
                // The field's own value is not needed, but it must exist.
                let variable = self.define(field_type(&op.path, &first.field));
                let field = Some((node, &op.path, &first.field));
                self.pattern(&first.pattern, Subject { variable: &variable, field, number: None });
            } else {
                let variable = self.read(node, &op.path, &first.field);
                let field = Some((node, &op.path, &first.field));
                self.pattern(&first.pattern, Subject { variable: &variable, field, number: None });
            }
        }
    }

    fn bind(&mut self, name: &Ident, value: &TokenStream) {
        if self.bound.contains(name) {
            let again = self.define(value.clone());
            let again = Ident::new(&again.to_string(), again.span().located_at(name.span()));
            let first = self.bound.iter().find(|first| *first == name).unwrap_or(name);
            let test = quote_spanned!(name.span().resolved_at(Span::call_site())=> __rules::same(&#first, &#again));
            self.require(&test);
        } else {
            self.code.extend(quote!(let #name = #value;));
            self.bound.push(name.clone());
        }
    }

    fn pattern(&mut self, pattern: &Pattern, subject: Subject) {
        let (variable, attempt, ir) = (subject.variable, local("attempt"), given("ir"));
        match pattern {
            Pattern::Any => {}
            Pattern::Name(name, inner) => {
                self.bind(name, &quote!(__rules::copy(&#variable)));
                self.pattern(inner, subject);
            }
            Pattern::Op(op) => {
                let (value, ty) = (self.define(subject.value(op.path.span())), op_type(&op.path));
                let node = self.define(quote!(#attempt.defining::<#ty>(#ir, #value)?));
                if let Some(result) = &op.result {
                    let chosen = self.read(&node, &op.path, result);
                    let chosen = Subject::plain(&chosen).value(result.span());
                    self.require(&quote!(#chosen == #value));
                    self.code.extend(super::building::assert_result(&op.path, result));
                }
                self.fields(op, &node);
            }
            Pattern::List(site, members, rest) => {
                self.list(*site, members, rest.as_ref(), variable)
            }
            Pattern::Wrapped(wrapper, site, inner) => self.wrapped(*wrapper, *site, inner, subject),
            Pattern::Absent(site) => {
                let optional = optional(variable, *site);
                self.require(&quote!(#optional.is_none()));
            }
            Pattern::Constrained(inner, constraint) => {
                self.pattern(inner, subject);
                let (stored, admits) = (subject.stored(), super::shape::admits(constraint));
                self.require(&quote!(__rules::meets(#ir, &#variable, #stored, #admits)));
            }
            Pattern::OneOf(choices) => {
                let tests = choices.iter().map(|choice| test(choice, subject));
                self.require(&quote!(#(#tests)||*));
            }
        }
    }

    fn wrapped(&mut self, wrapper: Wrapper, site: Span, inner: &Pattern, subject: Subject) {
        let (attempt, ir, ctx) = (local("attempt"), given("ir"), given("ctx"));
        let value = subject.value(site);
        let constant = quote!(#attempt.constant(#ir, #value)?);
        let found = match wrapper {
            Wrapper::Constant => constant,
            Wrapper::Splat => quote!(__rules::splat(#ctx, #constant)?),
            Wrapper::Int => quote!(__rules::int(#ctx, #constant)?),
            Wrapper::Float => quote!(__rules::float(#ctx, #constant)?),
            Wrapper::OneUse => {
                let value = self.define(value);
                self.require(&quote!(#value.has_one_use(#ir)));
                quote!(#value)
            }
            Wrapper::Attr => {
                self.code.extend(
                    subject.field.map(|(_, path, field)| assert_attribute(path, field, site)),
                );
                let stored = subject.stored();
                quote!(#stored?)
            }
            Wrapper::Parts => {
                let variable = subject.variable;
                let operands = Ident::new(&variable.to_string(), variable.span().located_at(site));
                let list = quote!(__rules::PhantomData::<__ods::Vec<__ods::Value>>);
                let operands = give(&list, &quote_spanned!(site=> __rules::copy(&#operands)));
                quote!(#attempt.parts(#operands?))
            }
            Wrapper::Some => {
                let optional = optional(subject.variable, site);
                quote!(#optional?)
            }
        };
        let (variable, number) = (
            &self.define(found),
            matches!(wrapper, Wrapper::Int | Wrapper::Float).then_some(wrapper),
        );
        self.pattern(
            inner,
            Subject { variable, field: subject.field.filter(|_| wrapper == Wrapper::Some), number },
        );
    }

    fn list(&mut self, site: Span, members: &[Pattern], rest: Option<&Rest>, list: &Ident) {
        let list = Ident::new(&list.to_string(), list.span().located_at(site));
        let all = self.define(
            quote_spanned!(site.resolved_at(Span::call_site())=> __rules::List::members(&#list)),
        );
        let (count, front) = (members.len(), rest.map_or(members.len(), |rest| rest.position));
        let others = self.define(quote!(#all.len().checked_sub(#count)?));
        match rest {
            None => self.require(&quote!(#others == 0)),
            Some(Rest { name: Some(name), .. }) => {
                self.bind(name, &quote!(#all[#front..][..#others].to_vec()))
            }
            Some(_) => {}
        }
        for (index, member) in members.iter().enumerate() {
            let (skipped, index) = ((index >= front).then(|| quote!([#others..])), number(index));
            let variable = self.define(quote!(__rules::copy(&#all #skipped[#index])));
            self.pattern(member, Subject::plain(&variable));
        }
    }
}

/// Whether a field's pattern looks at no more than its attribute.
fn is_raw(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Any | Pattern::Wrapped(Wrapper::Attr, ..))
}

fn optional(variable: &Ident, site: Span) -> TokenStream {
    let variable = Ident::new(&variable.to_string(), variable.span().located_at(site));
    quote_spanned!(site.resolved_at(Span::call_site())=> __rules::Optional::present(&#variable))
}

fn test(choice: &Choice, subject: Subject) -> TokenStream {
    let variable = subject.variable;
    match (choice, subject.number) {
        (Choice::Equal(value), Some(sort)) => {
            let test = if sort == Wrapper::Int { quote!(is_int) } else { quote!(is_float) };
            let value = literal(sort, value);
            quote!(__rules::#test(&#variable, #value))
        }
        (Choice::Equal(value), None) => {
            let value = give(&quote!(__rules::type_of(&#variable)), value);
            quote!(__rules::same(&#variable, &#value?))
        }
        (Choice::Range(range, _), Some(Wrapper::Int)) => {
            quote!(::core::matches!(#variable.to_i64(), __ods::Some(#range)))
        }
        (Choice::Range(range, _), Some(_)) => quote!(::core::matches!(#variable.to_f64(), #range)),
        (Choice::Range(range, _), None) => quote!(::core::matches!(#variable, #range)),
    }
}
