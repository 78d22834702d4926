//! Actions: the steps of a transformation, which a handler can observe or skip.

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

impl Ir<'_> {
    /// Takes a step on `op` unless the action handler skips it, and returns whether it applied.
    #[inline]
    pub(crate) fn act(
        &mut self,
        kind: ActionKind,
        name: &str,
        op: OpId,
        step: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let ctx = self.ctx();
        let Some(handler) = &ctx.action_handler else { return step(self) };
        let action = Action { kind, name, op: op.name(self), location: op.location(self) };
        let (mut step, mut applied) = (Some(step), false);
        handler(ctx, &action, &mut || {
            applied |= step.take().is_some_and(|step| step(self));
            applied
        });
        applied
    }
}
