//! Finds the ops that have to be printed to collect aliases. Most hold nothing that has one.

use crate::ir::Id;
use crate::text::AliasProbe;
use crate::{Ir, OpId, Value};

/// Is shown every op, and then knows which hold a type or attribute that may show an alias.
pub(super) struct Survey<'c> {
    probe: AliasProbe<'c>,
    /// By op, counting what the ops inside it hold.
    involved: Vec<bool>,
}

impl<'c> Survey<'c> {
    pub(super) fn new(ir: &Ir<'c>) -> Self {
        Self { probe: AliasProbe::new(ir.ctx()), involved: vec![false; ir.op_capacity()] }
    }

    pub(super) fn visit(&mut self, ir: &Ir, op: OpId) {
        let (probe, mut found) = (&mut self.probe, false);
        let mut values =
            |values: &[Value]| values.iter().for_each(|value| found |= probe.ty(value.ty(ir)));
        values(op.operands(ir));
        values(op.results(ir));
        for region in op.regions(ir) {
            region.blocks(ir).for_each(|block| values(block.arguments(ir)));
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

    /// Whether any op holds something that is numbered or listed in the order of its use.
    pub(super) fn order_matters(&self) -> bool {
        self.probe.order_matters()
    }
}
