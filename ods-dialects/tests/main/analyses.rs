//! The stock analyses, the solvers and the cache.

use std::collections::BTreeSet;
use std::sync::Arc;

use ods_runtime::analysis::*;
use ods_runtime::pass::{self, PassManager};
use ods_runtime::prelude::*;

use crate::{context, marked};

#[test]
fn an_analysis_is_kept_until_any_edit() {
    let ctx = context();
    let text = "func.func @f(%x: i8, %y: i8) { %r = arith.addi %x, %y {x.it} : i8 return }";
    let edits: [fn(&mut Ir, OpId); 8] = [
        |ir, op| op.erase(ir),
        |ir, op| op.set_attr(ir, "x.other", Attribute::UNIT),
        |ir, op| op.set_attr(ir, "overflowFlags", Attribute::UNIT),
        |ir, op| op.operands(ir)[0].replace_uses(ir, op.operands(ir)[1]),
        |ir, op| op.results(ir)[0].set_type(ir, Type::I1),
        |ir, op| op.operands(ir)[0].set_type(ir, Type::I1),
        |ir, op| op.move_to(ir, InsertPoint::End(op.parent_block(ir).unwrap())),
        |ir, op| _ = op.parent_block(ir).unwrap().add_argument(ir, Type::I1, op.location(ir)),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(text).unwrap();
        let (first, op) = (ir.analysis::<Dominance>(module), marked(&ir, module, "x.it"));
        assert!(Arc::ptr_eq(&first, &ir.analysis(module)));
        edit(&mut ir, op);
        assert!(!Arc::ptr_eq(&first, &ir.analysis(module)), "edit {index}");
    }
}

#[test]
fn dominance_and_the_call_graph() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir
        .parse(
            r#"func.func @f(%p: i1) attributes {x.f} {
                cf.cond_br %p, ^a, ^b {x.top}
            ^a: call @g() {x.side} : () -> ()
                cf.br ^b
            ^b: scf.if %p { "x.op"() {x.inner} : () -> () } {x.if}
                return
            }
            func.func @g() attributes {x.g} { call @g() : () -> () return }"#,
        )
        .unwrap();
    let [f, g, top, side, inner, outer] =
        ["x.f", "x.g", "x.top", "x.side", "x.inner", "x.if"].map(|name| marked(&ir, module, name));
    let dominance = ir.analysis::<Dominance>(module);
    assert_eq!(
        [top, side, outer].map(|op| dominance.dominates(&ir, op, inner)),
        [true, false, false]
    );
    let calls = ir.analysis::<CallGraph>(module);
    assert_eq!((calls.bottom_up(), calls.callees(f)), (&[g, f][..], &[g][..]));
    assert_eq!([f, g].map(|op| calls.is_recursive(op)), [false, true]);
}

#[test]
fn dead_code_and_liveness_see_through_regions_and_calls() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir
        .parse(
            r#"func.func private @first(%a: i8, %b: i8, %p: i1) -> i8 {
                scf.if %p { "x.use"(%b) {x.dead} : (i8) -> () }
                return {x.return} %a : i8
            }
            func.func @f(%n: index, %x: i8) -> i8 {
                %no = arith.constant false
                %r:2 = scf.for %i = %n to %n step %n iter_args(%kept = %x, %idle = %x) -> (i8, i8) {
                    %more = arith.addi %kept, %x {x.kept} : i8
                    %round = arith.addi %idle, %x {x.idle} : i8
                    scf.yield %more, %round : i8, i8
                }
                %y = call @first(%r#0, %r#1, %no) : (i8, i8, i1) -> i8
                return %y : i8
            }"#,
        )
        .unwrap();
    let (dead, live) = (ir.analysis::<DeadCode>(module), ir.analysis::<Liveness>(module));
    let op = |name| marked(&ir, module, name);
    assert_eq!(
        ["x.dead", "x.return"].map(|name| dead.is_dead(op(name).parent_block(&ir).unwrap())),
        [true, false]
    );
    assert_eq!(
        ["x.kept", "x.idle"].map(|name| live.is_live(op(name).results(&ir)[0])),
        [true, false]
    );
}

