//! Warns of a stock interface that is implemented but not listed, so that nothing finds it.
//!
//! A method call tries each [`Link`] of a chain in turn, by dereferencing it. A link has a deprecated `is_listed` if
//! the subject implements its interface and the list omits it. At the [`End`] is one that is not deprecated.

use std::marker::PhantomData;
use std::ops::Deref;

use super::stock::Stock;
use crate::define::interfaces::*;
use crate::transform::inline::Inliner;

/// Asks about the interface of this number. `Listed` is a list such as `(Number<1>, (Number<0>, ()))`.
pub struct Link<const INTERFACE: u8, Subject, Listed, Rest>(PhantomData<(Subject, Listed)>, Rest);

impl<const INTERFACE: u8, S, L, Rest> Deref for Link<INTERFACE, S, L, Rest> {
    type Target = Rest;

    fn deref(&self) -> &Rest {
        &self.1
    }
}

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
each_omits_the_others!(0 1 2 3 4 5 6 7 8 9 10 11 12);

macro_rules! chain {
    () => { End };
    ($first:literal $($other:literal)*) => { Link<$first, Subject, Listed, chain!($($other)*)> };
}

macro_rules! interfaces {
    ($(#[$doc:meta])* $chain:ident of $noun:literal: $($number:literal $interface:ident)*) => {
        $(#[$doc])*
        pub type $chain<Subject, Listed> = chain!($($number)*);

        $(
            impl Stock<dyn $interface> {
                /// Its number.
                pub const INTERFACE: u8 = $number;
            }

            impl<S: $interface, L: Omits<$number>, Rest> Link<$number, S, L, Rest> {
                /// Does nothing, but draws a warning.
                #[deprecated = concat!(
                    "this ", $noun, " implements `", stringify!($interface), "` but does not list it, ",
                    "so nothing will find it [unlisted-interface]\n",
                    "help: add `interfaces(", stringify!($interface), ")` to the ", $noun,
                )]
                pub fn is_listed(&self) {}
            }
        )*
    };
}

interfaces! {
    /// The chain for an op's handle.
    OpInterfaces of "op":
    1 BranchOpInterface
    2 CallOpInterface
    3 FunctionOpInterface
    4 CallableOpInterface
    5 ConditionallySpeculatable
    6 InferTypeOpInterface
    7 MemoryEffectsOpInterface
    8 SymbolOpInterface
    9 SymbolUserOpInterface
}

interfaces! {
    /// The chain for a dialect.
    DialectInterfaces of "dialect":
    10 Inliner
    11 MaterializeConstant
    12 VerifyDiscardableAttr
}
