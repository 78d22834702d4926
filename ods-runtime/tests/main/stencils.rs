//! A line that is like an earlier one takes a short cut through the parser and the printer, which must not show.

use ods_runtime::prelude::*;
use ods_runtime::{Operand, PrintOptions};

#[derive(Dialect)]
#[dialect(
    name = "s",
    ops(
        Source, Pair, Twice, Here, Named, Peer, Scope, End, Loop, Stop, Jump, Fork, Include, Guard
    )
)]
struct Stencils;

define_ops! {
    op Source("s.source") {
        results(results: Variadic<AnyType>);
        format = "attr-dict `:` type($results)";
    }

    op Pair("s.pair") {
        operands(left: I32, right: I32);
        attributes(label: Optional<StrAttr>, late: UnitAttr);
        allow(open_end);
        format = "$right `,` $left ($label^)? (`late` $late^)? attr-dict";
    }

    op Twice("s.twice") {
        operands(left: I32, right: I32);
        attributes(same: BoolAttr);
        format = "custom<Compared>($left, $right, $same) attr-dict";
    }

    op Here("s.here") {
        attributes(place: AnyAttr);
        format = "custom<Place>($place) attr-dict";
    }

    op Named("s.named") {
        operands(input: I32);
        attributes(name: StrAttr);
        format = "custom<Spelled>($input, $name) attr-dict";
    }

    op Peer("s.peer") {
        attributes(unused: UnitAttr);
        format = "custom<Neighbour>($unused) attr-dict";
    }

    op Scope("s.scope"): NoTerminator {
        regions(body: AnyRegion);
        default_dialect = "s";
        format = "$body attr-dict";
    }

    op Loop("s.loop"): SingleBlockImplicitTerminator<Stop> {
        operands(limit: I32);
        results(results: Variadic<AnyType>);
        regions(body(counters: Variadic<AnyType>): SizedRegion<1>, otherwise: AnyRegion);
        allow(open_end);
        format = "$limit `(` each($counters `:` type($counters)) `)` $body (`else` $otherwise^)? attr-dict arrow-type($results)";
    }

    op Stop("s.stop"): Terminator {
        format = "attr-dict";
    }

    op Jump("s.jump"): Terminator {
        attributes(label: Optional<StrAttr>);
        successors(first, second);
        format = "$second `,` $first (`as` $label^)? attr-dict";
    }

    op Fork("s.fork"): Terminator {
        attributes(label: Optional<StrAttr>);
        successors(first, second);
        format = "$first `,` $second (`as` $label^)? attr-dict";
    }

    op Include("s.include"): NoTerminator {
        regions(body: AnyRegion);
        format = "custom<Included>($body) attr-dict";
    }

    op Guard("s.guard"): NoTerminator {
        operands(left: I32, right: I32);
        attributes(same: BoolAttr);
        regions(body: AnyRegion);
        format = "custom<Compared>($left, $right, $same) $body attr-dict";
    }

    op End("s.end") {
        format = "attr-dict";
    }
}

/// Reads whether two values are the same, and prints that it has seen so.
struct Compared;

impl Compared {
    fn parse(parser: &mut OpParser) -> Result<(Operand, Operand, bool)> {
        let (left, right) = (parser.operand()?, parser.operand()?);
        Ok((left, right, parser.resolve(left, Type::I32)? == parser.resolve(right, Type::I32)?))
    }

    fn print(printer: &mut OpPrinter, left: Value, right: Value, _: bool) {
        printer.value(left);
        printer.text(if left == right { "  " } else { " " });
        printer.value(right);
    }
}

/// Reads where it stands.
struct Place;

impl Place {
    fn parse(parser: &mut OpParser) -> Result<Attribute> {
        let line = parser.location().position(parser.ctx()).unwrap().1;
        parser.expect_keyword("now")?;
        Ok(Attribute::string(parser.ctx(), &format!("line {line}")))
    }

    fn print(printer: &mut OpPrinter, _: Attribute) {
        printer.text("now");
    }
}

/// Reads the name of its value.
struct Spelled;

impl Spelled {
    fn parse(parser: &mut OpParser) -> Result<(Operand, String)> {
        let name = String::from_utf8_lossy(parser.spelling()).into_owned();
        Ok((parser.operand()?, name))
    }

    fn print(printer: &mut OpPrinter, input: Value, _: &str) {
        printer.value(input);
    }
}

