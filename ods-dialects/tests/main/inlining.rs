//! Inlining keeps the stack bounded, and its locations readable.

use crate::after;

const ALLOCATE: &str = "%m = memref.alloca() : memref<i1>  memref.store %p, %m[] : memref<i1>";
const CALL: &str = "func.call @outer(%p, %n) : (i1, index) -> ()";

/// Whether a call is left in `caller`, where `CALL` reaches `callee` through another function.
fn stays(callee: &str, caller: &str) -> bool {
    let (callee, caller) = (callee.replace("ALLOCATE", ALLOCATE), caller.replace("CALL", CALL));
    let text = format!(
        "func.func private @inner(%p: i1, %n: index) {{ {callee} return }}
        func.func private @outer(%p: i1, %n: index) {{ call @inner(%p, %n) : (i1, index) -> () return }}
        func.func @f(%p: i1, %n: index, %k: index) {{ {caller} return }}"
    );
    after("inline", &text).contains("call @")
}

#[test]
fn a_stack_allocation_stays_out_of_every_kind_of_loop() {
    for caller in [
        "scf.for %i = %k to %n step %n { CALL }",
        "scf.for %i = %k to %n step %n { scf.if %p { CALL } }",
        "scf.parallel (%i) = (%k) to (%n) step (%n) { CALL }",
        "scf.forall (%i) in (%n) { CALL }",
        "scf.while : () -> () { CALL scf.condition(%p) } do { scf.yield }",
        "cf.br ^again ^again: CALL cf.cond_br %p, ^again, ^out ^out:",
        "cf.br ^head ^head: cf.cond_br %p, ^body, ^out ^body: scf.if %p { CALL } cf.br ^head ^out:",
        "memref.alloca_scope { scf.for %i = %k to %n step %n { CALL } }",
    ] {
        assert!(stays("ALLOCATE", caller) && stays("scf.if %p { ALLOCATE }", caller), "{caller}");
        assert!(!stays("memref.alloca_scope { ALLOCATE }", caller), "{caller}");
    }
}

#[test]
fn a_stack_allocation_is_inlined_where_it_runs_once() {
    for caller in [
        "CALL",
        "scf.if %p { CALL }",
        "cf.br ^again ^again: cf.cond_br %p, ^again, ^out ^out: CALL",
        "scf.for %i = %k to %n step %n { memref.alloca_scope { CALL } }",
    ] {
        assert!(!stays("ALLOCATE", caller), "{caller}");
    }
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
    let top = "scf.while : () -> () { CALL scf.condition(%p) } do { scf.yield }";
    let text = after("inline", &chain(60, "private", top, ALLOCATE));
    assert_eq!((text.matches("call @").count(), text.matches("func.func").count()), (1, 2));
}
