//! The static description of a dialect.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::model::Dialect;

pub(crate) fn emit(dialect: &Dialect) -> TokenStream {
    let Dialect {
        ident,
        name,
        krate,
        ops,
        types,
        attrs,
        depends,
        allow_unknown_ops,
        allow_unknown_types,
        ..
    } = dialect;
    let interfaces = dialect.interfaces.iter().map(|interface| {
        let unit = quote_spanned!(interface.span()=> &#ident {});
        quote!(__ods::InterfaceImpl(&__ods::Cast::<dyn #interface>::Dialect(|| #unit)))
    });
    let setup = dialect
        .setup
        .as_ref()
        .map_or_else(|| quote!(__ods::None), |setup| quote!(__ods::Some(#setup)));
    let lints = super::lints::dialect(dialect);
    quote! {
        const _: () = {
            use #krate::__private as __ods;

            static DEFINITION: __ods::DialectDef = __ods::DialectDef {
                name: #name,
                ops: &[#(__ods::definition_of::<#ops>()),*],
                types: &[#(<#types as __ods::DialectType>::DEFINITION),*],
                attrs: &[#(<#attrs as __ods::DialectAttr>::DEFINITION),*],
                depends: &[#(<#depends as __ods::Dialect>::DEFINITION),*],
                interfaces: &[#(#interfaces),*],
                setup: #setup,
                allows_unknown_ops: #allow_unknown_ops,
                allows_unknown_types: #allow_unknown_types,
            };

            impl __ods::Dialect for #ident {
                const NAME: &'static str = #name;
                const DEFINITION: &'static __ods::DialectDef = &DEFINITION;
            }

            #(impl __ods::ListedIn<#ident> for __ods::TypeEntry<#types> {})*
            #(impl __ods::ListedIn<#ident> for __ods::AttrEntry<#attrs> {})*
            #lints
        };
    }
}
