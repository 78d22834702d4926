//! When values get their names: all before the printing, or those inside each op of a long body just before that op.
//!
//! The second way spares a pass over the memory, and lets threads share the work.

use super::names::{Namer, Names};
use super::survey::{Survey, body_in_full};
use crate::ir::parallel;
use crate::{Block, Ir, OpId};

/// The names that a printer has.
pub(super) enum Naming<'a> {
    Done(&'a Names),
    /// What is inside the ops of this block is yet to be named.
    Late(&'a mut Namer, Block),
}

impl std::ops::Deref for Naming<'_> {
    type Target = Names;

    #[inline(always)]
    fn deref(&self) -> &Names {
        match self {
            Self::Done(names) => names,
            Self::Late(namer, _) => namer.names(),
        }
    }
}

impl<'a> Naming<'a> {
    /// Starts to name `root` with a new `namer`, and shows `survey` every op. It can be late only if `root` is printed,
    /// and in custom form, where the names inside an op do not depend on its siblings.
    pub(super) fn new(
        namer: &'a mut Namer,
        (ir, root): (&Ir, OpId),
        may_be_late: bool,
        mut survey: Option<&mut Survey>,
    ) -> Self {
        let body = body_in_full(root, ir).filter(|_| may_be_late);
        let block = body.and_then(|body| body.single_block(ir));
        let Some((body, (block, weight))) =
            body.zip(block.and_then(|block| Some((block, parallel::weight_if_long(ir, block)?))))
        else {
            namer.whole(ir, root, |op| survey.iter_mut().for_each(|survey| survey.visit(ir, op)));
            return Self::Done(namer.names());
        };
        let survey_all = || survey.into_iter().for_each(|survey| survey.visit_all(ir));
        let outer_ops = parallel::beside(ir, survey_all, || namer.top_level(ir, root, body));
        // Each thread may have to name the top level again, so that must be the lesser part.
        if 2 * outer_ops < weight {
            return Self::Late(namer, block);
        }
        block.ops(ir).filter(|op| !op.is_flat(ir)).for_each(|op| namer.inside(ir, op, drop));
        Self::Done(namer.names())
    }

    /// Brings the new `namer` of another thread to where it can name the inside of the ops of `block`.
    pub(super) fn late(namer: &'a mut Namer, ir: &Ir, block: Block, top_ops: &[OpId]) -> Self {
        if let Some((root, body)) = block.parent_op(ir).zip(block.parent_region(ir)) {
            namer.top_level_again(ir, root, body, top_ops);
        }
        Self::Late(namer, block)
    }

    pub(super) fn lend(&mut self) -> Naming<'_> {
        match self {
            Self::Done(names) => Naming::Done(names),
            Self::Late(namer, block) => Naming::Late(namer, *block),
        }
    }

    /// Whether the ops of `block` can be printed on other threads.
    pub(super) fn can_fork(&self, block: Block) -> bool {
        !matches!(self, Self::Late(_, late) if *late != block)
    }

    /// Sees to it that all inside `op`, which is printed next, has names.
    #[inline]
    pub(super) fn prepare(&mut self, ir: &Ir, op: OpId) {
        if let Self::Late(namer, block) = self
            && op.parent_block(ir) == Some(*block)
        {
            namer.inside(ir, op, drop);
        }
    }
}
