//! The traits that tie types together, as data.

use smallvec::SmallVec;

use super::Slot;
use crate::{Context, Type};

/// The types of one slot.
pub(crate) type Types = SmallVec<[Type; 4]>;

type JoinLists = fn(&Context, &[&[Type]]) -> Option<Vec<Type>>;

/// A trait that ties types together.
#[derive(Clone, Copy)]
pub enum Tie {
    /// `SameOperandsAndResultType`.
    OperandsAndResults,
    /// `SameTypeOperands`.
    Operands,
    /// `AllTypesMatch`.
    All(&'static [Slot]),
    /// `TypesMatchWith`.
    Map(Slot, Slot, fn(&Context, Type) -> Option<Type>),
    /// `RangedTypesMatchWith`.
    MapList(Slot, Slot, fn(&Context, &[Type]) -> Option<Vec<Type>>),
    /// `TypesMatchWith` from several single values or attributes.
    Join(&'static [Slot], Slot, fn(&Context, &[Type]) -> Option<Type>),
    /// `RangedTypesMatchWith` from several slots.
    JoinLists(&'static [Slot], Slot, JoinLists),
    /// `AllShapesMatch` and its like.
    Alike(Likeness, &'static [Slot]),
}

/// The respect in which some types must be alike, by the name of its trait.
#[derive(Clone, Copy)]
pub enum Likeness {
    /// Exactly one shape.
    AllShapesMatch,
    /// One rank.
    AllRanksMatch,
    /// One element type. A type that is not shaped is its own.
    AllElementTypesMatch,
    /// One number of elements.
    AllElementCountsMatch,
}

impl Tie {
    /// If it has a function: the slots whose types that takes, and the one whose types it gives.
    pub(crate) fn mapping(&self) -> Option<(&[Slot], Slot)> {
        match self {
            Self::Map(from, to, _) | Self::MapList(from, to, _) => {
                Some((std::slice::from_ref(from), *to))
            }
            Self::Join(from, to, _) | Self::JoinLists(from, to, _) => Some((from, *to)),
            _ => None,
        }
    }

    /// Whether its function gives a whole list, and not the type of one member or of all.
    pub(crate) fn is_ranged(&self) -> bool {
        matches!(self, Self::MapList(..) | Self::JoinLists(..))
    }

    /// Whether it lists `slot`.
    pub(crate) fn names(&self, slot: Slot) -> bool {
        match self {
            Self::All(slots) | Self::Alike(_, slots) => slots.contains(&slot),
            _ => self.mapping().is_some_and(|(from, to)| to == slot || from.contains(&slot)),
        }
    }

    /// What its function makes of the types that `types_of` gives for its sources.
    pub(crate) fn apply(
        &self,
        ctx: &Context,
        mut types_of: impl FnMut(Slot) -> Option<Types>,
    ) -> Option<Types> {
        let mut all =
            |from: &[Slot]| from.iter().map(|&slot| types_of(slot)).collect::<Option<Vec<_>>>();
        match *self {
            Self::Join(from, _, join) => {
                let types: Option<Types> =
                    all(from)?.iter().map(|types| types.first().copied()).collect();
                join(ctx, &types?).map(|ty| Types::from_elem(ty, 1))
            }
            Self::JoinLists(from, _, join) => {
                join(ctx, &all(from)?.iter().map(Types::as_slice).collect::<Vec<_>>())
                    .map(Types::from_vec)
            }
            Self::Map(from, _, map) => types_of(from)?.iter().map(|ty| map(ctx, *ty)).collect(),
            Self::MapList(from, _, map) => map(ctx, &types_of(from)?).map(Types::from_vec),
            _ => None,
        }
    }
}
