//! What is kept of a value: its type and its origin, in one word.

use super::{Block, Id, Ir, OpId, Value, narrow};
use crate::{Location, Type};

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Result(OpId),
    /// With its index in `Ir::arguments`.
    Argument(usize),
    /// Stands for a value that the parser has yet to meet.
    Placeholder,
    Erased,
}

const ERASED: u32 = 0;
/// Results are numbered by their ops from one up to here, and arguments from here on.
const FIRST_ARGUMENT: u32 = 1 << 31;
const PLACEHOLDER: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct ValueData {
    pub(super) ty: Type,
    origin: u32,
}

impl ValueData {
    #[inline(always)]
    pub(super) fn new(ty: Type, origin: Origin) -> Self {
        let from = |first: u32, index: usize| {
            assert!(
                index < FIRST_ARGUMENT as usize - 1,
                "an `Ir` holds fewer than 2^31 ops, and as many arguments"
            );
            first + index as u32
        };
        let origin = match origin {
            Origin::Result(op) => from(1, op.index()),
            Origin::Argument(index) => from(FIRST_ARGUMENT, index),
            Origin::Placeholder => PLACEHOLDER,
            Origin::Erased => ERASED,
        };
        Self { ty, origin }
    }

    #[inline(always)]
    pub(super) fn origin(self) -> Origin {
        match self.origin {
            id @ 1..FIRST_ARGUMENT => Origin::Result(OpId::at(id as usize - 1)),
            ERASED => Origin::Erased,
            PLACEHOLDER => Origin::Placeholder,
            number => Origin::Argument((number - FIRST_ARGUMENT) as usize),
        }
    }

    #[inline(always)]
    pub(super) fn is_erased(self) -> bool {
        self.origin == ERASED
    }

    pub(super) fn erase(&mut self) {
        self.origin = ERASED;
    }
}

/// What an argument of a block has besides.
#[derive(Clone, Copy)]
pub(super) struct ArgumentData {
    pub(super) block: Block,
    pub(super) position: u32,
    pub(super) location: Location,
}

impl Ir<'_> {
    /// A value that `block` has yet to list as its argument at `position`.
    #[inline]
    pub(super) fn new_argument(
        &mut self,
        (block, position): (Block, usize),
        ty: Type,
        location: Location,
    ) -> Value {
        self.arguments.push(ArgumentData { block, position: narrow(position), location });
        self.new_value(ty, Origin::Argument(self.arguments.len() - 1))
    }

    pub(super) fn argument_mut(&mut self, argument: Value) -> &mut ArgumentData {
        self.version += 1;
        match self.value(argument).origin() {
            Origin::Argument(index) => &mut self.arguments[index],
            _ => unreachable!("{argument:?} is listed by a block"),
        }
    }

    /// Tells each argument of `block`, from `first` on, where it now stands.
    pub(super) fn renumber_arguments(&mut self, block: Block, first: usize) {
        for position in first..block.arguments(self).len() {
            self.argument_mut(block.arguments(self)[position]).position = narrow(position);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_the_last_of_each_origin_stay_apart() {
        let kept = |origin| ValueData::new(Type::I1, origin).origin();
        for index in [0, FIRST_ARGUMENT as usize - 2] {
            let op = OpId::at(index);
            assert!(matches!(kept(Origin::Result(op)), Origin::Result(same) if same == op));
            assert!(
                matches!(kept(Origin::Argument(index)), Origin::Argument(same) if same == index)
            );
        }
        assert!(matches!(kept(Origin::Placeholder), Origin::Placeholder));
        assert!(matches!(kept(Origin::Erased), Origin::Erased));
    }
}
