//! The `affine` dialect.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use ods_dialects::affine::{self, *};
use ods_dialects::arith::{AddF, AtomicRmwKind};
use ods_dialects::func::Func;
use ods_runtime::analysis::IntRanges;
use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;
use ods_runtime::{AffineExpr, AffineExprKind, AffineMap};

use crate::{after, body, context, marked};

const ARGUMENTS: &str = "%arg0: index, %arg1: index, %arg2: f32, %arg3: memref<8x?xf32>";
const NAMED: &str = "%n: index, %k: index, %x: f32, %m: memref<?xf32>";

const EVERY_OP: &str = r#"%0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%arg0)[%arg1]
%1 = affine.min affine_map<(d0) -> (d0, 8)>(%arg0)
%2 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1] {note}
%3:2 = affine.delinearize_index %0 into (%arg1, 4) : index, index
%4 = affine.linearize_index disjoint [%3#0, %3#1] by (4) : index
%5 = affine.for %arg4 = -2 to min affine_map<()[s0] -> (s0, 8)>()[%1] step 2 iter_args(%arg5 = %arg2) -> (f32) {
  %8 = affine.load %arg3[%arg4 mod 8, -%arg4 + symbol(%2)] : memref<8x?xf32>
  affine.store %8, %arg3[%3#0, %3#1] : memref<8x?xf32>
  affine.yield %8 : f32
} {note}
affine.for %arg4 = %arg0 to affine_map<(d0) -> (d0 + 1)>(%arg0) {
  %8 = affine.vector_load %arg3[0, %arg4 * 4] : memref<8x?xf32>, vector<4xf32>
  affine.vector_store %8, %arg3[1, %arg4 floordiv 2] : memref<8x?xf32>, vector<4xf32>
  affine.prefetch %arg3[2, %arg4], write, locality<3>, instr : memref<8x?xf32>
}
%6 = affine.parallel (%arg4, %arg5) = (0, max(%arg0, 1)) to (symbol(%arg1), 8) step (1, 2) reduce ("addf") -> (f32) {
  affine.yield %arg2 : f32
}
%7 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%arg0)[%arg1] -> f32 {
  affine.yield %5 : f32
} else {
  affine.yield %6 : f32
}
affine.dma_start %arg3[%arg0, 0], %arg3[1, symbol(%arg1)], %arg3[0, 0], %0, %1, %2 : memref<8x?xf32>, memref<8x?xf32>, memref<8x?xf32>
affine.dma_wait %arg3[0, %arg0], %0 : memref<8x?xf32>"#;

/// The body of the last function of `text` after `passes`, with maps and sets written in place.
#[track_caller]
fn last_body(text: &str, passes: &str) -> String {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(after(passes, text).as_str()).unwrap();
    let function = module.regions(&ir)[0].ops(&ir).last().unwrap();
    let text = function.print_with(&ir, PrintOptions::new().local_scope(true));
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    lines.join("\n")
}

#[track_caller]
fn canonical(ops: &str) -> String {
    let text = last_body(&format!("func.func @f({NAMED}) {{ {ops} return }}"), "canonicalize");
    text.trim_end_matches("return").trim_end().into()
}

/// Subscripts number their values as they mention them. This gives an op only those that it uses, in their order of
/// definition.
fn renumber_subscripts(ir: &mut Ir, op: OpId) {
    fn uses(ctx: &Context, expr: AffineExpr, wanted: AffineExpr) -> bool {
        match expr.kind(ctx) {
            AffineExprKind::Binary(_, left, right) => {
                uses(ctx, left, wanted) || uses(ctx, right, wanted)
            }
            _ => expr == wanted,
        }
    }
    let ctx = ir.ctx();
    let accesses = op.interface::<dyn AffineMapAccessInterface>(ir).map(|op| op.accesses(ir));
    let names: &[&str] = match accesses.as_deref() {
        None => return,
        Some([_]) if op.is::<DmaWaitHandle>(ir) => &["tag_map"],
        Some([_]) => &["map"],
        Some(_) => &["src_map", "dst_map", "tag_map"],
    };
    let mut rest = op.operands(ir);
    let stored = op.interface_ref::<dyn AffineWriteOpInterface>(ir).map_or(0, |_| 1);
    let (mut operands, mut maps) = (rest.split_off(..stored).unwrap().to_vec(), Vec::new());
    for Access { memref, map, operands: given, .. } in accesses.unwrap() {
        let dims = (0..map.dim_count(ctx)).map(|at| AffineExpr::dim(ctx, at));
        let inputs = dims.chain((0..map.symbol_count(ctx)).map(|at| AffineExpr::symbol(ctx, at)));
        let is_used = |(input, _): &(AffineExpr, _)| {
            map.results(ctx).iter().any(|&expr| uses(ctx, expr, *input))
        };
        let used: BTreeSet<Value> =
            inputs.zip(given).filter(is_used).map(|(_, &value)| value).collect();
        let new: Vec<_> = given
            .iter()
            .map(|value| AffineExpr::symbol(ctx, used.range(..value).count() as u32))
            .collect();
        let (dims, symbols) = new.split_at(map.dim_count(ctx) as usize);
        let results: Vec<_> =
            map.results(ctx).iter().map(|expr| expr.substitute(ctx, dims, symbols)).collect();
        maps.push(AffineMap::new(ctx, 0, used.len() as u32, &results).unwrap());
        operands.extend([memref].into_iter().chain(used));
        rest = &rest[1 + given.len()..];
    }
    operands.extend(rest);
    op.set_operands(ir, &operands);
    names
        .iter()
        .zip(maps)
        .for_each(|(name, map)| op.set_attr(ir, name, Attribute::affine_map(ctx, map)));
}

#[test]
fn every_op_reads_back() {
    let example = format!("func.func @f({ARGUMENTS}) {{ {EVERY_OP} return }}");
    let test = RoundTrip::new::<AffineDialect>().setup(ods_dialects::register_all).cases(12);
    test.normalize(renumber_subscripts).example(&example).run_strict();
    assert_eq!(last_body(&example, ""), format!("{EVERY_OP}\nreturn"));
}

#[test]
fn each_check_has_its_message() {
    let cases = [
        ("%0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)", "a map with one result"),
        (
            "%0 = affine.apply affine_map<(d0) -> (d0)>()[%n]",
            "1 dimensions and 0 symbols, found 0 and 1",
        ),
        ("%0 = affine.min affine_map<(d0) -> ()>(%n)", "at least one result"),
        (
            "%0 = affine.max affine_map<(d0) -> (d0)>(%n, %n)",
            "one value for each dimension and symbol",
        ),
        ("%0 = affine.load %m[%n, %n] : memref<?xf32>", "as many subscripts as the rank"),
        ("%0 = affine.load %m[%n * %k] : memref<?xf32>", "not affine"),
        ("%0 = affine.load %m[d0] : memref<?xf32>", "expected an affine expression"),
        ("%0 = affine.vector_load %m[0] : memref<?xf32>, vector<2xi8>", "keep the element type"),
        ("affine.prefetch %m[], read, locality<0>, data : memref<?xf32>", "as many subscripts"),
        ("affine.for %i = 0 to 4 step -1 {}", "a positive integer"),
        ("affine.for %i = 0 to affine_map<() -> (1, 2)>() {}", "expected `min`"),
        (
            "affine.for %i = affine_map<() -> ()>() to 2 {}",
            "at least one result in its lower bound",
        ),
        ("affine.for %i = 0 to 4 { affine.yield %x : f32 }", "passes 1 value"),
        ("affine.for %i = 0 to 4 { affine.for %j = 0 to %i {} }", "as a symbol"),
        (
            "affine.for %i = 0 to 4 { %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i] }",
            "make it a dimension",
        ),
        (
            "scf.for %i = %n to %n step %n { %0 = affine.load %m[%i] : memref<?xf32> }",
            "as a dimension",
        ),
        (
            "scf.for %i = %n to %n step %n { affine.dma_wait %m[%i], %n : memref<?xf32> }",
            "as a dimension",
        ),
        (
            "%0 = affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 }",
            "cannot be empty",
        ),
        ("affine.parallel (%i) = (0, 0) to (4) {}", "2 lower bounds for 1 counters"),
        ("affine.parallel (%i) = (0) to (min()) {}", "at least one expression"),
        ("affine.parallel (%i) = (0) to (4) step (%n) {}", "expected constants"),
        ("affine.parallel (%i) = (0) to (4) reduce (\"addf\") {}", "1 reductions for 0 results"),
        (
            "affine.parallel (%i) = (0) to (4) { affine.yield %x : f32 }",
            "must yield one value for each",
        ),
        (
            "%0 = affine.parallel () = () to () reduce (\"addi\") -> f32 { affine.yield %x : f32 }",
            "cannot reduce 'f32'",
        ),
        ("%0 = affine.delinearize_index %n into (0) : index", "positive sizes"),
        ("%0 = affine.linearize_index [%n] by (2, 3) : index", "2 sizes for 1 indices"),
        (
            "affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32>",
            "two indices",
        ),
        // What defines the subscript has yet to be verified.
        (
            "scf.execute_region { cf.br ^b ^a: %0 = affine.load %m[%d] : memref<?xf32> scf.yield
             ^b: %d = \"arith.divsi\"() : () -> index cf.br ^a }",
            "as a dimension",
        ),
    ];
    for (text, message) in cases {
        let error = body(NAMED, text, "").unwrap_err().to_string();
        assert!(error.contains(message), "{text}\n{error}");
    }
}

/// Whether what the last of `ops` gives in a loop over `%i` is a valid dimension, and whether a valid symbol.
#[track_caller]
fn roles(ops: &str) -> (bool, bool) {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text = format!(
        "func.func @f({NAMED}) {{ affine.for %i = 0 to 4 {{ %c0 = arith.constant 0 : index {ops} \"x.end\"() {{end}} : () -> () }} return }}"
    );
    let module = ir.parse(text.as_str()).unwrap();
    let op = marked(&ir, module, "end").previous(&ir).unwrap();
    let (value, scope) = (op.results(&ir)[0], affine_scope(op, &ir));
    (is_valid_dim(value, &ir, scope), is_valid_symbol(value, &ir, scope))
}

#[test]
fn values_have_the_roles_of_what_they_come_from() {
    let (neither, only_dim, both) = ((false, false), (true, false), (true, true));
    let size_of = |made: &str| {
        format!(
            "%a = {made} : memref<?xf32>  %b = memref.cast %a : memref<?xf32> to memref<?xf32>
             %d = memref.dim %b, %c0 : memref<?xf32>"
        )
    };
    for (ops, expected) in [
        ("", both),
        ("%0 = arith.addi %n, %c0 : index", both),
        ("%0 = arith.divui %n, %k : index", neither),
        ("%0 = arith.addi %n, %i : index", neither),
        (
            "%0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i) %1 = affine.linearize_index [%0, %n] by (2) : index",
            only_dim,
        ),
        ("%0 = affine.min affine_map<(d0) -> (d0, 1)>(%i)", neither),
        ("%0 = memref.dim %m, %i : memref<?xf32>", both),
        (&size_of("memref.alloc(%n)"), both),
        (&size_of("memref.alloc(%i)"), neither),
        (&size_of("memref.alloca(%n)"), neither),
        ("%0 = \"x.y\"() : () -> index", neither),
    ] {
        assert_eq!(roles(ops), expected, "{ops}");
    }
}

#[test]
fn an_unregistered_op_may_be_a_scope_or_give_a_symbol() {
    let scope = r#""x.y"() ({ ^entry(%a: index): affine.for %i = 0 to %a {} "x.z"() : () -> () }) : () -> ()"#;
    let symbol =
        r#"affine.for %i = 0 to 2 { %a = "x.y"() : () -> index  affine.for %j = 0 to %a {} }"#;
    assert!(body("", scope, "").is_ok() && body("", symbol, "").is_ok());
}

#[test]
fn a_long_chain_is_followed_once_and_without_recursion() {
    let link = |n: usize| {
        format!(
            "%{} = arith.addi %{n}, %{n} : index  affine.store %x, %m[symbol(%{0})] : memref<?xf32>\n",
            n + 1
        )
    };
    let chain: String = (0..20_000).map(link).collect();
    let looped = |start: &str| {
        format!("affine.for %i = 0 to 4 {{ %0 = arith.addi %n, {start} : index {chain} }}")
    };
    assert!(body(NAMED, &looped("%n"), "").is_ok());
    assert!(body(NAMED, &looped("%i"), "").is_err());
}

#[test]
fn constants_and_inverses_fold() {
    let folded = |ops: &str| {
        canonical(&format!("%c7 = arith.constant 7 : index {ops} \"x.use\"(%r) : (index) -> ()"))
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    for (ops, expected) in [
        ("%r = affine.apply affine_map<(d0) -> (-d0 floordiv 2)>(%c7)", "constant -4 "),
        ("%r = affine.apply affine_map<(d0, d1) -> (d1)>(%n, %k)", "use\"(%arg1)"),
        ("%r = affine.apply affine_map<()[s0] -> (1 floordiv (s0 - 7))>()[%c7]", "affine.apply"),
        ("%r = affine.min affine_map<(d0) -> (d0, 5)>(%c7)", "constant 5 "),
        ("%r = affine.max affine_map<(d0) -> (d0, 5)>(%c7)", "constant 7 "),
        ("%r = affine.max affine_map<(d0, d1) -> (d0, d1)>(%n, %n)", "use\"(%arg0)"),
        ("%q, %r = affine.delinearize_index %c7 into (4) : index, index", "constant 3 "),
        ("%q, %r = affine.delinearize_index %n into (%k, %c7) : index, index", "into (%arg1, 7)"),
        ("%r = affine.linearize_index [%c7, %c7] by (%n, 10) : index", "constant 77 "),
        (
            "%p:2 = affine.delinearize_index %n into (%k) : index, index %r = affine.linearize_index [%p#0, %p#1] by (9, %k) : index",
            "use\"(%arg0)",
        ),
        (
            "%l = affine.linearize_index disjoint [%n, %k] by (4) : index %q, %r = affine.delinearize_index %l into (4) : index, index",
            "use\"(%arg1)",
        ),
        (
            "%l = affine.linearize_index [%n, %k] by (4) : index %q, %r = affine.delinearize_index %l into (4) : index, index",
            "affine.linearize_index",
        ),
        (
            "%r = affine.for %i = 7 to %c7 iter_args(%a = %n) -> index { affine.yield %i : index }",
            "use\"(%arg0)",
        ),
        (
            "%r = affine.for %i = 0 to %c7 iter_args(%a = %n) -> index { affine.yield %k : index }",
            "use\"(%arg1)",
        ),
        (
            "%r = affine.for %i = 0 to %n iter_args(%a = %n) -> index { affine.yield %k : index }",
            "affine.for",
        ),
        (
            "%r = affine.if affine_set<(d0) : (d0 == 0)>(%c7) -> index { affine.yield %n : index } else { affine.yield %k : index }",
            "use\"(%arg1)",
        ),
    ] {
        assert!(folded(ops).contains(expected), "{ops}\n{}", folded(ops));
    }
}

#[test]
fn maps_take_in_constants_and_applies() {
    let text = canonical(
        "%c2 = arith.constant 2 : index
         affine.for %i = %c2 to %n {
           %a = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%i, %c2)
           %b = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%a, %k)
           affine.if affine_set<(d0) : (d0 >= 0)>(%a) {
             affine.parallel (%j) = (%c2) to (%a) { affine.store %x, %m[%b + %j] : memref<?xf32> }
           } else {
           }
         }",
    );
    assert_snapshot!(text, @"
    affine.for %arg4 = 2 to %arg0 {
      affine.if affine_set<(d0) : (d0 * 2 + 2 >= 0)>(%arg4) {
        affine.parallel (%arg5) = (2) to (%arg4 * 2 + 2) {
          affine.store %arg2, %arg3[%arg4 * 2 + symbol(%arg1) + %arg5 + 2] : memref<?xf32>
        }
      }
    }
    ");
}

#[test]
fn composing_does_not_blow_up() {
    let link = |n: usize| {
        format!("%{} = affine.apply affine_map<(d0) -> (d0 floordiv 3 + d0 mod 5)>(%{n})\n", n + 1)
    };
    let chain: String = (0..64).map(link).collect();
    let text = canonical(&format!(
        "%0 = arith.addi %n, %k : index {chain} affine.store %x, %m[%64] : memref<?xf32>"
    ));
    assert!(text.len() < 100_000 && text.lines().count() < 64, "{text}");
    let cycle = after(
        "canonicalize",
        "%0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%0) \"x.use\"(%0) : (index) -> ()",
    );
    assert!(cycle.contains("0 + 1)"), "{cycle}");
}

#[test]
fn a_call_is_inlined_only_if_dimensions_and_symbols_stay_valid() {
    let is_inlined = |callee: &str, around: &str, passed: &str| {
        let text = format!(
            "func.func private @g(%a: index, %x: f32, %m: memref<?xf32>) {{ {callee} return }}
             func.func @f({NAMED}) {{ {around} {{ func.call @g({passed}, %x, %m) : (index, f32, memref<?xf32>) -> () }} return }}"
        );
        !last_body(&text, "inline").contains("call @g")
    };
    let (affine_loop, other_loop) = ("affine.for %i = 0 to 4", "scf.for %i = %n to %k step %k");
    let store = "affine.store %x, %m[%a] : memref<?xf32>";
    // The callee is canonicalized first, which makes its argument a symbol.
    assert!(is_inlined(store, affine_loop, "%n"));
    assert!(!is_inlined("affine.store %x, %m[symbol(%a)] : memref<?xf32>", affine_loop, "%i"));
    assert!(!is_inlined(store, other_loop, "%n"));
    assert!(!is_inlined(
        "%b = arith.divui %a, %a : index affine.store %x, %m[%b] : memref<?xf32>",
        affine_loop,
        "%n"
    ));
    assert!(!is_inlined("memref.store %x, %m[%a] : memref<?xf32>", affine_loop, "%n"));
}

#[test]
fn a_symbol_does_not_sink_to_where_it_is_none() {
    let ops = "%0 = arith.fptosi %x : f32 to i32  %1 = arith.index_cast %0 : i32 to index
        affine.if affine_set<(d0) : (d0 >= 0)>(%n) { affine.store %x, %m[%1] : memref<?xf32> }";
    let text = last_body(&format!("func.func @f({NAMED}) {{ {ops} return }}"), "control-flow-sink");
    assert!(text.find("index_cast") < text.find("affine.if"), "{text}");
}

#[test]
fn analyses_see_through_loops() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let text = "func.func @f() {
      affine.for %i = 2 to 10 { affine.parallel (%j) = (0) to (4) {
        %0 = affine.apply affine_map<(d0, d1) -> (d0 * 4 - d1)>(%i, %j) {at}
      } }
      return
    }";
    let module = ir.parse(text).unwrap();
    let value = marked(&ir, module, "at").results(&ir)[0];
    assert_eq!(ir.analysis::<IntRanges>(module).get(value).unwrap().bounds(true), 5..=36);

    let speculates = |ir: &mut Ir, text: &str| {
        let module = ir.parse(text).unwrap();
        marked(ir, module, "at").is_speculatable(ir)
    };
    assert!(speculates(&mut ir, "affine.for %i = 0 to 9 {} {at}"));
    assert!(!speculates(&mut ir, "affine.for %i = 0 to 9 step 2 {} {at}"));
    assert!(!speculates(
        &mut ir,
        "affine.for %i = 0 to 9 { %0 = arith.divui %i, %i : index } {at}"
    ));
}

