//! The pass `cse`.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;

use super::Pass;
use super::contents::Contents;
use crate::define::traits::{
    Commutative, DependsOnParent, Effects, IsolatedFromAbove, QualifiesNestedOps, Symbol,
    Terminator,
};
use crate::{Block, Dominators, Ir, OpId, Region, Result, SideTable, Value};

/// Replaces each op by an equal one that dominates it, and removes unused ops.
///
/// An op that reads memory is replaced only within its block, and only if nothing between may write. Ops with
/// regions are equal if what they hold is, whatever its values are called.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cse;

impl Pass for Cse {
    fn name(&self) -> &'static str {
        "cse"
    }

    fn run(&self, ir: &mut Ir, op: OpId) -> Result {
        let mut known = Known::default();
        known.regions(ir, op);
        // The last first, so that what only they used goes too.
        for op in known.unused.into_iter().rev() {
            if !op.is_erased(ir) && !op.is_used(ir) {
                op.erase(ir);
                ir.add_statistic("num-dce'd", 1);
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Entry {
    op: OpId,
    hash: u64,
    /// The isolated op that it stands in, and for a read also the state of memory, each by a number.
    scope: (u64, u64),
}

#[derive(Default)]
struct Known {
    table: HashTable<Entry>,
    /// The entries, oldest first, so that a block can drop its own.
    order: Vec<Entry>,
    hasher: foldhash::fast::RandomState,
    /// Of the first op with regions among those that are alike but for these.
    contents_hashes: SideTable<OpId, u64>,
    isolation: u64,
    clock: u64,
    unused: Vec<OpId>,
}

impl Known {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn regions(&mut self, ir: &mut Ir, op: OpId) {
        let outer = self.isolation;
        if op.might_have_trait::<IsolatedFromAbove>(ir) || op.has_trait::<QualifiesNestedOps>(ir) {
            self.isolation = self.tick();
        }
        for index in 0..op.regions(ir).len() {
            crate::support::stack::with_stack(|| self.region(ir, op.regions(ir)[index]));
        }
        self.isolation = outer;
    }

    fn region(&mut self, ir: &mut Ir, region: Region) {
        let start = self.order.len();
        if let Some(block) = region.single_block(ir) {
            self.block(ir, block);
        } else {
            let (dominators, mut path) =
                (Dominators::new(ir, region), Vec::<(Block, usize)>::new());
            for block in dominators.pre_order() {
                while let Some((_, mark)) =
                    path.pop_if(|(above, _)| Some(*above) != dominators.immediate_dominator(block))
                {
                    self.forget_since(mark);
                }
                path.push((block, self.order.len()));
                self.block(ir, block);
            }
        }
        self.forget_since(start);
    }

    fn forget_since(&mut self, mark: usize) {
        for entry in self.order.drain(mark..) {
            if let Ok(found) = self.table.find_entry(entry.hash, |other| other.op == entry.op) {
                found.remove();
            }
        }
    }

    fn block(&mut self, ir: &mut Ir, block: Block) {
        let (mut next, mut memory) = (block.first_op(ir), self.tick());
        while let Some(op) = next {
            next = op.next(ir);
            if !op.regions(ir).is_empty() {
                self.regions(ir, op);
            }
            let effects = op.effects(ir);
            if op.is_dead(ir) {
                self.unused.push(op);
            } else if effects.intersects(Effects::WRITE | Effects::FREE) {
                memory = self.tick();
            } else if !effects.intersects(Effects::ALLOCATE)
                && !op.has_trait::<Terminator>(ir)
                && !op.has_trait::<Symbol>(ir)
            {
                let is_free = effects == Effects::NONE && !op.has_trait::<DependsOnParent>(ir);
                self.merge(ir, op, (self.isolation, if is_free { 0 } else { memory }));
            }
        }
    }

    fn merge(&mut self, ir: &mut Ir, op: OpId, scope: (u64, u64)) {
        let mut hasher = self.hasher.build_hasher();
        // All that `are_equal` compares is hashed, or ops that differ only there would share a bucket.
        (std::ptr::from_ref(op.kind(ir)), op.slots(ir), scope).hash(&mut hasher);
        op.results(ir).iter().for_each(|result| result.ty(ir).hash(&mut hasher));
        op.discardable_attrs(ir).hash(&mut hasher);
        operands(ir, op).iter().for_each(|operand| operand.hash(&mut hasher));
        let mut entry = Entry { op, hash: hasher.finish(), scope };
        let is_alike = |other: &Entry, hash| {
            other.hash == hash && other.scope == scope && are_equal(ir, other.op, op)
        };
        let mut found = self.table.find(entry.hash, |other| is_alike(other, entry.hash));
        // Regions are read only once there is a rival, or a deep nest would be read again at each level. The first of
        // the rivals stays under the hash without its regions.
        if let Some(first) = found.filter(|_| !op.regions(ir).is_empty()) {
            let contents = Contents::of(ir, op);
            let hash = self.hasher.hash_one(&contents);
            let first_hash = *(self.contents_hashes)
                .get_or_insert_with(first.op, || self.hasher.hash_one(Contents::of(ir, first.op)));
            let holds_the_same = |other: &Entry| Contents::of(ir, other.op) == contents;
            if first_hash != hash || !holds_the_same(first) {
                entry.hash ^= hash;
                found = (self.table)
                    .find(entry.hash, |other| is_alike(other, entry.hash) && holds_the_same(other));
            }
        }
        match found {
            Some(earlier) => {
                op.replace_with(
                    ir,
                    &smallvec::SmallVec::<[Value; 2]>::from_slice(earlier.op.results(ir)),
                );
                ir.add_statistic("num-cse'd", 1);
            }
            None => {
                self.table.insert_unique(entry.hash, entry, |other| other.hash);
                self.order.push(entry);
            }
        }
    }
}

/// The operands, in an order that does not depend on the text if that does not matter.
fn operands(ir: &Ir, op: OpId) -> smallvec::SmallVec<[Value; 4]> {
    let mut operands = smallvec::SmallVec::from_slice(op.operands(ir));
    if op.has_trait::<Commutative>(ir) {
        operands.sort_unstable();
    }
    operands
}

fn are_equal(ir: &Ir, a: OpId, b: OpId) -> bool {
    let types = |op: OpId| op.results(ir).iter().map(|result| result.ty(ir));
    std::ptr::eq(a.kind(ir), b.kind(ir))
        && a.slots(ir) == b.slots(ir)
        && a.discardable_attrs(ir) == b.discardable_attrs(ir)
        && types(a).eq(types(b))
        && operands(ir, a) == operands(ir, b)
}
