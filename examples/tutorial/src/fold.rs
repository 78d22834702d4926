//! Computing at compile time, with exactly the results that the lowered code has.

use ods_runtime::prelude::*;

use crate::{AddHandle, CastHandle, Constant, Fix, MulHandle, fraction};

fn constant(ir: &Ir, steps: i64) -> Folded {
    Attribute::integer(ir.ctx(), Type::I64, steps).into()
}

pub(crate) fn add(op: AddHandle, ir: &Ir) -> Option<Folded> {
    // The op is `Commutative`, so a single constant has been moved to the right.
    match op.rhs(ir).constant_i64(ir)? {
        0 => Some(op.lhs(ir).into()),
        rhs => Some(constant(ir, op.lhs(ir).constant_i64(ir)?.wrapping_add(rhs))),
    }
}

pub(crate) fn mul(op: MulHandle, ir: &Ir) -> Option<Folded> {
    let product = op.lhs(ir).constant_i64(ir)?.wrapping_mul(op.rhs(ir).constant_i64(ir)?);
    Some(constant(ir, product >> fraction(ir.ctx(), op.result(ir).ty(ir))))
}

pub(crate) fn cast(op: CastHandle, ir: &Ir) -> Option<Folded> {
    let [from, to] = [op.input(ir), op.output(ir)].map(|value| fraction(ir.ctx(), value.ty(ir)));
    if from == to {
        return Some(op.input(ir).into());
    }
    let steps = op.input(ir).constant_i64(ir)?;
    Some(constant(ir, if from < to { steps << (to - from) } else { steps >> (from - to) }))
}

impl MaterializeConstant for Fix {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        Some(Constant::build(builder, value.as_i64(builder.ctx())?, ty).result(builder))
    }
}
