//! Patterns that make one cast of two.

use ods_runtime::prelude::*;
use ods_runtime::{FloatFormat, define_rules};

use super::width;
use crate::arith::formats::{holds_every_integer, holds_every_value};
use crate::arith::*;
use crate::integers::{SIGNED, UNSIGNED};

define_rules! {
    pub(in crate::arith) set CASTS;

    /// After an extension with zeros, the sign is zero.
    rule extend_unsigned: ExtSI { input: ExtUI { input } } => ExtUI { input };

    /// Each promise holds of the whole if it holds of both steps.
    rule truncate_twice: TruncI { input: TruncI { input, overflow: first }, overflow }
        => TruncI { input, overflow: first & overflow };
    rule cut_below_signed: TruncI { input: ExtSI { input }, output } if width(ir, input) > width(ir, output)
        => TruncI { input };
    rule cut_below_unsigned: TruncI { input: ExtUI { input }, output } if width(ir, input) > width(ir, output)
        => TruncI { input };
    rule cut_above_signed: TruncI { input: ExtSI { input }, output } if width(ir, input) < width(ir, output)
        => ExtSI { input };
    rule cut_above_unsigned: TruncI { input: ExtUI { input }, output } if width(ir, input) < width(ir, output)
        => ExtUI { input };
    /// The bits that are shifted in are just those that are cut off.
    rule cut_copied_sign: TruncI { input: ShRSI { lhs, rhs: rhs @ int(amount), is_exact }, output }
        if amount.to_u64()? == u64::from(width(ir, lhs)? - width(ir, output)?)
        => TruncI { input: ShRUI { lhs, rhs, is_exact } };

    rule index_of_signed: IndexCast { input: ExtSI { input } } => IndexCast { input };
    rule index_of_unsigned: IndexCastUI { input: ExtUI { input } } => IndexCastUI { input };
    rule bitcast_twice: Bitcast { input: Bitcast { input } } => Bitcast { input };

    rule round_narrow: TruncF { input: wide @ ExtF { input }, roundingmode, fastmath, output }
        if width(ir, input) > width(ir, output) && holds_every_value(format(ir, wide)?, format(ir, input)?)
        => TruncF { input, roundingmode, fastmath };
    /// Rounding twice can give another number than rounding once, so the first conversion must be exact.
    rule round_signed: TruncF { input: wide @ SIToFP { input }, roundingmode: None }
        if holds_every_integer(format(ir, wide)?, width(ir, input)?, SIGNED)
        => SIToFP { input };
    rule round_unsigned: TruncF { input: wide @ UIToFP { input }, roundingmode: None }
        if holds_every_integer(format(ir, wide)?, width(ir, input)?, UNSIGNED)
        => UIToFP { input };
}

fn format(ir: &Ir, value: Value) -> Option<FloatFormat> {
    value.ty(ir).element_type_or_self(ir.ctx()).as_float(ir.ctx())
}

/// An extension of another of its kind starts from the operand of that, and keeps its attributes.
pub(in crate::arith) fn merge_extensions(op: OpId, builder: &mut Builder) -> Option<()> {
    let inner = op.operands(builder)[0].defining_op(builder)?;
    let is_alike = std::ptr::eq(inner.kind(builder), op.kind(builder));
    let origin = is_alike.then(|| inner.operands(builder)[0])?;
    op.set_operand(builder, 0, origin);
    Some(())
}