/// Prints the name of the op before.
struct Neighbour;

impl Neighbour {
    fn parse(parser: &mut OpParser) -> Result<bool> {
        parser.keyword().map(|_| false)
    }

    fn print(printer: &mut OpPrinter, _: bool) {
        let before = printer.op().previous(printer.ir()).unwrap();
        printer.text(before.name(printer.ir()));
    }
}

/// Reads another text into the same IR.
struct Included;

impl Included {
    fn parse(parser: &mut OpParser) -> Result<Region> {
        let ir = parser.ir();
        let (module, body) = (ir.parse(&"s.source : i8\n".repeat(30))?, Region::new(ir));
        let block = body.add_block(ir, &[]);
        module.move_to(ir, ods_runtime::InsertPoint::End(block));
        Ok(body)
    }

    fn print(printer: &mut OpPrinter, body: Region) {
        printer.region(body, ods_runtime::RegionStyle::FULL);
    }
}

/// Enough ops for stencils to come into use, and then `lines`.
fn text(lines: &str) -> String {
    let values = "%a = s.source : i32\n%b = s.source : i32\n%f = s.source : f32\n%r:2 = s.source : i32, i32\n";
    format!("{values}{}{lines}\n{}", "s.end\n".repeat(96), "s.end\n".repeat(3))
}

