//! The folds, and the few patterns that change an op in place.

use ods_runtime::prelude::*;

use super::constants::zero_of;
use super::{
    AllocaHandle, BitcastHandle, ExtractValueHandle, GetElementPtr, GetElementPtrHandle,
    ICmpHandle, InsertValueHandle, OrHandle, ShlHandle, ShuffleVectorHandle, ZExtHandle,
    ZeroHandle,
};
use crate::llvm::{ICmpPredicate, Pointer, PoisonAttr, UndefAttr, ZeroAttr};

/// How many insertions an extraction looks through at once. It bounds the cost, and ends cycles in dead code.
const INSERTIONS_FOLLOWED: usize = 256;

pub(super) fn integer<'c>(ir: &Ir<'c>, value: Value) -> Option<&'c Int> {
    value.constant(ir)?.as_int(ir.ctx())
}

fn constant(ir: &Ir, result: Value, number: Int) -> Attribute {
    Attribute::from_int(ir.ctx(), result.ty(ir), number)
}

pub(super) fn or(op: OrHandle, ir: &Ir) -> Option<Attribute> {
    Some(constant(ir, op.res(ir), integer(ir, op.lhs(ir))? | integer(ir, op.rhs(ir))?))
}

pub(super) fn shift_left(op: ShlHandle, ir: &Ir) -> Option<Attribute> {
    let (number, amount) = (integer(ir, op.lhs(ir))?, integer(ir, op.rhs(ir))?.to_u64()?);
    let amount = u32::try_from(amount).ok().filter(|&amount| amount < number.width())?;
    Some(constant(ir, op.res(ir), number.shift_left(amount)))
}

pub(super) fn zero_extend(op: ZExtHandle, ir: &Ir) -> Option<Attribute> {
    let width = op.res(ir).ty(ir).integer_width(ir.ctx())?;
    Some(constant(ir, op.res(ir), integer(ir, op.arg(ir))?.resize(width, false)))
}

pub(super) fn compare(op: ICmpHandle, ir: &Ir) -> Option<Attribute> {
    let (ctx, lhs, rhs, ty) = (ir.ctx(), op.lhs(ir), op.rhs(ir), op.res(ir).ty(ir));
    let asks_equal = match op.predicate(ir) {
        ICmpPredicate::Eq => true,
        ICmpPredicate::Ne => false,
        _ => return None,
    };
    // Only in the default address space is nothing ever allocated at null.
    let differ = |slot: Value, null: Value| {
        slot.defined_by::<AllocaHandle>(ir).is_some()
            && null.defined_by::<ZeroHandle>(ir).is_some()
            && slot.ty(ir).get::<Pointer>(ctx).is_some_and(|pointer| pointer.address_space == 0)
    };
    let is_known = lhs == rhs || differ(lhs, rhs) || differ(rhs, lhs);
    let answer = is_known.then_some(Attribute::bool((lhs == rhs) == asks_equal))?;
    if ty == Type::I1 { Some(answer) } else { Attribute::dense(ctx, ty, &[answer]).ok() }
}

/// A cast to the same type, or back to where another of its kind came from.
pub(super) fn cast(op: OpId, ir: &Ir) -> Option<Value> {
    let (operand, ty) = (op.operands(ir)[0], op.results(ir)[0].ty(ir));
    let inner = operand.defining_op(ir).filter(|inner| inner.name(ir) == op.name(ir));
    [operand]
        .into_iter()
        .chain(inner.map(|inner| inner.operands(ir)[0]))
        .find(|value| value.ty(ir) == ty)
}

pub(super) fn skip_inner_bitcast(op: BitcastHandle, builder: &mut Builder) -> Option<()> {
    let source = op.arg(builder).defined_by::<BitcastHandle>(builder)?.arg(builder);
    // Going one step at a time from the start of a chain ends even where dead code has a cycle.
    source.defined_by::<BitcastHandle>(builder).is_none().then(|| _ = op.set_arg(builder, source))
}

