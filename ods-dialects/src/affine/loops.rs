//! `affine.for`.

use ods_runtime::AffineMap;
use ods_runtime::interfaces::{FlowPoint, LoopCounter};
use ods_runtime::prelude::*;

use super::directives::LoopBound;
use super::maps::{as_folded, constant_extreme, index_attr};
use super::validity::verify_dims_and_symbols;
use super::{Yield, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Counts from a lower bound up to, but not including, an upper bound, by a constant positive `step`.
    ///
    /// The lower bound is the greatest result of its map, and the upper the least. Both maps take valid dimensions and
    /// symbols. The body gets the counter, which is a valid dimension, and the carried values: first `inits`, and then
    /// what the last round yielded. The results are the carried values at the end.
    ///
    /// ```mlir
    /// %sum = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 64)>()[%n] step 2 iter_args(%part = %zero) -> (f32) {
    ///   %x = affine.load %m[%i] : memref<64xf32>
    ///   %next = arith.addf %part, %x : f32
    ///   affine.yield %next : f32
    /// }
    /// ```
    pub op For("affine.for"):
        SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects + RecursivelySpeculatable + AutomaticAllocationScope
    {
        operands(lower_bound_operands: Variadic<Index>, upper_bound_operands: Variadic<Index>, inits: Variadic<AnyType>);
        attributes(lower_bound_map: AffineMapAttr, upper_bound_map: AffineMapAttr, step: IndexAttr);
        results(results: Variadic<AnyType>);
        regions(region(counter: Index, carried: Variadic<AnyType>): SizedRegion<1>);
        flow(inits -> carried, inits -> results, region -> carried, region -> results);
        goes_to = first_round;
        counters = |op, ir| counter(op, ir).into_iter().collect();
        interfaces(ConditionallySpeculatable);
        rename_all = "camelCase";
        format = r#"custom<Counter>($counter) `=` custom<LoopBound>($lower_bound_map, $lower_bound_operands, "\"max\"")
            `to` custom<LoopBound>($upper_bound_map, $upper_bound_operands, "\"min\"") `` custom<Step>($step)
            (`iter_args` `(` each($carried `=` $inits)^ `)` arrow-type-list($results))? $region attr-dict"#;
        can_print = |op, ir| op.step(ir) >= 0;
        verify = verify_for;
        patterns(simplify::skip_idle_loop, simplify::compose_loop_bounds);
    }
}

/// The name of the counter. Unlike that of other loops, it shows its location.
struct Counter;

impl Counter {
    const STARTS: &[&str] = &["%"];

    fn parse(parser: &mut OpParser) -> Result<ods_runtime::Argument> {
        parser.argument(Type::INDEX)
    }

    fn print(printer: &mut OpPrinter, counter: Value) {
        printer.argument(counter);
    }
}

impl ForHandle {
    /// The lower bound and the upper, if both are constants.
    pub fn constant_bounds(self, ir: &Ir) -> Option<std::ops::Range<i64>> {
        let [(lower, from), (upper, to)] = self.bounds(ir);
        Some(
            constant_extreme(ir, lower, from, i64::max)?
                ..constant_extreme(ir, upper, to, i64::min)?,
        )
    }

    pub(super) fn bounds<'i>(self, ir: &'i Ir) -> [(AffineMap, &'i [Value]); 2] {
        [
            (self.lower_bound_map(ir), self.lower_bound_operands(ir)),
            (self.upper_bound_map(ir), self.upper_bound_operands(ir)),
        ]
    }
}

impl ConditionallySpeculatable for ForHandle {
    /// With a larger step, the counter may wrap around before it reaches the bound.
    fn can_speculate(&self, ir: &Ir) -> bool {
        self.step(ir) == 1
    }
}

fn verify_for(op: ForHandle, ir: &Ir) -> Result {
    for (name, (map, operands)) in ["lower", "upper"].into_iter().zip(op.bounds(ir)) {
        ensure!(
            !map.results(ir.ctx()).is_empty(),
            op,
            ir,
            "needs at least one result in its {name} bound"
        );
        verify_dims_and_symbols(*op, ir, map, operands)?;
    }
    Ok(())
}

/// Constant bounds tell whether the body runs at all.
fn first_round(op: ForHandle, ir: &Ir, from: FlowPoint) -> Option<FlowPoint> {
    let bounds = (from == FlowPoint::Outside).then(|| op.constant_bounds(ir))??;
    Some(if bounds.is_empty() { FlowPoint::Outside } else { FlowPoint::Region(op.region(ir)) })
}

fn counter(op: ForHandle, ir: &Ir) -> Option<LoopCounter> {
    let (ctx, step) = (ir.ctx(), op.step(ir));
    let [lower, upper] = op.bounds(ir).map(|(map, operands)| match *map.results(ctx) {
        [only] => as_folded(ctx, only, map, operands),
        _ => None,
    });
    (step > 0).then_some(LoopCounter::new(op.counter(ir), lower?, upper?, index_attr(ctx, step)))
}

/// ` step 2`, or nothing for 1.
struct Step;

impl Step {
    const STARTS: &[&str] = &[" ", "step", ""];

    fn parse(parser: &mut OpParser) -> Result<i64> {
        if !parser.eat_keyword("step") {
            return Ok(1);
        }
        let start = parser.offset();
        let step = parser.attribute_of_type(Type::INDEX)?.as_i64(parser.ctx());
        // MLIR 22 lets zero through.
        step.filter(|&step| step >= 0)
            .ok_or_else(|| parser.error_at(start, "expected a positive integer as the step"))
    }

    fn print(printer: &mut OpPrinter, step: i64) {
        if step != 1 {
            printer.text(" step ");
            printer.integer(step);
        }
    }
}
