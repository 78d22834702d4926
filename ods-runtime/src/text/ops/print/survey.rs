//! Finds the ops that have to be printed to collect aliases. Most hold nothing that has one.

use crate::define::interfaces::FunctionOpInterface;
use crate::ir::{ByMould, Id, parallel};
use crate::text::AliasProbe;
use crate::{Block, Ir, OpId, Region, Type, Value};

/// Is shown every op, and then knows which hold a type or attribute that may show an alias.
pub(super) struct Survey<'c> {
    probe: AliasProbe<'c>,
    /// Often only attributes have aliases, which is quickly seen where there are far fewer types than ops.
    looks_at_types: bool,
    /// By op.
    involved: Vec<Involvement>,
    /// Those that are involved and stand directly in an outermost op.
    outer: Vec<OpId>,
    by_mould: ByMould<bool>,
}

/// Where an op has something that may show an alias.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Involvement {
    None,
    /// Only in the ops inside it.
    Inside,
    Own,
}

/// The one region of a module or a function, which any form of the op shows with all its ops.
pub(super) fn body_in_full(op: OpId, ir: &Ir) -> Option<Region> {
    let &[body] = op.regions(ir) else { return None };
    let is_function = || op.interface_ref::<dyn FunctionOpInterface>(ir).is_some();
    (op.name(ir) == "builtin.module" || is_function()).then_some(body)
}

impl<'c> Survey<'c> {
    pub(super) fn new(ir: &Ir<'c>) -> Self {
        let (mut probe, types) = (AliasProbe::new(ir.ctx()), &ir.ctx().uniquer.types);
        let looks_at_types = types.count() > ir.op_capacity() / 8
            || types.indices().any(|index| probe.ty(Type::from_index(index)));
        Self {
            probe,
            looks_at_types,
            outer: Vec::new(),
            by_mould: ByMould::default(),
            involved: vec![Involvement::None; ir.op_capacity()],
        }
    }

    /// Visits every op of `ir`.
    pub(super) fn visit_all(&mut self, ir: &Ir) {
        for op in (0..ir.op_capacity()).map(OpId::at) {
            // One with a mould has not been erased, which takes no look at it to tell.
            if op.mould(ir).is_some() || !op.is_erased(ir) {
                self.visit(ir, op);
            }
        }
    }

    #[inline]
    pub(super) fn visit(&mut self, ir: &Ir, op: OpId) {
        let mould = op.mould(ir).filter(|_| !self.looks_at_types || op.is_flat(ir));
        let is_involved = self.by_mould.get(mould).unwrap_or_else(|| {
            let is_involved = self.holds_alias(ir, op);
            self.by_mould.set(mould, is_involved);
            is_involved
        });
        if is_involved {
            self.involve(ir, op);
        }
    }

    #[inline(never)]
    fn holds_alias(&mut self, ir: &Ir, op: OpId) -> bool {
        let (probe, mut found) = (&mut self.probe, false);
        // An op outside what is printed may use a value that was erased.
        let mut values = |values: &[Value]| {
            values
                .iter()
                .filter_map(|value| value.live_type(ir))
                .for_each(|ty| found |= probe.ty(ty))
        };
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

        found
    }

    fn involve(&mut self, ir: &Ir, mut op: OpId) {
        let mut was = std::mem::replace(&mut self.involved[op.index()], Involvement::Own);
        while was == Involvement::None
            && let Some(parent) = op.parent_op(ir)
        {
            if parent.parent_block(ir).is_none() {
                self.outer.push(op);
            }
            (op, was) = (parent, self.involved[parent.index()]);
            if was == Involvement::None {
                self.involved[op.index()] = Involvement::Inside;
            }
        }
    }

    /// The ops of `block` that are involved, if it is long and the only block of an outermost op. Going through all of
    /// its ops would take longer.
    pub(super) fn outer_ops(&self, ir: &Ir, block: Block) -> Option<Vec<OpId>> {
        let owner = block.parent_op(ir)?;
        let is_all = || matches!(owner.regions(ir), [body] if body.single_block(ir).is_some());
        if owner.parent_block(ir).is_some() || !is_all() {
            return None;
        }
        parallel::weight_if_long(ir, block)?;
        let mut ops = self.outer.clone();
        ops.retain(|op| op.parent_block(ir) == Some(block));
        ops.sort_unstable_by_key(|op| ir.order(*op));
        Some(ops)
    }

    #[inline]
    pub(super) fn involvement(&self, op: OpId) -> Involvement {
        self.involved[op.index()]
    }
}
