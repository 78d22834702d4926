//! `#[derive(Type)]`, `#[derive(Attr)]` and `#[derive(Enum)]`: what is declared by its parameters.
//!
//! As for ops, reading, binding the format and emitting are separate steps, and a declaration with
//! mistakes still gets its impls, so that one mistake gives one message.

mod bind;
mod emit;
mod enums;
mod model;
mod read;
mod text;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::DeriveInput;

use crate::diagnostic::Diagnostic;
use crate::model::FormatString;
pub use model::Family;
use model::{Def, Param, Presence};

/// Expands `#[derive(Type)]`.
pub fn derive_type(input: &DeriveInput) -> TokenStream {
    derive(input, Family::Type)
}

/// Expands `#[derive(Attr)]`.
pub fn derive_attr(input: &DeriveInput) -> TokenStream {
    derive(input, Family::Attr)
}

/// Expands `#[derive(Enum)]`.
pub fn derive_enum(input: &DeriveInput) -> TokenStream {
    let mut errors = Vec::new();
    let declared = enums::read(input, &mut errors);
    with_errors(&errors, &enums::emit(&declared))
}

/// The mistakes that the derive named `Type`, `Attr` or `Enum` finds in `input`.
pub fn mistakes(derive: &str, input: &DeriveInput) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    if derive == "Enum" {
        enums::read(input, &mut errors);
    } else {
        let def = read::read(
            input,
            if derive == "Type" { Family::Type } else { Family::Attr },
            &mut errors,
        );
        if errors.is_empty() {
            bind::bind(&def, &mut errors);
        }
    }
    errors
}

/// What the format rules need to know of a parameter that is not declared in Rust.
pub struct Outline<'a> {
    /// What the format calls it.
    pub name: &'a str,
    /// Whether it has a default.
    pub is_optional: bool,
    /// Whether it is the attribute's own type.
    pub is_self_type: bool,
}

/// What `mlir-tblgen` would refuse in the format of a type or an attribute.
pub fn check_foreign<'a>(
    family: Family,
    ident: Ident,
    params: impl Iterator<Item = Outline<'a>>,
    format: &str,
) -> Vec<Diagnostic> {
    let mut def = Def::new(family, ident);
    def.format = Some(FormatString { text: format.to_owned(), span: Span::call_site() });
    def.params.extend(params.map(|param| Param {
        name: param.name.to_owned(),
        member: None,
        ty: syn::Type::Verbatim(TokenStream::new()),
        constraint: None,
        presence: if param.is_optional { Presence::Default(None) } else { Presence::Required },
        is_self_type: param.is_self_type,
    }));
    def.is_foreign = true;
    let mut errors = Vec::new();
    bind::bind(&def, &mut errors);
    errors
}

fn derive(input: &DeriveInput, family: Family) -> TokenStream {
    let mut errors = Vec::new();
    let def = read::read(input, family, &mut errors);
    let format = errors.is_empty().then(|| bind::bind(&def, &mut errors));
    with_errors(&errors, &emit::emit(&def, format.filter(|_| errors.is_empty()).as_deref()))
}

fn with_errors(errors: &[Diagnostic], items: &TokenStream) -> TokenStream {
    let errors = errors.iter().map(Diagnostic::to_compile_error);
    quote!(#(#errors)* #items)
}

/// A variable of ours, which neither hides nor is hidden by one of the user's.
fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// Puts generated items where `__ods` is the runtime and `__params` is what they call in it.
fn scoped(krate: &syn::Path, items: &TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            use #krate as __ods;
            use #krate::__private::params as __params;
            #items
        };
    }
}
