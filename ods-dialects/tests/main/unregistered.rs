//! A check that would need to know something unregistered passes, and the others still refuse.

use ods_runtime::prelude::*;

#[test]
fn a_function_at_the_limit_of_nesting_reads_back_in_generic_form() {
    let depth = ods_runtime::limits::NESTING as usize;
    let deep = format!("{}i1{}", "tuple<".repeat(depth), ">".repeat(depth));
    let mut ctx = Context::new();
    ods_dialects::register_all(&mut ctx);
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&format!("func.func private @f({deep} {{x.y = {deep}}})")).unwrap();
    let generic = module.print_with(&ir, ods_runtime::PrintOptions::new().generic(true));
    assert!(ir.parse(&generic).unwrap().print(&ir) == module.print(&ir));
}

#[test]
fn what_a_large_dialect_lacks_is_carried_only_among_unregistered_ones() {
    let text = r#""vector.novel"() {kind = #vector.novel<1>} : () -> ()"#;
    assert_eq!(crate::body("", text, "").unwrap(), text);
    let mut ctx = ods_runtime::Context::new();
    ods_dialects::register_all(&mut ctx);
    for text in [r#""vector.novel"() : () -> ()"#, "module attributes {a.b = #vector.novel<1>} {}"]
    {
        assert!(ods_runtime::Ir::new(&ctx).parse(text).is_err());
    }
}
