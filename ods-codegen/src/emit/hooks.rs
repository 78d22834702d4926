//! Calls of hooks, such that one of the wrong type draws an error with the signature that it needs.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

/// The function `hook`, once it is known to have the `signature` of that name among the runtime's `hooks`.
pub(super) fn checked(
    hook: &Expr,
    hooks: &TokenStream,
    signature: &str,
    subject: &impl ToTokens,
) -> TokenStream {
    let span = hook.span().resolved_at(Span::call_site());
    let signature = Ident::new(signature, span);
    quote_spanned!(span=> <_ as #hooks::#signature<#subject, _>>::checked(#hook))
}
