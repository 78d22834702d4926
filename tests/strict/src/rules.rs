//! Rules with one of every pattern and right side.

use renamed::constraint::{AnyType, DenseI64ArrayAttr, I32, I64Attr, StrAttr};
use renamed::traits::{Commutative, Pure};
use renamed::{Dialect, define_ops, define_rules};

#[allow(unused_imports, reason = "they only hide the standard ones")]
use crate::{Err, None, Ok, Option, Result, Some, Vec};

/// The dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "r", crate = renamed, ops(Sum, Many))]
pub struct Ruled;

define_ops! {
    #![derive(Debug)]

    /// Adds.
    pub op Sum("r.sum"): Pure + Commutative + SameOperandsAndResultType {
        crate = renamed;
        operands(lhs, rhs);
        results(output);
        rules(ALL);
    }
    /// Has lists.
    pub op Many("r.many"): Pure {
        crate = renamed;
        operands(items: Variadic<AnyType>);
        attributes(step: I64Attr = 1, axes: Optional<DenseI64ArrayAttr>, label: Optional<StrAttr>);
        results(low, high);
    }
}

define_rules! {
    #![crate = renamed]

    /// All of them.
    pub set ALL;

    /// Numbers.
    pub rule numbers: Sum { lhs: one_use(Sum { lhs: x is I32, rhs: int(a @ 1..=9) }), rhs: int(0 | 1) }
        => Sum { lhs: x, rhs: int(a) };
    rule constants: Sum { either(lhs: splat(_), rhs: constant(c)) } => constant(c);
    rule floats: Sum { lhs: float(0.5), rhs: Many { items: parts(items) }.high } => Many { items }.low
        -> (renamed::Type::F32, renamed::Type::F32);
    rule lists: op @ Many { items: [first, rest @ ..], step: 2 | 3, axes: Some([1, _]), label: None }
        if op.low(ir).ty(ir).is::<I32>(ctx)
        => {
            let sum = Sum { lhs: first, rhs: first };
            Many { items: [sum, rest], axes: [0], label: "new" }
        };
    rule by_hand: Many { items: [x], step: attr(step), label: Some("old") } => {
        Many { step: attr(step) } -> (x.ty(ir), x.ty(ir));
        [x, with_builder(|b| ::core::option::Option::Some(Sum::build(b, x, x)))]
    };
}
