//! Calls of custom directives.
//!
//! `parse` takes the parser and the `ref` and code arguments, and returns the others: one by itself, several as a
//! tuple. `print` takes the printer and all arguments.

use ods_format::checked::{Argument, ArgumentKind, Custom, Format, TypeList};
use ods_format::model::{Arity, Presence, Slot};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::handle::access;
use super::{Dictionary, local, number, shown_slots, values};
use crate::model::Op;

pub(super) fn path(op: &Op, custom: &Custom) -> TokenStream {
    code(op, &custom.name)
}

pub(super) fn code(op: &Op, text: &str) -> TokenStream {
    super::code_in_format(text, op.format_span)
}

fn list_arity(op: &Op, list: TypeList) -> Arity {
    list.slot().map_or(Arity::Variadic, |slot| op.arity(slot))
}

pub(super) fn parse(op: &Op, format: &Format, custom: &Custom) -> TokenStream {
    let (p, name) = (local("p"), path(op, custom));
    let (mut reads, mut inputs, mut outputs, mut types, mut stores) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (position, argument) in custom.arguments.iter().enumerate() {
        let variable = local(&format!("argument{position}"));
        if let ArgumentKind::Code(text) = &argument.kind {
            inputs.push(code(op, text));
        } else if argument.is_ref {
            let (read, is_borrowed) = earlier(op, argument);
            reads.push(quote!(let #variable = #read;));
            inputs.push(if is_borrowed { quote!(&#variable) } else { quote!(#variable) });
        } else {
            let (ty, store) = output(op, format, argument, &variable);
            types.push(ty);
            stores.push(store);
            outputs.push(variable);
        }
    }
    let (pattern, ty) = match (&outputs[..], &types[..]) {
        ([output], [ty]) => (quote!(#output), quote!(#ty)),
        _ => (quote!((#(#outputs),*)), quote!((#(#types),*))),
    };
    let result = local("result");
    let call = quote_spanned!(op.format_span.resolved_at(Span::call_site())=> #name::parse(#p.parser(), #(#inputs),*));
    quote! {
        #p.custom(|#p| {
            #(#reads)*
            let #result: __ods::Result<#ty> = #call;
            let #pattern = #result?;
            #(#stores;)*
            __ods::Ok(())
        });
    }
}

/// The expression for a `ref` argument while parsing, and whether it is passed by reference.
fn earlier(op: &Op, argument: &Argument) -> (TokenStream, bool) {
    let p = local("p");
    let shaped = |items: TokenStream, arity: Arity, group: Option<Slot>| match (
        arity,
        group.map(super::variant),
    ) {
        (Arity::One, _) => (quote!(__ods::only(#items)?), false),
        (Arity::Optional, _) => (quote!(#items.pop()), false),
        (Arity::Nested, Some((_, group))) => (quote!(#p.split(#group, &#items)), true),
        _ => (items, true),
    };
    let operands = |list: TypeList| {
        let named = values(list);
        shaped(quote!(#p.read_operands(#named)), list_arity(op, list), list.slot())
    };
    match argument.kind {
        ArgumentKind::Slot(Slot::Operand(index) | Slot::Result(index)) => {
            operands(TypeList::Operand(index))
        }
        ArgumentKind::Operands => operands(TypeList::Operands),
        ArgumentKind::Type(list) => {
            let named = values(list);
            shaped(quote!(#p.read_types_of(#named)), list_arity(op, list), list.slot())
        }
        ArgumentKind::Slot(Slot::Attribute(index)) => {
            let (constraint, slot) = (op.attr_constraint(index), number(index));
            let read = quote!(#p.read_attr::<#constraint>(#slot));
            let value = match op.attributes[index].presence {
                Presence::Unit => quote!(#p.read_flag(#slot)),
                Presence::Optional => read,
                _ => quote!(__ods::only(#read)?),
            };
            (value, false)
        }
        ArgumentKind::Slot(slot @ (Slot::Region(index) | Slot::Successor(index))) => {
            let (index, read) = (
                number(index),
                if matches!(slot, Slot::Region(_)) {
                    quote!(read_regions_of)
                } else {
                    quote!(read_successors_of)
                },
            );
            shaped(quote!(#p.#read(__ods::Some(#index))), op.arity(slot), None)
        }
        ArgumentKind::Regions => (quote!(#p.read_regions_of(__ods::None)), true),
        ArgumentKind::Successors => (quote!(#p.read_successors_of(__ods::None)), true),
        ArgumentKind::AttrDict | ArgumentKind::PropDict | ArgumentKind::Code(_) => {
            (quote!(#p.read_attributes()), true)
        }
    }
}

/// The type in which `parse` returns an argument, and the step that stores `variable`.
fn output(
    op: &Op,
    format: &Format,
    argument: &Argument,
    variable: &syn::Ident,
) -> (TokenStream, TokenStream) {
    let p = local("p");
    let shaped = |item: TokenStream, arity: Arity| match arity {
        Arity::One => (item, quote!(&[#variable])),
        Arity::Optional => (quote!(__ods::Option<#item>), quote!(#variable.as_slice())),
        Arity::Variadic => (quote!(__ods::Vec<#item>), quote!(&#variable)),
        Arity::Nested => (quote!(__ods::Vec<__ods::Vec<#item>>), quote!(&#variable.concat())),
    };
    let entries = quote!(__ods::Vec<(__ods::Name, __ods::Attribute)>);
    match argument.kind {
        ArgumentKind::Slot(Slot::Attribute(index)) => {
            let (constraint, slot) = (op.attr_constraint(index), number(index));
            let value = quote!(<#constraint as __ods::AttrConstraint>::Value);
            match op.attributes[index].presence {
                Presence::Unit => (quote!(bool), quote!(if #variable { #p.flag(#slot); })),
                Presence::Optional => (
                    quote!(__ods::Option<#value>),
                    quote!(#p.set_attr::<#constraint>(#slot, #variable.as_ref())),
                ),
                _ => (value, quote!(#p.set_attr::<#constraint>(#slot, __ods::Some(&#variable)))),
            }
        }
        ArgumentKind::Slot(slot) => {
            let (item, store) = match slot {
                Slot::Region(_) => (quote!(__ods::Region), quote!(set_regions)),
                Slot::Successor(_) => (quote!(__ods::Block), quote!(set_successors)),
                _ => (quote!(__ods::Operand), quote!(set_operands)),
            };
            let ((ty, slice), (_, index)) = (shaped(item, op.arity(slot)), super::variant(slot));
            let nested = op.arity(slot) == Arity::Nested;
            (
                ty,
                if nested {
                    quote!(#p.set_nested_operands(#index, &#variable))
                } else {
                    quote!(#p.#store(#index, #slice))
                },
            )
        }
        ArgumentKind::Type(list) => {
            let ((ty, slice), list) =
                (shaped(quote!(__ods::Type), list_arity(op, list)), values(list));
            (ty, quote!(#p.set_types(#list, #slice)))
        }
        ArgumentKind::PropDict => {
            let shown = shown_slots(op, format, Dictionary::Properties);
            (entries, quote!(#p.set_properties(#shown, &#variable)?))
        }
        _ => (entries, quote!(#p.set_attributes(&#variable)?)),
    }
}

pub(super) fn print(op: &Op, format: &Format, custom: &Custom) -> TokenStream {
    let (p, id, ir, name) = (local("p"), local("op"), local("ir"), path(op, custom));
    let mut entries = Vec::new();
    let mut dictionary = |method: TokenStream, which: Dictionary| {
        let (variable, shown) =
            (local(&format!("entries{}", entries.len())), shown_slots(op, format, which));
        entries.push(quote!(let #variable = #p.#method(#shown);));
        quote!(&#variable)
    };
    let arguments = custom.arguments.iter().map(|argument| match &argument.kind {
        ArgumentKind::Slot(slot) => {
            let (_, value) = access(op, *slot, &quote!(#id));
            if op.arity(*slot) == Arity::Nested { quote!(&#value.to_vecs()) } else { value }
        }
        ArgumentKind::Type(list) => {
            match (list.slot().map(|slot| access(op, slot, &quote!(#id)).1), list_arity(op, *list))
            {
                (Some(value), Arity::One) => quote!(#value.ty(#ir)),
                (Some(value), Arity::Optional) => quote!(__ods::optional_type(#ir, #value)),
                (Some(value), Arity::Nested) => quote!(&__ods::nested_types(#ir, #value)),
                _ => {
                    let list = values(*list);
                    quote!(&#ir.types_of(__ods::values(#id, #ir, #list)))
                }
            }
        }
        ArgumentKind::AttrDict => dictionary(quote!(attr_entries), Dictionary::Attributes),
        ArgumentKind::PropDict => dictionary(quote!(prop_entries), Dictionary::Properties),
        ArgumentKind::Operands => quote!(#id.operands(#ir)),
        ArgumentKind::Regions => quote!(#id.regions(#ir)),
        ArgumentKind::Successors => quote!(#id.successors(#ir)),
        ArgumentKind::Code(text) => code(op, text),
    });
    let arguments: Vec<TokenStream> = arguments.collect();
    let call = quote_spanned!(op.format_span.resolved_at(Span::call_site())=>
        #name::print(#p.printer(), #(#arguments),*));
    quote!({
        let (#id, #ir) = #p.subject();
        let _ = (#id, #ir);
        #(#entries)*
        let () = #call;
    })
}
