//! Which result types `build` asks for.

use insta::assert_snapshot;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "b", ops(Shown, Silent, Mixed), types(Ticket))]
struct Builders;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "b.ticket")]
struct Ticket;

define_ops! {
    op Shown("b.shown") { results(#[buildable] flag: I1); format = "attr-dict `:` type($flag)"; }
    op Silent("b.silent") { results(size: Index); format = "attr-dict"; }
    op Mixed("b.mixed") {
        results(#[buildable] ticket: Ticket, any: AnyFloat, more: Variadic<I32>, #[buildable] last: F64);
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
    Silent::build(builder);
    Mixed::build(builder, Type::F32, &[Type::I32]);
    module.verify(&ir)?;
    assert_snapshot!(module.print(&ir), @"
    module {
      %0 = b.shown : i1
      %1 = b.silent
      %ticket, %any, %more, %last = b.mixed : !b.ticket, f32, i32, f64
    }
    ");
    Ok(())
}

#[test]
fn nothing_is_guessed_from_the_name_of_a_constraint() {
    #[derive(Dialect)]
    #[dialect(name = "own", ops(Make))]
    struct Own;
    type Index = AnyFloat;
    define_ops! {
        op Make("own.make") { results(result: Index); }
    }

    let mut ctx = Context::new();
    ctx.register::<Own>();
    let mut ir = Ir::new(&ctx);
    let op = Make::build(&mut Builder::new(&mut ir), Type::F32);
    assert_eq!(op.result(&ir).ty(&ir), Type::F32);
}
