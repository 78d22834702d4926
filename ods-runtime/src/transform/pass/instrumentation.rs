//! What happens around each pass: verifying, printing, timing and counting.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use super::Pass;
use crate::{ActionKind, Error, Ir, OpId, PrintOptions, Result, verify};

type Sink<'a> = &'a mut dyn FnMut(&str);

/// What happens around the passes of one run.
pub struct Instrumentation<'a> {
    verifies: bool,
    dump: Option<(Dumps, Sink<'a>)>,
    timings: Option<&'a mut Timings>,
    statistics: Option<&'a mut Statistics>,
}

/// Around which passes the IR is printed, and how.
#[derive(Clone, Debug, Default)]
pub struct Dumps {
    options: PrintOptions,
    before: Passes,
    after: Passes,
    only_changes: bool,
    only_failures: bool,
}

#[derive(Clone, Debug, Default)]
struct Passes {
    all: bool,
    named: Vec<String>,
}

impl Passes {
    fn has(&self, pass: &str) -> bool {
        self.all || self.named.iter().any(|name| name == pass)
    }
}

impl Dumps {
    /// Around no pass yet.
    pub fn new(options: PrintOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Also before each run of the pass of this name.
    #[must_use]
    pub fn before(mut self, pass: &str) -> Self {
        self.before.named.push(pass.into());
        self
    }

    /// Also after each run of the pass of this name.
    #[must_use]
    pub fn after(mut self, pass: &str) -> Self {
        self.after.named.push(pass.into());
        self
    }

    /// Whether to print before every pass.
    #[must_use]
    pub fn before_all(mut self, all: bool) -> Self {
        self.before.all = all;
        self
    }

    /// Whether to print after every pass.
    #[must_use]
    pub fn after_all(mut self, all: bool) -> Self {
        self.after.all = all;
        self
    }

    /// Whether to print nothing after a pass that has changed nothing.
    #[must_use]
    pub fn only_changes(self, only_changes: bool) -> Self {
        Self { only_changes, ..self }
    }

    /// Whether to print after a pass only if it fails, or leaves IR that is not valid.
    #[must_use]
    pub fn only_failures(self, only_failures: bool) -> Self {
        Self { only_failures, ..self }
    }
}

/// What each pass has done, summed over its runs: how many ops there were before and after, how often each fold,
/// rule and pattern applied, and what it [counted itself](Ir::add_statistic). It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Statistics(Vec<(&'static str, BTreeMap<String, u64>)>);

impl Statistics {
    /// The name of a pass, the name of a statistic and its count. Passes come in the order in which they first ran.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.0.iter().flat_map(|(pass, counts)| {
            counts.iter().map(|(name, count)| (*pass, name.as_str(), *count))
        })
    }

    fn add(&mut self, pass: &'static str, counts: BTreeMap<String, u64>) {
        match self.0.iter_mut().find(|(other, _)| *other == pass) {
            Some((_, all)) => {
                counts.into_iter().for_each(|(name, count)| *all.entry(name).or_default() += count)
            }
            None => self.0.push((pass, counts)),
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pass, counts) in &self.0 {
            writeln!(f, "Statistics of {pass}")?;
            // From the back, "ops before" comes before "ops after", and the steps come last.
            let (steps, others): (Vec<_>, Vec<_>) =
                counts.iter().partition(|(name, _)| name.starts_with('\''));
            others
                .into_iter()
                .rev()
                .chain(steps)
                .try_for_each(|(name, count)| writeln!(f, "{count:>10}  {name}"))?;
        }
        Ok(())
    }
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
        Self { verifies: true, dump: None, timings: None, statistics: None }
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
        self.print(Dumps::new(options).after_all(true), sink)
    }

    /// Hands `sink` the op's text, under a heading, whenever `dumps` asks for it.
    #[must_use]
    pub fn print(self, dumps: Dumps, sink: &'a mut dyn FnMut(&str)) -> Self {
        Self { dump: Some((dumps, sink)), ..self }
    }

    /// Adds what each pass does to `statistics`.
    #[must_use]
    pub fn count(self, statistics: &'a mut Statistics) -> Self {
        Self { statistics: Some(statistics), ..self }
    }

    /// Adds the time of each pass to `timings`.
    #[must_use]
    pub fn time(self, timings: &'a mut Timings) -> Self {
        Self { timings: Some(timings), ..self }
    }
}

