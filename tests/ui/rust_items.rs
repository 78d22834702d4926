//! The mistakes that only the compiler can see.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", ops(NoTypeConstraint, NoAttrConstraint, WrongValue, WrongAttr, NoTrait))]
#[dialect(ops(WrongHook, WrongDirective, MissingDirective, NotBuildable, First, Second, Third))]
struct Demo;

#[derive(Op)]
#[op(name = "demo.no_type_constraint", format = "$input attr-dict")]
struct NoTypeConstraint {
    #[operand(I64Attr)]
    input: Value,
}

#[derive(Op)]
#[op(name = "demo.no_attr_constraint", format = "$count attr-dict")]
struct NoAttrConstraint {
    #[attr(I64)]
    count: i64,
}

#[derive(Op)]
#[op(name = "demo.wrong_value")]
struct WrongValue {
    #[operand]
    input: Type,
    #[region]
    bodies: Vec<Block>,
}

#[derive(Op)]
#[op(name = "demo.wrong_attr")]
struct WrongAttr {
    #[attr(I64Attr)]
    count: String,
}

#[derive(Op)]
#[op(name = "demo.no_trait", traits(Commutativ, I32))]
struct NoTrait;

#[derive(Op)]
#[op(name = "demo.wrong_hook", verify = is_fine)]
struct WrongHook;

fn is_fine(_: WrongHookHandle, _: &Ir) -> bool {
    true
}

#[derive(Op)]
#[op(name = "demo.wrong_directive", format = "custom<List>($values) attr-dict")]
struct WrongDirective {
    #[operand(I32)]
    values: Vec<Value>,
}

struct List;

impl List {
    fn parse(parser: &mut OpParser) -> Result<Operand> {
        parser.operand()
    }

    fn print(printer: &mut OpPrinter, values: &[Value]) {
        printer.values(values);
    }
}

#[derive(Op)]
#[op(name = "demo.missing_directive", format = "custom<Lost>($input) attr-dict")]
struct MissingDirective {
    #[operand(I32)]
    input: Value,
}

#[derive(Op)]
#[op(name = "demo.not_buildable", traits(SameOperandsAndResultType))]
#[op(format = "$lhs `,` $rhs attr-dict")]
struct NotBuildable {
    #[operand(AnyFloat)]
    lhs: Value,
    #[operand(AnyFloat)]
    rhs: Value,
    #[result(AnyFloat)]
    sum: Value,
}

#[derive(Op)]
#[op(name = "demo.twin")]
struct First;

#[derive(Op)]
#[op(name = "demo.twin")]
struct Second;

define_ops! {
    op Third("demo.third") {
        attributes(size: Optional<u32>);
        format = "($size^)? attr-dict";
    }
}

#[derive(Dialect)]
#[dialect(name = "more", ops(Promised, Defaulted))]
struct More;

define_ops! {
    op Promised("more.promised") { results(#[buildable] sum: AnyFloat); }
}

#[derive(Op)]
#[op(name = "more.defaulted")]
struct Defaulted {
    #[attr(Vec<u8>, default = 1)]
    count: i64,
}

#[derive(Dialect)]
#[dialect(name = "last", ops(Alone, Derived, Middle))]
struct Ends;

define_ops! {
    op Alone("last.alone") { attributes(x: I32); }
    #[derive(Debug)]
    op Derived("last.derived") { attributes(x: I16 = 1); format = "$x attr-dict"; }
    op Middle("last.middle") { attributes(x: I8); results(y: I8); }
}

fn main() {}
