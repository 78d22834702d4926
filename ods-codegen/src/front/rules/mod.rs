//! Reads `define_rules!`. A mistake in one rule spoils no other.

mod left;
mod right;

use ods_format::diagnostic::{Code, did_you_mean};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, LitInt, Path, Token};

use crate::Mistake;
use crate::front::tokens::tokens_until;
use crate::model::rule::{Heading, Pattern, Rule, Rules, Sides};
use crate::model::{Read, default_crate};

const USAGE: &str = "write `rule name: Op { field: x } if guard => replacement;`";
const OPTIONS: [&str; 3] = ["benefit", "in_order", "inexact"];
/// The attributes of Rust that a rule passes on to its function.
const PASSED_ON: [&str; 8] =
    ["doc", "cfg", "cfg_attr", "allow", "expect", "warn", "deny", "deprecated"];

/// Reads the rules of one macro call.
pub(crate) fn define_rules(input: TokenStream) -> Read<Rules> {
    let mut rules = Rules { krate: default_crate(), set: None, rules: Vec::new() };
    let mut errors = Vec::new();
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    for item in tokens
        .split_inclusive(|token| matches!(token, TokenTree::Punct(end) if end.as_char() == ';'))
    {
        let read = |input: ParseStream| read_item(input, &mut rules);
        if let Err(error) = read.parse2(item.iter().cloned().collect()) {
            let text = error.to_string();
            let (message, help) = text.split_once('\n').unwrap_or((&text, USAGE));
            let site = if message.starts_with("unexpected end") {
                item[item.len() - 1].span()
            } else {
                error.span()
            };
            errors.push(Mistake::new(Code::RuleSyntax, message).on(site).help(help));
        }
    }
    Read { item: rules, errors, is_incomplete: false }
}

/// An error with its remedy.
fn slip<T>(site: Span, message: &str, help: &str) -> syn::Result<T> {
    Err(syn::Error::new(site, format!("{message}\n{help}")))
}

fn read_item(input: ParseStream, rules: &mut Rules) -> syn::Result<()> {
    for attr in input.call(Attribute::parse_inner)? {
        match &attr.meta {
            syn::Meta::NameValue(pair) if pair.path.is_ident("crate") => {
                rules.krate = syn::parse2(quote::ToTokens::to_token_stream(&pair.value))?;
            }
            _ => {
                return slip(
                    attr.span(),
                    "this is no option of the macro",
                    "the only one is `#![crate = path]`",
                );
            }
        }
    }
    if input.is_empty() {
        return Ok(());
    }
    let (attrs, vis, word): (_, _, Ident) =
        (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
    if word != "rule" && word != "set" {
        return slip(word.span(), "expected `rule` or `set`", USAGE);
    }
    let mut heading = Heading { attrs, vis, ident: input.parse()? };
    if word == "set" {
        input.parse::<Token![;]>()?;
        return match rules.set.replace(heading) {
            Some(first) => {
                rules.set = Some(first);
                slip(
                    word.span(),
                    "a set holds all rules of the macro",
                    "give the other set a `define_rules!` of its own",
                )
            }
            None => Ok(()),
        };
    }
    if rules
        .rules
        .iter()
        .any(|rule| rule.heading.ident == heading.ident && rule.heading.cfgs().next().is_none())
    {
        return slip(heading.ident.span(), "another rule has this name", "rename one of them");
    }
    let is_passed_on = |attr: &Attribute| PASSED_ON.iter().any(|name| attr.path().is_ident(name));
    let options;
    (heading.attrs, options) = heading.attrs.into_iter().partition::<Vec<_>, _>(is_passed_on);
    let rule = rules.rules.push_mut(Rule {
        heading,
        benefit: None,
        commutes: true,
        is_exact: true,
        sides: None,
    });
    options.iter().try_for_each(|option| read_option(option, rule))?;
    input.parse::<Token![:]>()?;
    rule.sides = Some(read_sides(input)?);
    Ok(())
}

fn read_option(option: &Attribute, rule: &mut Rule) -> syn::Result<()> {
    match crate::spelt(option.path()).as_str() {
        "benefit" => match option.parse_args::<LitInt>().and_then(|number| number.base10_parse()) {
            Ok(benefit) => rule.benefit = Some(benefit),
            Err(_) => {
                return slip(
                    option.meta.span(),
                    "a benefit is a number from 0 up",
                    "write `#[benefit(2)]`",
                );
            }
        },
        "in_order" => rule.commutes = option.meta.require_path_only().map(|_| false)?,
        "inexact" => rule.is_exact = option.meta.require_path_only().map(|_| false)?,
        other => {
            let message = format!("`{other}` is no option of a rule");
            return slip(option.path().span(), &message, &did_you_mean(other, &OPTIONS));
        }
    }
    Ok(())
}

fn read_sides(input: ParseStream) -> syn::Result<Sides> {
    let start = input.span();
    let (name, pattern) = match left::pattern(input)? {
        Pattern::Name(name, pattern) => (Some(name), *pattern),
        pattern => (None, pattern),
    };
    let Pattern::Op(root) = pattern else {
        return slip(start, "the left side of a rule must be an op", USAGE);
    };
    if let Some(result) = &root.result {
        return slip(
            result.span(),
            "a rule replaces all results of its root",
            "give a list on the right side",
        );
    }
    let guard = match input.parse::<Option<Token![if]>>()? {
        Some(word) if input.peek(Token![=>]) => {
            return slip(word.span, "the guard is empty", USAGE);
        }
        Some(_) => Some(tokens_until(input, |input| input.peek(Token![=>]))?),
        None => None,
    };
    input.parse::<Token![=>]>()?;
    let right = right::build(input)?;
    if !input.is_empty() && !input.peek(Token![;]) {
        return slip(input.span(), "expected `;`", "end each rule with one");
    }
    input.parse::<Option<Token![;]>>()?;
    Ok(Sides { name, root, guard, right })
}

/// Whether a path and braces come next.
fn at_op(input: ParseStream) -> bool {
    let ahead = input.fork();
    ahead.call(Path::parse_mod_style).is_ok() && ahead.peek(syn::token::Brace)
}

/// The word that comes next, if parentheses follow it.
fn called_word(input: ParseStream) -> Option<String> {
    input
        .cursor()
        .ident()
        .filter(|_| input.peek2(syn::token::Paren))
        .map(|(word, _)| word.to_string())
}

/// Whether `word` is a variable and not a constant or a case, by the conventions of Rust.
fn is_name(word: &Ident) -> bool {
    !word.to_string().starts_with(char::is_uppercase)
}

/// Reads items with commas between them, up to the end of a group.
fn separated(
    input: ParseStream,
    mut item: impl FnMut(ParseStream) -> syn::Result<()>,
) -> syn::Result<()> {
    while !input.is_empty() {
        item(input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

/// Reads the `.result` behind an op, if there is one.
fn chosen_result(input: ParseStream) -> syn::Result<Option<Ident>> {
    let Some(_) = input.parse::<Option<Token![.]>>()? else { return Ok(None) };
    let result: Ident = input.parse()?;
    if input.peek(syn::token::Paren) {
        return slip(
            input.span(),
            "a result is chosen by its name alone",
            &format!("write `.{result}`"),
        );
    }
    Ok(Some(result))
}

fn check_new_field<'a>(
    field: &Ident,
    mut earlier: impl Iterator<Item = &'a Ident>,
) -> syn::Result<()> {
    match earlier.any(|other| other == field) {
        true => slip(
            field.span(),
            &format!("the field `{field}` is written twice"),
            "remove one of them",
        ),
        false => Ok(()),
    }
}
