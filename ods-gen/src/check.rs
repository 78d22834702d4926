//! `ods-gen check`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ods_codegen::checked::CheckedOp;
use ods_codegen::diagnostic::Diagnostic;
use ods_codegen::{bind, round_trip};
use serde_json::json;

use crate::report::{self, Origin, Severity};
use crate::rust_file::{self, Declared};
use crate::source::Source;
use crate::tablegen::{self, Records};

/// What there is to say of one op, or of the declarations outside all ops.
struct Verdict<'a> {
    op: Option<String>,
    origin: Origin<'a>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
}

impl<'a> Verdict<'a> {
    fn new(checked: CheckedOp, origin: Origin<'a>) -> Self {
        let findings = checked
            .format
            .map(|format| round_trip::analyse(&checked.op, &format))
            .unwrap_or_default();
        let certain = findings.warnings.into_iter().filter(|finding| finding.only_if.is_empty());
        let name =
            if checked.op.name.is_empty() { checked.op.ident.to_string() } else { checked.op.name };
        let warnings = certain.map(|finding| finding.diagnostic).collect();
        Verdict { op: Some(name), origin, errors: checked.errors, warnings, notes: findings.notes }
    }
}

/// Checks a file, and returns whether it is free of errors.
pub fn run(file: &Path, options: &tablegen::Options, json: bool) -> Result<bool> {
    if crate::source::is_rust(file) {
        let source = Source::read(file)?;
        show(&rust_verdicts(&source)?, json)
    } else {
        let records = Records::load(file, options)?;
        let verdict = |record| {
            let checked = bind::check(tablegen::lower_op(record).op);
            let origin = records
                .origin(record, checked.op.format.as_ref().map(|format| format.text.as_str()));
            let mut verdict = Verdict::new(checked, origin);
            // TableGen has no way to waive a warning.
            for help in verdict.warnings.iter_mut().filter_map(|warning| warning.help.as_mut()) {
                help.truncate(help.rfind('\n').unwrap_or(help.len()));
            }
            verdict
        };
        show(&records.of_class("Op").into_iter().map(verdict).collect::<Vec<_>>(), json)
    }
}

fn rust_verdicts(source: &Source) -> Result<Vec<Verdict<'_>>> {
    let Declared { ops, dialects, errors } = Declared::new(&rust_file::declarations(source)?);
    let mut verdicts = Vec::new();
    for checked in ops {
        let prefix = checked.op.name.split('.').next().unwrap_or_default();
        let denied =
            dialects.iter().any(|dialect| dialect.name == prefix && dialect.deny_round_trip);
        let mut verdict = Verdict::new(checked, Origin::Rust(source));
        if denied {
            verdict.errors.append(&mut verdict.warnings);
        }
        verdicts.push(verdict);
    }
    if !errors.is_empty() {
        verdicts.push(Verdict {
            op: None,
            origin: Origin::Rust(source),
            errors,
            warnings: Vec::new(),
            notes: Vec::new(),
        });
    }
    Ok(verdicts)
}

fn show(verdicts: &[Verdict], json: bool) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    let mut totals = [0; 3];
    for Verdict { op, origin, errors, warnings, notes } in verdicts {
        let kinds =
            [(errors, Severity::Error), (warnings, Severity::Warning), (notes, Severity::Note)];
        for (total, (list, _)) in totals.iter_mut().zip(kinds) {
            *total += list.len();
        }
        if json {
            let [errors, warnings, notes] = kinds.map(|(list, _)| {
                list.iter().map(|found| report::json(found, origin)).collect::<Vec<_>>()
            });
            writeln!(
                out,
                "{}",
                json!({"op": op, "errors": errors, "warnings": warnings, "notes": notes})
            )?;
            continue;
        }
        for (list, severity) in kinds {
            for diagnostic in list {
                writeln!(
                    out,
                    "{}\n",
                    report::snippet(diagnostic, severity, op.as_deref(), origin)
                )?;
            }
        }
    }
    if !json {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let ops = count(verdicts.iter().filter(|verdict| verdict.op.is_some()).count(), "op");
        writeln!(
            out,
            "checked {ops}: {}, {}, {}",
            count(totals[0], "error"),
            count(totals[1], "warning"),
            count(totals[2], "note")
        )?;
    }
    Ok(totals[0] == 0)
}
