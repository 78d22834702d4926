//! Folding, and keeping one op for each constant at the top of its function.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Folded, contracts};
use crate::define::interfaces::MaterializeConstant;
use crate::define::op::fold::check_folded_type;
use crate::define::traits::{Commutative, ConstantLike, IsolatedFromAbove};
use crate::support::limits;
use crate::{Attribute, Block, Builder, InsertPoint, Ir, OpId, Type, Value};

/// Moves the constant operands of a commutative op behind the others, so that folds need look only there.
pub(super) fn sort_operands(op: OpId, ir: &mut Ir) {
    let is_constant =
        |value: &Value| value.defining_op(ir).is_some_and(|op| op.has_trait::<ConstantLike>(ir));
    if op.has_trait::<Commutative>(ir) && !op.operands(ir).is_sorted_by_key(is_constant) {
        let mut operands = op.operands(ir).to_vec();
        operands.sort_by_key(is_constant);
        op.set_operands(ir, &operands);
    }
}

/// Replaces `op` by what it folds to, and returns whether it did.
#[inline]
pub(super) fn fold(op: OpId, ir: &mut Ir) -> bool {
    let Some(folds) = op.folds(ir) else { return false };
    let (mut values, before) = (SmallVec::<[Value; 2]>::new(), op.previous(ir));
    for (index, folded) in folds.into_iter().enumerate() {
        let value = match folded {
            Folded::Value(value) => Some(value),
            Folded::Constant(constant) => materialize(ir, op, index, constant),
        };
        let Some(value) = value else {
            op.erase_back_to(ir, before);
            return false;
        };
        values.push(value);
    }
    op.replace_with(ir, &values);
    true
}

/// Builds `constant` in front of `op`, to stand for its result `index`.
fn materialize(ir: &mut Ir, op: OpId, index: usize, constant: Attribute) -> Option<Value> {
    if is_too_wide(ir, constant) {
        return None;
    }
    let (ty, dialect) =
        (op.results(ir)[index].ty(ir), op.dialect_interface::<dyn MaterializeConstant>(ir)?);
    let value = dialect.materialize_constant(&mut Builder::before(ir, op), constant, ty);
    match value {
        Some(value) => check_folded_type(ir, op, index, value.ty(ir)),
        None => contracts::check_refused_constant(ir, op, index, constant),
    }
    value.filter(|value| value.ty(ir) == ty)
}

/// Whether the parser would refuse `constant`.
fn is_too_wide(ir: &Ir, constant: Attribute) -> bool {
    constant.as_int(ir.ctx()).is_some_and(|value| value.width() > limits::CONSTANT_WIDTH)
}

/// Has `dialect` build `constant` as a `ty`.
pub(crate) fn build(
    builder: &mut Builder,
    dialect: &dyn MaterializeConstant,
    constant: Attribute,
    ty: Type,
) -> Option<Value> {
    let built = (!is_too_wide(builder, constant))
        .then(|| dialect.materialize_constant(builder, constant, ty));
    built.flatten().filter(|value| value.ty(builder) == ty)
}

/// The op that stands for each constant, by the block that it is hoisted to and the address of its kind.
#[derive(Default)]
pub(crate) struct Constants(HashMap<(Block, usize, Attribute, Type), OpId>);

impl Constants {
    /// Hoists the constant `op` as far as `root`, or replaces it by an equal one. Returns whether it is gone.
    pub(crate) fn adopt(&mut self, ir: &mut Ir, op: OpId, root: OpId) -> bool {
        let [result] = *op.results(ir) else { return false };
        let (Some(value), Some(home)) = (result.constant(ir), home(ir, op, root)) else {
            return false;
        };
        if !op.operands(ir).is_empty() || !op.discardable_attrs(ir).is_empty() {
            return false;
        }
        let known = self
            .0
            .entry((home, std::ptr::from_ref(op.kind(ir)).addr(), value, result.ty(ir)))
            .or_insert(op);
        let is_stale = known.is_erased(ir)
            || known.parent_block(ir) != Some(home)
            || known.results(ir)[0].constant(ir) != Some(value);
        if is_stale {
            *known = op;
        }
        let kept = *known;
        // One that follows another constant stays, so that the order of the text is kept.
        let is_placed = kept.parent_block(ir) == Some(home)
            && kept.previous(ir).is_none_or(|before| before.has_trait::<ConstantLike>(ir));
        let holder = std::iter::once(op)
            .chain(op.ancestors(ir))
            .find(|holder| holder.parent_block(ir) == Some(home));
        if !is_placed || holder.is_some_and(|holder| holder.is_before(ir, kept)) {
            kept.move_to(ir, InsertPoint::start(ir, home));
        }
        if kept != op {
            op.replace_with(ir, &[kept.results(ir)[0]]);
        }
        kept != op
    }
}

/// The entry block of the outermost region that can be reached from `op` without leaving `root` or an isolated op.
fn home(ir: &Ir, op: OpId, root: OpId) -> Option<Block> {
    let mut region = op.parent_region(ir)?;
    loop {
        match region
            .parent_op(ir)
            .filter(|parent| *parent != root && !parent.might_have_trait::<IsolatedFromAbove>(ir))
        {
            Some(parent) => region = parent.parent_region(ir)?,
            None => return region.entry(ir),
        }
    }
}
