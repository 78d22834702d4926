//! Enums and sets of flags, and their text.

use std::borrow::Cow;

use crate::support::key::Key;
use crate::support::wording::list;
use crate::text::is_keyword;
use crate::{AttrKind, Attribute, Context, Parser, Printer, Result, Syntax, Token, Type};

/// A plain enum, or a set of flags. Implement it only with `#[derive(Enum)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of a dialect",
    note = "add `#[derive(Enum)]` to it"
)]
pub trait Enum: Copy + Eq + 'static {
    /// Its names and their values.
    #[doc(hidden)]
    const CASES: &'static Cases;

    /// What its text starts with.
    #[doc(hidden)]
    const SYNTAX: Syntax;

    /// The number that stands for the value.
    fn to_bits(self) -> u64;

    /// The value that a number stands for, if any.
    fn from_bits(bits: u64) -> Option<Self>;

    /// How the value is written, without quotes.
    fn spelling(self) -> Cow<'static, str> {
        Self::CASES.spelling(self.to_bits())
    }

    /// The value that is written this way, if any.
    fn from_spelling(text: &str) -> Option<Self> {
        Self::from_bits(Self::CASES.lookup(text.as_bytes())?)
    }
}

/// What `#[derive(Enum)]` records.
pub struct Cases {
    /// Each name and its value, as they were declared.
    pub names: &'static [(&'static str, u64)],
    /// The width of the integer attribute that holds a value.
    pub width: u32,
    /// For flags, what stands between them.
    pub separator: Option<&'static str>,
    /// Whether a group of flags is written instead of its members, and not as well.
    pub primary_groups: bool,
    /// The keywords at which a property reads on after a comma: none, unless that is the separator.
    pub after_comma: &'static [&'static str],
}

/// When a set of flags is written as a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quoting {
    Never,
    UnlessOneFlag,
    IfSeveralFlags,
}

impl Cases {
    fn named(&self, text: &[u8]) -> Option<u64> {
        self.names.iter().find(|(name, _)| Key(name.as_bytes()) == Key(text)).map(|&(_, bits)| bits)
    }

    fn lookup(&self, text: &[u8]) -> Option<u64> {
        let Some(separator) = self.separator else { return self.named(text) };
        let mut names = text.split(|byte| separator.trim().as_bytes() == [*byte]);
        // Flags without a name for zero spell it as nothing.
        if text.is_empty() {
            Some(0)
        } else {
            names.try_fold(0, |all, name| Some(all | self.named(name.trim_ascii())?))
        }
    }

    fn name_of(&self, bits: u64) -> Option<&'static str> {
        self.names.iter().find(|case| case.1 == bits).map(|case| case.0)
    }

    fn spelling(&self, bits: u64) -> Cow<'static, str> {
        let Some(separator) = self.separator.filter(|_| bits.count_ones() > 1) else {
            return self.name_of(bits).unwrap_or_default().into();
        };
        if let Some(group) = self.name_of(bits).filter(|_| self.primary_groups) {
            return group.into();
        }
        let (mut names, mut left) = (Vec::new(), bits);
        for &(name, group) in self.names.iter().rev().filter(|_| self.primary_groups) {
            if group.count_ones() > 1 && left & group == group {
                names.push(name);
                left &= !group;
            }
        }
        names.extend(
            self.names
                .iter()
                .filter(|case| case.1 != 0 && left & case.1 == case.1)
                .map(|case| case.0),
        );
        names.join(separator).into()
    }

    fn choices(&self) -> String {
        list(self.names.iter().map(|(name, _)| format!("`{name}`")), "or")
    }

    pub(crate) fn summary(&self) -> String {
        let cases = list(self.names.iter().map(|(name, bits)| format!("{bits} ({name})")), "or");
        let which = if self.separator.is_some() { "that combines" } else { "that is" };
        format!("an integer of type i{} {which} {cases}", self.width)
    }

    pub(crate) fn attribute(&self, ctx: &Context, bits: u64) -> Attribute {
        Attribute::integer(ctx, Type::integer(ctx, self.width), bits as i64)
    }

    pub(crate) fn bits_of(&self, ctx: &Context, attr: Attribute) -> Option<u64> {
        match attr.kind(ctx) {
            AttrKind::Integer(ty, value) if *ty == Type::integer(ctx, self.width) => value.to_u64(),
            _ => None,
        }
    }

    fn next(&self, parser: &Parser) -> Option<u64> {
        match parser.token() {
            Token::Keyword => self.named(parser.token_text()),
            Token::String => self.lookup(&parser.peek_string()),
            Token::Eof => {
                self.names.iter().for_each(|(name, _)| parser.miss_keyword(name));
                None
            }
            _ => None,
        }
    }

    pub(crate) fn is_next(&self, parser: &Parser) -> bool {
        self.next(parser).is_some()
    }

    /// Reads one keyword or one string.
    pub(crate) fn parse_one(&self, parser: &mut Parser) -> Result<u64> {
        let bits = self.next(parser).ok_or_else(|| parser.expected(&self.choices()))?;
        parser.advance();
        Ok(bits)
    }

    /// Reads a value as a parameter, where flags need no quotes.
    pub(crate) fn parse(&self, parser: &mut Parser) -> Result<u64> {
        self.parse_flags(parser, |parser| self.is_next(parser))
    }

    /// Reads a value as a property: bare flags, or one string that holds them all.
    pub(crate) fn parse_property(&self, parser: &mut Parser) -> Result<u64> {
        if parser.token() == Token::String {
            return self.parse_one(parser);
        }
        self.parse_flags(parser, |parser| parser.token() == Token::Keyword && self.is_next(parser))
    }

    fn parse_flags(&self, parser: &mut Parser, at_flag: impl Fn(&Parser) -> bool) -> Result<u64> {
        let Some(separator) = self.separator else { return self.parse_one(parser) };
        let separator = if separator.trim_ascii() == "," { Token::Comma } else { Token::Pipe };
        let mut bits = self.parse_one(parser)?;
        // A comma before anything else belongs to the format around the flags.
        while parser.token() == separator
            && (separator == Token::Pipe || parser.after_next(|parser| at_flag(parser)))
        {
            parser.advance();
            bits |= self.parse_one(parser)?;
        }
        Ok(bits)
    }

    pub(crate) fn print(&self, printer: &mut Printer, bits: u64, quoting: Quoting) {
        let text = self.spelling(bits);
        let bare = match (self.separator, quoting) {
            (Some(separator), Quoting::Never) if bits.count_ones() > 1 => {
                text.split(separator).all(|name| is_keyword(name.as_bytes()))
            }
            (Some(_), Quoting::UnlessOneFlag) if bits.count_ones() != 1 => false,
            (Some(_), Quoting::IfSeveralFlags) if bits.count_ones() > 1 => false,
            _ => is_keyword(text.as_bytes()),
        };
        if bare { printer.text(&text) } else { printer.string(text.as_bytes()) }
    }
}
