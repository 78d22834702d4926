//! The interfaces through which the threads of a parallel loop combine their results.

use ods_runtime::{Ir, Value};

/// A terminator whose ops say how each thread adds to the shared results.
pub trait InParallelOpInterface {
    /// The values that its ops may update.
    fn shared_destinations<'i>(&self, ir: &'i Ir) -> &'i [Value];
}

/// An op inside an [`InParallelOpInterface`].
pub trait ParallelCombiningOpInterface {
    /// The shared value that it updates.
    fn destination(&self, ir: &Ir) -> Value;
}
