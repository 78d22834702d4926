//! The bodies that the text of `map`, `reduce`, `transpose` and `broadcast` leaves out, or gives in short.

use ods_runtime::prelude::*;

use super::structured::{Few, scalar_type};
use super::syntax::{dictionary, further_attributes, print_entries};
use super::{Yield, YieldHandle};
use crate::arith::FastMath;

/// Gives the empty region of `op` a block with an element of each operand, at the place that `locate` gives for that.
fn add_body(op: OpId, ir: &mut Ir, locate: impl Fn(&Ir, Value) -> Location) -> Block {
    let region = op.regions(ir)[0];
    let block = region.entry(ir).unwrap_or_else(|| region.add_block(ir, &[]));
    for operand in Few::from_slice(op.operands(ir)) {
        let (ty, location) = (scalar_type(ir.ctx(), operand.ty(ir)), locate(ir, operand));
        block.add_argument(ir, ty, location);
    }
    block
}

/// Gives `op` the body that yields the element of its input.
pub(super) fn pass_on(op: OpId, ir: &mut Ir) {
    let (block, location) = (add_body(op, ir, |ir, operand| operand.location(ir)), op.location(ir));
    let element = block.arguments(ir)[0];
    Yield::build(Builder::at_end(ir, block).set_location(location), &[element]);
}

/// Whether `end` yields just `value`.
fn yields(ir: &Ir, end: Option<OpId>, value: &[Value]) -> bool {
    end.is_some_and(|end| {
        end.is::<YieldHandle>(ir)
            && end.operands(ir) == value
            && end.discardable_attrs(ir).is_empty()
    })
}

pub(super) fn is_passing(ir: &Ir, body: Region) -> bool {
    yields(ir, body.ops(ir).next(), &body.arguments(ir)[..1])
}

/// Nothing, for a body that yields the element of the input. It reads attributes.
pub(super) struct Passing;

impl Passing {
    pub const STARTS: &[&str] = &[" ", ""];

    pub fn parse(parser: &mut OpParser) -> Result<Region> {
        further_attributes(parser)?;
        parser.when_made(|op, ir| {
            pass_on(op, ir);
            Ok(())
        });
        Ok(Region::new(parser.ir()))
    }

    pub fn print(_: &mut OpPrinter, _: Region) {}
}

/// What the one op of a short body takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Inputs,
    InitFirst,
}

impl Takes {
    fn operands(self, scalars: &[Value]) -> Few<Value> {
        let Some((init, inputs)) = scalars.split_last() else { return Few::new() };
        (self == Takes::InitFirst).then_some(init).into_iter().chain(inputs).copied().collect()
    }

    /// The op that is all of `body`, if the text can give just its name and its attributes.
    fn payload(self, ir: &Ir, body: Region) -> Option<OpId> {
        body.ops(ir).next().filter(|op| {
            let operands = op.operands(ir);
            let is_plain = op.regions(ir).is_empty()
                && op.results(ir).len() == 1
                && op.opaque_properties(ir).is_none();
            is_plain
                && !operands.is_empty()
                && operands == self.operands(body.arguments(ir)).as_slice()
                && yields(ir, op.next(ir), op.results(ir))
        })
    }
}

/// `{ arith.addf {attributes} }`, if the body is that short. Otherwise its region is empty, for [`Scalars`] to fill.
pub(super) struct Payload;

impl Payload {
    pub const STARTS: &[&str] = &[" ", "{", ""];

    pub fn parse(parser: &mut OpParser, takes: Takes) -> Result<Region> {
        let body = Region::new(parser.ir());
        if !parser.eat(Token::LBrace) {
            return Ok(body);
        }
        let written = parser.keyword_or_string()?;
        let (name, entries) =
            (Name::from_bytes(parser.ctx(), &written), dictionary(parser)?.to_vec());
        parser.expect(Token::RBrace)?;
        further_attributes(parser)?;
        body.add_block(parser.ir(), &[]);
        parser.when_made(move |op, ir| {
            let (ctx, location) = (ir.ctx(), op.location(ir));
            let block = add_body(op, ir, |_, _| Location::UNKNOWN);
            let Some(last) = block.arguments(ir).last() else {
                return Err(op.error(ir, "needs operands"));
            };
            let mut state = OpState::new(ctx.op_kind(name.as_str(ctx)), location);
            state.add_operands(&takes.operands(block.arguments(ir))).add_results(&[last.ty(ir)]);
            entries
                .iter()
                .for_each(|(name, value)| _ = state.set_attr(ctx, name.as_str(ctx), *value));
            let builder = &mut Builder::at_end(ir, block);
            let element = builder.set_location(location).create(state).results(builder)[0];
            Yield::build(builder, &[element]);
            Ok(())
        });
        Ok(body)
    }

    pub fn print(printer: &mut OpPrinter, body: Region, takes: Takes) {
        let ir = printer.ir();
        let Some(op) = takes.payload(ir, body) else { return };
        printer.text(" { ");
        printer.keyword_or_string(op.name(ir).as_bytes());
        let is_shown = |(_, value): &(Name, Attribute)| {
            FastMath::view(ir.ctx(), *value) != Some(FastMath::NONE)
        };
        print_entries(
            printer,
            " ",
            op.inherent_attrs(ir).filter(is_shown).chain(op.discardable_attrs(ir).iter().copied()),
        );
        printer.text(" }");
    }
}

/// `(%in: f32, %init: f32) {…}` on a line of its own, unless [`Payload`] has given the body.
pub(super) struct Scalars;

impl Scalars {
    pub const STARTS: &[&str] = &[" ", "(", ""];

    pub fn parse(parser: &mut OpParser, body: Region, _: Takes) -> Result {
        if body.is_empty(parser.ir()) {
            let mut scalars = Vec::new();
            parser.delimited(Token::LParen, Token::RParen, |parser| {
                parser.typed_argument(true).map(|one| scalars.push(one))
            })?;
            let read = parser.region(&scalars)?;
            body.take_blocks(parser.ir(), read);
        }
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter, body: Region, takes: Takes) {
        let ir = printer.ir();
        if takes.payload(ir, body).is_none() {
            printer.indented(|printer| {
                printer.newline();
                printer.text("(");
                printer.comma_separated(body.arguments(ir), |printer, &scalar| {
                    printer.typed_argument(scalar, Attribute::EMPTY_DICTIONARY)
                });
                printer.text(") ");
                printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
            });
        }
    }
}
