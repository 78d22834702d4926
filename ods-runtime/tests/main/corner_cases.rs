//! Declarations that are legal but unusual.

use insta::assert_snapshot;
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

#[derive(Dialect)]
#[dialect(name = "c", ops(Positive, Tuned, Bare, Faulty))]
struct Corners;

define_ops! {
    op Positive("c.positive") { attributes(x: ConfinedAttr<I64Attr, IntPositive> = 0); format = "attr-dict"; }
    op Tuned("c.tuned") {
        properties(seed: I64Prop, level: OptionalProp<I32Prop>, quick: UnitProp);
        format = "$seed prop-dict attr-dict";
    }
    op Bare("c.bare"): Symbol + NoTerminator {
        attributes(sym_name: SymbolNameAttr, function_type: TypeAttr);
        regions(body);
        parse = FunctionSyntax::parse;
        print = FunctionSyntax::print;
        can_print = FunctionSyntax::can_print;
    }
    op Faulty("c.faulty") { attributes(error: UnitAttr); format = "attr-dict"; verify = verify_faulty; }
}

fn verify_faulty(op: FaultyHandle, ir: &Ir) -> Result {
    ensure!(!op.error(ir), op, ir, "has an error");
    Ok(())
}

fn reprint(text: &str) -> String {
    let mut ctx = Context::new();
    ctx.register::<Corners>();
    let mut ir = Ir::new(&ctx);
    ir.parse(text).map_or_else(|error| error.to_string(), |module| module.print(&ir))
}

#[test]
fn a_default_must_meet_its_constraint() {
    assert!(reprint("c.positive {x = 1}").starts_with("module"));
    assert!(reprint("c.positive {x = 0}").contains("error"));
    assert!(reprint("c.positive").contains("error"));
}

#[test]
fn a_property_that_is_absent_by_nature_is_left_out() {
    assert_eq!(reprint("c.tuned 1").lines().nth(1), Some("  c.tuned 1 "));
    assert_snapshot!(reprint("c.tuned 1 <{level = [2 : i32]}>"), @"
    module {
      c.tuned 1 <{level = [2 : i32]}>
    }
    ");
}

#[test]
fn function_syntax_hides_nothing_of_an_op_without_the_interface() {
    assert_snapshot!(reprint("c.bare @f(%x: i8) { c.faulty }"), @"
    module {
      c.bare @f(%arg0: i8) {
        c.faulty
      }
    }
    ");
    for (ty, body) in [("i32", ""), ("() -> ()", "^bb0(%x: i8):")] {
        let text = format!(
            r#""c.bare"() <{{sym_name = "f", function_type = {ty}}}> ({{{body}}}) : () -> ()"#
        );
        assert!(reprint(&text).contains(r#""c.bare"() <{"#), "{}", reprint(&text));
    }
}

#[test]
fn ensure_serves_an_op_with_a_field_named_error() {
    assert!(reprint("c.faulty {error}").contains("'c.faulty' op has an error"));
}

#[test]
#[allow(deprecated, reason = "the type is left out of its dialect on purpose")]
fn the_round_trip_test_reads_the_generic_form_too() {
    #[derive(Dialect)]
    #[dialect(name = "forgetful", ops(Make))]
    struct Forgetful;

    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "forgetful.unlisted")]
    struct Unlisted;

    define_ops! {
        op Make("forgetful.make") { results(made: Unlisted); format = "attr-dict"; }
    }

    let failure = RoundTrip::new::<Forgetful>().run().unwrap_err();
    assert!(failure.read.contains("has no type `unlisted`"), "{failure}");
}