/// The part of an [`Instrumentation`] that threads share.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub(super) verifies: bool,
    dumps: Option<&'a Dumps>,
    counts: bool,
    /// Whether the op has been copied out of its surroundings.
    pub(super) is_alone: bool,
}

pub(super) enum Event {
    Dump(String),
    Time(&'static str, Duration),
    Counts(&'static str, BTreeMap<String, u64>),
}

impl Instrumentation<'_> {
    /// Calls `run` with the settings, and with what takes its events.
    pub(super) fn observe<T>(
        self,
        run: impl FnOnce(Settings<'_>, &mut dyn FnMut(Event)) -> T,
    ) -> T {
        let Self { verifies, dump, mut timings, mut statistics } = self;
        let (dumps, mut sink) = dump.unzip();
        let settings = Settings {
            verifies,
            dumps: dumps.as_ref(),
            counts: statistics.is_some(),
            is_alone: false,
        };
        run(settings, &mut |event| match event {
            Event::Dump(text) if let Some(sink) = &mut sink => sink(&text),
            Event::Time(pass, time) if let Some(timings) = &mut timings => timings.add(pass, time),
            Event::Counts(pass, counts) if let Some(all) = &mut statistics => all.add(pass, counts),
            _ => {}
        })
    }
}

impl Settings<'_> {
    pub(super) fn run(
        self,
        pass: &dyn Pass,
        ir: &mut Ir,
        op: OpId,
        observe: &mut dyn FnMut(Event),
    ) -> Result {
        let name = pass.name();
        if let Some(dumps) = self.dumps.filter(|dumps| dumps.before.has(name)) {
            observe(self.dump(dumps, &format!("Before {name}"), ir, op));
        }
        let after = self.dumps.filter(|dumps| dumps.after.has(name));
        let whole = |ir: &Ir| op.print_with(ir, PrintOptions::new().generic(true).locations(true));
        let before = after.is_some_and(|dumps| dumps.only_changes).then(|| whole(ir));
        // A pass may run a pipeline of its own, whose steps then count as that pass's.
        let outer = self
            .counts
            .then(|| ir.supervision.get_or_insert_default().counts.replace(BTreeMap::new()));
        self.count_ops("ops before", ir, op);

        let (start, mut result) = (Instant::now(), Ok(()));
        ir.act(ActionKind::Pass, name, op, |ir| {
            result = pass.run(ir, op);
            true
        });
        observe(Event::Time(name, start.elapsed()));

        self.count_ops("ops after", ir, op);
        if let Some(outer) = outer {
            let counts =
                std::mem::replace(&mut ir.supervision.get_or_insert_default().counts, outer);
            observe(Event::Counts(name, counts.unwrap_or_default()));
        }
        match after {
            Some(dumps) if result.is_err() => {
                observe(self.dump(dumps, &format!("After {name} Failed"), ir, op))
            }
            Some(dumps) if before.is_none_or(|before| before != whole(ir)) => {
                // A pass that leaves invalid IR has failed too.
                let is_invalid = || self.verifies && self.verify(ir, op).is_err();
                if !dumps.only_failures {
                    observe(self.dump(dumps, &format!("After {name}"), ir, op));
                } else if is_invalid() {
                    observe(self.dump(dumps, &format!("After {name} Failed"), ir, op));
                }
            }
            _ => {}
        }
        result.map_err(|error: Error| error.or_at(op.location(ir)))
    }

    pub(super) fn verify(self, ir: &Ir, op: OpId) -> Result {
        // An op that stands alone may fail to verify only for lack of its parent.
        if self.is_alone { verify::verify_inside(op, ir) } else { verify::verify(op, ir) }
    }

    fn count_ops(self, name: &str, ir: &mut Ir, op: OpId) {
        if self.counts {
            ir.add_statistic(name, op.walk(ir).count() - 1);
        }
    }

    fn dump(self, dumps: &Dumps, heading: &str, ir: &Ir, op: OpId) -> Event {
        let is_valid = self.is_alone && self.verify(ir, op).is_ok();
        // What stands in another op is shown as it would be there, without definitions of aliases.
        let options = if self.is_alone { dumps.options.local_scope(true) } else { dumps.options };
        let text =
            op.print_with(ir, if is_valid { options.assume_verified(true) } else { options });
        Event::Dump(format!("// -----// IR Dump {heading} //----- //\n{}\n\n", text.trim_end()))
    }
}
