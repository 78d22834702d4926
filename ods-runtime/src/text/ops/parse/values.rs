//! The names of values: their uses, their definitions and their scopes.

use foldhash::HashMap;

use super::scoped::Scoped;
use super::{OpParser, lossy};
use crate::ir::Id;
use crate::support::wording;
use crate::text::{Key, packed};
use crate::{Error, Parser, Result, Token, Type, Value};

/// The name of a value, such as `%x` or `%x#1`, that has been read but not yet looked up.
///
/// [`OpParser::resolve`] looks it up once its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub(super) offset: usize,
    len: u32,
    pub(crate) number: u32,
}

impl Operand {
    pub(super) const NONE: Self = Self { offset: 0, len: 0, number: 0 };

    /// Where the name starts, for [`Parser::error_at`](crate::Parser::error_at).
    pub fn offset(self) -> usize {
        self.offset
    }

    /// The name that lies between two offsets.
    #[inline]
    pub(super) fn between(start: usize, end: usize) -> Option<Self> {
        Some(Self { offset: start, len: (end - start).try_into().ok()?, number: 0 })
    }

    #[inline]
    fn name(self, source: &[u8]) -> &[u8] {
        &source[self.offset..][..self.len as usize]
    }

    /// The name without its `%` as the highest bytes of a word, if it fits.
    #[inline(always)]
    fn short_name(self, source: &[u8]) -> Option<u64> {
        let len = self.len as usize - 1;
        match source.get(self.offset..).and_then(<[u8]>::first_chunk::<9>) {
            Some(&[_, ref word @ ..]) if (1..=8).contains(&len) => {
                Some(u64::from_le_bytes(*word) << (64 - 8 * len))
            }
            _ => Some(packed(&source[self.offset + 1..], len)? << (64 - 8 * len)),
        }
    }
}

fn leading_number(text: &[u8]) -> Option<u32> {
    str::from_utf8(text.split(|byte| !byte.is_ascii_digit()).next()?).ok()?.parse().ok()
}

/// The consecutive values that one name stands for.
#[derive(Clone, Copy)]
struct Definition {
    first: Value,
    count: u32,
}

#[derive(Default)]
pub(super) struct ValueNames<'a> {
    /// Most names fit a word, which is hashed and compared without going back to the text.
    short: Scoped<u64, Definition>,
    long: Scoped<Key<'a>, Definition>,
    /// Uses that came before their definition: the placeholder, and where it was first used.
    awaited: HashMap<(&'a [u8], u32), (Value, Operand)>,
    /// Placeholders with their values. They are swapped at the end, as an op that is still being read may hold one.
    pub(super) fulfilled: Vec<(Value, Value)>,
}

impl<'a> ValueNames<'a> {
    #[inline(always)]
    fn definition(&self, source: &'a [u8], name: Operand) -> Option<Definition> {
        match name.short_name(source) {
            Some(short) => self.short.get(short),
            None => self.long.get(Key(name.name(source))),
        }
    }

    /// The value that `name` stands for, with the number that sticks to it, if that has been defined.
    #[inline(always)]
    pub(super) fn find(&self, source: &'a [u8], name: Operand) -> Option<Value> {
        let Definition { first, count } = self.definition(source, name)?;
        match &source[name.offset + name.len as usize..] {
            [b'#', rest @ ..] => {
                let number = leading_number(rest).filter(|number| *number < count)?;
                Some(Value::at(first.index() + number as usize))
            }
            _ => Some(first),
        }
    }

