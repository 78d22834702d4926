//! Calls of custom directives.
//!
//! `parse` takes the parser and the `ref` and code arguments, and returns the others: one by itself, several as a
//! tuple. `print` takes the printer and all arguments. With a `later` argument, `parse` returns what it likes, and
//! `resolve` makes the others of that and the `later` ones.

use ods_format::checked::{Argument, ArgumentKind, Column, Custom, Format, TypeList};
use ods_format::model::{Arity, Presence, Slot};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::each::{Row, item_constraint};
use super::handle::access;
use super::{Dictionary, local, number, shown_slots, values, values_of, variant};
use crate::model::Op;

pub(super) fn code(op: &Op, text: &str) -> TokenStream {
    super::code_in_format(text, op.format_span)
}

pub(super) fn list_arity(op: &Op, list: TypeList) -> Arity {
    list.slot().map_or(Arity::Variadic, |slot| op.arity(slot))
}

/// A directive where it stands. In a row, it reads and writes one item of each list that is not a `ref`.
pub(super) struct Call<'a> {
    pub op: &'a Op,
    pub format: &'a Format,
    pub custom: &'a Custom,
    pub row: Option<Row<'a>>,
}

/// The variable that holds what the directive at `place` has read, until the end of the op.
fn pending(place: ods_format::Span) -> syn::Ident {
    local(&format!("pending{}", place.start))
}

