//! Makes a constraint that is not one draw a single error.
//!
//! Generated code names a constraint many times, and rustc would complain of each. Behind a projection that carries
//! the user's span, every complaint reads the same, and rustc shows it once.

use ods_format::model::Slot;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Path, Type, parse_quote};

use super::assertion::{complaint, escaped};
use crate::Mistake;
use crate::model::Op;

/// The op with each of its constraints behind such a projection. `private` is the path of the runtime's support.
pub(super) fn constraints(op: &Op, private: &TokenStream) -> Op {
    let vet = |constraint: &mut Type, alias: &str| {
        let (span, alias) = (constraint.span(), Ident::new(alias, constraint.span()));
        let private = moved(private.clone(), span);
        *constraint = Type::Verbatim(quote_spanned!(span=> #private::#alias<#constraint>));
    };
    let mut op = op.clone();
    for (slot, field) in &mut op.rust_fields {
        match (slot, &mut field.constraint) {
            (_, Some(constraint)) if field.suspicion.is_some() => {
                let alias = alias(&op.ident, &field.ident, constraint.span());
                *constraint = Type::Verbatim(quote!(#alias));
            }
            (Slot::Operand(_) | Slot::Result(_) | Slot::Subgroup(_), Some(constraint)) => {
                vet(constraint, "TypeOf")
            }
            (Slot::Attribute(_), Some(constraint)) => vet(constraint, "AttrOf"),
            _ => {}
        }
    }
    op
}

fn alias(op: &Ident, field: &Ident, span: Span) -> Ident {
    format_ident!("__Constraint_{}_{}", op, field, span = span)
}

/// An alias for each constraint whose name looks wrong. If it is, the alias says what was meant.
pub(super) fn aliases(op: &Op) -> TokenStream {
    let (krate, cfgs) = (&op.krate, op.cfgs().collect::<Vec<_>>());
    let aliases = op.rust_fields.iter().filter_map(|(slot, field)| {
        let (constraint, suspicion) = (field.constraint.as_ref()?, field.suspicion.as_ref()?);
        let alias = alias(&op.ident, &field.ident, constraint.span());
        let bound = match slot {
            Slot::Attribute(_) => parse_quote!(#krate::__private::AttrConstraint),
            Slot::Region(_) => parse_quote!(#krate::__private::RegionConstraint),
            _ => parse_quote!(#krate::__private::TypeConstraint),
        };
        let advised = advised(&quote!(#constraint), &bound, &suspicion.mistake, krate);
        Some(quote!(#(#cfgs)* #[allow(non_camel_case_types, clippy::type_complexity)] type #alias = #advised;))
    });
    aliases.collect()
}

/// `ty`, if it implements `bound`. If not, this gives `mistake`, and is then an error about which rustc keeps quiet.
/// Each copy would give it again, so name it by an alias.
pub(super) fn advised(
    ty: &TokenStream,
    bound: &Path,
    mistake: &Mistake,
    krate: &Path,
) -> TokenStream {
    let complaint = complaint(&escaped(&mistake.diagnostic.render()));
    // If all these traits had one name, rustc would point out that one of the others is implemented.
    let name = bound.segments.last().map(|last| last.ident.unraw().to_string()).unwrap_or_default();
    let local = format_ident!("__Is{name}", span = mistake.site.resolved_at(Span::call_site()));
    let check = quote_spanned!(mistake.site=> <() as #local<#ty>>::Kept);
    quote!(<#ty as #krate::__private::Guarded<{
        #complaint
        trait #local<__S: ?::core::marker::Sized> { type Kept; }
        #[diagnostic::do_not_recommend]
        impl<__T, __S: #bound> #local<__S> for __T { type Kept = (); }
        let _: #check;
        true
    }>>::This)
}

/// Lets a constraint such as `Variadic<I64>` resolve, so that its alias can give advice. The user's own names win.
pub(super) fn with_arities_in_scope(op: &Op, items: TokenStream) -> TokenStream {
    let mut suspicions = op.rust_fields.values().filter_map(|field| field.suspicion.as_ref());
    if !suspicions.any(|suspicion| suspicion.names_arity) {
        return items;
    }
    quote! {
        #[allow(unused_imports)]
        use __ods::arities::*;
        const _: () = {
            #[allow(unused_imports)]
            use self::*;
            #items
        };
    }
}

/// The constraint of a struct's last field, which is not yet behind a projection.
///
/// rustc looks at that field wherever the struct must be `Sized`, and would complain at each such place. A constant
/// that fails to compile makes the field's type an error, about which it keeps quiet.
pub(super) fn guarded(constraint: &Type, private: &TokenStream) -> Type {
    let span = constraint.span();
    let private = moved(private.clone(), span);
    let guard = quote_spanned!(span=> { let _: #private::AttrOf<#constraint>; true });
    Type::Verbatim(quote_spanned!(span=> <#constraint as #private::Guarded<#guard>>::This))
}

/// Moves all but the insides of brackets, and `$crate`, whose span says what it means.
fn moved(tokens: TokenStream, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        if !matches!(&token, TokenTree::Ident(name) if name == "$crate") {
            token.set_span(span);
        }
        token
    };
    tokens.into_iter().map(place).collect()
}

/// Gives a type or a call that names the constraint of `slot` the span of that constraint, from end to end.
pub(super) fn placed(op: &Op, slot: Slot, tokens: TokenStream) -> TokenStream {
    match slot {
        Slot::Attribute(index) => moved(tokens, op.attr_constraint(index).span()),
        _ => tokens,
    }
}

/// The same for the name of a parameter that has such a type.
pub(super) fn name_of(op: &Op, slot: Slot, mut name: Ident) -> Ident {
    if let Slot::Attribute(index) = slot {
        name.set_span(op.attr_constraint(index).span());
    }
    name
}
