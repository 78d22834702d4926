//! Passes, and the manager that runs them.
//!
//! A [`Pass`] transforms one op and all that it holds. A [`PassManager`] runs passes in order, and
//! [`PassManager::nest`] runs a pipeline on the ops one level down.
//!
//! ```
//! use ods_runtime::pass::{Canonicalize, PassManager};
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%unused = builtin.unrealized_conversion_cast to i32")?;
//! PassManager::new().pass(Canonicalize::default()).run(&mut ir, module)?;
//! assert_eq!(module.print(&ir), "module {\n}\n");
//! # Ok::<(), Error>(())
//! ```

mod canonicalize;
mod code_motion;
mod contents;
mod cse;
mod instrumentation;
mod manager;
mod options;
mod reconcile_casts;
mod registry;
mod sccp;
mod symbol_dce;

pub use canonicalize::Canonicalize;
pub use code_motion::{ControlFlowSink, LoopInvariantCodeMotion};
pub use cse::Cse;
pub use instrumentation::{Dumps, Instrumentation, Statistics, Timings};
pub use manager::PassManager;
pub use options::PassOptions;
#[cfg(feature = "driver")]
pub(crate) use options::boolean;
pub use reconcile_casts::ReconcileUnrealizedCasts;
pub use registry::PassRegistry;
pub use sccp::Sccp;
pub use symbol_dce::SymbolDce;
pub(crate) use symbol_dce::erase_dead_symbols;

pub use crate::transform::inline::pass::Inline;
use crate::{Ir, OpId, Result};

/// A transformation of what is inside an op.
pub trait Pass: Send + Sync {
    /// What pipelines and flags call it, such as `cse`.
    fn name(&self) -> &'static str;

    /// The name of the only kind of op that it runs on. Added to the pipeline of another op, it is nested.
    fn anchor(&self) -> Option<&'static str> {
        None
    }

    /// Transforms `op`, which it must neither erase nor move.
    ///
    /// In a nested pipeline `ir` holds `op` alone, so that no pass can depend on what runs beside it.
    /// [`SymbolTables::resolve_around`](crate::SymbolTables::resolve_around) reads the symbols outside.
    ///
    /// # Errors
    /// If it cannot do its work, which ends the pipeline.
    fn run(&self, ir: &mut Ir, op: OpId) -> Result;
}

impl Pass for Box<dyn Pass> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn anchor(&self) -> Option<&'static str> {
        (**self).anchor()
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        (**self).run(ir, op)
    }
}

/// A pass without options, from its name and a function.
pub fn from_fn(
    name: &'static str,
    run: impl Fn(&mut Ir, OpId) -> Result + Send + Sync + Clone,
) -> impl Pass + Clone {
    #[derive(Clone)]
    struct FromFn<F>(&'static str, F);

    impl<F: Fn(&mut Ir, OpId) -> Result + Send + Sync> Pass for FromFn<F> {
        fn name(&self) -> &'static str {
            self.0
        }

        fn run(&self, ir: &mut Ir, op: OpId) -> Result {
            self.1(ir, op)
        }
    }

    FromFn(name, run)
}
