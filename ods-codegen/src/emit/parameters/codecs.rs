//! Names the codec of each parameter's innermost items, so that a wrong type or constraint is one error.

use ods_format::checked::ElementKind;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Member;
use syn::spanned::Spanned;

use crate::check::Checked;
use crate::model::{AttrOrType, Parameter};
use crate::rust::{unwrap, without_self};

pub(super) fn alias(param: &Parameter) -> Ident {
    match &param.member {
        // Unlike a `Member`, an `Ident` loses its `r#` here.
        Some(Member::Named(name)) => format_ident!("__Codec_{}", name),
        Some(Member::Unnamed(position)) => format_ident!("__Codec_{}", position.index),
        None => format_ident!("__Codec"),
    }
}

/// The aliases. Each holds its check as a constant: if that fails, it is an error about which rustc keeps quiet.
pub(super) fn aliases(checked: &Checked<AttrOrType>) -> TokenStream {
    let (def, mut shown) = (&checked.item, Vec::new());
    if let Some(format) = &checked.format {
        format.walk(|element| {
            if let ElementKind::Attribute { index, .. } = element.kind {
                shown.push(index);
            }
        });
    }
    let aliases = def.params.iter().enumerate().map(|(index, param)| {
        let mut item = &param.ty;
        while let Some(inner) = unwrap(item, "Option").or_else(|| unwrap(item, "Vec")) {
            item = inner;
        }
        let item = without_self(item, &def.ident);
        let (codec, check) =
            match param.constraint.as_ref().map(|own| without_self(own, &def.ident)) {
                Some(own) => (
                    quote!(__params::Constrained<#own>),
                    quote_spanned!(own.span()=> <#own as __params::Constrains<#item, _>>::Codec),
                ),
                None if shown.contains(&index) => (
                    quote!(__params::Plain),
                    quote_spanned!(item.span()=> <#item as __params::AsParameter<_>>::Codec),
                ),
                // Only a directive or a hook reads it.
                None => (quote!(__params::Plain), quote!(())),
            };
        let alias = alias(param);
        quote! {
            #[allow(dead_code, non_camel_case_types, unused_qualifications, clippy::type_complexity)]
            type #alias = <#codec as __ods::__private::Guarded<{ let _: #check; true }>>::This;
        }
    });
    aliases.collect()
}
