//! An op's `build` function.

use ods_format::checked::{Format, Requirement, TypeSource};
use ods_format::diagnostic::Code;
use ods_format::model::{Arity, Fact, Slot, TypeRule};
use proc_macro2::TokenStream;
use quote::quote;

use super::handle::parameter_type;
use super::{lints, local, number, vetted};
use crate::Mistake;
use crate::model::Op;

const DOC: &str = "Makes the op at the builder's place. It takes the operands and required attributes, \
    the successors, and the result types that cannot be worked out. \
    Regions start empty; other attributes have setters.";

pub(super) fn emit(op: &Op, format: Option<&Format>) -> TokenStream {
    let (Op { ident, handle, vis, .. }, builder) = (op, local("builder"));
    let mut known = known_results(op, format);
    let checks = format.map(|format| break_circles(op, format, &mut known));
    let taken = |slot: &Slot| match *slot {
        Slot::Attribute(index) => op.declared_presence(index).is_required(),
        Slot::Result(index) => !known[index],
        Slot::Region(index) => op.regions[index].variadic,
        Slot::Operand(_) | Slot::Successor(_) => true,
        Slot::Subgroup(_) => false,
    };
    let mut parameters: Vec<Slot> = op.fields.iter().copied().filter(taken).collect();
    parameters.sort_by_key(|slot| match slot {
        Slot::Operand(_) | Slot::Attribute(_) | Slot::Subgroup(_) => 0,
        Slot::Successor(_) => 1,
        Slot::Result(_) => 2,
        Slot::Region(_) => 3,
    });
    let name = |slot: Slot| vetted::name_of(op, slot, op.rust(slot).ident.clone());
    let signature = parameters.iter().map(|&slot| {
        let (name, ty) = (
            name(slot),
            if matches!(slot, Slot::Region(_)) { quote!(usize) } else { parameter_type(op, slot) },
        );
        quote!(#name: #ty)
    });

    let is_taken = |slot| parameters.contains(&slot);
    let given = op.slots().filter_map(|slot| match slot {
        Slot::Result(index) if known[index] => Some(quote!(__ods::Given::ImpliedResults)),
        _ => is_taken(slot).then(|| given(op, slot, &name(slot))),
    });
    let single_regions = op.regions.iter().filter(|region| !region.variadic).count();
    let single_regions = (single_regions > 0).then(|| number(single_regions)).into_iter();
    quote! {
        #checks
        #[allow(dead_code, clippy::too_many_arguments)]
        impl #ident {
            #[doc = #DOC]
            #[inline]
            #[track_caller]
            #vis fn build(#builder: &mut __ods::Builder<'_, '_>, #(#signature),*) -> #handle {
                #handle(__ods::build(#builder, &DEFINITION, &[#(#given,)* #(__ods::Given::Regions(#single_regions))*]))
            }
        }
    }
}

