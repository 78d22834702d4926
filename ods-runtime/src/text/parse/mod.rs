//! Reads types, attributes and locations.

mod affine;
mod attributes;
mod carried;
mod cursor;
mod dialect;
mod digits;
mod elements;
#[cfg(feature = "bytecode")]
mod entries;
mod file;
mod location;
mod lookahead;
mod numbers;
mod piece;
mod types;
mod watch;

pub use lookahead::LastComma;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::sync::{Arc, Mutex};

pub(crate) use location::TrailingLocation;
pub(crate) use piece::{Heritage, Legacy};
pub(crate) use watch::Progress;
#[cfg(feature = "bytecode")]
pub(crate) use {elements::unpack_bits, entries::SharedNames};

use super::Key;
use super::Token;
use super::lexer::{Lexer, hex_value};
use crate::support::limits;
use crate::support::stack::with_stack;
use crate::{Context, Error, Name, Result, Source};

/// Reads MLIR text, with one token of lookahead.
///
/// Methods named `at_*` only look, `eat*` consume something if it is there, and the rest consume
/// what they name or fail with an error at its position.
pub struct Parser<'a> {
    ctx: &'a Context,
    lexer: Lexer<'a>,
    /// The whole input. The lexer sees less of it while inside a dialect's type or attribute.
    source: &'a [u8],
    file: Name,
    first_line: u32,
    line_starts: OnceCell<Vec<usize>>,
    depth: u32,
    most_depth: u32,
    /// How many more bytes aliases and wide constants may stand for.
    expansion_left: u64,
    definitions: file::Definitions<'a>,
    symbols: dialect::Symbols<'a>,
    numbers: numbers::KnownNumbers,
    /// The memory of the last list of elements, for the next.
    spare_literals: Vec<numbers::Literal>,
    /// Set if it reads a piece of a file ahead of its turn. See `piece`.
    names_of_file: Option<Arc<Mutex<file::FileNames>>>,
    /// The offset of the last token that a lookahead has looked past. See `watch`.
    looked_from: Cell<usize>,
    /// If set, it gathers the keywords that are looked for at the end of the input. `testing` learns a syntax so.
    pub(crate) missed_keywords: Option<RefCell<Vec<String>>>,
}

