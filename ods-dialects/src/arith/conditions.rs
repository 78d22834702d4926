//! What patterns need to know about conditions.

use std::cmp::Ordering;

use ods_runtime::prelude::*;

use super::elementwise::uniform;
use super::*;

/// The value of which `value` flips every bit.
pub(crate) fn negated(ir: &Ir, value: Value) -> Option<Value> {
    let flip = value.defined_by::<XOrIHandle>(ir)?;
    // In a graph or in dead code, negations can form a cycle. Elsewhere two of them fold away.
    let is_flip =
        |op: &XOrIHandle| uniform::<Int>(ir, op.rhs(ir)).is_some_and(|mask| mask.is_all_ones());
    let plain = is_flip(&flip).then(|| flip.lhs(ir))?;
    plain.defined_by(ir).filter(is_flip).is_none().then_some(plain)
}

/// Makes `users` use the constant `known` in place of `value`, and returns whether there were any.
#[cfg(feature = "cf")]
pub(crate) fn use_constant(
    builder: &mut Builder,
    mut users: Vec<OpId>,
    value: Value,
    known: Attribute,
) -> bool {
    if users.is_empty() {
        return false;
    }
    let constant = Constant::build(builder, known).result(builder);
    users.sort_unstable();
    users.dedup();
    for user in users {
        for index in 0..user.operands(builder).len() {
            if user.operands(builder)[index] == value {
                user.set_operand(builder, index, constant);
            }
        }
    }
    true
}

/// Whether the ops that compute `value` may make it poison. Block arguments, and the results of ops that may have
/// effects, count as inputs, which are not poison.
#[cfg(feature = "scf")]
pub(crate) fn may_be_poison(ir: &Ir, value: Value) -> bool {
    /// How many ops are looked at before the search gives up.
    const LOOKED_AT: usize = 32;

    fn is_sound(ir: &Ir, value: Value, budget: &mut usize) -> bool {
        let Some(op) = value.defining_op(ir) else { return true };
        if op.has_trait::<ConstantLike>(ir) {
            return value.constant(ir).is_some_and(|constant| constant.ty(ir.ctx()).is_some());
        }
        if op.regions(ir).is_empty() && op.may_have_effect(ir, Effects::READ | Effects::WRITE) {
            return true;
        }
        let Some(left) = budget.checked_sub(1) else { return false };
        *budget = left;
        is_total(ir, op) && op.operands(ir).iter().all(|operand| is_sound(ir, *operand, budget))
    }

    !is_sound(ir, value, &mut { LOOKED_AT })
}

/// Whether `op` is known to give poison only if it is given some.
#[cfg(feature = "scf")]
fn is_total(ir: &Ir, op: OpId) -> bool {
    let promises = |(name, value): (Name, Attribute)| match name.as_str(ir.ctx()) {
        "overflowFlags" => value != Overflow::build(ir.ctx(), Overflow::NONE),
        "fastmath" => value != FastMath::build(ir.ctx(), FastMath::NONE),
        name => name == "isExact",
    };
    let shifts = op.is::<ShLIHandle>(ir) || op.is::<ShRSIHandle>(ir) || op.is::<ShRUIHandle>(ir);
    let amount = || crate::integers::shift_amount(&uniform(ir, op.operands(ir)[1])?);
    op.name(ir).starts_with("arith.")
        && !op.inherent_attrs(ir).any(promises)
        && !(op.is::<FPToSIHandle>(ir) || op.is::<FPToUIHandle>(ir))
        && (!shifts || amount().is_some())
}

impl CmpIPredicate {
    /// The comparison that holds where this one does not.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The comparison that says the same with its operands swapped.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }
}

impl CmpFPredicate {
    /// Whether it holds of two floats in this order. There is none if either is a NaN.
    pub(super) fn holds(self, order: Option<Ordering>) -> bool {
        match (self, order) {
            (Self::False, _) | (Self::Uno, Some(_)) => false,
            (Self::True, _) | (Self::Ord, Some(_)) => true,
            (_, None) => self as u8 >= Self::Ueq as u8,
            (Self::Oeq | Self::Ueq, Some(order)) => order.is_eq(),
            (Self::Ogt | Self::Ugt, Some(order)) => order.is_gt(),
            (Self::Oge | Self::Uge, Some(order)) => order.is_ge(),
            (Self::Olt | Self::Ult, Some(order)) => order.is_lt(),
            (Self::Ole | Self::Ule, Some(order)) => order.is_le(),
            (Self::One | Self::Une, Some(order)) => order.is_ne(),
        }
    }
}
