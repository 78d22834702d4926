//! The tables through which interfaces are found.

use std::any::Any;

use crate::values::context::Subject;
use crate::{AttrDef, Attribute, Context, DialectDef, OpDef, OpId, Type, TypeDef};

/// One implementation of an interface. It holds a [`Cast`], whose type says which interface it is.
#[derive(Clone, Copy)]
pub struct InterfaceImpl(pub &'static (dyn Any + Send + Sync));

/// Views a subject as the trait object `I`.
pub enum Cast<I: ?Sized + 'static> {
    /// Wraps an op in its handle.
    Op(fn(OpId) -> Box<I>),
    /// Lends the parameters of a type.
    Type(fn(&Context, Type) -> Option<&I>),
    /// Lends the parameters of an attribute.
    Attr(fn(&Context, Attribute) -> Option<&I>),
    /// Lends the dialect's unit struct.
    Dialect(fn() -> &'static I),
}

/// The implementation of `I` among `implementations`.
#[inline]
pub(crate) fn find<I: ?Sized + 'static>(
    implementations: &[InterfaceImpl],
) -> Option<&'static Cast<I>> {
    implementations.iter().find_map(|implementation| implementation.0.downcast_ref())
}

/// Serves `attach_interface!`.
pub fn attach_to_op(
    ctx: &mut Context,
    definition: &'static OpDef,
    cast: &'static (dyn Any + Send + Sync),
) {
    ctx.attach(Subject::Op(definition.name), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_type(
    ctx: &mut Context,
    definition: &'static TypeDef,
    cast: &'static (dyn Any + Send + Sync),
) {
    ctx.attach(Subject::of(definition), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_attr(
    ctx: &mut Context,
    definition: &'static AttrDef,
    cast: &'static (dyn Any + Send + Sync),
) {
    ctx.attach(Subject::of(definition), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_dialect(
    ctx: &mut Context,
    definition: &'static DialectDef,
    cast: &'static (dyn Any + Send + Sync),
) {
    ctx.attach(Subject::Dialect(definition.name), cast);
}
