//! A parameter that keeps text as it was written.

use crate::{Parameter, Parser, Printer, Result, Token};

/// All that follows the name of a type or an attribute, kept as text until someone writes its real syntax.
///
/// Two spellings of one value are different values, and aliases inside the text are written out when it is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Verbatim(pub String);

impl Parameter for Verbatim {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.verbatim().map(|text| Self(String::from_utf8_lossy(&text).into_owned()))
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        parser.token() == Token::Less
    }

    fn print(&self, printer: &mut Printer<'_>) {
        // In `#dialect<name word>`, a space parts the name from the rest.
        printer.text(if self.0.is_empty() || self.0.starts_with('<') { "" } else { " " });
        printer.carried(self.0.as_bytes());
    }
}
