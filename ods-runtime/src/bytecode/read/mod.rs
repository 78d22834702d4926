//! Reads a file. No count in it is trusted further than the bytes that are left.

mod entries;
mod ops;
mod sections;
mod use_lists;

use std::fmt::Display;

use super::Encode;
use super::format::split_number;
use crate::support::limits;
use crate::text::SharedNames;
use crate::{Context, Error, Location, Name, Resource, Result};

pub(super) use sections::file;

/// Reads the parts of a type or an attribute from bytecode. An [`Encode`] gets one.
pub struct Reader<'a> {
    ctx: &'a Context,
    file: &'a [u8],
    /// What is left of the part that is being read.
    rest: &'a [u8],
    /// Where errors are said to be.
    location: Location,
    version: u64,
    /// Each is interned when it is first used.
    strings: Vec<(&'a [u8], Option<Name>)>,
    dialects: Vec<sections::StoredDialect<'a>>,
    /// The dialect whose type or attribute is being read.
    dialect: usize,
    tables: entries::Tables<'a>,
    resources: Vec<Resource>,
    names: SharedNames,
    /// Whether we wrote the file.
    is_ours: bool,
    /// How many more bytes the file's references may stand for.
    expansion_left: u64,
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl<'a> Reader<'a> {
    /// The context.
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// The [version](super::BytecodeDialect::version) that the dialect had when the file was written.
    pub fn dialect_version(&self) -> &[u64] {
        self.dialects.get(self.dialect).map_or(&[], |dialect| &dialect.version)
    }

    /// Reads any value that has an encoding.
    ///
    /// # Errors
    /// If the bytes are no such value.
    pub fn read<T: Encode>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads what [`Writer::bytes`](super::Writer::bytes) wrote.
    ///
    /// # Errors
    /// If there are not that many.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let count = self.count()?;
        self.take(count)
    }

    /// An error at the next byte.
    #[cold]
    pub fn error(&self, message: impl Display) -> Error {
        Error::new(self.location, format!("at byte {}: {message}", self.offset()))
    }

    fn offset(&self) -> usize {
        self.rest.as_ptr().addr() - self.file.as_ptr().addr()
    }

    /// Gives the offset to an error that has no place yet.
    fn placed(&self, error: Error) -> Error {
        let found = error.diagnostic();
        if found.location == Location::UNKNOWN { self.error(&found.message) } else { error }
    }

    #[cold]
    fn cut_short(&self) -> Error {
        self.error("the data ends too soon")
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(count).ok_or_else(|| self.cut_short())?;
        Ok(taken)
    }

    /// Has `read` read all of `part`, which lies elsewhere in the file.
    #[inline]
    fn within<T>(
        &mut self,
        part: &'a [u8],
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.rest, part);
        let value = read(self).map_err(|error| self.placed(error))?;
        self.expect_end()?;
        self.rest = outer;
        Ok(value)
    }

    #[inline]
    fn expect_end(&self) -> Result {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.error(format_args!("{} bytes are left over", self.rest.len())))
        }
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<u64> {
        let number;
        (number, self.rest) = split_number(self.rest).ok_or_else(|| self.cut_short())?;
        Ok(number)
    }

    #[inline]
    pub(super) fn narrowed<N: Copy + Display, T: TryFrom<N>>(&self, number: N) -> Result<T> {
        T::try_from(number)
            .map_err(|_| self.error(format_args!("the number {number} is out of range")))
    }

    #[inline(always)]
    pub(super) fn number_as<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = self.number()?;
        self.narrowed(number)
    }

    pub(super) fn signed(&mut self) -> Result<i64> {
        self.number().map(|number| (number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }

    /// A number, and the flag in its lowest bit.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(usize, bool)> {
        self.number_as::<usize>().map(|number| (number >> 1, number & 1 == 1))
    }

    /// The number of the items that follow, each of at least one byte.
    #[inline(always)]
    fn count(&mut self) -> Result<usize> {
        let count = self.number_as()?;
        if count > self.rest.len() { Err(self.cut_short()) } else { Ok(count) }
    }

    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    /// `index`, if a table of `length` things called `what` has it.
    #[inline]
    fn checked(&self, index: usize, length: usize, what: &str) -> Result<usize> {
        if index < length { Ok(index) } else { Err(self.no_such(what, index)) }
    }

    #[cold]
    fn no_such(&self, what: &str, index: usize) -> Error {
        self.error(format_args!("there is no {what} #{index}"))
    }

    #[inline(always)]
    fn index(&mut self, length: usize, what: &str) -> Result<usize> {
        let index = self.number_as()?;
        self.checked(index, length, what)
    }

    fn string_at(&self, index: usize) -> Result<&'a [u8]> {
        Ok(self.strings[self.checked(index, self.strings.len(), "string")?].0)
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        let index = self.index(self.strings.len(), "string")?;
        let (bytes, name) = &mut self.strings[index];
        Ok(*name.get_or_insert_with(|| Name::from_bytes(self.ctx, bytes)))
    }

    pub(super) fn resource(&mut self) -> Result<Resource> {
        self.index(self.resources.len(), "resource").map(|index| self.resources[index])
    }

    /// Accounts for a few bytes that stand for many.
    #[inline(always)]
    pub(super) fn expand(&mut self, bytes: u64) -> Result {
        self.expansion_left =
            self.expansion_left.checked_sub(bytes).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    #[cold]
    fn too_large(&self) -> Error {
        let limit = limits::expansion(self.file) >> 20;
        self.error(format_args!(
            "written out in full, this file would grow past the limit of {limit} MiB"
        ))
    }
}
