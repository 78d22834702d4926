//! Makes missing standard derives draw a single error.
//!
//! Every impl that needs them gets a `where` clause on an alias of the item, and the alias holds a constant that
//! checks them. If that fails, the alias is an error, and rustc says no more about those impls or their uses.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use crate::Mistake;

/// The alias, for an item that needs what the runtime's trait `derives` asks for.
pub(super) fn alias(ident: &Ident, derives: &str) -> TokenStream {
    let derives = Ident::new(derives, ident.span());
    guarded(ident, &quote_spanned!(ident.span()=> <#ident as __ods::__private::#derives<_>>::This))
}

/// The alias, which is an error if the type `check` is one.
pub(super) fn guarded(ident: &Ident, check: &TokenStream) -> TokenStream {
    quote! {
        #[allow(unused_qualifications)]
        type __Derived = <#ident as __ods::__private::Guarded<{ let _: #check; true }>>::This;
    }
}

/// The clause for each impl. Its trait must be one of ours: with an error that is `Sized`, rustc takes slices for sized
/// too, and crashes in constants.
pub(super) fn clause() -> TokenStream {
    quote!(where __Derived: __ods::__private::Derived)
}

/// Gives `mistake`, which says not to use a float type, and makes its name an error in the user's module. Or else the
/// derives of `Eq` and `Hash` would each complain of it too.
///
/// rustc does not report an import that fails because the module that it is from has a `compile_error!`.
pub(super) fn silence(float: &Ident, owner: &Ident, mistake: &Mistake) -> TokenStream {
    let (module, error) =
        (format_ident!("__ods_{}_of_{}", float, owner), mistake.to_compile_error());
    quote! {
        mod #module { #error }
        use #module::missing as #float;
    }
}
