//! Writes out an op that shows a finding.

use ods_tokens::class;

use super::explain::{Conflict, Follower};
use super::presence::Part;
use super::steps::{Place, ProbeKind, Step, Text};
use crate::Span;
use crate::model::Declaration;

/// The text of an op that has just the `present` parts.
pub(super) fn printed(declaration: &Declaration, steps: &[Step], present: &[Part]) -> String {
    write(declaration, steps, present, &[], None)
}

/// The same, with the tokens that are in conflict, and with what follows the op if that is one of them.
pub(super) fn misread(
    declaration: &Declaration,
    steps: &[Step],
    present: &[Part],
    conflict: &Conflict,
) -> String {
    let mut chosen = Vec::new();
    if let (Follower::Text(text), Some(token)) = (conflict.follower, conflict.token)
        && !text.is_literal
    {
        chosen.push((&text.place, token));
    }
    chosen.extend(conflict.second.and_then(|(text, token)| Some((&text.place, token?))));
    match (conflict.probe.kind, conflict.token) {
        (ProbeKind::Sticks, Some("<")) => chosen.push((&conflict.probe.place, "!")),
        (ProbeKind::ValueGoesOn, Some(":")) if conflict.probe.given.is_none() => {
            chosen.push((&conflict.probe.place, class::STRING))
        }
        (ProbeKind::TwoColons, _) => chosen.push((&conflict.probe.place, "@")),
        _ => {}
    }
    let silent = (conflict.probe.kind == ProbeKind::Absent).then_some(conflict.probe.place.span);
    let text = write(declaration, steps, present, &chosen, silent);
    match (conflict.follower, conflict.token) {
        (Follower::NextOp, Some("%")) => format!("{text}\n%next = ..."),
        (Follower::NextOp, Some(class::OP_NAME) | None) => {
            format!("{text}\n\"next.op\"() : () -> ()")
        }
        (Follower::NextOp, Some(name)) => format!("{text}\n{name} ..."),
        (Follower::NextBlock, _) => format!("{text}\n^next:"),
        (Follower::EndOfRegion, _) => format!("{text}\n}}"),
        (Follower::Location, _) => format!("{text} loc(unknown)"),
        (Follower::Text(_) | Follower::Anything, _) => text,
    }
}

/// `chosen` gives the first token of some elements, and `silent` is a custom directive that prints nothing.
fn write(
    declaration: &Declaration,
    steps: &[Step],
    present: &[Part],
    chosen: &[(&Place, &str)],
    silent: Option<Span>,
) -> String {
    let (mut out, mut open) =
        (format!("{}{}", declaration.family.sigil(), declaration.name), vec![steps.iter()]);
    while let Some(sequence) = open.last_mut() {
        match sequence.next() {
            None => drop(open.pop()),
            Some(Step::Space) if !out.ends_with(' ') => out.push(' '),
            Some(Step::Newline) => out.push('\n'),
            Some(Step::Text(text)) => out.push_str(&sample(declaration, text, chosen)),
            Some(Step::Branch(branch)) => {
                // A custom directive prints something, unless the finding is that it does not.
                let is_silent = branch.any_of
                    == [Part::CustomText(silent.map_or(usize::MAX, |span| span.start))];
                let is_custom = branch.absent_given.is_some();
                let taken = if is_custom {
                    !is_silent
                } else if matches!(branch.any_of[..], [Part::Item(_)]) {
                    // A list has an item, unless the finding is that it has none.
                    !matches!(&branch.absent[..], [Step::Probe(probe)] if Some(probe.place.span) == silent)
                } else {
                    branch.any_of.iter().any(|part| present.contains(part))
                };
                open.push(if taken { branch.present.iter() } else { branch.absent.iter() });
            }
            Some(Step::Space | Step::Probe(_)) => {}
        }
    }
    out.trim_end().to_owned()
}

fn sample(declaration: &Declaration, text: &Text, chosen: &[(&Place, &str)]) -> String {
    if !text.sample.is_empty() {
        return text.sample.clone();
    }
    let format = declaration.format_text();
    let own = text.starts.known.first().map(String::as_str);
    let sample = match chosen
        .iter()
        .find(|(place, _)| **place == text.place)
        .map(|&(_, token)| token)
        .or(own)
    {
        Some(class::NUMBER | class::WORD) => "1",
        Some("-") => "-1",
        Some(class::STRING | class::QUOTED_KEYWORD) => "\"text\"",
        Some(class::TYPE_KEYWORD) => "i32",
        Some(class::ATTRIBUTE_KEYWORD) => "unit",
        Some("[") => "[...]",
        Some("{") => "{...}",
        Some("<") => "<...>",
        Some("(") => "(...)",
        Some("%") => "%value",
        Some("^") => "^block",
        Some("@") => "@name",
        Some("#") => "#name",
        Some("!") => "!dialect.type",
        Some(class::UNKNOWN) => "...",
        Some(token) => token,
        None if text.place.span.of(format).contains("type(") => "i32",
        // A parameter goes by its name.
        None if !declaration.is_op() && text.full.is_some() && !text.takes.is(class::UNKNOWN) => {
            let written = text.place.name.as_deref().unwrap_or(text.place.span.of(format));
            written.trim_matches(['`', '$'])
        }
        None => "...",
    };
    sample.to_owned()
}
