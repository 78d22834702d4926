//! One effect on memory: what is done, to what, and in which resource.

use super::{Effects, MemAlloc, MemFree, MemRead, MemWrite};
use crate::{Attribute, Value};

/// One thing that running an op does to memory. [`OpId::own_effects`](crate::OpId::own_effects) lists an op's.
///
/// Start from [`MemRead`], [`MemWrite`], [`MemAlloc`] or [`MemFree`], and add details:
///
/// ```
/// use ods_runtime::prelude::*;
/// use ods_runtime::traits::EffectTarget;
///
/// let effect = MemAlloc.resource(Effect::AUTOMATIC_ALLOCATION_SCOPE).stage(1).full();
/// assert_eq!((effect.kind, effect.target), (Effects::ALLOCATE, EffectTarget::Op));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effect {
    /// Exactly one of [`Effects::READ`], [`Effects::WRITE`], [`Effects::ALLOCATE`] and [`Effects::FREE`].
    pub kind: Effects,
    /// What names the memory.
    pub target: EffectTarget,
    /// The name of the resource that the memory belongs to.
    pub resource: &'static str,
    /// When it happens among the op's effects: the lower, the earlier.
    pub stage: u32,
    /// Whether it reaches every element of its target.
    pub is_full: bool,
}

/// What names the memory that an [`Effect`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectTarget {
    /// Nothing does: the effect may be anywhere in its resource.
    Op,
    /// An operand, a result or a block argument.
    Value(Value),
    /// A reference to a symbol.
    Symbol(Attribute),
}

impl Effect {
    /// The resource of an effect that names none.
    pub const DEFAULT_RESOURCE: &str = "DefaultResource";
    /// The stack of the nearest op with the trait [`AutomaticAllocationScope`](super::AutomaticAllocationScope).
    pub const AUTOMATIC_ALLOCATION_SCOPE: &str = "AutomaticAllocationScopeResource";

    pub(super) const fn new(kind: Effects) -> Self {
        let resource = Self::DEFAULT_RESOURCE;
        Self { kind, target: EffectTarget::Op, resource, stage: 0, is_full: false }
    }

    /// Lets `effects(…)` take an effect with or without details.
    #[doc(hidden)]
    pub const fn into_effect(self) -> Self {
        self
    }
}

macro_rules! details {
    ($($start:ty),*) => {$(
        impl $start {
            /// The effect, on the memory that `value` names. In `effects(…)`, the field says that.
            #[must_use]
            pub const fn on_value(self, value: Value) -> Effect {
                Effect { target: EffectTarget::Value(value), ..self.into_effect() }
            }

            /// The effect, on the memory that a symbol reference names. In `effects(…)`, the field says that.
            #[must_use]
            pub const fn on_symbol(self, reference: Attribute) -> Effect {
                Effect { target: EffectTarget::Symbol(reference), ..self.into_effect() }
            }

            /// The effect, in the resource of this name.
            #[must_use]
            pub const fn resource(self, name: &'static str) -> Effect {
                Effect { resource: name, ..self.into_effect() }
            }

            /// The effect, after those of the op that have a lower stage.
            #[must_use]
            pub const fn stage(self, stage: u32) -> Effect {
                Effect { stage, ..self.into_effect() }
            }

            /// The effect, on every element of its target.
            #[must_use]
            pub const fn full(self) -> Effect {
                Effect { is_full: true, ..self.into_effect() }
            }
        }
    )*};
}
details!(Effect, MemRead, MemWrite, MemAlloc, MemFree);

macro_rules! kinds {
    ($($name:ident: $kind:ident),*) => {$(
        impl $name {
            #[doc(hidden)]
            pub const fn into_effect(self) -> Effect {
                Effect::new(Effects::$kind)
            }
        }

        impl From<$name> for Effect {
            fn from(kind: $name) -> Self {
                kind.into_effect()
            }
        }
    )*};
}
kinds!(MemRead: READ, MemWrite: WRITE, MemAlloc: ALLOCATE, MemFree: FREE);
