//! Reads a long run of ops that share no values, such as the functions of a module, on several threads.
//!
//! The text is cut where an op seems to start. Each piece is read into an `Ir` of its own, and appended in its turn if
//! the piece before has ended just there. Whatever goes wrong in a piece, it is simply read again by the one parser, so
//! the IR, its ids and the errors are those of one thread.

use std::sync::{Arc, Mutex};

use super::{Located, OpParser};
use crate::ir::parallel;
use crate::text::lexer::Lexer;
use crate::text::{Heritage, Legacy};
use crate::values::uniquer::lock;
use crate::{Block, Ir, OpId, Result, Token, Value};

/// About how many bytes a piece has. What it is read into stays in the cache.
const PIECE: usize = 64 << 10;
/// With less text left than this, starting threads costs more than they save.
const WORTH_THREADS: usize = 16 * PIECE;

/// When to try, so that text which cannot be cut wastes little.
#[derive(Default)]
pub(super) struct Attempts {
    /// There is none before this offset.
    next: usize,
    /// How many bytes were left to one thread after the last that came to little.
    pause: usize,
}

impl Attempts {
    pub(super) const NEVER: Self = Self { next: usize::MAX, pause: 0 };
}

/// The start of a piece, and the offset at which the next seems to start.
type Cut<'a> = (Lexer<'a>, usize);

struct Piece<'c> {
    /// The offset and the line at which it starts.
    start: (usize, u32),
    ir: Ir<'c>,
    ops: Vec<OpId>,
    legacy: Legacy,
    deferred_locations: Vec<(Located, usize)>,
    fulfilled: Vec<(Value, Value)>,
    is_near_depth_limit: bool,
}

/// Cuts the text from `first` on, before lines that start with a name and are indented like that of `first`.
fn cuts(first: Lexer<'_>) -> impl Iterator<Item = Cut<'_>> + Send {
    let (source, indent) = (first.source, &first.source[first.line_start..first.start]);
    let starts_op = move |line: &usize| {
        let rest = source[*line..].strip_prefix(indent);
        rest.and_then(<[u8]>::first).is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'"')
    };
    let mut next = Some(first);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let from = source.len().min(start.start + PIECE);
        let mut lines = memchr::memchr_iter(b'\n', &source[from..]).map(|end| from + end + 1);
        next = lines.find(starts_op).map(|line| start.at_later_line(line));
        Some((start, next.map_or(source.len(), |next| next.start)))
    })
}

impl<'a, 'c> OpParser<'a, 'c> {
    /// Reads some ops into `block`, if that has been long so far and the time has come for another attempt.
    #[inline(always)]
    pub(super) fn try_pieces(&mut self, block: Block, block_start: usize) -> Result {
        match self.offset() >= self.attempts.next && self.offset() - block_start >= PIECE {
            true => self.attempt_pieces(block),
            false => Ok(()),
        }
    }

    #[inline(never)]
    fn attempt_pieces(&mut self, block: Block) -> Result {
        let (start, last) = (self.offset(), std::mem::replace(&mut self.attempts, Attempts::NEVER));
        if self.source.len() - start < WORTH_THREADS
            || self.ir.is_tracked()
            || !parallel::is_available(self.ir.ctx())
        {
            return Ok(());
        }
        let mut has_paid = false;
        if self.is_between_functions() && self.at_op_name() {
            let heritage = self.bequeath();
            let gained = self.read_pieces(block, &heritage);
            self.take_back(&heritage);
            // Each thread has copied the aliases.
            has_paid = gained? >= WORTH_THREADS + 64 * heritage.alias_count();
        }
        let pause = if has_paid { 0 } else { PIECE.max(2 * last.pause) };
        self.attempts = Attempts { next: self.offset() + pause, pause };
        Ok(())
    }

    /// Whether no name of a value or a block is in scope, or awaited.
    fn is_between_functions(&self) -> bool {
        self.values.are_none() && self.labels.is_none()
    }

    fn at_op_name(&self) -> bool {
        matches!(self.token(), Token::Keyword | Token::String)
    }

    /// Reads the ops that start with their names before the offset `end`.
    fn ops_before(&mut self, end: usize, mut keep: impl FnMut(&mut Ir, OpId)) -> Result {
        while self.offset() < end && self.at_op_name() {
            let op = self.op()?;
            keep(self.ir, op);
        }
        Ok(())
    }

