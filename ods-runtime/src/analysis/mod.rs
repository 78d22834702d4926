//! Facts about IR that take more than a look at one op. Nothing here changes the IR.
//!
//! [`Ir::analysis`](crate::Ir::analysis) works out an [`Analysis`], and keeps it until the IR changes. For one of your own
//! that follows control flow, implement [`SparseForward`], [`SparseBackward`], [`DenseForward`] or [`DenseBackward`].
//! `docs/analyses.md` has an example.
//!
//! ```
//! use ods_runtime::analysis::Liveness;
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%a = builtin.unrealized_conversion_cast to i8 %b = builtin.unrealized_conversion_cast %a : i8 to i1")?;
//! let liveness = ir.analysis::<Liveness>(module);
//! assert!(module.walk(&ir).flat_map(|op| op.results(&ir)).all(|&value| !liveness.is_live(value)));
//! # Ok::<(), Error>(())
//! ```

mod cache;
pub(crate) mod call_graph;
mod dataflow;
pub(crate) mod dominance;
mod outer_symbols;
pub(crate) mod symbol_references;

pub use cache::Analysis;
pub use call_graph::CallGraph;
pub use dataflow::{
    Constants, DeadCode, DenseBackward, DenseForward, IntRanges, Lattice, Liveness, PointStates,
    SparseBackward, SparseForward,
};
pub use dominance::Dominance;