#[test]
fn builders_take_expressions_and_closures() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let inputs = [Type::parse(&ctx, "memref<?x?xf32>").unwrap(), Type::INDEX, Type::F32];
    let function = Func::build_with(&mut Builder::new(&mut ir), "f", &inputs, |b, arguments| {
        let &[m, n, x] = arguments else { unreachable!() };
        For::build_nest(b, [symbol(n), 8.into()], |b, at| {
            Store::at(b, x, m, &[dim(at[1]).modulo(2), dim(at[0]) * symbol(n) + 1]);
        });
        let half = affine::Apply::of(b, symbol(n).ceil_div(2));
        let ranges = [(0.into(), [symbol(half), 64.into()].into(), 4)];
        let sum = Parallel::build_with(b, &ranges, &[(AtomicRmwKind::Addf, Type::F32)], |b, at| {
            let row = For::build_with(b, at[0], dim(at[0]) + 4, 1, &[x], |b, i, carried| {
                let load = |b: &mut Builder| vec![Load::at(b, m, &[dim(i), 0.into()])];
                let element =
                    If::build_with(b, &[dim(i).equals(3)], &[Type::F32], load, |_| vec![x])
                        .results(b)[0];
                vec![AddF::build(b, carried[0], element).result(b)]
            });
            row.results(b).to_vec()
        });
        sum.results(b).to_vec()
    });
    function.verify(&ir).unwrap();
    assert_snapshot!(function.print_with(&ir, PrintOptions::new().local_scope(true)), @r#"
    func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> f32 {
      affine.for %arg3 = 0 to %arg1 {
        affine.for %arg4 = 0 to 8 {
          affine.store %arg2, %arg0[%arg4 mod 2, %arg3 * symbol(%arg1) + 1] : memref<?x?xf32>
        }
      }
      %0 = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%arg1]
      %1 = affine.parallel (%arg3) = (0) to (min(symbol(%0), 64)) step (4) reduce ("addf") -> (f32) {
        %2 = affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 4)>(%arg3) iter_args(%arg5 = %arg2) -> (f32) {
          %3 = affine.if affine_set<(d0) : (d0 - 3 == 0)>(%arg4) -> f32 {
            %5 = affine.load %arg0[%arg4, 0] : memref<?x?xf32>
            affine.yield %5 : f32
          } else {
            affine.yield %arg2 : f32
          }
          %4 = arith.addf %arg5, %3 : f32
          affine.yield %4 : f32
        }
        affine.yield %2 : f32
      }
      return %1 : f32
    }
    "#);

    let load =
        function.walk(&ir).find_map(|op| op.interface::<dyn AffineReadOpInterface>(&ir)).unwrap();
    assert_eq!(load.read_access(&ir).0.memref, function.parameters(&ir)[0]);
}

