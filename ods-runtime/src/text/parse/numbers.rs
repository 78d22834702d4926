//! Reads integers and floats.

use num_bigint::{BigInt, BigUint};

use super::digits::{decimal, listed};
use super::{Parser, Token, excerpt};
use crate::support::limits;
use crate::support::memo::Memo;
use crate::text::lexer::{Lexer, hex_value};
use crate::values::attributes::Scalar;
use crate::{Attribute, Float, FloatFormat, Int, Result, Signedness, Type};

/// A number that has been read before its type is known. Long lists are made of these.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    /// The magnitude of an integer, the bits of an `f64`, or the length of any other token.
    value: u64,
    /// Where the token starts. Two halves, so that the whole takes sixteen bytes.
    offset: (u32, u16),
    pub(super) form: Form,
    negative: bool,
}

/// The attributes that numbers were read as, by the value, type, form and sign of their literals.
pub(super) type KnownNumbers = Memo<(u64, Type, Form, bool), Attribute>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Form {
    Decimal,
    Hex,
    /// An integer that does not fit 64 bits.
    Long,
    Float,
    Bool,
    String,
}

impl Literal {
    #[inline]
    pub(super) fn new(form: Form, value: u64, negative: bool, offset: usize) -> Self {
        Self { value, offset: (offset as u32, (offset as u64 >> 32) as u16), form, negative }
    }

    pub(super) fn offset(self) -> usize {
        (u64::from(self.offset.1) << 32 | u64::from(self.offset.0)) as usize
    }

    /// The value of a [`Form::Float`].
    #[inline]
    fn decimal(self) -> f64 {
        f64::from_bits(self.value ^ u64::from(self.negative) << 63)
    }

    /// Whether this is a [`Form::Float`] that `f64` may have turned into infinity or zero, while `format` need not.
    #[inline]
    fn may_exceed_f64(self, format: FloatFormat) -> bool {
        matches!(format, FloatFormat::F80 | FloatFormat::F128)
            && (self.decimal().is_infinite() || self.decimal() == 0.0)
    }

    /// The token of a long integer or a string.
    pub(super) fn text(self, source: &[u8]) -> &[u8] {
        &source[self.offset()..][..self.value as usize]
    }
}

/// The value of an integer token, if it fits.
#[inline]
pub(super) fn magnitude(text: &[u8]) -> Option<u64> {
    match text {
        [b'0', b'x', digits @ ..] => digits.iter().try_fold(0u64, |value, &digit| {
            Some(value.checked_mul(16)? | u64::from(hex_value(digit)))
        }),
        _ => text.iter().try_fold(0u64, |value, &digit| {
            value.checked_mul(10)?.checked_add((digit - b'0').into())
        }),
    }
}

