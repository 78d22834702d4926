//! What generated accessors, setters and builders call. Parts are named by their position in the declaration.

use smallvec::SmallVec;

use crate::Lists;
use crate::define::constraint::AttrConstraint;
use crate::define::interfaces::InferTypeOpInterface;
use crate::define::op::parts::{Values, attr, definition, malformed, regions};
use crate::define::op::subgroups::{Length, SubgroupDef, Whole};
use crate::define::op::{Arity, Layout, Role};
use crate::{Attribute, Block, Builder, Context, Ir, OpDef, OpId, Region, Result, Type, Value};

/// A single operand.
#[track_caller]
pub fn operand(op: OpId, ir: &Ir, group: usize) -> Value {
    match optional_operand(op, ir, group) {
        Some(found) => found,
        None => malformed(op, ir, definition(op, ir).operands[group].name),
    }
}

/// A list of operands.
#[track_caller]
pub fn operands<'i>(op: OpId, ir: &'i Ir, group: usize) -> &'i [Value] {
    op.operand_group(ir, group)
}

/// An optional operand.
#[inline]
#[track_caller]
pub fn optional_operand(op: OpId, ir: &Ir, group: usize) -> Option<Value> {
    op.operand_group(ir, group).first().copied()
}

/// A single result.
#[track_caller]
pub fn result(op: OpId, ir: &Ir, group: usize) -> Value {
    match optional_result(op, ir, group) {
        Some(found) => found,
        None => malformed(op, ir, definition(op, ir).results[group].name),
    }
}

/// A list of results.
#[track_caller]
pub fn results<'i>(op: OpId, ir: &'i Ir, group: usize) -> &'i [Value] {
    op.result_group(ir, group)
}

/// An optional result.
#[inline]
#[track_caller]
pub fn optional_result(op: OpId, ir: &Ir, group: usize) -> Option<Value> {
    op.result_group(ir, group).first().copied()
}

/// The type of an optional value.
pub fn optional_type(ir: &Ir, value: Option<Value>) -> Option<Type> {
    value.map(|value| value.ty(ir))
}

/// The types of lists of values.
pub fn nested_types(ir: &Ir, lists: Lists<'_>) -> Vec<Vec<Type>> {
    lists.map(|list| ir.types_of(list)).collect()
}

/// The lengths of `lists`, as their attribute.
pub fn list_sizes(ctx: &Context, lists: &[&[Value]]) -> Attribute {
    Attribute::i32_array(
        ctx,
        &lists.iter().map(|list| crate::ir::narrow(list.len()).cast_signed()).collect::<Vec<_>>(),
    )
}

/// Replaces a single operand.
#[track_caller]
pub fn set_operand(op: OpId, ir: &mut Ir, group: usize, value: Value) {
    op.set_operand_group(ir, group, &[value]);
}

/// Sets or removes an optional operand.
#[track_caller]
pub fn set_optional_operand(op: OpId, ir: &mut Ir, group: usize, value: Option<Value>) {
    op.set_operand_group(ir, group, value.as_slice());
}

/// Replaces a list of operands.
#[track_caller]
pub fn set_operands(op: OpId, ir: &mut Ir, group: usize, values: &[Value]) {
    op.set_operand_group(ir, group, values);
}

/// Replaces a variadic-of-variadic operand.
#[track_caller]
pub fn set_nested_operands(op: OpId, ir: &mut Ir, group: usize, lists: &[&[Value]]) {
    op.set_operand_group(ir, group, &lists.concat());
    if let Arity::Nested(slot) = definition(op, ir).operands[group].arity {
        op.set_slot(ir, slot, Some(list_sizes(ir.ctx(), lists)));
    }
}

/// The Rust value of an attribute that is required or has a default.
#[track_caller]
pub fn view<'c, C: AttrConstraint>(op: OpId, ir: &Ir<'c>, slot: usize) -> C::View<'c> {
    match attr(op, ir, slot).and_then(|attr| C::view(ir.ctx(), attr)) {
        Some(found) => found,
        None => malformed(op, ir, definition(op, ir).attrs[slot].name),
    }
}

/// A copy of [`view`].
#[track_caller]
pub fn value<C: AttrConstraint>(op: OpId, ir: &Ir, slot: usize) -> C::Value {
    C::to_value(view::<C>(op, ir, slot))
}

