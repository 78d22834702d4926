//! Each float fold, over the formats of up to 8 bits, against a search of the table of their values.

use std::cmp::Ordering;

use ods_dialects::arith::Constant;
use ods_runtime::FloatFormat;
use ods_runtime::prelude::*;

/// An optimized build tries all pairs of 8-bit values. Any other takes every so many, to stay quick.
const STRIDE: usize = if cfg!(debug_assertions) { 61 } else { 1 };

/// All values of a format, in the order of their bits.
struct Table {
    format: FloatFormat,
    values: Vec<f64>,
    /// The finite values that are not negative, rising, each with whether its bits are even.
    steps: Vec<(f64, bool)>,
}

fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

impl Table {
    fn all() -> impl Iterator<Item = Self> {
        FloatFormat::ALL.iter().filter(|format| format.width() <= 8).map(|&format| {
            let floats = (0..1 << format.width()).map(|bits| Float::from_bits(format, bits));
            let values: Vec<f64> = floats.map(Float::to_f64).collect();
            let steps = values.iter().zip([true, false].into_iter().cycle());
            let steps = steps.filter(|(value, _)| value.is_finite() && value.is_sign_positive());
            Self {
                format,
                steps: steps.map(|(value, is_even)| (*value, is_even)).collect(),
                values,
            }
        })
    }

    fn holds(&self, value: f64) -> bool {
        self.values.iter().any(|known| same(*known, value))
    }

    /// The value that stands for `exact`, if there is one.
    fn nearest(&self, exact: f64) -> Option<f64> {
        let held = |value: f64| self.holds(value).then_some(value);
        let (size, last) = (exact.abs(), self.steps.len() - 1);
        if !exact.is_finite() || exact == 0.0 {
            return held(exact).or_else(|| held(0.0).filter(|_| exact == 0.0));
        } else if size > self.steps[last].0 {
            let overflows = size >= 1.5 * self.steps[last].0 - 0.5 * self.steps[last - 1].0;
            let size = if overflows { f64::INFINITY } else { self.steps[last].0 };
            return held(f64::INFINITY).map(|_| size.copysign(exact));
        }
        let above = self.steps.partition_point(|(step, _)| *step < size);
        let ((low, low_is_even), high) = (self.steps[above.saturating_sub(1)], self.steps[above].0);
        let size = match (size - low).total_cmp(&(high - size)) {
            Ordering::Less => low,
            // A tie goes to the even significand. A format without fraction bits has none, and rounds up.
            Ordering::Equal if low_is_even && self.format.precision() > 1 => low,
            _ => high,
        };
        held(size.copysign(exact)).or_else(|| held(0.0).filter(|_| size == 0.0))
    }

    /// Checks that what `op` folds to is `expected` of its operands, and that it folds only if that is something.
    fn check<const N: usize>(
        &self,
        op: &str,
        ty: &str,
        expected: impl Fn([f64; N]) -> Option<f64>,
    ) {
        let mut ctx = Context::new();
        ods_dialects::register_all(&mut ctx);
        let (mut ir, format) = (Ir::new(&ctx), self.format.name());
        let text = format!("func.func @f(%x: {format}) {{ %r = {op} : {format} {ty} return }}");
        let module = ir.parse(&text).unwrap();
        let (id, mut builder) = (module.walk(&ir).nth(2).unwrap(), Builder::new(&mut ir));
        let mut constant = |bits: usize| {
            let value = Attribute::from_float(&ctx, Float::from_bits(self.format, bits as u128));
            Constant::build(&mut builder, value).result(&builder)
        };
        let count = self.values.len();
        let constants: Vec<Value> = (0..count).map(&mut constant).collect();
        let stride = if N == 2 && count == 256 { STRIDE } else { 1 };
        for case in (0..count.pow(N as u32)).step_by(stride) {
            let bits: [usize; N] =
                std::array::from_fn(|index| case / count.pow(index as u32) % count);
            id.set_operands(&mut ir, &bits.map(|bits| constants[bits]));
            let found = id.fold(&ir).map(|folds| match folds[0] {
                Folded::Constant(constant) => constant,
                Folded::Value(value) => value.constant(&ir).unwrap(),
                _ => unreachable!(),
            });
            let found = found.map(|found| match found.as_float(&ctx) {
                Some(float) => float.to_f64(),
                None => found.as_int(&ctx).unwrap().to_u64().unwrap() as f64,
            });
            let operands = bits.map(|bits| self.values[bits]);
            let expected = expected(operands);
            let agrees = found.zip(expected).map_or(found == expected, |(a, b)| same(a, b));
            assert!(
                agrees,
                "{op} of {operands:?} in {format} {ty} gave {found:?}, not {expected:?}"
            );
        }
    }
}

