//! Restores the order of each value's uses.
//!
//! Unless the file says otherwise, a list starts with the use that comes last in it. Ops are made in the file's order,
//! so that holds by itself for a value that is defined before its uses.

use super::Reader;
use crate::ir::Id;
use crate::{Ir, Result, Value};

#[derive(Default)]
pub(super) struct UseLists {
    /// The values that were used before their definition.
    unsorted: Vec<Value>,
    shuffled: Vec<Shuffle>,
}

/// For each use in the usual order, its place in the list; or pairs of a use and its place, for those that move.
struct Shuffle {
    value: Value,
    numbers: Vec<usize>,
    is_pairs: bool,
}

impl UseLists {
    pub(super) fn sort(&mut self, value: Value) {
        self.unsorted.push(value);
    }

    /// Reads the orders of some of an op's results, or of a block's arguments.
    pub(super) fn read(&mut self, reader: &mut Reader<'_>, values: &[Value]) -> Result {
        let has_choice = values.len() > 1;
        for _ in 0..if has_choice { reader.count()? } else { 1 } {
            let index = if has_choice { reader.number_as()? } else { 0 };
            let (value, (count, is_pairs)) =
                (values[reader.checked(index, values.len(), "value")?], reader.flagged()?);
            let numbers = (0..count).map(|_| reader.number_as()).collect::<Result<_>>()?;
            self.shuffled.push(Shuffle { value, numbers, is_pairs });
        }
        Ok(())
    }

    pub(super) fn apply(mut self, reader: &Reader<'_>, ir: &mut Ir) -> Result {
        for value in self.unsorted {
            let mut uses = Vec::from_iter(value.uses(ir));
            uses.sort_unstable_by_key(|place| std::cmp::Reverse((place.op.index(), place.index)));
            value.order_uses(ir, &uses);
        }
        self.shuffled.sort_by_key(|shuffle| shuffle.value.index());
        self.shuffled.dedup_by_key(|shuffle| shuffle.value);
        for shuffle in self.shuffled {
            let uses = Vec::from_iter(shuffle.value.uses(ir));
            let places = shuffle
                .places(uses.len())
                .ok_or_else(|| reader.error("an order of uses is no permutation of them"))?;
            let mut ordered = uses.clone();
            places.into_iter().zip(uses).for_each(|(place, one)| ordered[place] = one);
            shuffle.value.order_uses(ir, &ordered);
        }
        Ok(())
    }
}

impl Shuffle {
    fn places(&self, count: usize) -> Option<Vec<usize>> {
        let mut places =
            if self.is_pairs { Vec::from_iter(0..count) } else { self.numbers.clone() };
        for pair in self.numbers.chunks(2).filter(|_| self.is_pairs) {
            *places.get_mut(pair[0])? = *pair.get(1)?;
        }
        let mut sorted = places.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..count).then_some(places)
    }
}
