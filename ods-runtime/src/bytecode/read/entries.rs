//! The tables of attributes and types. An entry is decoded when it is first referred to.

use super::Reader;
use crate::bytecode::format::split_number;
use crate::bytecode::{builtin_attributes, builtin_types};
use crate::support::limits;
use crate::support::stack::with_stack;
use crate::{AttrKind, Attribute, Element, Error, Location, Name, Parser, Result, Source, Type};

#[derive(Default)]
pub(super) struct Tables<'a> {
    data: &'a [u8],
    /// The attributes, and then the types.
    entries: Vec<Entry>,
    first_type: usize,
    /// Each with about how many bytes its text has.
    decoded: Vec<(Element, u32)>,
    depth: u32,
    /// The number of the entry that named the file of the last position, that name, and its length.
    last_file: Option<(u64, Name, u64)>,
}

struct Entry {
    /// Where its bytes end. They start where those of the one before do.
    end: usize,
    /// The dialect that has encoded it, or one of the two constants.
    dialect: u32,
    /// Where it is among the decoded ones, or one of the two constants.
    place: u32,
}

const TEXT: u32 = u32::MAX;
const BUILTIN: u32 = u32::MAX - 1;
const UNREAD: u32 = u32::MAX;
const BEING_READ: u32 = u32::MAX - 1;

impl<'a> Reader<'a> {
    /// Reads how `data` divides into entries.
    pub(super) fn entry_sizes(&mut self, data: &'a [u8]) -> Result {
        let (first_type, types) = (self.count()?, self.count()?);
        let (mut entries, mut end) = (Vec::with_capacity(first_type + types), 0usize);
        while !self.rest.is_empty() {
            let dialect = self.index(self.dialects.len(), "dialect")?;
            let dialect = if self.dialects[dialect].name == b"builtin" {
                BUILTIN
            } else {
                self.narrowed(dialect)?
            };
            for _ in 0..self.count()? {
                let (size, is_encoded) = self.flagged()?;
                end = end
                    .checked_add(size)
                    .filter(|end| *end <= data.len())
                    .ok_or_else(|| self.cut_short())?;
                entries.push(Entry {
                    end,
                    dialect: if is_encoded { dialect } else { TEXT },
                    place: UNREAD,
                });
            }
        }
        if entries.len() != first_type + types || entries.len() >= BEING_READ as usize {
            return Err(self.error("the number of types and attributes is wrong"));
        }
        self.tables = Tables { data, entries, first_type, ..Tables::default() };
        Ok(())
    }