pub(super) fn shuffle(op: ShuffleVectorHandle, ir: &Ir) -> Option<Value> {
    let (ctx, ty) = (ir.ctx(), op.v1(ir).ty(ir));
    let is_whole =
        op.mask(ir) == [0] && ty.shape(ctx) == Some(&[1]) && !ty.scalable_dims(ctx).contains(&true);
    (is_whole && ty == op.res(ir).ty(ir)).then(|| op.v1(ir))
}

pub(super) fn element_address(op: GetElementPtrHandle, ir: &Ir) -> Option<Value> {
    let stays = match (op.raw_indices(ir), op.dynamic_indices(ir)) {
        ([0], _) => true,
        ([_], &[index]) => integer(ir, index)?.is_zero(),
        _ => false,
    };
    (stays && op.base(ir).ty(ir) == op.res(ir).ty(ir)).then(|| op.base(ir))
}

pub(super) fn take_constant_indices(op: GetElementPtrHandle, builder: &mut Builder) -> bool {
    let (mut numbers, mut operands) = (op.raw_indices(builder).to_vec(), Vec::new());
    let gaps = numbers.iter_mut().filter(|number| **number == GetElementPtr::DYNAMIC_INDEX);
    for (gap, &operand) in gaps.zip(op.dynamic_indices(builder)) {
        // The translation to LLVM IR keeps 29 bits of a constant index.
        match integer(builder, operand)
            .and_then(Int::to_i64)
            .filter(|number| (-1 << 28..1 << 28).contains(number))
        {
            Some(number) => *gap = number as i32,
            None => operands.push(operand),
        }
    }
    let changes = operands.len() < op.dynamic_indices(builder).len();
    if changes {
        op.set_dynamic_indices(builder, &operands).set_raw_indices(builder, &numbers);
    }
    changes
}

/// Where the part that `op` extracts was last put: a value, and the position in it.
fn source_of<'c>(op: ExtractValueHandle, ir: &Ir<'c>) -> (Value, &'c [i64]) {
    let (mut container, mut position) = (op.container(ir), op.position(ir));
    for _ in 0..INSERTIONS_FOLLOWED {
        let Some(insertion) = container.defined_by::<InsertValueHandle>(ir) else { break };
        let inserted = insertion.position(ir);
        if let Some(rest) = position.strip_prefix(inserted) {
            (container, position) = (insertion.value(ir), rest);
        } else if inserted.starts_with(position) {
            return (container, position);
        } else {
            container = insertion.container(ir);
        }
        if position.is_empty() {
            break;
        }
    }
    (container, position)
}

pub(super) fn extract_value(op: ExtractValueHandle, ir: &Ir) -> Option<Folded> {
    let (ctx, ty, (container, position)) = (ir.ctx(), op.res(ir).ty(ir), source_of(op, ir));
    if position.is_empty() {
        return Some(container.into());
    }
    let mut part = container.constant(ir)?;
    for &index in position {
        part = match part.kind(ctx) {
            _ if part.get::<ZeroAttr>(ctx).is_some() => return zero_of(ctx, ty).map(Into::into),
            _ if part.get::<UndefAttr>(ctx).is_some() || part.get::<PoisonAttr>(ctx).is_some() => {
                return Some(part.into());
            }
            AttrKind::Array(items) => *items.get(usize::try_from(index).ok()?)?,
            // Dense elements are flat, so an index finds one only at the last level.
            AttrKind::Dense(elements) if position.len() == 1 => {
                elements.element(ctx, index.cast_unsigned())?
            }
            _ => return None,
        };
    }
    (part.ty(ctx) == Some(ty)).then_some(part.into())
}

pub(super) fn extract_from_source(op: ExtractValueHandle, builder: &mut Builder) -> bool {
    let (container, position) = source_of(op, builder);
    let outer = container
        .defined_by::<ExtractValueHandle>(builder)
        .filter(|outer| !outer.position(builder).is_empty());
    let (container, position) = match outer {
        Some(outer) => (outer.container(builder), [outer.position(builder), position].concat()),
        None => (container, position.to_vec()),
    };
    let changes = container != op.container(builder) && !position.is_empty();
    if changes {
        op.set_container(builder, container).set_position(builder, &position);
    }
    changes
}
