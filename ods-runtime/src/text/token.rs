//! The kinds of tokens, and what messages call them.

/// The kind of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Token {
    /// The end of the input.
    Eof,
    /// Text that is no token.
    Error,
    /// A bare identifier, such as `func.func` or `i32`.
    Keyword,
    /// `%value`
    Percent,
    /// `^block`
    Caret,
    /// `@symbol` or `@"symbol"`
    At,
    /// `#attribute`
    Hash,
    /// `!type`
    Bang,
    /// `42` or `0x2A`
    Integer,
    /// `4.2e1`
    Float,
    /// `"text"`
    String,
    /// `(`
    LParen,
    /// `)`
    RParen,
    /// `{`
    LBrace,
    /// `}`
    RBrace,
    /// `[`
    LSquare,
    /// `]`
    RSquare,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `,`
    Comma,
    /// `:`
    Colon,
    /// `=`
    Equal,
    /// `->`
    Arrow,
    /// `-`
    Minus,
    /// `+`
    Plus,
    /// `*`
    Star,
    /// `?`
    Question,
    /// `|`
    Pipe,
    /// `/`
    Slash,
    /// `...`
    Ellipsis,
    /// `{-#`
    MetadataOpen,
    /// `#-}`
    MetadataClose,
}

impl Token {
    /// How a message names a token of this kind.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Eof => "the end of the input",
            Self::Error => "invalid text",
            Self::Keyword => "a keyword",
            Self::Percent => "a value, such as `%x`",
            Self::Caret => "a block, such as `^bb1`",
            Self::At => "a symbol, such as `@name`",
            Self::Hash => "a name that starts with `#`",
            Self::Bang => "a name that starts with `!`",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::String => "a string",
            Self::LParen => "`(`",
            Self::RParen => "`)`",
            Self::LBrace => "`{`",
            Self::RBrace => "`}`",
            Self::LSquare => "`[`",
            Self::RSquare => "`]`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            Self::Comma => "`,`",
            Self::Colon => "`:`",
            Self::Equal => "`=`",
            Self::Arrow => "`->`",
            Self::Minus => "`-`",
            Self::Plus => "`+`",
            Self::Star => "`*`",
            Self::Question => "`?`",
            Self::Pipe => "`|`",
            Self::Slash => "`/`",
            Self::Ellipsis => "`...`",
            Self::MetadataOpen => "`{-#`",
            Self::MetadataClose => "`#-}`",
        }
    }
}
