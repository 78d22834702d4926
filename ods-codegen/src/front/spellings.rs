//! What to write in place of a constraint that is spelt as in ODS, as a Rust type, or as one of the other kind.

use ods_format::diagnostic::Code;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr, GenericArgument, Lit, PathArguments, Type};

use super::draft::{DraftField, Role};
use super::tokens::split;
use crate::Mistake;
use crate::model::Suspicion;
use crate::rust::{is_named, spelt, unwrap};

/// A Rust type, and the type constraint and the attribute constraint for it.
const COUNTERPARTS: [(&str, &str, &str); 17] = [
    ("bool", "I1", "BoolAttr"),
    ("i8", "I8", "I8Attr"),
    ("i16", "I16", "I16Attr"),
    ("i32", "I32", "I32Attr"),
    ("i64", "I64", "I64Attr"),
    ("i8", "SI8", "SI8Attr"),
    ("i16", "SI16", "SI16Attr"),
    ("i32", "SI32", "SI32Attr"),
    ("i64", "SI64", "SI64Attr"),
    ("u8", "UI8", "UI8Attr"),
    ("u16", "UI16", "UI16Attr"),
    ("u32", "UI32", "UI32Attr"),
    ("u64", "UI64", "UI64Attr"),
    ("usize", "Index", "IndexAttr"),
    ("f32", "F32", "F32Attr"),
    ("f64", "F64", "F64Attr"),
    ("Type", "AnyType", "TypeAttr"),
];

/// More Rust types, and the attribute constraint for each.
const ATTRIBUTE_VALUES: [(&str, &str); 8] = [
    ("String", "StrAttr"),
    ("str", "StrAttr"),
    ("Float", "F64Attr"),
    ("Attribute", "AnyAttr"),
    ("Vec<i32>", "DenseI32ArrayAttr"),
    ("Vec<i64>", "DenseI64ArrayAttr"),
    ("Vec<String>", "StrArrayAttr"),
    ("Vec<Type>", "TypeArrayAttr"),
];

/// The words of `define_ops!` and ODS for an arity, which in a derive only the field's type gives.
const ARITIES: [(&str, &str); 6] = [
    ("Optional", "Option<Value>"),
    ("OptionalAttr", "Option<Value>"),
    ("Option", "Option<Value>"),
    ("Variadic", "Vec<Value>"),
    ("Vec", "Vec<Value>"),
    ("VariadicOfVariadic", "Vec<Vec<Value>>"),
];

/// What to say if the constraint of `field` turns out not to be one, where its name suggests what was meant. Only
/// rustc can tell, since the name may be the user's own.
pub(super) fn suspicion(field: &DraftField) -> Option<Suspicion> {
    let constraint = field.constraint.as_ref()?;
    let (written, marker) = (spelt(constraint), Role::MARKERS[field.role as usize]);
    let arity = ARITIES.iter().find_map(|&(word, ty)| Some((unwrap(constraint, word)?, ty)));
    let (help, names_arity) = match (meant(field, &written), arity) {
        (Some(help), _) => (help, false),
        (None, Some((inner, ty))) if field.ty.is_some() => {
            let ty = match field.role {
                Role::Operand | Role::Result => format!("the type `{ty}`"),
                Role::Region => "the type `Region` or `Vec<Region>`".to_owned(),
                _ if ty.starts_with("Option") => "an `Option` as its type".to_owned(),
                _ => return None,
            };
            (format!("write `#[{marker}({})]`, and give the field {ty}", spelt(inner)), true)
        }
        (None, None) => (general_help(field.role, &written)?.to_owned(), false),
        _ => return None,
    };
    let kind = match field.role {
        Role::Operand | Role::Result => "a type",
        Role::Attribute | Role::Property => "an attribute",
        Role::Region => "a region",
        Role::Successor => return None,
    };
    let message = format!("`{written}` is not {kind} constraint");
    let mistake = Mistake::new(Code::WrongConstraint, message).on(constraint.span()).help(help);
    Some(Suspicion { mistake, names_arity })
}

/// The help for a name that does not look like one of its kind. Most such attribute constraints are right: enums.
fn general_help(role: Role, written: &str) -> Option<&'static str> {
    let names_attribute = written.contains("Attr") || written.contains("Prop");
    match role {
        Role::Attribute | Role::Property if !names_attribute => Some(
            "write one such as `I64Attr`, `StrAttr` or `AnyAttr`, or give it `#[derive(Attr)]` or `#[derive(Enum)]`",
        ),
        Role::Operand | Role::Result if names_attribute && !written.contains('<') => {
            Some("write one such as `AnyType`, `I32` or `AnyFloat`, or make the field an attribute")
        }
        _ => None,
    }
}

