//! An op's facts in Markdown, for its rustdoc and for `ods-gen doc`.

use std::fmt::Write;

use ods_format::model::{Arity, Presence, Segments, Slot, TypeRule};

use crate::model::{FlowEnd, Op, doc_text};
use crate::rust::spelt;

/// The syntax, slots and traits of an op, without its own description.
pub fn reference(op: &Op) -> String {
    let mut out = match (&op.format, &op.hooks.parse) {
        (Some(format), _) => {
            let text = format!(
                "{} {}",
                op.name,
                format.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
            );
            let fence = backticks(&text, 3);
            format!("Syntax:\n\n{fence}text\n{text}\n{fence}\n")
        }
        (None, Some(_)) => format!("{} has a hand-written syntax.\n", code(&op.name)),
        (None, None) => format!("{} is written in generic form.\n", code(&op.name)),
    };
    if !op.fields.is_empty() {
        out.push_str("\n| Name | Kind | Constraint | Description |\n| --- | --- | --- | --- |\n");
    }
    for slot in op.named_slots() {
        let field = op.field(slot);
        let description = doc_text(&op.rust(slot).docs)
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .replace('\n', " ");
        let cells = [code(&field.name), kind(op, slot), constraint(op, slot), description];
        let _ = writeln!(out, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    let interfaces = op
        .interfaces
        .iter()
        .map(spelt)
        .chain(op.hooks.infer.as_ref().map(|_| "InferTypeOpInterface".to_owned()));
    let effects = op.effects.iter().map(|(slot, effect)| match slot {
        Some(slot) => format!("{} on {}", spelt(effect), op.field(*slot).rust_name()),
        None => spelt(effect),
    });
    let lists = [
        ("Traits", traits(op)),
        ("Interfaces", interfaces.collect()),
        ("Effects", effects.collect()),
        (
            "Flow",
            op.flow
                .iter()
                .map(|arrow| {
                    format!("{} -> {}", flow_end(op, &arrow.from), flow_end(op, &arrow.to))
                })
                .collect(),
        ),
    ];
    for (title, names) in lists {
        if !names.is_empty() {
            let _ = writeln!(
                out,
                "\n{title}: {}",
                names.iter().map(|name| code(name)).collect::<Vec<_>>().join(", ")
            );
        }
    }
    out
}

fn flow_end(op: &Op, end: &FlowEnd) -> String {
    let name = |slot: &Slot| op.field(*slot).name.clone();
    match (&end.values[..], end.region) {
        ([], region) => region.map_or("_".to_owned(), |index| name(&Slot::Region(index))),
        ([only], _) => name(only),
        (several, _) => format!("({})", several.iter().map(name).collect::<Vec<_>>().join(", ")),
    }
}

/// A run of at least `least` backticks that is longer than any in `text`.
pub fn backticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

/// Any text as a Markdown code span.
pub fn code(text: &str) -> String {
    let (ticks, pad) = (backticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{pad}{}{pad}{ticks}", text.replace(char::is_control, " "))
}

fn kind(op: &Op, slot: Slot) -> String {
    let mut text = shape(op, slot);
    if let Some(whole) = op.whole_of(slot) {
        let _ = write!(text, " in {}", code(&op.field(whole).name));
    }
    if let Some(ty) = op.value(slot).and(op.rust(slot).default.as_ref()) {
        let _ = write!(text, ", by default of type {}", code(&spelt(ty)));
    }
    text
}

fn shape(op: &Op, slot: Slot) -> String {
    let kind = op.kind_of(slot);
    match (slot, op.arity(slot)) {
        (Slot::Attribute(index), _) => match op.declared_presence(index) {
            Presence::Default | Presence::OptionalDefault => {
                format!("{kind}, by default {}", code(&spelt(&op.rust(slot).default)))
            }
            Presence::Required => kind.to_owned(),
            Presence::Optional | Presence::Unit => format!("optional {kind}"),
        },
        (_, Arity::One) => kind.to_owned(),
        (_, Arity::Optional) => format!("optional {kind}"),
        (_, Arity::Variadic) => format!("list of {kind}s"),
        (_, Arity::Nested) => format!("lists of {kind}s"),
    }
}

fn constraint(op: &Op, slot: Slot) -> String {
    let constraint = op.rust(slot).constraint.as_ref();
    constraint.map_or_else(|| "any".to_owned(), |constraint| code(&spelt(constraint)))
}

fn traits(op: &Op) -> Vec<String> {
    let name = |slot: &Slot| op.field(*slot).name.as_str();
    let over = |word: &str, slots: &[Slot]| {
        format!("{word}({})", slots.iter().map(name).collect::<Vec<_>>().join(", "))
    };
    let likenesses = op.likenesses.iter().map(|(word, slots)| over(word, slots));
    let rules = op.type_rules.iter().map(|rule| match rule {
        TypeRule::SameOperandsAndResult => "SameOperandsAndResultType".to_owned(),
        TypeRule::SameOperands => "SameTypeOperands".to_owned(),
        TypeRule::AllMatch(slots) => over("AllTypesMatch", slots),
        TypeRule::MatchWith { from, to, ranged, .. } => {
            format!(
                "{}TypesMatchWith({}, {})",
                if *ranged { "Ranged" } else { "" },
                if let [only] = &from[..] { name(only).to_owned() } else { over("", from) },
                name(to)
            )
        }
    });
    let words = [
        (op.terminator, "Terminator"),
        (op.operand_segments == Segments::Stored, "AttrSizedOperandSegments"),
        (op.result_segments == Segments::Stored, "AttrSizedResultSegments"),
        (op.operand_segments == Segments::Equal, "SameVariadicOperandSize"),
        (op.result_segments == Segments::Equal, "SameVariadicResultSize"),
    ];
    let words = words.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned());
    op.traits.iter().map(spelt).chain(rules).chain(likenesses).chain(words).collect()
}
