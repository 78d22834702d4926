//! The round-trip test finds faults, and makes them small.

use ods_runtime::prelude::*;
use ods_runtime::testing::{RoundTrip, round_trip_strict};

#[derive(Dialect)]
#[dialect(name = "bad", ops(Forgetful))]
struct Bad;

#[derive(Dialect)]
#[dialect(name = "picky", ops(Rare, Sized), types(Pair))]
struct Picky;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "picky.pair", format = "`<` $first `and` $count `>`")]
struct Pair {
    first: Type,
    count: u8,
}

define_ops! {
    op Forgetful("bad.forgetful") {
        operands(values: Variadic<I32>);
        format = "`(` custom<AtMostOne>($values) `)` attr-dict";
    }
    op Rare("picky.rare") {
        attributes(key: I64Attr);
        format = "$key attr-dict";
        verify = |op, ir| if op.key(ir) == 12345 { Ok(()) } else { Err(op.error(ir, "has the wrong key")) };
    }
    op Sized("picky.sized") {
        results(pair: Pair);
        format = "type($pair) attr-dict";
    }
}

struct AtMostOne;

impl AtMostOne {
    fn parse(parser: &mut OpParser) -> Result<Vec<Operand>> {
        parser.operands()
    }

    fn print(printer: &mut OpPrinter, values: &[Value]) {
        printer.values(&values[..values.len().min(1)]);
    }
}

#[test]
fn a_lossy_directive_is_caught_in_its_smallest_instance() {
    let failure = RoundTrip::new::<Bad>().run().unwrap_err();
    assert_eq!(failure.op, "bad.forgetful");
    assert!(
        failure.generic.ends_with("\"bad.forgetful\"(%0, %1) : (i32, i32) -> ()\n}) : () -> ()\n"),
        "{failure}"
    );
}

#[test]
fn declared_types_are_discovered_and_examples_cover_the_rest() {
    assert_eq!(RoundTrip::new::<Picky>().run().unwrap(), ["picky.rare"]);
    assert!(RoundTrip::new::<Picky>().example("picky.rare 12345").run().unwrap().is_empty());
}

#[test]
fn the_builtin_dialect_reads_back() {
    round_trip_strict::<ods_runtime::builtin::BuiltinDialect>();
}

/// Writes every number as zero, so that the text alone looks stable.
struct Zeroed;

impl Zeroed {
    fn parse(parser: &mut Parser) -> Result<i64> {
        parser.integer()
    }

    fn print(printer: &mut Printer, _: &i64) {
        printer.integer(0);
    }
}

#[test]
fn an_attribute_that_loses_a_parameter_is_caught() {
    #[derive(Dialect)]
    #[dialect(name = "hall", attrs(Seat))]
    struct Hall;

    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "hall.seat", format = "`<` custom<Zeroed>($row) `>`")]
    struct Seat {
        row: i64,
    }

    let failure = RoundTrip::new::<Hall>().run().unwrap_err();
    assert_eq!(
        (failure.op, &*failure.printed, &*failure.read),
        ("hall.seat", "#hall.seat<0>\n", "Seat { row: 0 }\n")
    );
    assert!(
        failure
            .to_string()
            .starts_with("a value of 'hall.seat' does not read back. This value:\nSeat { row: ")
    );
}

#[test]
fn what_is_optional_in_a_type_is_tried_too() {
    #[derive(Dialect)]
    #[dialect(name = "hall", types(Stand))]
    struct Hall;

    #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Wing {
        East,
        West,
    }

    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(
        name = "hall.stand",
        format = "`<` `[` $rows `]` ($wing^)? (`beyond` `gate` custom<Zeroed>($gate)^)? `>`"
    )]
    #[ty(verify = |stand, _| if stand.rows.len() > 1 { Ok(()) } else { Err(Error::message("too few rows")) })]
    struct Stand {
        rows: Vec<u8>,
        wing: Option<Wing>,
        #[param(default = 0)]
        gate: i64,
    }

    for seed in 0..5 {
        let failure = RoundTrip::new::<Hall>().seed(seed).run().unwrap_err();
        assert!(
            failure.op == "hall.stand" && failure.printed.contains("beyond gate 0"),
            "{failure}"
        );
    }
}

