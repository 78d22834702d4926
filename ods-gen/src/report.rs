//! Shows diagnostics to people, as snippets, and to programs, as JSON.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ods_format::diagnostic::Diagnostic;
use serde_json::{Value, json};

use crate::rust::offset_in_literal;
use crate::source::Source;

#[derive(Clone, Copy)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Where the declaration that a diagnostic speaks of is.
#[derive(Clone)]
pub enum Origin<'a> {
    /// In these bytes of a Rust file.
    Rust(&'a Source, Range<usize>),
    /// In a file that has the format verbatim, at this offset.
    Format(&'a Source, usize),
    /// At this `file:line`, with a format that TableGen has put together.
    Record(String),
}

type Labels<'d> = Vec<(Range<usize>, &'d str)>;

impl Origin<'_> {
    /// Where the declaration starts.
    fn place(&self) -> String {
        match *self {
            Origin::Record(ref place) => place.clone(),
            Origin::Format(source, start) | Origin::Rust(source, Range { start, .. }) => {
                source.place(start)
            }
        }
    }

    /// The labels of a diagnostic as ranges in its file, if there is one to show.
    fn labels<'d>(&self, diagnostic: &'d Diagnostic) -> Option<(&Source, Labels<'d>)> {
        let moved = |place: &dyn Fn(usize) -> usize| {
            diagnostic
                .labels
                .iter()
                .map(|label| (place(label.span.start)..place(label.span.end), label.text.as_str()))
                .collect()
        };
        match *self {
            Origin::Record(_) => None,
            Origin::Format(source, start) => Some((source, moved(&|offset| start + offset))),
            Origin::Rust(source, ref site) => {
                let literal = source.text.get(site.clone())?;
                Some(match diagnostic.labels.is_empty() {
                    true => (source, vec![(site.clone(), "")]),
                    // The format is that of a class in another macro, and the site is its `use`.
                    false if !literal.contains('"') => return None,
                    false => {
                        (source, moved(&|offset| site.start + offset_in_literal(literal, offset)))
                    }
                })
            }
        }
    }
}

/// A diagnostic in rustc's style, with colour codes.
pub fn snippet(
    diagnostic: &Diagnostic,
    severity: Severity,
    op: Option<&str>,
    origin: &Origin,
) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (snippet, labels) = match origin.labels(diagnostic) {
        Some((source, labels)) => {
            // The renderer reads all that it is given.
            let line = |offset| source.position(offset).0;
            let first = labels.iter().map(|(range, _)| line(range.start)).min().unwrap_or(1);
            let last = labels.iter().map(|(range, _)| line(range.end)).max().unwrap_or(1);
            let start = source.line_start(first);
            let lines =
                Snippet::source(&source.text[start..source.line_start(last + 1)]).line_start(first);
            let labels = labels
                .into_iter()
                .map(|(range, text)| (range.start - start..range.end - start, text));
            (lines.path(source.path.display().to_string()), labels.collect::<Vec<_>>())
        }
        None => {
            let place = format!("{}, in its format", origin.place());
            let labels = diagnostic
                .labels
                .iter()
                .map(|label| (label.span.start..label.span.end, label.text.as_str()));
            (
                Snippet::source(diagnostic.format.as_deref().unwrap_or_default()).path(place),
                labels.collect(),
            )
        }
    };
    let annotations = labels.into_iter().enumerate().map(|(index, (range, text))| {
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(range).label((!text.is_empty()).then_some(text))
    });
    let title =
        op.map_or_else(|| diagnostic.message.clone(), |op| format!("{op}: {}", diagnostic.message));
    let group = level
        .primary_title(title)
        .id(diagnostic.code.name())
        .element(snippet.annotations(annotations))
        .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(plain(note))))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(plain(help))));
    Renderer::styled().render(&[group])
}

/// The renderer passes the text of notes through, and it may quote the user's file.
fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn json(diagnostic: &Diagnostic, origin: &Origin) -> Value {
    let labels = diagnostic
        .labels
        .iter()
        .map(|label| json!({"start": label.span.start, "end": label.span.end, "text": label.text}));
    let location = match origin.labels(diagnostic) {
        Some((source, labels)) => source.place(labels.first().map_or(0, |(range, _)| range.start)),
        None => origin.place(),
    };
    json!({
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "location": location,
        "format": diagnostic.format,
        "labels": labels.collect::<Vec<_>>(),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
    })
}
