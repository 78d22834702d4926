//! The greedy driver, and lowering.

use insta::assert_snapshot;
use ods_runtime::Change;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Patterns, Rewriter};

use crate::toy::{self, *};

fn rewritten(text: &str, patterns: &Patterns) -> String {
    edited(text, |ir, module| assert!(Rewriter::new(patterns).run(ir, module).converged))
}

#[test]
fn constants_are_folded_merged_and_hoisted() {
    let text = "toy.func @f(%a: i64) { mark %1 = constant 1 scope { %2 = add %1, %1 %x = add %2, %a store %x } \
        %two = constant 2 store %two return }";
    assert_eq!(
        rewritten(text, &Patterns::new()),
        "toy.func @f(%arg0: i64) { %0 = constant 2 mark scope { %1 = add %arg0, %0 store %1 } store %0 return }"
    );
}

#[test]
fn dead_blocks_arguments_and_cycles_go() {
    let text = "toy.func @f(%a: i64) { jump ^loop(%a : i64) ^loop(%i: i64): %n = add %i, %a mark jump ^loop(%n : i64) \
        ^dead: %z = add %z, %z jump ^dead }";
    assert_eq!(
        rewritten(text, &Patterns::new()),
        "toy.func @f(%arg0: i64) { jump ^bb1 ^bb1: mark jump ^bb1 }"
    );
}

fn skip_cast(op: CastHandle, builder: &mut Builder) -> Option<()> {
    let input = op.input(builder);
    (input.ty(builder) == op.output(builder).ty(builder)).then(|| builder.replace(op, &[input]))
}

#[test]
fn typed_patterns_apply_and_listeners_hear_of_it() {
    let (patterns, mut heard) = (Patterns::new().with("skip-cast", skip_cast), Vec::new());
    let text = edited(
        "toy.func @f(%a: i64) { %b = cast %a : i64 to i64 store %b return }",
        |ir, module| {
            let (cast, store) = (find(ir, module, "toy.cast"), find(ir, module, "toy.store"));
            Rewriter::new(&patterns).listen(|_, change| heard.push(change)).run(ir, module);
            heard.retain(|change| !matches!(change, Change::UseRemoved(_)));
            assert_eq!(heard, [Change::Modified(store), Change::Erased(cast)]);
        },
    );
    assert_eq!(text, "toy.func @f(%arg0: i64) { store %arg0 return }");
}

#[test]
fn patterns_that_never_settle_still_end() {
    let renew = |op: MarkHandle, builder: &mut Builder| {
        Mark::build(builder);
        builder.erase(op);
        true
    };
    edited("toy.mark", |ir, module| {
        let outcome = Rewriter::new(&Patterns::new().with("renew", renew)).run(ir, module);
        assert!(outcome.changed && !outcome.converged);
    });
}

/// Lowers `toy.cast` away and turns `i8` into `i64`.
fn widening() -> Conversion {
    Conversion::new()
        .convert_types(|_, ty| (ty == Type::I8).then_some(Type::I64))
        .legal_if(|_: CastHandle, _, _| false)
        .lower("cast", |op: CastHandle, builder, _| Some(op.input(builder).into()))
        .retype::<FuncHandle>()
}

#[test]
fn lowering_converts_types_and_leaves_no_cast() {
    let text = "toy.func @f(%a: i8) { %b = cast %a : i8 to i64 %c = cast %b : i64 to i8 %d = cast %c \
        : i8 to i64 store %d return }";
    assert_eq!(
        edited(text, |ir, module| widening().run(ir, module).unwrap()),
        "toy.func @f(%arg0: i64) { store %arg0 return }"
    );
}

#[test]
fn lowering_names_what_is_left() {
    let failure = |conversion: Conversion, text: &str| {
        let ctx = toy::context();
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(text).unwrap();
        conversion.run(&mut ir, module).unwrap_err().to_string()
    };
    assert!(
        failure(widening().illegal_dialect::<Toy>(), "toy.mark")
            .contains("'toy.mark' op is illegal here")
    );
    let text = "toy.func @f(%a: i8) { \"x.use\"(%a) : (i8) -> () return }";
    assert!(failure(widening(), text).contains("this value is 'i64' but is needed as 'i8'"));
    let with_casts = widening()
        .materialize(|builder, value, ty| Some(Cast::build(builder, value, ty).output(builder)));
    assert_snapshot!(edited(text, |ir, module| with_casts.run(ir, module).unwrap()),
        @r#"toy.func @f(%arg0: i64) { %0 = cast %arg0 : i64 to i8 "x.use"(%0) : (i8) -> () return }"#
    );
}

#[test]
fn a_block_is_visited_after_one_that_branches_to_it_and_none_is_left_out() {
    let text =
        "toy.func @f() { mark {n = 1} jump ^b ^dead: mark {n = 5} jump ^c ^c: mark {n = 4} return
        ^b: scope { mark {n = 2} } mark {n = 3} jump ^c }";
    let seen = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let log = seen.clone();
    let patterns =
        Patterns::new().with("log", move |op: crate::toy::MarkHandle, b: &mut Builder| {
            log.lock().unwrap().extend(op.attr(b, "n").and_then(|n| n.as_i64(b.ctx())));
            false
        });
    edited(text, |ir, module| _ = Rewriter::new(&patterns).simplify_regions(false).run(ir, module));
    assert_eq!(*seen.lock().unwrap(), [1, 2, 3, 4, 5]);
}
