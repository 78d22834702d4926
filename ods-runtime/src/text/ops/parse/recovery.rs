//! Reads a text to its end in spite of errors, and keeps a [`Record`] of it.
//!
//! It has its own loops over ops and blocks, so the reading that stops at an error pays one test for each region. An op
//! that cannot be read is left out, and [`skip`](super::skip) finds the next. What follows from that alone is no error.

use std::cell::{Cell, RefCell};

use foldhash::HashSet;

use super::record::{Definition, Next, OpText, Record, Scope, op_named, tokens, tokens_from};
use super::skip::{column, indent, result_names};
use super::{Argument, OpParser, depth};
use crate::define::traits::OpTrait;
use crate::text::lexer::Lexer;
use crate::traits::IsolatedFromAbove;
use crate::{Block, Error, Ir, Name, Region, Source, Token, Value};

#[derive(Default)]
pub(super) struct Recovery<'a> {
    pub(super) record: Record,
    /// How many things could not be read, whether or not that was reported.
    failures: usize,
    /// Each failure may cost a look at the rest of the text, so their number is bounded.
    most_failures: usize,
    pub(super) scope: usize,
    /// The innermost op that is being read or skipped.
    op: Option<usize>,
    /// At the token after the last region that has ended.
    after_region: Option<Lexer<'a>>,
    /// The values that broken text may have defined, innermost scope last.
    pub(super) lost_values: Vec<&'a [u8]>,
    /// The names that a broken op may have given to the arguments of the region that is next.
    pub(super) lost_arguments: Vec<std::ops::Range<usize>>,
    pub(super) lost_aliases: HashSet<&'a [u8]>,
    /// Whether this is inside an unknown op, whose regions may have any rules.
    pub(super) is_muted: bool,
    has_met_end: bool,
    /// How far the line of the innermost op is indented.
    indent: usize,
    /// How many `}` the text lacks that have not been reported. They are counted when that first matters.
    missing_braces: Option<usize>,
}

impl Ir<'_> {
    /// Reads all of `source` that can be read, up to that many failures.
    pub(crate) fn parse_with_recovery(
        &mut self,
        source: Source<'_>,
        most_failures: usize,
    ) -> Record {
        self.start_reading(0, 0);
        let (block, file) = (Block::new(self), Name::new(self.ctx(), source.name));
        let mut parser = OpParser::new(self, source);
        let mut recovery = Recovery { most_failures, ..Recovery::default() };
        let whole = Scope { span: 0..usize::MAX, owner: None, default_dialect: "builtin" };
        recovery.record.scopes.push(whole);
        parser.recovery = Some(Box::new(recovery));
        parser.missed_keywords = Some(RefCell::default());
        parser.file_with_recovery(block);
        let is_near_depth_limit = parser.is_near_depth_limit;
        parser.recovery().record.is_cut_short = parser.has_given_up();
        let Recovery { mut record, failures, .. } = std::mem::take(parser.recovery());
        let module = self.file_of(block, file).module;
        if failures > 0 {
            record.incomplete.insert(module);
        }
        let regions = if is_near_depth_limit { depth::check_regions(module, self) } else { Ok(()) };
        match regions.and_then(|()| depth::check_elements(module, self)) {
            Ok(()) => record.module = Some(module),
            Err(error) if failures == 0 => record.errors.push(error),
            Err(_) => {}
        }
        record
    }
}

