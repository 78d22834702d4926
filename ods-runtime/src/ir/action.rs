//! Actions: the steps of a transformation, which a handler can observe or skip.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Context, Ir, Location, OpId};

/// What sort of step an [`Action`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActionKind {
    /// One run of a pass on one op.
    Pass,
    /// One try of a pattern on one op.
    Pattern,
    /// One try at folding an op.
    Fold,
    /// One try at inlining a call.
    Inline,
}

/// A step that is about to be taken.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action<'a> {
    /// What sort of step it is.
    pub kind: ActionKind,
    /// The name of the pass or pattern.
    pub name: &'a str,
    /// The name of the op that it works on.
    pub op: &'a str,
    /// The location of that op.
    pub location: Location,
}

pub(crate) type ActionHandler =
    Box<dyn Fn(&Context, &Action<'_>, &mut dyn FnMut() -> bool) + Send + Sync>;

impl Context {
    /// Routes every pass run, pattern, fold and inlining through `handler`. It takes the step by calling its last
    /// argument, which returns whether the step applied, or skips it by not doing so.
    ///
    /// With a handler, all work is done on one thread, so that actions come in the same order on every run.
    pub fn set_action_handler(
        &mut self,
        handler: impl Fn(&Context, &Action<'_>, &mut dyn FnMut() -> bool) + Send + Sync + 'static,
    ) -> &mut Self {
        self.action_handler = Some(Box::new(handler));
        self
    }

    pub(crate) fn has_action_handler(&self) -> bool {
        self.action_handler.is_some()
    }
}

/// Says of the name of a rule or pattern whether it may apply.
pub(crate) type PatternFilter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// What is asked of the steps of one pass.
#[derive(Default)]
pub(crate) struct Supervision {
    /// How often each thing has happened, if anyone wants to know.
    pub(crate) counts: Option<BTreeMap<String, u64>>,
    pub(crate) filter: Option<PatternFilter>,
}

impl Ir<'_> {
    /// Adds `count` to the statistic `name` of the pass that is running, which `--mlir-pass-statistics` shows.
    #[inline]
    pub fn add_statistic(&mut self, name: &str, count: usize) {
        if let Some(counts) = self.supervision.as_mut().and_then(|asked| asked.counts.as_mut()) {
            *counts.entry(name.into()).or_default() += count as u64;
        }
    }

    /// Takes a step on `op` unless the action handler skips it, and returns whether it applied.
    #[inline]
    pub(crate) fn act(
        &mut self,
        kind: ActionKind,
        name: &str,
        op: OpId,
        step: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        if self.supervision.is_none() && !self.ctx().has_action_handler() {
            return step(self);
        }
        let mut step = Some(step);
        let action = Action { kind, name, op: op.name(self), location: op.location(self) };
        self.act_in_view(&action, &mut |ir| step.take().is_some_and(|step| step(ir)))
    }

    fn act_in_view(
        &mut self,
        action: &Action<'_>,
        step: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        let filter = self.supervision.as_ref().and_then(|asked| asked.filter.as_ref());
        if action.kind == ActionKind::Pattern && filter.is_some_and(|allows| !allows(action.name)) {
            return false;
        }
        let (ctx, mut applied) = (self.ctx(), false);
        let mut take = || {
            applied |= step(self);
            applied
        };
        match &ctx.action_handler {
            Some(handler) => handler(ctx, action, &mut take),
            None => _ = take(),
        }
        if applied && action.kind != ActionKind::Pass {
            self.add_statistic(&format!("'{}' on '{}'", action.name, action.op), 1);
        }
        applied
    }
}
