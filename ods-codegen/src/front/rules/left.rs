//! Reads the patterns of a left side.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::token::{Brace, Bracket, Paren};
use syn::{Expr, Ident, Path, Token, braced, bracketed, parenthesized};

use super::{
    at_op, called_word, check_new_field, chosen_result, is_name, separated, slip, tokens_until,
};
use crate::model::rule::{Choice, FieldPattern, OpPattern, Pattern, Rest, Wrapper};

syn::custom_keyword!(is);

const WRAPPERS: [(&str, Wrapper); 8] = [
    ("constant", Wrapper::Constant),
    ("splat", Wrapper::Splat),
    ("int", Wrapper::Int),
    ("float", Wrapper::Float),
    ("one_use", Wrapper::OneUse),
    ("attr", Wrapper::Attr),
    ("parts", Wrapper::Parts),
    ("Some", Wrapper::Some),
];

pub(super) fn pattern(input: ParseStream) -> syn::Result<Pattern> {
    let mut pattern = unconstrained(input)?;
    while input.parse::<Option<is>>()?.is_some() {
        pattern = Pattern::Constrained(Box::new(pattern), input.parse()?);
    }
    if input.peek(Token![:]) {
        return slip(input.span(), "a constraint follows `is`", "write `x is I32`");
    } else if input.peek(Token![|]) {
        return slip(
            input.span(),
            "`|` stands only between literals, cases and ranges",
            "write two rules",
        );
    }
    Ok(pattern)
}

fn unconstrained(input: ParseStream) -> syn::Result<Pattern> {
    let span = input.span();
    let inside;
    if input.parse::<Option<Token![_]>>()?.is_some() {
        Ok(Pattern::Any)
    } else if input.peek(Bracket) {
        bracketed!(inside in input);
        list(&inside, span)
    } else if input.peek(Paren) {
        parenthesized!(inside in input);
        whole(&inside)
    } else if at_op(input) {
        op(input).map(Pattern::Op)
    } else if let Some(word) = called_word(input) {
        let Some(&(_, wrapper)) = WRAPPERS.iter().find(|(known, _)| *known == word) else {
            let help =
                match ods_format::diagnostic::closest(&word, WRAPPERS.map(|(known, _)| known)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if word == "either" => {
                        "write it among the fields: `Op { either(lhs: x, rhs: y) }`".into()
                    }
                    None if word.starts_with(char::is_uppercase) => {
                        format!("name the fields: `{word} {{ field: x }}`")
                    }
                    None => "call a function in the guard, or in braces".into(),
                };
            return slip(span, &format!("`{word}(…)` is no pattern"), &help);
        };
        input.parse::<Ident>()?;
        parenthesized!(inside in input);
        Ok(Pattern::Wrapped(wrapper, span, Box::new(whole(&inside)?)))
    } else if input.peek(Ident) && !input.peek2(Token![::]) {
        let word: Ident = input.fork().parse()?;
        if word == "None" {
            input.parse::<Ident>().map(|_| Pattern::Absent(span))
        } else if is_name(&word) {
            input.parse::<Ident>()?;
            let has_more = input.parse::<Option<Token![@]>>()?.is_some();
            Ok(Pattern::Name(
                word,
                Box::new(if has_more { unconstrained(input)? } else { Pattern::Any }),
            ))
        } else {
            choices(input)
        }
    } else {
        choices(input)
    }
}

/// One pattern that fills a group.
fn whole(input: ParseStream) -> syn::Result<Pattern> {
    let pattern = pattern(input)?;
    if input.is_empty() {
        Ok(pattern)
    } else {
        slip(input.span(), "expected `)`", "only one pattern stands here")
    }
}

fn op(input: ParseStream) -> syn::Result<OpPattern> {
    let (path, mut fields) = (input.call(Path::parse_mod_style)?, Vec::new());
    let inside;
    braced!(inside in input);
    separated(&inside, |input| {
        if called_word(input).is_some_and(|word| word == "either") {
            let (word, first) = (input.parse::<Ident>()?, fields.len());
            let pair;
            parenthesized!(pair in input);
            separated(&pair, |input| field(input, &mut fields))?;
            if fields.len() != first + 2 {
                return slip(
                    word.span(),
                    "`either` takes two fields",
                    "write `either(lhs: x, rhs: y)`",
                );
            }
            fields[first].opens_either = true;
        } else if input.parse::<Option<Token![..]>>()?.is_none() {
            field(input, &mut fields)?;
        }
        Ok(())
    })?;
    Ok(OpPattern { path, fields, result: chosen_result(input)? })
}

fn field(input: ParseStream, fields: &mut Vec<FieldPattern>) -> syn::Result<()> {
    let field: Ident = input.fork().parse()?;
    check_new_field(&field, fields.iter().map(|earlier| &earlier.field))?;
    // Without a colon the field's name is also the start of its pattern.
    if input.peek2(Token![:]) {
        input.parse::<Ident>()?;
        input.parse::<Token![:]>()?;
    }
    fields.push(FieldPattern { field, pattern: pattern(input)?, opens_either: false });
    Ok(())
}

fn list(input: ParseStream, span: proc_macro2::Span) -> syn::Result<Pattern> {
    let (mut members, mut rest) = (Vec::new(), None);
    separated(input, |input| {
        let (ahead, site) = (input.fork(), input.span());
        let is_named = ahead.peek(Ident) && ahead.peek2(Token![@]);
        let name = is_named.then(|| ahead.parse::<Ident>()).transpose()?;
        ahead.parse::<Option<Token![@]>>()?;
        if ahead.parse::<Token![..]>().is_err() || !(ahead.is_empty() || ahead.peek(Token![,])) {
            members.push(pattern(input)?);
            return Ok(());
        }
        syn::parse::discouraged::Speculative::advance_to(input, &ahead);
        match rest.replace(Rest { position: members.len(), name }) {
            Some(_) => slip(site, "a list has room for one `..`", "search the list in the guard"),
            None => Ok(()),
        }
    })?;
    Ok(Pattern::List(span, members, rest))
}

fn choices(input: ParseStream) -> syn::Result<Pattern> {
    let mut choices = vec![choice(input)?];
    while input.parse::<Option<Token![|]>>()?.is_some() {
        choices.push(choice(input)?);
    }
    Ok(Pattern::OneOf(choices))
}

fn choice(input: ParseStream) -> syn::Result<Choice> {
    if input.peek(Brace) {
        return input.parse::<proc_macro2::TokenTree>().map(|block| Choice::Equal(block.into()));
    }
    let site = input.span();
    let tokens = tokens_until(input, |input| {
        input.peek(Token![,])
            || input.peek(Token![|])
            || input.peek(is)
            || input.peek(Token![=>])
            || input.peek(Token![if])
    })?;
    match (|input: ParseStream| input.parse::<Expr>()).parse2(tokens.clone()) {
        Ok(Expr::Range(range)) => {
            let bounds =
                range.start.iter().chain(&range.end).map(|bound| -> TokenStream { quote!(#bound) });
            Ok(Choice::Range(tokens, bounds.collect()))
        }
        Ok(_) => Ok(Choice::Equal(tokens)),
        Err(_) => slip(
            site,
            "expected a pattern",
            "write a name, `_`, an op, a list, a literal or a case",
        ),
    }
}
