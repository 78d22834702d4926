//! Reads dense and sparse elements, and dense arrays.

use super::numbers::{Form, Literal};
use super::{Parser, Token, unquote};

use crate::values::attributes::Scalar;
use crate::values::attributes::bytes::Bytes;
use crate::{Attribute, Context, DenseArray, Name, Result, Type};

/// A list reuses the buffer of the one before, to spare an allocation. A buffer for more numbers than this is freed
/// instead, so that one huge constant does not hold its memory for the rest of the parse.
const MOST_SPARE: usize = 1 << 18;

/// Elements as they are written. Their type comes after them.
#[derive(Default)]
struct Elements {
    start: usize,
    /// The lengths of the nested lists. It is empty if there is a single element, or none.
    shape: Vec<i64>,
    /// Each number or string. A complex element is two of them.
    literals: Vec<Literal>,
    /// How many elements are written as `(real, imaginary)`.
    pairs: usize,
}

/// The bytes of the string `token`, if it is such as `"0x01FF"`: the first `N`, and the others.
pub(super) fn hex_bytes<const N: usize>(ctx: &Context, token: &[u8]) -> Option<([u8; N], Bytes)> {
    let decode = |text: &[u8]| {
        let (digits, others) = text.strip_prefix(b"0x")?.split_at_checked(2 * N)?;
        let mut first = [0; N];
        faster_hex::hex_decode(digits, &mut first).ok()?;
        Some((first, Bytes::from_hex(ctx, others)?))
    };
    // Such a string may be huge, and hardly ever has an escape to look for.
    decode(&token[1..token.len() - 1]).or_else(|| decode(&unquote(token)))
}

