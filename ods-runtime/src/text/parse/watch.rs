//! Tells whether what was read followed from its text alone, so that the same text need not be read again.

use super::Parser;

/// What a parser had done when it started to watch.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    expansion_left: u64,
    deferred_locations: usize,
    distinct_attributes: u64,
}

impl Parser<'_> {
    pub(crate) fn start_watching(&self) -> Progress {
        self.looked_from.set(0);
        Progress {
            expansion_left: self.expansion_left,
            deferred_locations: self.definitions.deferred.len(),
            distinct_attributes: self.ctx.uniquer.serials(),
        }
    }

    /// Notes that whoever is reading has learned where the text stands, or something else that is not in it.
    #[inline]
    pub(crate) fn note_dependence_on_place(&self) {
        self.looked_from.set(usize::MAX);
    }

    /// Notes that whoever is reading looks past the token at `offset`.
    #[inline]
    pub(super) fn note_look_past(&self, offset: usize) {
        self.looked_from.set(self.looked_from.get().max(offset));
    }

    /// If the text since `before` and the next token will always be read in the same way, how much of the limit on
    /// expansion that takes.
    pub(crate) fn expansion_of_plain_text(&self, before: Progress) -> Option<u64> {
        let is_plain = self.looked_from.get() < self.offset()
            && self.definitions.deferred.len() == before.deferred_locations
            && self.ctx.uniquer.serials() == before.distinct_attributes
            // A name in carried text changes its meaning when an alias of that name is defined.
            && self.definitions.unbound.is_empty();
        before.expansion_left.checked_sub(self.expansion_left).filter(|_| is_plain)
    }

    /// Steps past the line feed at `end`, over text that takes `expansion`, unless that might pass a limit.
    #[inline(always)]
    pub(crate) fn skip_line(&mut self, end: usize, expansion: u64) -> Option<()> {
        self.expansion_left =
            self.expansion_left.checked_sub(expansion).filter(|_| self.depth == 0)?;
        self.lexer.advance_to_next_line(end);
        Some(())
    }
}
