//! `ods-gen check`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ods_codegen::Mistake;
use ods_codegen::check::Checked;
use ods_format::diagnostic::Diagnostic;
use ods_format::model::Family;
use ods_format::round_trip::Findings;
use serde_json::json;

use crate::report::{self, Origin, Severity};
use crate::rust::{self, Declared, RustFile, Syntaxes};
use crate::source::Source;
use crate::tablegen::{self, Record, Records};

/// Diagnostics, each with where it points.
type Placed<'a> = Vec<(Diagnostic, Origin<'a>)>;

/// What there is to say of one op, type or attribute, or of the declarations outside them all.
#[derive(Default)]
struct Verdict<'a> {
    /// What it is, and its name in the IR without a sigil.
    subject: Option<(Family, String)>,
    errors: Placed<'a>,
    warnings: Placed<'a>,
    notes: Placed<'a>,
}

impl<'a> Verdict<'a> {
    /// The `findings` of a format at `origin`, less those that only rustc could confirm.
    fn of_findings(findings: Findings, origin: &Origin<'a>) -> Self {
        let certain = findings.warnings.into_iter().filter(|finding| finding.is_certain());
        Verdict {
            warnings: certain.map(|finding| (finding.diagnostic, origin.clone())).collect(),
            notes: findings.notes.into_iter().map(|note| (note, origin.clone())).collect(),
            ..Verdict::default()
        }
    }

    fn of_record(records: &'a Records, record: Record<'a>) -> Self {
        let declaration = match record.is("Op") {
            true => tablegen::lower_op(record).op,
            false => tablegen::lower_definition(record),
        };
        let outcome = ods_format::check(&declaration);
        let origin = records.origin(record, declaration.format.as_deref());
        let errors = outcome.errors.into_iter().map(|error| (error, origin.clone())).collect();
        // A definition without a mnemonic has no name in the IR.
        let name =
            if declaration.name.ends_with('.') { record.name.to_owned() } else { declaration.name };
        let subject = Some((declaration.family, name));
        Verdict { subject, errors, ..Self::of_findings(outcome.findings, &origin) }
    }

    fn of_rust<T>(subject: (Family, String), checked: Checked<T>, source: &'a Source) -> Self {
        let origin = Origin::Rust(source, checked.format_span.byte_range());
        let errors = placed(checked.errors, source);
        Verdict { subject: Some(subject), errors, ..Self::of_findings(checked.findings, &origin) }
    }

    /// The subject's name with its sigil, if it is of this `family`.
    fn name(&self, family: Family) -> Option<String> {
        let (_, name) = self.subject.as_ref().filter(|subject| subject.0 == family)?;
        Some(format!("{}{name}", family.sigil()))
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
    // MLIR's own types and attributes come with any file that includes them, and are no news.
    let is_users = |record: &Record| {
        record.is("Op") || record.dialect_name() != "builtin" || records.is_in_root(*record)
    };
    let verdicts = declared.filter(is_users).map(|record| Verdict::of_record(&records, record));
    show(&verdicts.collect::<Vec<_>>(), json)
}

fn rust_verdicts(files: &[RustFile]) -> Vec<Verdict<'_>> {
    let syntaxes = Syntaxes::new(files.iter().flat_map(|file| &file.declarations));
    let declared: Vec<_> =
        files.iter().map(|file| Declared::resolved(&file.declarations, Some(&syntaxes))).collect();
    let dialects = declared.iter().flat_map(|declared| &declared.dialects);
    let strict: Vec<_> = dialects
        .filter(|dialect| dialect.deny_round_trip)
        .map(|dialect| dialect.name.clone())
        .collect();
    let subject = |family, name: &str, ident: &syn::Ident| {
        (family, if name.is_empty() { ident.to_string() } else { name.to_owned() })
    };
    let (mut verdicts, mut others) = (Vec::new(), Vec::new());
    for (RustFile { source, .. }, Declared { ops, definitions, errors, .. }) in
        files.iter().zip(declared)
    {
        for op in ops {
            verdicts.push(Verdict::of_rust(
                subject(Family::Op, &op.item.name, &op.item.ident),
                op,
                source,
            ));
        }
        for def in definitions {
            let subject = subject(def.item.family, &def.item.name, &def.item.ident);
            verdicts.push(Verdict::of_rust(subject, def, source));
        }
        others.extend(
            (!errors.is_empty())
                .then(|| Verdict { errors: placed(errors, source), ..Verdict::default() }),
        );
    }
    for Verdict { subject, errors, warnings, .. } in &mut verdicts {
        let dialect = subject.as_ref().and_then(|(_, name)| name.split('.').next());
        if strict.iter().any(|name| Some(name.as_str()) == dialect) {
            errors.append(warnings);
        }
    }
    verdicts.extend(others);
    verdicts
}

fn show(verdicts: &[Verdict], json: bool) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    let mut totals = [0; 3];
    for verdict @ Verdict { errors, warnings, notes, .. } in verdicts {
        let [op, ty, attr] =
            [Family::Op, Family::Type, Family::Attr].map(|family| verdict.name(family));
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
                json!({"op": op, "type": ty, "attr": attr, "errors": errors, "warnings": warnings, "notes": notes})
            )?;
            continue;
        }
        for (list, severity) in kinds {
            for (diagnostic, origin) in list {
                writeln!(
                    out,
                    "{}\n",
                    report::snippet(
                        diagnostic,
                        severity,
                        op.as_deref().or(ty.as_deref()).or(attr.as_deref()),
                        origin
                    )
                )?;
            }
        }
    }
    if !json {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let of_family = |family: Family| {
            let number = verdicts.iter().filter(|verdict| verdict.name(family).is_some()).count();
            (number > 0 || family == Family::Op).then(|| count(number, family.bare_noun()))
        };
        let checked: Vec<_> =
            [Family::Op, Family::Type, Family::Attr].into_iter().filter_map(of_family).collect();
        writeln!(
            out,
            "checked {}: {}, {}, {}",
            checked.join(", "),
            count(totals[0], "error"),
            count(totals[1], "warning"),
            count(totals[2], "note")
        )?;
    }
    Ok(totals[0] == 0)
}
