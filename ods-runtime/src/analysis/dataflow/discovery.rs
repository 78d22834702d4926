//! Finds what can run and which values are constant, each with the help of the other.
//!
//! It starts from the hope that nothing runs, and gives that up block by block. An op is visited once all its operands
//! have been computed, and again whenever one of them stops being constant.

use std::ops::Range;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::graph::{Graph, Jump, Known, OpQueue, Point};
use super::openness::Callables;
use crate::analysis::Analysis;
use crate::define::interfaces::region_branch::forwarded;
use crate::define::interfaces::{
    BranchOpInterface, CallOpInterface, CallableOpInterface, FlowEdge, FlowPoint,
    RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
};
use crate::define::op::rewrite_hooks::{Folded, assuming};
use crate::define::traits::ReturnLike;
use crate::{Block, Ir, OpId, Region, SideTable, Use, Value};

impl Analysis for Graph {
    fn compute(ir: &Ir, root: OpId) -> Self {
        let mut search = Search {
            ir,
            root,
            graph: Graph::default(),
            callables: Callables::new(root),
            work: Work::default(),
        };
        root.regions(ir).iter().for_each(|&region| search.open(root, region));
        search.settle();
        // An op in a cycle of a graph region, or after a call that never returns, would wait for ever.
        let mut next = 0;
        while let Some(&block) = search.graph.blocks.get(next) {
            for &result in block.ops(ir).flat_map(|op| op.results(ir)) {
                if !search.graph.constants.contains_key(result) {
                    search.learn(result, Known::Varying);
                    search.settle();
                }
            }
            next += 1;
        }
        search.graph
    }
}

struct Search<'a, 'c> {
    ir: &'a Ir<'c>,
    root: OpId,
    graph: Graph,
    callables: Callables,
    work: Work,
}

#[derive(Default)]
struct Work {
    blocks: Vec<Block>,
    ops: OpQueue,
    changed: Vec<Value>,
    /// The ops that have been visited, and that another visit could tell more.
    watching: SideTable<OpId, ()>,
    /// The blocks whose way out an op's constants have chosen, by that op.
    chosen_exits: SideTable<OpId, Vec<Block>>,
    /// The edges that have been followed: the op, the block that they start from, and where they go.
    followed: HashSet<(OpId, Option<Block>, FlowPoint)>,
    /// The same for those that lead on from a region without blocks.
    skipped_to: HashSet<(OpId, Option<Block>, Region)>,
    made: HashSet<(OpId, Value)>,
    /// The calls that can run and the blocks that can return, by callable.
    calls: SideTable<OpId, Vec<OpId>>,
    returns: SideTable<OpId, Vec<Block>>,
}

/// Whether an op has said all that it ever will.
type IsSettled = bool;

impl Search<'_, '_> {
    fn settle(&mut self) {
        let ir = self.ir;
        loop {
            if let Some(value) = self.work.changed.pop() {
                let known = self.graph.constants[value];
                value
                    .users(ir)
                    .filter(|&user| self.work.watching.contains_key(user))
                    .for_each(|user| self.work.ops.push(ir, user));
                let mut next = 0;
                while let Some(&target) =
                    self.graph.targets.get(value).and_then(|targets| targets.get(next))
                {
                    self.learn(target, known);
                    next += 1;
                }
            } else if let Some(op) = self.work.ops.pop_narrow() {
                self.visit(op);
            } else if let Some(block) = self.work.blocks.pop() {
                block.ops(ir).for_each(|op| self.visit(op));
                if block.terminator(ir).is_none() {
                    self.exit(block);
                }
            } else if let Some(op) = self.work.ops.pop() {
                self.visit(op);
            } else {
                return;
            }
        }
    }

    fn learn(&mut self, value: Value, new: Known) {
        let joined = match (self.graph.constants.get(value), new) {
            (None, _) => new,
            (Some(Known::Varying), _) => return,
            (Some(&Known::Constant(old, _)), Known::Constant(new, _)) if old == new => return,
            _ => Known::Varying,
        };
        self.graph.constants.insert(value, joined);
        self.work.changed.push(value);
    }

    fn reach(&mut self, block: Block) {
        if self.graph.is_reached.insert(block, ()).is_none() {
            self.graph.blocks.push(block);
            self.work.blocks.push(block);
        }
    }

