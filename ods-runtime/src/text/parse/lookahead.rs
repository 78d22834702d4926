//! The choices of generated parsers that take two tokens.

use super::{Parser, Token};

/// What the parser of a list does with a comma that no item follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LastComma {
    /// It reads it, and so can say what kind of item is missing.
    #[default]
    Read,
    /// It leaves it to the format around the list.
    Left,
}

impl LastComma {
    /// Reads a comma that continues the list, if one is next.
    #[inline]
    pub fn continues<'a>(
        self,
        parser: &mut Parser<'a>,
        is_item: impl FnOnce(&Parser<'a>) -> bool,
    ) -> bool {
        parser.token() == Token::Comma
            && (self == Self::Read || parser.after_next(is_item))
            && parser.eat(Token::Comma)
    }
}
