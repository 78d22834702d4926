//! Remembers which signatures have just passed the checks that depend on nothing else. Most ops repeat one.

use crate::{Attribute, Ir, OpId, Type};

const ENTRIES: usize = 128;
const MOST_VALUES: usize = 6;
const MOST_SLOTS: usize = 4;

/// All that the declared checks can see of a small op without regions or successors.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Signature {
    kind: usize,
    operands: usize,
    types: [Option<Type>; MOST_VALUES],
    slots: [Option<Attribute>; MOST_SLOTS],
}

impl Signature {
    /// The signature of `op`, whose operands exist, and a hash of it.
    #[inline]
    pub(super) fn of(op: OpId, ir: &Ir) -> Option<(Self, usize)> {
        let (operands, results, slots) = (op.operands(ir), op.results(ir), op.slots(ir));
        if operands.len() + results.len() > MOST_VALUES
            || slots.len() > MOST_SLOTS
            || !op.regions(ir).is_empty()
            || !op.successors(ir).is_empty()
        {
            return None;
        }
        let kind = std::ptr::from_ref(op.kind(ir)).addr();
        let (mut signature, mut hash) = (
            Self { kind, operands: operands.len(), ..Self::default() },
            kind / size_of::<crate::OpKind>(),
        );
        let (for_operands, for_results) = signature.types.split_at_mut(operands.len());
        for (entries, values) in [(for_operands, operands), (for_results, results)] {
            for (entry, value) in entries.iter_mut().zip(values) {
                let ty = value.ty(ir);
                (*entry, hash) = (Some(ty), hash.wrapping_mul(31).wrapping_add(ty.index()));
            }
        }
        signature.slots.iter_mut().zip(slots).for_each(|(entry, slot)| *entry = *slot);
        Some((signature, hash))
    }
}

/// Empty until it is needed, as many verifications are of a few ops.
#[derive(Default)]
pub(super) struct Recent(Vec<Signature>);

impl Recent {
    #[inline]
    pub(super) fn contains(&self, (signature, hash): &(Signature, usize)) -> bool {
        self.0.get(hash % ENTRIES) == Some(signature)
    }

    #[inline]
    pub(super) fn insert(&mut self, (signature, hash): (Signature, usize)) {
        self.0.resize(ENTRIES, Signature::default());
        self.0[hash % ENTRIES] = signature;
    }
}
