//! Reads `define_ops!`.

use std::collections::HashMap;

use ods_format::diagnostic::Code;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, LitStr, Token, Visibility};

use super::classes::{Body, Class, Classes, Expansion};
use super::draft::Draft;
use super::inherited::{inner_attributes, merge};
use super::lower::lower;
use super::options::Options;
use super::tokens::split;
use crate::Mistake;
use crate::model::{Op, Read};

struct OpItem {
    attrs: Vec<Attribute>,
    vis: Visibility,
    ident: Ident,
    name: Option<LitStr>,
    body: Body,
}

enum Item {
    Op(OpItem),
    Class(Class),
}

/// Reads the input of `define_ops!`. The outer errors are those that belong to no op.
pub fn define_ops(input: TokenStream) -> Read<Vec<Read<Op>>> {
    let (mut items, mut classes, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let (shared, input) = inner_attributes(input, &mut errors);
    for (head, body) in split_items(input) {
        match (|input: ParseStream| item(input, body)).parse2(head) {
            Ok(Item::Op(op)) => items.push(op),
            Ok(Item::Class(class)) => classes.push(class),
            Err(error) => errors.push(Mistake::from(error).help(
                "write `pub op Name(\"dialect.name\"): Class + Trait { ... }` \
                    or `class Name<T>: Trait { ... }`",
            )),
        }
    }
    let lost_item = !errors.is_empty();
    let classes = Classes::new(classes, items.iter().map(|item| &item.body), &mut errors);

    let mut ops: Vec<Read<Op>> = Vec::new();
    let mut first_named = HashMap::new();
    for OpItem { attrs, vis, ident, name, body } in items {
        let options = Options::default();
        let mut draft = Draft {
            ident,
            vis,
            attrs: Vec::new(),
            options,
            fields: Vec::new(),
            errors: Vec::new(),
            incomplete: lost_item,
        };
        let mut expansion = Expansion::default();
        classes.apply(&body, &mut draft, &mut expansion);
        draft.attrs = merge(shared.iter().chain(classes.attributes(&expansion)), attrs);
        draft.options.name = name.or(draft.options.name);
        let mut read = lower(draft);
        let is_always = read.item.cfgs().next().is_none() && !read.item.name.is_empty();
        let first =
            is_always.then(|| *first_named.entry(read.item.name.clone()).or_insert(ops.len()));
        if let Some(twin) = first.and_then(|index| ops.get(index)) {
            let message = format!(
                "`{}` and `{}` are both named `{}`",
                twin.item.ident, read.item.ident, twin.item.name
            );
            read.errors.push(
                Mistake::new(Code::DuplicateName, message)
                    .on(read.item.name_span)
                    .help("rename one of them"),
            );
        }
        ops.push(read);
    }
    Read { item: ops, errors, is_incomplete: lost_item }
}

/// Cuts the input into items, each ending in `;` or a body, so that a mistake in one spoils no other.
fn split_items(input: TokenStream) -> Vec<(TokenStream, TokenStream)> {
    let (mut items, mut head) = (Vec::new(), TokenStream::new());
    let mut tokens = input.into_iter().peekable();
    while let Some(token) = tokens.next() {
        // Braces before `>` or `,` are a const argument.
        let in_generics = matches!(tokens.peek(), Some(TokenTree::Punct(next)) if matches!(next.as_char(), '>' | ','));
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ';' => {
                items.push((std::mem::take(&mut head), TokenStream::new()))
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace && !in_generics => {
                items.push((std::mem::take(&mut head), group.stream()));
            }
            token => head.extend([token]),
        }
    }
    items.push((head, TokenStream::new()));
    items.retain(|(head, body)| !head.is_empty() || !body.is_empty());
    items
}

fn item(input: ParseStream, settings: TokenStream) -> syn::Result<Item> {
    if input.peek(Token![#]) && input.peek2(Token![!]) {
        return Err(input.error("an inner attribute must stand before the first op or class"));
    }
    let (attrs, vis) = (Attribute::parse_outer(input)?, input.parse()?);
    let keyword = input.parse::<Ident>().map_err(|error| error.span());
    let is_class = match keyword {
        Ok(keyword) if keyword == "op" || keyword == "class" => keyword == "class",
        other => {
            return Err(syn::Error::new(
                other.map_or_else(|span| span, |word| word.span()),
                "expected `op` or `class`",
            ));
        }
    };
    let ident: Ident = input.parse()?;
    let (mut name, mut parameters) = (None, Vec::new());
    if is_class && input.parse::<Option<Token![<]>>()?.is_some() {
        while input.parse::<Option<Token![>]>>()?.is_none() {
            parameters.push(input.parse()?);
            input.parse::<Option<Token![,]>>()?;
        }
    } else if !is_class && input.peek(syn::token::Paren) {
        let inside;
        syn::parenthesized!(inside in input);
        name = Some(inside.parse()?);
    }
    if !input.is_empty() {
        input.parse::<Token![:]>()?;
    }
    let body = Body { bounds: split(input.parse::<TokenStream>()?, '+'), settings };
    Ok(if is_class {
        Item::Class(Class { attrs, ident, parameters, body })
    } else {
        Item::Op(OpItem { attrs, vis, ident, name, body })
    })
}
