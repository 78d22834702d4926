//! A large text is read on several threads, with the outcome that it has on one.

use ods_runtime::prelude::*;
use ods_runtime::{Diagnostic, PrintOptions};

/// All that can be seen of reading `text`: the IR with its ids and uses or else the error, and the warnings.
fn outcome(text: &str, threads: bool) -> (Result<Vec<String>, String>, Vec<String>) {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).enable_threading(threads);
    let mut ir = Ir::new(&ctx);
    let (module, emitted) = ctx.capture_diagnostics(|| ir.parse_unverified(text));
    let seen = module.map_err(|error| error.to_string()).map(|module| {
        let ids = module.walk(&ir).map(|op| {
            let users = Vec::from_iter(op.results(&ir).iter().flat_map(|result| result.users(&ir)));
            format!(
                "{op:?} {:?} {:?} {:?} {users:?}",
                op.operands(&ir),
                op.regions(&ir),
                op.successors(&ir)
            )
        });
        ids.chain([module.print_with(&ir, PrintOptions::new().generic(true).locations(true))])
            .collect()
    });
    (seen, emitted.iter().map(|one: &Diagnostic| one.render(&ctx, None)).collect())
}

/// Over a megabyte of functions, among which those of the given numbers are replaced.
fn functions(odd: &[(usize, &str)]) -> String {
    let padding = "x".repeat(600);
    let function = |number| match odd.iter().find(|(own, _)| *own == number) {
        Some((_, text)) => format!("{text}\n"),
        None => format!(
            "\"t.func\"() ({{ // {padding}\n^bb0(%a: i32):\n  \"t.br\"(%later)[^bb1] {{n = {}, m = #early}} : (i8) -> ()\n\
             ^bb1:\n  %later = \"t.op\"(%a, %a) : (i32, i32) -> i8 loc(#late)\n}}) : () -> ()\n",
            number % 7
        ),
    };
    format!("#early = [1]\n{}#late = loc(\"x\":1:2)\n", String::from_iter((0..1900).map(function)))
}

fn assert_same(text: &str, is_good: bool) {
    let alone = outcome(text, false);
    assert_eq!(alone.0.is_ok(), is_good, "{:?}", alone.0.err());
    assert!(outcome(text, true) == alone);
}

#[test]
fn what_spans_pieces_keeps_its_meaning() {
    let shared = "\"t.op\"() {a = distinct[3]<>, b = dense_resource<r> : tensor<1xi8>, c = #t.a<#middle>} : () -> ()";
    assert_same(
        &functions(&[
            (300, shared),
            (
                301,
                "\"t.op\"() ({\n\"t.unindented\"() : () -> ()\n}) : () -> ()\r\"t.op\"() : () -> ()",
            ),
            (400, "\"builtin.module\"() <{odd}> ({^bb0:}) : () -> ()"),
            (450, "#middle = 4"),
            (800, shared),
            (1500, "\"t.use\"(%top) : (i1) -> ()"),
            (1700, "%top = \"t.op\"() : () -> i1"),
        ]),
        true,
    );
}

#[test]
fn pieces_with_and_without_uses_before_definitions_are_joined() {
    let plain = format!(
        "\"t.func\"() ({{ // {}\n^bb0(%a: i32):\n  %r:2 = \"t.op\"(%a) {{n}} : (i32) -> (i8, i1)\n  \
         \"t.use\"(%r#1, %a) : (i1, i32) -> ()\n}}) : () -> ()",
        "x".repeat(600)
    );
    let odd = Vec::from_iter((0..500).chain(1000..1500).map(|number| (number, plain.as_str())));
    assert_same(&functions(&odd), true);
}

#[test]
fn the_first_error_in_the_text_is_the_one() {
    let distinct = |value| format!("\"t.op\"() {{a = distinct[0]<{value}>}} : () -> ()");
    assert_same(&functions(&[(500, &distinct(1)), (600, &distinct(2)), (700, "?")]), false);
    assert_same(&functions(&[(500, "%a = \"t.op\"() : () -> i1")]), false);
}

#[test]
fn ops_inside_a_module_are_read_in_pieces_too() {
    let text = functions(&[])
        .replacen("\"t.func\"", "module {\n\"t.func\"", 1)
        .replace("#late =", "}\n#late =");
    assert_same(&text, true);
}

