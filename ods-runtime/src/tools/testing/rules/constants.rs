//! Random constants, and the ops that hold them.

use crate::define::interfaces::MaterializeConstant;
use crate::define::traits::{ConstantLike, OpTrait};
use crate::tools::testing::choices::Choices;
use crate::tools::testing::samples::Samples;
use crate::transform::rewrite::constants;
use crate::transform::rewrite::rules::numbers::{Number, is_of_a_dialect};
use crate::verify::verify_without_symbol_uses;
use crate::{Attribute, Builder, Context, DialectDef, Int, Ir, OpId, Type, Value};

const SMALL_INTEGERS: [i64; 12] = [0, 1, -1, 2, 3, 4, 7, 8, -2, -5, 16, 100];
const FLOATS: [f64; 11] =
    [0.0, 1.0, -0.0, -1.0, 2.0, 0.5, 0.1, -3.0, 1e30, f64::INFINITY, f64::NAN];

/// An integer for the elements of `ty`. Rules mostly go wrong at the edges, so these are likely.
pub(super) fn random_int(ctx: &Context, ty: Type, choices: &mut Choices) -> Option<Number> {
    if is_of_a_dialect(ctx, ty) {
        // Its range is not known, and folds need not expect what is outside it.
        return choices.pick(&SMALL_INTEGERS).map(Number::SmallInt);
    }
    let width = ty.element_type_or_self(ctx).constant_width(ctx)?;
    Some(Number::Int(match choices.below(8) {
        5 => Int::signed_min(width),
        6 => Int::signed_max(width),
        7 => Int::from_u64(
            width,
            (choices.below(1 << 31) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15),
        ),
        _ => Int::new(width, choices.pick(&SMALL_INTEGERS)?),
    }))
}

pub(super) fn random_float(choices: &mut Choices) -> Option<Number> {
    choices.pick(&FLOATS).map(Number::Double)
}

/// A constant of the type `ty`, if any is known. To find out, ops may come and go in front of `user`.
pub(super) fn random_constant(
    ir: &mut Ir,
    user: OpId,
    ty: Type,
    samples: &Samples,
    choices: &mut Choices,
) -> Option<Attribute> {
    let ctx = ir.ctx();
    let typed = samples.derived_from(ty);
    let typed = Vec::from_iter(typed.iter().copied().filter(|attr| attr.ty(ctx) == Some(ty)));
    if !is_of_a_dialect(ctx, ty) {
        let number = random_int(ctx, ty, choices).or_else(|| random_float(choices));
        return number?.attribute(ctx, ty).or_else(|| choices.pick(&typed));
    }
    // Only a dialect can tell which attributes stand for values of its type, so each sort is offered to it.
    let numbers = [random_int(ctx, ty, choices), random_float(choices)];
    let mut offers = Vec::from_iter(choices.pick(&typed));
    offers.extend(numbers.iter().flatten().filter_map(|number| number.attribute(ctx, ty)));
    let ops = dialects(ir, user).into_iter().flat_map(|dialect| dialect.ops);
    for op in ops.filter(|op| ctx.op_kind(op.name).flags.contains(ConstantLike::FLAGS)) {
        offers
            .extend(op.attrs.iter().filter_map(|slot| choices.pick(&samples.attributes_for(slot))));
    }
    offers.into_iter().find_map(|offer| {
        let before = user.previous(ir);
        let constant = materialize(ir, user, offer, ty)
            .filter(|value| {
                value.defining_op(ir).is_some_and(|op| verify_without_symbol_uses(op, ir).is_ok())
            })
            .and_then(|value| value.constant(ir));
        user.erase_back_to(ir, before);
        constant
    })
}

/// All the dialects, with that of `user` first.
fn dialects(ir: &Ir, user: OpId) -> Vec<&'static DialectDef> {
    let (own, mut dialects) = (user.kind(ir).dialect(), Vec::from_iter(ir.ctx().dialects()));
    dialects.sort_by_key(|dialect| (own.is_none_or(|own| own.name != dialect.name), dialect.name));
    dialects
}

/// Has the first dialect that can do so build `constant` in front of `user`.
pub(super) fn materialize(ir: &mut Ir, user: OpId, constant: Attribute, ty: Type) -> Option<Value> {
    dialects(ir, user).into_iter().find_map(|dialect| {
        let maker = dialect.interface::<dyn MaterializeConstant>(ir.ctx())?;
        constants::build(&mut Builder::before(ir, user), maker, constant, ty)
    })
}
