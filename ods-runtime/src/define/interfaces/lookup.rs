//! Asks an op, a type, an attribute or a dialect for an interface.

use crate::define::interface_table::{self, Cast, Lend};
use crate::values::context::Subject;
use crate::{Attribute, Context, DialectDef, Ir, OpId, Type};

/// An op that is known to have the interface `I`, from [`OpId::interface_ref`].
pub struct InterfaceRef<I: ?Sized + 'static> {
    op: OpId,
    lend: Lend<I>,
}

impl<I: ?Sized> InterfaceRef<I> {
    /// Calls `ask` on the op as the interface. The trait object lives on the stack for the length of the call.
    #[inline]
    pub fn with<R>(&self, ask: impl FnOnce(&I) -> R) -> R {
        let (mut ask, mut answer) = (Some(ask), None);
        (self.lend)(self.op, &mut |op| answer = ask.take().map(|ask| ask(op)));
        answer.expect("a cast calls its visitor once")
    }
}

impl<I: ?Sized> std::fmt::Debug for InterfaceRef<I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("InterfaceRef").field(&self.op).finish()
    }
}

impl OpId {
    /// The op as the interface `I`, such as `dyn CallOpInterface`, if it implements it. This allocates nothing.
    #[inline]
    #[track_caller]
    pub fn interface_ref<I: ?Sized + 'static>(self, ir: &Ir) -> Option<InterfaceRef<I>> {
        match *interface_table::find(&self.kind(ir).interfaces)? {
            Cast::Op { lend, .. } => Some(InterfaceRef { op: self, lend }),
            _ => None,
        }
    }

    /// Like [`OpId::interface_ref`], in a box whose methods are called directly.
    #[inline]
    #[track_caller]
    pub fn interface<I: ?Sized + 'static>(self, ir: &Ir) -> Option<Box<I>> {
        match interface_table::find(&self.kind(ir).interfaces)? {
            Cast::Op { boxed, .. } => Some(boxed(self)),
            _ => None,
        }
    }

    /// The op's dialect as the interface `I`, if it implements it.
    #[track_caller]
    pub fn dialect_interface<I: ?Sized + 'static>(self, ir: &Ir) -> Option<&'static I> {
        self.kind(ir).dialect()?.interface(ir.ctx())
    }
}

impl DialectDef {
    /// The dialect as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(&self, ctx: &Context) -> Option<&'static I> {
        match ctx.find_interface(Subject::Dialect(self.name), self.interfaces)? {
            Cast::Dialect(cast) => Some(cast()),
            _ => None,
        }
    }
}

impl Type {
    /// The type as the interface `I`, if it is a declared type that implements it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        let definition = self.definition(ctx)?;
        match ctx.find_interface(Subject::of(definition), definition.interfaces)? {
            Cast::Type(cast) => cast(ctx, self),
            _ => None,
        }
    }
}

impl Attribute {
    /// The attribute as the interface `I`, if it is a declared attribute that implements it.
    pub fn interface<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        let definition = self.definition(ctx)?;
        match ctx.find_interface(Subject::of(definition), definition.interfaces)? {
            Cast::Attr(cast) => cast(ctx, self),
            _ => None,
        }
    }
}
