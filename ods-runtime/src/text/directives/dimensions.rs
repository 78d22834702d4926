//! Lists of sizes with `x` between them.

use crate::{Parser, Printer, Result, Token};

/// `custom<DimensionList>($sizes)` is written `8x?x4`, or `[]` if there are no sizes.
///
/// In an op, `sizes` is a `DenseI64ArrayAttr`. In a type or an attribute, it is a `Vec<i64>`. It may be optional, and
/// `?` is [`DYNAMIC`](crate::DYNAMIC). An `x` that no size follows is left to the format:
///
/// ```
/// use ods_runtime::prelude::*;
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo", types(Grid))]
/// pub struct Demo;
///
/// #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
/// #[ty(name = "demo.grid", format = "`<` custom<DimensionList>($sizes) `` `x` `` $element `>`")]
/// pub struct Grid {
///     sizes: Vec<i64>,
///     element: Type,
/// }
///
/// let mut ctx = Context::new();
/// ctx.register::<Demo>();
/// let grid = Grid { sizes: vec![8, DYNAMIC], element: Type::F32 }.intern(&ctx)?;
/// assert_eq!(Type::parse(&ctx, "!demo.grid<8x?xf32>")?, grid);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct DimensionList;

impl DimensionList {
    /// What the list starts with.
    pub const STARTS: &[&str] = ods_tokens::Syntax::DIMENSION_LIST.starts.tokens;

    /// Whether a list is next.
    pub fn is_next(parser: &Parser) -> bool {
        parser.at_dimension() || parser.token() == Token::LSquare
    }

    /// Reads the list, as a `Vec<i64>` or an `Option` of one. If no list is next, that is empty or `None`.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse<S: Default + From<Vec<i64>>>(parser: &mut Parser) -> Result<S> {
        if Self::is_next(parser) { parser.dimension_list().map(S::from) } else { Ok(S::default()) }
    }

    /// Writes the list, which is a slice, a borrowed `Vec`, or an `Option` of one.
    pub fn print(printer: &mut Printer, sizes: impl Sizes) {
        match sizes.sizes() {
            Some([]) => printer.text("[]"),
            Some(sizes) => printer.shape(sizes),
            None => {}
        }
    }
}

/// The ways in which ops, types and attributes lend their sizes to a directive.
#[diagnostic::on_unimplemented(
    message = "`DimensionList` cannot write a `{Self}`",
    note = "give it a `DenseI64ArrayAttr` in an op, or a `Vec<i64>` in a type or an attribute"
)]
pub trait Sizes {
    /// The sizes, unless they are optional and absent.
    fn sizes(&self) -> Option<&[i64]>;
}

impl Sizes for [i64] {
    fn sizes(&self) -> Option<&[i64]> {
        Some(self)
    }
}

impl Sizes for Vec<i64> {
    fn sizes(&self) -> Option<&[i64]> {
        Some(self)
    }
}

impl<S: Sizes + ?Sized> Sizes for &S {
    fn sizes(&self) -> Option<&[i64]> {
        S::sizes(self)
    }
}

impl<S: Sizes> Sizes for Option<S> {
    fn sizes(&self) -> Option<&[i64]> {
        self.as_ref()?.sizes()
    }
}
