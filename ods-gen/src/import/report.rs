//! What an import leaves to be written by hand.

use std::fmt::Write;

use ods_codegen::code;

/// How much of a dialect's behaviour a gap takes away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// Ops are in generic form until it is written.
    Stub,
    /// The text differs from MLIR's.
    Syntax,
    /// More is accepted than MLIR accepts.
    Check,
    /// Passes know less.
    Behaviour,
    /// The format does not always read back, in MLIR either.
    RoundTrip,
}

#[derive(Default)]
pub struct Report {
    pub dialect: String,
    pub op_count: usize,
    pub rule_count: usize,
    entries: Vec<(Gap, String, String)>,
}

impl Report {
    /// `text` is Markdown on one line.
    pub fn add(&mut self, gap: Gap, subject: &str, text: &str) {
        self.entries.push((gap, subject.to_owned(), text.to_owned()));
    }

    fn count(&self, gap: Gap) -> usize {
        self.entries.iter().filter(|entry| entry.0 == gap).count()
    }

    pub fn summary(&self) -> String {
        let [syntax, checks, behaviour] =
            [Gap::Syntax, Gap::Check, Gap::Behaviour].map(|gap| self.count(gap));
        let syntax = syntax + self.count(Gap::Stub);
        let rules = if self.rule_count == 0 {
            String::new()
        } else {
            format!(" Rules: {}.", self.rule_count)
        };
        format!(
            "Ops imported: {}.{rules} Left to write: {syntax} for syntax, {checks} for checks, {behaviour} for passes.",
            self.op_count
        )
    }

    pub fn markdown(&self) -> String {
        let mut out = format!(
            "# Porting the {} dialect\n\n{} Each is marked `TODO` in the source.\n",
            code(&self.dialect),
            self.summary()
        );
        let sections = [
            (
                Gap::Stub,
                "Formats",
                "An op is in generic form until the stubs of its format are written. Those that most ops wait for come first.",
            ),
            (
                Gap::Syntax,
                "Syntax",
                "Until these are written, the text is not MLIR's, or is not understood.",
            ),
            (
                Gap::Check,
                "Checks",
                "Until these are written, the verifier accepts more than MLIR's.",
            ),
            (
                Gap::Behaviour,
                "Passes",
                "Passes need these. A C++ trait or interface may also verify, which is not done until it is ported.",
            ),
            (
                Gap::RoundTrip,
                "Waived warnings",
                "These formats do not always read back, in MLIR either.",
            ),
        ];
        for (gap, title, meaning) in sections.into_iter().filter(|(gap, ..)| self.count(*gap) > 0) {
            let _ = write!(out, "\n## {title}\n\n{meaning}\n\n");
            for (_, subject, text) in self.entries.iter().filter(|entry| entry.0 == gap) {
                let _ = writeln!(out, "- {}: {text}", code(subject));
            }
        }
        out
    }
}
