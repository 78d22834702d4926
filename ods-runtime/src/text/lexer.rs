//! Splits MLIR text into tokens.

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

const DIGIT: u8 = 1;
const HEX: u8 = 2;
/// Starts a keyword.
const LETTER: u8 = 4;
/// Continues a keyword.
const WORD: u8 = 8;
/// Continues a name after `%`, `^`, `#` or `!`.
const NAME: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => DIGIT | HEX | WORD | NAME,
            b'a'..=b'f' | b'A'..=b'F' => HEX | LETTER | WORD | NAME,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => LETTER | WORD | NAME,
            b'$' | b'.' => WORD | NAME,
            b'-' => NAME,
            _ => 0u8,
        };
        byte += 1u8;
    }
    classes
};

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[byte as usize] & class != 0
}

/// Whether `text` can be written without quotes.
pub(crate) fn is_keyword(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is(first, LETTER)) && text.iter().all(|&byte| is(byte, WORD))
}

/// The value of a hexadecimal digit.
#[inline]
pub(crate) fn hex_value(digit: u8) -> u8 {
    (digit & 0xF) + 9 * (digit >> 6)
}

/// Whether a line ends at `source[at]`. Of a CR and LF together, only the LF counts.
pub(crate) fn ends_line(source: &[u8], at: usize) -> bool {
    source[at] == b'\n' || source[at] == b'\r' && source.get(at + 1) != Some(&b'\n')
}

