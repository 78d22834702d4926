//! What the formats of several ops share.

use ods_runtime::prelude::*;

use super::shape::Few;

/// An optional operand that must be there once its group has been opened.
pub(super) struct Required;

impl Required {
    pub(super) const STARTS: &[&str] = &["%"];

    pub(super) fn parse(parser: &mut OpParser) -> Result<Option<Operand>> {
        parser.operand().map(Some)
    }

    pub(super) fn print(printer: &mut OpPrinter, operand: Option<Value>) {
        printer.values(operand.as_slice());
    }
}

/// An `attr-dict`, for directives that keep declared attributes there by rules of their own.
pub(super) type Entries = Vec<(Name, Attribute)>;

/// Reads a dictionary, if one comes next.
pub(super) fn parse_entries(parser: &mut OpParser) -> Result<Entries> {
    Ok(parser.optional_dictionary()?.as_dictionary(parser.ctx()).unwrap_or_default().to_vec())
}

/// Takes the entry `name` out of `entries`, which `parser` read at `offset`, and checks that it is a `C`.
pub(super) fn take_entry<'c, C: AttrConstraint>(
    parser: &Parser<'c>,
    offset: usize,
    entries: &mut Entries,
    name: &str,
) -> Result<Option<C::View<'c>>> {
    let ctx = parser.ctx();
    let Some(at) = entries.iter().position(|(key, _)| key.as_bytes(ctx) == name.as_bytes()) else {
        return Ok(None);
    };
    let wrong = || parser.error_at(offset, format!("'{name}' must be {}", C::summary()));
    let value = entries.remove(at).1;
    C::view(ctx, value).filter(|_| C::matches(ctx, value)).map(Some).ok_or_else(wrong)
}

/// Prints ` {…}` with `entries` and those that are `added`, if there are any.
pub(super) fn print_entries(
    printer: &mut OpPrinter,
    entries: &[(Name, Attribute)],
    added: impl IntoIterator<Item = (&'static str, Attribute)>,
) {
    let ctx = printer.ctx();
    let added = added.into_iter().map(|(name, value)| (Name::new(ctx, name), value));
    let mut all: Few<_> = entries.iter().copied().chain(added).collect();
    if !all.is_empty() {
        all.sort_by_key(|(name, _)| name.as_bytes(ctx));
        printer.text(" {");
        printer.comma_separated(all, |printer, (name, value)| printer.named_attribute(name, value));
        printer.text("}");
    }
}
