//! The solvers for analyses that know something at each point of the program.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::Lattice;
use super::graph::{Graph, Jump, Point};
use crate::{Block, Ir, OpId, SideTable};

/// The state of a dense analysis at each point that control can reach. It holds one for each op, so keep them small.
#[derive(Clone, Debug)]
pub struct PointStates<S> {
    starts: SideTable<Block, S>,
    afters: SideTable<OpId, S>,
}

impl<S> PointStates<S> {
    /// The state just before `op`.
    pub fn before(&self, ir: &Ir, op: OpId) -> Option<&S> {
        self.get(Point::before(ir, op)?)
    }

    /// The state just after `op`.
    pub fn after(&self, op: OpId) -> Option<&S> {
        self.afters.get(op)
    }

    /// The state where `block` starts.
    pub fn at_start(&self, block: Block) -> Option<&S> {
        self.starts.get(block)
    }

    fn get(&self, point: Point) -> Option<&S> {
        match point {
            Point::Start(block) => self.at_start(block),
            Point::After(op) => self.after(op),
        }
    }
}

impl<S: Lattice> PointStates<S> {
    /// Returns whether the state at `point` has changed.
    fn join(&mut self, point: Point, new: S) -> bool {
        match point {
            Point::Start(block) if let Some(state) = self.starts.get_mut(block) => state.join(&new),
            Point::After(op) if let Some(state) = self.afters.get_mut(op) => state.join(&new),
            Point::Start(block) => self.starts.insert(block, new).is_none(),
            Point::After(op) => self.afters.insert(op, new).is_none(),
        }
    }
}

/// An analysis of what has happened before each point, such as which stores may have been the last.
///
/// The solver follows branches, `flow` and calls. For an op whose regions or callee it follows, it calls `enter` and
/// `leave` in place of `transfer`. All calls of a function share its states.
pub trait DenseForward {
    /// What it knows at one point.
    type State: Lattice;

    /// The state where unknown code starts `block`, as at the entry of a public function.
    fn at_entry(&self, ir: &Ir, block: Block) -> Self::State;

    /// Turns the state before `op` into the one after it. If `op` has regions, nothing is known of how they run.
    fn transfer(&self, ir: &Ir, op: OpId, state: &mut Self::State);

    /// Changes the state as control goes into `op`.
    fn enter(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        let _ = (ir, op, state);
    }

    /// Changes the state as control comes out of `op`.
    fn leave(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        let _ = (ir, op, state);
    }

    /// The states inside `root`.
    fn solve(&self, ir: &Ir, root: OpId) -> PointStates<Self::State> {
        let graph = ir.analysis::<Graph>(root);
        let seeds =
            graph.open_entries.iter().map(|&block| (Point::Start(block), self.at_entry(ir, block)));
        let step = |point: Point, state: &mut Self::State| {
            let op = point.next_op(ir).filter(|&op| !graph.is_entered.contains_key(op))?;
            self.transfer(ir, op, state);
            Some(Point::After(op))
        };
        let cross = |jump: &Jump, state: &mut Self::State| {
            jump.enters.into_iter().for_each(|op| self.enter(ir, op, state));
            jump.leaves.into_iter().for_each(|op| self.leave(ir, op, state));
            jump.to
        };
        spread(seeds, graph.jumps.iter().map(|jump| (jump.from, jump)), step, cross)
    }
}

/// An analysis of what may happen after each point, such as which memory is still to be read.
///
/// It is the mirror of [`DenseForward`].
pub trait DenseBackward {
    /// What it knows at one point. The default is the state of one that nothing follows.
    type State: Lattice + Default;

    /// The state where unknown code follows `block`, as after a return from a public function.
    fn at_exit(&self, ir: &Ir, block: Block) -> Self::State;

    /// Turns the state after `op` into the one before it. If `op` has regions, nothing is known of how they run.
    fn transfer(&self, ir: &Ir, op: OpId, state: &mut Self::State);

    /// Changes the state on its way back to where control goes into `op`.
    fn enter(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        let _ = (ir, op, state);
    }

    /// Changes the state on its way back from where control comes out of `op`.
    fn leave(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        let _ = (ir, op, state);
    }

    /// The states inside `root`.
    fn solve(&self, ir: &Ir, root: OpId) -> PointStates<Self::State> {
        let graph = ir.analysis::<Graph>(root);
        let exits =
            graph.open_exits.iter().map(|&block| (Point::end(ir, block), self.at_exit(ir, block)));
        // No exit leads back into a loop that never ends, nor to the point before an op that never does.
        let ends = graph.blocks.iter().rev().map(|&block| Point::end(ir, block));
        let stops = graph.is_entered.iter().filter_map(|(op, ())| Point::before(ir, op));
        let seeds = exits.chain(ends.chain(stops).map(|point| (point, Default::default())));
        let step = |point: Point, state: &mut Self::State| match point {
            Point::After(op) if !graph.is_entered.contains_key(op) => {
                self.transfer(ir, op, state);
                Point::before(ir, op)
            }
            _ => None,
        };
        let cross = |jump: &Jump, state: &mut Self::State| {
            jump.leaves.into_iter().for_each(|op| self.leave(ir, op, state));
            jump.enters.into_iter().for_each(|op| self.enter(ir, op, state));
            jump.from
        };
        spread(seeds, graph.jumps.iter().map(|jump| (jump.to, jump)), step, cross)
    }
}

/// Carries the `seeds` on until nothing changes. `step` takes a state through an op, and `cross` along one of `jumps`,
/// which come with the points that they are taken from. Each returns where the state then is.
fn spread<'g, S: Lattice>(
    seeds: impl Iterator<Item = (Point, S)>,
    jumps: impl Iterator<Item = (Point, &'g Jump)>,
    step: impl Fn(Point, &mut S) -> Option<Point>,
    cross: impl Fn(&Jump, &mut S) -> Point,
) -> PointStates<S> {
    let mut by_point: HashMap<Point, SmallVec<[&Jump; 2]>> = HashMap::default();
    jumps.for_each(|(point, jump)| by_point.entry(point).or_default().push(jump));
    let mut states = PointStates { starts: SideTable::new(), afters: SideTable::new() };
    let (mut queue, mut is_queued) = (VecDeque::new(), HashSet::default());
    for (point, state) in seeds {
        queue.extend((states.join(point, state) && is_queued.insert(point)).then_some(point));
    }
    while let Some(start) = queue.pop_front() {
        is_queued.remove(&start);
        // A straight run of ops is followed to its end at once.
        let mut next = Some(start);
        while let Some((point, mut state)) =
            next.and_then(|point| Some((point, states.get(point)?.clone())))
        {
            for jump in by_point.get(&point).into_iter().flatten() {
                let mut state = state.clone();
                let target = cross(jump, &mut state);
                queue.extend(
                    (states.join(target, state) && is_queued.insert(target)).then_some(target),
                );
            }
            next = step(point, &mut state).filter(|&after| states.join(after, state));
        }
    }
    states
}
