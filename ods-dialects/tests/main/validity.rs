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

#[test]
fn no_constant_is_made_that_is_too_wide_to_read() {
    for (op, ty) in [
        ("arith.subi %x, %x : i65537", "i65537"),
        ("arith.xori %v, %v : vector<2xi65537>", "vector<2xi65537>"),
        ("arith.extsi %small : i8 to i65537", "i65537"),
        ("index.casts %index : index to i65537", "i65537"),
    ] {
        let text = format!(
            "func.func @f(%x: i65537, %v: vector<2xi65537>) -> {ty} {{
                %small = arith.constant -1 : i8  %index = index.constant 1
                %r = {op} return %r : {ty}
            }}"
        );
        assert!(after("canonicalize", &text).contains(op.split(' ').next().unwrap()));
    }
}

#[test]
fn shapes_that_differ_in_what_they_know_keep_their_types() {
    let text = r#"func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
        %zero = arith.constant dense<0> : tensor<4xi8>
        %r = "arith.muli"(%x, %zero) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
        return %r : tensor<?xi8>
    }"#;
    assert_snapshot!("product_of_unlike_shapes", after("canonicalize", text));
}

#[test]
fn a_loop_that_alone_frees_an_allocation_is_not_unrolled() {
    let text = r#"%0 = arith.constant 0 : index  %1 = arith.constant 1 : index
        scf.for %i = %0 to %1 step %1 { %m = memref.alloca() : memref<i8> "x.use"(%m) : (memref<i8>) -> () }"#;
    assert_snapshot!(after("canonicalize", text), @r#"
    module {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %arg0 = %c0 to %c1 step %c1 {
        %alloca = memref.alloca() : memref<i8>
        "x.use"(%alloca) : (memref<i8>) -> ()
      }
    }
    "#);
}
