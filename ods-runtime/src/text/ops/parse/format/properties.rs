//! Reads `prop-list`.

use super::FormatParser;
use crate::define::op::Presence;
use crate::support::wording;
use crate::{Attribute, Result, Token};

/// What follows a key in `prop-list`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    /// `= value`.
    Value,
    /// Nothing, if the flag is set.
    Flag,
}

impl FormatParser<'_, '_, '_> {
    /// Reads `prop-list`, which has these slots. It takes the dictionary of `prop-dict` too.
    pub fn prop_list(&mut self, members: &[(usize, Member)]) {
        self.step(|this| {
            let (offset, mut missing) = (this.parser.offset(), members.to_vec());
            if this.parser.eat(Token::Less) {
                match this.parser.token() {
                    Token::LBrace => this.listed_dictionary(&mut missing)?,
                    Token::Greater => {}
                    _ => this.listed_members(&mut missing)?,
                }
                this.parser.expect(Token::Greater)?;
            }
            // The verifier misses an attribute, but a property would pass for its zero.
            let mut left_out = missing.iter().map(|&(slot, _)| &this.definition.attrs[slot]);
            let required = left_out.find(|attr| {
                attr.is_property
                    && matches!(attr.presence, Presence::Required)
                    && !attr.rule.defaults_to_zero
            });
            required.map_or(Ok(()), |attr| {
                let message =
                    format!("the property '{0}' is missing; write `<{0} = ...>`", attr.name);
                Err(this.parser.error_at(offset, message))
            })
        });
    }

    fn listed_dictionary(&mut self, missing: &mut Vec<(usize, Member)>) -> Result {
        let (offset, mut entries) = (self.parser.offset(), Vec::new());
        self.parser.property_entries(&mut entries)?;
        let is_elsewhere = |slot: &usize| missing.iter().all(|(member, _)| member != slot);
        let shown: Vec<_> = (0..self.definition.attrs.len()).filter(is_elsewhere).collect();
        let outcome = self.set_properties(&shown, &entries);
        let slots = &self.op.kind().slots;
        missing.retain(|&(slot, _)| entries.iter().all(|(name, _)| *name != slots[slot].name));
        self.parser.located(offset, outcome)
    }

    fn listed_members(&mut self, missing: &mut Vec<(usize, Member)>) -> Result {
        let attrs = self.definition.attrs;
        loop {
            let key = match self.parser.token() {
                Token::String => self.parser.peek_string(),
                _ => self.parser.token_text().into(),
            };
            let Some(found) =
                missing.iter().position(|&(slot, _)| attrs[slot].name.as_bytes() == &*key)
            else {
                let names = missing.iter().map(|&(slot, _)| format!("`{}`", attrs[slot].name));
                let choices =
                    if missing.is_empty() { "`>`".to_owned() } else { wording::list(names, "or") };
                return Err(self.parser.expected(&choices));
            };
            self.parser.advance();
            let ((slot, member), offset) = (missing.remove(found), self.parser.offset());
            let value = self.listed_value(slot, member)?;
            self.accept_attr(slot, value, offset)?;
            if missing.is_empty() || !self.parser.eat(Token::Comma) {
                return Ok(());
            }
        }
    }

    fn listed_value(&mut self, slot: usize, member: Member) -> Result<Attribute> {
        if member == Member::Flag && self.parser.token() != Token::Equal {
            return Ok(Attribute::UNIT);
        }
        self.parser.expect(Token::Equal)?;
        (self.definition.attrs[slot].rule.parse)(self.parser)
    }
}
