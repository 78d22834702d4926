//! Puts a conflict into words: what misreads what, and how to mend it.

use super::steps::{Place, Probe, ProbeKind, Text};
use crate::Span;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Declaration;

/// A probe, and something that it would take.
#[derive(Clone, Copy)]
pub(super) struct Conflict<'a> {
    pub probe: &'a Probe,
    pub follower: Follower<'a>,
    pub token: Option<&'a str>,
    /// The text after the follower and its first token, if the parser looks at that in vain.
    pub second: Option<(&'a Text, Option<&'a str>)>,
    /// Whether our parser is saved by looking ahead, which MLIR's does not.
    pub is_mlirs_alone: bool,
}

impl<'a> Conflict<'a> {
    pub fn new(probe: &'a Probe, follower: Follower<'a>, token: Option<&'a str>) -> Self {
        Conflict { probe, follower, token, second: None, is_mlirs_alone: false }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Follower<'a> {
    Text(&'a Text),
    NextOp,
    NextBlock,
    EndOfRegion,
    Location,
    Anything,
}

/// An example as a note shows it.
pub(super) fn shown(lead: &str, example: &str) -> String {
    format!("{lead}:\n  {}", example.replace('\n', "\n  "))
}

pub(super) fn explain(declaration: &Declaration, conflict: &Conflict, example: &str) -> Diagnostic {
    let format = declaration.format_text();
    let quoted = |place: &Place| {
        let words: Vec<_> = place.span.of(format).split_whitespace().collect();
        place.name.clone().unwrap_or_else(|| match words.join(" ") {
            text if text.is_empty() => {
                format!("the name of the {}", declaration.family.bare_noun())
            }
            text => format!("`{}`", text.trim_matches('`')),
        })
    };
    let (taker, span) = (quoted(&conflict.probe.place), conflict.probe.place.span);
    let kind = if conflict.is_mlirs_alone { ProbeKind::MlirOnly } else { conflict.probe.kind };
    let (victim, place) = match conflict.follower {
        Follower::Text(text) => (quoted(&text.place), text.place.span),
        Follower::NextOp if conflict.token == Some("%") => {
            ("the result of the next op".to_owned(), Span::end_of(format))
        }
        Follower::NextOp => ("the name of the next op".to_owned(), Span::end_of(format)),
        Follower::NextBlock => ("the label of the next block".to_owned(), Span::end_of(format)),
        Follower::EndOfRegion => ("the `}` that ends the region".to_owned(), Span::end_of(format)),
        Follower::Location => ("the location of the op".to_owned(), Span::end_of(format)),
        Follower::Anything if !declaration.is_op() => {
            let message =
                format!("we read this, MLIR does not: it cannot tell that {taker} is left out");
            return Diagnostic::new(Code::MlirMisreads, message)
                .at(span)
                .note(shown("MLIR expects a value in", example))
                .help("put it after a keyword in an optional group, as in (`by` $step^)?");
        }
        Follower::Anything => {
            return Diagnostic::new(
                Code::EmptyTypeList,
                format!("we read this, MLIR does not: {taker} can be empty"),
            )
            .at(span)
            .note(shown("MLIR expects a type in", example))
            .help("put the list in an optional group, as in (`:` type($values)^)?");
        }
    };
    let is_own =
        matches!(conflict.follower, Follower::Text(text) if text.place == conflict.probe.place);
    let at_end = !matches!(conflict.follower, Follower::Text(_));
    let (code, message, help) = match kind {
        _ if conflict.is_mlirs_alone => (
            Code::MlirMisreads,
            format!(
                "we read this, MLIR does not: it takes {victim} for {}",
                match conflict.probe.kind {
                    ProbeKind::Opener(_) => "the start of an optional part before it".to_owned(),
                    _ => format!("a part of {taker}"),
                }
            ),
            "we look at one more token; for MLIR's sake, put a list in brackets, and open each optional part \
             with a literal that cannot come next",
        ),
        ProbeKind::MlirOnly => (
            Code::MlirMisreads,
            format!("we read this, MLIR does not: it takes {victim} for a part of {taker}"),
            "put a literal between the two",
        ),
        ProbeKind::ValueGoesOn if at_end => (
            Code::OpenEnd,
            format!("{taker} reads {victim} as a part of itself"),
            "end the format with something that is always printed, or put this in brackets",
        ),
        _ if at_end => (
            Code::OpenEnd,
            format!("when {taker} is left out, the parser takes {victim} for it"),
            "end the format with something that is always printed, or put this in brackets; a list can be \
             declared `non_empty`",
        ),
        ProbeKind::Sticks => (
            Code::TokensGlued,
            format!(
                "{taker} and {victim} are printed with no space between, and read as one token"
            ),
            "put a space between them with the literal ` `",
        ),
        ProbeKind::AfterComma if is_own => (
            Code::ListBeforeComma,
            format!("each item of {taker} takes the comma before the next for one of its own"),
            "wrap the items in a type or an attribute whose format has brackets",
        ),
        ProbeKind::AfterComma => (
            Code::ListBeforeComma,
            format!(
                "{taker} ends in a list or an optional part, which takes the comma after it for its own"
            ),
            "put the value in brackets, move it last, or follow it with another literal than `,`",
        ),
        ProbeKind::ListGoesOn => (
            Code::ListBeforeComma,
            format!("the list {taker} takes the comma after it for one of its own"),
            "put the list in brackets, move it last, or follow it with another literal than `,`",
        ),
        ProbeKind::ValueGoesOn | ProbeKind::TwoColons => (
            Code::ValueGoesOn,
            format!("{taker} reads {victim} as a part of itself"),
            "put the value in brackets, or follow it with another literal",
        ),
        _ if conflict.token == Some("{") => (
            Code::AmbiguousBrace,
            format!(
                "when {taker} is left out, the parser takes the `{{` of {victim} for its start"
            ),
            "write `attr-dict-with-keyword`, or put a keyword before one of the two",
        ),
        ProbeKind::Opener(second) if second.start <= place.start && place.end <= second.end => (
            Code::BranchesAlike,
            "both branches of the group can start alike, and the parser always takes the first"
                .to_owned(),
            "move what they share out of the group, or start each with a keyword of its own",
        ),
        ProbeKind::Opener(_) | ProbeKind::Clause if span.of(format).starts_with('`') => (
            Code::OpenerRepeated,
            format!("{taker} opens something optional, but can also come right after it"),
            "open it with a literal that cannot come next, or put a literal that is always printed between the two",
        ),
        // What follows the comma is taken, in `params` or `struct`.
        ProbeKind::Opener(_) if let Some((second, _)) = conflict.second => (
            Code::TakesFollower,
            format!("when {taker} is left out, the parser takes {} for it", quoted(&second.place)),
            "give each its key with `struct(...)`, or open each with a keyword, as in (`,` `by` $step^)?",
        ),
        _ => (
            Code::TakesFollower,
            format!("when {taker} is left out, the parser takes {victim} for it"),
            "put a literal between the two, or open the optional part with a keyword, as in (`by` $step^)?",
        ),
    };
    let (taker_label, victim_label) = match kind {
        ProbeKind::Sticks => ("", "no space before this"),
        _ if at_end => ("the parser looks for this", "but the op can end here"),
        ProbeKind::MlirOnly if matches!(conflict.probe.kind, ProbeKind::Opener(_)) => {
            ("MLIR looks for this", "and finds this")
        }
        ProbeKind::ListGoesOn
        | ProbeKind::AfterComma
        | ProbeKind::ValueGoesOn
        | ProbeKind::TwoColons
        | ProbeKind::MlirOnly => ("this reads on", "into this"),
        _ => ("the parser looks for this", "and finds this"),
    };
    let mut diagnostic = Diagnostic::new(code, message);
    if span != Span::default() {
        diagnostic = diagnostic.label(span, taker_label);
    }
    diagnostic
        .label(place, victim_label)
        .note(shown("this is printed, and then misread", example))
        .help(help)
}
