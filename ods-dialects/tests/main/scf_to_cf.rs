//! The pass `convert-scf-to-cf`.

use insta::assert_snapshot;
use ods_dialects::scf::ConvertToCf;
use ods_runtime::pass::Pass;
use ods_runtime::prelude::*;

/// The lowered text of a function with this body, and the number of edits that it took.
fn lower(body: &str) -> Result<(String, usize)> {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let mut ir = Ir::new(&ctx);
    let module =
        ir.parse(&format!("func.func @f(%p: i1, %n: index, %x: i32) {{\n{body}\nreturn }}"))?;
    let (outcome, edits) = ir.track_changes(|ir| ConvertToCf::default().run(ir, module));
    outcome?;
    module.verify(&ir)?;
    let text = module.print(&ir);
    assert!(!text.contains("scf."), "{text}");
    Ok((text, edits.len()))
}

#[track_caller]
fn lowered(body: &str) -> String {
    lower(body).unwrap().0
}

#[test]
fn a_for_tests_its_counter_before_each_round() {
    assert_snapshot!(lowered(
        r#"%r = scf.for unsigned %i = %x to %x step %x iter_args(%sum = %x) -> i32 : i32 {
            %next = arith.muli %sum, %i : i32
            scf.yield %next : i32
        } {kept = #llvm.loop_annotation<mustProgress = true>, dropped}
        "x.use"(%r) : (i32) -> ()"#
    ));
}

#[test]
fn a_while_that_only_forwards_becomes_one_block() {
    assert_snapshot!(lowered(
        r#"%r = scf.while (%a = %x) : (i32) -> i32 { scf.condition(%p) %a : i32 }
        do { ^bb0(%b: i32): %c = arith.addi %b, %b : i32  scf.yield %c : i32 }
        %s = scf.while (%a = %r) : (i32) -> i32 { %c = arith.muli %a, %a : i32  scf.condition(%p) %c : i32 }
        do { ^bb0(%b: i32): scf.yield %b : i32 }
        "x.use"(%s) : (i32) -> ()"#
    ));
}

#[test]
fn conditionals_join_in_a_block_with_their_results() {
    assert_snapshot!(lowered(
        r#"%r = scf.if %p -> i32 {
            %s = scf.execute_region -> i32 {
                cf.cond_br %p, ^a, ^b
                ^a: scf.yield %x : i32
                ^b: %one = arith.constant 1 : i32  scf.yield %one : i32
            }
            scf.yield %s : i32
        } else { scf.yield %x : i32 }
        scf.if %p { "x.use"(%r) : (i32) -> () }"#
    ));
}

#[test]
fn a_switch_compares_all_bits_of_its_index() {
    assert_snapshot!(lowered(
        r#"%r = scf.index_switch %n -> i32
        case 4294967296 { scf.yield %x : i32 }
        case -2 { %one = arith.constant 1 : i32  scf.yield %one : i32 }
        default { %two = arith.constant 2 : i32  scf.yield %two : i32 }
        scf.index_switch %n default { "x.use"(%r) : (i32) -> ()  scf.yield }"#
    ));
}

#[test]
fn parallel_loops_run_in_order() {
    assert_snapshot!(lowered(
        r#"%r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> i32 {
            %v = "x.value"(%i, %j) : (index, index) -> i32
            scf.reduce(%v : i32) { ^bb0(%l: i32, %m: i32): %s = arith.subi %l, %m : i32  scf.reduce.return %s : i32 }
        }
        scf.forall (%i) in (%n) { "x.use"(%i, %r) : (index, i32) -> () }
        scf.forall () in () { "x.once"() : () -> () }"#
    ));
}

#[test]
fn what_cannot_be_lowered_is_refused_with_the_reason() {
    let error = |body| lower(body).unwrap_err().diagnostic().notes[0].message.clone();
    assert_eq!(
        error("memref.alloca_scope { scf.if %p {} }"),
        "the pattern 'if-to-branches' does not apply: 'memref.alloca_scope' can hold only one block"
    );
    let shared = "%t = tensor.empty() : tensor<4xi32>
        %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> { scf.forall.in_parallel {} }";
    assert!(error(shared).ends_with("it has shared outputs, which must be bufferized first"));
    assert!(error(r#""x.graph"() ({ scf.if %p {} }) : () -> ()"#).ends_with("has no terminator"));
}

#[test]
fn dead_loops_may_pass_each_other_their_results() {
    let pass = |result: &str, value: &str| {
        format!(
            "{result} = scf.while : () -> i32 {{ scf.condition(%p) {value} : i32 }}
            do {{ ^bb0(%unused: i32): scf.yield }}"
        )
    };
    let text = lowered(&format!("return ^a: {} return ^b: {}", pass("%a", "%b"), pass("%b", "%a")));
    assert_eq!(text.matches("cf.cond_br").count(), 2);
}

#[test]
fn the_edits_are_linear_in_a_row_of_loops_and_in_a_nest() {
    let open = |n| format!("scf.for %i{n} = %n to %n step %n {{ scf.if %p {{ ");
    let list = |size, item: &str| vec![item; size].join(", ");
    let shapes: [&dyn Fn(usize) -> String; 3] = [
        &|size| (0..size).map(|n| open(n) + "} }\n").collect(),
        &|size| (0..size).map(open).collect::<String>() + &"} }".repeat(size),
        &|size| {
            let counters: Vec<String> = (0..size).map(|n| format!("%i{n}")).collect();
            format!("scf.forall ({}) in ({}) {{}}", counters.join(", "), list(size, "%n"))
        },
    ];
    for shape in shapes {
        let [few, many] = [20, 200].map(|size| lower(&shape(size)).unwrap().1);
        assert!(few > 0 && many < 11 * few, "{few} edits became {many}");
    }
}
