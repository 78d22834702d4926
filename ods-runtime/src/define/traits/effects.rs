//! Traits about what running an op does to memory, and whether it may be run early.

use super::{Effect, EffectTarget, Flags, Symbol, Terminator, op_traits};
use crate::define::interfaces::{ConditionallySpeculatable, MemoryEffectsOpInterface};
use crate::define::op::{EffectDef, Slot};
use crate::{Ir, OpId};

op_traits! {
    sees_only_types = true;

    /// The op neither reads nor changes memory. It stands for an empty list of effects, to which others may add.
    NoMemoryEffect: KNOWN_EFFECTS;
    /// The op reads memory. This and the next three are also the [`Effect`]s that `effects(…)` lists.
    MemRead: KNOWN_EFFECTS | READS;
    /// The op writes memory.
    MemWrite: KNOWN_EFFECTS | WRITES;
    /// The op allocates the memory that its results name.
    MemAlloc: KNOWN_EFFECTS | ALLOCATES;
    /// The op frees memory.
    MemFree: KNOWN_EFFECTS | FREES;
    /// The op has the effects of the ops inside it, beside its own.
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

    pub(crate) fn flags(self) -> Flags {
        self.0
    }

    /// The kinds of some effects.
    pub(crate) fn of(effects: &[Effect]) -> Self {
        effects.iter().fold(Self::NONE, |kinds, effect| kinds | effect.kind)
    }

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
    /// What the op itself does to memory, without the ops inside it; `None` if it does not say, and so may do anything.
    ///
    /// The effects of its traits, of its fields and of its [`MemoryEffectsOpInterface`] add up.
    pub fn own_effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        let flags = self.kind(ir).flags;
        if !flags.intersects(Flags::KNOWN_EFFECTS | Flags::COMPUTED_EFFECTS) {
            return None;
        }
        let (definition, mut effects) = (self.definition(ir)?, Vec::new());
        let mut unplaced = Effects(definition.traits.iter().map(|known| known.flags).collect());
        for declared in definition.effects {
            self.place_declared(ir, declared, &mut effects);
        }
        if let Some(op) = self.interface_ref::<dyn MemoryEffectsOpInterface>(ir) {
            match op.with(|op| op.list_effects(ir)) {
                Some(listed) => effects.extend(listed),
                None => unplaced = unplaced | op.with(|op| op.memory_effects(ir)),
            }
        }
        let kinds = [Effects::READ, Effects::WRITE, Effects::ALLOCATE, Effects::FREE];
        for kind in kinds.into_iter().filter(|kind| unplaced.contains(*kind)) {
            // An allocation that names no place is of the results.
            match (kind, self.results(ir)) {
                (Effects::ALLOCATE, results @ [_, ..]) => {
                    effects.extend(results.iter().map(|result| MemAlloc.on_value(*result)));
                }
                _ => effects.push(Effect::new(kind)),
            }
        }
        Some(effects)
    }

    /// Adds a declared effect once for each value of its field, and so not at all if that is absent.
    fn place_declared(self, ir: &Ir, declared: &EffectDef, effects: &mut Vec<Effect>) {
        let EffectDef(field, effect) = *declared;
        let values = match field {
            Some(Slot::Operand(group)) => self.operand_group(ir, group),
            Some(Slot::Result(group)) => self.result_group(ir, group),
            Some(Slot::Subgroup(index)) => crate::define::op::subgroups::subgroup(self, ir, index),
            Some(Slot::Attr(slot)) => {
                let Some(attr) = self.slots(ir)[slot] else { return };
                let members = attr.as_array(ir.ctx()).unwrap_or(std::slice::from_ref(&attr));
                let place = |member: &crate::Attribute| match member.as_symbol(ir.ctx()) {
                    Some(_) => effect.on_symbol(*member),
                    None => effect,
                };
                return effects.extend(members.iter().map(place));
            }
            None => return effects.push(effect),
        };
        effects.extend(values.iter().map(|value| effect.on_value(*value)));
    }

    /// The kinds of the op's own effects. Most ops have only traits, and need no list.
    #[inline]
    pub(crate) fn own_kinds(self, ir: &Ir) -> Effects {
        let flags = self.kind(ir).flags;
        if flags.contains(Flags::COMPUTED_EFFECTS) {
            self.own_effects(ir).map_or(Effects::ALL, |effects| Effects::of(&effects))
        } else if flags.contains(Flags::KNOWN_EFFECTS) {
            Effects(flags & Effects::ALL.0)
        } else {
            Effects::ALL
        }
    }

    /// Whether the op can be erased once its results are unused.
    #[inline]
    pub(crate) fn is_removable(self, ir: &Ir) -> bool {
        !self.might_have_trait::<Terminator>(ir)
            && !self.has_trait::<Symbol>(ir)
            && self.leaves_no_trace(ir)
    }

    /// Whether nobody would notice if the op did not run, given that its results are unused. It and the ops inside it
    /// may read anything, and do anything to the results that they allocate themselves.
    #[inline]
    pub(crate) fn leaves_no_trace(self, ir: &Ir) -> bool {
        if !self.has_trait::<RecursiveMemoryEffects>(ir) {
            return self.own_effects_leave_no_trace(ir);
        }
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if !op.own_effects_leave_no_trace(ir) {
                return false;
            }
            if !op.has_trait::<RecursiveMemoryEffects>(ir) {
                walk.skip_regions();
            }
        }
        true
    }

    #[inline]
    fn own_effects_leave_no_trace(self, ir: &Ir) -> bool {
        let kinds = self.own_kinds(ir);
        if Effects::READ.contains(kinds) || !kinds.contains(Effects::ALLOCATE) {
            return Effects::READ.contains(kinds);
        }
        let Some(effects) = self.own_effects(ir) else { return false };
        let is_own_result = |target| match target {
            EffectTarget::Value(value) => value.defining_op(ir) == Some(self),
            _ => false,
        };
        let allocated: foldhash::HashSet<EffectTarget> = (effects.iter())
            .filter(|effect| effect.kind == Effects::ALLOCATE && is_own_result(effect.target))
            .map(|effect| effect.target)
            .collect();
        effects
            .iter()
            .all(|effect| effect.kind == Effects::READ || allocated.contains(&effect.target))
    }

    /// What running the op may do to memory, with the ops inside it if it has [`RecursiveMemoryEffects`].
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
            return self.own_kinds(ir);
        }
        let (mut walk, mut effects) = (self.walk(ir), Effects::NONE);
        while !is_enough(effects)
            && let Some(op) = walk.next()
        {
            effects = effects | op.own_kinds(ir);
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
            let asked = || {
                let op = op.interface_ref::<dyn ConditionallySpeculatable>(ir)?;
                Some(op.with(|op| op.can_speculate(ir)))
            };
            if op.has_trait::<RecursivelySpeculatable>(ir) {
                if asked() == Some(false) {
                    return false;
                }
            } else if op.has_trait::<AlwaysSpeculatable>(ir) || asked() == Some(true) {
                walk.skip_regions();
            } else {
                return false;
            }
        }
        true
    }
}
