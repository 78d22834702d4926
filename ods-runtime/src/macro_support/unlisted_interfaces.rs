//! Warns of a stock interface that is implemented but not listed, so that nothing finds it.
//!
//! A method call tries each link of a chain in turn, by dereferencing it. A link is named after an interface, and has
//! a deprecated `is_listed` if the subject implements that and the list omits it. At the [`End`] is one that is not
//! deprecated. Every op pays for the search, which is cheapest with a small type of its own for each link.

use std::marker::PhantomData;
use std::ops::Deref;

use super::lookup;
use super::stock::Stock;

/// The stock interfaces.
mod stock {
    pub use crate::define::interfaces::*;
    pub use crate::transform::inline::Inliner;
}

/// Where the chain for an op's handle starts. `Listed` is a list such as `(Number<1>, (Number<0>, ()))`.
pub type OpInterfaces<Handle, Listed> = BranchOpInterface<Handle, Listed>;

/// The same for a dialect.
pub type DialectInterfaces<Dialect, Listed> = Inliner<Dialect, Listed>;

/// Ends a chain.
pub struct End;

impl End {
    /// Does nothing.
    pub fn is_listed(&self) {}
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
    ($noun:literal:) => {};
    ($noun:literal: $number:literal $interface:ident $($numbers:literal $others:ident)*) => {
        impl Stock<dyn stock::$interface> {
            /// Its number.
            pub const INTERFACE: u8 = $number;
        }

        /// The link for the interface of this name.
        pub struct $interface<S, L>(PhantomData<(S, L)>);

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

        chain!($noun: $($numbers $others)*);
    };
}

chain! {
    "op":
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
    "dialect":
    10 Inliner
    11 MaterializeConstant
    12 VerifyDiscardableAttr
}
