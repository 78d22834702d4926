//! A class as tokens, in which form it travels to the macros that use it.
//!
//! A parcel is `#[attribute]… (Parameter…) part…`. Those that have arrived stand before the input of a `define_ops!`,
//! each as `@{ … }`, the latest first.

use ods_format::diagnostic::Code;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, LitStr, Path, Visibility, braced, parenthesized};

use super::classes::{Class, Part};
use super::tokens::split;
use crate::Mistake;
use crate::rust::is_doc_comment;

/// A class that other macros can name.
pub struct SharedClass {
    /// Its name.
    pub name: Ident,
    /// Its parcel, less the `cfg`s.
    tokens: TokenStream,
    /// The conditions of the `cfg`s on it and on its bases.
    pub(crate) conditions: Vec<TokenStream>,
    /// Whether other crates can name it too.
    pub(crate) is_public: bool,
    /// Its `crate = path`.
    pub(crate) runtime: Option<Path>,
}

impl SharedClass {
    /// Packs a class that extends no other.
    pub(super) fn new(runtime: Option<Path>, class: Class) -> Self {
        let (mut attrs, mut conditions) = (Vec::new(), Vec::new());
        for attr in class.attrs.into_iter().filter(|attr| !is_doc_comment(attr)) {
            match attr.meta.require_list() {
                Ok(list) if list.path.is_ident("cfg") => {
                    conditions.extend(split(list.tokens.clone(), ','))
                }
                _ => attrs.push(attr),
            }
        }
        let (parameters, parts) = (class.parameters.iter().flatten(), class.parts.iter().map(pack));
        SharedClass {
            tokens: quote!(#(#attrs)* (#(#parameters)*) #(#parts)*),
            is_public: matches!(class.vis, Visibility::Public(_)),
            name: class.ident,
            conditions,
            runtime,
        }
    }

    /// Its parcel for a macro of the same crate, where the `cfg`s mean the same.
    pub fn parcel(&self) -> TokenStream {
        let SharedClass { conditions, tokens, .. } = self;
        quote!(#(#[cfg(#conditions)])* #tokens)
    }

    /// Its parcel, once the `cfg`s are decided. Unless they hold, the ops that extend it are left out.
    pub(crate) fn decided(&self, cfgs_hold: bool) -> TokenStream {
        let (absent, tokens) = ((!cfgs_hold).then(|| quote!(#[cfg(any())])), &self.tokens);
        quote!(#absent #tokens)
    }
}

fn pack(part: &Part) -> TokenStream {
    match part {
        Part::Bound(bound) => quote!(bound { #bound }),
        Part::Trait(bound) => quote!(trait { #bound }),
        Part::Lines(lines) => quote!(lines { #lines }),
        Part::Lost(None) => quote!(lost {}),
        Part::Lost(Some(Mistake { diagnostic, .. })) => {
            let (message, help) = (&diagnostic.message, diagnostic.help.iter());
            quote!(lost { #message #(#help)* })
        }
    }
}

/// The parcel of a class that cannot be had. An op that extends it draws this error.
pub fn missing(message: &str, help: &str) -> TokenStream {
    quote!(lost { #message #help })
}

/// The input of a `define_ops!`, with the parcel of the next class that it awaits.
pub fn deliver(parcel: &TokenStream, input: &TokenStream) -> TokenStream {
    quote!(@{ #parcel } #input)
}

/// Splits the input of a `define_ops!` into its parcels, the earliest first, and what the user wrote.
pub(super) fn delivered(input: TokenStream) -> (Vec<TokenStream>, TokenStream) {
    let (mut parcels, mut tokens) = (Vec::new(), input.clone().into_iter());
    let mut rest = tokens.clone();
    while let (Some(TokenTree::Punct(mark)), Some(TokenTree::Group(parcel))) =
        (tokens.next(), tokens.next())
        && mark.as_char() == '@'
    {
        parcels.insert(0, parcel.stream());
        rest = tokens.clone();
    }
    let input = if parcels.is_empty() { input } else { rest.collect() };
    (parcels, input)
}

/// The class in a parcel, under the `name` that a `use` gives it.
pub(super) fn unpack(parcel: TokenStream, name: &Ident) -> Option<Class> {
    let read = |input: ParseStream| {
        let (attrs, mut parameters, mut parts) = (Attribute::parse_outer(input)?, None, Vec::new());
        if input.peek(syn::token::Paren) {
            let names;
            parenthesized!(names in input);
            parameters = Some(std::iter::from_fn(|| names.parse().ok()).collect());
        }
        while !input.is_empty() {
            parts.push(unpack_part(input, name.span())?);
        }
        Ok(Class { attrs, vis: Visibility::Inherited, ident: name.clone(), parameters, parts })
    };
    read.parse2(moved(parcel, name.span())).ok()
}

fn unpack_part(input: ParseStream, site: Span) -> syn::Result<Part> {
    let kind = Ident::parse_any(input)?;
    let inside;
    braced!(inside in input);
    Ok(match kind.to_string().as_str() {
        "bound" => Part::Bound(inside.parse()?),
        "trait" => Part::Trait(inside.parse()?),
        "lines" => Part::Lines(inside.parse()?),
        "lost" if inside.is_empty() => Part::Lost(None),
        "lost" => {
            let mut error =
                Mistake::new(Code::BadClass, inside.parse::<LitStr>()?.value()).on(site);
            while !inside.is_empty() {
                error = error.help(inside.parse::<LitStr>()?.value());
            }
            Part::Lost(Some(error))
        }
        _ => return Err(input.error("this is no part of a class")),
    })
}

/// `tokens` as if written at `site`. Their names are looked up there, so that is where errors should point.
fn moved(tokens: TokenStream, site: Span) -> TokenStream {
    let move_token = |mut token: TokenTree| {
        let mut span = site;
        match &token {
            TokenTree::Group(group) => {
                token = Group::new(group.delimiter(), moved(group.stream(), site)).into()
            }
            // Only its span says which crate this is.
            TokenTree::Ident(word) if word == "$crate" => span = word.span().located_at(site),
            _ => {}
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(move_token).collect()
}