/// A copy of [`stored_view`].
#[track_caller]
pub fn stored_value<C: AttrConstraint>(op: OpId, ir: &Ir, slot: usize) -> Option<C::Value> {
    stored_view::<C>(op, ir, slot).map(C::to_value)
}

/// The Rust value of an attribute, if it is set.
#[track_caller]
pub fn stored_view<'c, C: AttrConstraint>(
    op: OpId,
    ir: &Ir<'c>,
    slot: usize,
) -> Option<C::View<'c>> {
    C::view(ir.ctx(), op.slots(ir)[slot]?)
}

/// Sets or removes an attribute.
#[track_caller]
pub fn set_attr<C: AttrConstraint>(op: OpId, ir: &mut Ir, slot: usize, value: Option<C::View<'_>>) {
    let Some(value) = value else { return op.set_slot(ir, slot, None) };
    op.set_slot(ir, slot, Some(C::build(ir.ctx(), value)));
}

/// Sets or removes a unit attribute.
#[track_caller]
pub fn set_flag(op: OpId, ir: &mut Ir, slot: usize, is_set: bool) {
    op.set_slot(ir, slot, is_set.then_some(Attribute::UNIT));
}

/// A single successor.
#[track_caller]
pub fn successor(op: OpId, ir: &Ir, group: usize) -> Block {
    match op.successors(ir).get(group) {
        Some(&found) => found,
        None => malformed(op, ir, definition(op, ir).successors[group].0),
    }
}

/// Replaces a single successor.
#[track_caller]
pub fn set_successor(op: OpId, ir: &mut Ir, group: usize, block: Block) {
    op.set_successor(ir, group, block);
}

/// Replaces the list of successors that starts at `group`.
#[track_caller]
pub fn set_successors(op: OpId, ir: &mut Ir, group: usize, blocks: &[Block]) {
    let all: Vec<Block> = op.successors(ir).iter().take(group).chain(blocks).copied().collect();
    op.set_successors(ir, &all);
}

/// Whether the regions of `group`, or all of them, read back the same from a format.
#[inline]
pub fn regions_survive(op: OpId, ir: &Ir, group: Option<usize>) -> bool {
    let regions = group.map_or(op.regions(ir), |group| regions(op, ir, group));
    regions.iter().all(|region| crate::text::ops::print::survives(ir, op, *region))
}

/// `==`, which may be given two references without a lint in the user's crate.
pub fn equal<T: PartialEq>(one: T, other: T) -> bool {
    one == other
}

/// Whether the attribute in `slot` is `value`, for an `implied`.
pub fn attr_is<C: AttrConstraint>(
    op: OpId,
    ir: &Ir,
    slot: usize,
    value: Option<&C::Value>,
) -> bool {
    let value = value.map(|value| C::build(ir.ctx(), C::as_view(value)));
    attr(op, ir, slot) == value.or(op.kind(ir).slots[slot].default)
}

/// Whether all operands and results have exactly one type, which `SameOperandsAndResultType` does not demand.
pub fn has_one_type(op: OpId, ir: &Ir) -> bool {
    let mut types = op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir));
    types.next().is_none_or(|first| types.all(|ty| ty == first))
}

/// What a generated `build` has for one part of the op. Groups of one kind come in the order of the declaration.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// A single operand.
    Operand(Value),
    /// An optional operand.
    OptionalOperand(Option<Value>),
    /// A list of operands.
    Operands(&'a [Value]),
    /// Lists of operands, and the slot of their lengths.
    NestedOperands(&'a [&'a [Value]], usize),
    /// An attribute, and its slot.
    Attr(Attribute, usize),
    /// The type of a single result.
    Result(Type),
    /// The type of an optional result.
    OptionalResult(Option<Type>),
    /// The types of a list of results.
    Results(&'a [Type]),
    /// A group of results whose types are to be worked out.
    ImpliedResults,
    /// A single successor.
    Successor(Block),
    /// A list of successors.
    Successors(&'a [Block]),
    /// So many empty regions.
    Regions(usize),
}

/// The attribute of `slot`, from its Rust value.
#[track_caller]
pub fn given_attr<C: AttrConstraint>(
    builder: &Builder,
    slot: usize,
    value: C::View<'_>,
) -> Given<'static> {
    Given::Attr(C::build(builder.ctx(), value), slot)
}

