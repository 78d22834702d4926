//! Which callables refer to which, and an order in which callees come first.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::Analysis;
use super::symbol_references::References;
use crate::define::interfaces::{CallOpInterface, CallableOpInterface};
use crate::{Ir, OpId, SideTable, SymbolTables};

/// Which of the callables with a body inside an op may call which.
///
/// A callable counts as calling those that it refers to in any way, and those inside it.
#[derive(Debug)]
pub struct CallGraph {
    order: Vec<OpId>,
    entries: SideTable<OpId, Entry>,
}

#[derive(Debug, Default)]
struct Entry {
    callees: Vec<OpId>,
    callers: Vec<OpId>,
    is_recursive: bool,
}

impl Analysis for CallGraph {
    fn compute(ir: &Ir, root: OpId) -> Self {
        let (nodes, mut entries) =
            (bottom_up(ir, root, &mut SymbolTables::new()), SideTable::<OpId, Entry>::new());
        for node in &nodes {
            let mut callees = node.callees.clone();
            callees.sort_unstable();
            callees.dedup();
            callees.iter().for_each(|&callee| {
                entries.get_or_insert_with(callee, Entry::default).callers.push(node.op)
            });
            let entry = entries.get_or_insert_with(node.op, Entry::default);
            (entry.callees, entry.is_recursive) = (callees, node.is_recursive);
        }
        Self { order: nodes.iter().map(|node| node.op).collect(), entries }
    }
}

impl CallGraph {
    /// The callables, each after those that it may call, unless they may call it back.
    pub fn bottom_up(&self) -> &[OpId] {
        &self.order
    }

    /// Those that `callable` may call, each once.
    pub fn callees(&self, callable: OpId) -> &[OpId] {
        self.entries.get(callable).map_or(&[], |entry| &entry.callees)
    }

    /// Those that may call `callable`, each once.
    pub fn callers(&self, callable: OpId) -> &[OpId] {
        self.entries.get(callable).map_or(&[], |entry| &entry.callers)
    }

    /// Whether `callable` may call itself, directly or through others.
    pub fn is_recursive(&self, callable: OpId) -> bool {
        self.entries.get(callable).is_some_and(|entry| entry.is_recursive)
    }
}

/// A callable with a body.
pub(crate) struct Node {
    pub(crate) op: OpId,
    /// Whether it can reach itself.
    pub(crate) is_recursive: bool,
    /// How many calls name it.
    pub(crate) calls: usize,
    /// What it refers to, as often as it does.
    callees: Vec<OpId>,
}

pub(crate) fn has_body(ir: &Ir, op: OpId) -> bool {
    !op.regions(ir).is_empty()
        && op
            .interface_ref::<dyn CallableOpInterface>(ir)
            .is_some_and(|op| op.with(|op| op.callable_region(ir)).is_some())
}

/// The ops inside `callable`, without those of the callables inside it.
pub(crate) fn own_ops<'i>(ir: &'i Ir, callable: OpId) -> impl Iterator<Item = OpId> + 'i {
    let mut walk = callable.walk(ir);
    walk.next();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if has_body(ir, op) {
            walk.skip_regions();
        }
        Some(op)
    })
}

/// The callables inside `root`, each after those that it refers to, unless they refer back.
///
/// Taking a function's address counts, because folding may turn it into a call.
pub(crate) fn bottom_up(ir: &Ir, root: OpId, symbols: &mut SymbolTables) -> Vec<Node> {
    let callables: Vec<OpId> = root.walk(ir).filter(|op| has_body(ir, *op)).collect();
    let numbers: HashMap<OpId, usize> = callables.iter().copied().zip(0..).collect();
    let (mut references, mut calls) = (References::default(), vec![0; callables.len()]);
    let mut edges_of = |callable: &OpId| {
        let mut targets = Vec::new();
        for op in own_ops(ir, *callable) {
            let table = LazyCell::new(|| op.nearest_symbol_table(ir));
            references.of_attributes(ir, op, &mut |reference| {
                targets.extend(table.and_then(|table| symbols.resolve_in(ir, table, reference)))
            });
            let callee = op
                .interface_ref::<dyn CallOpInterface>(ir)
                .and_then(|call| call.with(|call| call.call_target(ir)).resolve(ir, op, symbols));
            if let Some(number) = callee.and_then(|callee| numbers.get(&callee)) {
                calls[*number] += 1;
            }
            targets.extend(callee);
            targets.extend(has_body(ir, op).then_some(op));
        }
        targets.into_iter().filter_map(|target| numbers.get(&target).copied()).collect()
    };
    let edges: Vec<Vec<usize>> = callables.iter().map(&mut edges_of).collect();
    let nodes = |component: Vec<usize>| {
        let is_recursive = component.len() > 1 || edges[component[0]].contains(&component[0]);
        component
            .into_iter()
            .map(|node| Node {
                op: callables[node],
                is_recursive,
                calls: calls[node],
                callees: edges[node].iter().map(|&callee| callables[callee]).collect(),
            })
            .collect::<Vec<_>>()
    };
    components(&edges).into_iter().flat_map(nodes).collect()
}

/// The strongly connected components, each after those that it reaches: Tarjan's algorithm, without recursion.
pub(crate) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const DONE: usize = usize::MAX;
    // For a node on the stack, one more than the lowest position there that it is known to reach.
    let mut low = vec![UNSEEN; edges.len()];
    let (mut stack, mut path, mut found) = (Vec::new(), Vec::new(), Vec::new());
    for start in 0..edges.len() {
        let mut next = Some(start);
        loop {
            if let Some(node) = next.take().filter(|node| low[*node] == UNSEEN) {
                path.push((node, stack.len(), edges[node].iter()));
                stack.push(node);
                low[node] = stack.len();
            }
            let Some((node, position, targets)) = path.last_mut() else { break };
            next = targets.next().copied();
            if next.is_none() {
                low[*node] =
                    edges[*node].iter().fold(low[*node], |lowest, target| lowest.min(low[*target]));
                if low[*node] == *position + 1 {
                    let component = stack.split_off(*position);
                    component.iter().for_each(|member| low[*member] = DONE);
                    found.push(component);
                }
                path.pop();
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn components_come_after_those_they_reach() {
        let edges = [vec![1], vec![2, 4], vec![3], vec![1], vec![], vec![0, 5]];
        assert_eq!(super::components(&edges), [vec![4], vec![1, 2, 3], vec![0], vec![5]]);
    }
}
