//! Small tools for reading tokens, with recovery after a mistake.

use ods_format::diagnostic::{Code, closest, did_you_mean};
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::token::{Brace, Bracket};
use syn::{Attribute, Expr, Ident, Meta, Token};

use super::synonyms;
use crate::Mistake;

/// An option: `key`, `key = value` or `key(list)`.
#[derive(Clone)]
pub(super) struct Setting {
    pub key: Ident,
    argument: Argument,
}

/// What follows the key of an option.
#[derive(Clone)]
enum Argument {
    None,
    Value(TokenStream),
    List(TokenStream),
    /// What stands in a form that no option has, such as `key: value` or `key[list]`.
    Malformed(TokenStream),
}

impl Setting {
    pub fn name(&self) -> String {
        self.key.to_string()
    }

    fn malformed(&self, example: &str) -> Mistake {
        Mistake::new(Code::Declaration, format!("`{}` is not written this way", self.key))
            .on(self.key.span())
            .help(format!("write `{}{example}`", self.key))
    }

    /// The value of `key = value`. `example` shows one.
    pub fn value<T: Parse>(&self, example: &str) -> Result<T, Mistake> {
        let malformed = || self.malformed(&format!(" = {example}"));
        let Argument::Value(tokens) = &self.argument else { return Err(malformed()) };
        let site = start_of(tokens).unwrap_or(self.key.span());
        syn::parse2(tokens.clone()).map_err(|_| malformed().on(site))
    }

    /// The tokens in `key(list)`.
    pub fn tokens(&self) -> Result<TokenStream, Mistake> {
        match &self.argument {
            Argument::List(tokens) => Ok(tokens.clone()),
            _ => Err(self.malformed("(a, b)")),
        }
    }

    /// The items of `key(list)`.
    pub fn list<T: Parse>(&self) -> Result<Vec<T>, Mistake> {
        let (items, mistake) = self.items("(a, b)", |input, _| input.parse());
        mistake.map_or(Ok(items), Err)
    }

    /// The names in `allow(a, b)`. A warning shows its name with hyphens, so that is a likely slip.
    pub fn waivers(&self) -> Result<Vec<Ident>, Mistake> {
        let (names, mistake) = self.items("(lost_value)", |input, errors| {
            let first: Ident = input.parse()?;
            let mut name = first.to_string();
            while input.parse::<Option<syn::Token![-]>>()?.is_some() {
                name = format!("{name}_{}", input.parse::<Ident>()?);
            }
            if first != name {
                let error =
                    Mistake::new(Code::UnknownOption, "a waiver is written with underscores");
                errors.push(error.on(first.span()).help(format!("write `{name}`")));
            }
            Ok(first)
        });
        mistake.map_or(Ok(names), Err)
    }

    /// As many items of `key(list)` as can be made out, and the first mistake: the others may follow from it. `read`
    /// takes one item, and may note mistakes that it can read past.
    pub fn items<T>(
        &self,
        example: &str,
        read: impl Fn(ParseStream, &mut Vec<Mistake>) -> syn::Result<T>,
    ) -> (Vec<T>, Option<Mistake>) {
        let (mut items, mut errors) = (Vec::new(), Vec::new());
        let tokens = match &self.argument {
            Argument::List(tokens) => tokens.clone(),
            Argument::None => return (items, Some(self.malformed(example))),
            Argument::Value(tokens) | Argument::Malformed(tokens) => {
                errors.push(self.malformed(example));
                without_brackets(tokens)
            }
        };
        let read_all = |input: ParseStream| {
            while !input.is_empty() {
                let start = input.cursor();
                match read(input, &mut errors) {
                    Ok(item) if input.cursor() != start => items.push(item),
                    outcome => {
                        let help = format!("write `{}{example}`", self.key);
                        errors.extend(outcome.err().map(|error| Mistake::from(error).help(help)));
                        take_until(input, ',')?;
                    }
                }
                errors.extend(skip_separator(input, ',')?);
            }
            Ok(())
        };
        let unread = read_all.parse2(tokens).err().map(Mistake::from);
        (items, errors.into_iter().chain(unread).next())
    }

    /// Checks that the key stands alone.
    pub fn flag(&self) -> Result<(), Mistake> {
        if matches!(self.argument, Argument::None) { Ok(()) } else { Err(self.malformed("")) }
    }

    pub fn unknown(&self, place: &str, known: &[&str]) -> Mistake {
        let name = self.name();
        Mistake::new(Code::UnknownOption, format!("`{name}` is not an option of {place}"))
            .on(self.key.span())
            .help(synonyms::help(&name, known).unwrap_or_else(|| did_you_mean(&name, known)))
    }

    /// The option among `known` that an unknown one was most likely meant to be.
    pub fn as_meant(&self, known: &[&str]) -> Option<Setting> {
        let name = self.name();
        let meant =
            synonyms::meant(&name, known).or_else(|| closest(&name, known.iter().copied()))?;
        Some(Setting { key: Ident::new(meant, self.key.span()), ..self.clone() })
    }

    /// Stores the value of an option that may be given only once.
    pub fn once<T>(&self, place: &mut Option<T>, value: T) -> Result<(), Mistake> {
        if place.is_some() {
            let error =
                Mistake::new(Code::RepeatedOption, format!("`{}` is given twice", self.key));
            return Err(error.on(self.key.span()).help("remove one of them"));
        }
        *place = Some(value);
        Ok(())
    }
}