#[test]
fn the_strict_form_fails_on_what_it_could_not_test() {
    #[derive(Dialect)]
    #[dialect(name = "picky", ops(Open), attrs(Code))]
    struct Locked;

    define_ops! {
        op Open("picky.open") {
            attributes(code: Code);
            format = "$code attr-dict";
        }
    }

    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "picky.code", format = "`<` $value `>`")]
    #[attr(verify = |code, _| if code.0 == 54321 { Ok(()) } else { Err(Error::message("wrong")) })]
    struct Code(u32);

    assert_eq!(RoundTrip::new::<Locked>().run().unwrap(), ["picky.open"]);
    let panic = std::panic::catch_unwind(|| round_trip_strict::<Locked>()).unwrap_err();
    insta::assert_snapshot!(panic.downcast_ref::<String>().unwrap(), @"
    no valid random instance was found of:
      #picky.code
      picky.open, mostly because: 'picky.open' op needs the attribute 'code'
    help: give an instance of each, as in `RoundTrip::new::<MyDialect>().example(text).run_strict()`
    ");
    RoundTrip::new::<Locked>()
        .example("module attributes {other.note = [#picky.code<54321>]} {}")
        .run_strict();
}

#[test]
fn a_waived_attribute_is_skipped_and_its_sound_values_are_used() {
    #[derive(Dialect)]
    #[dialect(name = "hall", ops(Book), attrs(Seat))]
    struct Hall;

    #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "hall.seat", format = "`<` custom<Zeroed>($row) `>`", allow(round_trip))]
    struct Seat {
        row: i64,
    }

    define_ops! {
        op Book("hall.book") {
            attributes(seat: Seat);
            properties(paid: UnitProp);
            format = "$seat (`paid` $paid^)? attr-dict";
        }
    }

    RoundTrip::new::<Hall>()
        .example(r#""hall.book"() <{seat = #hall.seat<0>, paid = true}> : () -> ()"#)
        .run_strict();
    round_trip_strict::<Hall>();
}

#[test]
fn the_values_of_another_dialect_are_sought_only_for_a_constraint_that_needs_them() {
    use std::sync::atomic::{AtomicBool, Ordering};

    static IS_SOUGHT: AtomicBool = AtomicBool::new(false);

    struct Noted;

    impl Noted {
        fn parse(parser: &mut Parser) -> Result<i64> {
            IS_SOUGHT.store(true, Ordering::Relaxed);
            parser.integer()
        }

        fn print(printer: &mut Printer, size: &i64) {
            printer.integer(*size);
        }
    }

    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "shop.crate", format = "`<` custom<Noted>($size) `>`")]
    struct Crate {
        size: i64,
    }

    #[derive(Dialect)]
    #[dialect(name = "shop", types(Crate))]
    struct Shop;

    define_ops! {
        /// Takes anything.
        op Look("visitor.look") {
            operands(thing: AnyType);
        }

        /// Only its verifier says what it takes.
        op Inspect("warden.inspect") {
            operands(thing: AnyType);
            verify = |op, ir| {
                ensure!(op.thing(ir).ty(ir).is::<Crate>(ir.ctx()), op, ir, "needs a crate");
                Ok(())
            };
        }

        /// Takes only what another dialect declares.
        op Buy("customer.buy") {
            operands(thing: Crate);
        }
    }

    #[derive(Dialect)]
    #[dialect(name = "visitor", ops(Look), depends(Shop))]
    struct Visitor;

    #[derive(Dialect)]
    #[dialect(name = "customer", ops(Buy), depends(Shop))]
    struct Customer;

    #[derive(Dialect)]
    #[dialect(name = "warden", ops(Inspect), depends(Shop))]
    struct Warden;

    round_trip_strict::<Visitor>();
    assert!(!IS_SOUGHT.load(Ordering::Relaxed));
    round_trip_strict::<Customer>();
    assert!(IS_SOUGHT.load(Ordering::Relaxed));
    round_trip_strict::<Warden>();
}
