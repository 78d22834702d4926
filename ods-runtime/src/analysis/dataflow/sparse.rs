//! The solvers for analyses that know something of each value.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::Lattice;
use super::graph::{Graph, OpQueue};
use crate::{Ir, OpId, SideTable, Use, Value};

/// How often the state of a value that is forwarded to grows before it is widened. Every loop has such a value.
const FORWARDED_GROWTH: u8 = 8;
/// The same for a value that an op makes. It is later, so that one which a widened value cannot push further, such as a
/// remainder, keeps its bounds. It is needed for the cycles of graph regions.
const MADE_GROWTH: u8 = 64;

/// An analysis that learns of a value from those that it is computed from, as the range of a sum does.
///
/// The solver carries states along all that is forwarded: by branches, by `flow`, and by calls and returns.
pub trait SparseForward {
    /// What it knows of one value.
    type State: Lattice;

    /// The state of a value that may be anything.
    fn unknown(&self, ir: &Ir, value: Value) -> Self::State;

    /// The state of a `value` that `op` makes: a result, or an argument that nothing is forwarded to, such as the counter
    /// of a loop or a parameter of a public function. `states` has all the operands of `op`. As they grow, the answer
    /// must not shrink.
    fn transfer(
        &self,
        ir: &Ir,
        op: OpId,
        value: Value,
        states: &SideTable<Value, Self::State>,
    ) -> Self::State;

    /// Jumps ahead with a state that has grown several times, so that one which could grow for long does not.
    fn widen(&self, ir: &Ir, value: Value, state: &mut Self::State) {
        let _ = (ir, value, state);
    }

    /// The state of each value in the code inside `root` that can run.
    fn solve(&self, ir: &Ir, root: OpId) -> SideTable<Value, Self::State> {
        let graph = ir.analysis::<Graph>(root);
        let (states, growth, changed, ops) = Default::default();
        let mut solver =
            Forward { analysis: self, ir, graph: &graph, states, growth, changed, ops };
        for op in std::iter::once(root).chain(graph.ops(ir)) {
            let foreign = op.operands(ir).iter().filter(|&&operand| graph.is_foreign(ir, operand));
            foreign.for_each(|&operand| {
                solver.learn(operand, &self.unknown(ir, operand), MADE_GROWTH)
            });
            solver.ops.push(ir, op);
        }
        solver.settle();
        // What is left waits in a cycle of a graph region, or for a call that never returns.
        for block in &graph.blocks {
            for &value in
                block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)))
            {
                if !solver.states.contains_key(value) {
                    solver.learn(value, &self.unknown(ir, value), MADE_GROWTH);
                    solver.settle();
                }
            }
        }
        solver.states
    }
}

struct Forward<'a, 'c, A: SparseForward + ?Sized> {
    analysis: &'a A,
    ir: &'a Ir<'c>,
    graph: &'a Graph,
    states: SideTable<Value, A::State>,
    growth: SideTable<Value, u8>,
    changed: Vec<Value>,
    ops: OpQueue,
}

impl<A: SparseForward + ?Sized> Forward<'_, '_, A> {
    fn settle(&mut self) {
        let (ir, graph) = (self.ir, self.graph);
        loop {
            if let Some(value) = self.changed.pop() {
                value
                    .users(ir)
                    .filter(|&user| graph.can_run(ir, user))
                    .for_each(|user| self.ops.push(ir, user));
                if let Some(targets) = graph.targets.get(value) {
                    let state = self.states[value].clone();
                    targets.iter().for_each(|&target| self.learn(target, &state, FORWARDED_GROWTH));
                }
            } else if let Some(op) = self.ops.pop() {
                self.visit(op);
            } else {
                return;
            }
        }
    }

    fn visit(&mut self, op: OpId) {
        let (ir, graph) = (self.ir, self.graph);
        // The results of the root are outside.
        let mut made =
            graph.made_by(ir, op).filter(|&value| !graph.is_foreign(ir, value)).peekable();
        if made.peek().is_some()
            && op.operands(ir).iter().all(|&operand| self.states.contains_key(operand))
        {
            made.for_each(|value| {
                self.learn(value, &self.analysis.transfer(ir, op, value, &self.states), MADE_GROWTH)
            });
        }
    }

