//! Reads the lists of a `define_ops!` body, such as `operands(a: T, b: Optional<T>)`.

use ods_format::diagnostic::Code;
use ods_format::model::Arity;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Token, Type};

use super::draft::{DraftField, Role};
use super::tokens::{Setting, docs, settings};
use crate::Mistake;
use crate::rust::{is_named, unwrap};

const WRAPPERS: [(&str, Arity); 3] = [
    ("Optional", Arity::Optional),
    ("Variadic", Arity::Variadic),
    ("VariadicOfVariadic", Arity::Nested),
];

struct Entry {
    attrs: Vec<Attribute>,
    ident: Ident,
    constraint: Option<Type>,
    default: Option<Expr>,
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attrs, ident) = (Attribute::parse_outer(input)?, input.parse()?);
        let constraint = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        let default = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Entry { attrs, ident, constraint, default })
    }
}

/// Appends the entries of one list to `fields`.
pub(super) fn read_entries(
    role: Role,
    list: &Setting,
    fields: &mut Vec<DraftField>,
    errors: &mut Vec<Mistake>,
) {
    match list.list::<Entry>() {
        Ok(entries) => fields.extend(entries.into_iter().map(|entry| field(role, entry, errors))),
        Err(error) => errors.push(error),
    }
}

fn field(role: Role, entry: Entry, errors: &mut Vec<Mistake>) -> DraftField {
    let mut field = DraftField::new(role, entry.ident, docs(&entry.attrs));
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
        errors.push(
            error(Code::FieldType, message)
                .help("remove it; only attributes and properties have defaults"),
        );
    } else {
        field.default = entry.default.or(field.default);
    }
    let Some(written) = entry.constraint else { return field };
    let wrapped =
        WRAPPERS.iter().find_map(|&(wrapper, arity)| Some((arity, unwrap(&written, wrapper)?)));
    let (arity, constraint) = wrapped.unwrap_or((Arity::One, &written));
    let is_wrapper = ["Optional", "Variadic", "VariadicOfVariadic", "Option", "Vec"]
        .iter()
        .any(|name| is_named(constraint, name));
    if is_wrapper || !role.admits(arity) {
        let shapes: Vec<_> = WRAPPERS
            .iter()
            .filter(|&&(_, arity)| role.admits(arity))
            .map(|(name, _)| format!("`{name}<C>`"))
            .collect();
        let message =
            format!("`{}` cannot have this shape, as it is {}", field.ident, role.with_article());
        errors.push(
            error(Code::FieldType, message)
                .help(format!("write a constraint `C` alone, or {}", shapes.join(" or "))),
        );
    }
    field.arity = if role.admits(arity) { arity } else { Arity::One };
    field.constraint = Some(constraint.clone()).filter(|_| !is_wrapper);
    field
}
