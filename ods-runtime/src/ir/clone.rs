//! Copying ops and regions, within one [`Ir`] or from another.

use foldhash::HashMap;

use super::{Block, InsertPoint, Ir, OpId, Region, Value};

/// Which values and blocks stand for which in a copy. What is not mapped stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

impl Mapping {
    /// A mapping in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the original uses `from`. A block argument that is mapped beforehand is
    /// left out of its block's copy.
    pub fn map_value(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Makes copies branch to `to` where the original branches to `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for `value`.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

/// Copies the structure first and the operands last, because a use may come before its definition.
struct Copier<'a, 'c> {
    target: &'a mut Ir<'c>,
    /// `None` when the originals are in `target` too.
    source: Option<&'a Ir<'c>>,
    mapping: &'a mut Mapping,
    regions: Vec<(Region, Region)>,
    ops: Vec<(OpId, OpId)>,
}

impl<'a, 'c> Copier<'a, 'c> {
    fn new(target: &'a mut Ir<'c>, source: Option<&'a Ir<'c>>, mapping: &'a mut Mapping) -> Self {
        Self { target, source, mapping, regions: Vec::new(), ops: Vec::new() }
    }

    fn source(&self) -> &Ir<'c> {
        self.source.unwrap_or(self.target)
    }

    #[track_caller]
    fn copy_op(&mut self, op: OpId) -> OpId {
        let (kind, location) = (op.kind(self.source()), op.location(self.source()));
        let mut state = self.target.op_state(kind, location);
        let source = self.source();
        state.result_types.extend(op.results(source).iter().map(|result| result.ty(source)));
        state.slots.copy_from_slice(op.slots(source));
        let discardable = op.discardable_dictionary(source);
        for index in 0..op.regions(source).len() {
            let copy = Region::new(self.target);
            state.regions.push(copy);
            self.regions.push((op.regions(self.source())[index], copy));
        }
        let copy = self.target.create_exactly(&state, discardable);
        self.target.recycle(state);
        for (&from, &to) in
            op.results(self.source.unwrap_or(self.target)).iter().zip(copy.results(self.target))
        {
            self.mapping.map_value(from, to);
        }
        self.ops.push((op, copy));
        copy
    }

    fn copy_block(&mut self, block: Block) -> Block {
        let copy = Block::new(self.target);
        self.mapping.map_block(block, copy);
        for index in 0..block.arguments(self.source()).len() {
            let argument = block.arguments(self.source())[index];
            if !self.mapping.values.contains_key(&argument) {
                let (ty, location) = (argument.ty(self.source()), argument.location(self.source()));
                self.mapping.map_value(argument, copy.add_argument(self.target, ty, location));
            }
        }
        let mut next = block.first_op(self.source());
        while let Some(op) = next {
            self.copy_op(op).move_to(self.target, InsertPoint::End(copy));
            next = op.next(self.source());
        }
        copy
    }

    #[track_caller]
    fn finish(mut self) {
        while let Some((region, copy)) = self.regions.pop() {
            let mut next = region.entry(self.source());
            while let Some(block) = next {
                self.copy_block(block).move_to(self.target, copy, None);
                next = block.next(self.source());
            }
        }
        let (mut operands, mut successors) = (Vec::new(), Vec::new());
        for (op, copy) in std::mem::take(&mut self.ops) {
            operands.clear();
            successors.clear();
            for &value in op.operands(self.source()) {
                operands.push(self.mapped(&self.mapping.values, value));
            }
            for &block in op.successors(self.source()) {
                successors.push(self.mapped(&self.mapping.blocks, block));
            }
            copy.set_operands(self.target, &operands);
            copy.set_successors(self.target, &successors);
        }
    }

    #[track_caller]
    fn mapped<T: Copy + Eq + std::hash::Hash + std::fmt::Debug>(
        &self,
        map: &HashMap<T, T>,
        id: T,
    ) -> T {
        if let Some(&mapped) = map.get(&id) {
            return mapped;
        }
        assert!(
            self.source.is_none(),
            "{id:?} is outside what is copied to another `Ir`, and is not mapped"
        );
        id
    }
}

impl<'c> Ir<'c> {
    /// A copy of `op` and all that it holds, in no block yet. `mapping` gains what was copied.
    #[track_caller]
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let mut copier = Copier::new(self, None, mapping);
        let copy = copier.copy_op(op);
        copier.finish();
        copy
    }

    /// A copy of `region` that belongs to no op yet. `mapping` gains what was copied.
    #[track_caller]
    pub fn clone_region(&mut self, region: Region, mapping: &mut Mapping) -> Region {
        let copy = Region::new(self);
        let mut copier = Copier::new(self, None, mapping);
        copier.regions.push((region, copy));
        copier.finish();
        copy
    }

    /// Like [`Ir::clone_op`], for an op of another IR in the same context.
    ///
    /// # Panics
    /// If the contexts differ, or the op uses something outside itself that is not mapped.
    #[track_caller]
    pub fn import_op(&mut self, source: &Ir<'c>, op: OpId, mapping: &mut Mapping) -> OpId {
        assert!(std::ptr::eq(self.ctx, source.ctx), "ops can only be copied within one context");
        let mut copier = Copier::new(self, Some(source), mapping);
        let copy = copier.copy_op(op);
        copier.finish();
        copy
    }
}
