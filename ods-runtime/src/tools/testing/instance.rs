//! Random instances of an op, from its declaration alone.

use super::choices::Choices;
use super::samples::Samples;
use super::signature::{Signatures, Wishes, types_of_whole};
use crate::builtin::Module;
use crate::define::interface_table;
use crate::define::interfaces::InferTypeOpInterface;
use crate::define::op::Arity;
use crate::define::op::subgroups::Whole;
use crate::define::traits::Flags;
use crate::{
    Attribute, Block, Builder, Error, InsertPoint, Ir, Location, OpDef, OpId, OpState, Region,
    Result, Type, Value,
};

/// How deeply ops are nested at most.
const MAX_DEPTH: usize = 4;

pub(super) struct Generator<'a, 'c> {
    ir: &'a mut Ir<'c>,
    signatures: Signatures<'a, 'c>,
    depth: usize,
    /// For the op that is asked for, until it is made.
    wishes: Option<Wishes>,
    /// That op.
    wished: Option<OpId>,
}

fn parents(op: &OpDef) -> &'static [&'static str] {
    op.traits
        .iter()
        .map(|known| known.parents)
        .find(|parents| !parents.is_empty())
        .unwrap_or_default()
}

impl<'a, 'c> Generator<'a, 'c> {
    pub(super) fn new(
        ir: &'a mut Ir<'c>,
        samples: &'a Samples<'c>,
        choices: &'a mut Choices,
    ) -> Self {
        Self {
            signatures: Signatures::new(ir.ctx(), samples, choices),
            ir,
            depth: 0,
            wishes: None,
            wished: None,
        }
    }

    fn choices(&mut self) -> &mut Choices {
        self.signatures.choices
    }

    /// A module that holds an instance of `op`, inside the parents that it needs. It may not be valid.
    pub(super) fn module(&mut self, op: &'static OpDef) -> Result<OpId> {
        let mut chain = vec![op];
        while chain.len() < MAX_DEPTH
            && let Some(parent) = self.choices().pick(parents(chain[0]))
        {
            let unknown = || Error::message(format!("its parent '{parent}' is not registered"));
            chain.insert(0, self.ir.ctx().op_kind(parent).definition().ok_or_else(unknown)?);
        }
        let module = Module::build(&mut Builder::new(self.ir));
        let mut block = module.block(self.ir);
        if self.flags(chain[0]).contains(Flags::TERMINATOR) {
            let region = Region::new(self.ir);
            let mut wrapper = self.helper("other.scope");
            wrapper.add_region(region);
            self.append(block, wrapper);
            block = region.add_block(self.ir, &[]);
        }
        self.op(block, chain[0], &chain[1..])?;
        Ok(module.into())
    }

    /// Like [`Self::module`], and it also gives the op.
    pub(super) fn module_with(&mut self, wishes: Wishes) -> Result<(OpId, OpId)> {
        let op = self.wishes.insert(wishes).op;
        Ok((self.module(op)?, self.wished.expect("the module holds the op")))
    }

    /// Appends an op to `block`, behind the ops that define its operands.
    pub(super) fn op_with(&mut self, block: Block, wishes: Wishes) -> Result<OpId> {
        let op = self.wishes.insert(wishes).op;
        self.op(block, op, &[])?;
        Ok(self.wished.expect("the op has been made"))
    }

    fn flags(&mut self, op: &'static OpDef) -> Flags {
        self.ir.kind_of(op).flags
    }

