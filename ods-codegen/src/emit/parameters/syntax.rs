//! What rustc needs to judge the round trip of a type or an attribute, and of the formats that hold it.

use ods_format::model::{Family, Slot};
use ods_format::round_trip::Outline;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::text::codec;
use crate::check::Checked;
use crate::emit::round_trip::{Sets, Warnings};
use crate::model::{AttrOrType, Parameter};
use crate::rust::unwrap;

fn parameter(def: &AttrOrType, slot: Slot) -> &Parameter {
    &def.params[slot.attribute().expect("the slots of a type are all parameters")]
}

/// The round-trip warnings.
pub(super) fn warnings(checked: &Checked<AttrOrType>) -> Option<TokenStream> {
    let (def, ident) = (&checked.item, &checked.item.ident);
    let syntax_of = |slot| {
        let param = parameter(def, slot);
        // Outside an impl, `Self` means nothing.
        let ty = crate::rust::without_self(param.item(), ident);
        let constraint = param.constraint.as_ref().map(|own| crate::rust::without_self(own, ident));
        let codec = codec(&Parameter { ty, constraint, ..param.clone() });
        quote!(#codec::SYNTAX)
    };
    let private = quote!(__ods::__private);
    let entry = match def.family {
        Family::Type => quote!(#private::TypeEntry<#ident>),
        _ => quote!(#private::AttrEntry<#ident>),
    };
    let sets = Sets { private, syntax_of: &syntax_of, format_span: def.format_span };
    Warnings { sets, entry }.emit(&checked.findings.warnings, |_| Vec::new())
}

/// The `SYNTAX` of the short form, and the impl through which those that hold it see that, if they need one.
pub(super) fn constants(checked: &Checked<AttrOrType>) -> (TokenStream, Option<TokenStream>) {
    let (def, ident, sigil) = (&checked.item, &checked.item.ident, checked.item.family.sigil());
    let bare = Outline::bare(def.family);
    let outline = match &checked.outline {
        Some(outline) => outline,
        None if checked.errors.is_empty() && !def.has_hooks() => &bare,
        None => {
            let unknown = quote!(__ods::Syntax::UNKNOWN.qualified(&[#sigil]));
            return (quote!(const SYNTAX: __ods::Syntax = #unknown;), None);
        }
    };
    // An enum is its own parameter, and holds nothing else.
    let is_nested = outline.is_nested() && !def.is_enum();
    let syntax = |level| {
        let syntax_of = |slot| match parameter(def, slot) {
            param if is_nested => nested(param, level),
            param => {
                let codec = codec(param);
                quote!(#codec::SYNTAX)
            }
        };
        let private = quote!(__ods::__private);
        let sets = Sets { private, syntax_of: &syntax_of, format_span: def.format_span };
        let Outline { starts, takes, goes_on, after_comma, sticks } = outline;
        let [starts, takes, goes_on, after_comma, sticks] =
            [starts, takes, goes_on, after_comma, sticks].map(|tokens| sets.set(tokens));
        quote!({
            #[allow(unused_imports)]
            use __ods::__private::{Flat as _, Undeclared as _};
            __ods::Syntax::of(__ods::__private::Tokens {
                starts: #starts,
                qualified: __ods::__private::Set::of(&[#sigil]),
                takes: #takes,
                goes_on: #goes_on,
                after_comma: #after_comma,
                sticks: #sticks,
            })
        })
    };
    let outlined = is_nested.then(|| syntax("LEAF")).map(|shallow| {
        quote!(impl __ods::__private::Outlined for #ident { const SHALLOW: __ods::Syntax = #shallow; })
    });
    let syntax = syntax("SHALLOW");
    (quote!(const SYNTAX: __ods::Syntax = #syntax;), outlined)
}

/// The syntax of a parameter's innermost items at a `level` of the runtime's `Outlined`.
fn nested(param: &Parameter, level: &str) -> TokenStream {
    let mut ty = param.item();
    while let Some(inner) = unwrap(ty, "Vec").or(unwrap(ty, "Option")) {
        ty = inner;
    }
    let constraint = param.constraint.as_ref();
    let (owner, codec) = (constraint.unwrap_or(ty), super::codecs::alias(param));
    let level = Ident::new(level, owner.span());
    quote_spanned!(owner.span()=> <__ods::__private::Nested<#owner, #codec, #ty>>::#level)
}
