//! What the text of a value can start with and run into, and what that is for the builtin ones.

use crate::Set;
use crate::class::{ATTRIBUTE_KEYWORD, NUMBER, STRING, TYPE_KEYWORD, WORD};

type Tokens = &'static [&'static str];

/// How the members of a constraint are written, as far as a format's neighbours can be confused with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    /// What a format prints first.
    pub starts: Set,
    /// What it prints first in full form.
    pub qualified: Set,
    /// What makes the parser believe that an optional value is there.
    pub takes: Set,
    /// What the parser reads as more of the value. `::` stands for two colons.
    pub goes_on: Set,
    /// What makes it read a comma as more of the value, when it follows that comma.
    pub after_comma: Set,
    /// What becomes part of the value's last token, if no space comes between.
    pub sticks: Set,
}

impl Syntax {
    /// Nothing is known.
    pub const UNKNOWN: Self = Self::starts_with(&[]);
    /// An integer or a float, where no alias can stand for it.
    pub const BARE_NUMBER: Self =
        Self { sticks: Set::of(&[NUMBER]), ..Self::starts_with(&[NUMBER, "-"]) };
    /// An attribute that is an integer or a float.
    pub const NUMBER: Self = Self { takes: Set::of(&[NUMBER, "-", "#"]), ..Self::BARE_NUMBER };
    /// `true` or `false`, where no alias can stand for it.
    pub const BARE_BOOL: Self = Self::keywords(&["true", "false"]);
    /// An attribute that is `true` or `false`.
    pub const BOOL: Self = Self { takes: Set::of(&["true", "false", "#"]), ..Self::BARE_BOOL };
    /// A string.
    pub const STRING: Self = Self::starts_with(&[STRING]);
    /// `unit`.
    pub const UNIT: Self = Self::keywords(&["unit"]);
    /// A property that is `unit` or `unit_absent`.
    pub const UNIT_PROPERTY: Self = Self::keywords(&["unit", "unit_absent"]);
    /// A property that is `none` or `some<…>`.
    pub const OPTIONAL_PROPERTY: Self = Self::keywords(&["none", "some"]);
    /// A list in square brackets.
    pub const ARRAY: Self = Self { takes: Set::of(&["[", "#"]), ..Self::starts_with(&["["]) };
    /// A dense array, which a format writes in square brackets too.
    pub const DENSE_ARRAY: Self = Self { qualified: Set::of(&["array"]), ..Self::ARRAY };
    /// The stock directive `DimensionList`.
    pub const DIMENSION_LIST: Self = Self::starts_with(&[NUMBER, "?", "-", "["]);
    /// A dictionary.
    pub const DICTIONARY: Self = Self { takes: Set::of(&["{", "#"]), ..Self::starts_with(&["{"]) };
    /// Dense, sparse or resource elements.
    pub const ELEMENTS: Self = Self {
        takes: Set::of(&["dense", "sparse", "dense_resource", "#"]),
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
    pub const SYMBOL_REF: Self =
        Self { takes: Set::of(&["@", "#"]), goes_on: Set::of(&["::"]), ..Self::SYMBOL_NAME };
    /// A builtin type other than a function type.
    pub const BUILTIN_TYPE: Self = Self::starts_with(&[TYPE_KEYWORD]);
    /// A builtin type that is one keyword.
    pub const SCALAR_TYPE: Self = Self::keywords(&[TYPE_KEYWORD]);
    /// A tensor type.
    pub const TENSOR: Self = Self::starts_with(&["tensor"]);
    /// A memref type.
    pub const MEMREF: Self = Self::starts_with(&["memref"]);
    /// A vector type.
    pub const VECTOR: Self = Self::starts_with(&["vector"]);
    /// Any type.
    pub const ANY_TYPE: Self = Self::aliased(&[TYPE_KEYWORD, "!", "("]);
    /// Any attribute.
    pub const ANY_ATTRIBUTE: Self = Self {
        goes_on: Set::of(&[":", "::"]),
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
        goes_on: Set::of(&[":"]),
        ..Self::aliased(&[NUMBER, STRING, ATTRIBUTE_KEYWORD, "-", "#"])
    };

    /// An attribute that is known only by an interface. If it is a dialect's, it reads a type after itself.
    pub const INTERFACE_ATTRIBUTE: Self = Self {
        takes: Self::ANY_ATTRIBUTE.takes,
        goes_on: Set::of(&[":"]),
        ..Self::aliased(&["#"])
    };

    /// A value that starts with one of `tokens`, qualified or not, and ends where it ends.
    pub const fn starts_with(tokens: Tokens) -> Self {
        let tokens = Set::of(tokens);
        let (goes_on, after_comma, sticks) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        Self { starts: tokens, qualified: tokens, takes: tokens, goes_on, after_comma, sticks }
    }

    /// A list of such values, which reads a comma only if another follows.
    pub const fn listed(self) -> Self {
        Self { after_comma: self.takes, ..self }
    }

    /// Such a type as a parameter, which prints it in full and reads any type.
    pub const fn as_any_type(self) -> Self {
        match self.qualified {
            full if full.is_unknown() => Self::ANY_TYPE,
            full => Self { starts: full, qualified: full, ..Self::ANY_TYPE },
        }
    }

    /// Such a builtin attribute as a parameter. Only a dense array has a short form there.
    pub const fn as_parameter(self) -> Self {
        let is_dense_array =
            self.starts.meets("[") && self.qualified.meets("array") && !self.qualified.meets("[");
        if is_dense_array { self } else { self.as_any_attribute() }
    }

    /// Such an attribute as a parameter, which prints it in full and reads any attribute.
    pub const fn as_any_attribute(self) -> Self {
        if self.qualified.is_unknown() {
            return Self::ANY_ATTRIBUTE;
        }
        // A string prints no type, yet reads one. A number has printed its own.
        let goes_on = if self.qualified.meets(STRING) { Set::of(&[":"]) } else { self.goes_on };
        Self { starts: self.qualified, takes: Self::ANY_ATTRIBUTE.takes, goes_on, ..self }
    }

    /// A value that is one of the `words`.
    const fn keywords(words: Tokens) -> Self {
        Self { sticks: Set::of(&[WORD]), ..Self::starts_with(words) }
    }

    /// A value that may be printed as an alias or as the bare name of a dialect's, either of which a `<` or a `-`
    /// continues.
    pub const fn aliased(tokens: Tokens) -> Self {
        Self { sticks: Set::of(&["<", "-", "->", WORD]), ..Self::starts_with(tokens) }
    }
}
