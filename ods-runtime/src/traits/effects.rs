//! Traits about what running an op does to memory, and whether it may be run early.

use super::{Flags, op_traits};
use crate::interfaces::{ConditionallySpeculatable, MemoryEffectsOpInterface};
use crate::{Ir, OpId};

op_traits! {
    sees_only_types = true;

    /// The op neither reads nor changes memory. It stands for an empty list of effects, to which others may add.
    NoMemoryEffect: KNOWN_EFFECTS;
    /// The op reads memory.
    MemRead: KNOWN_EFFECTS | READS;
    /// The op writes memory.
    MemWrite: KNOWN_EFFECTS | WRITES;
    /// The op allocates the memory that its results name.
    MemAlloc: KNOWN_EFFECTS | ALLOCATES;
    /// The op frees memory.
    MemFree: KNOWN_EFFECTS | FREES;
    /// The op has the effects of the ops inside it.
    RecursiveMemoryEffects: KNOWN_EFFECTS | RECURSIVE_EFFECTS;
    /// The op always ends and never has undefined behaviour.
    AlwaysSpeculatable: SPECULATABLE;
    /// The op is speculatable if the ops inside it are.
    RecursivelySpeculatable: RECURSIVELY_SPECULATABLE;
}

/// The op has no effect on memory, and is always speculatable.
pub type Pure = (NoMemoryEffect, AlwaysSpeculatable);

/// The op has exactly the effects in a tuple, as in `MemoryEffects<(MemRead, MemWrite)>`.
pub type MemoryEffects<List> = (NoMemoryEffect, List);

/// What running an op may do to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effects(Flags);

impl Effects {
    /// Nothing.
    pub const NONE: Self = Self(Flags::empty());
    /// It reads.
    pub const READ: Self = Self(Flags::READS);
    /// It writes.
    pub const WRITE: Self = Self(Flags::WRITES);
    /// It allocates.
    pub const ALLOCATE: Self = Self(Flags::ALLOCATES);
    /// It frees.
    pub const FREE: Self = Self(Flags::FREES);
    /// Anything, which is assumed of an op that declares nothing.
    pub const ALL: Self =
        Self(Flags::READS.union(Flags::WRITES).union(Flags::ALLOCATES).union(Flags::FREES));

    /// Whether any of `other` is among these.
    pub fn intersects(self, other: Self) -> bool {
        self.0.intersects(other.0)
    }

    /// Whether all of `other` are among these.
    pub fn contains(self, other: Self) -> bool {
        self.0.contains(other.0)
    }
}

impl std::ops::BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl OpId {
    /// What the op itself does, without the ops inside it.
    #[inline]
    pub(crate) fn own_effects(self, ir: &Ir) -> Effects {
        let flags = self.kind(ir).flags;
        if flags.contains(Flags::KNOWN_EFFECTS) {
            return Effects(flags & Effects::ALL.0);
        }
        self.interface::<dyn MemoryEffectsOpInterface>(ir)
            .map_or(Effects::ALL, |op| op.memory_effects(ir))
    }

    /// What running the op may do to memory.
    #[inline]
    pub fn effects(self, ir: &Ir) -> Effects {
        self.effects_until(ir, |effects| effects == Effects::ALL)
    }

    /// Whether running the op may have any of `effects`.
    #[inline]
    pub fn may_have_effect(self, ir: &Ir, effects: Effects) -> bool {
        self.effects_until(ir, |found| found.intersects(effects)).intersects(effects)
    }

    #[inline]
    fn effects_until(self, ir: &Ir, is_enough: impl Fn(Effects) -> bool) -> Effects {
        if !self.has_trait::<RecursiveMemoryEffects>(ir) {
            return self.own_effects(ir);
        }
        let (mut walk, mut effects) = (self.walk(ir), Effects::NONE);
        while !is_enough(effects)
            && let Some(op) = walk.next()
        {
            effects = effects | op.own_effects(ir);
            if !op.has_trait::<RecursiveMemoryEffects>(ir) {
                walk.skip_regions();
            }
        }
        effects
    }

    /// Whether the op may be run where it would not have been, as far as undefined behaviour and ending go.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if op.has_trait::<RecursivelySpeculatable>(ir) {
                continue;
            }
            let asked = || {
                op.interface::<dyn ConditionallySpeculatable>(ir)
                    .is_some_and(|op| op.can_speculate(ir))
            };
            if !op.has_trait::<AlwaysSpeculatable>(ir) && !asked() {
                return false;
            }
            walk.skip_regions();
        }
        true
    }
}