/// What `lines` come to, or else the error.
fn printed(lines: &str, generic: bool) -> Vec<String> {
    let mut ctx = Context::new();
    ctx.register::<Stencils>();
    let mut ir = Ir::new(&ctx);
    let text = match ir.parse(&text(lines)) {
        Ok(module) => module.print_with(&ir, PrintOptions::new().generic(generic)),
        Err(error) => return vec![error.to_string().lines().next().unwrap().to_owned()],
    };
    let is_own =
        |line: &&str| line.contains("s.") && !line.contains("s.source") && !line.contains("s.end");
    text.lines().filter(is_own).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn each_line_gets_its_own_values() {
    let lines = "s.pair %a, %b\ns.pair %b, %a\ns.pair %a, %a\ns.pair %r#1, %r#0\ns.pair %r#1, %r#0\ns.pair %a, %b";
    let pairs = ["%0, %1", "%1, %0", "%0, %0", "%3#1, %3#0", "%3#1, %3#0", "%0, %1"];
    assert_eq!(printed(lines, false), pairs.map(|pair| format!("s.pair {pair}")));
    let generic = printed(lines, true);
    assert_eq!(generic[1], r#""s.pair"(%0, %1) : (i32, i32) -> ()"#);
    assert_eq!(
        printed(
            &generic.join("\n").replace("%0", "%a").replace("%1", "%b").replace("%3", "%r"),
            true
        ),
        generic
    );
}

#[test]
fn a_fault_is_found_in_a_line_like_a_good_one() {
    for (line, error) in [
        ("s.pair %a, %f", "103:12: error: expected '%f' to be 'i32'"),
        ("s.pair %a, %z", "103:12: error: '%z' is not defined"),
        ("s.pair %a#1, %b", "103:8: error: '%a' stands for 1 value"),
        ("%x = s.pair %a, %b", "103:1: error: 's.pair' has 0 results"),
    ] {
        let found =
            printed(&format!("s.pair %r#1, %b\ns.pair %a, %b\n{line}\ns.pair %a, %b"), false);
        assert!(found[0].contains(error), "{found:?}");
    }
}

#[test]
fn an_op_may_go_on_in_the_next_line() {
    let found = printed(
        "s.pair %a, %b\ns.pair %a, %b\nlate\ns.pair %a, %b\n{x}\ns.pair %a, %b\n\"l\"",
        false,
    );
    assert_eq!(found, ["", " late", " {x}", " \"l\""].map(|end| format!("s.pair %0, %1{end}")));
}

#[test]
fn a_name_in_a_string_is_no_value() {
    let found = printed(
        "s.pair %a, %b \"%a\"\ns.pair %a, %b \"%b\"\ns.pair %a, %b \"%0\"\ns.pair %b, %a \"%0\"\ns.pair %a, %b \"%r\"\ns.pair %a, %b \"%r\"\ns.pair %r, %b \"%a\"",
        false,
    );
    let labels = Vec::from_iter(found.iter().map(|line| line.split('"').nth(1).unwrap()));
    assert_eq!(labels, ["%a", "%b", "%0", "%0", "%r", "%r", "%a"]);
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    let found = printed(&format!("{}?", "s.pair %a,\r%b\r\n".repeat(4)), false);
    assert!(found[0].contains(":109:1:"), "{found:?}");
}

#[test]
fn a_directive_may_compare_values() {
    let lines = "s.twice %a %b\ns.twice %a %a\ns.twice %b %a";
    let same = Vec::from_iter(printed(lines, true).iter().map(|line| line.contains("true")));
    assert_eq!(same, [false, true, false]);
    let twins = "s.twice %a %b\n\"s.twice\"(%a, %a) <{same = false}> : (i32, i32) -> ()";
    assert_eq!(printed(twins, false), ["s.twice %0 %1", "s.twice %0  %0"]);
}

#[test]
fn a_directive_may_depend_on_where_it_stands() {
    let found =
        printed("s.here now\ns.here now\ns.here now\ns.named %a\ns.named %b\ns.named %a", true);
    for (line, wanted) in found.iter().zip(["line 101", "line 102", "line 103", "%a", "%b", "%a"]) {
        assert!(line.contains(wanted), "{found:?}");
    }
    let found = printed("s.peer x\ns.peer x\ns.pair %a, %b\ns.peer x", false);
    assert_eq!(found, ["s.peer s.peer", "s.pair %0, %1", "s.peer s.pair"]);
}

#[test]
fn a_short_name_depends_on_the_op_around_it() {
    let inside = "s.scope {\npair %a, %b\npair %a, %b\n}\n";
    assert!(
        printed(&format!("{inside}pair %a, %b\npair %a, %b"), false)[0]
            .contains("105:1: error: unknown op 'pair'")
    );
    assert_eq!(printed(&format!("{inside}s.pair %a, %b"), false), ["s.scope {", "s.pair %0, %1"]);
}

#[test]
fn aliases_are_found_in_ops_that_repeat() {
    let line = |size| format!("s.pair %a, %b {{map = affine_map<() -> ({size})>}}\n");
    let lines =
        [line(1).repeat(40), "module {\ns.end {map = affine_map<() -> (3)>}\n}\n".into(), line(2)]
            .concat();
    let found = printed(&lines, false);
    assert!(found[..40].iter().all(|line| line.ends_with("{map = #map}")), "{found:?}");
    assert!(found[40].ends_with("{map = #map2}"), "{found:?}");
}

/// What `body` comes to inside a scope, in both forms and with its locations; or else the error. If it is `warm`,
/// stencils are in use, and were made of `earlier`.
fn outcome(earlier: &str, body: &str, warm: bool) -> String {
    let mut ctx = Context::new();
    ctx.register::<Stencils>();
    let mut ir = Ir::new(&ctx);
    let before = format!("{}s.scope {{\n{earlier}\n}}\n", "s.end\n".repeat(20));
    let before = if warm { before.repeat(3) } else { "\n".repeat(3 * before.lines().count()) };
    let values = "%a = s.source : i32\n%b = s.source : i32\n%f = s.source : f32\n";
    let text =
        format!("{values}{before}s.scope {{\n{body}\n}}\n// The end is no place for a short cut.");
    let module = match ir.parse(&text) {
        Ok(module) => module,
        Err(error) => return error.to_string(),
    };
    let located = PrintOptions::new().locations(true).local_scope(true);
    let last = |options| {
        let text = module.print_with(&ir, options);
        text[text.rfind("\n  s.scope").expect("it has a custom form")..].to_owned()
    };
    let (plain, located) = (last(PrintOptions::new()), last(located));
    let scope = module.regions(&ir)[0].ops(&ir).last().unwrap();
    // In generic form the last region is numbered first.
    plain + &located + &scope.print_with(&ir, PrintOptions::new().generic(true))
}

#[test]
fn an_op_with_a_region_or_successors_is_read_as_if_it_were_the_first() {
    let bodies = [
        "loop %a (%i: i32) {\n  s.pair %i, %b\n}",
        "loop %b (%j: i32) {\n  s.pair %a, %j\n  s.stop {kept}\n}",
        "loop %a (%i: i32, %k: f32) {\n  s.end\n}",
        "loop %a (%i: i32, %i: f32) {\n  s.end\n}",
        "loop %a (%b: i32) {\n  s.end\n}",
        "loop %a (%i: i32 loc(\"here\")) {\n  s.end\n}",
        "loop %a (%i: i32) {\n}",
        "loop %a () {\n}",
        "loop %a () {\n  s.end\n}",
        "loop %a () {\n^entry(%x: i32):\n  s.end\n}",
        "loop %a () {\n^entry(%x: f32):\n  s.end\n}",
        "loop %a (%i: i32) {\n^entry:\n  s.end\n}",
        "loop %a (%i: i32) {\n  s.end\n} {late = \"%a\"}",
        "loop %a (%i: i32) {\n  s.end\n}\n{late}",
        "loop %a (%i: i32) {\n  s.end\n} else {\n  s.end\n}",
        "loop %a (%i: i32) {\n  s.end\n}\nelse {}",
        "%x = loop %a (%i: i32) {\n  s.end\n} -> i32",
        "%x = loop %a (%i: i32) {\n  s.end\n} -> f32 loc(\"there\")",
        "loop %a (%i: i32) {\n  s.loop %i (%j: i32) {\n    s.pair %j, %i\n  } {inner}\n}",
        "loop %a (%i: i32) {\n  s.pair %i, %z\n}",
        "loop %a (%i: i32) {\n  pair %i, %i\n}",
        "loop %z (%i: i32) {\n  s.end\n}\n%z = source : i32",
        "\"s.loop\"(%a) ({\n^entry(%i: i32):\n  s.stop\n}, {}) : (i32) -> ()",
        "\"s.loop\"(%f) ({\n^entry(%i: i32):\n  s.stop\n}, {}) : (i32) -> ()",
        "guard %a %b {\n  s.end\n}",
        "guard %f %b {\n  s.unknown\n}",
        "loop %f (%i: i32) {\n  s.end\n}",
        "\"s.scope\"() ({\n  s.end\n}) : () -> ()",
        "\"s.scope\"() ({\n  end\n}) {late} : () -> ()",
        "fork ^x, ^y\n^x:\n  fork ^y, ^x\n^y:\n  fork ^y, ^y\n^z:\n  s.stop",
        "jump ^x, ^y\n^x:\n  jump ^y, ^x\n^y:\n  jump ^y, ^y\n^z:\n  s.stop",
        "fork ^x, ^y as \"^x\"\n^x:\n  fork ^y, ^x as \"^y\"\n^y:\n  fork ^x, ^y // ^z\n^z:\n  s.stop",
        "fork ^x, ^nowhere\n^x:\n  s.stop",
    ];
    let is_valid = |body: &&str| !outcome("", body, false).contains("error");
    let valid = Vec::from_iter(bodies.into_iter().filter(is_valid));
    assert!((20..bodies.len()).contains(&valid.len()), "{valid:#?}");
    for (earlier, body) in valid.iter().flat_map(|earlier| bodies.map(|body| (earlier, body))) {
        assert_eq!(
            outcome(earlier, body, true),
            outcome(earlier, body, false),
            "{body} after {earlier}"
        );
    }
}

#[test]
fn an_edit_sets_an_op_apart_from_those_like_it() {
    let mut ctx = Context::new();
    ctx.register::<Stencils>();
    let edits: [fn(&mut Ir, OpId); 3] = [
        |ir, op| op.set_attr(ir, "label", Attribute::UNIT),
        |ir, op| op.operands(ir)[0].set_type(ir, Type::F32),
        |ir, op| op.set_operands(ir, &[]),
    ];
    for edit in edits {
        let mut ir = Ir::new(&ctx);
        let lines = format!(
            "{}%c = s.source : i32\ns.pair %a, %c\ns.pair %a, %b",
            "s.pair %a, %b\n".repeat(4)
        );
        let module = ir.parse(&text(&lines)).unwrap();
        let pairs = Vec::from_iter(module.walk(&ir).filter(|op| op.name(&ir) == "s.pair"));
        edit(&mut ir, pairs[4]);
        assert!(module.verify(&ir).unwrap_err().to_string().contains(":106:1:"));
    }
}

#[test]
fn a_directive_may_read_another_text() {
    let mut ctx = Context::new();
    ctx.register::<Stencils>();
    let mut ir = Ir::new(&ctx);
    let text = ir.parse(&text("s.include")).unwrap().print(&ir);
    assert_eq!(["s.end", "s.source : i8"].map(|op| text.matches(op).count()), [99, 30]);
}
