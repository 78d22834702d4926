//! Which result types `build` asks for.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "b", ops(Shown, Generic, Mixed), types(Ticket))]
struct Builders;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "b.ticket")]
struct Ticket;

define_ops! {
    op Shown("b.shown") { results(flag: I1); format = "attr-dict `:` type($flag)"; }
    op Generic("b.generic") { results(size: Index); }
    op Mixed("b.mixed") {
        results(#[buildable] ticket: Ticket, any: AnyFloat, more: Variadic<I32>, last: F64);
        format = "attr-dict `:` type(results)";
    }
}

#[test]
fn a_type_that_its_constraint_fixes_is_not_asked_for() -> Result {
    let mut ctx = Context::new();
    ctx.register::<Builders>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("module {}")?;
    let block = module.regions(&ir)[0].blocks(&ir).next().unwrap();
    let builder = &mut Builder::at_end(&mut ir, block);
    Shown::build(builder);
    Generic::build(builder);
    Mixed::build(builder, Type::F32, &[Type::I32]);
    module.verify(&ir)?;
    let text = module.print(&ir);
    for types in ["b.shown : i1", "() -> index", "b.mixed : !b.ticket, f32, i32, f64"] {
        assert!(text.contains(types), "{text}");
    }
    Ok(())
}

#[test]
fn the_constraints_that_the_macros_know_by_name_are_buildable() {
    macro_rules! buildable {
        ($($name:ident)*) => { [$($name::BUILD.map_or("", |_| stringify!($name))),*] };
    }
    let names = buildable!(NoneType Index I1 I8 I16 I32 I64 I128 SI1 SI8 SI16 SI32 SI64 UI1 UI8 UI16 UI32 UI64
    F16 BF16 TF32 F32 F64 F80 F128 F8E5M2 F8E4M3 F8E3M4 F8E4M3FN F8E5M2FNUZ F8E4M3FNUZ F8E4M3B11FNUZ F8E8M0FNU
    F6E2M3FN F6E3M2FN F4E2M1FN);
    assert_eq!(names, ods_codegen::model::BUILDABLE_TYPES);
}
