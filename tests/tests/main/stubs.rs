//! Ops whose formats wait for functions that are not written yet.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "d", ops(Ready, Waiting))]
struct Demo;

struct Percent;

impl Percent {
    fn parse(parser: &mut OpParser) -> Result<i64> {
        parser.integer()
    }

    fn print(printer: &mut OpPrinter, amount: i64) {
        printer.integer(amount);
    }
}

struct Types;

impl Types {
    const UNWRITTEN: bool = true;

    fn infer(_: WaitingHandle, _: &Ir) -> Result<Vec<Type>> {
        Err(Error::message("not written yet"))
    }

    fn apply(_: &Context, _: Type) -> Option<Type> {
        None
    }
}

define_ops! {
    op Ready("d.ready") {
        attributes(amount: I64Attr);
        format = "custom<Percent>($amount) attr-dict";
        stubs(Percent);
    }
    op Waiting("d.waiting"): TypesMatchWith(first, second, Types::apply) + AllTypesMatch(first, third) {
        attributes(amount: I64Attr);
        operands(first, second, third);
        results(result);
        format = "custom<Percent>($amount) $first `,` $second `,` $third attr-dict `:` type($first)";
        infer = Types::infer;
        stubs(Percent, Types);
    }
}

fn reprint(text: &str) -> String {
    let mut ctx = Context::new();
    ctx.register::<Demo>();
    let (mut ir, text) =
        (Ir::new(&ctx), format!("%x:2 = unrealized_conversion_cast to i1, i8\n{text}"));
    ir.parse(&text)
        .map_or_else(|error| error.diagnostic().message.clone(), |module| module.print(&ir))
}

#[test]
fn only_an_op_with_an_unwritten_stub_is_in_generic_form() {
    assert!(reprint(r#""d.ready"() <{amount = 4}> : () -> ()"#).contains("d.ready 4"));
    let generic = r#""d.waiting"(%0#0, %0#1, %0#0) <{amount = 4 : i64}> : (i1, i8, i1) -> f32"#;
    assert!(reprint(&generic.replace("%0", "%x")).contains(generic));
    assert!(
        reprint("d.waiting 4 %x#0, %x#1, %x#0 : i1")
            .contains("needs `Types`, which is not written yet")
    );
}

#[test]
fn what_is_known_of_it_is_still_verified() {
    let wrong = r#""d.waiting"(%x#0, %x#1, %x#1) <{amount = 4}> : (i1, i8, i8) -> f32"#;
    assert!(reprint(wrong).contains("must have one type for 'first' and 'third'"));
    ods_runtime::testing::round_trip_strict::<Demo>();
}
