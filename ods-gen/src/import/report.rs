//! What an import leaves to be written by hand, grouped by its cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use ods_codegen::code;

use super::stubs::Stub;

/// How much of a dialect's behaviour a gap takes away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

const SECTIONS: [(Gap, &str, &str); 5] = [
    (Gap::Stub, "Formats", "An op is in generic form until the stubs of its syntax are written."),
    (
        Gap::Syntax,
        "Syntax",
        "Until these are written, the text is not MLIR's, or is not understood.",
    ),
    (Gap::Check, "Checks", "Until these are written, the verifier accepts more than MLIR's."),
    (Gap::Behaviour, "Passes", "Only passes need these."),
    (Gap::RoundTrip, "Waived warnings", "These formats do not always read back, in MLIR either."),
];

/// What has no stub, and the counts.
#[derive(Default)]
pub struct Report {
    pub dialects: Vec<String>,
    pub op_count: usize,
    pub rule_count: usize,
    entries: Vec<(Gap, String, String)>,
}

/// All that has one cause.
#[derive(Default)]
struct Group {
    stubs: Vec<String>,
    subjects: Vec<String>,
}

impl Report {
    /// `text` is Markdown on one line.
    pub fn add(&mut self, gap: Gap, subject: &str, text: &str) {
        self.entries.push((gap, subject.to_owned(), text.to_owned()));
    }

    /// The counts, with the `stubs` that are still open.
    pub fn summary(&self, stubs: &[&Stub]) -> String {
        let count = |gap| {
            let others = self.entries.iter().map(|entry| entry.0);
            stubs.iter().map(|stub| stub.task.gap).chain(others).filter(|&own| own == gap).count()
        };
        let rules = if self.rule_count == 0 {
            String::new()
        } else {
            format!(" Rules: {}.", self.rule_count)
        };
        format!(
            "Ops imported: {}.{rules} Left to write: {} for syntax, {} for checks, {} for passes.",
            self.op_count,
            count(Gap::Stub) + count(Gap::Syntax),
            count(Gap::Check),
            count(Gap::Behaviour),
        )
    }

    /// The whole list. `name` says how it calls a stub.
    pub fn markdown(&self, stubs: &[&Stub], name: impl Fn(&Stub) -> String) -> String {
        let dialects = ods_format::diagnostic::quoted_list(&self.dialects, "and");
        let mut out = format!(
            "# Porting {}\n\n{}\nEach stub is marked `TODO` in the source. In each list, what most ops wait for comes first.\n",
            if self.dialects.is_empty() { "the passes" } else { &dialects },
            self.summary(stubs)
        );
        let mut groups = BTreeMap::<(Gap, &str), Group>::new();
        for stub in stubs {
            let group = groups.entry((stub.task.gap, &stub.task.text)).or_default();
            group.stubs.push(name(stub));
            group.subjects.extend(stub.subjects.iter().cloned());
        }
        for (gap, subject, text) in &self.entries {
            groups.entry((*gap, text)).or_default().subjects.push(subject.clone());
        }
        for (gap, title, meaning) in SECTIONS {
            let mut own: Vec<_> = groups.iter().filter(|((own, _), _)| *own == gap).collect();
            own.sort_by_key(|(_, group)| Reverse(group.subjects.len()));
            if !own.is_empty() {
                let _ = write!(out, "\n## {title}\n\n{meaning}\n\n");
            }
            for ((_, text), group) in own {
                let lines = super::writer::fill(group.line(text).split_inclusive("`, "), "", 116);
                let _ = writeln!(
                    out,
                    "- {}",
                    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n  ")
                );
            }
        }
        out
    }
}

impl Group {
    fn line(&self, text: &str) -> String {
        let listed =
            |names: &[String]| Vec::from_iter(names.iter().map(|name| code(name))).join(", ");
        let count = self.subjects.len();
        match (&self.stubs[..], &self.subjects[..]) {
            ([only], []) | ([], [only]) => format!("{}: {text}", code(only)),
            ([only], subjects) => {
                format!("{}: {text}. Needed by {count}: {}", code(only), listed(subjects))
            }
            ([], subjects) => format!("In {count} places, {text}: {}", listed(subjects)),
            (stubs, _) => format!("In {} stubs, {text}: {}", stubs.len(), listed(stubs)),
        }
    }
}
