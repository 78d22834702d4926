//! What the text of a value can start with and run into, and what that is for the builtin ones.

use crate::class::{ATTRIBUTE_KEYWORD, NUMBER, STRING, TYPE_KEYWORD, WORD};

type Tokens = &'static [&'static str];

/// How the members of a constraint are written, as far as a format's neighbours can be confused with them.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// What a format prints first.
    pub starts: Tokens,
    /// What it prints first in full form.
    pub qualified: Tokens,
    /// What makes the parser believe that an optional value is there.
    pub takes: Tokens,
    /// What the parser reads as more of the value. `::` stands for two colons.
    pub goes_on: Tokens,
    /// What becomes part of the value's last token, if no space comes between.
    pub sticks: Tokens,
}

impl Syntax {
    /// Nothing is known.
    pub const UNKNOWN: Self = Self::starts_with(&[]);
    /// An integer or a float, where no alias can stand for it.
    pub const BARE_NUMBER: Self = Self::starts_with(&[NUMBER, "-"]);
    /// An attribute that is an integer or a float.
    pub const NUMBER: Self = Self { takes: &[NUMBER, "-", "#"], ..Self::BARE_NUMBER };
    /// `true` or `false`, where no alias can stand for it.
    pub const BARE_BOOL: Self = Self::starts_with(&["true", "false"]);
    /// An attribute that is `true` or `false`.
    pub const BOOL: Self =
        Self { takes: &["true", "false", "#"], sticks: &[WORD], ..Self::BARE_BOOL };
    /// A string.
    pub const STRING: Self = Self::starts_with(&[STRING]);
    /// `unit`.
    pub const UNIT: Self = Self::keywords(&["unit"]);
    /// A property that is `unit` or `unit_absent`.
    pub const UNIT_PROPERTY: Self = Self::keywords(&["unit", "unit_absent"]);
    /// A list in square brackets.
    pub const ARRAY: Self = Self { takes: &["[", "#"], ..Self::starts_with(&["["]) };
    /// A dense array, which a format writes in square brackets too.
    pub const DENSE_ARRAY: Self = Self { qualified: &["array"], ..Self::ARRAY };
    /// The stock directive `DimensionList`.
    pub const DIMENSION_LIST: Self = Self::starts_with(&[NUMBER, "?", "-", "["]);
    /// A dictionary.
    pub const DICTIONARY: Self = Self { takes: &["{", "#"], ..Self::starts_with(&["{"]) };
    /// Dense, sparse or resource elements.
    pub const ELEMENTS: Self = Self {
        takes: &["dense", "sparse", "dense_resource", "#"],
        ..Self::starts_with(&["dense", "sparse", "dense_resource"])
    };
    /// An affine map.
    pub const AFFINE_MAP: Self = Self::aliased(&["#", "affine_map"]);
    /// An integer set.
    pub const INTEGER_SET: Self = Self::aliased(&["#", "affine_set"]);
    /// A location.
    pub const LOCATION: Self = Self::aliased(&["#", "loc"]);
    /// The name of a symbol, where it is defined.
    pub const SYMBOL_NAME: Self = Self::keywords(&["@"]);
    /// A reference to a symbol.
    pub const SYMBOL_REF: Self = Self { takes: &["@", "#"], goes_on: &["::"], ..Self::SYMBOL_NAME };
    /// A builtin type other than a function type.
    pub const BUILTIN_TYPE: Self = Self::starts_with(&[TYPE_KEYWORD]);
    /// Any type.
    pub const ANY_TYPE: Self = Self::aliased(&[TYPE_KEYWORD, "!", "("]);
    /// Any attribute.
    pub const ANY_ATTRIBUTE: Self = Self {
        goes_on: &[":", "::"],
        ..Self::aliased(&[
            NUMBER,
            STRING,
            TYPE_KEYWORD,
            ATTRIBUTE_KEYWORD,
            "-",
            "[",
            "{",
            "(",
            "@",
            "#",
            "!",
        ])
    };
    /// Any attribute that has a type.
    pub const TYPED_ATTRIBUTE: Self = Self {
        takes: Self::ANY_ATTRIBUTE.takes,
        goes_on: &[":"],
        ..Self::aliased(&[NUMBER, STRING, ATTRIBUTE_KEYWORD, "-", "#"])
    };

    /// A value that starts with one of `tokens`, qualified or not, and ends where it ends.
    pub const fn starts_with(tokens: Tokens) -> Self {
        Self { starts: tokens, qualified: tokens, takes: tokens, goes_on: &[], sticks: &[] }
    }

    /// A value that is one of the `words`.
    const fn keywords(words: Tokens) -> Self {
        Self { sticks: &[WORD], ..Self::starts_with(words) }
    }

    /// A value that may be printed as an alias or as the bare name of a dialect's, either of which a `<` continues.
    pub const fn aliased(tokens: Tokens) -> Self {
        Self { sticks: &["<", WORD], ..Self::starts_with(tokens) }
    }
}
