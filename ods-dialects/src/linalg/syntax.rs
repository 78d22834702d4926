//! The directives of structured ops. A `define_ops!` that uses the class `Named` needs them in scope.

use ods_runtime::prelude::*;

use super::named::{self, CACHED_MAPS};
use super::structured::Few;

pub(super) type Entries = Vec<(Name, Attribute)>;

/// Reads `{…}`, if it is next.
pub(super) fn dictionary<'a>(parser: &mut OpParser<'a, '_>) -> Result<&'a [(Name, Attribute)]> {
    let ctx = parser.ctx();
    Ok(parser.optional_dictionary()?.as_dictionary(ctx).unwrap_or_default())
}

/// Writes `before` and the `entries` in braces, if there are any.
pub(super) fn print_entries(
    printer: &mut OpPrinter,
    before: &str,
    entries: impl IntoIterator<Item = (Name, Attribute)>,
) {
    let entries = Few::from_iter(entries);
    if !entries.is_empty() {
        printer.text(before);
        printer.attribute(Attribute::dictionary(printer.ctx(), &entries));
    }
}

/// Reads `{…}`, if it is next, for an op whose `attr-dict` is elsewhere.
pub(super) fn further_attributes(parser: &mut OpParser) -> Result {
    let entries = dictionary(parser)?.to_vec();
    if !entries.is_empty() {
        parser.when_made(move |op, ir| {
            entries.into_iter().try_for_each(|(name, value)| {
                let name = name.as_str(ir.ctx());
                ensure!(
                    op.attr(ir, name).is_none(),
                    op,
                    ir,
                    "is given the attribute '{name}' twice"
                );
                op.set_attr(ir, name, value);
                Ok(())
            })
        });
    }
    Ok(())
}

/// The types among `outputs` that give a result.
pub(super) fn tensor_types(ctx: &Context, outputs: &[Type]) -> Result<Vec<Type>> {
    Ok(outputs.iter().copied().filter(|ty| ty.is::<AnyRankedTensor>(ctx)).collect())
}

/// The results of an op that has these `outputs`.
pub(super) fn results_for(ir: &Ir, outputs: &[Value]) -> Vec<Type> {
    tensor_types(ir.ctx(), &ir.types_of(outputs)).unwrap_or_default()
}

/// `custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))`: `ins(%a, %b : t, u) outs(%c : v)`. A list
/// without values is left out.
#[derive(Debug)]
pub struct InsOuts;

impl InsOuts {
    /// What its text starts with.
    pub const STARTS: &[&str] = &[" ", "ins", "outs", ""];

    /// Reads the lists.
    ///
    /// # Errors
    /// If one is malformed.
    #[expect(clippy::type_complexity, reason = "a directive returns its arguments")]
    pub fn parse(
        parser: &mut OpParser,
    ) -> Result<(Vec<Operand>, Vec<Type>, Vec<Operand>, Vec<Type>)> {
        let mut list = |keyword| -> Result<_> {
            if !parser.eat_keyword(keyword) {
                return Ok(Default::default());
            }
            parser.expect(Token::LParen)?;
            let values = parser.operands()?;
            parser.expect(Token::Colon)?;
            let types = parser.types()?;
            parser.expect(Token::RParen).map(|()| (values, types))
        };
        let (inputs, outputs) = (list("ins")?, list("outs")?);
        Ok((inputs.0, inputs.1, outputs.0, outputs.1))
    }

    /// Writes them.
    pub fn print(
        printer: &mut OpPrinter,
        inputs: &[Value],
        _: &[Type],
        outputs: &[Value],
        _: &[Type],
    ) {
        for (start, values) in [(" ins(", inputs), (" outs(", outputs)] {
            if !values.is_empty() {
                printer.text(start);
                printer.values(values);
                printer.text(" : ");
                printer.types_of(values);
                printer.text(")");
            }
        }
    }
}

/// `custom<NamedAttributes>(attr-dict)`: the dictionary, without the cache of the maps. It also reads `<{…}>` before it.
#[derive(Debug)]
pub struct NamedAttributes;

impl NamedAttributes {
    /// What its text starts with.
    pub const STARTS: &[&str] = &[" ", "<", "{", ""];

    /// Reads the attributes.
    ///
    /// # Errors
    /// If they are malformed.
    pub fn parse(parser: &mut OpParser) -> Result<Entries> {
        let mut entries = Vec::new();
        if parser.token() == Token::Less {
            entries.extend(parser.angled(dictionary)?);
        }
        entries.extend(dictionary(parser)?);
        Ok(entries)
    }

    /// Writes them.
    pub fn print(printer: &mut OpPrinter, entries: &[(Name, Attribute)]) {
        let ctx = printer.ctx();
        print_entries(
            printer,
            " ",
            entries.iter().copied().filter(|(name, _)| name.as_str(ctx) != CACHED_MAPS),
        );
    }
}

/// `custom<ImpliedBody>($region)`: nothing, for the body that a named op implies. It reads further attributes.
#[derive(Debug)]
pub struct ImpliedBody;

impl ImpliedBody {
    /// What its text starts with.
    pub const STARTS: &[&str] = &[" ", ""];

    /// Gives a region, which is filled once the op is made.
    ///
    /// # Errors
    /// If the attributes are malformed.
    pub fn parse(parser: &mut OpParser) -> Result<Region> {
        further_attributes(parser)?;
        parser.when_made(named::complete);
        Ok(Region::new(parser.ir()))
    }

    /// Writes nothing.
    pub fn print(_: &mut OpPrinter, _: Region) {}
}

/// `custom<OwnMaps>($indexing_maps)`: `indexing_maps = […]`, unless they are those that the op has by default.
#[derive(Debug)]
pub struct OwnMaps;

impl OwnMaps {
    /// What its text starts with.
    pub const STARTS: &[&str] = &[" ", "indexing_maps", ""];

    /// Reads the maps, if they are next.
    ///
    /// # Errors
    /// If they are no array of affine maps.
    pub fn parse(parser: &mut OpParser) -> Result<Option<Vec<ods_runtime::AffineMap>>> {
        if !parser.eat_keyword(named::MAPS) {
            return Ok(None);
        }
        parser.expect(Token::Equal)?;
        let (start, ctx, maps) = (parser.offset(), parser.ctx(), parser.attribute()?);
        let maps =
            AffineMapArrayAttr::view(ctx, maps).filter(|_| AffineMapArrayAttr::matches(ctx, maps));
        maps.map(|maps| Some(AffineMapArrayAttr::to_value(maps)))
            .ok_or_else(|| parser.error_at(start, "expected an array of affine maps"))
    }

    /// Writes them.
    pub fn print(printer: &mut OpPrinter, _: Option<Items<AffineMapAttr>>) {
        let (op, ir) = (printer.op(), printer.ir());
        if let Some(maps) = op.attr(ir, named::MAPS).filter(|&maps| !named::are_usual(op, ir, maps))
        {
            printer.text(" indexing_maps = ");
            printer.attribute(maps);
        }
    }
}
