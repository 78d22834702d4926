//! What the driver does with each part of its input: read, verify, transform and write.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use foldhash::HashMap;

use super::bytecode::{self, is_bytecode};
use super::flags::Flags;
use super::sources::Sources;
use super::streams::Messages;
use super::update::Update;
use super::{Driver, expectations};
use crate::text::ops::parse::ReadFile;
use crate::transform::pass::{Instrumentation, PassManager, Statistics, Timings};
use crate::values::attributes::bytes::SharedText;
use crate::{
    ActionKind, Context, Diagnostic, Error, Ir, Location, OpId, PrintOptions, Severity, Source,
};

/// How many errors are shown for a text that cannot be read.
const MOST_ERRORS: usize = 20;

pub(super) struct Job<'a> {
    pub(super) driver: &'a Driver,
    pub(super) flags: &'a Flags,
    pub(super) pipeline: PassManager,
    pub(super) input: Arc<SharedText>,
    pub(super) messages: Messages,
}

impl Job<'_> {
    fn context(&self) -> Context {
        let mut ctx = self.driver.context(self.flags);
        ctx.uniquer.input = Some(self.input.clone());
        ctx
    }

    pub(super) fn sources<'s>(&self, input: Source<'s>) -> Sources<'s> {
        Sources::new(input, self.messages.palette(self.flags.color))
    }

    /// The text of `file` with comments that expect what it draws, unless one of its comments cannot be read.
    pub(super) fn updated(&self, file: Source<'_>) -> Option<Vec<u8>> {
        let (mut update, mut sources, mut is_good) = (Update::default(), self.sources(file), true);
        for part in split(file, self.flags.split_marker.as_deref()) {
            let ctx = self.context();
            let (_, emitted) = self.diagnose(&mut Ir::new(&ctx), part, &mut Timings::default());
            for fault in update.add(&ctx, &part, &emitted) {
                self.messages.report(&sources.render(&ctx, &fault));
                is_good = false;
            }
        }
        is_good.then(|| update.apply(&file))
    }

    /// What the passes make of `source`, and all that it says, with its error last.
    fn diagnose(
        &self,
        ir: &mut Ir,
        source: Source<'_>,
        timings: &mut Timings,
    ) -> (Option<OpId>, Vec<Diagnostic>) {
        let mut root = None;
        let (outcome, mut emitted) = ir.ctx().capture_diagnostics(|| {
            let start = Instant::now();
            let file = bytecode::read(ir, source)?;
            root = Some(file.module);
            timings.add("(parser)", start.elapsed());
            let start = Instant::now();
            let op = *root.insert(self.verified(ir, file)?);
            timings.add("(verifier)", start.elapsed());
            self.transform(ir, op, timings).map(|()| op)
        });
        let op = outcome.map_err(|error| emitted.push(error.into())).ok();
        // A test would have to expect each of those notes.
        let is_test = self.flags.verify_diagnostics.is_some() || self.flags.update_diagnostics;
        // Tests are written for MLIR, which stops at the first error in reading.
        if root.is_none() && !is_test && !is_bytecode(source.text) {
            add_further_errors(ir.ctx(), source, &mut emitted);
        }
        if let Some(root) = root.filter(|_| self.flags.op_on_diagnostic && !is_test) {
            show_ops(ir, root, self.flags.print_options(), &mut emitted);
        }
        (op, emitted)
    }

    pub(super) fn process(
        &self,
        source: Source<'_>,
        sources: &mut Sources<'_>,
        output: &mut dyn Write,
    ) -> io::Result<bool> {
        let mut ctx = self.context();
        if let Some(limit) = self.flags.bisect {
            bisect(&mut ctx, limit, self.messages.clone());
        }
        let (mut ir, mut timings) = (Ir::new(&ctx), Timings::default());
        let (module, emitted) = self.diagnose(&mut ir, source, &mut timings);
        let faults = match self.flags.verify_diagnostics {
            Some(mode) => expectations::check(&ctx, &source, &emitted, mode),
            None => emitted,
        };
        faults.iter().for_each(|fault| self.messages.report(&sources.render(&ctx, fault)));
        if let Some(module) = module {
            let (start, is_verified) =
                (Instant::now(), self.flags.verify_each || self.pipeline.is_empty());
            if self.flags.emit_bytecode {
                bytecode::write(module, &ir, self.flags.bytecode_version, is_verified, output)?;
            } else {
                let options = self.flags.print_options();
                module.write(
                    &ir,
                    if is_verified { options.assume_verified(true) } else { options },
                    &mut *output,
                )?;
                writeln!(output)?;
            }
            timings.add("(printer)", start.elapsed());
        }
        if self.flags.timing {
            self.messages.report(&timings.to_string());
        }
        Ok(faults.iter().all(|fault| fault.severity != Severity::Error))
    }

    /// Verifies `file`, and returns its outermost op.
    fn verified(&self, ir: &mut Ir, file: ReadFile) -> crate::Result<OpId> {
        let ReadFile { module, is_module_implied } = file;
        if !self.flags.no_implicit_module || !is_module_implied {
            return crate::verify::verify_every_isolated_op(module, ir).map(|()| module);
        }
        let ops = Vec::from_iter(module.regions(ir)[0].ops(ir));
        let &[only] = ops.as_slice() else {
            let message = format!(
                "with '--no-implicit-module' there must be one op at the top, but there are {}",
                ops.len()
            );
            return Err(Error::new(ops.get(1).unwrap_or(&module).location(ir), message));
        };
        // As in MLIR, references to symbols are checked while there is a table for them.
        crate::verify::verify_every_isolated_op(module, ir)?;
        if !self.pipeline.is_empty() && !only.has_trait::<crate::traits::IsolatedFromAbove>(ir) {
            return Err(only.error(ir, "is not isolated from above, so no pipeline can run on it"));
        }
        only.detach(ir);
        module.erase(ir);
        Ok(only)
    }

    /// Runs the passes.
    fn transform(&self, ir: &mut Ir, module: OpId, timings: &mut Timings) -> crate::Result {
        if self.flags.verify_roundtrip {
            self.check_round_trip(ir, module)?;
        }
        let mut dump = |text: &str| self.messages.report(text);
        let (mut statistics, flags) = (Statistics::default(), self.flags);
        let around = Instrumentation::new()
            .verify_each(flags.verify_each)
            .time(timings)
            .print(flags.dumps(), &mut dump);
        let around = if flags.statistics { around.count(&mut statistics) } else { around };
        let own = flags
            .no_implicit_module
            .then(|| flags.pass_manager(&self.driver.passes, module.name(ir)));
        let outcome =
            own.transpose()?.as_ref().unwrap_or(&self.pipeline).run_with(ir, module, around);
        self.messages.report(&statistics.to_string());
        outcome
    }

    fn check_round_trip(&self, ir: &Ir, module: OpId) -> crate::Result {
        let options = PrintOptions::new().assume_verified(true);
        let generic = module.print_with(ir, options.generic(true));
        for (form, text) in [("custom", &module.print_with(ir, options)), ("generic", &generic)] {
            let fault = |what: String| {
                Error::new(
                    module.location(ir),
                    format!("the {form} form does not survive a round trip: {what}"),
                )
            };
            let ctx = self.context();
            let mut again = Ir::new(&ctx);
            let source = Source::new("<printed>", text);
            let read = (again.parse_file(source))
                .and_then(|file| self.verified(&mut again, file))
                .map_err(|error| error.rendered(&ctx, Some(&source)))
                .map_err(|error| fault(format!("it cannot be read\n{error}")))?;
            let read = read.print_with(&again, options.generic(true));
            if let Some((before, after)) =
                generic.lines().chain([""]).zip(read.lines().chain([""])).find(|(a, b)| a != b)
            {
                return Err(fault(format!("\n{before}\nbecame\n{after}")));
            }
        }
        Ok(())
    }
}

