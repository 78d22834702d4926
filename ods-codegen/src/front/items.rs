//! Reads the ops, classes and `use` lines of a `define_ops!` up to their bodies.
//!
//! An item with a slip in it is still kept if its name can be made out, since other code names it.

use ods_format::diagnostic::Code;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, LitStr, Token, Visibility};

use super::classes::{Class, Part};
use super::tokens::split;
use super::uses::{Use, read_use};
use crate::Mistake;

pub(super) struct OpItem {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub ident: Ident,
    pub name: Option<LitStr>,
    pub parts: Vec<Part>,
}

pub(super) enum Item {
    Op(OpItem),
    Class(Class),
    Uses(Vec<Use>),
}

const USAGE: &str = "write `pub op Name(\"dialect.name\"): Class + Trait { ... }` or `class Name<T>: Trait { ... }`";

/// The items of the macro. Each adds at most one mistake to `errors`.
pub(super) fn read_items(input: TokenStream, errors: &mut Vec<Mistake>) -> Vec<Item> {
    let mut items = Vec::new();
    for Piece { head, body } in split_items(input, errors) {
        let mut slips = Vec::new();
        match (|input: ParseStream| item(input, body, &mut slips)).parse2(head) {
            Ok(item) => items.push(item),
            Err(error) => slips.push(Mistake::from(error).help(USAGE)),
        }
        errors.extend(slips.into_iter().next());
    }
    items
}

fn slip(site: Span, message: &str, help: &str) -> Mistake {
    Mistake::new(Code::Declaration, message).on(site).help(help)
}

struct Piece {
    head: TokenStream,
    /// What is between the braces, if there are any.
    body: TokenStream,
}

/// Cuts the input into items, each ending in `;` or a body, so that a mistake in one spoils no other.
fn split_items(input: TokenStream, errors: &mut Vec<Mistake>) -> Vec<Piece> {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    let (mut pieces, mut head) = (Vec::new(), TokenStream::new());
    let (mut has_keyword, mut in_use) = (false, false);
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let ends_item = rest.is_empty() || starts_item(rest);
        // Braces before `>`, or before a `,` within the item, are a const argument.
        let in_generics = is_punct(rest.first(), '>')
            || (is_punct(rest.first(), ',') && rest.len() > 1 && !starts_item(&rest[1..]));
        let body = match token {
            _ if is_punct(Some(token), ';') => TokenStream::new(),
            _ if is_punct(Some(token), ',') && ends_item => {
                let help = "end an item with `;`, or with its body and nothing after that";
                errors.push(slip(token.span(), "ops and classes have no `,` between them", help));
                TokenStream::new()
            }
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Brace && !in_generics && !in_use =>
            {
                group.stream()
            }
            _ => {
                in_use |= is_use(&tokens[index..]);
                has_keyword |= in_use || is_keyword(&tokens[index..]);
                head.extend([token.clone()]);
                if !(has_keyword && starts_item(rest)) {
                    continue;
                }
                let help = match in_use {
                    true => "end a `use` with `;`",
                    false => "end an op or a class that has no body with `;`",
                };
                errors.push(slip(token.span(), "expected `;` after this", help));
                TokenStream::new()
            }
        };
        pieces.push(Piece { head: std::mem::take(&mut head), body });
        (has_keyword, in_use) = (false, false);
    }
    pieces.push(Piece { head, body: TokenStream::new() });
    pieces.retain(|piece| !piece.head.is_empty() || !piece.body.is_empty());
    pieces
}

fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

/// Whether `tokens` start with `op Name` or `class Name`.
fn is_keyword(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(word), TokenTree::Ident(_), ..] if word == "op" || word == "class")
}

/// Whether `tokens` start with a `use` that is an item, unlike that of `impl Trait + use<>`.
fn is_use(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(word), ..] if word == "use") && !is_punct(tokens.get(1), '<')
}

fn starts_item(tokens: &[TokenTree]) -> bool {
    is_keyword(tokens)
        || is_use(tokens)
        || is_punct(tokens.first(), '#')
        || matches!(tokens, [TokenTree::Ident(word), ..] if word == "pub")
}

