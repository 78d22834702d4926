//! Random instances of an op, from its declaration alone.

use super::choices::Choices;
use super::samples::Samples;
use crate::builtin::Module;
use crate::define::interface_table;
use crate::define::interfaces::InferTypeOpInterface;
use crate::define::op::{Arity, Presence, Slot, Tie, ValueDef};
use crate::define::traits::Flags;
use crate::{
    Attribute, Block, Builder, InsertPoint, Ir, Location, OpDef, OpId, OpState, Region, Type, Value,
};

/// How deeply ops are nested at most.
const MAX_DEPTH: usize = 4;

pub(super) struct Generator<'a, 'c> {
    ir: &'a mut Ir<'c>,
    samples: &'a Samples,
    choices: &'a mut Choices,
    /// What has been used so far. Verifiers mostly want things to agree, so these are used again readily.
    types: Vec<Type>,
    lists: Vec<Vec<Type>>,
    depth: usize,
}

fn parents(op: &OpDef) -> &'static [&'static str] {
    op.traits
        .iter()
        .map(|known| known.parents)
        .find(|parents| !parents.is_empty())
        .unwrap_or_default()
}

impl<'a, 'c> Generator<'a, 'c> {
    pub(super) fn new(ir: &'a mut Ir<'c>, samples: &'a Samples, choices: &'a mut Choices) -> Self {
        Self { ir, samples, choices, types: Vec::new(), lists: Vec::new(), depth: 0 }
    }

