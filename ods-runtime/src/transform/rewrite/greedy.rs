//! The greedy driver: it applies folds and patterns until none applies.

use std::collections::VecDeque;

use super::constants::{self, Constants};
use super::{Patterns, contracts, flow_order, simplify, validity};
use crate::define::traits::ConstantLike;
use crate::ir::Marks;
use crate::{ActionKind, Builder, Change, Ir, OpDef, OpId, Region};

/// How many rewrites each op of the input pays for. Patterns that undo each other run into this.
const REWRITES_PER_OP: usize = 64;
const REWRITES_AT_LEAST: usize = 10_000;

/// An op with more operands and results than this is wide: each visit to it takes long.
const WIDE: usize = 64;
/// For how many operands and results wide ops are visited again, beyond [`REVISITS_PER_ITERATION`] for each. Without
/// a bound, a loop that gave up one value at each visit would take quadratic time.
const REVISITED_AT_LEAST: usize = 1 << 18;
const REVISITS_PER_ITERATION: usize = 3;

/// How many queued ops are brought into the cache at a time.
const FETCHED_AT_ONCE: usize = 32;

type Listener<'a> = Box<dyn FnMut(&Ir, Change) + 'a>;

/// Applies patterns and folds, removes dead code, and tells listeners of every change.
pub struct Rewriter<'a> {
    patterns: &'a Patterns,
    listeners: Vec<Listener<'a>>,
    folds: bool,
    simplifies_regions: bool,
    max_iterations: usize,
    max_rewrites: Option<usize>,
}

/// What a [`Rewriter`] achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it changed the IR.
    pub changed: bool,
    /// Whether it stopped because nothing applied any more, and not at a limit.
    pub converged: bool,
}

impl std::fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter").finish_non_exhaustive()
    }
}

impl<'a> Rewriter<'a> {
    /// A rewriter that applies `patterns`, folds, and simplifies regions.
    pub fn new(patterns: &'a Patterns) -> Self {
        Self {
            patterns,
            listeners: Vec::new(),
            folds: true,
            simplifies_regions: true,
            max_iterations: 10,
            max_rewrites: None,
        }
    }

    /// Adds a listener. It hears of each change after the rewrite that made it, so the op may be erased by then.
    #[must_use]
    pub fn listen(mut self, listener: impl FnMut(&Ir, Change) + 'a) -> Self {
        self.listeners.push(Box::new(listener));
        self
    }

