//! Each op's range has every value that its fold can give.

use std::ops::RangeInclusive;

use ods_runtime::IntRange;
use ods_runtime::analysis::{Constants, IntRanges};
use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;

use crate::{context, marked};

const BINARY: &str = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori \
    shli shrsi shrui maxsi maxui minsi minui";
const PREDICATES: &str = "eq ne slt sle sgt sge ult ule ugt uge";

fn has(range: IntRange, value: &Int) -> bool {
    range.bounds(true).contains(&value.to_i64().unwrap().into())
        && range.bounds(false).contains(&value.to_u64().unwrap().into())
}

/// Tries `op`, whose text uses `LHS` and `RHS`, on all pairs of intervals of three bits.
fn holds_for_all_intervals(op: &str) {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let pairs = || (0..8).flat_map(|a| (0..8).map(move |b| (a, b)));
    let constants = (0..8)
        .flat_map(|n| ["a", "b"].map(|side| format!("%{side}{n} = arith.constant {n} : i3\n")));
    let ops = pairs().map(|(a, b)| {
        format!(
            "%r{a}{b} = {}\n",
            op.replace("LHS", &format!("%a{a}")).replace("RHS", &format!("%b{b}"))
        )
    });
    let module = ir.parse(&constants.chain(ops).collect::<String>()).unwrap();
    let ops: Vec<OpId> = module.walk(&ir).skip(17).collect();
    let known = ir.analysis::<Constants>(module);
    let folds: Vec<_> = ops.iter().map(|op| known.get(op.results(&ir)[0])?.as_int(&ctx)).collect();
    assert!(folds.iter().flatten().count() > 20, "{op}");

    let (inferring, lhs) =
        (ops[0].interface::<dyn InferIntRangeInterface>(&ir).unwrap(), ops[0].operands(&ir)[0]);
    let intervals = || pairs().map(|(first, length)| first..=first + length);
    let mut bounded = 0;
    for (a, b) in intervals().flat_map(|a| intervals().map(move |b| (a.clone(), b))) {
        let range_of = |value| Some(IntRange::new(3, if value == lhs { &a } else { &b }.clone()));
        let Some(range) = inferring.infer_range(&ir, ops[0].results(&ir)[0], &range_of) else {
            continue;
        };
        bounded += usize::from(range != IntRange::full(range.width()));
        for (x, y) in a.clone().flat_map(|x| b.clone().map(move |y| (x % 8, y % 8))) {
            let fold = folds[(8 * x + y) as usize];
            assert!(
                fold.is_none_or(|fold| has(range, fold)),
                "{op} of {x} in {a:?}, {y} in {b:?}: {range:?}"
            );
        }
    }
    assert!(bounded > 200, "{op} is bounded {bounded} times");
}

#[test]
fn arithmetic_stays_within_its_range() {
    BINARY
        .split_whitespace()
        .for_each(|op| holds_for_all_intervals(&format!("arith.{op} LHS, RHS : i3")));
}

#[test]
fn comparisons_and_casts_stay_within_their_range() {
    PREDICATES
        .split(' ')
        .for_each(|how| holds_for_all_intervals(&format!("arith.cmpi {how}, LHS, RHS : i3")));
    for (op, to) in [
        ("extsi", "i5"),
        ("extui", "i5"),
        ("trunci", "i2"),
        ("index_cast", "index"),
        ("index_castui", "index"),
    ] {
        holds_for_all_intervals(&format!("arith.{op} LHS : i3 to {to}"));
    }
}

/// The signed bounds of the result of the op that is marked `{x.it}`.
#[track_caller]
fn bounds(body: &str) -> Option<RangeInclusive<i128>> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module =
        ir.parse(&format!("func.func @f(%p: i1, %x: i32, %n: index) {{ {body} return }}")).unwrap();
    let value = marked(&ir, module, "x.it").results(&ir)[0];
    Some(ir.analysis::<IntRanges>(module).get(value)?.bounds(true))
}

#[test]
fn a_range_that_a_loop_keeps_growing_is_widened_but_not_what_bounds_it() {
    let looping = |sum: &str, rest: &str| {
        bounds(&format!(
            "%one = arith.constant 1 : i32 %hundred = arith.constant 100 : i32
            %r = scf.for %i = %n to %n step %n iter_args(%a = %one) -> i32 {{
                %sum = arith.addi %a, %one {sum} : i32
                %rest = arith.remui %sum, %hundred {rest} : i32
                scf.yield %sum : i32
            }}"
        ))
    };
    assert_eq!(looping("{x.it}", ""), Some(i32::MIN.into()..=i32::MAX.into()));
    assert_eq!(looping("", "{x.it}"), Some(0..=99));
}

#[test]
fn ranges_pass_through_choices_and_containers() {
    let two = "%a = arith.constant -3 : i32 %b = arith.constant 5 : i32";
    assert_eq!(bounds(&format!("{two} %r = arith.select %p, %a, %b {{x.it}} : i32")), Some(-3..=5));
    let choice = "%r = scf.if %p -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 } {x.it}";
    assert_eq!(bounds(&format!("{two} {choice}")), Some(-3..=5));
    let vector = "%v = arith.constant dense<[1, 7]> : vector<2xi8> %r = arith.addi %v, %v {x.it} : vector<2xi8>";
    assert_eq!(bounds(vector), Some(2..=14));
    assert_eq!(bounds("%r = arith.extui %x {x.it} : i32 to i128"), None);
}

#[test]
fn the_range_of_an_index_holds_for_both_widths() {
    let halved = |number: i64| {
        bounds(&format!(
            "%a = index.constant {number} %b = index.constant 2 %r = index.divu %a, %b {{x.it}}"
        ))
    };
    assert_eq!(halved(8), Some(4..=4));
    assert_eq!(halved((1 << 32) + 4), Some(2..=(1 << 31) + 2));
    assert_eq!(bounds("%b = index.constant 10 %r = index.remu %n, %b {x.it}"), Some(0..=9));
    let is_zero =
        "%a = index.constant 4294967296 %b = index.constant 0 %r = index.cmp eq(%a, %b) {x.it}";
    assert_eq!(bounds(is_zero), Some(-1..=0));
}
