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
