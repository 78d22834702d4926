//! Operand bundles: lists of values, each under a tag, that a call carries beside its arguments.

use ods_runtime::prelude::*;

/// `custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)` is written
/// `["tag"(%a : i32), "other"()]`.
pub(crate) struct OpBundles;

type Bundles = (Vec<Vec<Operand>>, Vec<Vec<Type>>, Option<Vec<Attribute>>);

impl OpBundles {
    pub(crate) const STARTS: &[&str] = &["["];

    pub(crate) fn is_next(parser: &OpParser) -> bool {
        parser.token() == Token::LSquare
    }

    pub(crate) fn parse(parser: &mut OpParser) -> Result<Bundles> {
        let (ctx, mut operands, mut types, mut tags) =
            (parser.ctx(), Vec::new(), Vec::new(), Vec::new());
        parser.delimited(Token::LSquare, Token::RSquare, |parser| {
            tags.push(Attribute::from_name(ctx, Name::from_bytes(ctx, &parser.string()?)));
            parser.expect(Token::LParen)?;
            let list = if parser.eat(Token::RParen) {
                Default::default()
            } else {
                typed_operands(parser)?
            };
            operands.push(list.0);
            types.push(list.1);
            Ok(())
        })?;
        Ok((operands, types, (!tags.is_empty()).then_some(tags)))
    }

    pub(crate) fn print(
        printer: &mut OpPrinter,
        operands: &[Vec<Value>],
        _: &[Vec<Type>],
        tags: Option<&[Attribute]>,
    ) {
        let ctx = printer.ctx();
        printer.text("[");
        printer.comma_separated(
            operands.iter().zip(tags.unwrap_or_default()),
            |printer, (list, tag)| {
                printer.string(tag.as_name(ctx).map_or(&[], |tag| tag.as_bytes(ctx)));
                printer.text("(");
                if !list.is_empty() {
                    printer.values(list);
                    printer.text(" : ");
                    printer.types_of(list);
                }
                printer.text(")");
            },
        );
        printer.text("]");
    }
}

/// Reads `%a, %b : i32, f32)`, after an opening parenthesis.
pub(super) fn typed_operands(parser: &mut OpParser) -> Result<(Vec<Operand>, Vec<Type>)> {
    let (start, operands) = (parser.offset(), parser.operands()?);
    parser.expect(Token::Colon)?;
    let types = parser.types()?;
    if types.len() != operands.len() {
        let message =
            format!("expected {} types for these operands, found {}", operands.len(), types.len());
        return Err(parser.error_at(start, message));
    }
    parser.expect(Token::RParen)?;
    Ok((operands, types))
}

/// Checks that `op` has a string in `op_bundle_tags` for each of its bundles.
pub(crate) fn verify(op: OpId, ir: &Ir) -> Result {
    let ctx = ir.ctx();
    let sizes =
        op.attr(ir, "op_bundle_sizes").and_then(|sizes| DenseI32ArrayAttr::view(ctx, sizes));
    let tags = op.attr(ir, "op_bundle_tags").and_then(|tags| tags.as_array(ctx));
    verify_tags(op, ir, sizes.unwrap_or_default().len(), tags)
}

pub(super) fn verify_tags(op: OpId, ir: &Ir, bundles: usize, tags: Option<&[Attribute]>) -> Result {
    let tags = tags.unwrap_or_default();
    let are_strings = tags.iter().all(|tag| tag.as_name(ir.ctx()).is_some());
    ensure!(are_strings, op, ir, "must have only strings as the tags of its bundles");
    ensure!(tags.len() == bundles, op, ir, "has {} tags for {bundles} bundles", tags.len());
    Ok(())
}
