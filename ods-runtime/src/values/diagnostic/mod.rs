//! Errors, warnings and remarks about the IR, and the handlers that receive them.

mod render;

use std::fmt;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;

#[cfg(feature = "driver")]
pub(crate) use render::Palette;
pub use render::Source;

use crate::support::stack;
use crate::{Context, Location};

/// The result of anything that can find fault with IR or its text.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input is accepted, but probably not what was meant.
    Warning,
    /// Information for the reader.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// A message about a place in the IR.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// The place that it is about.
    pub location: Location,
    /// What it says.
    pub message: String,
    /// Related places.
    pub notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic without notes.
    pub fn new(severity: Severity, location: Location, message: impl Into<String>) -> Self {
        Self { severity, location, message: message.into(), notes: Vec::new() }
    }

    /// Adds a note about a related place.
    #[must_use]
    pub fn with_note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.notes.push(Self::new(Severity::Note, location, message));
        self
    }
}

/// A [`Diagnostic`] that stops the work at hand.
///
/// One that comes from parsing, verifying or running passes displays as `file:line:col: error: …`.
#[derive(Clone)]
pub struct Error(Box<Failure>);

#[derive(Clone)]
struct Failure {
    diagnostic: Diagnostic,
    /// `Display` has no context to look file names up in, so the text is made beforehand.
    rendered: Option<String>,
}

impl Error {
    /// An error at `location`.
    #[cold]
    pub fn new(location: Location, message: impl Into<String>) -> Self {
        Diagnostic::new(Severity::Error, location, message).into()
    }

    /// An error whose place the caller will supply, with [`Error::or_at`].
    #[cold]
    pub fn message(message: impl Into<String>) -> Self {
        Self::new(Location::UNKNOWN, message)
    }

    /// Gives the error a place, unless it has one.
    #[must_use]
    pub fn or_at(mut self, location: Location) -> Self {
        if self.0.diagnostic.location == Location::UNKNOWN {
            self.0.diagnostic.location = location;
            self.0.rendered = None;
        }
        self
    }

    /// Adds a note about a related place.
    #[must_use]
    pub fn with_note(self, location: Location, message: impl Into<String>) -> Self {
        self.into_diagnostic().with_note(location, message).into()
    }

    /// The place, message and notes.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// Takes the place, message and notes.
    pub fn into_diagnostic(self) -> Diagnostic {
        self.0.diagnostic
    }

    /// Makes `Display` show positions, and the lines of `source` that they name.
    pub(crate) fn rendered(mut self, ctx: &Context, source: Option<&Source<'_>>) -> Self {
        self.0.rendered = Some(self.0.diagnostic.render(ctx, source));
        self
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Box::new(Failure { diagnostic, rendered: None }))
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        error.into_diagnostic()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.rendered.as_deref().map_or(&self.0.diagnostic.message, str::trim_end))
    }
}

/// The same as `Display`, so that `unwrap` and `main` show something readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Names a handler, so that it can be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandlerId(u64);

type Handler = Arc<dyn Fn(&Context, &Diagnostic) -> bool + Send + Sync>;

#[derive(Default)]
pub(crate) struct DiagnosticEngine(Mutex<Handlers>);

#[derive(Default)]
struct Handlers {
    added: u64,
    stack: Vec<(HandlerId, Handler)>,
    /// What each thread holds back, innermost capture last.
    captures: Vec<(ThreadId, Vec<Diagnostic>)>,
}

impl DiagnosticEngine {
    fn lock(&self) -> MutexGuard<'_, Handlers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Context {
    /// Adds a handler for what [`Context::emit`] is given. The newest handler is asked first, and returns
    /// whether it dealt with the diagnostic.
    pub fn add_diagnostic_handler(
        &self,
        handler: impl Fn(&Context, &Diagnostic) -> bool + Send + Sync + 'static,
    ) -> HandlerId {
        let mut handlers = self.diagnostics.lock();
        handlers.added += 1;
        let id = HandlerId(handlers.added);
        handlers.stack.push((id, Arc::new(handler)));
        id
    }

    /// Runs `work`, and returns its result with what it emitted on this thread, which no handler has seen.
    pub fn capture_diagnostics<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
        /// Ends the capture even if `work` panics.
        struct Capture<'a>(&'a DiagnosticEngine, &'a mut Vec<Diagnostic>);

        impl Drop for Capture<'_> {
            fn drop(&mut self) {
                let (mut handlers, thread) = (self.0.lock(), stack::origin());
                if let Some(index) =
                    handlers.captures.iter().rposition(|(owner, _)| *owner == thread)
                {
                    *self.1 = handlers.captures.remove(index).1;
                }
            }
        }

        let mut captured = Vec::new();
        self.diagnostics.lock().captures.push((stack::origin(), Vec::new()));
        let capture = Capture(&self.diagnostics, &mut captured);
        let result = work();
        drop(capture);
        (result, captured)
    }

    /// Removes a handler.
    pub fn remove_diagnostic_handler(&self, id: HandlerId) {
        self.diagnostics.lock().stack.retain(|(other, _)| *other != id);
    }

    /// Hands a diagnostic to the handlers. If none takes it, it goes to standard error.
    pub fn emit(&self, diagnostic: impl Into<Diagnostic>) {
        let diagnostic = diagnostic.into();
        // The lock is not held during the calls, so a handler may emit.
        let handlers = {
            let (mut handlers, thread) = (self.diagnostics.lock(), stack::origin());
            if let Some((_, captured)) =
                handlers.captures.iter_mut().rfind(|(owner, _)| *owner == thread)
            {
                return captured.push(diagnostic);
            }
            handlers.stack.clone()
        };
        if !handlers.iter().rev().any(|(_, handler)| handler(self, &diagnostic)) {
            // If this fails, there is nowhere left to say so.
            let _ = std::io::stderr().write_all(diagnostic.render(self, None).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_handler_is_asked_first_and_may_pass() {
        let ctx = Context::new();
        let seen = Arc::new(Mutex::new(Vec::new()));
        let handler = |name: &'static str, takes: Option<Severity>| {
            let seen = Arc::clone(&seen);
            move |_: &Context, diagnostic: &Diagnostic| {
                seen.lock().unwrap().push(name);
                takes.is_none_or(|severity| severity == diagnostic.severity)
            }
        };
        ctx.add_diagnostic_handler(handler("all", None));
        let newest = ctx.add_diagnostic_handler(handler("errors", Some(Severity::Error)));
        ctx.emit(Error::message("a"));
        ctx.emit(Diagnostic::new(Severity::Remark, Location::UNKNOWN, "b"));
        ctx.remove_diagnostic_handler(newest);
        ctx.emit(Error::message("c"));
        assert_eq!(*seen.lock().unwrap(), ["errors", "errors", "all", "all"]);
    }
}
