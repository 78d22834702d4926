//! Reads `#[derive(Op)]`.

use ods_format::diagnostic::{Code, closest};
use ods_format::model::Arity;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Data, DeriveInput, Fields, Meta, Token, Type};

use super::draft::{Draft, DraftField, Role};
use super::lower::lower;
use super::options::Options;
use super::spellings;
use super::tokens::{attribute_settings, docs, settings, start_of};
use crate::Mistake;
use crate::model::{Op, Read};
use crate::rust::{is_named, unwrap};

/// Reads the struct under a `#[derive(Op)]`.
pub fn derive_op(input: &DeriveInput) -> Read<Op> {
    let mut draft = Draft {
        ident: input.ident.clone(),
        vis: input.vis.clone(),
        attrs: docs(&input.attrs),
        options: Options::default(),
        fields: Vec::new(),
        errors: Vec::new(),
        incomplete: false,
    };
    for setting in attribute_settings(&input.attrs, "op", &mut draft.errors) {
        draft.errors.extend(draft.options.set(&setting, &[]).err());
    }
    draft.incomplete =
        draft.errors.iter().any(|error| error.diagnostic.code != Code::RepeatedOption);

    match &input.data {
        Data::Struct(data)
            if !matches!(data.fields, Fields::Unnamed(_)) && input.generics.params.is_empty() =>
        {
            for field in &data.fields {
                let before = draft.errors.len();
                draft.fields.extend(read_field(field, &mut draft.errors));
                draft.incomplete |= draft.errors.len() > before;
            }
        }
        _ => {
            draft.incomplete = true;
            draft.errors.push(
                Mistake::new(
                    Code::Declaration,
                    "an op is a struct with named fields and no generic parameters",
                )
                .on(input.ident.span())
                .help("for a family of similar ops, write a class in `define_ops!`"),
            );
        }
    }
    lower(draft)
}

fn read_field(field: &syn::Field, errors: &mut Vec<Mistake>) -> Option<DraftField> {
    let ident = field.ident.clone()?;
    let role_of = |attr: &Attribute| {
        Role::ALL.into_iter().find(|&role| attr.path().is_ident(Role::MARKERS[role as usize]))
    };
    let mut markers = field.attrs.iter().filter_map(|attr| Some((role_of(attr)?, attr)));
    let Some((role, marker)) = markers.next() else {
        errors.push(no_marker(field, &ident));
        // A guess at its role keeps its uses from being errors too.
        let (arity, item) = arity_of(&field.ty, Role::Operand);
        let guesses =
            [("Value", Role::Operand), ("Region", Role::Region), ("Block", Role::Successor)];
        let (_, role) =
            guesses.into_iter().find(|&(name, role)| is_named(item, name) && role.admits(arity))?;
        return Some(DraftField { arity, ..DraftField::new(role, ident, Vec::new()) });
    };
    if markers.next().is_some() {
        let error =
            Mistake::new(Code::FieldMarker, format!("field `{ident}` has more than one marker"));
        errors.push(error.on(ident.span()).help("keep one, and put all its options in it"));
    }

    let mut draft = DraftField::new(role, ident, docs(&field.attrs));
    let before = errors.len();
    match &marker.meta {
        Meta::Path(_) => {}
        Meta::List(list) => read_marker(&mut draft, list.tokens.clone(), errors),
        Meta::NameValue(_) => errors.push(
            Mistake::new(Code::FieldMarker, "a marker takes its constraint in parentheses")
                .on(draft.ident.span())
                .help(format!("write `#[{}(Constraint)]`", Role::MARKERS[role as usize])),
        ),
    }
    let (arity, item) = arity_of(&field.ty, role);
    (draft.arity, draft.ty) = (arity, Some(field.ty.clone()));
    errors.extend(type_suits_role(&draft, &field.ty, item));
    if !role.admits(arity) {
        draft.arity = Arity::One;
    }
    // An attribute whose marker is garbled would go on to be blamed for having no constraint.
    (errors.len() == before || draft.constraint.is_some() || !role.is_attribute()).then_some(draft)
}

