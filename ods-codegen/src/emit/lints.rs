//! The checks that need constants, which rustc makes for us: errors as assertions, warnings as deprecations.

use ods_format::checked::{AttrForm, AttrUse, Requirement};
use ods_format::diagnostic::Diagnostic;
use ods_format::model::Slot;
use ods_format::round_trip::{Aspect, Finding, Overlap, Owner, Tokens};
use ods_tokens::Set;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::assertion::assertion;
use super::round_trip::{Sets, Warnings};
use super::{each, forms, vetted};
use crate::Mistake;
use crate::check::Checked;
use crate::model::Op;
use crate::stock;

/// The checks of one op.
pub(super) fn op(op: &Op, checked: &Checked<Op>) -> TokenStream {
    // rustc checks each constant as it would a function, so there is one for all.
    let checks = checked
        .obligations
        .iter()
        .map(|(requirement, error)| assertion(&holds(op, requirement), error));
    let mut out = match checked.obligations.is_empty() {
        true => TokenStream::new(),
        false => quote!(const _: () = { #(#checks)* };),
    };
    let words = &op.words;
    out.extend(
        (!words.is_empty()).then(|| quote!(const _: __ods::Option<(#(#words,)*)> = __ods::None;)),
    );
    out.extend(warnings(op, checked));
    out
}

/// An item that gives `error` unless `requirement` holds.
pub(super) fn obligation(op: &Op, requirement: &Requirement, error: &Mistake) -> TokenStream {
    let check = assertion(&holds(op, requirement), error);
    quote!(const _: () = #check;)
}

fn constraint(op: &Op, slot: Slot) -> TokenStream {
    match (slot, &op.rust(slot).constraint) {
        (Slot::Attribute(index), _) => {
            let constraint = op.attr_constraint(index);
            vetted::placed(op, slot, quote!(<#constraint as __ods::AttrConstraint>))
        }
        (_, Some(constraint)) => {
            quote_spanned!(constraint.span()=> <#constraint as __ods::TypeConstraint>)
        }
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
        Requirement::Enum(index) => {
            let constraint = constraint(op, Slot::Attribute(*index));
            quote!(#constraint::ENUM.is_some())
        }
        Requirement::NoColon { attribute, unless } => {
            let (reads, unless) = (reads_colon(attribute), unless.iter().map(reads_colon));
            quote!(!#reads #(|| #unless)*)
        }
    }
}

fn warnings(op: &Op, checked: &Checked<Op>) -> Option<TokenStream> {
    let syntax_of = |slot: Slot| {
        let written = slot.attribute().zip(checked.format.as_ref()).and_then(|(index, format)| {
            match format.form_of(index) {
                _ if format.shows_items(index) => Some(each::item_constraint(op, index)),
                Some(AttrForm::Enum | AttrForm::QuotedEnum) => {
                    Some(forms::constraint(op, Some(format), index))
                }
                // What `prop-list` changes cannot be misread.
                Some(AttrForm::Listed) | None => None,
            }
        });
        let constraint = match written {
            Some(written) => vetted::placed(op, slot, quote!(<#written as __ods::AttrConstraint>)),
            None => constraint(op, slot),
        };
        quote!(#constraint::SYNTAX)
    };
    // What is an error is not a warning as well.
    let is_valid = |finding: &Finding| {
        let is_placed = |span| finding.diagnostic.labels.iter().any(|place| place.span == span);
        let is_same = |error: &Diagnostic| {
            error.labels.len() > 1 && error.labels.iter().all(|label| is_placed(label.span))
        };
        let same = checked.obligations.iter().filter(|(_, error)| is_same(&error.diagnostic));
        let valid =
            same.map(|(requirement, _)| holds(op, requirement)).map(|valid| quote!((#valid)));
        let is_built =
            finding.unless_buildable.map(|slot| holds(op, &Requirement::Buildable(slot)));
        valid.chain(is_built.map(|is_built| quote!(!#is_built))).collect()
    };
    let (ident, format_span) = (&op.ident, op.format_span);
    let sets = Sets { private: quote!(__ods), syntax_of: &syntax_of, format_span };
    let is_open =
        |finding: &&Finding| !finding.only_if.iter().any(|overlap| is_ruled_out(checked, overlap));
    let findings = Vec::from_iter(checked.findings.warnings.iter().filter(is_open).cloned());
    Warnings { sets, entry: quote!(#ident) }.emit(&findings, is_valid)
}

/// Whether a stock constraint is known not to read on into the tokens in question. Most findings are such, and
/// each that is left to rustc costs build time.
fn is_ruled_out(checked: &Checked<Op>, Overlap { sets, or_unknown }: &Overlap) -> bool {
    let goes_on = |tokens: &Tokens| {
        let ([], &[(Owner::Slot(slot), Aspect::GoesOn)]) =
            (&tokens.known[..], &tokens.declared[..])
        else {
            return None;
        };
        let format = checked.format.as_ref()?;
        let has_other_form = |index| format.shows_items(index) || format.form_of(index).is_some();
        if slot.attribute().is_some_and(has_other_form) {
            return None;
        }
        Some(stock::constraint_syntax(checked.item.rust(slot).constraint.as_ref()?)?.goes_on)
    };
    let misses = |value: &Tokens, next: &Tokens| {
        goes_on(value).is_some_and(|goes_on| match next.declared[..] {
            [] => !next.known.iter().any(|token| goes_on.meets(token)),
            _ => goes_on == Set::EMPTY,
        })
    };
    !or_unknown && (misses(&sets[0], &sets[1]) || misses(&sets[1], &sets[0]))
}
