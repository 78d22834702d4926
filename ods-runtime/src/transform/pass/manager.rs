//! Pipelines of passes.

use std::fmt;
use std::time::{Duration, Instant};

use super::Pass;
use crate::define::traits::IsolatedFromAbove;
use crate::ir::Excerpt;
use crate::ir::parallel;
use crate::{ActionKind, Error, Ir, OpId, PrintOptions, Result, ensure, verify};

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

type Sink<'a> = &'a mut dyn FnMut(&str);

/// What happens around the passes of one run.
pub struct Instrumentation<'a> {
    verifies: bool,
    dump: Option<(PrintOptions, Sink<'a>)>,
    timings: Option<&'a mut Timings>,
}

/// The time spent in each pass, summed over ops and threads. It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Timings(Vec<(&'static str, Duration)>);

impl Timings {
    /// The name of each pass, with its time, in the order in which they first ran.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.0.iter().map(|(name, time)| (*name, *time))
    }

    /// Adds `time` to the row called `name`.
    pub(crate) fn add(&mut self, name: &'static str, time: Duration) {
        match self.0.iter_mut().find(|(other, _)| *other == name) {
            Some((_, total)) => *total += time,
            None => self.0.push((name, time)),
        }
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: Duration = self.0.iter().map(|(_, time)| *time).sum();
        writeln!(f, "{:>10} {:>7}  Name", "Seconds", "Share")?;
        for (name, time) in self.0.iter().chain([&("Total", total)]) {
            writeln!(
                f,
                "{:>10.4} {:>6.1}%  {name}",
                time.as_secs_f64(),
                100.0 * time.as_secs_f64() / total.as_secs_f64().max(1e-9)
            )?;
        }
        Ok(())
    }
}

impl Default for Instrumentation<'_> {
    fn default() -> Self {
        Self { verifies: true, dump: None, timings: None }
    }
}

impl fmt::Debug for Instrumentation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instrumentation").field("verifies", &self.verifies).finish_non_exhaustive()
    }
}

impl<'a> Instrumentation<'a> {
    /// Verifies after each pass, and nothing else.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to verify after each pass.
    #[must_use]
    pub fn verify_each(self, verifies: bool) -> Self {
        Self { verifies, ..self }
    }

    /// Hands `sink` the op's text, under a heading, after each pass.
    #[must_use]
    pub fn print_after_all(self, options: PrintOptions, sink: &'a mut dyn FnMut(&str)) -> Self {
        Self { dump: Some((options, sink)), ..self }
    }

    /// Adds the time of each pass to `timings`.
    #[must_use]
    pub fn time(self, timings: &'a mut Timings) -> Self {
        Self { timings: Some(timings), ..self }
    }
}

/// The part of an [`Instrumentation`] that threads share.
#[derive(Clone, Copy)]
struct Settings {
    verifies: bool,
    dump: Option<PrintOptions>,
    /// Whether the op has been copied out of its surroundings.
    is_alone: bool,
}

enum Event {
    Dump(String),
    Time(&'static str, Duration),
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
    pub fn run_with(&self, ir: &mut Ir, op: OpId, mut around: Instrumentation<'_>) -> Result {
        let settings = Settings {
            verifies: around.verifies,
            dump: around.dump.as_ref().map(|(options, _)| *options),
            is_alone: false,
        };
        let mut observe = |event| match (event, &mut around.dump, &mut around.timings) {
            (Event::Dump(text), Some((_, sink)), _) => sink(&text),
            (Event::Time(name, time), _, Some(timings)) => timings.add(name, time),
            _ => {}
        };
        self.run_steps(ir, op, settings, &mut observe)
            .map_err(|error| error.rendered(ir.ctx(), None))
    }

    fn run_steps(
        &self,
        ir: &mut Ir,
        op: OpId,
        settings: Settings,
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
                    run_pass(&**pass, ir, op, settings, observe)?;
                    pass.name()
                }
                Step::Nested(nested) => {
                    nested.run_inside(ir, op, settings, observe)?;
                    "a nested pipeline"
                }
            };
            if settings.verifies {
                let start = Instant::now();
                let verdict = if settings.is_alone {
                    verify::verify_inside(op, ir)
                } else {
                    verify::verify(op, ir)
                };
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
        settings: Settings,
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
            let settings = Settings { is_alone: true, ..settings };
            let outcomes = ir.share(|whole| {
                parallel::map(whole.ctx(), batch.to_vec(), |op| {
                    let mut events = Vec::new();
                    let excerpt = Excerpt::edit(whole, op, |ir, op| {
                        self.run_steps(ir, op, settings, &mut |event| events.push(event))
                    });
                    (excerpt, events)
                })
            });
            for ((result, events), diagnostics) in outcomes {
                diagnostics.into_iter().for_each(|diagnostic| ir.ctx().emit(diagnostic));
                events.into_iter().for_each(&mut *observe);
                result?.write_back(ir);
            }
        }
        Ok(())
    }
}

fn run_pass(
    pass: &dyn Pass,
    ir: &mut Ir,
    op: OpId,
    settings: Settings,
    observe: &mut dyn FnMut(Event),
) -> Result {
    let (start, mut result) = (Instant::now(), Ok(()));
    ir.act(ActionKind::Pass, pass.name(), op, |ir| {
        result = pass.run(ir, op);
        true
    });
    observe(Event::Time(pass.name(), start.elapsed()));
    if let Some(options) = settings.dump {
        // An op that stands alone may fail to verify only for lack of its parent.
        let is_valid = settings.is_alone && verify::verify_inside(op, ir).is_ok();
        let text =
            op.print_with(ir, if is_valid { options.assume_verified(true) } else { options });
        observe(Event::Dump(format!(
            "// -----// IR Dump After {} //----- //\n{}\n\n",
            pass.name(),
            text.trim_end()
        )));
    }
    result.map_err(|error: Error| error.or_at(op.location(ir)))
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
