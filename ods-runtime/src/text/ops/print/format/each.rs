//! Writes the rows of an `each`.

use smallvec::SmallVec;

use super::{FormatPrinter, style};
use crate::define::constraint::AttrConstraint;
use crate::define::op::Arity;
use crate::define::op::columns::{Column, ListRule};
use crate::define::op::parts::{self, Part, Values};
use crate::{Attribute, Block, Context, Region, Value};

/// One position in the lists of an `each`.
pub struct Row<'a> {
    lists: SmallVec<[List<'a>; 2]>,
    index: usize,
}

enum List<'a> {
    Values(&'a [Value]),
    Nested(Vec<&'a [Value]>),
    Regions(&'a [Region]),
    Successors(&'a [Block]),
    Items(Vec<Attribute>, &'static ListRule),
}

impl List<'_> {
    fn len(&self) -> usize {
        match self {
            List::Values(values) => values.len(),
            List::Nested(lists) => lists.len(),
            List::Regions(regions) => regions.len(),
            List::Successors(blocks) => blocks.len(),
            List::Items(items, _) => items.len(),
        }
    }
}

/// Generated code asks each column only for what it holds.
impl<'a> Row<'a> {
    /// The value of `column`, or its list of them.
    pub fn values(&self, column: usize) -> &'a [Value] {
        match &self.lists[column] {
            List::Values(values) => &values[self.index..=self.index],
            List::Nested(lists) => lists[self.index],
            _ => unreachable!("the column holds no values"),
        }
    }

    /// The region of `column`.
    pub fn region(&self, column: usize) -> Region {
        let List::Regions(regions) = self.lists[column] else {
            unreachable!("the column holds no regions")
        };
        regions[self.index]
    }

    /// The successor of `column`.
    pub fn successor(&self, column: usize) -> Block {
        let List::Successors(blocks) = self.lists[column] else {
            unreachable!("the column holds no blocks")
        };
        blocks[self.index]
    }

    fn attribute(&self, column: usize) -> (Attribute, &'static ListRule) {
        let List::Items(items, rule) = &self.lists[column] else {
            unreachable!("the column holds no attributes")
        };
        (items[self.index], rule)
    }

    /// The item of `column`, which meets `C`.
    pub fn item<'c, C: AttrConstraint>(&self, ctx: &'c Context, column: usize) -> C::View<'c> {
        C::view(ctx, self.attribute(column).0).expect("a valid list has valid items")
    }
}

impl<'a> FormatPrinter<'_, 'a, '_> {
    fn list(&self, column: Column) -> List<'a> {
        let (op, ir) = (self.op, self.ir);
        let values = match column {
            Column::Part(Part::Region(group)) => {
                return List::Regions(parts::regions(op, ir, group));
            }
            Column::Part(Part::Successor(group)) => {
                return List::Successors(parts::successors(op, ir, group));
            }
            Column::Items(slot, rule) => {
                let items = parts::attr(op, ir, slot).and_then(|list| (rule.split)(ir.ctx(), list));
                return List::Items(items.unwrap_or_default(), rule);
            }
            Column::Part(part) => part.values(),
            Column::Types(values) => Some(values),
        };
        match values {
            Some(Values::Operand(group))
                if matches!(self.definition.operands[group].arity, Arity::Nested(_)) =>
            {
                List::Nested(parts::nested_operands(op, ir, group).collect())
            }
            _ => List::Values(values.map_or(&[], |values| parts::values(op, ir, values))),
        }
    }

    /// Has `print` write each row of `columns`, with the text `before` the first and `between` the others.
    pub fn each(
        &mut self,
        columns: &[Column],
        [before, between]: [&str; 2],
        print: fn(&mut Self, &Row<'a>),
    ) {
        let mut row =
            Row { lists: columns.iter().map(|&column| self.list(column)).collect(), index: 0 };
        for index in 0..row.lists.iter().map(List::len).min().unwrap_or(0) {
            self.text(if index == 0 { before } else { between });
            row.index = index;
            print(self, &row);
        }
    }

    /// Writes an item of an attribute, with its prefix if it is `qualified`.
    pub fn item(&mut self, row: &Row, column: usize, qualified: bool) {
        let (item, rule) = row.attribute(column);
        match qualified {
            true => (rule.item.rule.print_qualified)(self.printer, item),
            false => self.printer.formatted(rule.item.rule.print, item),
        }
    }

    /// Writes a region of a row.
    pub fn region_of(&mut self, row: &Row, column: usize, shows_terminator: bool) {
        self.printer.region(row.region(column), style(true, shows_terminator));
    }

    /// Writes the location of the argument in a row, if locations are printed.
    pub fn location_of(&mut self, row: &Row, column: usize) {
        self.printer.argument_location(row.values(column)[0].location(self.ir));
    }
}
