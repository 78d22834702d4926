//! Where control and values can go, once constants have ruled out what they can.

use std::collections::VecDeque;

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::{Attribute, Block, DialectDef, Ir, OpId, SideTable, Use, Value};

/// All that the solvers know of the ops inside one root.
#[derive(Default)]
pub(super) struct Graph {
    /// The blocks that can run, each after one that leads to it.
    pub blocks: Vec<Block>,
    pub is_reached: SideTable<Block, ()>,
    /// The branches, each with the number of a successor that it can take.
    pub taken: HashSet<(OpId, usize)>,
    pub constants: SideTable<Value, Known>,
    /// The operands that are forwarded, each with an argument or a result that it becomes.
    pub links: Vec<(Use, Value)>,
    /// The same targets, by the value that is forwarded.
    pub targets: SideTable<Value, SmallVec<[Value; 2]>>,
    /// The ops whose regions or callee are followed, so that their results are not theirs to make.
    pub is_entered: SideTable<OpId, ()>,
    /// What else an op makes: the arguments that it does not forward, and such results of an op that is entered.
    pub made: SideTable<OpId, SmallVec<[Value; 2]>>,
    pub jumps: Vec<Jump>,
    /// The blocks that unknown code may start.
    pub open_entries: Vec<Block>,
    /// The blocks that unknown code may follow.
    pub open_exits: Vec<Block>,
}

/// What is known of a value that has been computed at least once.
#[derive(Clone, Copy)]
pub(super) enum Known {
    /// It is always this, which an op of this dialect gave.
    Constant(Attribute, Option<&'static DialectDef>),
    Varying,
}

/// A place between ops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Point {
    Start(Block),
    After(OpId),
}

/// A way from one point to another, other than through an op.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub from: Point,
    pub to: Point,
    /// The op that it goes into, and the one that it comes out of.
    pub enters: Option<OpId>,
    pub leaves: Option<OpId>,
}

impl Point {
    pub fn before(ir: &Ir, op: OpId) -> Option<Self> {
        op.previous(ir).map(Self::After).or_else(|| op.parent_block(ir).map(Self::Start))
    }

    pub fn end(ir: &Ir, block: Block) -> Self {
        block.last_op(ir).map_or(Self::Start(block), Self::After)
    }

    /// The op that starts here.
    pub fn next_op(self, ir: &Ir) -> Option<OpId> {
        match self {
            Self::Start(block) => block.first_op(ir),
            Self::After(op) => op.next(ir),
        }
    }
}

impl Graph {
    /// The ops that can run.
    pub fn ops<'a>(&'a self, ir: &'a Ir) -> impl Iterator<Item = OpId> + 'a {
        self.blocks.iter().flat_map(|block| block.ops(ir))
    }

    pub fn can_run(&self, ir: &Ir, op: OpId) -> bool {
        op.parent_block(ir).is_some_and(|block| self.is_reached.contains_key(block))
    }

    /// Whether `value`, which an op that can run uses, is defined around the root.
    pub fn is_foreign(&self, ir: &Ir, value: Value) -> bool {
        value.parent_block(ir).is_none_or(|block| !self.is_reached.contains_key(block))
    }

    /// The values that `op` computes, as opposed to those that are forwarded to it.
    pub fn made_by<'a>(&'a self, ir: &'a Ir, op: OpId) -> impl Iterator<Item = Value> + 'a {
        let results = if self.is_entered.contains_key(op) { &[] } else { op.results(ir) };
        results.iter().chain(self.made.get(op).into_iter().flatten()).copied()
    }
}

/// An op with more operands and results than this is costly to visit.
const WIDE: usize = 64;

/// Ops to visit, first come first served, each once however often it is added.
///
/// Wide ops wait for all others. Else one might be visited once for each of its values, which is quadratic.
#[derive(Default)]
pub(super) struct OpQueue {
    narrow: VecDeque<OpId>,
    wide: VecDeque<OpId>,
    is_queued: SideTable<OpId, ()>,
}

impl OpQueue {
    pub fn push(&mut self, ir: &Ir, op: OpId) {
        if self.is_queued.insert(op, ()).is_none() {
            let is_wide = op.operands(ir).len() + op.results(ir).len() > WIDE;
            if is_wide { &mut self.wide } else { &mut self.narrow }.push_back(op);
        }
    }

    pub fn pop(&mut self) -> Option<OpId> {
        self.pop_narrow()
            .or_else(|| self.wide.pop_front().inspect(|&op| _ = self.is_queued.remove(op)))
    }

    pub fn pop_narrow(&mut self) -> Option<OpId> {
        self.narrow.pop_front().inspect(|&op| _ = self.is_queued.remove(op))
    }
}
