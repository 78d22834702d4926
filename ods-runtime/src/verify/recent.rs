//! Remembers which signatures have passed the checks that depend on nothing else. Most ops repeat one.

use super::verify_declaration;
use crate::define::op::TypingSlot;
use crate::ir::ByMould;
use crate::support::memo::Memo;
use crate::support::packed_ids::{BITS as ID_BITS, PackedIds};
use crate::{Attribute, Ir, OpId, Result, Type};

/// How many ids a long signature has room for.
const LONG: usize = 32;

#[derive(Default)]
pub(super) struct Recent {
    short: Memo<Short, ()>,
    long: Memo<Long, ()>,
    /// The moulds whose attributes have passed too.
    pub(super) by_mould: ByMould<()>,
}

/// All that the checks of an op's types can see, if it has a few values and no regions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Short {
    kind: usize,
    /// The numbers of operands and of results.
    counts: usize,
    ids: (u64, u64),
}

/// The same for any other op, with the types of its regions' arguments. Each list has its length before it.
type Long = [u16; LONG];

/// Gives `add` the types of the operands and results of `op`, and what its typing slots hold. It fails if an operand
/// was erased.
#[inline(always)]
fn for_each_id(op: OpId, ir: &Ir, mut add: impl FnMut(usize)) -> Option<()> {
    for value in op.operands(ir) {
        add(value.live_type(ir)?.index());
    }
    op.results(ir).iter().for_each(|value| add(value.ty(ir).index()));
    for slot in &op.kind(ir).typing_slots {
        let index = match *slot {
            TypingSlot::Sizes(slot) => op.slots(ir)[slot].map(Attribute::index),
            TypingSlot::Tied(slot) => {
                op.slots(ir)[slot].and_then(|attr| attr.ty(ir.ctx())).map(Type::index)
            }
        };
        add(index.map_or(0, |index| index + 1));
    }
    Some(())
}

#[inline(always)]
fn short(op: OpId, ir: &Ir) -> Option<Short> {
    let (kind, operands, results) = (op.kind(ir), op.operands(ir).len(), op.results(ir).len());
    if operands + results + kind.typing_slots.len() > PackedIds::MOST || !op.regions(ir).is_empty()
    {
        return None;
    }
    let mut ids = PackedIds::default();
    for_each_id(op, ir, |id| ids.push(id))?;
    Some(Short {
        kind: std::ptr::from_ref(kind).addr(),
        counts: operands << 8 | results,
        ids: ids.finish()?,
    })
}

fn long(op: OpId, ir: &Ir) -> Option<Long> {
    let (mut ids, mut len, mut any_bits) = ([0; LONG], 0, 0);
    let mut add = |id: usize| {
        ids[len % LONG] = id as u16;
        (len, any_bits) = (len + 1, any_bits | id);
    };
    let (name, regions) = (op.kind(ir).name.index(), op.regions(ir));
    let counts = [op.operands(ir).len(), op.results(ir).len(), regions.len()];
    [name >> ID_BITS, name % (1 << ID_BITS)].into_iter().chain(counts).for_each(&mut add);
    for_each_id(op, ir, &mut add)?;
    // Only subgroups look at the arguments.
    if op.definition(ir).is_some_and(|definition| !definition.subgroups.is_empty()) {
        for entry in regions.iter().map(|region| region.entry(ir)) {
            add(entry.map_or(0, |entry| entry.arguments(ir).len() + 1));
            let arguments = entry.map_or(&[][..], |entry| entry.arguments(ir));
            arguments.iter().for_each(|argument| add(argument.ty(ir).index()));
        }
    }
    (len <= LONG && any_bits >> ID_BITS == 0).then_some(ids)
}

impl Recent {
    /// Whether an op with the signature of `op` has passed [`verify_declaration`] lately. If not, `op` is put through it.
    #[inline(always)]
    pub(super) fn knows(&mut self, op: OpId, ir: &Ir) -> Result<bool> {
        match short(op, ir) {
            Some(signature) if self.short.get(&signature).is_some() => Ok(true),
            Some(signature) => verify_declaration(op, ir)
                .map(|()| self.short.insert(signature, ()))
                .map(|()| false),
            None => self.knows_long(op, ir),
        }
    }

    #[inline(never)]
    fn knows_long(&mut self, op: OpId, ir: &Ir) -> Result<bool> {
        let signature = long(op, ir);
        if signature.is_some_and(|signature| self.long.get(&signature).is_some()) {
            return Ok(true);
        }
        verify_declaration(op, ir)?;
        signature.into_iter().for_each(|signature| self.long.insert(signature, ()));
        Ok(false)
    }
}
