//! Tells the macro's own trait words from the traits that are ordinary Rust types.

use ods_format::diagnostic::{Code, closest, did_you_mean};
use ods_format::model::{Segments, Slot, TypeRule};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, Ident, Token};

use super::spellings;
use super::tokens::{split, start_of};
use crate::Mistake;
use crate::model::{LIKENESSES, Op};

const TYPE_RULES: [&str; 3] = ["AllTypesMatch", "TypesMatchWith", "RangedTypesMatchWith"];
const PLAIN: [&str; 7] = [
    "SameOperandsAndResultType",
    "SameTypeOperands",
    "Terminator",
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
];
/// The runtime's op interfaces. ODS lists them among the traits, where rustc would only ask for `dyn`.
const INTERFACES: [&str; 9] = [
    "BranchOpInterface",
    "CallOpInterface",
    "CallableOpInterface",
    "ConditionallySpeculatable",
    "FunctionOpInterface",
    "InferTypeOpInterface",
    "MemoryEffectsOpInterface",
    "SymbolOpInterface",
    "SymbolUserOpInterface",
];

fn with_arguments() -> impl Iterator<Item = &'static str> {
    TYPE_RULES.into_iter().chain(LIKENESSES)
}

/// Adds one trait to an op whose slots are complete.
pub(super) fn add_trait(op: &mut Op, tokens: &TokenStream) -> Result<(), Mistake> {
    let flat: Vec<_> = flatten(tokens.clone());
    match &flat[..] {
        [TokenTree::Ident(word)] if PLAIN.iter().any(|plain| word == plain) => plain_word(op, word),
        [TokenTree::Ident(word), TokenTree::Group(arguments)]
            if arguments.delimiter() == Delimiter::Parenthesis =>
        {
            match LIKENESSES.into_iter().find(|known| word == known) {
                Some(known) => {
                    op.likenesses.push((known, named_slots(op, word, arguments.stream())?))
                }
                None => {
                    let rule = type_rule(op, word, arguments.stream())?;
                    op.declaration.type_rules.push(rule);
                }
            }
            Ok(())
        }
        [TokenTree::Ident(word), ..] if with_arguments().any(|known| word == known) => {
            Err(usage(word))
        }
        [TokenTree::Ident(word)] if INTERFACES.iter().any(|known| word == known) => {
            Err(misplaced_interface(word))
        }
        [TokenTree::Ident(word)] if let Some(meant) = misspelt_word(&word.to_string()) => {
            let help = format!(
                "did you mean `{meant}`? If it is a type of your own, write `self::{word}`"
            );
            Err(error(word.span(), format!("there is no trait named `{word}`"), help))
        }
        _ if let Some(mistake) = spellings::list_in_brackets(tokens) => Err(mistake),
        [first, ..] if split(flat.clone(), '+').len() > 1 => {
            let help = "write `traits(A, B)`; only after an op's name do they have `+`";
            Err(error(
                first.span(),
                "these traits have `,` between them".to_owned(),
                help.to_owned(),
            ))
        }
        _ => {
            let not_a_type = |_| {
                let help = "a trait is a Rust type such as `Pure` or `HasParent<Func>`";
                error(
                    start_of(tokens).unwrap_or(op.ident.span()),
                    "expected a trait".to_owned(),
                    help.to_owned(),
                )
            };
            let ty: syn::Type = syn::parse2(tokens.clone()).map_err(not_a_type)?;
            let text = ty.to_token_stream().to_string();
            if !op.traits.iter().any(|known| known.to_token_stream().to_string() == text) {
                op.traits.push(ty);
            }
            Ok(())
        }
    }
}

/// The tokens without the invisible groups that `macro_rules!` puts around its arguments.
fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        token => vec![token],
    };
    tokens.into_iter().flat_map(open).collect()
}

/// rustc suggests names for other traits, but it has never heard of these.
fn misspelt_word(word: &str) -> Option<&'static str> {
    // The bound is tight, since real traits such as `NoTerminator` and `SameOperandsAndResultRank` are only a few
    // letters from one of these words.
    closest(word, PLAIN)
        .filter(|meant| strsim::osa_distance(word, meant) <= if meant.len() > 12 { 2 } else { 1 })
}

fn misplaced_interface(word: &Ident) -> Mistake {
    let repair = match word == "InferTypeOpInterface" {
        true => "give the op `infer = function`, which implements it".to_owned(),
        false => format!("list it as `interfaces({word})`, and implement it for the op's handle"),
    };
    error(
        word.span(),
        format!("`{word}` is an interface, not a trait"),
        format!("{repair}. If it is a type of your own, write `self::{word}`"),
    )
}

fn error(site: Span, message: String, help: String) -> Mistake {
    Mistake::new(Code::BadTrait, message).on(site).help(help)
}

