//! Canonicalizing makes a number of edits that is linear in the input, however wide its ops are.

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
    assert!(text.contains("default: ^bb1(%arg1 : i32)") && text.contains("19: ^bb1(%arg2 : i32)"));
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
    assert!(!text.contains("scf.if") && text.matches("arith.select").count() == 20);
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
