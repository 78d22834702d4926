//! The two uses of an `implied`: the parser works a part out, and the printer checks that this would give it back.

use ods_format::checked::ArgumentKind;
use ods_format::model::{Arity, Presence, Slot};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::directive::{Call, held, list_arity};
use super::{local, number, values, values_of};

/// The optional operand or argument whose type is implied. The function then runs only if that is there, and gives
/// a plain type.
fn optional_value(call: &Call) -> Option<Slot> {
    let ArgumentKind::Type(list) = call.custom.arguments[0].kind else { return None };
    list.slot()
        .filter(|&slot| call.op.arity(slot) == Arity::Optional && !matches!(slot, Slot::Result(_)))
}

/// The call of the function with these arguments, if `is_there` holds of an optional value.
fn made(
    call: &Call,
    arguments: &TokenStream,
    is_there: impl FnOnce(Slot) -> TokenStream,
) -> TokenStream {
    let name = call.name();
    let made = quote_spanned!(call.site()=> #name(#arguments));
    match optional_value(call).map(is_there) {
        Some(is_there) => {
            quote!(if #is_there { __ods::identity::<__ods::Result<__ods::Type>>(#made).map(__ods::Some) } else { __ods::Ok(__ods::None) })
        }
        None => made,
    }
}

pub(super) fn parse(call: &Call) -> TokenStream {
    let (p, arguments) = (local("p"), &call.custom.arguments);
    if call.custom.name.is_empty() {
        return copy(&arguments[0].kind, &arguments[1].kind);
    }
    let (result, (reads, inputs)) = (local("result"), call.inputs(false));
    let (ty, stores) = call.outputs(&quote!(#p.implied(#result)?));
    let made = made(call, &quote!(#p.parser().ctx(), #(#inputs),*), |slot| {
        let values = values_of(slot);
        quote!(#p.count(#values) > 0)
    });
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
    let actual = held(op, target);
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
    let made = made(call, &quote!(#ir.ctx(), #(#inputs),*), |_| quote!(#actual.is_some()));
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
