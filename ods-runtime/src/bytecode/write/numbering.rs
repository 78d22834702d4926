//! The tables of a file, and the numbers that their entries get.

use std::cmp::Reverse;

use super::tape::{Output, Token};
use super::{Writer, append};
use crate::bytecode::dialect::hooks_of;
use crate::bytecode::{builtin_attributes, builtin_types};
use crate::{AttrKind, Attribute, Element, Location, Name, Printer};

/// An entry of the table of attributes. Strings and locations need not be attributes in the context.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Attribute(Attribute),
    String(Name),
    Location(Location),
}

pub(super) struct Table<T> {
    pub items: Vec<T>,
    uses: Vec<u32>,
    /// The number of each item's dialect.
    pub dialects: Vec<u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), uses: Vec::new(), dialects: Vec::new() }
    }
}

/// The numbers from which one more byte is needed, with or without a flag.
const BANDS: [usize; 5] = [0, 1 << 6, 1 << 7, 1 << 14, usize::MAX];

impl<T> Table<T> {
    #[inline]
    pub fn add(&mut self, item: T) -> u32 {
        self.uses.push(0);
        append(&mut self.items, item)
    }

    #[inline]
    pub fn count(&mut self, place: u32) -> u32 {
        self.count_times(place, 1);
        place
    }

    #[inline]
    pub fn count_times(&mut self, place: u32, times: u32) {
        let uses = &mut self.uses[place as usize];
        *uses = uses.saturating_add(times);
    }

    /// The places in the order of the file: the most used first, and those of a dialect together where that costs nothing.
    pub fn order(&self) -> Vec<u32> {
        let (places, mut order) =
            (0..self.items.len() as u32, Vec::with_capacity(self.items.len()));
        order.extend(places.clone().filter(|&place| self.uses[place as usize] > 1));
        order.sort_by_key(|&place| Reverse(self.uses[place as usize]));
        order.extend(places.filter(|&place| self.uses[place as usize] <= 1));
        let bands = if order.len() <= BANDS[1] {
            [0, 0, 0, 0, order.len()]
        } else {
            BANDS.map(|end| end.min(order.len()))
        };
        for band in bands.windows(2) {
            let (band, dialect) =
                (&mut order[band[0]..band[1]], |place: &u32| self.dialects[*place as usize]);
            // Sorting would take memory even so.
            if !band.is_sorted_by_key(dialect) {
                band.sort_by_key(dialect);
            }
        }
        order
    }

    /// Writes each run of one dialect in `order`: that dialect, the length, and then what `entry` writes for each place.
    pub fn groups<'c>(
        &self,
        order: &[u32],
        out: &mut Output<'c>,
        mut entry: impl FnMut(&mut Output<'c>, usize),
    ) {
        for run in order.chunk_by(|&a, &b| self.dialects[a as usize] == self.dialects[b as usize]) {
            out.number(self.dialects[run[0] as usize]);
            out.number(run.len());
            run.iter().for_each(|&place| entry(out, place as usize));
        }
    }
}

/// For each place, its position in `order`.
pub(super) fn numbers(order: &[u32]) -> Vec<u32> {
    let mut numbers = vec![0; order.len()];
    (0..).zip(order).for_each(|(number, &place)| numbers[place as usize] = number);
    numbers
}

/// The dialects that a file names. `builtin` is the first.
pub(super) struct Dialects {
    pub names: Vec<Name>,
    known: Vec<u32>,
}

impl Dialects {
    pub fn new(builtin: Name) -> Self {
        let mut dialects = Self { names: Vec::new(), known: Vec::new() };
        dialects.number(builtin);
        dialects
    }

    pub fn number(&mut self, name: Name) -> u32 {
        super::look_up(&mut self.known, name.index(), || append(&mut self.names, name))
    }
}

/// The tokens of each entry of a table. One that has none is a [`position`], or is stored as text.
pub(super) type Spans = Vec<std::ops::Range<u32>>;

