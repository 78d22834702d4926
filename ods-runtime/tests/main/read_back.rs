//! What is accepted reads back once it is printed, also at the limits.

use ods_runtime::prelude::*;
use ods_runtime::{PrintOptions, limits};

/// Whether `text` is accepted. If it is, each of its printed forms must be too; if not, the error must name a limit.
fn reads_back(text: &str) -> bool {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let module = match ir.parse(text) {
        Ok(module) => module,
        Err(error) => {
            assert!(error.to_string().contains("limit"), "{error}");
            return false;
        }
    };
    let printed = |ir: &Ir, module: OpId| {
        let options = PrintOptions::new().locations(true);
        [options, options.generic(true).local_scope(true)]
            .map(|options| module.print_with(ir, options))
    };
    let forms = printed(&ir, module);
    for form in &forms {
        let again = ir.parse(form).unwrap();
        assert!(printed(&ir, again) == forms);
    }
    true
}

fn holding(attribute: &str) -> String {
    format!("\"x.y\"() {{a = {attribute}}} : () -> ()")
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn affine_expressions_gain_parentheses_and_lose_them() {
    let map = |expr: &str| holding(&format!("affine_map<(d0)[s0] -> ({expr})>"));
    let limit = limits::AFFINE_DEPTH as usize;
    assert!(reads_back(&map(&format!("d0{}", " mod s0".repeat(limit - 1)))));
    assert!(!reads_back(&map(&format!("-(d0{})", " mod s0".repeat(limit - 1)))));
    assert!(!reads_back(&map(&nested("(", "d0", ")", 3 * limit))));
    // A balanced sum nests little as it is written, but prints as one chain, which nests past the limit.
    let mut terms: Vec<String> = (2..limit + 10).map(|by| format!("d0 floordiv {by}")).collect();
    while terms.len() > 1 {
        terms = terms.chunks(2).map(|pair| format!("({})", pair.join(" + "))).collect();
    }
    assert!(!reads_back(&map(&terms[0])));
}

#[test]
fn the_implied_module_is_no_level_of_regions() {
    let regions = |depth| nested("\"x.y\"() ({", "", "}) : () -> ()", depth);
    assert!(reads_back(&regions(limits::REGION_DEPTH)));
    assert!(!reads_back(&regions(limits::REGION_DEPTH + 1)));
}

#[test]
fn what_prints_through_an_alias_may_be_deep_inside() {
    let limit = limits::NESTING as usize;
    let shapes: [&dyn Fn(usize) -> String; 3] = [
        &|depth| holding(&nested("[", "distinct[0]<1>", "]", depth - 1)),
        &|depth| holding(&format!("loc({})", nested("\"n\"(", "\"f\":1:1", ")", depth - 2))),
        &|depth| holding(&format!("dense<\"0x0102\"> : tensor<{}2xi8>", "1x".repeat(depth - 1))),
    ];
    for shape in shapes {
        let accepted: Vec<bool> =
            (limit..limit + 12).map(|depth| reads_back(&shape(depth))).collect();
        assert!(accepted[0] && !accepted[11], "{accepted:?}");
    }
}

#[test]
fn odd_names_and_wide_constants() {
    let widest = format!("0x8{} : i65536", "0".repeat(16_383));
    for attribute in ["@\"\"", "#far<a<1> b<2>>", "#far<a<\">\"> : b<(1) -> 2>>", &widest] {
        assert!(reads_back(&holding(attribute)));
    }
}
