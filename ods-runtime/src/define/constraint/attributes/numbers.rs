//! Constraints on integer and float attributes.

use super::*;
use crate::Signedness::{Signed, Signless, Unsigned};
use crate::define::constraint::{AnyI, AnyInteger, Index};
use crate::{AttrKind, Float, FloatFormat};

fn at_number(parser: &Parser) -> bool {
    matches!(parser.token(), Token::Integer | Token::Float | Token::Minus | Token::Hash)
}

macro_rules! integers {
    ($($name:ident: $value:ty, $text:literal, $ty:expr;)*) => {
        attr_constraints! {$(
            #[doc = concat!("An integer of type `", $text, "`.")]
            $name: concat!("an integer of type ", $text),
            |ctx, attr| matches!(attr.kind(ctx), AttrKind::Integer(ty, _) if *ty == $ty(ctx)), {
                const SYNTAX: Syntax = Syntax::NUMBER;
                const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| Self::build(ctx, 0));
                by_copy!($value);
                implies_type!(|ctx| $ty(ctx), next: |parser| at_number(parser));

                fn view(ctx: &Context, attr: Attribute) -> Option<$value> {
                    attr.as_int(ctx)?.to_i64().map(|value| value as $value)
                }

                fn build(ctx: &Context, value: $value) -> Attribute {
                    Attribute::integer(ctx, $ty(ctx), value as i64)
                }
            }
        )*}
    };
}

fn sized(width: u32, signedness: crate::Signedness) -> impl Fn(&Context) -> Type {
    move |ctx| match signedness {
        Signless => Type::integer(ctx, width),
        _ => Type::integer_with(ctx, width, signedness),
    }
}

fn index(_: &Context) -> Type {
    Type::INDEX
}

integers! {
    IndexAttr: i64, "index", index;
    I8Attr: i8, "i8", sized(8, Signless);
    I16Attr: i16, "i16", sized(16, Signless);
    I32Attr: i32, "i32", sized(32, Signless);
    I64Attr: i64, "i64", sized(64, Signless);
    SI1Attr: i8, "si1", sized(1, Signed);
    SI8Attr: i8, "si8", sized(8, Signed);
    SI16Attr: i16, "si16", sized(16, Signed);
    SI32Attr: i32, "si32", sized(32, Signed);
    SI64Attr: i64, "si64", sized(64, Signed);
    UI8Attr: u8, "ui8", sized(8, Unsigned);
    UI16Attr: u16, "ui16", sized(16, Unsigned);
    UI32Attr: u32, "ui32", sized(32, Unsigned);
    UI64Attr: u64, "ui64", sized(64, Unsigned);
}

/// `true` or `false`.
pub type I1Attr = BoolAttr;

macro_rules! floats {
    ($($name:ident: $value:ty, $format:ident;)*) => {
        attr_constraints! {$(
            #[doc = concat!("A float of type `", stringify!($value), "`.")]
            $name: concat!("a float of type ", stringify!($value)), |ctx, attr| Self::view(ctx, attr).is_some(), {
                const SYNTAX: Syntax = Syntax::NUMBER;
                const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| Self::build(ctx, 0.0));
                by_copy!($value);
                implies_type!(|_| Type::$format, next: |parser| at_number(parser));

                fn view(ctx: &Context, attr: Attribute) -> Option<$value> {
                    let value = attr.as_float(ctx).filter(|value| value.format() == FloatFormat::$format)?;
                    Some(<$value>::from_bits(value.to_bits() as _))
                }

                fn build(ctx: &Context, value: $value) -> Attribute {
                    Attribute::from_float(ctx, Float::from_bits(FloatFormat::$format, value.to_bits().into()))
                }
            }
        )*}
    };
}

floats! {
    F32Attr: f32, F32;
    F64Attr: f64, F64;
}

attr_constraints! {
    /// `true` or `false`.
    BoolAttr: "true or false", |ctx, attr| attr.as_bool(ctx).is_some(), {
        const SYNTAX: Syntax = Syntax::BOOL;
        const ZERO: Option<fn(&Context) -> Attribute> = Some(|_| Attribute::FALSE);
        by_copy!(bool);
        implies_type!(|_| Type::I1, next: |parser| {
            matches!(parser.token_text(), b"true" | b"false") || parser.token() == Token::Hash
        });

        fn view(ctx: &Context, attr: Attribute) -> Option<bool> {
            attr.as_bool(ctx)
        }

        fn build(_: &Context, value: bool) -> Attribute {
            Attribute::bool(value)
        }
    }

    /// An integer of type `ui1`.
    UI1Attr: "an integer of type ui1",
        |ctx, attr| IntegerAttrOf::<crate::define::constraint::UI1>::matches(ctx, attr), {
        const SYNTAX: Syntax = Syntax::NUMBER;
        by_copy!(bool);
        implies_type!(|ctx| sized(1, Unsigned)(ctx), next: |parser| at_number(parser));

        fn view(ctx: &Context, attr: Attribute) -> Option<bool> {
            Some(!attr.as_int(ctx)?.is_zero())
        }

        fn build(ctx: &Context, value: bool) -> Attribute {
            Attribute::integer(ctx, sized(1, Unsigned)(ctx), value.into())
        }
    }

    /// An integer whose type is a `T`. A format writes the type too.
    IntegerAttrOf[T: TypeConstraint][T] T: format!("an integer whose type is {}", T::summary()),
    |ctx, attr| matches!(attr.kind(ctx), AttrKind::Integer(ty, _) if T::matches(ctx, *ty)), {
        const TYPED: bool = true;
        const SYNTAX: Syntax = Syntax::starts_with(&[Syntax::NUMBER_TOKEN, "-", "true", "false"])
            .takes(&[Syntax::NUMBER_TOKEN, "-", "true", "false", "#"])
            .sticks(&[Syntax::WORD]);
        as_itself!();

        fn is_next(parser: &Parser) -> bool {
            at_number(parser) || BoolAttr::is_next(parser)
        }
    }

    /// A float whose type is a `T`. A format writes the type too.
    FloatAttrOf[T: TypeConstraint][T] T: format!("a float whose type is {}", T::summary()),
    |ctx, attr| attr.as_float(ctx).is_some_and(|value| T::matches(ctx, Type::float(value.format()))), {
        const TYPED: bool = true;
        const SYNTAX: Syntax = Syntax::NUMBER.sticks(&[Syntax::WORD]);
        as_itself!();

        fn is_next(parser: &Parser) -> bool {
            at_number(parser)
        }
    }
}

/// An integer of any type.
pub type APIntAttr = IntegerAttrOf<(AnyInteger, Index)>;

macro_rules! any_signedness {
    ($($name:ident $width:literal)*) => {$(
        #[doc = concat!("An integer of width ", $width, " and any signedness.")]
        pub type $name = IntegerAttrOf<AnyI<$width>>;
    )*};
}
any_signedness!(AnyI1Attr 1 AnyI8Attr 8 AnyI16Attr 16 AnyI32Attr 32 AnyI64Attr 64);
