//! Constants that have no builtin attribute, and ranges of integers.

use ods_runtime::prelude::*;

/// A value that may be anything at each use.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.undef")]
pub struct UndefAttr;

/// The result of an op whose promise was broken.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.poison")]
pub struct PoisonAttr;

/// The value of any type whose bits are all zero.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.zero")]
pub struct ZeroAttr;

/// The address of something in this shared object that does what a function does.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.dso_local_equivalent", format = "$sym")]
pub struct DsoLocalEquivalentAttr {
    /// The function.
    #[param(FlatSymbolRefAttr)]
    pub sym: Attribute,
}

/// Names a block whose address is taken.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.blocktag", format = "`<` struct(params) `>`")]
pub struct BlockTagAttr {
    /// A number that no other block of the function has.
    pub id: u32,
}

/// The address of a block.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.blockaddress", format = "`<` struct(params) `>`")]
pub struct BlockAddressAttr {
    /// Its function.
    #[param(FlatSymbolRefAttr)]
    pub function: Attribute,
    /// Its tag.
    #[param(BlockTagAttr)]
    pub tag: Attribute,
}

/// The integers from one up to another, which may wrap around.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.constant_range")]
#[attr(format = "`<` custom<Bounds>($lower, $upper) `>`", verify = Self::check)]
pub struct ConstantRange {
    /// The first.
    pub lower: Int,
    /// The one after the last, of the same width.
    pub upper: Int,
}

impl ConstantRange {
    fn check(&self, _: &Context) -> Result {
        if self.lower.width() == self.upper.width() {
            return Ok(());
        }
        Err(Error::message("the bounds of a range must have one width"))
    }
}

/// `i8, 0, 10`
struct Bounds;

impl Bounds {
    const STARTS: &[&str] = &["i32"];

    fn parse(parser: &mut Parser) -> Result<(Int, Int)> {
        let start = parser.offset();
        let width = parser.ty()?.integer_width(parser.ctx());
        let width = width.ok_or_else(|| parser.error_at(start, "expected an integer type"))?;
        let mut bound = || {
            parser.expect(Token::Comma)?;
            <Int as Parameter>::parse(parser).map(|bound| bound.resize(width, true))
        };
        Ok((bound()?, bound()?))
    }

    fn print(printer: &mut Printer, lower: &Int, upper: &Int) {
        printer.text("i");
        printer.unsigned(lower.width().into());
        for bound in [lower, upper] {
            printer.text(", ");
            bound.print(printer);
        }
    }
}
