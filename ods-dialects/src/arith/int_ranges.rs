//! The ranges of the results of the integer ops.

use ods_runtime::IntRange;
use ods_runtime::prelude::*;

use super::casts::*;
use super::ops::*;
use crate::integers::{SIGNED, UNSIGNED};
use crate::ranges::{self, infer_ranges};

macro_rules! binary {
    ($($handle:ty: $range:path;)*) => {
        infer_ranges!($($handle: |op, ir, range_of| $range(range_of(op.lhs(ir))?, range_of(op.rhs(ir))?);)*);
    };
}

binary! {
    AddIHandle: ranges::add;
    SubIHandle: ranges::sub;
    MulIHandle: ranges::mul;
    DivSIHandle: ranges::div::<SIGNED>;
    DivUIHandle: ranges::div::<UNSIGNED>;
    CeilDivSIHandle: ranges::ceil_div::<SIGNED>;
    CeilDivUIHandle: ranges::ceil_div::<UNSIGNED>;
    FloorDivSIHandle: ranges::floor_div;
    RemSIHandle: ranges::rem::<SIGNED>;
    RemUIHandle: ranges::rem::<UNSIGNED>;
    AndIHandle: ranges::and;
    OrIHandle: ranges::or;
    XOrIHandle: ranges::xor;
    ShLIHandle: ranges::shift_left;
    ShRSIHandle: ranges::shift_right::<SIGNED>;
    ShRUIHandle: ranges::shift_right::<UNSIGNED>;
    MaxSIHandle: ranges::max::<SIGNED>;
    MaxUIHandle: ranges::max::<UNSIGNED>;
    MinSIHandle: ranges::min::<SIGNED>;
    MinUIHandle: ranges::min::<UNSIGNED>;
}

infer_ranges! {
    CmpIHandle: |op, ir, range_of| {
        Some(ranges::compare(op.predicate(ir) as u8, range_of(op.lhs(ir))?, range_of(op.rhs(ir))?))
    };
    SelectHandle: |op, ir, range_of| {
        let (if_true, if_false) = (range_of(op.true_value(ir))?, range_of(op.false_value(ir))?);
        Some(match range_of(op.condition(ir))?.bounds(UNSIGNED).into_inner() {
            (1, _) => if_true,
            (_, 0) => if_false,
            _ => if_true.union(if_false),
        })
    };
    ExtSIHandle: |op, ir, range_of| resized(ir, range_of(op.input(ir))?, op.output(ir), SIGNED);
    ExtUIHandle: |op, ir, range_of| resized(ir, range_of(op.input(ir))?, op.output(ir), UNSIGNED);
    TruncIHandle: |op, ir, range_of| resized(ir, range_of(op.input(ir))?, op.output(ir), UNSIGNED);
    IndexCastHandle: |op, ir, range_of| resized(ir, range_of(op.input(ir))?, op.output(ir), SIGNED);
    IndexCastUIHandle: |op, ir, range_of| resized(ir, range_of(op.input(ir))?, op.output(ir), UNSIGNED);
}

fn resized(ir: &Ir, input: IntRange, output: Value, signed: bool) -> Option<IntRange> {
    Some(input.resize(IntRange::of_type(ir.ctx(), output.ty(ir))?.width(), signed))
}
