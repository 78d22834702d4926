//! The order in which a rewriter first visits ops.

use crate::ir::Marks;
use crate::{Block, Ir, OpId, Region};

/// Calls `visit` on the ops inside `root` in the order of the text, except that a block waits until one that
/// branches to it has been visited.
///
/// Facts flow along branches. Going against them, each step would move all that earlier steps have joined.
pub(crate) fn for_each(ir: &mut Ir, root: OpId, mut visit: impl FnMut(&Ir, OpId)) {
    let mut order =
        Order { reached: ir.borrow_marks(), waiting: ir.borrow_marks(), pending: Vec::new() };
    order.enter(ir, root);
    while let Some(op) = order.pending.pop() {
        visit(ir, op);
        order.pending.extend(op.next(ir));
        order.enter(ir, op);
    }
    ir.return_marks(order.reached);
    ir.return_marks(order.waiting);
}

struct Order {
    /// The blocks that a listed one branches to.
    reached: Marks,
    /// The blocks that were passed over.
    waiting: Marks,
    /// The next op of each block that is unfinished, the most urgent last.
    pending: Vec<OpId>,
}

impl Order {
    #[inline]
    fn enter(&mut self, ir: &Ir, op: OpId) {
        let start = self.pending.len();
        op.regions(ir).iter().for_each(|region| self.list(ir, *region));
        self.pending[start..].reverse();
    }

    fn list(&mut self, ir: &Ir, region: Region) {
        let mut ready: Vec<Block> = Vec::new();
        for block in region.blocks(ir) {
            if !block.is_entry(ir) && !self.reached.contains(block) {
                self.waiting.insert(block);
                continue;
            }
            let mut next = Some(block);
            while let Some(block) = next {
                self.pending.extend(block.first_op(ir));
                for &successor in block.successors(ir) {
                    if self.reached.insert(successor) && self.waiting.contains(successor) {
                        ready.push(successor);
                    }
                }
                next = ready.pop();
            }
        }
        let unreachable = region.blocks(ir).skip(1).filter(|block| !self.reached.contains(*block));
        self.pending.extend(unreachable.filter_map(|block| block.first_op(ir)));
    }
}
