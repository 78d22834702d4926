//! The lists of a format, whose items have commas between them.

use crate::text::LastComma;
use crate::{OpParser, Operand, Parser, Result, Token, Type};

/// Reads `%a, %b, …`.
#[inline]
pub(super) fn operand_list(
    parser: &mut OpParser,
    operands: &mut Vec<Operand>,
    comma: LastComma,
) -> Result {
    let is_item = |parser: &Parser| parser.token() == Token::Percent;
    let mut more = is_item(parser);
    while more {
        operands.push(parser.operand()?);
        more = comma.continues(parser, is_item);
    }
    Ok(())
}

/// Reads `type, type, …`. Unlike MLIR, it takes the empty list that a printer writes.
#[inline]
pub(super) fn type_list(parser: &mut OpParser, types: &mut Vec<Type>, comma: LastComma) -> Result {
    let mut more = parser.at_type();
    while more {
        types.push(parser.ty()?);
        more = comma.continues(parser, Parser::at_type);
    }
    Ok(())
}

/// Reads `(a, b), (), (c)`, and returns the lengths.
pub(super) fn nested<'a, 'c, T>(
    parser: &mut OpParser<'a, 'c>,
    items: &mut Vec<T>,
    comma: LastComma,
    list: fn(&mut OpParser<'a, 'c>, &mut Vec<T>, LastComma) -> Result,
) -> Result<Vec<i32>> {
    let mut sizes = Vec::new();
    while parser.eat(Token::LParen) {
        let start = items.len();
        list(parser, items, LastComma::Read)?;
        parser.expect(Token::RParen)?;
        sizes.push(crate::ir::narrow(items.len() - start).cast_signed());
        if !comma.continues(parser, |parser| parser.token() == Token::LParen) {
            break;
        }
    }
    Ok(sizes)
}
