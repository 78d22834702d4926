//! The parts of an op that is about to be made.

use super::{Block, Id, Ir, OpData, OpId, Origin, Region, Value, narrow};
use crate::define::op::{Layout, Role};
use crate::{Attribute, Location, Name, OpDef, OpKind, Type};

/// Gathers the parts of an op of any kind. Hand-written parsers fill one; [`Ir::create`] makes the op.
///
/// Add operands and results one declared group at a time, empty groups too, and segment sizes are kept for you.
#[derive(Debug)]
pub struct OpState<'c>(Box<Parts<'c>>);

/// Boxed so that reusing a state moves one word.
#[derive(Debug)]
pub struct Parts<'c> {
    pub(crate) kind: &'c OpKind,
    pub(crate) location: Location,
    pub(crate) operands: Vec<Value>,
    pub(crate) operand_groups: Vec<i32>,
    pub(crate) result_types: Vec<Type>,
    pub(crate) result_groups: Vec<i32>,
    pub(crate) slots: Vec<Option<Attribute>>,
    pub(crate) discardable: Vec<(Name, Attribute)>,
    pub(crate) regions: Vec<Region>,
    pub(crate) successors: Vec<Block>,
}

/// All of an op that has neither regions nor successors.
pub(crate) struct FlatOp<'c, Operands, Types, Slots> {
    pub(crate) kind: &'c OpKind,
    pub(crate) location: Location,
    pub(crate) operands: Operands,
    pub(crate) result_types: Types,
    pub(crate) slots: Slots,
    pub(crate) discardable: Attribute,
}

#[doc(hidden)]
impl<'c> std::ops::Deref for OpState<'c> {
    type Target = Parts<'c>;

    #[inline]
    fn deref(&self) -> &Parts<'c> {
        &self.0
    }
}

#[doc(hidden)]
impl std::ops::DerefMut for OpState<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'c> OpState<'c> {
    /// An op of the given kind, with nothing in it yet.
    pub fn new(kind: &'c OpKind, location: Location) -> Self {
        Self(Box::new(Parts {
            kind,
            location,
            operands: Vec::new(),
            operand_groups: Vec::new(),
            result_types: Vec::new(),
            result_groups: Vec::new(),
            slots: vec![None; kind.slots.len()],
            discardable: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
        }))
    }

    /// The kind of the op.
    pub fn kind(&self) -> &'c OpKind {
        self.0.kind
    }

    /// Where the op comes from.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// Adds the next group of operands.
    #[inline]
    pub fn add_operands(&mut self, values: &[Value]) -> &mut Self {
        self.operands.extend_from_slice(values);
        self.operand_groups.push(narrow(values.len()).cast_signed());
        self
    }

    /// Adds the next group of results.
    #[inline]
    pub fn add_results(&mut self, types: &[Type]) -> &mut Self {
        self.result_types.extend_from_slice(types);
        self.result_groups.push(narrow(types.len()).cast_signed());
        self
    }

    /// Adds a region that belongs to no op yet.
    pub fn add_region(&mut self, region: Region) -> &mut Self {
        self.regions.push(region);
        self
    }

    /// Adds a successor.
    pub fn add_successor(&mut self, block: Block) -> &mut Self {
        self.successors.push(block);
        self
    }

    /// Sets an attribute, inherent or discardable, and returns the one that it replaces.
    #[inline]
    pub fn set_attr(
        &mut self,
        ctx: &crate::Context,
        name: &str,
        value: Attribute,
    ) -> Option<Attribute> {
        if let Some(slot) = self.0.kind.slot_named(name) {
            return self.slots[slot].replace(value);
        }
        self.set_discardable(Name::new(ctx, name), value)
    }

    fn set_discardable(&mut self, name: Name, value: Attribute) -> Option<Attribute> {
        if let Some((_, old)) = self.discardable.iter_mut().find(|(key, _)| *key == name) {
            return Some(std::mem::replace(old, value));
        }
        self.discardable.push((name, value));
        None
    }

    /// The inherent attribute called `name`, if it has been set.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Attribute> {
        self.slots[self.0.kind.slot_named(name)?]
    }
}

