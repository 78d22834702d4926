//! What the right side of a rule calls. Its ops go in front of the root, and are taken back if the rule then fails.

use std::any::Any;

use smallvec::SmallVec;

use super::fields::definition;
use super::numbers::Number;
use super::{Attempt, Stage};
use crate::define::interfaces::{InferTypeOpInterface, MaterializeConstant};
use crate::define::op::parts::Part;
use crate::define::op::ties::Types;
use crate::define::op::{Arity, Presence, Slot, Tie, ValueDef};
use crate::ir::narrow;
use crate::transform::rewrite::constants;
use crate::{Attribute, Block, Builder, Context, Ir, Location, Op, OpDef, OpId, Type, Value};

/// The parts of an op that is about to be built, by their position in its declaration.
pub struct Draft {
    definition: &'static OpDef,
    operands: SmallVec<[SmallVec<[Value; 2]>; 3]>,
    /// The operands that are numbers, and take their types from the other parts.
    numbers: Vec<(usize, Number)>,
    attributes: SmallVec<[(usize, Attribute); 2]>,
    successors: Vec<Vec<Block>>,
    results: SmallVec<[Option<Types>; 1]>,
}

fn items<T: 'static>(field: &dyn Any) -> &[T] {
    super::matching::members(field).unwrap_or_default()
}

/// The attribute that a field of an op's struct stands for, unless that says that there is none.
pub(crate) fn attribute_of(
    ctx: &Context,
    op: &OpDef,
    slot: usize,
    field: &dyn Any,
) -> Option<Attribute> {
    match (op.attrs[slot].presence, field.downcast_ref::<bool>()) {
        (Presence::Optional, Some(false)) => None,
        _ => (op.attrs[slot].rule.from_field)(ctx, field),
    }
}

fn fits(arity: Arity, count: usize) -> bool {
    match arity {
        Arity::One => count == 1,
        Arity::Optional => count <= 1,
        Arity::NonEmpty => count >= 1,
        Arity::Variadic | Arity::Nested(_) => true,
    }
}

impl Draft {
    /// An `O` with nothing in it.
    #[inline]
    pub fn new<O: Op>() -> Self {
        Self::of(definition::<O>())
    }

    fn of(definition: &'static OpDef) -> Self {
        Self {
            definition,
            operands: SmallVec::from_elem(SmallVec::new(), definition.operands.len()),
            numbers: Vec::new(),
            attributes: SmallVec::new(),
            successors: vec![Vec::new(); definition.successors.len()],
            results: SmallVec::from_elem(None, definition.results.len()),
        }
    }

    /// Sets a part, from a value of the type that its field has in the op's struct.
    pub fn set(&mut self, ctx: &Context, part: Part, field: &dyn Any) {
        match part {
            Part::Operand(group) => {
                let lists = field.downcast_ref::<Vec<Vec<Value>>>();
                self.operands[group] =
                    lists.map_or_else(|| items(field).into(), |lists| lists.concat().into());
                if let (Some(lists), Arity::Nested(slot)) =
                    (lists, self.definition.operands[group].arity)
                {
                    let sizes =
                        Vec::from_iter(lists.iter().map(|list| narrow(list.len()).cast_signed()));
                    self.attributes.push((slot, Attribute::i32_array(ctx, &sizes)));
                }
            }
            Part::Attr(slot) => {
                self.attributes.extend(
                    attribute_of(ctx, self.definition, slot, field).map(|attr| (slot, attr)),
                );
            }
            Part::Successor(group) => self.successors[group] = items(field).to_vec(),
            // The macro refuses these.
            Part::Result(_) | Part::Region(_) | Part::Subgroup(_) => {}
        }
    }

    /// Sets an attribute as it is.
    pub fn set_attribute(&mut self, part: Part, attribute: Option<Attribute>) {
        if let (Part::Attr(slot), Some(attribute)) = (part, attribute) {
            self.attributes.push((slot, attribute));
        }
    }

    /// Makes an operand a constant, of the type that the other parts call for.
    pub fn set_number(&mut self, part: Part, number: Number) {
        if let Part::Operand(group) = part {
            self.numbers.push((group, number));
        }
    }

    /// Gives the types of a group of results.
    pub fn set_types(&mut self, group: usize, types: Vec<Type>) {
        self.results[group] = Some(Types::from_vec(types));
    }

    /// Gives each group of results that has no types the next of `goal`. A list takes all that the others leave.
    fn aim_at(&mut self, mut goal: &[Type]) {
        let groups = self.definition.results;
        let least = |draft: &Self, index: usize| match &draft.results[index] {
            Some(types) => types.len(),
            None => usize::from(!fits(groups[index].arity, 0)),
        };
        for (index, group) in groups.iter().enumerate() {
            let later: usize = (index + 1..groups.len()).map(|later| least(self, later)).sum();
            let count = match (&self.results[index], group.arity) {
                (Some(_), _) | (None, Arity::One) => least(self, index),
                (None, Arity::Optional) => goal.len().saturating_sub(later).min(1),
                (None, _) => goal.len().saturating_sub(later),
            };
            let Some(own) = goal.split_off(..count) else { return };
            self.results[index].get_or_insert_with(|| own.into());
        }
    }

