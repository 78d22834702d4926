//! A type that is lowered to two values, with its ops.

use ods_dialects::arith;
use ods_runtime::build;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Lowered, Lowering};

use crate::Number;

/// The numbers from a lower bound to an upper one: `!fix.range<8>`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fix.range", format = "`<` $fraction `>`", verify = Self::check)]
pub struct Range {
    /// How many bits of each bound stand behind the point.
    pub fraction: u32,
}

impl Range {
    fn check(&self, ctx: &Context) -> Result {
        Number { fraction: self.fraction }.check(ctx)
    }
}

/// The type of the bounds of `range`.
pub fn bound_type(ctx: &Context, range: Type) -> Option<Type> {
    Number { fraction: range.get::<Range>(ctx)?.fraction }.intern(ctx).ok()
}

define_ops! {
    /// Makes a range of its bounds.
    pub op Between("fix.between"): Pure + TypesMatchWith(range, low, bound_type) + TypesMatchWith(range, high, bound_type) {
        operands(low: Number, high: Number);
        results(range: Range);
        format = "$low `and` $high attr-dict `:` type($range)";
    }

    /// The number in a range that is nearest to another. If the range is empty, that is its upper bound.
    pub op Clamp("fix.clamp"):
        Pure + TypesMatchWith(range, input, bound_type) + TypesMatchWith(range, result, bound_type)
    {
        operands(input: Number, range: Range);
        results(result: Number);
        format = "$input `to` $range attr-dict `:` type($range)";
    }
}

pub(crate) fn lower_between(op: BetweenHandle, b: &mut Builder, _: &Lowering) -> Option<Lowered> {
    Some(vec![op.low(b), op.high(b)].into())
}

pub(crate) fn lower_clamp(
    op: ClampHandle,
    b: &mut Builder,
    lowering: &Lowering,
) -> Option<Lowered> {
    let [low, high] = lowering.parts(op.range(b))[..] else {
        return lowering.decline("its range was not split into two bounds");
    };
    let raised = arith::MaxSI::build(b, op.input(b), low);
    Some(Lowered::by(build!(b, arith::MinSI(raised, high))))
}
