//! Trait bounds through which rustc reports a wrong constraint or field type once, and in our words.

use std::convert::Infallible;

use crate::define::constraint::{AttrConstraint, TypeConstraint};
use crate::{OpDef, OpHandle, OpId};

/// Is implemented by the type constraints, so that one that is not draws a single error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type constraint",
    label = "not a type constraint",
    note = "use one such as `AnyType`, `I32` or `AnyFloat`, a type declared with `#[derive(Type)]`, \
            or implement `TypeConstraint`"
)]
pub trait AsTypeConstraint {
    /// `Self`.
    type This: TypeConstraint;
}

#[diagnostic::do_not_recommend]
impl<C: TypeConstraint> AsTypeConstraint for C {
    type This = C;
}

/// The same for attribute constraints.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute constraint",
    label = "not an attribute constraint",
    note = "use one such as `I64Attr`, `StrAttr` or `AnyAttr`, one declared with `#[derive(Attr)]` or \
            `#[derive(Enum)]`, or implement `AttrConstraint`"
)]
pub trait AsAttrConstraint {
    /// `Self`.
    type This: AttrConstraint;
}

#[diagnostic::do_not_recommend]
impl<C: AttrConstraint> AsAttrConstraint for C {
    type This = C;
}

/// [`OpHandle`] without its supertraits, each of which would be one more error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the handle of an op",
    label = "if this is an op's struct, write `{Self}Handle`"
)]
pub trait AsHandle {
    /// The op's declaration.
    const DEFINITION: &'static OpDef;

    /// Wraps `op` without checking its kind.
    fn assume(op: OpId) -> Self;
}

#[diagnostic::do_not_recommend]
impl<H: OpHandle> AsHandle for H {
    const DEFINITION: &'static OpDef = <H as OpHandle>::DEFINITION;

    fn assume(op: OpId) -> H {
        OpHandle::assume(op)
    }
}

/// `C`, if it is a type constraint.
pub type TypeOf<C> = <C as AsTypeConstraint>::This;

/// `C`, if it is an attribute constraint.
pub type AttrOf<C> = <C as AsAttrConstraint>::This;

/// Gives a type back. If the constant does not compile, rustc says no more about the result.
pub trait Guarded<const COMPILES: bool> {
    /// `Self`.
    type This: ?Sized;
}

impl<T: ?Sized> Guarded<true> for T {
    type This = T;
}

/// The words for an arity, so that where a derive has one as a constraint, the error can say what to write.
pub mod arities {
    use std::marker::PhantomData;

    /// A word of `define_ops!`.
    pub struct Optional<C>(PhantomData<C>);
    /// A word of ODS.
    pub struct OptionalAttr<C>(PhantomData<C>);
    /// A word of `define_ops!`.
    pub struct Variadic<C>(PhantomData<C>);
    /// A word of `define_ops!`.
    pub struct VariadicOfVariadic<C>(PhantomData<C>);
}

/// Says that a field of this type holds a `T`, which it does only if it is a `T`.
#[diagnostic::on_unimplemented(
    message = "this field must have the type `{T}`, not `{Self}`",
    label = "write `{T}`",
    note = "the field's marker and its constraint decide what it holds"
)]
pub trait Holds<T>: Sized {
    /// Returns `value`.
    fn hold(value: T) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> Holds<T> for T {
    #[inline]
    fn hold(value: T) -> T {
        value
    }
}

// With only the impl above, rustc would infer `T` from it, and report a mismatch the wrong way round.
#[diagnostic::do_not_recommend]
impl<T> Holds<(T, Infallible)> for T {
    fn hold((value, _): (T, Infallible)) -> T {
        value
    }
}
