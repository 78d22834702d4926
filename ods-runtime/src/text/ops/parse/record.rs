//! What a reading that [recovers](super::recovery) from errors finds out about a text. All places are offsets.

use std::ops::Range;

use foldhash::HashSet;

use crate::text::lexer::Lexer;
use crate::{Context, Error, Ir, OpDef, OpId, Parser, Token, Value};

/// A text that was read as far as it can be.
#[derive(Default)]
pub(crate) struct Record {
    /// What could be made, unless it must not be looked at. Its ops are located where they stand in the text.
    pub(crate) module: Option<OpId>,
    /// The ops that lack something which could not be read.
    pub(super) incomplete: HashSet<OpId>,
    /// In the order in which they were found.
    pub(crate) errors: Vec<Error>,
    /// In the order of their starts.
    pub(crate) ops: Vec<OpText>,
    /// In the order of their starts. The first is the whole text.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) next: Next,
    /// Whether the reading gave up before the end.
    pub(crate) is_cut_short: bool,
}

/// What would have been taken, had the text gone on.
#[derive(Default)]
pub(crate) struct Next {
    pub(crate) keywords: Vec<String>,
    pub(crate) is_type: bool,
}

impl Next {
    /// For a parser that has met the end of its text, perhaps with an error.
    pub(crate) fn of(parser: &Parser<'_>, error: Option<&Error>) -> Self {
        let keywords = parser.missed_keywords.as_ref().map(|missed| missed.take());
        let is_type =
            error.is_some_and(|error| error.diagnostic().message.starts_with("expected a type"));
        Self { keywords: keywords.unwrap_or_default(), is_type }
    }
}

/// Where an op stands, whether or not it could be read.
pub(crate) struct OpText {
    /// From its first token to the first after it.
    pub(crate) span: Range<usize>,
    /// The token in the place of its name.
    pub(crate) name: Range<usize>,
    pub(crate) scope: usize,
    pub(crate) definition: Option<&'static OpDef>,
    pub(crate) op: Option<OpId>,
}

/// A region, or the whole text.
pub(crate) struct Scope {
    /// From its first token to its `}`.
    pub(crate) span: Range<usize>,
    /// The position of its op in [`Record::ops`].
    pub(crate) owner: Option<usize>,
    pub(crate) default_dialect: &'static str,
}

/// The name of values, of a block or of an alias, where it is given.
pub(crate) struct Definition {
    /// With its sigil.
    pub(crate) name: Range<usize>,
    pub(crate) scope: usize,
    /// Where the op that has these results ends. For other names it is their own end.
    pub(crate) complete_at: usize,
    /// The first of the values and their number, if they were made.
    pub(crate) values: Option<(Value, u32)>,
}

impl Record {
    /// Verifies all that no error has touched, and emits the faults.
    pub(crate) fn verify(&mut self, ir: &Ir) {
        if let Some(module) = self.module {
            crate::verify::verify_whole_parts(module, ir, std::mem::take(&mut self.incomplete));
        }
    }

    /// `scope` and those around it, innermost first.
    pub(crate) fn outwards(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| Some(self.ops[self.scopes[scope].owner?].scope))
    }

    /// The innermost scope at `offset`.
    pub(crate) fn scope_at(&self, offset: usize) -> usize {
        let started = self.scopes.partition_point(|scope| scope.span.start <= offset);
        let mut around = self.outwards(started.saturating_sub(1));
        around.find(|&scope| offset <= self.scopes[scope].span.end).unwrap_or(0)
    }
}

/// The registered op that `token` names, where that is the default dialect.
pub(super) fn op_named(ctx: &Context, token: &[u8], dialect: &str) -> Option<&'static OpDef> {
    let name = str::from_utf8(token).ok()?;
    match name.strip_prefix('"') {
        Some(quoted) => ctx.op_kind(quoted.strip_suffix('"')?).definition(),
        None if name.contains('.') => ctx.op_kind(name).definition(),
        None => ctx.op_kind(&format!("{dialect}.{name}")).definition(),
    }
}

/// The tokens of `text`, each with its place.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = (Token, Range<usize>)> {
    tokens_from(Lexer::new(text))
}

/// The token of `lexer` and those after it.
pub(super) fn tokens_from(mut lexer: Lexer<'_>) -> impl Iterator<Item = (Token, Range<usize>)> {
    std::iter::from_fn(move || {
        let token = (lexer.token != Token::Eof).then_some((lexer.token, lexer.start..lexer.end));
        lexer.advance();
        token
    })
}
