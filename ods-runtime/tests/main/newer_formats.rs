//! What LLVM has added to the format language since 22.
#![deny(deprecated)]

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "n", types(Tile), attrs(Mode, Access, Spaced, LevelAttr))]
#[dialect(ops(Clauses, Crowded, Worded, Cases, Looked, Listed, Flat, Nested))]
struct N;

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "n.mode", format = "`<` $value `>`")]
enum Mode {
    Fast,
    #[case("very slow")]
    Slow,
}

#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, read = 1, write = 2), separator = ", ")]
#[attr(name = "n.access", format = "`<` $value `>`")]
struct Access(u32);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(clear = 0, x = 1, y = 2))]
struct Axes(u32);

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Level {
    Low,
    High,
    Forbidden,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "n.level", format = "`<` $value `>`", transparent, verify = allowed)]
struct LevelAttr(Level);

fn allowed(level: &LevelAttr, _: &Context) -> Result {
    if level.0 == Level::Forbidden {
        Err(ods_runtime::Error::message("it is forbidden"))
    } else {
        Ok(())
    }
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "n.spaced", format = "`<` `on` $value `>`", transparent)]
struct Spaced(Axes);

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "n.tile", format = "`<` struct(params) `>`")]
struct Tile {
    #[param(bracketed)]
    sizes: Vec<i64>,
    #[param(AnyFloat, bracketed, optional)]
    elements: Vec<Type>,
    #[param(bracketed)]
    order: Option<Vec<u32>>,
    rest: Vec<i64>,
}

