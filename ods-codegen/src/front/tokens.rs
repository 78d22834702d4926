//! Small tools for reading tokens, with recovery after a mistake.

use ods_format::diagnostic::{Code, did_you_mean};
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Ident, Meta, Token};

use crate::Mistake;

/// An option: `key`, `key = value` or `key(list)`.
pub(super) struct Setting {
    pub key: Ident,
    value: Option<TokenStream>,
    list: Option<TokenStream>,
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
        let tokens = self.value.clone().ok_or_else(malformed)?;
        let site = start_of(&tokens).unwrap_or(self.key.span());
        syn::parse2(tokens).map_err(|_| malformed().on(site))
    }

    /// The tokens in `key(list)`.
    pub fn tokens(&self) -> Result<TokenStream, Mistake> {
        self.list.clone().ok_or_else(|| self.malformed("(a, b)"))
    }

    /// The items of `key(list)`.
    pub fn list<T: Parse>(&self) -> Result<Vec<T>, Mistake> {
        Ok(Punctuated::<T, Token![,]>::parse_terminated
            .parse2(self.tokens()?)?
            .into_iter()
            .collect())
    }

    /// Checks that the key stands alone.
    pub fn flag(&self) -> Result<(), Mistake> {
        if self.value.is_some() || self.list.is_some() { Err(self.malformed("")) } else { Ok(()) }
    }

    pub fn unknown(&self, place: &str, known: &[&str]) -> Mistake {
        Mistake::new(Code::UnknownOption, format!("`{}` is not an option of {place}", self.key))
            .on(self.key.span())
            .help(did_you_mean(&self.name(), known))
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
    let mut found = Vec::new();
    let read_all = |input: ParseStream| {
        while !input.is_empty() {
            match setting(input, separator) {
                Ok(setting) => found.push(setting),
                Err(error) => {
                    errors.push(error.into());
                    take_until(input, separator)?;
                }
            }
            if is_next(input, separator) {
                input.parse::<TokenTree>()?;
            } else if !input.is_empty() {
                errors.push(input.error(format!("expected `{separator}` before this")).into());
            }
        }
        Ok(())
    };
    if let Err(error) = read_all.parse2(tokens) {
        errors.push(error.into());
    }
    found
}

fn setting(input: ParseStream, separator: char) -> syn::Result<Setting> {
    let key = Ident::parse_any(input)
        .map_err(|error| syn::Error::new(error.span(), "expected the name of an option"))?;
    let (mut value, mut list) = (None, None);
    if input.parse::<Option<Token![=]>>()?.is_some() {
        // An expression knows where it ends, although a closure or a turbofish has commas of its own.
        let ahead = input.fork();
        value = Some(if ahead.parse::<Expr>().is_ok() {
            let mut tokens = TokenStream::new();
            while input.cursor() < ahead.cursor() && !input.is_empty() {
                tokens.extend([input.parse::<TokenTree>()?]);
            }
            tokens
        } else {
            take_until(input, separator)?
        });
    } else if let Some((inside, ..)) = input.cursor().group(Delimiter::Parenthesis) {
        list = Some(inside.token_stream());
        input.parse::<TokenTree>()?;
    }
    Ok(Setting { key, value, list })
}

fn is_next(input: ParseStream, separator: char) -> bool {
    input.cursor().punct().is_some_and(|(punct, _)| punct.as_char() == separator)
}

fn take_until(input: ParseStream, separator: char) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !is_next(input, separator) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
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