    /// Stops waiting for the definitions that `is_excused` picks by their name and the offset of their first use.
    #[cfg(feature = "driver")]
    pub(super) fn excuse(&mut self, is_excused: impl Fn(&'a [u8], usize) -> bool) {
        self.awaited.retain(|(name, _), (_, used)| !is_excused(name, used.offset));
    }

    pub(super) fn expect(&mut self, names: usize) {
        self.short.expect(names);
    }

    /// Whether no name is in scope or awaited.
    pub(super) fn are_none(&self) -> bool {
        self.mark() == (0, 0) && self.awaited.is_empty()
    }

    pub(super) fn mark(&self) -> (usize, usize) {
        (self.short.len(), self.long.len())
    }

    pub(super) fn forget_since(&mut self, (short, long): (usize, usize)) {
        self.short.truncate(short);
        self.long.truncate(long);
    }
}

impl Parser<'_> {
    /// Reads a name that is being defined, which cannot have a result number.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<Operand> {
        if self.token() != Token::Percent {
            return Err(self.expected("a value, such as `%x`"));
        }
        let len =
            u32::try_from(self.token_len()).map_err(|_| self.error("this name is too long"))?;
        let operand = Operand { offset: self.offset(), len, number: 0 };
        self.advance();
        Ok(operand)
    }

    /// Reads a name that is being used.
    #[inline]
    pub(crate) fn value_use(&mut self) -> Result<Operand> {
        let mut operand = self.value_name()?;
        if self.token() == Token::Hash && self.at_result_number(&operand) {
            operand.number = self.result_number()?;
        }
        Ok(operand)
    }

    /// Whether the `#` after `operand` belongs to it. In `%x #map` it starts an attribute.
    fn at_result_number(&self, operand: &Operand) -> bool {
        self.token_text().get(1).is_some_and(u8::is_ascii_digit)
            || self.offset() == operand.offset + operand.len as usize
    }

    fn result_number(&mut self) -> Result<u32> {
        let number =
            str::from_utf8(&self.token_text()[1..]).ok().and_then(|digits| digits.parse().ok());
        let number = number.ok_or_else(|| self.expected("the number of a result, such as `#1`"))?;
        self.advance();
        Ok(number)
    }
}

