//! The passes on a user's ops with `flow`.

use std::cell::Cell;

use ods_runtime::analysis::Constants;
use ods_runtime::pass::PassRegistry;
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "c", ops(Loop, Next, Round, Wide))]
struct Loops;

thread_local!(static FOLDS: Cell<usize> = const { Cell::new(0) });

fn count_folds(_: WideHandle, _: &Ir) -> Option<Attribute> {
    FOLDS.set(FOLDS.get() + 1);
    Some(Attribute::UNIT)
}

define_ops! {
    op Loop("c.loop"): RecursiveMemoryEffects {
        regions(setup: AnyRegion, body: AnyRegion);
        flow(_ -> setup, setup -> body, body -> body, body -> _);
    }
    op Next("c.next"): Pure + Terminator {}
    op Round("c.round"): Pure + HasParent<Loop> {
        results(round: Index);
    }
    op Wide("c.wide"): Pure {
        operands(inputs: Variadic<AnyType>);
        results(result: AnyType);
        fold = count_folds;
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ods_dialects::register_all(ctx.allow_unregistered_dialects(true).register::<Loops>());
    ctx
}

/// Whether `passes` leave `text` as it is.
#[track_caller]
fn stays(passes: &str, text: &str) -> bool {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(text).unwrap();
    let before = module.print(&ir);
    let pipeline = PassRegistry::new().pipeline(&format!("builtin.module({passes})")).unwrap();
    pipeline.run(&mut ir, module).unwrap();
    module.print(&ir) == before
}

#[test]
fn the_region_after_an_empty_one_runs() {
    let text = r#"func.func private @use(%x: i8) { "x.use"(%x) : (i8) -> () return }
        func.func @f(%x: i8) {
            %one = arith.constant 1 : i8
            call @use(%one) : (i8) -> ()
            "c.loop"() ({}, { func.call @use(ARGUMENT) : (i8) -> () "c.next"() : () -> () }) : () -> ()
            return
        }"#;
    assert!(stays("sccp", &text.replace("ARGUMENT", "%x")));
    assert!(!stays("sccp", &text.replace("ARGUMENT", "%one")));
}

#[test]
fn an_op_that_needs_its_parent_is_not_moved() {
    let text = r#"func.func @f(%p: i1) {
        "c.loop"() ({}, {
            %round = "c.round"() : () -> index
            scf.if %p { "x.use"(%round) : (index) -> () }
            "c.next"() : () -> ()
        }) : () -> ()
        return
    }"#;
    assert!(stays("loop-invariant-code-motion", text) && stays("control-flow-sink", text));
}

#[test]
fn a_wide_op_is_not_visited_for_each_operand() {
    let list = |item: &str| {
        (0..500).map(|n| item.replace('N', &n.to_string())).collect::<Vec<_>>().join(", ")
    };
    // The values stop being constant one after the other.
    let squares = list("%bN = arith.muli %aN, %aN : i8").replace(", %b", " %b");
    let (types, all) = (list("i8"), list("%bN"));
    let text = format!(
        r#"func.func @f(%x: i8) {{
            %one = arith.constant 1 : i8
            cf.br ^loop({} : {types})
        ^loop({}):
            {squares}
            %w = "c.wide"({all}) : ({types}) -> i8
            cf.br ^loop(%x, {} : {types})
        }}"#,
        list("%one"),
        list("%aN: i8"),
        all.trim_end_matches(", %b499"),
    );
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&text).unwrap();
    ir.analysis::<Constants>(module);
    assert!((1..10).contains(&FOLDS.get()), "{} folds", FOLDS.get());
}
