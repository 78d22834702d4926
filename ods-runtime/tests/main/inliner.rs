//! Each hook of the inliner changes its result, and a refusal changes nothing.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use insta::assert_snapshot;
use ods_runtime::ActionKind;
use ods_runtime::inline::{Refusal, Transfer, inline_call, inline_region};
use ods_runtime::pass::Inline;
use ods_runtime::pass::{Pass, PassRegistry};
use ods_runtime::prelude::*;

use crate::toy::{self, ODD_HOOKS, edited, find};

const CALLER: &str =
    "toy.func @main(%a: i64) -> i64 { %r = call @f(%a) : (i64) -> i64 return %r : i64 }";
const PLAIN: &str = "toy.func @f(%x: i64) -> i64 { scope { mark } return %x : i64 }";
const BRANCHING: &str = "toy.func @f(%x: i64) -> i64 { jump ^next ^next: return %x : i64 }";

/// The body of `@main` after inlining its call of the first function, with `hooks` departing from the usual.
fn inlined(callee: &str, caller: &str, hooks: &'static [&'static str]) -> Result<String, Refusal> {
    ODD_HOOKS.set(hooks);
    let mut verdict = Ok(());
    let text = edited(&format!("{callee} {caller}"), |ir, module| {
        let snapshot = |ir: &Ir| {
            let uses = |op: OpId| {
                op.operands(ir)
                    .iter()
                    .map(|value| value.uses(ir).collect::<Vec<_>>())
                    .collect::<Vec<_>>()
            };
            (
                module.print_with(ir, PrintOptions::new().locations(true)),
                module.walk(ir).map(|op| (op, uses(op))).collect::<Vec<_>>(),
            )
        };
        let (before, callable) = (snapshot(ir), module.walk(ir).nth(1).unwrap());
        verdict = inline_call(ir, find(ir, module, "toy.call"), callable, Transfer::Clone);
        assert_eq!(verdict.is_err(), snapshot(ir) == before);
    });
    verdict.map(|()| {
        text.rsplit_once("@main")
            .unwrap()
            .1
            .split_once("{ ")
            .unwrap()
            .1
            .strip_suffix(" }")
            .unwrap()
            .to_owned()
    })
}

#[test]
fn one_block_is_spliced_in_and_several_are_branched_through() {
    assert_eq!(inlined(PLAIN, CALLER, &[]).unwrap(), "scope { mark } return %arg0 : i64");
    assert_eq!(
        inlined(BRANCHING, CALLER, &[]).unwrap(),
        "jump ^bb1 ^bb1: jump ^bb2(%arg0 : i64) ^bb2(%0: i64): return %0 : i64"
    );
}

#[test]
fn each_question_of_legality_can_refuse() {
    for hooks in [&["can_inline_call"], &["can_inline_region"], &["can_inline_op"]] {
        assert!(matches!(inlined(PLAIN, CALLER, hooks), Err(Refusal::Illegal(_))), "{hooks:?}");
    }
    assert!(matches!(inlined(BRANCHING, CALLER, &["can_branch"]), Err(Refusal::Illegal(_))));
    assert!(matches!(
        inlined(&PLAIN.replace("mark", "\"x.y\"() : () -> ()"), CALLER, &[]),
        Err(Refusal::Illegal(_))
    ));
}

#[test]
fn an_op_that_is_not_looked_into_hides_an_illegal_one() {
    assert!(inlined(PLAIN, CALLER, &["can_inline_op", "looks_inside"]).is_ok());
}

#[test]
fn the_single_block_path_can_be_forbidden() {
    let text = inlined(PLAIN, CALLER, &["allows_single_block"]).unwrap();
    assert_eq!(text, "scope { mark } jump ^bb1(%arg0 : i64) ^bb1(%0: i64): return %0 : i64");
}

