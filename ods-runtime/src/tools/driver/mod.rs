//! The command line of `ods-opt`, for a program of your own.
//!
//! ```no_run
//! # #[derive(ods_runtime::Dialect)]
//! # #[dialect(name = "calc")]
//! # struct Calc;
//! fn main() -> std::process::ExitCode {
//!     ods_runtime::driver::Driver::new("calc-opt").dialect::<Calc>().main()
//! }
//! ```

mod expectations;
mod flags;
mod input;
mod sources;
mod update;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use flags::Flags;
use ods_output::{Output, report};
use sources::Sources;
use update::Update;

use crate::bytecode::{self, WriteOptions, is_bytecode};
use crate::transform::pass::{
    Instrumentation, Pass, PassManager, PassOptions, PassRegistry, Timings,
};
use crate::{
    ActionKind, Context, Diagnostic, Dialect, Error, Ir, OpId, PrintOptions, Severity, Source,
};

const SPLIT_MARKER: &str = "// -----";

type Setup = Box<dyn Fn(&mut Context) + Send + Sync>;

/// A program that reads MLIR, verifies it, runs passes on it and prints it, with the flags of `mlir-opt`.
pub struct Driver {
    name: &'static str,
    setups: Vec<Setup>,
    passes: PassRegistry,
}

impl std::fmt::Debug for Driver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Driver").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Why the program ends early.
enum Stop {
    Failure(String),
    /// Whoever reads the output has stopped reading, which is no error.
    ClosedPipe,
}

impl Stop {
    /// What an error in writing the output comes to.
    fn writing(path: Option<&std::path::Path>, error: &io::Error) -> Self {
        match path {
            _ if error.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            Some(path) => Self::Failure(format!("cannot write '{}': {error}", path.display())),
            None => Self::Failure(format!("cannot write the output: {error}")),
        }
    }
}

impl Driver {
    /// A driver with the `builtin` dialect and the generic passes. `name` is what its messages call it.
    pub fn new(name: &'static str) -> Self {
        Self { name, setups: Vec::new(), passes: PassRegistry::new() }
    }

    /// Adds a dialect, with those it depends on.
    #[must_use]
    pub fn dialect<D: Dialect>(self) -> Self {
        self.setup(|ctx| _ = ctx.register::<D>())
    }

    /// Runs `setup` on each context that the driver makes, to register dialects or attach interfaces.
    #[must_use]
    pub fn setup(mut self, setup: impl Fn(&mut Context) + Send + Sync + 'static) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    /// Adds a pass without options, as the flag `--name`. `about` describes it in the help.
    #[must_use]
    pub fn pass(self, about: &'static str, pass: impl Pass + Clone + 'static) -> Self {
        self.pass_with_options(pass.name(), about, move |_| Ok(pass.clone()))
    }

    /// Adds a pass that `make` builds from its options, as the flag `--name`.
    #[must_use]
    pub fn pass_with_options<P: Pass + 'static>(
        mut self,
        name: &'static str,
        about: &'static str,
        make: impl Fn(&mut PassOptions) -> crate::Result<P> + Send + Sync + 'static,
    ) -> Self {
        self.passes.register(name, about, make);
        self
    }

    /// Has `register` add any number of passes, each as a flag.
    #[must_use]
    pub fn passes(mut self, register: impl FnOnce(&mut PassRegistry)) -> Self {
        register(&mut self.passes);
        self
    }

    /// Runs with the arguments of the process.
    pub fn main(&self) -> ExitCode {
        self.run(std::env::args_os().skip(1))
    }

    /// Runs with `arguments`, which do not include the program's name.
    pub fn run(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        match Flags::parse(arguments.into_iter().map(Into::into).collect(), &self.passes)
            .map_err(Stop::Failure)
            .and_then(|flags| self.execute(&flags))
        {
            Ok(true) | Err(Stop::ClosedPipe) => ExitCode::SUCCESS,
            Ok(false) => ExitCode::FAILURE,
            Err(Stop::Failure(message)) => {
                report(&format!("{}: error: {message}\n", self.name));
                ExitCode::FAILURE
            }
        }
    }

    fn context(&self, flags: &Flags) -> Context {
        let mut ctx = Context::new();
        ctx.allow_unregistered_dialects(flags.allow_unregistered_dialect)
            .enable_threading(!flags.disable_threading);
        self.setups.iter().for_each(|setup| setup(&mut ctx));
        ctx
    }

    /// What is printed in place of any work, if a flag asks for that.
    fn information(&self, flags: &Flags) -> Option<String> {
        if flags.help {
            Some(flags::help(self.name, &self.passes))
        } else if flags.version {
            Some(format!(
                "{} (ods {}, the text of MLIR 22)\n",
                self.name,
                env!("CARGO_PKG_VERSION")
            ))
        } else if flags.show_dialects {
            let mut names: Vec<&str> =
                self.context(flags).dialects().map(|dialect| dialect.name).collect();
            names.sort_unstable();
            Some(format!("Available Dialects: {}\n", names.join(",")))
        } else {
            None
        }
    }

