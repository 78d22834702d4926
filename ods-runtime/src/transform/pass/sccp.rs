//! The pass `sccp`.

use super::Pass;
use crate::analysis::{Constants, DeadCode};
use crate::define::traits::ConstantLike;
use crate::transform::rewrite::{constants, validity};
use crate::{Block, Builder, InsertPoint, Ir, OpId, Result, SideTable, Value};

/// Replaces each value that is [always the same constant](Constants), also across branches, loops and calls.
///
/// It removes the ops that this leaves unused, but no branch and no block: `canonicalize` does that.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sccp;

impl Pass for Sccp {
    fn name(&self) -> &'static str {
        "sccp"
    }

    fn run(&self, ir: &mut Ir, root: OpId) -> Result {
        let (known, dead) = (ir.analysis::<Constants>(root), ir.analysis::<DeadCode>(root));
        let blocks =
            root.walk(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        let blocks: Vec<Block> = blocks.filter(|&block| !dead.is_dead(block)).collect();
        let mut rewrite =
            Rewrite { known: &known, root, placed: Default::default(), exposed: SideTable::new() };
        for block in blocks {
            // It may have gone with its op.
            if block.is_erased(ir) {
                continue;
            }
            let mut next = block.first_op(ir);
            for index in 0..block.arguments(ir).len() {
                rewrite.replace(ir, block.arguments(ir)[index], InsertPoint::start(ir, block));
            }
            while let Some(op) = next {
                next = op.next(ir);
                rewrite.op(ir, op);
            }
        }
        validity::hide_refused_operands(ir, rewrite.exposed.iter().map(|(op, ())| op));
        Ok(())
    }
}

struct Rewrite<'a> {
    known: &'a Constants,
    root: OpId,
    placed: constants::Constants,
    /// The ops that have been given a constant, which their verifiers may refuse.
    exposed: SideTable<OpId, ()>,
}

impl Rewrite<'_> {
    fn op(&mut self, ir: &mut Ir, op: OpId) {
        let count = op.results(ir).len();
        if count == 0 || !op.results(ir).iter().any(|&result| self.known.get(result).is_some()) {
            return;
        }
        if !op.has_trait::<ConstantLike>(ir) {
            (0..count)
                .for_each(|index| self.replace(ir, op.results(ir)[index], InsertPoint::Before(op)));
        } else if op.is_used(ir) && self.placed.adopt(ir, op, self.root) {
            return;
        }
        if op.is_dead(ir) {
            op.erase(ir);
        }
    }

    fn replace(&mut self, ir: &mut Ir, value: Value, point: InsertPoint) {
        let Some((constant, dialect)) =
            self.known.buildable(ir, value).filter(|_| value.is_used(ir))
        else {
            return;
        };
        let (ty, location) = (value.ty(ir), value.location(ir));
        let Some(built) = constants::build(
            Builder::new(ir).set_point(point).set_location(location),
            dialect,
            constant,
            ty,
        ) else {
            return;
        };
        value.users(ir).for_each(|user| _ = self.exposed.insert(user, ()));
        value.replace_uses(ir, built);
        ir.add_statistic("num-constants", 1);
        if let Some(op) = built.defining_op(ir) {
            self.placed.adopt(ir, op, self.root);
        }
    }
}
