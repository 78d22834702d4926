//! The cases of `cf.switch`.

use ods_runtime::prelude::*;

use super::SwitchHandle;
use crate::integers::SIGNED;

pub(super) fn numbers(ctx: &Context, values: Option<Attribute>) -> impl Iterator<Item = Int> {
    values.and_then(|values| values.as_dense(ctx)).into_iter().flat_map(|values| values.ints())
}

/// The number of a case, which is cut to the width of the flag, and printed without a sign.
pub(super) struct CaseValue;

impl CaseValue {
    pub(super) fn parse(parser: &mut OpParser, flag: Type) -> Result<Attribute> {
        let (ctx, value) = (parser.ctx(), parser.integer::<i128>()?);
        let width = flag
            .integer_width(ctx)
            .and(flag.constant_width(ctx))
            .ok_or_else(|| Error::message("a switch needs an integer"))?;
        Ok(Attribute::from_int(
            ctx,
            flag,
            Int::from_le_bytes(128, &value.to_le_bytes()).resize(width, SIGNED),
        ))
    }

    pub(super) fn print(printer: &mut OpPrinter, _: Type, value: Attribute) {
        let value = value.as_int(printer.ctx()).and_then(Int::to_u64);
        printer.unsigned(value.unwrap_or(u64::MAX));
    }
}

/// The text has numbers that fit 64 bits.
pub(super) fn can_print(op: SwitchHandle, ir: &Ir) -> bool {
    numbers(ir.ctx(), op.case_values(ir)).all(|value| value.to_u64().is_some())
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
        self.successor_for(ir, self.flag(ir).constant(ir)?.as_int(ir.ctx())?)
    }
}

impl SwitchHandle {
    /// The number of the successor that is taken if the flag is `flag`, unless the cases cannot be read.
    pub(super) fn successor_for(self, ir: &Ir, flag: &Int) -> Option<usize> {
        let Some(values) = self.case_values(ir) else { return Some(0) };
        let case = values.as_dense(ir.ctx())?.ints().position(|value| value == *flag);
        Some(case.map_or(0, |case| case + 1))
    }
}
