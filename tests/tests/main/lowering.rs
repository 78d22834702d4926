//! Conversions in which one type becomes several or none, and in which patterns decline or share state.

use std::collections::HashMap;

use ods_dialects::{arith, cf, func, scf};
use ods_runtime::builtin::UnrealizedConversionCast;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Lowered, Lowering};

#[derive(Dialect)]
#[dialect(name = "rec", types(Record, Boxed), ops(Make, Get, Mark, Each))]
struct Rec;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "rec.of", format = "`<` $fields `>`")]
struct Record {
    fields: Vec<Type>,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "rec.boxed", format = "`<` $fields `>`")]
struct Boxed {
    fields: Vec<Type>,
}

define_ops! {
    op Make("rec.make") {
        operands(fields: Variadic<AnyType>);
        results(record: Record);
        format = "`(` $fields `)` attr-dict `:` functional-type($fields, $record)";
    }

    op Get("rec.get") {
        operands(record: Record);
        attributes(index: I64Attr);
        results(field: AnyType);
        format = "$record `[` $index `]` attr-dict `:` functional-type($record, $field)";
    }

    op Mark("rec.mark") {
        operands(inputs: Variadic<AnyType>, others: Variadic<AnyType>);
        results(outputs: Variadic<AnyType>, more: Variadic<AnyType>);
    }

    op Each("rec.each"): NoTerminator + SingleBlock {
        regions(body(item: AnyType, rest: Variadic<AnyType>): SizedRegion<1>);
    }
}

fn lower_get(op: GetHandle, b: &mut Builder, lowering: &Lowering) -> Option<Lowered> {
    let (ctx, index) = (b.ctx(), usize::try_from(op.index(b)).ok()?);
    let fields = &lowering.original_operand_types()[0].get::<Record>(ctx)?.fields;
    if index >= fields.len() {
        return lowering.decline(format_args!("there is no field #{index}"));
    }
    let [start, end] = [index, index + 1].map(|n| lowering.convert_all(ctx, &fields[..n]).len());
    Some(lowering.parts(op.record(b))[start..end].to_vec().into())
}

fn flatten() -> Conversion {
    Conversion::new()
        .illegal_dialect::<Rec>()
        .split_types(|ctx, ty| Some(ty.get::<Record>(ctx)?.fields.clone()))
        .convert_types(|_, ty| (ty == Type::INDEX).then_some(Type::I64))
        .retype::<func::FuncHandle>()
        .retype::<func::CallHandle>()
        .retype::<func::ReturnHandle>()
        .retype::<cf::CondBrHandle>()
        .retype::<cf::SwitchHandle>()
        .retype::<scf::ForHandle>()
        .retype::<scf::YieldHandle>()
        .retype::<arith::SelectHandle>()
        .retype::<MarkHandle>()
        .lower("make", |op: MakeHandle, b, lowering| Some(lowering.all_parts(op.fields(b)).into()))
        .lower("get", lower_get)
}

fn context() -> Context {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true).register::<Rec>());
    ctx
}

/// The text after `conversion`, or its error with the notes.
fn run(conversion: &Conversion, text: &str) -> std::result::Result<String, String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).unwrap();
    conversion.run(&mut ir, module).map_err(|error| {
        let notes = error.diagnostic().notes.iter().map(|note| format!("\n{}", note.message));
        error.diagnostic().message.clone() + &notes.collect::<String>()
    })?;
    module.verify(&ir).unwrap();
    Ok(module.print(&ir))
}

/// Checks the outcome in both orders of lowering.
#[track_caller]
fn check(conversion: impl Fn() -> Conversion, text: &str, expected: &str) {
    let expected = run(&Conversion::new(), expected).unwrap();
    assert_eq!(run(&conversion(), text).unwrap(), expected);
    assert_eq!(run(&conversion().backwards(true), text).unwrap(), expected);
}

