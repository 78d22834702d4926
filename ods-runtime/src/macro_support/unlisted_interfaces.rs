//! Warns of a stock interface that is implemented but not listed, so that nothing finds it.
//!
//! A method call tries each link of a chain in turn, by dereferencing it. A link is named after an interface, and has
//! a deprecated `is_listed` if the subject implements that and the list omits it. That search is slow, so it starts at a
//! [`Gate`], which asks in one go whether any link would have the method, and otherwise leads straight to the [`End`].

use std::marker::PhantomData;
use std::ops::Deref;

use super::lookup;
use super::stock::Stock;

/// The stock interfaces.
mod stock {
    pub use crate::define::interfaces::*;
    pub use crate::transform::inline::Inliner;
}

/// The gate for an op's handle. `Listed` is a list such as `(Number<1>, (Number<0>, ()))`. rustc infers `Which`.
pub type OpInterfaces<Handle, Listed, Which> =
    Gate<Handle, Listed, Which, BranchOpInterface<Handle, Asked<Listed, Which>>>;

/// The same for a dialect.
pub type DialectInterfaces<Dialect, Listed, Which> =
    Gate<Dialect, Listed, Which, Inliner<Dialect, Asked<Listed, Which>>>;

/// Stands before the `Chain` for the subject `S` and its list `L`.
pub struct Gate<S, L, Which, Chain>(PhantomData<(S, L, Which, Chain)>);

/// Stands for a gate, in code that never runs.
pub fn gate<G>() -> G {
    unreachable!("this is only there to be type-checked")
}

/// Says that `Self` implements the interface `Which` of `Chain`, and that the list `L` omits it.
pub trait Unlisted<L, Which, Chain> {}

impl<S: Unlisted<L, Number<WHICH>, Chain>, L, const WHICH: u8, Chain>
    Gate<S, L, Number<WHICH>, Chain>
{
    /// The chain. If several interfaces are not listed, its first link that has the method decides `Which`.
    pub fn pass<'a>(self) -> &'a Chain {
        lookup()
    }
}

impl<S, L, Chain> Gate<S, L, (), Chain> {
    /// The end. It borrows the gate, so rustc tries it second.
    pub fn pass(&self) -> End {
        End
    }
}

/// Ends a chain.
pub struct End;

impl End {
    /// Does nothing.
    pub fn is_listed(self) {}
}

/// A listed interface, by its [`Stock`] number.
pub struct Number<const INTERFACE: u8>;

/// A list, or an entry of one, that does not have this interface.
pub trait Omits<const INTERFACE: u8> {}

impl<const INTERFACE: u8> Omits<INTERFACE> for () {}
impl<const INTERFACE: u8, First: Omits<INTERFACE>, Rest: Omits<INTERFACE>> Omits<INTERFACE>
    for (First, Rest)
{
}

/// The list `L` as the links have it. The link that finds an interface omitted makes `Which` its number.
pub struct Asked<L, Which>(PhantomData<(L, Which)>);

impl<const INTERFACE: u8, L: Omits<INTERFACE>> Omits<INTERFACE> for Asked<L, Number<INTERFACE>> {}

macro_rules! each_omits_the_others {
    () => {};
    ($first:literal $($other:literal)*) => {
        $(impl Omits<$first> for Number<$other> {} impl Omits<$other> for Number<$first> {})*
        each_omits_the_others!($($other)*);
    };
}
each_omits_the_others!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);

macro_rules! chain {
    (@link) => { End };
    (@link $next:ident $($others:ident)*) => { $next<S, L> };
    ($noun:literal $first:ident:) => {};
    ($noun:literal $first:ident: $number:literal $interface:ident $($numbers:literal $others:ident)*) => {
        impl Stock<dyn stock::$interface> {
            /// Its number.
            pub const INTERFACE: u8 = $number;
        }

        /// The link for the interface of this name.
        pub struct $interface<S, L>(PhantomData<(S, L)>);

        impl<S: stock::$interface, L: Omits<$number>> Unlisted<L, Number<$number>, $first<S, Asked<L, Number<$number>>>> for S {}

        impl<S: stock::$interface, L: Omits<$number>> $interface<S, L> {
            /// Does nothing, but draws a warning.
            #[deprecated = concat!(
                "this ", $noun, " implements `", stringify!($interface), "` but does not list it, ",
                "so nothing will find it [unlisted-interface]\n",
                "help: add `interfaces(", stringify!($interface), ")` to the ", $noun,
            )]
            pub fn is_listed(&self) {}
        }

        impl<S, L> Deref for $interface<S, L> {
            type Target = chain!(@link $($others)*);

            fn deref(&self) -> &Self::Target {
                lookup()
            }
        }

        chain!($noun $first: $($numbers $others)*);
    };
}

chain! {
    "op" BranchOpInterface:
    1 BranchOpInterface
    2 CallOpInterface
    3 FunctionOpInterface
    4 CallableOpInterface
    5 ConditionallySpeculatable
    6 InferTypeOpInterface
    7 MemoryEffectsOpInterface
    8 SymbolOpInterface
    9 SymbolUserOpInterface
    13 InferIntRangeInterface
    14 RegionBranchTerminatorOpInterface
}

chain! {
    "dialect" Inliner:
    10 Inliner
    11 MaterializeConstant
    12 VerifyDiscardableAttr
}
