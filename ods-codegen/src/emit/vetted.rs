//! Makes a constraint that is not one draw a single error.
//!
//! Generated code names a constraint many times, and rustc would complain of each. Behind a projection that carries
//! the user's span, every complaint reads the same, and rustc shows it once.

use ods_format::model::Slot;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Ident, Type};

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
            (Slot::Operand(_) | Slot::Result(_), Some(constraint)) => vet(constraint, "TypeOf"),
            (Slot::Attribute(_), Some(constraint)) => vet(constraint, "AttrOf"),
            _ => {}
        }
    }
    op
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
