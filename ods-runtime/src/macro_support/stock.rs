//! Tells the runtime's own items from a user's by their type, since an import may have renamed them.

use std::marker::PhantomData;

use crate::directives::FunctionSyntax;

/// Has inherent constants if `T` is one of ours, and otherwise only those of [`NotStock`].
pub struct Stock<T: ?Sized>(PhantomData<T>);

impl Stock<FunctionSyntax> {
    /// It is.
    pub const IS_FUNCTION_SYNTAX: bool = true;
}

/// The fallback for [`Stock`].
pub trait NotStock {
    /// It is not.
    const IS_FUNCTION_SYNTAX: bool = false;
    /// The number that all other interfaces share.
    const INTERFACE: u8 = 0;
}

impl<T: ?Sized> NotStock for Stock<T> {}
