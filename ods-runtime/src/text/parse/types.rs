//! Reads builtin types.

use smallvec::SmallVec;

use super::file::Aliased;
use super::numbers::magnitude;
use super::{Parser, Token};
use crate::support::limits;
use crate::{Attribute, DYNAMIC, FloatFormat, Result, Signedness, Type};

type Shape = SmallVec<[i64; 8]>;

/// The signedness and the digits of a keyword such as `ui8`.
fn integer_keyword(keyword: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match keyword {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

impl<'a> Parser<'a> {
    /// Whether a type is next.
    pub fn at_type(&self) -> bool {
        match (self.token(), self.token_text()) {
            (Token::LParen | Token::Bang, _) => true,
            (
                Token::Keyword,
                b"index" | b"none" | b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple",
            ) => true,
            (Token::Keyword, word) => {
                integer_keyword(word).is_some() || FloatFormat::from_name(word).is_some()
            }
            _ => false,
        }
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        // No other kind of token is spelled like these keywords.
        let ty = match self.token_text() {
            b"i1" => Type::I1,
            b"i8" => Type::I8,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f32" => Type::F32,
            b"f64" => Type::F64,
            b"index" => Type::INDEX,
            _ => return self.uncommon_type(),
        };
        self.advance();
        Ok(ty)
    }

    #[inline(never)]
    fn uncommon_type(&mut self) -> Result<Type> {
        let start = self.offset();
        let inside: fn(&mut Self) -> Result<Type> = match (self.token(), self.token_text()) {
            (Token::Bang, _) => return self.dialect_type(),
            (Token::LParen, _) => return self.descend(Self::function_type),
            (_, b"tensor") => Self::tensor_type,
            (_, b"memref") => Self::memref_type,
            (_, b"vector") => Self::vector_type,
            (_, b"complex") => |parser| Type::complex(parser.ctx, parser.ty()?),
            (_, b"tuple") => |parser| {
                let members =
                    if parser.token() == Token::Greater { Vec::new() } else { parser.types()? };
                Ok(Type::tuple(parser.ctx, &members))
            },
            _ => return self.keyword_type(),
        };
        let (text, before) = (self.short_text(), self.expansion_left);
        if let Some(Aliased::Type(ty)) = text.and_then(|text| self.eat_known(text)) {
            return Ok(ty);
        }
        self.advance();
        let read =
            self.descend(|parser| parser.angled(|parser| Ok((inside(parser)?, parser.lexer.end))));
        let (ty, end) = self.located(start, read)?;
        if let Some(text) = text.filter(|text| start + text.len() == end) {
            self.remember(text, Aliased::Type(ty), before);
        }
        Ok(ty)
    }

    fn keyword_type(&mut self) -> Result<Type> {
        let word = self.token_text();
        let ty = if let Some((signedness, digits)) = integer_keyword(word) {
            let limit = limits::INTEGER_WIDTH;
            let Some(width) = magnitude(digits).filter(|&width| width <= limit.into()) else {
                return Err(
                    self.error(format!("this integer type is past the limit of {limit} bits"))
                );
            };
            Type::integer_with(self.ctx, width as u32, signedness)
        } else if let Some(format) = FloatFormat::from_name(word) {
            Type::float(format)
        } else if word == b"none" {
            Type::NONE
        } else {
            return Err(self.expected("a type"));
        };
        self.advance();
        Ok(ty)
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        self.comma_separated(|parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Reads `: type` if it is next, unless the type is `known`.
    pub(super) fn type_suffix(&mut self, known: Option<Type>) -> Result<Option<Type>> {
        if known.is_none() && self.eat(Token::Colon) { self.ty().map(Some) } else { Ok(known) }
    }

    fn function_type(&mut self) -> Result<Type> {
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        self.function_signature(&mut inputs, &mut results)?;
        Ok(Type::function(self.ctx, &inputs, &results))
    }

    fn parenthesized_types(&mut self, types: &mut Vec<Type>) -> Result {
        self.delimited(Token::LParen, Token::RParen, |parser| parser.ty().map(|ty| types.push(ty)))
    }

    /// Reads a function type, which may be an alias, and gives its inputs and its results.
    pub fn signature(&mut self) -> Result<(Vec<Type>, Vec<Type>)> {
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        self.signature_into(&mut inputs, &mut results)?;
        Ok((inputs, results))
    }

    /// Like [`Parser::signature`], into lists that are reused.
    pub(crate) fn signature_into(
        &mut self,
        inputs: &mut Vec<Type>,
        results: &mut Vec<Type>,
    ) -> Result {
        let offset = self.offset();
        let ty = match (self.token(), self.rest_of_line()) {
            (Token::LParen, None) => return self.function_signature(inputs, results),
            (Token::LParen, Some(line)) => match self.eat_known(line) {
                Some(Aliased::Type(ty)) => ty,
                _ => return self.new_signature(line, inputs, results),
            },
            _ => self.ty()?,
        };
        let types = ty.as_function(self.ctx).ok_or_else(|| {
            self.error_at(offset, "expected a function type, such as `(i32) -> ()`")
        })?;
        types.0.iter().for_each(|ty| inputs.push(*ty));
        types.1.iter().for_each(|ty| results.push(*ty));
        Ok(())
    }

    /// Reads a signature, and remembers it if it is all of `line`, as the one that ends an op is.
    #[inline(never)]
    fn new_signature(
        &mut self,
        line: &'a [u8],
        inputs: &mut Vec<Type>,
        results: &mut Vec<Type>,
    ) -> Result {
        let (mut after_line, before) = (self.lexer, self.expansion_left);
        let (first_input, first_result) = (inputs.len(), results.len());
        self.function_signature(inputs, results)?;
        let line_end = after_line.start + line.len();
        if self.offset() >= line_end {
            after_line.advance_in_line(line_end);
            if after_line.start == self.offset() {
                let ty = Type::function(self.ctx, &inputs[first_input..], &results[first_result..]);
                self.remember(line, Aliased::Type(ty), before);
            }
        }
        Ok(())
    }

    fn function_signature(&mut self, inputs: &mut Vec<Type>, results: &mut Vec<Type>) -> Result {
        self.parenthesized_types(inputs)?;
        self.expect(Token::Arrow)?;
        self.result_types(results)
    }

    /// Reads `->`, and then one type, or any number in parentheses.
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        let mut results = Vec::new();
        self.expect(Token::Arrow)?;
        self.result_types(&mut results).map(|()| results)
    }

    /// Like [`Parser::arrow_types`], but gives no types if no arrow is next.
    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.token() == Token::Arrow { self.arrow_types() } else { Ok(Vec::new()) }
    }

    fn result_types(&mut self, results: &mut Vec<Type>) -> Result {
        if self.token() == Token::LParen {
            return self.parenthesized_types(results);
        }
        self.ty().map(|ty| results.push(ty))
    }

    /// Checks the size or `?` that is next, and gives it with where it ends, but stays on it.
    fn size(&self) -> Result<(i64, usize)> {
        match (self.token(), self.token_text()) {
            (Token::Question, _) => Ok((DYNAMIC, self.lexer.end)),
            // In `0xf32`, what looks like a hexadecimal number is a zero and an element type.
            (Token::Integer, [b'0', b'x', ..]) => Ok((0, self.offset() + 1)),
            (Token::Integer, digits) => match magnitude(digits).map(i64::try_from) {
                Some(Ok(size)) => Ok((size, self.lexer.end)),
                _ => Err(self.error("this size does not fit 63 bits")),
            },
            _ => Err(self.expected("a size")),
        }
    }

    /// Consumes an `x`, if one follows the offset `end` within the next token.
    fn eat_x_after(&mut self, end: usize) -> bool {
        let mut x = end;
        // Going by bytes spares lexing all of `x4x4x4xf32` as a keyword once for each size.
        if self.lexer.byte(end) != b'x' {
            self.lexer.advance_from(end);
            x = self.offset();
        }
        let found = self.lexer.byte(x) == b'x';
        if found {
            self.lexer.advance_in_line(x + 1);
        }
        found
    }

    fn expect_x_after(&mut self, end: usize) -> Result {
        if self.eat_x_after(end) { Ok(()) } else { Err(self.expected("`x` after the size")) }
    }

    fn sizes(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while matches!(self.token(), Token::Integer | Token::Question) {
            let (size, end) = self.size()?;
            shape.push(size);
            self.expect_x_after(end)?;
        }
        Ok(shape)
    }

    /// Reads any number of sizes that are each followed by `x`, as in `4x?x`.
    pub fn shape_prefix(&mut self) -> Result<Vec<i64>> {
        self.sizes().map(Shape::into_vec)
    }

    /// Reads any number of sizes with `x` between them, as in `4x?`.
    pub fn shape(&mut self) -> Result<Vec<i64>> {
        let mut shape = Vec::new();
        let mut more = matches!(self.token(), Token::Integer | Token::Question);
        while more {
            let (size, end) = self.size()?;
            shape.push(size);
            more = self.eat_x_after(end);
        }
        Ok(shape)
    }

    /// Reads `[]`, or sizes with `x` between them, which may be negative. An `x` that no size follows is left.
    pub(crate) fn dimension_list(&mut self) -> Result<Vec<i64>> {
        let mut sizes = Vec::new();
        if self.eat(Token::LSquare) {
            if self.token() != Token::RSquare {
                return Err(self.expected("`]`, as only an empty list has brackets"));
            }
            self.end_dimension_list(self.lexer.end);
            return Ok(sizes);
        }
        loop {
            let is_negative = self.eat(Token::Minus);
            if is_negative && self.token() != Token::Integer {
                return Err(self.expected("a number after `-`"));
            }
            let (size, end) = self.size()?;
            sizes.push(if is_negative { -size } else { size });
            let last = self.lexer;
            if self.eat_x_after(end) && self.at_dimension() {
                continue;
            }
            self.lexer = last;
            self.end_dimension_list(end);
            return Ok(sizes);
        }
    }

    fn end_dimension_list(&mut self, end: usize) {
        self.lexer.advance_from(end);
        // In `4x8xf32`, the format's own `x` is not part of the word after it.
        if self.lexer.byte(end) == b'x' {
            self.lexer.end = end + 1;
        }
    }

    /// Whether one of the sizes of a [`Parser::dimension_list`] is next.
    pub(crate) fn at_dimension(&self) -> bool {
        matches!(self.token(), Token::Integer | Token::Question | Token::Minus)
    }

    /// Reads the sizes of a tensor or memref, or the `*x` that says it has no rank.
    fn optional_sizes(&mut self) -> Result<Option<Shape>> {
        if self.token() == Token::Star {
            return self.expect_x_after(self.lexer.end).map(|()| None);
        }
        self.sizes().map(Some)
    }

    fn tensor_type(&mut self) -> Result<Type> {
        let shape = self.optional_sizes()?;
        let element = self.ty()?;
        let has_encoding = self.eat(Token::Comma) && self.token() != Token::Greater;
        match shape {
            Some(shape) => {
                let encoding = has_encoding.then(|| self.attribute()).transpose()?;
                Type::encoded_tensor(self.ctx, &shape, element, encoding)
            }
            None if has_encoding => {
                Err(self.error("a tensor without a rank cannot have an encoding"))
            }
            None => Type::unranked_tensor(self.ctx, element),
        }
    }

    fn memref_type(&mut self) -> Result<Type> {
        let shape = self.optional_sizes()?;
        let element = self.ty()?;
        let (mut layout, mut space) = (None, None);
        while self.eat(Token::Comma) {
            let start = self.offset();
            let attribute = self.attribute()?;
            if layout.is_none() && shape.is_some() && !attribute.is_memref_layout(self.ctx) {
                // An unregistered attribute is the layout if a memory space follows it.
                layout = space.take_if(|first: &mut Attribute| first.is_unregistered(self.ctx));
            }
            if space.is_some() {
                return Err(self.error_at(start, "nothing can follow the memory space of a memref"));
            } else if !attribute.is_memref_layout(self.ctx) {
                space = Some(attribute);
            } else if shape.is_some() {
                layout = Some(attribute);
            } else {
                return Err(self.error_at(start, "a memref without a rank cannot have a layout"));
            }
        }
        match shape {
            Some(shape) => Type::memref(self.ctx, &shape, element, layout, space),
            None => Type::unranked_memref(self.ctx, element, space),
        }
    }

    fn vector_type(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while matches!(self.token(), Token::Integer | Token::LSquare | Token::Question) {
            let bracketed = self.eat(Token::LSquare);
            let (size, mut end) = self.size()?;
            if bracketed {
                self.lexer.advance_from(end);
                if self.token() != Token::RSquare {
                    return Err(self.expected("`]`"));
                }
                end = self.lexer.end;
            }
            self.expect_x_after(end)?;
            shape.push(size);
            scalable.push(bracketed);
        }
        Type::scalable_vector(self.ctx, &shape, &scalable, self.ty()?)
    }
}
