//! Ops of one `define_ops!` that share their parser and printer, and still differ in all else.

use std::collections::HashSet;

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "share", ops(First, Same, Wider, Careless, Fussy))]
struct Share;

define_ops! {
    class Pair<T> {
        operands(lhs: T, rhs: T);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
    }

    #[cfg(any())]
    op Absent("share.absent"): Pair<I32> + Commutative;
    op First("share.first"): Pair<I32> + Commutative;
    op Same("share.same"): Pair<I32> + Commutative;
    op Wider("share.wider"): Pair<I64> + Commutative;
    op Careless("share.careless"): Pair<I32>;
    op Fussy("share.fussy"): Pair<I32> + Commutative {
        verify = |op, ir| {
            ensure!(op.lhs(ir) != op.rhs(ir), op, ir, "needs two values");
            Ok(())
        };
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register::<Share>();
    ctx
}

/// The op `name`, with one value of the type `ty` as both operands.
fn parse(ir: &mut Ir, name: &str, ty: &str) -> Result<OpId> {
    let line = format!("share.{name} %0, %0 : {ty}, {ty}");
    let text = format!("%0 = builtin.unrealized_conversion_cast to {ty}\n{line}");
    let module = ir.parse(text.as_str())?;
    module.verify(ir)?;
    assert!(module.print(ir).contains(&line));
    Ok(module.regions(ir)[0].entry(ir).unwrap().last_op(ir).unwrap())
}

#[test]
fn each_keeps_its_own_constraints_traits_and_hooks() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let mut commutes =
        |name, ty| Some(parse(&mut ir, name, ty).ok()?.has_trait::<Commutative>(&ir));
    let names = ["first", "same", "wider", "careless", "fussy"];
    assert_eq!(
        names.map(|name| commutes(name, "i32")),
        [Some(true), Some(true), None, Some(false), None]
    );
    assert_eq!(names.map(|name| commutes(name, "i64")), [None, None, Some(true), None, None]);
}

#[test]
fn a_handle_is_compared_hashed_and_shown_as_its_op() -> Result {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let ops = [parse(&mut ir, "same", "i32")?, parse(&mut ir, "same", "i32")?];
    let [one, other] = ops.map(|op| op.cast::<SameHandle>(&ir).unwrap());
    assert!(ops[0].cast::<FirstHandle>(&ir).is_none());
    assert_eq!(HashSet::from([one, other, one]).len(), 2);
    assert_eq!(OpId::from(one), ops[0]);
    assert_eq!(format!("{one:?}"), format!("SameHandle({:?})", ops[0]));
    Ok(())
}
