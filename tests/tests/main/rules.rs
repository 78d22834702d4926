//! `define_rules!`: what each pattern matches, what each right side builds, and where rules serve.

use std::sync::{Arc, Mutex};

use ods_dialects::arith::{
    self, AddI, CmpI, CmpIPredicate, DivSI, ExtSI, MulF, MulI, Overflow, ShRSI, SubI,
};
use ods_dialects::cf::{Br, CondBr};
use ods_dialects::{func, scf};
use ods_runtime::define_rules;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Patterns, Rewriter, Rules};
use ods_runtime::testing::{RuleCheck, check_rules};

#[derive(Dialect)]
#[dialect(name = "t", ops(Flip, Scale, Shift, Pack, Pair, Cast, Note, Join, Mirror, Lists, Pick))]
#[dialect(ops(Gain, Spread, Coin, Pay, Halve), types(Money), interfaces(MaterializeConstant))]
#[dialect(depends(arith::ArithDialect, func::FuncDialect, scf::ScfDialect))]
struct Test;

define_ops! {
    class Unary: Pure + SameOperandsAndResultType { operands(input); results(output); }

    op Flip("t.flip"): Unary;
    op Mirror("t.mirror"): Unary { rules(CANONICAL); patterns(mirror_of_flip); }
    op Scale("t.scale"): Unary { attributes(#[rename = "factor"] by: I64Attr); }
    op Shift("t.shift"): Unary { attributes(bits: I64Attr = 0, exact: UnitAttr); }
    op Pick("t.pick"): Unary { attributes(axes: DenseI64ArrayAttr); }
    op Join("t.join"): Pure + SameOperandsAndResultType { operands(lhs, rhs); results(output); }
    op Pack("t.pack"): Pure { operands(items: Variadic<AnyType>); results(output); }
    op Pair("t.pair"): Pure + SameOperandsAndResultType { operands(input); results(low, high); }
    op Cast("t.cast"): Pure { operands(input); results(output); }
    op Note("t.note") { operands(value: Optional<AnyType>); attributes(label: Optional<StrAttr>); }
    op Lists("t.lists") { operands(rows: VariadicOfVariadic<AnyType>); }
    op Gain("t.gain"): Unary { attributes(by: F64Attr); }
    op Spread("t.spread") { operands(input); results(head: Optional<AnyType>, tail: Variadic<AnyType>); }
    op Halve("t.halve") { operands(input: Money); results(output: I32); }
    op Coin("t.coin"): Pure + ConstantLike {
        attributes(cents: I64Attr);
        results(output: Money);
        fold = |op, ir| Some(Attribute::integer(ir.ctx(), Type::I64, op.cents(ir)));
    }
    op Pay("t.pay"): Pure + SameOperandsAndResultType {
        operands(lhs: Money, rhs: Money);
        results(output: Money);
        fold = |op, ir| {
            let sum = op.lhs(ir).constant_i64(ir)?.wrapping_add(op.rhs(ir).constant_i64(ir)?);
            Some(Attribute::integer(ir.ctx(), Type::I64, sum))
        };
    }
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.money")]
struct Money;

impl MaterializeConstant for Test {
    fn materialize_constant(&self, b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
        let cents = value.as_i64(b.ctx()).filter(|_| ty.is::<Money>(b.ctx()))?;
        Some(Coin::build(b, cents, ty).output(b))
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<Test>();
    ctx
}

fn function(body: &str) -> String {
    format!("func.func @f(%x: i32, %y: i32, %v: vector<2xi32>, %f: f32) {{\n{body}\nreturn\n}}")
}

/// Checks that `patterns` alone turn the ops of `before` into those of `after`.
#[track_caller]
fn rewrites_with(patterns: &Patterns, before: &str, after: &str) {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let [module, expected] = [before, after].map(|body| ir.parse(function(body).as_str()).unwrap());
    assert!(Rewriter::new(patterns).fold(false).run(&mut ir, module).converged);
    module.verify(&ir).unwrap();
    assert_eq!(module.print(&ir), expected.print(&ir));
}

#[track_caller]
fn rewrites(rules: &Rules, before: &str, after: &str) {
    rewrites_with(&Patterns::new().rules(rules), before, after);
}

#[track_caller]
fn keeps(rules: &Rules, body: &str) {
    rewrites(rules, body, body);
}

/// A line that gives `%name` the result of an op of `t` on values of `i32`.
fn t(name: &str, op: &str, operands: &str, properties: &str) -> String {
    let types = vec!["i32"; operands.matches('%').count()].join(", ");
    let properties =
        if properties.is_empty() { String::new() } else { format!("<{{{properties}}}>") };
    format!("%{name} = \"t.{op}\"({operands}) {properties} : ({types}) -> i32\n")
}

fn using(values: &str) -> String {
    format!(
        "\"x.use\"({values}) : ({}) -> ()\n",
        vec!["i32"; values.matches('%').count()].join(", ")
    )
}

define_rules! {
    set TREES;

    /// Flipping twice changes nothing.
    rule twice_flipped: Flip { input: Flip { input: x } } => x;
    rule joined_with_itself: Join { lhs: x, rhs: x } => Flip { input: x };
    rule joined_with_flip: Join { either(lhs: one_use(Flip { input: x }), rhs: y) } => Pack { items: [x, y] };
    rule cheap_scale: Scale { input, by: n @ 2.. } if n.count_ones() == 1
        => Shift { input, bits: n.ilog2().into(), exact: true };
    rule no_shift: Shift { input, bits: 0, exact: false } => input;
    rule flipped_high: Flip { input: Pair { input: x }.high } => Pair { input: Cast { input: x } -> x.ty(ir) }.low;
    rule pair_of_cast: Pair { input: Cast { input: x is AnyFloat, output: y } } => {
        let wide = Cast { input: x } -> Type::F64;
        let narrow = Cast { input: wide } -> y.ty(ir);
        [narrow, Flip { input: narrow }]
    };
    rule flat_pack: Pack { items: [Pack { items: inner }, middle @ .., last] } => Pack { items: [last, inner, middle] };
    rule plain_axes: Pick { input, axes: [0, 1] } => input;
    rule swapped_axes: Pick { input, axes: [a, b] } if a > b => Pick { input: Flip { input }, axes: [b, a] };
}

#[test]
fn nested_ops_and_repeated_names() {
    rewrites(
        &TREES,
        &(t("a", "flip", "%x", "") + &t("b", "flip", "%a", "") + &using("%b")),
        &using("%x"),
    );
    rewrites(
        &TREES,
        &(t("a", "join", "%x, %x", "") + &using("%a")),
        &(t("a", "flip", "%x", "") + &using("%a")),
    );
    keeps(&TREES, &(t("a", "join", "%x, %y", "") + &using("%a")));
}

#[test]
fn either_order_and_one_use() {
    for operands in ["%a, %y", "%y, %a"] {
        let ops = t("a", "flip", "%x", "") + &t("b", "join", operands, "");
        rewrites(
            &TREES,
            &(ops.clone() + &using("%b")),
            &(t("a", "pack", "%x, %y", "") + &using("%a")),
        );
        keeps(&TREES, &(ops + &using("%a, %b")));
    }
}

#[test]
fn attributes_by_range_guard_default_and_members() {
    let one = |op, properties| t("a", op, "%x", properties) + &using("%a");
    rewrites(&TREES, &one("scale", "factor = 8"), &one("shift", "bits = 3, exact"));
    keeps(&TREES, &one("scale", "factor = 1"));
    keeps(&TREES, &one("scale", "factor = 6"));
    rewrites(&TREES, &one("shift", ""), &using("%x"));
    keeps(&TREES, &one("shift", "exact"));
    rewrites(&TREES, &one("pick", "axes = array<i64: 1, 0>"), &one("flip", ""));
    keeps(&TREES, &one("pick", "axes = array<i64: 0, 1, 2>"));
}

#[test]
fn several_results() {
    let pair = |input| format!("%p:2 = \"t.pair\"({input}) : (i32) -> (i32, i32)\n");
    keeps(&TREES, &(pair("%x") + &t("a", "flip", "%p#0", "") + &using("%a")));
    let after = t("c", "cast", "%x", "") + &pair("%c") + &using("%p#0");
    rewrites(&TREES, &(pair("%x") + &t("a", "flip", "%p#1", "") + &using("%a")), &after);
    rewrites(
        &TREES,
        &format!("%c = \"t.cast\"(%f) : (f32) -> i32\n{}{}", pair("%c"), using("%p#0, %p#1")),
        &format!(
            "%w = \"t.cast\"(%f) : (f32) -> f64\n%n = \"t.cast\"(%w) : (f64) -> i32\n{}{}",
            t("a", "flip", "%n", ""),
            using("%n, %a")
        ),
    );
}

#[test]
fn lists_are_matched_at_both_ends_and_flattened() {
    let before = t("a", "pack", "%x, %x", "")
        + &t("c", "cast", "%x", "")
        + &t("b", "pack", "%a, %c, %y", "");
    let after = t("c", "cast", "%x", "") + &t("b", "pack", "%y, %x, %x, %c", "");
    rewrites(&TREES, &(before + &using("%b")), &(after + &using("%b")));
    keeps(&TREES, &(t("a", "pack", "%x", "") + &t("b", "pack", "%a", "") + &using("%b")));
}

define_rules! {
    set NUMBERS;

    rule merge_sums: AddI { lhs: AddI { lhs: x, rhs: int(a) }, rhs: int(b) }
        => AddI { lhs: x, rhs: int(a.wrapping_add(&b)) };
    rule negate: MulI { lhs: x, rhs: int(-1), overflow: Overflow::NONE } => SubI { lhs: int(0), rhs: x };
    rule nothing_left: SubI { lhs: x, rhs: x } => int(0);
    rule times_one: MulF { lhs: x, rhs: float(1.0) } => x;
    rule narrow_test: CmpI { predicate: predicate @ (CmpIPredicate::Eq | CmpIPredicate::Ne), lhs: ExtSI { input: a }, rhs: ExtSI { input: b } }
        if a.ty(ir) == b.ty(ir) => CmpI { predicate, lhs: a, rhs: b };
    rule flipped_constant: Flip { input: constant(value) } => constant(value);
}

#[test]
fn constants_and_splats_in_both_orders_of_commutative_ops() {
    let before = "%a = arith.constant 3 : i32\n%b = arith.constant 4 : i32
        %s = arith.addi %a, %x : i32\n%r = arith.addi %b, %s : i32\n";
    let after = "%c = arith.constant 7 : i32\n%r = arith.addi %x, %c : i32\n";
    rewrites(&NUMBERS, &(before.to_owned() + &using("%r")), &(after.to_owned() + &using("%r")));
    let of_vectors = |constant, op| {
        format!(
            "%c = arith.constant dense<{constant}> : vector<2xi32>\n%r = arith.{op} %c, %v : vector<2xi32>
             \"x.use\"(%r) : (vector<2xi32>) -> ()"
        )
    };
    rewrites(&NUMBERS, &of_vectors("-1", "muli"), &of_vectors("0", "subi"));
    keeps(&NUMBERS, &of_vectors("[-1, 1]", "muli"));
}

define_rules! {
    set EFFECTS;

    rule empty_note: Note { value: None, label: None } => [];
    rule renamed_note: Note { value: Some(Flip { input }), label: Some("old") } => Note { value: input, label: "new" };
    rule raw_label: note @ Note { value: None, label: attr(label) } if note.discardable_attrs(ir).len() == 1 => {
        Note { label: attr(label) };
        Note { label: format!("{}!", label.as_str(ctx)?) }
    };
    rule first_row: Lists { rows: [first, _, ..] } => Lists { rows: vec![first] };
    rule taken: CondBr { condition: int(1), true_dest, true_dest_operands }
        => Br { dest: true_dest, dest_operands: true_dest_operands };
}

#[test]
fn ops_without_results_and_optional_fields() {
    rewrites(&EFFECTS, r#""t.note"() : () -> ()"#, "");
    let note =
        |value, label| format!("\"t.note\"({value}) <{{label = \"{label}\"}}> : (i32) -> ()");
    rewrites(&EFFECTS, &(t("a", "flip", "%x", "") + &note("%a", "old")), &note("%x", "new"));
    keeps(&EFFECTS, &(t("a", "flip", "%x", "") + &note("%a", "other")));
    rewrites(
        &EFFECTS,
        r#""t.note"() <{label = "a"}> {x.y} : () -> ()"#,
        r#""t.note"() <{label = "a"}> : () -> ()  "t.note"() <{label = "a!"}> : () -> ()"#,
    );
    rewrites(
        &EFFECTS,
        r#""t.lists"(%x, %y, %x) <{rows_sizes = array<i32: 2, 1>}> : (i32, i32, i32) -> ()"#,
        r#""t.lists"(%x, %y) <{rows_sizes = array<i32: 2>}> : (i32, i32) -> ()"#,
    );
    let end = format!("^next(%a: i32):\n{}", using("%a"));
    let before =
        format!("%t = arith.constant true\ncf.cond_br %t, ^next(%x : i32), ^next(%y : i32)\n{end}");
    rewrites_with(
        &Patterns::new().rules(&EFFECTS),
        &before,
        &format!("cf.br ^next(%x : i32)\n{end}"),
    );
}

define_rules! {
    set FAILING;

    rule gives_up: Scale { input, by } => Shift { input: Flip { input }, bits: by.checked_ilog2()?.into() };
    rule other_type: Cast { input } => Flip { input };
    rule by_hand: Join { lhs, rhs } => {
        let sum = with_builder(|b| Some(AddI::build(b, lhs, rhs)));
        (lhs != rhs).then_some(sum)?
    };
}

#[test]
fn a_rule_that_fails_late_leaves_no_trace() {
    let body = t("a", "scale", "%x", "factor = -1")
        + "%b = \"t.cast\"(%f) : (f32) -> i32\n"
        + &t("c", "join", "%a, %a", "");
    let (ctx, patterns) = (context(), Patterns::new().rules(&FAILING));
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(function(&(body + &using("%b, %c"))).as_str()).unwrap();
    let (before, mut changes) = (module.print(&ir), 0);
    let outcome = Rewriter::new(&patterns).listen(|_, _| changes += 1).run(&mut ir, module);
    assert_eq!((outcome.changed, outcome.converged, changes), (false, true, 0));
    assert_eq!(module.print(&ir), before);
    let after = "%c = arith.addi %x, %y : i32\n".to_owned() + &using("%c");
    rewrites(&FAILING, &(t("c", "join", "%x, %y", "") + &using("%c")), &after);
}

define_rules! {
    set CANONICAL;

    rule any_mirror: Mirror { input: Scale { input, by: 1 | 2 | 3 } } => Cast { input };
    #[benefit(3)]
    rule mirror_of_one: Mirror { input: Scale { input, by: 1 } } => input;
    #[cfg(false)]
    rule left_out: Missing {} => [];
}

define_rules! {
    rule mirror_of_flip: Mirror { input: Flip { input } } => input;
}

define_rules! {
    set URGENT;

    #[benefit(9)]
    rule urgent: Mirror { input: Scale { input } } => Flip { input };
}

#[test]
fn more_benefit_goes_first_wherever_rules_serve() {
    let mirror =
        |factor| t("a", "scale", "%x", factor) + &t("b", "mirror", "%a", "") + &using("%b");
    for patterns in [Patterns::canonical(), Patterns::new().rules(&CANONICAL)] {
        rewrites_with(&patterns, &mirror("factor = 1"), &using("%x"));
        rewrites_with(&patterns, &mirror("factor = 2"), &(t("a", "cast", "%x", "") + &using("%a")));
    }
    let both = Patterns::new().rules(&CANONICAL).rules(&URGENT);
    rewrites_with(&both, &mirror("factor = 1"), &(t("a", "flip", "%x", "") + &using("%a")));
    let flipped = t("a", "flip", "%x", "") + &t("b", "mirror", "%a", "") + &using("%b");
    rewrites_with(&Patterns::canonical(), &flipped, &using("%x"));
}

#[test]
fn actions_name_the_rule_and_new_ops_have_all_matched_locations() {
    let (mut ctx, applied) = (context(), Arc::new(Mutex::new(Vec::new())));
    let names = Arc::clone(&applied);
    ctx.set_action_handler(move |_, action, step| {
        names.lock().unwrap().extend(step().then(|| action.name.to_owned()))
    });
    let mut ir = Ir::new(&ctx);
    let body = t("a", "scale", "%x", "factor = 2")
        + "loc(\"inner\")\n"
        + &t("b", "mirror", "%a", "")
        + "loc(\"outer\")\n";
    let module = ir.parse(function(&(body + &using("%b"))).as_str()).unwrap();
    let _ = Rewriter::new(&Patterns::canonical()).run(&mut ir, module);
    assert_eq!(*applied.lock().unwrap(), ["any_mirror"]);
    let cast = module.walk(&ir).find(|op| op.is::<CastHandle>(&ir)).unwrap();
    assert_eq!(cast.location(&ir).display(&ctx).to_string(), r#"loc(fused["outer", "inner"])"#);
}

define_rules! {
    set LOWER;

    rule lower_join: Join { lhs, rhs } => AddI { lhs, rhs };
    rule lower_scale: Scale { input, by } if by > 0 => MulI { lhs: input, rhs: int(by) };
    rule lower_cast: Cast { input } => arith::TruncI { input };
}

#[test]
fn a_conversion_gives_rules_its_types_and_reports_their_reasons() {
    let conversion = Conversion::new()
        .illegal_dialect::<Test>()
        .convert_types(|ctx, ty| {
            (ty == Type::F32).then_some(Type::I64).or(ty.as_float(ctx).map(|_| Type::I8))
        })
        .retype::<func::FuncHandle>()
        .retype::<func::ReturnHandle>()
        .rules(&LOWER);
    let lower = |factor: i64| {
        let ctx = context();
        let mut ir = Ir::new(&ctx);
        let text = format!(
            r#"func.func @f(%x: f32) -> f16 {{
                %a = "t.join"(%x, %x) : (f32, f32) -> f32
                %b = "t.scale"(%a) <{{factor = {factor}}}> : (f32) -> f32
                %c = "t.cast"(%b) : (f32) -> f16
                return %c : f16
            }}"#
        );
        let module = ir.parse(text.as_str()).unwrap();
        conversion.run(&mut ir, module).map_or_else(
            |error| error.diagnostic().notes[0].message.to_string(),
            |()| module.print(&ir),
        )
    };
    assert!(
        lower(3).contains("arith.muli %0, %c3_i64 : i64\n    %2 = arith.trunci %1 : i64 to i8"),
        "{}",
        lower(3)
    );
    assert!(
        lower(0).contains("'lower_scale' does not apply: its guard does not hold"),
        "{}",
        lower(0)
    );
}

#[test]
fn sound_rules_pass_the_random_test() {
    for rules in [&TREES, &NUMBERS, &CANONICAL] {
        check_rules::<Test>(rules);
    }
    let example = r#""t.note"() <{label = "a"}> {x.y} : () -> ()
        %x = "x.value"() : () -> i32
        %t = arith.constant true
        "x.scope"() ({ cf.cond_br %t, ^a, ^a ^a: "x.end"() : () -> () }) : () -> ()"#;
    RuleCheck::new::<Test>(&EFFECTS).example(example).run().unwrap();
}

macro_rules! problem_of {
    ($($rules:tt)*) => {{
        define_rules! { set WRONG; $($rules)* }
        RuleCheck::new::<Test>(&WRONG).run().map_err(|failure| failure.to_string()).err().unwrap_or_default()
    }};
}

#[test]
fn the_random_test_finds_each_kind_of_fault() {
    let rounds =
        problem_of!(rule halve: DivSI { lhs: x, rhs: int(2) } => ShRSI { lhs: x, rhs: int(1) };);
    let invalid = problem_of!(rule add: Join { lhs, rhs } => AddI { lhs, rhs };);
    let endless = problem_of! {
        rule there: Flip { input } => Shift { input };
        rule back: Shift { input } => Flip { input };
    };
    let mistyped = problem_of!(rule wide: ExtSI { input } => input;);
    let unmet = problem_of!(rule rare: Scale { input, by } if by == 123_456 => input;);
    insta::assert_snapshot!([rounds, invalid, endless, mistyped, unmet].join("\n\n"));
    assert_eq!(
        problem_of!(#[inexact] rule halve: DivSI { lhs: x, rhs: int(2) } => ShRSI { lhs: x, rhs: int(1) };),
        ""
    );
}

#[test]
fn the_random_test_has_constants_for_a_dialects_own_types() {
    define_rules! {
        set MONEY;

        rule free: Pay { lhs, rhs: int(0) } => lhs;
        rule at_once: Pay { lhs: Pay { lhs, rhs: int(a) }, rhs: int(b) } => Pay { lhs, rhs: int(a.wrapping_add(&b)) };
        rule coin_last: Pay { lhs: constant(coin), rhs } if rhs.constant(ir).is_none()
            => Pay { lhs: rhs, rhs: constant(coin) -> rhs.ty(ir) };
    }
    check_rules::<Test>(&MONEY);
    for problem in [
        problem_of!(rule cheat: Pay { lhs, rhs: int(1) } => lhs;),
        problem_of!(rule cheat: Pay { lhs, rhs: lhs } => lhs;),
    ] {
        assert!(problem.contains("changes a value"), "{problem}");
    }
}

#[test]
fn a_rule_that_a_macro_passes_on_can_name_ir_and_ctx() {
    let problem = problem_of! {
        rule same: Cast { input, output } if input.ty(ir) == output.ty(ir) && !input.ty(ir).is_shaped(ctx) => input;
    };
    assert_eq!(problem, "");
}

#[test]
fn floats_are_compared_by_their_bits() {
    define_rules! {
        set ZEROS;

        rule zero: Gain { input, by: 0.0 } => Flip { input };
        rule twice: Join { lhs: Gain { input, by }, rhs: Gain { by } } => input;
    }
    let gain = |name, by| t(name, "gain", "%x", &format!("by = {by} : f64"));
    rewrites(
        &ZEROS,
        &(gain("a", "0.0") + &using("%a")),
        &(t("a", "flip", "%x", "") + &using("%a")),
    );
    keeps(&ZEROS, &(gain("a", "-0.0") + &using("%a")));
    let nans = gain("a", "0x7FF8000000000000") + &gain("b", "0x7FF8000000000000");
    rewrites(&ZEROS, &(nans + &t("c", "join", "%a, %b", "") + &using("%c")), &using("%x"));
}

#[test]
fn several_lists_of_results_are_divided_as_they_may_be() {
    define_rules! {
        set SPREADS;

        rule as_the_root: Spread { input: Flip { input } } => Spread { input };
        rule from_the_front: Pair { input } => Spread { input };
        rule as_given: Mirror { input } => Spread { input } -> (None, [input.ty(ir)]);
        rule too_many: Cast { input } => Pack { items: Spread { input } -> ([Type::I32; 2], []) };
    }
    let spread = |input, head: usize, tail: usize| {
        let types = vec!["i32"; head + tail].join(", ");
        let sizes = format!("resultSegmentSizes = array<i32: {head}, {tail}>");
        format!("%s:{} = \"t.spread\"({input}) <{{{sizes}}}> : (i32) -> ({types})\n", head + tail)
    };
    rewrites(&SPREADS, &(t("a", "flip", "%x", "") + &spread("%a", 0, 2)), &spread("%x", 0, 2));
    let pair = "%s:2 = \"t.pair\"(%x) : (i32) -> (i32, i32)\n".to_owned();
    rewrites(&SPREADS, &(pair + &using("%s#1")), &(spread("%x", 1, 1) + &using("%s#1")));
    rewrites(
        &SPREADS,
        &(t("s", "mirror", "%x", "") + &using("%s")),
        &(spread("%x", 0, 1) + &using("%s")),
    );
    keeps(&SPREADS, &(t("s", "cast", "%x", "") + &using("%s")));
}

#[test]
fn a_conversion_gives_rules_the_parts_of_an_operand() {
    define_rules! {
        set SPLIT;

        rule halve: Halve { input: parts([_, high]) } => high;
        rule pack: Pack { items: parts(items) } => func::Call { callee: "g", operands: items };
    }
    let conversion = Conversion::new()
        .illegal_dialect::<Test>()
        .split_types(|ctx, ty| ty.is::<Money>(ctx).then(|| vec![Type::I8, Type::I32]))
        .retype::<func::FuncHandle>()
        .rules(&SPLIT);
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text = r#"func.func private @g(i32, !t.money) -> i1
        func.func @f(%m: !t.money) {
            %a = "t.halve"(%m) : (!t.money) -> i32
            %b = "t.pack"(%a, %m) : (i32, !t.money) -> i1
            return
        }"#;
    let module = ir.parse(text).unwrap();
    conversion.run(&mut ir, module).unwrap();
    assert!(module.print(&ir).contains("call @g(%arg1, %arg0, %arg1)"), "{}", module.print(&ir));
}

#[test]
fn rules_that_only_seem_endless_are_taken() {
    fn mirrored(value: Value, ir: &Ir) -> Option<Value> {
        Some(value.defining_op(ir)?.cast::<MirrorHandle>(ir)?.input(ir))
    }
    define_rules! {
        set ENDING;

        rule hidden: Scale { input, by } if let Some(by) = (by > 9).then_some(9) => Scale { input, by };
        rule spliced: Pack { items: [x] } => Pack { items: [Pair { input: x }] };
        rule by_hand: Flip { input }
            => Flip { input: with_builder(|b| mirrored(input, b)) };
        rule longer: Pick { input, axes: [a] } => Pick { input, axes: [[a], [a]].concat() };
    }
    let example = function(&(t("a", "mirror", "%x", "") + &t("b", "flip", "%a", "")));
    RuleCheck::new::<Test>(&ENDING).example(&example).run().unwrap();
}
