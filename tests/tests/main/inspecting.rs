//! The flags that show what a driver and its passes do.

use ods_runtime::driver::{Driver, Outcome};
use ods_runtime::pass;
use ods_runtime::prelude::*;

fn run(flags: &str, input: &str) -> Outcome {
    let spoil = |ir: &mut Ir, op: OpId| {
        op.set_attr(ir, "unprefixed", Attribute::UNIT);
        Ok(())
    };
    Driver::new("opt")
        .setup(ods_dialects::register_all)
        .pass("", pass::from_fn("spoil", spoil))
        .pass("", pass::from_fn("fail", |_, _| Err(Error::message("no"))))
        .run_on(flags.split(' ').filter(|flag| !flag.is_empty()), input)
}

const TWICE: &str = "func.func @f(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  %1 = arith.muli %a, %a : i32
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}
func.func private @g()";

fn headings(flags: &str) -> Vec<String> {
    let heading = |line: &str| {
        Some(line.strip_prefix("// -----// IR Dump ")?.strip_suffix(" //----- //")?.into())
    };
    run(flags, TWICE).messages.lines().filter_map(heading).collect()
}

#[test]
fn the_ir_is_printed_where_it_is_asked_for() {
    for (flags, wanted) in [
        (
            "--mlir-print-ir-before=cse --mlir-print-ir-after sccp,symbol-dce",
            &["Before cse", "After sccp", "After symbol-dce"][..],
        ),
        ("--mlir-print-ir-before-all", &["Before cse", "Before sccp", "Before symbol-dce"]),
        ("--mlir-print-ir-after-change", &["After cse", "After symbol-dce"]),
        ("--mlir-print-ir-after-change --mlir-print-ir-after=cse,sccp", &["After cse"]),
        ("--mlir-print-ir-after-failure", &[]),
        ("--mlir-print-ir-after-failure --fail", &["After fail Failed"]),
        ("--mlir-print-ir-after-failure --spoil", &["After spoil Failed"]),
    ] {
        assert_eq!(headings(&format!("--cse --sccp --symbol-dce {flags}")), wanted, "{flags}");
    }
    assert_eq!(
        headings("-p builtin.module(func.func(cse)) --mlir-print-ir-after-change"),
        ["After cse"]
    );
    assert!(
        run("--mlir-print-ir-after=csee", "")
            .messages
            .contains("no pass 'csee' to print the IR at; did you mean")
    );
}

#[test]
fn statistics_are_summed_over_runs() {
    let input = format!(
        "{TWICE}\n{}",
        TWICE.replace("@f", "@h").replace("@g", "@i").replace("addi", "subi")
    );
    let found =
        run("-p builtin.module(func.func(cse,canonicalize)) --mlir-pass-statistics", &input)
            .messages;
    insta::assert_snapshot!(found, @"
    Statistics of cse
             8  ops before
             6  ops after
             2  num-cse'd
    Statistics of canonicalize
             6  ops before
             5  ops after
             1  'fold' on 'arith.subi'
    ");
}

#[test]
fn a_pattern_can_be_left_out_by_the_name_that_statistics_show() {
    let input = "func.func @f(%a: i32) -> i32 {
      %c = arith.constant 1 : i32
      %0 = arith.addi %a, %c : i32
      %1 = arith.addi %0, %c : i32
      return %1 : i32
    }";
    let statistics = run("--canonicalize --mlir-pass-statistics", input).messages;
    let mut steps = statistics.lines().filter_map(|line| line.split('\'').nth(1));
    let rule = steps.find(|name| *name != "fold").unwrap();
    let sums = |options: &str| {
        run(&format!("--canonicalize={options}"), input).text().matches("addi").count()
    };
    assert_eq!([sums(&format!("disable-patterns=x,{rule}")), sums("disable-patterns=x")], [2, 1]);
    assert_eq!([sums(&format!("enable-patterns={rule}")), sums("enable-patterns=x")], [1, 2]);
}