#[test]
fn signatures_split_with_their_attributes() {
    check(
        flatten,
        "!pair = !rec.of<i8, index>
        func.func private @g(!rec.of<> {x.gone}, !pair {x.both}, i1 {x.last}) -> (!pair {x.out}, !rec.of<>)
        func.func private @h(!rec.of<> {x.gone}, i1)
        func.func @f(%none: !rec.of<>, %pair: !pair, %flag: i1) -> !pair {
            %r:2 = call @g(%none, %pair, %flag) {arg_attrs = [{}, {x.arg}, {}], res_attrs = [{x.res}, {}]}
                : (!rec.of<>, !pair, i1) -> (!pair, !rec.of<>)
            call @h(%r#1, %flag) : (!rec.of<>, i1) -> ()
            return %r#0 : !pair
        }",
        "func.func private @g(i8 {x.both}, i64 {x.both}, i1 {x.last}) -> (i8 {x.out}, i64 {x.out})
        func.func private @h(i1)
        func.func @f(%a: i8, %b: i64, %flag: i1) -> (i8, i64) {
            %r:2 = call @g(%a, %b, %flag) {arg_attrs = [{x.arg}, {x.arg}, {}], res_attrs = [{x.res}, {x.res}]}
                : (i8, i64, i1) -> (i8, i64)
            call @h(%flag) : (i1) -> ()
            return %r#0, %r#1 : i8, i64
        }",
    );
}

#[test]
fn records_of_records_dissolve() {
    check(
        flatten,
        "!inner = !rec.of<i8, index>
        !outer = !rec.of<!rec.of<>, !rec.of<f32>, !inner>
        func.func @f(%x: f32, %y: i8, %z: index) -> (index, !inner) {
            %none = rec.make() : () -> !rec.of<>
            %one = rec.make(%x) : (f32) -> !rec.of<f32>
            %inner = rec.make(%y, %z) : (i8, index) -> !inner
            %outer = rec.make(%none, %one, %inner) : (!rec.of<>, !rec.of<f32>, !inner) -> !outer
            %again = rec.get %outer[2] : (!outer) -> !inner
            %field = rec.get %again[1] : (!inner) -> index
            return %field, %again : index, !inner
        }",
        "func.func @f(%x: f32, %y: i8, %z: i64) -> (i64, i8, i64) { return %z, %y, %z : i64, i8, i64 }",
    );
}

#[test]
fn branches_loops_and_segments_follow() {
    check(
        flatten,
        r#"!pair = !rec.of<i8, f32>
        func.func @f(%p: i1, %n: i32, %pair: !pair, %none: !rec.of<>) -> !pair {
            %r:3 = "rec.mark"(%pair, %none, %n) <{operandSegmentSizes = array<i32: 1, 2>,
                resultSegmentSizes = array<i32: 2, 1>}> : (!pair, !rec.of<>, i32) -> (!pair, i1, !rec.of<>)
            cf.cond_br %p, ^loop(%r#0, %n : !pair, i32), ^pick(%none : !rec.of<>)
        ^pick(%unused: !rec.of<>):
            cf.switch %n : i32, [default: ^pick(%none : !rec.of<>), 1: ^pick(%none : !rec.of<>),
                2: ^loop(%pair, %n : !pair, i32)]
        ^loop(%first: !pair, %end: i32):
            %last = scf.for %i = %n to %end step %n iter_args(%each = %first) -> !pair : i32 {
                scf.yield %each : !pair
            }
            return %last : !pair
        }"#,
        r#"func.func @f(%p: i1, %n: i32, %a: i8, %b: f32) -> (i8, f32) {
            %r:3 = "rec.mark"(%a, %b, %n) <{operandSegmentSizes = array<i32: 2, 1>,
                resultSegmentSizes = array<i32: 3, 0>}> : (i8, f32, i32) -> (i8, f32, i1)
            cf.cond_br %p, ^loop(%r#0, %r#1, %n : i8, f32, i32), ^pick
        ^pick:
            cf.switch %n : i32, [default: ^pick, 1: ^pick, 2: ^loop(%a, %b, %n : i8, f32, i32)]
        ^loop(%c: i8, %d: f32, %end: i32):
            %last:2 = scf.for %i = %n to %end step %n iter_args(%e = %c, %f = %d) -> (i8, f32) : i32 {
                scf.yield %e, %f : i8, f32
            }
            return %last#0, %last#1 : i8, f32
        }"#,
    );
}

#[test]
fn types_are_converted_inside_others_on_request() {
    let text = "!pair = !rec.of<i8, index>
        func.func private @f(tuple<i1, !pair>, !rec.boxed<!pair, !rec.of<>>, memref<2xindex>, (!pair) -> ())";
    check(
        || flatten().convert_inside_types(true),
        text,
        "func.func private @f(tuple<i1, i8, i64>, !rec.boxed<i8, i64>, memref<2xi64>, (i8, i64) -> ())",
    );
    assert!(run(&flatten(), text).unwrap().contains("memref<2xindex>, (i8, i64) -> ()"));
    let error =
        run(&flatten().convert_inside_types(true), "func.func private @f(tensor<2x!rec.of<>>)");
    assert!(error.unwrap_err().ends_with("'!rec.of<>' becomes 0 types, where one must stand"));
}

#[test]
fn a_split_that_does_not_end_is_an_error() {
    let text = "func.func private @f(i8)";
    let error = |rule: fn(&Context, Type) -> Option<Vec<Type>>| {
        run(&flatten().split_types(rule), text).unwrap_err()
    };
    assert!(error(|_, ty| Some(vec![ty, ty])).ends_with("'i8' is among its own parts"));
    assert!(error(|ctx, ty| Some(vec![Type::tuple(ctx, &[ty])])).ends_with("splits without end"));
    let doubling = error(|ctx, ty| {
        let width = ty.integer_width(ctx).filter(|width| *width < 100)?;
        Some(vec![Type::integer(ctx, width + 1); 2])
    });
    assert!(doubling.ends_with("splits into more than 65536 types"), "{doubling}");
}

#[test]
fn an_op_that_stays_needs_a_real_cast() {
    let text = r#"func.func @f(%pair: !rec.of<i8, f32>) -> !rec.of<i8, f32> {
        %new = "x.stays"(%pair) : (!rec.of<i8, f32>) -> !rec.of<i8, f32>
        return %new : !rec.of<i8, f32>
    }"#;
    assert_eq!(
        run(&flatten(), text).unwrap_err(),
        "after lowering, this value is '(i8, f32)' but is needed as '!rec.of<i8, f32>'\n'x.stays' needs it here"
    );
    let real = |b: &mut Builder, values: &[Value], types: &[Type]| {
        let mut state = OpState::new(b.ctx().op_kind("x.cast"), b.location());
        state.add_operands(values).add_results(types);
        Some(b.create(state).results(b).to_vec())
    };
    check(
        || flatten().materialize_parts(real),
        text,
        r#"func.func @f(%a: i8, %b: f32) -> (i8, f32) {
            %pair = "x.cast"(%a, %b) : (i8, f32) -> !rec.of<i8, f32>
            %new = "x.stays"(%pair) : (!rec.of<i8, f32>) -> !rec.of<i8, f32>
            %parts:2 = "x.cast"(%new) : (!rec.of<i8, f32>) -> (i8, f32)
            return %parts#0, %parts#1 : i8, f32
        }"#,
    );
}

