//! Reads builtin attributes.

use foldhash::HashSet;

use super::numbers::magnitude;
use super::{Parser, Token, excerpt};
use crate::{AttrKind, Attribute, DYNAMIC, Name, Result, Type};

/// A dictionary with more entries than this finds repeated names by hashing.
const FEW_ENTRIES: usize = 16;

impl Parser<'_> {
    /// Whether an attribute is next.
    pub fn at_attribute(&self) -> bool {
        use Token::{At, Float, Hash, Integer, Keyword, LBrace, LSquare, Less, Minus, String};
        match (self.token(), self.token_text()) {
            (At | Float | Integer | Hash | LBrace | LSquare | Minus | String, _) => true,
            (Keyword, b"affine_map" | b"affine_set" | b"dense" | b"dense_resource" | b"sparse") => {
                true
            }
            (Keyword, b"true" | b"false" | b"unit" | b"loc") => true,
            // Formats use these as plain words too.
            (Keyword, b"array" | b"strided") => self.peek() == Less,
            (Keyword, b"distinct") => self.peek() == LSquare,
            _ => self.at_type(),
        }
    }

    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.attribute_with(None)
    }

    /// Reads an attribute whose type is known, and so is not written after it.
    pub fn attribute_of_type(&mut self, ty: Type) -> Result<Attribute> {
        self.attribute_with(Some(ty))
    }

    /// Reads an attribute whose type may be known.
    pub(crate) fn attribute_with(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let ctx = self.ctx;
        match self.token() {
            Token::Integer | Token::Float | Token::Minus => self.number_attribute(ty),
            Token::String => {
                let text = Name::from_bytes(ctx, &self.string()?);
                Ok(Attribute::typed_string(ctx, text, self.type_suffix(ty)?.unwrap_or(Type::NONE)))
            }
            Token::At => self.symbol_reference(),
            Token::Hash => self.dialect_attribute(ty),
            Token::LSquare => self.descend(|parser| {
                let mut items = Vec::new();
                parser.delimited(Token::LSquare, Token::RSquare, |parser| {
                    parser.attribute().map(|item| items.push(item))
                })?;
                Ok(Attribute::intern(ctx, AttrKind::Array(items.into())))
            }),
            Token::LBrace => self.descend(|parser| {
                let mut entries = Vec::new();
                parser.dictionary_entries(&mut entries)?;
                Ok(Attribute::dictionary(ctx, &entries))
            }),
            _ => self.keyword_attribute(ty),
        }
    }

    fn keyword_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.offset();
        let rest: fn(&mut Self, Option<Type>) -> Result<Attribute> = match self.token_text() {
            word @ (b"true" | b"false" | b"unit") => {
                self.advance();
                return Ok(if word == b"unit" {
                    Attribute::UNIT
                } else {
                    Attribute::bool(word == b"true")
                });
            }
            b"dense" => Self::dense_elements,
            b"sparse" => Self::sparse_elements,
            b"dense_resource" => Self::resource_elements,
            b"array" => |parser, _| parser.angled(Self::dense_array),
            b"strided" => |parser, _| parser.angled(Self::strided_layout),
            b"distinct" => |parser, _| parser.distinct(),
            b"affine_map" => |p, _| Ok(Attribute::affine_map(p.ctx, p.angled(Self::affine_map)?)),
            b"affine_set" => |p, _| Ok(Attribute::integer_set(p.ctx, p.angled(Self::integer_set)?)),
            b"loc" => |p, _| Ok(Attribute::location(p.ctx, p.parenthesized_location()?)),
            _ if self.at_type() => return Ok(Attribute::from_type(self.ctx, self.ty()?)),
            _ => return Err(self.expected("an attribute")),
        };
        self.advance();
        let attribute = self.descend(|parser| rest(parser, ty));
        self.located(start, attribute)
    }

    /// Reads `{a = 1, b}`, and appends its entries in the order they are written.
    pub(crate) fn dictionary_entries(&mut self, entries: &mut Vec<(Name, Attribute)>) -> Result {
        let first = entries.len();
        let mut many: Option<HashSet<Name>> = None;
        self.delimited(Token::LBrace, Token::RBrace, |parser| {
            let start = parser.offset();
            if !matches!(parser.token(), Token::Keyword | Token::String) {
                return Err(parser.expected("the name of an attribute"));
            }
            let text = parser.keyword_or_string()?;
            if text.is_empty() {
                return Err(parser.error_at(start, "the name of an attribute cannot be empty"));
            }
            let name = Name::from_bytes(parser.ctx, &text);
            let earlier = &entries[first..];
            if earlier.iter().take(FEW_ENTRIES).any(|entry| entry.0 == name)
                || earlier.len() >= FEW_ENTRIES && !many.get_or_insert_default().insert(name)
            {
                return Err(parser.error_at(start, format!("`{}` is given twice", excerpt(&text))));
            }
            let value =
                if parser.eat(Token::Equal) { parser.attribute()? } else { Attribute::UNIT };
            entries.push((name, value));
            Ok(())
        })
    }

    fn symbol_reference(&mut self) -> Result<Attribute> {
        let root = self.symbol_name()?;
        let mut nested = Vec::new();
        while self.token() == Token::Colon && self.peek() == Token::Colon {
            self.advance();
            self.advance();
            nested.push(self.symbol_name()?);
        }
        Ok(Attribute::nested_symbol(self.ctx, root, &nested))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat(Token::Question) {
            return Ok(DYNAMIC);
        }
        let sign = if self.eat(Token::Minus) { -1 } else { 1 };
        Ok(sign * self.natural::<i64>("a 64-bit integer or `?`")?)
    }

    /// Reads an integer without a sign that fits `T`.
    pub(super) fn natural<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T> {
        let value =
            (self.token() == Token::Integer).then(|| magnitude(self.token_text())).flatten();
        let value =
            value.and_then(|value| value.try_into().ok()).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }

    fn strided_layout(&mut self) -> Result<Attribute> {
        let mut strides = Vec::new();
        self.delimited(Token::LSquare, Token::RSquare, |parser| {
            parser.stride().map(|stride| strides.push(stride))
        })?;
        let mut offset = 0;
        if self.eat(Token::Comma) {
            self.expect_keyword("offset")?;
            self.expect(Token::Colon)?;
            offset = self.stride()?;
        }
        Ok(Attribute::strided(self.ctx, &strides, offset))
    }

    fn distinct(&mut self) -> Result<Attribute> {
        let ctx = self.ctx;
        self.expect(Token::LSquare)?;
        let start = self.offset();
        let id = self.natural::<u64>("the number of the distinct attribute")?;
        self.expect(Token::RSquare)?;
        let referenced = self.angled(|parser| {
            if parser.token() == Token::Greater { Ok(Attribute::UNIT) } else { parser.attribute() }
        })?;
        let known = self.distinct_entry(id)?;
        let (serial, first) = (known.serial, *known.referenced.get_or_insert(referenced));
        if first != referenced {
            let message = format!("`distinct[{id}]` referred to `{}` before", first.display(ctx));
            return Err(self.error_at(start, message));
        }
        Ok(Attribute::intern(ctx, AttrKind::Distinct(serial, referenced)))
    }
}
