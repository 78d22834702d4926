//! Patterns for sums, products and bitwise ops.

use ods_runtime::define_rules;
use ods_runtime::prelude::*;

use super::width;
use crate::arith::*;

define_rules! {
    pub(in crate::arith) set ARITHMETIC;

    /// `(x + a) + b`
    #[in_order]
    rule add_to_sum: AddI { lhs: AddI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => AddI { lhs: x, rhs: int(a.wrapping_add(&b)) };
    /// `(x - a) + b`
    #[in_order]
    rule add_to_difference: AddI { lhs: SubI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => AddI { lhs: x, rhs: int(b.wrapping_sub(&a)) };
    /// `(a - x) + b`
    #[in_order]
    rule add_to_remainder: AddI { lhs: SubI { lhs: int(a), rhs: x }, rhs: int(b) }
        => SubI { lhs: int(a.wrapping_add(&b)), rhs: x };
    /// `x + y * -1`
    rule add_negated: AddI { lhs: x, rhs: MulI { lhs: y, rhs: int(-1) } } => SubI { lhs: x, rhs: y };

    /// `(x + a) - b`
    #[in_order]
    rule subtract_from_sum: SubI { lhs: AddI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => AddI { lhs: x, rhs: int(a.wrapping_sub(&b)) };
    /// `(x - a) - b`
    rule subtract_from_difference: SubI { lhs: SubI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => SubI { lhs: x, rhs: int(a.wrapping_add(&b)) };
    /// `(a - x) - b`
    rule subtract_from_remainder: SubI { lhs: SubI { lhs: int(a), rhs: x }, rhs: int(b) }
        => SubI { lhs: int(a.wrapping_sub(&b)), rhs: x };
    /// `b - (x + a)`
    #[in_order]
    rule subtract_sum: SubI { lhs: int(b), rhs: AddI { lhs: x, rhs: int(a) } }
        => SubI { lhs: int(b.wrapping_sub(&a)), rhs: x };
    /// `b - (x - a)`
    rule subtract_difference: SubI { lhs: int(b), rhs: SubI { lhs: x, rhs: int(a) } }
        => SubI { lhs: int(b.wrapping_add(&a)), rhs: x };
    /// `b - (a - x)`
    rule subtract_remainder: SubI { lhs: int(b), rhs: SubI { lhs: int(a), rhs: x } }
        => AddI { lhs: x, rhs: int(b.wrapping_sub(&a)) };
    /// `(x - y) - x`
    rule subtract_whole: SubI { lhs: SubI { lhs: x, rhs: y }, rhs: x } => SubI { lhs: int(0), rhs: y };

    /// `(x * a) * b`
    #[in_order]
    rule multiply_product: MulI { lhs: MulI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => MulI { lhs: x, rhs: int(a.wrapping_mul(&b)) };
    /// The high half of `x * 1` is all copies of the sign.
    #[in_order]
    rule multiply_by_one: MulSIExtended { lhs: x is SignlessIntegerLike, rhs: int(1) } if width(ir, x)? > 1
        => [x, ExtSI { input: CmpI { predicate: CmpIPredicate::Slt, lhs: x, rhs: int(0) } } -> x.ty(ir)];

    #[in_order]
    rule and_signed: AndI { lhs: ExtSI { input: x }, rhs: ExtSI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtSI { input: AndI { lhs: x, rhs: y } };
    #[in_order]
    rule and_unsigned: AndI { lhs: ExtUI { input: x }, rhs: ExtUI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtUI { input: AndI { lhs: x, rhs: y } };
    #[in_order]
    rule or_signed: OrI { lhs: ExtSI { input: x }, rhs: ExtSI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtSI { input: OrI { lhs: x, rhs: y } };
    #[in_order]
    rule or_unsigned: OrI { lhs: ExtUI { input: x }, rhs: ExtUI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtUI { input: OrI { lhs: x, rhs: y } };
    #[in_order]
    rule xor_signed: XOrI { lhs: ExtSI { input: x }, rhs: ExtSI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtSI { input: XOrI { lhs: x, rhs: y } };
    #[in_order]
    rule xor_unsigned: XOrI { lhs: ExtUI { input: x }, rhs: ExtUI { input: y } } if x.ty(ir) == y.ty(ir)
        => ExtUI { input: XOrI { lhs: x, rhs: y } };
    #[in_order]
    rule negate_comparison: XOrI { lhs: CmpI { predicate, lhs, rhs }, rhs: int(-1) }
        => CmpI { predicate: predicate.negated(), lhs, rhs };

    #[in_order]
    rule multiply_negated: MulF { lhs: NegF { operand: x }, rhs: NegF { operand: y }, fastmath }
        if !is_negation(ir, x)
        => MulF { lhs: x, rhs: y, fastmath };
    rule divide_negated: DivF { lhs: NegF { operand: x }, rhs: NegF { operand: y }, fastmath }
        if !is_negation(ir, x)
        => DivF { lhs: x, rhs: y, fastmath };
}

/// Two negations fold away, except where they form a cycle, which a rule would follow without end.
fn is_negation(ir: &Ir, value: Value) -> bool {
    value.defined_by::<NegFHandle>(ir).is_some()
}

/// An extended op whose carry or high half is unused becomes a plain one.
pub(in crate::arith) fn drop_second_result(op: OpId, builder: &mut Builder) -> Option<()> {
    let (&[lhs, rhs], &[first, second]) = (op.operands(builder), op.results(builder)) else {
        return None;
    };
    (!second.is_used(builder)).then(|| {
        let plain = match op.is::<AddUIExtendedHandle>(builder) {
            true => AddI::build(builder, lhs, rhs).result(builder),
            false => MulI::build(builder, lhs, rhs).result(builder),
        };
        first.replace_uses(builder, plain);
        builder.erase(op);
    })
}
