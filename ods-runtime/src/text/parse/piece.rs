//! A parser for a piece of a file that another is reading. It gives up where it would be the first to say what a
//! name stands for, since that depends on the order of the text.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::Parser;
use super::file::{Aliased, FileNames};
use crate::text::lexer::Lexer;
use crate::values::uniquer::lock;
use crate::{Error, Result, Source};

/// What the parsers of pieces get from that of the file.
pub(crate) struct Heritage<'a> {
    source: Source<'a>,
    aliases: HashMap<&'a [u8], Aliased>,
    /// Those of the file's parser, which takes them back whenever it reads.
    names: Arc<Mutex<FileNames>>,
    depth: u32,
    /// What each piece may expand to.
    expansion: u64,
}

impl<'a> Heritage<'a> {
    pub(crate) fn source(&self) -> Source<'a> {
        self.source
    }

    pub(crate) fn alias_count(&self) -> usize {
        self.aliases.len()
    }

    /// Lets the parser of the file `read` in its turn.
    pub(crate) fn in_turn<P: std::ops::DerefMut<Target = Parser<'a>>, T>(
        &self,
        parser: &mut P,
        read: impl FnOnce(&mut P) -> T,
    ) -> T {
        let mut names = lock(&self.names);
        std::mem::swap(&mut *names, &mut parser.definitions.names);
        let outcome = read(parser);
        std::mem::swap(&mut *names, &mut parser.definitions.names);
        outcome
    }
}

/// Where a piece has ended, and what the parser of the file must learn from it.
pub(crate) struct Legacy {
    end: Lexer<'static>,
    expansion: u64,
    /// The length and the offset of each name of a location that is defined later.
    deferred: Vec<(usize, usize)>,
}

impl<'a> Parser<'a> {
    /// Until [`Parser::take_back`], this parser reads only [`Heritage::in_turn`].
    pub(crate) fn bequeath(&mut self) -> Heritage<'a> {
        Heritage {
            source: Source {
                name: self.file.as_str(self.ctx),
                text: self.source,
                first_line: self.first_line,
            },
            aliases: self.definitions.aliases.clone(),
            names: Arc::new(Mutex::new(std::mem::take(&mut self.definitions.names))),
            depth: self.depth,
            expansion: self.expansion_left / 2,
        }
    }

    pub(crate) fn take_back(&mut self, heritage: &Heritage<'a>) {
        self.definitions.names = std::mem::take(&mut lock(&heritage.names));
    }

    /// Makes this the parser of a piece that starts at the token of `lexer`.
    pub(crate) fn start_piece(&mut self, heritage: &Heritage<'a>, lexer: Lexer<'a>) {
        if self.names_of_file.replace(heritage.names.clone()).is_none() {
            self.definitions.aliases.clone_from(&heritage.aliases);
        }
        self.definitions.deferred.clear();
        (self.lexer, self.depth, self.expansion_left) = (lexer, heritage.depth, heritage.expansion);
    }

    pub(crate) fn end_piece(&self, heritage: &Heritage<'a>) -> Legacy {
        Legacy {
            end: self.lexer.over(&[]),
            expansion: heritage.expansion - self.expansion_left,
            deferred: self
                .definitions
                .deferred
                .iter()
                .map(|(name, offset)| (name.len(), *offset))
                .collect(),
        }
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

    /// In a piece, lets `copy` bring what the text before has settled into this parser's names, and gives up if it
    /// finds nothing.
    pub(super) fn inherit(
        &mut self,
        copy: impl FnOnce(&FileNames, &mut FileNames) -> Option<()>,
    ) -> Result {
        let Some(settled) = &self.names_of_file else { return Ok(()) };
        copy(&lock(settled), &mut self.definitions.names)
            .ok_or_else(|| Error::message("this is to be read in its turn"))
    }
}