impl<'a> OpParser<'a, '_> {
    pub(super) fn recovery(&mut self) -> &mut Recovery<'a> {
        self.recovery.as_mut().expect("only a parser that recovers comes here")
    }

    /// Counts a failure, and reports it if it has an error of its own.
    fn fail(&mut self, error: Option<Error>) {
        let recovery = self.recovery();
        let errors = &mut recovery.record.errors;
        let place = |error: &Error| error.diagnostic().location;
        if let Some(error) = error
            && !recovery.is_muted
            && recovery.failures < recovery.most_failures
            // Each op that is open at the end of the text fails there.
            && errors.last().is_none_or(|last| place(last) != place(&error))
        {
            errors.push(error);
        }
        recovery.failures += 1;
    }

    /// Ends the reading, and reports nothing more.
    pub(super) fn give_up(&mut self) {
        let recovery = self.recovery();
        recovery.failures = recovery.most_failures.max(recovery.failures + 1);
    }

    pub(super) fn has_given_up(&mut self) -> bool {
        let recovery = self.recovery();
        recovery.failures >= recovery.most_failures
    }

    fn room_for_errors(&mut self) -> usize {
        let recovery = self.recovery();
        recovery.most_failures.saturating_sub(recovery.failures)
    }

    pub(super) fn record_name(&mut self, name: std::ops::Range<usize>, value: Option<Value>) {
        let (values, complete_at) = (value.map(|value| (value, 1)), name.end);
        let Recovery { record, scope, .. } = self.recovery();
        record.definitions.push(Definition { name, scope: *scope, complete_at, values });
    }

    fn file_with_recovery(&mut self, block: Block) {
        while self.token() != Token::Eof && !self.has_given_up() {
            let (start, name) = (*self.lexer(), self.token_text());
            let is_alias = matches!(start.token, Token::Hash | Token::Bang);
            if is_alias {
                self.record_name(self.token_range(), None);
            }
            match self.top_level_item() {
                Ok(true) => {}
                Ok(false) => self.op_with_recovery(block),
                Err(error) => {
                    self.note_end(Some(&error));
                    self.resume_at(start);
                    let follows = self.skip_broken_text(start, None);
                    self.fail((!follows).then_some(error));
                    self.recovery().lost_aliases.extend(is_alias.then_some(name));
                }
            }
        }
        self.end_scope(0);
        if self.finish_values().is_err() {
            let room = self.room_for_errors();
            let errors: Vec<_> = self.undefined_values().take(room).collect();
            errors.into_iter().for_each(|error| self.fail(Some(error)));
        }
        for (_, deferred) in std::mem::take(&mut self.deferred_locations) {
            if self.recovery().lost_aliases.is_empty()
                && !self.has_given_up()
                && let Err(error) = self.resolve_location(deferred)
            {
                self.fail(Some(error));
            }
        }
    }

    /// Reads what follows the `{` of a region.
    #[cold]
    #[inline(never)]
    pub(super) fn blocks_with_recovery(&mut self, region: Region, arguments: &[Argument]) {
        let (start, default_dialect) = (self.offset(), self.default_dialect);
        let recovery = self.recovery();
        let (scope, outer_lost) = (recovery.record.scopes.len(), recovery.lost_values.len());
        let (outer, owner) = (std::mem::replace(&mut recovery.scope, scope), recovery.op);
        recovery.record.scopes.push(Scope { span: start..usize::MAX, owner, default_dialect });
        for name in std::mem::take(&mut recovery.lost_arguments) {
            self.lose_value(name);
        }
        let outer_indent = self.recovery().indent;
        let is_indented = indent(*self.lexer()) > outer_indent || self.token() == Token::Caret;
        let mut block = self.entry_with_recovery(arguments);
        block.move_to(self.ir, region, None);
        while !self.has_given_up() {
            if self.token() == Token::Eof || (is_indented && self.lacks_brace(outer_indent)) {
                let error = self.unclosed(scope);
                self.fail(Some(error));
                if self.token() != Token::Eof {
                    self.recovery().record.scopes[scope].span.end = self.offset() - 1;
                }
                break;
            }
            match self.token() {
                Token::RBrace => {
                    self.recovery().record.scopes[scope].span.end = self.offset();
                    self.advance();
                    break;
                }
                Token::Caret => {
                    block = self.header_with_recovery();
                    block.move_to(self.ir, region, None);
                }
                _ => self.op_with_recovery(block),
            }
        }
        self.end_scope(outer_lost);
        if self.recovery().is_muted {
            self.values.excuse(|_, used| used >= start);
        } else {
            self.end_isolation(scope);
        }
        let lexer = *self.lexer();
        let recovery = self.recovery();
        (recovery.scope, recovery.after_region) = (outer, Some(lexer));
    }

    /// Whether a region of an op that is indented so far should have ended before the next token. The layout is
    /// trusted only in a text that has too few `}`.
    fn lacks_brace(&mut self, outer_indent: usize) -> bool {
        let (here, source) = (*self.lexer(), self.source);
        let is_outside = match here.token {
            Token::Caret => false,
            Token::RBrace => column(here) < outer_indent,
            _ => column(here) <= outer_indent,
        };
        if !is_outside || column(here) != indent(here) {
            return false;
        }
        let missing = self.recovery().missing_braces.get_or_insert_with(|| {
            let count = |brace| tokens(source).filter(|(token, _)| *token == brace).count();
            count(Token::LBrace).saturating_sub(count(Token::RBrace))
        });
        std::mem::replace(missing, missing.saturating_sub(1)) > 0
    }

    /// The error for a region that lacks its `}`.
    fn unclosed(&mut self, scope: usize) -> Error {
        let Record { scopes, ops, .. } = &self.recovery().record;
        let Scope { span, owner, .. } = &scopes[scope];
        let (from, to) = (owner.map_or(0, |op| ops[op].span.start), span.start);
        let brace = tokens(&self.source[from..to]).last().map_or(0, |(_, range)| range.start);
        let wanted = if self.token() == Token::Eof { "an op or `}`" } else { "`}`" };
        self.expected(wanted).with_note(self.location_at(from + brace), "this `{` is never closed")
    }

    /// Reports the values that a region still waits for, if its op lets none in from outside.
    fn end_isolation(&mut self, scope: usize) {
        let start = self.recovery().record.scopes[scope].span.start;
        let (earlier, has_own) = (Cell::new(0), Cell::new(false));
        self.values.excuse(|_, used| {
            if used < start {
                earlier.update(|count| count + 1)
            } else {
                has_own.set(true)
            }
            false
        });
        let (ctx, source) = (self.ir.ctx(), self.source);
        let Record { scopes, ops, .. } = &self.recovery().record;
        let owner = scopes[scope].owner.filter(|_| has_own.get()).and_then(|op| {
            op_named(ctx, &source[ops[op].name.clone()], scopes[ops[op].scope].default_dialect)
        });
        if owner.is_some_and(|op| ctx.op_kind(op.name).flags.contains(IsolatedFromAbove::FLAGS)) {
            let room = self.room_for_errors();
            let errors: Vec<_> = self.undefined_values().skip(earlier.get()).take(room).collect();
            errors.into_iter().for_each(|error| self.fail(Some(error)));
            self.values.excuse(|_, used| used >= start);
        }
    }

    /// Keeps what the first thing that meets the end of the text would have taken.
    fn note_end(&mut self, error: Option<&Error>) {
        if self.token() == Token::Eof && !std::mem::replace(&mut self.recovery().has_met_end, true)
        {
            self.recovery().record.next = Next::of(self, error);
        }
    }

    /// Reports the labels that the scope lacks, and forgets the values that it has lost.
    fn end_scope(&mut self, outer_lost: usize) {
        let room = self.room_for_errors();
        let errors: Vec<_> = self.undefined_labels().take(room).collect();
        errors.into_iter().for_each(|error| self.fail(Some(error)));
        self.labels = None;
        let lost: HashSet<_> = self.recovery().lost_values.drain(outer_lost..).collect();
        if !lost.is_empty() {
            self.values.excuse(|name, _| lost.contains(name));
        }
    }

    fn entry_with_recovery(&mut self, arguments: &[Argument]) -> Block {
        if self.token() == Token::Caret {
            if arguments.is_empty() {
                return self.header_with_recovery();
            }
            self.fail(Some(self.labelled_entry()));
        }
        let block = Block::new(self.ir);
        for argument in arguments {
            if let Err(error) = self.define_argument(block, argument) {
                self.fail(Some(error));
            }
            let (start, len) = (argument.name.offset, self.name_of(argument.name).len());
            self.record_name(start..start + len, block.arguments(self.ir).last().copied());
        }
        block
    }

    fn header_with_recovery(&mut self) -> Block {
        let start = *self.lexer();
        self.record_name(self.token_range(), None);
        let header = self.block_header();
        let mut values = Vec::new().into_iter();
        let block = match header {
            Ok(block) => {
                values = block.arguments(self.ir).to_vec().into_iter();
                block
            }
            Err(error) => {
                self.note_end(Some(&error));
                self.resume_at(start);
                let follows = self.skip_broken_text(start, None);
                self.fail((!follows).then_some(error));
                Block::new(self.ir)
            }
        };
        let end = self.offset();
        for (token, name) in tokens_from(start).take_while(|(_, range)| range.start < end) {
            match (token == Token::Percent).then(|| values.next()) {
                Some(Some(value)) => self.record_name(name, Some(value)),
                Some(None) => self.lose_value(name),
                None => {}
            }
        }
        block
    }

    /// Notes that broken text may have defined the value `name` in this scope.
    fn lose_value(&mut self, name: std::ops::Range<usize>) {
        let text = &self.source[name.clone()];
        self.recovery().lost_values.push(text);
        self.record_name(name, None);
    }

    fn op_with_recovery(&mut self, block: Block) {
        let (ctx, start, dialect) = (self.ir.ctx(), *self.lexer(), self.default_dialect);
        let (outer_names, outer_finishers) = (self.result_names.len(), self.finishers.len());
        let (results, name) = result_names(start);
        let recovery = self.recovery();
        let (index, scope, failures) =
            (recovery.record.ops.len(), recovery.scope, recovery.failures);
        let outer = recovery.op.replace(index);
        let outer_indent = std::mem::replace(&mut recovery.indent, indent(start));
        let span = start.start..usize::MAX;
        let text = OpText { span, name: name.start..name.end, scope, definition: None, op: None };
        recovery.record.ops.push(text);
        self.missed_keywords.iter_mut().for_each(|missed| missed.get_mut().clear());

        let outcome = self.op();
        self.note_end(outcome.as_ref().err());
        let has_holes = self.recovery().failures > failures;
        let (op, definition) = match outcome {
            Ok(op) => {
                op.append_to(self.ir, block);
                op.set_location(self.ir, self.location_of(name));
                self.recovery().record.incomplete.extend(has_holes.then_some(op));
                (Some(op), op.definition(self.ir))
            }
            Err(error) => {
                self.result_names.truncate(outer_names);
                self.finishers.truncate(outer_finishers);
                self.default_dialect = dialect;
                let is_name = matches!(name.token, Token::Keyword | Token::String);
                let spelling = &self.source[name.start..name.end];
                let definition = is_name.then(|| op_named(ctx, spelling, dialect)).flatten();
                // Its regions are not read twice, which would take exponential time.
                let after_region = self.recovery().after_region.filter(|at| at.start > start.start);
                let resume = after_region.unwrap_or(start);
                let position = |location: crate::Location| {
                    location.position(ctx).map(|(_, line, column)| (line, column))
                };
                // An op may find fault with a region for what was left out of it.
                let may_follow = has_holes
                    && position(error.diagnostic().location) < position(self.location_of(resume));
                let at = self.recovery().record.errors.len();
                self.fail((!may_follow).then_some(error));
                let is_reported = self.recovery().record.errors.len() > at;
                self.resume_at(resume);
                if self.skip_broken_text(start, definition) && is_reported {
                    self.recovery().record.errors.remove(at);
                }
                (None, definition)
            }
        };

        let (end, mut next) = (self.offset(), 0);
        for (name, count) in results {
            let first = op.and_then(|op| op.results(self.ir).get(next).copied());
            let (text, values) = (&self.source[name.clone()], first.map(|first| (first, count)));
            let recovery = self.recovery();
            recovery.lost_values.extend(op.is_none().then_some(text));
            recovery.record.definitions.push(Definition { name, scope, complete_at: end, values });
            next += count as usize;
        }
        let recovery = self.recovery();
        recovery.indent = outer_indent;
        let text = &mut recovery.record.ops[index];
        (text.span.end, text.definition, text.op, recovery.op) = (end, definition, op, outer);
    }
}
