//! Writes carried text, with this file's names for what it mentions.

use super::Printer;
use crate::text::carried::{Mention, mentions};
use crate::values::dialect_value::Stored;
use crate::{Attribute, Context, Name, Parser, Source};

impl<'a> Printer<'a> {
    /// A printer whose text is to be carried, and so has the context's names for distinct attributes and resources.
    pub(in crate::text) fn for_carried_text(ctx: &'a Context) -> Self {
        Self { is_for_carrying: true, ..Self::new(ctx) }
    }

    /// The text of a dialect's value, with all that it carries. The types and attributes inside it may be left out, or
    /// a deep value would be written once for each of its levels.
    pub(crate) fn own_text(ctx: &'a Context, item: &dyn Stored) -> Vec<u8> {
        // Enough for the parameters that are held by value, whose text is a few times their size.
        let mut printer = Self { limit: 1024 + 16 * item.size(), ..Self::for_carried_text(ctx) };
        item.print(&mut printer);
        printer.out
    }

    /// Spells nothing more once `bytes` further bytes are written.
    pub(in crate::text) fn stop_after(&mut self, bytes: u64) {
        self.limit = self.out.len().saturating_add(usize::try_from(bytes).unwrap_or(usize::MAX));
    }

    /// Writes the number in this file of the distinct attribute that is `serial` in the context.
    pub(super) fn distinct_id(&mut self, serial: u64) {
        let next = self.first_distinct + self.distinct.len() as u64;
        let id = if self.is_for_carrying {
            serial
        } else {
            *self.distinct.entry(serial).or_insert(next)
        };
        self.unsigned(id);
    }

    /// Writes text that [`Parser::verbatim`] gave, or that of an unregistered type or attribute.
    pub(crate) fn carried(&mut self, text: &[u8]) {
        let mut copied = 0;
        for (at, mention) in if self.is_for_carrying { Vec::new() } else { mentions(text) } {
            self.out.extend_from_slice(&text[copied..at.start]);
            copied = self.mention(mention, &text[at.clone()]).map_or(at.start, |()| at.end);
        }
        self.out.extend_from_slice(&text[copied..]);
    }

    /// Writes what stands for `spelling` in this file, unless that is `spelling` itself.
    fn mention(&mut self, mention: Mention, spelling: &[u8]) -> Option<()> {
        let (ctx, spelling) = (self.ctx, std::str::from_utf8(spelling).ok()?);
        match mention {
            Mention::Alias(_) => return None,
            Mention::Distinct => self.distinct_id(spelling.parse().ok()?),
            Mention::Resource => {
                let key = Parser::new(ctx, Source::new("-", spelling)).keyword_or_string().ok()?;
                self.resource(ctx.uniquer.carried.resource(Name::from_bytes(ctx, &key))?);
            }
            // MLIR can read this only through an alias.
            Mention::Inequalities => self.attribute(Attribute::parse(ctx, spelling).ok()?),
        }
        Some(())
    }
}
