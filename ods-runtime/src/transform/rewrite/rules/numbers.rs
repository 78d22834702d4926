//! The numbers in rules, which stand alike for a scalar and for a vector or tensor of one number.

use crate::{AttrKind, Attribute, Context, Float, Int, Type, TypeKind};

/// `constant` if it is no container, or else the element that it has everywhere.
pub fn splat(ctx: &Context, constant: Attribute) -> Option<Attribute> {
    if constant.is_elements(ctx) { constant.splat_value(ctx) } else { Some(constant) }
}

/// The integer that `constant` is, or has everywhere.
pub fn int(ctx: &Context, constant: Attribute) -> Option<Int> {
    match constant.kind(ctx) {
        AttrKind::Dense(elements) if elements.is_splat() => elements.int(0),
        _ => constant.as_int(ctx).cloned(),
    }
}

/// The float that `constant` is, or has everywhere.
pub fn float(ctx: &Context, constant: Attribute) -> Option<Float> {
    match constant.kind(ctx) {
        AttrKind::Dense(elements) if elements.is_splat() => elements.float(0),
        _ => constant.as_float(ctx),
    }
}

/// Whether `int` is `literal`, read as signed or as unsigned.
pub fn is_int(int: &Int, literal: i64) -> bool {
    int.to_i64() == Some(literal) || int.to_u64().is_some_and(|own| own.try_into() == Ok(literal))
}

/// Whether `float` is exactly `literal`, with its sign.
pub fn is_float(float: &Float, literal: f64) -> bool {
    float.to_f64().to_bits() == literal.to_bits() && *float == Float::new(float.format(), literal)
}

/// A number that does not know its type yet.
#[derive(Clone, Debug)]
pub enum Number {
    /// It needs a type of its width.
    Int(Int),
    /// It needs a type that holds it.
    SmallInt(i64),
    /// It needs a type of its format.
    Float(Float),
    /// It is rounded to its type.
    Double(f64),
}

impl Number {
    /// The constant of the type `ty` that is this number, or has it everywhere.
    pub(crate) fn attribute(&self, ctx: &Context, ty: Type) -> Option<Attribute> {
        if is_of_a_dialect(ctx, ty) {
            return Some(self.untyped(ctx));
        }
        let element = ty.element_type_or_self(ctx);
        let scalar = match *self {
            Self::Int(ref int) => (element.constant_width(ctx)? == int.width())
                .then(|| Attribute::from_int(ctx, element, int.clone())),
            Self::SmallInt(small) => {
                let int = Int::new(element.constant_width(ctx)?, small);
                is_int(&int, small).then(|| Attribute::from_int(ctx, element, int))
            }
            Self::Float(float) => (element.as_float(ctx)? == float.format())
                .then(|| Attribute::from_float(ctx, float)),
            Self::Double(double) => {
                element.as_float(ctx).map(|_| Attribute::float(ctx, element, double))
            }
        }?;
        if element == ty { Some(scalar) } else { Attribute::dense(ctx, ty, &[scalar]).ok() }
    }

    /// The number with a builtin type that holds it, for a dialect to make of it what it can.
    fn untyped(&self, ctx: &Context) -> Attribute {
        match *self {
            Self::Int(ref int) => {
                Attribute::from_int(ctx, Type::integer(ctx, int.width()), int.clone())
            }
            Self::SmallInt(small) => Attribute::integer(ctx, Type::I64, small),
            Self::Float(float) => Attribute::from_float(ctx, float),
            Self::Double(double) => Attribute::float(ctx, Type::F64, double),
        }
    }
}

/// Whether only a dialect knows what the constants of `ty` look like.
pub(crate) fn is_of_a_dialect(ctx: &Context, ty: Type) -> bool {
    matches!(ty.kind(ctx), TypeKind::Dialect(_))
}

macro_rules! numbers {
    ($($(#[$attr:meta])* $name:ident: $($source:ty => |$value:ident| $number:expr),*;)*) => {$(
        $(#[$attr])*
        pub trait $name {
            /// The number.
            fn number(self) -> Number;
        }

        $(#[diagnostic::do_not_recommend]
        impl $name for $source {
            fn number(self) -> Number {
                let $value = self;
                $number
            }
        })*
    )*};
}

numbers! {
    /// What `int(…)` takes on the right side.
    #[diagnostic::on_unimplemented(message = "`int(…)` takes an `Int` or an `i64`, not a `{Self}`")]
    IntLike: Int => |int| Number::Int(int), i64 => |small| Number::SmallInt(small);
    /// What `float(…)` takes on the right side.
    #[diagnostic::on_unimplemented(message = "`float(…)` takes a `Float` or an `f64`, not a `{Self}`")]
    FloatLike: Float => |float| Number::Float(float), f64 => |double| Number::Double(double);
}
