//! Loops that run their iterations in order.

use ods_runtime::prelude::*;

use super::shared::*;
use super::{Yield, YieldHandle, simplify};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Counts from a lower bound up to, but not including, an upper bound, and carries values from round to round.
    pub op For("scf.for"): SingleBlockImplicitTerminator<Yield> + RecursiveMemoryEffects + AutomaticAllocationScope {
        operands(
            lower_bound: AnySignlessIntegerOrIndex,
            upper_bound: AnySignlessIntegerOrIndex,
            step: AnySignlessIntegerOrIndex,
        );
        operands(init_args: Variadic<AnyType>);
        attributes(unsigned_cmp: UnitAttr);
        results(results: Variadic<AnyType>);
        regions(region: SizedRegion<1>);
        traits(AllTypesMatch(lower_bound, upper_bound, step));
        rename_all = "camelCase";
        parse = parse_for;
        print = print_for;
        verify = verify_for;
        verify_regions = yields_results;
        patterns(simplify::unroll_short_loop, simplify::forward_invariants);
    }

    /// Runs `before`, and then `after` and `before` again for as long as `before` says so.
    pub op While("scf.while"): SingleBlock + RecursiveMemoryEffects {
        operands(inits: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        regions(before: SizedRegion<1>, after: SizedRegion<1>);
        parse = parse_while;
        print = print_while;
        verify_regions = verify_while;
        patterns(simplify::inline_unrepeated_while);
    }

    /// Ends the first region of an `scf.while`. Its values go to the second region, or else become the results.
    pub op Condition("scf.condition"): Pure + Terminator + HasParent<While> {
        operands(condition: I1, args: Variadic<AnyType>);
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
        let types = builder.types_of(&[&[step], initial].concat());
        let op = Self::build(builder, lower_bound, upper_bound, step, initial, &types[1..]);
        fill(builder, op.region(builder), &types, |inside, arguments| {
            body(inside, arguments[0], &arguments[1..])
        });
        op
    }
}

fn parse_for(parser: &mut OpParser, op: &mut OpState) -> Result {
    if parser.eat_keyword("unsigned") {
        op.set_attr(parser.ctx(), "unsignedCmp", Attribute::UNIT);
    }
    let mut arguments = vec![parser.argument(Type::INDEX)?];
    parser.expect(Token::Equal)?;
    let lower = parser.operand()?;
    let upper = parser.expect_keyword("to").and_then(|()| parser.operand())?;
    let step = parser.expect_keyword("step").and_then(|()| parser.operand())?;
    let (mut initial, mut types) = (Vec::new(), Vec::new());
    if parser.eat_keyword("iter_args") {
        initial = parser.assignments(&mut arguments)?;
        types = parser.arrow_types()?;
    }
    let initial = parser.resolve_assignments(&mut arguments, &initial, &types)?;
    if parser.eat(Token::Colon) {
        arguments[0].ty = parser.ty()?;
    }
    op.add_operands(&parser.resolve_all(&[lower, upper, step], &[arguments[0].ty; 3])?)
        .add_operands(&initial)
        .add_results(&types);
    parse_body(parser, op, &arguments)?;
    parser.attr_dict(op)
}

fn print_for(op: ForHandle, printer: &mut OpPrinter) {
    let (ir, body) = (printer.ir(), op.region(printer.ir()));
    let (counter, carried) = (body.arguments(ir)[0], &body.arguments(ir)[1..]);
    let start = if op.unsigned_cmp(ir) { " unsigned " } else { " " };
    for (words, value) in [
        (start, counter),
        (" = ", op.lower_bound(ir)),
        (" to ", op.upper_bound(ir)),
        (" step ", op.step(ir)),
    ] {
        printer.text(words);
        printer.value(value);
    }
    printer.assignments(" iter_args", carried, op.init_args(ir));
    print_results(printer, op.results(ir));
    if counter.ty(ir) != Type::INDEX {
        printer.text("  : ");
        printer.ty(counter.ty(ir));
    }
    printer.text(" ");
    printer.region(body, BODY);
    printer.attr_dict(&["unsignedCmp"]);
}

fn verify_for(op: ForHandle, ir: &Ir) -> Result {
    let (arguments, results) = (op.region(ir).arguments(ir), ("results", op.results(ir)));
    let counts = arguments.first().is_some_and(|counter| counter.ty(ir) == op.step(ir).ty(ir));
    ensure!(counts, op, ir, "must have a body whose first argument has the type of its bounds");
    same_types(*op, ir, ("initial values", op.init_args(ir)), results)?;
    same_types(*op, ir, ("carried arguments", &arguments[1..]), results)
}

fn parse_while(parser: &mut OpParser, op: &mut OpState) -> Result {
    let mut arguments = Vec::new();
    let initial = if parser.token() == Token::LParen {
        parser.assignments(&mut arguments)?
    } else {
        Vec::new()
    };
    parser.expect(Token::Colon)?;
    let (inputs, outputs) = parser.signature()?;
    op.add_operands(&parser.resolve_assignments(&mut arguments, &initial, &inputs)?)
        .add_results(&outputs);
    op.add_region(parser.region(&arguments)?);
    parser.expect_keyword("do")?;
    op.add_region(parser.region(&[])?);
    parser.attr_dict_with_keyword(op)
}

fn print_while(op: WhileHandle, printer: &mut OpPrinter) {
    let ir = printer.ir();
    printer.assignments(" ", op.before(ir).arguments(ir), op.inits(ir));
    printer.text(" : ");
    printer.signature_of(op.inits(ir), op.results(ir));
    printer.text(" ");
    printer.region(op.before(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.text(" do ");
    printer.region(op.after(ir), RegionStyle::FULL);
    printer.attr_dict_with_keyword(&[]);
}

fn verify_while(op: WhileHandle, ir: &Ir) -> Result {
    let Some((condition, next)) = terminator::<ConditionHandle>(ir, op.before(ir))
        .zip(terminator::<YieldHandle>(ir, op.after(ir)))
    else {
        return Err(
            op.error(ir, "must have regions that end in 'scf.condition' and in 'scf.yield'")
        );
    };
    let (entering, passed) = (
        ("arguments of the first region", op.before(ir).arguments(ir)),
        ("values of the condition", condition.args(ir)),
    );
    same_types(*op, ir, ("initial values", op.inits(ir)), entering)?;
    same_types(*op, ir, ("yielded values", next.results(ir)), entering)?;
    same_types(*op, ir, passed, ("arguments of the second region", op.after(ir).arguments(ir)))?;
    same_types(*op, ir, passed, ("results", op.results(ir)))
}
