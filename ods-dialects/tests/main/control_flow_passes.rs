//! The passes that see through regions.

use insta::assert_snapshot;

use crate::{after, body};

#[test]
fn sccp_follows_branches_loops_and_calls() {
    assert_snapshot!(after(
        "sccp",
        r#"func.func private @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32 return %y : i32 }
        func.func @f(%n: index, %x: i32) -> (i32, i32) {
            %one = arith.constant 1 : i32
            %r:2 = scf.for %i = %n to %n step %n iter_args(%same = %one, %grows = %one) -> (i32, i32) {
                %product = arith.muli %same, %same : i32
                %sum = arith.addi %grows, %same : i32
                scf.yield %product, %sum : i32, i32
            }
            %two = call @twice(%r#0) : (i32) -> i32
            %p = arith.cmpi sgt, %two, %one : i32
            cf.cond_br %p, ^end(%two : i32), ^end(%x : i32)
        ^end(%y: i32):
            return %y, %r#1 : i32, i32
        }"#
    ));
}

#[test]
fn sccp_assumes_nothing_of_a_function_that_others_may_call() {
    for (visibility, other) in
        [("", ""), ("nested", ""), ("private", r#""x.use"() {f = @id} : () -> ()"#)]
    {
        let text = after(
            "sccp",
            &format!(
                "func.func {visibility} @id(%x: i32) -> i32 {{ return %x : i32 }}
                func.func @f() {{ %a = arith.constant 1 : i32 %b = call @id(%a) : (i32) -> i32 {other} return }}"
            ),
        );
        assert!(text.contains("return %arg0"), "{text}");
    }
}

#[test]
fn only_what_is_safe_to_run_once_leaves_a_loop() {
    let text = "scf.for %i = %n to %n step %n { scf.for %j = %n to %n step %n {
            %both = arith.muli %x, %x : i32
            %inner = arith.index_cast %i : index to i32
            %may_trap = arith.divsi %both, %x : i32
            %read = memref.load %m[] : memref<i32>
            %sum = arith.addi %inner, %may_trap : i32
            func.call @g(%sum) : (i32) -> ()
        } }";
    assert_snapshot!(
        body("%n: index, %x: i32, %m: memref<i32>", text, "loop-invariant-code-motion").unwrap()
    );
}

#[test]
fn an_op_sinks_into_a_branch_but_not_into_a_loop() {
    let text = "%a = arith.muli %x, %x : i32 %b = arith.addi %a, %x : i32
        %shared = arith.subi %x, %x : i32 %looped = arith.xori %x, %x : i32
        scf.if %p { func.call @g(%b) : (i32) -> () func.call @g(%shared) : (i32) -> () }
        else { func.call @g(%shared) : (i32) -> () }
        scf.for %i = %n to %n step %n { func.call @g(%looped) : (i32) -> () }";
    assert_snapshot!(body("%p: i1, %n: index, %x: i32", text, "control-flow-sink").unwrap());
}

#[test]
fn cse_merges_loops_that_differ_only_in_names() {
    let loops_left = |first: &str, between: &str, second: &str| {
        let looped = |name, step| {
            format!(
                "%{name} = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {{ %b = {step} scf.yield %b : i32 }}"
            )
        };
        let text = format!(
            r#"{} {between} {} "x.use"(%r, %s) : (i32, i32) -> ()"#,
            looped("r", first),
            looped("s", second)
        );
        body("%n: index, %x: i32, %y: i32, %m: memref<i32>", &text, "cse")
            .unwrap()
            .matches("scf.for")
            .count()
    };
    let (add, load) = ("arith.addi %a, %x : i32", "memref.load %m[] : memref<i32>");
    assert_eq!(loops_left(add, "", "arith.addi %x, %a : i32"), 1);
    assert_eq!(loops_left(load, "", load), 1);
    for other in [
        "arith.addi %a, %y : i32",
        "arith.addi %a, %a : i32",
        "arith.addi %a, %x overflow<nsw> : i32",
    ] {
        assert_eq!(loops_left(add, "", other), 2, "{other}");
    }
    assert_eq!(loops_left("arith.subi %a, %x : i32", "", "arith.subi %x, %a : i32"), 2);
    assert_eq!(loops_left(load, "memref.store %x, %m[] : memref<i32>", load), 2);
    assert_eq!(loops_left(r#""x.op"() : () -> i32"#, "", r#""x.op"() : () -> i32"#), 2);
}

#[test]
fn cse_merges_each_of_several_bodies_under_one_head() {
    let branch = |(n, value)| {
        format!(
            r#"%r{n} = scf.if %p -> i32 {{ scf.yield {value} : i32 }} else {{ scf.yield %x : i32 }}
            func.call @g(%r{n}) : (i32) -> ()"#
        )
    };
    let text: String =
        ["%x", "%y", "%z", "%y", "%x", "%z"].into_iter().enumerate().map(branch).collect();
    let text = body("%p: i1, %x: i32, %y: i32, %z: i32", &text, "cse").unwrap();
    let uses = ["@g(%0)", "@g(%1)", "@g(%2)"].map(|call| text.matches(call).count());
    assert_eq!((text.matches("scf.if").count(), uses), (3, [2; 3]));
}

#[test]
fn an_op_follows_a_conditional_that_has_sunk() {
    let text = "%a = arith.muli %x, %x : i32
        %inner = scf.if %p -> i32 {
            %r = scf.if %p -> i32 { scf.yield %a : i32 } else { scf.yield %x : i32 }
            scf.yield %r : i32
        } else { scf.yield %x : i32 }
        scf.if %p { func.call @g(%inner) : (i32) -> () }";
    let text = body("%p: i1, %x: i32", text, "control-flow-sink").unwrap();
    assert_eq!(text.split("arith.muli").next().unwrap().matches("scf.if").count(), 3, "{text}");
}

#[test]
fn a_cast_that_hides_a_zero_step_survives_reconciling() {
    let text = r#"%zero = arith.subi %n, %n : index
        scf.parallel (%i) = (%n) to (%m) step (%zero) { "x.op"() : () -> () }"#;
    let after = |passes| body("%n: index, %m: index", text, passes).unwrap();
    assert_eq!(after("sccp, reconcile-unrealized-casts"), after("sccp"));
}

#[test]
fn no_pass_takes_a_later_value_of_an_unreachable_block_into_a_region() {
    let text = "func.func @f(%p: i1, %x: i32) -> i32 {
        return %x : i32
    ^unreachable:
        %early = builtin.unrealized_conversion_cast %late : i32 to i32
        %late = scf.if %p -> i32 { scf.yield %early : i32 } else { scf.yield %x : i32 }
        return %late : i32
    }";
    assert_eq!(after("control-flow-sink", text), after("", text));
    assert!(!after("reconcile-unrealized-casts", text).contains("scf.if"));
}
