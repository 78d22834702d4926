//! The functions and the set of a `define_rules!`.

mod building;
mod matching;
mod shape;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, Path};

use super::local;
use crate::model::rule::{Heading, Pattern, Rule, Rules, Sides, Wrapper};

pub(crate) fn emit(Rules { krate, set, rules }: &Rules) -> TokenStream {
    let items = rules.iter().map(|rule| rule_items(rule, krate, set.is_some()));
    let set = set.as_ref().map(|Heading { attrs, vis, ident }| {
        let members = rules.iter().filter(|rule| rule.sides.is_some()).map(|rule| {
            let (cfgs, constant) = (rule.heading.cfgs(), constant_of(rule));
            quote!(#(#cfgs)* #constant)
        });
        quote!(#(#attrs)* #vis static #ident: #krate::rewrite::Rules = #krate::rewrite::Rules::new(&[#(#members),*]);)
    });
    quote!(#(#items)* #set)
}

fn constant_of(rule: &Rule) -> Ident {
    format_ident!("__RULE_{}", rule.heading.ident, span = Span::call_site())
}

fn rule_items(rule: &Rule, krate: &Path, is_in_set: bool) -> TokenStream {
    let (Heading { attrs, vis, ident }, op, builder) =
        (&rule.heading, local("op"), local("builder"));
    let builder_type = quote!(&mut #krate::Builder<'_, '_>);
    let Some(sides) = &rule.sides else {
        // The crate does not build, but what names the rule should not be blamed.
        return quote!(#(#attrs)* #[allow(dead_code)] #vis fn #ident(_: #krate::OpId, _: #builder_type) -> bool { false });
    };
    let (constant, cfgs, name) =
        (constant_of(rule), rule.heading.cfgs(), ident.unraw().to_string());
    let lints = attrs.iter().filter(|attr| attr.path().is_ident("allow"));
    let (benefit, commutes, is_exact) =
        (rule.benefit.unwrap_or_else(|| count_ops(sides)), rule.commutes, rule.is_exact);
    let (body, left) = (in_reach_of(sides, body(sides)), shape::of_root(sides));
    let (root, unused) = (&sides.root.path, is_in_set.then(|| quote!(#[allow(dead_code)])));
    let private = respanned(quote!(#krate::__private), root.span());
    let handle = quote_spanned!(root.span()=> <#root as #private::Op>::Handle);
    quote! {
        #(#attrs)*
        #unused
        #[inline]
        #vis fn #ident(#op: #handle, #builder: #builder_type) -> bool {
            #constant.apply(#krate::OpHandle::id(#op), #builder)
        }

        #(#cfgs)*
        #(#lints)*
        #[allow(non_upper_case_globals, unused_qualifications, unused_variables, unused_mut, unused_braces, unused_parens)]
        #[allow(clippy::let_unit_value, clippy::blocks_in_conditions, clippy::nonminimal_bool)]
        const #constant: #krate::__private::rules::Rule = {
            use #krate::__private::{self as __ods, rules as __rules};
            #body
            __rules::Rule {
                name: #name,
                benefit: #benefit,
                commutes: #commutes,
                is_exact: #is_exact,
                left: &#left,
                body: __body,
            }
        };
    }
}

/// Rustc repeats an error unless all the tokens that cause it have the same place.
fn respanned(tokens: TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// The benefit of a rule that gives none, as in MLIR.
fn count_ops(sides: &Sides) -> u32 {
    let mut count = 1;
    sides.root.walk(&mut |pattern| count += u32::from(matches!(pattern, Pattern::Op(_))));
    count
}

fn body(sides: &Sides) -> TokenStream {
    let (attempt, builder, ctx, ir) =
        (local("attempt"), local("builder"), given("ctx"), given("ir"));
    let (left, right) = (matching::emit(sides), building::emit(&sides.right));
    let right = quote!({ #attempt.start_building(); __ods::Some(#right) });
    let rest = match &sides.guard {
        Some(guard) => quote!(#attempt.start_guard(); if #guard #right else { __ods::None }),
        None => right,
    };
    quote! {
        fn __body(
            #attempt: &mut __rules::Attempt<'_>,
            #builder: &mut __ods::Builder<'_, '_>,
        ) -> __ods::Option<__ods::Vec<__ods::Value>> {
            let (#ctx, #ir): (_, &__ods::Ir<'_>) = (#builder.ctx(), #builder);
            #left
            #rest
        }
    }
}

/// A variable of ours that the user's expressions can name.
fn given(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// Makes the `ir` and `ctx` in `code` those that the rule names, also if a `macro_rules!` has passed the rule on.
fn in_reach_of(sides: &Sides, code: TokenStream) -> TokenStream {
    fn is_given(word: &Ident) -> bool {
        word == "ir" || word == "ctx"
    }
    fn first(code: TokenStream) -> Option<Span> {
        code.into_iter().find_map(|token| match token {
            TokenTree::Ident(word) if is_given(&word) => Some(word.span()),
            TokenTree::Group(group) => first(group.stream()),
            _ => None,
        })
    }
    fn moved(code: TokenStream, place: Span) -> TokenStream {
        let each = |token| match token {
            TokenTree::Ident(mut word) if is_given(&word) => {
                word.set_span(word.span().resolved_at(place));
                word.into()
            }
            TokenTree::Group(group) if first(group.stream()).is_some() => {
                let mut new = Group::new(group.delimiter(), moved(group.stream(), place));
                new.set_span(group.span());
                new.into()
            }
            other => other,
        };
        code.into_iter().map(each).collect()
    }
    match sides.guard.iter().cloned().chain([sides.right.rust()]).find_map(first) {
        Some(place) => moved(code, place),
        None => code,
    }
}

/// The struct of an op. If `path` is none, rustc says so once, and keeps quiet about its fields.
fn op_type(path: &Path) -> TokenStream {
    quote_spanned!(path.span()=> <<#path as __ods::Op>::Handle as __ods::OpHandle>::Op)
}

/// A witness of the type of a field. It is here that rustc reports a field that does not exist.
fn field_type(path: &Path, field: &Ident) -> TokenStream {
    let (ty, op) = (op_type(path), local("op"));
    quote!(__rules::field_type(|#op: &#ty| &#op.#field))
}

/// Where the op keeps a field.
fn part(path: &Path, field: &Ident) -> TokenStream {
    let (ty, name) = (op_type(path), field.unraw().to_string());
    quote!(const { __rules::part::<#ty>(#name) })
}

/// `value`, converted to the type that `witness` stands for. It is an `Option`.
fn give(witness: &TokenStream, value: &TokenStream) -> TokenStream {
    let ir = given("ir");
    if syn::parse2(value.clone()).is_ok_and(|value| needs_expected_type(&value)) {
        return quote!(__rules::exactly(#witness, #value));
    }
    quote_spanned!(value.span().resolved_at(Span::call_site())=> __rules::give(#ir, #witness, #value))
}

/// A literal inside `int(…)` or `float(…)`. It is emitted twice, and rustc merges only errors that are alike.
fn literal(sort: Wrapper, value: &TokenStream) -> TokenStream {
    let ty = if sort == Wrapper::Int { quote!(i64) } else { quote!(f64) };
    quote!(::core::convert::identity::<::core::primitive::#ty>(#value))
}

/// Whether `value` ends in a call such as `into()`, whose type rustc cannot infer where several would do.
fn needs_expected_type(value: &Expr) -> bool {
    match value {
        Expr::Try(inner) => needs_expected_type(&inner.expr),
        Expr::MethodCall(call) if call.turbofish.is_none() => {
            match call.method.to_string().as_str() {
                "ok" | "unwrap" | "expect" => needs_expected_type(&call.receiver),
                method => {
                    ["into", "try_into", "parse", "collect", "sum", "product"].contains(&method)
                }
            }
        }
        Expr::Call(call) => crate::spelt(&call.func) == "Default::default",
        _ => false,
    }
}

/// A statement that fails to compile with `mistake` unless `check`, one of the runtime's, holds for an op's field.
fn assert_of_field(
    check: &str,
    path: &Path,
    field: &Ident,
    mistake: &crate::Mistake,
) -> TokenStream {
    let (check, ty, name) = (format_ident!("{check}"), op_type(path), field.unraw().to_string());
    let assertion = super::assertion::assertion(&quote!(__rules::#check::<#ty>(#name)), mistake);
    quote!(let () = #assertion;)
}

/// The same for an `attr(…)`.
fn assert_attribute(path: &Path, field: &Ident, site: Span) -> TokenStream {
    let message = format!("`{field}` is no attribute of `{}`", crate::spelt(path));
    let mistake = crate::Mistake::new(ods_format::diagnostic::Code::WrongField, message).on(site);
    assert_of_field(
        "is_attribute",
        path,
        field,
        &mistake.help("for a value that is a constant, write `constant(…)`"),
    )
}
