//! What the text of an attribute or a type can start with and run into, for the round-trip warnings.

use ods_tokens::{Set, Syntax as Stock, class};

/// How the members of a constraint are written, as far as a format's neighbours can be confused with them.
///
/// Each method takes a list of tokens. A keyword or a piece of punctuation stands for itself. `%`, `^`, `@`,
/// `#` and `!` stand for all names with that sigil, and the constants of this type for the other classes.
/// An empty list says nothing, and so draws no warning of its own.
///
/// ```
/// # use ods_runtime::Syntax;
/// const RANGE: Syntax = Syntax::starts_with(&["[", "all"]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Syntax {
    #[doc(hidden)]
    pub tokens: Stock,
}

impl Syntax {
    /// Any integer or float, without its sign.
    pub const NUMBER_TOKEN: &str = class::NUMBER;
    /// Any string, and so also the name of an op in generic form.
    pub const STRING_TOKEN: &str = class::STRING;
    /// A string that spells one of the keywords in the list.
    pub const QUOTED_KEYWORD: &str = class::QUOTED_KEYWORD;
    /// The keyword of any builtin type.
    pub const TYPE_KEYWORD: &str = class::TYPE_KEYWORD;
    /// The keyword of any builtin attribute, such as `dense` or `true`.
    pub const ATTRIBUTE_KEYWORD: &str = class::ATTRIBUTE_KEYWORD;
    /// Any keyword or number.
    pub const WORD: &str = class::WORD;

    /// Nothing is known.
    pub const UNKNOWN: Syntax = Syntax::of(Stock::UNKNOWN);
    /// An integer or a float.
    pub const NUMBER: Syntax = Syntax::of(Stock::NUMBER);
    /// `true` or `false`.
    pub const BOOL: Syntax = Syntax::of(Stock::BOOL);
    /// A string.
    pub const STRING: Syntax = Syntax::of(Stock::STRING);
    /// A list in square brackets.
    pub const ARRAY: Syntax = Syntax::of(Stock::ARRAY);
    /// A dictionary.
    pub const DICTIONARY: Syntax = Syntax::of(Stock::DICTIONARY);
    /// The name of a symbol, where it is defined.
    pub const SYMBOL_NAME: Syntax = Syntax::of(Stock::SYMBOL_NAME);
    /// A reference to a symbol.
    pub const SYMBOL_REF: Syntax = Syntax::of(Stock::SYMBOL_REF);
    /// A builtin type other than a function type.
    pub const BUILTIN_TYPE: Syntax = Syntax::of(Stock::BUILTIN_TYPE);
    /// Any type.
    pub const ANY_TYPE: Syntax = Syntax::of(Stock::ANY_TYPE);
    /// Any attribute.
    pub const ANY_ATTRIBUTE: Syntax = Syntax::of(Stock::ANY_ATTRIBUTE);

    #[doc(hidden)]
    pub const fn of(tokens: Stock) -> Syntax {
        Syntax { tokens }
    }

    /// A value that starts with one of `tokens`, qualified or not, and ends where it ends.
    pub const fn starts_with(tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock::starts_with(tokens))
    }

    /// What it starts with inside `qualified(…)` or in a list of types.
    #[must_use]
    pub const fn qualified(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock { qualified: Set::of(tokens), ..self.tokens })
    }

    /// What makes the parser believe that an optional attribute is there, if that is more than the printer writes.
    #[must_use]
    pub const fn takes(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock { takes: Set::of(tokens), ..self.tokens })
    }

    /// What the parser reads as more of the value, if it comes next. `::` stands for two colons.
    #[must_use]
    pub const fn goes_on(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock { goes_on: Set::of(tokens), ..self.tokens })
    }

    /// What makes the parser read a comma as more of the value, when it follows that comma.
    #[must_use]
    pub const fn after_comma(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock { after_comma: Set::of(tokens), ..self.tokens })
    }

    /// What becomes part of the value's last token, if no space comes between.
    #[must_use]
    pub const fn sticks(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax::of(Stock { sticks: Set::of(tokens), ..self.tokens })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FloatFormat;

    #[test]
    fn every_float_type_is_a_type_keyword() {
        for format in FloatFormat::ALL {
            assert!(ods_tokens::same_token(format.name(), class::TYPE_KEYWORD), "{format:?}");
        }
    }
}
