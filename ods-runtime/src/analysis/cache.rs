//! Keeps analyses for as long as the IR does not change.

use std::any::TypeId;
use std::sync::{Arc, MutexGuard, PoisonError};

use crate::ir::Analyses;
use crate::{Ir, OpId};

/// Facts about an op and all that it holds.
pub trait Analysis: Send + Sync + 'static {
    /// Works them out. It may ask for other analyses, but not for itself on the same op.
    fn compute(ir: &Ir, root: OpId) -> Self;
}

impl Ir<'_> {
    /// The analysis `A` of `root`, which is worked out only if the IR has changed since it was last asked for.
    ///
    /// What is returned does not borrow the IR, so a pass can consult it while it edits. It then tells of the IR as it
    /// was.
    pub fn analysis<A: Analysis>(&self, root: impl Into<OpId>) -> Arc<A> {
        let key = (TypeId::of::<A>(), root.into());
        let known = self.current_analyses().known.get(&key).cloned();
        let analysis = known.unwrap_or_else(|| {
            // The lock is not held meanwhile, as one analysis builds on another.
            let computed = Arc::new(A::compute(self, key.1));
            self.current_analyses().known.entry(key).or_insert(computed).clone()
        });
        analysis.downcast().expect("an analysis is kept under its own type")
    }

    fn current_analyses(&self) -> MutexGuard<'_, Analyses> {
        let mut analyses = self.analyses.lock().unwrap_or_else(PoisonError::into_inner);
        if analyses.version != self.version {
            *analyses = Analyses { version: self.version, ..Analyses::default() };
        }
        analyses
    }
}
