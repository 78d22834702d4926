//! Reads the lists of a `define_ops!` body, such as `operands(a: T, b: Optional<T>)`.

use ods_format::diagnostic::Code;
use ods_format::model::Arity;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, Ident, Token, Type};

use super::draft::{DraftField, Role};
use super::spellings;
use super::tokens::{Setting, docs, settings};
use crate::Mistake;
use crate::rust::{is_named, spelt, unwrap};

const WRAPPERS: [(&str, Arity); 3] = [
    ("Optional", Arity::Optional),
    ("Variadic", Arity::Variadic),
    ("VariadicOfVariadic", Arity::Nested),
];
/// ODS's words for the same, which are accepted.
const TABLEGEN_WRAPPERS: [(&str, Arity); 2] =
    [("OptionalAttr", Arity::Optional), ("VariadicRegion", Arity::Variadic)];
const RUST_WRAPPERS: [(&str, Arity); 2] = [("Option", Arity::Optional), ("Vec", Arity::Variadic)];

struct Entry {
    attrs: Vec<Attribute>,
    ident: Ident,
    /// What stands in parentheses after the name.
    subgroups: Option<TokenTree>,
    constraint: Option<Type>,
    default: Option<Expr>,
    is_garbled: bool,
}

/// Reads `name: Constraint = default`, also where `errors` gains a slip in it.
fn entry(input: ParseStream, errors: &mut Vec<Mistake>) -> syn::Result<Entry> {
    let attrs = Attribute::parse_outer(input)?;
    let mut slip = |site, message: &str, help: String| {
        errors.push(Mistake::new(Code::Declaration, message).on(site).help(help));
    };
    if tablegen_entry(&input.fork()).is_ok() {
        let (constraint, ident) = tablegen_entry(input)?;
        let help = format!("write `{ident}: {}`", spelt(&constraint));
        slip(ident.span(), "the name comes first, and has no `$`", help);
        return Ok(Entry {
            attrs,
            ident,
            subgroups: None,
            constraint: Some(constraint),
            default: None,
            is_garbled: false,
        });
    }
    let dollar = input.parse::<Option<Token![$]>>()?;
    let is_keyword = !input.peek(Ident);
    let mut ident = input.fork().call(Ident::parse_any)?;
    if is_keyword {
        // Those that cannot be raw, such as `self`, fail here.
        let raw = syn::parse_str::<Ident>(&format!("r#{ident}")).or_else(|_| input.parse())?;
        slip(ident.span(), &format!("`{ident}` is a keyword in Rust"), format!("write `{raw}`"));
        ident = Ident::new_raw(&ident.to_string(), ident.span());
    } else if dollar.is_some() {
        slip(ident.span(), "a name has a `$` only in a format", format!("write `{ident}`"));
    }
    input.call(Ident::parse_any)?;
    let subgroups = input.peek(syn::token::Paren).then(|| input.parse()).transpose()?;
    let next = input.cursor().ident().map(|(word, _)| word.to_string());
    let lacks_colon = next.is_some_and(|word| word.starts_with(char::is_uppercase));
    let has_constraint = lacks_colon || input.parse::<Option<Token![:]>>()?.is_some();
    let constraint =
        match has_constraint.then(|| spellings::constraint(input)).transpose()?.transpose() {
            Ok(constraint) => constraint,
            Err(mistake) => {
                errors.push(mistake);
                return Ok(Entry {
                    attrs,
                    ident,
                    subgroups,
                    constraint: None,
                    default: None,
                    is_garbled: true,
                });
            }
        };
    if lacks_colon {
        let help = format!("write `{ident}: {}`", spelt(&constraint));
        slip(ident.span(), "expected `:` after this name", help);
    }
    let default = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
    Ok(Entry { attrs, ident, subgroups, constraint, default, is_garbled: false })
}

/// Reads `Constraint:$name`, with any `ins` or `outs` before it.
fn tablegen_entry(input: ParseStream) -> syn::Result<(Type, Ident)> {
    if input.cursor().ident().is_some_and(|(word, _)| word == "ins" || word == "outs") {
        input.parse::<Ident>()?;
    }
    let constraint = input.parse()?;
    input.parse::<Token![:]>()?;
    input.parse::<Token![$]>()?;
    Ok((constraint, input.parse()?))
}

/// Appends the entries of one list to `fields`.
pub(super) fn read_entries(
    role: Role,
    list: &Setting,
    fields: &mut Vec<DraftField>,
    errors: &mut Vec<Mistake>,
) {
    let (entries, mistake) = list.items("(name: Constraint)", entry);
    errors.extend(mistake);
    fields.extend(entries.into_iter().map(|entry| {
        field(DraftField::new(role, entry.ident.clone(), docs(&entry.attrs)), entry, errors)
    }));
}

