//! Splits MLIR text into tokens.

use super::Token;

const DIGIT: u8 = 1;
const HEX: u8 = 2;
/// Starts a keyword.
const LETTER: u8 = 4;
/// Continues a keyword.
const WORD: u8 = 8;
/// Continues a name after `%`, `^`, `#` or `!`.
const NAME: u8 = 16;
/// Stands for itself in a string.
const PLAIN: u8 = 32;
/// Is neither an angle bracket nor the end of a line.
const FLAT: u8 = 64;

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
        if !matches!(byte, b'"' | b'\\' | b'\n') {
            classes[byte as usize] |= PLAIN;
        }
        if !matches!(byte, b'<' | b'>' | b'\n' | b'\r') {
            classes[byte as usize] |= FLAT;
        }
        byte += 1u8;
    }
    classes
};

/// How many bytes the lexer takes in at once, with one check for the end of the input.
const WINDOW: usize = 16;

/// The token that a byte starts, where that byte alone tells. For the others it is [`Token::Error`].
static STARTS: [Token; 256] = {
    let mut tokens = [Token::Error; 256];
    let mut byte = 0;
    while byte < 128 {
        tokens[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Token::Keyword,
            b'%' => Token::Percent,
            b'(' => Token::LParen,
            b')' => Token::RParen,
            b'}' => Token::RBrace,
            b'[' => Token::LSquare,
            b']' => Token::RSquare,
            b'<' => Token::Less,
            b'>' => Token::Greater,
            b',' => Token::Comma,
            b':' => Token::Colon,
            b'=' => Token::Equal,
            b'+' => Token::Plus,
            b'*' => Token::Star,
            b'?' => Token::Question,
            b'|' => Token::Pipe,
            _ => Token::Error,
        };
        byte += 1u8;
    }
    tokens
};

