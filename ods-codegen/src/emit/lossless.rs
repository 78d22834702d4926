//! The check that an op holds nothing that its format cannot show. An op that fails it is printed in generic form.

use ods_format::checked::{Column, Element, ElementKind, Format, TypeSource};
use ods_format::model::{Arity, Presence, Slot, TypeRule};
use proc_macro2::TokenStream;
use quote::quote;

use super::directive::Call;
use super::each::Row;
use super::{implied, local, number, part, values_of};
use crate::model::Op;

/// The function that makes the check.
pub(super) struct Fits {
    pub path: TokenStream,
    /// Its item, unless the runtime has it.
    pub function: Option<TokenStream>,
}

/// The check, unless every valid op fits.
pub(super) fn emit(op: &Op, format: &Format) -> Option<Fits> {
    let check = Check { op, format, id: local("op"), ir: local("ir") };
    let (id, ir) = (&check.id, &check.ir);
    // These come first, as the others may read the arguments.
    let mut conditions = check.arguments_exist();
    conditions.extend(check.printed(&format.elements, None));
    conditions.extend(check.unprinted_types_are_defaults());
    let shares_types = format
        .operand_types
        .iter()
        .chain(&format.result_types)
        .any(|source| matches!(source, TypeSource::Same(_)));
    if shares_types
        && op.type_rules.iter().any(|rule| matches!(rule, TypeRule::SameOperandsAndResult))
    {
        if conditions.is_empty() {
            return Some(Fits { path: quote!(__ods::has_one_type), function: None });
        }
        conditions.push(quote!(__ods::has_one_type(#id, #ir)));
    }
    (!conditions.is_empty()).then(|| Fits {
        path: quote!(format_fits),
        function: Some(quote!(fn format_fits(#id: __ods::OpId, #ir: &__ods::Ir<'_>) -> bool { #(#conditions)&&* })),
    })
}

struct Check<'a> {
    op: &'a Op,
    format: &'a Format,
    id: syn::Ident,
    ir: syn::Ident,
}

impl Check<'_> {
    fn has(&self, slot: Slot) -> TokenStream {
        let (id, ir, part) = (&self.id, &self.ir, part(slot));
        quote!(__ods::has(#id, #ir, #part))
    }

    fn any(&self, slots: &[Slot]) -> TokenStream {
        let tests = slots.iter().map(|slot| self.has(*slot));
        if slots.is_empty() { quote!(false) } else { quote!(#(#tests)||*) }
    }

    fn has_own_type(&self, slot: Slot) -> TokenStream {
        let (id, ir, values) = (&self.id, &self.ir, values_of(slot));
        quote!(__ods::has_own_type(#id, #ir, #values))
    }

    /// A region without blocks has no arguments to name, nor to pass types on.
    fn arguments_exist(&self) -> Vec<TokenStream> {
        let (op, mut conditions) = (self.op, Vec::new());
        for &region in self.format.divided.iter().filter(|whole| matches!(whole, Slot::Region(_))) {
            let is_needed = |slot| {
                self.format
                    .type_source(slot)
                    .origins(op)
                    .into_iter()
                    .any(|from| op.whole_of(from) == Some(region))
            };
            let (has_block, heirs) =
                (self.has(region), op.slots().filter(|&slot| is_needed(slot)).collect::<Vec<_>>());
            let is_promised = |slot| {
                op.value(slot).is_some_and(|value| value.arity == Arity::One || value.non_empty)
            };
            if op.subgroups_of(region).any(is_promised) {
                conditions.push(has_block);
            } else if !heirs.is_empty() {
                let has_heir = self.any(&heirs);
                conditions.push(quote!((#has_block || !(#has_heir))));
            }
        }
        conditions
    }

    fn unprinted_types_are_defaults(&self) -> impl Iterator<Item = TokenStream> {
        let mut printed = Vec::new();
        self.format.walk(|element| printed.extend(element.typed_slots()));
        let is_hidden = move |slot: &Slot| {
            self.format.type_source(*slot) == TypeSource::Default && !printed.contains(slot)
        };
        self.op
            .slots()
            .filter(is_hidden)
            .map(|slot| self.has_own_type(slot))
            .map(|has| quote!(!#has))
    }

    /// What must hold where `elements` are printed: always, or in a branch, and then because one of its anchor is
    /// present.
    fn printed(&self, elements: &[Element], branch: Option<&[Slot]>) -> Vec<TokenStream> {
        let (id, ir, anchor, mut conditions) =
            (&self.id, &self.ir, branch.unwrap_or_default(), Vec::new());
        for element in elements {
            match &element.kind {
                ElementKind::Attribute { index, .. } | ElementKind::Flag(index) => {
                    let (slot, presence) =
                        (Slot::Attribute(*index), &self.op.attributes[*index].presence);
                    if matches!(presence, Presence::Optional | Presence::Unit) && anchor != [slot] {
                        conditions.push(self.has(slot));
                    }
                }
                &ElementKind::Region(index) => {
                    let slot = Slot::Region(index);
                    conditions.push(self.survives(index));
                    // The parser refuses empty braces there.
                    let needs_block = branch.is_some_and(|anchor| anchor != [slot])
                        && self.format.divided.contains(&slot);
                    conditions.extend(needs_block.then(|| self.has(slot)));
                }
                ElementKind::Each(each) => {
                    let columns = Row { each, span: element.span }.columns();
                    conditions.push(quote!(__ods::row_count(#id, #ir, #columns).is_some()));
                    conditions.extend(each.columns.iter().filter_map(|column| match *column {
                        Column::Slot(Slot::Region(index)) => Some(self.survives(index)),
                        _ => None,
                    }));
                }
                ElementKind::Implied(custom) => conditions.push(implied::holds(&Call {
                    op: self.op,
                    format: self.format,
                    custom,
                    row: None,
                })),
                ElementKind::Regions => {
                    conditions.push(quote!(__ods::regions_survive(#id, #ir, __ods::None)))
                }
                ElementKind::Group(group) => {
                    let (then_anchor, else_anchor): (&[Slot], &[Slot]) =
                        if group.inverted { (&[], &group.anchor) } else { (&group.anchor, &[]) };
                    let (mut then, mut otherwise) = (
                        self.printed(&group.then, Some(then_anchor)),
                        self.printed(&group.otherwise, Some(else_anchor)),
                    );
                    // A parser takes the first branch only if it starts with something.
                    let opener = &group.then[group.guard()];
                    let may_be_empty = |slot: Slot| match slot {
                        Slot::Operand(_) | Slot::Subgroup(_) | Slot::Region(_) => {
                            self.op.arity(slot).is_variable()
                        }
                        _ => false,
                    };
                    let slots = opener.shown_slots();
                    if then_anchor != slots
                        && (matches!(opener.kind, ElementKind::Each(_))
                            || opener.slot().is_some_and(may_be_empty))
                    {
                        then.push(self.has(slots[0]));
                    }
                    then.extend(self.left_out(&group.otherwise, else_anchor));
                    otherwise.extend(self.left_out(&group.then, then_anchor));
                    let (present, absent) =
                        if group.inverted { (otherwise, then) } else { (then, otherwise) };
                    let anchor = group
                        .own_type
                        .map_or_else(|| self.any(&group.anchor), |slot| self.has_own_type(slot));
                    conditions.extend(branch_on(&anchor, &present, &absent));
                }
                ElementKind::Oilist(clauses) => {
                    for clause in clauses {
                        let (present, absent) = (
                            self.printed(&clause.elements, Some(&clause.anchor)),
                            self.left_out(&clause.elements, &clause.anchor),
                        );
                        conditions.extend(branch_on(&self.any(&clause.anchor), &present, &absent));
                    }
                }
                _ => {}
            }
        }
        conditions
    }

    fn survives(&self, region: usize) -> TokenStream {
        let (id, ir, index) = (&self.id, &self.ir, number(region));
        quote!(__ods::regions_survive(#id, #ir, __ods::Some(#index)))
    }

    /// What must hold where `elements` are not printed, and all of `absent` are known to be absent.
    fn left_out(&self, elements: &[Element], absent: &[Slot]) -> Vec<TokenStream> {
        let (mut slots, mut typed) = (Vec::new(), Vec::new());
        for element in elements {
            element.walk(&mut |inner| {
                typed.extend(inner.typed_slots());
                slots.extend(inner.bound_slots());
            });
        }
        let (defaulted, typed): (Vec<_>, Vec<_>) = typed
            .into_iter()
            .partition(|&slot| self.format.type_source(slot) == TypeSource::Default);
        slots.extend(typed);
        slots.sort();
        slots.dedup();
        let always =
            |slot: Slot| self.op.arity(slot) == Arity::One && !matches!(slot, Slot::Region(_));
        let unknown = slots.into_iter().filter(|slot| !absent.contains(slot));
        let present = unknown.map(|slot| (!always(slot)).then(|| self.has(slot)));
        let present =
            present.chain(defaulted.into_iter().map(|slot| Some(self.has_own_type(slot))));
        present.map(|has| has.map_or(quote!(false), |has| quote!(!#has))).collect()
    }
}

fn branch_on(
    anchor: &TokenStream,
    present: &[TokenStream],
    absent: &[TokenStream],
) -> Option<TokenStream> {
    let all = |conditions: &[TokenStream]| {
        if conditions.is_empty() { quote!(true) } else { quote!(#(#conditions)&&*) }
    };
    let (then, otherwise) = (all(present), all(absent));
    (!present.is_empty() || !absent.is_empty())
        .then(|| quote!((if #anchor { #then } else { #otherwise })))
}
