//! Independent mistakes come together, with their carets in place, and the ops can still be used.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", ops(Several, Unmarked, Misspelt, Raw, Escaped, Wide, Negate, Invert))]
struct Demo;

#[derive(Op)]
#[op(name = "demo.several", format = "$lhs `1` $rsh attr_dict `:` type($lhs)")]
struct Several {
    #[operand(AnyFloat)]
    lhs: Value,
    #[operand(AnyFloat)]
    rhs: Value,
}

#[derive(Op)]
#[op(name = "demo.unmarked", format = "$input attr-dict")]
struct Unmarked {
    input: Value,
}

#[derive(Op)]
#[op(name = "demo.misspelt", traits(SameOperandAndResultType), allow(open_ned))]
#[op(format = "$input attr-dict `:` type($input)")]
struct Misspelt {
    #[operand]
    input: Value,
    #[result]
    output: Value,
}

#[derive(Op)]
#[op(name = "demo.raw")]
#[op(format = r#"
    $a `\n`
	`,`	$bb attr-dict
"#)]
struct Raw {
    #[operand(I32)]
    a: Value,
    #[operand(I32)]
    b: Value,
}

#[derive(Op)]
#[op(name = "demo.escaped", format = "\x24a\t`\\n` \u{60},\u{60} \
                                      $a attr-dict")]
struct Escaped {
    #[operand(I32)]
    a: Value,
}

#[derive(Op)]
#[op(name = "demo.wide", format = "`größe` `日本` $a attr-dict")]
struct Wide;

define_ops! {
    class Unary {
        operands(input: I32);
        format = "$input";
    }
    op Negate("demo.negate"): Unary;
    op Invert("demo.invert"): Unary;
}

fn uses(builder: &mut Builder, several: SeveralHandle, negate: NegateHandle, unmarked: UnmarkedHandle, ir: &Ir) {
    let Several { lhs, rhs } = several.read(ir);
    Several::build(builder, lhs, rhs);
    Invert::build(builder, negate.input(ir));
    let _: Value = unmarked.input(ir);
}

fn main() {
    let _ = uses;
}
