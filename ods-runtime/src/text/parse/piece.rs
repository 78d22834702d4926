//! A parser for a piece of a file that another is reading. It guesses that its piece depends on nothing before it but
//! the aliases, and gives up where that may be wrong.

use foldhash::HashMap;

use super::Parser;
use super::file::Aliased;
use crate::text::lexer::Lexer;
use crate::{Error, Result, Source};

/// What the parsers of pieces get from that of the file.
pub(crate) struct Heritage<'a> {
    source: &'a [u8],
    name: &'a str,
    first_line: u32,
    aliases: HashMap<&'a [u8], Aliased>,
    depth: u32,
    /// What each piece may expand to.
    expansion: u64,
}

impl<'a> Heritage<'a> {
    pub(crate) fn source(&self) -> Source<'a> {
        Source { name: self.name, text: self.source, first_line: self.first_line }
    }

    pub(crate) fn alias_count(&self) -> usize {
        self.aliases.len()
    }
}

/// Where a piece has ended, and what the parser of the file must learn from it.
pub(crate) struct Legacy {
    end: Lexer<'static>,
    expansion: u64,
    /// The length and the offset of each name.
    deferred: Vec<(usize, usize)>,
}

impl<'a> Parser<'a> {
    pub(crate) fn heritage(&self) -> Heritage<'a> {
        Heritage {
            source: self.source,
            name: self.file.as_str(self.ctx),
            first_line: self.first_line,
            aliases: self.definitions.aliases.clone(),
            depth: self.depth,
            expansion: self.expansion_left / 2,
        }
    }

    /// Makes this the parser of a piece that starts at the token of `lexer`.
    pub(crate) fn start_piece(&mut self, heritage: &Heritage<'a>, lexer: Lexer<'a>) {
        if !std::mem::replace(&mut self.is_guessing, true) {
            self.definitions.aliases.clone_from(&heritage.aliases);
        }
        (self.lexer, self.depth, self.expansion_left) = (lexer, heritage.depth, heritage.expansion);
    }

    /// It is `None` if the piece has used a number or a name that stands for the same in the whole file.
    pub(crate) fn end_piece(&mut self, heritage: &Heritage<'a>) -> Option<Legacy> {
        (self.definitions.distinct.is_empty() && self.definitions.resources.is_empty()).then(|| {
            Legacy {
                end: self.lexer.over(&[]),
                expansion: heritage.expansion - self.expansion_left,
                deferred: self
                    .definitions
                    .deferred
                    .drain(..)
                    .map(|(name, offset)| (name.len(), offset))
                    .collect(),
            }
        })
    }

    /// Steps over a piece, unless reading it here might have passed the limit on expansion. It returns what is added
    /// to the numbers of its deferred locations.
    pub(crate) fn pass_piece(&mut self, heritage: &Heritage<'a>, legacy: Legacy) -> Option<usize> {
        (self.expansion_left >= heritage.expansion).then(|| {
            let earlier = self.definitions.deferred.len();
            let named = |(length, offset)| (&self.source[offset..offset + length], offset);
            self.definitions.deferred.extend(legacy.deferred.into_iter().map(named));
            (self.lexer, self.expansion_left) =
                (legacy.end.over(self.source), self.expansion_left - legacy.expansion);
            earlier
        })
    }

    /// Ends the guess, before something is done to the context that depends on the order of the text.
    pub(super) fn require_certainty(&self) -> Result {
        if self.is_guessing {
            Err(Error::message("this is to be read in its turn"))
        } else {
            Ok(())
        }
    }
}