/// Appends the entries of `parts(…)` or `arguments(…)` to `subgroups`, and gives the first mistake among them.
pub(super) fn read_subgroups(
    list: &Setting,
    subgroups: &mut Vec<DraftField>,
) -> Result<(), Mistake> {
    let (entries, mistake) = list.items("(name: Constraint)", entry);
    let mut errors = Vec::from_iter(mistake);
    for entry in entries {
        let blank = DraftField::new(Role::Operand, entry.ident.clone(), docs(&entry.attrs));
        subgroups.push(field(DraftField { is_subgroup: true, ..blank }, entry, &mut errors));
    }
    errors.into_iter().next().map_or(Ok(()), Err)
}

/// Reads `name(a: A, b: B)` as the option of the derive that says the same.
fn add_subgroups(field: &mut DraftField, list: &TokenTree, errors: &mut Vec<Mistake>) {
    let Some(key) = ["parts", "arguments"].into_iter().find(|key| field.keys().contains(key))
    else {
        let message = format!(
            "`{}` cannot be divided: only a region and a list of operands or results can",
            field.ident
        );
        let help = format!("for a constraint, write `{}: Constraint`", field.ident);
        return errors.push(Mistake::new(Code::FieldType, message).on(list.span()).help(help));
    };
    let key = Ident::new(key, field.ident.span());
    for setting in settings(quote::quote!(#key #list), ',', errors) {
        errors.extend(field.set(&setting).err());
    }
}

fn field(mut field: DraftField, entry: Entry, errors: &mut Vec<Mistake>) -> DraftField {
    let role = field.role;
    field.is_garbled = entry.is_garbled;
    if let Some(list) = &entry.subgroups {
        add_subgroups(&mut field, list, errors);
    }
    for attr in entry.attrs.iter().filter(|attr| !attr.path().is_ident("doc")) {
        let tokens: TokenStream = attr.meta.to_token_stream();
        for setting in settings(tokens, ',', errors) {
            errors.extend(field.set(&setting).err());
        }
    }
    let error = |code, message: String| Mistake::new(code, message).on(field.ident.span());
    if entry.default.is_some() && !role.is_attribute() {
        let message =
            format!("`{}` is {}, which cannot have a default", field.ident, role.with_article());
        let help = match entry.constraint {
            Some(_) => "remove it; only attributes and properties have defaults".to_owned(),
            None => format!("for a constraint, write `{}: {}`", field.ident, spelt(&entry.default)),
        };
        errors.push(error(Code::FieldType, message).help(help));
    } else {
        field.default = entry.default.or(field.default);
    }
    let Some(written) = entry.constraint else { return field };
    let (arity, constraint) = peel(&written, &WRAPPERS)
        .or_else(|| peel(&written, &TABLEGEN_WRAPPERS).filter(|_| is_bare(&written)))
        .unwrap_or((Arity::One, &written));
    let is_wrapper =
        WRAPPERS.iter().chain(&RUST_WRAPPERS).any(|(name, _)| is_named(constraint, name));
    if let Some((arity, inner)) =
        peel(&written, &RUST_WRAPPERS).filter(|found| role.admits(found.0))
    {
        let word = if arity == Arity::Optional { "Optional" } else { "Variadic" };
        let message = format!("`{}` is a Rust type, not a constraint", spelt(&written));
        let item = match spelt(inner).as_str() {
            "Value" => "AnyType".to_owned(),
            "Region" => "AnyRegion".to_owned(),
            "Block" => "AnySuccessor".to_owned(),
            other => other.to_owned(),
        };
        let help = format!("write `{word}<{item}>`");
        errors.push(error(Code::FieldType, message).help(help));
        // `Vec<Value>` is one mistake, so what is inside is judged later.
        (field.arity, field.is_garbled) = (arity, true);
        return field;
    }
    if is_wrapper || !role.admits(arity) {
        let shapes: Vec<_> = WRAPPERS
            .iter()
            .filter(|&&(_, arity)| role.admits(arity))
            .map(|(name, _)| format!("`{name}<C>`"))
            .collect();
        let lists = if role.is_attribute() {
            "; a list is an attribute such as `I64ArrayAttr`"
        } else {
            ""
        };
        let message =
            format!("`{}` cannot have this shape, as it is {}", field.ident, role.with_article());
        errors.push(
            error(Code::FieldType, message)
                .help(format!("write a constraint `C` alone, or {}{lists}", shapes.join(" or "))),
        );
    }
    field.arity = if role.admits(arity) { arity } else { Arity::One };
    field.constraint = Some(constraint.clone()).filter(|_| !is_wrapper);
    field.is_garbled = is_wrapper;
    field
}

/// The arity and the constraint of a type that is one of `wrappers`.
fn peel<'t>(ty: &'t Type, wrappers: &[(&str, Arity)]) -> Option<(Arity, &'t Type)> {
    wrappers.iter().find_map(|&(wrapper, arity)| Some((arity, unwrap(ty, wrapper)?)))
}

/// Whether a type has no path before its name, with which it would be the user's own.
fn is_bare(ty: &Type) -> bool {
    !matches!(ty, Type::Path(path) if path.path.segments.len() > 1)
}