impl<'a> OpParser<'a, '_> {
    #[inline]
    pub(super) fn name_of(&self, operand: Operand) -> &'a [u8] {
        operand.name(self.source)
    }

    /// Reads the name of a value.
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand> {
        self.value_use()
    }

    /// Reads `%a, %b, …`, or nothing if no value comes next.
    ///
    /// # Errors
    /// If a comma is not followed by a value.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        self.operands_into(&mut operands)?;
        Ok(operands)
    }

    #[inline]
    pub(super) fn operands_into(&mut self, operands: &mut Vec<Operand>) -> Result {
        let mut more = self.token() == Token::Percent;
        while more {
            operands.push(self.operand()?);
            more = self.eat(Token::Comma);
        }
        Ok(())
    }

    /// The value that `operand` names, which must have the type `ty`. It may be defined later in the text.
    ///
    /// # Errors
    /// If the value has another type.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        if let Some(definition) =
            operand.short_name(self.source).and_then(|name| self.values.short.get(name))
            && operand.number == 0
            && definition.first.ty(self.ir) == ty
        {
            return Ok(definition.first);
        }
        self.resolve_any(operand, ty)
    }

    #[inline(never)]
    fn resolve_any(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let name = self.name_of(operand);
        let value = match self.values.definition(self.source, operand) {
            Some(definition) if operand.number < definition.count => {
                Value::at(definition.first.index() + operand.number as usize)
            }
            Some(definition) => return Err(self.no_such_result(operand, definition)),
            None => {
                self.note_dependence_on_place();
                self.values
                    .awaited
                    .entry((name, operand.number))
                    .or_insert_with(|| (self.ir.new_placeholder(ty), operand))
                    .0
            }
        };
        if value.ty(self.ir) == ty { Ok(value) } else { Err(self.wrong_type(operand, ty, value)) }
    }

    /// [Resolves](OpParser::resolve) each operand with the type in the same position.
    ///
    /// # Errors
    /// If the lengths differ, or a value has another type.
    pub fn resolve_all(&mut self, operands: &[Operand], types: &[Type]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(operands.len());
        self.resolve_into(operands, types, &mut values)?;
        Ok(values)
    }

    #[inline]
    pub(super) fn resolve_into(
        &mut self,
        operands: &[Operand],
        types: &[Type],
        values: &mut Vec<Value>,
    ) -> Result {
        if operands.len() != types.len() {
            return Err(self.wrong_count(operands, types));
        }
        for (operand, ty) in operands.iter().zip(types) {
            values.push(self.resolve(*operand, *ty)?);
        }
        Ok(())
    }

    /// Makes the name stand for `count` values from `first` on.
    #[inline(always)]
    pub(super) fn define(&mut self, name: Operand, first: Value, count: u32) -> Result {
        let definition = Definition { first, count };
        let earlier = match name.short_name(self.source) {
            Some(short) => self.values.short.define(short, definition),
            None => self.values.long.define(Key(self.name_of(name)), definition),
        };
        if let Some(earlier) = earlier {
            return Err(self.defined_twice(name, earlier));
        }
        if self.values.awaited.is_empty() { Ok(()) } else { self.fulfil(name, first, count) }
    }

    #[inline(never)]
    fn fulfil(&mut self, name: Operand, first: Value, count: u32) -> Result {
        for number in 0..count {
            if let Some((placeholder, used)) =
                self.values.awaited.remove(&(self.name_of(name), number))
            {
                let value = Value::at(first.index() + number as usize);
                if placeholder.ty(self.ir) != value.ty(self.ir) {
                    return Err(self.wrong_type(used, placeholder.ty(self.ir), value));
                }
                self.values.fulfilled.push((placeholder, value));
            }
        }
        Ok(())
    }

    pub(super) fn finish_values(&mut self) -> Result {
        for (placeholder, value) in self.values.fulfilled.drain(..) {
            self.ir.resolve_placeholder(placeholder, value);
        }
        self.undefined_values().next().map_or(Ok(()), Err)
    }

    /// An error for each name that was used and never defined, in the order of the text.
    pub(super) fn undefined_values(&self) -> impl Iterator<Item = Error> {
        let mut missing: Vec<_> = self.values.awaited.values().map(|(_, used)| *used).collect();
        missing.sort_unstable_by_key(|used| used.offset);
        missing.into_iter().map(|used| {
            let number = if used.number == 0 { String::new() } else { format!("#{}", used.number) };
            let name = lossy(self.name_of(used));
            self.error_at(used.offset, format!("'{name}{number}' is not defined"))
        })
    }

    #[cold]
    fn defined_twice(&self, name: Operand, earlier: Definition) -> Error {
        self.error_at(name.offset, format!("'{}' is already defined", lossy(self.name_of(name))))
            .with_note(earlier.first.location(self.ir), "the earlier definition is here")
    }

    #[cold]
    pub(super) fn wrong_count(&self, operands: &[Operand], types: &[Type]) -> Error {
        let (values, types) =
            (wording::count(operands.len(), "operand"), wording::count(types.len(), "type"));
        let message = format!("expected one type for each operand, found {values} and {types}");
        match operands.first() {
            Some(first) => self.error_at(first.offset, message),
            None => Error::message(message),
        }
    }

    #[cold]
    fn no_such_result(&self, operand: Operand, definition: Definition) -> Error {
        let (name, count) =
            (lossy(self.name_of(operand)), wording::count(definition.count as usize, "value"));
        self.error_at(
            operand.offset,
            format!("'{name}' stands for {count}, so there is no #{}", operand.number),
        )
    }

    #[cold]
    fn wrong_type(&self, operand: Operand, wanted: Type, value: Value) -> Error {
        let (ctx, name) = (self.ir.ctx(), self.name_of(operand));
        let (wanted, found) = (wanted.display(ctx), value.ty(self.ir).display(ctx));
        let error = self.error_at(
            operand.offset,
            format!("expected '{}' to be '{wanted}', but it is '{found}'", lossy(name)),
        );
        match self.values.awaited.get(&(name, operand.number)) {
            Some((_, earlier)) => {
                error.with_note(self.location_at(earlier.offset), "it was first used here")
            }
            None => error.with_note(value.location(self.ir), "it is defined here"),
        }
    }
}
