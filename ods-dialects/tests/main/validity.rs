//! Valid IR stays valid under every option, and reads back. [`after`] checks both.

use insta::assert_snapshot;

use crate::after;

const PIPELINES: [&str; 7] = [
    "canonicalize",
    "canonicalize, canonicalize{test-convergence}",
    "canonicalize{region-simplify=disabled}",
    "canonicalize{max-num-rewrites=1}",
    "func.func(canonicalize{max-iterations=1})",
    "inline",
    "inline{default-pipeline=''}",
];

#[test]
fn a_step_that_turns_out_to_be_zero_is_hidden_from_the_verifier() {
    let grid = "scf.parallel (%i, %j, %k) = (%n, %n, %n) to (%m, %m, %m) step (%s, %one, %s) {
        cf.assert %p, \"runs\"
    }";
    let one = "%one = arith.constant 1 : index";
    let callees = format!(
        "func.func private @zero() -> index {{ %z = arith.constant 0 : index return %z : index }}
        func.func private @grid(%n: index, %m: index, %s: index, %p: i1) {{ {one} {grid} return }}"
    );
    let zero = "%z = arith.constant 0 : index";
    for body in [
        format!("%s = arith.subi %n, %n : index {grid}"),
        format!("{zero} %s = arith.subi %z, %one : index {grid}"),
        format!("{zero} cf.br ^next(%z : index) ^next(%s: index): {grid}"),
        format!("{zero} %s = scf.execute_region -> index {{ scf.yield %z : index }} {grid}"),
        format!("%s = call @zero() : () -> index {grid}"),
        format!("{zero} call @grid(%n, %m, %z, %p) : (index, index, index, i1) -> ()"),
    ] {
        let text = format!(
            "{callees} func.func @f(%n: index, %m: index, %p: i1) {{ {one} {body} return }}"
        );
        for passes in PIPELINES {
            assert!(after(passes, &text).contains(", %c1"), "{passes} hid a valid step in {body}");
        }
    }
}

#[test]
fn code_that_cannot_be_reached_stays_valid() {
    let callee = r#"func.func private @g(%p: i1) { scf.if %p { cf.assert %p, "" } return }"#;
    for dead in [
        r#"%a = arith.ori %late, %late : i1  scf.if %p { cf.assert %a, "" }  %late = "x.op"() : () -> i1"#,
        r#"call @g(%late) : (i1) -> ()  %late = "x.op"() : () -> i1"#,
        r#"cf.br ^head ^latch: scf.if %p { cf.assert %v, "" } cf.br ^head
            ^head: %v = "x.op"() : () -> i1  cf.cond_br %p, ^latch, ^out ^out:"#,
        r#"cf.assert %inner, ""  scf.if %p { %inner = arith.xori %p, %q : i1 }"#,
    ] {
        let text =
            format!("{callee} func.func @f(%p: i1, %q: i1) {{ return ^dead: {dead} return }}");
        for passes in PIPELINES {
            assert!(after(passes, &text).contains("@f"));
        }
    }
    let harmless = r#"func.func @f(%p: i1) { return ^dead: %0 = arith.ori %p, %p : i1 cf.assert %0, "" return }"#;
    let text = after("canonicalize{region-simplify=disabled}", harmless);
    assert_snapshot!(text, @r#"
    module {
      func.func @f(%arg0: i1) {
        return
      ^bb1:  // no predecessors
        cf.assert %arg0, ""
        return
      }
    }
    "#);
}
