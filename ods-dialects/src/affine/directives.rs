//! The syntax of maps that are applied to values.

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::maps::{AffineInputs, as_operand, split};

/// `custom<Subscripts>($map, $operands)` is written `[%i + 1, symbol(%n) - %j]`.
///
/// Dimensions and symbols are numbered as the text mentions them. So a map that names them in another order, or not all
/// of them, reads back as another map that gives the same subscripts. The op's verifier must see to it that there is an
/// operand for each, as [`verify_dims_and_symbols`](super::verify_dims_and_symbols) does.
#[derive(Debug)]
pub struct Subscripts;

impl Subscripts {
    /// What it starts with.
    pub const STARTS: &[&str] = &["["];

    /// Reads the subscripts.
    ///
    /// # Errors
    /// If they are malformed, or not affine.
    pub fn parse(parser: &mut OpParser) -> Result<(AffineMap, Vec<Operand>)> {
        parser.affine_map_of_values(Token::LSquare, Token::RSquare)
    }

    /// Writes the subscripts.
    pub fn print(printer: &mut OpPrinter, map: AffineMap, operands: &[Value]) {
        printer.text("[");
        print_exprs(printer, map.results(printer.ctx()), map, operands);
        printer.text("]");
    }
}

/// Writes some results of `map`, with commas between.
pub(super) fn print_exprs(
    printer: &mut OpPrinter,
    exprs: &[AffineExpr],
    map: AffineMap,
    operands: &[Value],
) {
    let (dims, symbols) = split(printer.ctx(), map, operands);
    printer.comma_separated(exprs, |printer, &expr| {
        printer.affine_expr_of_values(expr, dims, symbols)
    });
}

/// `custom<DimsAndSymbols>(ref($map), $operands)` is written `(%i, %j)[%n]`, or without symbols `(%i, %j)`.
///
/// `$map` is an affine map or an integer set.
#[derive(Debug)]
pub struct DimsAndSymbols;

impl DimsAndSymbols {
    /// What it starts with.
    pub const STARTS: &[&str] = &["("];

    /// Reads the lists.
    ///
    /// # Errors
    /// If they are malformed, or not as long as `map` wants them.
    pub fn parse(parser: &mut OpParser, map: impl AffineInputs) -> Result<Vec<Operand>> {
        let (start, (dims, operands)) = (parser.offset(), parse_lists(parser)?);
        let (wanted, given) = (map.input_counts(parser.ctx()), (dims, operands.len() - dims));
        if given == wanted {
            return Ok(operands);
        }
        let message = format!(
            "expected values for {} dimensions and {} symbols, found {} and {}",
            wanted.0, wanted.1, given.0, given.1
        );
        Err(parser.error_at(start, message))
    }

    /// Writes the lists.
    pub fn print(printer: &mut OpPrinter, map: impl AffineInputs, operands: &[Value]) {
        let (dims, symbols) = split(printer.ctx(), map, operands);
        printer.text("(");
        printer.values(dims);
        printer.text(")");
        if !symbols.is_empty() {
            printer.text("[");
            printer.values(symbols);
            printer.text("]");
        }
    }
}

/// Like [`DimsAndSymbols`], but it does not matter in which list a value is written.
pub(super) struct MapOperands;

impl MapOperands {
    pub(super) const STARTS: &[&str] = DimsAndSymbols::STARTS;

    pub(super) fn parse(parser: &mut OpParser, _: AffineMap) -> Result<Vec<Operand>> {
        Ok(parse_lists(parser)?.1)
    }

    pub(super) fn print(printer: &mut OpPrinter, map: AffineMap, operands: &[Value]) {
        DimsAndSymbols::print(printer, map, operands);
    }
}

/// The number of dimensions, and the values of both lists.
fn parse_lists(parser: &mut OpParser) -> Result<(usize, Vec<Operand>)> {
    parser.expect(Token::LParen)?;
    let mut operands = parser.operands()?;
    parser.expect(Token::RParen)?;
    let dims = operands.len();
    if parser.token() == Token::LSquare {
        parser.delimited(Token::LSquare, Token::RSquare, |parser| {
            parser.operand().map(|symbol| operands.push(symbol))
        })?;
    }
    Ok((dims, operands))
}

/// `custom<LoopBound>($map, $operands, "\"min\"")` is written `8`, `%n`, `#map(%i)[%n]` or `min #map(%i)[%n]`.
///
/// A lone value is a symbol. The keyword says how several results combine, and is needed only if there are several.
#[derive(Debug)]
pub struct LoopBound;

impl LoopBound {
    /// Reads the bound.
    ///
    /// # Errors
    /// If it is malformed, or lacks the `keyword` that it needs.
    pub fn parse(parser: &mut OpParser, keyword: &str) -> Result<(AffineMap, Vec<Operand>)> {
        let (ctx, has_keyword, start) =
            (parser.ctx(), parser.eat_keyword(keyword), parser.offset());
        if parser.token() == Token::Percent {
            let map = AffineMap::new(ctx, 0, 1, &[AffineExpr::symbol(ctx, 0)])?;
            return Ok((map, vec![parser.operand()?]));
        }
        let bound = parser.attribute_of_type(Type::INDEX)?;
        if let Some(number) = bound.as_i64(ctx) {
            return Ok((
                AffineMap::new(ctx, 0, 0, &[AffineExpr::constant(ctx, number)])?,
                Vec::new(),
            ));
        }
        let Some(map) = bound.as_affine_map(ctx) else {
            return Err(
                parser.error_at(start, "expected an integer, a value or an affine map as a bound")
            );
        };
        if map.results(ctx).len() > 1 && !has_keyword {
            return Err(parser.error_at(
                start,
                format!("expected `{keyword}` before a bound with several results"),
            ));
        }
        Ok((map, DimsAndSymbols::parse(parser, map)?))
    }

    /// Writes the bound.
    pub fn print(printer: &mut OpPrinter, map: AffineMap, operands: &[Value], keyword: &str) {
        let ctx = printer.ctx();
        if let [only] = *map.results(ctx) {
            match (
                map.input_counts(ctx),
                only.as_constant(ctx),
                as_operand(ctx, only, map, operands),
            ) {
                ((0, 0), Some(number), _) => return printer.integer(number),
                ((0, 1), _, Some(symbol)) => return printer.value(symbol),
                _ => {}
            }
        } else {
            printer.text(keyword);
            printer.text(" ");
        }
        printer.attribute(Attribute::affine_map(ctx, map));
        DimsAndSymbols::print(printer, map, operands);
    }
}
