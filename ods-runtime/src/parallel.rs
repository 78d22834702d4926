//! Work on several threads, with the results and the diagnostics of work on one.

use crate::{Context, Diagnostic};

/// Whether [`map`] would use more than one thread.
pub(crate) fn is_available(ctx: &Context) -> bool {
    cfg!(feature = "parallel") && ctx.is_threading_enabled() && !ctx.has_action_handler()
}

/// Maps `items`, and returns each result with the diagnostics that were emitted on the way to it.
pub(crate) fn map<T: Send, R: Send>(
    ctx: &Context,
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<(R, Vec<Diagnostic>)> {
    let work = |item| ctx.capture_diagnostics(|| work(item));
    #[cfg(feature = "parallel")]
    if items.len() > 1 && is_available(ctx) {
        use rayon::iter::{IntoParallelIterator, ParallelIterator};
        return items.into_par_iter().map(work).collect();
    }
    items.into_iter().map(work).collect()
}