    fn helper(&self, name: &str) -> OpState<'c> {
        OpState::new(self.ir.ctx().op_kind(name), Location::UNKNOWN)
    }

    fn append(&mut self, block: Block, state: OpState<'c>) -> OpId {
        Builder::at_end(self.ir, block).create(state)
    }

    /// Appends an instance of `op` to `block`, with the first of `inside` in one of its regions, and so on.
    fn op(&mut self, block: Block, op: &'static OpDef, inside: &[&'static OpDef]) -> Result {
        let (ctx, kind) = (self.ir.ctx(), self.ir.kind_of(op));
        let mut state = OpState::new(kind, Location::UNKNOWN);
        let wishes = self.wishes.take_if(|wishes| std::ptr::eq(wishes.op, op) && inside.is_empty());
        let (types, attributes) = self.signatures.of(op, wishes.as_ref());
        for (slot, attribute) in attributes.into_iter().enumerate() {
            let is_sizes =
                kind.slots[slot].initial.is_some() && op.attrs[slot].name.ends_with("SegmentSizes");
            if attribute.is_some() && !is_sizes {
                state.slots[slot] = attribute;
            }
        }
        if wishes.is_none() && self.choices().one_in(4) {
            state.set_attr(ctx, "other.note", Attribute::UNIT);
        }
        for (group, types) in op.operands.iter().zip(&types) {
            state.add_operands(&self.define(block, types));
            if let Arity::Nested(slot) = group.arity {
                let cut = self.choices().below(types.len() + 1);
                let sizes = [cut, types.len() - cut].map(|size| size as i32);
                state.slots[slot] = Some(Attribute::i32_array(
                    ctx,
                    if types.is_empty() { &sizes[..self.choices().below(3)] } else { &sizes },
                ));
            }
        }
        for declared in op.successors {
            for _ in 0..self.signatures.count(declared.1) {
                let arguments = self.signatures.list(None);
                let region = block.parent_region(self.ir).expect("every block is made in a region");
                let target = region.add_block(self.ir, &arguments);
                self.append(target, self.helper("other.end"));
                state.add_successor(target);
            }
        }
        self.regions(&mut state, op, &types, inside)?;
        let infers = interface_table::find::<dyn InferTypeOpInterface>(&kind.interfaces).is_some()
            && op.unwritten.is_none()
            // An op whose builder takes its types may have an interface that only checks them.
            && !(op.needs_result_types && self.choices().one_in(2));
        types[op.operands.len()..][..op.results.len()]
            .iter()
            .filter(|_| !infers)
            .for_each(|types| _ = state.add_results(types));
        let made = self.append(block, state);
        if infers {
            self.ir.infer_results(made)?;
        }
        if wishes.is_some() {
            self.wished = Some(made);
        } else if !kind.flags.contains(Flags::TERMINATOR) {
            self.follow(block);
        }
        Ok(())
    }

    fn define(&mut self, block: Block, types: &[Type]) -> Vec<Value> {
        let define = |ty: &Type| {
            let mut state = self.helper("other.value");
            state.add_results(&[*ty]);
            self.append(block, state).results(self.ir)[0]
        };
        types.iter().map(define).collect()
    }

    /// Appends one of the things that can follow an op, and that its parser may mistake for a part of it.
    fn follow(&mut self, block: Block) {
        match self.choices().below(4) {
            0 => {}
            1 => _ = self.define(block, &[Type::I32]),
            2 => _ = self.append(block, self.helper("other.next")),
            _ => {
                _ = Module::build(Builder::new(self.ir).set_point(InsertPoint::End(block)))
                    .block(self.ir)
            }
        }
    }

    fn regions(
        &mut self,
        state: &mut OpState<'c>,
        op: &'static OpDef,
        types: &[Vec<Type>],
        inside: &[&'static OpDef],
    ) -> Result {
        let counts: Vec<usize> =
            op.regions.iter().map(|declared| self.signatures.count(declared.arity)).collect();
        let total: usize = counts.iter().sum();
        let host = if inside.is_empty() {
            None
        } else {
            let no_region = || Error::message(format!("its parent '{}' has no region", op.name));
            Some(self.choices().pick(&Vec::from_iter(0..total)).ok_or_else(no_region)?)
        };
        self.depth += 1;
        for index in 0..total {
            let region = Region::new(self.ir);
            state.add_region(region);
            if host == Some(index) || !self.choices().one_in(5) {
                let declared = types_of_whole(op, Whole::Region(index), types);
                let arguments = declared.unwrap_or_else(|| self.signatures.list(None));
                let block = region.add_block(self.ir, &arguments);
                if host == Some(index) {
                    self.op(block, inside[0], &inside[1..])?;
                }
                self.terminate(block, op)?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn terminate(&mut self, block: Block, owner: &'static OpDef) -> Result {
        let kind = self.ir.kind_of(owner);
        let is_ended = block
            .last_op(self.ir)
            .is_some_and(|last| last.kind(self.ir).flags.contains(Flags::TERMINATOR));
        if is_ended || (kind.flags.contains(Flags::NO_TERMINATOR) && !self.choices().one_in(2)) {
            return Ok(());
        }
        let ends = |op: &&'static OpDef| match kind.implicit_terminator {
            Some(name) => name == op.name,
            None => parents(op).contains(&owner.name),
        };
        let all = self.ir.ctx().dialects().flat_map(|dialect| dialect.ops).copied();
        let terminators: Vec<&'static OpDef> = all
            .filter(ends)
            .filter(|op| self.ir.ctx().op_kind(op.name).flags.contains(Flags::TERMINATOR))
            .collect();
        match self.choices().pick(&terminators).filter(|_| self.depth < MAX_DEPTH) {
            Some(terminator) => self.op(block, terminator, &[]),
            None => {
                self.append(block, self.helper("other.end"));
                Ok(())
            }
        }
    }
}
