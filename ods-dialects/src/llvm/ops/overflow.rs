//! The property `overflowFlags`.

use ods_runtime::prelude::*;

use crate::llvm::IntegerOverflowFlags;

struct Keyword;

impl PropName for Keyword {
    const NAME: &'static str = "overflow";
}

type Number = NamedEnumProp<IntegerOverflowFlags, Keyword>;

/// The property that says in which ways an op does not wrap around, written `overflow<nsw>`.
///
/// It is kept as an integer. The generic form may also give `#llvm.overflow<nsw>`, as older releases of MLIR print.
#[derive(Debug)]
#[non_exhaustive]
pub struct OverflowProp;

impl AttrConstraint for OverflowProp {
    type Value = IntegerOverflowFlags;
    type View<'a> = IntegerOverflowFlags;
    const SYNTAX: Syntax = Number::SYNTAX;
    const ZERO: Option<fn(&Context) -> Attribute> = Number::ZERO;

    fn summary() -> String {
        Number::summary()
    }

    fn matches(ctx: &Context, attr: Attribute) -> bool {
        Self::view(ctx, attr).is_some()
    }

    fn view(ctx: &Context, attr: Attribute) -> Option<IntegerOverflowFlags> {
        Number::view(ctx, attr).or_else(|| attr.get(ctx).copied())
    }

    fn build(ctx: &Context, flags: IntegerOverflowFlags) -> Attribute {
        Number::build(ctx, flags)
    }

    fn to_value(flags: IntegerOverflowFlags) -> IntegerOverflowFlags {
        flags
    }

    fn as_view(flags: &IntegerOverflowFlags) -> IntegerOverflowFlags {
        *flags
    }

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        Number::parse(parser)
    }

    fn is_next(parser: &Parser) -> bool {
        Number::is_next(parser)
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        let ctx = printer.ctx();
        Number::print(printer, attr.get(ctx).map_or(attr, |&flags| Number::build(ctx, flags)));
    }
}
