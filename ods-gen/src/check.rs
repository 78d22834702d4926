//! `ods-gen check`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ods_codegen::checked::CheckedOp;
use ods_codegen::diagnostic::Diagnostic;
use ods_codegen::{bind, round_trip};
use serde_json::json;

use crate::report::{self, Origin, Severity};
use crate::rust::{self, Declared, RustFile};
use crate::tablegen::{self, Records};

/// What there is to say of one op, or of the declarations outside all ops.
struct Verdict<'a> {
    op: Option<String>,
    /// The type or attribute, where the text shown would not name it.
    definition: Option<&'a str>,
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
        Verdict {
            op: Some(name),
            warnings,
            notes: findings.notes,
            ..Verdict::outside_ops(checked.errors, origin)
        }
    }

    fn outside_ops(errors: Vec<Diagnostic>, origin: Origin<'a>) -> Self {
        Verdict {
            op: None,
            definition: None,
            origin,
            errors,
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Checks a file, and returns whether it is free of errors.
pub fn run(file: &Path, options: &tablegen::Options, json: bool) -> Result<bool> {
    if crate::source::is_rust(file) {
        show(&rust_verdicts(&rust::read(file)?), json)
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
        let ops = records.of_class("Op").into_iter().map(verdict);
        show(&ops.chain(definition_verdicts(&records)).collect::<Vec<_>>(), json)
    }
}

/// One for each type or attribute whose format has a mistake.
fn definition_verdicts(records: &Records) -> impl Iterator<Item = Verdict<'_>> {
    records.of_class("AttrOrTypeDef").into_iter().filter_map(|def| {
        let format = def.raw("assemblyFormat")?;
        let errors =
            Some(tablegen::format_mistakes(def, format)).filter(|errors| !errors.is_empty())?;
        Some(Verdict {
            definition: Some(def.name),
            ..Verdict::outside_ops(errors, records.origin(def, Some(format)))
        })
    })
}

fn rust_verdicts(files: &[RustFile]) -> Vec<Verdict<'_>> {
    let declared: Vec<_> = files.iter().map(|file| Declared::new(&file.declarations)).collect();
    let dialects = declared.iter().flat_map(|declared| &declared.dialects);
    let strict: Vec<_> = dialects
        .filter(|dialect| dialect.deny_round_trip)
        .map(|dialect| dialect.name.clone())
        .collect();
    let (mut verdicts, mut others) = (Vec::new(), Vec::new());
    for (RustFile { source, .. }, Declared { ops, errors, .. }) in files.iter().zip(declared) {
        for checked in ops {
            let denied = strict.iter().any(|name| checked.op.name.split('.').next() == Some(name));
            let mut verdict = Verdict::new(checked, Origin::Rust(source));
            if denied {
                verdict.errors.append(&mut verdict.warnings);
            }
            verdicts.push(verdict);
        }
        others.extend(
            (!errors.is_empty()).then(|| Verdict::outside_ops(errors, Origin::Rust(source))),
        );
    }
    verdicts.extend(others);
    verdicts
}

fn show(verdicts: &[Verdict], json: bool) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    let mut totals = [0; 3];
    for Verdict { op, definition, origin, errors, warnings, notes } in verdicts {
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
                    report::snippet(diagnostic, severity, op.as_deref().or(*definition), origin)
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
