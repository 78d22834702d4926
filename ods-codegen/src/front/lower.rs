//! Turns a draft into the model, and checks all that lies outside the format.

use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use super::draft::Draft;
use super::tokens::{NOT_AN_EXPRESSION, is_expression};
use super::traits::add_trait;
use crate::checked::{ArgumentKind, CheckedOp, ElementKind, Format, Obligation};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::is_keyword;
use crate::model::{FormatString, Op};

pub(super) fn lower(draft: Draft) -> CheckedOp {
    let Draft { ident, vis, attrs, options, fields, errors, incomplete } = draft;
    let mut op = Op::new(ident, options.name.as_ref().map(LitStr::value).unwrap_or_default());
    (op.vis, op.attrs, op.hooks) = (vis, attrs, options.hooks);
    (op.interfaces, op.patterns, op.allow) = (options.interfaces, options.patterns, options.allow);
    op.effects = options.effects.into_iter().map(|effect| (None, effect)).collect();
    op.name_span = options.name.as_ref().map_or(op.name_span, LitStr::span);
    op.handle = options.handle.unwrap_or(op.handle);
    op.krate = options.krate.unwrap_or(op.krate);
    op.default_dialect = options.default_dialect.map(|name| name.value());
    op.format =
        options.format.map(|format| FormatString { text: format.value(), span: format.span() });

    let mut lowering = Lowering { op, errors, obligations: Vec::new(), incomplete };
    lowering.name_is_valid(options.name.is_some());
    lowering.has_one_syntax();
    lowering.errors.extend(lowering.op.allow.iter().filter_map(crate::round_trip::unknown_waiver));
    lowering.add_fields(fields, options.rename_all);
    lowering.only_the_last_is_a_list();
    let lost_field = lowering.incomplete;
    for tokens in &options.traits {
        if let Err(error) = add_trait(&mut lowering.op, tokens) {
            // The trait may name the very field that was lost.
            lowering.errors.extend((!lost_field).then_some(error));
            lowering.incomplete = true;
        }
    }
    lowering.keep_segment_sizes();
    lowering.finish()
}

pub(super) struct Lowering {
    pub op: Op,
    errors: Vec<Diagnostic>,
    pub obligations: Vec<Obligation>,
    pub incomplete: bool,
}

impl Lowering {
    pub(super) fn error(
        &mut self,
        code: Code,
        site: proc_macro2::Span,
        message: String,
        help: impl Into<String>,
    ) {
        self.errors.push(Diagnostic::new(code, message).on(site).help(help));
    }

    fn name_is_valid(&mut self, given: bool) {
        let Op { name, ident, name_span, .. } = &self.op;
        let has_prefix = name
            .split_once('.')
            .is_some_and(|(dialect, rest)| is_keyword(dialect) && !rest.is_empty());
        let has_syntax = self.op.format.is_some() || self.op.hooks.parse.is_some();
        let example = heck::ToSnakeCase::to_snake_case(ident.unraw().to_string().as_str());
        let (message, help) = match () {
            () if !given && self.incomplete => return,
            () if !given => (
                format!("op `{ident}` has no name"),
                format!("give it one, such as `name = \"dialect.{example}\"`"),
            ),
            () if !has_prefix => (
                format!("`{name}` does not start with the name of a dialect"),
                format!("write `dialect.{example}`, with your dialect's name"),
            ),
            () if has_syntax && !is_keyword(name) => (
                format!(
                    "`{name}` cannot be written without quotes, so its syntax could never be read"
                ),
                "use only letters, digits, `_`, `$` and `.`".to_owned(),
            ),
            () => return,
        };
        self.error(Code::BadName, *name_span, message, help);
    }

    fn has_one_syntax(&mut self) {
        let (hooks, site) = (&self.op.hooks, self.op.ident.span());
        let (site, message, help) =
            match (&self.op.format, hooks.parse.is_some(), hooks.print.is_some()) {
                (Some(format), true, _) | (Some(format), _, true) => (
                    format.span,
                    "an op has either a `format` or `parse` and `print`",
                    "remove one; to hand-write only a part, use a `custom<Name>(...)` directive",
                ),
                (None, true, false) if !self.incomplete => {
                    (site, "`parse` is given without `print`", "add `print = function`")
                }
                (None, false, true) if !self.incomplete => {
                    (site, "`print` is given without `parse`", "add `parse = function`")
                }
                _ => return,
            };
        self.error(Code::ConflictingOptions, site, message.to_owned(), help);
    }

    fn finish(self) -> CheckedOp {
        let Lowering { op, mut errors, mut obligations, incomplete } = self;
        if incomplete {
            // Binding would blame the format for what was lost, but its syntax can still be judged.
            if let Some(format) = &op.format {
                errors.extend(
                    crate::format::parse(&format.text)
                        .errors
                        .into_iter()
                        .map(|error| error.in_format(format)),
                );
            }
            return CheckedOp { op, format: None, errors, obligations };
        }
        let checked = crate::bind::check(op);
        errors.extend(checked.errors);
        obligations.extend(checked.obligations);
        if let (Some(format), Some(source)) = (&checked.format, &checked.op.format) {
            errors.extend(
                custom_directives_are_rust(format).into_iter().map(|error| error.in_format(source)),
            );
        }
        CheckedOp {
            format: checked.format.filter(|_| errors.is_empty()),
            errors,
            obligations,
            op: checked.op,
        }
    }
}

fn custom_directives_are_rust(format: &Format) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    format.walk(|element| {
        let ElementKind::Custom(custom) = &element.kind else { return };
        if syn::parse_str::<Ident>(&custom.name).is_err() && custom.name != "Self" {
            let error = Diagnostic::new(Code::CustomNotRust, format!("`{}` cannot be the name of a Rust type", custom.name));
            errors.push(error.at(element.span).help("name a type in scope that has `parse` and `print` functions"));
        }
        for argument in &custom.arguments {
            if matches!(&argument.kind, ArgumentKind::Code(code) if !is_expression(code)) {
                let error = Diagnostic::new(Code::CustomNotRust, NOT_AN_EXPRESSION);
                errors.push(error.at(argument.span).help("the code between the quotes is passed to the directive, as in \"true\" or \"Kind::Low\""));
            }
        }
    });
    errors
}
