//! What the verifier refuses, and what it lets pass.

use ods_runtime::prelude::*;

use crate::toy;

#[track_caller]
fn verdict(text: &str) -> String {
    let mut ctx = toy::context();
    ctx.register::<Shapes>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse_unverified(text).unwrap();
    module.verify(&ir).map_or_else(|error| error.to_string(), |()| "valid".into())
}

#[derive(Dialect)]
#[dialect(name = "v", ops(Stretch, Alike, Split, Tied, Lists, Shapely, Ranked, Typed, Counted))]
struct Shapes;

define_ops! {
    class Any {
        operands(inputs: Variadic<AnyType>);
        results(outputs: Variadic<AnyType>);
    }
    op Stretch("v.stretch"): Any + ResultsBroadcastableShape;
    op Alike("v.alike"): Any + SameOperandsAndResultShape + SameOperandsElementType + ResultsAreBoolLike;
    op Split("v.split"): AttrSizedOperandSegments { operands(bits: Variadic<I1>, bytes: Variadic<I8>); }
    op Tied("v.tied"): AllTypesMatch(value, result) { attributes(value: TypedAttr); results(result: AnyType); }
    op Lists("v.lists") { operands(bits: Variadic<I1>); results(bytes: Variadic<I8>); }
    op Shapely("v.shapes"): Any + AllShapesMatch(inputs, outputs);
    op Ranked("v.ranks"): Any + AllRanksMatch(inputs, outputs);
    op Typed("v.elements"): Any + AllElementTypesMatch(inputs, outputs);
    op Counted("v.counts"): Any + AllElementCountsMatch(inputs, outputs);
}

#[test]
fn traits_compare_shapes_and_elements() {
    let cases = [
        ("stretch", ["3x1xi8", "?xi8", "3x4xi8"], "valid"),
        ("stretch", ["*xi8", "2xi8", "5x2xi8"], "valid"),
        ("stretch", ["3xi8", "2xi8", "3xi8"], "do not broadcast"),
        ("stretch", ["3x1xi8", "2xi8", "2xi8"], "not of the shape"),
        ("alike", ["?x2xi8", "3x?xi8", "*xi1"], "valid"),
        ("alike", ["?xi8", "3xi8", "4xi1"], "of one shape"),
        ("alike", ["3xi8", "3xi4", "3xi1"], "of one element type"),
        ("alike", ["3xi8", "3xi8", "3xi8"], "must have results of `i1`"),
        ("shapes", ["2x?xi8", "2x?xf32", "2x?xi1"], "valid"),
        ("shapes", ["2xi8", "2xi8", "?xi8"], "one shape for 'inputs' and 'outputs'"),
        ("ranks", ["2xi8", "?xf32", "3xi1"], "valid"),
        ("ranks", ["2xi8", "2x1xi8", "2xi8"], "one rank for 'inputs' and 'inputs'"),
        ("elements", ["2xi8", "*xi8", "i8"], "valid"),
        ("elements", ["2xi8", "2xi8", "2xi1"], "has 'tensor<2xi8>' and 'tensor<2xi1>'"),
        ("counts", ["2x3xi8", "6xf32", "3x2xi1"], "valid"),
        ("counts", ["2x3xi8", "6xi8", "5xi8"], "one number of elements"),
    ];
    for (op, [a, b, result], message) in cases {
        let inputs = format!("(tensor<{a}>, tensor<{b}>)");
        let text = format!(
            r#"%x:2 = "x.y"() : () -> {inputs} %r = "v.{op}"(%x#0, %x#1) : {inputs} -> tensor<{result}>"#
        );
        assert!(verdict(&text).contains(message), "{text}\n{}", verdict(&text));
    }
}

