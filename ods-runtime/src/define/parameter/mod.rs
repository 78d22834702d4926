//! The parameters of declared types and attributes.

#[doc(hidden)]
pub mod support;
mod verbatim;

pub use verbatim::Verbatim;

use crate::{
    AffineMap, Attribute, Element, Float, FloatFormat, Int, Name, Parser, Printer, RecursiveBody,
    Replacements, Result, Syntax, Token, Type,
};

/// A Rust value that the format of a type or attribute can read and write.
#[diagnostic::on_unimplemented(
    message = "a format cannot read or write a `{Self}`",
    note = "implement `Parameter` for it, or give it to a `custom<...>` directive"
)]
pub trait Parameter: Sized {
    /// What its text starts with, for the warnings about formats that do not read back.
    const SYNTAX: Syntax = Syntax::UNKNOWN;

    /// Reads a value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Whether a value is next, where it may be left out.
    fn is_next(parser: &Parser<'_>) -> bool;

    /// Writes the value.
    fn print(&self, printer: &mut Printer<'_>);

    /// Writes the value inside `qualified(...)`.
    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.print(printer);
    }

    /// Calls `visit` on the types and attributes that the value holds.
    fn for_each_part(&self, _visit: &mut dyn FnMut(Element)) {}

    /// Puts in place of each type and attribute that the value holds what stands for it.
    fn replace_parts(&mut self, _parts: &mut Replacements<'_>) {}

    /// The same for a list, so that one of types can grow and shrink.
    #[doc(hidden)]
    fn replace_parts_in_list(list: &mut Vec<Self>, parts: &mut Replacements<'_>) {
        list.iter_mut().for_each(|item| item.replace_parts(parts));
    }
}

macro_rules! parameters {
    (
        $($ty:ty: $syntax:expr, |$parser:ident| $parse:expr, $next:expr,
        |$printer:ident, $value:ident| $print:expr $(, { $($parts:item)* })?;)*
    ) => {$(
        impl Parameter for $ty {
            const SYNTAX: Syntax = $syntax;

            fn parse($parser: &mut Parser<'_>) -> Result<Self> {
                $parse
            }

            fn is_next($parser: &Parser<'_>) -> bool {
                $next
            }

            fn print(&self, $printer: &mut Printer<'_>) {
                let $value = self;
                $print;
            }

            $($($parts)*)?
        }
    )*};
}

const INTEGER: Syntax = Syntax::of(ods_tokens::Syntax::BARE_NUMBER);

macro_rules! integers {
    ($write:ident as $wide:ty: $($ty:ty)*) => {
        parameters! {$(
            $ty: INTEGER, |p| p.integer(), matches!(p.token(), Token::Integer | Token::Minus),
                |p, value| p.$write(*value as $wide);
        )*}
    };
}
integers!(integer as i64: i8 i16 i32 i64 isize);
integers!(unsigned as u64: u8 u16 u32 u64 usize);

fn boolean(parser: &mut Parser<'_>) -> Result<bool> {
    let start = parser.offset();
    match parser.integer::<i128>().map_err(|_| parser.expected("`true` or `false`"))? {
        value @ (0 | 1) => Ok(value == 1),
        _ => Err(parser.error_at(start, "expected `true` or `false`")),
    }
}

fn text(parser: &mut Parser<'_>) -> Result<String> {
    let start = parser.offset();
    String::from_utf8(parser.string()?.into_owned())
        .map_err(|_| parser.error_at(start, "this string is not UTF-8"))
}

/// Reads a string, or an alias for one.
fn name(parser: &mut Parser<'_>) -> Result<Name> {
    let (ctx, start) = (parser.ctx(), parser.offset());
    if parser.token() != Token::Hash {
        return Ok(Name::from_bytes(ctx, &parser.string()?));
    }
    match *parser.attribute()?.kind(ctx) {
        crate::AttrKind::String(name, Type::NONE) => Ok(name),
        _ => Err(parser.error_at(start, "expected a string")),
    }
}

parameters! {
    bool: Syntax::of(ods_tokens::Syntax::BARE_BOOL), |p| boolean(p), matches!(p.token_text(), b"true" | b"false"),
        |p, value| p.boolean(*value);
    Int: INTEGER, |p| p.int(), matches!(p.token(), Token::Integer | Token::Minus), |p, value| p.int(value);
    Float: INTEGER, |p| p.float(FloatFormat::F64), matches!(p.token(), Token::Float | Token::Integer | Token::Minus),
        |p, value| p.float(value.convert(FloatFormat::F64, Default::default()).0);
    String: Syntax::STRING, |p| text(p), p.token() == Token::String, |p, value| p.string(value.as_bytes());
    Name: Syntax::STRING, |p| name(p), p.token() == Token::String,
        |p, value| p.string(value.as_bytes(p.ctx()));
    AffineMap: Syntax::starts_with(&["("]), |p| p.affine_map(), p.token() == Token::LParen,
        |p, value| p.affine_map(*value);
    Type: Syntax::ANY_TYPE, |p| p.ty(), p.at_type(), |p, value| p.ty(*value), {
        fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
            visit(Element::Type(*self));
        }

        fn replace_parts(&mut self, parts: &mut Replacements<'_>) {
            *self = parts.ty(*self);
        }

        fn replace_parts_in_list(list: &mut Vec<Self>, parts: &mut Replacements<'_>) {
            *list = parts.types(list);
        }
    };
    Attribute: Syntax::ANY_ATTRIBUTE, |p| p.attribute(), p.at_attribute(), |p, value| p.attribute(*value), {
        fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
            visit(Element::Attribute(*self));
        }

        fn replace_parts(&mut self, parts: &mut Replacements<'_>) {
            *self = parts.attribute(*self);
        }
    };
}

/// Any number of values, with commas between them.
impl<T: Parameter> Parameter for Vec<T> {
    const SYNTAX: Syntax = Syntax::of(T::SYNTAX.tokens.listed());

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        support::list(parser, T::is_next, T::parse)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print(printer));
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print_qualified(printer));
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.iter().for_each(|item| item.for_each_part(visit));
    }

    fn replace_parts(&mut self, parts: &mut Replacements<'_>) {
        T::replace_parts_in_list(self, parts);
    }
}

/// A value, or no text at all.
impl<T: Parameter> Parameter for Option<T> {
    const SYNTAX: Syntax = T::SYNTAX;

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        T::is_next(parser).then(|| T::parse(parser)).transpose()
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print(printer));
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print_qualified(printer));
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.iter().for_each(|value| value.for_each_part(visit));
    }

    fn replace_parts(&mut self, parts: &mut Replacements<'_>) {
        self.iter_mut().for_each(|value| value.replace_parts(parts));
    }
}

impl<T: Parameter> Parameter for RecursiveBody<T> {
    const SYNTAX: Syntax = T::SYNTAX;

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        T::parse(parser).map(Self::new)
    }

    fn is_next(parser: &Parser<'_>) -> bool {
        T::is_next(parser)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.recursive_body(self, |printer, body| body.print(printer));
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        printer.recursive_body(self, |printer, body| body.print_qualified(printer));
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Element)) {
        self.get().iter().for_each(|body| body.for_each_part(visit));
    }

    fn replace_parts(&mut self, parts: &mut Replacements<'_>) {
        self.get_mut().into_iter().for_each(|body| body.replace_parts(parts));
    }
}
