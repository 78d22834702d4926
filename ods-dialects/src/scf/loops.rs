//! Loops that run their iterations in order.

use std::ops::Range;

use ods_runtime::interfaces::{FlowPoint, LoopCounter, RegionBranchTerminatorOpInterface};
use ods_runtime::prelude::*;

use super::shared::*;
use super::{Yield, YieldHandle, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Counts from a lower bound up to, but not including, an upper bound, and carries values from round to round.
    ///
    /// The bounds and the step have one type, an index or a signless integer, and the step must be positive. They are
    /// compared as signed unless it says `unsigned`. The body gets the counter and the carried values: first
    /// `init_args`, and then what the last round yielded. The results are the carried values at the end.
    ///
    /// ```mlir
    /// %sum = scf.for %i = %c0 to %n step %c1 iter_args(%part = %zero) -> (index) {
    ///   %next = arith.addi %part, %i : index
    ///   scf.yield %next : index
    /// }
    /// ```
    pub op For("scf.for"): SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects + AutomaticAllocationScope {
        operands(
            #[default_type = Type::INDEX] lower_bound: AnySignlessIntegerOrIndex,
            upper_bound: AnySignlessIntegerOrIndex,
            step: AnySignlessIntegerOrIndex,
        );
        operands(init_args: Variadic<AnyType>);
        attributes(unsigned_cmp: UnitAttr);
        results(#[given] results: Variadic<AnyType>);
        regions(region(counter, carried: Variadic<AnyType>): SizedRegion<1>);
        traits(AllTypesMatch(lower_bound, upper_bound, step, counter));
        flow(init_args -> carried, init_args -> results, region -> carried, region -> results);
        goes_to = first_round;
        counters = |op, ir| {
            let counter = LoopCounter::new(op.counter(ir), op.lower_bound(ir), op.upper_bound(ir), op.step(ir));
            vec![counter.unsigned(op.unsigned_cmp(ir))]
        };
        rename_all = "camelCase";
        format = "(`unsigned` $unsigned_cmp^)? $counter `=` $lower_bound `to` $upper_bound `step` $step
            (`iter_args` `(` each($carried `=` $init_args)^ `)` arrow-type-list($results))?
            (` ` ` ` `:` type($lower_bound)^)? $region attr-dict";
        patterns(simplify::unroll_short_loop, simplify::prune_passed_values);
    }

    /// Runs `before`, and then `after` and `before` again for as long as `before` says so.
    ///
    /// `before` takes the operands at first, and later what `after` yields. It ends in an `scf.condition`, whose values
    /// go to `after` or become the results. The two lists may differ in their types.
    ///
    /// ```mlir
    /// %r = scf.while (%x = %start) : (i32) -> i32 {
    ///   %more = arith.cmpi slt, %x, %limit : i32
    ///   scf.condition(%more) %x : i32
    /// } do {
    /// ^bb0(%y: i32):
    ///   %next = arith.addi %y, %y : i32
    ///   scf.yield %next : i32
    /// }
    /// ```
    pub op While("scf.while"): SingleBlock + RecursiveMemoryEffects {
        operands(inits: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        regions(before(carried: Variadic<AnyType>): SizedRegion<1>, after(passed: Variadic<AnyType>): SizedRegion<1>);
        flow(inits -> carried, before -> passed, before -> results, after -> carried);
        format = "(` ` `(` each($carried `=` $inits)^ `)`)? `:` functional-type($inits, $results)
            $before `do` $after attr-dict-with-keyword";
        verify_regions = verify_while;
        patterns(simplify::inline_unrepeated_while, simplify::prune_passed_values, simplify::propagate_truth);
        patterns(simplify::move_if_to_body, simplify::pass_in_order);
    }

    /// Ends the first region of an `scf.while`. Its values go to the second region, or else become the results.
    ///
    /// The loop goes on if the `i1` is true. The values have the types of the loop's results.
    ///
    /// ```mlir
    /// scf.condition(%more) %x : i32
    /// ```
    pub op Condition("scf.condition"): Pure + Terminator + HasParent<While> {
        operands(condition: I1, args: Variadic<AnyType>);
        interfaces(RegionBranchTerminatorOpInterface);
        format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
    }
}

impl For {
    /// Builds a loop with its body. `body` gets the counter and the carried values, and returns the next ones.
    pub fn build_with(
        builder: &mut Builder,
        [lower_bound, upper_bound, step]: [Value; 3],
        initial: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Vec<Value>,
    ) -> ForHandle {
        let types = builder.types_of(initial);
        let op = Self::build(builder, lower_bound, upper_bound, step, initial, &types);
        op.fill_region(builder, |inside, counter, carried| {
            let next = body(inside, counter, carried);
            Yield::build(inside, &next);
        })
    }
}

/// Constant bounds tell whether the body runs at all.
fn first_round(op: ForHandle, ir: &Ir, from: FlowPoint) -> Option<FlowPoint> {
    let constant =
        |value: Value| value.constant(ir).filter(|_| from == FlowPoint::Outside)?.as_int(ir.ctx());
    let runs = constant(op.lower_bound(ir))?
        .compare(constant(op.upper_bound(ir))?, !op.unsigned_cmp(ir))
        .is_lt();
    Some(if runs { FlowPoint::Region(op.region(ir)) } else { FlowPoint::Outside })
}

impl RegionBranchTerminatorOpInterface for ConditionHandle {
    fn forwarded_operands(&self, ir: &Ir, _: FlowPoint) -> Range<usize> {
        self.operand_group_range(ir, 1)
    }

    fn goes_to(&self, ir: &Ir) -> Option<FlowPoint> {
        let after = self.parent_op(ir)?.cast::<WhileHandle>(ir)?.after(ir);
        let goes_on = self.condition(ir).constant(ir)?.as_bool(ir.ctx())?;
        Some(if goes_on { FlowPoint::Region(after) } else { FlowPoint::Outside })
    }
}

fn verify_while(op: WhileHandle, ir: &Ir) -> Result {
    let ends = terminator::<ConditionHandle>(ir, op.before(ir))
        .zip(terminator::<YieldHandle>(ir, op.after(ir)));
    ensure!(
        ends.is_some(),
        op,
        ir,
        "must have regions that end in 'scf.condition' and in 'scf.yield'"
    );
    Ok(())
}