/// A position in a source, and the token there. Copying it is how the parser looks ahead.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    pub(crate) source: &'a [u8],
    pub(crate) token: Token,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// How many lines come before the token's, and where that line starts.
    pub(crate) line: u32,
    pub(crate) line_start: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(source: &'a [u8]) -> Self {
        let start = Self::first_offset(source);
        let mut lexer =
            Self { source, token: Token::Eof, start, end: start, line: 0, line_start: start };
        // Zero bytes are skipped like spaces, which would hide that this is UTF-16.
        if matches!(source, [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..]) {
            (lexer.token, lexer.end) = (Token::Error, 1);
        } else {
            lexer.advance();
        }
        lexer
    }

    /// Where the text starts: after the byte-order mark, if there is one.
    pub(crate) fn first_offset(source: &[u8]) -> usize {
        if source.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 }
    }

    #[inline]
    pub(crate) fn byte(&self, at: usize) -> u8 {
        self.source.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn skip(&self, at: usize, class: u8) -> usize {
        let rest = self.source.get(at..).unwrap_or_default();
        at + rest.iter().position(|byte| !is(*byte, class)).unwrap_or(rest.len())
    }

    /// Reads the next token from `offset`, which is not before the start of the current one.
    pub(crate) fn advance_from(&mut self, offset: usize) {
        if offset > self.end {
            for found in memchr::memchr2_iter(b'\n', b'\r', &self.source[self.end..offset]) {
                self.pass_line_end(self.end + found);
            }
        }
        self.end = offset;
        self.advance();
    }

    #[inline]
    fn pass_line_end(&mut self, at: usize) {
        if ends_line(self.source, at) {
            self.line = self.line.saturating_add(1);
            self.line_start = at + 1;
        }
    }

    pub(crate) fn advance(&mut self) {
        // Most tokens follow one space or none, which needs no round of the loop.
        let mut at = self.end + usize::from(self.byte(self.end) == b' ');
        let (token, end) = loop {
            let Some(&byte) = self.source.get(at) else { break (Token::Eof, at) };
            let next = at + 1;
            let token = match byte {
                // MLIR skips zero bytes too.
                b' ' | b'\t' | 0 => {
                    at = next;
                    continue;
                }
                b'\n' | b'\r' => {
                    self.pass_line_end(at);
                    at = next;
                    while self.byte(at) == b' ' {
                        at += 1;
                    }
                    continue;
                }
                b'/' if self.byte(next) == b'/' => {
                    let rest = &self.source[at..];
                    at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => break (Token::Keyword, self.skip(next, WORD)),
                b'0'..=b'9' => break self.number(at),
                b'%' => break self.prefixed(Token::Percent, next),
                b'^' => break self.prefixed(Token::Caret, next),
                b'!' => break self.prefixed(Token::Bang, next),
                b'#' if self.source[at..].starts_with(b"#-}") => {
                    break (Token::MetadataClose, at + 3);
                }
                b'#' => break self.prefixed(Token::Hash, next),
                b'@' if is(self.byte(next), LETTER) => break (Token::At, self.skip(next, WORD)),
                b'@' if self.byte(next) == b'"' => break self.quoted(Token::At, next),
                b'"' => break self.quoted(Token::String, at),
                b'-' if self.byte(next) == b'>' => break (Token::Arrow, at + 2),
                b'.' if self.source[at..].starts_with(b"...") => break (Token::Ellipsis, at + 3),
                b'{' if self.source[at..].starts_with(b"{-#") => {
                    break (Token::MetadataOpen, at + 3);
                }
                b'(' => Token::LParen,
                b')' => Token::RParen,
                b'{' => Token::LBrace,
                b'}' => Token::RBrace,
                b'[' => Token::LSquare,
                b']' => Token::RSquare,
                b'<' => Token::Less,
                b'>' => Token::Greater,
                b',' => Token::Comma,
                b':' => Token::Colon,
                b'=' => Token::Equal,
                b'-' => Token::Minus,
                b'+' => Token::Plus,
                b'*' => Token::Star,
                b'?' => Token::Question,
                b'|' => Token::Pipe,
                b'/' => Token::Slash,
                _ => Token::Error,
            };
            break (token, next);
        };
        (self.token, self.start, self.end) = (token, at, end);
    }

    #[inline]
    fn prefixed(&self, token: Token, first: usize) -> (Token, usize) {
        let end = if is(self.byte(first), DIGIT) {
            self.skip(first, DIGIT)
        } else {
            self.skip(first, NAME)
        };
        (if end == first { Token::Error } else { token }, end)
    }

    #[inline]
    fn number(&self, start: usize) -> (Token, usize) {
        let end = self.skip(start, DIGIT);
        match self.byte(end) {
            b'x' if self.source[start..end] == *b"0" && is(self.byte(end + 1), HEX) => {
                (Token::Integer, self.skip(end + 1, HEX))
            }
            b'.' => {
                let end = self.skip(end + 1, DIGIT);
                if !matches!(self.byte(end), b'e' | b'E') {
                    return (Token::Float, end);
                }
                let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
                (
                    Token::Float,
                    if is(self.byte(digits), DIGIT) { self.skip(digits, DIGIT) } else { end },
                )
            }
            _ => (Token::Integer, end),
        }
    }

    fn quoted(&self, token: Token, quote: usize) -> (Token, usize) {
        self.string_end(quote).map_or((Token::Error, quote + 1), |end| (token, end))
    }

    /// Where the string that opens at `quote` ends, or where and how it is wrong.
    pub(crate) fn string_end(&self, quote: usize) -> Result<usize, (usize, &'static str)> {
        let mut at = quote + 1;
        loop {
            let rest = &self.source[at..];
            at += memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            match (self.byte(at), self.byte(at + 1)) {
                (b'"', _) => return Ok(at + 1),
                (b'\\', b'"' | b'\\' | b'n' | b't') => at += 2,
                (b'\\', digit) if is(digit, HEX) && is(self.byte(at + 2), HEX) => at += 3,
                (b'\\', _) => {
                    return Err((
                        at,
                        r#"unknown escape; a string knows `\"`, `\\`, `\n`, `\t` and two hexadecimal digits"#,
                    ));
                }
                _ => return Err((quote, "this string has no closing `\"` on its line")),
            }
        }
    }

    /// Where and how the current token, which is [`Token::Error`], is wrong.
    pub(crate) fn fault(&self) -> (usize, String) {
        let (at, rest) = (self.start, &self.source[self.start..]);
        if let [b'"', ..] | [b'@', b'"', ..] = rest
            && let Err((at, message)) = self.string_end(self.end - 1)
        {
            return (at, message.to_owned());
        }
        let message = match (self.source, rest[0]) {
            (
                [0xFF, 0xFE, ..]
                | [0xFE, 0xFF, ..]
                | [1..=0x7F, 0, 1..=0x7F, 0, ..]
                | [0, 1..=0x7F, 0, ..],
                _,
            ) => "this file looks like UTF-16; save it as UTF-8".to_owned(),
            ([b'M', b'L', 0xEF, b'R', ..], _) => {
                "this file is MLIR bytecode; only text can be read".to_owned()
            }
            (_, b'@') => "expected a letter, `_` or a string after `@`".to_owned(),
            (_, sigil @ (b'%' | b'^' | b'#' | b'!')) => {
                format!("expected a name after `{}`", sigil as char)
            }
            (_, byte) if byte.is_ascii_graphic() => {
                format!("unexpected character `{}`", byte as char)
            }
            (_, byte) => {
                match rest.utf8_chunks().next().and_then(|text| text.valid().chars().next()) {
                    Some(stray) => format!("unexpected character U+{:04X}", stray as u32),
                    None => format!("unexpected byte 0x{byte:02X}, which is not UTF-8"),
                }
            }
        };
        (at, message)
    }
}
