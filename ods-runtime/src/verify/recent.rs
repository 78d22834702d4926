//! Remembers which signatures have passed the checks that depend on nothing else. Most ops repeat one.

use crate::define::op::TypingSlot;
use crate::support::memo::Memo;
use crate::{Attribute, Ir, OpId, Type};

/// How many bits an id takes in a [`Signature`]. Packed ids make it cheap to hash and to compare.
const ID_BITS: usize = 16;

pub(super) type Recent = Memo<Signature, ()>;

/// All that the checks of an op's operand and result types can see.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    kind: usize,
    /// The numbers of operands and of results.
    counts: usize,
    /// Their types, then what the kind's typing slots hold.
    ids: (u64, u64),
}

impl Signature {
    /// The signature of `op`, unless it does not fit or an operand was erased.
    #[inline(always)]
    pub(super) fn of(op: OpId, ir: &Ir) -> Option<Self> {
        let (kind, operands, results) = (op.kind(ir), op.operands(ir), op.results(ir));
        if operands.len() + results.len() + kind.typing_slots.len() > 128 / ID_BITS {
            return None;
        }
        let (mut ids, mut any_bits) = (0u128, 0);
        let mut add = |id: usize| (ids, any_bits) = (ids << ID_BITS | id as u128, any_bits | id);
        for value in operands {
            add(value.live_type(ir)?.index());
        }
        results.iter().for_each(|value| add(value.ty(ir).index()));
        for slot in &kind.typing_slots {
            let index = match *slot {
                TypingSlot::Sizes(slot) => op.slots(ir)[slot].map(Attribute::index),
                TypingSlot::Tied(slot) => {
                    op.slots(ir)[slot].and_then(|attr| attr.ty(ir.ctx())).map(Type::index)
                }
            };
            add(index.map_or(0, |index| index + 1));
        }
        (any_bits >> ID_BITS == 0).then_some(Self {
            kind: std::ptr::from_ref(kind).addr(),
            counts: operands.len() << 8 | results.len(),
            ids: (ids as u64, (ids >> 64) as u64),
        })
    }
}
