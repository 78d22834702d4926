//! `scf.forall` and its terminator.

use ods_runtime::interfaces::LoopCounter;
use ods_runtime::prelude::*;

use super::simplify;
use crate::parallel::{InParallelOpInterface, ParallelCombiningOpInterface};

/// An attribute that says which processors one dimension of an `scf.forall` is spread over.
pub trait DeviceMappingAttrInterface {}

/// An attribute that says which processors take no part in an `scf.forall`.
pub trait DeviceMaskingAttrInterface {}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Runs its body on one thread for each point of a grid. The threads write parts of shared tensors, its results.
    ///
    /// A bound that is [`DYNAMIC`] in a static list is the next value of the dynamic one.
    ///
    /// Each of `shared_outs` is the first value of a result, and the body reads it through an argument. The threads run
    /// in any order; where they write the same element, the outcome is not defined. `mapping` says which processors
    /// each dimension is spread over.
    ///
    /// ```mlir
    /// %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {
    ///   scf.forall.in_parallel {
    ///     tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    ///   }
    /// }
    /// ```
    pub op Forall("scf.forall"):
        SingleBlockImplicitTerminator<InParallel> + RecursiveMemoryEffects + AutomaticAllocationScope
    {
        operands(
            dynamic_lower_bound: Variadic<Index>,
            dynamic_upper_bound: Variadic<Index>,
            dynamic_step: Variadic<Index>,
        );
        attributes(
            static_lower_bound: DenseI64ArrayAttr,
            static_upper_bound: DenseI64ArrayAttr,
            static_step: DenseI64ArrayAttr,
        );
        operands(outputs: Variadic<AnyRankedTensor>);
        attributes(mapping: Optional<ArrayAttr>);
        results(results: Variadic<AnyType>);
        regions(region(indices: Variadic<Index>, shared: Variadic<AnyType>): SizedRegion<1>);
        traits(AllTypesMatch(outputs, shared), AllTypesMatch(shared, results));
        flow(_ -> region, _ -> _, region -> region, region -> _);
        counters = counters;
        rename_all = "camelCase";
        format = "` ` `(` $indices `)`
            custom<Bounds>(ref($indices), $dynamic_lower_bound, $static_lower_bound,
                $dynamic_upper_bound, $static_upper_bound, $dynamic_step, $static_step)
            (`shared_outs` `(` each($shared `=` $outputs)^ `)` arrow-type-list($results))?
            with-terminator($region, $results) attr-dict";
        verify = verify_forall;
        patterns(simplify::fix_constant_bounds, simplify::fix_single_indices, simplify::drop_short_threads);
        patterns(simplify::measure_outputs, simplify::drop_idle_outputs, simplify::share_before_cast);
    }

    /// Ends the body of an `scf.forall`, with the ops that write each thread's parts.
    ///
    /// Its region holds only ops such as `tensor.parallel_insert_slice`, each of which writes to a shared argument of
    /// the loop. They take effect in no given order.
    pub op InParallel("scf.forall.in_parallel"): Pure + Terminator + HasParent<Forall> + GraphRegionNoTerminator {
        regions(region: SizedRegion<1>);
        interfaces(InParallelOpInterface);
        format = "$region attr-dict";
        verify_regions = verify_in_parallel;
    }
}

impl ForallHandle {
    /// The lower bounds, the upper bounds and the steps, each as its static and its dynamic list.
    pub(super) fn bounds<'i>(self, ir: &'i Ir) -> [(&'i [i64], &'i [Value]); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }
}

fn counters(op: ForallHandle, ir: &Ir) -> Vec<LoopCounter> {
    let [lower, upper, step] = op.bounds(ir).map(|(fixed, values)| {
        let mut values = values.iter();
        fixed.iter().filter_map(move |&number| match number {
            DYNAMIC => values.next().copied().map(Folded::Value),
            _ => Some(Attribute::integer(ir.ctx(), Type::INDEX, number).into()),
        })
    });
    let bounds = op.indices(ir).iter().zip(lower.zip(upper).zip(step));
    bounds
        .map(|(&index, ((lower, upper), step))| LoopCounter::new(index, lower, upper, step))
        .collect()
}

/// `in (4, %n)` for loops from 0 in steps of 1, and else `= (0, %m) to (4, %n) step (2, 2)`.
struct Bounds;

impl Bounds {
    const STARTS: &[&str] = &["in", "="];

