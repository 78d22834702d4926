//! Has `ods-format` judge the format of what was read, and adds the rules that only Rust has.

mod rules;

pub(crate) use rules::rules;

use std::collections::HashSet;

use ods_format::checked::{ArgumentKind, ElementKind, Format, Requirement};
use ods_format::diagnostic::{Code, Diagnostic};
use ods_format::model::{Declaration, Fact};
use ods_format::round_trip::{Findings, Outline};
use proc_macro2::Span;
use syn::spanned::Spanned;

use crate::Mistake;
use crate::model::{AttrOrType, Op, Read};
use crate::rust::float_within;

/// An op, a type or an attribute, and the outcome of checking it.
pub struct Checked<T> {
    /// After errors it is as complete as could be made out, which is enough for a stub.
    pub item: T,
    /// Its format, if it has one and there are no errors.
    pub format: Option<Format>,
    /// Every independent mistake.
    pub errors: Vec<Mistake>,
    /// What may not read back.
    pub findings: Findings,
    /// How the short form of a type or an attribute with such a format looks from outside.
    pub outline: Option<Outline>,
    /// Where the format is written, which is the place of the findings.
    pub format_span: Span,
    /// The rules that only rustc can decide, each with the mistake of breaking it.
    pub(crate) obligations: Vec<(Requirement, Mistake)>,
    /// Whether its `define_ops!` has errors elsewhere, from which a warning about it may follow.
    pub(crate) is_beside_errors: bool,
}

impl<T> Checked<T> {
    /// The item's `name`, or nothing if that may be at fault: its dialect then makes no second complaint.
    pub(crate) fn valid_name<'n>(&self, name: &'n str) -> &'n str {
        if self.errors.iter().any(|error| error.diagnostic.code == Code::BadName) {
            ""
        } else {
            name
        }
    }
}

/// Checks an op.
pub fn op(read: Read<Op>) -> Checked<Op> {
    let promises = promises_to_build(&read.item);
    let (declaration, span) = (read.item.declaration.clone(), read.item.format_span);
    let mut checked = format(read, &declaration, span);
    checked.obligations.splice(..0, promises);
    checked
}

/// Checks a type or an attribute.
pub fn attr_or_type(read: Read<AttrOrType>) -> Checked<AttrOrType> {
    let (declaration, span) = (read.item.declaration(), read.item.format_span);
    let mut checked = format(read, &declaration, span);
    for (float, mistake) in floats_in_format(&checked) {
        if !checked.item.floats.iter().any(|(known, _)| *known == float) {
            checked.item.floats.push((float, mistake.clone()));
        }
        checked.errors.push(mistake);
        (checked.format, checked.findings, checked.outline) = Default::default();
    }
    checked
}

/// The parameters that the format itself would have to read as Rust's floats. A directive may do as it likes.
fn floats_in_format(checked: &Checked<AttrOrType>) -> Vec<(syn::Ident, Mistake)> {
    let mut floats = Vec::new();
    let Some(format) = &checked.format else { return floats };
    format.walk(|element| {
        let ElementKind::Attribute { index, .. } = element.kind else { return };
        let Some(float) = float_within(&checked.item.params[index].ty) else { return };
        let message =
            format!("a parameter cannot be an `{float}`, which has neither `Eq` nor `Hash`");
        let help =
            "write `Float`, which `Float::new(FloatFormat::F64, x)` makes and `to_f64` reads";
        floats.push((
            float.clone(),
            Mistake::new(Code::FieldType, message).on(float.span()).help(help),
        ));
    });
    floats
}

/// Checks the ops of one `define_ops!`. Its errors are then all those of the macro, each once.
pub fn family(read: Read<Vec<Read<Op>>>) -> Read<Vec<Checked<Op>>> {
    let Read { item: ops, mut errors, is_incomplete } = read;
    let mut ops: Vec<_> = ops.into_iter().map(op).collect();
    // A mistake in a class comes with each of its ops.
    let mut seen = HashSet::new();
    let is_new =
        |error: &&Mistake| seen.insert((error.diagnostic.render(), format!("{:?}", error.site)));
    errors.extend(ops.iter().flat_map(|op| &op.errors).filter(is_new).cloned());
    ops.iter_mut().for_each(|op| op.is_beside_errors = !errors.is_empty());
    Read { item: ops, errors, is_incomplete }
}

fn format<T>(read: Read<T>, declaration: &Declaration, format_span: Span) -> Checked<T> {
    let Read { item, mut errors, is_incomplete } = read;
    let text = declaration.format_text();
    let outcome = if is_incomplete {
        // Binding would blame the format for what was lost, but its syntax can still be judged.
        ods_format::Outcome { errors: ods_format::syntax::parse(text).errors, ..Default::default() }
    } else {
        ods_format::check(declaration)
    };
    let place = |error: Diagnostic| Mistake::at(format_span, error.in_format(text));
    let not_rust = outcome.format.iter().flat_map(custom_directives_are_rust);
    errors.extend(outcome.errors.into_iter().chain(not_rust).map(place));
    let obligations = outcome.obligations.into_iter();
    let obligations = obligations.map(|known| (known.requirement, place(known.error))).collect();
    let (format, findings, outline) = if errors.is_empty() {
        (outcome.format, outcome.findings, outcome.outline)
    } else {
        Default::default()
    };
    Checked {
        item,
        format,
        errors,
        findings,
        outline,
        format_span,
        obligations,
        is_beside_errors: false,
    }
}

/// The values that say `buildable`, which rustc must confirm.
fn promises_to_build(op: &Op) -> Vec<(Requirement, Mistake)> {
    let promised =
        op.slots().filter(|&slot| op.value(slot).is_some_and(|value| value.buildable == Fact::Yes));
    let promise = |slot| {
        let field = op.rust(slot);
        let message = format!(
            "the constraint of {} `{}` cannot build its type",
            op.kind_of(slot),
            field.ident
        );
        let error = Mistake::new(Code::FieldMarker, message).on(field.constraint.span());
        (
            Requirement::Buildable(slot),
            error.help("remove `buildable`, or give the constraint a `BUILD`"),
        )
    };
    promised.map(promise).collect()
}

fn custom_directives_are_rust(format: &Format) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    format.walk(|element| {
        if let ElementKind::Implied(function) = &element.kind
            && !function.name.is_empty()
            && syn::parse_str::<syn::Ident>(&function.name).is_err()
        {
            let message = format!("`{}` cannot be the name of a Rust function", function.name);
            errors.push(Diagnostic::new(Code::CustomNotRust, message).at(element.span).help("name a function in scope"));
        }
        let ElementKind::Custom(custom) = &element.kind else { return };
        if syn::parse_str::<syn::Ident>(&custom.name).is_err() && custom.name != "Self" {
            let message = format!("`{}` cannot be the name of a Rust type", custom.name);
            let help = "name a type in scope that has `parse` and `print` functions";
            errors.push(Diagnostic::new(Code::CustomNotRust, message).at(element.span).help(help));
        }
        for argument in &custom.arguments {
            if matches!(&argument.kind, ArgumentKind::Code(code) if !is_expression(code)) {
                let message = "this string is not a Rust expression of at most 200 bytes";
                let help = "the code between the quotes is passed to the directive, as in \"true\" or \"Kind::Low\"";
                errors.push(Diagnostic::new(Code::CustomNotRust, message).at(argument.span).help(help));
            }
        }
    });
    errors
}

/// Whether a string in a format is Rust. Its length bounds how deeply syn recurses, on the compiler's stack.
fn is_expression(code: &str) -> bool {
    code.len() <= 200 && syn::parse_str::<syn::Expr>(code).is_ok()
}