#[test]
fn a_real_cast_serves_a_single_part_and_must_give_the_right_types() {
    let text = r#"func.func @f(%r: !rec.of<i8>) { "x.use"(%r) : (!rec.of<i8>) -> () return }"#;
    let cast = |b: &mut Builder, values: &[Value], types: &[Type]| {
        Some(UnrealizedConversionCast::build(b, values, types).outputs(b).to_vec())
    };
    assert!(run(&flatten().materialize_parts(cast), text).unwrap().contains("i8 to !rec.of<i8>"));
    let idle = flatten().materialize_parts(|_, values, _| Some(values.to_vec()));
    assert!(run(&idle, text).unwrap_err().ends_with("`materialize_parts` gave 'i8' for it"));
}

#[test]
fn a_cast_from_an_earlier_lowering_is_undone() {
    check(
        flatten,
        "func.func @f(%r: !rec.of<i8, f32>) -> f32 {
            %parts:2 = builtin.unrealized_conversion_cast %r : !rec.of<i8, f32> to i8, f32
            return %parts#1 : f32
        }",
        "func.func @f(%a: i8, %b: f32) -> f32 { return %b : f32 }",
    );
}

#[test]
fn an_argument_that_is_declared_by_itself_does_not_split() {
    let each = |arguments| format!(r#""rec.each"() ({{ ^body({arguments}): }}) : () -> ()"#);
    let conversion = || flatten().retype::<EachHandle>();
    check(conversion, &each("%a: i1, %r: !rec.of<i8, i8>"), &each("%a: i1, %b: i8, %c: i8"));
    let error = run(&conversion(), &each("%r: !rec.of<i8, i8>")).unwrap_err();
    assert!(error.contains("the type of its 'item' splits"), "{error}");
}

#[test]
fn the_error_tells_what_a_pattern_gave() {
    let text = "func.func @f(%a: i8, %b: f32) -> !rec.of<i8, f32> {
        %r = rec.make(%a, %b) : (i8, f32) -> !rec.of<i8, f32>
        return %r : !rec.of<i8, f32>
    }";
    let error = |pattern: fn(MakeHandle, &mut Builder, &Lowering) -> Option<Lowered>| {
        let conversion = Conversion::new()
            .illegal_dialect::<Rec>()
            .split_types(|ctx, ty| Some(ty.get::<Record>(ctx)?.fields.clone()))
            .retype::<func::FuncHandle>()
            .retype::<func::ReturnHandle>();
        run(&conversion.lower("make", pattern), text).unwrap_err()
    };
    let swapped = error(|op, b, _| Some(vec![op.fields(b)[1], op.fields(b)[0]].into()));
    assert!(swapped.contains("is '(f32, i8)' but is needed as '(i8, f32)'"), "{swapped}");
    assert!(error(|_, _, _| Some(Lowered::Erased)).contains("is gone but is needed as"));
    assert!(error(|op, _, _| Some(Lowered::by(op))).ends_with("in place, and left it illegal"));
}