/// Makes and inserts an op.
///
/// # Panics
/// If its result types cannot be worked out.
#[track_caller]
pub fn build(builder: &mut Builder, definition: &'static OpDef, given: &[Given<'_>]) -> OpId {
    let (kind, location) = (builder.kind_of(definition), builder.location());
    let mut state = builder.op_state(kind, location);
    let mut results = SmallVec::<[Option<&[Type]>; 4]>::new();
    for part in given {
        match *part {
            Given::Operand(value) => _ = state.add_operands(&[value]),
            Given::OptionalOperand(value) => _ = state.add_operands(value.as_slice()),
            Given::Operands(values) => _ = state.add_operands(values),
            Given::NestedOperands(lists, slot) => {
                state.add_operands(&lists.concat());
                state.slots[slot] = Some(list_sizes(builder.ctx(), lists));
            }
            Given::Attr(value, slot) => state.slots[slot] = Some(value),
            Given::Result(ref ty) => results.push(Some(std::slice::from_ref(ty))),
            Given::OptionalResult(ref ty) => results.push(Some(ty.as_slice())),
            Given::Results(types) => results.push(Some(types)),
            Given::ImpliedResults => results.push(None),
            Given::Successor(block) => state.successors.push(block),
            Given::Successors(blocks) => state.successors.extend_from_slice(blocks),
            Given::Regions(count) => state.regions.extend((0..count).map(|_| Region::new(builder))),
        }
    }
    let is_complete = results.iter().all(Option::is_some);
    if is_complete {
        results.iter().flatten().for_each(|types| _ = state.add_results(types));
    }
    let op = Ir::create(builder, state);
    if !is_complete && let Err(error) = builder.work_out_results(op, &results) {
        panic!("cannot build '{}': {error}", definition.name);
    }
    builder.insert(op)
}

impl Ir<'_> {
    /// Gives results to an op that has just been parsed without their types.
    pub(crate) fn infer_results(&mut self, op: OpId) -> Result {
        let definition = definition(op, self);
        crate::verify::verify_inputs(op, self, definition)?;
        let needs_results = |subgroup: &SubgroupDef| {
            matches!(
                (subgroup.whole, subgroup.length),
                (Whole::Result(_), _) | (_, Length::Of(Values::Result(_)))
            )
        };
        if !definition.subgroups.iter().any(needs_results) {
            crate::verify::verify_subgroups(op, self, definition)?;
        }
        self.work_out_results(op, &[])
    }

    pub(crate) fn work_out_results(&mut self, op: OpId, given: &[Option<&[Type]>]) -> Result {
        if let Some(infers) = op.interface_ref::<dyn InferTypeOpInterface>(self) {
            let types = infers.with(|infers| infers.infer_result_types(self))?;
            self.add_results(op, types.into_iter());
            return Ok(());
        }
        let definition = definition(op, self);
        let mut groups: SmallVec<[_; 2]> =
            given.iter().map(|types| types.map(SmallVec::from_slice)).collect();
        groups.resize(definition.results.len(), None);
        crate::verify::solve_result_types(op, self, definition, &mut groups);
        if let Some(unknown) = groups.iter().position(Option::is_none) {
            return Err(op.error(
                self,
                format_args!("has no type for its result '{}'", definition.results[unknown].name),
            ));
        }
        let types: SmallVec<[Type; 4]> = groups.iter().flatten().flatten().copied().collect();
        self.add_results(op, types.iter().copied());
        if let Layout::Sized(slot) = op.kind(self).layout(Role::Result) {
            let sizes: Vec<i32> = groups
                .iter()
                .flatten()
                .map(|types| crate::ir::narrow(types.len()).cast_signed())
                .collect();
            op.set_slot(self, slot, Some(Attribute::i32_array(self.ctx(), &sizes)));
        }
        Ok(())
    }
}

/// Suggests one name for all results.
pub fn name_results(op: OpId, ir: &Ir, namer: &mut crate::Namer, name: &str) {
    if let Some(&first) = op.results(ir).first() {
        namer.value(first, name);
    }
}

/// Whether an attribute of the constraint `C` is next, or nothing is known of what one starts with.
pub fn may_be_next<C: AttrConstraint>(parser: &crate::Parser) -> bool {
    (const { C::SYNTAX.tokens.takes.is_unknown() }) || C::is_next(parser)
}