#[test]
fn terminators_are_handled_on_both_paths() {
    assert_eq!(
        inlined(PLAIN, CALLER, &["returned_values"]).unwrap(),
        "scope { mark } %0 = add %arg0, %arg0 return %0 : i64"
    );
    let printed = inlined(BRANCHING, CALLER, &["branch_from_terminator"]).unwrap();
    assert_snapshot!(
        printed,
        @"jump ^bb1 ^bb1: %0 = add %arg0, %arg0 jump ^bb2(%0 : i64) ^bb2(%1: i64): return %1 : i64"
    );
}

#[test]
fn arguments_and_results_are_adjusted_by_their_attributes() {
    let argument = PLAIN.replace("%x: i64", "%x: i64 {toy.double}");
    assert_eq!(
        inlined(&argument, CALLER, &[]).unwrap(),
        "%0 = add %arg0, %arg0 scope { mark } return %0 : i64"
    );
    let result = PLAIN.replace("-> i64", "-> (i64 {toy.double})");
    assert_eq!(
        inlined(&result, CALLER, &[]).unwrap(),
        "scope { mark } %0 = add %arg0, %arg0 return %0 : i64"
    );
}

#[test]
fn inlined_blocks_are_post_processed() {
    assert_eq!(
        inlined(PLAIN, CALLER, &["post_process"]).unwrap(),
        "scope { mark } {inlined} return %arg0 : i64"
    );
}

#[test]
fn casts_bridge_types_and_a_missing_one_leaves_no_trace() {
    let narrow = PLAIN.replace("i64", "i8");
    let text = inlined(&narrow, CALLER, &[]).unwrap();
    assert_eq!(
        text,
        "%0 = cast %arg0 : i64 to i8 scope { mark } %1 = cast %0 : i8 to i64 return %1 : i64"
    );
    assert_eq!(inlined(&narrow, CALLER, &["materialize_cast"]), Err(Refusal::Signature));
    // The argument's cast exists by the time that the result's is found to be missing.
    assert_eq!(
        inlined(
            &narrow,
            &CALLER.replace("-> i64", "-> none").replace("%r : i64", "%r : none"),
            &[]
        ),
        Err(Refusal::Signature)
    );
}

#[test]
fn several_blocks_do_not_go_into_a_region_of_one() {
    let caller = "toy.func @main(%a: i64) { scope { %r = call @f(%a) : (i64) -> i64 } return }";
    assert_eq!(inlined(BRANCHING, caller, &[]), Err(Refusal::NeedsSingleBlock));
    assert!(inlined(PLAIN, caller, &[]).is_ok());
}

#[test]
fn a_region_can_be_moved_and_its_ops_get_call_sites() {
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&format!("{PLAIN}\n{CALLER}")).unwrap();
    let (call, mark) = (find(&ir, module, "toy.call"), find(&ir, module, "toy.mark"));
    let (source, argument) =
        (module.walk(&ir).nth(1).unwrap().regions(&ir)[0], call.operands(&ir)[0]);
    let (callee, caller) = (mark.location(&ir), call.location(&ir));
    assert_eq!(
        inline_region(&mut ir, source, call, &[], None, Transfer::Move),
        Err(Refusal::Signature)
    );
    inline_region(&mut ir, source, call, &[argument], Some(caller), Transfer::Move).unwrap();
    assert!(source.is_empty(&ir) && call.is_erased(&ir));
    assert_eq!(mark.location(&ir), Location::call_site(&ctx, callee, caller));
    module.verify(&ir).unwrap();
}

