//! Text that is carried without being understood: that of unregistered types and attributes, and of `Verbatim`.
//!
//! Such text may mention things whose names hold only within one file. The parser makes it stand alone: it writes
//! aliases out, and gives distinct attributes and resources their names in the context. The printer renames those
//! two for the file that it writes.

use std::ops::Range;

use super::Token;
use super::lexer::Lexer;

/// What carried text may mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mention {
    /// `#name` or `!name`.
    Alias(Place),
    /// The number in `distinct[0]<…>`.
    Distinct,
    /// The key in `dense_resource<key>`, with any quotes.
    Resource,
    /// All of an `affine_set<…>` with a `>=` in it, which MLIR would take for the end of the text.
    Inequalities,
}

/// Where an alias stands, as far as that changes how its value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Where a location has no `loc(…)` of its own.
    InLocation,
    /// Where a function type needs parentheses.
    AfterArrow,
    Elsewhere,
}

/// Finds what `text` mentions, in order.
pub(super) fn mentions(text: &[u8]) -> Vec<(Range<usize>, Mention)> {
    let has = |word: &str| memchr::memmem::find(text, word.as_bytes()).is_some();
    let mut found = Vec::new();
    if memchr::memchr2(b'#', b'!', text).is_none()
        && !["distinct", "dense_resource", "affine_set"].into_iter().any(has)
    {
        return found;
    }
    // For each open bracket, whether locations stand directly in it.
    let (mut lexer, mut brackets) = (Lexer::new(text), Vec::new());
    let mut previous: &[u8] = b"";
    while lexer.token != Token::Eof {
        let (range, in_location) = (lexer.start..lexer.end, brackets.last() == Some(&true));
        let spelling = &text[range.clone()];
        match (lexer.token, spelling) {
            (Token::Hash | Token::Bang, _) if is_alias(&lexer) => {
                let place = match previous {
                    _ if in_location => Place::InLocation,
                    b"->" => Place::AfterArrow,
                    _ => Place::Elsewhere,
                };
                found.push((range, Mention::Alias(place)));
            }
            (Token::Keyword, b"distinct") => {
                if let [
                    (Token::LSquare, _),
                    (Token::Integer, id),
                    (Token::RSquare, _),
                    (Token::Less, _),
                ] = following(lexer)
                {
                    found.push((id, Mention::Distinct));
                }
            }
            (Token::Keyword, b"dense_resource") => {
                if let [
                    (Token::Less, _),
                    (Token::Keyword | Token::String, key),
                    (Token::Greater, _),
                ] = following(lexer)
                {
                    found.push((key, Mention::Resource));
                }
            }
            (Token::Keyword, b"affine_set") if skip_inequalities(&mut lexer) => {
                found.push((range.start..lexer.end, Mention::Inequalities));
            }
            (Token::LParen | Token::LSquare, _) => brackets.push(in_location || previous == b"loc"),
            (Token::Less | Token::LBrace, _) => brackets.push(false),
            (Token::RParen | Token::RSquare | Token::Greater | Token::RBrace, _) => {
                _ = brackets.pop()
            }
            _ => {}
        }
        previous = spelling;
        // A dialect may use characters that start no token.
        lexer.advance_in_line(lexer.end.max(lexer.start + 1).min(text.len()));
    }
    found
}

fn is_alias(lexer: &Lexer) -> bool {
    lexer.byte(lexer.end) != b'<' && !lexer.source[lexer.start..lexer.end].contains(&b'.')
}

fn following<const N: usize>(mut lexer: Lexer) -> [(Token, Range<usize>); N] {
    std::array::from_fn(|_| {
        lexer.advance();
        (lexer.token, lexer.start..lexer.end)
    })
}

/// Moves from `affine_set` to its closing `>`, if there is a `>=` on the way.
fn skip_inequalities(lexer: &mut Lexer) -> bool {
    let (mut ahead, mut has_inequality) = (*lexer, false);
    loop {
        ahead.advance();
        match &ahead.source[ahead.start..ahead.end] {
            b">" if ahead.byte(ahead.end) == b'=' => has_inequality = true,
            b">" if has_inequality => {
                *lexer = ahead;
                return true;
            }
            b">" | b"affine_set" => return false,
            _ if matches!(ahead.token, Token::Eof | Token::Error | Token::Hash | Token::Bang) => {
                return false;
            }
            _ => {}
        }
    }
}