fn usage(word: &Ident) -> Mistake {
    let (takes, example) = match word.to_string().starts_with("All") {
        true => ("the names of two or more fields", "lhs, result"),
        false => ("the names of two fields and a function", "source, result, function"),
    };
    error(
        word.span(),
        format!("`{word}` takes {takes}, in parentheses"),
        format!("write `{word}({example})`"),
    )
}

fn plain_word(op: &mut Op, word: &Ident) -> Result<(), Mistake> {
    let (segments, chosen) = match word.to_string().as_str() {
        "AttrSizedOperandSegments" => (&mut op.declaration.operand_segments, Segments::Stored),
        "AttrSizedResultSegments" => (&mut op.declaration.result_segments, Segments::Stored),
        "SameVariadicOperandSize" => (&mut op.declaration.operand_segments, Segments::Equal),
        "SameVariadicResultSize" => (&mut op.declaration.result_segments, Segments::Equal),
        other => {
            match other {
                "Terminator" => {
                    op.declaration.terminator = true;
                    op.words.push(syn::parse_quote!(#word));
                }
                "SameTypeOperands" => op.declaration.type_rules.push(TypeRule::SameOperands),
                _ => op.declaration.type_rules.push(TypeRule::SameOperandsAndResult),
            }
            return Ok(());
        }
    };
    if ![Segments::Implied, chosen].contains(segments) {
        let message = format!(
            "`{word}` contradicts an earlier trait: the sizes of the groups are either stored or all equal"
        );
        return Err(Mistake::new(Code::ConflictingOptions, message)
            .on(word.span())
            .help("remove one of the two"));
    }
    *segments = chosen;
    Ok(())
}

/// The rule that is next among those of `op`, which takes its function.
fn type_rule(op: &mut Op, word: &Ident, arguments: TokenStream) -> Result<TypeRule, Mistake> {
    let name = word.to_string();
    if name == "AllTypesMatch" {
        return named_slots(op, word, arguments).map(TypeRule::AllMatch);
    }
    if !TYPE_RULES.contains(&name.as_str()) {
        let help = match closest(&name, with_arguments()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "other traits are Rust types, with any arguments in angle brackets: `{word}<...>`"
            ),
        };
        return Err(error(
            word.span(),
            format!("`{word}` is not a trait that takes arguments in parentheses"),
            help,
        ));
    }
    let read = |input: ParseStream| {
        let from = if input.peek(syn::token::Paren) {
            let names;
            syn::parenthesized!(names in input);
            Vec::from_iter(names.parse_terminated(Ident::parse_any, Token![,])?)
        } else {
            vec![Ident::parse_any(input)?]
        };
        let (_, to, _) =
            (input.parse::<Token![,]>()?, Ident::parse_any(input)?, input.parse::<Token![,]>()?);
        let with: Expr = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        Ok((from, to, with))
    };
    let (names, to, with) = read
        .parse2(arguments)
        .ok()
        .filter(|(from, ..)| !from.is_empty())
        .ok_or_else(|| usage(word))?;
    let from = names.iter().map(|name| typed_slot(op, name)).collect::<Result<Vec<_>, _>>()?;
    let (to, ranged) = (typed_slot(op, &to)?, name.starts_with("Ranged"));
    if let Some(list) = from
        .iter()
        .position(|&slot| op.arity(slot).is_variable())
        .filter(|_| from.len() > 1 && !ranged)
    {
        let message = format!(
            "{} is not always one type, as each of several sources must be",
            op.describe(from[list])
        );
        let help = "write `RangedTypesMatchWith`, whose function takes a slice for each";
        return Err(error(names[list].span(), message, help.to_owned()));
    }
    op.type_maps.insert(op.type_rules.len(), with);
    Ok(TypeRule::MatchWith { from, to, ranged })
}

fn named_slots(op: &Op, word: &Ident, arguments: TokenStream) -> Result<Vec<Slot>, Mistake> {
    let names = |input: ParseStream| {
        Punctuated::<Ident, Token![,]>::parse_terminated_with(input, Ident::parse_any)
    };
    let names =
        names.parse2(arguments).ok().filter(|names| names.len() > 1).ok_or_else(|| usage(word))?;
    names.iter().map(|name| typed_slot(op, name)).collect()
}

fn typed_slot(op: &Op, name: &Ident) -> Result<Slot, Mistake> {
    let is_typed = |slot: &Slot| !matches!(slot, Slot::Region(_) | Slot::Successor(_));
    let text = name.unraw().to_string();
    op.find(&text).filter(is_typed).ok_or_else(|| {
        let known: Vec<_> =
            op.slots().filter(is_typed).map(|slot| op.field(slot).name.as_str()).collect();
        let help = if known.is_empty() {
            "declare it first".to_owned()
        } else {
            did_you_mean(&text, &known)
        };
        error(
            name.span(),
            format!("the op has no operand, result or attribute named `{text}`"),
            help,
        )
    })
}
