//! The errors, warnings and remarks of a document.

use lsp_types::DiagnosticSeverity;
use serde_json::{Value, json};

use super::document::Part;
use super::{MOST_FAILURES, surviving};
use crate::{Context, Diagnostic, Ir, Severity};

/// How many bytes of a message are sent. One may quote a type or an attribute of any size.
const LONGEST_MESSAGE: usize = 4000;

/// All that reading and verifying `part` has to say, in the order of the text.
pub(super) fn part(context: &dyn Fn() -> Context, part: Part<'_>, uri: &str) -> Vec<Value> {
    let mut found = Vec::new();
    let outcome = surviving(|| {
        let ctx = context();
        let mut ir = Ir::new(&ctx);
        let mut add = |diagnostic: &Diagnostic| found.push(translated(&ctx, part, uri, diagnostic));
        let (mut record, warnings) =
            ctx.capture_diagnostics(|| ir.parse_with_recovery(part.source(), MOST_FAILURES));
        record.errors.iter().map(|error| error.diagnostic()).chain(&warnings).for_each(&mut add);
        ctx.capture_diagnostics(|| record.verify(&ir)).1.iter().for_each(add);
    });
    found.extend(outcome.err().map(|message| {
        json!({ "range": part.range(0..0), "severity": DiagnosticSeverity::ERROR, "message": message })
    }));
    found.sort_by_key(|found| {
        ["line", "character"].map(|key| found["range"]["start"][key].as_u64())
    });
    found
}

fn translated(ctx: &Context, part: Part<'_>, uri: &str, diagnostic: &Diagnostic) -> Value {
    let text = |Diagnostic { message, .. }: &Diagnostic| {
        message[..message.floor_char_boundary(LONGEST_MESSAGE)].to_owned()
    };
    let range = part.token_at(ctx, diagnostic.location).unwrap_or_else(|| part.range(0..0));
    let notes = diagnostic.notes.iter().map(|note| {
        let range = part.token_at(ctx, note.location).unwrap_or(range);
        json!({ "location": { "uri": uri, "range": range }, "message": text(note) })
    });
    let severity = match diagnostic.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Remark | Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    let mut sent = json!({ "range": range, "severity": severity, "message": text(diagnostic) });
    if !diagnostic.notes.is_empty() {
        sent["relatedInformation"] = notes.collect();
    }
    sent
}
