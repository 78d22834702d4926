//! Work on several threads, with the results and the diagnostics of work on one.

mod pipeline;

use std::iter::successors;
use std::ops::Range;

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
/// How many ids between a block's ends are tried, to see whether the block fills that range.
const PROBES: usize = 16;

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
    let ids = ids_between_ends(ir, block)?;
    (ids.len() >= LIGHTEST_BLOCK && fills(ir, block, ids.clone())).then_some(ids.len())
}

#[inline]
fn ids_between_ends(ir: &Ir, block: Block) -> Option<Range<usize>> {
    let (first, last) = (block.first_op(ir)?.index(), block.last_op(ir)?.index());
    Some(first.min(last)..first.max(last))
}

/// The ends of a short block are far apart too if a pass has made one of them, such as a new terminator.
fn fills(ir: &Ir, block: Block, ids: Range<usize>) -> bool {
    let step = ids.len() / PROBES;
    block.ops(ir).nth(FEWEST_OPS - 1).is_some()
        && ids.skip(step / 2).step_by(step).any(|id| holder(ir, block, id).is_some())
}

/// The op of `block` that is, or holds, the op with this `id`.
fn holder(ir: &Ir, block: Block, id: usize) -> Option<OpId> {
    let op = Some(OpId::at(id)).filter(|op| !op.is_erased(ir));
    successors(op, |op| op.parent_op(ir)).find(|op| op.parent_block(ir) == Some(block))
}

/// The ops of `block` in runs to hand to threads; `None` if there are too few, and a block inside may do better.
///
/// Going through a long block would take as long as a thread saves. But ops mostly lie in the order of the text, so
/// evenly spaced ids lead to runs of equal weight.
pub(crate) fn runs(ir: &Ir, block: Block) -> Option<Vec<Run>> {
    let step = LIGHTEST_RUN.max(weight_if_long(ir, block)? / RUNS);
    let samples = ids_between_ends(ir, block)?.step_by(step).filter_map(|id| holder(ir, block, id));
    let mut firsts = Vec::from_iter(samples.chain(block.first_op(ir)));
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
    if rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL {
        return rayon::current_num_threads();
    }
    1
}

/// Left to itself, rayon panics if the system refuses a thread. An error without a cause says that the pool is there.
#[cfg(feature = "parallel")]
static HAS_GLOBAL_POOL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    let outcome = rayon::ThreadPoolBuilder::new().build_global();
    !outcome.is_err_and(|error| std::error::Error::source(&error).is_some())
});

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InsertPoint;

    #[test]
    fn a_short_block_does_not_become_long_by_a_late_op() {
        let mut ctx = Context::new();
        let mut ir = Ir::new(ctx.allow_unregistered_dialects(true));
        let inner = format!("module {{ {} }}", "\"t.op\"() : () -> ()\n".repeat(2 * FEWEST_OPS));
        let module = ir.parse(&inner.repeat(LIGHTEST_BLOCK / FEWEST_OPS)).unwrap();
        let body = |op: OpId| op.regions(&ir)[0].entry(&ir).unwrap();
        let top = body(module);
        let [first, last] = [top.first_op(&ir), top.last_op(&ir)].map(|op| body(op.unwrap()));
        last.last_op(&ir).unwrap().move_to(&mut ir, InsertPoint::End(first));
        assert!(ids_between_ends(&ir, first).unwrap().len() > LIGHTEST_BLOCK);
        assert!(weight_if_long(&ir, first).is_none() && runs(&ir, first).is_none());
        assert!(runs(&ir, top).unwrap().len() >= LIGHTEST_BLOCK / LIGHTEST_RUN);
    }
}
