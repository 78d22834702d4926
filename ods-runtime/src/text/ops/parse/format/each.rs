//! Reads the rows of an `each`.
//!
//! A row reads into the draft as if its items were whole groups. They are set aside after each row, and joined after
//! the last. Regions, successors and arguments need none of that, as each is stored with its group.

use std::ops::Range;

use smallvec::SmallVec;

use super::lists::{operand_list, type_list};
use super::{Arity, FormatParser, Values};
use crate::define::op::columns::Column;
use crate::define::op::parts::Part;
use crate::{Attribute, Error, Token};

/// The rows that have been read.
pub struct Rows {
    columns: &'static [Column],
    /// Row by row, where each column's items are: among the draft's operands, its types, or `items`.
    cells: SmallVec<[Range<usize>; 8]>,
    items: Vec<Attribute>,
    /// The attributes that an `attr-dict` has given already, by their slots.
    earlier: Vec<(usize, Attribute)>,
    start: usize,
    row_start: usize,
}

impl Rows {
    fn column(&self, index: usize) -> impl Iterator<Item = Range<usize>> {
        self.cells.iter().skip(index).step_by(self.columns.len()).cloned()
    }
}

impl FormatParser<'_, '_, '_> {
    /// Starts an `each` of these lists.
    pub fn start_rows(&mut self, columns: &'static [Column]) -> Rows {
        let given = |column: &Column| match *column {
            Column::Items(slot, _) => Some((slot, self.op.slots[slot].take()?)),
            _ => None,
        };
        let (earlier, start) = (columns.iter().filter_map(given).collect(), self.parser.offset());
        Rows {
            columns,
            cells: SmallVec::new(),
            items: Vec::new(),
            earlier,
            start,
            row_start: start,
        }
    }

    fn sizes_slot(&self, values: Values) -> Option<usize> {
        let Values::Operand(group) = values else { return None };
        if let Arity::Nested(slot) = self.definition.operands[group].arity {
            Some(slot)
        } else {
            None
        }
    }

    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        self.error.is_none() && self.parser.at_type()
    }

    /// Whether a keyword comes next.
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.error.is_none() && self.parser.at_keyword(keyword)
    }

    /// Whether an item of `column` comes next.
    pub fn at_item(&self, column: Column, qualified: bool) -> bool {
        let Column::Items(_, rule) = column else { return false };
        let has_prefix = qualified && self.at(Token::Hash);
        has_prefix || (self.error.is_none() && (rule.item.rule.is_next)(self.parser))
    }

    /// Reads this row's part of `column`. An attribute that is `qualified` has its prefix.
    pub fn cell(&mut self, column: Column, qualified: bool) {
        self.step(|this| {
            let comma = std::mem::take(&mut this.last_comma);
            match column {
                Column::Part(Part::Region(group)) => this.read_regions(group, Arity::One),
                Column::Part(Part::Successor(group)) => this.read_successors(group, Arity::One),
                Column::Part(Part::Operand(group))
                    if this.sizes_slot(Values::Operand(group)).is_some() =>
                {
                    let start = this.draft.operands.len();
                    operand_list(this.parser, &mut this.draft.operands, comma)?;
                    this.draft.groups[group].operands = start..this.draft.operands.len();
                }
                Column::Part(part) => {
                    part.values().map_or(Ok(()), |values| this.one_more(values))?
                }
                Column::Types(values) => {
                    let (start, position) = (this.draft.types.len(), this.position(values));
                    match this.sizes_slot(values) {
                        Some(_) => type_list(this.parser, &mut this.draft.types, comma)?,
                        None => this.draft.types.push(this.parser.ty()?),
                    }
                    this.draft.groups[position].types = start..this.draft.types.len();
                }
                Column::Items(slot, list) => {
                    let parse = if qualified {
                        list.item.rule.parse_qualified
                    } else {
                        list.item.rule.parse
                    };
                    this.op.slots[slot] = Some(parse(this.parser)?);
                }
            }
            Ok(())
        });
    }

    /// Sets aside the row that has just been read.
    pub fn end_row(&mut self, rows: &mut Rows) {
        self.step(|this| {
            // A directive that finds its opener and reads nothing would be tried for ever.
            if std::mem::replace(&mut rows.row_start, this.parser.offset()) == this.parser.offset() {
                return Err(this.parser.expected("an item of the list"));
            }
            for column in rows.columns {
                if let Column::Types(values @ Values::Operand(group)) = *column
                    && rows.columns.iter().any(|other| matches!(other, Column::Part(part) if part.values() == Some(values)))
                    && let read = &this.draft.groups[group]
                    && read.operands.len() != read.types.len()
                {
                    return Err(this.parser.wrong_count(&this.draft.operands[read.operands.clone()], &this.draft.types[read.types.clone()]));
                }
            }
            for column in rows.columns {
                rows.cells.push(match *column {
                    Column::Part(part) => match part.values().map(|values| this.position(values)) {
                        Some(position) => std::mem::take(&mut this.draft.groups[position].operands),
                        None => 0..0,
                    },
                    Column::Types(values) => {
                        let position = this.position(values);
                        std::mem::take(&mut this.draft.groups[position].types)
                    }
                    Column::Items(slot, _) => {
                        let start = rows.items.len();
                        rows.items.extend(this.op.slots[slot].take());
                        start..rows.items.len()
                    }
                });
            }
            Ok(())
        });
    }

    /// Joins the rows into lists.
    pub fn end_rows(&mut self, rows: &Rows) {
        self.step(|this| {
            let ctx = this.parser.ctx();
            rows.earlier.iter().for_each(|&(slot, given)| this.op.slots[slot] = Some(given));
            for (index, column) in rows.columns.iter().enumerate() {
                match *column {
                    Column::Part(part) => {
                        let Some(values) = part.values() else { continue };
                        let (start, position) = (this.draft.operands.len(), this.position(values));
                        rows.column(index)
                            .for_each(|cell| this.draft.operands.extend_from_within(cell));
                        this.draft.groups[position].operands = start..this.draft.operands.len();
                        if let Some(slot) = this.sizes_slot(values) {
                            let sizes = rows
                                .column(index)
                                .map(|cell| crate::ir::narrow(cell.len()).cast_signed());
                            this.op.slots[slot] =
                                Some(Attribute::i32_array(ctx, &sizes.collect::<Vec<_>>()));
                        }
                    }
                    Column::Types(values) => {
                        let (start, position) = (this.draft.types.len(), this.position(values));
                        rows.column(index)
                            .for_each(|cell| this.draft.types.extend_from_within(cell));
                        this.draft.groups[position].types = start..this.draft.types.len();
                    }
                    Column::Items(slot, rule) => {
                        let items: Vec<_> = rows
                            .column(index)
                            .flat_map(|cell| &rows.items[cell])
                            .copied()
                            .collect();
                        let declared = &this.definition.attrs[slot];
                        match rule.read(ctx, declared, &items) {
                            Some(list) => this.accept_attr(slot, list, rows.start)?,
                            None if items.is_empty() => {}
                            None => {
                                let message = format!(
                                    "the items of '{}' do not make {}",
                                    declared.name,
                                    (declared.rule.summary)()
                                );
                                return Err(Error::new(
                                    this.parser.location_at(rows.start),
                                    message,
                                ));
                            }
                        }
                    }
                }
            }
            Ok(())
        });
    }
}