    /// Returns whether all of the input was good.
    fn execute(&self, flags: &Flags) -> Result<bool, Stop> {
        if let Some(text) = self.information(flags) {
            return io::stdout()
                .write_all(text.as_bytes())
                .map(|()| true)
                .map_err(|error| Stop::writing(None, &error));
        }
        let pipeline =
            flags.pass_manager(&self.passes).map_err(|error| Stop::Failure(error.to_string()))?;
        let (name, text) =
            input::read(flags.input.as_deref().filter(|path| path.as_os_str() != "-"))?;
        let path = flags.output.as_deref().filter(|path| path.as_os_str() != "-");
        let cannot_write = |error: io::Error| Stop::writing(path, &error);
        if flags.update_diagnostics && is_bytecode((*text).as_ref()) {
            return Err(Stop::Failure("bytecode has no comments to update".into()));
        } else if flags.update_diagnostics {
            let updated = self.updated(flags, &pipeline, Source::new(&name, &*text));
            let Some(updated) = updated else { return Ok(false) };
            let mut output = Output::open(path, &[]).map_err(cannot_write)?;
            return output
                .write_all(&updated)
                .and_then(|()| output.commit())
                .map(|()| true)
                .map_err(cannot_write);
        }
        // A file may be replaced by its own result. But of a part with an expected error, nothing would be left.
        let kept = if flags.verify_diagnostics.is_some() { flags.input.as_slice() } else { &[] };
        let mut output = Output::open(path, kept).map_err(cannot_write)?;
        let (mut is_good, mut sources) = (true, Sources::new(Source::new(&name, &*text)));
        for (index, chunk) in
            split(Source::new(&name, &*text), flags.split_marker.as_deref()).into_iter().enumerate()
        {
            if index > 0 {
                writeln!(output, "{SPLIT_MARKER}").map_err(cannot_write)?;
            }
            is_good &= self
                .process(flags, &pipeline, chunk, &mut sources, &mut output)
                .map_err(cannot_write)?;
        }
        if is_good { output.commit() } else { output.flush() }.map_err(cannot_write)?;
        Ok(is_good)
    }

    /// The text of `file` with comments that expect what it draws, unless one of its comments cannot be read.
    fn updated(&self, flags: &Flags, pipeline: &PassManager, file: Source<'_>) -> Option<Vec<u8>> {
        let (mut update, mut sources, mut is_good) = (Update::default(), Sources::new(file), true);
        for part in split(file, flags.split_marker.as_deref()) {
            let ctx = self.context(flags);
            let (_, emitted) =
                self.diagnose(flags, pipeline, &mut Ir::new(&ctx), part, &mut Timings::default());
            for fault in update.add(&ctx, &part, &emitted) {
                report(&sources.render(&ctx, &fault));
                is_good = false;
            }
        }
        is_good.then(|| update.apply(&file))
    }

    /// What [`Driver::transform`] makes of `source`, and all that it says, with its error last.
    fn diagnose(
        &self,
        flags: &Flags,
        pipeline: &PassManager,
        ir: &mut Ir,
        source: Source<'_>,
        timings: &mut Timings,
    ) -> (Option<OpId>, Vec<Diagnostic>) {
        let (module, mut emitted) =
            ir.ctx().capture_diagnostics(|| self.transform(flags, pipeline, ir, source, timings));
        (module.map_err(|error| emitted.push(error.into())).ok(), emitted)
    }

    fn process(
        &self,
        flags: &Flags,
        pipeline: &PassManager,
        source: Source<'_>,
        sources: &mut Sources<'_>,
        output: &mut Output,
    ) -> io::Result<bool> {
        let mut ctx = self.context(flags);
        if let Some(limit) = flags.bisect {
            bisect(&mut ctx, limit);
        }
        let (mut ir, mut timings) = (Ir::new(&ctx), Timings::default());
        let (module, emitted) = self.diagnose(flags, pipeline, &mut ir, source, &mut timings);
        let faults = match flags.verify_diagnostics {
            Some(mode) => expectations::check(&ctx, &source, &emitted, mode),
            None => emitted,
        };
        faults.iter().for_each(|fault| report(&sources.render(&ctx, fault)));
        if let Some(module) = module {
            let (start, is_verified) = (Instant::now(), flags.verify_each || pipeline.is_empty());
            if flags.emit_bytecode {
                let options = WriteOptions::new()
                    .version(flags.bytecode_version.unwrap_or(bytecode::VERSION));
                module.write_bytecode(&ir, options.assume_verified(is_verified), &mut *output)?;
            } else {
                let options = flags.print_options();
                module.write(
                    &ir,
                    if is_verified { options.assume_verified(true) } else { options },
                    &mut *output,
                )?;
                writeln!(output)?;
            }
            timings.add("(printer)", start.elapsed());
        }
        if flags.timing {
            report(&timings.to_string());
        }
        Ok(faults.iter().all(|fault| fault.severity != Severity::Error))
    }

    fn transform(
        &self,
        flags: &Flags,
        pipeline: &PassManager,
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
        if flags.verify_roundtrip {
            self.check_round_trip(flags, ir, module)?;
        }
        let mut dump = report;
        let around = Instrumentation::new().verify_each(flags.verify_each).time(timings);
        pipeline.run_with(
            ir,
            module,
            if flags.print_after_all {
                around.print_after_all(flags.print_options(), &mut dump)
            } else {
                around
            },
        )?;
        Ok(module)
    }

    fn check_round_trip(&self, flags: &Flags, ir: &Ir, module: OpId) -> crate::Result {
        let options = PrintOptions::new().assume_verified(true);
        let generic = module.print_with(ir, options.generic(true));
        for (form, text) in [("custom", &module.print_with(ir, options)), ("generic", &generic)] {
            let fault = |what: String| {
                Error::new(
                    module.location(ir),
                    format!("the {form} form does not survive a round trip: {what}"),
                )
            };
            let ctx = self.context(flags);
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
fn bisect(ctx: &mut Context, limit: usize) {
    let taken = AtomicUsize::new(0);
    ctx.set_action_handler(move |ctx, action, run| {
        let count = || {
            let number = taken.fetch_add(1, Ordering::Relaxed) + 1;
            let message = format!("step {number}: '{}' on '{}'", action.name, action.op);
            report(&Diagnostic::new(Severity::Remark, action.location, message).render(ctx, None));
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
fn split<'a>(source: Source<'a>, marker: Option<&str>) -> Vec<Source<'a>> {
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
