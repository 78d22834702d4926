//! The pass `lower-fix`, which leaves only the standard dialects.

use ods_dialects::{arith, func};
use ods_runtime::build;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Lowered, Lowering};

use crate::range::{self, bound_type};
use crate::repeat;
use crate::{AddHandle, CastHandle, ConstantHandle, Fix, MulHandle, Number, PrintHandle, fraction};

/// The functions of MLIR's runner library that `fix.print` calls.
const LIBRARY: [(&str, &[Type]); 2] = [("printF64", &[Type::F64]), ("printNewline", &[])];

/// Turns each number into an `i64`, and each range into two. Calls must have been inlined.
///
/// # Errors
/// If an op of `fix` is left.
pub fn lower(ir: &mut Ir, module: OpId) -> Result {
    for (name, inputs) in LIBRARY {
        func::Func::declare(ir, module, name, inputs, &[])?;
    }
    Conversion::new()
        .illegal_dialect::<Fix>()
        .convert_types(|ctx, ty| ty.get::<Number>(ctx).map(|_| Type::I64))
        .split_types(|ctx, ty| Some(vec![bound_type(ctx, ty)?; 2]))
        .retype::<func::FuncHandle>()
        .retype::<func::CallHandle>()
        .retype::<func::ReturnHandle>()
        .lower("constant", |op: ConstantHandle, b, _| {
            Some(arith::Constant::integer(b, Type::I64, op.steps(b)).into())
        })
        .lower("add", |op: AddHandle, b, _| {
            Some(Lowered::by(arith::AddI::build(b, op.lhs(b), op.rhs(b))))
        })
        .lower("mul", lower_mul)
        .lower("cast", lower_cast)
        .lower("print", lower_print)
        .lower("between", range::lower_between)
        .lower("clamp", range::lower_clamp)
        .lower("repeat", repeat::lower_repeat)
        .lower("next", repeat::lower_next)
        .run(ir, module)
}

/// `steps`, which has `from` bits behind the point, with `to` of them.
fn rescale(b: &mut Builder, steps: Value, from: u32, to: u32) -> Lowered {
    let amount = arith::Constant::integer(b, Type::I64, from.abs_diff(to).into());
    if from < to {
        arith::ShLI::build(b, steps, amount).result(b)
    } else {
        arith::ShRSI::build(b, steps, amount).result(b)
    }
    .into()
}

fn lower_mul(op: MulHandle, b: &mut Builder, _: &Lowering) -> Option<Lowered> {
    let (bits, product) = (
        fraction(b.ctx(), op.result(b).ty(b)),
        arith::MulI::build(b, op.lhs(b), op.rhs(b)).result(b),
    );
    Some(rescale(b, product, 2 * bits, bits))
}

fn lower_cast(op: CastHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let [from, to] =
        [lowering.original_operand_types()[0], op.output(b).ty(b)].map(|ty| fraction(b.ctx(), ty));
    Some(rescale(b, op.input(b), from, to))
}

fn lower_print(op: PrintHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    for (steps, ty) in op.read(b).values.into_iter().zip(lowering.original_operand_types()) {
        let step =
            arith::Constant::float(b, Type::F64, 1.0 / f64::from(1u32 << fraction(b.ctx(), *ty)));
        let count = arith::SIToFP::build(b, steps, Type::F64);
        let number = build!(b, arith::MulF(count, step));
        build!(b, func::Call(LIBRARY[0].0, [number], []));
        func::Call::build(b, LIBRARY[1].0, &[], &[]);
    }
    Some(Lowered::Erased)
}
