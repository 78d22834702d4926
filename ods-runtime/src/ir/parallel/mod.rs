//! Work on several threads, with the results and the diagnostics of work on one.

mod pipeline;

use std::iter::successors;

pub(crate) use pipeline::in_order;

use super::Id;
use crate::support::stack;
use crate::{Block, Context, Diagnostic, Ir, OpId};

/// Below this many ops, starting threads costs more than they save.
const LARGE_IR: usize = 20_000;
/// Into how many runs a block is cut: many more than there are cores, so that a slow run keeps none waiting long.
const RUNS: usize = 128;
/// A block with fewer ops is likely a few large functions, whose own blocks divide more evenly.
const FEWEST_OPS: usize = 16;
/// The least number of ops in a run, with those inside them, and in a block that is cut into runs.
const LIGHTEST_RUN: usize = 256;
const LIGHTEST_BLOCK: usize = 16 * LIGHTEST_RUN;

/// Whether `ir` is large enough to verify and print on several threads.
pub(crate) fn pays_off(ir: &Ir) -> bool {
    ir.op_capacity() >= LARGE_IR && is_available(ir.ctx())
}

/// Consecutive ops of a block.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) first: OpId,
    /// The first of the next run.
    end: Option<OpId>,
}

impl Run {
    pub(crate) fn ops<'i, 'c>(self, ir: &'i Ir<'c>) -> impl Iterator<Item = OpId> + use<'i, 'c> {
        successors(Some(self.first), |op| op.next(ir)).take_while(move |op| Some(*op) != self.end)
    }
}

/// About how many ops `block` has with those inside them, if it is worth cutting into runs.
#[inline]
pub(crate) fn weight_if_long(ir: &Ir, block: Block) -> Option<usize> {
    let weight = block.first_op(ir)?.index().abs_diff(block.last_op(ir)?.index());
    (weight >= LIGHTEST_BLOCK && block.ops(ir).nth(FEWEST_OPS - 1).is_some()).then_some(weight)
}

/// The ops of `block` in runs to hand to threads; `None` if there are too few, and a block inside may do better.
///
/// Going through a long block would take as long as a thread saves. But ops mostly lie in the order of the text, so
/// evenly spaced ids lead to runs of equal weight.
pub(crate) fn runs(ir: &Ir, block: Block) -> Option<Vec<Run>> {
    let (weight, ends) = (weight_if_long(ir, block)?, [block.first_op(ir)?, block.last_op(ir)?]);
    let low = ends[0].min(ends[1]).index();
    let samples = (low..low + weight)
        .step_by(LIGHTEST_RUN.max(weight / RUNS))
        .map(OpId::at)
        .filter(|op| !op.is_erased(ir));
    let in_block = |op: OpId| {
        successors(Some(op), |op| op.parent_op(ir)).find(|op| op.parent_block(ir) == Some(block))
    };
    let mut firsts = Vec::from_iter(samples.filter_map(in_block).chain([ends[0]]));
    firsts.sort_unstable_by_key(|op| ir.order(*op));
    firsts.dedup();
    let nexts = firsts[1..].iter().copied().map(Some).chain([None]);
    Some(firsts.iter().zip(nexts).map(|(&first, end)| Run { first, end }).collect())
}

/// Whether [`map`] would use more than one thread.
pub(crate) fn is_available(ctx: &Context) -> bool {
    // Each of rayon's workers may be waiting for a thread that has taken over from it, so such a thread must not
    // wait for them.
    cfg!(feature = "parallel")
        && ctx.is_threading_enabled()
        && !ctx.has_action_handler()
        && !stack::has_taken_over()
        && threads() > 1
}

/// How many threads there are to work on. The first call starts them.
fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Does `own` on this thread, and meanwhile `other`, which must emit no diagnostics, on another if `ir` is large.
pub(crate) fn beside<R>(ir: &Ir, other: impl FnOnce() + Send, own: impl FnOnce() -> R) -> R {
    if pays_off(ir) {
        #[cfg(feature = "parallel")]
        return rayon::in_place_scope(|scope| {
            scope.spawn(|_| other());
            own()
        });
    }
    other();
    own()
}

/// Maps all `items` at once. The diagnostics on the way to each result are emitted when that is taken, so a caller that
/// stops at a fault has seen what one thread would show.
pub(crate) fn map<'c, T: Send, R: Send>(
    ctx: &'c Context,
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Outcomes<'c, R> {
    let work = |item| ctx.capture_diagnostics(|| work(item));
    #[cfg(feature = "parallel")]
    if items.len() > 1 && is_available(ctx) {
        use rayon::iter::{IntoParallelIterator, ParallelIterator};
        return Outcomes(ctx, items.into_par_iter().map(work).collect::<Vec<_>>().into_iter());
    }
    Outcomes(ctx, Vec::from_iter(items.into_iter().map(work)).into_iter())
}

/// What [`map`] comes to.
pub(crate) struct Outcomes<'c, R>(&'c Context, std::vec::IntoIter<(R, Vec<Diagnostic>)>);

impl<R> Iterator for Outcomes<'_, R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        let (result, diagnostics) = self.1.next()?;
        diagnostics.into_iter().for_each(|diagnostic| self.0.emit(diagnostic));
        Some(result)
    }
}
