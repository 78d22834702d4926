//! Inlining, steered by each dialect's [`Inliner`].
//!
//! [`inline_call`] inlines one call, and [`inline_region`] one region. The pass
//! [`Inline`](crate::pass::Inline) chooses the calls itself, and goes into a pipeline like any other:
//!
//! ```
//! use ods_runtime::pass::{Inline, PassManager};
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("module {}")?;
//! PassManager::new().pass(Inline::default()).run(&mut ir, module)?;
//! # Ok::<(), Error>(())
//! ```

mod depth;
mod escape;
pub(crate) mod pass;
mod region;
mod remarks;
mod stack;

pub use region::{Refusal, Transfer, inline_call, inline_region};

use crate::define::traits::{Effect, Effects};
use crate::{Attribute, Block, Builder, Ir, OpId, Region, Type, Value};

/// How an op runs its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionRuns {
    /// Each at most once, as a conditional does.
    AtMostOnce,
    /// Any number of times, one after the other, as a loop does.
    InSequence,
    /// In any way, perhaps several at a time.
    Unknown,
}

/// A dialect's say in inlining. A dialect without it refuses everything.
///
/// Each method names the op whose dialect is asked.
pub trait Inliner {
    /// Whether `callable` may be inlined into `call`. The call's dialect is asked.
    fn can_inline_call(&self, ir: &Ir, call: OpId, callable: OpId, transfer: Transfer) -> bool {
        let _ = (ir, call, callable, transfer);
        true
    }

    /// Whether `source` may be inlined into `destination`. The dialect of the op that owns `destination` is asked.
    fn can_inline_region(
        &self,
        ir: &Ir,
        destination: Region,
        source: Region,
        transfer: Transfer,
    ) -> bool {
        let _ = (ir, destination, source, transfer);
        true
    }

    /// Whether `source` is still valid in `destination` once `arguments` stand for its own. They are the values as
    /// they are passed, before any cast. The dialect of the op that owns `destination` is asked.
    fn can_bind_arguments(
        &self,
        ir: &Ir,
        destination: Region,
        source: Region,
        arguments: &[Value],
    ) -> bool {
        let _ = (ir, destination, source, arguments);
        true
    }

    /// Whether `op` may go into `destination`. The op's dialect is asked.
    fn can_inline_op(&self, ir: &Ir, op: OpId, destination: Region, transfer: Transfer) -> bool {
        let _ = (ir, op, destination, transfer);
        true
    }

    /// Whether the ops inside `op` must be asked about too. The op's dialect is asked.
    fn looks_inside(&self, ir: &Ir, op: OpId) -> bool {
        let _ = (ir, op);
        true
    }

    /// Whether `op` takes stack memory that lasts until its function returns. Inlined into a loop, such an op is
    /// hoisted to the start of the function, so that the memory does not pile up. If it cannot be, as when it has
    /// operands, the call stays. The op's dialect is asked, and by default goes by the op's effects.
    fn allocates_on_stack(&self, ir: &Ir, op: OpId) -> bool {
        let is_on_stack = |effect: &Effect| {
            effect.kind == Effects::ALLOCATE
                && effect.resource == Effect::AUTOMATIC_ALLOCATION_SCOPE
        };
        op.own_kinds(ir).contains(Effects::ALLOCATE)
            && op.own_effects(ir).is_some_and(|effects| effects.iter().any(is_on_stack))
    }

    /// Whether `op` frees the stack memory that was taken inside it, each time that its region ends. A callable with
    /// the trait `AutomaticAllocationScope` does so without being asked. The op's dialect is asked.
    fn frees_stack(&self, ir: &Ir, op: OpId) -> bool {
        let _ = (ir, op);
        false
    }

    /// How `op` runs its regions, which decides what becomes of a stack allocation in them. The op's dialect is asked.
    fn region_runs(&self, ir: &Ir, op: OpId) -> RegionRuns {
        let _ = (ir, op);
        RegionRuns::Unknown
    }

    /// Whether a region of one block, which ends in `terminator`, may be spliced in without a branch. The
    /// terminator's dialect is asked.
    fn allows_single_block(&self, ir: &Ir, terminator: OpId) -> bool {
        terminator.successors(ir).is_empty()
    }

    /// On the single-block path: the values that `terminator` returns, one for each of its operands. The
    /// builder stands in front of it, and it is erased afterwards. The terminator's dialect is asked.
    fn returned_values(&self, builder: &mut Builder, terminator: OpId) -> Vec<Value> {
        terminator.operands(builder).to_vec()
    }

    /// On the multi-block path: if `terminator` returns, replaces it by a branch to `after` with the returned values.
    /// The builder stands in front of it. The terminator's dialect is asked.
    ///
    /// A dialect that implements this must also say so in [`Inliner::can_branch`].
    fn branch_from_terminator(&self, builder: &mut Builder, terminator: OpId, after: Block) {
        let _ = (builder, terminator, after);
    }

    /// Whether [`Inliner::branch_from_terminator`] can deal with `terminator`. By default it can only with
    /// branches, which it leaves alone. The terminator's dialect is asked.
    fn can_branch(&self, ir: &Ir, terminator: OpId) -> bool {
        !terminator.successors(ir).is_empty()
    }

    /// What to pass in place of `argument`, which the callable gives the dictionary `attrs`. The builder stands in
    /// front of the call. The callable's dialect is asked.
    fn adjust_argument(
        &self,
        builder: &mut Builder,
        call: OpId,
        callable: OpId,
        argument: Value,
        attrs: Attribute,
    ) -> Value {
        let _ = (builder, call, callable, attrs);
        argument
    }

    /// What to use in place of `result`, which the callable gives the dictionary `attrs`. The builder stands behind
    /// the inlined ops. The callable's dialect is asked.
    fn adjust_result(
        &self,
        builder: &mut Builder,
        call: OpId,
        callable: OpId,
        result: Value,
        attrs: Attribute,
    ) -> Value {
        let _ = (builder, call, callable, attrs);
        result
    }

    /// Works on the inlined `blocks`, which are in the destination but still have their own terminators. `site` is
    /// the call, or the op that a region is inlined at, and its dialect is asked.
    fn post_process(&self, ir: &mut Ir, site: OpId, blocks: &[Block]) {
        let _ = (ir, site, blocks);
    }

    /// Builds a cast of `value` to `ty`, where the types of a call, its callable's signature and the values that are
    /// returned differ. The call's dialect is asked.
    fn materialize_cast(&self, builder: &mut Builder, value: Value, ty: Type) -> Option<Value> {
        let _ = (builder, value, ty);
        None
    }
}
