//! The IR: ops, values, blocks and regions, as small ids into the arenas of an [`Ir`].
//!
//! Start at [`Ir`] below. Then `op` reads an op, `builder` makes one, and `edit` changes what is there.

pub(crate) mod action;
mod append;
mod attributes;
mod block;
mod builder;
mod clone;
mod edit;
mod excerpt;
mod fetch;
mod groups;
pub(crate) mod lists;
mod marks;
mod mould;
mod op;
mod order;
mod origin;
pub(crate) mod parallel;
mod rebuild;
mod region;
mod state;
mod table;
mod uses;
mod value;
mod walk;

use std::any::{Any, TypeId};
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::{Arc, Mutex};

pub use builder::{Builder, InsertPoint};
pub use clone::Mapping;
pub(crate) use excerpt::Excerpt;
pub(crate) use fetch::Ahead;
pub(crate) use marks::Marks;
pub(crate) use mould::ByMould;
pub(crate) use state::FlatOp;
pub use state::OpState;
pub use table::{SideTable, TableKey};
pub use value::{Use, ValueOwner};
pub use walk::Walk;

use foldhash::HashMap;
use origin::{ArgumentData, Origin, ValueData};
use smallvec::SmallVec;
use uses::UsePool;

use crate::{Attribute, Context, Location, OpKind, Type};

/// Converts a count of IR objects, which ids keep below 2³². Values hold ops and arguments to half of that.
#[inline]
pub(crate) fn narrow(count: usize) -> u32 {
    u32::try_from(count).expect("an `Ir` holds fewer than 2^32 objects of each kind")
}

/// An index into one of the arenas.
pub(crate) trait Id: Copy + Eq {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl Id for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(NonZeroU32::new(narrow(index + 1)).expect("one more than an index is not zero"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// An op of any kind. [`OpId::cast`] gives its typed handle.
    OpId,
    /// An SSA value: the result of an op or the argument of a block.
    Value,
    /// A list of ops, with arguments.
    Block,
    /// A list of blocks that belongs to an op.
    Region,
}

/// Owns ops, values, blocks and regions.
///
/// Their ids are only meaningful in the `Ir` that made them. An id is never reused: using one after its object
/// was erased panics.
pub struct Ir<'c> {
    ctx: &'c Context,
    ops: Vec<Option<OpData<'c>>>,
    /// The numbers that put the ops of a block in order, up to the last op whose id does not do that.
    orders: Vec<u64>,
    values: Vec<ValueData>,
    arguments: Vec<ArgumentData>,
    blocks: Vec<Option<BlockData>>,
    regions: Vec<Option<RegionData>>,
    operands: UsePool<Value>,
    successors: UsePool<Block>,
    slots: Vec<Option<Attribute>>,
    /// Entry 0 is empty, and shared by all ops that have none.
    extras: Vec<Extras>,
    result_lists: Vec<Value>,
    region_lists: Vec<Region>,
    /// Saves asking the shared context, by the address of a definition.
    kinds: HashMap<usize, &'c OpKind>,
    spare_states: Vec<OpState<'c>>,
    spare_marks: Vec<Marks>,
    journal: Option<Vec<Change>>,
    moulds: mould::Moulds,
    /// Rises with every edit.
    pub(crate) version: u64,
    /// What changes behind `&` is boxed, so that the compiler knows that nothing else in a borrowed `Ir` does.
    pub(crate) analyses: Box<Mutex<Analyses>>,
    /// For each symbol table that was looked into.
    pub(crate) symbol_indices: Box<Mutex<HashMap<OpId, SymbolIndex>>>,
    /// Set while a pass runs whose steps are counted or sifted.
    pub(crate) supervision: Option<Box<action::Supervision>>,
    /// In a nested pipeline, the IR that the op was copied out of, and the original.
    pub(crate) outer: Option<(Arc<Ir<'c>>, OpId)>,
}

/// A version of the IR, and the symbols that a table had then.
type SymbolIndex = (u64, HashMap<crate::Name, OpId>);

/// What [`Ir::analysis`] has worked out since the IR was at `version`.
#[derive(Default)]
pub(crate) struct Analyses {
    pub(crate) version: u64,
    pub(crate) known: HashMap<(TypeId, OpId), Arc<dyn Any + Send + Sync>>,
}

/// An edit to the IR, as a listener is told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The op, with all that it holds, was put into a block.
    Inserted(OpId),
    /// The op's operands, successors, attributes or types changed.
    Modified(OpId),
    /// The op is gone. Each op inside it is reported too.
    Erased(OpId),
    /// The value lost one of its uses.
    UseRemoved(Value),
}

/// A run of entries in a pool.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    const EMPTY: Self = Self { start: 0, len: 0 };

