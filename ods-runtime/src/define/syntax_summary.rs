//! What the text of an attribute or a type can start with and run into, for the round-trip warnings.

/// How the members of a constraint are written, as far as a format's neighbours can be confused with them.
///
/// Each method takes a list of tokens. A keyword or a piece of punctuation stands for itself. `%`, `^`, `@`, `#` and `!` stand
/// for all names with that sigil, and the constants of this type for the other classes. An empty list says
/// nothing, and so draws no warning.
///
/// ```
/// # use ods_runtime::Syntax;
/// const RANGE: Syntax = Syntax::starts_with(&["[", "all"]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Syntax {
    #[doc(hidden)]
    pub starts: &'static [&'static str],
    #[doc(hidden)]
    pub qualified: &'static [&'static str],
    #[doc(hidden)]
    pub takes: &'static [&'static str],
    #[doc(hidden)]
    pub goes_on: &'static [&'static str],
    #[doc(hidden)]
    pub sticks: &'static [&'static str],
}

impl Syntax {
    /// Any integer or float, without its sign.
    pub const NUMBER_TOKEN: &str = "<number>";
    /// Any string, and so also the name of an op in generic form.
    pub const STRING_TOKEN: &str = "<string>";
    /// A string that spells one of the keywords in the list.
    pub const QUOTED_KEYWORD: &str = "<quoted>";
    /// The keyword of any builtin type.
    pub const TYPE_KEYWORD: &str = "<type>";
    /// The keyword of any builtin attribute, such as `dense` or `true`.
    pub const ATTRIBUTE_KEYWORD: &str = "<attribute>";
    /// Any keyword or number.
    pub const WORD: &str = "<word>";

    /// Nothing is known.
    pub const UNKNOWN: Syntax = Syntax::starts_with(&[]);
    /// An integer or a float.
    pub const NUMBER: Syntax =
        Syntax::starts_with(&[Syntax::NUMBER_TOKEN, "-"]).takes(&[Syntax::NUMBER_TOKEN, "-", "#"]);
    /// `true` or `false`.
    pub const BOOL: Syntax = Syntax::starts_with(&["true", "false"])
        .takes(&["true", "false", "#"])
        .sticks(&[Syntax::WORD]);
    /// A string.
    pub const STRING: Syntax = Syntax::starts_with(&[Syntax::STRING_TOKEN]);
    /// A list in square brackets.
    pub const ARRAY: Syntax = Syntax::starts_with(&["["]).takes(&["[", "#"]);
    /// A dictionary.
    pub const DICTIONARY: Syntax = Syntax::starts_with(&["{"]).takes(&["{", "#"]);
    /// The name of a symbol, where it is defined.
    pub const SYMBOL_NAME: Syntax = Syntax::starts_with(&["@"]).sticks(&[Syntax::WORD]);
    /// A reference to a symbol.
    pub const SYMBOL_REF: Syntax = Syntax::SYMBOL_NAME.takes(&["@", "#"]).goes_on(&["::"]);
    /// A builtin type other than a function type.
    pub const BUILTIN_TYPE: Syntax = Syntax::starts_with(&[Syntax::TYPE_KEYWORD]);
    /// Any type.
    pub const ANY_TYPE: Syntax =
        Syntax::starts_with(&[Syntax::TYPE_KEYWORD, "!", "("]).sticks(&["<", Syntax::WORD]);
    /// Any attribute.
    pub const ANY_ATTRIBUTE: Syntax = Syntax::starts_with(&[
        Syntax::NUMBER_TOKEN,
        Syntax::STRING_TOKEN,
        Syntax::TYPE_KEYWORD,
        Syntax::ATTRIBUTE_KEYWORD,
        "-",
        "[",
        "{",
        "(",
        "@",
        "#",
        "!",
    ])
    .goes_on(&[":", "::"])
    .sticks(&["<", Syntax::WORD]);

    /// A value that starts with one of `tokens`, qualified or not, and ends where it ends.
    pub const fn starts_with(tokens: &'static [&'static str]) -> Syntax {
        Syntax { starts: tokens, qualified: tokens, takes: tokens, goes_on: &[], sticks: &[] }
    }

    /// What it starts with inside `qualified(…)` or in a list of types.
    #[must_use]
    pub const fn qualified(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax { qualified: tokens, ..self }
    }

    /// What makes the parser believe that an optional attribute is there, if that is more than the printer writes.
    #[must_use]
    pub const fn takes(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax { takes: tokens, ..self }
    }

    /// What the parser reads as more of the value, if it comes next. `::` stands for two colons.
    #[must_use]
    pub const fn goes_on(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax { goes_on: tokens, ..self }
    }

    /// What becomes part of the value's last token, if no space comes between.
    #[must_use]
    pub const fn sticks(self, tokens: &'static [&'static str]) -> Syntax {
        Syntax { sticks: tokens, ..self }
    }
}