    /// Calls `ask` with the constants among the operands of `op` assumed.
    fn given_operands<T>(&self, op: OpId, ask: impl FnOnce() -> T) -> T {
        let constant = |&value: &Value| match self.graph.constants.get(value)? {
            Known::Constant(constant, _) => Some((value, *constant)),
            Known::Varying => None,
        };
        assuming(op.operands(self.ir).iter().filter_map(constant), ask)
    }

    fn visit(&mut self, op: OpId) {
        let ir = self.ir;
        let mut is_ready = true;
        for &operand in op.operands(ir) {
            if self.graph.constants.contains_key(operand) {
                continue;
            } else if self.graph.is_foreign(ir, operand) {
                self.learn(operand, self.as_written(operand));
            } else {
                is_ready = false;
            }
        }
        let is_settled = is_ready && (self.run(op) & self.go_on(op));
        if is_settled {
            self.work.watching.remove(op);
        } else {
            self.work.watching.insert(op, ());
        }
    }

    /// What is known of `value` without following anything.
    fn as_written(&self, value: Value) -> Known {
        let dialect = || value.defining_op(self.ir)?.kind(self.ir).dialect();
        value
            .constant(self.ir)
            .map_or(Known::Varying, |constant| Known::Constant(constant, dialect()))
    }

    /// Follows `op` from its start to its results.
    fn run(&mut self, op: OpId) -> IsSettled {
        let ir = self.ir;
        if !op.regions(ir).is_empty()
            && op.interface_ref::<dyn RegionBranchOpInterface>(ir).is_some()
        {
            self.graph.is_entered.insert(op, ());
            let exits = self.work.chosen_exits.remove(op).unwrap_or_default();
            exits.into_iter().for_each(|block| _ = self.branch_among_regions(op, Some(block)));
            return self.branch_among_regions(op, None) && !self.work.chosen_exits.contains_key(op);
        }
        if !op.regions(ir).is_empty() && self.work.followed.insert((op, None, FlowPoint::Outside)) {
            let body = body(ir, op).filter(|_| !self.callables.is_open(ir, op));
            op.regions(ir)
                .iter()
                .filter(|&&region| Some(region) != body)
                .for_each(|&region| self.open(op, region));
        }
        match self
            .callables
            .callee(ir, op)
            .and_then(|callee| Some((callee, body(ir, callee)?.entry(ir)?)))
        {
            Some((callee, entry)) => self.call(op, callee, entry),
            None => self.fold(op),
        }
    }

    fn fold(&mut self, op: OpId) -> IsSettled {
        let (ir, results) = (self.ir, op.results(self.ir));
        if results.is_empty() {
            return true;
        }
        let folds =
            op.regions(ir).is_empty().then(|| self.given_operands(op, || op.folds(ir))).flatten();
        for (index, &result) in results.iter().enumerate() {
            // A wide op most likely gives its operands in order.
            let is_operand = |value| {
                op.operands(ir).get(index) == Some(&value) || op.operands(ir).contains(&value)
            };
            self.learn(
                result,
                match folds.as_ref().map(|folds| folds[index]) {
                    Some(Folded::Constant(constant)) => {
                        Known::Constant(constant, op.kind(ir).dialect())
                    }
                    Some(Folded::Value(value)) if is_operand(value) => self.graph.constants[value],
                    Some(Folded::Value(value)) => self.as_written(value),
                    None => Known::Varying,
                },
            );
        }
        op.operands(ir).is_empty()
            || results.iter().all(|&result| matches!(self.graph.constants[result], Known::Varying))
    }

    /// Follows control from `op`, if that ends its block.
    fn go_on(&mut self, op: OpId) -> IsSettled {
        let ir = self.ir;
        match op
            .parent_block(ir)
            .filter(|block| op.next(ir).is_none() && block.terminator(ir).is_some())
        {
            None => true,
            Some(block) if op.successors(ir).is_empty() => self.exit(block),
            Some(_) => self.branch(op),
        }
    }

