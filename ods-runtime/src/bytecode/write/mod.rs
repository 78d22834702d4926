//! Writes a file.
//!
//! What is used most gets the smallest number, so numbers are known only at the end. Everything is first put down as
//! [tokens](tape::Token), and those become bytes once.

mod numbering;
mod ops;
mod sections;
mod tape;
mod use_lists;

use std::borrow::Cow;

use foldhash::HashMap;
use numbering::{Item, Table};
pub(super) use sections::file;
use tape::{Tape, Token};

use super::Encode;
use crate::ir::narrow;
use crate::{AttrKind, Attribute, Context, Location, Name, Resource, Type};

/// Writes the parts of a type or an attribute to bytecode. An [`Encode`] gets one.
pub struct Writer<'c> {
    ctx: &'c Context,
    tape: Tape<'c>,
    attributes: Table<Item>,
    types: Table<Type>,
    /// Where each is in its table, plus one, by its index in the context.
    known_attributes: Vec<u32>,
    known_string_attributes: Vec<u32>,
    known_types: Vec<u32>,
    known_locations: HashMap<Location, u32>,
    /// Most ops have a position of their own, and those come in rising order. They need neither hashing nor counting,
    /// and take the numbers after those of the other attributes.
    positions: Vec<Location>,
    strings: Vec<Name>,
    known_strings: Vec<u32>,
    resources: Vec<Resource>,
    known_resources: Vec<u32>,
}

impl std::fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}

/// What `known` has at `index`; or else what `add` gives, which it then keeps.
#[inline(always)]
fn look_up(known: &mut Vec<u32>, index: usize, add: impl FnOnce() -> u32) -> u32 {
    match known.get(index) {
        Some(number @ 1..) => number - 1,
        _ => add_to(known, index, add),
    }
}

#[inline(never)]
fn add_to(known: &mut Vec<u32>, index: usize, add: impl FnOnce() -> u32) -> u32 {
    if index >= known.len() {
        known.resize(index + 64, 0);
    }
    known[index] = add() + 1;
    known[index] - 1
}

fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    narrow(list.len() - 1)
}

impl<'c> Writer<'c> {
    fn new(ctx: &'c Context) -> Self {
        Self {
            ctx,
            tape: Tape::default(),
            attributes: Table::default(),
            types: Table::default(),
            known_attributes: Vec::new(),
            known_string_attributes: Vec::new(),
            known_types: Vec::new(),
            known_locations: HashMap::default(),
            positions: Vec::new(),
            strings: Vec::new(),
            known_strings: Vec::new(),
            resources: Vec::new(),
            known_resources: Vec::new(),
        }
    }

    /// Makes room for this many ops, so that the large lists are not copied as they grow.
    fn expect(&mut self, ops: usize) {
        let _ = (self.tape.tokens.try_reserve(12 * ops), self.positions.try_reserve(2 * ops));
    }

    /// The context.
    pub fn ctx(&self) -> &'c Context {
        self.ctx
    }

    /// Writes any value that has an encoding.
    pub fn write<T: Encode>(&mut self, value: &T) {
        value.write(self);
    }

    /// Writes bytes, after their number.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.blob(bytes.to_vec().into());
    }

    pub(super) fn blob(&mut self, bytes: Cow<'c, [u8]>) {
        self.number(bytes.len() as u64);
        self.push_blob(bytes);
    }

    fn push_blob(&mut self, bytes: Cow<'c, [u8]>) {
        let index = append(&mut self.tape.blobs, bytes);
        self.push(Token::Blob, index);
    }

    #[inline(always)]
    fn push(&mut self, token: Token, number: u32) {
        self.tape.tokens.push((token, number.to_ne_bytes()));
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.push(Token::Byte, byte.into());
    }

    #[inline]
    pub(super) fn number(&mut self, number: u64) {
        match u32::try_from(number) {
            Ok(number) => self.push(Token::Number, number),
            Err(_) => {
                let index = append(&mut self.tape.wide, number);
                self.push(Token::Wide, index);
            }
        }
    }

    pub(super) fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63).cast_unsigned());
    }

    /// A number, with a flag as its lowest bit.
    pub(super) fn flagged(&mut self, number: usize, flag: bool) {
        self.number((number as u64) << 1 | u64::from(flag));
    }

    #[inline]
    pub(super) fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| write(self, item));
    }

    fn string_number(&mut self, name: Name) -> u64 {
        look_up(&mut self.known_strings, name.index(), || append(&mut self.strings, name)).into()
    }

    pub(super) fn name(&mut self, name: Name) {
        let number = self.string_number(name);
        self.number(number);
    }

    fn resource_number(&mut self, resource: Resource) -> u64 {
        look_up(&mut self.known_resources, resource.index(), || {
            append(&mut self.resources, resource)
        })
        .into()
    }

    pub(super) fn resource(&mut self, resource: Resource) {
        let number = self.resource_number(resource);
        self.number(number);
    }

    /// The place of `item` in the table of attributes, where it is now used once more.
    #[inline]
    fn use_item(&mut self, item: Item) -> u32 {
        let add = || self.attributes.add(item);
        let place = match item {
            Item::Attribute(attribute) => {
                look_up(&mut self.known_attributes, attribute.index(), add)
            }
            Item::String(text) => look_up(&mut self.known_string_attributes, text.index(), add),
            Item::Location(location) => *self.known_locations.entry(location).or_insert_with(add),
        };
        self.attributes.count(place)
    }

    fn use_attribute(&mut self, attribute: Attribute) -> u32 {
        self.use_item(match *attribute.kind(self.ctx) {
            AttrKind::String(text, Type::NONE) => Item::String(text),
            AttrKind::Location(location) => Item::Location(location),
            _ => Item::Attribute(attribute),
        })
    }

    #[inline(always)]
    fn use_type(&mut self, ty: Type) -> u32 {
        let place = look_up(&mut self.known_types, ty.index(), || self.types.add(ty));
        self.types.count(place)
    }

    pub(super) fn attribute(&mut self, attribute: Attribute) {
        let place = self.use_attribute(attribute);
        self.push(Token::Attribute, place);
    }

    pub(super) fn optional_attribute(&mut self, attribute: Option<Attribute>) {
        match attribute.map(|attribute| self.use_attribute(attribute)) {
            Some(place) => self.push(Token::PresentAttribute, place),
            None => self.number(0),
        }
    }

    #[inline]
    pub(super) fn string_attribute(&mut self, text: Name) {
        let place = self.use_item(Item::String(text));
        self.push(Token::Attribute, place);
    }

    #[inline(always)]
    pub(super) fn location(&mut self, location: Location) {
        if let Some(index) = self.new_position(location) {
            return self.push(Token::Position, index);
        }
        self.other_location(location);
    }

    /// Adds `location` to the positions, if it comes after the last.
    #[inline(always)]
    fn new_position(&mut self, location: Location) -> Option<u32> {
        let last = self.positions.last().and_then(|last| last.packed());
        (last < location.packed()).then(|| append(&mut self.positions, location))
    }

    #[inline(never)]
    fn other_location(&mut self, location: Location) {
        if let Ok(index) =
            self.positions.binary_search_by_key(&location.packed(), |known| known.packed())
        {
            return self.push(Token::Position, index as u32);
        }
        let place = self.use_item(Item::Location(location));
        self.push(Token::Attribute, place);
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        let place = self.use_type(ty);
        self.push(Token::Type, place);
    }
}