#[test]
fn the_pass_works_bottom_up_spares_recursion_and_removes_what_is_dead() {
    let text = "toy.func @main() { call @outer() : () -> () call @again() : () -> () return }
        toy.func private @outer() { call @inner() : () -> () call @inner() : () -> () return }
        toy.func private @inner() { mark return }
        toy.func private @again() { call @inner() : () -> () call @again() : () -> () return }
        toy.func private @declared()";
    assert_eq!(
        edited(text, |ir, module| Inline::default().run(ir, module).unwrap()),
        "toy.func @main() { mark mark call @again() : () -> () return } \
         toy.func private @again() { mark call @again() : () -> () return } toy.func private @declared()"
    );
    let small_only = PassRegistry::new().make("inline", "max-callee-ops=2").unwrap();
    let limited = edited(text, |ir, module| small_only.run(ir, module).unwrap());
    assert_snapshot!("callee_over_the_limit", limited);
    let built = Inline::default().max_callee_ops(2);
    assert_eq!(edited(text, |ir, module| built.run(ir, module).unwrap()), limited);
}

#[test]
fn a_body_that_refers_to_symbols_stays_in_its_table() {
    let text = "module @m { toy.func @f() { call @g() : () -> () return } toy.func private @g() \
        toy.func @h() { mark return } }
        toy.func @main() { call @m::@f() : () -> () call @m::@h() : () -> () return }";
    assert!(
        edited(text, |ir, module| Inline::default().run(ir, module).unwrap())
            .ends_with("{ call @m::@f() : () -> () mark return }")
    );
}

#[test]
fn a_call_that_is_passed_its_own_result_stays() {
    let caller = "toy.func @main() { return ^dead: %r = call @f(%r) : (i64) -> i64 return }";
    assert_eq!(inlined(PLAIN, caller, &[]), Err(Refusal::Recursive));
}

#[test]
fn unrealized_casts_can_be_inlined() {
    let callee = PLAIN.replace("mark", "%y = builtin.unrealized_conversion_cast %x : i64 to i8");
    assert!(inlined(&callee, CALLER, &[]).is_ok());
}

#[test]
fn a_large_callable_that_is_refused_is_not_tried_at_every_call() {
    static TRIED: AtomicUsize = AtomicUsize::new(0);
    let mut ctx = toy::context();
    ctx.set_action_handler(|_, action, take| {
        TRIED.fetch_add(usize::from(action.kind == ActionKind::Inline), Relaxed);
        take();
    });
    let (body, calls) = ("mark ".repeat(3000), "call @f() : () -> () ".repeat(3000));
    let text = format!(
        r#"toy.func @f() {{ "x.y"() : () -> () {body} return }} toy.func @g() {{ mark return }}
        toy.func @main() {{ call @g() : () -> () {calls} return }}"#
    );
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&text).unwrap();
    Inline::default().run(&mut ir, module).unwrap();
    assert!(TRIED.load(Relaxed) < 1000 && !module.print(&ir).contains("call @g"));
}

#[test]
fn a_returned_value_is_cast_to_the_type_of_the_signature() {
    let narrowing = "%y = cast %x : i64 to i8 return %y : i8";
    let callee = |callee: &str| callee.replace("return %x : i64", narrowing);
    let text = inlined(&callee(PLAIN), CALLER, &[]).unwrap();
    assert!(text.ends_with("%1 = cast %0 : i8 to i64 return %1 : i64"), "{text}");
    let text = inlined(&callee(BRANCHING), CALLER, &[]).unwrap();
    assert_snapshot!("cast_before_the_branch", text);
    for body in [PLAIN, BRANCHING] {
        assert_eq!(inlined(&callee(body), CALLER, &["materialize_cast"]), Err(Refusal::Signature));
    }
}

#[test]
fn regions_do_not_nest_deeper_than_can_be_read() {
    let nested = |inside: &str| format!("{} {inside} {}", "scope {".repeat(1100), "}".repeat(1100));
    let text = format!(
        "toy.func @f() {{ {} return }} toy.func @main() {{ {} return }}",
        nested("mark"),
        nested("call @f() : () -> ()")
    );
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&text).unwrap();
    let (call, callee) = (find(&ir, module, "toy.call"), module.walk(&ir).nth(1).unwrap());
    assert_eq!(inline_call(&mut ir, call, callee, Transfer::Clone), Err(Refusal::TooDeep));
}
