//! The canonical patterns of `arith`.
//!
//! A new op promises nothing about overflow unless that follows from what the old ones promised. The constant operand
//! of a commutative op is on the right by the time that a rule sees it, so most rules need try only one order.

mod arithmetic;
mod casts;
mod comparisons;

pub(super) use arithmetic::{ARITHMETIC, drop_second_result};
pub(super) use casts::{CASTS, merge_extensions};
pub(super) use comparisons::{COMPARISONS, compare_before_conversion, move_constant_right};
use ods_runtime::prelude::*;

/// The width of `value`, or of its elements.
fn width(ir: &Ir, value: Value) -> Option<u32> {
    value.ty(ir).element_type_or_self(ir.ctx()).bit_width(ir.ctx())
}

#[cfg(test)]
mod tests {
    use ods_runtime::testing::{RuleCheck, check_rules};

    use crate::arith::ArithDialect;

    #[test]
    fn the_rules_keep_values() {
        check_rules::<ArithDialect>(&super::ARITHMETIC);
        check_rules::<ArithDialect>(&super::COMPARISONS);
    }

    #[test]
    fn the_rules_for_casts_keep_values() {
        // Their guards need three widths in a certain order.
        let examples = r#"
            %i16, %f32 = "x.inputs"() : () -> (i16, f32)
            %0 = arith.extsi %i16 : i16 to i64   %1 = arith.trunci %0 : i64 to i32   %2 = arith.trunci %0 : i64 to i8
            %3 = arith.extui %i16 : i16 to i64   %4 = arith.trunci %3 : i64 to i32   %5 = arith.trunci %3 : i64 to i8
            %6 = arith.constant 8 : i16          %7 = arith.shrsi %i16, %6 : i16     %8 = arith.trunci %7 : i16 to i8
            %9 = arith.extf %f32 : f32 to f64    %10 = arith.truncf %9 upward : f64 to f16
            %11 = arith.sitofp %i16 : i16 to f32 %12 = arith.truncf %11 : f32 to bf16
            %13 = arith.uitofp %i16 : i16 to f32 %14 = arith.truncf %13 : f32 to f16"#;
        let outcome = RuleCheck::new::<ArithDialect>(&super::CASTS).example(examples).run();
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
    }
}
