//! Reads a right side.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::token::{Brace, Bracket, Paren};
use syn::{Expr, Ident, Path, Stmt, Token, braced, bracketed, parenthesized};

use super::{at_op, called_word, check_new_field, chosen_result, is_name, separated, slip};
use crate::model::rule::{Build, NewConstant, NewOp, Statement, Wrapper};

const WORDS: [&str; 5] = ["constant", "int", "float", "attr", "with_builder"];

/// Whether an op, or a call of one of our words, comes next.
fn at_new(input: ParseStream) -> bool {
    at_op(input) || called_word(input).is_some_and(|word| WORDS.contains(&word.as_str()))
}

pub(super) fn build(input: ParseStream) -> syn::Result<Build> {
    let span = input.span();
    let inside;
    if at_op(input) {
        op(input).map(Build::Op)
    } else if at_new(input) {
        call(input)
    } else if input.peek(Bracket) && !input.peek2(Token![.]) && !input.peek2(Bracket) {
        bracketed!(inside in input);
        let mut members = Vec::new();
        separated(&inside, |input| build(input).map(|member| members.push(member)))?;
        Ok(Build::List(span, members))
    } else if input.peek(Brace) {
        braced!(inside in input);
        block(&inside)
    } else {
        Ok(match input.parse()? {
            Expr::Path(ref path)
                if let Some(name) = path.path.get_ident().filter(|name| is_name(name)) =>
            {
                Build::Name(name.clone())
            }
            other => Build::Rust(other.into_token_stream()),
        })
    }
}

fn expression(input: ParseStream) -> syn::Result<TokenStream> {
    input.parse::<Expr>().map(ToTokens::into_token_stream)
}

fn op(input: ParseStream) -> syn::Result<NewOp> {
    let (path, mut fields) = (input.call(Path::parse_mod_style)?, Vec::new());
    let inside;
    braced!(inside in input);
    separated(&inside, |input| {
        if input.peek(Token![..]) {
            return slip(
                input.span(),
                "a new op takes nothing from another",
                "give each field that it needs",
            );
        }
        let field: Ident = input.parse()?;
        check_new_field(&field, fields.iter().map(|(earlier, _)| earlier))?;
        let has_value = input.parse::<Option<Token![:]>>()?.is_some();
        let value = if has_value { build(input)? } else { Build::Name(field.clone()) };
        fields.push((field, value));
        Ok(())
    })?;
    let (result, mut types) = (chosen_result(input)?, Vec::new());
    if input.parse::<Option<Token![->]>>()?.is_some() {
        let mut one = |input: ParseStream| {
            let is_inferred = input.parse::<Option<Token![_]>>()?.is_some();
            types.push(if is_inferred { None } else { Some(expression(input)?) });
            Ok(())
        };
        if input.peek(Paren) {
            let group;
            parenthesized!(group in input);
            separated(&group, one)?;
        } else {
            one(input)?;
        }
    }
    Ok(NewOp { path, fields, result, types })
}

fn call(input: ParseStream) -> syn::Result<Build> {
    let word: Ident = input.parse()?;
    let inside;
    parenthesized!(inside in input);
    let (span, value) = (word.span(), expression(&inside)?);
    inside.parse::<Option<Token![,]>>()?;
    if !inside.is_empty() {
        return slip(inside.span(), &format!("`{word}` takes one argument"), "a type follows `->`");
    }
    let sort = match word.to_string().as_str() {
        "attr" => return Ok(Build::Attribute(span, value)),
        "with_builder" => return Ok(Build::ByHand(span, value)),
        "int" => Wrapper::Int,
        "float" => Wrapper::Float,
        _ => Wrapper::Constant,
    };
    let ty = input.parse::<Option<Token![->]>>()?.map(|_| expression(input)).transpose()?;
    Ok(Build::Constant(NewConstant { sort, span, value, ty }))
}

fn block(input: ParseStream) -> syn::Result<Build> {
    let mut statements = Vec::new();
    loop {
        let ahead = input.fork();
        let head = (
            ahead.parse::<Token![let]>(),
            ahead.parse::<Option<Ident>>(),
            ahead.parse::<Token![=]>(),
        );
        if let ((Ok(_), Ok(Some(name)), Ok(_)), true) = (head, at_new(&ahead)) {
            syn::parse::discouraged::Speculative::advance_to(input, &ahead);
            statements.push(Statement::Let(name, build(input)?));
            input.parse::<Token![;]>()?;
        } else if input.is_empty() {
            return slip(
                input.span(),
                "the block ends without a replacement",
                "leave out its last `;`, or add `[]`",
            );
        } else if at_new(input) || is_last(input) {
            let last = build(input)?;
            // An op that is built for its effect.
            match input.parse::<Option<Token![;]>>()? {
                Some(end) => statements.push(Statement::Let(Ident::new("_built", end.span), last)),
                None if input.is_empty() => return Ok(Build::Block(statements, Box::new(last))),
                None => {
                    return slip(
                        input.span(),
                        "expected `;` or `}`",
                        "the replacement ends the block",
                    );
                }
            }
        } else {
            statements.push(Statement::Rust(input.parse::<Stmt>()?.into_token_stream()));
        }
    }
}

/// Whether all that is left is one list or expression.
fn is_last(input: ParseStream) -> bool {
    let ahead = input.fork();
    let is_group = ahead.peek(Bracket) || ahead.peek(Brace);
    let is_one_group =
        is_group && ahead.parse::<proc_macro2::TokenTree>().is_ok() && ahead.is_empty();
    let ahead = input.fork();
    is_one_group || (!ahead.peek(Brace) && ahead.parse::<Expr>().is_ok() && ahead.is_empty())
}
