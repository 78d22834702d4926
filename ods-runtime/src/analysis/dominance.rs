//! Dominator trees, by the algorithm of Lengauer and Tarjan, without recursion.

use foldhash::HashMap;

use super::Analysis;
use crate::{Block, Ir, OpId, Region, SideTable, Value, ValueOwner};

/// Which ops and values come before which others on every path, in all the regions inside an op.
#[derive(Debug)]
pub struct Dominance(SideTable<Region, Dominators>);

impl Analysis for Dominance {
    fn compute(ir: &Ir, root: OpId) -> Self {
        let regions = root.walk(ir).flat_map(|op| op.regions(ir)).copied();
        let branching = regions.filter(|region| region.blocks(ir).nth(1).is_some());
        Self(branching.map(|region| (region, Dominators::new(ir, region))).collect())
    }
}

impl Dominance {
    /// The tree of `region`, unless it has fewer than two blocks.
    pub fn tree(&self, region: Region) -> Option<&Dominators> {
        self.0.get(region)
    }

    /// Whether `first` has ended whenever `later` starts. No op dominates itself, or the ops inside it. In a graph
    /// region, where order means nothing, each op dominates all others.
    pub fn dominates(&self, ir: &Ir, first: OpId, later: OpId) -> bool {
        let Some((block, holder)) =
            first.parent_block(ir).and_then(|block| Some((block, holder(ir, block, later)?)))
        else {
            return false;
        };
        match holder.parent_block(ir) {
            Some(other) if other != block => self.block_dominates(ir, block, other),
            _ => {
                holder != first
                    && (first.is_before(ir, holder)
                        || block.parent_region(ir).is_some_and(|region| region.is_graph(ir)))
            }
        }
    }

    /// Whether `value` is defined whenever `op` starts.
    pub fn is_defined_before(&self, ir: &Ir, value: Value, op: OpId) -> bool {
        match value.owner(ir) {
            ValueOwner::Op(owner, _) => self.dominates(ir, owner, op),
            ValueOwner::Block(block, _) => {
                let other = holder(ir, block, op).and_then(|holder| holder.parent_block(ir));
                other.is_some_and(|other| other == block || self.block_dominates(ir, block, other))
            }
        }
    }

    fn block_dominates(&self, ir: &Ir, block: Block, other: Block) -> bool {
        block
            .parent_region(ir)
            .and_then(|region| self.tree(region))
            .is_some_and(|tree| tree.dominates(block, other))
    }
}

/// `op`, or the op around it that stands in the region of `block`.
fn holder(ir: &Ir, block: Block, op: OpId) -> Option<OpId> {
    let region = block.parent_region(ir);
    let is_there = |op: &OpId| {
        op.parent_block(ir) == Some(block) || (region.is_some() && op.parent_region(ir) == region)
    };
    std::iter::once(op).chain(op.ancestors(ir)).find(is_there)
}

const NONE: usize = usize::MAX;

/// Which blocks of a region lie on every path to which others. It does not follow later edits.
#[derive(Debug)]
pub struct Dominators {
    /// The reachable blocks, by depth-first number.
    blocks: Vec<Block>,
    numbers: HashMap<Block, usize>,
    immediate: Vec<usize>,
    /// Each block's position in a pre-order walk of the tree, and the size of its subtree.
    spans: Vec<(usize, usize)>,
}

impl Dominators {
    /// Computes the tree of `region`.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let (mut blocks, mut numbers, mut parents) = (Vec::new(), HashMap::default(), Vec::new());
        let mut pending: Vec<(Block, usize)> =
            region.entry(ir).map(|entry| (entry, NONE)).into_iter().collect();
        while let Some((block, parent)) = pending.pop() {
            if let std::collections::hash_map::Entry::Vacant(number) = numbers.entry(block) {
                let inside = block
                    .successors(ir)
                    .iter()
                    .rev()
                    .filter(|next| next.parent_region(ir) == Some(region));
                pending.extend(inside.map(|next| (*next, blocks.len())));
                number.insert(blocks.len());
                blocks.push(block);
                parents.push(parent);
            }
        }
        let predecessors = |node: usize| {
            blocks[node].predecessors(ir).filter_map(|block| numbers.get(&block).copied())
        };
        let immediate = immediate_dominators(&parents, predecessors);

