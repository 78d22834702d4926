//! The lists of keys and values that the attributes of `dlti` hold.

use std::collections::HashSet;

use ods_runtime::prelude::*;
use ods_runtime::{Element, Replacements};

use super::DataLayoutEntry;

/// What an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryKey {
    /// A type.
    Type(Type),
    /// Something with a name, such as `dlti.endianness`.
    Name(Name),
}

impl EntryKey {
    /// Its text, for a message.
    pub(super) fn text(self, ctx: &Context) -> String {
        match self {
            Self::Type(ty) => ty.display(ctx).to_string(),
            Self::Name(name) => format!("\"{}\"", name.as_str(ctx)),
        }
    }
}

impl Parameter for EntryKey {
    const SYNTAX: Syntax = Syntax::ANY_ATTRIBUTE;

    fn parse(parser: &mut Parser) -> Result<Self> {
        match parser.token() {
            Token::String => Name::parse(parser).map(Self::Name),
            _ if parser.at_type() => parser.ty().map(Self::Type),
            _ => Err(parser.expected("a type or a string")),
        }
    }

    fn is_next(parser: &Parser) -> bool {
        parser.token() == Token::String || parser.at_type()
    }

    fn print(&self, printer: &mut Printer) {
        match self {
            Self::Type(ty) => printer.ty(*ty),
            Self::Name(name) => name.print(printer),
        }
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        if let Self::Type(ty) = self {
            ty.for_each_part(visit);
        }
    }

    fn replace_parts(&mut self, parts: &mut Replacements) {
        if let Self::Type(ty) = self {
            ty.replace_parts(parts);
        }
    }
}

/// Entries, written `<key = value, …>`. A `#dlti.dl_entry` is read in place of any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entries(pub Vec<DataLayoutEntry>);

impl Entries {
    /// The value under `key`.
    pub fn get(&self, key: EntryKey) -> Option<Attribute> {
        self.0.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    pub(super) fn check(&self, ctx: &Context) -> Result {
        if self.get(EntryKey::Name(Name::new(ctx, ""))).is_some() {
            return Err(Error::message("the key of an entry cannot be empty"));
        }
        self.check_unique(ctx)
    }

    pub(super) fn check_unique(&self, ctx: &Context) -> Result {
        let mut seen = HashSet::new();
        match self.0.iter().find(|entry| !seen.insert(entry.key)) {
            Some(entry) => {
                Err(Error::message(format!("the key `{}` is given twice", entry.key.text(ctx))))
            }
            None => Ok(()),
        }
    }

    /// Checks that there are entries, and that none is about a type.
    pub(super) fn check_named(&self, owner: &str) -> Result {
        if self.0.is_empty() || self.0.iter().any(|entry| matches!(entry.key, EntryKey::Type(_))) {
            return Err(Error::message(format!(
                "{owner} needs one or more entries, whose keys are strings"
            )));
        }
        Ok(())
    }
}

impl Parameter for Entries {
    const SYNTAX: Syntax = Syntax::starts_with(&["<"]);

    fn parse(parser: &mut Parser) -> Result<Self> {
        let mut entries = Vec::new();
        parser.delimited(Token::Less, Token::Greater, |parser| {
            entries.push(if parser.token() == Token::Hash {
                Parameter::parse(parser)?
            } else {
                let key = EntryKey::parse(parser)?;
                parser.expect(Token::Equal)?;
                DataLayoutEntry { key, value: parser.attribute()? }
            });
            Ok(())
        })?;
        Ok(Self(entries))
    }

    fn is_next(parser: &Parser) -> bool {
        parser.token() == Token::Less
    }

    fn print(&self, printer: &mut Printer) {
        printer.text("<");
        printer.comma_separated(&self.0, |printer, entry| {
            entry.key.print(printer);
            printer.text(" = ");
            printer.attribute(entry.value);
        });
        printer.text(">");
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.0.for_each_part(visit);
    }

    fn replace_parts(&mut self, parts: &mut Replacements) {
        self.0.replace_parts(parts);
    }
}