#[test]
fn arithmetic_is_correctly_rounded_or_left_alone() {
    for table in Table::all() {
        table.check("arith.addf %x, %x", "", |[a, b]| table.nearest(a + b));
        table.check("arith.subf %x, %x", "", |[a, b]| table.nearest(a - b));
        table.check("arith.mulf %x, %x", "", |[a, b]| table.nearest(a * b));
        table.check("arith.divf %x, %x", "", |[a, b]| table.nearest(a / b));
        table.check("arith.remf %x, %x", "", |[a, b]| table.nearest(a % b));
    }
}

#[test]
fn extremes_and_signs_pick_the_right_value() {
    for table in Table::all() {
        for (name, order) in [("max", Ordering::Greater), ("min", Ordering::Less)] {
            let pick = |a: f64, b: f64| {
                if b.is_nan() || (!a.is_nan() && a.total_cmp(&b) == order) { a } else { b }
            };
            table.check(&format!("arith.{name}numf %x, %x"), "", |[a, b]| Some(pick(a, b)));
            table.check(&format!("arith.{name}imumf %x, %x"), "", |[a, b]| {
                Some(if a.is_nan() || b.is_nan() { f64::NAN } else { pick(a, b) })
            });
        }
        table.check("math.copysign %x, %x", "", |[a, b]| table.nearest(a.copysign(b)));
        table.check("arith.negf %x", "", |[a]| table.nearest(-a));
        table.check("math.absf %x", "", |[a]| Some(a.abs()));
    }
}

#[test]
fn comparisons_and_tests_agree_with_rust() {
    let truth = |holds: bool| Some(f64::from(u8::from(holds)));
    for table in Table::all() {
        table.check("arith.cmpf oeq, %x, %x", "", |[a, b]| truth(a == b));
        table.check("arith.cmpf olt, %x, %x", "", |[a, b]| truth(a < b));
        table.check("arith.cmpf uge, %x, %x", "", |[a, b]| {
            truth(a.partial_cmp(&b).is_none_or(Ordering::is_ge))
        });
        table.check("math.isnan %x", "", |[a]| truth(a.is_nan()));
        table.check("math.isinf %x", "", |[a]| truth(a.is_infinite()));
        table.check("math.isfinite %x", "", |[a]| truth(a.is_finite()));
    }
}

#[test]
fn whole_numbers_are_exact_or_left_alone() {
    for table in Table::all() {
        let exactly =
            |whole: f64| table.nearest(whole).filter(|near| *near == whole || whole.is_nan());
        table.check("math.ceil %x", "", |[a]| exactly(a.ceil()));
        table.check("math.floor %x", "", |[a]| exactly(a.floor()));
        table.check("math.trunc %x", "", |[a]| exactly(a.trunc()));
        table.check("math.round %x", "", |[a]| exactly(a.round()));
        table.check("math.roundeven %x", "", |[a]| exactly(a.round_ties_even()));
        table.check("arith.fptoui %x", "to i8", |[a]| {
            (a > -1.0 && a < 256.0).then(|| a.trunc().abs())
        });
        table.check("arith.extf %x", "to f64", |[a]| Some(a));
    }
}

#[test]
fn an_integer_that_a_format_cannot_stand_for_is_not_converted() {
    let folds = |value: i32, ty: &str| {
        let text = format!(
            "func.func @f() -> {ty} {{ %c = arith.constant {value} : i32
                %r = arith.sitofp %c : i32 to {ty} return %r : {ty} }}"
        );
        !crate::after("canonicalize", &text).contains("sitofp")
    };
    assert!(folds(5, "f4E2M1FN") && folds(4, "f8E8M0FNU") && folds(100_000, "f8E5M2"));
    assert!(!folds(9, "f4E2M1FN") && !folds(0, "f8E8M0FNU") && !folds(-1, "f8E8M0FNU"));
}

#[test]
fn a_detour_through_a_wider_format_goes_only_if_that_holds_every_value() {
    let goes = |narrow: &str, wide: &str| {
        let text = format!(
            "func.func @f(%x: {narrow}) -> {narrow} {{ %w = arith.extf %x : {narrow} to {wide}
                %n = arith.truncf %w : {wide} to {narrow} return %n : {narrow} }}"
        );
        !crate::after("canonicalize", &text).contains("truncf")
    };
    for table in Table::all() {
        for &wide in FloatFormat::ALL.iter().filter(|wide| wide.width() > table.format.width()) {
            let holds =
                table.values.iter().all(|value| same(Float::new(wide, *value).to_f64(), *value));
            assert_eq!(
                goes(table.format.name(), wide.name()),
                holds,
                "{:?} {wide:?}",
                table.format
            );
        }
    }
    let wider = ["f16", "tf32", "f32", "f64", "f80", "f128"];
    assert!(goes("bf16", "tf32") && wider.windows(2).all(|pair| goes(pair[0], pair[1])));
}