    fn learn(&mut self, value: Value, new: &A::State, growth_limit: u8) {
        match self.states.get_mut(value) {
            None => _ = self.states.insert(value, new.clone()),
            Some(state) => {
                if !state.join(new) {
                    return;
                }
                let growth = self.growth.get_or_insert_with(value, || 0);
                *growth = growth.saturating_add(1);
                if *growth >= growth_limit {
                    self.analysis.widen(self.ir, value, state);
                }
            }
        }
        self.changed.push(value);
    }
}

/// An analysis that learns of a value from its uses, as liveness does.
///
/// An operand that is forwarded gets the states of the arguments and results that it becomes.
pub trait SparseBackward {
    /// What it knows of one value. The default is the state of one that has no use.
    type State: Lattice + Default;

    /// What an `operand` that is not just forwarded adds to the state of its value. `states` has all the results of its
    /// op, and the arguments that this makes. As they grow, the answer must not shrink.
    fn transfer(
        &self,
        ir: &Ir,
        operand: Use,
        states: &SideTable<Value, Self::State>,
    ) -> Self::State;

    /// The state of each value in the code inside `root` that can run.
    fn solve(&self, ir: &Ir, root: OpId) -> SideTable<Value, Self::State> {
        let graph = ir.analysis::<Graph>(root);
        let Dependencies { sources, makers, forwarded } = Dependencies::new(ir, &graph);
        let arguments = graph.blocks.iter().flat_map(|block| block.arguments(ir));
        let values = arguments.chain(graph.ops(ir).flat_map(|op| op.results(ir)));
        let mut states: SideTable<_, Self::State> =
            values.map(|&value| (value, Default::default())).collect();
        let (mut ops, mut news) = (OpQueue::default(), Vec::new());
        graph.ops(ir).collect::<Vec<_>>().into_iter().rev().for_each(|op| ops.push(ir, op));
        while let Some(op) = ops.pop() {
            let uses = op
                .operands(ir)
                .iter()
                .enumerate()
                .map(|(index, &value)| (value, Use { op, index }));
            let uses = uses.filter(|(_, operand)| !forwarded.contains(operand));
            news.extend(uses.map(|(value, operand)| (value, self.transfer(ir, operand, &states))));
            while let Some((value, new)) = news.pop() {
                let state = states.get_or_insert_with(value, Default::default);
                if state.join(&new) {
                    news.extend(
                        sources
                            .get(value)
                            .into_iter()
                            .flatten()
                            .map(|&source| (source, state.clone())),
                    );
                    let readers = makers
                        .get(value)
                        .into_iter()
                        .flatten()
                        .copied()
                        .chain(value.defining_op(ir));
                    readers.filter(|&op| graph.can_run(ir, op)).for_each(|op| ops.push(ir, op));
                }
            }
        }
        states
    }
}

/// The graph, turned round.
#[derive(Default)]
struct Dependencies {
    /// What is forwarded to each value.
    sources: SideTable<Value, SmallVec<[Value; 2]>>,
    /// The ops that make each argument.
    makers: SideTable<Value, SmallVec<[OpId; 1]>>,
    /// The operands of which nothing is used but what they are forwarded to.
    forwarded: HashSet<Use>,
}

impl Dependencies {
    fn new(ir: &Ir, graph: &Graph) -> Self {
        let mut all = Self::default();
        let open: HashSet<OpId> =
            graph.open_exits.iter().filter_map(|block| block.terminator(ir)).collect();
        for &(operand, target) in &graph.links {
            all.sources
                .get_or_insert_with(target, SmallVec::new)
                .push(operand.op.operands(ir)[operand.index]);
            all.forwarded.extend((!open.contains(&operand.op)).then_some(operand));
        }
        for (op, values) in graph.made.iter() {
            values
                .iter()
                .for_each(|&value| all.makers.get_or_insert_with(value, SmallVec::new).push(op));
        }
        all
    }
}
