//! The pass manager, actions, and the generic passes.

use std::sync::{Arc, Mutex};

use insta::assert_snapshot;
use ods_runtime::pass::{self, Instrumentation, PassManager, PassRegistry, Timings};
use ods_runtime::prelude::*;
use ods_runtime::{ActionKind, Diagnostic, Severity};

use crate::toy::{self, edited, find, flat};

fn after(pipeline: &str, text: &str) -> String {
    edited(text, |ir, module| {
        PassRegistry::new().pipeline(pipeline).unwrap().run(ir, module).unwrap()
    })
}

#[test]
fn cse_follows_dominance_commutativity_and_memory() {
    let text = "toy.func @f(%a: i64, %b: i64) {
        scope { %inner = add %a, %a store %inner }
        %0 = add %a, %b %1 = load %2 = load %3 = add %1, %2 store %3 %4 = load %unused = add %4, %4
        jump ^next
      ^next:
        %5 = add %b, %a %6 = add %a, %a store %0 store %4 store %5 store %6 return }";
    assert_eq!(
        after("builtin.module(cse)", text),
        "toy.func @f(%arg0: i64, %arg1: i64) { scope { %5 = add %arg0, %arg0 store %5 } %0 = add %arg0, %arg1 \
            %1 = load \
         %2 = add %1, %1 store %2 %3 = load jump ^bb1 ^bb1: %4 = add %arg0, %arg0 store %0 store %3 store %0 store %4 \
             return }"
    );
}

#[test]
fn cse_does_not_reach_into_isolated_ops() {
    let text = "%0 = toy.constant 1 toy.store %0 toy.func @f() { %1 = constant 1 store %1 return }";
    assert_eq!(after("builtin.module(cse)", text), text);
}

#[test]
fn symbol_dce_keeps_what_live_ops_can_reach() {
    let text = "toy.func @main() { mark {deep = [{f = @kept}], far = @m::@inner} return }
        toy.func private @kept()
        toy.func private @a() { call @b() : () -> () return }
        toy.func private @b() { call @a() : () -> () return }
        module @m attributes {sym_visibility = \"private\"} { toy.func nested @inner() toy.func nested @unused() \
            toy.func @open() }";
    let names: Vec<String> = after("builtin.module(symbol-dce)", text)
        .split("toy.func")
        .skip(1)
        .map(|rest| rest.split(['@', '(']).nth(1).unwrap().into())
        .collect();
    assert_eq!(names, ["main", "kept", "inner", "open"]);
    let part = "module @m { toy.func nested @f() }";
    assert_eq!(
        after("builtin.module(builtin.module(symbol-dce))", &format!("module {{ {part} }}")),
        part
    );
    assert_eq!(
        after("builtin.module(symbol-dce)", &format!("module {{ {part} }}")),
        "module @m { }"
    );
}

#[test]
fn mistakes_in_a_pipeline_are_named() {
    let error = |text| PassRegistry::new().pipeline(text).unwrap_err().to_string();
    assert!(error("builtin.module(cannonicalize)").contains("did you mean 'canonicalize'?"));
    assert!(error("builtin.module(canonicalize{max=1})").contains("has no option 'max'"));
    assert!(error("builtin.module(inline{max-iterations=many})").contains("cannot be 'many'"));
    assert!(error("builtin.module(cse cse)").ends_with("\n                   ^"));
    assert!(error("cse").contains("`builtin.module(…)`"));
    assert!(error(&"a(".repeat(1000).leak()[..]).contains("levels of nesting"));
    let pipeline = PassRegistry::new().pipeline(
        " builtin.module( inline, toy.func(canonicalize{max-iterations=2}, cse), any() )",
    );
    assert_eq!(
        format!("{:?}", pipeline.unwrap()),
        "builtin.module(inline, toy.func(canonicalize, cse), any())"
    );
}

#[test]
fn threads_change_neither_the_ir_nor_the_order_of_diagnostics() {
    let text: String = (0..200)
        .map(|n| {
            format!("toy.func @f{n}() {{ %0 = constant {n} %1 = add %0, %0 store %1 return }}\n")
        })
        .collect();
    let greet = pass::from_fn("greet", |ir: &mut Ir, op: OpId| {
        let name = op.symbol_name(ir).unwrap().as_str(ir.ctx());
        ir.ctx().emit(Diagnostic::new(Severity::Remark, op.location(ir), name));
        op.set_attr(ir, "greeted", Attribute::UNIT);
        ensure!(name != "f150", op, ir, "is unwelcome");
        Ok(())
    });
    let run = |threading| {
        let mut ctx = toy::context();
        ctx.enable_threading(threading);
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&text).unwrap();
        let pipeline = PassManager::new().nest(
            PassManager::on("toy.func").pass(pass::Canonicalize::default()).pass(greet.clone()),
        );
        let (result, remarks) = ctx.capture_diagnostics(|| pipeline.run(&mut ir, module));
        (
            flat(&ir, module),
            result.unwrap_err().to_string(),
            remarks.into_iter().map(|remark| remark.message).collect::<Vec<_>>(),
        )
    };
    let (ir, error, remarks) = run(true);
    assert!(ir.contains("@f149() attributes {greeted} { %0 = constant 298 store %0 return }"));
    assert_eq!(error, "<input>:151:1: error: 'toy.func' op is unwelcome");
    assert_eq!(remarks, (0..=150).map(|n| format!("f{n}")).collect::<Vec<_>>());
    assert_eq!(run(false), (ir, error, remarks));
}