#[test]
fn the_counter_of_a_loop_shows_its_location() {
    let ctx = crate::context();
    let mut ir = ods_runtime::Ir::new(&ctx);
    let module = ir.parse(r#"affine.for %i loc("counter") = 0 to 4 {}"#).unwrap();
    let options = ods_runtime::PrintOptions::new().locations(true).local_scope(true);
    assert!(module.print_with(&ir, options).contains(r#"%arg0 loc("counter") = 0"#));
}

#[test]
fn the_extreme_of_one_value_is_that_value() {
    let text = canonical(
        r#"affine.for %i = 0 to 8 {
            %r = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i)[%i]
            "x.use"(%r) : (index) -> ()
        }"#,
    );
    assert!(text.contains(r#""x.use"(%arg4)"#), "{text}");
}

#[test]
fn a_load_from_a_constant_global_is_a_constant() {
    const TABLE: &str = "dense<[[1, 2, 3], [4, 5, 6]]>";
    for (constant, element, value, subscripts, expected) in [
        ("constant", "i32", TABLE, "1, 1", "constant 5 "),
        ("constant", "i32", "dense<7>", "%n, 0", "constant 7 "),
        ("constant", "i32", TABLE, "%n, 0", "affine.load"),
        ("constant", "i32", TABLE, "0, 3", "affine.load"),
        ("constant", "i32", "uninitialized", "0, 0", "affine.load"),
        ("constant", "ui8", TABLE, "0, 0", "affine.load"),
        ("", "i32", TABLE, "0, 0", "affine.load"),
    ] {
        let ty = format!("memref<2x3x{element}>");
        let module = format!(
            "memref.global {constant} @g : {ty} = {value}
            func.func @e() {{ return }}
            func.func @f(%n: index) -> {element} {{
                %g = memref.get_global @g : {ty}
                %r = affine.load %g[{subscripts}] : {ty}
                return %r : {element}
            }}"
        );
        for passes in ["canonicalize", "func.func(canonicalize)"] {
            let text = last_body(&module, passes);
            assert!(text.contains(expected), "{module}\n{text}");
        }
    }
}
