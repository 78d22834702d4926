//! An op's typed handle, its accessors and setters, and the snapshot that they fill.

use ods_format::model::{Arity, Presence, Slot};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::{documented, local, number, part, vetted};
use crate::check::Checked;
use crate::model::Op;

/// The struct of an op that `define_ops!` declares.
pub(super) fn snapshot_struct(declared: &Op) -> TokenStream {
    let Op { attrs, vis, ident, krate, .. } = declared;
    let private = quote!(#krate::__private);
    let mut op = vetted::constraints(declared, &private);
    if let Some(&Slot::Attribute(last)) = op.fields.last()
        && !op.attributes[last].presence.is_optional()
        && let Some(field) = op.rust_fields.get_mut(&Slot::Attribute(last))
        && field.suspicion.is_none()
    {
        field.constraint = Some(vetted::guarded(declared.attr_constraint(last), &private));
    }
    let op = &op;
    let fields = op.fields.iter().map(|&slot| {
        let item = match slot {
            Slot::Operand(_) | Slot::Result(_) | Slot::Subgroup(_) => quote!(#krate::Value),
            Slot::Region(_) => quote!(#krate::Region),
            Slot::Successor(_) => quote!(#krate::Block),
            Slot::Attribute(index) => {
                let constraint = op.attr_constraint(index);
                quote!(<#constraint as #private::AttrConstraint>::Value)
            }
        };
        let ty = match (slot, op.arity(slot)) {
            (Slot::Attribute(index), _) if op.attributes[index].presence.is_unit() => quote!(bool),
            (Slot::Attribute(index), _) if !op.attributes[index].presence.is_optional() => item,
            (_, Arity::One) => item,
            (_, Arity::Optional) => quote!(::core::option::Option<#item>),
            (_, Arity::Variadic) => quote!(::std::vec::Vec<#item>),
            (_, Arity::Nested) => quote!(::std::vec::Vec<::std::vec::Vec<#item>>),
        };
        let (name, docs, ty) =
            (&op.rust(slot).ident, docs(op, slot), vetted::placed(declared, slot, ty));
        quote!(#docs #vis #name: #ty)
    });
    let summary = op.docs().next().is_none().then(|| format!("The op `{}`.", op.name)).into_iter();
    let allow = match op.attributes.is_empty() {
        true => quote!(#[allow(dead_code)]),
        false => quote!(#[allow(dead_code, unused_qualifications, clippy::type_complexity)]),
    };
    // Without our own `<>`, rustc reports an unknown constraint again, to suggest adding it there as a parameter.
    quote!(#(#attrs)* #(#[doc = #summary])* #allow #vis struct #ident<> { #(#fields),* })
}

fn docs(op: &Op, slot: Slot) -> TokenStream {
    match op.rust(slot).docs.as_slice() {
        [] => {
            let text = format!("The {}.", op.describe(slot));
            quote!(#[doc = #text])
        }
        written => quote!(#(#written)*),
    }
}

pub(super) fn handle_struct(op: &Op) -> TokenStream {
    let (Op { vis, handle, krate, .. }, cfgs) = (op, op.cfgs());
    let doc = format!(
        "A handle to a {} op. [`struct@{}`] has its syntax.",
        super::code(&op.name),
        op.ident
    );
    quote! {
        #(#cfgs)*
        #[doc = #doc]
        #vis struct #handle(#krate::OpId);
    }
}

pub(super) fn impls(op: &Op, checked: &Checked<Op>) -> TokenStream {
    let (Op { ident, handle, .. }, name, id, ir, this) =
        (op, &op.name, local("op"), local("ir"), local("this"));
    let methods = op.named_slots().flat_map(|slot| {
        let view = documented::view(&checked.item, slot);
        [Some(getter(op, slot, view.as_ref())), setter(op, slot, view.as_ref())]
    });
    let names: Vec<_> = op
        .fields
        .iter()
        .map(|&slot| vetted::name_of(op, slot, op.rust(slot).ident.clone()))
        .collect();
    let values = op.fields.iter().map(|&slot| in_declared_type(op, slot, snapshot_field(op, slot)));
    let handle_name = handle.unraw().to_string();
    let reference = super::reference(&checked.item);
    let unread = op.fields.is_empty().then(|| quote!(let _ = (#id, #ir);));
    let read = if checked.errors.is_empty() {
        let probes = (!checked.is_beside_errors).then(|| super::probes::op(op));
        let snapshot = quote!(Self { #(#names: #values),* });
        // No field of a struct that the user wrote is to count as never read.
        match op.fields.iter().any(|&slot| op.rust(slot).ty.is_some()) {
            true => quote!(#probes let #this = #snapshot; #(let _ = &#this.#names;)* #this),
            false => quote!(#probes #snapshot),
        }
    } else {
        // The struct may have fields that the model lacks, and the crate does not build anyway.
        quote!(let _ = (#id, #ir); ::core::unreachable!())
    };
    quote! {
        #[allow(dead_code)]
        impl #handle { #(#methods)* }

        impl __ods::OpHandle for #handle {
            type Op = #ident;
            const DEFINITION: &'static __ods::OpDef = &DEFINITION;
            #[inline]
            fn assume(#id: __ods::OpId) -> Self { Self(#id) }
        }

        __ods::handle_impls!(#handle #handle_name);

        #[doc = #reference]
        impl __ods::Op for #ident {
            const NAME: &'static str = #name;
            type Handle = #handle;
            #[inline]
            fn read(#id: #handle, #ir: &__ods::Ir<'_>) -> Self {
                #unread
                #read
            }
        }
    }
}

/// What the getter of `slot` returns, and the expression for it from `op` and `ir`. The lifetimes are `'i` and `'c`.
pub(super) fn access(op: &Op, slot: Slot, id: &TokenStream) -> (TokenStream, TokenStream) {
    let ir = local("ir");
    let call = |function: &str, index: usize| {
        let (function, index) = (format_ident!("{function}"), number(index));
        quote!(__ods::#function(#id, #ir, #index))
    };
    let (item, noun, index) = match slot {
        Slot::Operand(index) => (quote!(__ods::Value), "operand", index),
        Slot::Result(index) => (quote!(__ods::Value), "result", index),
        Slot::Subgroup(index) => (quote!(__ods::Value), "subgroup", index),
        Slot::Region(index) => (quote!(__ods::Region), "region", index),
        Slot::Successor(index) => (quote!(__ods::Block), "successor", index),
        Slot::Attribute(index) => {
            let (constraint, part, position) =
                (op.attr_constraint(index), part(slot), number(index));
            let view = quote!(<#constraint as __ods::AttrConstraint>::View<'c>);
            return match op.attributes[index].presence {
                Presence::Unit => (quote!(bool), quote!(__ods::has(#id, #ir, #part))),
                Presence::Optional => (
                    quote!(__ods::Option<#view>),
                    quote!(__ods::stored_view::<#constraint>(#id, #ir, #position)),
                ),
                _ => (view, quote!(__ods::view::<#constraint>(#id, #ir, #position))),
            };
        }
    };
    match op.arity(slot) {
        Arity::One => (item, call(noun, index)),
        Arity::Optional => (quote!(__ods::Option<#item>), call(&format!("optional_{noun}"), index)),
        Arity::Variadic => (quote!(&'i [#item]), call(&format!("{noun}s"), index)),
        Arity::Nested => (quote!(__ods::Lists<'i>), call("nested_operands", index)),
    }
}

/// `view` is what rustdoc is to show in place of a projection.
fn getter(op: &Op, slot: Slot, view: Option<&TokenStream>) -> TokenStream {
    let (vis, name, docs, ir) = (&op.vis, &op.rust(slot).ident, docs(op, slot), local("ir"));
    let (ty, value) = access(op, slot, &quote!(self.0));
    let (ty, value) = (vetted::placed(op, slot, ty), vetted::placed(op, slot, value));
    let (generics, ir_type) = match slot {
        Slot::Attribute(index) if !op.attributes[index].presence.is_unit() => {
            (quote!(<'c>), quote!(&__ods::Ir<'c>))
        }
        _ if op.arity(slot).is_list() => (quote!(<'i>), quote!(&'i __ods::Ir<'_>)),
        _ => (quote!(), quote!(&__ods::Ir<'_>)),
    };
    let head = quote!(#docs #[inline] #[track_caller] #vis fn #name #generics(self, #ir: #ir_type));
    let shown = view.zip(slot.attribute()).map(|(view, index)| {
        let is_optional = op.attributes[index].presence == Presence::Optional;
        let ty = if is_optional { &quote!(__ods::Option<#view>) } else { view };
        quote!(#[cfg(doc)] #head -> #ty { loop {} } #[cfg(not(doc))])
    });
    quote!(#shown #head -> #ty { #value })
}

/// The type in which builders and setters take `slot`.
pub(super) fn parameter_type(op: &Op, slot: Slot) -> TokenStream {
    let item = match slot {
        Slot::Operand(_) | Slot::Subgroup(_) => quote!(__ods::Value),
        Slot::Result(_) => quote!(__ods::Type),
        Slot::Region(_) => quote!(__ods::Region),
        Slot::Successor(_) => quote!(__ods::Block),
        Slot::Attribute(index) => {
            let (constraint, presence) =
                (op.attr_constraint(index), &op.attributes[index].presence);
            let view = quote!(<#constraint as __ods::AttrConstraint>::View<'_>);
            let ty = match presence {
                Presence::Unit => quote!(bool),
                Presence::Optional | Presence::OptionalDefault => quote!(__ods::Option<#view>),
                Presence::Required | Presence::Default => view,
            };
            return vetted::placed(op, slot, ty);
        }
    };
    match op.arity(slot) {
        Arity::One => item,
        Arity::Optional => quote!(__ods::Option<#item>),
        Arity::Variadic => quote!(&[#item]),
        Arity::Nested => quote!(&[&[#item]]),
    }
}

/// A parameter of [`parameter_type`] as a slice.
pub(super) fn as_slice(arity: Arity, name: &syn::Ident) -> TokenStream {
    match arity {
        Arity::One => quote!(&[#name]),
        Arity::Optional => quote!(#name.as_slice()),
        Arity::Variadic => quote!(#name),
        Arity::Nested => quote!(&#name.concat()),
    }
}

fn setter(op: &Op, slot: Slot, view: Option<&TokenStream>) -> Option<TokenStream> {
    let (ir, value, (_, index)) =
        (local("ir"), vetted::name_of(op, slot, local("value")), super::variant(slot));
    let (function, passed) = match (slot, op.arity(slot)) {
        (Slot::Result(_) | Slot::Region(_) | Slot::Subgroup(_), _) => return None,
        (Slot::Operand(_), Arity::One) => (quote!(set_operand), None),
        (Slot::Operand(_), Arity::Optional) => (quote!(set_optional_operand), None),
        (Slot::Operand(_), Arity::Variadic) => (quote!(set_operands), None),
        (Slot::Operand(_), Arity::Nested) => (quote!(set_nested_operands), None),
        (Slot::Successor(_), Arity::One) => (quote!(set_successor), None),
        (Slot::Successor(_), _) => (quote!(set_successors), None),
        (Slot::Attribute(attribute), _) => match &op.attributes[attribute].presence {
            Presence::Unit => (quote!(set_flag), None),
            presence => {
                let constraint = op.attr_constraint(attribute);
                let some = || vetted::placed(op, slot, quote!(__ods::Some(#value)));
                (quote!(set_attr::<#constraint>), (!presence.is_optional()).then(some))
            }
        },
    };
    let passed = passed.unwrap_or_else(|| quote!(#value));
    let body =
        vetted::placed(op, slot, quote!(__ods::#function(self.0, #ir.as_mut(), #index, #passed)));
    let name = format!("set_{}", op.field(slot).rust_name());
    // A field of that very name keeps its getter.
    if op.named_slots().any(|other| op.field(other).rust_name() == name) {
        return None;
    }
    let (vis, name, ty, doc) = (
        &op.vis,
        format_ident!("{name}"),
        parameter_type(op, slot),
        format!("Sets the {}.", op.describe(slot)),
    );
    let head = |ty: &TokenStream| {
        quote!(#[doc = #doc] #[track_caller] #vis fn #name<'c>(self,
            #ir: &mut impl __ods::AsMut<__ods::Ir<'c>>, #value: #ty) -> Self)
    };
    let shown = view.zip(slot.attribute()).map(|(view, index)| {
        let view = documented::without_lifetime(view);
        let is_optional = op.attributes[index].presence.is_optional();
        let head = head(&if is_optional { quote!(__ods::Option<#view>) } else { view });
        quote!(#[cfg(doc)] #head { self } #[cfg(not(doc))])
    });
    let head = head(&ty);
    Some(quote!(#shown #head { #body; self }))
}

/// Blames a field of the wrong type on that type.
fn in_declared_type(op: &Op, slot: Slot, value: TokenStream) -> TokenStream {
    match &op.rust(slot).ty {
        Some(ty) => quote_spanned!(ty.span()=> <#ty as __ods::Holds<_>>::hold(#value)),
        None => value,
    }
}

fn snapshot_field(op: &Op, slot: Slot) -> TokenStream {
    let (id, ir) = (local("op"), local("ir"));
    let value = || access(op, slot, &quote!(#id.0)).1;
    let Slot::Attribute(index) = slot else {
        let copy = match op.arity(slot) {
            Arity::One | Arity::Optional => None,
            Arity::Variadic => Some(quote!(.to_vec())),
            Arity::Nested => Some(quote!(.to_vecs())),
        };
        return std::iter::once(value()).chain(copy).collect();
    };
    let (constraint, position) = (op.attr_constraint(index), number(index));
    match op.attributes[index].presence {
        Presence::Unit => value(),
        Presence::Optional | Presence::OptionalDefault => vetted::placed(
            op,
            slot,
            quote!(__ods::stored_value::<#constraint>(#id.0, #ir, #position)),
        ),
        Presence::Required | Presence::Default => {
            vetted::placed(op, slot, quote!(__ods::value::<#constraint>(#id.0, #ir, #position)))
        }
    }
}