    /// Whether to fold ops, and to hoist and merge constants.
    #[must_use]
    pub fn fold(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Whether to remove unreachable blocks, dead block arguments and dead cycles.
    #[must_use]
    pub fn simplify_regions(self, simplifies_regions: bool) -> Self {
        Self { simplifies_regions, ..self }
    }

    /// How often to go over all ops at most. The default is 10.
    #[must_use]
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// How many rewrites to make at most. The default is 10,000, and 64 for each op.
    #[must_use]
    pub fn max_rewrites(self, max_rewrites: usize) -> Self {
        Self { max_rewrites: Some(max_rewrites), ..self }
    }

    /// Rewrites all that is inside `root`. It always ends, whatever the patterns do.
    ///
    /// # Panics
    /// In a debug build, if a fold gives a value of the wrong type, or a pattern edits but says that it did not apply.
    pub fn run(&mut self, ir: &mut Ir, root: OpId) -> Outcome {
        let mut work = Worklist::new(ir, root);
        let (mut constants, mut changes) = (Constants::default(), Vec::new());
        let (mut budget, mut outcome) =
            (self.max_rewrites, Outcome { changed: false, converged: false });
        work.push_all(ir);
        if self.simplifies_regions || validity::has_stray_use(ir, root) {
            outcome.changed = self.tracked(ir, &mut changes, None, |ir| {
                simplify::erase_unreachable_blocks(ir, &work.branching)
            });
        }
        for iteration in 0..self.max_iterations {
            if iteration > 0 {
                work.push_all(ir);
            }
            let budget =
                budget.get_or_insert(REWRITES_AT_LEAST + REWRITES_PER_OP * work.queue.len());
            let mut changed = false;
            while *budget > 0
                && let Some(op) = work.pop(ir)
            {
                let (patterns, folds) = (self.patterns, self.folds.then_some(&mut constants));
                if self.tracked(ir, &mut changes, Some(&mut work), |ir| {
                    visit(ir, op, root, patterns, folds)
                }) {
                    (changed, *budget) = (true, *budget - 1);
                }
            }
            if self.simplifies_regions {
                let regions = work.take_branching(ir);
                changed |= self
                    .tracked(ir, &mut changes, None, |ir| simplify::simplify_regions(ir, &regions));
            }
            outcome.changed |= changed;
            outcome.converged = !changed && *budget > 0;
            if !changed || *budget == 0 {
                break;
            }
        }
        let modified = work.finish(ir);
        if outcome.changed {
            let keeps_regions = !self.simplifies_regions;
            self.tracked(ir, &mut changes, None, |ir| {
                validity::hide_refused_operands(ir, modified);
                if keeps_regions {
                    validity::erase_invalid_unreachable_blocks(ir, root);
                }
                true
            });
        }
        outcome
    }

    /// Makes an edit, tells the listeners, and queues the ops that may have become ripe.
    #[inline]
    fn tracked(
        &mut self,
        ir: &mut Ir,
        changes: &mut Vec<Change>,
        work: Option<&mut Worklist>,
        edit: impl FnOnce(&mut Ir) -> bool,
    ) -> bool {
        let changed = ir.track_changes_in(changes, edit);
        if !changes.is_empty() {
            for listener in &mut self.listeners {
                changes.iter().for_each(|change| listener(ir, *change));
            }
            if let Some(work) = work {
                changes.iter().rev().for_each(|change| work.follow(ir, *change));
            }
            changes.clear();
        }
        changed
    }
}

#[inline]
fn visit(
    ir: &mut Ir,
    op: OpId,
    root: OpId,
    patterns: &Patterns,
    constants: Option<&mut Constants>,
) -> bool {
    if op.is_dead(ir) {
        op.erase(ir);
        return true;
    }
    // A pattern could replace such an op by itself, and should not have to think of that.
    if op.uses_itself(ir) {
        return false;
    }
    if let Some(constants) = constants {
        let is_gone = if op.has_trait::<ConstantLike>(ir) {
            constants.adopt(ir, op, root)
        } else {
            constants::sort_operands(op, ir);
            ir.act(ActionKind::Fold, "fold", op, |ir| constants::fold(op, ir))
        };
        if is_gone {
            return true;
        }
    }
    let definition = op.definition(ir);
    let declared = definition.filter(|_| patterns.has_declared).unwrap_or(&OpDef::EMPTY);
    if declared.rules.iter().any(|apply_best| apply_best(op, ir)) {
        return true;
    }
    let mut apply = |name: &str, pattern: &dyn Fn(OpId, &mut Builder) -> bool| {
        ir.act(ActionKind::Pattern, name, op, |ir| {
            contracts::try_pattern(ir, name, op, |ir| pattern(op, &mut Builder::before(ir, op)))
        })
    };
    declared.patterns.iter().any(|pattern| apply(pattern.0, &pattern.1))
        || patterns.own.get(definition).any(|(name, pattern)| apply(name, pattern))
}

struct Worklist {
    queue: VecDeque<OpId>,
    queued: Marks,
    root: OpId,
    /// For how many more operands and results wide ops may be queued again.
    allowance: usize,
    /// The ops that were changed or inserted, each once.
    modified: Vec<OpId>,
    is_modified: Marks,
    /// How many ops at the back of the queue have yet to be fetched.
    unfetched: usize,
    /// The regions that had several blocks when all ops were queued, or have got a branch since. A walk of its own
    /// to find them took a tenth of the time of `--canonicalize`.
    branching: Vec<Region>,
}

/// How many operands and results `op` has, if it is wide; or else zero.
fn excess_width(ir: &Ir, op: OpId) -> usize {
    let width = op.operands(ir).len() + op.results(ir).len();
    if width > WIDE { width } else { 0 }
}

impl Worklist {
    fn new(ir: &mut Ir, root: OpId) -> Self {
        Self {
            queue: VecDeque::new(),
            queued: ir.borrow_marks(),
            root,
            allowance: REVISITED_AT_LEAST,
            modified: Vec::new(),
            is_modified: ir.borrow_marks(),
            unfetched: 0,
            branching: Vec::new(),
        }
    }

