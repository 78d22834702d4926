//! Canonicalizing makes a number of edits that is linear in the input, however wide its ops are.

use insta::assert_snapshot;
use ods_runtime::Change;
use ods_runtime::pass::{Inline, Pass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Patterns, Rewriter};

fn each(numbers: impl Iterator<Item = usize>, separator: &str, item: &str) -> String {
    let spell = |n: usize| item.replace("NEXT", &(n + 1).to_string()).replace('N', &n.to_string());
    numbers.map(spell).collect::<Vec<_>>().join(separator)
}

/// Checks that ten times the size takes about ten times the edits, and gives the small body afterwards.
#[track_caller]
fn grows_linearly(body: impl Fn(usize) -> String) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let [(few, text), (many, _)] = [20, 200].map(|size| {
        let mut ir = Ir::new(&ctx);
        let text = format!("func.func @f(%p: i1, %a: i32, %b: i32) {{ {} return }}", body(size));
        let (module, mut edits) = (ir.parse(&text).unwrap(), 0);
        let outcome =
            Rewriter::new(&Patterns::canonical()).listen(|_, _| edits += 1).run(&mut ir, module);
        assert!(outcome.converged);
        module.verify(&ir).unwrap();
        (edits, module.print(&ir))
    });
    assert!(few > 0 && many < 12 * few, "{few} edits became {many}");
    text
}

#[test]
fn a_switch_loses_all_its_dead_operands_at_once() {
    let text = grows_linearly(|n| {
        let cases = each(0..n, ", ", "N: ^next(%a, %b : i32, i32)");
        format!(
            r#"cf.switch %a : i32, [default: ^next(%b, %a : i32, i32), {cases}]
            ^next(%dead: i32, %live: i32): "x.use"(%live) : (i32) -> ()"#
        )
    });
    assert_snapshot!("switch_without_dead_operands", text);
}

#[test]
fn an_if_gives_up_all_its_results_at_once() {
    let text = grows_linearly(|n| {
        let [types, yes, no, used] = ["i32", "%a", "%b", "%r#N"].map(|item| each(0..n, ", ", item));
        format!(
            r#"%r:{n} = scf.if %p -> ({types}) {{ scf.yield {yes} : {types} }} else {{ scf.yield {no} : {types} }}
            "x.use"({used}) : ({types}) -> ()"#
        )
    });
    assert_snapshot!("if_as_selects", text);
}

#[test]
fn a_chain_of_blocks_is_joined_once_though_it_is_written_backwards() {
    for branch in ["cf.br ^bNEXT", "cf.cond_br %true, ^bNEXT, ^end"] {
        let text = grows_linearly(|n| {
            let blocks =
                each((0..n).rev(), "\n", &format!(r#"^bN: "x.opN"() : () -> () {branch}"#));
            format!("%true = arith.constant true cf.br ^b0 {blocks} ^end: return ^b{n}:")
        });
        assert!(!text.contains("cf.") && text.find("x.op0") < text.find("x.op19"), "{text}");
    }
}

/// A loop over `n` values that start as `%a`. It yields `first`, then `rest` for each value but the last.
fn shifting_loop(n: usize, body: &str, first: &str, rest: &str) -> String {
    let (types, carried) = (each(0..n, ", ", "i32"), each(0..n, ", ", "%cN = %a"));
    let (body, next) = (each(0..n - 1, "\n", body), each(0..n - 1, ", ", rest));
    format!(
        r#"%r:{n} = scf.for %i = %a to %b step %b iter_args({carried}) -> ({types}) : i32 {{
            "x.op"() : () -> ()
            {body}
            scf.yield {first}, {next} : {types}
        }}"#
    )
}

