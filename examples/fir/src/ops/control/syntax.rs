//! The text of loops and conditionals, which names the arguments of their regions.

use ods_runtime::prelude::*;

use super::{DoLoopHandle, IfHandle, IterateWhileHandle};
use crate::ops::parse_flag;

const BODY: RegionStyle = RegionStyle::WITHOUT_ARGUMENTS.without_implicit_terminator();

/// Reads `%i = %first to %last step %step`, and returns the counter.
fn parse_range(parser: &mut OpParser, op: &mut OpState) -> Result<Argument> {
    let counter = parser.argument(Type::INDEX)?;
    parser.expect(Token::Equal)?;
    let first = parser.operand()?;
    let last = parser.expect_keyword("to").and_then(|()| parser.operand())?;
    let step = parser.expect_keyword("step").and_then(|()| parser.operand())?;
    for bound in [first, last, step] {
        op.add_operands(&[parser.resolve(bound, Type::INDEX)?]);
    }
    Ok(counter)
}

fn print_range(printer: &mut OpPrinter, counter: Value) {
    printer.value(counter);
    for (word, bound) in
        [" = ", " to ", " step "].into_iter().zip(printer.op().operands(printer.ir()))
    {
        printer.text(word);
        printer.value(*bound);
    }
}

fn print_results(printer: &mut OpPrinter, results: &[Value]) {
    if !results.is_empty() {
        printer.text(" -> (");
        printer.types_of(results);
        printer.text(")");
    }
}

fn parse_body(parser: &mut OpParser, op: &mut OpState, arguments: &[Argument]) -> Result {
    let body = parser.region(arguments)?;
    parser.complete_region(op, body);
    op.add_region(body);
    Ok(())
}

/// Reads `iter_args(…) -> (types) attributes {…} {body}`. `own` are the types of the results that have no place in
/// `iter_args`. They are written only after a leading `index`, which stands for the final value of the counter.
fn parse_loop(
    parser: &mut OpParser,
    op: &mut OpState,
    mut arguments: Vec<Argument>,
    own: &[Type],
) -> Result {
    let initial = if parser.eat_keyword("iter_args") {
        parser.assignments(&mut arguments)?
    } else {
        Vec::new()
    };
    let written = parser.optional_arrow_types()?;
    let skipped = if written.len() == 1 + own.len() + initial.len() { 1 + own.len() } else { 0 };
    op.add_operands(&parser.resolve_assignments(&mut arguments, &initial, &written[skipped..])?);
    if skipped > 0 {
        op.add_results(&written).set_attr(parser.ctx(), "finalValue", Attribute::UNIT);
    } else {
        op.add_results(&[own, &written].concat());
    }
    parser.attr_dict_with_keyword(op)?;
    parse_body(parser, op, &arguments)
}

pub(super) fn parse_do(parser: &mut OpParser, op: &mut OpState) -> Result {
    let (ctx, counter) = (parser.ctx(), parse_range(parser, op)?);
    parse_flag(parser, op, "unordered");
    let (mut reductions, mut variables) = (Vec::new(), Vec::new());
    if parser.eat_keyword("reduce") {
        parser.delimited(Token::LParen, Token::RParen, |parser| {
            reductions.push(parser.attribute()?);
            parser.expect(Token::Arrow)?;
            let variable = parser.operand()?;
            let ty = parser.expect(Token::Colon).and_then(|()| parser.ty())?;
            parser.resolve(variable, ty).map(|variable| variables.push(variable))
        })?;
        op.set_attr(ctx, "reduceAttrs", Attribute::array(ctx, &reductions));
    }
    op.add_operands(&variables);
    parse_loop(parser, op, vec![counter], &[])
}

pub(super) fn print_do(op: DoLoopHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    let (arguments, variables) = (op.body(ir).arguments(ir), op.reduce_operands(ir));
    printer.text(" ");
    print_range(printer, arguments[0]);
    printer.text(if op.unordered(ir) { " unordered" } else { "" });
    let reductions = op.attr(ir, "reduceAttrs").and_then(|all| all.as_array(ir.ctx()));
    if let Some(reductions) = reductions {
        printer.text(" reduce(");
        printer.comma_separated(
            reductions.iter().zip(variables),
            |printer, (reduction, variable)| {
                printer.attribute(*reduction);
                printer.text(" -> ");
                printer.value(*variable);
                printer.text(" : ");
                printer.ty(variable.ty(ir));
            },
        );
        printer.text(")");
    }
    printer.assignments(" iter_args", &arguments[1..], op.init_args(ir));
    if op.init_args(ir).is_empty() && op.final_value(ir) {
        printer.text(" -> index");
    } else {
        print_results(printer, op.results(ir));
    }
    printer.attr_dict_with_keyword(&["unordered", "finalValue", "reduceAttrs"]);
    printer.text(" ");
    printer.region(
        op.body(ir),
        if variables.is_empty() { BODY } else { RegionStyle::WITHOUT_ARGUMENTS },
    );
}

pub(super) fn parse_while(parser: &mut OpParser, op: &mut OpState) -> Result {
    parser.expect(Token::LParen)?;
    let mut arguments = vec![parse_range(parser, op)?];
    parser.expect(Token::RParen)?;
    parser.expect_keyword("and")?;
    let go_on = parser.assignments(&mut arguments)?;
    op.add_operands(&parser.resolve_assignments(&mut arguments, &go_on, &[Type::I1])?);
    parse_loop(parser, op, arguments, &[Type::I1])
}

pub(super) fn print_while(op: IterateWhileHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    let arguments = op.body(ir).arguments(ir);
    printer.text(" (");
    print_range(printer, arguments[0]);
    printer.assignments(") and ", &arguments[1..], &[op.go_on(ir)]);
    printer.assignments(" iter_args", &arguments[2..], op.init_args(ir));
    print_results(printer, &op.results(ir)[usize::from(!op.final_value(ir))..]);
    printer.attr_dict_with_keyword(&["finalValue"]);
    printer.text(" ");
    printer.region(op.body(ir), BODY);
}

pub(super) fn parse_if(parser: &mut OpParser, op: &mut OpState) -> Result {
    let condition = parser.operand()?;
    if parser.eat_keyword("weights") {
        parser.expect(Token::LParen)?;
        op.set_attr(parser.ctx(), "region_weights", parser.bracketed_array(Type::I32)?);
        parser.expect(Token::RParen)?;
    }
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

pub(super) fn print_if(op: IfHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(op.condition(ir));
    if let Some(weights) = op.attr(ir, "region_weights") {
        printer.text(" weights(");
        printer.bracketed_array(weights);
        printer.text(")");
    }
    print_results(printer, op.results(ir));
    printer.text(" ");
    printer.region(op.then_region(ir), BODY);
    if !op.else_region(ir).is_empty(ir) {
        printer.text(" else ");
        printer.region(op.else_region(ir), BODY);
    }
    printer.attr_dict(&["region_weights"]);
}
