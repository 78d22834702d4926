//! How types are written inside those of `llvm`.

use ods_runtime::prelude::*;

use super::{
    ArrayType, LabelType, MetadataType, Pointer, PpcFp128, Signature, StructType, TargetExtType,
    TokenType, VoidType, X86Amx, is_compatible,
};

/// The directive `custom<ShortType>($ty)`: any type, but those of this dialect go without `!llvm.`.
#[derive(Debug)]
pub struct ShortType;

impl ShortType {
    /// Reads a type, in full or by its keyword.
    ///
    /// # Errors
    /// If no type is next.
    pub fn parse(parser: &mut Parser) -> Result<Type> {
        let ctx = parser.ctx();
        let rest: fn(&mut Parser) -> Result<Type> = match parser.spelling() {
            b"ptr" => |parser| match parser.token() {
                Token::Less => parser.stripped_type::<Pointer>(),
                _ => Pointer::default().intern(parser.ctx()),
            },
            b"array" => Self::angled::<ArrayType>,
            b"struct" => Self::angled::<StructType>,
            b"func" => Self::angled::<Signature>,
            b"target" => Self::angled::<TargetExtType>,
            keyword => {
                let ty = match keyword {
                    b"void" => VoidType.intern(ctx),
                    b"token" => TokenType.intern(ctx),
                    b"label" => LabelType.intern(ctx),
                    b"metadata" => MetadataType.intern(ctx),
                    b"x86_amx" => X86Amx.intern(ctx),
                    b"ppc_fp128" => PpcFp128.intern(ctx),
                    _ => return parser.ty(),
                };
                parser.advance();
                return ty;
            }
        };
        parser.advance();
        rest(parser)
    }

    fn angled<T: DialectType>(parser: &mut Parser) -> Result<Type> {
        match parser.token() {
            Token::Less => parser.stripped_type::<T>(),
            _ => Err(parser.expected("`<`")),
        }
    }

    /// Writes a type. As in MLIR, floats and what holds a foreign type keep their prefix.
    pub fn print(printer: &mut Printer, &ty: &Type) {
        let ctx = printer.ctx();
        match ty.definition(ctx).and_then(|known| known.name().strip_prefix("llvm.")) {
            Some(keyword) if keyword != "ppc_fp128" && is_compatible(ctx, ty) => {
                printer.text(keyword);
                let has_parameters = match ty.get::<Pointer>(ctx) {
                    Some(pointer) => pointer.address_space != 0,
                    None => ty.is::<(StructType, ArrayType, Signature, TargetExtType)>(ctx),
                };
                if has_parameters {
                    printer.stripped_type(ty);
                }
            }
            _ => printer.ty(ty),
        }
    }
}

/// A number that cannot be left out, though it has a default.
pub(super) struct Number;

impl Number {
    pub(super) fn parse(parser: &mut Parser) -> Result<u32> {
        parser.integer()
    }

    pub(super) fn print(printer: &mut Printer, number: &u32) {
        number.print(printer);
    }
}

/// `i32, ptr, ...`
pub(super) struct Parameters;

impl Parameters {
    pub(super) fn parse(parser: &mut Parser) -> Result<(Vec<Type>, bool)> {
        let mut types = Vec::new();
        let mut more = parser.token() != Token::RParen;
        while more {
            if parser.eat(Token::Ellipsis) {
                return Ok((types, true));
            }
            types.push(ShortType::parse(parser)?);
            more = parser.eat(Token::Comma);
        }
        Ok((types, false))
    }

    pub(super) fn print(printer: &mut Printer, types: &[Type], &variadic: &bool) {
        printer.comma_separated(types, ShortType::print);
        if variadic {
            printer.text(if types.is_empty() { "..." } else { ", ..." });
        }
    }
}

/// `i32, f32, 0, 1`: types, and then numbers.
pub(super) struct TargetParameters;

impl TargetParameters {
    pub(super) fn parse(parser: &mut Parser) -> Result<(Vec<Type>, Vec<u32>)> {
        let (mut types, mut integers) = (Vec::new(), Vec::new());
        parser.comma_separated(|parser| {
            if parser.at_integer() || !integers.is_empty() {
                parser.integer().map(|integer| integers.push(integer))
            } else {
                ShortType::parse(parser).map(|ty| types.push(ty))
            }
        })?;
        Ok((types, integers))
    }

    pub(super) fn print(printer: &mut Printer, types: &[Type], integers: &[u32]) {
        printer.types(types);
        if !types.is_empty() && !integers.is_empty() {
            printer.text(", ");
        }
        printer.comma_separated(integers, |printer, integer| integer.print(printer));
    }
}