/// The numbers of the nearest `x.step` ops, in the direction of the solver. Unknown code is 0.
struct Nearest;

fn step(ir: &Ir, op: OpId, state: &mut BTreeSet<i64>) {
    if let Some(number) = op.attr(ir, "number") {
        *state = number.as_i64(ir.ctx()).into_iter().collect();
    }
}

impl DenseForward for Nearest {
    type State = BTreeSet<i64>;

    fn at_entry(&self, _: &Ir, _: Block) -> Self::State {
        [0].into()
    }

    fn transfer(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        step(ir, op, state);
    }
}

impl DenseBackward for Nearest {
    type State = BTreeSet<i64>;

    fn at_exit(&self, _: &Ir, _: Block) -> Self::State {
        [0].into()
    }

    fn transfer(&self, ir: &Ir, op: OpId, state: &mut Self::State) {
        step(ir, op, state);
    }
}

#[test]
fn dense_analyses_follow_loops_branches_and_calls_both_ways() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text = "func.func private @g() { STEP3 return }
        func.func @f(%n: index, %p: i1) {
            STEP1
            scf.for %i = %n to %n step %n { STEP2 func.call @g() : () -> () }
            cf.cond_br %p, ^a, ^b
        ^a: STEP4 cf.br ^b
        ^b: return
        }";
    let text = (1..=4).fold(text.to_owned(), |text, n| {
        text.replace(
            &format!("STEP{n}"),
            &format!(r#""x.step"() {{number = {n}, x.at{n}}} : () -> ()"#),
        )
    });
    let module = ir.parse(&text).unwrap();
    let steps = [1, 2, 3, 4].map(|n| marked(&ir, module, &format!("x.at{n}")));
    let listed = |state: Option<&BTreeSet<i64>>| state.unwrap().iter().copied().collect::<Vec<_>>();
    let forward = DenseForward::solve(&Nearest, &ir, module);
    assert_eq!(steps.map(|op| listed(forward.before(&ir, op))), [&[0][..], &[1, 3], &[2], &[1, 3]]);
    let backward = DenseBackward::solve(&Nearest, &ir, module);
    assert_eq!(
        steps.map(|op| listed(backward.after(op))),
        [&[0, 2, 4][..], &[3], &[0, 2, 4], &[0]]
    );
}

#[test]
fn a_nested_pass_finds_the_symbols_of_the_nearest_table() {
    fn copy_marks(ir: &mut Ir, root: OpId) -> Result {
        let mut symbols = SymbolTables::new();
        for op in root.walk(ir).collect::<Vec<_>>() {
            let found = op.attr(ir, "to").and_then(|name| symbols.resolve_around(ir, op, name));
            if let Some(mark) = found.and_then(|(outer, symbol)| symbol.attr(outer, "x.mark")) {
                op.set_attr(ir, "found", mark);
            }
        }
        Ok(())
    }
    let ctx = context();
    let text = r#"func.func private @g() attributes {x.mark = 1}
        func.func private @hidden() attributes {x.mark = 2}
        module @inner {
            func.func private @g() attributes {x.mark = 3}
            func.func @f() { "x.ref"() {to = @g} : () -> () "x.ref"() {to = @hidden} : () -> () return }
        }
        func.func @f() { "x.ref"() {to = @inner::@g} : () -> () "x.ref"() {to = @g} : () -> () return }"#;
    let pass = || pass::from_fn("copy-marks", copy_marks);
    let functions = || PassManager::on("func.func").pass(pass());
    let nested = PassManager::new()
        .nest(functions())
        .nest(PassManager::on("builtin.module").nest(functions()));
    for pipeline in [PassManager::new().pass(pass()), nested] {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(text).unwrap();
        pipeline.run(&mut ir, module).unwrap();
        let references = module.walk(&ir).filter(|op| op.name(&ir) == "x.ref");
        let found: Vec<_> = references.map(|op| op.attr(&ir, "found")?.as_i64(&ctx)).collect();
        assert_eq!(found, [Some(3), None, Some(3), Some(1)]);
    }
}