    fn branch(&mut self, op: OpId) -> IsSettled {
        let (ir, successors) = (self.ir, op.successors(self.ir));
        let branch = op.interface_ref::<dyn BranchOpInterface>(ir);
        let only = branch.as_ref().and_then(|branch| {
            self.given_operands(op, || branch.with(|branch| branch.taken_successor(ir)))
        });
        let passed = branch.map(|branch| {
            branch.with(|branch| branch.all_successor_operands(ir, successors.len()))
        });
        for (index, &block) in successors.iter().enumerate() {
            if only.is_none_or(|only| only == index) && self.graph.taken.insert((op, index)) {
                let (arguments, passed) =
                    (block.arguments(ir), passed.as_ref().and_then(|all| all.get(index)));
                let inputs = passed.map_or(0..0, |passed| passed.produced..arguments.len());
                self.forward(
                    op,
                    passed.map(|passed| (op, passed.forwarded.clone())),
                    arguments,
                    inputs,
                );
                self.jump(Some(Point::After(op)), Point::Start(block), None, None);
            }
        }
        only.is_none()
    }

    /// Follows control out of the region of `block`.
    fn exit(&mut self, block: Block) -> IsSettled {
        let ir = self.ir;
        let Some(parent) = block.parent_op(ir) else { return true };
        if parent != self.root && parent.interface_ref::<dyn RegionBranchOpInterface>(ir).is_some()
        {
            return self.branch_among_regions(parent, Some(block));
        }
        if self.work.followed.insert((parent, Some(block), FlowPoint::Outside)) {
            let is_return = body(ir, parent) == block.parent_region(ir);
            if !is_return || self.callables.is_open(ir, parent) {
                self.graph.open_exits.push(block);
            }
            if is_return {
                self.work.returns.get_or_insert_with(parent, Vec::new).push(block);
                self.work
                    .calls
                    .get(parent)
                    .cloned()
                    .into_iter()
                    .flatten()
                    .for_each(|call| self.give_back(block, call));
            }
        }
        true
    }

    /// Follows the edges of `op` from the end of `block`, or without one from its start.
    fn branch_among_regions(&mut self, op: OpId, block: Option<Block>) -> IsSettled {
        let ir = self.ir;
        let Some(branch) = op.interface_ref::<dyn RegionBranchOpInterface>(ir) else { return true };
        let from = block
            .and_then(|block| block.parent_region(ir))
            .map_or(FlowPoint::Outside, FlowPoint::Region);
        let by_terminator = block.and_then(|block| block.terminator(ir)).and_then(|end| {
            let chooser = end.interface_ref::<dyn RegionBranchTerminatorOpInterface>(ir)?;
            self.given_operands(end, || chooser.with(|end| end.goes_to(ir)))
        });
        let by_op = self.given_operands(op, || branch.with(|branch| branch.goes_to(ir, from)));
        if let Some(block) = block.filter(|_| by_op.is_some()) {
            self.work.chosen_exits.get_or_insert_with(op, Vec::new).push(block);
            self.work.watching.insert(op, ());
        }
        let (only, mut edges) = (by_terminator.or(by_op), SmallVec::<[FlowEdge; 2]>::new());
        branch.with(|branch| branch.flow_edges(ir, from, &mut |edge| edges.push(edge)));
        for edge in edges {
            if only.is_none_or(|only| only == edge.to)
                && self.work.followed.insert((op, block, edge.to))
            {
                self.follow(op, block, &edge);
                branch.with(|branch| self.skip_if_empty(op, branch, block, edge.to));
            }
        }
        only.is_none()
    }

    /// If `to` is a region without blocks, goes on to the regions that it leads to. Nothing is forwarded on that way.
    fn skip_if_empty(
        &mut self,
        op: OpId,
        branch: &dyn RegionBranchOpInterface,
        block: Option<Block>,
        to: FlowPoint,
    ) {
        let (ir, mut pending) = (self.ir, SmallVec::<[FlowPoint; 2]>::from_elem(to, 1));
        while let Some(point) = pending.pop() {
            if matches!(point, FlowPoint::Region(region) if region.is_empty(ir)) {
                branch.flow_edges(ir, point, &mut |edge| {
                    if let FlowPoint::Region(next) = edge.to
                        && self.work.skipped_to.insert((op, block, next))
                    {
                        self.follow(op, block, &FlowEdge::to(edge.to));
                        pending.push(edge.to);
                    }
                });
            }
        }
    }

