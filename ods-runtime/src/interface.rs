//! Interfaces: Rust traits that can be called on an op, type, attribute or dialect of unknown kind.

use std::any::Any;

use crate::{Attribute, Context, OpId, Type};

/// One implementation of an interface. It holds a [`Cast`], whose type says which interface it is.
#[derive(Clone, Copy)]
pub struct InterfaceImpl(pub &'static (dyn Any + Send + Sync));

/// Views a subject as the trait object `I`.
pub enum Cast<I: ?Sized + 'static> {
    /// Wraps an op in its handle.
    Op(fn(OpId) -> Box<I>),
    /// Copies out the parameters of a type.
    Type(fn(&Context, Type) -> Option<Box<I>>),
    /// Copies out the parameters of an attribute.
    Attr(fn(&Context, Attribute) -> Option<Box<I>>),
    /// Makes the dialect's unit struct, which allocates nothing.
    Dialect(fn() -> Box<I>),
}

/// The implementation of `I` among `implementations`.
#[inline]
pub(crate) fn find<I: ?Sized + 'static>(implementations: &[InterfaceImpl]) -> Option<&'static Cast<I>> {
    implementations.iter().find_map(|implementation| implementation.0.downcast_ref())
}