fn no_marker(field: &syn::Field, ident: &syn::Ident) -> Mistake {
    let names: Vec<_> =
        field.attrs.iter().filter_map(|attr| Some(attr.path().get_ident()?.to_string())).collect();
    let meant = |name: &String| {
        let shortened = Role::MARKERS.into_iter().find(|marker| name.starts_with(marker));
        shortened.or_else(|| closest(name, Role::MARKERS))
    };
    let help = match names.iter().find_map(meant) {
        Some(meant) => format!("did you mean `#[{meant}]`?"),
        None => "add `#[operand]`, `#[result]`, `#[attr(Constraint)]`, `#[prop(Constraint)]`, \
            `#[region]` or `#[successor]`"
            .to_owned(),
    };
    Mistake::new(
        Code::FieldMarker,
        format!("field `{ident}` has no marker to say what part of the op it is"),
    )
    .on(ident.span())
    .help(help)
}

/// Reads `Constraint, key = value, flag`, of which every part may be missing.
fn read_marker(field: &mut DraftField, tokens: TokenStream, errors: &mut Vec<Mistake>) {
    let read = |input: ParseStream| {
        let is_flag = input
            .cursor()
            .ident()
            .is_some_and(|(word, _)| field.keys().contains(&word.to_string().as_str()))
            || input.peek2(syn::token::Paren);
        let mut constraint = None;
        if !(input.is_empty() || is_flag || input.peek2(Token![=])) {
            constraint = Some(spellings::constraint(input).map_err(|error| {
                syn::Error::new(error.span(), "expected a constraint, which is a Rust type")
            })?);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok((constraint, input.parse::<TokenStream>()?))
    };
    match read.parse2(tokens) {
        Ok((constraint, rest)) => {
            field.constraint = constraint.transpose().unwrap_or_else(|mistake| {
                errors.push(mistake);
                None
            });
            for setting in settings(rest, ',', errors) {
                errors.extend(field.set(&setting).err());
            }
        }
        Err(error) => {
            let marker = Role::MARKERS[field.role as usize];
            errors.push(
                Mistake::from(error).help(format!("write `#[{marker}(Constraint, key = value)]`")),
            );
        }
    }
}

/// The arity that a field's type spells, and the type of each item.
fn arity_of(ty: &Type, role: Role) -> (Arity, &Type) {
    if let Some(item) = unwrap(ty, "Option") {
        return (Arity::Optional, item);
    }
    match unwrap(ty, "Vec").filter(|_| !role.is_attribute()) {
        Some(item) => {
            unwrap(item, "Vec").map_or((Arity::Variadic, item), |item| (Arity::Nested, item))
        }
        None => (Arity::One, ty),
    }
}

fn type_suits_role(field: &DraftField, ty: &Type, item: &Type) -> Option<Mistake> {
    let shapes = match field.role {
        Role::Attribute | Role::Property => return None,
        Role::Operand => "`Value`, `Option<Value>`, `Vec<Value>` or `Vec<Vec<Value>>`",
        Role::Result => "`Value`, `Option<Value>` or `Vec<Value>`",
        Role::Region => {
            "`Region` or `Vec<Region>`; a region that is left out is one without blocks"
        }
        Role::Successor => "`Block` or `Vec<Block>`",
    };
    if field.role.admits(field.arity) && !is_named(item, "Option") && !is_named(item, "Vec") {
        return None;
    }
    let site = start_of(&ty.to_token_stream()).unwrap_or(field.ident.span());
    let message = format!(
        "field `{}` cannot have this type, as it is {}",
        field.ident,
        field.role.with_article()
    );
    Some(Mistake::new(Code::FieldType, message).on(site).help(format!("write {shapes}")))
}
