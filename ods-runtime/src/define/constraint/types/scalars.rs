//! Constraints on integers, floats and complex numbers.

use crate::Signedness::{Signed, Signless, Unsigned};
use crate::define::constraint::numbers::{any_of, contains};
use crate::define::constraint::{NumberList, TypeConstraint};
use crate::{Context, FloatFormat, Syntax, Type};

/// Declares constraints on types that start with a keyword. `= type` gives the only member.
macro_rules! keyword_types {
    ($(
        $(#[$doc:meta])*
        $name:ident $([$($generics:tt)*] [$($arguments:tt)*] $marker:ty)?:
        $summary:expr, |$ctx:pat_param, $ty:pat_param| $test:expr $(, = $build:expr)?;
    )*) => {
        type_constraints! {$(
            $(#[$doc])*
            $name $([$($generics)*] [$($arguments)*] $marker)?: $summary, |$ctx, $ty| $test, {
                const SYNTAX: Syntax = Syntax::of(ods_tokens::Syntax::SCALAR_TYPE);
                $(const BUILD: Option<fn(&Context) -> Type> = Some($build);)?
            };
        )*}
    };
}

keyword_types! {
    /// `none`
    NoneType: "none", |_, ty| ty == Type::NONE, = |_| Type::NONE;
    /// `index`
    Index: "index", |_, ty| ty == Type::INDEX, = |_| Type::INDEX;
    /// An integer of any width and signedness.
    AnyInteger: "an integer", |ctx, ty| ty.is_integer(ctx);
    /// A signless integer of any width.
    AnySignlessInteger: "a signless integer", |ctx, ty| ty.is_signless_integer(ctx);
    /// A signed integer of any width.
    AnySignedInteger: "a signed integer", |ctx, ty| ty.is_signed_integer(ctx);
    /// An unsigned integer of any width.
    AnyUnsignedInteger: "an unsigned integer", |ctx, ty| ty.is_unsigned_integer(ctx);
    /// A signless integer or `index`.
    AnySignlessIntegerOrIndex: "a signless integer or index",
        |ctx, ty| ty == Type::INDEX || ty.is_signless_integer(ctx);
    /// An integer of `WIDTH` bits and any signedness.
    AnyI[const WIDTH: u32][WIDTH] (): format!("an integer of {WIDTH} bits"),
        |ctx, ty| ty.integer_width(ctx) == Some(WIDTH);
    /// The signless integer of `WIDTH` bits.
    I[const WIDTH: u32][WIDTH] (): format!("i{WIDTH}"),
        |ctx, ty| ty.as_integer(ctx) == Some((WIDTH, Signless)), = |ctx| Type::integer(ctx, WIDTH);
    /// The signed integer of `WIDTH` bits.
    SI[const WIDTH: u32][WIDTH] (): format!("si{WIDTH}"),
        |ctx, ty| ty.as_integer(ctx) == Some((WIDTH, Signed)), = |ctx| Type::integer_with(ctx, WIDTH, Signed);
    /// The unsigned integer of `WIDTH` bits.
    UI[const WIDTH: u32][WIDTH] (): format!("ui{WIDTH}"),
        |ctx, ty| ty.as_integer(ctx) == Some((WIDTH, Unsigned)), = |ctx| Type::integer_with(ctx, WIDTH, Unsigned);
    /// An integer of one of the widths `W`.
    AnyIntOfWidths[W: NumberList][W] W: format!("an integer of {} bits", any_of::<W>()),
        |ctx, ty| ty.integer_width(ctx).is_some_and(contains::<W>);
    /// A signless integer of one of the widths `W`.
    SignlessIntOfWidths[W: NumberList][W] W: format!("a signless integer of {} bits", any_of::<W>()),
        |ctx, ty| ty.is_signless_integer(ctx) && AnyIntOfWidths::<W>::matches(ctx, ty);
    /// A signed integer of one of the widths `W`.
    SignedIntOfWidths[W: NumberList][W] W: format!("a signed integer of {} bits", any_of::<W>()),
        |ctx, ty| ty.is_signed_integer(ctx) && AnyIntOfWidths::<W>::matches(ctx, ty);
    /// An unsigned integer of one of the widths `W`.
    UnsignedIntOfWidths[W: NumberList][W] W: format!("an unsigned integer of {} bits", any_of::<W>()),
        |ctx, ty| ty.is_unsigned_integer(ctx) && AnyIntOfWidths::<W>::matches(ctx, ty);
    /// A float of any format.
    AnyFloat: "a float", |ctx, ty| ty.is_float(ctx);
    /// The IEEE float of one of the widths `W`, such as `f32`.
    FloatOfWidths[W: NumberList][W] W: format!("an IEEE float of {} bits", any_of::<W>()),
        |ctx, ty| matches!(ty, Type::F16 | Type::F32 | Type::F64 | Type::F80 | Type::F128)
            && ty.bit_width(ctx).is_some_and(contains::<W>);
}

macro_rules! float_types {
    ($($name:ident)*) => {
        keyword_types! {$(
            #[doc = concat!("The float type of [`FloatFormat::", stringify!($name), "`].")]
            $name: FloatFormat::$name.name(), |_, ty| ty == Type::float(FloatFormat::$name),
                = |_| Type::float(FloatFormat::$name);
        )*}
    };
}
float_types! {
    F16 BF16 TF32 F32 F64 F80 F128 F8E5M2 F8E4M3 F8E3M4 F8E4M3FN F8E5M2FNUZ F8E4M3FNUZ
    F8E4M3B11FNUZ F8E8M0FNU F6E2M3FN F6E3M2FN F4E2M1FN
}

macro_rules! widths {
    ($family:ident: $($name:ident $width:literal)*) => {$(
        #[doc = concat!("[`", stringify!($family), "`] of width ", $width, ".")]
        pub type $name = $family<$width>;
    )*};
}
widths!(I: I1 1 I8 8 I16 16 I32 32 I64 64 I128 128);
widths!(SI: SI1 1 SI8 8 SI16 16 SI32 32 SI64 64);
widths!(UI: UI1 1 UI8 8 UI16 16 UI32 32 UI64 64);
widths!(AnyI: AnyI1 1 AnyI8 8 AnyI16 16 AnyI32 32 AnyI64 64);

fn complex_of<T: TypeConstraint>(ctx: &Context) -> Type {
    let complex = T::BUILD.and_then(|part| Type::complex(ctx, part(ctx)).ok());
    complex.expect("the parts of a complex type are integers or floats")
}

type_constraints! {
    /// Any complex type.
    AnyComplex: "a complex number", |ctx, ty| ty.as_complex(ctx).is_some(),
        { const SYNTAX: Syntax = Syntax::starts_with(&["complex"]); };
    /// A complex type whose parts are `T`.
    Complex[T: TypeConstraint][T] T: format!("a complex number whose parts are each {}", T::summary()),
        |ctx, ty| ty.as_complex(ctx).is_some_and(|part| T::matches(ctx, part)),
        {
            const SYNTAX: Syntax = AnyComplex::SYNTAX;
            const BUILD: Option<fn(&Context) -> Type> =
                if T::BUILD.is_some() { Some(complex_of::<T>) } else { None };
        };
}
