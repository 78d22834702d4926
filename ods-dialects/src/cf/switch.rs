//! The cases of `cf.switch`.

use ods_runtime::prelude::*;

use super::SwitchHandle;
use crate::integers::SIGNED;

fn numbers(ctx: &Context, values: Option<Attribute>) -> impl Iterator<Item = Int> {
    values.and_then(|values| values.as_dense(ctx)).into_iter().flat_map(|values| values.ints())
}

/// `default: ^bb1(%a : i32), 4: ^bb2`, one to a line.
pub(super) struct SwitchCases;

/// What the directive gives, in the order of its arguments in the format.
type Cases = (
    Block,             // The default destination,
    Vec<Operand>,      // its operands,
    Vec<Type>,         // and their types.
    Option<Attribute>, // The value of each case,
    Vec<Block>,        // its destination,
    Vec<Vec<Operand>>, // its operands,
    Vec<Vec<Type>>,    // and their types.
);

impl SwitchCases {
    pub(super) fn parse(parser: &mut OpParser, flag: Type) -> Result<Cases> {
        parser.expect_keyword("default")?;
        let default = destination(parser)?;
        let (mut values, mut blocks, mut operands, mut types) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let ctx = parser.ctx();
        let width = flag
            .integer_width(ctx)
            .and(flag.constant_width(ctx))
            .ok_or_else(|| Error::message("a switch needs an integer"))?;
        while parser.eat(Token::Comma) {
            let value: i128 = parser.integer()?;
            values.push(Attribute::from_int(
                ctx,
                flag,
                Int::from_le_bytes(128, &value.to_le_bytes()).resize(width, SIGNED),
            ));
            let case = destination(parser)?;
            blocks.push(case.block);
            operands.push(case.operands);
            types.push(case.types);
        }
        let dense =
            || Attribute::dense(ctx, Type::vector(ctx, &[values.len() as i64], flag)?, &values);
        let values = (!values.is_empty()).then(dense).transpose()?;
        Ok((default.block, default.operands, default.types, values, blocks, operands, types))
    }

    #[expect(clippy::too_many_arguments, reason = "the format names them")]
    pub(super) fn print(
        printer: &mut OpPrinter,
        _: Type,
        default: Block,
        default_operands: &[Value],
        _: &[Type],
        values: Option<Attribute>,
        blocks: &[Block],
        operands: &[Vec<Value>],
        _: &[Vec<Type>],
    ) {
        printer.text("  default: ");
        printer.successor_with_operands(default, default_operands);
        for ((value, block), operands) in numbers(printer.ctx(), values).zip(blocks).zip(operands) {
            printer.text(",");
            printer.newline();
            printer.text("  ");
            printer.unsigned(value.to_u64().unwrap_or(u64::MAX));
            printer.text(": ");
            printer.successor_with_operands(*block, operands);
        }
        if values.is_some() {
            printer.newline();
        }
    }
}

/// Where a case goes, and what it passes.
struct Destination {
    block: Block,
    operands: Vec<Operand>,
    types: Vec<Type>,
}

/// Reads `: ^bb1(%a : i32)`.
fn destination(parser: &mut OpParser) -> Result<Destination> {
    parser.expect(Token::Colon)?;
    let (block, mut operands, mut types) = (parser.successor()?, Vec::new(), Vec::new());
    if parser.eat(Token::LParen) {
        operands = parser.operands()?;
        parser.expect(Token::Colon)?;
        types = parser.types()?;
        parser.expect(Token::RParen)?;
    }
    if operands.len() == types.len() {
        Ok(Destination { block, operands, types })
    } else {
        Err(parser.error("expected one type for each operand of the case"))
    }
}

/// The text gives the values as a vector, of numbers that fit 64 bits.
pub(super) fn can_print(op: SwitchHandle, ir: &Ir) -> bool {
    let (ctx, values) = (ir.ctx(), op.case_values(ir));
    let as_read =
        Type::vector(ctx, &[op.case_destinations(ir).len() as i64], op.flag(ir).ty(ir)).ok();
    values.is_none_or(|values| values.ty(ctx) == as_read)
        && numbers(ctx, values).all(|value| value.to_u64().is_some())
}

pub(super) fn verify(op: SwitchHandle, ir: &Ir) -> Result {
    let (ctx, flag, cases) = (ir.ctx(), op.flag(ir).ty(ir), op.case_destinations(ir).len());
    let ty = op.case_values(ir).and_then(|values| values.ty(ctx));
    ensure!(
        ty.is_none_or(|ty| ty.element_type(ctx) == Some(flag)),
        op,
        ir,
        "must have case values of its flag's type, '{}'",
        flag.display(ctx)
    );
    let values = ty.and_then(|ty| ty.element_count(ctx)).unwrap_or(0);
    ensure!(values == cases as u64, op, ir, "has {values} case values for {cases} destinations");
    let lists = op.case_operands(ir).count();
    ensure!(lists == cases, op, ir, "has {lists} lists of case operands for {cases} destinations");
    Ok(())
}

impl BranchOpInterface for SwitchHandle {
    fn successor_operands(&self, ir: &Ir, successor: usize) -> SuccessorOperands {
        let Some(case) = successor.checked_sub(1) else {
            return self.operand_group_range(ir, 1).into();
        };
        let all = self.operand_group_range(ir, 2);
        // Adding up the lengths is linear in the cases, so skip it if no case passes anything, as in most large
        // switches.
        let mut lengths = self.case_operands(ir).map(<[Value]>::len).take(if all.is_empty() {
            0
        } else {
            successor
        });
        let start = all.start + lengths.by_ref().take(case).sum::<usize>();
        (start..start + lengths.next().unwrap_or(0)).into()
    }

    fn all_successor_operands(&self, ir: &Ir, _: usize) -> Vec<SuccessorOperands> {
        let (default, mut end) =
            (self.operand_group_range(ir, 1), self.operand_group_range(ir, 2).start);
        let cases = self.case_operands(ir).map(|list| {
            end += list.len();
            end - list.len()..end
        });
        std::iter::once(default).chain(cases).map(Into::into).collect()
    }

    fn taken_successor(&self, ir: &Ir) -> Option<usize> {
        if self.case_destinations(ir).is_empty() {
            return Some(0);
        }
        let flag = self.flag(ir).constant(ir)?.as_int(ir.ctx())?;
        Some(
            numbers(ir.ctx(), self.case_values(ir))
                .position(|value| value == *flag)
                .map_or(0, |case| case + 1),
        )
    }
}
