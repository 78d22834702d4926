//! Reads `!dialect.type<...>` and `#dialect.attribute<...>`.

use std::borrow::Cow;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::file::Aliased;
use super::{Parser, Token, excerpt};
use crate::support::limits;
use crate::text::Key;
use crate::text::lexer::Lexer;
use crate::{Attribute, DialectAttr, DialectDef, DialectType, Error, Name, Result, Type};

/// Text up to this length is looked up before it is parsed, as files repeat it a great deal.
const SHORT: usize = 128;

#[derive(Default)]
pub(super) struct Symbols<'a> {
    /// What each short spelling was read as.
    known: HashMap<Key<'a>, Aliased>,
    /// Where deeply nested `<` end, so that each level does not scan all those inside it again.
    ends: HashMap<usize, usize>,
    /// The kind and the name of each recursive type whose body is being read.
    open: Vec<(&'static str, Name)>,
}

/// A type or attribute of a dialect, found by its brackets alone.
struct Symbol<'a> {
    /// The lexer at its first token.
    lexer: Lexer<'a>,
    text: &'a [u8],
    dialect: &'a str,
    /// What the dialect reads: the text after the `.`, or between the outer `<` and `>`.
    body: std::ops::Range<usize>,
    /// Where the token after its `: type` starts, if it has one.
    typed_end: Option<usize>,
}

impl<'a> Parser<'a> {
    /// Where the bracket that matches the `<` at `open` ends.
    fn closing_angle(&mut self, open: usize) -> Result<usize> {
        if let Some(&end) = self.symbols.ends.get(&open) {
            return Ok(end);
        }
        let source = self.lexer.source;
        let mut opened = SmallVec::<[usize; 8]>::new();
        let mut at = open;
        while let Some(&byte) = source.get(at) {
            match byte {
                b'<' | b'[' | b'(' | b'{' => opened.push(at),
                b'>' if source[at - 1] == b'-' => {}
                // A constraint of an integer set.
                b'>' if source.get(at + 1) == Some(&b'=')
                    && opened.last().is_some_and(|&opener| source[opener] == b'(') => {}
                b'>' | b']' | b')' | b'}' => {
                    let opener = opened.pop().unwrap_or(open);
                    if !matches!(&[source[opener], byte], b"<>" | b"[]" | b"()" | b"{}") {
                        let message = format!(
                            "this `{}` does not match the open `{}`",
                            byte as char, source[opener] as char
                        );
                        return Err(self
                            .error_at(at, message)
                            .with_note(self.location_at(opener), "it opens here"));
                    } else if opened.is_empty() {
                        return Ok(at + 1);
                    } else if byte == b'>' && opened.len() > 4 {
                        self.symbols.ends.insert(opener, at + 1);
                    }
                }
                b'"' => {
                    at =
                        self.lexer.string_end(at).map_err(|(at, fault)| self.error_at(at, fault))?
                            - 1
                }
                _ => {}
            }
            at += 1;
        }
        let opener = opened.pop().unwrap_or(open);
        Err(self.error_at(opener, format!("this `{}` is never closed", source[opener] as char)))
    }

