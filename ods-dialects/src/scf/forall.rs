//! `scf.forall` and its terminator.

use ods_runtime::prelude::*;

use super::shared::*;
use crate::parallel::{InParallelOpInterface, ParallelCombiningOpInterface};

const STATIC_NAMES: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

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
        regions(region: SizedRegion<1>);
        rename_all = "camelCase";
        parse = parse_forall;
        print = print_forall;
        verify = verify_forall;
    }

    /// Ends the body of an `scf.forall`, with the ops that write each thread's parts.
    pub op InParallel("scf.forall.in_parallel"): Pure + Terminator + HasParent<Forall> + GraphRegionNoTerminator {
        regions(region: SizedRegion<1>);
        interfaces(InParallelOpInterface);
        format = "$region attr-dict";
        verify_regions = verify_in_parallel;
    }
}

impl ForallHandle {
    /// The lower bounds, the upper bounds and the steps, each as its static and its dynamic list.
    fn bounds<'i>(self, ir: &'i Ir) -> [(&'i [i64], &'i [Value]); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }
}

/// Reads `(4, %n)`.
fn parse_bounds(parser: &mut OpParser) -> Result<(Vec<i64>, Vec<Value>)> {
    parser.expect(Token::LParen)?;
    let (operands, fixed) = DynamicIndexList::parse_until(parser, Token::RParen)?;
    Ok((fixed, parser.resolve_all(&operands, &vec![Type::INDEX; operands.len()])?))
}

fn print_bounds(printer: &mut OpPrinter, prefix: &str, (fixed, values): (&[i64], &[Value])) {
    printer.text(prefix);
    printer.text("(");
    DynamicIndexList::print_items(printer, values, fixed);
    printer.text(")");
}

fn parse_forall(parser: &mut OpParser, op: &mut OpState) -> Result {
    let mut arguments = parse_indices(parser)?;
    let bounds = if parser.eat_keyword("in") {
        [
            (vec![0; arguments.len()], Vec::new()),
            parse_bounds(parser)?,
            (vec![1; arguments.len()], Vec::new()),
        ]
    } else {
        [
            parser.expect(Token::Equal).and_then(|()| parse_bounds(parser))?,
            parser.expect_keyword("to").and_then(|()| parse_bounds(parser))?,
            parser.expect_keyword("step").and_then(|()| parse_bounds(parser))?,
        ]
    };
    for (name, (fixed, values)) in STATIC_NAMES.into_iter().zip(bounds) {
        op.add_operands(&values).set_attr(
            parser.ctx(),
            name,
            Attribute::i64_array(parser.ctx(), &fixed),
        );
    }
    let (mut outputs, mut types) = (Vec::new(), Vec::new());
    if parser.eat_keyword("shared_outs") {
        outputs = parser.assignments(&mut arguments)?;
        types = parser.optional_arrow_types()?;
    }
    op.add_operands(&parser.resolve_assignments(&mut arguments, &outputs, &types)?)
        .add_results(&types);
    parse_body(parser, op, &arguments)?;
    parser.attr_dict(op)
}

fn print_forall(op: ForallHandle, printer: &mut OpPrinter) {
    let (ir, body) = (printer.ir(), op.region(printer.ir()));
    let [lower, upper, step] = op.bounds(ir);
    let (indices, shared) = body.arguments(ir).split_at(lower.0.len());
    let all_are = |(fixed, values): (&[i64], &[Value]), wanted| {
        fixed.iter().all(|number| [wanted, DYNAMIC].contains(number))
            && values.iter().all(|value| value.constant_i64(ir) == Some(wanted))
    };
    print_tuple(printer, " ", indices);
    if all_are(lower, 0) && all_are(step, 1) {
        print_bounds(printer, " in ", upper);
    } else {
        [(" = ", lower), (" to ", upper), (" step ", step)]
            .into_iter()
            .for_each(|(words, list)| print_bounds(printer, words, list));
    }
    printer.assignments(" shared_outs", shared, op.outputs(ir));
    print_results(printer, op.results(ir));
    printer.text(" ");
    printer.region(
        body,
        if op.results(ir).is_empty() { BODY } else { RegionStyle::WITHOUT_ARGUMENTS },
    );
    printer.attr_dict(&STATIC_NAMES);
}

fn verify_forall(op: ForallHandle, ir: &Ir) -> Result {
    let (ctx, rank, arguments) =
        (ir.ctx(), op.static_lower_bound(ir).len(), op.region(ir).arguments(ir));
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
    let has_indices = arguments
        .get(..rank)
        .is_some_and(|indices| indices.iter().all(|index| index.ty(ir) == Type::INDEX));
    ensure!(has_indices, op, ir, "must have a body whose first {rank} arguments are indices");
    same_types(*op, ir, ("shared arguments", &arguments[rank..]), ("outputs", op.outputs(ir)))?;
    same_types(*op, ir, ("results", op.results(ir)), ("outputs", op.outputs(ir)))?;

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
        let shared = |forall: ForallHandle| {
            forall.region(ir).arguments(ir).get(forall.static_lower_bound(ir).len()..)
        };
        self.parent_op(ir).and_then(|parent| shared(parent.cast(ir)?)).unwrap_or_default()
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
