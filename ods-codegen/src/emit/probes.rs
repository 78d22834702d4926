//! Warnings about declarations that compile but cannot work.
//!
//! Each looks up a method on a type of the runtime, where it is deprecated if there is something to warn of. rustc
//! reports a deprecation only if the path, or the method's name, has a span of the user's.

use ods_format::diagnostic::{Code, waiver};
use ods_format::model::Family;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Path};

use crate::model::{AttrOrType, Dialect, Op};
use crate::stock;

/// A statement for an op. It is cheapest in a body that exists anyway.
pub(super) fn op(op: &Op) -> TokenStream {
    let (ident, handle) = (&op.ident, &op.handle);
    let listed = is_listed(ident, &quote!(__ods::OpListing<#ident, _>));
    let inferring = op.hooks.infer.as_ref().map(|_| quote!(__ods::InferTypeOpInterface));
    let interfaces = numbers(op.interfaces.iter().map(ToTokens::to_token_stream).chain(inferring));
    let interfaces = are_listed(ident, &quote!(__ods::OpInterfaces<#handle, #interfaces, _>));
    let complete =
        lack(op).map(|lack| quote_spanned!(ident.span()=> __ods::Lacks::<#lack>::is_complete();));
    quote!(if false { #listed #interfaces #complete })
}

/// An item for a dialect.
pub(super) fn dialect(dialect: &Dialect) -> TokenStream {
    let Dialect { ident, interfaces, types, attrs, .. } = dialect;
    let interfaces = numbers(interfaces.iter().map(ToTokens::to_token_stream));
    let listed = are_listed(ident, &quote!(__ods::DialectInterfaces<#ident, #interfaces, _>));
    let (types, attrs) =
        (well_named(dialect, types, &quote!(types)), well_named(dialect, attrs, &quote!(attrs)));
    quote!(const _: fn() = || { #listed #types #attrs };)
}

/// A block for the types or the attributes of a dialect, which are in the field `list`. For ops this is an error.
fn well_named(dialect: &Dialect, items: &[Path], list: &TokenStream) -> Option<TokenStream> {
    let (name, count, indices) = (&dialect.name, items.len(), 0..items.len());
    let probes = items.iter().enumerate().map(|(index, item)| {
        let check = quote!(__ODS_NAMES[#index]);
        quote_spanned!(item.span()=> __ods::Naming::<{ #check.is_prefixed }, { #check.is_unique }>::is_well_named();)
    });
    (count > 0).then(|| {
        quote!({
            const __ODS_NAMES: [__ods::NameCheck; #count] =
                __ods::check_names(#name, [#(DEFINITION.#list[#indices].name()),*]);
            #(#probes)*
        })
    })
}

/// An item for a type or an attribute.
pub(super) fn attr_or_type(AttrOrType { ident, family, krate, .. }: &AttrOrType) -> TokenStream {
    let listing = if *family == Family::Type { quote!(TypeListing) } else { quote!(AttrListing) };
    let listed = is_listed(ident, &quote!(__ods::#listing<#ident, _>));
    quote!(const _: fn() = || { use #krate::__private as __ods; #listed };)
}

fn is_listed(site: &Ident, probe: &TokenStream) -> TokenStream {
    let method = Ident::new("is_listed", site.span());
    quote!(__ods::lookup::<#probe>().#method();)
}

fn are_listed(site: &Ident, gate: &TokenStream) -> TokenStream {
    let method = Ident::new("is_listed", site.span());
    quote!(__ods::gate::<#gate>().pass().#method();)
}

/// The listed interfaces, as the type that the runtime searches for the stock ones.
fn numbers(interfaces: impl Iterator<Item = TokenStream>) -> TokenStream {
    interfaces.fold(quote!(()), |rest, interface| {
        let number = stock(&quote_spanned!(interface.span()=> dyn #interface), &quote!(INTERFACE));
        quote!((__ods::Number<#number>, #rest))
    })
}

/// A constant that says whether a type is one of the runtime's.
fn stock(ty: &TokenStream, constant: &TokenStream) -> TokenStream {
    quote!({ #[allow(unused_imports)] use __ods::NotStock as _; __ods::Stock::<#ty>::#constant })
}

/// The constant for what the op lacks, if it has anything that may need something.
fn lack(op: &Op) -> Option<TokenStream> {
    if op.allow.contains(&waiver(Code::IncompleteOp)) {
        return None;
    }
    let Some(syntax) = op.hooks.parse.as_ref().and_then(function_syntax) else {
        return (!op.traits.iter().all(stock::is_undemanding))
            .then(|| quote!({ __ods::lack(&DEFINITION) }));
    };
    let is_stock = stock(&syntax, &quote!(IS_FUNCTION_SYNTAX));
    Some(
        quote!({ if #is_stock { __ods::lack_of_function(&DEFINITION) } else { __ods::lack(&DEFINITION) } }),
    )
}

/// The type in `FunctionSyntax::parse`. What stands before another function may be a module.
fn function_syntax(hook: &Expr) -> Option<TokenStream> {
    let Expr::Path(syn::ExprPath { path, qself: None, .. }) = hook else { return None };
    let owner: Vec<_> = path.segments.iter().take(path.segments.len() - 1).collect();
    let root = path.leading_colon;
    (owner.last()?.ident == "FunctionSyntax").then(|| quote!(#root #(#owner)::*))
}