    /// Steps over a symbol.
    fn symbol(&mut self) -> Result<Symbol<'a>> {
        let lexer = self.lexer;
        let name = &self.token_text()[1..];
        let end =
            if lexer.byte(lexer.end) == b'<' { self.closing_angle(lexer.end)? } else { lexer.end };
        let (dialect, body) = match name.iter().position(|&byte| byte == b'.') {
            Some(dot) => (&name[..dot], lexer.start + dot + 2..end),
            None => (name, lexer.end + 1..end - 1),
        };
        self.lexer.advance_from(end);
        let dialect = std::str::from_utf8(dialect).unwrap_or_default();
        Ok(Symbol { lexer, text: &self.source[lexer.start..end], dialect, body, typed_end: None })
    }

    /// What may be the whole text of the type or attribute that is next, if that is worth looking up.
    #[inline]
    pub(super) fn short_text(&self) -> Option<&'a [u8]> {
        self.lexer.with_brackets(SHORT).filter(|_| self.may_skip_levels())
    }

    /// The text from the next token to the end of its line, if that is worth looking up.
    #[inline]
    pub(super) fn rest_of_line(&self) -> Option<&'a [u8]> {
        let rest = &self.lexer.source[self.offset()..];
        let end = memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(SHORT)])?;
        self.may_skip_levels().then_some(&rest[..end])
    }

    /// Near the limit, the levels inside short text have to be counted.
    #[inline]
    fn may_skip_levels(&self) -> bool {
        self.depth + (SHORT as u32) < limits::NESTING
    }

    /// Steps over `text`, which is next and on one line, if it was read before.
    #[inline]
    pub(super) fn eat_known(&mut self, text: &'a [u8]) -> Option<Aliased> {
        let known = *self.symbols.known.get(&Key(text))?;
        self.lexer.advance_in_line(self.offset() + text.len());
        Some(known)
    }

    /// Notes what `text` was read as. Text that used up some of the expansion that was left `before` it has
    /// aliases in it, and has to be accounted for each time.
    pub(super) fn remember(&mut self, text: &'a [u8], value: Aliased, before: u64) {
        // Inside a recursive body, text may mean something that it does not mean outside.
        if text.len() <= SHORT && self.expansion_left == before && self.symbols.open.is_empty() {
            self.symbols.known.insert(Key(text), value);
        }
    }

    fn known(&self, symbol: &Symbol<'a>) -> Option<Aliased> {
        (symbol.text.len() <= SHORT)
            .then(|| self.symbols.known.get(&Key(symbol.text)).copied())
            .flatten()
    }

    /// Parses a symbol, and remembers the result if that is all its text can ever mean.
    fn remembering<T: Copy>(
        &mut self,
        symbol: &Symbol<'a>,
        wrap: fn(T) -> Aliased,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.expansion_left;
        let value = parse(self);
        let value = self.located(symbol.lexer.start, value)?;
        self.remember(symbol.text, wrap(value), before);
        Ok(value)
    }

    /// Finds the symbol's definition among its dialect's, and lets `parse` read the rest.
    fn declared<D: Sync, T: Send>(
        &mut self,
        symbol: &Symbol<'a>,
        what: &str,
        definitions: &[&'static D],
        name: fn(&D) -> &'static str,
        parse: impl FnOnce(&mut Self, &D) -> Result<T> + Send,
    ) -> Result<T> {
        let after = std::mem::replace(&mut self.lexer, symbol.lexer);
        // As in MLIR, a format such as `<1> : i32` may read on into the type that follows the brackets.
        let is_bracketed = symbol.text.ends_with(b">")
            && symbol.body.end == symbol.lexer.start + symbol.text.len();
        let end = symbol.typed_end.filter(|_| is_bracketed).unwrap_or(symbol.body.end);
        self.lexer.source = &self.source[..end];
        self.lexer.advance_from(symbol.body.start);
        let result = self.descend(|parser| {
            let mnemonic =
                |definition: &D| name(definition).split_once('.').map_or("", |parts| parts.1);
            let Some(definition) = definitions.iter().find(|d| parser.at_keyword(mnemonic(d)))
            else {
                return Err(parser.unknown(symbol, what, definitions.iter().map(|d| mnemonic(d))));
            };
            parser.advance();
            let value = parse(parser, definition)?;
            if parser.token() != Token::Eof
                && (parser.token() != Token::Colon || parser.offset() < symbol.body.end)
            {
                return Err(parser.expected(&format!("the end of the {what}")));
            }
            Ok(value)
        });
        self.lexer = after;
        result
    }

    fn unknown(
        &self,
        symbol: &Symbol<'a>,
        what: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Error {
        let (dialect, name) = (symbol.dialect, excerpt(self.token_text()));
        let hint = crate::support::wording::suggestion(&name, known);
        self.error(format!("the dialect `{dialect}` has no {what} `{name}`{hint}"))
    }

    /// The dialect that reads a symbol, unless there is none or it leaves this one as text.
    fn reader_of<D: 'static>(
        &self,
        symbol: &Symbol<'a>,
        list: fn(&DialectDef) -> &'static [&'static D],
        name: fn(&D) -> &'static str,
    ) -> Option<&'a DialectDef> {
        let body = self.source[symbol.body.clone()].trim_ascii_start();
        let in_name =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        let mnemonic = body.split(|byte| !in_name(byte)).next().unwrap_or_default();
        let is_named =
            |known: &&D| name(known).as_bytes().get(symbol.dialect.len() + 1..) == Some(mnemonic);
        let dialect = self.ctx.load_dialect(symbol.dialect)?;
        let is_open = dialect.allows_unknown_types || dialect.carries_unknown(self.ctx);
        (!is_open || list(dialect).iter().any(is_named)).then_some(dialect)
    }

    /// Reads `<...>` without looking inside, or else the rest of the type or attribute that is being read.
    pub(crate) fn verbatim(&mut self) -> Result<Cow<'a, [u8]>> {
        let (start, limit) = (self.offset(), self.lexer.source.len());
        let end = match self.token() {
            Token::Less => self.closing_angle(start)?,
            // Only after a name can there be nothing, and that name may be the last thing in the file.
            _ if limit < self.source.len() || (self.token() == Token::Eof && start > 0) => limit,
            _ => return Err(self.expected("`<`")),
        };
        self.lexer.advance_from(end);
        let start = start.min(end);
        self.carried(start..start + self.source[start..end].trim_ascii_end().len())
    }

    fn opaque_names(&mut self, symbol: &Symbol<'a>) -> Result<(Name, Name)> {
        let data = self.carried(symbol.body.clone())?;
        Ok((Name::new(self.ctx, symbol.dialect), Name::from_bytes(self.ctx, &data)))
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if self.at_alias(Token::Bang)
            && let Aliased::Type(ty) = self.alias()?
        {
            return Ok(ty);
        }
        if let Some(Aliased::Type(ty)) = self.short_text().and_then(|text| self.eat_known(text)) {
            return Ok(ty);
        }
        let symbol = self.symbol()?;
        if let Some(Aliased::Type(ty)) = self.known(&symbol) {
            return Ok(ty);
        }
        self.remembering(&symbol, Aliased::Type, |parser| {
            let Some(dialect) = parser.reader_of(&symbol, |d| d.types, |d| d.name) else {
                let (dialect, data) = parser.opaque_names(&symbol)?;
                return Type::opaque(parser.ctx, dialect, data);
            };
            parser.declared(
                &symbol,
                "type",
                dialect.types,
                |d| d.name,
                |parser, d| (d.parse)(parser),
            )
        })
    }

    /// Steps over an attribute that was read before, unless a type follows it this time.
    #[inline]
    fn eat_known_attribute(&mut self) -> Option<Attribute> {
        let here = self.lexer;
        let known = self.eat_known(self.short_text()?)?;
        if self.token() == Token::Colon {
            self.lexer = here;
            return None;
        }
        Some(known.attribute(self.ctx))
    }

    pub(super) fn dialect_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let (ctx, start) = (self.ctx, self.offset());
        let attribute = if self.at_alias(Token::Hash) {
            self.alias()?.attribute(ctx)
        } else if let Some(known) = expected.is_none().then(|| self.eat_known_attribute()).flatten()
        {
            known
        } else {
            let mut symbol = self.symbol()?;
            let suffix = self.type_suffix(None)?;
            symbol.typed_end = suffix.map(|_| self.offset());
            let ty = suffix.or(expected);
            let parse = |parser: &mut Self| match parser.reader_of(&symbol, |d| d.attrs, |d| d.name)
            {
                Some(dialect) => parser.declared(
                    &symbol,
                    "attribute",
                    dialect.attrs,
                    |d| d.name,
                    |p, d| (d.parse)(p, ty),
                ),
                None => {
                    let (dialect, data) = parser.opaque_names(&symbol)?;
                    Attribute::opaque(ctx, dialect, data, ty.unwrap_or(Type::NONE))
                }
            };
            match (ty, self.known(&symbol)) {
                (None, Some(known)) => known.attribute(ctx),
                (None, None) => self.remembering(&symbol, Aliased::Attribute, parse)?,
                (Some(_), _) => {
                    parse(self).map_err(|error| error.or_at(self.location_at(start)))?
                }
            }
        };
        if let Some(expected) = expected
            && let Some(found) = attribute.ty(ctx).filter(|&found| found != expected)
        {
            let (expected, found) = (expected.display(ctx), found.display(ctx));
            let message =
                format!("expected an attribute of type `{expected}`, found one of `{found}`");
            return Err(self.error_at(start, message));
        }
        Ok(attribute)
    }

    /// Lets `read` read the body of the `T` of this name, which may contain itself.
    pub fn recursive_body<T: DialectType, Body>(
        &mut self,
        name: Name,
        read: impl FnOnce(&mut Self) -> Result<Body>,
    ) -> Result<Body> {
        let owner = (T::DEFINITION.name, name);
        self.inherit(|file, _| file.bodies.contains(&owner).then_some(()))?;
        self.definitions.names.bodies.insert(owner);
        self.symbols.open.push(owner);
        let body = read(self);
        self.symbols.open.pop();
        body
    }

    /// Whether this is inside the [body](Self::recursive_body) of the `T` of this name.
    pub fn is_inside<T: DialectType>(&self, name: Name) -> bool {
        self.symbols.open.iter().any(|open| open.1 == name && open.0 == T::DEFINITION.name)
    }

    /// Reads a type that must be a `T`, with or without its `!dialect.name`.
    pub fn stripped_type<T: DialectType>(&mut self) -> Result<Type> {
        self.stripped_type_of(T::DEFINITION)
    }

    pub(crate) fn stripped_type_of(&mut self, definition: &'static crate::TypeDef) -> Result<Type> {
        let start = self.offset();
        let ty =
            if self.token() == Token::Bang { self.ty() } else { self.descend(definition.parse) };
        let ty = self.located(start, ty)?;
        if ty
            .definition(self.ctx)
            .is_some_and(|found| std::ptr::eq(found, definition) || found.name == definition.name)
        {
            return Ok(ty);
        }
        let found = ty.display(self.ctx);
        Err(self.error_at(start, format!("expected a `!{}`, found `{found}`", definition.name)))
    }

    /// Reads an attribute that must be a `T`, with or without its `#dialect.name`.
    pub fn stripped_attribute<T: DialectAttr>(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.stripped_attribute_of(T::DEFINITION, ty)
    }

    fn stripped_attribute_of(
        &mut self,
        definition: &'static crate::AttrDef,
        ty: Option<Type>,
    ) -> Result<Attribute> {
        let start = self.offset();
        let attribute = match self.token() {
            Token::Hash => self.dialect_attribute(ty),
            _ => self.descend(|parser| (definition.parse)(parser, ty)),
        };
        let attribute = self.located(start, attribute)?;
        if attribute
            .definition(self.ctx)
            .is_some_and(|found| std::ptr::eq(found, definition) || found.name == definition.name)
        {
            return Ok(attribute);
        }
        let found = attribute.display(self.ctx);
        Err(self.error_at(start, format!("expected a `#{}`, found `{found}`", definition.name)))
    }
}

/// Reads all of `text` with `read`.
fn parse_all<'a, T>(
    ctx: &'a crate::Context,
    text: &'a str,
    read: impl FnOnce(&mut Parser<'a>) -> Result<T>,
) -> Result<T> {
    let mut parser = Parser::new(ctx, crate::Source::new("-", text));
    let value = read(&mut parser)?;
    parser.expect(Token::Eof).map(|()| value)
}

impl Type {
    /// Reads a type from its text.
    pub fn parse(ctx: &crate::Context, text: &str) -> Result<Self> {
        parse_all(ctx, text, Parser::ty)
    }
}

impl Attribute {
    /// Reads an attribute from its text.
    pub fn parse(ctx: &crate::Context, text: &str) -> Result<Self> {
        parse_all(ctx, text, Parser::attribute)
    }
}