        // A dominator has a lower number than what it dominates, so two passes lay the tree out.
        let mut spans = vec![(0, 1); blocks.len()];
        (1..blocks.len()).rev().for_each(|node| spans[immediate[node]].1 += spans[node].1);
        let mut next_free = vec![1; blocks.len()];
        for node in 1..blocks.len() {
            spans[node].0 = next_free[immediate[node]];
            next_free[immediate[node]] += spans[node].1;
            next_free[node] = spans[node].0 + 1;
        }
        Self { blocks, numbers, immediate, spans }
    }

    /// Whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers.contains_key(&block)
    }

    /// Whether every path from the entry to `block` goes through `dominator`. That holds if there is no path.
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let Some(&block) = self.numbers.get(&block) else { return true };
        self.numbers.get(&dominator).is_some_and(|&dominator| {
            let (start, size) = self.spans[dominator];
            (start..start + size).contains(&self.spans[block].0)
        })
    }

    /// The nearest other block that dominates `block`.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.blocks.get(self.immediate[*self.numbers.get(&block)?]).copied()
    }

    /// The reachable blocks in a pre-order walk of the tree: each is followed by those that it dominates.
    pub fn pre_order(&self) -> Vec<Block> {
        let mut order = self.blocks.clone();
        self.blocks
            .iter()
            .zip(&self.spans)
            .for_each(|(block, (position, _))| order[*position] = *block);
        order
    }
}

/// Nodes are depth-first numbers, and `parents` is the depth-first tree.
fn immediate_dominators<P: Iterator<Item = usize>>(
    parents: &[usize],
    predecessors: impl Fn(usize) -> P,
) -> Vec<usize> {
    #[derive(Clone, Copy)]
    struct Node {
        semi: usize,
        ancestor: usize,
        /// The node of lowest `semi` on the compressed path to `ancestor`.
        best: usize,
        /// A linked list of the nodes whose semidominator this is.
        bucket: usize,
        next_in_bucket: usize,
    }

    fn best_on_path(nodes: &mut [Node], path: &mut Vec<usize>, start: usize) -> usize {
        let mut node = start;
        while nodes[node].ancestor != NONE && nodes[nodes[node].ancestor].ancestor != NONE {
            path.push(node);
            node = nodes[node].ancestor;
        }
        while let Some(node) = path.pop() {
            let above = nodes[nodes[node].ancestor];
            if nodes[above.best].semi < nodes[nodes[node].best].semi {
                nodes[node].best = above.best;
            }
            nodes[node].ancestor = above.ancestor;
        }
        nodes[start].best
    }

    let count = parents.len();
    let fresh =
        |node| Node { semi: node, ancestor: NONE, best: node, bucket: NONE, next_in_bucket: NONE };
    let (mut nodes, mut immediate, mut path) =
        ((0..count).map(fresh).collect::<Vec<_>>(), vec![NONE; count], Vec::new());
    for node in (1..count).rev() {
        for predecessor in predecessors(node) {
            let best = best_on_path(&mut nodes, &mut path, predecessor);
            nodes[node].semi = nodes[node].semi.min(nodes[best].semi);
        }
        let (semi, parent) = (nodes[node].semi, parents[node]);
        nodes[node].next_in_bucket = std::mem::replace(&mut nodes[semi].bucket, node);
        nodes[node].ancestor = parent;
        let mut waiting = std::mem::replace(&mut nodes[parent].bucket, NONE);
        while waiting != NONE {
            let best = best_on_path(&mut nodes, &mut path, waiting);
            immediate[waiting] = if nodes[best].semi < nodes[waiting].semi { best } else { parent };
            waiting = nodes[waiting].next_in_bucket;
        }
    }
    for node in 1..count {
        if immediate[node] != nodes[node].semi {
            immediate[node] = immediate[immediate[node]];
        }
    }
    immediate
}