fn describe(shape: &[i64]) -> String {
    format!("[{}]", shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
}

impl Parser<'_> {
    fn element(&mut self, elements: &mut Elements) -> Result {
        let is_pair = self.eat(Token::LParen);
        elements.literals.push(self.literal("a number, a string or a list")?);
        if is_pair {
            self.expect(Token::Comma)?;
            elements.literals.push(self.literal("the imaginary part")?);
            elements.pairs += 1;
            self.expect(Token::RParen)?;
        }
        Ok(())
    }

    /// Reads a list, and gives its shape with the innermost length first.
    fn element_list(&mut self, elements: &mut Elements) -> Result<Vec<i64>> {
        let (mut inner, mut length) = (Vec::new(), 0);
        self.delimited(Token::LSquare, Token::RSquare, |parser| {
            if inner.is_empty() {
                length += parser.leading_numbers(&mut elements.literals) as i64;
            }
            let start = parser.offset();
            let alike = if parser.token() == Token::LSquare {
                let shape = parser.descend(|parser| parser.element_list(elements))?;
                let alike = length == 0 || shape == inner;
                inner = shape;
                alike
            } else {
                parser.element(elements)?;
                inner.is_empty()
            };
            length += 1;
            if alike {
                Ok(())
            } else {
                Err(parser.error_at(start, "this item differs in shape from those before it"))
            }
        })?;
        inner.push(length);
        Ok(inner)
    }

    fn elements(&mut self) -> Result<Elements> {
        let literals = std::mem::take(&mut self.spare_literals);
        let mut elements = Elements { start: self.offset(), literals, ..Elements::default() };
        match self.token() {
            Token::Greater => {}
            Token::LSquare => {
                elements.shape = self.element_list(&mut elements)?;
                elements.shape.reverse();
            }
            _ => self.element(&mut elements)?,
        }
        Ok(elements)
    }

    /// Reads `: type`, unless the type is `known`.
    fn elements_type(&mut self, known: Option<Type>) -> Result<Type> {
        self.type_suffix(known)?.ok_or_else(|| self.expected("`:` and the type of the elements"))
    }

    fn fill(&mut self, elements: &Elements, ty: Type) -> Result<Attribute> {
        let ctx = self.ctx;
        let Elements { start, ref shape, ref literals, pairs } = *elements;
        let (element, count) = Attribute::elements_of(ctx, ty)?;
        let fail =
            |message: &str| Err(self.error_at(start, format!("{message} `{}`", ty.display(ctx))));
        if !shape.is_empty() && Some(&shape[..]) != ty.shape(ctx) {
            return fail(&format!(
                "these elements have the shape {}, which is not that of",
                describe(shape)
            ));
        } else if literals.is_empty() && count != 0 {
            return fail("expected the elements of");
        }
        let part = element.as_complex(ctx);
        let number = part.unwrap_or(element);
        if !number.is_scalar(ctx) {
            if pairs != 0 || literals.iter().any(|literal| literal.form != Form::String) {
                return fail("expected strings as the elements of");
            }
            let name =
                |literal: &Literal| Name::from_bytes(ctx, &unquote(literal.text(self.source)));
            return Attribute::dense_strings(
                ctx,
                ty,
                &literals.iter().map(name).collect::<Vec<_>>(),
            );
        }
        let scalar = Scalar::of(ctx, number)?;
        if let ([], &[only]) = (&shape[..], &literals[..])
            && only.form == Form::String
        {
            let Some(([], bytes)) = hex_bytes(ctx, only.text(self.source)) else {
                return fail("expected `0x` and pairs of hexadecimal digits as the elements of");
            };
            if scalar != Scalar::Int(1) || part.is_some() {
                return Attribute::dense_of(ctx, ty, bytes);
            }
            let Some(bits) = unpack_bits(bytes.all(), count) else {
                return fail("expected one bit for each element of");
            };
            return Attribute::dense_from_bytes(ctx, ty, bits);
        }
        if part.is_some() && 2 * pairs != literals.len() {
            return fail("expected pairs such as `(1, 2)` as the elements of");
        } else if part.is_none() && pairs != 0 {
            return fail("complex numbers cannot be the elements of");
        }
        let bytes = self.encode_all(literals, number, scalar)?;
        Attribute::dense_from_bytes(ctx, ty, bytes)
    }

    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let mut elements = self.angled(Self::elements)?;
        let ty = self.elements_type(ty)?;
        let attribute = self.fill(&elements, ty);
        if elements.literals.len() <= MOST_SPARE {
            elements.literals.clear();
            self.spare_literals = elements.literals;
        }
        attribute
    }

    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let ctx = self.ctx;
        let (indices, values) = self.angled(|parser| {
            let indices = parser.elements()?;
            if parser.token() != Token::Greater || parser.offset() != indices.start {
                parser.expect(Token::Comma)?;
            }
            Ok((indices, parser.elements()?))
        })?;
        let ty = self.elements_type(ty)?;
        let (element, _) = Attribute::elements_of(ctx, ty)?;
        // A lone number is one position, or the value at every position.
        let lone = [indices.literals.len().min(1) as i64, ty.rank(ctx).unwrap_or(0) as i64];
        let index_shape = if indices.shape.is_empty() { &lone[..] } else { &indices.shape };
        let value_shape = if values.shape.is_empty() { &index_shape[..1] } else { &values.shape };
        let indices = self.fill(&indices, Type::tensor(ctx, index_shape, Type::I64)?)?;
        let values = self.fill(&values, Type::tensor(ctx, value_shape, element)?)?;
        Attribute::sparse(ctx, ty, indices, values)
    }

    pub(super) fn resource_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let resource = self.angled(Self::resource)?;
        Attribute::dense_resource(self.ctx, self.elements_type(ty)?, resource)
    }

    pub(super) fn dense_array(&mut self) -> Result<Attribute> {
        let element = self.ty()?;
        if self.eat(Token::Colon) {
            return self.array_elements(element);
        }
        Attribute::dense_array(self.ctx, element, 0, &[])
    }

    /// Reads `[1, 2, 3]` as a dense array of `element`, as op formats write it.
    pub fn bracketed_array(&mut self, element: Type) -> Result<Attribute> {
        self.expect(Token::LSquare)?;
        let array = match self.token() {
            Token::RSquare => Attribute::dense_array(self.ctx, element, 0, &[])?,
            _ => self.array_elements(element)?,
        };
        self.expect(Token::RSquare).map(|()| array)
    }

    fn array_elements(&mut self, element: Type) -> Result<Attribute> {
        let scalar = DenseArray::scalar_for(self.ctx, element)?;
        let (mut count, mut bytes) = (0, Vec::with_capacity(64));
        self.comma_separated(|parser| {
            if scalar == Scalar::Int(1) && parser.token() != Token::Keyword {
                return Err(parser.expected("`true` or `false`"));
            }
            count += 1;
            let literal = parser.literal("an element of the array")?;
            parser.encode(literal, element, scalar, &mut bytes)
        })?;
        Attribute::dense_array(self.ctx, element, count, &bytes)
    }
}

/// One byte for each of `count` packed bits. A single byte of equal bits stands for all.
pub(crate) fn unpack_bits(packed: &[u8], count: u64) -> Option<Vec<u8>> {
    match packed {
        [0x00 | 0xFF] => Some(vec![packed[0] & 1]),
        _ if packed.len() as u64 == count.div_ceil(8) => {
            Some((0..count as usize).map(|at| packed[at / 8] >> (at % 8) & 1).collect())
        }
        _ => None,
    }
}
