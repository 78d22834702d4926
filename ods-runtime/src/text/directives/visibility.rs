//! The keyword in front of a symbol's name.

use crate::{Parser, Printer, Result, Visibility};

/// `(custom<SymbolVisibility>($sym_visibility)^)?` is written `public`, `private` or `nested`.
///
/// `sym_visibility` is an optional `StrAttr` of an op with the trait `Symbol`, which admits no other string.
#[derive(Debug)]
#[non_exhaustive]
pub struct SymbolVisibility;

impl SymbolVisibility {
    /// The three keywords.
    pub const STARTS: &[&str] = &Visibility::KEYWORDS;

    /// Whether one of them is next.
    pub fn is_next(parser: &Parser) -> bool {
        Self::STARTS.iter().any(|keyword| parser.at_keyword(keyword))
    }

    /// Reads the keyword, if one is next.
    ///
    /// # Errors
    /// Never.
    pub fn parse(parser: &mut Parser) -> Result<Option<String>> {
        Ok(Self::STARTS
            .iter()
            .find(|keyword| parser.eat_keyword(keyword))
            .map(|&keyword| keyword.to_owned()))
    }

    /// Writes it.
    pub fn print(printer: &mut Printer, visibility: Option<&str>) {
        printer.text(visibility.unwrap_or_default());
    }
}
