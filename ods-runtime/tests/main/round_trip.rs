//! The round-trip test finds faults, and makes them small.

use ods_runtime::prelude::*;
use ods_runtime::testing::{RoundTrip, round_trip};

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
    round_trip::<ods_runtime::builtin::BuiltinDialect>();
}
