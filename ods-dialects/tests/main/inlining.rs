//! Inlining keeps the stack bounded, and its locations readable.

use crate::after;

const ALLOCATE: &str = "%m = memref.alloca() : memref<i1>  memref.store %p, %m[] : memref<i1>";
const CALL: &str = "func.call @outer(%p, %n) : (i1, index) -> ()";

#[derive(Debug, PartialEq)]
enum Outcome {
    CallStays,
    Hoisted,
    InPlace,
}
use Outcome::*;

/// What becomes of the allocation in `callee`, which `CALL` in `caller` reaches through another function.
fn outcome(callee: &str, caller: &str) -> Outcome {
    let (callee, caller) = (callee.replace("ALLOCATE", ALLOCATE), caller.replace("CALL", CALL));
    let text = format!(
        r#"func.func private @unknown(memref<i1>)
        func.func private @read(%m: memref<i1>) attributes {{no_inline}} {{
            %p = memref.load %m[] : memref<i1>  cf.assert %p, ""  return
        }}
        func.func private @inner(%p: i1, %n: index) {{ {callee} return }}
        func.func private @outer(%p: i1, %n: index) {{ call @inner(%p, %n) : (i1, index) -> () return }}
        func.func @f(%p: i1, %n: index, %k: index) {{ cf.assert %p, "start" {caller} return }}"#
    );
    let text = after("inline", &text);
    if text.contains("call @outer") {
        CallStays
    } else if text.find("memref.alloca(") < text.find("start") {
        Hoisted
    } else {
        InPlace
    }
}

const LOOPS: [&str; 5] = [
    "scf.for %i = %k to %n step %n { CALL }",
    "scf.for %i = %k to %n step %n { scf.if %p { CALL } }",
    "scf.while : () -> () { CALL scf.condition(%p) } do { scf.yield }",
    "cf.br ^again ^again: CALL cf.cond_br %p, ^again, ^out ^out:",
    "cf.br ^head ^head: cf.cond_br %p, ^body, ^out ^body: scf.if %p { CALL } cf.br ^head ^out:",
];

#[test]
fn a_stack_allocation_is_hoisted_out_of_every_kind_of_loop() {
    for caller in LOOPS {
        assert_eq!(outcome("ALLOCATE", caller), Hoisted, "{caller}");
        assert_eq!(outcome("scf.if %p { ALLOCATE }", caller), Hoisted, "{caller}");
        assert_eq!(outcome("memref.alloca_scope { ALLOCATE }", caller), InPlace, "{caller}");
    }
}

#[test]
fn a_stack_allocation_stays_in_place_where_it_runs_once() {
    for caller in [
        "CALL",
        "scf.if %p { CALL }",
        "cf.br ^again ^again: cf.cond_br %p, ^again, ^out ^out: CALL",
        "scf.for %i = %k to %n step %n { memref.alloca_scope { CALL } }",
    ] {
        assert_eq!(outcome("ALLOCATE", caller), InPlace, "{caller}");
    }
}

#[test]
fn a_call_stays_if_its_allocation_cannot_be_shared() {
    for caller in
        ["scf.parallel (%i) = (%k) to (%n) step (%n) { CALL }", "scf.forall (%i) in (%n) { CALL }"]
    {
        assert_eq!(outcome("ALLOCATE", caller), CallStays, "{caller}");
    }
    let sized = "%m = memref.alloca(%n) : memref<?xi1>  memref.store %p, %m[%n] : memref<?xi1>";
    assert_eq!((outcome(sized, LOOPS[0]), outcome(sized, "CALL")), (CallStays, InPlace));
}

#[test]
fn an_allocation_in_a_loop_of_the_callee_is_hoisted_unless_it_outlives_its_round() {
    let looping = |body: &str| {
        let callee = format!(
            "%box = memref.alloc() : memref<memref<i1>>
            scf.while : () -> () {{ ALLOCATE {body} scf.condition(%p) }} do {{ scf.yield }}"
        );
        outcome(&callee, LOOPS[0])
    };
    assert_eq!(looping(""), Hoisted);
    assert_eq!(looping("func.call @read(%m) : (memref<i1>) -> ()"), Hoisted);
    assert_eq!(looping("func.call @unknown(%m) : (memref<i1>) -> ()"), CallStays);
    assert_eq!(looping("memref.store %m, %box[] : memref<memref<i1>>"), CallStays);
    let carried = "%first = memref.alloc() : memref<i1>  cf.br ^again(%first : memref<i1>)
        ^again(%last: memref<i1>): ALLOCATE  call @read(%last) : (memref<i1>) -> ()
        cf.cond_br %p, ^again(%m : memref<i1>), ^out ^out:";
    assert_eq!(outcome(carried, LOOPS[3]), CallStays);
}

fn chain(length: usize, visibility: &str, top: &str, last: &str) -> String {
    let link = |n: usize| {
        let call = format!("call @f{}(%p) : (i1) -> ()", n + 1);
        format!("func.func {visibility} @f{n}(%p: i1) {{ {call} return }}\n")
    };
    format!(
        "func.func @top(%p: i1) {{ {} return }} {} func.func private @f{length}(%p: i1) {{ {last} return }}",
        top.replace("CALL", "func.call @f0(%p) : (i1) -> ()"),
        (0..length).map(link).collect::<String>()
    )
}

#[test]
fn the_locations_of_a_long_chain_read_back() {
    for visibility in ["private", "public"] {
        let text = after("inline", &chain(1100, visibility, "CALL", r#"cf.assert %p, "last""#));
        assert!(text.contains("cf.assert") && !text.contains("call @"));
    }
}

#[test]
fn a_long_chain_that_cannot_go_into_its_caller_is_still_joined() {
    let top = "scf.forall (%i) in (2) { CALL }";
    let text = after("inline", &chain(60, "private", top, ALLOCATE));
    assert_eq!((text.matches("call @").count(), text.matches("func.func").count()), (1, 2));
}

#[test]
fn a_recursive_function_gains_little_stack_memory() {
    let again = "CALL scf.if %p { func.call @f(%p, %k, %n) : (i1, index, index) -> () }";
    let storing = |ty: &str| format!("%m = memref.alloca() : {ty}  memref.store %n, %m[%n] : {ty}");
    assert_eq!(outcome(&storing("memref<32xindex>"), again), InPlace);
    let looping =
        |body: &str| format!("cf.br ^again ^again: {body} cf.cond_br %p, ^again, ^out ^out:");
    assert_ne!(outcome(&looping("ALLOCATE"), again), CallStays);
    for callee in [
        storing("memref<33xindex>"),
        storing("memref<2xindex, strided<[4096]>>"),
        storing("memref<?xindex>").replace("alloca()", "alloca(%n)"),
        looping("ALLOCATE func.call @unknown(%m) : (memref<i1>) -> ()"),
    ] {
        assert_eq!(outcome(&callee, again), CallStays, "{callee}");
    }
    assert_eq!(outcome(&storing("memref<20xindex>"), &format!("CALL {again}")), CallStays);
}