#[test]
fn a_large_constant_is_streamed_whole() {
    let digits = "0A1BFF".repeat(40_000);
    let dense = format!("dense<\"0x{digits}\"> : tensor<120000xi8>");
    let op = format!(
        "  \"t.op\"() {{a = {dense}, b = [{dense}], c = dense_resource<r> : tensor<1xi8>}} : () -> ()\n"
    );
    let resources = format!(
        "\n{{-#\n  dialect_resources: {{\n    builtin: {{\n      r: \"0x01000000{digits}\"\n    }}\n  }}\n#-}}\n"
    );
    let text = format!(
        "module {{\n{}{}}}\n{resources}",
        "  \"t.op\"() : () -> ()\n".repeat(25_000),
        op.repeat(2)
    );
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    assert!(ir.parse(&text.replace("FF", "fF")).unwrap().print(&ir) == text);
}

#[test]
fn the_ops_of_a_long_body_are_named_as_those_of_a_short_one() {
    let function = |number: usize| {
        format!(
            "  \"t.func\"() ({{\n  ^bb0(%arg0: i1):\n    %2:2 = \"t.op\"(%0, %arg0) {{n = {number} : i64}} : (i1, i1) -> (i1, i1)\n    \
             \"t.br\"(%2#1, %1)[^bb1] : (i1, i1) -> ()\n  ^bb1:  // pred: ^bb0\n    \"t.if\"() ({{\n      \
             %3 = \"t.op\"() {{m = #map}} : () -> i1\n    }}) : () -> ()\n  }}) : () -> ()\n"
        )
    };
    for (count, threads) in [(3, false), (5000, false), (5000, true)] {
        let functions = String::from_iter((0..count).map(|number| function(number % 9)));
        let [first, last] = [0, 1].map(|name| format!("  %{name} = \"t.op\"() : () -> i1\n"));
        let text = format!("#map = affine_map<() -> ()>\nmodule {{\n{first}{functions}{last}}}\n");
        let mut ctx = Context::new();
        ctx.allow_unregistered_dialects(true).enable_threading(threads);
        let mut ir = Ir::new(&ctx);
        assert!(ir.parse(&text).unwrap().print(&ir) == text, "{count} {threads}");
    }
}

#[test]
fn an_op_outside_a_long_module_does_not_matter_to_its_text() {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let function = "\"t.func\"() ({\n^bb0(%a: memref<1xi8, affine_map<(i) -> (1)>>):\n\
                    \"t.use\"(%a) : (memref<1xi8, affine_map<(i) -> (1)>>) -> ()\n}) : () -> ()\n";
    let module = ir.parse(&function.repeat(3000)).unwrap();
    let first = module.regions(&ir)[0].ops(&ir).next().unwrap();
    let user = first.regions(&ir)[0].ops(&ir).next().unwrap();
    user.detach(&mut ir);
    first.erase(&mut ir);
    assert_eq!(module.print(&ir).matches("t.use").count(), 2999);
}

#[test]
fn aliases_of_a_long_module_are_numbered_in_the_order_of_its_text() {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let op = |size| format!("\"t.op\"() {{m = affine_map<() -> ({size})>}} : () -> ()\n");
    let inside = |size| format!("module {{\nmodule {{\n{}}}\n}}\n", op(size));
    let plain = "module {\n\"t.op\"() : () -> ()\n}\n".repeat(4000);
    let module = ir.parse(&[inside(1), op(2), inside(0)].join(&plain)).unwrap();
    let body = module.regions(&ir)[0].entry(&ir).unwrap();
    let (first, last) = (body.first_op(&ir).unwrap(), body.last_op(&ir).unwrap());
    last.move_to(&mut ir, ods_runtime::InsertPoint::Before(first));
    let aliases = "#map = affine_map<() -> (0)>\n#map1 = affine_map<() -> (1)>\n#map2 = affine_map<() -> (2)>\n";
    assert!(module.print(&ir).starts_with(aliases));
}

#[test]
fn a_symbol_is_defined_twice_only_within_one_table() {
    let symbol =
        |number| format!("module @s{number} {{\nmodule @s{number} {{}}\nmodule @inner {{}}\n}}\n");
    let text = String::from_iter((0..8000).map(symbol));
    for threads in [false, true] {
        let mut ctx = Context::new();
        ctx.enable_threading(threads);
        assert!(Ir::new(&ctx).parse(&text).is_ok());
        let error = Ir::new(&ctx).parse(&(text.clone() + &symbol(7))).unwrap_err().to_string();
        assert!(error.contains(":32001:1: error: the symbol 's7' is defined twice"), "{error}");
    }
}
