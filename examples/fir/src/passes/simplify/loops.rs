//! Loops over the elements of an array.

use ods_dialects::arith::Constant;
use ods_runtime::prelude::*;

use crate::ops::*;
use crate::types::*;

pub(super) fn index(b: &mut Builder, number: usize) -> Value {
    Constant::integer(b, Type::INDEX, number as i64)
}

/// The element of the descriptor `array` at `indices`, which count from 1. A scalar is the same at all indices.
pub(super) fn element(b: &mut Builder, array: Value, indices: &[Value]) -> Value {
    let ctx = b.ctx();
    let data = array.ty(b).data(ctx);
    let ty = RefType::get(ctx, data.scalar(ctx));
    let address = if data.is::<ArrayType>(ctx) {
        ArrayCoor::build(b, array, None, None, indices, &[], ty).result(b)
    } else {
        BoxAddr::build(b, array, ty).result(b)
    };
    Load::build(b, address).result(b)
}

/// Whether the logical at `indices` is true.
pub(super) fn is_true(b: &mut Builder, array: Value, indices: &[Value]) -> Value {
    let logical = element(b, array, indices);
    Convert::to(b, Type::I1, logical)
}

/// A nest of loops, one for each dimension of an array, that visits its elements in Fortran's order.
pub(super) struct Elements {
    /// The first index, last index and step of each dimension.
    ranges: Vec<[Value; 3]>,
    mask: Option<Value>,
}

/// Gets the indices of an element and the values so far, and returns the next ones.
type Step<'a> = &'a dyn Fn(&mut Builder, &[Value], &[Value]) -> Vec<Value>;

impl Elements {
    /// The elements of `array` where `mask`, if there is one, is true.
    pub(super) fn of(b: &mut Builder, array: Value, mask: Option<Value>) -> Self {
        let rank = array.ty(b).data(b.ctx()).dimensions(b.ctx()).unwrap_or(0);
        let one = index(b, 1);
        let range = |dimension| {
            let dimension = index(b, dimension);
            [one, BoxDims::build(b, array, dimension).extent(b), one]
        };
        Self { ranges: (0..rank).map(range).collect(), mask }
    }

    /// Carries `initial` through `step` for each element, and returns the last values.
    pub(super) fn fold(
        &self,
        b: &mut Builder,
        initial: &[Value],
        step: impl Fn(&mut Builder, &[Value], &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        fold_nest(b, &self.ranges, &[], initial, &|b, indices, carried| {
            let Some(mask) = self.mask else { return step(b, indices, carried) };
            let is_chosen = is_true(b, mask, indices);
            let choice = If::build_with(
                b,
                is_chosen,
                &b.types_of(carried),
                |b| step(b, indices, carried),
                |_| carried.to_vec(),
            );
            choice.results(b).to_vec()
        })
    }

    /// Whether `test` holds at the indices of every element of `array`. It stops at the first where it does not.
    pub(super) fn all(
        b: &mut Builder,
        array: Value,
        test: impl Fn(&mut Builder, &[Value]) -> Value,
    ) -> Value {
        let (elements, yes) = (Self::of(b, array, None), Constant::integer(b, Type::I1, 1));
        all_nest(b, &elements.ranges, &[], yes, &test)
    }
}

/// The loops over `ranges`, inside those that gave the `outer` indices. The last dimension is the outermost.
fn fold_nest(
    b: &mut Builder,
    ranges: &[[Value; 3]],
    outer: &[Value],
    carried: &[Value],
    step: Step,
) -> Vec<Value> {
    let Some((range, inner)) = ranges.split_last() else { return step(b, outer, carried) };
    let each = DoLoop::build_with(b, *range, carried, |b, index, carried| {
        fold_nest(b, inner, &[&[index], outer].concat(), carried, step)
    });
    each.results(b).to_vec()
}

fn all_nest(
    b: &mut Builder,
    ranges: &[[Value; 3]],
    outer: &[Value],
    yes: Value,
    test: &dyn Fn(&mut Builder, &[Value]) -> Value,
) -> Value {
    let Some((range, inner)) = ranges.split_last() else { return test(b, outer) };
    let each = IterateWhile::build_with(b, *range, yes, |b, index| {
        all_nest(b, inner, &[&[index], outer].concat(), yes, test)
    });
    each.results(b)[0]
}
