//! Constraints on tensors and memrefs, and on shapes of any kind.

use super::{AnyType, BF16, ConfinedType, F16, F32, F64, I1, I8, I16, I32, I64, Index, holding};
use crate::Syntax;
use crate::define::constraint::numbers::{any_of, contains};
use crate::define::constraint::{Num, NumberList, TypeConstraint};

/// Declares containers of `T`: the keywords they start with, their summary and their test.
macro_rules! containers {
    ($($(#[$doc:meta])* $name:ident: $keywords:expr, $summary:literal, |$ctx:ident, $ty:ident| $test:expr;)*) => {
        type_constraints! {$(
            $(#[$doc])*
            $name[T: TypeConstraint][T] T: holding::<T>($summary),
                |$ctx, $ty| $test && T::matches($ctx, $ty.element_type_or_self($ctx)),
                { const SYNTAX: Syntax = Syntax::starts_with(&$keywords); };
        )*}
    };
}
pub(super) use containers;

containers! {
    /// A vector, tensor, memref or [`ShapedType`](crate::interfaces::ShapedType) of `T`.
    ShapedOf: ["vector", "tensor", "memref", "!"], "a shaped type", |ctx, ty| ty.is_shaped(ctx);
    /// A vector or tensor of `T`.
    ValueSemanticsContainerOf: ["vector", "tensor"], "a vector or tensor",
        |ctx, ty| ty.is_vector(ctx) || ty.is_tensor(ctx);
    /// A tensor or a ranked memref of `T`.
    TensorOrMemRef: ["tensor", "memref"], "a tensor or a ranked memref",
        |ctx, ty| ty.is_tensor(ctx) || AnyMemRef::matches(ctx, ty);
    /// A tensor of `T`, ranked or not.
    TensorOf: ["tensor"], "a tensor", |ctx, ty| ty.is_tensor(ctx);
    /// A ranked tensor of `T`.
    RankedTensorOf: ["tensor"], "a ranked tensor", |ctx, ty| ty.is_tensor(ctx) && ty.rank(ctx).is_some();
    /// An unranked tensor of `T`.
    UnrankedTensorOf: ["tensor"], "an unranked tensor", |ctx, ty| ty.is_tensor(ctx) && ty.rank(ctx).is_none();
    /// A tensor of `T` with at least one dimension.
    Non0RankedTensorOf: ["tensor"], "a tensor of rank 1 or more",
        |ctx, ty| ty.is_tensor(ctx) && ty.rank(ctx) > Some(0);
    /// A tensor of `T` whose sizes are all known.
    StaticShapeTensorOf: ["tensor"], "a tensor of a static shape",
        |ctx, ty| ty.is_tensor(ctx) && ty.static_shape(ctx).is_some();
    /// A memref of `T`, ranked or not.
    RankedOrUnrankedMemRefOf: ["memref"], "a memref", |ctx, ty| ty.is_memref(ctx);
    /// A ranked memref of `T`.
    MemRefOf: ["memref"], "a ranked memref", |ctx, ty| ty.is_memref(ctx) && ty.rank(ctx).is_some();
    /// An unranked memref of `T`.
    UnrankedMemRefOf: ["memref"], "an unranked memref", |ctx, ty| ty.is_memref(ctx) && ty.rank(ctx).is_none();
    /// A memref of `T` with at least one dimension.
    Non0RankedMemRefOf: ["memref"], "a memref of rank 1 or more",
        |ctx, ty| ty.is_memref(ctx) && ty.rank(ctx) > Some(0);
    /// A memref of `T` whose sizes are all known.
    StaticShapeMemRefOf: ["memref"], "a memref of a static shape",
        |ctx, ty| ty.is_memref(ctx) && ty.static_shape(ctx).is_some();
    /// A memref of `T` whose layout can be given as strides.
    StridedMemRefOf: ["memref"], "a strided memref",
        |ctx, ty| ty.is_strided(ctx) || ty.may_have_unregistered_layout(ctx);
}

type_constraints! {
    /// A shaped type of one of the ranks `R`.
    HasAnyRankOf[R: NumberList][R] R: format!("of rank {}", any_of::<R>()),
        |ctx, ty| ty.rank(ctx).is_some_and(contains::<R>);
    /// A shaped type of at least the rank `R`.
    HasRankGreaterOrEqual[const R: usize][R] (): format!("of rank {R} or more"), |ctx, ty| ty.rank(ctx) >= Some(R);
    /// A shaped type whose sizes are all known.
    HasStaticShape: "of a static shape", |ctx, ty| ty.static_shape(ctx).is_some();
    /// A shaped type of exactly the shape `S`.
    HasShape[S: NumberList][S] S: format!("of the shape {:?}", S::LIST), |ctx, ty| ty.shape(ctx) == Some(S::LIST);
    /// A shaped type whose dimension `N` has one of the sizes `S`. A negative `N` counts from the end.
    ShapedTypeWithNthDimOfSize[const N: isize, S: NumberList][N, S] S:
        format!("of size {} in dimension {N}", any_of::<S>()),
        |ctx, ty| ty.shape(ctx).is_some_and(|shape| {
            let at = if N < 0 { shape.len().wrapping_add_signed(N) } else { N as usize };
            shape.get(at).is_some_and(|&size| contains::<S>(size))
        });
}

/// A tensor of `T` of one of the ranks `R`.
pub type TensorRankOf<T, R> = ConfinedType<TensorOf<T>, HasAnyRankOf<R>>;
/// A memref of `T` of one of the ranks `R`.
pub type MemRefRankOf<T, R> = ConfinedType<RankedOrUnrankedMemRefOf<T>, HasAnyRankOf<R>>;
/// A memref of `T` of one of the ranks `R`. As in ODS, and despite the name, its layout need not be strided.
pub type StridedMemRefRankOf<T, R> = ConfinedType<MemRefOf<T>, HasAnyRankOf<R>>;
/// A strided memref of rank `R`.
pub type AnyStridedMemRefOfRank<const R: i64> =
    ConfinedType<AnyStridedMemRef, HasAnyRankOf<Num<R>>>;
/// A tensor that is unranked or has at least one dimension.
pub type AnyNon0RankedOrUnrankedTensor = (AnyUnrankedTensor, AnyNon0RankedTensor);
/// A memref that is unranked or has at least one dimension.
pub type AnyNon0RankedOrUnrankedMemRef = (AnyUnrankedMemRef, AnyNon0RankedMemRef);

macro_rules! ranks {
    ($($name:ident $rank:literal)*) => {$(
        #[doc = concat!("A tensor of `T` of rank ", $rank, ". ODS calls it `", $rank, "DTensorOf`.")]
        pub type $name<T> = TensorRankOf<T, Num<$rank>>;
    )*};
}
ranks!(Tensor0DOf 0 Tensor1DOf 1 Tensor2DOf 2 Tensor3DOf 3 Tensor4DOf 4);

macro_rules! filled {
    ($($name:ident = $container:ident<$element:ident>;)*) => {$(
        #[doc = concat!("[`", stringify!($container), "`] with [`", stringify!($element), "`].")]
        pub type $name = $container<$element>;
    )*};
}
pub(super) use filled;

filled! {
    AnyShaped = ShapedOf<AnyType>;
    AnyTensor = TensorOf<AnyType>;
    AnyRankedTensor = RankedTensorOf<AnyType>;
    AnyUnrankedTensor = UnrankedTensorOf<AnyType>;
    AnyNon0RankedTensor = Non0RankedTensorOf<AnyType>;
    AnyStaticShapeTensor = StaticShapeTensorOf<AnyType>;
    I1Tensor = TensorOf<I1>;
    I8Tensor = TensorOf<I8>;
    I16Tensor = TensorOf<I16>;
    I32Tensor = TensorOf<I32>;
    I64Tensor = TensorOf<I64>;
    IndexTensor = TensorOf<Index>;
    BF16Tensor = TensorOf<BF16>;
    F16Tensor = TensorOf<F16>;
    F32Tensor = TensorOf<F32>;
    F64Tensor = TensorOf<F64>;
    AnyMemRef = MemRefOf<AnyType>;
    AnyUnrankedMemRef = UnrankedMemRefOf<AnyType>;
    AnyRankedOrUnrankedMemRef = RankedOrUnrankedMemRefOf<AnyType>;
    AnyNon0RankedMemRef = Non0RankedMemRefOf<AnyType>;
    AnyStaticShapeMemRef = StaticShapeMemRefOf<AnyType>;
    AnyStridedMemRef = StridedMemRefOf<AnyType>;
    I1MemRef = MemRefOf<I1>;
    I8MemRef = MemRefOf<I8>;
    I16MemRef = MemRefOf<I16>;
    I32MemRef = MemRefOf<I32>;
    I64MemRef = MemRefOf<I64>;
    BF16MemRef = MemRefOf<BF16>;
    F16MemRef = MemRefOf<F16>;
    F32MemRef = MemRefOf<F32>;
    F64MemRef = MemRefOf<F64>;
}
