//! `fir.call`.

use ods_dialects::arith::FastMath;
use ods_runtime::prelude::*;

use crate::attributes::{InlineFlags, ProcedureFlags};

define_ops! {
    /// Calls the procedure named by `callee` or, without one, its first operand.
    pub op Call("fir.call") {
        attributes(
            callee: Optional<SymbolRefAttr>,
            arg_attrs: Optional<DictArrayAttr>,
            res_attrs: Optional<DictArrayAttr>,
        );
        attributes(procedure_attrs: Optional<ProcedureFlags>, inline_attr: Optional<InlineFlags>);
        attributes(#[rename = "accessGroups"] access_groups: Optional<ArrayAttr>, fastmath: FastMath = FastMath::NONE);
        operands(args: Variadic<AnyType>);
        results(results: Variadic<AnyType>);
        interfaces(CallOpInterface);
        parse = parse_call;
        print = print_call;
        can_print = can_print_call;
        verify = verify_call;
    }
}

impl Call {
    /// Builds a call of the function `name`.
    pub fn direct(
        builder: &mut Builder,
        name: Name,
        arguments: &[Value],
        results: &[Type],
    ) -> CallHandle {
        Self::build(builder, arguments, results)
            .set_callee(builder, Some(Attribute::symbol(builder.ctx(), name)))
    }
}

impl CallOpInterface for CallHandle {
    fn call_target(&self, ir: &Ir) -> Callee {
        self.callee(ir).map_or_else(|| Callee::Value(self.args(ir)[0]), Callee::Symbol)
    }

    fn call_arguments<'i>(&self, ir: &'i Ir) -> &'i [Value] {
        &self.args(ir)[usize::from(self.callee(ir).is_none())..]
    }
}

fn verify_call(op: CallHandle, ir: &Ir) -> Result {
    ensure!(
        op.callee(ir).is_some() || !op.args(ir).is_empty(),
        op,
        ir,
        "must have a `callee`, or an operand to call"
    );
    Ok(())
}

/// `@name(%a) proc_attrs<pure> fastmath<contract> {…} : (i32 {…}) -> (f32 {…})`.
fn parse_call(parser: &mut OpParser, op: &mut OpState) -> Result {
    let ctx = parser.ctx();
    let indirect = (parser.token() == Token::Percent).then(|| parser.operand()).transpose()?;
    if indirect.is_none() {
        op.set_attr(ctx, "callee", parser.attribute()?);
    }
    parser.expect(Token::LParen)?;
    let arguments = parser.operands()?;
    parser.expect(Token::RParen)?;
    if parser.eat_keyword("proc_attrs") {
        op.set_attr(ctx, "procedure_attrs", parser.stripped_attribute::<ProcedureFlags>(None)?);
    }
    if parser.eat_keyword("fastmath") {
        op.set_attr(ctx, "fastmath", parser.stripped_attribute::<FastMath>(None)?);
    }
    parser.attr_dict(op)?;
    parser.expect(Token::Colon)?;
    let inputs = parse_annotated(parser, op, "arg_attrs")?;
    parser.expect(Token::Arrow)?;
    let results = if parser.token() == Token::LParen {
        parse_annotated(parser, op, "res_attrs")?
    } else {
        vec![parser.ty()?]
    };

    let callee = indirect
        .map(|callee| parser.resolve(callee, Type::function(ctx, &inputs, &results)))
        .transpose()?;
    op.add_operands(&[callee.as_slice(), &parser.resolve_all(&arguments, &inputs)?].concat())
        .add_results(&results);
    Ok(())
}

/// Reads `(type {…}, type)`. If there is any dictionary, all go into the attribute `name`.
fn parse_annotated(parser: &mut OpParser, op: &mut OpState, name: &str) -> Result<Vec<Type>> {
    let (mut types, mut dictionaries) = (Vec::new(), Vec::new());
    parser.delimited(Token::LParen, Token::RParen, |parser| {
        types.push(parser.ty()?);
        parser.optional_dictionary().map(|dictionary| dictionaries.push(dictionary))
    })?;
    if any_filled(&dictionaries) {
        op.set_attr(parser.ctx(), name, Attribute::array(parser.ctx(), &dictionaries));
    }
    Ok(types)
}

fn any_filled(dictionaries: &[Attribute]) -> bool {
    dictionaries.iter().any(|dictionary| *dictionary != Attribute::EMPTY_DICTIONARY)
}

fn dictionaries<'c>(op: CallHandle, ir: &Ir<'c>, name: &str) -> Option<&'c [Attribute]> {
    op.attr(ir, name)?.as_array(ir.ctx())
}

fn can_print_call(op: CallHandle, ir: &Ir) -> bool {
    let (arguments, results) = (op.call_arguments(ir), op.results(ir));
    let fits = |name, values: &[Value]| {
        dictionaries(op, ir, name)
            .is_none_or(|given| given.len() == values.len() && any_filled(given))
    };
    let implied = || Type::function(ir.ctx(), &ir.types_of(arguments), &ir.types_of(results));
    op.procedure_attrs(ir) != Some(ProcedureFlags::NONE)
        && fits("arg_attrs", arguments)
        && fits("res_attrs", results)
        && (op.callee(ir).is_some() || op.args(ir)[0].ty(ir) == implied())
}

fn print_call(op: CallHandle, printer: &mut OpPrinter) {
    let (ir, ctx) = (printer.ir(), printer.ctx());
    printer.text(" ");
    match op.call_target(ir) {
        Callee::Symbol(name) => printer.attribute(name),
        Callee::Value(value) => printer.value(value),
    }
    printer.text("(");
    printer.values(op.call_arguments(ir));
    printer.text(")");
    if let Some(flags) = op.procedure_attrs(ir) {
        printer.text(" proc_attrs");
        printer.stripped_attribute(ProcedureFlags::build(ctx, flags));
    }
    if op.fastmath(ir) != FastMath::NONE {
        printer.text(" fastmath");
        printer.stripped_attribute(FastMath::build(ctx, op.fastmath(ir)));
    }
    printer.attr_dict(&["callee", "procedure_attrs", "fastmath", "arg_attrs", "res_attrs"]);
    printer.text(" : ");
    print_annotated(printer, op.call_arguments(ir), dictionaries(op, ir, "arg_attrs"));
    printer.text(" -> ");
    match (op.results(ir), dictionaries(op, ir, "res_attrs")) {
        ([result], None) if !result.ty(ir).is::<FunctionType>(ctx) => printer.ty(result.ty(ir)),
        (results, dictionaries) => print_annotated(printer, results, dictionaries),
    }
}

fn print_annotated(printer: &mut OpPrinter, values: &[Value], dictionaries: Option<&[Attribute]>) {
    let ir = printer.ir();
    printer.text("(");
    printer.comma_separated(values.iter().enumerate(), |printer, (index, value)| {
        printer.ty(value.ty(ir));
        printer.optional_dictionary(
            dictionaries.map_or(Attribute::EMPTY_DICTIONARY, |all| all[index]),
        );
    });
    printer.text(")");
}
