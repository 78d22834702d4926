//! Pipelines of passes.

use std::fmt;
use std::time::Instant;

use super::instrumentation::{Event, Settings};
use super::{Instrumentation, Pass};
use crate::define::traits::IsolatedFromAbove;
use crate::ir::Excerpt;
use crate::ir::parallel;
use crate::{Ir, OpId, Result, ensure};

/// How many ops are copied out at a time. It bounds the memory that a nested pipeline needs.
const BATCH: usize = 1024;

/// Passes to run in order on an op, and pipelines to run on the ops directly inside it.
///
/// A nested pipeline runs on its ops in parallel. The IR and the diagnostics are as on one thread.
#[derive(Default)]
pub struct PassManager {
    anchor: Option<String>,
    steps: Vec<Step>,
}

enum Step {
    Pass(Box<dyn Pass>),
    Nested(PassManager),
}

impl PassManager {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for the ops called `name`.
    pub fn on(name: &str) -> Self {
        Self { anchor: Some(name.into()), steps: Vec::new() }
    }

    /// Whether there is nothing to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Adds a pass.
    #[must_use]
    pub fn pass(mut self, pass: impl Pass + 'static) -> Self {
        match pass.anchor().filter(|anchor| self.anchor.as_deref() != Some(anchor)) {
            Some(anchor) => self.steps.push(Step::Nested(Self::on(anchor).pass(pass))),
            None => self.steps.push(Step::Pass(Box::new(pass))),
        }
        self
    }

    /// Adds a pipeline for the ops directly inside, which must be isolated from above.
    #[must_use]
    pub fn nest(mut self, nested: Self) -> Self {
        self.steps.push(Step::Nested(nested));
        self
    }

    /// Runs the pipeline on `op`, verifying after each pass.
    ///
    /// # Errors
    /// If a pass fails, or leaves IR that is not valid.
    pub fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        self.run_with(ir, op, Instrumentation::new())
    }

    /// Runs the pipeline on `op`.
    ///
    /// # Errors
    /// As [`PassManager::run`].
    pub fn run_with(&self, ir: &mut Ir, op: OpId, around: Instrumentation<'_>) -> Result {
        around
            .observe(|settings, observe| self.run_steps(ir, op, settings, observe))
            .map_err(|error| error.rendered(ir.ctx(), None))
    }

    fn run_steps(
        &self,
        ir: &mut Ir,
        op: OpId,
        settings: Settings<'_>,
        observe: &mut dyn FnMut(Event),
    ) -> Result {
        let anchor = self.anchor.as_deref().unwrap_or(op.name(ir));
        ensure!(
            anchor == op.name(ir),
            op,
            ir,
            "cannot run a pipeline that is meant for '{anchor}'"
        );
        for step in &self.steps {
            let name = match step {
                Step::Pass(pass) => {
                    settings.run(&**pass, ir, op, observe)?;
                    pass.name()
                }
                Step::Nested(nested) => {
                    nested.run_inside(ir, op, settings, observe)?;
                    "a nested pipeline"
                }
            };
            if settings.verifies {
                let start = Instant::now();
                let verdict = settings.verify(ir, op);
                observe(Event::Time("(verifier)", start.elapsed()));
                verdict.map_err(|error| {
                    error.with_note(op.location(ir), format!("after '{name}' ran on this op"))
                })?;
            }
        }
        Ok(())
    }

    /// Runs on a copy of each op inside `parent`, even on one thread, so that threads can make no difference.
    fn run_inside(
        &self,
        ir: &mut Ir,
        parent: OpId,
        settings: Settings<'_>,
        observe: &mut dyn FnMut(Event),
    ) -> Result {
        let chosen = |op: &OpId| {
            self.anchor.as_deref().map_or_else(
                || op.has_trait::<IsolatedFromAbove>(ir),
                |anchor| anchor == op.name(ir),
            )
        };
        let ops: Vec<OpId> =
            parent.regions(ir).iter().flat_map(|region| region.ops(ir)).filter(chosen).collect();
        if let Some(op) = ops.iter().find(|op| !op.has_trait::<IsolatedFromAbove>(ir)) {
            return Err(op.error(ir, "is not isolated from above, so no pipeline can run on it"));
        }
        for batch in ops.chunks(BATCH) {
            let mut settings = settings;
            settings.is_alone = true;
            let outcomes = ir.share(|whole| {
                parallel::map(whole.ctx(), batch.to_vec(), |op| {
                    let mut events = Vec::new();
                    let excerpt = Excerpt::edit(whole, op, |ir, op| {
                        self.run_steps(ir, op, settings, &mut |event| events.push(event))
                    });
                    (excerpt, events)
                })
            });
            for (result, events) in outcomes {
                events.into_iter().for_each(&mut *observe);
                result?.write_back(ir);
            }
        }
        Ok(())
    }
}

/// The pipeline as text, without the options of its passes.
impl fmt::Debug for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps.iter().map(|step| match step {
            Step::Pass(pass) => pass.name().to_owned(),
            Step::Nested(nested) => format!("{nested:?}"),
        });
        write!(
            f,
            "{}({})",
            self.anchor.as_deref().unwrap_or("any"),
            steps.collect::<Vec<_>>().join(", ")
        )
    }
}
