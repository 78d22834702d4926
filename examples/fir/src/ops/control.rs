//! Loops and conditionals.

use std::ops::Range;

use ods_runtime::interfaces::{FlowPoint, RegionBranchTerminatorOpInterface};
use ods_runtime::prelude::*;

use crate::attributes::Reduction;

define_ops! {
    class Structured: SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects + RecursivelySpeculatable;
    class Loop: Structured {
        operands(first: Index, last: Index, step: Index);
        attributes(final_value: UnitAttr);
        rename_all = "camelCase";
    }

    /// Counts up to and including `last`, and carries values from round to round. With `final_value`, the first
    /// result is the counter after the loop.
    pub op DoLoop("fir.do_loop"): Loop {
        operands(reduce_operands: Variadic<AnyType>, init_args: Variadic<AnyType>);
        attributes(
            unordered: UnitAttr,
            reduce_attrs: Optional<TypedArrayAttrBase<Reduction>>,
            loop_annotation: Optional<AnyAttr>,
        );
        regions(body(counter: Index, carried: Variadic<AnyType>): SizedRegion<1>);
        results(#[given] results(#[length = gives_counter] count: Optional<Index>, outputs: Variadic<AnyType>): Variadic<AnyType>);
        flow(init_args -> carried, init_args -> outputs, body -> carried, body -> outputs);
        format = r#"$counter `=` $first `to` $last `step` $step (`unordered` $unordered^)?
            (`reduce` `(` each(qualified($reduce_attrs) `->` $reduce_operands `:` type($reduce_operands))^ `)`)?
            (`iter_args` `(` each($carried `=` $init_args)^ `)`)?
            `` custom<Results>("&[]", ref($init_args), type($init_args), type($results), $final_value)
            attr-dict-with-keyword with-terminator($body, $reduce_operands)"#;
        verify = verify_do;
    }

    /// Like `fir.do_loop`, but stops as soon as the first value that it carries is false.
    pub op IterateWhile("fir.iterate_while"): Loop {
        operands(go_on: I1, init_args: Variadic<AnyType>);
        regions(body(counter: Index, going_on: I1, carried: Variadic<AnyType>): SizedRegion<1>);
        results(#[given] results(#[length = gives_counter] count: Optional<Index>, went_on: I1, outputs: Variadic<AnyType>): Variadic<AnyType>);
        flow((go_on, init_args) -> (going_on, carried), (go_on, init_args) -> (went_on, outputs));
        flow(body -> (going_on, carried), body -> (went_on, outputs));
        format = r#"` ` `(` $counter `=` $first `to` $last `step` $step `)` `and` ` ` `(` $going_on `=` $go_on `)`
            (`iter_args` `(` each($carried `=` $init_args)^ `)`)?
            `` custom<Results>("&[Type::I1]", ref($init_args), type($init_args), type($results), $final_value)
            attr-dict-with-keyword $body"#;
    }

    /// Runs one of two regions. Without results, the second may be empty.
    pub op If("fir.if"): Structured + NoRegionArguments {
        operands(condition: I1);
        attributes(region_weights: Optional<DenseI32ArrayAttr>);
        regions(then_region: SizedRegion<1>, else_region: MaxSizedRegion<1>);
        results(results: Variadic<AnyType>);
        flow(_ -> then_region, _ -> else_region, then_region -> results, else_region -> results);
        format = "$condition (`weights` `(` $region_weights^ `)`)? arrow-type-list($results)
            $then_region (`else` $else_region^)? attr-dict";
        verify = verify_if;
    }

    /// Ends a region, and hands values to the op around it.
    pub op Yield("fir.result"): Pure + Terminator + ReturnLike + HasParent<(If, DoLoop, IterateWhile)> {
        operands(values: Variadic<AnyType>);
        format = "($values^ `:` type($values))? attr-dict";
        interfaces(RegionBranchTerminatorOpInterface);
        allow(round_trip);
        verify = verify_yield;
    }
}

/// ` -> (index, i1, f32)`, the results of a loop. A leading `index` stands for the final value of the counter. The
/// loop's `own` results, which have no place in `iter_args`, are written only after that.
struct Results;

impl Results {
    const STARTS: &[&str] = &[" ", "->", ""];

    fn parse(
        parser: &mut OpParser,
        own: &[Type],
        initial: &[Operand],
    ) -> Result<(Vec<Type>, Vec<Type>, bool)> {
        let written = parser.optional_arrow_types()?;
        Ok(match written.len() == 1 + own.len() + initial.len() {
            true => (written[1 + own.len()..].to_vec(), written, true),
            false => (written.clone(), [own, &written].concat(), false),
        })
    }

    fn print(
        printer: &mut OpPrinter,
        _: &[Type],
        _: &[Value],
        carried: &[Type],
        results: &[Type],
        has_counter: bool,
    ) {
        match if has_counter { results } else { carried } {
            [] => {}
            [_] if has_counter => printer.text(" -> index"),
            types => {
                printer.text(" -> (");
                printer.types(types);
                printer.text(")");
            }
        }
    }
}

/// Ends a block with the values that `body` returns.
fn end_with(builder: &mut Builder, body: impl FnOnce(&mut Builder) -> Vec<Value>) {
    let values = body(builder);
    Yield::build(builder, &values);
}

impl DoLoop {
    /// Builds a loop with its body. `body` gets the counter and the carried values, and returns the next ones.
    pub fn build_with(
        builder: &mut Builder,
        [first, last, step]: [Value; 3],
        initial: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Vec<Value>,
    ) -> DoLoopHandle {
        let types = builder.types_of(initial);
        Self::build(builder, first, last, step, &[], initial, &types)
            .fill_body(builder, |inside, counter, carried| {
                end_with(inside, |inside| body(inside, counter, carried))
            })
    }
}

impl IterateWhile {
    /// Builds a loop that carries only its condition. `body` gets the counter, and returns whether to go on.
    pub fn build_with(
        builder: &mut Builder,
        [first, last, step]: [Value; 3],
        go_on: Value,
        body: impl FnOnce(&mut Builder, Value) -> Value,
    ) -> IterateWhileHandle {
        Self::build(builder, first, last, step, go_on, &[], &[Type::I1])
            .fill_body(builder, |inside, counter, _, _| {
                end_with(inside, |inside| vec![body(inside, counter)])
            })
    }
}

impl If {
    /// Builds a conditional with both its regions. Each closure returns what its region yields.
    pub fn build_with(
        builder: &mut Builder,
        condition: Value,
        results: &[Type],
        then: impl FnOnce(&mut Builder) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Builder) -> Vec<Value>,
    ) -> IfHandle {
        let op = Self::build(builder, condition, results);
        builder.fill(op.then_region(builder), &[], |inside, _| end_with(inside, then));
        builder.fill(op.else_region(builder), &[], |inside, _| end_with(inside, otherwise));
        op
    }
}

/// How many of the results of `op` are the final value of its counter.
fn gives_counter(op: OpId, ir: &Ir) -> usize {
    op.attr(ir, "finalValue").is_some().into()
}

/// Such a loop is handed a next value for its counter too, but works that out by itself.
impl RegionBranchTerminatorOpInterface for YieldHandle {
    fn forwarded_operands(&self, ir: &Ir, _: FlowPoint) -> Range<usize> {
        let parent = self.parent_op(ir).filter(|parent| !parent.is::<IfHandle>(ir));
        parent.map_or(0, |parent| gives_counter(parent, ir))..self.values(ir).len()
    }
}

fn verify_do(op: DoLoopHandle, ir: &Ir) -> Result {
    ensure!(
        !(op.unordered(ir) && op.final_value(ir)),
        op,
        ir,
        "is unordered, and so its counter has no final value"
    );
    let (variables, reductions) =
        (op.reduce_operands(ir).len(), op.reduce_attrs(ir).map_or(0, |all| all.len()));
    ensure!(
        variables == reductions,
        op,
        ir,
        "has {reductions} reductions for {variables} variables"
    );
    Ok(())
}

fn verify_if(op: IfHandle, ir: &Ir) -> Result {
    let weights = op.region_weights(ir).unwrap_or_default();
    ensure!(
        matches!(weights, [] | [_, _]),
        op,
        ir,
        "has {} weights for its two regions",
        weights.len()
    );
    ensure!(weights != [0, 0], op, ir, "cannot give both regions a weight of zero");
    Ok(())
}

fn verify_yield(op: YieldHandle, ir: &Ir) -> Result {
    let skipped = op.forwarded_operands(ir, FlowPoint::Outside).start;
    let counts = op
        .values(ir)
        .get(..skipped)
        .is_some_and(|own| own.iter().all(|value| value.ty(ir) == Type::INDEX));
    ensure!(counts, op, ir, "must hand over an index for the counter first");
    Ok(())
}
