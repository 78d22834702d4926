//! Renames values, a block, a symbol or an alias.

use std::ops::Range;

use lsp_types::TextEdit;

use super::MOST_FAILURES;
use super::document::{Document, Part};
use super::names::{Defined, Mention, Names};
use crate::text::ops::parse::record::tokens;
use crate::{Context, Ir, PrintOptions, Severity, Token};

/// The edits that call what is at `offset` by the name `wanted`, which may lack its sigil.
pub(super) fn edits(
    context: &dyn Fn() -> Context,
    names: &Names,
    offset: usize,
    wanted: &str,
) -> Result<Vec<TextEdit>, String> {
    if names.record.is_cut_short {
        return Err("this text has too many errors to find every use of a name".into());
    }
    let definition = (names.definition_at(offset))
        .ok_or("there is no value, block, symbol or alias here that this text defines")?;
    let token = names.identity_of(definition).0;
    let sigil = if token == Token::At { "@" } else { &names.text(definition)[..1] };
    let bare = wanted.strip_prefix(sigil).unwrap_or(wanted);
    let name = format!("{sigil}{bare}");
    // A dot would make an alias a dialect's type or attribute.
    let is_dotted_alias = matches!(token, Token::Hash | Token::Bang) && bare.contains('.');
    if tokens(name.as_bytes()).next() != Some((token, 0..name.len())) || is_dotted_alias {
        return Err(format!("`{name}` is not a name that this can have"));
    }
    let identity = names.identity(token, &name);
    // A value is not yet known in the regions that come before its op ends.
    let reaches = |outer: &Mention, inner: &Mention| {
        names.record.outwards(inner.scope).any(|scope| scope == outer.scope)
            && matches!(outer.defines, Some(Defined::Name(index))
                if names.record.definitions[index].complete_at <= inner.range.start)
    };
    let clashes = |other: &Mention| match token {
        Token::Percent if other.scope != definition.scope => {
            reaches(other, definition) || reaches(definition, other)
        }
        _ => other.scope == definition.scope,
    };
    if names.definitions().any(|(_, other)| {
        other.range != definition.range && names.identity_of(other) == identity && clashes(other)
    }) {
        return Err(format!("`{name}` is already defined"));
    }
    let edit = |mention: &Mention| {
        let mut text = match mention.token {
            Token::String if bare.starts_with('"') => bare.to_owned(),
            Token::String => format!("\"{bare}\""),
            _ => name.clone(),
        };
        // In `%1-1` the number ends the name, but `%i-1` is one name.
        let length = text.len();
        text.extend(names.part.text[mention.range.end..].chars().next());
        let runs_on = tokens(text.as_bytes()).next().is_some_and(|(_, range)| range.end > length);
        text.truncate(length);
        text.extend(runs_on.then_some(' '));
        (mention.range.clone(), text)
    };
    let edits: Vec<_> = names.mentions_of(definition).map(edit).collect();
    check(context, names.part, &edits, token != Token::At)
        .map_err(|harm| format!("renaming this to `{name}` would {harm}"))?;
    Ok(edits
        .into_iter()
        .map(|(range, text)| TextEdit::new(names.part.range(range), text))
        .collect())
}

/// Tries `edits` on a copy, as uses are found by their tokens and a dialect may read those in its own way.
fn check(
    context: &dyn Fn() -> Context,
    part: Part<'_>,
    edits: &[(Range<usize>, String)],
    must_keep_ir: bool,
) -> Result<(), String> {
    let (mut copy, mut done) = (String::new(), 0);
    for (range, text) in edits {
        copy.extend([&part.text[done..range.start], text]);
        done = range.end;
    }
    let copy = Document::new(copy + &part.text[done..]);
    let [(old_errors, old_ir), (errors, ir)] =
        [part, copy.whole()].map(|part| outcome(&context(), part, must_keep_ir));
    if errors.len() > old_errors.len() {
        let new = errors.iter().find(|error| !old_errors.contains(error)).unwrap_or(&errors[0]);
        return Err(format!("cause an error: {new}"));
    }
    if old_ir.is_some() && old_ir != ir { Err("change what the text means".into()) } else { Ok(()) }
}

/// The errors of `part`, and its IR without locations if that is wanted and all of it can be read.
fn outcome(ctx: &Context, part: Part<'_>, wants_ir: bool) -> (Vec<String>, Option<String>) {
    let mut ir = Ir::new(ctx);
    let (record, emitted) = ctx.capture_diagnostics(|| {
        let mut record = ir.parse_with_recovery(part.source(), MOST_FAILURES);
        record.verify(&ir);
        record
    });
    let all = record.errors.iter().map(|error| error.diagnostic()).chain(&emitted);
    let errors = all.filter(|found| found.severity == Severity::Error);
    let module = record.module.filter(|_| wants_ir && record.errors.is_empty());
    let options = PrintOptions::new().generic(true);
    (
        errors.map(|error| error.message.clone()).collect(),
        module.map(|module| module.print_with(&ir, options)),
    )
}
