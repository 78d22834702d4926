//! Warns of an op, type or attribute that no dialect lists.
//!
//! A method call looks for `is_listed` in [`Listed`], then in [`Misplaced`], and last finds a deprecated one.

use std::marker::PhantomData;
use std::ops::Deref;

use crate::Op;

/// Says that the dialect `D` lists this op, [`TypeEntry`] or [`AttrEntry`].
pub trait ListedIn<D> {
    /// Whether its round-trip warnings are errors.
    const DENIES_ROUND_TRIP: bool = false;
}

/// `T` as an entry of `types(...)`.
pub struct TypeEntry<T>(PhantomData<T>);

/// `A` as an entry of `attrs(...)`.
pub struct AttrEntry<A>(PhantomData<A>);

/// Has an inherent constant if a dialect lists the entry `O`, and otherwise only that of [`Unlisted`].
pub struct Listing<O, D>(PhantomData<(O, D)>);

impl<O: ListedIn<D>, D> Listing<O, D> {
    /// What the dialect says.
    pub const DENIES_ROUND_TRIP: bool = O::DENIES_ROUND_TRIP;
}

/// The fallback for [`Listing`].
pub trait Unlisted {
    /// There is no dialect to deny them.
    const DENIES_ROUND_TRIP: bool = false;
}

impl<O> Unlisted for Listing<O, ()> {}

/// Where the search starts for an op. rustc infers `D`.
pub type OpListing<O, D> = Listed<O, D, Misplaced<O, D, UnlistedOp<D>>>;
/// The same for a type.
pub type TypeListing<T, D> = Listed<TypeEntry<T>, D, Misplaced<T, D, UnlistedType<D>>>;
/// The same for an attribute.
pub type AttrListing<A, D> = Listed<AttrEntry<A>, D, Misplaced<A, D, UnlistedAttr<D>>>;

/// Has `is_listed` if a dialect lists the entry.
pub struct Listed<Entry, D, Rest>(PhantomData<(Entry, D)>, Rest);

impl<Entry: ListedIn<D>, D, Rest> Listed<Entry, D, Rest> {
    /// Does nothing.
    pub fn is_listed(&self) {}
}

impl<Entry, D, Rest> Deref for Listed<Entry, D, Rest> {
    type Target = Rest;

    fn deref(&self) -> &Rest {
        &self.1
    }
}

/// Has `is_listed` if a dialect has the item in the wrong list, or its handle. That is an error, which says enough.
pub struct Misplaced<Item, How, Rest>(PhantomData<(Item, How)>, Rest);

impl<Item: Mentioned<How>, How, Rest> Misplaced<Item, How, Rest> {
    /// Does nothing.
    pub fn is_listed(&self) {}
}

impl<Item, How, Rest> Deref for Misplaced<Item, How, Rest> {
    type Target = Rest;

    fn deref(&self) -> &Rest {
        &self.1
    }
}

/// An item that is in some list of the dialect within `How`.
pub trait Mentioned<How> {}

/// Among the ops of `D`.
pub struct AmongOps<D>(PhantomData<D>);

/// Among the ops of `D`, by its handle.
pub struct ByHandle<D>(PhantomData<D>);

impl<T: ListedIn<D>, D> Mentioned<AmongOps<D>> for T {}
impl<O: Op<Handle: ListedIn<D>>, D> Mentioned<ByHandle<D>> for O {}
impl<T, D> Mentioned<TypeEntry<D>> for T where TypeEntry<T>: ListedIn<D> {}
impl<T, D> Mentioned<AttrEntry<D>> for T where AttrEntry<T>: ListedIn<D> {}

macro_rules! unlisted {
    ($($name:ident $message:literal)*) => {$(
        /// Where the search ends.
        pub struct $name<D>(PhantomData<D>);

        impl $name<()> {
            /// Does nothing, but draws a warning.
            #[deprecated = $message]
            pub fn is_listed(&self) {}
        }
    )*};
}

unlisted! {
    UnlistedOp "no dialect lists this op, so no context will know it [unlisted-op]\n\
        help: add it to `#[dialect(ops(...))]`"
    UnlistedType "no dialect lists this type, so its text will not read back [unlisted-type]\n\
        help: add it to `#[dialect(types(...))]`"
    UnlistedAttr "no dialect lists this attribute, so its text will not read back [unlisted-attr]\n\
        help: add it to `#[dialect(attrs(...))]`"
}
