//! The hooks of types and attributes may be closures without annotations.

use insta::assert_snapshot;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "c", types(Holder), attrs(Held))]
struct Closures;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "c.ty", parse = |parser| Holder::read(parser), print = |this, printer| this.write(printer))]
#[ty(verify = |this, _| this.check())]
struct Holder(Type);

impl Holder {
    fn read(parser: &mut Parser) -> Result<Self> {
        parser.expect(Token::Less)?;
        let inner = <Type as ods_runtime::Parameter>::parse(parser)?;
        parser.expect(Token::Greater).map(|()| Self(inner))
    }

    fn write(&self, printer: &mut Printer) {
        printer.text("<");
        ods_runtime::Parameter::print(&self.0, printer);
        printer.text(">");
    }

    fn check(&self) -> Result {
        if self.0 == Type::I32 { Ok(()) } else { Err(Error::message("holds only i32")) }
    }
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "c.attr", parse = |parser, _| Ok(Self(Holder::read(parser)?.0)))]
#[attr(print = |this, printer| Holder(this.0).write(printer), verify = |this, _| Holder(this.0).check())]
#[attr(alias = |this, ctx| Some(format!("of_{}_", this.0.display(ctx))))]
struct Held(Type);

#[test]
fn closures_read_write_verify_and_name() {
    let mut ctx = Context::new();
    ctx.register::<Closures>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("module attributes {c.a = #c.attr<i32>, c.t = !c.ty<i32>} {}").unwrap();
    let text = module.print(&ir);
    assert_snapshot!(text, @"
    #of_i32_ = #c.attr<i32>
    module attributes {c.a = #of_i32_, c.t = !c.ty<i32>} {
    }
    ");
    assert!(Type::parse(&ctx, "!c.ty<f32>").is_err());
    assert!(Attribute::parse(&ctx, "#c.attr<f32>").is_err());
}