    #[inline]
    fn bytes_of(&self, number: usize) -> &'a [u8] {
        let Tables { data, entries, .. } = &self.tables;
        &data[number.checked_sub(1).map_or(0, |before| entries[before].end)..entries[number].end]
    }

    /// What an op refers to counts towards the limit on expansion. A location prints through an alias, so it need only fit.
    #[inline(always)]
    fn entry(&mut self, number: usize) -> Result<Element> {
        let (element, size) = match self.tables.entries[number].place {
            BEING_READ => return Err(self.error("a type or an attribute is part of itself")),
            UNREAD => self.first_use(number)?,
            place => self.tables.decoded[place as usize],
        };
        if self.tables.depth == 0 {
            self.expand(size.into())?;
            if let Element::Location(_) = element {
                self.expansion_left += u64::from(size);
            }
        }
        Ok(element)
    }

    #[inline(never)]
    fn first_use(&mut self, number: usize) -> Result<(Element, u32)> {
        let too_deep = |reader: &Self| {
            reader.error(format_args!("this nests past the limit of {} levels", limits::NESTING))
        };
        // A type in an attribute is two entries, but one level.
        if self.tables.depth > 2 * limits::FILE_NESTING {
            return Err(too_deep(self));
        }
        self.tables.entries[number].place = BEING_READ;
        self.tables.depth += 1;
        let element =
            with_stack(|| self.within(self.bytes_of(number), |reader| reader.decode(number)))?;
        self.tables.depth -= 1;
        let extent = element.extent(self.ctx);
        if extent.depth > limits::FILE_NESTING {
            return Err(too_deep(self));
        }
        self.tables.entries[number].place = self.tables.decoded.len() as u32;
        self.tables.decoded.push((element, extent.size));
        Ok((element, extent.size))
    }

    fn decode(&mut self, number: usize) -> Result<Element> {
        let (is_type, own) =
            (number >= self.tables.first_type, self.tables.entries[number].dialect as usize);
        if own == BUILTIN as usize {
            return if is_type {
                builtin_types::read(self).map(Element::Type)
            } else {
                builtin_attributes::read(self, number)
            };
        }
        let Some(dialect) = self.dialects.get(own) else { return self.text(is_type) };
        let (name, hooks) = (dialect.name, dialect.hooks);
        let (code, encodings) = (self.number()?, hooks.map_or(&[][..], |hooks| hooks.encodings()));
        let Some(encoding) =
            encodings.iter().find(|encoding| (encoding.code, encoding.is_type) == (code, is_type))
        else {
            let (what, name) =
                (if is_type { "a type" } else { "an attribute" }, name.escape_ascii());
            return Err(self.error(format_args!("the dialect '{name}' has encoded {what} itself, as its kind #{code}, which is not known here")));
        };
        let outer = std::mem::replace(&mut self.dialect, own);
        let element = (encoding.read)(self)?;
        self.dialect = outer;
        Ok(element)
    }

    fn text(&mut self, is_type: bool) -> Result<Element> {
        let Some((0, text)) = self.rest.split_last() else {
            return Err(self.error("a text lacks its end"));
        };
        if !self.is_ours {
            self.names.forget_distinct();
        }
        let source = Source::new("<bytecode>", text);
        let element = Parser::element_of(
            self.ctx,
            source,
            is_type,
            &mut self.names,
            &mut self.expansion_left,
        )
        .map_err(|error| Error::message(error.into_diagnostic().message))?;
        self.take(text.len() + 1).map(|_| element)
    }

    /// The distinct attribute that is the entry of this `number`.
    pub(in crate::bytecode) fn distinct(
        &mut self,
        number: usize,
        referenced: Attribute,
    ) -> Attribute {
        if !self.is_ours {
            return Attribute::distinct(self.ctx, referenced);
        }
        Attribute::intern(
            self.ctx,
            AttrKind::Distinct(self.names.serial(self.ctx, number as u64), referenced),
        )
    }

    #[inline]
    fn attribute_at(&mut self, index: usize) -> Result<Attribute> {
        Ok(match self.entry(self.checked(index, self.tables.first_type, "attribute")?)? {
            Element::Attribute(attribute) => attribute,
            Element::Location(location) => Attribute::location(self.ctx, location),
            Element::Type(ty) => Attribute::from_type(self.ctx, ty),
        })
    }

    #[inline]
    pub(in crate::bytecode) fn attribute(&mut self) -> Result<Attribute> {
        let index = self.number_as()?;
        self.attribute_at(index)
    }

    pub(in crate::bytecode) fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        let (index, is_present) = self.flagged()?;
        is_present.then(|| self.attribute_at(index)).transpose()
    }

    #[inline(always)]
    pub(super) fn type_at(&mut self, index: usize) -> Result<Type> {
        let Tables { entries, first_type, .. } = &self.tables;
        let element =
            self.entry(first_type + self.checked(index, entries.len() - first_type, "type")?)?;
        element.as_type().ok_or_else(|| self.error("expected a type"))
    }

    #[inline(always)]
    pub(in crate::bytecode) fn ty(&mut self) -> Result<Type> {
        let index = self.number_as()?;
        self.type_at(index)
    }

    #[inline(always)]
    pub(in crate::bytecode) fn location(&mut self) -> Result<Location> {
        let number = self.index(self.tables.first_type, "attribute")?;
        match self.position_in_last_file(number) {
            Some(location) => Ok(location),
            None => self.location_at(number),
        }
    }

    /// The entry of this `number`, if it is a position in the same file as the last. Most locations are, and as only
    /// one op has each, they are not worth keeping.
    #[inline(always)]
    fn position_in_last_file(&mut self, number: usize) -> Option<Location> {
        let (known, file, length) = self.tables.last_file.filter(|_| self.tables.depth == 0)?;
        let (label, rest) = self.file_of_position(number)?;
        let (line, rest) = split_number(rest)?;
        let (column, after) = split_number(rest)?;
        let end = self.tables.data.len() - after.len();
        if label != known || end != self.tables.entries[number].end {
            return None;
        }
        let location =
            Location::file(self.ctx, file, line.try_into().ok()?, column.try_into().ok()?);
        self.expansion_left = self.expansion_left.checked_sub(length)?;
        Some(location)
    }

    /// If an entry starts like a position, the number of its file, and all the data that follows.
    #[inline(always)]
    fn file_of_position(&self, number: usize) -> Option<(u64, &'a [u8])> {
        let Tables { data, entries, .. } = &self.tables;
        let start = number.checked_sub(1).map_or(0, |before| entries[before].end);
        let (code, rest) = split_number(&data[start..])?;
        split_number(rest)
            .filter(|_| code == builtin_attributes::POSITION && entries[number].dialect == BUILTIN)
    }

    #[inline(never)]
    fn location_at(&mut self, number: usize) -> Result<Location> {
        let location = match self.entry(number)? {
            Element::Location(location) => Some(location),
            Element::Attribute(attribute) => attribute.as_location(self.ctx),
            Element::Type(_) => None,
        }
        .ok_or_else(|| self.error("expected a location"))?;
        if let (Some((label, _)), Some((file, ..))) =
            (self.file_of_position(number), location.packed_position())
        {
            self.tables.last_file = Some((label, file, file.as_bytes(self.ctx).len() as u64));
        }
        Ok(location)
    }
}