#[test]
fn the_ir_is_verified_shown_and_timed_after_each_pass() {
    let spoil = pass::from_fn("spoil", |ir: &mut Ir, op: OpId| {
        find(ir, op, "toy.return").erase(ir);
        Ok(())
    });
    let ctx = toy::context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse("toy.func @f() { return }").unwrap();
    let (mut dumps, mut timings) = (String::new(), Timings::default());
    let mut sink = |text: &str| dumps.push_str(text);
    let around =
        Instrumentation::new().print_after_all(PrintOptions::new(), &mut sink).time(&mut timings);
    let error = PassManager::new()
        .pass(pass::Cse::default())
        .pass(spoil)
        .run_with(&mut ir, module, around)
        .unwrap_err()
        .to_string();
    assert!(error.contains("has an empty block") && error.contains("after 'spoil' ran"), "{error}");
    assert_snapshot!(dumps, @r#"
    // -----// IR Dump After cse //----- //
    module {
      toy.func @f() {
        return
      }
    }

    // -----// IR Dump After spoil //----- //
    "builtin.module"() ({
      "toy.func"() <{function_type = () -> (), sym_name = "f"}> ({
      ^bb0:
      }) : () -> ()
    }) : () -> ()
    "#);
    assert!(["cse", "spoil", "(verifier)"].iter().all(|row| timings.to_string().contains(row)));
}

#[test]
fn an_action_handler_observes_and_skips() {
    let (mut ctx, seen) = (toy::context(), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&seen);
    ctx.set_action_handler(move |ctx, action, run| {
        let is_skipped =
            action.kind == ActionKind::Fold && action.location.position(ctx).unwrap().1 == 3;
        if !is_skipped && run() {
            log.lock().unwrap().push(format!("{} {}", action.name, action.op));
        }
    });
    let mut ir = Ir::new(&ctx);
    let module = ir
        .parse("%0 = toy.constant 1\n%1 = toy.add %0, %0\n%2 = toy.add %1, %1\ntoy.store %2")
        .unwrap();
    PassManager::new().pass(pass::Canonicalize::default()).run(&mut ir, module).unwrap();
    assert_eq!(flat(&ir, module), "%0 = toy.constant 2 %1 = toy.add %0, %0 toy.store %1");
    assert_eq!(*seen.lock().unwrap(), ["fold toy.add", "canonicalize builtin.module"]);
}

#[test]
fn canonicalize_fails_at_its_limit_only_if_it_must_converge() {
    let limited = ods_runtime::pass::Canonicalize::default().max_rewrites(1);
    for must_converge in [false, true] {
        edited(
            "%0 = toy.constant 1 %1 = toy.add %0, %0 %2 = toy.add %1, %1 %3 = toy.add %2, %2 toy.store %3",
            |ir, module| {
                let passes = PassManager::new().pass(limited.clone().must_converge(must_converge));
                assert_eq!(passes.run(ir, module).is_err(), must_converge);
            },
        );
    }
}
