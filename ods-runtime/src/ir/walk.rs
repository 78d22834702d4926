//! Walks over nested ops. They follow parent links, so they need no stack however deep the IR is.

use super::{Block, Ir, OpId, Region};

/// Visits an op and all those inside it, each before what it holds. See [`OpId::walk`].
#[derive(Clone, Debug)]
pub struct Walk<'i, 'c> {
    ir: &'i Ir<'c>,
    root: OpId,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Start,
    Enter(OpId),
    Skip(OpId),
    Done,
}

impl Walk<'_, '_> {
    /// Leaves out whatever is inside the op that was returned last.
    pub fn skip_regions(&mut self) {
        if let State::Enter(op) = self.state {
            self.state = State::Skip(op);
        }
    }

    fn after(&self, mut op: OpId) -> Option<OpId> {
        while op != self.root {
            if let Some(next) = next_sibling(self.ir, op) {
                return Some(next);
            }
            op = op.parent_op(self.ir)?;
        }
        None
    }
}

impl Iterator for Walk<'_, '_> {
    type Item = OpId;

    #[inline]
    fn next(&mut self) -> Option<OpId> {
        let next = match self.state {
            State::Start => Some(self.root),
            State::Enter(op) => first_in(self.ir, op.regions(self.ir)).or_else(|| self.after(op)),
            State::Skip(op) => self.after(op),
            State::Done => None,
        };
        self.state = next.map_or(State::Done, State::Enter);
        next
    }
}

#[inline]
fn first_in(ir: &Ir, regions: &[Region]) -> Option<OpId> {
    regions.iter().find_map(|region| first_from(ir, region.entry(ir)))
}

fn first_from(ir: &Ir, block: Option<Block>) -> Option<OpId> {
    std::iter::successors(block, |block| block.next(ir)).find_map(|block| block.first_op(ir))
}

/// The next op that has the same parent op.
#[inline]
fn next_sibling(ir: &Ir, op: OpId) -> Option<OpId> {
    op.next(ir).or_else(|| {
        let block = op.parent_block(ir)?;
        first_from(ir, block.next(ir)).or_else(|| {
            let region = block.parent_region(ir)?;
            first_in(ir, &region.parent_op(ir)?.regions(ir)[region.position(ir) + 1..])
        })
    })
}

impl OpId {
    /// This op and all those inside it, in the order of the text. To edit as you go, collect them first, and
    /// skip those that [are erased](OpId::is_erased) by then.
    #[track_caller]
    pub fn walk<'i, 'c>(self, ir: &'i Ir<'c>) -> Walk<'i, 'c> {
        // An erased op panics here, at the caller's line.
        self.kind(ir);
        Walk { ir, root: self, state: State::Start }
    }

    /// The same ops as [`OpId::walk`], each after those inside it.
    #[track_caller]
    pub fn walk_post_order<'i, 'c>(
        self,
        ir: &'i Ir<'c>,
    ) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        // An erased op panics here, at the caller's line.
        self.kind(ir);
        let innermost =
            |op| std::iter::successors(Some(op), |op: &OpId| first_in(ir, op.regions(ir))).last();
        std::iter::successors(innermost(self), move |&op| match op == self {
            true => None,
            false => next_sibling(ir, op).map_or_else(|| op.parent_op(ir), innermost),
        })
    }
}

impl Region {
    /// All ops inside the region, in the order of the text.
    #[track_caller]
    pub fn walk<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}

impl Block {
    /// All ops inside the block, in the order of the text.
    #[track_caller]
    pub fn walk<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}
