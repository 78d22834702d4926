//! What the driver does with each part of its input: read, verify, transform and write.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::flags::Flags;
use super::sources::Sources;
use super::streams::Messages;
use super::update::Update;
use super::{Driver, expectations};
use crate::bytecode::{self, WriteOptions, is_bytecode};
use crate::transform::pass::{Instrumentation, PassManager, Timings};
use crate::{ActionKind, Context, Diagnostic, Error, Ir, OpId, PrintOptions, Severity, Source};

pub(super) struct Job<'a> {
    pub(super) driver: &'a Driver,
    pub(super) flags: &'a Flags,
    pub(super) pipeline: PassManager,
    pub(super) messages: Messages,
}

impl Job<'_> {
    fn context(&self) -> Context {
        self.driver.context(self.flags)
    }

    /// The text of `file` with comments that expect what it draws, unless one of its comments cannot be read.
    pub(super) fn updated(&self, file: Source<'_>) -> Option<Vec<u8>> {
        let (mut update, mut sources, mut is_good) = (Update::default(), Sources::new(file), true);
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

    /// What [`Job::transform`] makes of `source`, and all that it says, with its error last.
    fn diagnose(
        &self,
        ir: &mut Ir,
        source: Source<'_>,
        timings: &mut Timings,
    ) -> (Option<OpId>, Vec<Diagnostic>) {
        let (module, mut emitted) =
            ir.ctx().capture_diagnostics(|| self.transform(ir, source, timings));
        (module.map_err(|error| emitted.push(error.into())).ok(), emitted)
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
                let options = WriteOptions::new()
                    .version(self.flags.bytecode_version.unwrap_or(bytecode::VERSION));
                module.write_bytecode(&ir, options.assume_verified(is_verified), &mut *output)?;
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

    fn transform(
        &self,
        ir: &mut Ir,
        source: Source<'_>,
        timings: &mut Timings,
    ) -> crate::Result<OpId> {
        let start = Instant::now();
        let module = ir.read_unverified(source)?;
        let parsed = Instant::now();
        crate::verify::verify_every_isolated_op(module, ir)?;
        timings.add("(parser)", parsed - start);
        timings.add("(verifier)", parsed.elapsed());
        if self.flags.verify_roundtrip {
            self.check_round_trip(ir, module)?;
        }
        let mut dump = |text: &str| self.messages.report(text);
        let around = Instrumentation::new().verify_each(self.flags.verify_each).time(timings);
        self.pipeline.run_with(
            ir,
            module,
            if self.flags.print_after_all {
                around.print_after_all(self.flags.print_options(), &mut dump)
            } else {
                around
            },
        )?;
        Ok(module)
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
            let read = again
                .parse(Source::new("<printed>", text))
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
