//! The checks that need constants, which rustc makes for us: errors as assertions, warnings as deprecations.

use ods_format::checked::{AttrUse, Requirement};
use ods_format::diagnostic::Diagnostic;
use ods_format::model::Slot;
use ods_format::round_trip::{Aspect, Finding, Overlap, Owner, Tokens};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::assertion::assertion;
use super::{directive, vetted};
use crate::Mistake;
use crate::check::Checked;
use crate::model::Op;

/// The checks of one op.
pub(super) fn op(op: &Op, checked: &Checked<Op>) -> TokenStream {
    let mut out = TokenStream::new();
    for (requirement, error) in &checked.obligations {
        let check = assertion(&holds(op, requirement), error);
        out.extend(quote!(const _: () = #check;));
    }
    let words = &op.words;
    out.extend(
        (!words.is_empty()).then(|| quote!(const _: __ods::Option<(#(#words,)*)> = __ods::None;)),
    );
    out.extend(warnings(op, &checked.obligations, &checked.findings.warnings));
    out
}

/// Statements that draw a warning if no dialect lists the op.
pub(super) fn listed(op: &Op) -> TokenStream {
    let ident = &op.ident;
    // In a derive, rustc reports a deprecation only if the whole path has a span of the user's.
    let function = quote_spanned!(ident.span()=> __ods::Listing::<#ident, _>::is_listed);
    quote! {
        #[allow(unused_imports)]
        use __ods::Unlisted as _;
        let _ = #function;
    }
}

fn constraint(op: &Op, slot: Slot) -> TokenStream {
    match (slot, &op.rust(slot).constraint) {
        (Slot::Attribute(index), _) => {
            let constraint = op.attr_constraint(index);
            vetted::placed(op, slot, quote!(<#constraint as __ods::AttrConstraint>))
        }
        (_, Some(constraint)) => quote!(<#constraint as __ods::TypeConstraint>),
        (_, None) => quote!(<__ods::AnyType as __ods::TypeConstraint>),
    }
}

fn holds(op: &Op, requirement: &Requirement) -> TokenStream {
    let reads_colon = |used: &AttrUse| {
        let constraint = constraint(op, Slot::Attribute(used.index));
        if used.qualified {
            quote!((#constraint::TAKES_COLON || #constraint::KIND.is_some()))
        } else {
            quote!(#constraint::TAKES_COLON)
        }
    };
    match requirement {
        Requirement::Buildable(slot) => {
            let constraint = constraint(op, *slot);
            quote!(#constraint::BUILD.is_some())
        }
        Requirement::Typed(index) => {
            let constraint = constraint(op, Slot::Attribute(*index));
            quote!(#constraint::TYPED)
        }
        Requirement::NoColon { attribute, unless } => {
            let (reads, unless) = (reads_colon(attribute), unless.iter().map(reads_colon));
            quote!(!#reads #(|| #unless)*)
        }
    }
}

fn tokens(op: &Op, set: &Tokens) -> TokenStream {
    match set {
        Tokens::Known(tokens) => quote!(&[#(#tokens),*]),
        Tokens::Declared(Owner::Directive(name), _) => {
            let directive = directive::code(op, name);
            quote!(#directive::STARTS)
        }
        Tokens::Declared(Owner::Slot(slot), aspect) => {
            let field = match aspect {
                Aspect::Starts => quote!(starts),
                Aspect::Qualified => quote!(qualified),
                Aspect::Takes => quote!(takes),
                Aspect::GoesOn => quote!(goes_on),
                Aspect::Sticks => quote!(sticks),
            };
            let constraint = constraint(op, *slot);
            quote!(#constraint::SYNTAX.tokens.#field)
        }
    }
}

/// Each finding is a function that is deprecated if its conditions hold. If the op's dialect denies them, it
/// is an assertion instead.
fn warnings(op: &Op, obligations: &[(Requirement, Mistake)], findings: &[Finding]) -> TokenStream {
    if findings.is_empty() {
        return TokenStream::new();
    }
    let conditions = findings.iter().map(|finding| {
        let overlaps = finding.only_if.iter().map(|Overlap(one, other)| {
            let (one, other) = (tokens(op, one), tokens(op, other));
            quote!(__ods::overlap(#one, #other))
        });
        // What is an error is not a warning as well.
        let places = &finding.diagnostic.labels;
        let is_same = |error: &Diagnostic| {
            error.labels.len() > 1
                && error
                    .labels
                    .iter()
                    .all(|label| places.iter().any(|place| place.span == label.span))
        };
        let valid = obligations
            .iter()
            .filter(|(_, error)| is_same(&error.diagnostic))
            .map(|(requirement, _)| holds(op, requirement));
        let all: Vec<_> = overlaps.chain(valid.map(|valid| quote!((#valid)))).collect();
        if all.is_empty() { quote!(true) } else { quote!(#(#all)&&*) }
    });
    let messages: Vec<_> = findings.iter().map(|finding| finding.diagnostic.render()).collect();
    // rustc reports a deprecation only if its use has a span of the user's.
    let (lint, name) =
        (syn::Ident::new("Format", op.format_span), syn::Ident::new("round_trip", op.format_span));
    let indices: Vec<_> = (0..findings.len()).map(super::number).collect();
    let (ident, count) = (&op.ident, findings.len());
    let denials = findings.iter().zip(&indices).map(|(finding, index)| {
        let error = finding.diagnostic.clone().note("the dialect has `deny(round_trip)`");
        assertion(
            &quote!(!(__ODS_DENIED && __ODS_FOUND[#index])),
            &Mistake::at(op.format_span, error),
        )
    });
    quote! {
        #[allow(clippy::all)]
        const __ODS_FOUND: [bool; #count] = {
            #[allow(unused_imports)]
            use __ods::Undeclared as _;
            [#(#conditions),*]
        };
        const __ODS_DENIED: bool = {
            #[allow(unused_imports)]
            use __ods::Unlisted as _;
            __ods::Listing::<#ident, _>::DENIES_ROUND_TRIP
        };
        #(const _: () = #denials;)*
        #[allow(dead_code)]
        const _: () = {
            struct #lint<const INDEX: usize, const FOUND: bool>;
            impl<const INDEX: usize> #lint<INDEX, false> { const fn round_trip() {} }
            #(impl #lint<#indices, true> { #[deprecated = #messages] const fn round_trip() {} })*
            #(#lint::<#indices, { __ODS_FOUND[#indices] && !__ODS_DENIED }>::#name();)*
        };
    }
}