#[test]
fn a_loop_gives_up_a_chain_of_invariant_values_at_once() {
    let text = grows_linearly(|n| {
        format!(r#"{} "x.use"(%r#{}) : (i32) -> ()"#, shifting_loop(n, "", "%c0", "%cN"), n - 1)
    });
    assert_snapshot!(text, @r#"
    module {
      func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) {
        scf.for %arg3 = %arg1 to %arg2 step %arg2  : i32 {
          "x.op"() : () -> ()
        }
        "x.use"(%arg1) : (i32) -> ()
        return
      }
    }
    "#);
}

#[test]
fn a_loop_gives_up_a_chain_of_unused_values_at_once() {
    let text = grows_linearly(|n| {
        format!(r#"{} "x.use"(%r#1) : (i32) -> ()"#, shifting_loop(n, "", "%b", "%cN"))
    });
    assert_snapshot!(text, @r#"
    module {
      func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) {
        %0:2 = scf.for %arg3 = %arg1 to %arg2 step %arg2 iter_args(%arg4 = %arg1, %arg5 = %arg1) -> (i32, i32)  : i32 {
          "x.op"() : () -> ()
          scf.yield %arg2, %arg4 : i32, i32
        }
        "x.use"(%0#1) : (i32) -> ()
        return
      }
    }
    "#);
}

#[test]
fn a_loop_that_gives_up_one_value_at_a_time_is_not_rebuilt_for_each() {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let (mut ir, mut rebuilt) = (Ir::new(&ctx), 0);
    let body = shifting_loop(3000, "%nN = arith.addi %cN, %b : i32", "%b", "%nN");
    let module = ir.parse(&format!("func.func @f(%a: i32, %b: i32) {{ {body} return }}")).unwrap();
    let count = |ir: &Ir, change| {
        rebuilt += usize::from(matches!(change, Change::Inserted(op) if op.name(ir) == "scf.for"));
    };
    Rewriter::new(&Patterns::canonical()).listen(count).run(&mut ir, module);
    module.verify(&ir).unwrap();
    assert!((1..100).contains(&rebuilt), "{rebuilt}");
}

#[test]
fn a_row_of_ifs_becomes_one_at_once() {
    for between in ["", "%unusedN = arith.constant N : i32"] {
        let text = grows_linearly(|n| {
            let link = format!(
                r#"{between} %vNEXT = scf.if %p -> i32 {{
                    %x = "x.op"(%vN) : (i32) -> i32  scf.yield %x : i32
                }} else {{ scf.yield %vN : i32 }}"#
            );
            let row = each(0..n, "\n", &link);
            format!(r#"%v0 = arith.addi %a, %b : i32 {row} "x.use"(%v{n}) : (i32) -> ()"#)
        });
        assert_eq!(text.matches("scf.if").count(), 1);
    }
}

#[test]
fn a_row_of_regions_with_branches_is_dissolved_at_once() {
    let text = grows_linearly(|n| {
        let region = r#"scf.execute_region {
            %c = "x.op"() : () -> i1  cf.cond_br %c, ^on, ^out
            ^on: "x.op"() : () -> ()  cf.br ^out
            ^out: scf.yield
        }"#;
        each(0..n, "\n", region)
    });
    assert!(!text.contains("scf."), "{text}");
}

#[test]
fn a_switch_loses_all_its_idle_cases_at_once() {
    let text = grows_linearly(|n| {
        let (cases, blocks) = (each(0..n, ", ", "N: ^bN"), each(0..n, "\n", "^bN: cf.br ^end"));
        format!("cf.switch %a : i32, [default: ^end, {cases}] {blocks} ^end:")
    });
    assert!(!text.contains("cf."), "{text}");
}

#[test]
fn a_while_gives_up_a_chain_of_invariant_values_at_once() {
    let text = grows_linearly(|n| {
        let [types, carried, passed, arguments] =
            ["i32", "%cN = %a", "%cN", "%dN: i32"].map(|item| each(0..n, ", ", item));
        let next = each(1..n, ", ", "%dN");
        format!(
            r#"%r:{n} = scf.while ({carried}) : ({types}) -> ({types}) {{
                %more = "x.op"(%c0) : (i32) -> i1
                scf.condition(%more) {passed} : {types}
            }} do {{ ^body({arguments}): scf.yield {next}, %d0 : {types} }}"#
        )
    });
    assert!(text.contains("scf.while : () -> ()") && text.contains("(%arg1)"), "{text}");
}

/// Checks that inlining ten times as many calls takes about ten times the edits, and gives the small module.
#[track_caller]
fn inlines_linearly(module: impl Fn(usize) -> String) -> String {
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let [(few, text), (many, _)] = [50, 500].map(|size| {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&module(size)).unwrap();
        let (result, edits) = ir.track_changes(|ir| Inline::default().run(ir, module));
        result.and_then(|()| module.verify(&ir)).unwrap();
        (edits.len(), module.print(&ir))
    });
    assert!(many < 12 * few, "{few} edits became {many}");
    assert!(!text.contains("call") && !text.contains("private"), "{text}");
    text
}

#[test]
fn calls_that_pass_a_value_along_are_inlined_in_linear_time() {
    inlines_linearly(|n| {
        let calls = each(0..n, "\n", "%vNEXT = call @same(%vN) : (i1) -> i1");
        format!(
            r#"func.func private @same(%p: i1) -> i1 {{ cf.assert %p, "" return %p : i1 }}
            func.func @f(%v0: i1) {{ {calls} return }}"#
        )
    });
}

#[test]
fn a_long_chain_of_functions_is_inlined_in_linear_time_and_in_order() {
    for branch in ["", "cf.cond_br %q, ^on, ^out ^out: return ^on:"] {
        let text = inlines_linearly(|n| {
            let link = format!(
                r#"func.func private @fN(%p: i1, %q: i1) {{
                    cf.assert %p, "N" {branch} call @fNEXT(%p, %q) : (i1, i1) -> () return
                }}"#
            );
            format!(
                "func.func @top(%p: i1, %q: i1) {{ call @f0(%p, %q) : (i1, i1) -> () return }} {}
                func.func private @f{n}(%p: i1, %q: i1) {{ return }}",
                each(0..n, "\n", &link)
            )
        });
        let messages: Vec<&str> = text.split('"').skip(1).step_by(2).collect();
        assert_eq!(messages.join(" "), each(0..50, " ", "N"));
    }
}

#[test]
fn a_value_that_each_function_of_a_chain_uses_and_returns_is_replaced_once() {
    let text = inlines_linearly(|n| {
        let link = r#"func.func private @fN(%p: i1) -> i1 {
            %r = call @fNEXT(%p) : (i1) -> i1  cf.assert %r, ""  return %r : i1
        }"#;
        format!(
            "func.func @top(%p: i1) {{ call @f0(%p) : (i1) -> i1 return }} {}
            func.func private @f{n}(%p: i1) -> i1 {{ return %p : i1 }}",
            each(0..n, "\n", link)
        )
    });
    assert_eq!(text.matches("cf.assert %arg0").count(), 50);
}
