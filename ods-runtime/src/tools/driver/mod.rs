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

mod bytecode;
mod expectations;
mod flags;
mod input;
mod job;
mod sources;
mod streams;
mod update;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use bytecode::is_bytecode;
use flags::Flags;
use job::{Job, split};

pub use streams::Outcome;
use streams::{Messages, Streams};

use crate::transform::pass::{Pass, PassOptions, PassRegistry};
use crate::{Context, Dialect, Severity};

pub(super) const SPLIT_MARKER: &str = "// -----";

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
        let arguments = arguments.into_iter().map(Into::into).collect();
        match self.run_with(arguments, Streams::default()) {
            true => ExitCode::SUCCESS,
            false => ExitCode::FAILURE,
        }
    }

    /// Like [`Driver::run`], with `input` for standard input, and gives back what it would have printed.
    ///
    /// ```
    /// let driver = ods_runtime::driver::Driver::new("my-opt");
    /// let outcome = driver.run_on(["--cse"], "%0 = unrealized_conversion_cast to i32");
    /// assert_eq!(outcome.text(), "module {\n}\n\n");
    /// assert!(driver.run_on(["-"], "%0 =").messages.starts_with("<stdin>:1:5: error:"));
    /// ```
    pub fn run_on(
        &self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        input: impl AsRef<[u8]>,
    ) -> Outcome {
        let (mut output, messages) = (Vec::new(), Messages::in_memory());
        let streams = Streams {
            input: Some(input.as_ref()),
            output: Some(&mut output),
            messages: messages.clone(),
        };
        let succeeded = self.run_with(arguments.into_iter().map(Into::into).collect(), streams);
        Outcome { succeeded, output, messages: messages.take() }
    }

    /// What its messages call the program.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns whether all went well.
    fn run_with(&self, arguments: Vec<OsString>, mut streams: Streams<'_>) -> bool {
        let flags = Flags::parse(arguments, &self.passes).map_err(Stop::Failure);
        let palette = streams.messages.palette(flags.as_ref().ok().and_then(|flags| flags.color));
        match flags.and_then(|flags| self.execute(&flags, &mut streams)) {
            Ok(is_good) => is_good,
            Err(Stop::ClosedPipe) => true,
            Err(Stop::Failure(message)) => {
                streams.messages.report(&format!(
                    "{}: {} {message}\n",
                    self.name,
                    palette.severity(Severity::Error)
                ));
                false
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

    #[cfg(feature = "lsp")]
    fn serve(&self, flags: &Flags) -> Result<bool, Stop> {
        super::lsp::serve(self.name, &|| self.context(flags))
            .map_err(|error| Stop::writing(None, &error))
    }

    #[cfg(not(feature = "lsp"))]
    fn serve(&self, _: &Flags) -> Result<bool, Stop> {
        Err(Stop::Failure("'--lsp' needs a build with the feature `lsp` of ods-runtime".into()))
    }

    /// Returns whether all of the input was good.
    fn execute(&self, flags: &Flags, streams: &mut Streams<'_>) -> Result<bool, Stop> {
        if let Some(text) = self.information(flags) {
            return streams
                .open(None, &[])
                .and_then(|mut output| output.write_all(text.as_bytes()))
                .map(|()| true)
                .map_err(|error| Stop::writing(None, &error));
        }
        if flags.lsp {
            return match streams.input {
                Some(_) => Err(Stop::Failure("'--lsp' needs the streams of a process".into())),
                None => self.serve(flags),
            };
        }
        let pipeline = flags
            .pass_manager(&self.passes, "builtin.module")
            .map_err(|error| Stop::Failure(error.to_string()))?;
        let [from, path] = [&flags.input, &flags.output]
            .map(|path| path.as_deref().filter(|path| path.as_os_str() != "-"));
        let input = input::Input::read(from, streams.input, path)?;
        let (source, messages) = (input.source(), streams.messages.clone());
        let job = Job { driver: self, flags, pipeline, input: input.text.clone(), messages };
        let cannot_write = |error: io::Error| Stop::writing(path, &error);
        if flags.update_diagnostics && is_bytecode(source.text) {
            return Err(Stop::Failure("bytecode has no comments to update".into()));
        } else if flags.update_diagnostics {
            let updated = job.updated(source);
            let Some(updated) = updated else { return Ok(false) };
            let mut output = streams.open(path, &[]).map_err(cannot_write)?;
            return output
                .write_all(&updated)
                .and_then(|()| output.commit(flags))
                .map(|()| true)
                .map_err(cannot_write);
        }
        // A file may be replaced by its own result. But of a part with an expected error, nothing would be left.
        let file = from.or_else(|| streams.input.is_none().then_some("/dev/stdin".as_ref()));
        let kept = file.filter(|_| flags.verify_diagnostics.is_some()).map(Path::to_owned);
        let mut output = streams.open(path, kept.as_slice()).map_err(cannot_write)?;
        let (mut is_good, mut sources) = (true, job.sources(source));
        for (index, chunk) in split(source, flags.split_marker.as_deref()).into_iter().enumerate() {
            if index > 0 {
                writeln!(output, "{}", flags.output_marker.as_deref().unwrap_or(SPLIT_MARKER))
                    .map_err(cannot_write)?;
            }
            is_good &= job.process(chunk, &mut sources, &mut output).map_err(cannot_write)?;
        }
        input.check_unchanged()?;
        if is_good { output.commit(flags) } else { output.flush() }.map_err(cannot_write)?;
        Ok(is_good)
    }
}
