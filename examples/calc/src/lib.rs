//! The `calc` dialect: a few ops, declared both ways.

use ods_runtime::prelude::*;

/// Arithmetic on floats.
#[derive(Dialect)]
#[dialect(name = "calc", ops(Add, Repeat, Sub, Mul, Trace))]
pub struct Calc;

/// Adds two floats.
#[derive(Op)]
#[op(name = "calc.add", traits(Pure, Commutative, SameOperandsAndResultType))]
#[op(format = "$lhs `,` $rhs attr-dict `:` type($sum)")]
pub struct Add {
    /// A summand.
    #[operand(AnyFloat)]
    pub lhs: Value,
    /// A summand.
    #[operand(AnyFloat)]
    pub rhs: Value,
    /// The sum.
    #[result(AnyFloat)]
    pub sum: Value,
}

/// Runs its body a number of times.
#[derive(Op)]
#[op(name = "calc.repeat", traits(NoTerminator))]
#[op(
    format = "$times (`by` $step^)? (`(` $inputs^ `:` type($inputs) `)`)? attr-dict-with-keyword $body"
)]
pub struct Repeat {
    /// How often the body runs.
    #[operand(Index)]
    pub times: Value,
    /// What the body works on.
    #[operand]
    pub inputs: Vec<Value>,
    /// How far each round counts.
    #[attr(I64Attr)]
    pub step: Option<i64>,
    /// What is repeated.
    #[region]
    pub body: Region,
}

// The same model, for families of ops: a class plays the part of a TableGen class.
define_ops! {
    class Binary<T>: Pure + SameOperandsAndResultType {
        operands(lhs: T, rhs: T);
        results(result: T);
        format = "$lhs `,` $rhs attr-dict `:` type($result)";
    }

    /// Subtracts `rhs` from `lhs`.
    pub op Sub("calc.sub"): Binary<AnyFloat>;
    /// Multiplies two floats.
    pub op Mul("calc.mul"): Binary<AnyFloat> + Commutative;

    /// Shows values while the program runs.
    pub op Trace("calc.trace") {
        operands(values: Variadic<AnyType>);
        attributes(label: Optional<StrAttr>, flush: UnitAttr);
        format = "(`as` $label^)? `(` ($values^ `:` type($values))? `)` (`flush` $flush^)? attr-dict";
    }
}

#[test]
fn every_op_reads_back() {
    ods_runtime::testing::round_trip_strict::<Calc>();
}
