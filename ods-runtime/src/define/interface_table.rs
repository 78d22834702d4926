//! The tables through which interfaces are found.

use std::any::Any;
use std::marker::PhantomData;

use super::interfaces::{InterfaceCheck, VerifiedInterface};
use crate::values::context::Subject;
use crate::{AttrDef, Attribute, Context, DialectDef, OpDef, OpId, Type, TypeDef};

/// One implementation of an interface. It holds a [`Cast`], whose type says which interface it is.
#[derive(Clone, Copy)]
pub struct InterfaceImpl(pub &'static dyn AnyCast);

/// A [`Cast`] to any interface.
pub trait AnyCast: Any + Send + Sync {
    /// What the interface checks of each op that has it.
    fn checks(&self) -> &'static [InterfaceCheck];
}

impl<I: ?Sized> AnyCast for Cast<I> {
    fn checks(&self) -> &'static [InterfaceCheck] {
        match self {
            Self::Op { checks, .. } => checks,
            _ => &[],
        }
    }
}

/// Has an inherent `CHECKS` if the interface `I` has a verifier, and otherwise only the empty one of [`Unverified`].
pub struct VerifierOf<I: ?Sized>(PhantomData<I>);

impl<I: ?Sized + VerifiedInterface> VerifierOf<I> {
    /// What the interface checks.
    pub const CHECKS: &'static [InterfaceCheck] = I::CHECKS;
}

/// The fallback for [`VerifierOf`].
pub trait Unverified {
    /// Nothing.
    const CHECKS: &'static [InterfaceCheck] = &[];
}

impl<I: ?Sized> Unverified for VerifierOf<I> {}

/// Wraps an op in its handle, on the stack, and shows that to a visitor.
pub(super) type Lend<I> = fn(OpId, &mut dyn FnMut(&I));

/// Views a subject as the trait object `I`.
pub enum Cast<I: ?Sized + 'static> {
    /// Wraps an op in its handle.
    Op {
        /// Serves [`OpId::interface`].
        boxed: fn(OpId) -> Box<I>,
        /// Serves [`OpId::interface_ref`].
        lend: Lend<I>,
        /// Those of [`VerifierOf`].
        checks: &'static [InterfaceCheck],
    },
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
    implementations.iter().find_map(|implementation| (implementation.0 as &dyn Any).downcast_ref())
}

/// Serves `attach_interface!`.
pub fn attach_to_op(ctx: &mut Context, definition: &'static OpDef, cast: &'static dyn AnyCast) {
    ctx.attach(Subject::Op(definition.name), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_type(ctx: &mut Context, definition: &'static TypeDef, cast: &'static dyn AnyCast) {
    ctx.attach(Subject::of(definition), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_attr(ctx: &mut Context, definition: &'static AttrDef, cast: &'static dyn AnyCast) {
    ctx.attach(Subject::of(definition), cast);
}

/// Serves `attach_interface!`.
pub fn attach_to_dialect(
    ctx: &mut Context,
    definition: &'static DialectDef,
    cast: &'static dyn AnyCast,
) {
    ctx.attach(Subject::Dialect(definition.name), cast);
}
