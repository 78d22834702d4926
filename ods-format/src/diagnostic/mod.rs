//! Errors and warnings, and how they read in the compiler's output.

mod code;
mod render;
mod suggest;
mod waivers;

pub use code::Code;
pub use suggest::{closest, did_you_mean, quoted_list};
pub(crate) use waivers::WARNINGS;
pub use waivers::{unknown_waiver, waiver};

use crate::Span;

/// One mistake, with its place and its remedy.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The rule that is broken.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// The places in the format, the one at fault first.
    pub labels: Vec<Label>,
    /// Further facts, one to a line.
    pub notes: Vec<String>,
    /// What to write instead.
    pub help: Option<String>,
    /// The format that the labels point into.
    pub format: Option<String>,
}

/// A place in a format.
#[derive(Clone, Debug)]
pub struct Label {
    /// Where.
    pub span: Span,
    /// What to say of it; may be empty.
    pub text: String,
}

impl Diagnostic {
    /// A diagnostic with no place yet.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let (labels, notes) = (Vec::new(), Vec::new());
        Diagnostic { code, message: message.into(), labels, notes, help: None, format: None }
    }

    /// Points at a place in the format.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        self.label(span, "")
    }

    /// Points at a place in the format, and says something of it.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Adds a fact.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says what to write instead.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Says which format the labels point into. It is shown above the carets.
    #[must_use]
    pub fn in_format(mut self, format: &str) -> Self {
        self.format = Some(format.to_owned());
        self
    }

    /// The whole text for rustc: the message, the format with its carets, notes and help.
    pub fn render(&self) -> String {
        let mut text = format!("{} [{}]", self.message, self.code);
        if let Some(format) = &self.format {
            render::carets(format, &self.labels, &mut text);
        }
        for note in &self.notes {
            text.push_str("\nnote: ");
            text.push_str(&note.replace('\n', "\n      "));
        }
        if let Some(help) = &self.help {
            text.push_str("\nhelp: ");
            text.push_str(&help.replace('\n', "\n      "));
        }
        text
    }
}
