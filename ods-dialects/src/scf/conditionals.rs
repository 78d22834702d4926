//! Ops that run one of their regions once.

use ods_runtime::prelude::*;

use super::shared::{BODY, fill, parse_body, print_results, yields_results};
use super::{Yield, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Choice: RecursiveMemoryEffects {
        results(results: Variadic<AnyType>);
        rename_all = "camelCase";
        verify_regions = yields_results;
        patterns(simplify::inline_taken_region, simplify::drop_unused_results);
    }

    /// Runs one of two regions. Without results, the second may be empty.
    pub op If("scf.if"): Choice + SingleBlockImplicitTerminator<Yield> + NoRegionArguments + RecursivelySpeculatable {
        operands(condition: I1);
        regions(then_region: SizedRegion<1>, else_region: MaxSizedRegion<1>);
        parse = parse_if;
        print = print_if;
        verify = verify_if;
        patterns(simplify::select_outside_values, simplify::drop_empty_else);
    }

    /// Runs the region of the case that equals an index, or else the default.
    pub op IndexSwitch("scf.index_switch"): Choice + SingleBlockImplicitTerminator<Yield> {
        operands(arg: Index);
        attributes(cases: DenseI64ArrayAttr);
        regions(default_region: SizedRegion<1>, case_regions: Variadic<SizedRegion<1>>);
        format = "$arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $case_regions) `\\n` `` \
            `default` $default_region";
        verify = verify_switch;
    }

    /// Runs a region once. That region may have several blocks, even where the one around it may not.
    pub op ExecuteRegion("scf.execute_region"): Choice {
        attributes(#[rename = "no_inline"] no_inline: UnitAttr);
        regions(region: MinSizedRegion<1>);
        parse = parse_execute;
        print = print_execute;
        verify = |op, ir| NoRegionArguments::verify(*op, ir);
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
        fill(builder, op.then_region(builder), &[], |inside, _| then(inside));
        fill(builder, op.else_region(builder), &[], |inside, _| otherwise(inside));
        op
    }
}

fn parse_if(parser: &mut OpParser, op: &mut OpState) -> Result {
    let condition = parser.operand()?;
    op.add_operands(&[parser.resolve(condition, Type::I1)?])
        .add_results(&parser.optional_arrow_types()?);
    parse_body(parser, op, &[])?;
    if parser.eat_keyword("else") {
        parse_body(parser, op, &[])?;
    } else {
        op.add_region(Region::new(parser.ir()));
    }
    parser.attr_dict(op)
}

fn print_if(op: IfHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(op.condition(ir));
    print_results(printer, op.results(ir));
    printer.text(" ");
    printer.region(op.then_region(ir), BODY);
    if !op.else_region(ir).is_empty(ir) {
        printer.text(" else ");
        printer.region(op.else_region(ir), BODY);
    }
    printer.attr_dict(&[]);
}

fn verify_if(op: IfHandle, ir: &Ir) -> Result {
    ensure!(
        op.results(ir).is_empty() || !op.else_region(ir).is_empty(ir),
        op,
        ir,
        "has results, and so needs an else region"
    );
    Ok(())
}

/// `case 4 {…}`, each on a new line.
struct SwitchCases;

impl SwitchCases {
    fn parse(parser: &mut OpParser) -> Result<(Vec<i64>, Vec<Region>)> {
        let (mut values, mut regions) = (Vec::new(), Vec::new());
        while parser.eat_keyword("case") {
            values.push(parser.integer()?);
            regions.push(parser.region(&[])?);
        }
        Ok((values, regions))
    }

    fn print(printer: &mut OpPrinter, values: &[i64], regions: &[Region]) {
        for (value, region) in values.iter().zip(regions) {
            printer.newline();
            printer.text(&format!("case {value} "));
            printer.region(*region, RegionStyle::FULL);
        }
    }
}

fn verify_switch(op: IndexSwitchHandle, ir: &Ir) -> Result {
    let (cases, regions) = (op.cases(ir), op.case_regions(ir).len());
    ensure!(
        cases.len() == regions,
        op,
        ir,
        "has {} case values for {regions} case regions",
        cases.len()
    );
    let mut seen = std::collections::HashSet::new();
    match cases.iter().find(|value| !seen.insert(**value)) {
        Some(value) => Err(op.error(ir, format_args!("has the case {value} twice"))),
        None => Ok(()),
    }
}

fn parse_execute(parser: &mut OpParser, op: &mut OpState) -> Result {
    op.add_results(&parser.optional_arrow_types()?);
    if parser.eat_keyword("no_inline") {
        op.set_attr(parser.ctx(), "no_inline", Attribute::UNIT);
    }
    parse_body(parser, op, &[])?;
    parser.attr_dict(op)
}

fn print_execute(op: ExecuteRegionHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    if !op.results(ir).is_empty() {
        printer.arrow_types(ir.types_of(op.results(ir)));
    }
    printer.text(if op.no_inline(ir) { " no_inline " } else { " " });
    printer.region(op.region(ir), RegionStyle::FULL);
    printer.attr_dict(&["no_inline"]);
}
