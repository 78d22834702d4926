//! Kinds of ops: what a declaration records, and what a context makes of it.

pub(crate) mod columns;
mod definition;
pub(crate) mod fold;
mod kind;
pub(crate) mod parts;
pub(crate) mod rewrite_hooks;
pub(crate) mod script;
pub(crate) mod subgroups;
pub(crate) mod ties;

pub use definition::{
    Arity, AttrSlot, EffectDef, OpDef, Presence, RegionDef, Role, Slot, SuccessorDef, ValueDef,
};
pub use kind::OpKind;
pub(crate) use kind::{Layout, TypingSlot};
pub use ties::{Likeness, Tie};

use crate::{Ir, OpId};

/// The struct that declares an op, which is also a snapshot of one. Implement it only with `#[derive(Op)]` or
/// `define_ops!`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    label = "not the struct of an op",
    note = "if it is a handle, write the op's own name: `Add` for `AddHandle`",
    note = "an op is declared with `#[derive(Op)]` or `define_ops!`; a dialect lists a type under `types(…)`, \
            and an attribute under `attrs(…)`",
    note = "in a rule, any other struct stands in braces on the left side, and in parentheses on the right"
)]
pub trait Op: Sized + 'static {
    /// The full name, such as `arith.addi`.
    const NAME: &'static str;
    /// The op's typed handle.
    type Handle: OpHandle;

    /// Serves [`OpHandle::read`].
    #[doc(hidden)]
    #[track_caller]
    fn read(op: Self::Handle, ir: &Ir) -> Self;
}

/// An [`OpId`] that is known to be of one kind. The macros make one for each op, named after it: `AddHandle`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the handle of an op",
    label = "if this is an op's struct, write `{Self}Handle`",
    note = "the struct holds an op's parts, and the handle stands for an op in the IR"
)]
pub trait OpHandle: Copy + Into<OpId> + 'static {
    /// The op's struct.
    type Op: Op<Handle = Self>;
    /// The op's declaration.
    const DEFINITION: &'static OpDef;

    /// Wraps `op` without checking its kind. Prefer [`OpId::cast`].
    #[doc(hidden)]
    fn assume(op: OpId) -> Self;

    /// The untyped id.
    fn id(self) -> OpId {
        self.into()
    }

    /// The op's parts as they are now, in its struct.
    ///
    /// # Panics
    /// If the op lacks a part that its declaration requires; the verifier reports that as an error.
    #[track_caller]
    fn read(self, ir: &Ir) -> Self::Op {
        Op::read(self, ir)
    }
}

/// One op, or a tuple of ops, as in `HasParent<(For, If)>`.
///
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither an op nor a tuple of ops",
    note = "if it is a handle, write the op's own name: `Add` for `AddHandle`"
)]
pub trait OpList: 'static {
    /// Their names.
    #[doc(hidden)]
    const NAMES: &'static [&'static str];
}

impl<O: Op> OpList for O {
    const NAMES: &'static [&'static str] = &[O::NAME];
}

macro_rules! op_lists {
    ($($op:ident)*) => {
        impl<$($op: Op),*> OpList for ($($op,)*) {
            const NAMES: &'static [&'static str] = &[$($op::NAME),*];
        }
    };
}
crate::support::for_each_tuple!(op_lists);
