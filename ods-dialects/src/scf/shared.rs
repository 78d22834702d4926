//! Pieces of syntax and checks that the ops of `scf` share.

use ods_runtime::prelude::*;

/// Leaves out the arguments of the entry block, and a terminator that holds nothing.
pub(super) const BODY: RegionStyle = RegionStyle::WITHOUT_ARGUMENTS.without_implicit_terminator();

/// Checks that two lists of values, which the words name, have the same types.
pub(super) fn same_types(
    op: OpId,
    ir: &Ir,
    (these, given): (&str, &[Value]),
    (those, wanted): (&str, &[Value]),
) -> Result {
    ensure!(
        given.len() == wanted.len(),
        op,
        ir,
        "has {} {these} for {} {those}",
        given.len(),
        wanted.len()
    );
    let Some(index) = given.iter().zip(wanted).position(|(a, b)| a.ty(ir) != b.ty(ir)) else {
        return Ok(());
    };
    let (given, wanted) =
        (given[index].ty(ir).display(ir.ctx()), wanted[index].ty(ir).display(ir.ctx()));
    Err(op.error(
        ir,
        format_args!(
            "has '{given}' at #{index} of its {these}, but '{wanted}' there in its {those}"
        ),
    ))
}

/// Checks that every block of `op` that returns gives values for its results.
pub(super) fn yields_results(op: OpId, ir: &Ir) -> Result {
    let ends = op
        .regions(ir)
        .iter()
        .flat_map(|region| region.blocks(ir))
        .filter_map(|block| block.last_op(ir));
    ends.filter(|end| end.has_trait::<ReturnLike>(ir)).try_for_each(|end| {
        same_types(op, ir, ("yielded values", end.operands(ir)), ("results", op.results(ir)))
            .map_err(|error| error.with_note(end.location(ir), "they are yielded here"))
    })
}

/// The last op of a region of one block, if it is an `H`.
pub(super) fn terminator<H: OpHandle>(ir: &Ir, region: Region) -> Option<H> {
    region.entry(ir)?.last_op(ir)?.cast(ir)
}

/// Adds a block to `region` that yields what `body` returns.
pub(super) fn fill(
    builder: &mut Builder,
    region: Region,
    arguments: &[Type],
    body: impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>,
) {
    builder.fill(region, arguments, |inside, arguments| {
        let values = body(inside, arguments);
        super::Yield::build(inside, &values);
    });
}

/// Writes ` -> (types)`, always with the parentheses, unless there are no results.
pub(super) fn print_results(printer: &mut OpPrinter, results: &[Value]) {
    if !results.is_empty() {
        printer.text(" -> (");
        printer.types_of(results);
        printer.text(")");
    }
}

/// Reads `(%i, %j)`, the induction variables of a loop over several dimensions.
pub(super) fn parse_indices(parser: &mut OpParser) -> Result<Vec<Argument>> {
    let mut indices = Vec::new();
    parser.delimited(Token::LParen, Token::RParen, |parser| {
        parser.argument(Type::INDEX).map(|index| indices.push(index))
    })?;
    Ok(indices)
}

/// Writes `prefix(%a, %b)`.
pub(super) fn print_tuple(printer: &mut OpPrinter, prefix: &str, values: &[Value]) {
    printer.text(prefix);
    printer.text("(");
    printer.values(values);
    printer.text(")");
}

/// Reads a region of `op`, and gives it the terminator that may be left out.
pub(super) fn parse_body(
    parser: &mut OpParser,
    op: &mut OpState,
    arguments: &[Argument],
) -> Result {
    let body = parser.region(arguments)?;
    parser.complete_region(op, body);
    op.add_region(body);
    Ok(())
}
