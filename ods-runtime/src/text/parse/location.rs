//! Reads locations.

use super::{Parser, Token};
use crate::{Attribute, Location, LocationKind, Name, Result};

/// The location after an op or a block argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// An alias that is defined further on. [`Parser::resolve_location`] takes this number.
    Deferred(usize),
}

impl Parser<'_> {
    /// Reads `loc(...)`, if it is next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat_keyword("loc") { self.deferrable_location().map(Some) } else { Ok(None) }
    }

    fn deferrable_location(&mut self) -> Result<TrailingLocation> {
        self.expect(Token::LParen)?;
        let name = self.token_text();
        let location = if self.at_alias(Token::Hash) && !self.definitions.aliases.contains_key(name)
        {
            self.definitions.deferred.push((name, self.offset()));
            self.advance();
            TrailingLocation::Deferred(self.definitions.deferred.len() - 1)
        } else {
            TrailingLocation::Known(self.bare_location()?)
        };
        self.expect(Token::RParen).map(|()| location)
    }

    /// The location that a deferred alias stands for, once the whole file has been read.
    pub(crate) fn resolve_location(&self, id: usize) -> Result<Location> {
        let (name, offset) = self.definitions.deferred[id];
        self.require_location(offset, self.alias_value(name, offset)?.attribute(self.ctx))
    }

    fn require_location(&self, offset: usize, attribute: Attribute) -> Result<Location> {
        attribute.as_location(self.ctx).ok_or_else(|| {
            let found = attribute.display(self.ctx);
            self.error_at(offset, format!("expected a location, found `{found}`"))
        })
    }

    pub(super) fn parenthesized_location(&mut self) -> Result<Location> {
        self.expect(Token::LParen)?;
        let location = self.descend(Self::bare_location)?;
        self.expect(Token::RParen).map(|()| location)
    }

    fn bare_location(&mut self) -> Result<Location> {
        let ctx = self.ctx;
        if self.token() == Token::Hash {
            let start = self.offset();
            let attribute = self.dialect_attribute(None)?;
            self.require_location(start, attribute)
        } else if self.token() == Token::String {
            let name = Name::from_bytes(ctx, &self.string()?);
            match self.token() {
                Token::Colon => self.file_location(name),
                Token::LParen => Ok(Location::named(ctx, name, self.parenthesized_location()?)),
                _ => Ok(Location::named(ctx, name, Location::UNKNOWN)),
            }
        } else if self.eat_keyword("unknown") {
            Ok(Location::UNKNOWN)
        } else if self.eat_keyword("callsite") {
            self.expect(Token::LParen)?;
            let callee = self.descend(Self::bare_location)?;
            self.expect_keyword("at")?;
            let caller = self.descend(Self::bare_location)?;
            self.expect(Token::RParen).map(|()| Location::call_site(ctx, callee, caller))
        } else if self.eat_keyword("fused") {
            let metadata = (self.token() == Token::Less).then(|| self.angled(Self::attribute));
            let (metadata, mut parts) = (metadata.transpose()?, Vec::new());
            self.delimited(Token::LSquare, Token::RSquare, |parser| {
                let start = parser.offset();
                let part = parser.descend(Self::bare_location)?;
                parts.push(part);
                // The parts of a fused location are copied into the one around it.
                match part.kind(ctx) {
                    LocationKind::Fused { parts, .. } => {
                        parser.expand(start, 16 * parts.len() as u64)
                    }
                    _ => Ok(()),
                }
            })?;
            Ok(Location::fused(ctx, &parts, metadata))
        } else {
            Err(self.expected("a location"))
        }
    }

    fn file_location(&mut self, file: Name) -> Result<Location> {
        self.expect(Token::Colon)?;
        let line = self.natural("a line number")?;
        if !self.eat(Token::Colon) {
            return Ok(Location::file(self.ctx, file, line, 0));
        }
        let start = (line, self.natural("a column number")?);
        let mut end = start;
        if self.eat_keyword("to") {
            if self.token() != Token::Colon {
                end.0 = self.natural("a line number or `:`")?;
            }
            self.expect(Token::Colon)?;
            end.1 = self.natural("a column number")?;
        }
        Ok(Location::range(self.ctx, file, start, end))
    }
}
