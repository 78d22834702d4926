//! One op: its results, its name, and its generic or custom form.

use super::stencil::Manner;
use super::{Located, OpParser, Operand, format, lossy};
use crate::ir::Id;
use crate::support::wording;
use crate::text::Key;
use crate::verify::check_unregistered;
use crate::{
    Attribute, Diagnostic, Error, Ir, Location, Name, OpId, OpKind, OpState, Result, Severity,
    Token, Value,
};

pub(super) struct ResultName {
    name: Operand,
    count: u32,
}

impl<'c> OpParser<'_, 'c> {
    pub(super) fn op(&mut self) -> Result<OpId> {
        let (start, outer_names) = (self.offset(), self.result_names.len());
        // Most ops have one result and a stencil, which needs no token for their name.
        let only = Operand::between(start, self.token_range().end)
            .filter(|_| self.token() == Token::Percent && self.glance_past_equal());
        if self.token() == Token::Percent {
            self.result_list()?;
        }
        let location = self.location_in_line(self.offset());
        let is_name = matches!(self.token(), Token::Keyword | Token::String);
        let op = match if is_name { self.op_from_stencil(location) } else { None } {
            Some(Ok(op)) => op,
            Some(Err(error)) => return Err(error.or_at(location)),
            None => self.op_by_tokens(location, start).map_err(|error| error.or_at(location))?,
        };
        if self.token() == Token::Keyword {
            let trailing = self.trailing_location()?;
            self.locate(Located::Op(op), trailing);
        }
        match (only, op.results(self.ir)) {
            (Some(name), &[result]) => self.define(name, result, 1)?,
            (None, _) if self.result_names.len() == outer_names => {}
            _ => {
                self.result_names.extend(only.map(|name| ResultName { name, count: 1 }));
                self.bind_results(op, start, outer_names)?;
            }
        }
        Ok(op)
    }

    /// Reads an op from its name on. Its text has begun at `start`.
    #[inline(never)]
    fn op_by_tokens(&mut self, location: Location, start: usize) -> Result<OpId> {
        self.end_glance();
        match self.token() {
            Token::Keyword => self.custom_op(location),
            Token::String => self.generic_op(location),
            Token::Eof if self.depth > 0 && self.offset() == start => {
                Err(self.expected("an op or `}`"))
            }
            _ => Err(self.expected("the name of an op")),
        }
    }

    /// Reads `%a, %b:2 =`.
    #[inline(never)]
    fn result_list(&mut self) -> Result {
        loop {
            let (name, mut count) = (self.value_name()?, 1);
            if self.eat(Token::Colon) {
                if self.token() != Token::Integer {
                    return Err(self.expected("the number of results"));
                }
                count = self.integer()?;
                if count == 0 {
                    return Err(
                        self.error_at(name.offset, "a name must stand for at least one result")
                    );
                }
            }
            self.result_names.push(ResultName { name, count });
            if !self.eat(Token::Comma) {
                return self.expect(Token::Equal);
            }
        }
    }

    #[inline(never)]
    fn bind_results(&mut self, op: OpId, start: usize, first_name: usize) -> Result {
        let named: usize =
            self.result_names[first_name..].iter().map(|name| name.count as usize).sum();
        let results = op.results(self.ir);
        if named != results.len() {
            let (name, has) = (op.name(self.ir), wording::count(results.len(), "result"));
            return Err(self.error_at(
                start,
                format!("'{name}' has {has}, but the names before `=` stand for {named}"),
            ));
        }
        let mut next = results[0].index();
        for index in first_name..self.result_names.len() {
            let ResultName { name, count } = self.result_names[index];
            self.define(name, Value::at(next), count)?;
            next += count as usize;
        }
        self.result_names.truncate(first_name);
        Ok(())
    }

    #[inline]
    fn custom_kind(&mut self) -> Result<&'c OpKind> {
        match self.kinds.get(&Key(self.token_text())) {
            Some(kind) => Ok(kind),
            None => self.short_or_new_kind(),
        }
    }

    #[inline(never)]
    fn short_or_new_kind(&mut self) -> Result<&'c OpKind> {
        let spelling = Key(self.token_text());
        let short = (self.default_dialect.as_ptr().addr(), spelling);
        if let Some(kind) = self.short_kinds.get(&short) {
            return Ok(kind);
        }
        let (ctx, written) = (self.ir.ctx(), lossy(spelling.0));
        let is_short = !written.contains('.');
        let kind = if is_short {
            ctx.op_kind(&format!("{}.{written}", self.default_dialect))
        } else {
            ctx.op_kind(&written)
        };
        match kind.definition() {
            None => return Err(self.unknown_op(kind, &written)),
            Some(definition) if definition.parse.is_none() && definition.parse_format.is_none() => {
                return Err(self.error(format!(
                    "'{0}' has no custom form; write it as \"{0}\"(…) : (…) -> (…)",
                    kind.name()
                )));
            }
            Some(definition) if let Some(stub) = definition.unwritten => {
                return Err(self.error(format!(
                    "the custom form of '{0}' needs `{stub}`, which is not written yet; \
                     until it is, write the op as \"{0}\"(…) : (…) -> (…)",
                    kind.name()
                )));
            }
            Some(_) if is_short => self.short_kinds.insert(short, kind),
            Some(_) => self.kinds.insert(spelling, kind),
        };
        Ok(kind)
    }

    #[cold]
    fn unknown_op(&self, kind: &OpKind, written: &str) -> Error {
        let ctx = self.ir.ctx();
        let names = || ctx.dialects().flat_map(|dialect| dialect.ops).map(|op| op.name);
        let hint = match names()
            .find(|name| name.split_once('.').is_some_and(|(_, short)| short == written))
        {
            Some(full) => format!("; did you mean '{full}'?"),
            None => wording::suggestion(kind.name(), names()),
        };
        match written.split_once('.') {
            Some((prefix, _)) if kind.dialect().is_none() && hint.is_empty() => self.error(format!(
                "unknown op '{written}': the dialect '{prefix}' is not registered, so its ops can \
                 only be read in generic form"
            )),
            _ => self.error(format!("unknown op '{written}'{hint}")),
        }
    }

    #[inline(never)]
    fn custom_op(&mut self, location: Location) -> Result<OpId> {
        let (name, kind) = (self.token_range(), self.custom_kind()?);
        let definition = kind.definition().expect("only registered ops have a custom form");
        self.advance();
        let mut state = self.ir.op_state(kind, location);
        let outer = std::mem::replace(&mut self.default_dialect, definition.default_dialect);
        let outer_finishers = self.finishers.len();
        let pending = match (definition.parse_format, definition.parse) {
            (Some(parse), _) => format::run(self, &mut state, definition, parse)?,
            (None, parse) => parse
                .map_or(Ok(()), |parse| parse(self, &mut state))
                .map(|()| format::Pending::default())?,
        };
        self.default_dialect = outer;
        let op = self.ir.create(state);
        let has_finishers = self.finishers.len() > outer_finishers;
        if has_finishers {
            self.finishers.drain(outer_finishers..).try_for_each(|finish| finish(op, self.ir))?;
        }
        let (format::Pending { infers, has_directive, .. }, is_short) =
            (&pending, name.len() != kind.name().len());
        let is_plain =
            definition.parse_format.is_some() && !has_finishers && pending.lengths.is_empty();
        self.keep_stencil(
            op,
            name.start,
            is_plain.then_some(Manner { is_short, infers: *infers, has_directive: *has_directive }),
        );
        if pending.infers {
            self.ir.infer_results(op)?;
        }
        if !pending.lengths.is_empty() {
            crate::verify::verify_written_lengths(op, self.ir, definition, &pending.lengths)?;
        }
        Ok(op)
    }

    /// Has `finish` called on the op that is being read, once that is made and before it is verified. It adds what
    /// the text implies, such as a region that follows from the op's types. An operand may not be defined yet, but has
    /// its type.
    pub fn when_made(&mut self, finish: impl FnOnce(OpId, &mut Ir<'c>) -> Result + Send + 'static) {
        self.finishers.push(Box::new(finish));
    }

    fn generic_kind(&mut self) -> Result<&'c OpKind> {
        let spelling = Key(self.token_text());
        if let Some(&kind) = self.kinds.get(&spelling) {
            self.advance();
            return Ok(kind);
        }
        let name = self.string()?;
        if name.is_empty() || name.contains(&0) {
            return Err(Error::message(
                "the name of an op can neither be empty nor hold a zero byte",
            ));
        }
        let kind = self.ir.ctx().op_kind_named(Name::from_bytes(self.ir.ctx(), &name));
        if kind.definition().is_none() {
            check_unregistered(self.ir, kind)?;
        }
        self.kinds.insert(spelling, kind);
        Ok(kind)
    }

    /// Reads `"name"(operands)[successors] <properties> (regions) {attributes} : type`.
    #[inline(never)]
    fn generic_op(&mut self, location: Location) -> Result<OpId> {
        let (start, kind) = (self.offset(), self.generic_kind()?);
        let mut state = self.ir.op_state(kind, location);
        let mut draft = self.take_draft();
        self.expect(Token::LParen)?;
        self.operands_into(&mut draft.operands)?;
        self.expect(Token::RParen)?;
        if self.token() == Token::LSquare {
            if kind.definition().is_some()
                && !kind.flags.contains(crate::define::traits::Flags::TERMINATOR)
            {
                return Err(self.error(format!(
                    "'{}' is not a terminator, so it cannot have successors",
                    kind.name()
                )));
            }
            self.advance();
            state.successors.push(self.successor()?);
            while self.eat(Token::Comma) {
                state.successors.push(self.successor()?);
            }
            self.expect(Token::RSquare)?;
        }
        if self.eat(Token::Less) {
            self.generic_properties(&mut state, &mut draft.entries)?;
            self.expect(Token::Greater)?;
        }
        if self.eat(Token::LParen) {
            state.regions.push(self.region(&[])?);
            while self.eat(Token::Comma) {
                state.regions.push(self.region(&[])?);
            }
            self.expect(Token::RParen)?;
        }
        if self.token() == Token::LBrace {
            self.attribute_entries(&mut state, &mut draft.entries, true)?;
        }
        self.expect(Token::Colon)?;
        self.signature_into(&mut draft.types, &mut state.result_types)?;
        self.resolve_into(&draft.operands, &draft.types, &mut state.operands)?;
        self.spare_drafts.push(draft);
        let op = self.ir.create(state);
        self.keep_stencil(op, start, Some(Manner::default()));
        Ok(op)
    }

    fn generic_properties(
        &mut self,
        op: &mut OpState,
        entries: &mut Vec<(Name, Attribute)>,
    ) -> Result {
        let (ctx, kind) = (self.ir.ctx(), op.kind());
        if kind.definition().is_none() {
            op.slots[0] = Some(self.attribute()?);
            return Ok(());
        }
        if kind.slots.is_empty() {
            return Err(self.error(format!("'{}' has no properties", kind.name())));
        }
        self.property_entries(entries)?;
        for &(name, value) in &*entries {
            match kind.slot_for_entry(ctx, name, true) {
                Some(slot) => op.slots[slot] = Some(value),
                // MLIR drops it too, but says nothing.
                None => {
                    self.note_dependence_on_place();
                    ctx.emit(Diagnostic::new(
                        Severity::Warning,
                        op.location(),
                        format!(
                            "'{}' has no property '{}', so it is dropped",
                            kind.name(),
                            name.as_str(ctx)
                        ),
                    ))
                }
            }
        }
        Ok(())
    }

    /// Reads what stands between the angle brackets of `<{…}>`.
    pub(super) fn property_entries(&mut self, entries: &mut Vec<(Name, Attribute)>) -> Result {
        entries.clear();
        if self.token() == Token::LBrace {
            return self.dictionary_entries(entries);
        }
        let offset = self.offset();
        let dictionary = self.attribute()?.as_dictionary(self.ir.ctx());
        entries.extend_from_slice(
            dictionary
                .ok_or_else(|| self.error_at(offset, "expected a dictionary of properties"))?,
        );
        Ok(())
    }

    /// Reads `{…}` into `op`. An inherent attribute that `op` has already is an error, unless `op`'s wins.
    fn attribute_entries(
        &mut self,
        op: &mut OpState,
        entries: &mut Vec<(Name, Attribute)>,
        op_wins: bool,
    ) -> Result {
        let offset = self.offset();
        entries.clear();
        self.dictionary_entries(entries)?;
        self.add_attributes(op, entries, op_wins)
            .map_err(|error| error.or_at(self.location_at(offset)))
    }

    pub(super) fn add_attributes(
        &self,
        op: &mut OpState,
        entries: &[(Name, Attribute)],
        op_wins: bool,
    ) -> Result {
        let (ctx, earlier) = (self.ir.ctx(), op.discardable.len());
        for &(name, value) in entries {
            let is_new = match op.kind().slot_for_entry(ctx, name, false) {
                Some(slot) => *op.slots[slot].get_or_insert(value) == value || op_wins,
                None => {
                    op.discardable.push((name, value));
                    op.discardable[..earlier].iter().all(|(other, _)| *other != name)
                }
            };
            if !is_new {
                return Err(Error::message(format!(
                    "the attribute '{}' is given twice",
                    name.as_str(ctx)
                )));
            }
        }
        Ok(())
    }

    /// Reads the attributes of `op` from `{…}`, if a brace comes next.
    ///
    /// # Errors
    /// If the dictionary is malformed, or names an attribute that `op` already has with another value.
    #[inline]
    pub fn attr_dict(&mut self, op: &mut OpState) -> Result {
        if self.token() == Token::LBrace {
            self.attribute_entries(op, &mut Vec::new(), false)
        } else {
            Ok(())
        }
    }

    /// Reads the attributes of `op` from `attributes {…}`, if that keyword comes next.
    ///
    /// # Errors
    /// As [`OpParser::attr_dict`].
    #[inline]
    pub fn attr_dict_with_keyword(&mut self, op: &mut OpState) -> Result {
        if self.eat_keyword("attributes") {
            self.attribute_entries(op, &mut Vec::new(), false)
        } else {
            Ok(())
        }
    }
}