#[test]
fn a_familiar_signature_does_not_hide_a_fault() {
    let good = "%0 = toy.constant 1 toy.store %0 toy.func @f() { return }";
    assert!(
        verdict(&format!(r#"{good} %1 = "toy.constant"() <{{value = 1 : i8}}> : () -> i64"#))
            .contains("must be")
    );
    assert!(
        verdict(&format!("{good} toy.func @g() {{ return return }}"))
            .contains("must be the last op")
    );
}

#[test]
fn ops_that_differ_in_one_part_do_not_share_a_verdict() {
    let split = |sizes| {
        format!(
            r#""v.split"(%x#0, %x#1) <{{operandSegmentSizes = array<i32: {sizes}>}}> : (i1, i8) -> ()"#
        )
    };
    let tied = |value| format!(r#""v.tied"() <{{{value}}}> : () -> i8"#);
    let lists = |rest| format!(r#""v.lists"{rest}"#);
    let cases = [
        (split("1, 1"), split("2, 0"), "operand 'bits' must be"),
        (tied("value = 1 : i8"), tied("value = 1 : i16"), "must have one type"),
        (tied("value = 1 : i8"), tied(""), "needs the attribute"),
        (
            lists("(%x#0) : (i1) -> i8"),
            lists("(%x#0, %x#1) : (i1, i8) -> ()"),
            "operand 'bits' must be",
        ),
        (lists("(%x#0) : (i1) -> i8"), lists("(%x#0) ({}) : (i1) -> i8"), "must have 0 regions"),
        (
            lists("(%x#0) : (i1) -> ()"),
            lists("(%x#2, %x#0) : (none, i1) -> ()"),
            "operand 'bits' must be",
        ),
    ];
    for (good, bad, message) in cases {
        let good = format!(r#"%x:3 = "x.y"() : () -> (i1, i8, none) {good}"#);
        assert_eq!(verdict(&good), "valid");
        let found = verdict(&format!("{good} {bad}"));
        assert!(found.contains(message), "{bad}\n{found}");
    }
}

#[test]
fn types_whose_ids_share_their_low_bits_do_not_share_a_verdict() {
    // Enough types that one of them has the same low 16 bits in its id as `i8`.
    let many: Vec<_> = (100..66_000).map(|width| format!("i{width}")).collect();
    let mut ctx = toy::context();
    ctx.register::<Shapes>();
    let types: Vec<_> = many.iter().map(|text| Type::parse(&ctx, text).unwrap()).collect();
    let twin = types.iter().position(|ty| format!("{ty:?}") == "Type(65539)").unwrap();
    assert_eq!(format!("{:?}", Type::I8), "Type(3)");
    let text = format!(r#""v.lists"() : () -> (i8, i8) "v.lists"() : () -> (i8, {})"#, many[twin]);
    assert!(Ir::new(&ctx).parse(&text).unwrap_err().to_string().contains("result 'bytes' must be"));
}

#[test]
fn each_rule_has_its_message() {
    let cases = [
        (
            "toy.func @f() { store %0 %0 = load return }",
            "operand #0 is used where its definition does not dominate",
        ),
        (
            "toy.func @f() { jump ^b ^a: %0 = load jump ^b ^b: store %0 return }",
            "does not dominate",
        ),
        ("toy.func @f() { scope { store %0 } %0 = load return }", "does not dominate"),
        ("toy.store %0 toy.scope { %0 = load }", "does not dominate"),
        (
            "%0 = toy.load toy.func @f() { store %0 return }",
            "comes from outside 'toy.func', which is isolated",
        ),
        ("toy.func @f() { mark }", "'toy.mark' op ends a block, but is not a terminator"),
        ("toy.func @f() { return return }", "must be the last op of its block"),
        ("toy.func @f() { ^entry: jump ^entry }", "branches to the entry block"),
        (
            "toy.func @f() { jump ^b ^b(%x: i8): return }",
            "passes 0 values to successor #0, which takes 1",
        ),
        (
            "toy.func @f(%a: i1) { jump ^b(%a : i1) ^b(%x: i8): return }",
            "passes 'i1' to successor #0, which takes 'i8'",
        ),
        ("toy.func @f() toy.func @f()", "the symbol 'f' is defined twice"),
        ("toy.scope { func @f() }", "must stand directly inside a symbol table"),
        ("toy.func @f(i8 {plain})", "lacks a dialect's prefix"),
        ("toy.func @f(i8) { return }", "has 1 argument in its type, but 0 in its body"),
        (r#""toy.store"() : () -> ()"#, "must have 1 operand, but has 0"),
        (r#"%0 = "toy.load"() : () -> i8"#, "result 'value' must be i64, but is 'i8'"),
        (r#"%0 = "toy.constant"() : () -> i64"#, "needs the attribute 'value'"),
        (r#""toy.mark"() ({}) : () -> ()"#, "must have 0 regions, but has 1"),
        // Graph regions, and code that never runs.
        ("toy.store %0 %0 = toy.load", "valid"),
        (r#""x.graph"() ({ %0 = toy.add %0, %0 }) : () -> ()"#, "valid"),
        ("toy.func @f() { return ^dead: %0 = add %0, %0 return }", "valid"),
    ];
    for (text, message) in cases {
        assert!(verdict(text).contains(message), "{text}\n{}", verdict(text));
    }
}

#[test]
fn dominance_and_isolation_hold_at_any_depth() {
    let ctx = crate::toy::context();
    for (outer, inner) in [(0, 1), (0, 40), (15, 1), (16, 1), (20, 20)] {
        let nest = |depth, text: &str| "toy.scope { ".repeat(depth) + text + &" }".repeat(depth);
        let verdict = |around: &str| {
            let text = nest(outer, &around.replace("USE", &nest(inner, "toy.store %x")));
            let verdict = Ir::new(&ctx).parse(&format!("toy.func @f() {{ {text} return }}"));
            verdict.map(drop).map_err(|error| error.into_diagnostic().message)
        };
        assert_eq!(verdict("%x = toy.load USE"), Ok(()));
        assert!(verdict("USE %x = toy.load").unwrap_err().contains("does not dominate"));
        let isolated = r#"%x = toy.load "builtin.module"() ({ USE }) : () -> ()"#;
        assert!(verdict(isolated).unwrap_err().contains("isolated from above"));
    }
}
