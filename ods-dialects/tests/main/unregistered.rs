//! A check that would need to know something unregistered passes, and the others still refuse.

use ods_runtime::prelude::*;

fn verify(text: &str) -> Result {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true));
    let mut ir = Ir::new(&ctx);
    let printed = ir.parse(text)?.print(&ir);
    assert_eq!(ir.parse(&printed).unwrap().print(&ir), printed);
    Ok(())
}

fn inside(body: &str) -> String {
    let arguments =
        "%m: memref<4xf32>, %l: memref<4xf32, #far.layout, 1>, %t: tensor<4xf32>, %i: index";
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}")
}

#[test]
fn unregistered_ops_may_be_tables_symbols_and_scopes() {
    for text in [
        r#""far.unit"() ({ func.func private @g()  func.func @f() { call @g() : () -> ()  return } }) : () -> ()"#,
        r#"func.func private @g()  "far.loop"() ({ func.call @g() : () -> () }) : () -> ()"#,
        r#""far.global"() {sym_name = "g"} : () -> ()  %0 = memref.get_global @g : memref<f32>"#,
        r#""far.kernel"() ({ %0 = memref.alloca() : memref<f32> }) : () -> ()"#,
        r#"memref.global @g : memref<2xi8> = #far.elements<1>"#,
    ] {
        verify(text).unwrap();
    }
    // An op with two regions cannot be a symbol table, so the callee is known to be missing.
    assert!(verify(r#""far.if"() ({ func.call @g() : () -> () }, {}) : () -> ()"#).is_err());
}

#[test]
fn unregistered_types_and_attributes_may_be_anything_that_a_dialect_can_add() {
    for body in [
        "%0 = ub.poison : tuple<vector<2x!far.t>, memref<2x!far.t>, complex<!far.t>, memref<*xf32, #far.space>>",
        "%0 = memref.alloc()[%i] : memref<4xf32, #far.layout>",
        "%0 = memref.subview %m[1][2][1] : memref<4xf32> to memref<2xf32, #far.layout>",
        "%0 = memref.cast %l : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>",
        "%0 = memref.transpose %l (d0) -> (d0) : memref<4xf32, #far.layout, 1> to memref<4xf32, 1>",
        "%0 = memref.expand_shape %l [[0, 1]] output_shape [2, 2]
            : memref<4xf32, #far.layout, 1> into memref<2x2xf32, 1>",
        "%0 = arith.constant #far.elements<1> : tensor<2xi8>",
        "scf.forall (%a) in (4) {} {mapping = [#far.thread<x>, #far.mask<3>]}",
        r#""far.combine"() ({ tensor.parallel_insert_slice %t into %t[0][4][1]
            : tensor<4xf32> into tensor<4xf32> }) : () -> ()"#,
        r#"%0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
           ^bb0(%x: f32): %y = "far.add"(%x) : (f32) -> f32  memref.atomic_yield %y : f32 }"#,
    ] {
        verify(&inside(body)).unwrap();
    }
    for body in [
        "%0 = memref.subview %m[1][2][1] : memref<4xf32> to memref<3xf32, #far.layout>",
        "%0 = memref.cast %l : memref<4xf32, #far.layout, 1> to memref<4xf32, 2>",
        "scf.forall (%a, %b) in (4, 4) {} {mapping = [#far.thread<x>]}",
    ] {
        assert!(verify(&inside(body)).is_err(), "{body}");
    }
}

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
