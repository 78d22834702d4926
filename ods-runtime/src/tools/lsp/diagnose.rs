//! The errors, warnings and remarks of a document.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Uri};

use super::document::Part;
use super::{MOST_FAILURES, surviving};
use crate::{Context, Diagnostic, Ir, Severity};

/// How many bytes of a message are sent. One may quote a type or an attribute of any size.
const LONGEST_MESSAGE: usize = 4000;

/// All that reading and verifying `part` has to say, in the order of the text.
pub(super) fn part(
    context: &dyn Fn() -> Context,
    part: Part<'_>,
    uri: &Uri,
) -> Vec<lsp_types::Diagnostic> {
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
    found.extend(outcome.err().map(|message| lsp_types::Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        ..lsp_types::Diagnostic::new_simple(part.range(0..0), message)
    }));
    found.sort_by_key(|diagnostic| diagnostic.range.start);
    found
}

fn translated(
    ctx: &Context,
    part: Part<'_>,
    uri: &Uri,
    diagnostic: &Diagnostic,
) -> lsp_types::Diagnostic {
    let text = |Diagnostic { message, .. }: &Diagnostic| {
        message[..message.floor_char_boundary(LONGEST_MESSAGE)].to_owned()
    };
    let range = part.token_at(ctx, diagnostic.location).unwrap_or_else(|| part.range(0..0));
    let notes = diagnostic.notes.iter().map(|note| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), part.token_at(ctx, note.location).unwrap_or(range)),
        message: text(note),
    });
    lsp_types::Diagnostic {
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Remark | Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        related_information: (!diagnostic.notes.is_empty()).then(|| notes.collect()),
        ..lsp_types::Diagnostic::new_simple(range, text(diagnostic))
    }
}
