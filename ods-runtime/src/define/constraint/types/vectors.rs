//! Constraints on vectors.

use super::shaped::{containers, filled};
use super::{AnyType, ConfinedType, HasAnyRankOf, ShapedTypeWithNthDimOfSize, holding};
use crate::define::constraint::numbers::{any_of, contains};
use crate::define::constraint::{NumberList, TypeConstraint};
use crate::{Context, Syntax, Type};

fn is_fixed(ctx: &Context, ty: Type) -> bool {
    ty.is_vector(ctx) && !ty.scalable_dims(ctx).contains(&true)
}

containers! {
    /// A vector of `T`.
    VectorOfAnyRankOf: ["vector"], "a vector", |ctx, ty| ty.is_vector(ctx);
    /// A vector of `T` with at least one dimension.
    VectorOfNonZeroRankOf: ["vector"], "a vector of rank 1 or more",
        |ctx, ty| !ty.scalable_dims(ctx).is_empty();
    /// A vector of `T` with no scalable dimension.
    FixedVectorOfAnyRank: ["vector"], "a fixed-length vector", |ctx, ty| is_fixed(ctx, ty);
    /// A vector of `T` with at least one dimension, and none that is scalable.
    FixedVectorOfNonZeroRankOf: ["vector"], "a fixed-length vector of rank 1 or more",
        |ctx, ty| is_fixed(ctx, ty) && ty.rank(ctx) > Some(0);
    /// A vector of `T` with a scalable dimension.
    ScalableVectorOfAnyRank: ["vector"], "a scalable vector", |ctx, ty| ty.scalable_dims(ctx).contains(&true);
    /// A vector of `T` whose last dimension, and no other, is scalable.
    VectorWithTrailingDimScalableOf: ["vector"], "a vector that is scalable in its last dimension alone",
        |ctx, ty| matches!(ty.scalable_dims(ctx), [rest @ .., true] if !rest.contains(&true));
}

filled! {
    AnyVectorOfAnyRank = VectorOfAnyRankOf<AnyType>;
    AnyVectorOfNonZeroRank = VectorOfNonZeroRankOf<AnyType>;
    AnyFixedVectorOfAnyRank = FixedVectorOfAnyRank<AnyType>;
    AnyFixedVectorOfNonZeroRank = FixedVectorOfNonZeroRankOf<AnyType>;
    AnyScalableVectorOfAnyRank = ScalableVectorOfAnyRank<AnyType>;
}

fn fixed_vector<S: NumberList, T: TypeConstraint>(ctx: &Context) -> Type {
    let vector = T::BUILD.and_then(|element| Type::vector(ctx, S::LIST, element(ctx)).ok());
    vector.expect("a vector has positive sizes and scalar elements")
}

type_constraints! {
    /// A shaped type with one of the numbers of elements `L`.
    HasLength[L: NumberList][L] L: format!("of {} elements", any_of::<L>()),
        |ctx, ty| ty.element_count(ctx).is_some_and(contains::<L>);
    /// A shaped type with between `MIN` and `MAX` elements.
    HasLengthBetween[const MIN: u64, const MAX: u64][MIN, MAX] ():
        if MAX == u64::MAX { format!("of at least {MIN} elements") } else { format!("of {MIN} to {MAX} elements") },
        |ctx, ty| ty.element_count(ctx).is_some_and(|count| (MIN..=MAX).contains(&count));
    /// The fixed-length vector of the shape `S`, of `T`.
    FixedVectorOfShapeAndType[S: NumberList, T: TypeConstraint][S, T] (S, T):
        holding::<T>(&format!("a fixed-length vector of the shape {:?}", S::LIST)),
        |ctx, ty| FixedVectorOfAnyRank::<T>::matches(ctx, ty) && ty.shape(ctx) == Some(S::LIST),
        {
            const SYNTAX: Syntax = AnyVectorOfAnyRank::SYNTAX;
            const BUILD: Option<fn(&Context) -> Type> =
                if T::BUILD.is_some() { Some(fixed_vector::<S, T>) } else { None };
        };
}

/// A vector of `T` of one of the ranks `R`.
pub type VectorOfRankAndType<R, T> = ConfinedType<VectorOfNonZeroRankOf<T>, HasAnyRankOf<R>>;
/// A fixed-length vector of `T` of one of the ranks `R`, but never of rank 0.
pub type FixedVectorOfRankAndType<R, T> =
    ConfinedType<FixedVectorOfNonZeroRankOf<T>, HasAnyRankOf<R>>;
/// A vector of one of the ranks `R`.
pub type VectorOfRank<R> = VectorOfRankAndType<R, AnyType>;
/// A fixed-length vector of one of the ranks `R`.
pub type FixedVectorOfRank<R> = ConfinedType<AnyFixedVectorOfAnyRank, HasAnyRankOf<R>>;
/// A scalable vector of one of the ranks `R`.
pub type ScalableVectorOfRank<R> = ConfinedType<AnyScalableVectorOfAnyRank, HasAnyRankOf<R>>;
/// A vector of `T` with one of the numbers of elements `L`.
pub type VectorOfLengthAndType<L, T> = ConfinedType<VectorOfNonZeroRankOf<T>, HasLength<L>>;
/// A fixed-length vector of `T` with one of the numbers of elements `L`.
pub type FixedVectorOfLengthAndType<L, T> = ConfinedType<FixedVectorOfAnyRank<T>, HasLength<L>>;
/// A scalable vector of `T` with one of the numbers of elements `L`.
pub type ScalableVectorOfLengthAndType<L, T> =
    ConfinedType<ScalableVectorOfAnyRank<T>, HasLength<L>>;
/// A vector with one of the numbers of elements `L`.
pub type VectorOfLength<L> = VectorOfLengthAndType<L, AnyType>;
/// A fixed-length vector with one of the numbers of elements `L`.
pub type FixedVectorOfLength<L> = FixedVectorOfLengthAndType<L, AnyType>;
/// A scalable vector with one of the numbers of elements `L`.
pub type ScalableVectorOfLength<L> = ScalableVectorOfLengthAndType<L, AnyType>;
/// A vector of `T` with between `MIN` and `MAX` elements.
pub type VectorOfMinMaxLengthAndType<const MIN: u64, const MAX: u64, T> =
    ConfinedType<VectorOfNonZeroRankOf<T>, HasLengthBetween<MIN, MAX>>;
/// A vector with at least `MIN` elements.
pub type VectorOfMinLength<const MIN: u64> =
    VectorOfMinMaxLengthAndType<MIN, { u64::MAX }, AnyType>;
/// A vector with at most `MAX` elements.
pub type VectorOfMaxLength<const MAX: u64> = VectorOfMinMaxLengthAndType<1, MAX, AnyType>;
/// A scalable vector of `T` of one of the ranks `R`, with one of the numbers of elements `L`.
pub type ScalableVectorOfRankAndLengthAndType<R, L, T> =
    ConfinedType<ScalableVectorOfLengthAndType<L, T>, HasAnyRankOf<R>>;
/// A vector of `T` whose last dimension alone is scalable, and has one of the sizes `S`.
pub type VectorWithTrailingDimScalableOfSizeAndType<S, T> =
    ConfinedType<VectorWithTrailingDimScalableOf<T>, ShapedTypeWithNthDimOfSize<-1, S>>;
