//! The check that an op holds nothing that its format cannot show. An op that fails it is printed in generic form.

use ods_format::checked::{ArgumentKind, Element, ElementKind, Format, TypeSource};
use ods_format::model::{Arity, Presence, Slot, TypeRule};
use proc_macro2::TokenStream;
use quote::quote;

use super::{local, number, part};
use crate::model::Op;

/// The function `format_fits`, unless every valid op fits.
pub(super) fn emit(op: &Op, format: &Format) -> Option<TokenStream> {
    let check = Check { op, id: local("op"), ir: local("ir") };
    let (id, ir) = (&check.id, &check.ir);
    let mut conditions = check.printed(&format.elements, &[]);
    let shares_types = format
        .operand_types
        .iter()
        .chain(&format.result_types)
        .any(|source| matches!(source, TypeSource::Same(_)));
    if shares_types
        && op.type_rules.iter().any(|rule| matches!(rule, TypeRule::SameOperandsAndResult))
    {
        conditions.push(quote!(__ods::has_one_type(#id, #ir)));
    }
    (!conditions.is_empty()).then(||
        quote!(fn format_fits(#id: __ods::OpId, #ir: &__ods::Ir<'_>) -> bool { #(#conditions)&&* }))
}

struct Check<'a> {
    op: &'a Op,
    id: syn::Ident,
    ir: syn::Ident,
}

impl Check<'_> {
    fn has(&self, slot: Slot) -> TokenStream {
        let (id, ir, part) = (&self.id, &self.ir, part(slot));
        quote!(__ods::has(#id, #ir, #part))
    }

    /// What must hold where `elements` are printed because one of `anchor` is present.
    fn printed(&self, elements: &[Element], anchor: &[Slot]) -> Vec<TokenStream> {
        let (id, ir, mut conditions) = (&self.id, &self.ir, Vec::new());
        for element in elements {
            match &element.kind {
                ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                    let (slot, presence) =
                        (Slot::Attribute(*index), &self.op.attributes[*index].presence);
                    if matches!(presence, Presence::Optional | Presence::Unit) && anchor != [slot] {
                        conditions.push(self.has(slot));
                    }
                }
                ElementKind::Region(index) => {
                    let index = number(*index);
                    conditions.push(quote!(__ods::regions_survive(#id, #ir, __ods::Some(#index))));
                }
                ElementKind::Regions => {
                    conditions.push(quote!(__ods::regions_survive(#id, #ir, __ods::None)))
                }
                ElementKind::Group(group) => {
                    let (then_anchor, else_anchor): (&[Slot], &[Slot]) =
                        if group.inverted { (&[], &group.anchor) } else { (&group.anchor, &[]) };
                    let (mut then, mut otherwise) = (
                        self.printed(&group.then, then_anchor),
                        self.printed(&group.otherwise, else_anchor),
                    );
                    // A parser takes the first branch only if it starts with something.
                    let guard = group.then[group.guard()]
                        .slot()
                        .filter(|slot| !matches!(slot, Slot::Attribute(_)));
                    let may_be_empty = |slot: &Slot| {
                        matches!(slot, Slot::Operand(_) | Slot::Region(_))
                            && self.op.arity(*slot).is_variable()
                    };
                    then.extend(
                        guard
                            .filter(|slot| may_be_empty(slot) && then_anchor != [*slot])
                            .map(|slot| self.has(slot)),
                    );
                    then.extend(self.left_out(&group.otherwise, else_anchor));
                    otherwise.extend(self.left_out(&group.then, then_anchor));
                    let (present, absent) =
                        if group.inverted { (otherwise, then) } else { (then, otherwise) };
                    conditions.extend(self.branch(&group.anchor, &present, &absent));
                }
                ElementKind::Oilist(clauses) => {
                    for clause in clauses {
                        let (present, absent) = (
                            self.printed(&clause.elements, &clause.anchor),
                            self.left_out(&clause.elements, &clause.anchor),
                        );
                        conditions.extend(self.branch(&clause.anchor, &present, &absent));
                    }
                }
                _ => {}
            }
        }
        conditions
    }

    /// What must hold where `elements` are not printed, and all of `absent` are known to be absent.
    fn left_out(&self, elements: &[Element], absent: &[Slot]) -> Vec<TokenStream> {
        let mut slots = Vec::new();
        for element in elements {
            element.walk(&mut |inner| match &inner.kind {
                ElementKind::Type { of, .. } => slots.extend(of.slot()),
                ElementKind::FunctionalType { inputs, results } => {
                    slots.extend(inputs.slot().into_iter().chain(results.slot()))
                }
                ElementKind::Custom(custom) => {
                    slots.extend(
                        custom.arguments.iter().filter(|argument| !argument.is_ref).filter_map(
                            |argument| match argument.kind {
                                ArgumentKind::Slot(slot) => Some(slot),
                                ArgumentKind::Type(list) => list.slot(),
                                _ => None,
                            },
                        ),
                    );
                }
                _ => slots.extend(inner.slot()),
            });
        }
        slots.sort();
        slots.dedup();
        let always =
            |slot: Slot| self.op.arity(slot) == Arity::One && !matches!(slot, Slot::Region(_));
        let unknown = slots.into_iter().filter(|slot| !absent.contains(slot));
        unknown
            .map(|slot| (always(slot), self.has(slot)))
            .map(|(always, has)| if always { quote!(false) } else { quote!(!#has) })
            .collect()
    }

    fn branch(
        &self,
        anchor: &[Slot],
        present: &[TokenStream],
        absent: &[TokenStream],
    ) -> Option<TokenStream> {
        let all = |conditions: &[TokenStream]| {
            if conditions.is_empty() { quote!(true) } else { quote!(#(#conditions)&&*) }
        };
        let any = anchor.iter().map(|slot| self.has(*slot));
        let condition = if anchor.is_empty() { quote!(false) } else { quote!(#(#any)||*) };
        let (then, otherwise) = (all(present), all(absent));
        (!present.is_empty() || !absent.is_empty())
            .then(|| quote!((if #condition { #then } else { #otherwise })))
    }
}
