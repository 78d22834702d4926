//! Round-trip warnings that depend on what a constraint or a directive declares. Only the ops named `Bad…` draw one.
#![deny(deprecated)]
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", ops(BadArray, FineNumber, BadEnum, FineEnum, BadName))]
#[dialect(ops(BadDirective, BadEmpty, FineSilent, FineLast))]
struct Demo;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rounding {
    Up,
    Down,
}

macro_rules! directive {
    ($name:ident $($starts:expr)?) => {
        struct $name;

        impl $name {
            $(const STARTS: &[&str] = &$starts;)?

            fn parse(parser: &mut OpParser) -> Result<Vec<Operand>> {
                parser.operands()
            }

            fn print(printer: &mut OpPrinter, values: &[Value]) {
                printer.values(values);
            }
        }
    };
}
directive!(Bracketed ["["]);
directive!(Bare ["%", ""]);
directive!(Silent);

define_ops! {
    class BeforeBracket<C> {
        operands(x: I32);
        attributes(k: Optional<C>);
        format = "($k^)? `[` $x `]` attr-dict";
    }
    op BadArray("demo.bad_array"): BeforeBracket<ArrayAttr>;
    op FineNumber("demo.fine_number"): BeforeBracket<I64Attr>;

    class Rounds { operands(x: I32); attributes(mode: Optional<Rounding>); }
    op BadEnum("demo.bad_enum"): Rounds { format = "($mode^)? `up` $x attr-dict"; }
    op FineEnum("demo.fine_enum"): Rounds { format = "($mode^)? `upto` $x attr-dict"; }

    op FineLast("demo.fine_last"): Rounds { format = "$x ($mode^)? attr-dict"; }

    op BadName("demo.bad_name") {
        attributes(label: Optional<StrAttr>);
        format = "($label^)? attr-dict";
    }

    class Lists { operands(step: Optional<I32>, values: Variadic<I32>); }
    op BadDirective("demo.bad_directive"): Lists { format = "(`[` $step^ `]`)? custom<Bracketed>($values) attr-dict"; }
    op BadEmpty("demo.bad_empty"): Lists { format = "(`[` $step^ `]`)? custom<Bare>($values) attr-dict"; }
    op FineSilent("demo.fine_silent"): Lists { format = "(`[` $step^ `]`)? custom<Silent>($values) attr-dict"; }
}

fn main() {}
