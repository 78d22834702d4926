//! Dead code, constants and liveness.

use std::sync::Arc;

use super::SparseBackward;
use super::graph::{Graph, Known};
use crate::analysis::Analysis;
use crate::define::interfaces::MaterializeConstant;
use crate::{Attribute, Block, Ir, OpId, SideTable, Use, Value};

/// The code that never runs, given what is [constant](Constants).
///
/// Only branches, `flow` and calls are followed. Any other region of an op that can run counts as running, and so does
/// a function that is public, or whose address is taken.
pub struct DeadCode(Arc<Graph>);

impl Analysis for DeadCode {
    fn compute(ir: &Ir, root: OpId) -> Self {
        Self(ir.analysis(root))
    }
}

impl DeadCode {
    /// Whether `block`, which is inside the root, never runs.
    pub fn is_dead(&self, block: Block) -> bool {
        !self.0.is_reached.contains_key(block)
    }

    /// Whether `branch` may go to its successor of this number.
    pub fn may_take(&self, branch: OpId, successor: usize) -> bool {
        self.0.taken.contains(&(branch, successor))
    }
}

/// The values that are the same constant whenever they are computed, as far as the ops' `fold`s tell.
pub struct Constants(Arc<Graph>);

impl Analysis for Constants {
    fn compute(ir: &Ir, root: OpId) -> Self {
        Self(ir.analysis(root))
    }
}

impl Constants {
    /// The constant that `value` always is.
    pub fn get(&self, value: Value) -> Option<Attribute> {
        if let Known::Constant(constant, _) = *self.0.constants.get(value)? {
            Some(constant)
        } else {
            None
        }
    }

    /// The same, with the dialect that can build it.
    pub(crate) fn buildable(
        &self,
        ir: &Ir,
        value: Value,
    ) -> Option<(Attribute, &'static dyn MaterializeConstant)> {
        let Known::Constant(constant, dialect) = *self.0.constants.get(value)? else { return None };
        Some((constant, dialect?.interface(ir.ctx())?))
    }
}

/// The values on which something that can be observed depends: an effect, a branch, or a result of a public function.
///
/// A value that a loop only carries round, or that is only passed to a parameter that is not live, is not.
#[derive(Debug)]
pub struct Liveness(SideTable<Value, bool>);

impl Analysis for Liveness {
    fn compute(ir: &Ir, root: OpId) -> Self {
        Self(Needs.solve(ir, root))
    }
}

impl Liveness {
    /// Whether `value` is live.
    pub fn is_live(&self, value: Value) -> bool {
        self.0.get(value) == Some(&true)
    }
}

struct Needs;

impl SparseBackward for Needs {
    type State = bool;

    fn transfer(&self, ir: &Ir, Use { op, .. }: Use, states: &SideTable<Value, bool>) -> bool {
        op.results(ir).iter().any(|&result| states[result]) || !op.is_removable(ir)
    }
}

macro_rules! opaque_debug {
    ($($name:ident)*) => {$(
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque_debug!(DeadCode Constants);