fn meant(field: &DraftField, written: &str) -> Option<String> {
    if field.role.is_attribute() {
        let scalar = COUNTERPARTS.iter().find(|(rust, ty, _)| [*rust, *ty].contains(&written));
        let other = || ATTRIBUTE_VALUES.iter().find(|(rust, _)| *rust == written);
        let meant = scalar.map(|found| found.2).or_else(|| Some(other()?.1))?;
        return Some(format!("write `{meant}`"));
    }
    if !matches!(field.role, Role::Operand | Role::Result) {
        return None;
    }
    let written = if written == "Value" { "Type" } else { written };
    let (_, meant, attribute) =
        COUNTERPARTS.iter().find(|(rust, _, attribute)| [*rust, *attribute].contains(&written))?;
    Some(match (written == *attribute, &field.ty) {
        (false, _) => format!("write `{meant}`"),
        (true, Some(_)) => format!("write `{meant}`, or mark the field `#[attr({written})]`"),
        (true, None) => format!("write `{meant}`, or move it to `attributes(...)`"),
    })
}

/// Refuses ODS's `DefaultValuedAttr<C, "1">` and its like, which no constraint can be. `field` goes on as it was meant.
pub(super) fn default_in_constraint(field: &mut DraftField) -> Option<Mistake> {
    let Type::Path(path) = field.constraint.as_ref()? else { return None };
    let word = path.path.segments.first().filter(|_| path.path.segments.len() == 1)?;
    let is_optional = match word.ident.to_string().as_str() {
        "DefaultValuedAttr" | "DefaultValuedStrAttr" | "DefaultValuedProp" => false,
        "DefaultValuedOptionalAttr" | "DefaultValuedOptionalStrAttr" => true,
        _ => return None,
    };
    let PathArguments::AngleBracketed(generics) = &word.arguments else { return None };
    let [GenericArgument::Type(inner), value] = generics.args.iter().collect::<Vec<_>>()[..] else {
        return None;
    };
    // In ODS the value is C++ in a string.
    let value = match value {
        GenericArgument::Const(Expr::Lit(syn::ExprLit { lit: Lit::Str(code), .. }))
            if !is_named(inner, "StrAttr") || code.value().starts_with('"') =>
        {
            code.value()
        }
        _ => spelt(&value.to_token_stream()),
    };
    let (ident, marker, shown) = (&field.ident, Role::MARKERS[field.role as usize], spelt(inner));
    let help = match (&field.ty, is_optional) {
        (Some(_), _) => format!("write `#[{marker}({shown}, default = {value})]`"),
        (None, false) => format!("write `{ident}: {shown} = {value}`"),
        (None, true) => format!("write `{ident}: Optional<{shown}> = {value}`"),
    };
    let message = format!("`{}` is not a constraint: a default stands beside one", word.ident);
    let mistake = Mistake::new(Code::WrongConstraint, message).on(word.ident.span()).help(help);
    field.constraint = Some(inner.clone());
    Some(mistake)
}

/// The stock constraints and traits that take a list, apart from those whose names end in `Of`.
const TAKE_LISTS: [&str; 4] = ["AllOfType", "ConfinedAttr", "ConfinedType", "MemoryEffects"];

/// Refuses ODS's `AnyTypeOf<[A, B]>` at the start of `tokens`, up to a comma between entries.
pub(super) fn list_in_brackets(tokens: &TokenStream) -> Option<Mistake> {
    let tokens: Vec<_> = split(tokens.clone(), ',').into_iter().next()?.into_iter().collect();
    let mut open = Vec::new();
    for pair in tokens.windows(2) {
        match &pair[1] {
            TokenTree::Punct(punct) if punct.as_char() == '=' => return None,
            TokenTree::Punct(punct) if punct.as_char() == '<' => open.push(pair[0].to_string()),
            TokenTree::Punct(punct) if punct.as_char() == '>' => _ = open.pop(),
            TokenTree::Group(list) if list.delimiter() == Delimiter::Bracket => {
                let members = split(list.stream(), ',');
                let is_stock =
                    |name: &String| name.ends_with("Of") || TAKE_LISTS.contains(&name.as_str());
                // `[T]` and `[T; 2]` are also Rust types, which a constraint of the user's own may take.
                let is_list = match &members[..] {
                    [only] => {
                        let is_constraint = spelt(only).starts_with(char::is_uppercase);
                        is_constraint
                            && split(only.clone(), ';').len() == 1
                            && open.last().is_some_and(is_stock)
                    }
                    _ => !open.is_empty(),
                };
                if is_list {
                    let comma = if members.len() == 1 { "," } else { "" };
                    let mistake = Mistake::new(
                        Code::WrongConstraint,
                        "a list is a tuple here, in parentheses",
                    );
                    return Some(
                        mistake
                            .on(list.span())
                            .help(format!("write `({}{comma})`", spelt(&list.stream()))),
                    );
                }
            }
            _ => {}
        }
    }
    None
}

/// Reads a constraint. One with a list in brackets is skipped, and is the mistake.
pub(super) fn constraint(input: ParseStream) -> syn::Result<Result<Type, Mistake>> {
    let rest = input.cursor().token_stream();
    let Some(mistake) = list_in_brackets(&rest) else { return input.parse().map(Ok) };
    for _ in split(rest, ',').into_iter().take(1).flatten() {
        input.parse::<TokenTree>()?;
    }
    Ok(Err(mistake))
}
