//! The two uses of an `implied`: the parser works a part out, and the printer checks that this would give it back.

use ods_format::checked::ArgumentKind;
use ods_format::model::{Presence, Slot};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::directive::{Call, held, list_arity};
use super::{local, number, values};

pub(super) fn parse(call: &Call) -> TokenStream {
    let (p, arguments) = (local("p"), &call.custom.arguments);
    if call.custom.name.is_empty() {
        return copy(&arguments[0].kind, &arguments[1].kind);
    }
    let (name, result, (reads, inputs)) = (call.name(), local("result"), call.inputs(false));
    let (ty, stores) = call.outputs(&quote!(#p.implied(#result)?));
    let made = quote_spanned!(call.site()=> #name(#p.parser().ctx(), #(#inputs),*));
    quote!(#p.custom(|#p| { #reads let #result: __ods::Result<#ty> = #made; #stores __ods::Ok(()) });)
}

fn copy(to: &ArgumentKind, from: &ArgumentKind) -> TokenStream {
    let p = local("p");
    match (to, from) {
        (&ArgumentKind::Slot(Slot::Attribute(to)), &ArgumentKind::Slot(Slot::Attribute(from))) => {
            quote!(#p.copy_attr(#to, #from);)
        }
        (&ArgumentKind::Slot(Slot::Subgroup(to)), &ArgumentKind::Slot(Slot::Subgroup(from))) => {
            quote!(#p.set_arguments(#to, &#p.read_arguments(#from));)
        }
        (&ArgumentKind::Type(to), &ArgumentKind::Type(from)) => {
            let (to, from) = (values(to), values(from));
            quote!(#p.set_types(#to, &#p.read_types_of(#from));)
        }
        _ => TokenStream::new(),
    }
}

/// The condition that the op holds what its parser would work out.
pub(super) fn holds(call: &Call) -> TokenStream {
    let (op, id, ir, value) = (call.op, local("op"), local("ir"), local("value"));
    let (target, sources) = (&call.custom.arguments[0].kind, &call.custom.arguments[1..]);
    let (actual, name) = (held(op, target), call.name());
    if call.custom.name.is_empty() {
        return match (target, &sources[0].kind) {
            (
                &ArgumentKind::Slot(Slot::Attribute(to)),
                &ArgumentKind::Slot(Slot::Attribute(from)),
            ) => quote!(__ods::attr(#id, #ir, #to) == __ods::attr(#id, #ir, #from)),
            (
                &ArgumentKind::Slot(Slot::Subgroup(to)),
                &ArgumentKind::Slot(Slot::Subgroup(from)),
            ) => quote!(__ods::share_names(#id, #ir, [#to, #from])),
            (_, source) => {
                let source = held(op, source);
                quote!(__ods::equal(#actual, #source))
            }
        };
    }
    let inputs = sources.iter().map(|source| held(op, &source.kind));
    let made = quote_spanned!(call.site()=> #name(#ir.ctx(), #(#inputs),*));
    let is_same = match *target {
        ArgumentKind::Slot(Slot::Attribute(index))
            if op.attributes[index].presence != Presence::Unit =>
        {
            let is_optional = op.attributes[index].presence == Presence::Optional;
            let value =
                if is_optional { quote!(#value.as_ref()) } else { quote!(__ods::Some(&#value)) };
            let (constraint, slot) = (op.attr_constraint(index), number(index));
            quote!(__ods::attr_is::<#constraint>(#id, #ir, #slot, #value))
        }
        ArgumentKind::Type(list) if list_arity(op, list).is_list() => {
            quote!(__ods::equal(#actual, &#value))
        }
        _ => quote!(#actual == #value),
    };
    let (result, (ty, _)) = (local("result"), call.outputs(&TokenStream::new()));
    quote!(({ let #result: __ods::Result<#ty> = #made; #result.is_ok_and(|#value| #is_same) }))
}
