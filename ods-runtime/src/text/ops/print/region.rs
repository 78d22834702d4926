//! Regions and blocks.

use smallvec::SmallVec;

use std::io::{self, Write};
use std::sync::{Mutex, mpsc};

use super::{Namer, Naming, OpPrinter};
use crate::Printer;
use crate::define::traits::{Flags, Terminator};
use crate::ir::parallel;
use crate::support::stack;
use crate::values::uniquer::lock;
use crate::{Attribute, Block, Ir, OpId, Region};

/// Threads are given up when this many more runs were printed twice than once.
const MOST_REPRINTS: usize = 16;

/// What [`OpPrinter::region`] leaves out because the op's syntax implies it.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminator: bool,
    empty_entry: bool,
}

impl RegionStyle {
    /// Leaves out only the label of an entry block without arguments.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true, empty_entry: false };
    /// Leaves out the entry block's label and arguments, which the op prints elsewhere.
    pub const WITHOUT_ARGUMENTS: Self = Self { entry_arguments: false, ..Self::FULL };
    pub(super) const GENERIC: Self = Self { empty_entry: true, ..Self::FULL };

    /// Also leaves out the op's implicit terminator, if that holds nothing.
    #[must_use]
    pub const fn without_implicit_terminator(self) -> Self {
        Self { terminator: false, ..self }
    }

    /// One number for the style and the `number` of a region.
    pub(super) fn joined_with(self, number: usize) -> usize {
        let Self { entry_arguments, terminator, empty_entry } = self;
        [empty_entry, terminator, entry_arguments]
            .into_iter()
            .fold(number, |all, bit| all << 1 | usize::from(bit))
    }

    /// Undoes [`RegionStyle::joined_with`].
    pub(super) fn split(joined: u8) -> (usize, Self) {
        let [entry_arguments, terminator, empty_entry] = [1, 2, 4].map(|bit| joined & bit != 0);
        (usize::from(joined >> 3), Self { entry_arguments, terminator, empty_entry })
    }
}