    #[inline]
    fn new(start: usize, len: usize) -> Self {
        narrow(start + len);
        Self { start: start as u32, len: len as u32 }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Reading and printing wait mostly for memory, so this has only what most ops have.
struct OpData<'c> {
    kind: &'c OpKind,
    location: Location,
    parent: Option<Block>,
    prev: Option<OpId>,
    next: Option<OpId>,
    operands: Span,
    /// Set if it has exactly one result.
    only_result: Option<Value>,
    /// Where its inherent attributes start in `Ir::slots`. The kind knows how many there are.
    slots: u32,
    extras: u32,
}

/// What most ops lack.
#[derive(Clone, Copy)]
struct Extras {
    regions: Span,
    successors: Span,
    /// Its results, if it has several. They are consecutive values.
    results: Span,
    discardable: Attribute,
}

impl Extras {
    const NONE: Self = Self {
        regions: Span::EMPTY,
        successors: Span::EMPTY,
        results: Span::EMPTY,
        discardable: Attribute::EMPTY_DICTIONARY,
    };
}

#[derive(Default)]
struct BlockData {
    parent: Option<Region>,
    prev: Option<Block>,
    next: Option<Block>,
    first: Option<OpId>,
    last: Option<OpId>,
    arguments: SmallVec<[Value; 4]>,
}

#[derive(Default)]
struct RegionData {
    parent: Option<OpId>,
    /// Its position among the regions of its op.
    number: u32,
    first: Option<Block>,
    last: Option<Block>,
}

#[cold]
#[track_caller]
fn gone(id: impl std::fmt::Debug) -> ! {
    panic!("{id:?} was erased, or belongs to another `Ir`")
}

macro_rules! arena_access {
    ($($get:ident, $get_mut:ident: $arena:ident[$id:ty] -> $data:ty;)*) => {$(
        #[inline]
        #[track_caller]
        fn $get(&self, id: $id) -> &$data {
            match self.$arena.get(id.index()) {
                Some(Some(data)) => data,
                _ => gone(id),
            }
        }

        #[inline]
        #[track_caller]
        fn $get_mut(&mut self, id: $id) -> &mut $data {
            self.version += 1;
            match self.$arena.get_mut(id.index()) {
                Some(Some(data)) => data,
                _ => gone(id),
            }
        }
    )*};
}

impl<'c> Ir<'c> {
    /// An empty IR.
    pub fn new(ctx: &'c Context) -> Self {
        Self {
            ctx,
            ops: Vec::new(),
            orders: Vec::new(),
            values: Vec::new(),
            arguments: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            operands: UsePool::default(),
            successors: UsePool::listed(),
            slots: Vec::new(),
            extras: vec![Extras::NONE],
            result_lists: Vec::new(),
            region_lists: Vec::new(),
            kinds: HashMap::default(),
            spare_states: Vec::new(),
            spare_marks: Vec::new(),
            journal: None,
            moulds: Default::default(),
            version: 0,
            analyses: Box::default(),
            symbol_indices: Box::default(),
            supervision: None,
            outer: None,
        }
    }

    /// The context. It outlives the borrow of the IR, so what it lends can be held during edits.
    #[inline]
    pub fn ctx(&self) -> &'c Context {
        self.ctx
    }

    arena_access! {
        op, op_mut: ops[OpId] -> OpData<'c>;
        block, block_mut: blocks[Block] -> BlockData;
        region, region_mut: regions[Region] -> RegionData;
    }

