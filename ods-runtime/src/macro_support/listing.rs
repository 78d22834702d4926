//! Warns of an op, type or attribute that no dialect lists.

use std::marker::PhantomData;

/// Says that the dialect `D` lists this op, [`TypeEntry`] or [`AttrEntry`].
pub trait ListedIn<D> {
    /// Whether its round-trip warnings are errors.
    const DENIES_ROUND_TRIP: bool = false;
}

/// Has an inherent `is_listed` if a dialect lists the op `O`, and otherwise only the deprecated one of [`Unlisted`].
pub struct Listing<O, D>(PhantomData<(O, D)>);

impl<O: ListedIn<D>, D> Listing<O, D> {
    /// What the dialect says.
    pub const DENIES_ROUND_TRIP: bool = O::DENIES_ROUND_TRIP;

    /// Does nothing.
    pub fn is_listed() {}
}

/// The fallback for [`Listing`].
pub trait Unlisted {
    /// There is no dialect to deny them.
    const DENIES_ROUND_TRIP: bool = false;

    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this op, so no context will know it [unlisted-op]\n\
                    help: add it to `#[dialect(ops(...))]`"]
    fn is_listed() {}
}

impl<O> Unlisted for Listing<O, ()> {}

/// `T` as an entry of `types(...)`.
pub struct TypeEntry<T>(PhantomData<T>);

/// `A` as an entry of `attrs(...)`.
pub struct AttrEntry<A>(PhantomData<A>);

/// The fallback for the [`Listing`] of a type.
pub trait UnlistedType {
    /// There is no dialect to deny them.
    const DENIES_ROUND_TRIP: bool = false;

    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this type, so its text will not read back [unlisted-type]\n\
                    help: add it to `#[dialect(types(...))]`"]
    fn is_listed() {}
}

impl<T> UnlistedType for Listing<T, ()> {}

/// The fallback for the [`Listing`] of an attribute.
pub trait UnlistedAttr {
    /// There is no dialect to deny them.
    const DENIES_ROUND_TRIP: bool = false;

    /// Does nothing, but draws a warning.
    #[deprecated = "no dialect lists this attribute, so its text will not read back [unlisted-attr]\n\
                    help: add it to `#[dialect(attrs(...))]`"]
    fn is_listed() {}
}

impl<A> UnlistedAttr for Listing<A, ()> {}