const CALLS: &str = "func.func private @outside()
func.func @again() { call @again() : () -> () return }
func.func @never() attributes {no_inline} { return }
func.func @odd() { \"far.op\"() : () -> () return }
func.func @large() { call @outside() : () -> () call @outside() : () -> () return }
func.func @f(%f: () -> ()) {
  call @never() : () -> ()
  call @odd() : () -> ()
  call_indirect %f() : () -> ()
  call @large() : () -> ()
  return
}";

#[test]
fn the_inliner_says_why_a_call_is_left() {
    let found = run("--allow-unregistered-dialect --inline=remarks", CALLS).messages;
    let lines = Vec::from_iter(found.lines().filter(|line| line.starts_with("<stdin>")));
    insta::assert_snapshot!(lines.join("\n"), @"
    <stdin>:2:22: remark: not inlined: what it calls is recursive
    <stdin>:5:22: remark: not inlined: what it calls has no body
    <stdin>:5:49: remark: not inlined: what it calls has no body
    <stdin>:7:3: remark: not inlined: the dialect of 'func.call' forbids it, as it does for `no_inline`
    <stdin>:8:3: remark: not inlined: the dialect of 'far.op' has no `Inliner`
    <stdin>:4:20: note: that op is here
    <stdin>:9:3: remark: not inlined: what it calls is not known here
    <stdin>:5:22: remark: not inlined: what it calls has no body
    <stdin>:10:3: note: called from
    <stdin>:5:49: remark: not inlined: what it calls has no body
    <stdin>:10:3: note: called from
    ");
}

#[test]
fn the_threshold_is_a_percentage_of_the_caller() {
    let is_left = |percent: i32| {
        let flags = format!("--allow-unregistered-dialect --inline=inlining-threshold={percent}");
        run(&flags, CALLS).text().contains("call @large")
    };
    assert_eq!([0, 59, 60, -1].map(is_left), [true, true, false, false]);
}

#[test]
fn what_is_long_can_be_left_out() {
    let input = r#"func.func @f() attributes {a = dense<[1, 2, 3]> : tensor<3xi8>, b = dense<1> : tensor<3xi8>,
        c = dense<[1, 2]> : tensor<2xi8>, d = sparse<[[0], [1], [2]], 1> : tensor<9xi8>} { return }"#;
    let flags =
        "--mlir-elide-elementsattrs-if-larger=2 --mlir-print-skip-regions --no-implicit-module";
    let wanted = "func.func @f() attributes {a = dense_resource<__elided__> : tensor<3xi8>, b = dense<1> : tensor<3xi8>, \
        c = dense<[1, 2]> : tensor<2xi8>, d = dense_resource<__elided__> : tensor<9xi8>} {...}\n\n";
    assert_eq!(run(flags, input).text(), wanted);
}

#[test]
fn locations_can_be_printed_for_people() {
    let input = r#"module {} loc(fused<"x">["a":1:2, callsite("f" at "b":3:4), callsite("c":1:1 at unknown)])"#;
    let flags = "--mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope";
    assert_eq!(
        run(flags, input).text(),
        "module {\n} <\"x\">[a:1:2, \"f\" at b:3:4, c:1:1\n at [unknown]]\n"
    );
}

#[test]
fn without_an_implicit_module_passes_run_on_the_one_op() {
    let function = TWICE.rsplit_once('\n').unwrap().0;
    for passes in ["--cse --verify-roundtrip", "-p func.func(cse)"] {
        let found = run(&format!("--no-implicit-module {passes}"), function);
        assert!(
            found.text().starts_with("func.func") && found.text().matches("muli").count() == 1,
            "{found:?}"
        );
    }
    assert!(
        run("--no-implicit-module", TWICE)
            .messages
            .starts_with("<stdin>:7:1: error: with '--no-implicit-module'")
    );
    assert!(
        !run("--no-implicit-module", "func.func @f() { call @g() : () -> () return }").succeeded
    );
    let fault = "builtin.module { func.func @g() -> i1 { return } }\n";
    let two_faults = &format!("func.func @f() {{\n{fault}{fault}return\n}}");
    let messages = run("--no-implicit-module", two_faults).messages;
    assert_eq!(messages.matches("error:").count(), 2, "{messages}");
    assert!(
        run("--no-implicit-module --cse", "%0 = arith.constant 1")
            .messages
            .contains("not isolated")
    );
    assert_eq!(
        run("--no-implicit-module", "module { module {} }").text().matches("module").count(),
        2
    );
}

#[test]
fn a_message_can_have_its_op_and_colours() {
    let input = "func.func @f(%a: i32) { return %a : i32 }";
    let noted = run("--mlir-print-op-on-diagnostic", input).messages;
    assert!(
        noted.ends_with("note: see current operation: \"func.return\"(%arg0) : (i32) -> ()\n"),
        "{noted}"
    );
    assert!(run("--color", input).messages.contains("\x1b[1;31merror:\x1b[0m"));
    assert!(
        !run("--color=False", input).messages.contains('\x1b')
            && !run("", input).messages.contains('\x1b')
    );
}

#[test]
fn flags_and_options_are_spelled_as_in_llvm() {
    for (value, is_on) in
        [("True", true), ("TRUE", true), ("1", true), ("", true), ("False", false), ("0", false)]
    {
        let found =
            run(&format!("--mlir-print-op-generic={value} --canonicalize=top-down={value}"), "");
        assert_eq!((found.succeeded, found.text().starts_with('"')), (true, is_on), "{value}");
    }
    assert!(
        run("--mlir-timing=yes", "")
            .messages
            .contains("'--mlir-timing' takes `true` or `false`, not 'yes'")
    );
    let split = run(
        "--split-input-file --output-split-marker=XX --mlir-print-skip-regions",
        "\n// -----\n",
    );
    assert_eq!(split.text(), "module {...}\n\nXX\nmodule {...}\n\n");
}
