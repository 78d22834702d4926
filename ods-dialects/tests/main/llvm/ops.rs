//! The instructions: their text, their verifiers, their folds, inlining and the builders.

use ods_dialects::llvm::*;
use ods_runtime::builtin::Module;
use ods_runtime::prelude::*;

use crate::{after, context};

pub const EVERY_OP: &str = include_str!("every_op.mlir");

/// The text of a symbol does not tell an absent `unnamed_addr` from one that is `None`, nor does that of an op
/// tell the two forms of `overflowFlags` apart.
pub fn normalize(ir: &mut Ir, op: OpId) {
    let ctx = ir.ctx();
    if let Some(flags) =
        op.attr(ir, "overflowFlags").and_then(|flags| OverflowProp::view(ctx, flags))
    {
        op.set_attr(ir, "overflowFlags", OverflowProp::build(ctx, flags));
    }
    let is_none = op.attr(ir, "unnamed_addr").and_then(|kind| kind.as_i64(ir.ctx())) == Some(0);
    if is_none && !op.is::<IFuncHandle>(ir) {
        op.remove_attr(ir, "unnamed_addr");
    }
}

#[test]
fn every_op_prints_as_in_mlir() {
    insta::assert_snapshot!(after("", EVERY_OP));
}

#[test]
fn faults_are_refused_with_their_reason() {
    let (ctx, mut wrong) = (context(), Vec::new());
    for line in include_str!("refused_ops.txt").lines().skip(1) {
        let (reason, text) = line.split_once(" | ").unwrap();
        let text = match text.split_once(' ').unwrap() {
            ("in", body) => format!(
                "llvm.func @unwind(...)
                llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr) attributes {{personality = @unwind}} {{
                {body} llvm.return }}"
            ),
            (_, module) => module.into(),
        };
        let error = Ir::new(&ctx).parse(text.as_str()).err().map(|error| error.to_string());
        if !error.as_ref().is_some_and(|error| error.lines().next().unwrap().contains(reason)) {
            wrong.push(format!("{line}\n{error:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_resolver_that_is_an_alias_of_itself_is_refused() {
    let text = "llvm.mlir.alias @a : i8 { %0 = llvm.mlir.addressof @a : !llvm.ptr llvm.return %0 : !llvm.ptr }
        llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr @a";
    assert!(Ir::new(&context()).parse(text).unwrap_err().to_string().contains("alias of itself"));
}

/// The ops that are left of `body`, in which `%r` has the type `ty`, after `passes`.
#[track_caller]
fn left_of(passes: &str, body: &str, ty: &str) -> Vec<String> {
    let text = format!(
        "!s = !llvm.struct<(i32, struct<(i32, f32)>)>
        llvm.func @f(%i: i32, %p: !llvm.ptr, %s: !s) -> {ty} {{ {body} llvm.return %r : {ty} }}"
    );
    let text = after(passes, &text);
    let lines = text.lines().filter_map(|line| line.strip_prefix("    "));
    lines.map(|line| line.split(" : ").next().unwrap().into()).collect()
}

#[test]
fn constants_fold_in_the_width_of_their_result() {
    let body = "%a = llvm.mlir.constant(-1 : index) : i8  %b = llvm.zext %a : i8 to i32
        %c = llvm.mlir.constant(4 : i64) : i32  %d = llvm.shl %b, %c : i32  %r = llvm.or %d, %c : i32";
    assert_eq!(
        left_of("canonicalize", body, "i32"),
        ["%0 = llvm.mlir.constant(4084", "llvm.return %0"]
    );
    let too_far = "%a = llvm.mlir.constant(32 : i32) : i32  %r = llvm.shl %a, %a : i32";
    assert_eq!(left_of("canonicalize", too_far, "i32")[1], "%1 = llvm.shl %0, %0");
}

#[test]
fn only_a_slot_of_the_default_address_space_is_never_null() {
    let compare = |ty: &str| {
        let body = format!(
            "%a = llvm.alloca %i x i8 : (i32) -> {ty}  %n = llvm.mlir.zero : {ty}  %r = llvm.icmp \"ne\" %n, %a : {ty}"
        );
        left_of("canonicalize", &body, "i1")
    };
    assert_eq!(compare("!llvm.ptr"), ["%0 = llvm.mlir.constant(true)", "llvm.return %0"]);
    assert_eq!(compare("!llvm.ptr<5>").len(), 4);
}

#[test]
fn casts_and_addresses_are_shortened() {
    let casts = "%a = llvm.bitcast %i : i32 to f32  %b = llvm.bitcast %a : f32 to vector<2xi16>
        %r = llvm.bitcast %b : vector<2xi16> to i32";
    assert_eq!(left_of("canonicalize", casts, "i32"), ["llvm.return %arg0"]);
    let addresses = "%n = llvm.mlir.constant(3 : i64) : i64
        %a = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
        %r = llvm.getelementptr %a[%i, %n] : (!llvm.ptr, i32, i64) -> !llvm.ptr, !llvm.array<4 x i8>";
    assert_eq!(
        left_of("canonicalize", addresses, "!llvm.ptr")[0],
        "%0 = llvm.getelementptr %arg1[%arg0, 3]"
    );
}

#[test]
fn an_extraction_finds_what_was_inserted() {
    let extract = |rest: &str, ty| {
        left_of("canonicalize", &format!("%t = llvm.insertvalue %i, %s[1, 0] : !s {rest}"), ty)
    };
    let nested = "%a = llvm.extractvalue %t[1] : !s  %r = llvm.extractvalue %a[0] : !llvm.struct<(i32, f32)>";
    assert_eq!(extract(nested, "i32"), ["llvm.return %arg0"]);
    assert_eq!(
        extract("%r = llvm.extractvalue %t[0] : !s", "i32")[0],
        "%0 = llvm.extractvalue %arg2[0]"
    );
    assert_eq!(extract("%r = llvm.extractvalue %t[1] : !s", "!llvm.struct<(i32, f32)>").len(), 3);
    let of_zero = "%z = llvm.mlir.zero : !s  %r = llvm.extractvalue %z[1, 1] : !s";
    assert_eq!(extract(of_zero, "f32")[0], "%0 = llvm.mlir.constant(0.000000e+00");
}

#[test]
fn only_plain_loads_are_merged_or_dropped() {
    let loads = |load: &str| left_of("cse", &format!("%a = {load} %r = {load}"), "i32").len() - 1;
    assert_eq!(loads("llvm.load %p : !llvm.ptr -> i32"), 1);
    assert_eq!(loads("llvm.load volatile %p : !llvm.ptr -> i32"), 2);
    assert_eq!(loads("llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32"), 2);
    assert_eq!(loads(r#"llvm.inline_asm "", "=r" : () -> i32"#), 1);
    assert_eq!(loads(r#"llvm.inline_asm has_side_effects "", "=r" : () -> i32"#), 2);
}

#[test]
fn inlining_is_refused_where_copying_would_change_the_meaning() {
    let is_inlined = |head: &str, body: &str| {
        let text = format!(
            "llvm.func @setjmp()
            llvm.func {head} {{ {body} llvm.return }}
            llvm.func @f(%p: !llvm.ptr) {{ llvm.call @g(%p) : (!llvm.ptr) -> () llvm.return }}"
        );
        !after("inline", &text).contains("llvm.call @g")
    };
    let (plain, fence) = ("@g(%p: !llvm.ptr)", "llvm.fence acquire");
    assert!(is_inlined(plain, fence));
    assert!(is_inlined(
        "linkonce_odr @g(%p: !llvm.ptr {llvm.noalias}) attributes {no_unwind}",
        fence
    ));
    for head in [
        "weak @g(%p: !llvm.ptr)",
        "@g(%p: !llvm.ptr {llvm.byval = i32})",
        "@g(%p: !llvm.ptr) attributes {no_inline}",
        "@g(%p: !llvm.ptr) attributes {target_cpu = \"znver4\"}",
        "@g(%p: !llvm.ptr) attributes {passthrough = [\"naked\"]}",
    ] {
        assert!(!is_inlined(head, fence), "{head}");
    }
    for body in [
        "llvm.blocktag <id = 0>",
        "llvm.call tail %p() : !llvm.ptr, () -> ()",
        "llvm.call @setjmp() : () -> ()",
    ] {
        assert!(!is_inlined(plain, body), "{body}");
    }
}

#[test]
fn inlined_returns_become_branches() {
    let text = after(
        "inline",
        "llvm.func @g(%c: i1, %i: i32) -> i32 {
            llvm.cond_br %c, ^a, ^b
        ^a: llvm.return %i : i32
        ^b: llvm.unreachable
        }
        llvm.func @f(%c: i1, %i: i32) -> i32 { %r = llvm.call @g(%c, %i) : (i1, i32) -> i32 llvm.return %r : i32 }",
    );
    let caller = text.split_once("@f").unwrap().1;
    assert!(!caller.contains("llvm.call") && caller.contains("llvm.unreachable"), "{text}");
    assert_eq!(caller.matches("llvm.return").count(), 1, "{text}");
}

#[test]
fn builders_work_out_types() -> Result {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = Module::build(&mut Builder::new(&mut ir));
    let (top, pointer) = (module.block(&mut ir), Pointer::of(&ctx, 0));
    let signature = Signature { result: Type::I32, params: vec![pointer], variadic: true };
    let printf = Func::declare(&mut ir, *module, "printf", signature.clone())?;
    assert_eq!(Func::declare(&mut ir, *module, "printf", signature.clone())?, printf);
    assert!(
        Func::declare(&mut ir, *module, "printf", Signature { variadic: false, ..signature })
            .is_err()
    );

    let pair = StructType::literal(&ctx, &[Type::I32, Type::F64])?;
    let b = &mut Builder::at_end(&mut ir, top);
    let text = Global::string(b, "text", "%d\n\0");
    let origin = Global::build_with(b, "origin", Linkage::Internal, |b| {
        let parts = [Constant::integer(b, Type::I32, 1), Constant::float(b, Type::F64, 2.0)];
        InsertValue::pack(b, pair, &parts)
    });
    Func::build_with(b, "show", &[Type::I64], |b, arguments| {
        let (format, slot, source) = (text.address(b), Alloca::one(b, pair), origin.address(b));
        let source = GetElementPtr::at(b, source, pair, &[arguments[0].into()]).res(b);
        let whole = Load::build(b, source, pair).res(b);
        assert!(ExtractValue::at(b, whole, &[2]).is_err());
        let (first, field) =
            (ExtractValue::at(b, whole, &[0]).unwrap(), GetElementPtr::field(b, slot, pair, 0));
        Store::build(b, first, field);
        let (address, ty) = (printf.address(b), printf.function_type(b));
        Call::indirect(b, address, ty, &[format]);
        Call::direct(b, printf, &[format, first]).result(b)
    })?;
    module.verify(&ir)?;
    insta::assert_snapshot!(module.print(&ir));
    Ok(())
}

/// One test has them all, since finding values of the types and attributes takes most of its time.
#[test]
fn every_op_type_and_attribute_reads_back() {
    // The step is not among the others, because MLIR prints one by itself in a way that it cannot read.
    let step = r#""test.op"() {a = #llvm<di_expression_elem DW_OP_pick(1)>} : () -> ()"#;
    ods_runtime::testing::RoundTrip::new::<LlvmDialect>()
        .cases(8)
        .example(EVERY_OP)
        .example(&super::intrinsics::examples())
        .example(super::attributes::EVERY_ATTRIBUTE)
        .example(step)
        .normalize(normalize)
        .run_strict();
}

#[test]
fn overflow_flags_may_be_an_attribute() {
    let add =
        r#"%r = "llvm.add"(%i, %i) <{overflowFlags = #llvm.overflow<nuw>}> : (i32, i32) -> i32"#;
    assert_eq!(left_of("", add, "i32")[0], "%0 = llvm.add %arg0, %arg0 overflow<nuw>");
}
