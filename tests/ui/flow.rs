//! Mistakes with `flow`. Each op has one.

use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Misspelt, FromResults, NoWayOut, NoWayIn, NoTaker, NoGiver, Twice, NoArrow))]
#[dialect(name = "demo", ops(HookAlone, CountersWithoutLoop, WrongHook))]
struct Demo;

define_ops! {
    class Scope {
        operands(inits: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        regions(body(carried: Variadic<AnyType>));
    }

    op Misspelt("demo.misspelt"): Scope { flow(init -> carried, body -> results); }
    op FromResults("demo.fromresults"): Scope { flow(inits -> carried, results -> body, body -> results); }
    op NoWayOut("demo.nowayout"): Scope {
        flow(_ -> body);
    }
    op NoWayIn("demo.nowayin"): Scope { flow(inits -> results, body -> results); }
    op NoTaker("demo.notaker"): Scope { flow(inits -> body, body -> results); }
    op NoGiver("demo.nogiver"): Scope { flow(_ -> carried, body -> results); }
    op Twice("demo.twice"): Scope { flow(inits -> carried, _ -> body, body -> results); }
    op NoArrow("demo.noarrow"): Scope { flow(inits, carried); }
    op HookAlone("demo.hookalone"): Scope { goes_to = |_, _, _| None; }
    op CountersWithoutLoop("demo.counterswithoutloop"): Scope { flow(inits -> carried, body -> results); counters = |_, _| Vec::new(); }
    op WrongHook("demo.wronghook"): Scope { flow(inits -> carried, body -> results); goes_to = never; }
}

fn never(_: OpId, _: &Ir) -> bool {
    false
}

fn main() {}