/// Reads options with `separator` between them.
pub(super) fn settings(
    tokens: TokenStream,
    separator: char,
    errors: &mut Vec<Mistake>,
) -> Vec<Setting> {
    let (mut found, mut slips) = (Vec::new(), Vec::new());
    let read_all = |input: ParseStream| {
        while !input.is_empty() {
            match setting(input, separator) {
                Ok(setting) => found.push(setting),
                Err(error) => {
                    let help = "an option is written `key`, `key = value` or `key(list)`";
                    errors.push(Mistake::from(error).help(help));
                    take_until(input, separator)?;
                }
            }
            slips.extend(skip_separator(input, separator)?);
        }
        Ok(())
    };
    let unread = read_all.parse2(tokens).err().map(Mistake::from);
    // Who has one separator wrong has usually got them all wrong.
    errors.extend(slips.into_iter().take(1).chain(unread));
    found
}

/// Reads the `separator` after an item, unless that is the last. If it is missing, or is the other one, that is the
/// mistake, and the next item can still be read.
fn skip_separator(input: ParseStream, separator: char) -> syn::Result<Option<Mistake>> {
    let mistake = |message: String, help: String| {
        Some(Mistake::new(Code::Declaration, message).on(input.span()).help(help))
    };
    let mistake = match [',', ';'].into_iter().find(|&found| is_next(input, found)) {
        None if input.is_empty() => return Ok(None),
        None => {
            let help = format!("add `{separator}` after what comes before it");
            return Ok(mistake(format!("expected `{separator}` before this"), help));
        }
        Some(found) if found == separator => None,
        Some(found) => mistake(
            format!("expected `{separator}`, not `{found}`"),
            format!("write `{separator}` between all of these"),
        ),
    };
    input.parse::<TokenTree>()?;
    Ok(mistake)
}

fn setting(input: ParseStream, separator: char) -> syn::Result<Setting> {
    let is_tablegen = input.parse::<Option<Token![let]>>()?.is_some();
    let key = Ident::parse_any(input)
        .map_err(|error| syn::Error::new(error.span(), "expected the name of an option"))?;
    let has_equals = input.parse::<Option<Token![=]>>()?.is_some();
    let argument = if has_equals && !is_tablegen {
        Argument::Value(value(input, separator)?)
    } else if has_equals || input.parse::<Option<Token![:]>>()?.is_some() {
        Argument::Malformed(take_until(input, separator)?)
    } else if let Some((inside, ..)) = input.cursor().group(Delimiter::Parenthesis) {
        input.parse::<TokenTree>()?;
        Argument::List(inside.token_stream())
    } else if input.peek(syn::Lit) || input.peek(Bracket) || input.peek(Brace) {
        Argument::Malformed(input.parse::<TokenTree>()?.into())
    } else {
        Argument::None
    };
    Ok(Setting { key, argument })
}

fn value(input: ParseStream, separator: char) -> syn::Result<TokenStream> {
    // An expression knows where it ends, although a closure or a turbofish has commas of its own.
    let ahead = input.fork();
    if ahead.parse::<Expr>().is_err() {
        return take_until(input, separator);
    }
    let mut tokens = TokenStream::new();
    while input.cursor() < ahead.cursor() && !input.is_empty() {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
}

/// What is inside `tokens`, if they are one pair of brackets of any kind.
fn without_brackets(tokens: &TokenStream) -> TokenStream {
    match &tokens.clone().into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Group(group)] => group.stream(),
        _ => tokens.clone(),
    }
}

fn is_next(input: ParseStream, separator: char) -> bool {
    input.cursor().punct().is_some_and(|(punct, _)| punct.as_char() == separator)
}

/// The options in every `#[name(...)]` among `attrs`.
pub(super) fn attribute_settings(
    attrs: &[Attribute],
    name: &str,
    errors: &mut Vec<Mistake>,
) -> Vec<Setting> {
    let mut found = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(name)) {
        match &attr.meta {
            Meta::List(list) => found.extend(settings(list.tokens.clone(), ',', errors)),
            _ => errors.push(
                Mistake::new(
                    Code::Declaration,
                    format!("`#[{name}]` takes its options in parentheses"),
                )
                .on(attr.path().segments[0].ident.span())
                .help(format!("write `#[{name}(name = \"...\")]`")),
            ),
        }
    }
    found
}

/// Splits at each `separator` that is outside angle brackets, and drops empty pieces.
pub(super) fn split(
    tokens: impl IntoIterator<Item = TokenTree>,
    separator: char,
) -> Vec<TokenStream> {
    let mut pieces = vec![Vec::new()];
    let (mut depth, mut after_minus) = (0usize, false);
    for token in tokens {
        let punct = if let TokenTree::Punct(punct) = &token {
            Some((punct.as_char(), punct.spacing()))
        } else {
            None
        };
        match punct {
            Some(('<', _)) => depth += 1,
            Some(('>', _)) if !after_minus => depth = depth.saturating_sub(1),
            _ => {}
        }
        after_minus = punct == Some(('-', Spacing::Joint));
        match pieces.last_mut() {
            Some(piece) if depth > 0 || punct.is_none_or(|(found, _)| found != separator) => {
                piece.push(token)
            }
            _ => pieces.push(Vec::new()),
        }
    }
    pieces.into_iter().filter(|piece| !piece.is_empty()).map(TokenStream::from_iter).collect()
}

pub(super) fn start_of(tokens: &TokenStream) -> Option<Span> {
    tokens.clone().into_iter().next().map(|token| token.span())
}

pub(super) fn docs(attrs: &[Attribute]) -> Vec<Attribute> {
    attrs.iter().filter(|attr| attr.path().is_ident("doc")).cloned().collect()
}

pub(super) fn tokens_until(
    input: ParseStream,
    stops: impl Fn(ParseStream) -> bool,
) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !stops(input) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
}

fn take_until(input: ParseStream, separator: char) -> syn::Result<TokenStream> {
    tokens_until(input, |input| is_next(input, separator))
}