    #[expect(clippy::type_complexity, reason = "the format names them")]
    fn parse(
        parser: &mut OpParser,
        indices: &[Argument],
    ) -> Result<(Vec<Operand>, Vec<i64>, Vec<Operand>, Vec<i64>, Vec<Operand>, Vec<i64>)> {
        let list = |parser: &mut OpParser| {
            parser
                .expect(Token::LParen)
                .and_then(|()| DynamicIndexList::parse_until(parser, Token::RParen))
        };
        if parser.eat_keyword("in") {
            let (values, sizes) = list(parser)?;
            return Ok((
                Vec::new(),
                vec![0; indices.len()],
                values,
                sizes,
                Vec::new(),
                vec![1; indices.len()],
            ));
        }
        let lower = parser.expect(Token::Equal).and_then(|()| list(parser))?;
        let upper = parser.expect_keyword("to").and_then(|()| list(parser))?;
        let step = parser.expect_keyword("step").and_then(|()| list(parser))?;
        Ok((lower.0, lower.1, upper.0, upper.1, step.0, step.1))
    }

    #[expect(clippy::too_many_arguments, reason = "the format names them")]
    fn print(
        printer: &mut OpPrinter,
        _: &[Value],
        lower: &[Value],
        fixed_lower: &[i64],
        upper: &[Value],
        fixed_upper: &[i64],
        step: &[Value],
        fixed_step: &[i64],
    ) {
        let ir = printer.ir();
        let all_are = |values: &[Value], fixed: &[i64], wanted| {
            fixed.iter().all(|number| [wanted, DYNAMIC].contains(number))
                && values.iter().all(|value| value.constant_i64(ir) == Some(wanted))
        };
        let mut list = |open, values, fixed| {
            printer.text(open);
            DynamicIndexList::print_items(printer, values, fixed);
            printer.text(")");
        };
        if all_are(lower, fixed_lower, 0) && all_are(step, fixed_step, 1) {
            return list("in (", upper, fixed_upper);
        }
        list("= (", lower, fixed_lower);
        list(" to (", upper, fixed_upper);
        list(" step (", step, fixed_step);
    }
}

fn verify_forall(op: ForallHandle, ir: &Ir) -> Result {
    let (ctx, rank) = (ir.ctx(), op.indices(ir).len());
    for (name, (fixed, values)) in
        ["lower bounds", "upper bounds", "steps"].into_iter().zip(op.bounds(ir))
    {
        ensure!(fixed.len() == rank, op, ir, "has {} {name} for {rank} dimensions", fixed.len());
        let dynamic = fixed.iter().filter(|number| **number == DYNAMIC).count();
        ensure!(
            dynamic == values.len(),
            op,
            ir,
            "has {} values for {dynamic} dynamic {name}",
            values.len()
        );
    }

    let mapping = op.mapping(ir).unwrap_or_default();
    let mapped = mapping
        .iter()
        .filter(|entry| entry.interface::<dyn DeviceMappingAttrInterface>(ctx).is_some())
        .count();
    let masks = mapping
        .iter()
        .filter(|entry| entry.interface::<dyn DeviceMaskingAttrInterface>(ctx).is_some())
        .count();
    // An unregistered attribute may be a mapping or a mask.
    let unknown = mapping.iter().filter(|entry| entry.is_unregistered(ctx)).count();
    let fits = mapping.is_empty()
        || mapped + masks + unknown == mapping.len()
            && (rank..=rank + 1).contains(&mapping.len())
            && (mapped..=mapped + unknown).contains(&rank);
    ensure!(
        fits,
        op,
        ir,
        "must have a device mapping for each of its {rank} dimensions, and at most one mask"
    );
    Ok(())
}

impl InParallelOpInterface for InParallelHandle {
    fn shared_destinations<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        let forall = self.parent_op(ir).and_then(|parent| parent.cast::<ForallHandle>(ir));
        forall.map_or(&[], |forall| forall.shared(ir))
    }
}

fn verify_in_parallel(op: InParallelHandle, ir: &Ir) -> Result {
    for inner in op.region(ir).ops(ir) {
        let Some(combining) = inner.interface_ref::<dyn ParallelCombiningOpInterface>(ir) else {
            return Err(inner.error(
                ir,
                "cannot stand in an 'scf.forall.in_parallel', as it writes no part of a shared \
                tensor",
            ));
        };
        ensure!(
            op.shared_destinations(ir).contains(&combining.with(|op| op.destination(ir))),
            inner,
            ir,
            "must write one of the loop's shared outputs"
        );
    }
    Ok(())
}
