//! Small questions about Rust's syntax, which every phase asks.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, GenericArgument, PathArguments, Type};

/// The last segment of a type's path.
pub fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Group(group) => last_segment(&group.elem),
        Type::Paren(paren) => last_segment(&paren.elem),
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        _ => None,
    }
}

pub(crate) fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

/// The `T` of `Wrapper<T, …>`.
pub(crate) fn first_argument<'t>(ty: &'t Type, wrapper: &str) -> Option<&'t Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(generics) = &segment.arguments else { return None };
    if let GenericArgument::Type(first) = generics.args.first()? { Some(first) } else { None }
}

/// The `T` of `Wrapper<T>`.
pub(crate) fn unwrap<'t>(ty: &'t Type, wrapper: &str) -> Option<&'t Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    match &segment.arguments {
        PathArguments::AngleBracketed(generics) if generics.args.len() == 1 => {
            match &generics.args[0] {
                GenericArgument::Type(inner) => Some(inner),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `ty` with `own` in place of `Self`.
pub(crate) fn without_self(ty: &Type, own: &syn::Ident) -> Type {
    fn rename(tokens: TokenStream, own: &syn::Ident) -> TokenStream {
        let renamed = |token: TokenTree| {
            let mut new = match &token {
                TokenTree::Ident(name) if name == "Self" => TokenTree::Ident(own.clone()),
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), rename(group.stream(), own)).into()
                }
                _ => return token,
            };
            new.set_span(token.span());
            new
        };
        tokens.into_iter().map(renamed).collect()
    }
    syn::parse2(rename(ty.to_token_stream(), own)).unwrap_or_else(|_| ty.clone())
}

/// The `f32` or `f64` that a type is, within any `Option`s and `Vec`s.
pub(crate) fn float_within(ty: &Type) -> Option<&syn::Ident> {
    match unwrap(ty, "Option").or_else(|| unwrap(ty, "Vec")) {
        Some(inner) => float_within(inner),
        None => Some(&last_segment(ty)?.ident).filter(|name| *name == "f32" || *name == "f64"),
    }
}

pub(crate) fn is_closure(expr: &Expr) -> bool {
    match expr {
        Expr::Group(group) => is_closure(&group.expr),
        Expr::Paren(paren) => is_closure(&paren.expr),
        _ => matches!(expr, Expr::Closure(_)),
    }
}

/// Whether `code` may use the variable `name`, also in a format string.
pub(crate) fn mentions(code: &TokenStream, name: &syn::Ident) -> bool {
    code.clone().into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == *name,
        TokenTree::Group(group) => mentions(&group.stream(), name),
        TokenTree::Literal(text) => text.to_string().contains(&format!("{{{name}")),
        TokenTree::Punct(_) => false,
    })
}

/// Whether `attr` is text, unlike `#[doc(hidden)]`.
pub(crate) fn is_doc_comment(attr: &Attribute) -> bool {
    matches!(&attr.meta, syn::Meta::NameValue(pair) if pair.path.is_ident("doc"))
}

/// A type or a short expression, spaced as a person would write it.
pub fn spelt(tokens: &impl ToTokens) -> String {
    fn write(tokens: TokenStream, out: &mut String) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => ("", ""),
                    };
                    out.push_str(open);
                    write(group.stream(), out);
                    out.truncate(out.trim_end().len());
                    out.push_str(close);
                }
                TokenTree::Punct(punct) => {
                    out.push(punct.as_char());
                    out.extend(matches!(punct.as_char(), ',' | ';').then_some(' '));
                }
                word => {
                    out.extend(
                        out.ends_with(|c: char| c.is_alphanumeric() || c == '_').then_some(' '),
                    );
                    out.push_str(&word.to_string());
                }
            }
        }
    }
    let mut out = String::new();
    write(tokens.to_token_stream(), &mut out);
    out
}