    /// The first operand or result that has too few members or too many, and how many it has.
    fn miscounted(&self) -> Option<(&'static str, usize)> {
        let operands = self.operands.iter().map(|values| Some(values.len()));
        let counts = operands.chain(self.results.iter().map(|types| Some(types.as_ref()?.len())));
        let groups = self.definition.operands.iter().chain(self.definition.results);
        groups.zip(counts).find_map(|(group, count)| {
            Some((group.name, count.filter(|&count| !fits(group.arity, count))?))
        })
    }

    fn types_of(&self, ir: &Ir, slot: Slot) -> Option<Types> {
        let types = match slot {
            Slot::Operand(group) => self.operands[group].iter().map(|value| value.ty(ir)).collect(),
            Slot::Result(group) => self.results[group].clone()?,
            Slot::Attr(slot) => {
                let (_, attribute) = self.attributes.iter().find(|(own, _)| *own == slot)?;
                Types::from_iter(attribute.ty(ir.ctx()))
            }
            Slot::Subgroup(_) => return None,
        };
        (!types.is_empty()).then_some(types)
    }

    /// The type that the constraint of an operand or a trait gives it. `result` is that of the op's only result.
    fn implied_type(&self, ir: &Ir, group: usize, result: Option<Type>) -> Option<Type> {
        let (op, own) = (self.definition, Slot::Operand(group));
        let known = |slot| match (self.types_of(ir, slot), slot) {
            (None, Slot::Result(0)) if op.results.len() == 1 => {
                result.map(|ty| Types::from_elem(ty, 1))
            }
            (types, _) => types,
        };
        let operands = || (0..op.operands.len()).map(Slot::Operand);
        let tied = op.ties.iter().find_map(|tie| match tie {
            Tie::Operands => operands().find_map(known),
            Tie::OperandsAndResults => {
                operands().chain((0..op.results.len()).map(Slot::Result)).find_map(known)
            }
            Tie::All(slots) if slots.contains(&own) => slots.iter().copied().find_map(known),
            _ => {
                tie.mapping().filter(|(_, to)| *to == own).and_then(|_| tie.apply(ir.ctx(), known))
            }
        });
        let built = op.operands[group].rule.build.map(|build| build(ir.ctx()));
        built.or_else(|| tied?.first().copied())
    }
}

