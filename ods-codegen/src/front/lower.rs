//! Turns a draft into the model, and checks all that lies outside the format.

use ods_format::diagnostic::Code;
use ods_tokens::is_keyword;
use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use super::draft::Draft;
use super::traits::add_trait;
use crate::Mistake;
use crate::model::{Op, Read};

pub(super) fn lower(draft: Draft) -> Read<Op> {
    let Draft { ident, vis, attrs, options, fields, errors, incomplete } = draft;
    let mut op = Op::new(ident, options.name.as_ref().map(LitStr::value).unwrap_or_default());
    (op.vis, op.attrs, op.hooks) = (vis, attrs, options.hooks);
    (op.interfaces, op.patterns, op.rules) = (options.interfaces, options.patterns, options.rules);
    op.stubs = options.stubs;
    op.declaration.infers = op.hooks.infer.is_some();
    op.declaration.allow = options.allow.iter().map(Ident::to_string).collect();
    op.effects = options.effects.into_iter().map(|effect| (None, effect)).collect();
    op.name_span = options.name.as_ref().map_or(op.name_span, LitStr::span);
    op.handle = options.handle.unwrap_or(op.handle);
    op.krate = options.krate.unwrap_or(op.krate);
    op.default_dialect = options.default_dialect.map(|name| name.value());
    op.format_span = options.format.as_ref().map_or(op.format_span, LitStr::span);
    op.declaration.format = options.format.map(|format| format.value());

    let mut lowering = Lowering { op, errors, incomplete };
    lowering.name_is_valid(options.name.is_some());
    lowering.has_one_syntax();
    lowering.errors.extend(options.allow.iter().filter_map(unknown_waiver));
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
    lowering.add_flow(&options.flow);
    lowering.settle_lengths();
    lowering.keep_segment_sizes();
    Read { item: lowering.op, errors: lowering.errors, is_incomplete: lowering.incomplete }
}

/// The mistake of naming something in `allow(…)` that is no warning.
pub(super) fn unknown_waiver(name: &Ident) -> Option<Mistake> {
    let error = ods_format::diagnostic::unknown_waiver(&name.to_string())?;
    Some(Mistake::at(name.span(), error))
}

pub(super) struct Lowering {
    pub op: Op,
    pub errors: Vec<Mistake>,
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
        self.errors.push(Mistake::new(code, message).on(site).help(help));
    }

    fn name_is_valid(&mut self, given: bool) {
        let (Op { ident, name_span, .. }, name) = (&self.op, &self.op.name);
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
                (Some(_), true, _) | (Some(_), _, true) => (
                    self.op.format_span,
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
}
