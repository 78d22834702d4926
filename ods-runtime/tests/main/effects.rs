//! Effects on memory, and what the passes make of them.

use ods_runtime::pass::{Canonicalize, Cse, PassManager};
use ods_runtime::prelude::*;

#[derive(Dialect)]
#[dialect(name = "e", ops(Make, Zeroed, Mark, Move, Log, Global, Scope, Fill, Silent, Load, Use))]
struct Dialect;

/// Frees `from`, if there is one, into a new buffer.
#[derive(Op)]
#[op(name = "e.move")]
struct Move {
    #[operand(effects(MemRead, MemFree.stage(1).full()))]
    from: Option<Value>,
    #[result(I8, effects(MemAlloc.resource("Pool")))]
    to: Value,
}

define_ops! {
    op Make("e.make"): MemAlloc { results(all: Variadic<I8>); }
    op Zeroed("e.zeroed") { results(#[effects(MemAlloc, MemWrite)] buffer: I8); }
    op Mark("e.mark") { results(token: I8); effects(MemAlloc); }
    op Log("e.log"): MemRead { effects(MemWrite.resource("Log")); }
    op Global("e.global") { attributes(#[effects(MemWrite)] names: SymbolRefArrayAttr); }
    op Scope("e.scope"): RecursiveMemoryEffects + NoTerminator { regions(body); }
    op Fill("e.fill"): RecursiveMemoryEffects + NoTerminator {
        operands(buffer);
        regions(body);
        interfaces(MemoryEffectsOpInterface);
    }
    op Silent("e.silent"): Pure { interfaces(MemoryEffectsOpInterface); }
    op Load("e.load") { operands(#[effects(MemRead)] buffer); results(all: Variadic<AnyType>); }
    op Use("e.use"): MemWrite { operands(all: Variadic<AnyType>); }
}

impl MemoryEffectsOpInterface for FillHandle {
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        Some(vec![MemWrite.on_value(self.buffer(ir))])
    }
}

impl MemoryEffectsOpInterface for SilentHandle {}

fn with_module<T>(text: &str, then: impl FnOnce(&mut Ir, OpId) -> T) -> T {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register::<Dialect>();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(format!("%b = \"x.b\"() : () -> i8\n{text}").as_str()).unwrap();
    then(&mut ir, module)
}

/// The ops that `cse` leaves, without their prefix. `canonicalize` must leave the same, but for loads.
fn left(text: &str) -> Vec<String> {
    let [merged, mut simplified] =
        [PassManager::new().pass(Cse::default()), PassManager::new().pass(Canonicalize::default())]
            .map(|passes| {
                with_module(text, |ir, module| {
                    passes.run(ir, module).unwrap();
                    let names = module.walk(ir).filter_map(|op| op.name(ir).strip_prefix("e."));
                    names.map(str::to_owned).collect::<Vec<_>>()
                })
            });
    simplified.dedup();
    assert_eq!(merged, simplified);
    merged
}

#[test]
fn effects_are_placed_on_the_values_and_symbols_of_their_fields() {
    let text = r#"%0 = "e.move"(%b) : (i8) -> i8  "e.global"() <{names = [@a]}> : () -> ()  "e.log"() : () -> ()"#;
    with_module(text, |ir, module| {
        let ops: Vec<_> = module.walk(ir).skip(1).collect();
        let (from, to) = (ops[0].results(ir)[0], ops[1].results(ir)[0]);
        let effects: Vec<_> = ops.iter().map(|op| op.own_effects(ir)).collect();
        let moves = vec![
            MemRead.on_value(from),
            MemFree.on_value(from).stage(1).full(),
            MemAlloc.on_value(to).resource("Pool"),
        ];
        let writes = vec![MemWrite.on_symbol(Attribute::parse(ir.ctx(), "@a").unwrap())];
        let logs = vec![MemWrite.resource("Log"), MemRead.into()];
        assert_eq!(effects, [None, Some(moves), Some(writes), Some(logs)]);
        assert!(ops[1].has_trait::<MemFree>(ir));
    });
}

#[test]
fn an_unused_op_goes_only_if_what_it_allocates_is_its_own_result() {
    let gone = r#"%0 = "e.make"() : () -> i8  %1 = "e.zeroed"() : () -> i8  %2 = "e.move"() : () -> i8
        "e.scope"() ({ %3 = "e.zeroed"() : () -> i8 }) : () -> ()"#;
    assert_eq!(left(gone), [""; 0]);
    let kept = r#""e.make"() : () -> ()  %0 = "e.move"(%b) : (i8) -> i8
        "e.scope"() ({ %1 = "e.mark"() : () -> i8 }) : () -> ()"#;
    assert_eq!(left(kept), ["make", "move", "scope", "mark"]);
}

#[test]
fn own_effects_count_beside_those_of_regions_and_traits() {
    let text = r#"%0 = "e.load"(%b) : (i8) -> i8  "e.fill"(%b) ({}) : (i8) -> ()
        %1 = "e.load"(%b) : (i8) -> i8  %2 = "e.load"(%b) : (i8) -> i8
        "e.silent"() : () -> ()  "e.use"(%0, %1, %2) : (i8, i8, i8) -> ()"#;
    assert_eq!(left(text), ["load", "fill", "load", "silent", "use"]);
}

#[test]
fn cse_is_linear_in_ops_that_differ_only_in_a_later_result() {
    let count = 30_000;
    let loads = (1..=count).map(|n| format!("%v{n}:2 = \"e.load\"(%b) : (i8) -> (i8, i{n})\n"));
    let uses = (1..=count).map(|n| format!("\"e.use\"(%v{n}#0) : (i8) -> ()\n"));
    with_module(&loads.chain(uses).collect::<String>(), |ir, module| {
        // Comparing every pair takes minutes.
        let start = std::time::Instant::now();
        PassManager::new().pass(Cse::default()).run(ir, module).unwrap();
        assert!(start.elapsed().as_secs() < 30);
        assert_eq!(module.walk(ir).count(), 2 * count + 2);
    });
}
