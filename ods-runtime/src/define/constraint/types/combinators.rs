//! Constraints that are made of others.

use super::{AnyFloat, AnySignlessInteger, AnySignlessIntegerOrIndex, I1};
use crate::define::constraint::TypeConstraint;
use crate::support::wording::list;
use crate::{Context, Syntax, Type, TypeDef};

/// A tuple of type constraints. As a constraint itself, a tuple takes what any member takes.
///
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of type constraints",
    note = "write a tuple such as `(I32, Index)`, or `(I32,)` for one"
)]
pub trait TypeList: TypeConstraint {
    /// The summary of each member.
    #[doc(hidden)]
    fn summaries() -> Vec<String>;

    /// Whether every member takes `ty`.
    #[doc(hidden)]
    fn all_match(ctx: &Context, ty: Type) -> bool;
}

macro_rules! type_lists {
    ($first:ident $($rest:ident)*) => {
        impl<$first: TypeConstraint, $($rest: TypeConstraint),*> TypeConstraint for ($first, $($rest),*) {
            fn summary() -> String {
                list(Self::summaries(), "or")
            }

            #[inline]
            fn matches(ctx: &Context, ty: Type) -> bool {
                $first::matches(ctx, ty) $(|| $rest::matches(ctx, ty))*
            }
        }

        impl<$first: TypeConstraint, $($rest: TypeConstraint),*> TypeList for ($first, $($rest),*) {
            fn summaries() -> Vec<String> {
                vec![$first::summary(), $($rest::summary()),*]
            }

            #[inline]
            fn all_match(ctx: &Context, ty: Type) -> bool {
                $first::matches(ctx, ty) $(&& $rest::matches(ctx, ty))*
            }
        }
    };
}
crate::support::for_each_tuple!(type_lists);

fn leaves_match(ctx: &Context, ty: Type, matches: fn(&Context, Type) -> bool) -> bool {
    let mut all = true;
    let mut pending = vec![ty];
    while let Some(next) = pending.pop() {
        match next.as_tuple(ctx) {
            Some(members) => pending.extend(members),
            None => all &= matches(ctx, next),
        }
    }
    all
}

type_constraints! {
    /// Any type.
    AnyType: "any type", |_, _| true, { const SYNTAX: Syntax = Syntax::ANY_TYPE; };
    /// What any constraint in the tuple `L` takes.
    AnyTypeOf[L: TypeConstraint][L] L: L::summary(), |ctx, ty| L::matches(ctx, ty);
    /// What every constraint in the tuple `L` takes.
    AllOfType[L: TypeList][L] L: list(L::summaries(), "and"), |ctx, ty| L::all_match(ctx, ty);
    /// What both `T` and `P` take, written as a `T` is.
    ConfinedType[T: TypeConstraint, P: TypeConstraint][T, P] (T, P):
        format!("{} that is {}", T::summary(), P::summary()),
        |ctx, ty| T::matches(ctx, ty) && P::matches(ctx, ty),
        {
            const BUILD: Option<fn(&Context) -> Type> = T::BUILD;
            const KIND: Option<&'static TypeDef> = T::KIND;
            const SYNTAX: Syntax = T::SYNTAX;
        };
    /// What `T` does not take.
    NotType[T: TypeConstraint][T] T: format!("anything but {}", T::summary()), |ctx, ty| !T::matches(ctx, ty);
    /// Any function type.
    FunctionType: "a function type", |ctx, ty| ty.as_function(ctx).is_some(),
        { const SYNTAX: Syntax = Syntax::starts_with(&["("]); };
    /// Any tuple.
    AnyTuple: "a tuple",
        |ctx, ty| ty.as_tuple(ctx).is_some(), { const SYNTAX: Syntax = Syntax::starts_with(&["tuple"]); };
    /// A tuple of `T`.
    TupleOf[T: TypeConstraint][T] T: super::holding::<T>("a tuple"),
        |ctx, ty| ty.as_tuple(ctx).is_some_and(|members| members.iter().all(|&m| T::matches(ctx, m))),
        { const SYNTAX: Syntax = AnyTuple::SYNTAX; };
    /// A tuple of `T` and of such tuples.
    NestedTupleOf[T: TypeConstraint][T] T: super::holding::<T>("a nested tuple"),
        |ctx, ty| ty.as_tuple(ctx).is_some() && leaves_match(ctx, ty, T::matches),
        { const SYNTAX: Syntax = AnyTuple::SYNTAX; };
    /// A `T`, or a vector or tensor of `T`.
    TypeOrValueSemanticsContainer[T: TypeConstraint][T] T:
        format!("{}, or a vector or tensor of them", T::summary()),
        |ctx, ty| T::matches(ctx, ty)
            || (ty.is_vector(ctx) || ty.is_tensor(ctx)) && T::matches(ctx, ty.element_type_or_self(ctx)),
        { const SYNTAX: Syntax = T::SYNTAX; };
}

/// `i1`, or a vector or tensor of it.
pub type BoolLike = TypeOrValueSemanticsContainer<I1>;
/// A signless integer, or a vector or tensor of them.
pub type SignlessIntegerLike = TypeOrValueSemanticsContainer<AnySignlessInteger>;
/// A signless integer or `index`, or a vector or tensor of them.
pub type SignlessIntegerOrIndexLike = TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex>;
/// A float, or a vector or tensor of them.
pub type FloatLike = TypeOrValueSemanticsContainer<AnyFloat>;
/// A signless integer or a float, or a vector or tensor of them.
pub type SignlessIntegerOrFloatLike = TypeOrValueSemanticsContainer<(AnySignlessInteger, AnyFloat)>;
/// A signless integer, `index` or a float, or a vector or tensor of them.
pub type SignlessIntegerOrIndexOrFloatLike =
    TypeOrValueSemanticsContainer<(AnySignlessIntegerOrIndex, AnyFloat)>;
