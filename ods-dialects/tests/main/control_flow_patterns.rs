//! What the patterns of `scf` and `cf` make of each kind of op.

#[test]
fn an_op_that_returns_is_not_moved_to_another_region() {
    use ods_runtime::pass::{Pass, PassRegistry};
    use ods_runtime::prelude::*;

    #[derive(Dialect)]
    #[dialect(name = "own", ops(Leave))]
    struct Own;
    define_ops! { op Leave("own.leave"): Terminator + ReturnLike {} }

    let mut ctx = crate::context();
    ctx.register::<Own>();
    let mut ir = Ir::new(&ctx);
    let text = r#"func.func @f() { scf.execute_region { "own.leave"() : () -> () }  return }"#;
    let module = ir.parse(text).unwrap();
    let canonicalize = PassRegistry::new().pipeline("builtin.module(canonicalize)").unwrap();
    canonicalize.run(&mut ir, module).unwrap();
    assert!(module.print(&ir).contains("scf.execute_region"));
    let refusal = ods_dialects::scf::ConvertToCf::default().run(&mut ir, module).unwrap_err();
    let reason = &refusal.diagnostic().notes[0].message;
    assert!(reason.contains("'own.leave' leaves it"), "{reason}");
}
