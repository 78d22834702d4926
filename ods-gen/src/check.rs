//! `ods-gen check`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ods_codegen::Mistake;
use ods_codegen::check::Checked;
use ods_codegen::model::Op;
use ods_format::diagnostic::Diagnostic;
use ods_format::round_trip::Findings;
use serde_json::json;

use crate::report::{self, Origin, Severity};
use crate::rust::{self, Declared, RustFile};
use crate::source::Source;
use crate::tablegen::{self, Record, Records};

/// Diagnostics, each with where it points.
type Placed<'a> = Vec<(Diagnostic, Origin<'a>)>;

/// What there is to say of one op, or of the declarations outside all ops.
#[derive(Default)]
struct Verdict<'a> {
    op: Option<String>,
    /// The type or attribute, where the text shown would not name it.
    definition: Option<&'a str>,
    errors: Placed<'a>,
    warnings: Placed<'a>,
    notes: Placed<'a>,
}

impl<'a> Verdict<'a> {
    /// The `findings` of a format at `origin`, less those that only rustc could confirm.
    fn of_findings(findings: Findings, origin: &Origin<'a>) -> Self {
        let certain = findings.warnings.into_iter().filter(|finding| finding.only_if.is_empty());
        Verdict {
            warnings: certain.map(|finding| (finding.diagnostic, origin.clone())).collect(),
            notes: findings.notes.into_iter().map(|note| (note, origin.clone())).collect(),
            ..Verdict::default()
        }
    }

    fn of_record(records: &'a Records, record: Record<'a>) -> Self {
        let is_op = record.is("Op");
        let declaration =
            if is_op { tablegen::lower_op(record).op } else { tablegen::lower_definition(record) };
        let outcome = ods_format::check(&declaration);
        let origin = records.origin(record, declaration.format.as_deref());
        let errors = outcome.errors.into_iter().map(|error| (error, origin.clone())).collect();
        match is_op {
            true => Verdict {
                op: Some(declaration.name),
                errors,
                ..Self::of_findings(outcome.findings, &origin)
            },
            false => Verdict { definition: Some(record.name), errors, ..Verdict::default() },
        }
    }

    fn of_rust_op(checked: Checked<Op>, source: &'a Source) -> Self {
        let Op { declaration, ident, .. } = checked.item;
        let name = if declaration.name.is_empty() { ident.to_string() } else { declaration.name };
        let origin = Origin::Rust(source, checked.format_span.byte_range());
        let errors = placed(checked.errors, source);
        Verdict { op: Some(name), errors, ..Self::of_findings(checked.findings, &origin) }
    }
}

fn placed(errors: Vec<Mistake>, source: &Source) -> Placed<'_> {
    let place = |error: Mistake| (error.diagnostic, Origin::Rust(source, error.site.byte_range()));
    errors.into_iter().map(place).collect()
}

/// Checks a file, and returns whether it is free of errors.
pub fn run(file: &Path, options: &tablegen::Options, json: bool) -> Result<bool> {
    if crate::source::is_rust(file) {
        return show(&rust_verdicts(&rust::read(file)?), json);
    }
    let records = Records::load(file, options)?;
    let declared = ["Op", "AttrOrTypeDef"].into_iter().flat_map(|class| records.of_class(class));
    let verdicts = declared.map(|record| Verdict::of_record(&records, record));
    let has_news = |verdict: &Verdict| verdict.op.is_some() || !verdict.errors.is_empty();
    show(&verdicts.filter(has_news).collect::<Vec<_>>(), json)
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
            let denied =
                strict.iter().any(|name| checked.item.name.split('.').next() == Some(name));
            let mut verdict = Verdict::of_rust_op(checked, source);
            if denied {
                verdict.errors.append(&mut verdict.warnings);
            }
            verdicts.push(verdict);
        }
        others.extend(
            (!errors.is_empty())
                .then(|| Verdict { errors: placed(errors, source), ..Verdict::default() }),
        );
    }
    verdicts.extend(others);
    verdicts
}

fn show(verdicts: &[Verdict], json: bool) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    let mut totals = [0; 3];
    for Verdict { op, definition, errors, warnings, notes } in verdicts {
        let kinds =
            [(errors, Severity::Error), (warnings, Severity::Warning), (notes, Severity::Note)];
        for (total, (list, _)) in totals.iter_mut().zip(kinds) {
            *total += list.len();
        }
        if json {
            let [errors, warnings, notes] = kinds.map(|(list, _)| {
                list.iter().map(|(found, origin)| report::json(found, origin)).collect::<Vec<_>>()
            });
            writeln!(
                out,
                "{}",
                json!({"op": op, "errors": errors, "warnings": warnings, "notes": notes})
            )?;
            continue;
        }
        for (list, severity) in kinds {
            for (diagnostic, origin) in list {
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
