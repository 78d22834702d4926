//! A loop. All that passes know of it is in its declaration.

use ods_dialects::{arith, scf};
use ods_runtime::build;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Lowered, Lowering};

use crate::Number;

define_ops! {
    /// Runs its body a number of times. Each round starts with the numbers that the one before it ended with.
    pub op Repeat("fix.repeat"): SingleBlockImplicitTerminator<Next> + RecursiveMemoryEffects {
        attributes(times: I64Attr);
        operands(inits: Variadic<Number>);
        results(results: Variadic<Number>);
        regions(body(carried: Variadic<Number>): SizedRegion<1>);
        flow(inits -> carried, inits -> results, body -> carried, body -> results);
        format = "$times ` ` `(` each($carried `=` $inits) `)` arrow-type($results) $body attr-dict";
    }

    /// Ends a round of a `fix.repeat`.
    pub op Next("fix.next"): Pure + Terminator + HasParent<Repeat> {
        operands(values: Variadic<Number>);
        format = "attr-dict ($values^ `:` type($values))?";
    }
}

/// Makes an `scf.for` that takes over the body, whose ops are lowered afterwards.
pub(crate) fn lower_repeat(
    op: RepeatHandle,
    b: &mut Builder,
    lowering: &Lowering,
) -> Option<Lowered> {
    let body = op.body(b).entry(b)?;
    let [from, to, step] = [0, op.times(b), 1].map(|n| arith::Constant::integer(b, Type::I64, n));
    let types = b.types_of(op.inits(b));
    let new = build!(b, scf::For(from, to, step, op.inits(b), &types));
    let (region, location) = (new.region(b), op.location(b));
    body.move_to(b, region, None);
    body.insert_argument(b, 0, Type::I64, location);
    lowering.retype_arguments(b, body);
    Some(Lowered::by(new))
}

pub(crate) fn lower_next(op: NextHandle, b: &mut Builder, _: &Lowering) -> Option<Lowered> {
    Some(Lowered::by(build!(b, scf::Yield(op.values(b)))))
}
