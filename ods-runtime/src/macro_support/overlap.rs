//! What the round-trip warnings need while the compiler evaluates constants.

use std::marker::PhantomData;

pub use ods_tokens::{Set, Syntax as Tokens};

use crate::Syntax;
use crate::define::constraint::{
    AttrConstraint, AttrPredicate, ConfinedAttr, ConfinedType, TypeConstraint,
};
use crate::define::parameter::support::Codec;

/// Whether two sets have tokens that can be mistaken for each other.
pub const fn overlap(one: Set, other: Set) -> bool {
    one.overlaps(&other)
}

/// The same for a set and one token, which is not empty.
pub const fn meets(set: Set, token: &str) -> bool {
    set.meets(token)
}

/// Whether a token cannot be relied on to tell two choices apart.
pub const fn may_overlap(one: Set, other: Set) -> bool {
    one.is_unknown() || other.is_unknown() || one.overlaps(&other)
}

/// The tokens of a directive that can touch the one before it: none, if it says that it writes a space first.
pub const fn unspaced(starts: &'static [&'static str]) -> Set {
    let is_spaced = matches!(starts, [first, ..] if matches!(first.as_bytes(), b" "));
    Set { tokens: if is_spaced { &[] } else { starts }, more: &[] }
}

/// The value of each constant that a type has not declared; an inherent one takes precedence.
pub trait Undeclared {
    /// The tokens that a custom directive can start with.
    const STARTS: &'static [&'static str] = &[];
}

impl<T: ?Sized> Undeclared for T {}

/// A declared type or attribute whose short form starts or ends with a parameter.
///
/// That parameter may be of the very same type, and constants cannot refer to each other in a cycle. So its `SYNTAX`
/// refers to the `SHALLOW` of such parameters, and that to their `LEAF`, which refers to nothing.
pub trait Outlined {
    /// Its syntax, without that of its parameters that are outlined too.
    const SHALLOW: Syntax;
}

impl<C: Outlined + AttrConstraint, P: AttrPredicate> Outlined for ConfinedAttr<C, P> {
    const SHALLOW: Syntax = C::SHALLOW;
}

impl<C: Outlined + TypeConstraint, P: TypeConstraint> Outlined for ConfinedType<C, P> {
    const SHALLOW: Syntax = C::SHALLOW;
}

/// A parameter of type `T` that the codec `C` reads. `X` is its constraint, or else `T` again.
pub struct Nested<X, C, T>(PhantomData<(X, C, T)>);

impl<X: Outlined, C, T> Nested<X, C, T> {
    /// See [`Outlined`].
    pub const SHALLOW: Syntax = X::SHALLOW;
    /// See [`Outlined`].
    pub const LEAF: Syntax = Syntax::UNKNOWN;
}

/// The fallback for a [`Nested`] parameter whose syntax refers to no other.
pub trait Flat {
    /// Its whole syntax.
    const SHALLOW: Syntax;
    /// The same.
    const LEAF: Syntax = Self::SHALLOW;
}

impl<X, C: Codec<T>, T> Flat for Nested<X, C, T> {
    const SHALLOW: Syntax = C::SYNTAX;
}
