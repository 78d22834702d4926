//! The order of each value's uses, where that is not the usual one: from the last use in the file to the first.

use std::cmp::Reverse;

use super::Writer;
use crate::{Ir, OpId, SideTable, Value};

#[derive(Default)]
pub(super) struct UseLists {
    /// Where each op comes in the file, unless every list is known to be in the usual order.
    positions: Option<SideTable<OpId, usize>>,
}

impl UseLists {
    pub fn of(root: OpId, ir: &Ir) -> Self {
        let position = |(position, op)| (op, position);
        Self {
            positions: (!ir.has_uses_in_order(root))
                .then(|| root.walk(ir).enumerate().map(position).collect()),
        }
    }

    /// Whether no value has an order to write.
    pub fn are_usual(&self) -> bool {
        self.positions.is_none()
    }

    /// For each use of `value` in the usual order, its place in the list; if those differ.
    fn places(positions: &SideTable<OpId, usize>, ir: &Ir, value: Value) -> Option<Vec<usize>> {
        let keys = value
            .uses(ir)
            .filter_map(|place| Some(Reverse((*positions.get(place.op)?, place.index))));
        if keys.clone().is_sorted() {
            return None;
        }
        let mut uses = Vec::from_iter(keys.zip(0..));
        uses.sort_unstable();
        Some(uses.into_iter().map(|(_, place)| place).collect())
    }

    /// Writes the orders of an op's results or a block's arguments, and returns whether there were any.
    #[inline(always)]
    pub fn write(&self, writer: &mut Writer<'_>, ir: &Ir, values: &[Value]) -> bool {
        self.positions
            .as_ref()
            .is_some_and(|positions| Self::write_orders(positions, writer, ir, values))
    }

    #[inline(never)]
    fn write_orders(
        positions: &SideTable<OpId, usize>,
        writer: &mut Writer<'_>,
        ir: &Ir,
        values: &[Value],
    ) -> bool {
        let orders = (0u64..)
            .zip(values)
            .filter_map(|(index, &value)| Some((index, Self::places(positions, ir, value)?)));
        let (orders, has_choice) = (Vec::from_iter(orders), values.len() > 1);
        if has_choice && !orders.is_empty() {
            writer.number(orders.len() as u64);
        }
        for (index, places) in &orders {
            if has_choice {
                writer.number(*index);
            }
            let moved = places.iter().copied().enumerate().filter(|(usual, place)| usual != place);
            let pairs = Vec::from_iter(moved.flat_map(<[usize; 2]>::from));
            let is_pairs = pairs.len() < places.len();
            let numbers = if is_pairs { &pairs } else { places };
            writer.flagged(numbers.len(), is_pairs);
            numbers.iter().for_each(|&number| writer.number(number as u64));
        }
        !orders.is_empty()
    }
}