impl Parts<'_> {
    /// Fills in the defaults and the segment sizes, and returns the dictionary of the discardable attributes.
    #[inline(always)]
    pub(crate) fn complete_attributes(&mut self, ctx: &crate::Context) -> Attribute {
        for (slot, info) in self.slots.iter_mut().zip(&self.kind.slots) {
            *slot = slot.or(info.initial);
        }
        if self.kind.has_segment_sizes() {
            self.keep_segment_sizes(ctx);
        }
        match self.discardable.as_slice() {
            [] => Attribute::EMPTY_DICTIONARY,
            entries => Attribute::dictionary(ctx, entries),
        }
    }

    fn keep_segment_sizes(&mut self, ctx: &crate::Context) {
        for (role, sizes) in
            [(Role::Operand, &self.operand_groups), (Role::Result, &self.result_groups)]
        {
            if let Layout::Sized(slot) = self.kind.layout(role)
                && self
                    .kind
                    .definition()
                    .is_some_and(|definition| definition.values(role).len() == sizes.len())
            {
                self.slots[slot] = Some(Attribute::i32_array(ctx, sizes));
            }
        }
    }
}

impl<'c> Ir<'c> {
    /// Makes an op that is in no block yet. Attributes that have a default and are not set get it.
    #[track_caller]
    pub fn create(&mut self, mut state: OpState<'c>) -> OpId {
        let discardable = state.complete_attributes(self.ctx);
        let op = self.create_exactly(&state, discardable);
        self.recycle(state);
        op
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn create_exactly(&mut self, state: &Parts<'c>, discardable: Attribute) -> OpId {
        for &value in &state.operands {
            self.value(value);
        }
        let op = self.create_flat(FlatOp {
            kind: state.kind,
            location: state.location,
            operands: state.operands.iter().copied(),
            result_types: state.result_types.iter().copied(),
            slots: state.slots.iter().copied(),
            discardable,
        });
        if !state.regions.is_empty() {
            self.adopt_regions(op, &state.regions);
        }
        if !state.successors.is_empty() {
            op.set_successors(self, &state.successors);
        }
        op
    }

    /// Makes an op of just these parts, whose operands are known to exist.
    #[inline(always)]
    pub(crate) fn create_flat(
        &mut self,
        parts: FlatOp<
            'c,
            impl Iterator<Item = Value>,
            impl ExactSizeIterator<Item = Type>,
            impl Iterator<Item = Option<Attribute>>,
        >,
    ) -> OpId {
        let (op, mut types) = (OpId::at(self.ops.len()), parts.result_types);
        let only_type = if types.len() == 1 { types.next() } else { None };
        let only_result = only_type.map(|ty| self.new_value(ty, Origin::Result(op)));
        self.ops.push(Some(OpData {
            kind: parts.kind,
            location: parts.location,
            parent: None,
            prev: None,
            next: None,
            operands: self.operands.push_each(op, parts.operands),
            only_result,
            slots: narrow(self.slots.len()),
            extras: 0,
        }));
        for slot in parts.slots {
            self.slots.push(slot);
        }
        if types.len() > 0 {
            self.add_results(op, types);
        }
        if parts.discardable != Attribute::EMPTY_DICTIONARY {
            self.extras_mut(op).discardable = parts.discardable;
        }
        op
    }

    /// Like [`OpState::new`], but reuses the memory of an earlier state.
    #[inline]
    pub(crate) fn op_state(&mut self, kind: &'c OpKind, location: Location) -> OpState<'c> {
        let Some(mut state) = self.spare_states.pop() else { return OpState::new(kind, location) };
        let parts = &mut *state;
        (parts.kind, parts.location) = (kind, location);
        parts.operands.clear();
        parts.operand_groups.clear();
        parts.result_types.clear();
        parts.result_groups.clear();
        parts.slots.clear();
        // For so few, this is quicker than a call to fill memory.
        kind.slots.iter().for_each(|_| parts.slots.push(None));
        parts.discardable.clear();
        parts.regions.clear();
        parts.successors.clear();
        state
    }

    #[inline]
    pub(crate) fn recycle(&mut self, state: OpState<'c>) {
        // States that users made themselves would otherwise pile up.
        if self.spare_states.len() < 64 {
            self.spare_states.push(state);
        }
    }

    /// The kind of the ops that `definition` declares.
    #[track_caller]
    pub(crate) fn kind_of(&mut self, definition: &'static OpDef) -> &'c OpKind {
        let address = std::ptr::from_ref(definition).addr();
        if let Some(kind) = self.kinds.get(&address) {
            return kind;
        }
        let kind = self.ctx.op_kind(definition.name);
        assert!(
            kind.definition().is_some_and(|known| std::ptr::eq(known, definition)),
            "cannot build '{}': register its dialect with `Context::register`, or list it under `depends`",
            definition.name
        );
        self.kinds.insert(address, kind);
        kind
    }
}