/// What the runtime is given for `slot`, whose parameter is `name`.
fn given(op: &Op, slot: Slot, name: &syn::Ident) -> TokenStream {
    let kind = match (slot, op.arity(slot)) {
        (Slot::Attribute(index), _) => {
            let (constraint, builder, index) =
                (op.attr_constraint(index), local("builder"), number(index));
            return vetted::placed(
                op,
                slot,
                quote!(__ods::given_attr::<#constraint>(#builder, #index, #name)),
            );
        }
        (Slot::Operand(index), _) if let Some(sizes) = op.operands[index].sizes.map(number) => {
            return quote!(__ods::Given::NestedOperands(#name, #sizes));
        }
        (Slot::Operand(_) | Slot::Subgroup(_), Arity::One) => quote!(Operand),
        (Slot::Operand(_) | Slot::Subgroup(_), Arity::Optional) => quote!(OptionalOperand),
        (Slot::Operand(_) | Slot::Subgroup(_), _) => quote!(Operands),
        (Slot::Result(_), Arity::One) => quote!(Result),
        (Slot::Result(_), Arity::Optional) => quote!(OptionalResult),
        (Slot::Result(_), _) => quote!(Results),
        (Slot::Successor(_), Arity::One) => quote!(Successor),
        (Slot::Successor(_), _) => quote!(Successors),
        (Slot::Region(_), _) => quote!(Regions),
    };
    quote!(__ods::Given::#kind(#name))
}

/// Whether `build` asks for the types of some results.
pub(crate) fn takes_result_types(op: &Op, format: Option<&Format>) -> bool {
    let mut known = known_results(op, format);
    format.inspect(|format| _ = break_circles(op, format, &mut known));
    known.contains(&false)
}

/// For each group of results, whether its types follow from what else the builder is given.
fn known_results(op: &Op, format: Option<&Format>) -> Vec<bool> {
    let is_known = |index: usize| {
        let (result, single) = (Slot::Result(index), op.results[index].arity == Arity::One);
        // A later result may itself turn out to depend on this one.
        let decides = |slot: Slot| match slot {
            Slot::Result(other) if other >= index => false,
            // A new op has neither blocks nor results.
            Slot::Subgroup(_) if op.is_argument(slot) || op.is_result(slot) => false,
            Slot::Attribute(other) => single && op.attributes[other].presence.is_required(),
            _ => op.arity(slot) == op.results[index].arity,
        };
        let by_rule = op.type_rules.iter().any(|rule| match rule {
            TypeRule::SameOperandsAndResult => {
                single && op.operands.iter().any(|operand| operand.arity == Arity::One)
            }
            TypeRule::SameOperands => false,
            TypeRule::AllMatch(slots) => {
                slots.contains(&result) && slots.iter().copied().any(decides)
            }
            TypeRule::MatchWith { from, to, ranged, .. } => {
                let is_given = |slot: Slot| !op.is_result(slot) && !op.is_argument(slot);
                *to == result
                    && from.iter().all(|&from| decides(from) || (*ranged && is_given(from)))
            }
        });
        let by_format = format.is_some_and(|format| match format.result_types[index] {
            TypeSource::Buildable => single,
            // Release 0.1.0 took a result at the end of a chain only if it was buildable, and did not ask for it.
            _ if format.chained.contains(&result) => single && !needs_more(op, format, result),
            source => source == TypeSource::Inferred,
        });
        let by_constraint = single && op.results[index].buildable == Fact::Yes;
        !op.given.contains(&result)
            && (op.hooks.infer.is_some() || by_constraint || by_rule || by_format)
    };
    (0..op.results.len()).map(is_known).collect()
}

/// Results that are `known` only from each other leave `build` without a type to start from. It then asks for the
/// one at the end of the chain, unless its constraint may build it: release 0.1.0 took that, so rustc must confirm it.
fn break_circles(op: &Op, format: &Format, known: &mut [bool]) -> TokenStream {
    let is_chained = |index: usize| format.chained.contains(&Slot::Result(index));
    let has_start = |index: usize| {
        !known[index]
            || op.hooks.infer.is_some()
            || op.results[index].buildable == Fact::Yes
            || format.result_types[index] == TypeSource::Buildable
    };
    let mut solved: Vec<bool> = (0..known.len()).map(has_start).collect();
    let mut checks = TokenStream::new();
    loop {
        while let Some(next) =
            (0..solved.len()).find(|&index| !solved[index] && follows(op, index, &solved))
        {
            solved[next] = true;
        }
        let Some(stuck) = (0..solved.len()).find(|&index| !solved[index] && is_chained(index))
        else {
            return checks;
        };
        solved[stuck] = true;
        if op.results[stuck].buildable == Fact::No {
            known[stuck] = false;
            continue;
        }
        let (slot, name) = (Slot::Result(stuck), &op.results[stuck].field.name);
        let message = format!(
            "`build` cannot work out the type of {}, as the results take theirs from each other",
            op.describe(slot)
        );
        let help =
            format!("tie `{name}` to a printed type with a single trait, or add `type(${name})`");
        let error =
            Mistake::new(Code::MissingType, message).on(op.rust(slot).ident.span()).help(help);
        checks.extend(lints::obligation(op, &Requirement::Buildable(slot), &error));
    }
}

/// Whether a trait gives a result its type, from what a new op has and from the results that are `solved`.
fn follows(op: &Op, index: usize, solved: &[bool]) -> bool {
    let result = Slot::Result(index);
    let is_there = |&slot: &Slot| match slot {
        Slot::Result(other) => solved[other],
        _ => !op.is_argument(slot) && !op.is_result(slot),
    };
    op.type_rules.iter().any(|rule| match rule {
        TypeRule::SameOperands => false,
        TypeRule::SameOperandsAndResult => !op.operands.is_empty(),
        TypeRule::AllMatch(slots) => slots.contains(&result) && slots.iter().any(is_there),
        TypeRule::MatchWith { from, to, .. } => *to == result && from.iter().all(is_there),
    })
}

/// Whether the type of `result` is passed on from something that a builder does not have.
fn needs_more(op: &Op, format: &Format, result: Slot) -> bool {
    let chain = format.type_order(op, [result]);
    chain
        .into_iter()
        .any(|slot| op.is_argument(slot) || format.type_source(slot).origins(op).len() > 1)
}