/// Adds to each of `diagnostics` a note with the op inside `root` that it is about, if there is one.
fn show_ops(ir: &Ir, root: OpId, options: PrintOptions, diagnostics: &mut [Diagnostic]) {
    let mut ops: HashMap<_, Vec<OpId>> =
        diagnostics.iter().map(|one| (one.location, Vec::new())).collect();
    for op in root.walk(ir) {
        ops.entry(op.location(ir)).and_modify(|there| there.push(op));
    }
    for diagnostic in diagnostics {
        // Ops may share a location, but most messages name theirs.
        let is_named = |op: &&OpId| diagnostic.message.starts_with(&format!("'{}'", op.name(ir)));
        let there = &ops[&diagnostic.location];
        if let Some(op) = there.iter().find(is_named).or(there.first().filter(|_| there.len() == 1))
        {
            let text = op.print_with(ir, options.generic(true).local_scope(true));
            let gap = if text.contains('\n') { '\n' } else { ' ' };
            diagnostic.notes.push(Diagnostic::new(
                Severity::Note,
                Location::UNKNOWN,
                format!("see current operation:{gap}{text}"),
            ));
        }
    }
}

/// Reads `source` once more, past the error that is the last of `emitted`, and verifies what no error has touched.
fn add_further_errors(ctx: &Context, source: Source<'_>, emitted: &mut Vec<Diagnostic>) {
    let mut ir = Ir::new(ctx);
    let (mut record, _) = ctx.capture_diagnostics(|| ir.parse_with_recovery(source, MOST_ERRORS));
    let ((), faults) = ctx.capture_diagnostics(|| record.verify(&ir));
    let first = emitted.last().map(|first| first.location);
    let mut further: Vec<_> = (record.errors.into_iter().map(Diagnostic::from).chain(faults))
        .filter(|fault| fault.severity == Severity::Error && Some(fault.location) != first)
        .collect();
    further.sort_by_key(|fault| fault.location.position(ctx).map(|at| (at.1, at.2)));
    emitted.extend(further.into_iter().take(MOST_ERRORS - 1));
}

