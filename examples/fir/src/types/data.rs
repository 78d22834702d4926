//! Fortran's intrinsic types, as far as the builtin ones do not serve, and its arrays.

use ods_runtime::prelude::*;

/// A `LOGICAL` of some kind.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.logical", format = "`<` $value `>`")]
pub struct LogicalType(pub u32);

/// An `INTEGER` of some kind.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.int", format = "`<` $value `>`")]
pub struct IntType(pub u32);

/// A string: `!fir.char<1,5>`, `!fir.char<1,?>`, or `!fir.char<1>` for one character.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.char", format = "`<` $kind `` custom<Length>($length) `>`")]
pub struct CharType {
    /// The bytes in a character.
    pub kind: u32,
    /// The number of characters, or [`DYNAMIC`].
    pub length: i64,
}

struct Length;

impl Length {
    fn parse(parser: &mut Parser) -> Result<i64> {
        match parser.eat(Token::Comma) {
            false => Ok(1),
            true if parser.eat(Token::Question) => Ok(DYNAMIC),
            true => parser.integer(),
        }
    }

    fn print(printer: &mut Printer, length: &i64) {
        if *length != 1 {
            printer.text(",");
            printer.size(*length);
        }
    }
}

/// An array, whose first dimension runs fastest: `!fir.array<4x?xf32>`, or `!fir.array<*:f32>` for any rank.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fir.array", format = "`<` custom<Extents>($extents) `` $element (`,` $layout^)? `>`")]
pub struct ArrayType {
    /// A number or [`DYNAMIC`] for each dimension. Empty if the rank is assumed.
    pub extents: Vec<i64>,
    /// The type of each element.
    pub element: Type,
    /// An affine map from indices to places.
    #[param(AffineMapAttr)]
    pub layout: Option<Attribute>,
}

impl ArrayType {
    /// The number of dimensions, unless it is assumed.
    pub fn rank(&self) -> Option<usize> {
        Some(self.extents.len()).filter(|rank| *rank > 0)
    }

    /// The extents, if all are known.
    pub fn static_extents(&self) -> Option<&[i64]> {
        (self.rank().is_some() && !self.extents.contains(&DYNAMIC)).then_some(&self.extents)
    }
}

struct Extents;

impl Extents {
    fn parse(parser: &mut Parser) -> Result<Vec<i64>> {
        if parser.eat(Token::Star) {
            parser.expect(Token::Colon).map(|()| Vec::new())
        } else {
            parser.shape_prefix()
        }
    }

    fn print(printer: &mut Printer, extents: &[i64]) {
        if extents.is_empty() { printer.text("*:") } else { printer.shape_prefix(extents) }
    }
}