    /// Returns the ops that were changed or inserted.
    fn finish(self, ir: &mut Ir) -> Vec<OpId> {
        ir.return_marks(self.queued);
        ir.return_marks(self.is_modified);
        self.modified
    }

    fn push_all(&mut self, ir: &mut Ir) {
        self.branching.clear();
        self.note_regions(ir, self.root);
        flow_order::for_each(ir, self.root, |ir, op| {
            ir.fetch_ahead(op);
            self.note_regions(ir, op);
            self.allowance += REVISITS_PER_ITERATION * excess_width(ir, op);
            self.queue.extend(self.queued.insert(op).then_some(op))
        });
        self.unfetched = self.queue.len();
    }

    #[inline]
    fn note_regions(&mut self, ir: &Ir, op: OpId) {
        let regions = op.regions(ir).iter();
        self.branching.extend(regions.filter(|region| simplify::has_branches(ir, **region)));
    }

    /// The regions that may have several blocks, each once. Those that are no longer inside the root are left out.
    fn take_branching(&mut self, ir: &mut Ir) -> Vec<Region> {
        let (mut regions, mut seen) = (std::mem::take(&mut self.branching), ir.borrow_marks());
        regions.retain(|&region| {
            seen.insert(region)
                && !region.is_erased(ir)
                && region.parent_op(ir).is_some_and(|op| self.root.contains(ir, op))
        });
        ir.return_marks(seen);
        regions
    }

    #[inline(never)]
    fn fetch_next(&mut self, ir: &Ir) {
        let (front, _) = self.queue.as_slices();
        let batch = &front[..front.len().min(FETCHED_AT_ONCE)];
        ir.fetch_live(batch);
        self.unfetched = self.queue.len() - batch.len();
    }

    #[inline]
    fn pop(&mut self, ir: &Ir) -> Option<OpId> {
        loop {
            if self.queue.len() <= self.unfetched {
                self.fetch_next(ir);
            }
            let op = self.queue.pop_front()?;
            self.queued.remove(op);
            if !op.is_erased(ir) && op.parent_block(ir).is_some() {
                return Some(op);
            }
        }
    }

    #[inline]
    fn push(&mut self, ir: &Ir, op: OpId) {
        // An op that is passed over has its turn in the next iteration.
        if !self.queued.contains(op)
            && op != self.root
            && self.root.contains(ir, op)
            && let Some(left) = self.allowance.checked_sub(excess_width(ir, op))
        {
            self.allowance = left;
            self.queued.insert(op);
            self.queue.push_front(op);
        }
    }

    fn follow(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Inserted(op) | Change::Modified(op) if !op.is_erased(ir) => {
                self.modified.extend(self.is_modified.insert(op).then_some(op));
                if !op.successors(ir).is_empty() {
                    self.branching.extend(op.parent_region(ir));
                } else if matches!(change, Change::Inserted(_)) {
                    self.note_regions(ir, op);
                }
                self.push(ir, op);
            }
            // Its definition may be dead now, or match a pattern that needs a single use.
            Change::UseRemoved(value)
                if !value.is_erased(ir) && value.users(ir).nth(1).is_none() =>
            {
                value
                    .defining_op(ir)
                    .into_iter()
                    .chain(value.users(ir))
                    .for_each(|op| self.push(ir, op));
            }
            _ => {}
        }
    }
}
