//! A crate that is neither the runtime nor the dialects declares one of everything, and extends `arith`.

use ods_dialects::arith;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "unit", types(Quantity), attrs(Scale), ops(Tag), depends(arith::ArithDialect), setup = attach)]
#[dialect(interfaces(VerifyDiscardableAttr))]
struct Units;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "unit.of", format = "`<` $number `,` $symbol `>`")]
struct Quantity {
    number: Type,
    symbol: String,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "unit.scale", format = "`<` struct(params) `>`")]
struct Scale {
    exponent: i32,
}

struct WholeBytes;

impl TypeConstraint for WholeBytes {
    fn summary() -> String {
        "an integer of whole bytes".into()
    }

    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.integer_width(ctx).is_some_and(|width| width % 8 == 0)
    }
}

struct KeepsNumberType;

impl OpTrait for KeepsNumberType {
    fn verify(op: OpId, ir: &Ir) -> Result {
        let number =
            op.results(ir)[0].ty(ir).get::<Quantity>(ir.ctx()).map(|quantity| quantity.number);
        ensure!(
            number == Some(op.operands(ir)[0].ty(ir)),
            op,
            ir,
            "must keep the type of its number"
        );
        Ok(())
    }
}

trait Cost {
    fn cost(&self, ir: &Ir) -> u32;
}

#[derive(Op)]
#[op(name = "unit.tag", traits(Pure, KeepsNumberType), interfaces(Cost))]
#[op(format = "$input `by` $scale attr-dict `:` type($input) `to` type($output)")]
struct Tag {
    #[operand(WholeBytes)]
    input: Value,
    #[attr(Scale)]
    scale: Scale,
    #[result(Quantity)]
    output: Value,
}

impl Cost for TagHandle {
    fn cost(&self, ir: &Ir) -> u32 {
        self.scale(ir).exponent.unsigned_abs()
    }
}

impl Cost for arith::AddIHandle {
    fn cost(&self, ir: &Ir) -> u32 {
        self.result(ir).ty(ir).bit_width(ir.ctx()).unwrap()
    }
}

impl Cost for Quantity {
    fn cost(&self, _: &Ir) -> u32 {
        1
    }
}

impl Cost for Scale {
    fn cost(&self, _: &Ir) -> u32 {
        2
    }
}

impl Cost for arith::ArithDialect {
    fn cost(&self, _: &Ir) -> u32 {
        3
    }
}

impl VerifyDiscardableAttr for Units {
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, value: Attribute) -> Result {
        ensure!(Scale::matches(ir.ctx(), value), op, ir, "must have a scale as its '{name}'");
        Ok(())
    }
}

fn attach(ctx: &mut Context) {
    attach_interface!(ctx, Cost for op arith::AddIHandle);
    attach_interface!(ctx, Cost for type Quantity);
    attach_interface!(ctx, Cost for attr Scale);
    attach_interface!(ctx, Cost for dialect arith::ArithDialect);
}

const TEXT: &str = r#"module {
  %c1_i16 = arith.constant 1 : i16
  %0 = arith.addi %c1_i16, %c1_i16 {unit.hint = #unit.scale<exponent = 1>} : i16
  %1 = unit.tag %0 by <exponent = -3> : i16 to <i16, "m">
}
"#;

#[test]
fn interfaces_are_found_on_own_and_foreign_things() {
    let mut ctx = Context::new();
    ctx.register::<Units>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(TEXT).unwrap();
    assert_eq!(module.print(&ir), TEXT);
    let (ops, cost): (Vec<OpId>, _) =
        (module.walk(&ir).skip(1).collect(), |found: Option<&dyn Cost>| Some(found?.cost(&ir)));
    assert_eq!(
        ops.iter().map(|op| cost(op.interface(&ir).as_deref())).collect::<Vec<_>>(),
        [None, Some(16), Some(3)]
    );
    assert_eq!(cost(ops[2].results(&ir)[0].ty(&ir).interface(&ctx)), Some(1));
    assert_eq!(cost(ops[2].attr(&ir, "scale").unwrap().interface(&ctx)), Some(2));
    assert_eq!(cost(ops[0].dialect_interface(&ir)), Some(3));
    assert!(ops[2].has_trait::<KeepsNumberType>(&ir) && !ops[1].has_trait::<KeepsNumberType>(&ir));
}

#[test]
fn the_constraint_the_trait_and_the_dialect_are_asked() {
    let mut ctx = Context::new();
    ctx.register::<Units>();
    let cases = [
        ("i16", "i12", "operand 'input' must be an integer of whole bytes, but is 'i12'"),
        ("<i16", "<i32", "must keep the type of its number"),
        ("#unit.scale<exponent = 1>", "1", "must have a scale as its 'unit.hint'"),
    ];
    for (old, new, message) in cases {
        let error = Ir::new(&ctx).parse(&TEXT.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