/// A sink that hands what it is given to another thread.
struct Relay(mpsc::SyncSender<Vec<u8>>);

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OpPrinter<'_, '_> {
    /// Prints `{…}`.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        if let Some(recording) = self.stencils.recording.take() {
            return self.recorded_region(recording, region, style);
        }
        if self.options.skip_regions {
            return self.text("{...}");
        }
        match stack::Level::enter() {
            Some(_level) => self.blocks(region, style),
            None => self.blocks_on_new_stack(region, style),
        }
    }

    /// The sink need not be `Send`, so it stays on this thread, and the other sends its text here in chunks.
    #[cold]
    fn blocks_on_new_stack(&mut self, region: Region, style: RegionStyle) {
        let (place, ir) = (self.place(), self.ir);
        let Self { text, names, survey, sink, failure, .. } = self;
        let (sender, receiver) = mpsc::sync_channel(1);
        // Each end is dropped when its closure ends or panics, so that the other side stops waiting.
        let (mut relay, mut receiver) = (sink.is_some().then_some(Relay(sender)), Some(receiver));
        let has_run = stack::on_new_stack(
            &mut || {
                let mut relay = relay.take();
                let mut printer = OpPrinter::new(
                    std::mem::replace(text, Printer::new(ir.ctx())),
                    names.lend(),
                    place,
                );
                (printer.survey, printer.sink) =
                    (survey.take(), relay.as_mut().map(|relay| relay as &mut dyn Write));
                printer.blocks(region, style);
                (*text, *survey) = (printer.text, printer.survey);
            },
            &mut || {
                let Some(sink) = sink else { return };
                for chunk in receiver.take().into_iter().flatten() {
                    *failure = failure.take().or_else(|| sink.write_all(&chunk).err());
                }
            },
        );
        if !has_run {
            self.blocks(region, style);
        }
    }

    fn blocks(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        self.text("{\n");
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            if !is_entry
                || (style.entry_arguments && !block.arguments(ir).is_empty())
                || (style.empty_entry && block.first_op(ir).is_none())
            {
                self.block_header(block);
            }
            let implied = block.last_op(ir).filter(|last| {
                is_entry && !style.terminator && is_implicit_terminator(ir, self.op, *last)
            });
            self.indent += 2;
            let forks = self.may_fork
                && implied.is_none()
                && !self.is_collecting()
                && self.names.can_fork(block);
            match forks.then(|| parallel::runs(ir, block)).flatten() {
                Some(runs) => self.fork(block, &runs),
                None if let Some(ops) =
                    self.survey.as_ref().and_then(|all| all.outer_ops(ir, block)) =>
                {
                    self.lines(ops.into_iter().filter(|op| Some(*op) != implied))
                }
                None => self.lines(block.ops(ir).take_while(|op| Some(*op) != implied)),
            }
            self.indent -= 2;
        }
        self.indentation();
        self.text("}");
    }

    #[inline(never)]
    fn lines(&mut self, ops: impl Iterator<Item = OpId>) {
        for op in ops {
            self.indentation();
            self.statement(op);
            self.text("\n");
        }
    }

    /// Prints `runs` side by side. One that is the first to number or list something is printed again, in its turn.
    fn fork(&mut self, block: Block, runs: &[parallel::Run]) {
        let (place, ir) = (self.place(), self.ir);
        let model = Mutex::new(self.text.fork());
        let (finished, top_ops) = match &self.names {
            Naming::Done(names) => (Some(*names), Vec::new()),
            Naming::Late(namer, _) => (None, namer.top_ops.clone()),
        };
        let worker = |serve: &mut dyn FnMut(&mut dyn FnMut(usize) -> _)| {
            let mut namer = None;
            let names = match finished {
                Some(names) => Naming::Done(names),
                None => Naming::late(namer.insert(Namer::new(ir, false)), ir, block, &top_ops),
            };
            let mut printer = OpPrinter::new(lock(&model).fork(), names, place);
            let mut is_spoiled = false;
            serve(&mut |run| {
                let numbered = lock(&model).numbered();
                if is_spoiled || numbered != printer.text.numbered() {
                    (printer.text, printer.stencils) = (lock(&model).fork(), Default::default());
                }
                let before = printer.text.numbered();
                let ((), diagnostics) =
                    ir.ctx().capture_diagnostics(|| printer.lines(runs[run].ops(ir)));
                is_spoiled = printer.text.numbered() != before;

                (!is_spoiled).then(|| (printer.text.take_written(), diagnostics))
            });
        };
        let (mut done, mut again) = (0, 0);
        self.may_fork = false;
        parallel::in_order(&mut (0..runs.len()), &worker, &mut |printed| {
            if let Some((text, diagnostics)) = printed {
                diagnostics.into_iter().for_each(|diagnostic| ir.ctx().emit(diagnostic));
                self.flush();
                self.text.set_written(text);
            } else {
                self.lines(runs[done].ops(ir));
                (*lock(&model), again) = (self.text.fork(), again + 1);
            }
            done += 1;
            2 * again <= done + MOST_REPRINTS
        });
        runs[done..].iter().for_each(|run| self.lines(run.ops(ir)));
        self.may_fork = done == runs.len();
    }

    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.indentation();
        self.successor(block);
        if !block.arguments(ir).is_empty() {
            self.text("(");
            self.comma_separated(block.arguments(ir), |printer, argument| {
                printer.typed_argument(*argument, Attribute::EMPTY_DICTIONARY)
            });
            self.text(")");
        }
        self.text(":");
        let mut predecessors: SmallVec<[Block; 4]> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|block| self.names.block_number(*block));
        match predecessors.len() {
            0 if block.is_entry(ir) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => {
                self.text("  // ");
                self.integer(count as i64);
                self.text(" preds: ");
            }
        }
        self.comma_separated(predecessors, Self::successor);
        self.text("\n");
    }
}

/// Whether a parser would put `last` back if it were left out of a region of `op`.
fn is_implicit_terminator(ir: &Ir, op: OpId, last: OpId) -> bool {
    op.kind(ir).implicit_terminator == Some(last.name(ir))
        && last.has_trait::<Terminator>(ir)
        && last.operands(ir).is_empty()
        && last.results(ir).is_empty()
        && last.discardable_attrs(ir).is_empty()
        && last
            .slots(ir)
            .iter()
            .zip(&last.kind(ir).slots)
            .all(|(value, slot)| *value == slot.initial)
        && last
            .regions(ir)
            .iter()
            .all(|region| region.ops(ir).next().is_none() && region.arguments(ir).is_empty())
}

/// Whether `region` is the same after it was printed in full by a format of `op`, and read again.
#[inline]
pub(crate) fn survives(ir: &Ir, op: OpId, region: Region) -> bool {
    let parser_adds_block = op.kind(ir).flags.contains(Flags::SINGLE_BLOCK);
    match region.entry(ir) {
        None => !parser_adds_block,
        Some(entry) => {
            parser_adds_block || entry.first_op(ir).is_some() || !entry.arguments(ir).is_empty()
        }
    }
}
