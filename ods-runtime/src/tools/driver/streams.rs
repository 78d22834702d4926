//! The standard streams of a run: those of the process, or stand-ins in memory.

use std::borrow::Cow;
use std::env::var_os;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ods_output::Output;

use super::flags::Flags;
use crate::values::diagnostic::Palette;
use crate::values::uniquer::lock;

/// What [`Driver::run_on`](super::Driver::run_on) comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the program would have ended with the status 0.
    pub succeeded: bool,
    /// What it would have written to standard output.
    pub output: Vec<u8>,
    /// What it would have written to standard error.
    pub messages: String,
}

impl Outcome {
    /// The output as text.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.output)
    }
}

/// Where messages go. Threads and the handlers of a context share it.
#[derive(Clone, Default)]
pub(super) struct Messages(Option<Arc<Mutex<String>>>);

impl Messages {
    pub(super) fn in_memory() -> Self {
        Self(Some(Arc::default()))
    }

    /// Colours if `wanted`, or by default on a terminal that has them.
    pub(super) fn palette(&self, wanted: Option<bool>) -> Palette {
        let is_declined = || {
            var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                || var_os("TERM").is_none_or(|term| term == "dumb")
        };
        Palette {
            has_colors: wanted.unwrap_or_else(|| {
                self.0.is_none() && io::stderr().is_terminal() && !is_declined()
            }),
        }
    }

    pub(super) fn report(&self, text: &str) {
        match &self.0 {
            Some(kept) => lock(kept).push_str(text),
            None => ods_output::report(text),
        }
    }

    pub(super) fn take(&self) -> String {
        self.0.as_ref().map(|kept| std::mem::take(&mut *lock(kept))).unwrap_or_default()
    }
}

/// By default, those of the process.
#[derive(Default)]
pub(super) struct Streams<'a> {
    pub(super) input: Option<&'a [u8]>,
    pub(super) output: Option<&'a mut Vec<u8>>,
    pub(super) messages: Messages,
}

impl Streams<'_> {
    /// Opens `path`, or else standard output. See [`Output::open`].
    pub(super) fn open(
        &mut self,
        path: Option<&Path>,
        sources: &[PathBuf],
    ) -> io::Result<Sink<'_>> {
        match (path, &mut self.output) {
            (None, Some(kept)) => Ok(Sink::Memory(kept)),
            _ => Output::open(path, sources).map(Sink::Outside),
        }
    }
}

pub(super) enum Sink<'a> {
    Outside(Output),
    Memory(&'a mut Vec<u8>),
}

impl Sink<'_> {
    /// Says that the result is complete.
    pub(super) fn commit(self, flags: &Flags) -> io::Result<()> {
        match self {
            Self::Outside(output) if flags.disable_threading => output.commit(),
            Self::Outside(output) => output.commit_without_waiting(),
            Self::Memory(_) => Ok(()),
        }
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Outside(output) => output.write(bytes),
            Self::Memory(kept) => kept.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Outside(output) => output.flush(),
            Self::Memory(_) => Ok(()),
        }
    }
}