fn item(input: ParseStream, settings: TokenStream, slips: &mut Vec<Mistake>) -> syn::Result<Item> {
    if input.peek(Token![#]) && input.peek2(Token![!]) {
        return Err(input.error("an inner attribute must stand before the first op or class"));
    }
    let (attrs, vis) = (Attribute::parse_outer(input)?, input.parse()?);
    if input.parse::<Option<Token![use]>>()?.is_some() {
        return Ok(Item::Uses(read_use(&attrs, &vis, input.parse()?, slips)));
    }
    let parts = |bounds: Vec<TokenStream>| {
        bounds.into_iter().map(Part::Bound).chain([Part::Lines(settings)]).collect()
    };
    let (is_class, ident) = keyword_and_name(input, slips)?;
    if is_class {
        let mut parameters = Vec::new();
        if input.parse::<Option<Token![<]>>()?.is_some() {
            while input.parse::<Option<Token![>]>>()?.is_none() {
                parameters.push(input.parse()?);
                input.parse::<Option<Token![,]>>()?;
            }
        }
        let parts = parts(bounds(input, slips)?);
        return Ok(Item::Class(Class { attrs, vis, ident, parameters: Some(parameters), parts }));
    }
    // After `def`, the rest is TableGen's too.
    if !slips.is_empty() && input.peek(Token![:]) {
        input.parse::<TokenStream>()?;
    }
    let mut name = None;
    if let Some((inside, ..)) = input.cursor().group(Delimiter::Parenthesis) {
        let site = input.parse::<TokenTree>()?.span();
        name = syn::parse2(inside.token_stream()).ok();
        let help = format!("write `op {ident}(\"dialect.name\"): Class + Trait`");
        slips
            .extend(name.is_none().then(|| slip(site, "expected only the name, in quotes", &help)));
    }
    Ok(Item::Op(OpItem { attrs, vis, ident, name, parts: parts(bounds(input, slips)?) }))
}

/// Reads `op Name` or `class Name`, and says whether it is the second.
fn keyword_and_name(input: ParseStream, slips: &mut Vec<Mistake>) -> syn::Result<(bool, Ident)> {
    let expected = "expected `op` or `class`";
    let word = Ident::parse_any(input).map_err(|error| syn::Error::new(error.span(), expected))?;
    if word == "op" || word == "class" {
        return Ok((word == "class", input.parse()?));
    }
    let is_name = word.to_string().starts_with(char::is_uppercase) && word != "Self";
    let name = match word.to_string().as_str() {
        "def" | "struct" | "Op" | "operation" if input.peek(Ident) => input.parse()?,
        _ if is_name && !input.peek(Ident) => word.clone(),
        _ => return Err(syn::Error::new(word.span(), expected)),
    };
    slips.push(slip(word.span(), expected, USAGE));
    Ok((false, name))
}

/// Reads the rest of the head, which is `: Class + Trait` or nothing.
fn bounds(input: ParseStream, slips: &mut Vec<Mistake>) -> syn::Result<Vec<TokenStream>> {
    let site = input.span();
    let has_colon = input.is_empty() || input.parse::<Option<Token![:]>>()?.is_some();
    let rest: TokenStream = input.parse()?;
    let by_commas = split(rest.clone(), ',');
    let bounds: Vec<_> = by_commas.iter().flat_map(|piece| split(piece.clone(), '+')).collect();
    let starts_with = |bound: &TokenStream| bound.clone().into_iter().next();
    let is_list = |bound: &TokenStream| match starts_with(bound) {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Bracket,
        _ => false,
    };
    if !has_colon {
        slips.push(slip(site, "expected `:` before this", USAGE));
        // What starts with a name is the bounds all the same, and a class among them has fields.
        let is_named =
            |bound: &TokenStream| matches!(starts_with(bound), Some(TokenTree::Ident(_)));
        return Ok(bounds.into_iter().take_while(is_named).collect());
    }
    if by_commas.len() > 1 || bounds.iter().any(is_list) {
        slips.push(slip(
            site,
            "classes and traits have `+` between them",
            "write `: Class + Trait + Trait`",
        ));
        return Ok(bounds.into_iter().filter(|bound| !is_list(bound)).collect());
    }
    Ok(split(rest, '+'))
}