    /// Returns how many bytes were read ahead of their turn.
    fn read_pieces(&mut self, block: Block, heritage: &Heritage<'a>) -> Result<usize> {
        let (ctx, place) = (self.ir.ctx(), (self.depth, self.default_dialect));
        let (spare, stencils) = (Mutex::<Vec<Ir<'c>>>::default(), Arc::clone(&self.stencils.count));
        let worker = |serve: &mut dyn FnMut(&mut dyn FnMut(Cut<'a>) -> _)| {
            let mut ir = Ir::new(ctx);
            let mut parser = OpParser::new(&mut ir, heritage.source());
            (parser.attempts, parser.stencils.count) = (Attempts::NEVER, Arc::clone(&stencils));
            serve(&mut |cut| {
                (parser.depth, parser.default_dialect) = place;
                (cut.1, ctx.capture_diagnostics(|| parser.piece(heritage, cut, &spare)))
            });
        };
        let (mut outcome, mut gained, mut lost) = (Ok(()), 0, 0);
        parallel::in_order(&mut cuts(*self.lexer()), &worker, &mut |(
            end,
            (piece, diagnostics),
        )| {
            let start = self.offset();
            if let Some(emptied) = piece.and_then(|piece| self.append(block, heritage, piece)) {
                lock(&spare).push(emptied);
                diagnostics.into_iter().for_each(|diagnostic| ctx.emit(diagnostic));
                gained += self.offset() - start;
            } else {
                outcome = heritage.in_turn(self, |parser| {
                    parser.ops_before(end, |ir, op| op.append_to(ir, block))
                });
                lost += PIECE;
            }
            outcome.is_ok()
                && self.is_between_functions()
                && self.at_op_name()
                && lost < gained + WORTH_THREADS
        });
        outcome.map(|()| gained)
    }

    fn piece(
        &mut self,
        heritage: &Heritage<'a>,
        (start, end): Cut<'a>,
        spare: &Mutex<Vec<Ir<'c>>>,
    ) -> Option<Piece<'c>> {
        self.start_piece(heritage, start);
        let mut ops = Vec::new();
        let is_whole =
            self.ops_before(end, |_, op| ops.push(op)).is_ok() && self.is_between_functions();
        let empty = lock(spare).pop().unwrap_or_else(|| Ir::new(self.ir.ctx()));
        let piece = Piece {
            start: (start.start, start.line),
            legacy: self.end_piece(heritage),
            ir: std::mem::replace(self.ir, empty),
            ops,
            deferred_locations: std::mem::take(&mut self.deferred_locations),
            fulfilled: std::mem::take(&mut self.values.fulfilled),
            is_near_depth_limit: std::mem::take(&mut self.is_near_depth_limit),
        };
        if !is_whole {
            (self.values, self.labels, self.result_names, self.finishers) = Default::default();
            self.stencils.read_region = None;
        }
        is_whole.then_some(piece)
    }

    /// Takes over `piece` if it starts here, and gives back its empty `Ir`.
    fn append(
        &mut self,
        block: Block,
        heritage: &Heritage<'a>,
        mut piece: Piece<'c>,
    ) -> Option<Ir<'c>> {
        (piece.start == (self.offset(), self.lexer().line)).then_some(())?;
        let earlier = self.pass_piece(heritage, piece.legacy)?;
        let shift = self.ir.append(&mut piece.ir);
        piece.ops.into_iter().for_each(|op| shift.op(op).append_to(self.ir, block));
        self.deferred_locations.extend(piece.deferred_locations.into_iter().map(
            |(subject, number)| match subject {
                Located::Op(op) => (Located::Op(shift.op(op)), earlier + number),
                Located::Argument(value) => {
                    (Located::Argument(shift.value(value)), earlier + number)
                }
            },
        ));
        let shifted = |(placeholder, value)| (shift.value(placeholder), shift.value(value));
        self.values.fulfilled.extend(piece.fulfilled.into_iter().map(shifted));
        self.is_near_depth_limit |= piece.is_near_depth_limit;
        Some(piece.ir)
    }
}
