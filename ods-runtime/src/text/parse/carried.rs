//! Makes carried text independent of the file that it is in.

use std::borrow::Cow;
use std::ops::Range;

use super::file::Aliased;
use super::numbers::magnitude;
use super::{Parser, unquote};
use crate::text::carried::{Mention, Place, mentions};
use crate::{Name, Printer, Result};

impl<'a> Parser<'a> {
    /// The text in `range`, with its aliases written out, and the context's names for what else it mentions.
    pub(super) fn carried(&mut self, range: Range<usize>) -> Result<Cow<'a, [u8]>> {
        let (ctx, text) = (self.ctx, &self.source[range.clone()]);
        let found = mentions(text);
        if found.is_empty() {
            return Ok(text.into());
        }
        let (mut printer, mut copied) = (Printer::for_carried_text(ctx), 0);
        for (at, mention) in found {
            printer.out.extend_from_slice(&text[copied..at.start]);
            copied = at.end;
            let (offset, spelling) = (range.start + at.start, &text[at]);
            match mention {
                Mention::Alias(place) => self.write_out(spelling, offset, place, &mut printer)?,
                Mention::Distinct => match magnitude(spelling) {
                    Some(id) => printer.unsigned(self.distinct_entry(id)?.serial),
                    None => printer.out.extend_from_slice(spelling),
                },
                Mention::Resource => {
                    let key = if spelling[0] == b'"' { unquote(spelling) } else { spelling.into() };
                    printer.resource(self.resource_named(Name::from_bytes(ctx, &key))?);
                }
                Mention::Inequalities => {
                    ctx.uniquer.note_aliasable();
                    printer.out.extend_from_slice(spelling);
                }
            }
        }
        printer.out.extend_from_slice(&text[copied..]);
        Ok(printer.finish().into())
    }

    /// Writes what the alias `name` stands for. If there is none, the name may be the dialect's own syntax, and stays.
    fn write_out(
        &mut self,
        name: &'a [u8],
        offset: usize,
        place: Place,
        printer: &mut Printer,
    ) -> Result {
        let (ctx, start) = (self.ctx, printer.out.len());
        let Some(&value) = self.definitions.aliases.get(name) else {
            // An alias of this name may be defined between the pieces of the file.
            self.inherit(|_, _| None)?;
            ctx.uniquer.carried.note_unbound(name);
            self.definitions.unbound.entry(name).or_insert(offset);
            printer.out.extend_from_slice(name);
            return Ok(());
        };
        printer.stop_after(self.expansion_left);
        match value {
            Aliased::Type(ty) if place == Place::AfterArrow && ty.as_function(ctx).is_some() => {
                printer.wrapped("(", ")", |printer| printer.ty(ty))
            }
            Aliased::Type(ty) => printer.ty(ty),
            Aliased::Attribute(attribute) => match attribute.as_location(ctx) {
                Some(location) if place == Place::InLocation => printer.spell_location(location),
                _ => printer.attribute(attribute),
            },
        }
        self.expand(offset, (printer.out.len() - start) as u64)
    }
}
