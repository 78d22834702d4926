//! `scf.parallel` and its reductions.

use ods_runtime::interfaces::LoopCounter;
use ods_runtime::prelude::*;

use super::shared::*;
use super::simplify;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Runs its body for each point of a grid, in any order, and reduces values over all of them.
    ///
    /// Each index counts from its lower bound up to, but not including, its upper bound, by a positive step. Each
    /// result starts as its `init` value, and `scf.reduce` combines one value of each point with it. If points race for
    /// memory, the behaviour is undefined.
    ///
    /// ```mlir
    /// %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> f32 {
    ///   %x = memref.load %m[%i] : memref<?xf32>
    ///   scf.reduce(%x : f32) {
    ///   ^bb0(%a: f32, %b: f32):
    ///     %both = arith.addf %a, %b : f32
    ///     scf.reduce.return %both : f32
    ///   }
    /// }
    /// ```
    pub op Parallel("scf.parallel"):
        SingleBlockImplicitTerminator<Reduce> + RecursiveMemoryEffects + AutomaticAllocationScope
    {
        operands(
            lower_bound: Variadic<Index>,
            upper_bound: Variadic<Index>,
            step: Variadic<Index>,
            init_vals: Variadic<AnyType>,
        );
        results(results: Variadic<AnyType>);
        regions(region(indices: Variadic<Index>): SizedRegion<1>);
        traits(AllTypesMatch(lower_bound, upper_bound, step, indices));
        flow(_ -> region, _ -> _, region -> region, region -> _);
        counters = |op, ir| {
            let bounds = op.lower_bound(ir).iter().zip(op.upper_bound(ir)).zip(op.step(ir));
            let counter = |(&index, ((&lower, &upper), &step))| LoopCounter::new(index, lower, upper, step);
            op.indices(ir).iter().zip(bounds).map(counter).collect()
        };
        rename_all = "camelCase";
        format = "` ` `(` $indices `)` `=` `(` $lower_bound `)` `to` ` ` `(` $upper_bound `)` `step` ` ` `(` $step `)`
            (`init` ` ` `(` $init_vals^ `)`)? arrow-type($results) implied(type($init_vals), type($results))
            with-terminator($region) attr-dict";
        verify_regions = verify_parallel;
        patterns(simplify::drop_short_dimensions, simplify::merge_nested_loops);
    }

    /// Ends the body of an `scf.parallel`. Each region says how two values of one operand combine.
    ///
    /// It has an operand and a region for each result of the loop. The values are combined in any order, so the outcome
    /// is only certain if that does not matter. Without operands it can be left out.
    pub op Reduce("scf.reduce"): Terminator + HasParent<Parallel> + RecursiveMemoryEffects {
        operands(operands: Variadic<AnyType>);
        regions(reductions: Variadic<SizedRegion<1>>);
        format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
        // MLIR's syntax is ambiguous: with no regions, the `{` of the attributes would be read as the start of a
        // region.
        allow(round_trip);
        can_print = |op, ir| !op.reductions(ir).is_empty() || op.discardable_attrs(ir).is_empty();
        verify_regions = verify_reduce;
    }

    /// Ends a region of an `scf.reduce`, with the combined value.
    ///
    /// That has the type of the region's two arguments.
    pub op ReduceReturn("scf.reduce.return"): Pure + Terminator + HasParent<Reduce> {
        operands(result: AnyType);
        format = "$result attr-dict `:` type($result)";
    }
}

fn verify_parallel(op: ParallelHandle, ir: &Ir) -> Result {
    let steps = op.step(ir);
    ensure!(!steps.is_empty(), op, ir, "must have at least one dimension");
    ensure!(
        steps.iter().all(|step| step.constant_i64(ir).is_none_or(|step| step > 0)),
        op,
        ir,
        "must have positive steps"
    );
    let (initial, results) = (op.init_vals(ir).len(), op.results(ir));
    ensure!(
        initial == results.len(),
        op,
        ir,
        "has {initial} initial values for {} results",
        results.len()
    );
    let reduced =
        terminator::<ReduceHandle>(ir, op.region(ir)).map_or(&[][..], |reduce| reduce.operands(ir));
    same_types(*op, ir, ("reduced values", reduced), ("results", results))
}

fn verify_reduce(op: ReduceHandle, ir: &Ir) -> Result {
    let (operands, regions) = (op.operands(ir), op.reductions(ir));
    ensure!(
        operands.len() == regions.len(),
        op,
        ir,
        "has {} regions for {} operands",
        regions.len(),
        operands.len()
    );
    for (index, (&operand, &region)) in operands.iter().zip(regions).enumerate() {
        let Some(end) = terminator::<ReduceReturnHandle>(ir, region) else {
            return Err(
                op.error(ir, format_args!("region #{index} must end in 'scf.reduce.return'"))
            );
        };
        let ty = operand.ty(ir);
        let fits = ir.types_of(region.arguments(ir)) == [ty, ty] && end.result(ir).ty(ir) == ty;
        ensure!(
            fits,
            op,
            ir,
            "region #{index} must combine two values of '{}' into one",
            ty.display(ir.ctx())
        );
    }
    Ok(())
}
