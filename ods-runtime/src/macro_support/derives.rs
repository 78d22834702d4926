//! Makes a type, an attribute or an enum that lacks standard derives draw one error, which lists them all.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;

use super::params::Never;

/// Holds of every type, and serves to name one in a `where` clause.
pub trait Derived {}

impl<T> Derived for T {}

macro_rules! derives {
    ($($(#[$doc:meta])* $name:ident $list:literal: $($bound:ident)*;)*) => {$(
        $(#[$doc])*
        #[diagnostic::on_unimplemented(
            message = "`{Self}` lacks a standard trait",
            label = $list,
            note = "if it has those, then a field is not `Send` and `Sync`, which a context needs to share it"
        )]
        pub trait $name<Choice> {
            /// `Self`.
            type This;
        }

        #[diagnostic::do_not_recommend]
        impl<T: $($bound +)*> $name<()> for T {
            type This = T;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Never> $name<Infallible> for T {
            type This = T;
        }
    )*};
}

derives! {
    /// What the struct of a type or an attribute needs.
    StructDerives "needs `#[derive(Clone, Debug, PartialEq, Eq, Hash)]`": Clone Debug Eq Hash Send Sync;
    /// What an enum needs that is a type, and so is never cloned.
    TypeEnumDerives "needs `#[derive(Debug, PartialEq, Eq, Hash)]`": Debug Eq Hash Send Sync;
    /// What an enum needs that is an attribute.
    AttrEnumDerives "needs `#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]`": Copy Debug Eq Hash Send Sync;
    /// What any other enum needs. The message has those too that it needs as a parameter.
    EnumDerives "needs `#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]`": Copy Eq;
}