impl Call<'_> {
    pub fn name(&self) -> TokenStream {
        code(self.op, &self.custom.name)
    }

    /// The span of a call, which puts rustc's complaints on the format.
    pub fn site(&self) -> Span {
        self.op.format_span.resolved_at(Span::call_site())
    }

    fn numbered(&self) -> impl Iterator<Item = (syn::Ident, &Argument)> {
        let numbered = self.custom.arguments.iter().enumerate();
        numbered.map(|(position, argument)| (local(&format!("argument{position}")), argument))
    }

    /// The statements that fetch what the parser passes, `later` or at once, and the expressions that pass it.
    pub fn inputs(&self, later: bool) -> (TokenStream, Vec<TokenStream>) {
        let (mut reads, mut inputs) = (TokenStream::new(), Vec::new());
        for (variable, argument) in
            self.numbered().filter(|(_, argument)| argument.is_later == later)
        {
            if let ArgumentKind::Code(text) = &argument.kind {
                inputs.push(code(self.op, text));
            } else if argument.is_ref {
                let (read, is_borrowed) = earlier(self.op, argument);
                reads.extend(quote!(let #variable = #read;));
                inputs.push(if is_borrowed { quote!(&#variable) } else { quote!(#variable) });
            }
        }
        (reads, inputs)
    }

    /// The type of what the parser gets back, and the statements that store `result`, which has that type.
    pub fn outputs(&self, result: &TokenStream) -> (TokenStream, TokenStream) {
        let is_output = |(_, argument): &(_, &Argument)| {
            !argument.is_ref && !matches!(argument.kind, ArgumentKind::Code(_))
        };
        let (variables, (types, stores)): (Vec<_>, (Vec<_>, Vec<_>)) = self
            .numbered()
            .filter(is_output)
            .map(|(variable, argument)| (variable.clone(), self.output(argument, &variable)))
            .unzip();
        let (pattern, ty) = match (&variables[..], &types[..]) {
            ([variable], [ty]) => (quote!(#variable), quote!(#ty)),
            _ => (quote!((#(#variables),*)), quote!((#(#types),*))),
        };
        (ty, quote!(let #pattern = #result; #(#stores;)*))
    }

    /// The body of a closure that makes `call` after `reads`, and stores what that returns.
    fn stored(&self, reads: &TokenStream, call: &TokenStream) -> TokenStream {
        let result = local("result");
        let (ty, stores) = self.outputs(&quote!(#result?));
        quote!({ #reads let #result: __ods::Result<#ty> = #call; #stores __ods::Ok(()) })
    }

    pub fn parse(&self, place: ods_format::Span) -> TokenStream {
        let (p, name, (reads, inputs)) = (local("p"), self.name(), self.inputs(false));
        let call = quote_spanned!(self.site()=> #name::parse(#p.parser(), #(#inputs),*));
        if self.custom.waits() {
            let pending = pending(place);
            return quote!(let #pending = #p.start_custom(|#p| { #reads #call }););
        }
        let body = self.stored(&reads, &call);
        quote!(#p.custom(|#p| #body);)
    }

    pub fn resolve(&self, place: ods_format::Span) -> TokenStream {
        let (p, name, pending, (reads, inputs)) =
            (local("p"), self.name(), pending(place), self.inputs(true));
        let call =
            quote_spanned!(self.site()=> #name::resolve(#p.parser(), #pending, #(#inputs),*));
        let body = self.stored(&reads, &call);
        quote!(#p.finish_custom(#pending, |#p, #pending| #body);)
    }

    /// The type in which `parse` returns an argument, and the step that stores `variable`.
    fn output(&self, argument: &Argument, variable: &syn::Ident) -> (TokenStream, TokenStream) {
        let (p, op) = (local("p"), self.op);
        let here = |arity: Arity| if self.row.is_some() { arity.of_row() } else { arity };
        let shaped = |item: TokenStream, arity: Arity| match here(arity) {
            Arity::One => (item, quote!(&[#variable])),
            Arity::Optional => (quote!(__ods::Option<#item>), quote!(#variable.as_slice())),
            Arity::Variadic => (quote!(__ods::Vec<#item>), quote!(&#variable)),
            Arity::Nested => (quote!(__ods::Vec<__ods::Vec<#item>>), quote!(&#variable.concat())),
        };
        let entries = quote!(__ods::Vec<(__ods::Name, __ods::Attribute)>);
        match argument.kind {
            ArgumentKind::Slot(Slot::Attribute(index)) => {
                let (list, slot) = (op.attr_constraint(index), number(index));
                let (constraint, presence) = match self.row {
                    Some(_) => (item_constraint(op, index), Presence::Required),
                    None => (quote!(#list), op.attributes[index].presence),
                };
                let value = quote!(<#constraint as __ods::AttrConstraint>::Value);
                match presence {
                    Presence::Unit => (quote!(bool), quote!(if #variable { #p.flag(#slot); })),
                    Presence::Optional => (
                        quote!(__ods::Option<#value>),
                        quote!(#p.set_attr::<#constraint>(#slot, #variable.as_ref())),
                    ),
                    _ => {
                        (value, quote!(#p.set_attr::<#constraint>(#slot, __ods::Some(&#variable))))
                    }
                }
            }
            ArgumentKind::Slot(slot) => {
                let (index, list) = (variant(slot).1, values_of(slot));
                let (item, store, place) = match slot {
                    Slot::Region(_) => (quote!(Region), quote!(set_regions), quote!(#index)),
                    Slot::Successor(_) => (quote!(Block), quote!(set_successors), quote!(#index)),
                    _ if op.is_argument(slot) => {
                        (quote!(Argument), quote!(set_arguments), quote!(#index))
                    }
                    _ => (quote!(Operand), quote!(set_operands), list),
                };
                let (ty, slice) = shaped(quote!(__ods::#item), op.arity(slot));
                match here(op.arity(slot)) {
                    Arity::Nested => (ty, quote!(#p.set_nested_operands(#index, &#variable))),
                    _ => (ty, quote!(#p.#store(#place, #slice))),
                }
            }
            ArgumentKind::Type(list) => {
                let ((ty, slice), list) =
                    (shaped(quote!(__ods::Type), list_arity(op, list)), values(list));
                (ty, quote!(#p.set_types(#list, #slice)))
            }
            ArgumentKind::PropDict => {
                let shown = shown_slots(op, self.format, Dictionary::Properties);
                (entries, quote!(#p.set_properties(&[#(#shown),*], &#variable)?))
            }
            _ => (entries, quote!(#p.set_attributes(&#variable)?)),
        }
    }

    pub fn print(&self) -> TokenStream {
        let (p, id, ir, name) = (local("p"), local("op"), local("ir"), self.name());
        let mut entries = Vec::new();
        let mut dictionary = |method: TokenStream, which: Dictionary| {
            let variable = local(&format!("entries{}", entries.len()));
            let shown = shown_slots(self.op, self.format, which);
            entries.push(quote!(let #variable = #p.#method(&[#(#shown),*]);));
            quote!(&#variable)
        };
        let arguments = self.custom.arguments.iter().map(|argument| match &argument.kind {
            ArgumentKind::AttrDict => dictionary(quote!(attr_entries), Dictionary::Attributes),
            ArgumentKind::PropDict => dictionary(quote!(prop_entries), Dictionary::Properties),
            kind => {
                let row = self.row.filter(|_| !argument.is_ref);
                row.and_then(|row| held_in_row(self.op, row, kind))
                    .unwrap_or_else(|| held(self.op, kind))
            }
        });
        let arguments: Vec<TokenStream> = arguments.collect();
        let call = quote_spanned!(self.site()=> #name::print(#p.printer(), #(#arguments),*));
        quote!({
            let (#id, #ir) = #p.subject();
            let _ = (#id, #ir);
            #(#entries)*
            let () = #call;
        })
    }
}

/// What an op holds for an argument other than a dictionary, as `print` takes it.
pub(super) fn held(op: &Op, kind: &ArgumentKind) -> TokenStream {
    let (id, ir) = (local("op"), local("ir"));
    match kind {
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
        ArgumentKind::Operands => quote!(#id.operands(#ir)),
        ArgumentKind::Regions => quote!(#id.regions(#ir)),
        ArgumentKind::Successors => quote!(#id.successors(#ir)),
        ArgumentKind::Code(text) => code(op, text),
        ArgumentKind::AttrDict | ArgumentKind::PropDict => TokenStream::new(),
    }
}

/// The same for the item of a list that is in the printer's `row`.
fn held_in_row(op: &Op, each: Row, kind: &ArgumentKind) -> Option<TokenStream> {
    let column = match *kind {
        ArgumentKind::Slot(slot) => Column::Slot(slot),
        ArgumentKind::Type(list) => Column::Types(list.slot()?),
        _ => return None,
    };
    let (row, ir, position) = (local("row"), local("ir"), each.position(column));
    Some(match (column, op.arity(column.slot())) {
        (Column::Slot(Slot::Attribute(index)), _) => {
            let item = item_constraint(op, index);
            quote!(#row.item::<#item>(#ir.ctx(), #position))
        }
        (Column::Slot(Slot::Region(_)), _) => quote!(#row.region(#position)),
        (Column::Slot(Slot::Successor(_)), _) => quote!(#row.successor(#position)),
        (Column::Slot(_), Arity::Nested) => quote!(#row.values(#position)),
        (Column::Slot(_), _) => quote!(#row.values(#position)[0]),
        (Column::Types(_), Arity::Nested) => quote!(&#ir.types_of(#row.values(#position))),
        (Column::Types(_), _) => quote!(#row.values(#position)[0].ty(#ir)),
    })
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
        ArgumentKind::Slot(slot @ Slot::Subgroup(index)) if op.is_argument(slot) => {
            let index = number(index);
            shaped(quote!(#p.read_arguments(#index)), op.arity(slot), None)
        }
        ArgumentKind::Slot(Slot::Subgroup(index)) => operands(TypeList::Subgroup(index)),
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