impl Parser<'_> {
    /// Reads an integer, which may be negative or hexadecimal, or `true` or `false`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let start = self.offset();
        let value = self.wide_integer()?.and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| {
            let name = std::any::type_name::<T>();
            self.error_at(start, format!("this integer is out of range for `{name}`"))
        })
    }

    fn wide_integer(&mut self) -> Result<Option<i128>> {
        if !self.at_integer() {
            return Err(self.expected("an integer"));
        } else if self.token() == Token::Keyword {
            return Ok(Some((self.keyword()? == "true").into()));
        }
        let sign = if self.eat(Token::Minus) { -1 } else { 1 };
        Ok(magnitude(self.take(Token::Integer)?).map(|value| sign * i128::from(value)))
    }

    /// Reads a signed integer of any size, into 64 bits or as many more as it needs.
    pub(crate) fn int(&mut self) -> Result<Int> {
        let literal = self.literal("an integer")?;
        let magnitude = match literal.form {
            Form::Decimal | Form::Hex | Form::Bool => BigInt::from(literal.value),
            Form::Long => self.long_magnitude(literal)?.into(),
            _ => return Err(self.error_at(literal.offset(), "expected an integer")),
        };
        let value = if literal.negative { -magnitude } else { magnitude };
        let bits = if literal.negative { (!&value).bits() } else { value.bits() };
        Ok(Int::from_big((bits as u32 + 1).max(64), &value))
    }

    /// Whether [`Parser::integer`] finds something to read.
    pub fn at_integer(&self) -> bool {
        matches!(self.token(), Token::Integer | Token::Minus)
            || self.at_keyword("true")
            || self.at_keyword("false")
    }

    /// Reads a float of a known format: a decimal number with a point, or its bits in hexadecimal.
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let literal = self.literal("a float")?;
        self.to_float(literal, format)
    }

    /// Reads a number, `true`, `false` or a string.
    #[inline]
    pub(super) fn literal(&mut self, what: &str) -> Result<Literal> {
        let negative = self.eat(Token::Minus);
        let text = self.token_text();
        let (form, value) = match (self.token(), text) {
            (Token::Float, _) => (Form::Float, decimal(&self.source[self.offset()..], text.len())),
            (Token::Integer, _) => match magnitude(text) {
                Some(value) if text.get(1) == Some(&b'x') => (Form::Hex, value),
                Some(value) => (Form::Decimal, value),
                None => (Form::Long, text.len() as u64),
            },
            _ if negative => return Err(self.expected("a number after `-`")),
            (Token::Keyword, b"true" | b"false") => (Form::Bool, (text == b"true").into()),
            (Token::String, _) => (Form::String, text.len() as u64),
            _ => return Err(self.expected(what)),
        };
        let literal = Literal::new(form, value, negative, self.offset());
        self.advance();
        Ok(literal)
    }

    /// Reads as many short numbers as are each directly followed by a comma, and counts them. Long
    /// lists are nearly all such numbers, and this goes through their bytes once, without tokens.
    pub(super) fn leading_numbers(&mut self, literals: &mut Vec<Literal>) -> usize {
        let (source, before) = (self.lexer.source, literals.len());
        let at = listed::<false>(source, self.offset(), literals);
        let at = listed::<true>(source, at, literals);
        if literals.len() != before {
            self.lexer.advance_in_line(at);
        }
        literals.len() - before
    }

    /// Reads a number and its type, unless that is given.
    pub(super) fn number_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let literal = self.literal("a number")?;
        let default = if literal.form == Form::Float { Type::F64 } else { Type::I64 };
        let ty = self.type_suffix(ty)?.unwrap_or(default);
        let key = (literal.value, ty, literal.form, literal.negative);
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(known);
        }
        let before = self.expansion_left;
        let attribute = self.typed_number(literal, ty)?;
        if matches!(literal.form, Form::Decimal | Form::Float)
            && self.expansion_left == before
            && !ty.float_format().is_some_and(|format| literal.may_exceed_f64(format))
        {
            self.numbers.insert(key, attribute);
        }
        Ok(attribute)
    }

    #[inline(never)]
    fn typed_number(&mut self, literal: Literal, ty: Type) -> Result<Attribute> {
        Ok(match self.located(literal.offset(), Scalar::of(self.ctx, ty))? {
            Scalar::Float(format) => {
                Attribute::from_float(self.ctx, self.to_float(literal, format)?)
            }
            Scalar::Int(width) => {
                Attribute::from_int(self.ctx, ty, self.int_of(literal, ty, width)?)
            }
        })
    }

    /// Appends the bytes of a literal, as a number of type `ty`.
    #[inline(always)]
    pub(super) fn encode(
        &mut self,
        literal: Literal,
        ty: Type,
        scalar: Scalar,
        out: &mut Vec<u8>,
    ) -> Result {
        match scalar {
            Scalar::Float(format) => self.to_float(literal, format)?.write_le_bytes(out),
            Scalar::Int(width) => self.int_of(literal, ty, width)?.write_le_bytes(out),
        }
        Ok(())
    }

    /// The bytes of `literals`, as numbers of type `ty`.
    pub(super) fn encode_all(
        &mut self,
        literals: &[Literal],
        ty: Type,
        scalar: Scalar,
    ) -> Result<Vec<u8>> {
        let are_decimals = || literals.iter().all(|literal| literal.form == Form::Float);
        let values = literals.iter().map(|literal| literal.decimal());
        // These are what long lists hold, and they cannot fail.
        match scalar {
            Scalar::Float(FloatFormat::F32) if are_decimals() => {
                return Ok(values
                    .map(|value| (value as f32).to_le_bytes())
                    .collect::<Vec<_>>()
                    .into_flattened());
            }
            Scalar::Float(FloatFormat::F64) if are_decimals() => {
                return Ok(values.map(f64::to_le_bytes).collect::<Vec<_>>().into_flattened());
            }
            _ => {}
        }
        let mut bytes = Vec::with_capacity(literals.len() * scalar.size().min(8));
        for &literal in literals {
            self.encode(literal, ty, scalar, &mut bytes)?;
        }
        Ok(bytes)
    }

    fn long_magnitude(&self, literal: Literal) -> Result<BigUint> {
        let text = literal.text(self.source);
        let (digits, radix) = text.strip_prefix(b"0x").map_or((text, 10), |digits| (digits, 16));
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        // Each digit adds more than three bits; converting takes time quadratic in their number.
        let fits = digits.len() <= limits::CONSTANT_WIDTH as usize / 3;
        fits.then(|| BigUint::parse_bytes(digits, radix)).flatten().ok_or_else(|| {
            let limit = limits::CONSTANT_WIDTH;
            self.error_at(
                literal.offset(),
                format!("this integer is past the limit of {limit} bits"),
            )
        })
    }

    #[inline]
    fn int_of(&mut self, literal: Literal, ty: Type, width: u32) -> Result<Int> {
        if width > 64 {
            self.expand(literal.offset(), (width / 8).into())?;
        }
        let (magnitude, bits) = match literal.form {
            Form::Bool if width == 1 => return Ok(Int::from_u64(1, literal.value)),
            Form::Decimal | Form::Hex => {
                (Int::from_u64(width, literal.value), u64::from(64 - literal.value.leading_zeros()))
            }
            Form::Long => {
                let value = BigInt::from(self.long_magnitude(literal)?);
                (Int::from_big(width, &value), value.bits())
            }
            _ => {
                let message =
                    format!("expected an integer, as the type is `{}`", ty.display(self.ctx));
                return Err(self.error_at(literal.offset(), message));
            }
        };
        let signedness = ty.as_integer(self.ctx).map_or(Signedness::Signed, |integer| integer.1);
        let value = if literal.negative { magnitude.wrapping_neg() } else { magnitude };
        let sign_fits = match (literal.negative, signedness) {
            (true, Signedness::Unsigned) => false,
            (true, _) => value.is_negative(),
            (false, Signedness::Signed) => !value.is_negative(),
            (false, _) => true,
        };
        if bits <= width.into() && sign_fits {
            return Ok(value);
        }
        let message = match bits {
            0 => "an integer cannot be `-0`; write `0`".to_owned(),
            _ => format!("this integer is out of range for `{}`", ty.display(self.ctx)),
        };
        Err(self.error_at(literal.offset(), message))
    }

    #[inline]
    fn to_float(&self, literal: Literal, format: FloatFormat) -> Result<Float> {
        match literal.form {
            Form::Float if literal.may_exceed_f64(format) => self.wide_float(literal, format),
            Form::Float => Ok(Float::new(format, literal.decimal())),
            _ => self.float_from_bits(literal, format),
        }
    }

    /// Reads a decimal number without the detour through `f64`, which the others take to get MLIR's digits.
    #[cold]
    fn wide_float(&self, literal: Literal, format: FloatFormat) -> Result<Float> {
        // More than any `f128` has when it is written exactly. Converting takes time quadratic in the length.
        const LONGEST: usize = 20_000;
        let rest = &self.source[literal.offset()..];
        let text = std::str::from_utf8(&rest[..Lexer::new(rest).end]).unwrap_or_default();
        if text.bytes().all(|byte| matches!(byte, b'0' | b'.')) {
            return Ok(Float::new(format, literal.decimal()));
        }
        let value = (text.len() <= LONGEST).then(|| Float::from_decimal(format, text)).flatten();
        let value = value.ok_or_else(|| {
            self.error_at(
                literal.offset(),
                format!("this float is past the limit of {LONGEST} digits"),
            )
        })?;
        Ok(if literal.negative { -value } else { value })
    }

    #[cold]
    fn float_from_bits(&self, literal: Literal, format: FloatFormat) -> Result<Float> {
        let (name, width) = (format.name(), format.width());
        let fail = |message| Err(self.error_at(literal.offset(), message));
        let bits = match literal.form {
            Form::Hex => literal.value.into(),
            Form::Long if literal.text(self.source).starts_with(b"0x") => {
                self.long_magnitude(literal)?
            }
            Form::Decimal => {
                return fail(format!(
                    "an `{name}` needs a decimal point: write `{}.0`",
                    literal.value
                ));
            }
            Form::Long => {
                let digits = excerpt(literal.text(self.source));
                return fail(format!("an `{name}` needs a decimal point after `{digits}`"));
            }
            _ => return fail(format!("expected a float, as the type is `{name}`")),
        };
        match u128::try_from(&bits) {
            _ if literal.negative => fail("the bits of a float cannot follow a `-`".to_owned()),
            Ok(fitting) if bits.bits() <= width.into() => Ok(Float::from_bits(format, fitting)),
            _ => fail(format!("these are more than the {width} bits of an `{name}`")),
        }
    }
}
