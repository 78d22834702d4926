//! The Rust attributes that an op's struct takes from its `define_ops!` and its classes.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta};

use super::tokens::split;
use crate::Mistake;
use crate::rust::is_doc_comment;

/// Splits the input of the macro into the inner attributes at its top, and the rest.
pub(super) fn inner_attributes(
    input: TokenStream,
    errors: &mut Vec<Mistake>,
) -> (Vec<Attribute>, TokenStream) {
    let read = |input: ParseStream| Ok((Attribute::parse_inner(input)?, input.parse()?));
    read.parse2(input).unwrap_or_else(|error| {
        errors.push(Mistake::from(error).help("write an attribute such as `#![derive(Debug)]`"));
        (Vec::new(), TokenStream::new())
    })
}

/// An op's attributes: `inherited` without their doc comments, then its `own`. Each attribute is kept once, and so is
/// each trait in a `derive`.
pub(super) fn merge<'a>(
    inherited: impl Iterator<Item = &'a Attribute>,
    own: Vec<Attribute>,
) -> Vec<Attribute> {
    let (mut seen, mut derived) = (HashSet::new(), HashSet::new());
    let once = |mut attr: Attribute| {
        if let Meta::List(list) = &mut attr.meta
            && list.path.is_ident("derive")
        {
            let mut traits = split(list.tokens.clone(), ',');
            traits.retain(|name| derived.insert(name.to_string()));
            list.tokens = quote::quote!(#(#traits),*);
            return (!traits.is_empty()).then_some(attr);
        }
        (is_doc_comment(&attr) || seen.insert(attr.meta.to_token_stream().to_string()))
            .then_some(attr)
    };
    inherited.filter(|attr| !is_doc_comment(attr)).map(copy).chain(own).filter_map(once).collect()
}

/// An outer attribute in the macro's own brackets, or clippy would complain of the lines between it and the op.
fn copy(attr: &Attribute) -> Attribute {
    let meta = &attr.meta;
    syn::parse_quote!(#[#meta])
}