/// How many bytes at the start of `window` are of `class`. Its length is known, so the loop is unrolled.
#[inline(always)]
fn leading(window: &[u8; WINDOW], class: u8) -> usize {
    window.iter().position(|byte| !is(*byte, class)).unwrap_or(WINDOW)
}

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

    /// The same position in `source`.
    pub(crate) fn over(self, source: &[u8]) -> Lexer<'_> {
        let Self { token, start, end, line, line_start, .. } = self;
        Lexer { source, token, start, end, line, line_start }
    }

    /// At the first token from `line_start` on, which follows a line feed. Other ends of lines are not counted.
    pub(crate) fn at_later_line(mut self, line_start: usize) -> Self {
        let before = memchr::memchr_iter(b'\n', &self.source[self.start..line_start - 1]).count();
        self.line = self.line.saturating_add(before.try_into().unwrap_or(u32::MAX));
        self.advance_to_next_line(line_start - 1);
        self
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

    /// Like [`Lexer::advance_from`], where no line ends before `offset`.
    #[inline]
    pub(crate) fn advance_in_line(&mut self, offset: usize) {
        self.end = offset;
        self.advance();
    }

    /// The current token with the `<…>` that sticks to it, if that is on one line and `longest` bytes hold it all.
    /// Only angle brackets are counted, so this is a guess, which is good for looking up text that was read before.
    #[inline]
    pub(crate) fn with_brackets(&self, longest: usize) -> Option<&'a [u8]> {
        let text = &self.source[self.start..self.source.len().min(self.start + longest)];
        let (mut at, mut depth) = (self.end - self.start, 0);
        if *text.get(at)? != b'<' {
            return Some(&text[..at]);
        }
        loop {
            match text.get(at)? {
                b'<' => depth += 1,
                b'>' if depth == 1 => return Some(&text[..=at]),
                b'>' => depth -= 1,
                b'\n' | b'\r' => return None,
                _ => {}
            }
            at += 1;
            at += self.window(self.start + at).map_or(0, |rest| leading(rest, FLAT));
        }
    }

    #[inline]
    fn pass_line_end(&mut self, at: usize) {
        if ends_line(self.source, at) {
            self.line = self.line.saturating_add(1);
            self.line_start = at + 1;
        }
    }

    #[inline(never)]
    pub(crate) fn advance(&mut self) {
        // Most tokens follow one space or none.
        let at = self.end + usize::from(self.byte(self.end) == b' ');
        if !self.read_common(at) {
            self.read_other(at);
        }
    }

    /// Reads the token at `at`, if it is simple punctuation, or a short keyword or value.
    #[inline(always)]
    fn read_common(&mut self, at: usize) -> bool {
        let Some([first, rest @ ..]) = self.window::<{ WINDOW + 1 }>(at) else { return false };
        let token = STARTS[*first as usize];
        let more = match token {
            Token::Keyword => leading(rest, WORD),
            Token::Percent if rest[0].is_ascii_digit() => leading(rest, DIGIT),
            Token::Percent if is(rest[0], NAME) => leading(rest, NAME),
            Token::Percent | Token::Error => return false,
            _ => 0,
        };
        (self.token, self.start, self.end) = (token, at, at + 1 + more);
        more < WINDOW
    }

    #[inline(always)]
    fn window<const N: usize>(&self, at: usize) -> Option<&'a [u8; N]> {
        self.source.get(at..)?.first_chunk()
    }

    /// Reads what else is common and simple. It is apart so that [`Lexer::advance`] has no registers to save.
    #[inline(never)]
    fn read_other(&mut self, at: usize) {
        (self.token, self.start, self.end) = match self.window::<{ WINDOW + 1 }>(at) {
            Some([b'\n', ..]) => return self.advance_to_next_line(at),
            Some([b'-', b'>', ..]) => (Token::Arrow, at, at + 2),
            Some([b'{', next, ..]) if *next != b'-' => (Token::LBrace, at, at + 1),
            Some([b'^', name @ ..]) if is(name[0], LETTER) && leading(name, NAME) < WINDOW => {
                (Token::Caret, at, at + 1 + leading(name, NAME))
            }
            _ => return self.read_any(at),
        };
    }

    /// Reads the first token after the line feed at `at`.
    #[inline(always)]
    pub(crate) fn advance_to_next_line(&mut self, at: usize) {
        (self.line, self.line_start) = (self.line.saturating_add(1), at + 1);
        let spaces = self.spaces(at + 1);
        if !self.read_common(at + 1 + spaces) {
            self.read_any(at + 1 + spaces);
        }
    }

    /// How many spaces there are from `at` on, or fewer.
    #[inline(always)]
    pub(crate) fn spaces(&self, at: usize) -> usize {
        let Some(window) = self.window::<WINDOW>(at) else { return 0 };
        (u128::from_le_bytes(*window) ^ u128::from_le_bytes([b' '; WINDOW])).trailing_zeros()
            as usize
            / 8
    }

    /// Reads the first token from `at` on.
    #[inline(never)]
    fn read_any(&mut self, mut at: usize) {
        let (token, end) = loop {
            let Some(&byte) = self.source.get(at) else { break (Token::Eof, at) };
            let next = at + 1;
            break match byte {
                // MLIR skips zero bytes too.
                b' ' | b'\t' | 0 => {
                    at = next;
                    while self.byte(at) == b' ' {
                        at += 1;
                    }
                    continue;
                }
                b'\n' | b'\r' => {
                    self.pass_line_end(at);
                    at = next;
                    continue;
                }
                b'/' if self.byte(next) == b'/' => {
                    let rest = &self.source[at..];
                    at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Token::Keyword, self.skip(next, WORD)),
                b'0'..=b'9' => self.number(at),
                b'%' => self.prefixed(Token::Percent, next),
                b'^' => self.prefixed(Token::Caret, next),
                b'!' => self.prefixed(Token::Bang, next),
                b'#' if self.source[at..].starts_with(b"#-}") => (Token::MetadataClose, at + 3),
                b'#' => self.prefixed(Token::Hash, next),
                b'@' if is(self.byte(next), LETTER) => (Token::At, self.skip(next, WORD)),
                b'@' if self.byte(next) == b'"' => self.quoted(Token::At, next),
                b'"' => self.quoted(Token::String, at),
                b'-' if self.byte(next) == b'>' => (Token::Arrow, at + 2),
                b'.' if self.source[at..].starts_with(b"...") => (Token::Ellipsis, at + 3),
                b'{' if self.source[at..].starts_with(b"{-#") => (Token::MetadataOpen, at + 3),
                b'{' => (Token::LBrace, next),
                b'-' => (Token::Minus, next),
                b'/' => (Token::Slash, next),
                _ => (STARTS[byte as usize], next),
            };
        };
        (self.token, self.start, self.end) = (token, at, end);
    }

    /// How long the name at `at` is, if there is one. It follows a `%` or a `^`, and `window` has its first bytes.
    #[inline(always)]
    pub(crate) fn name_length(&self, window: &[u8; WINDOW], at: usize) -> Option<usize> {
        match leading(window, if window[0].is_ascii_digit() { DIGIT } else { NAME }) {
            0 => None,
            WINDOW => Some(self.long_name_length(at)),
            length => Some(length),
        }
    }

    #[inline(never)]
    fn long_name_length(&self, at: usize) -> usize {
        self.prefixed(Token::Percent, at).1 - at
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

    #[inline]
    fn quoted(&self, token: Token, quote: usize) -> (Token, usize) {
        let end = quote + 1 + self.window(quote + 1).map_or(0, |text| leading(text, PLAIN));
        if self.byte(end) == b'"' {
            return (token, end + 1);
        }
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
                "this file is MLIR bytecode, which `Ir::read` reads with the feature `bytecode`"
                    .to_owned()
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

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::support::seeded;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", "\n", "\r\n", "\n                  ", "a", "aaaaaaaaaaaaaaa", "%", "-", ">", "{", "#", "1",
        "123456789012345", ".", "\"", "\\", "é", "//", ",", "$", "^",
    ];

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_short_cuts_read_what_the_whole_lexer_does(pieces in vec(select(PIECES), 0..200)) {
            let text = pieces.concat();
            let seen = |lexer: Lexer| (lexer.token, lexer.start, lexer.end, lexer.line, lexer.line_start);
            let mut quick = Lexer::new(text.as_bytes());
            while quick.token != Token::Eof {
                let mut plain = quick;
                plain.read_any(plain.end);
                quick.advance();
                prop_assert_eq!(seen(quick), seen(plain));
                if quick.byte(quick.start) == b'"' {
                    let end = (quick.token == Token::String).then_some(quick.end);
                    prop_assert_eq!(quick.string_end(quick.start).ok(), end);
                }
            }
        }
    }
}
