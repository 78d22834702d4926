//! `scf.parallel` and its reductions.

use ods_runtime::prelude::*;

use super::shared::*;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Runs its body for each point of a grid, in any order, and reduces values over all of them.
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
        regions(region: SizedRegion<1>);
        rename_all = "camelCase";
        parse = parse_parallel;
        print = print_parallel;
        can_print = |op, ir| ir.types_of(op.init_vals(ir)) == ir.types_of(op.results(ir));
        verify_regions = verify_parallel;
    }

    /// Ends the body of an `scf.parallel`. Each region says how two values of one operand combine.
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
    pub op ReduceReturn("scf.reduce.return"): Pure + Terminator + HasParent<Reduce> {
        operands(result: AnyType);
        format = "$result attr-dict `:` type($result)";
    }
}

/// Reads `(%a, %b)`.
fn parse_tuple(parser: &mut OpParser) -> Result<Vec<Operand>> {
    parser.expect(Token::LParen)?;
    let operands = parser.operands()?;
    parser.expect(Token::RParen).map(|()| operands)
}

fn parse_parallel(parser: &mut OpParser, op: &mut OpState) -> Result {
    let indices = parse_indices(parser)?;
    for keyword in [None, Some("to"), Some("step")] {
        match keyword {
            Some(keyword) => parser.expect_keyword(keyword)?,
            None => parser.expect(Token::Equal)?,
        }
        let (offset, operands) = (parser.offset(), parse_tuple(parser)?);
        if operands.len() != indices.len() {
            return Err(parser.error_at(
                offset,
                format!("expected {} values, one for each induction variable", indices.len()),
            ));
        }
        op.add_operands(&parser.resolve_all(&operands, &vec![Type::INDEX; indices.len()])?);
    }
    let initial = if parser.eat_keyword("init") { parse_tuple(parser)? } else { Vec::new() };
    let types = parser.optional_arrow_types()?;
    op.add_operands(&parser.resolve_all(&initial, &types)?).add_results(&types);
    parse_body(parser, op, &indices)?;
    parser.attr_dict(op)
}

fn print_parallel(op: ParallelHandle, printer: &mut OpPrinter) {
    let (ir, body) = (printer.ir(), op.region(printer.ir()));
    for (words, values) in [
        (" ", body.arguments(ir)),
        (" = ", op.lower_bound(ir)),
        (" to ", op.upper_bound(ir)),
        (" step ", op.step(ir)),
    ] {
        print_tuple(printer, words, values);
    }
    if !op.results(ir).is_empty() {
        print_tuple(printer, " init ", op.init_vals(ir));
        printer.arrow_types(ir.types_of(op.results(ir)));
    }
    printer.text(" ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    printer.attr_dict(&[]);
}

fn verify_parallel(op: ParallelHandle, ir: &Ir) -> Result {
    let steps = ("steps", op.step(ir));
    ensure!(!steps.1.is_empty(), op, ir, "must have at least one dimension");
    ensure!(
        steps.1.iter().all(|step| step.constant_i64(ir).is_none_or(|step| step > 0)),
        op,
        ir,
        "must have positive steps"
    );
    for list in [
        ("lower bounds", op.lower_bound(ir)),
        ("upper bounds", op.upper_bound(ir)),
        ("induction variables", op.region(ir).arguments(ir)),
    ] {
        same_types(*op, ir, list, steps)?;
    }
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