#[test]
fn a_pattern_may_erase_its_op_itself() {
    let erase = || {
        Conversion::new().illegal_dialect::<Rec>().lower_any("erase", |op, b, _| {
            b.erase(op);
            Some(Lowered::Erased)
        })
    };
    check(erase, "%r = rec.make() : () -> !rec.of<i8>", "module {}");
}

#[test]
fn the_error_lists_each_pattern_with_its_reason() {
    let function = |body| format!("func.func @f(%p: i1, %r: !rec.of<i8, i8>) {{ {body} return }}");
    let get = function("%x = rec.get %r[7] : (!rec.of<i8, i8>) -> i8");
    assert_eq!(
        run(&flatten().lower_any("silent", |_, _, _| None), &get).unwrap_err(),
        "'rec.get' op is illegal here, and no pattern lowers it\n\
         the pattern 'get' does not apply: there is no field #7\n\
         the pattern 'silent' does not apply"
    );
    let idle = flatten().lower_any("idle", |_, _, _| Some(Lowered::InPlace));
    assert!(
        run(&idle, &get).unwrap_err().ends_with("'idle' changed it in place, and left it illegal")
    );
    let again = flatten()
        .lower("again", |op: GetHandle, b, _| Some(Lowered::by(b.rebuild(op, &[Type::I8]))));
    assert!(run(&again, &get).unwrap_err().ends_with("do patterns undo each other?"));
    let select = function("%x = arith.select %p, %r, %r : !rec.of<i8, i8>");
    assert!(run(&flatten(), &select).unwrap_err().contains("its operand 'true_value' splits"));
}

#[test]
fn the_users_of_an_erased_op_must_go_too() {
    let erase = || {
        Conversion::new()
            .illegal_dialect::<Rec>()
            .lower_any("erase", |_, _, _| Some(Lowered::Erased))
    };
    let make = "%r = rec.make() : () -> !rec.of<i8>";
    check(erase, &format!("{make} %x = rec.get %r[0] : (!rec.of<i8>) -> i8"), "module {}");
    assert_eq!(
        run(&erase(), &format!(r#"{make} "x.use"(%r) : (!rec.of<i8>) -> ()"#)).unwrap_err(),
        "after lowering, this value is gone but is needed as '!rec.of<i8>'\n'x.use' needs it here"
    );
}

#[test]
fn patterns_borrow_and_change_their_state() {
    struct State<'a> {
        numbers: &'a HashMap<OpId, i64>,
        lowered: usize,
    }
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir
        .parse(r#"%r = "x.r"() : () -> !rec.of<i8>  %x = rec.get %r[0] : (!rec.of<i8>) -> i8"#)
        .unwrap();
    let numbers: HashMap<OpId, i64> = module.walk(&ir).zip(40..).collect();
    let mut state = State { numbers: &numbers, lowered: 0 };
    Conversion::<State>::with_state()
        .illegal_dialect::<Rec>()
        .lower_with("number", |op: GetHandle, b, _, state| {
            state.lowered += 1;
            Some(arith::Constant::integer(b, Type::I8, state.numbers[&*op]).into())
        })
        .run_with(&mut ir, module, &mut state)
        .unwrap();
    assert_eq!(state.lowered, 1);
    assert!(module.print(&ir).contains("arith.constant 42 : i8"));
}

#[test]
#[should_panic(expected = "the pattern 'short' must give one value for each result of 'rec.make'")]
fn too_few_parts_are_blamed_on_the_pattern() {
    let short = |_: MakeHandle, b: &mut Builder, _: &Lowering| {
        Some(Lowered::by(UnrealizedConversionCast::build(b, &[], &[Type::I8])))
    };
    let conversion = Conversion::new()
        .illegal_dialect::<Rec>()
        .split_types(|ctx, ty| Some(ty.get::<Record>(ctx)?.fields.clone()))
        .lower("short", short);
    let _ = run(&conversion, "%r = rec.make() : () -> !rec.of<i8, i8>");
}
