//! Traits: facts about an op that the verifier checks and passes rely on.
//!
//! They keep their ODS names and are ordinary Rust types. The ones that tie types together, such as
//! `SameOperandsAndResultType`, are words of the macros instead, because formats depend on them.
//!
//! An op lists its traits in `#[op(traits(...))]`, and a pass asks for them without knowing the op:
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("module {}")?;
//! assert!(module.has_trait::<IsolatedFromAbove>(&ir));
//! # Ok::<(), Error>(())
//! ```

mod effect;
mod effects;
mod structure;
mod terminators;
mod typing;

use std::any::TypeId;

pub use effect::{Effect, EffectTarget};
pub use effects::*;
pub use structure::*;
pub(crate) use typing::same_type_up_to_shape;
pub use typing::*;

use crate::{Ir, OpId, Result};

/// A fact about an op. List it under `traits(…)`, and ask for it with [`OpId::has_trait`].
///
/// A tuple of traits is a trait, so a type alias can name a bundle.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op trait",
    label = "not an op trait",
    note = "implement `OpTrait` for it; a Rust trait goes under `interfaces(…)` instead"
)]
pub trait OpTrait: 'static {
    /// The facts that the runtime keeps as bits.
    #[doc(hidden)]
    const FLAGS: Flags = Flags::empty();

    /// Whether an op has this trait exactly when it has `FLAGS`.
    #[doc(hidden)]
    const IS_FLAGS: bool = false;

    #[doc(hidden)]
    const IMPLICIT_TERMINATOR: Option<&'static str> = None;

    /// Whether `verify` looks at nothing but the types of operands and results, so that its verdict can be reused.
    #[doc(hidden)]
    const SEES_ONLY_TYPES: bool = false;

    /// The ops that an op with this trait may stand in, if it restricts them.
    #[doc(hidden)]
    const PARENTS: &'static [&'static str] = &[];

    /// Whether having this trait means having the one that `id` names.
    #[doc(hidden)]
    fn includes(id: TypeId) -> bool {
        id == TypeId::of::<Self>()
    }

    /// Checks an op whose operands, results and attributes meet their constraints, before the ops inside it.
    ///
    /// # Errors
    /// If the op does not have what the trait promises.
    fn verify(op: OpId, ir: &Ir) -> Result {
        let _ = (op, ir);
        Ok(())
    }

    /// Checks an op after the ops inside it.
    ///
    /// # Errors
    /// If the op does not have what the trait promises.
    fn verify_regions(op: OpId, ir: &Ir) -> Result {
        let _ = (op, ir);
        Ok(())
    }
}

bitflags::bitflags! {
    /// The traits that the runtime asks about most.
    #[doc(hidden)]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const TERMINATOR = 1;
        const NO_TERMINATOR = 1 << 1;
        const ISOLATED = 1 << 2;
        const SINGLE_BLOCK = 1 << 3;
        const GRAPH = 1 << 4;
        const SYMBOL = 1 << 5;
        const SYMBOL_TABLE = 1 << 6;
        const CONSTANT = 1 << 7;
        const COMMUTATIVE = 1 << 8;
        const IDEMPOTENT = 1 << 9;
        const INVOLUTION = 1 << 10;
        const RETURN_LIKE = 1 << 11;
        const KNOWN_EFFECTS = 1 << 12;
        const RECURSIVE_EFFECTS = 1 << 13;
        const READS = 1 << 14;
        const WRITES = 1 << 15;
        const ALLOCATES = 1 << 16;
        const FREES = 1 << 17;
        const SPECULATABLE = 1 << 18;
        const RECURSIVELY_SPECULATABLE = 1 << 19;
        const ELEMENTWISE = 1 << 20;
        /// Some effects depend on the op at hand: they are on fields that may be absent, or come from its interface.
        const COMPUTED_EFFECTS = 1 << 21;
    }
}

/// An [`OpTrait`] as data.
#[doc(hidden)]
pub struct TraitDef {
    pub(crate) flags: Flags,
    pub(crate) implicit_terminator: Option<&'static str>,
    pub(crate) parents: &'static [&'static str],
    pub(crate) sees_only_types: bool,
    includes: fn(TypeId) -> bool,
    pub(crate) verify: fn(OpId, &Ir) -> Result,
    pub(crate) verify_regions: fn(OpId, &Ir) -> Result,
}

impl TraitDef {
    /// The data of `T`.
    pub const fn of<T: OpTrait>() -> &'static Self {
        const {
            &Self {
                flags: T::FLAGS,
                implicit_terminator: T::IMPLICIT_TERMINATOR,
                parents: T::PARENTS,
                sees_only_types: T::SEES_ONLY_TYPES,
                includes: T::includes,
                verify: T::verify,
                verify_regions: T::verify_regions,
            }
        }
    }
}

impl OpId {
    /// Whether the op is declared with the trait `T`.
    #[inline]
    #[track_caller]
    pub fn has_trait<T: OpTrait>(self, ir: &Ir) -> bool {
        if T::IS_FLAGS {
            return self.kind(ir).flags.contains(T::FLAGS);
        }
        self.definition(ir)
            .is_some_and(|op| op.traits.iter().any(|known| (known.includes)(TypeId::of::<T>())))
    }

    /// Whether the op has the trait `T`, or is unregistered and so may have it.
    #[inline]
    #[track_caller]
    pub fn might_have_trait<T: OpTrait>(self, ir: &Ir) -> bool {
        self.definition(ir).is_none() || self.has_trait::<T>(ir)
    }
}

macro_rules! trait_lists {
    ($($member:ident)*) => {
        impl<$($member: OpTrait),*> OpTrait for ($($member,)*) {
            const FLAGS: Flags = Flags::empty()$(.union($member::FLAGS))*;
            const IS_FLAGS: bool = true $(&& $member::IS_FLAGS)*;
            const SEES_ONLY_TYPES: bool = true $(&& $member::SEES_ONLY_TYPES)*;
            const IMPLICIT_TERMINATOR: Option<&'static str> = {
                let mut found = None;
                $(if found.is_none() { found = $member::IMPLICIT_TERMINATOR; })*
                found
            };

            fn includes(id: TypeId) -> bool {
                id == TypeId::of::<Self>() $(|| $member::includes(id))*
            }

            fn verify(op: OpId, ir: &Ir) -> Result {
                $($member::verify(op, ir)?;)*
                Ok(())
            }

            fn verify_regions(op: OpId, ir: &Ir) -> Result {
                $($member::verify_regions(op, ir)?;)*
                Ok(())
            }
        }
    };
}
crate::support::for_each_tuple!(trait_lists);

/// Declares traits: `Name: FLAGS => verifier;`, where both parts are optional. The first line says whether the
/// verifiers see only types.
macro_rules! op_traits {
    (
        sees_only_types = $only_types:literal;
        $($(#[$doc:meta])* $name:ident $(: $($flag:ident)|+)? $(=> $verify:expr)?;)*
    ) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name;

        impl $crate::traits::OpTrait for $name {
            const SEES_ONLY_TYPES: bool = $only_types || stringify!($($verify)?).is_empty();
            $(
                const FLAGS: $crate::traits::Flags =
                    $crate::traits::Flags::empty()$(.union($crate::traits::Flags::$flag))+;
                const IS_FLAGS: bool = true;
            )?
            $(fn verify(op: $crate::OpId, ir: &$crate::Ir) -> $crate::Result {
                let verify: fn($crate::OpId, &$crate::Ir) -> $crate::Result = $verify;
                verify(op, ir)
            })?
        }
    )*};
}
pub(crate) use op_traits;