    #[inline]
    #[track_caller]
    fn value(&self, value: Value) -> &ValueData {
        match self.values.get(value.index()) {
            Some(data) if !data.is_erased() => data,
            _ => gone(value),
        }
    }

    #[inline]
    #[track_caller]
    fn extras(&self, op: OpId) -> &Extras {
        &self.extras[self.op(op).extras as usize]
    }

    /// The extras of `op`, which are made if it was sharing the empty ones.
    #[inline(always)]
    #[track_caller]
    fn extras_mut(&mut self, op: OpId) -> &mut Extras {
        let (next, data) = (narrow(self.extras.len()), self.op_mut(op));
        if data.extras == 0 {
            data.extras = next;
            self.extras.push(Extras::NONE);
        }
        let index = self.op(op).extras as usize;
        &mut self.extras[index]
    }

    #[inline(always)]
    fn new_value(&mut self, ty: Type, origin: Origin) -> Value {
        let value = Value::at(self.values.len());
        self.values.push(ValueData::new(ty, origin));
        value
    }

    /// Makes room for about `ops` more ops with `operands` in all. Growing by doubling would copy the arenas, and for
    /// a while hold them twice, whereas room that is never used costs only addresses.
    pub(crate) fn start_reading(&mut self, ops: usize, operands: usize) {
        self.start_moulds(ops);
        // A failure to reserve is harmless: the arenas then grow as usual.
        let _ = (
            self.ops.try_reserve(ops),
            self.slots.try_reserve(4 * ops),
            self.values.try_reserve(ops),
            self.blocks.try_reserve(ops / 4),
            self.regions.try_reserve(ops / 4),
            self.arguments.try_reserve(ops / 4),
            self.extras.try_reserve(ops / 4),
            self.region_lists.try_reserve(ops / 4),
        );
        self.operands.expect(operands);
        self.successors.expect(ops / 4);
    }

    /// How many ops were ever made.
    pub(crate) fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// The ops that were made since [`Ir::op_capacity`] was `first`, and are still there.
    pub(crate) fn ops_since(&self, first: usize) -> impl Iterator<Item = OpId> {
        (first..self.ops.len()).filter(|index| self.ops[*index].is_some()).map(OpId::at)
    }

    /// One more than the highest index of a value, for side tables.
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    fn record(&mut self, change: Change) {
        self.version += 1;
        if let Change::Modified(op) = change {
            self.moulds.forget(op);
        }
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    /// Runs `edit`, and returns its result with every change that it made, in order.
    pub fn track_changes<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> (T, Vec<Change>) {
        let mut changes = Vec::new();
        (self.track_changes_in(&mut changes, edit), changes)
    }

    /// Like [`Ir::track_changes`], into an empty list whose memory is reused.
    #[inline]
    pub(crate) fn track_changes_in<T>(
        &mut self,
        changes: &mut Vec<Change>,
        edit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.journal.replace(std::mem::take(changes));
        let result = edit(self);
        *changes = std::mem::replace(&mut self.journal, outer).unwrap_or_default();
        if let Some(outer) = &mut self.journal {
            outer.extend_from_slice(changes);
        }
        result
    }

    pub(crate) fn is_tracked(&self) -> bool {
        self.journal.is_some()
    }

    /// How many changes have been tracked so far.
    #[inline]
    pub(crate) fn journal_length(&self) -> usize {
        self.journal.as_ref().map_or(0, Vec::len)
    }

    /// Forgets the changes after the first `length`, which must all have been undone.
    pub(crate) fn truncate_journal(&mut self, length: usize) {
        self.journal.iter_mut().for_each(|journal| journal.truncate(length));
    }
}

impl std::fmt::Debug for Ir<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ir")
            .field("ops", &self.ops.iter().flatten().count())
            .finish_non_exhaustive()
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    #[test]
    fn ops_and_values_are_small() {
        assert_eq!((size_of::<Option<super::OpData>>(), size_of::<super::ValueData>()), (48, 8));
    }
}
