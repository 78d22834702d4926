//! Constraints on the elements of shaped types.

use super::*;
use crate::AttrKind;
use crate::define::constraint::{
    AnyI, AnyInteger, ConfinedType, F32, F64, FloatOfWidths, HasShape, I, Index, Num, ShapedOf,
};

attr_constraints! {
    /// Dense, sparse or resource elements.
    ElementsAttr: "the elements of a vector or tensor",
    |ctx, attr| attr.is_elements(ctx)
        || attr.is_unregistered(ctx) && attr.ty(ctx).is_some_and(|ty| ty.is_shaped(ctx)), {
        const TYPED: bool = true;
        const SYNTAX: Syntax = Syntax::of(Stock::ELEMENTS);
        as_itself!();

        fn is_next(parser: &Parser) -> bool {
            matches!(parser.token_text(), b"dense" | b"sparse" | b"dense_resource") || parser.token() == Token::Hash
        }
    }

    /// Dense numbers whose shaped type is a `T`.
    DenseElementsAttrOf[T: TypeConstraint][T] T: format!("the dense elements of {}", T::summary()),
    |ctx, attr| attr.as_dense(ctx).is_some_and(|elements| T::matches(ctx, elements.ty())), {
        as_itself!();
        text_of!(ElementsAttr);
    }

    /// Dense strings.
    StringElementsAttr: "dense strings", |ctx, attr| matches!(attr.kind(ctx), AttrKind::DenseStrings(..)), {
        as_itself!();
        text_of!(ElementsAttr);
    }
}

/// Dense elements of type `index`.
pub type IndexElementsAttr = DenseElementsAttrOf<ShapedOf<Index>>;
/// Dense integers of any type.
pub type AnyIntElementsAttr = DenseElementsAttrOf<ShapedOf<(AnyInteger, Index)>>;
/// Dense integers of `WIDTH` bits and any signedness.
pub type IntElementsAttrOf<const WIDTH: u32> = DenseElementsAttrOf<ShapedOf<AnyI<WIDTH>>>;
/// Dense integers of 32 bits and any signedness.
pub type AnyI32ElementsAttr = IntElementsAttrOf<32>;
/// Dense integers of 64 bits and any signedness.
pub type AnyI64ElementsAttr = IntElementsAttrOf<64>;
/// Dense signless integers of `WIDTH` bits.
pub type SignlessIntElementsAttr<const WIDTH: u32> = DenseElementsAttrOf<ShapedOf<I<WIDTH>>>;
/// Dense elements of type `i32`.
pub type I32ElementsAttr = SignlessIntElementsAttr<32>;
/// Dense elements of type `i64`.
pub type I64ElementsAttr = SignlessIntElementsAttr<64>;
/// Dense floats of `WIDTH` bits.
pub type FloatElementsAttr<const WIDTH: i64> =
    DenseElementsAttrOf<ShapedOf<FloatOfWidths<Num<WIDTH>>>>;
/// Dense elements of type `f64`.
pub type F64ElementsAttr = FloatElementsAttr<64>;
/// Dense elements of the type `T` and the shape `S`.
pub type RankedElementsAttr<T, S> = DenseElementsAttrOf<ConfinedType<ShapedOf<T>, HasShape<S>>>;
/// Dense signless integers of `WIDTH` bits, of the shape `S`.
pub type RankedSignlessIntElementsAttr<const WIDTH: u32, S> = RankedElementsAttr<I<WIDTH>, S>;
/// Dense elements of type `i32`, of the shape `S`.
pub type RankedI32ElementsAttr<S> = RankedSignlessIntElementsAttr<32, S>;
/// Dense elements of type `i64`, of the shape `S`.
pub type RankedI64ElementsAttr<S> = RankedSignlessIntElementsAttr<64, S>;
/// Dense floats of `WIDTH` bits, of the shape `S`.
pub type RankedFloatElementsAttr<const WIDTH: i64, S> =
    RankedElementsAttr<FloatOfWidths<Num<WIDTH>>, S>;
/// Dense elements of type `f32`, of the shape `S`.
pub type RankedF32ElementsAttr<S> = RankedElementsAttr<F32, S>;
/// Dense elements of type `f64`, of the shape `S`.
pub type RankedF64ElementsAttr<S> = RankedElementsAttr<F64, S>;
