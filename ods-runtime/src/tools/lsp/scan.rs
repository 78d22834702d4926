//! The tokens of a text as the parser meets them: what follows `#dialect.name` or `!dialect.name` ends by its brackets.

use std::ops::Range;

use crate::Token;
use crate::text::lexer::Lexer;

/// Gives `see` each token, and whether it is inside the brackets of a dialect's type or attribute.
pub(super) fn each_token(text: &[u8], mut see: impl FnMut(Token, Range<usize>, bool)) {
    let mut lexer = Lexer::new(text);
    // Brackets that do not match are looked through only once.
    let mut searched = 0;
    while lexer.token != Token::Eof {
        see(lexer.token, lexer.start..lexer.end, false);
        if opens_body(lexer.token, text, lexer.end) && lexer.end >= searched {
            let end = body_end(lexer);
            searched = end.unwrap_or_else(|stop| stop);
            if let Ok(end) = end {
                let mut inner = lexer;
                inner.source = &text[..end];
                inner.advance();
                while inner.token != Token::Eof {
                    see(inner.token, inner.start..inner.end, true);
                    inner.advance();
                }
                lexer.advance_from(end);
                continue;
            }
        }
        lexer.advance();
    }
}

/// Whether the token that ends at `end` names a dialect's type or attribute, and brackets follow.
pub(super) fn opens_body(token: Token, text: &[u8], end: usize) -> bool {
    matches!(token, Token::Hash | Token::Bang) && text.get(end) == Some(&b'<')
}

/// Where the `<…>` after the token of `lexer` ends, or else where the search did.
fn body_end(lexer: Lexer<'_>) -> Result<usize, usize> {
    let (mut at, mut closers) = (lexer.end, Vec::new());
    while let Some(&byte) = lexer.source.get(at) {
        match byte {
            b'<' => closers.push(b'>'),
            b'[' => closers.push(b']'),
            b'(' => closers.push(b')'),
            b'{' => closers.push(b'}'),
            b'>' if lexer.byte(at - 1) == b'-' => {}
            b'>' if lexer.byte(at + 1) == b'=' && closers.last() == Some(&b')') => {}
            b'>' | b']' | b')' | b'}' => match closers.pop() {
                Some(closer) if closer != byte => break,
                _ if closers.is_empty() => return Ok(at + 1),
                _ => {}
            },
            b'"' => at = lexer.string_end(at).map_err(|_| at)? - 1,
            _ => {}
        }
        at += 1;
    }
    Err(at)
}