/// Lets only the first `limit` pass runs and rewrites happen, and lists them.
fn bisect(ctx: &mut Context, limit: usize, messages: Messages) {
    let taken = AtomicUsize::new(0);
    ctx.set_action_handler(move |ctx, action, run| {
        let count = || {
            let number = taken.fetch_add(1, Ordering::Relaxed) + 1;
            let message = format!("step {number}: '{}' on '{}'", action.name, action.op);
            messages.report(
                &Diagnostic::new(Severity::Remark, action.location, message).render(ctx, None),
            );
        };
        match action.kind {
            _ if taken.load(Ordering::Relaxed) >= limit => {}
            // A pass counts before the rewrites that it makes, and a rewrite only if it applies.
            ActionKind::Pass => {
                count();
                run();
            }
            _ if run() => count(),
            _ => {}
        }
    });
}

/// The parts of `source` between markers, each with its place in the file.
pub(super) fn split<'a>(source: Source<'a>, marker: Option<&str>) -> Vec<Source<'a>> {
    let Some(marker) = marker.filter(|marker| !marker.is_empty() && !is_bytecode(source.text))
    else {
        return vec![source];
    };
    let (mut chunks, mut start, mut line) = (Vec::new(), 0, source.first_line);
    for end in memchr::memmem::find_iter(source.text, marker).chain([source.text.len()]) {
        if end >= start {
            let chunk = Source { text: &source.text[start..end], first_line: line, ..source };
            line += crate::ir::narrow(chunk.lines().count() - 1);
            // A longer rule of dashes is one marker.
            let rest = source.text.get(end + marker.len()..).unwrap_or_default();
            start = source.text.len() - rest.len()
                + rest.iter().take_while(|byte| **byte == b'-').count();
            chunks.push(chunk);
        }
    }
    chunks
}
