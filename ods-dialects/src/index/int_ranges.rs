//! The ranges of the results of the ops.
//!
//! The target is not known. A range has 64 bits, and cut to 32 it also holds for a target with indices of that width.

use ods_runtime::IntRange;

use super::*;
use crate::ranges::{self, infer_ranges};

fn narrow(range: IntRange) -> IntRange {
    range.resize(32, UNSIGNED)
}

fn on_any_target(
    a: IntRange,
    b: IntRange,
    operation: fn(IntRange, IntRange) -> Option<IntRange>,
) -> Option<IntRange> {
    let (wide, short) = (operation(a, b)?, operation(narrow(a), narrow(b))?);
    let is_covered = narrow(wide).union(short) == narrow(wide);
    Some(if is_covered { wide } else { wide.union(short.resize(64, SIGNED)) })
}

macro_rules! binary {
    ($($handle:ty: $range:path;)*) => {
        infer_ranges! {
            $($handle: |op, ir, range_of| on_any_target(range_of(op.lhs(ir))?, range_of(op.rhs(ir))?, $range);)*
        }
    };
}

binary! {
    AddHandle: ranges::add;
    SubHandle: ranges::sub;
    MulHandle: ranges::mul;
    DivSHandle: ranges::div::<SIGNED>;
    DivUHandle: ranges::div::<UNSIGNED>;
    CeilDivSHandle: ranges::ceil_div::<SIGNED>;
    CeilDivUHandle: ranges::ceil_div::<UNSIGNED>;
    FloorDivSHandle: ranges::floor_div;
    RemSHandle: ranges::rem::<SIGNED>;
    RemUHandle: ranges::rem::<UNSIGNED>;
    AndHandle: ranges::and;
    OrHandle: ranges::or;
    XOrHandle: ranges::xor;
    ShlHandle: ranges::shift_left;
    ShrSHandle: ranges::shift_right::<SIGNED>;
    ShrUHandle: ranges::shift_right::<UNSIGNED>;
    MaxSHandle: ranges::max::<SIGNED>;
    MaxUHandle: ranges::max::<UNSIGNED>;
    MinSHandle: ranges::min::<SIGNED>;
    MinUHandle: ranges::min::<UNSIGNED>;
}

infer_ranges! {
    CmpHandle: |op, ir, range_of| {
        let (predicate, a, b) = (op.pred(ir) as u8, range_of(op.lhs(ir))?, range_of(op.rhs(ir))?);
        Some(ranges::compare(predicate, a, b).union(ranges::compare(predicate, narrow(a), narrow(b))))
    };
    CastSHandle: |op, ir, range_of| cast(ir, range_of(op.input(ir))?, op.output(ir), SIGNED);
    CastUHandle: |op, ir, range_of| cast(ir, range_of(op.input(ir))?, op.output(ir), UNSIGNED);
    SizeOfHandle: |_, _, _| Some(IntRange::new(64, 32..=64));
}

fn cast(ir: &Ir, input: IntRange, output: Value, signed: bool) -> Option<IntRange> {
    let ty = output.ty(ir);
    let width = IntRange::of_type(ir.ctx(), ty)?.width();
    let wide = input.resize(width, signed);
    Some(if ty == Type::INDEX { wide } else { wide.union(narrow(input).resize(width, signed)) })
}