    /// A module that holds an instance of `op`, inside the parents that it needs. It may not be valid.
    pub(super) fn module(mut self, op: &'static OpDef) -> Option<OpId> {
        let mut chain = vec![op];
        while chain.len() < MAX_DEPTH
            && let Some(parent) = self.choices.pick(parents(chain[0]))
        {
            chain.insert(0, self.ir.ctx().op_kind(parent).definition()?);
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
        Some(module.into())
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

    fn ty(&mut self, group: Option<&ValueDef>) -> Option<Type> {
        let ctx = self.ir.ctx();
        let fitting = |types: &[Type]| -> Vec<Type> {
            types
                .iter()
                .copied()
                .filter(|ty| group.is_none_or(|group| (group.rule.matches)(ctx, *ty)))
                .collect()
        };
        let used =
            if self.choices.one_in(3) { None } else { self.choices.pick(&fitting(&self.types)) };
        let ty = used
            .or_else(|| group?.rule.build.map(|build| build(ctx)))
            .or_else(|| self.choices.pick(&fitting(&self.samples.types)))?;
        self.types.extend([ty].into_iter().chain(ty.element_type(ctx)));
        Some(ty)
    }

    fn count(&mut self, arity: Arity) -> usize {
        match arity {
            Arity::One => 1,
            Arity::Optional => self.choices.below(2),
            Arity::NonEmpty => 1 + self.choices.below(2),
            Arity::Variadic | Arity::Nested(_) => self.choices.below(3),
        }
    }

    /// The types of a group of values, or of a block's arguments.
    fn list(&mut self, group: Option<&ValueDef>) -> Option<Vec<Type>> {
        let (ctx, arity) = (self.ir.ctx(), group.map_or(Arity::Variadic, |group| group.arity));
        let fits = |list: &&Vec<Type>| {
            arity == Arity::Variadic
                && list.iter().all(|ty| group.is_none_or(|group| (group.rule.matches)(ctx, *ty)))
        };
        let used: Vec<&Vec<Type>> = self.lists.iter().filter(fits).collect();
        if let Some(list) = self.choices.pick(&used).filter(|_| !self.choices.one_in(4)) {
            return Some(list.clone());
        }
        let list: Vec<Type> =
            (0..self.count(arity)).map(|_| self.ty(group)).collect::<Option<_>>()?;
        self.lists.extend((arity != Arity::One).then(|| list.clone()));
        Some(list)
    }

    /// Appends an instance of `op` to `block`, with the first of `inside` in one of its regions, and so on.
    fn op(&mut self, block: Block, op: &'static OpDef, inside: &[&'static OpDef]) -> Option<()> {
        let (ctx, kind) = (self.ir.ctx(), self.ir.kind_of(op));
        let mut state = OpState::new(kind, Location::UNKNOWN);
        for (slot, declared) in op.attrs.iter().enumerate().filter(|(slot, declared)| {
            kind.slots[*slot].initial.is_none() || !declared.name.ends_with("SegmentSizes")
        }) {
            let is_required = matches!(declared.presence, Presence::Required);
            if is_required || self.choices.one_in(2) {
                state.slots[slot] = self.choices.pick(&self.samples.for_slot(ctx, declared));
            }
        }
        if self.choices.one_in(4) {
            state.set_attr(ctx, "other.note", Attribute::UNIT);
        }
        let mut types: Vec<Vec<Type>> = op
            .operands
            .iter()
            .chain(op.results)
            .map(|group| self.list(Some(group)))
            .collect::<Option<_>>()?;
        op.ties.iter().for_each(|tie| obey(self.ir, op, *tie, &state, &mut types));

        for (group, types) in op.operands.iter().zip(&types) {
            state.add_operands(&self.define(block, types));
            if let Arity::Nested(slot) = group.arity {
                let cut = self.choices.below(types.len() + 1);
                let sizes = [cut, types.len() - cut].map(|size| size as i32);
                state.slots[slot] = Some(Attribute::i32_array(
                    ctx,
                    if types.is_empty() { &sizes[..self.choices.below(3)] } else { &sizes },
                ));
            }
        }
        for declared in op.successors {
            for _ in 0..self.count(declared.1) {
                let arguments = self.list(None)?;
                let target = block.parent_region(self.ir)?.add_block(self.ir, &arguments);
                self.append(target, self.helper("other.end"));
                state.add_successor(target);
            }
        }
        self.regions(&mut state, op, inside)?;
        let infers = interface_table::find::<dyn InferTypeOpInterface>(&kind.interfaces).is_some();
        types[op.operands.len()..]
            .iter()
            .filter(|_| !infers)
            .for_each(|types| _ = state.add_results(types));
        let made = self.append(block, state);
        if made.interface_ref::<dyn InferTypeOpInterface>(self.ir).is_some() {
            self.ir.infer_results(made).ok()?;
        }
        if !kind.flags.contains(Flags::TERMINATOR) {
            self.follow(block);
        }
        Some(())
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
        match self.choices.below(4) {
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
        inside: &[&'static OpDef],
    ) -> Option<()> {
        let counts: Vec<usize> =
            op.regions.iter().map(|declared| self.count(declared.arity)).collect();
        let total: usize = counts.iter().sum();
        let host = if inside.is_empty() {
            None
        } else {
            Some(self.choices.pick(&Vec::from_iter(0..total))?)
        };
        self.depth += 1;
        for index in 0..total {
            let region = Region::new(self.ir);
            state.add_region(region);
            if host == Some(index) || !self.choices.one_in(5) {
                let arguments = self.list(None)?;
                let block = region.add_block(self.ir, &arguments);
                if host == Some(index) {
                    self.op(block, inside[0], &inside[1..])?;
                }
                self.terminate(block, op)?;
            }
        }
        self.depth -= 1;
        Some(())
    }

    fn terminate(&mut self, block: Block, owner: &'static OpDef) -> Option<()> {
        let kind = self.ir.kind_of(owner);
        let is_ended = block
            .last_op(self.ir)
            .is_some_and(|last| last.kind(self.ir).flags.contains(Flags::TERMINATOR));
        if is_ended || (kind.flags.contains(Flags::NO_TERMINATOR) && !self.choices.one_in(2)) {
            return Some(());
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
        match self.choices.pick(&terminators).filter(|_| self.depth < MAX_DEPTH) {
            Some(terminator) => self.op(block, terminator, &[]),
            None => Some(_ = self.append(block, self.helper("other.end"))),
        }
    }
}

/// Changes `types`, which are those of the operand groups and then of the result groups, so that `tie` holds.
fn obey(ir: &Ir, op: &OpDef, tie: Tie, state: &OpState, types: &mut [Vec<Type>]) {
    let position = |slot| match slot {
        Slot::Operand(group) => Some(group),
        Slot::Result(group) => Some(op.operands.len() + group),
        Slot::Attr(_) => None,
    };
    let of = |slot, types: &[Vec<Type>]| match slot {
        Slot::Attr(slot) => Vec::from_iter(state.slots[slot].and_then(|attr| attr.ty(ir.ctx()))),
        _ => position(slot).map(|position| types[position].clone()).unwrap_or_default(),
    };
    let (source, targets): (Vec<Type>, Vec<usize>) = match tie {
        Tie::OperandsAndResults => (types.concat(), (0..types.len()).collect()),
        // One type for all could break their own constraints, so this is left to chance.
        Tie::Alike(..) => return,
        Tie::Operands => (types.concat(), (0..op.operands.len()).collect()),
        Tie::All(slots) => {
            let leader = slots.iter().find(|slot| position(**slot).is_none()).or(slots.first());
            (
                leader.map(|slot| of(*slot, types)).unwrap_or_default(),
                slots.iter().copied().filter_map(position).collect(),
            )
        }
        Tie::Map(from, to, _) | Tie::MapList(from, to, _) => (
            tie.apply(ir.ctx(), &of(from, types)).unwrap_or_default().into_vec(),
            Vec::from_iter(position(to)),
        ),
    };
    for target in targets {
        match (tie, source.first()) {
            (Tie::MapList(..), _) => types[target].clone_from(&source),
            (_, Some(first)) => types[target].fill(*first),
            (_, None) => {}
        }
    }
}
