//! The mistakes in building an op that only its definition can show. The macro asks these of rustc.
//!
//! Each passes if a field is unknown, because that has been reported, and is likely the one that seems to be missing.

use super::fields::{definition, find};
use crate::define::op::parts::Part;
use crate::define::op::{Arity, Presence, Slot, Tie};
use crate::support::const_str::equal;
use crate::{Op, OpDef};

/// Stands for the position of what is missing, if nothing is.
const COMPLETE: usize = usize::MAX;

macro_rules! completeness {
    ($($bound:ident, $first:ident: $message:literal, $list:ident => $part:ident, |$declared:ident| $needed:expr;)*) => {$(
        /// Holds only if no part of this sort is missing.
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "add the field here",
            note = "they are counted from 0, in the order of the op's declaration",
            note = "only lists that may be empty, optional fields and those with a default can be left out"
        )]
        pub trait $bound<const N: usize> {
            /// Nothing.
            const KEPT: () = ();
        }

        #[diagnostic::do_not_recommend]
        impl<O> $bound<COMPLETE> for O {}

        /// The position of the first part of this sort that `O` needs, and that is not among the `given` fields.
        pub const fn $first<O: Op>(given: &[&str]) -> usize {
            let (op, mut index) = (definition::<O>(), 0);
            while index < op.$list.len() {
                let ($declared, mut is_given, mut at) = (&op.$list[index], false, 0);
                while at < given.len() {
                    is_given |= match find(op, given[at]) {
                        Some(Part::$part(other)) => other == index,
                        Some(_) => false,
                        None => true,
                    };
                    at += 1;
                }
                if !is_given && $needed && !is_derived(op, Part::$part(index)) {
                    return index;
                }
                index += 1;
            }
            COMPLETE
        }
    )*};
}

completeness! {
    HasOperands, missing_operand: "`{Self}` is built without its operand #{N} [missing-field]",
        operands => Operand, |operand| matches!(operand.arity, Arity::One | Arity::NonEmpty);
    HasAttributes, missing_attribute: "`{Self}` is built without its attribute #{N} [missing-field]",
        attrs => Attr, |attr| matches!(attr.presence, Presence::Required) && !attr.rule.defaults_to_zero;
    HasSuccessors, missing_successor: "`{Self}` is built without its successor #{N} [missing-field]",
        successors => Successor, |successor| matches!(successor.1, Arity::One | Arity::NonEmpty);
}

/// Whether `part` is an attribute that holds the lengths of lists.
const fn is_derived(op: &OpDef, part: Part) -> bool {
    let Part::Attr(slot) = part else { return false };
    let mut index = 0;
    while index < op.operands.len() {
        if matches!(op.operands[index].arity, Arity::Nested(sizes) if sizes == slot) {
            return true;
        }
        index += 1;
    }
    let name = op.attrs[slot].name;
    equal(name, "operandSegmentSizes") || equal(name, "resultSegmentSizes")
}

/// Whether the field `name` can be given to a new op, unlike a result.
pub const fn is_input<O: Op>(name: &str) -> bool {
    !matches!(find(definition::<O>(), name), Some(Part::Result(_)))
}

/// Whether the field `name` is a result.
pub const fn is_result<O: Op>(name: &str) -> bool {
    matches!(find(definition::<O>(), name), Some(Part::Result(_)) | None)
}

/// Whether the field `name` holds an attribute.
pub const fn is_attribute<O: Op>(name: &str) -> bool {
    matches!(find(definition::<O>(), name), Some(Part::Attr(_)) | None)
}

/// Whether `O` has no regions.
pub const fn is_flat<O: Op>() -> bool {
    definition::<O>().regions.is_empty()
}

/// Whether the types of the results of `O` follow from its other parts.
pub const fn infers_types<O: Op>() -> bool {
    !definition::<O>().needs_result_types
}

/// How many groups of results `O` declares.
pub const fn result_groups<O: Op>() -> usize {
    definition::<O>().results.len()
}

/// Whether the field `name` is an operand whose type may follow from its constraint or from a trait.
pub const fn has_implied_type<O: Op>(name: &str) -> bool {
    let op = definition::<O>();
    let group = match find(op, name) {
        Some(Part::Operand(group)) => group,
        found => return found.is_none(),
    };
    let (mut is_implied, mut index) = (op.operands[group].rule.build.is_some(), 0);
    while index < op.ties.len() {
        let slots = match &op.ties[index] {
            Tie::OperandsAndResults | Tie::Operands => return true,
            Tie::All(slots) => slots,
            Tie::Map(_, to, _) | Tie::Join(_, to, _) => std::slice::from_ref(to),
            _ => &[],
        };
        let mut at = 0;
        while at < slots.len() {
            is_implied |= matches!(slots[at], Slot::Operand(other) if other == group);
            at += 1;
        }
        index += 1;
    }
    is_implied
}