impl Writer<'_> {
    /// Encodes every attribute and type that has been used, and those that they use in turn.
    pub(super) fn encode_entries(&mut self, dialects: &mut Dialects) -> (Spans, Spans) {
        let (mut attributes, mut types, mut positions) = (Spans::new(), Spans::new(), 0);
        loop {
            if let Some(file) = self
                .positions
                .get(positions)
                .and_then(|first| first.packed_position())
                .map(|first| first.0)
            {
                let is_in_file =
                    |at: &Location| at.packed_position().is_some_and(|at| at.0 == file);
                positions +=
                    self.positions[positions..].iter().take_while(|at| is_in_file(at)).count();
                // Its number is written once for each position, so it should be short.
                let place = self.use_item(Item::String(file));
                self.attributes.uses[place as usize] = u32::MAX;
                continue;
            }
            let start = crate::ir::narrow(self.tape.tokens.len());
            let spans = if let Some(&item) = self.attributes.items.get(attributes.len()) {
                let mut dialect = 0;
                match item {
                    Item::String(text) => builtin_attributes::write_string(self, text),
                    Item::Location(location) => match position(self.ctx, location) {
                        Some((file, ..)) => _ = self.use_item(Item::String(file)),
                        None => builtin_attributes::write_location(self, location),
                    },
                    Item::Attribute(attribute) if builtin_attributes::write(self, attribute) => {}
                    Item::Attribute(attribute) => {
                        dialect = self.encode_declared(
                            attribute.into(),
                            attribute.definition(self.ctx).map(|own| own.name),
                            dialects,
                        );
                    }
                }
                self.attributes.dialects.push(dialect);
                &mut attributes
            } else if let Some(&ty) = self.types.items.get(types.len()) {
                let dialect = match builtin_types::write(self, ty) {
                    true => 0,
                    false => self.encode_declared(
                        ty.into(),
                        ty.definition(self.ctx).map(|own| own.name),
                        dialects,
                    ),
                };
                self.types.dialects.push(dialect);
                &mut types
            } else {
                return (attributes, types);
            };
            spans.push(start..crate::ir::narrow(self.tape.tokens.len()));
        }
    }

    /// Has the dialect of what is called `name` encode it, if it can, and returns the number of that dialect.
    fn encode_declared(
        &mut self,
        element: Element,
        name: Option<&str>,
        dialects: &mut Dialects,
    ) -> u32 {
        let Some((dialect, _)) = name.and_then(|name| name.split_once('.')) else { return 0 };
        let hooks = hooks_of(self.ctx, dialect);
        let mut encodings = hooks.iter().flat_map(|hooks| hooks.encodings());
        encodings.any(|encoding| (encoding.write)(self, encoding.code, element));
        dialects.number(Name::new(self.ctx, dialect))
    }

    /// A printer for the entries that are text. It gives a distinct attribute the number of its entry, if it has one,
    /// and knows the resources in the order of their numbers.
    pub(super) fn text_printer<'c>(&self, ctx: &'c crate::Context, numbers: &[u32]) -> Printer<'c> {
        let serials =
            self.attributes.items.iter().zip(numbers).filter_map(|(item, &number)| match item {
                Item::Attribute(attribute)
                    if let AttrKind::Distinct(serial, _) = attribute.kind(ctx) =>
                {
                    Some((*serial, number.into()))
                }
                _ => None,
            });
        Printer::for_entries(ctx, serials, numbers.len() as u64, &self.resources)
    }

    /// Where the next token goes.
    pub(super) fn mark(&self) -> usize {
        self.tape.tokens.len()
    }

    /// Changes the byte at `mark`.
    pub(super) fn mend(&mut self, mark: usize, byte: u8) {
        self.tape.tokens[mark] = (Token::Byte, u32::from(byte).to_ne_bytes());
    }
}

/// The file, line and column of a location that is just those. There may be many, so they get no tokens.
#[inline]
pub(super) fn position(ctx: &crate::Context, location: Location) -> Option<(Name, u32, u32)> {
    match location.kind(ctx) {
        crate::LocationKind::File { file, start, end } if start == end => {
            Some((file, start.0, start.1))
        }
        _ => None,
    }
}