impl Attempt<'_> {
    /// Says that the guard holds.
    pub fn start_building(&mut self) {
        self.stage = Stage::Building;
    }

    /// A builder in front of the root, at the locations of all the ops that were matched.
    pub fn place<'b, 'c>(&self, builder: &'b mut Builder<'_, 'c>) -> Builder<'b, 'c> {
        let locations: SmallVec<[Location; 4]> =
            self.matched.iter().map(|op| op.location(builder)).collect();
        let location = match locations[..] {
            [only] => only,
            _ => Location::fused(builder.ctx(), &locations, None),
        };
        let mut placed = Builder::before(builder, self.root);
        placed.set_location(location);
        placed
    }

    /// Builds an op. `position` is that of the root's first result for which it stands, if it stands for any.
    pub fn build(
        &mut self,
        builder: &mut Builder,
        mut draft: Draft,
        position: Option<usize>,
    ) -> Option<OpId> {
        let definition = draft.definition;
        let needs_goal = definition.needs_result_types || !draft.numbers.is_empty();
        let goal = position.filter(|_| needs_goal).map(|_| self.goal(builder));
        let goal = goal.as_ref().zip(position).and_then(|(goal, position)| goal.get(position..));
        if let Some(goal) = goal.filter(|_| definition.needs_result_types) {
            if position == Some(0) {
                self.divide_as_root(builder, &mut draft);
            }
            draft.aim_at(goal);
        }
        let kind = builder.kind_of(definition);
        for (group, number) in std::mem::take(&mut draft.numbers) {
            let Some(ty) =
                draft.implied_type(builder, group, goal.and_then(|goal| goal.first().copied()))
            else {
                let (operand, op) = (definition.operands[group].name, definition.name);
                return self.refuse(format!(
                    "nothing gives a type to the number for '{operand}' of '{op}'"
                ));
            };
            let attribute = self.typed(builder.ctx(), &number, ty)?;
            let maker = kind.dialect().and_then(|dialect| dialect.interface(builder.ctx()));
            draft.operands[group].push(self.materialize(builder, maker, attribute, ty)?);
        }
        if let Some((field, count)) = draft.miscounted() {
            let op = definition.name;
            return self.refuse(format!("its '{op}' cannot have {count} values for '{field}'"));
        }

        let builder = &mut self.place(builder);
        let location = builder.location();
        let mut state = builder.op_state(kind, location);
        for (declared, values) in definition.operands.iter().zip(&draft.operands) {
            state.add_operands(values);
            if let Arity::Nested(slot) = declared.arity {
                state.slots[slot] = Some(Attribute::i32_array(builder.ctx(), &[]));
            }
        }
        draft.attributes.iter().for_each(|&(slot, attribute)| state.slots[slot] = Some(attribute));
        state.successors.extend(draft.successors.iter().flatten());
        let is_complete = draft.results.iter().all(Option::is_some);
        if is_complete {
            draft.results.iter().flatten().for_each(|types| _ = state.add_results(types));
        }
        let op = builder.create(state);
        if !is_complete && let Err(error) = infer(builder, op, &draft) {
            return self.refuse(error.diagnostic().message.to_string());
        }
        Some(op)
    }

    /// If the new op has several lists of results, just as the root has, each gets the types of its counterpart.
    fn divide_as_root(&self, ir: &Ir, draft: &mut Draft) {
        let own = draft.definition.results;
        let is_alike = |root: &OpDef| {
            root.results.iter().map(ValueDef::is_variable).eq(own.iter().map(ValueDef::is_variable))
        };
        if own.iter().filter(|group| group.is_variable()).count() > 1
            && self.root.definition(ir).is_some_and(is_alike)
        {
            for (group, types) in draft.results.iter_mut().enumerate() {
                let counterpart = self.root.result_group(ir, group);
                types.get_or_insert_with(|| self.converted_types(ir, counterpart).into());
            }
        }
    }

    /// Builds a number. Without a type it takes that of the root's result at `position`.
    pub fn build_number(
        &mut self,
        builder: &mut Builder,
        number: Number,
        ty: Option<Type>,
        position: Option<usize>,
    ) -> Option<Value> {
        let ty = ty.or_else(|| self.goal(builder).get(position?).copied())?;
        let attribute = self.typed(builder.ctx(), &number, ty)?;
        self.materialize(builder, None, attribute, ty)
    }

    /// Builds a constant. Without a type it takes that of the root's result at `position`, or else its own.
    pub fn build_constant(
        &mut self,
        builder: &mut Builder,
        constant: Attribute,
        ty: Option<Type>,
        position: Option<usize>,
    ) -> Option<Value> {
        let ctx = builder.ctx();
        match ty.or_else(|| self.goal(builder).get(position?).copied()).or_else(|| constant.ty(ctx))
        {
            Some(ty) => self.materialize(builder, None, constant, ty),
            None => self.refuse(format!(
                "the constant {} has no type; write `-> type`",
                constant.display(ctx)
            )),
        }
    }

    fn typed(&mut self, ctx: &Context, number: &Number, ty: Type) -> Option<Attribute> {
        (number.attribute(ctx, ty))
            .or_else(|| self.refuse(format!("its number is no '{}'", ty.display(ctx))))
    }

    /// Asks `first`, and then the dialects of the matched ops and constants.
    fn materialize(
        &mut self,
        builder: &mut Builder,
        first: Option<&'static dyn MaterializeConstant>,
        constant: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let builder = &mut self.place(builder);
        let built =
            first.and_then(|maker| constants::build(builder, maker, constant, ty)).or_else(|| {
                self.matched.iter().chain(&self.constants).find_map(|op| {
                    let maker = op.dialect_interface::<dyn MaterializeConstant>(builder)?;
                    constants::build(builder, maker, constant, ty)
                })
            });
        let ctx = builder.ctx();
        built.or_else(|| {
            let (constant, ty) = (constant.display(ctx), ty.display(ctx));
            self.refuse(format!("none of its dialects builds the constant {constant} as '{ty}'"))
        })
    }
}

/// The handle of an op that was built as an `O`.
#[inline]
pub fn handle<O: Op>(op: OpId) -> O::Handle {
    crate::OpHandle::assume(op)
}

/// Serves `with_builder`, whose closure gets the types of its parameter from here.
pub fn by_hand<T>(
    builder: &mut Builder,
    build: impl FnOnce(&mut Builder) -> Option<T>,
) -> Option<T> {
    build(builder)
}

fn infer(ir: &mut Ir, op: OpId, draft: &Draft) -> crate::Result {
    // A hook may rely on the constraints of what it reads.
    if op.interface_ref::<dyn InferTypeOpInterface>(ir).is_some() {
        crate::verify::verify_inputs(op, ir, draft.definition)?;
    }
    let given: SmallVec<[_; 2]> = draft.results.iter().map(|types| types.as_deref()).collect();
    ir.work_out_results(op, &given)
}
