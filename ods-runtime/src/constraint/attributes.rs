//! Constraints on attributes.

use super::AttrConstraint;
use crate::{Attribute, Context, Parser, Printer, Result, Token};

macro_rules! simple {
    ($name:ident, $summary:literal, $value:ty, $view:ty, $get:ident, $make:ident, {$($rest:tt)*}) => {
        #[doc = $summary]
        #[derive(Debug)]
        pub struct $name;

        impl AttrConstraint for $name {
            type Value = $value;
            type View<'a> = &'a $view;
            fn summary() -> String { $summary.into() }
            fn matches(ctx: &Context, attr: Attribute) -> bool { attr.$get(ctx).is_some() }
            fn view(ctx: &Context, attr: Attribute) -> Option<&$view> { attr.$get(ctx) }
            fn build(ctx: &Context, view: &$view) -> Attribute { Attribute::$make(ctx, view) }
            fn to_value(view: &$view) -> $value { view.into() }
            fn as_view(value: &$value) -> &$view { value }
            $($rest)*
        }
    };
}

simple!(StrAttr, "a string", String, str, as_str, string, {});
simple!(DenseI32ArrayAttr, "an array of i32", Vec<i32>, [i32], as_i32_array, i32_array, {});
simple!(SymbolNameAttr, "a string", String, str, as_str, string, {
    fn parse(parser: &mut Parser) -> Result<Attribute> {
        Ok(Attribute::from_name(parser.ctx(), parser.symbol_name()?))
    }
    fn is_next(parser: &Parser) -> bool {
        parser.token() == Token::At
    }
    fn print(printer: &mut Printer, attr: Attribute) {
        attr.as_name(printer.ctx()).into_iter().for_each(|name| printer.symbol_name(name))
    }
});
