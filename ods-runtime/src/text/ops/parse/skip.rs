//! Finds where text that cannot be read ends.
//!
//! The grammar has nothing that ends an op, but people start each on a line of its own. Brackets are not to be trusted,
//! as the error may be that one is missing. No token is looked at more than a few times.

use std::ops::Range;

use smallvec::SmallVec;

use super::record::{op_named, tokens_from};
use super::{OpParser, Operand};
use crate::text::lexer::Lexer;
use crate::{OpDef, Token};

/// Each name, and how many values it stands for.
type Results = SmallVec<[(Range<usize>, u32); 2]>;

/// The names in the `%a, %b:2 =` at `lexer`, and a lexer after them.
pub(super) fn result_names(mut lexer: Lexer<'_>) -> (Results, Lexer<'_>) {
    let mut names = Results::new();
    while lexer.token == Token::Percent {
        let (name, mut count) = (lexer.start..lexer.end, None);
        lexer.advance();
        if lexer.token == Token::Colon {
            lexer.advance();
            let digits = str::from_utf8(&lexer.source[lexer.start..lexer.end]);
            count = digits.ok().and_then(|digits| digits.parse().ok());
            lexer.advance();
        }
        names.push((name, count.unwrap_or(1)));
        let separator = lexer.token;
        if matches!(separator, Token::Comma | Token::Equal) {
            lexer.advance();
        }
        if separator != Token::Comma {
            break;
        }
    }
    (names, lexer)
}

pub(super) fn column(lexer: Lexer<'_>) -> usize {
    lexer.start - lexer.line_start
}

/// How many blanks start the line of `lexer`.
pub(super) fn indent(lexer: Lexer<'_>) -> usize {
    let line = &lexer.source[lexer.line_start..lexer.start];
    line.len() - line.trim_ascii_start().len()
}

fn next(mut lexer: Lexer<'_>) -> Lexer<'_> {
    lexer.advance();
    lexer
}

/// Whether `%a, %b:2 =` is next, all on one line, and then the name of an op.
fn at_results(mut lexer: Lexer<'_>) -> bool {
    let line = lexer.line;
    while lexer.line == line
        && matches!(lexer.token, Token::Percent | Token::Comma | Token::Colon | Token::Integer)
    {
        lexer.advance();
    }
    lexer.token == Token::Equal && matches!(next(lexer).token, Token::Keyword | Token::String)
}

/// Whether the label that is next starts a block, and is no successor.
fn at_block_header(lexer: Lexer<'_>) -> bool {
    let mut depth = 0_usize;
    for (token, _) in tokens_from(next(lexer)) {
        match token {
            Token::LParen => depth += 1,
            Token::RParen if depth > 0 => depth -= 1,
            _ if depth == 0 || token == Token::Caret => return token == Token::Colon,
            _ => {}
        }
    }
    false
}

impl<'a> OpParser<'a, '_> {
    fn names_op(&self, lexer: Lexer<'a>, dialect: &str) -> bool {
        op_named(self.ir.ctx(), &self.source[lexer.start..lexer.end], dialect).is_some()
    }

    /// Whether something new starts at the next token, which is the first of its line.
    fn at_fresh_start(&self, is_in_braces: bool) -> bool {
        let lexer = *self.lexer();
        let after = next(lexer).token;
        match lexer.token {
            Token::Percent => at_results(lexer),
            Token::Caret => self.depth > 0 && at_block_header(lexer),
            Token::String => after == Token::LParen,
            Token::Keyword if matches!(after, Token::Equal | Token::Comma) => false,
            Token::Keyword => {
                self.names_op(lexer, self.default_dialect)
                    || (!is_in_braces && self.token_text().contains(&b'.'))
            }
            Token::Hash | Token::Bang => self.depth == 0 && after == Token::Equal,
            Token::MetadataOpen => self.depth == 0,
            _ => false,
        }
    }

    /// Whether the `{` that is next opens a region with this default dialect, and not a dictionary.
    fn at_region(&self, dialect: &str) -> bool {
        let first = next(*self.lexer());
        match (first.token, next(first).token) {
            (Token::Percent | Token::Caret, _) | (Token::String, Token::LParen) => true,
            (Token::Keyword, Token::Equal | Token::Comma) => false,
            (Token::Keyword, _) => first.line > self.lexer().line || self.names_op(first, dialect),
            _ => false,
        }
    }

    /// Steps over the rest of what began at `start`, which is an op of this `definition` if it has one. Regions on the
    /// way are read. Returns whether the text uses an alias whose definition is broken.
    pub(super) fn skip_broken_text(
        &mut self,
        start: Lexer<'a>,
        definition: Option<&'static OpDef>,
    ) -> bool {
        let dialect = definition.map_or(self.default_dialect, |op| op.default_dialect);
        let (mut braces, mut uses_lost_alias, mut arguments) = (0_usize, false, Vec::new());
        let (start_indent, name) = (indent(start), result_names(start).1.start);
        let (mut previous, mut is_first_of_line) =
            (Token::Eof, indent(*self.lexer()) == column(*self.lexer()));
        while self.token() != Token::Eof && !self.has_given_up() {
            let here = *self.lexer();
            let has_moved = here.start > start.start;
            if has_moved && is_first_of_line && self.at_fresh_start(braces > 0) {
                break;
            }
            match here.token {
                Token::LBrace if previous != Token::Less && self.at_region(dialect) => {
                    self.recovery().lost_arguments = std::mem::take(&mut arguments);
                    self.read_stray_region(dialect, definition.is_none());
                    let after = *self.lexer();
                    (previous, is_first_of_line) = (Token::RBrace, indent(after) == column(after));
                    continue;
                }
                Token::LBrace => braces += 1,
                Token::RBrace => {
                    let is_outer = braces == 0 || (is_first_of_line && column(here) < start_indent);
                    if is_outer && self.depth > 0 {
                        break;
                    }
                    braces = braces.saturating_sub(1);
                }
                Token::Percent if here.start >= name => {
                    let operand = Operand::between(here.start, here.end);
                    if operand.and_then(|name| self.values.find(self.source, name)).is_none() {
                        arguments.push(here.start..here.end);
                    }
                }
                Token::Hash | Token::Bang if has_moved => {
                    let text = self.token_text();
                    uses_lost_alias |= self.recovery().lost_aliases.contains(text);
                }
                _ => {}
            }
            self.advance();
            (previous, is_first_of_line) = (here.token, self.lexer().line > here.line);
        }
        // With no region after them, they may have been meant as results.
        let source = self.source;
        self.recovery().lost_values.extend(arguments.into_iter().map(|name| &source[name]));
        uses_lost_alias
    }

    /// Reads a region of a broken op, for the names and the errors in it.
    fn read_stray_region(&mut self, dialect: &'static str, is_op_unknown: bool) {
        let outer = std::mem::replace(&mut self.default_dialect, dialect);
        let was_muted = self.recovery().is_muted;
        self.recovery().is_muted |= is_op_unknown;
        // Only the limit on nesting makes it fail.
        if self.region(&[]).is_err() {
            self.give_up();
        }
        self.recovery().is_muted = was_muted;
        self.default_dialect = outer;
    }
}