define_ops! {
    op Clauses("n.clauses") {
        operands(values: Variadic<Index>);
        attributes(low: Optional<I64Attr>, quick: UnitAttr, mode: Optional<Mode>);
        format = "oilist<`,`>(`on` $values | `low` `=` $low | `quick` $quick | `mode` enum($mode)) attr-dict";
    }
    /// The comma after the clauses is also their separator.
    op Crowded("n.crowded") {
        attributes(a: UnitAttr, b: UnitAttr, last: Optional<I64Attr>);
        format = "oilist<`,`>(`a` $a | `b` $b) (`,` `last` $last^)? attr-dict";
    }
    op Worded("n.worded") {
        attributes(a: UnitAttr, b: UnitAttr);
        format = "`[` oilist<`and`>(`a` $a | `b` $b) `]` attr-dict";
    }
    op Cases("n.cases") {
        attributes(mode: Mode, access: Access, axes: Spaced, level: LevelAttr = Level::Low, quoted: Axes, bare: Axes);
        format = "enum($mode) enum($access) `:` quoted-enum($axes) (enum($level)^)?
            `[` quoted-enum($quoted) `]` enum($bare) attr-dict";
    }
    op Looked("n.looked") {
        attributes(access: Access, mode: Optional<Mode>, level: Optional<LevelAttr>);
        format = "enum($access) (`,` enum($mode)^)? (`,` enum($level)^)? attr-dict";
    }
    op Listed("n.listed") {
        attributes(shown: I64Attr, count: I64Attr = 1, mode: Optional<Mode>, access: Optional<Access>);
        attributes(axes: Optional<Spaced>, quick: UnitAttr, #[rename = "odd key"] any: Optional<AnyAttr>);
        properties(seed: I64Prop, marked: UnitProp, flags: EnumProp<Access> = Access::NONE, read: OptionalProp<I32Prop>);
        format = "$shown prop-list attr-dict";
    }
    op Flat("n.flat") {
        operands(a: Variadic<Index>, b: Variadic<Index>);
        format = "`(` operands `)` prop-list attr-dict `:` `(` type(operands) `)`";
    }
    op Nested("n.nested") {
        operands(lists: VariadicOfVariadic<Index>);
        format = "`[` $lists `]` prop-list attr-dict";
    }
}

/// The text of an op after it has been read, or the error.
fn reprint(op: &str) -> String {
    let mut ctx = Context::new();
    ctx.register::<N>();
    let mut ir = Ir::new(&ctx);
    match ir.parse(&format!("%0 = builtin.unrealized_conversion_cast to index\n{op}")) {
        Ok(module) => module.print(&ir).lines().nth(2).unwrap().trim().to_owned(),
        Err(error) => error.diagnostic().message.clone(),
    }
}

#[test]
fn these_read_back() {
    for text in [
        "n.clauses",
        "n.clauses quick",
        "n.clauses on %0, %0, low = 1, quick, mode \"very slow\"",
        "n.crowded a, b, last 1",
        "n.crowded a, last 1",
        "n.worded[ a and b]",
        "n.cases fast read, write : \"x|y\" high[x] x|y",
        "n.cases \"very slow\" none : \"clear\"[\"x|y\"] clear",
        "n.looked read, write, high",
        "n.looked read, fast, low",
        "n.listed 1 <seed = 2>",
        "n.listed 1 <seed = 2, marked, flags = \"read, write\", read = 3, count = 4> {other.a}",
        "n.listed 1 <seed = 2, mode = fast, access = [read, write], axes = <on x|y>, quick, \"odd key\" = unit>",
        "n.flat(%0, %0) <operandSegmentSizes = [0, 2]> : (index, index)",
        "n.nested[(%0), ()]",
        "%1 = unrealized_conversion_cast to !n.tile<sizes = [], order = [], rest = 1, 2>",
        "%1 = unrealized_conversion_cast to !n.tile<sizes = [1, 2], elements = [f32, f64], rest = 3>",
    ] {
        assert_eq!(reprint(text), text);
    }
}

#[test]
fn other_spellings_are_read_too() {
    for (text, printed) in [
        ("n.clauses quick, low = 1", "n.clauses low = 1, quick"),
        ("n.listed 1 <quick = unit, count = 1, seed = 2>", "n.listed 1 <seed = 2, quick>"),
        ("n.listed 1 <{seed = 2, mode = #n.mode<fast>}>", "n.listed 1 <seed = 2, mode = fast>"),
        ("n.nested[] <>", "n.nested[]"),
    ] {
        assert_eq!(reprint(text), printed);
    }
}

#[test]
fn mistakes_are_explained() {
    let errors = [
        "n.clauses quick low = 1",
        "n.clauses quick, {}",
        "n.clauses quick, quick",
        "n.looked <read>",
        "n.looked read, forbidden",
        "n.listed 1",
        "n.listed 1 <{}>",
        "n.listed 1 <seed = 1, seed = 2>",
        "n.listed 1 <{seed = 1, shown = 2}>",
        "n.listed 1 <seed>",
        "n.listed 1 <seed = 1, access = read>",
        "n.flat(%0) : (index)",
        "n.nested[] <a>",
        "unrealized_conversion_cast to !n.tile<sizes = 1, rest = 2>",
    ];
    insta::assert_snapshot!(errors.map(reprint).join("\n"), @"
    expected `,` between two clauses, found `low`
    expected `on`, `low`, `quick` or `mode`, found `{`
    the clause `quick` is given twice
    expected `none`, `read` or `write`, found `<`
    it is forbidden
    the property 'seed' is missing; write `<seed = ...>`
    the property 'seed' is missing; write `<seed = ...>`
    expected `marked`, `flags`, `read`, `count`, `mode`, `access`, `axes`, `quick` or `odd key`, found `seed`
    'n.listed' takes no property 'shown' here
    expected `=`, found `>`
    expected `[`, found `read`
    'n.flat' op has 1 operand, but 'operandSegmentSizes' adds up to 0
    expected `>`, found `a`
    expected `[`, found `1`
    ");
}

#[test]
fn random_instances_read_back() {
    ods_runtime::testing::RoundTrip::new::<N>().cases(64).run_strict();
}
