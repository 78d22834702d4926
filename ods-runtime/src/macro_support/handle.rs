//! The impls that are the same for the handle of every op.

use std::fmt;
use std::ops::Deref;

use crate::{OpHandle, OpId};

/// Implements the standard traits for a handle. rustc checks these bodies sooner than those of its derives.
#[doc(hidden)]
#[macro_export]
macro_rules! __handle_impls {
    ($handle:ident $name:literal) => {
        #[automatically_derived]
        impl ::core::clone::Clone for $handle {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::marker::Copy for $handle {}

        impl ::core::fmt::Debug for $handle {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_handle($name, self.0, f)
            }
        }

        #[automatically_derived]
        impl ::core::cmp::PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::__private::is_same_op(self.0, other.0)
            }
        }

        impl ::core::cmp::Eq for $handle {}

        #[automatically_derived]
        impl ::core::hash::Hash for $handle {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                ::core::hash::Hash::hash(&self.0, state);
            }
        }

        impl ::core::ops::Deref for $handle {
            type Target = $crate::OpId;

            #[inline]
            fn deref(&self) -> &$crate::OpId {
                &self.0
            }
        }
    };
}

pub use __handle_impls as handle_impls;

#[diagnostic::do_not_recommend]
impl<H: OpHandle + Deref<Target = OpId>> From<H> for OpId {
    #[inline]
    fn from(handle: H) -> Self {
        *handle
    }
}

/// Writes a handle as a tuple struct of this name.
pub fn debug_handle(name: &str, op: OpId, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.debug_tuple(name).field(&op).finish()
}

/// `==`, for which rustc need not search among the impls.
#[inline]
pub fn is_same_op(one: OpId, other: OpId) -> bool {
    one == other
}
