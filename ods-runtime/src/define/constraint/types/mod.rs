//! Constraints on types.

/// Declares constraints, each with its summary, its test and any constants that it overrides.
macro_rules! type_constraints {
    ($(
        $(#[$doc:meta])*
        $name:ident $([$($generics:tt)*] [$($arguments:tt)*] $marker:ty)?:
        $summary:expr, |$ctx:pat_param, $ty:pat_param| $test:expr $(, { $($constants:item)* })?;
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name $(<$($generics)*>(std::marker::PhantomData<$marker>))?;

        impl $(<$($generics)*>)? $crate::constraint::TypeConstraint for $name $(<$($arguments)*>)? {
            $($($constants)*)?

            fn summary() -> String {
                $summary.into()
            }

            #[inline]
            fn matches($ctx: &$crate::Context, $ty: $crate::Type) -> bool {
                $test
            }
        }
    )*};
}

mod combinators;
mod scalars;
mod shaped;
mod vectors;

pub use combinators::*;
pub use scalars::*;
pub use shaped::*;
pub use vectors::*;

use super::TypeConstraint;

/// `container of element`, or `container` alone if any element will do.
fn holding<T: TypeConstraint>(container: &str) -> String {
    match T::summary() {
        element if element == AnyType::summary() => container.into(),
        element => format!("{container} whose elements are each {element}"),
    }
}
