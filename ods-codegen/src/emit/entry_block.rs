//! The methods that give a region its entry block, with the arguments that it declares.

use ods_format::checked::{Format, TypeSource};
use ods_format::model::{Arity, Fact, Slot, TypeRule};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::handle::{access, as_slice};
use super::{local, number};
use crate::model::Op;

pub(super) fn emit(op: &Op, format: Option<&Format>) -> Option<TokenStream> {
    let methods: Vec<_> =
        (0..op.regions.len()).filter_map(|region| method(op, format, region)).collect();
    let handle = &op.handle;
    (!methods.is_empty()).then(
        || quote!(#[allow(dead_code, clippy::too_many_arguments)] impl #handle { #(#methods)* }),
    )
}

fn method(op: &Op, format: Option<&Format>, region: usize) -> Option<TokenStream> {
    let arguments: Vec<_> = op.subgroups_of(Slot::Region(region)).collect();
    let name = format!("fill_{}", op.field(Slot::Region(region)).rust_name());
    // A field of that very name keeps its getter.
    if arguments.is_empty() || op.named_slots().any(|slot| op.field(slot).rust_name() == name) {
        return None;
    }
    let shaped = |slot, item: TokenStream| match op.arity(slot) {
        Arity::One => item,
        Arity::Optional => quote!(__ods::Option<#item>),
        _ => quote!(&[#item]),
    };
    let unknown = || arguments.iter().copied().filter(|&slot| !is_known(op, format, slot));
    let parameters = unknown().map(|slot| {
        let (name, ty) = (&op.rust(slot).ident, shaped(slot, quote!(__ods::Type)));
        quote!(#name: #ty)
    });
    let given = arguments.iter().map(|&slot| {
        let types = as_slice(op.arity(slot), &op.rust(slot).ident);
        if is_known(op, format, slot) { quote!(__ods::None) } else { quote!(__ods::Some(#types)) }
    });
    let types = arguments.iter().map(|&slot| shaped(slot, quote!(__ods::Value)));
    let copies: Vec<_> =
        (0..arguments.len()).map(|position| local(&format!("argument{position}"))).collect();
    let values = arguments.iter().map(|&slot| {
        let (_, value) = access(op, slot, &quote!(self.0));
        if op.arity(slot).is_list() { quote!(&#value.to_vec()) } else { value }
    });

    let list = |slots: &mut dyn Iterator<Item = Slot>| {
        slots.map(|slot| format!("`{}`", op.field(slot).rust_name())).collect::<Vec<_>>().join(", ")
    };
    let takes =
        unknown().next().map(|_| format!(" It takes the types of {}.", list(&mut unknown())));
    let doc = format!(
        "Gives the {} its entry block, and lets `fill` add the ops.{} `fill` gets a builder in the block, and {}. \
         An implicit terminator is added if it is missing.",
        op.describe(Slot::Region(region)),
        takes.unwrap_or_default(),
        list(&mut arguments.iter().copied()),
    );
    let (vis, name, region) = (&op.vis, format_ident!("{name}"), number(region));
    let [builder, fill, block, ir] = ["builder", "fill", "block", "ir"].map(local);
    Some(quote! {
        #[doc = #doc]
        #[track_caller]
        #vis fn #name<'c>(
            self,
            #builder: &mut __ods::Builder<'_, 'c>,
            #(#parameters,)*
            #fill: impl ::core::ops::FnOnce(&mut __ods::Builder<'_, 'c>, #(#types),*),
        ) -> Self {
            let #block = __ods::add_entry_block(self.0, #builder, #region, &[#(#given),*]);
            let #ir: &__ods::Ir<'c> = #builder;
            #(let #copies = #values;)*
            #fill(&mut #builder.at(__ods::InsertPoint::End(#block)), #(#copies),*);
            __ods::end_entry_block(self.0, #builder, #block);
            self
        }
    })
}

/// Whether the types of an argument follow from the op, and from the arguments before it.
fn is_known(op: &Op, format: Option<&Format>, argument: Slot) -> bool {
    let (arity, region) = (op.arity(argument), op.whole_of(argument));
    let exists =
        |slot: Slot| !op.is_argument(slot) || (op.whole_of(slot) == region && slot < argument);
    let decides = |slot: Slot| exists(slot) && op.arity(slot) == arity;
    let by_rule = op.type_rules.iter().any(|rule| match rule {
        TypeRule::AllMatch(slots) => {
            slots.contains(&argument) && slots.iter().copied().any(decides)
        }
        TypeRule::MatchWith { from, to, ranged: true } => {
            *to == argument && from.iter().copied().all(exists)
        }
        TypeRule::MatchWith { from, to, .. } => {
            *to == argument && from.iter().copied().all(decides)
        }
        TypeRule::SameOperands | TypeRule::SameOperandsAndResult => false,
    });
    let is_built = op.value(argument).is_some_and(|value| value.buildable == Fact::Yes)
        || format.is_some_and(|format| format.type_source(argument) == TypeSource::Buildable);
    by_rule || (is_built && arity == Arity::One)
}