    fn follow(&mut self, op: OpId, block: Option<Block>, edge: &FlowEdge) {
        let ir = self.ir;
        let (from, enters) = block
            .map_or((Point::before(ir, op), Some(op)), |block| (Some(Point::end(ir, block)), None));
        let entry = if let FlowPoint::Region(region) = edge.to { region.entry(ir) } else { None };
        match (edge.to, entry) {
            (FlowPoint::Region(_), None) => self.forward(op, None, op.results(ir), 0..0),
            _ => {
                let source = edge.inputs.as_ref().and_then(|_| forwarded(op, ir, block, edge));
                self.forward(op, source, edge.targets(op, ir), edge.inputs.clone().unwrap_or(0..0));
            }
        }
        match entry {
            Some(entry) => self.jump(from, Point::Start(entry), enters, None),
            None => self.jump(from, Point::After(op), enters, Some(op)),
        }
    }

    fn call(&mut self, op: OpId, callee: OpId, entry: Block) -> IsSettled {
        let ir = self.ir;
        if self.graph.is_entered.insert(op, ()).is_some() {
            return true;
        }
        // The interface lends the arguments, which tells where they are among the operands.
        let (operands, call) = (op.operands(ir), op.interface_ref::<dyn CallOpInterface>(ir));
        let passed = call.map_or(&[][..], |call| call.with(|call| call.call_arguments(ir)));
        let start = passed
            .first()
            .and_then(|first| operands.iter().position(|operand| std::ptr::eq(operand, first)));
        let arguments = entry.arguments(ir);
        self.forward(
            op,
            start.map(|start| (op, start..start + passed.len())),
            arguments,
            0..arguments.len(),
        );
        self.jump(Point::before(ir, op), Point::Start(entry), Some(op), None);
        self.work.calls.get_or_insert_with(callee, Vec::new).push(op);
        self.work
            .returns
            .get(callee)
            .cloned()
            .into_iter()
            .flatten()
            .for_each(|block| self.give_back(block, op));
        true
    }

    /// Follows control from the end of `block` back to `call`.
    fn give_back(&mut self, block: Block, call: OpId) {
        let (ir, results) = (self.ir, call.results(self.ir));
        let end = block.terminator(ir).filter(|end| end.has_trait::<ReturnLike>(ir));
        self.forward(
            call,
            end.map(|end| (end, 0..end.operands(ir).len())),
            results,
            0..results.len(),
        );
        self.jump(Some(Point::end(ir, block)), Point::After(call), None, Some(call));
    }

    /// Lets unknown code start a region of `op`.
    fn open(&mut self, op: OpId, region: Region) {
        if let Some(entry) = region.entry(self.ir) {
            self.forward(op, None, entry.arguments(self.ir), 0..0);
            self.graph.open_entries.push(entry);
            self.reach(entry);
        }
    }

    fn jump(&mut self, from: Option<Point>, to: Point, enters: Option<OpId>, leaves: Option<OpId>) {
        self.graph.jumps.extend(from.map(|from| Jump { from, to, enters, leaves }));
        if let Point::Start(block) = to {
            self.reach(block);
        }
    }

    /// Links some operands of `source` to the `inputs` among `targets`. `maker` makes the other targets, and any
    /// whose operand does not fit, as where a call casts.
    fn forward(
        &mut self,
        maker: OpId,
        source: Option<(OpId, Range<usize>)>,
        targets: &[Value],
        inputs: Range<usize>,
    ) {
        let (ir, source) = (self.ir, source.filter(|(_, operands)| operands.len() == inputs.len()));
        for (position, &target) in targets.iter().enumerate() {
            let link = source.as_ref().filter(|_| inputs.contains(&position)).and_then(
                |(op, operands)| {
                    let index = operands.start + position - inputs.start;
                    let value =
                        op.operands(ir).get(index).filter(|value| value.ty(ir) == target.ty(ir))?;
                    Some((Use { op: *op, index }, *value))
                },
            );
            if let Some((place, value)) = link {
                self.graph.links.push((place, target));
                self.graph.targets.get_or_insert_with(value, SmallVec::new).push(target);
                self.graph
                    .constants
                    .get(value)
                    .copied()
                    .into_iter()
                    .for_each(|known| self.learn(target, known));
            } else if self.work.made.insert((maker, target)) {
                self.graph.made.get_or_insert_with(maker, SmallVec::new).push(target);
                self.learn(target, Known::Varying);
            }
        }
    }
}

/// The region that runs when `op` is called.
fn body(ir: &Ir, op: OpId) -> Option<Region> {
    op.interface_ref::<dyn CallableOpInterface>(ir)?.with(|op| op.callable_region(ir))
}
