//! Finds the ops that have to be printed to collect aliases. Most hold nothing that has one.

use crate::ir::Id;
use crate::text::AliasProbe;
use crate::{Ir, OpId, Type, Value};

/// Is shown every op, and then knows which hold a type or attribute that may show an alias.
pub(super) struct Survey<'c> {
    probe: AliasProbe<'c>,
    /// Often only attributes have aliases, which is quickly seen where there are far fewer types than ops.
    looks_at_types: bool,
    /// By op, counting what the ops inside it hold.
    involved: Vec<bool>,
}

impl<'c> Survey<'c> {
    pub(super) fn new(ir: &Ir<'c>) -> Self {
        let (mut probe, types) = (AliasProbe::new(ir.ctx()), &ir.ctx().uniquer.types);
        let looks_at_types = types.count() > ir.op_capacity() / 16
            || types.indices().any(|index| probe.ty(Type::from_index(index)));
        Self { probe, looks_at_types, involved: vec![false; ir.op_capacity()] }
    }

    #[inline]
    pub(super) fn visit(&mut self, ir: &Ir, op: OpId) {
        let (probe, mut found) = (&mut self.probe, false);
        let mut values =
            |values: &[Value]| values.iter().for_each(|value| found |= probe.ty(value.ty(ir)));
        if self.looks_at_types {
            values(op.operands(ir));
            values(op.results(ir));
            for region in op.regions(ir) {
                region.blocks(ir).for_each(|block| values(block.arguments(ir)));
            }
        }
        for (value, slot) in op.slots(ir).iter().zip(&op.kind(ir).slots) {
            found |= value.or(slot.default).is_some_and(|value| probe.attribute(value));
        }
        op.discardable_attrs(ir).iter().for_each(|(_, value)| found |= probe.attribute(*value));

        let mut next = found.then_some(op);
        while let Some(op) = next.filter(|op| !self.involves(*op)) {
            self.involved[op.index()] = true;
            next = op.parent_op(ir);
        }
    }

    #[inline]
    pub(super) fn involves(&self, op: OpId) -> bool {
        self.involved[op.index()]
    }
}
