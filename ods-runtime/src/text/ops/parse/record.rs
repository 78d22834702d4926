//! What a reading that [recovers](super::recovery) from errors finds out about a text. All places are offsets.

use std::ops::Range;

use foldhash::HashSet;

use crate::text::lexer::Lexer;
use crate::{Context, Error, Ir, OpDef, OpId, Token, Value};

/// A text that was read as far as it can be.
#[derive(Default)]
pub(crate) struct Record {
    /// What could be made, unless it must not be looked at. Its ops are located where they stand in the text.
    pub(super) module: Option<OpId>,
    /// The ops that lack something which could not be read.
    pub(super) incomplete: HashSet<OpId>,
    /// In the order in which they were found.
    pub(crate) errors: Vec<Error>,
    /// In the order of their starts.
    pub(crate) ops: Vec<OpText>,
    /// In the order of their starts. The first is the whole text.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) definitions: Vec<Definition>,
    /// The keywords that the last op would have taken, had the text gone on.
    pub(crate) next_keywords: Vec<String>,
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
