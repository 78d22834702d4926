//! Lists in which some indices are constants and the others are values.

use crate::{DYNAMIC, OpParser, OpPrinter, Operand, Result, Token, Value};

/// `custom<DynamicIndexList>($values, $numbers)` is written `[%i, 4, %j]`.
///
/// `numbers` is a `DenseI64ArrayAttr` with [`DYNAMIC`] wherever the next of the variadic `values`
/// stands.
#[derive(Debug)]
pub struct DynamicIndexList;

impl DynamicIndexList {
    /// What the list starts with.
    pub const STARTS: &[&str] = &["["];

    /// Whether a list is next.
    pub fn is_next(parser: &OpParser) -> bool {
        parser.token() == Token::LSquare
    }

    /// Reads the list.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(parser: &mut OpParser) -> Result<(Vec<Operand>, Vec<i64>)> {
        parser.expect(Token::LSquare)?;
        Self::parse_until(parser, Token::RSquare)
    }

    /// Reads the rest of a list that has been opened and that `close` ends.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse_until(parser: &mut OpParser, close: Token) -> Result<(Vec<Operand>, Vec<i64>)> {
        let (mut values, mut numbers) = (Vec::new(), Vec::new());
        parser.list_until(close, |parser| {
            if parser.token() == Token::Percent {
                values.push(parser.operand()?);
                numbers.push(DYNAMIC);
            } else if parser.at_integer() {
                numbers.push(parser.integer()?);
            } else {
                return Err(parser.expected("a value or an integer"));
            }
            Ok(())
        })?;
        Ok((values, numbers))
    }

    /// Writes the list.
    pub fn print(printer: &mut OpPrinter, values: &[Value], numbers: &[i64]) {
        printer.text("[");
        Self::print_items(printer, values, numbers);
        printer.text("]");
    }

    /// Writes the list without its brackets.
    pub fn print_items(printer: &mut OpPrinter, values: &[Value], numbers: &[i64]) {
        let mut values = values.iter();
        printer.comma_separated(numbers, |printer, &number| {
            match (number == DYNAMIC).then(|| values.next()).flatten() {
                Some(&value) => printer.value(value),
                None => printer.integer(number),
            }
        });
    }
}
