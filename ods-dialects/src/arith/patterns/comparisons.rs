//! Patterns for the comparisons and `select`.

use std::cmp::Ordering;

use ods_runtime::prelude::*;
use ods_runtime::{Rounding, define_rules, limits};

use crate::arith::elementwise::{splat, uniform};
use crate::arith::*;

define_rules! {
    pub(in crate::arith) set COMPARISONS;

    rule compare_signed: CmpI {
        predicate: predicate @ CmpIPredicate::Eq | CmpIPredicate::Ne,
        lhs: ExtSI { input: x },
        rhs: ExtSI { input: y },
    } if x.ty(ir) == y.ty(ir) => CmpI { predicate, lhs: x, rhs: y };
    rule compare_unsigned: CmpI {
        predicate: predicate @ CmpIPredicate::Eq | CmpIPredicate::Ne,
        lhs: ExtUI { input: x },
        rhs: ExtUI { input: y },
    } if x.ty(ir) == y.ty(ir) => CmpI { predicate, lhs: x, rhs: y };

    #[in_order]
    rule select_by_negation: Select { condition: flipped @ XOrI { rhs: int(-1) }, true_value: x, false_value: y }
        if let Some(c) = conditions::negated(ir, flipped)
        => Select { condition: c, true_value: y, false_value: x };
    rule select_true_again: Select { condition, true_value: Select { condition, true_value }, false_value }
        => Select { condition, true_value, false_value };
    rule select_false_again: Select { condition, true_value, false_value: Select { condition, false_value } }
        => Select { condition, true_value, false_value };
    rule select_opposite: Select { condition, true_value: int(0), false_value: one @ int(-1) is I1 }
        => XOrI { lhs: condition, rhs: one };
    rule select_one: Select { condition, true_value: int(1), false_value: int(0), result }
        if is_wider_than_a_bit(ir, result)
        => ExtUI { input: condition };
    rule select_zero: Select { condition, true_value: int(0), false_value: int(1), result }
        if is_wider_than_a_bit(ir, result)
        => ExtUI { input: XOrI { lhs: condition, rhs: int(-1) } };
}

fn is_wider_than_a_bit(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is_signless_integer(ir.ctx()) && value.ty(ir).integer_width(ir.ctx()) > Some(1)
}

/// A constant is compared on the right, where folds look for it.
pub(in crate::arith) fn move_constant_right(op: CmpIHandle, builder: &mut Builder) -> Option<()> {
    let (lhs, rhs) = (op.lhs(builder), op.rhs(builder));
    (lhs.constant(builder).is_some() && rhs.constant(builder).is_none()).then(|| {
        let predicate = op.predicate(builder).mirrored();
        op.set_predicate(builder, predicate).set_operands(builder, &[rhs, lhs]);
    })
}

/// Where a float lies among the conversions of all integers of one type.
enum Place {
    /// All of them are in this order to it.
    Outside(Ordering),
    /// It is the conversion of this integer, and of no other.
    At(Int),
    /// It lies between the conversions of this integer and the next.
    After(Int),
}

impl Place {
    fn of(bound: Float, width: u32, signed: bool) -> Option<Self> {
        // With infinities, a conversion never gives a lesser float for a greater integer. So neighbours speak for all.
        Float::new(bound.format(), f64::INFINITY).is_infinite().then_some(())?;
        let order = |number: &Int| Float::from_int(bound.format(), number, signed).compare(bound);
        let (least, greatest) = match signed {
            true => (Int::signed_min(width), Int::signed_max(width)),
            false => (Int::new(width, 0), Int::new(width, -1)),
        };
        if order(&greatest)? == order(&least)? && order(&least)?.is_ne() {
            return order(&least).map(Self::Outside);
        }
        let floor = bound.round(Rounding::Down).to_int(width, signed)?;
        let neighbour = |step| order(&floor.wrapping_add(&Int::new(width, step)));
        let is_sharp = (floor == least || neighbour(-1)?.is_lt())
            && (floor == greatest || neighbour(1)?.is_gt());
        match order(&floor).filter(|_| is_sharp)? {
            Ordering::Equal => Some(Self::At(floor)),
            Ordering::Less => Some(Self::After(floor)),
            Ordering::Greater => None,
        }
    }
}

/// An integer that is converted only to be compared with a constant is compared as it is.
pub(in crate::arith) fn compare_before_conversion(
    op: CmpFHandle,
    builder: &mut Builder,
) -> Option<()> {
    use CmpIPredicate as P;
    let ir: &Ir = builder;
    let conversion = op.lhs(ir).defining_op(ir)?;
    let signed = conversion.is::<SIToFPHandle>(ir);
    let integer =
        (signed || conversion.is::<UIToFPHandle>(ir)).then(|| conversion.operands(ir)[0])?;
    let (ctx, result) = (ir.ctx(), op.result(ir));
    let (predicate, bound) = (op.predicate(ir), uniform(ir, op.rhs(ir))?);
    let width = integer.ty(ir).element_type_or_self(ctx).constant_width(ctx)?;
    (1..=limits::CONSTANT_WIDTH).contains(&width).then_some(())?;
    let holds = |order| predicate.holds(Some(order));
    let (less, greater) = (holds(Ordering::Less), holds(Ordering::Greater));
    let (outcomes, number) = match Place::of(bound, width, signed)? {
        Place::Outside(order) => ([holds(order); 3], Int::new(width, 0)),
        Place::At(number) => ([less, holds(Ordering::Equal), greater], number),
        Place::After(number) => ([less, less, greater], number),
    };
    let by_sign = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
    let predicate = match outcomes {
        [false, true, false] => P::Eq,
        [true, false, true] => P::Ne,
        [true, false, false] => by_sign(P::Slt, P::Ult),
        [true, true, false] => by_sign(P::Sle, P::Ule),
        [false, false, true] => by_sign(P::Sgt, P::Ugt),
        [false, true, true] => by_sign(P::Sge, P::Uge),
        [always, ..] => {
            let outcome = constant_like(builder, result, Int::from_bool(always))?;
            builder.replace(op, &[outcome]);
            return Some(());
        }
    };
    let number = constant_like(builder, integer, number)?;
    let outcome = CmpI::build(builder, predicate, integer, number).result(builder);
    builder.replace(op, &[outcome]);
    Some(())
}

fn constant_like(builder: &mut Builder, like: Value, value: Int) -> Option<Value> {
    let ty = like.ty(builder);
    let Folded::Constant(constant) = splat(builder.ctx(), ty, value)? else { return None };
    materialize(builder, constant, ty)
}