impl std::fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Parser").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`.
    pub fn new(ctx: &'a Context, source: impl Into<Source<'a>>) -> Self {
        let Source { name, text: source, first_line } = source.into();
        let file = Name::new(ctx, name);
        Self {
            ctx,
            lexer: Lexer::new(source),
            source,
            file,
            first_line,
            line_starts: OnceCell::new(),
            depth: 0,
            most_depth: limits::NESTING,
            expansion_left: limits::expansion(source),
            definitions: file::Definitions::default(),
            symbols: dialect::Symbols::default(),
            numbers: numbers::KnownNumbers::default(),
            spare_literals: Vec::new(),
            names_of_file: None,
            looked_from: Cell::new(0),
            missed_keywords: None,
        }
    }

    /// A parser for a file of ops, whose caller checks the depth of what they hold.
    pub(crate) fn for_file(ctx: &'a Context, source: Source<'a>) -> Self {
        Self { most_depth: limits::FILE_NESTING, ..Self::new(ctx, source) }
    }

    /// The context.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// The kind of the next token.
    #[inline]
    pub fn token(&self) -> Token {
        self.lexer.token
    }

    /// The kind of the token after the next.
    pub(crate) fn peek(&self) -> Token {
        self.note_look_past(self.offset());
        let mut ahead = self.lexer;
        ahead.advance();
        ahead.token
    }

    /// Whether the next tokens have these spellings.
    pub(crate) fn at_tokens(&self, spellings: &[&str]) -> bool {
        let mut ahead = self.lexer;
        spellings.iter().all(|spelling| {
            let is_next = self.source[ahead.start..ahead.end] == *spelling.as_bytes();
            self.note_look_past(ahead.start);
            ahead.advance();
            is_next
        })
    }

    /// Looks at what follows the next token.
    pub fn after_next<T>(&mut self, look: impl FnOnce(&Self) -> T) -> T {
        let here = self.lexer;
        self.note_look_past(here.start);
        self.advance();
        let seen = look(self);
        self.lexer = here;
        seen
    }

    /// The bytes of the next token, which must be a string.
    pub(crate) fn peek_string(&self) -> Cow<'a, [u8]> {
        unquote(self.token_text())
    }

    /// The text of the next token.
    #[inline]
    pub fn spelling(&self) -> &'a [u8] {
        if matches!(self.token(), Token::Percent | Token::Caret) {
            self.note_dependence_on_place();
        }
        self.token_text()
    }

    /// Like [`Parser::spelling`], for a caller that makes nothing of the name of a value or a block.
    #[inline]
    pub(crate) fn token_text(&self) -> &'a [u8] {
        &self.source[self.lexer.start..self.lexer.end]
    }

    #[inline]
    pub(crate) fn token_len(&self) -> usize {
        self.lexer.end - self.lexer.start
    }

    #[inline]
    pub(crate) fn token_range(&self) -> std::ops::Range<usize> {
        self.lexer.start..self.lexer.end
    }

    /// Where the next token starts, in bytes.
    #[inline]
    pub fn offset(&self) -> usize {
        self.lexer.start
    }

    /// Consumes the next token.
    #[inline]
    pub fn advance(&mut self) {
        self.lexer.advance();
    }

    /// Consumes the next token if it is of this kind.
    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.token() == token;
        if found {
            self.advance();
        }
        found
    }

    /// Consumes a token of this kind.
    #[inline]
    pub fn expect(&mut self, token: Token) -> Result {
        if self.eat(token) { Ok(()) } else { Err(self.expected(token.description())) }
    }

    /// Whether this keyword is next.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        match self.token() {
            Token::Keyword => Key(self.token_text()) == Key(keyword.as_bytes()),
            Token::Eof => {
                self.miss_keyword(keyword);
                false
            }
            _ => false,
        }
    }

    /// Notes that the input ended where `keyword` could have come.
    #[cold]
    pub(crate) fn miss_keyword(&self, keyword: &str) {
        if let Some(missed) = &self.missed_keywords {
            missed.borrow_mut().push(keyword.to_owned());
        }
    }

    /// Consumes this keyword if it is next.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(Token::Keyword)
    }

    /// Consumes this keyword.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    /// Consumes a token of this kind, and gives its text.
    #[inline]
    fn take(&mut self, token: Token) -> Result<&'a [u8]> {
        let spelling = self.token_text();
        self.expect(token).map(|()| spelling)
    }

    /// Reads any keyword.
    pub fn keyword(&mut self) -> Result<&'a str> {
        Ok(std::str::from_utf8(self.take(Token::Keyword)?).unwrap_or_default())
    }

    /// Reads a string, and resolves its escapes.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.take(Token::String).map(unquote)
    }

    /// Reads a keyword or a string.
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.token() {
            Token::String => self.string(),
            Token::Keyword => self.take(Token::Keyword).map(Cow::Borrowed),
            _ => Err(self.expected("a keyword or a string")),
        }
    }

    /// Reads `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        let name = &self.take(Token::At)?[1..];
        Ok(Name::from_bytes(self.ctx, &if name[0] == b'"' { unquote(name) } else { name.into() }))
    }

    /// Reads one or more items with commas between them.
    #[inline]
    pub fn comma_separated(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        item(self)?;
        while self.eat(Token::Comma) {
            item(self)?;
        }
        Ok(())
    }

    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    pub fn delimited(
        &mut self,
        open: Token,
        close: Token,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        self.expect(open)?;
        if self.token() != close {
            self.comma_separated(item)?;
        }
        if self.eat(close) {
            Ok(())
        } else {
            Err(self.expected(&format!("`,` or {}", close.description())))
        }
    }

    /// Reads something between `<` and `>`.
    #[inline]
    pub fn angled<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Token::Less)?;
        let value = inside(self)?;
        self.expect(Token::Greater).map(|()| value)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(self.location(), message)
    }

    /// An error at an offset that [`Parser::offset`] gave.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(self.location_at(offset), message)
    }

    /// Places the error of a constructor, which knows no position, at `offset`.
    #[inline]
    pub fn located<T>(&self, offset: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(self.location_at(offset)))
    }

    /// The error "expected `what`, found ...", or what is wrong with the next token if it is none.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        match self.token() {
            Token::Error => {
                let (offset, message) = self.lexer.fault();
                self.error_at(offset, message)
            }
            Token::Eof if self.lexer.source.len() == self.source.len() => {
                let end = self.source.trim_ascii_end().len();
                self.error_at(end, format!("expected {what}, found the end of the input"))
            }
            Token::Eof => self.error(format!("expected {what}")),
            _ => self.error(format!("expected {what}, found `{}`", excerpt(self.token_text()))),
        }
    }

    /// Reads something that may nest without bound, within [`limits::NESTING`].
    ///
    /// Types, attributes and regions move to a larger stack when they need one. A recursion that passes through none
    /// of them stays on the stack that it began on, which must have room for that many of its levels.
    #[inline]
    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.most_depth {
            return Err(self.too_deep(self.offset()));
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    /// Like [`Parser::nested`], on a larger stack if need be.
    #[inline]
    fn descend<T: Send>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T> + Send,
    ) -> Result<T> {
        self.nested(|parser| with_stack(|| inside(parser)))
    }

    fn too_deep(&self, offset: usize) -> Error {
        self.error_at(offset, format!("this nests past the limit of {} levels", limits::NESTING))
    }

    /// Accounts for short text at `offset` that stands for `bytes` bytes.
    fn expand(&mut self, offset: usize, bytes: u64) -> Result {
        self.expansion_left = self.expansion_left.checked_sub(bytes).ok_or_else(|| {
            let limit = limits::expansion(self.source) >> 20;
            let message =
                format!("written out in full, this file would grow past the limit of {limit} MiB");
            self.error_at(offset, message)
        })?;
        Ok(())
    }
}

/// The start of `text`, for a message.
fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
    if text.len() > SHOWN { format!("{shown}...") } else { shown.into_owned() }
}

/// The bytes that a string token stands for.
fn unquote(token: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &token[1..token.len() - 1];
    let mut bytes = Vec::new();
    while let Some(escape) = memchr::memchr(b'\\', rest) {
        bytes.extend_from_slice(&rest[..escape]);
        let (byte, length) = match rest[escape + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            same @ (b'"' | b'\\') => (same, 2),
            high => (hex_value(high) << 4 | hex_value(rest[escape + 2]), 3),
        };
        bytes.push(byte);
        rest = &rest[escape + length..];
    }
    if bytes.is_empty() {
        return rest.into();
    }
    bytes.extend_from_slice(rest);
    bytes.into()
}
