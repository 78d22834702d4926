//! The round-trip warnings of ops, types and attributes, whose conditions rustc works out.

use ods_format::model::Slot;
use ods_format::round_trip::{Aspect, Finding, Overlap, Owner, Tokens};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::assertion::{complaint, escaped};
use super::code_in_format;

/// Writes sets of tokens as constant expressions.
pub(super) struct Sets<'a> {
    /// The path of the runtime's support.
    pub private: TokenStream,
    /// The `Syntax` of a slot.
    pub syntax_of: &'a dyn Fn(Slot) -> TokenStream,
    pub format_span: Span,
}

impl Sets<'_> {
    pub fn set(&self, Tokens { known, declared }: &Tokens) -> TokenStream {
        let private = &self.private;
        let declared: Vec<_> = declared.iter().map(|set| self.declared(set)).collect();
        match (&known[..], &declared[..]) {
            ([], [only]) => only.clone(),
            _ => quote!(#private::Set { tokens: &[#(#known),*], more: &[#(#declared),*] }),
        }
    }

    fn declared(&self, (owner, aspect): &(Owner, Aspect)) -> TokenStream {
        let field = match aspect {
            Aspect::Starts => quote!(starts),
            Aspect::Qualified => quote!(qualified),
            Aspect::Takes => quote!(takes),
            Aspect::GoesOn => quote!(goes_on),
            Aspect::AfterComma => quote!(after_comma),
            Aspect::Sticks => quote!(sticks),
        };
        match owner {
            Owner::Slot(slot) => {
                let syntax = (self.syntax_of)(*slot);
                quote!(#syntax.tokens.#field)
            }
            Owner::Directive(name) => {
                let (private, directive) = (&self.private, code_in_format(name, self.format_span));
                match aspect {
                    Aspect::Qualified => quote!(#private::unspaced(#directive::STARTS)),
                    _ => quote!(#private::Set { tokens: #directive::STARTS, more: &[] }),
                }
            }
        }
    }

    fn overlap(&self, Overlap { sets, or_unknown }: &Overlap) -> TokenStream {
        // Most ask about one token, for which rustc need not make a set.
        for (set, Tokens { known, declared }) in [(&sets[0], &sets[1]), (&sets[1], &sets[0])] {
            if let ([token], [], false) = (&known[..], &declared[..], or_unknown)
                && !token.is_empty()
            {
                let (private, set) = (&self.private, self.set(set));
                return quote!(#private::meets(#set, #token));
            }
        }
        let (private, [one, other]) = (&self.private, sets.each_ref().map(|set| self.set(set)));
        let test = if *or_unknown { quote!(may_overlap) } else { quote!(overlap) };
        quote!(#private::#test(#one, #other))
    }
}

/// Writes the warnings of one declaration.
pub(super) struct Warnings<'a> {
    pub sets: Sets<'a>,
    /// The type for which a dialect that lists the declaration implements `ListedIn`.
    pub entry: TokenStream,
}

impl Warnings<'_> {
    /// A finding is real if its conditions hold, and those that `further` adds. It then gives a value whose field is
    /// deprecated, or, if the dialect denies such findings, one that lacks a trait.
    ///
    /// rustc spends far more on a function or a constant than on a struct or a trait. With five of those for each
    /// finding, a dialect of 200 ops took a tenth longer to build than with this one.
    pub fn emit(
        &self,
        findings: &[Finding],
        further: impl Fn(&Finding) -> Vec<TokenStream>,
    ) -> Option<TokenStream> {
        if findings.is_empty() {
            return None;
        }
        let Warnings { sets: Sets { private, format_span, .. }, entry } = self;
        // rustc reports a deprecation only if its use has a span of the user's.
        let field = Ident::new("round_trip", *format_span);
        let checks = findings.iter().map(|finding| {
            let overlaps = finding.only_if.iter().map(|overlap| self.sets.overlap(overlap));
            let is_first = finding.unless.iter().map(|earlier| {
                let overlaps = earlier.iter().map(|overlap| self.sets.overlap(overlap));
                quote!(!(#(#overlaps)&&*))
            });
            let conditions = overlaps.chain(is_first).chain(further(finding));
            let warning = finding.diagnostic.render();
            let error = finding.diagnostic.clone().note("the dialect has `deny(round_trip)`");
            let complaint = complaint(&escaped(&error.render()));
            let is_denied = quote!(#private::Listing::<#entry, _>::DENIES_ROUND_TRIP);
            let level = quote!(#private::level(true #(&& #conditions)*, #is_denied));
            let verdict = quote!(#private::Verdict::<__Format, { #level }>::NEW);
            let uses = quote_spanned! {*format_span=>
                let __verdict = #verdict;
                let _: &dyn __Allowed = &__verdict;
                let _ = __verdict.round_trip;
            };
            quote!({
                struct __Format { #[deprecated = #warning] #field: () }
                #complaint
                trait __Allowed {}
                #[diagnostic::do_not_recommend]
                impl<T: #private::NotDenied> __Allowed for T {}
                #uses
            })
        });
        Some(quote! {
            #[allow(dead_code, unused_imports, clippy::all, clippy::pedantic)]
            fn __round_trip() {
                use #private::{Undeclared as _, Unlisted as _};
                #(#checks)*
            }
        })
    }
}
