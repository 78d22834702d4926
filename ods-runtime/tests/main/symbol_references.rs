//! A symbol is referred to from wherever its name can stand.

use insta::assert_snapshot;
use ods_runtime::pass::PassRegistry;
use ods_runtime::prelude::*;

use crate::toy;

#[derive(Dialect)]
#[dialect(name = "held", types(Parameters, Carried))]
struct Held;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "held.parameters", format = "`<` $inner `>`")]
struct Parameters {
    inner: Attribute,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "held.carried", format = "`` $text")]
struct Carried {
    text: Verbatim,
}

fn after(pass: &str, text: &str) -> String {
    let mut ctx = toy::context();
    ctx.register::<Held>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).unwrap();
    let pipeline = PassRegistry::new().pipeline(&format!("builtin.module({pass})")).unwrap();
    pipeline.run(&mut ir, module).unwrap();
    module.print(&ir)
}

#[test]
fn a_reference_at_any_depth_keeps_its_symbol() {
    let long = format!("!held.carried<{}, @kept>", "x".repeat(100_000));
    let types = [
        &*long,
        "tensor<4xf32, @kept>",
        "tuple<i8, (tensor<1xi8, [{a = tensor<2xi8, @kept>}]>) -> ()>",
        "!held.parameters<[@kept]>",
        "!held.carried<a, @kept>",
        "!x.y<[@other, @kept]>",
        r#"!x.y<"a@", @"\6Bept">"#,
        "tensor<1xi8, #x.y<@kept::@inner>>",
    ];
    let places = [
        "toy.func @f(%a: TYPE) { return }",
        "toy.func @f() { jump ^end ^dead(%a: TYPE): return ^end: return }",
        r#"%0 = "x.op"() : () -> (TYPE)"#,
        r#""x.op"() ({ ^entry(%a: TYPE): }) : () -> ()"#,
        r#""x.op"() {a = [TYPE]} : () -> ()"#,
        r#""x.op"() <{a = "typed" : tuple<TYPE>}> : () -> ()"#,
        r#"toy.mark loc(callsite("a" at fused<TYPE>["b"]))"#,
        r#"toy.func @f(%a: i8 loc(fused<TYPE>["b"])) { return }"#,
    ];
    for (ty, place) in types.iter().flat_map(|ty| places.map(|place| (ty, place))) {
        let user = place.replace("TYPE", ty);
        let text = format!(
            "toy.func private @kept() {{ return }} toy.func private @gone() {{ return }} {user}"
        );
        for pass in ["symbol-dce", "inline{default-pipeline=''}"] {
            let text = after(pass, &text);
            assert!(text.contains("private @kept") && !text.contains("@gone"), "{pass}: {user}");
        }
    }
}

#[test]
fn a_body_with_a_reference_in_a_type_stays_in_its_table() {
    let text = "module @m {
            toy.func private @g()
            toy.func @f() { %0 = load %1 = cast %0 : i64 to tensor<1xi8, @g> return }
        }
        toy.func @main() { call @m::@f() : () -> () return }";
    assert_snapshot!(after("inline{default-pipeline=''}", text), @"
    module {
      module @m {
        toy.func private @g()
        toy.func @f() {
          %0 = load
          %1 = cast %0 : i64 to tensor<1xi8, @g>
          return
        }
      }
      toy.func @main() {
        call @m::@f() : () -> ()
        return
      }
    }
    ");
}

#[test]
fn an_op_lists_the_references_in_its_types() {
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(r#"%0 = "x.op"() {a = @a} : () -> tuple<!x.y<@b::@"c d">>"#).unwrap();
    let mut found = Vec::new();
    let op = toy::find(&ir, module, "x.op");
    op.for_each_symbol_reference(&ir, |reference| found.push(reference.display(&ctx).to_string()));
    assert_eq!(found, ["@a", r#"@b::@"c d""#]);
}
