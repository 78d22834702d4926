//! Single tokens, their classes, and when two can be mistaken for each other.

/// The names of the classes of tokens.
pub mod class {
    /// Any integer or float, without its sign.
    pub const NUMBER: &str = "<number>";
    /// Any string.
    pub const STRING: &str = "<string>";
    /// A string that spells a case of an enum.
    pub const QUOTED_KEYWORD: &str = "<quoted>";
    /// The keyword of any builtin type.
    pub const TYPE_KEYWORD: &str = "<type>";
    /// The keyword of any builtin attribute.
    pub const ATTRIBUTE_KEYWORD: &str = "<attribute>";
    /// Any keyword or number.
    pub const WORD: &str = "<word>";
    /// The quoted name of an op in generic form.
    pub const OP_NAME: &str = "<op>";
    /// What hand-written code reads or prints without saying so. It meets no token.
    pub const UNKNOWN: &str = "<unknown>";
}

/// The punctuation that a format may have as a literal, each with the name of its `Token` in the runtime.
pub const PUNCTUATION: [(&str, &str); 17] = [
    (":", "Colon"),
    (",", "Comma"),
    ("=", "Equal"),
    ("<", "Less"),
    (">", "Greater"),
    ("(", "LParen"),
    (")", "RParen"),
    ("[", "LSquare"),
    ("]", "RSquare"),
    ("{", "LBrace"),
    ("}", "RBrace"),
    ("?", "Question"),
    ("+", "Plus"),
    ("-", "Minus"),
    ("*", "Star"),
    ("->", "Arrow"),
    ("...", "Ellipsis"),
];

/// All but those of the integer types, which have any width.
const TYPE_KEYWORDS: [&str; 25] = [
    "index",
    "none",
    "tensor",
    "memref",
    "vector",
    "complex",
    "tuple",
    "bf16",
    "tf32",
    "f16",
    "f32",
    "f64",
    "f80",
    "f128",
    "f8E5M2",
    "f8E4M3",
    "f8E3M4",
    "f8E4M3FN",
    "f8E5M2FNUZ",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E8M0FNU",
    "f6E2M3FN",
    "f6E3M2FN",
    "f4E2M1FN",
];

const ATTRIBUTE_KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "dense",
    "sparse",
    "dense_resource",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "distinct",
    "loc",
];

/// Whether MLIR's lexer reads `text` as one bare identifier.
pub const fn is_keyword(text: &str) -> bool {
    let [b'a'..=b'z' | b'A'..=b'Z' | b'_', rest @ ..] = text.as_bytes() else { return false };
    let mut rest = rest;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'.', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty()
}

/// Whether some text is both `one` and `other`.
pub const fn same_token(one: &str, other: &str) -> bool {
    match (is_class(one), is_class(other)) {
        // A space only says that a directive writes its own.
        (false, false) => equal(one, other) && !equal(one, " "),
        (true, false) => includes(one, other),
        (false, true) => includes(other, one),
        // Two enums clash only in a case that they share, and those are listed one by one.
        (true, true) if equal(one, other) => {
            !is_among(one, &[class::QUOTED_KEYWORD, class::UNKNOWN])
        }
        (true, true) => includes(one, other) || includes(other, one),
    }
}

const fn is_class(token: &str) -> bool {
    matches!(token.as_bytes(), [b'<', _, ..])
}

/// Whether `class` stands for `token`, or for all of the smaller class `token`.
const fn includes(class: &str, token: &str) -> bool {
    if equal(class, class::WORD) {
        is_keyword(token)
            || is_among(token, &[class::NUMBER, class::TYPE_KEYWORD, class::ATTRIBUTE_KEYWORD])
    } else if equal(class, class::STRING) {
        is_among(token, &[class::QUOTED_KEYWORD, class::OP_NAME])
    } else if !is_keyword(token) {
        false
    } else if equal(class, class::TYPE_KEYWORD) {
        is_integer_type(token) || is_among(token, &TYPE_KEYWORDS)
    } else {
        equal(class, class::ATTRIBUTE_KEYWORD) && is_among(token, &ATTRIBUTE_KEYWORDS)
    }
}

const fn is_integer_type(keyword: &str) -> bool {
    let ([b's' | b'u', b'i', width @ ..] | [b'i', width @ ..]) = keyword.as_bytes() else {
        return false;
    };
    let mut rest = width;
    while let [b'0'..=b'9', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty() && !width.is_empty()
}

const fn is_among(token: &str, mut list: &[&str]) -> bool {
    while let [first, rest @ ..] = list {
        if equal(first, token) {
            return true;
        }
        list = rest;
    }
    false
}

/// `==` cannot be used in a constant.
pub(crate) const fn equal(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    while let ([a, one_rest @ ..], [b, other_rest @ ..]) = (one, other)
        && *a == *b
    {
        (one, other) = (one_rest, other_rest);
    }
    one.is_empty() && other.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_meet_their_members() {
        let alike = [
            ("up", class::WORD),
            (class::NUMBER, class::WORD),
            (class::QUOTED_KEYWORD, class::STRING),
            (class::OP_NAME, class::STRING),
            ("f6E3M2FN", class::TYPE_KEYWORD),
            ("ui7", class::TYPE_KEYWORD),
            ("dense", class::ATTRIBUTE_KEYWORD),
            ("<", "<"),
        ];
        let unlike = [
            ("up", "upto"),
            ("<", class::WORD),
            ("i", class::TYPE_KEYWORD),
            ("i8x", class::TYPE_KEYWORD),
            (class::OP_NAME, class::QUOTED_KEYWORD),
            (class::QUOTED_KEYWORD, class::QUOTED_KEYWORD),
        ];
        for (pairs, expected) in [(&alike[..], true), (&unlike[..], false)] {
            for &(one, other) in pairs {
                assert_eq!(
                    [same_token(one, other), same_token(other, one)],
                    [expected; 2],
                    "{one} {other}"
                );
            }
        }
    }
}
