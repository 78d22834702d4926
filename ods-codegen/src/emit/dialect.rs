//! The static description of a dialect.

use ods_format::diagnostic::{Code, Diagnostic};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::assertion::{complaint, escaped};
use super::number;
use crate::model::{Dialect, Read};

pub(crate) fn emit(Read { item: dialect, errors, .. }: &Read<Dialect>) -> TokenStream {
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
        carry_unknown,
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
    let deny = dialect.deny_round_trip.then(|| quote! { const DENIES_ROUND_TRIP: bool = true; });
    let probes = errors.is_empty().then(|| super::probes::dialect(dialect));
    let names = (!name.is_empty() && !ops.is_empty()).then(|| op_names(dialect));
    quote! {
        const _: () = {
            use #krate::__private as __ods;

            static DEFINITION: __ods::DialectDef = __ods::DialectDef {
                name: #name,
                ops: &[#(<<#ops as __ods::Op>::Handle as __ods::OpHandle>::DEFINITION),*],
                types: &[#(<#types as __ods::DialectType>::DEFINITION),*],
                attrs: &[#(<#attrs as __ods::DialectAttr>::DEFINITION),*],
                depends: &[#(|| <#depends as __ods::Dialect>::DEFINITION),*],
                interfaces: &[#(#interfaces),*],
                setup: #setup,
                allows_unknown_ops: #allow_unknown_ops,
                allows_unknown_types: #allow_unknown_types,
                carries_unknown: #carry_unknown,
            };

            impl __ods::Dialect for #ident {
                const NAME: &'static str = #name;
                const DEFINITION: &'static __ods::DialectDef = &DEFINITION;
            }

            #(impl __ods::ListedIn<#ident> for #ops { #deny })*
            #(impl __ods::ListedIn<#ident> for __ods::TypeEntry<#types> { #deny })*
            #(impl __ods::ListedIn<#ident> for __ods::AttrEntry<#attrs> { #deny })*
            #names
            #probes
        };
    }
}

/// Checks that the ops carry the dialect's name, once each. Unlike assertions, all of them share two traits.
/// Each op has one constant for both, as rustc checks a constant as it would a function.
fn op_names(Dialect { ident, name, ops, .. }: &Dialect) -> TokenStream {
    let foreign = format!("the name of op `{{Op}}` does not start with `{}.`", escaped(name));
    let foreign = Diagnostic::new(Code::WrongDialect, foreign).help(format!(
        "rename the op, or list it in its own dialect and add that to `depends(...)` of `{ident}`"
    ));
    let repeated = "op `{Op}` has the name of an op earlier in this list";
    let repeated =
        Diagnostic::new(Code::DuplicateName, repeated).help("give each op a `name` of its own");
    let (foreign, repeated) = (complaint(&foreign.render()), complaint(&repeated.render()));
    let checks = ops.iter().enumerate().map(|(index, op)| {
        let index = number(index);
        quote_spanned!(op.span()=> let _: __WellNamed<#op, { __ODS_NAMES[#index] }>;)
    });
    let count = ops.len();
    quote! {
        const __ODS_NAMES: [::core::primitive::u8; #count] = __ods::check_op_names(#name, DEFINITION.ops);
        #foreign
        trait __Prefixed<Op, const __VERDICT: ::core::primitive::u8> { type Kept; }
        #[diagnostic::do_not_recommend]
        impl<T, Op> __Prefixed<Op, { __ods::NAME_IS_SOUND }> for T { type Kept = (); }
        #[diagnostic::do_not_recommend]
        impl<T, Op> __Prefixed<Op, { __ods::NAME_IS_REPEATED }> for T { type Kept = (); }
        #repeated
        trait __Unique<Op, const __VERDICT: ::core::primitive::u8> { type Kept; }
        #[diagnostic::do_not_recommend]
        impl<T, Op> __Unique<Op, { __ods::NAME_IS_SOUND }> for T { type Kept = (); }
        #[diagnostic::do_not_recommend]
        impl<T, Op> __Unique<Op, { __ods::NAME_IS_FOREIGN }> for T { type Kept = (); }
        type __WellNamed<Op, const __VERDICT: ::core::primitive::u8> =
            (<() as __Prefixed<Op, __VERDICT>>::Kept, <() as __Unique<Op, __VERDICT>>::Kept);
        const _: () = { #(#checks)* };
    }
}
