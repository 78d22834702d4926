//! The `fix` dialect: fixed-point numbers. `docs/tutorial.md` walks through it.

mod fold;
mod inline;
pub mod lower;
pub mod range;
pub mod repeat;
pub mod to_llvm;

use ods_dialects::{arith, func, scf};
use ods_runtime::prelude::*;

/// Fixed-point arithmetic.
#[derive(Debug, Dialect)]
#[dialect(name = "fix", types(Number), ops(Constant, Add, Mul, Cast, Call, Print))]
#[dialect(types(range::Range), ops(range::Between, range::Clamp))]
#[dialect(ops(repeat::Repeat, repeat::Next))]
#[dialect(interfaces(Inliner, MaterializeConstant))]
#[dialect(depends(arith::ArithDialect, func::FuncDialect, scf::ScfDialect))]
pub struct Fix;

/// A signed number of 64 bits, of which some stand behind the point: `!fix.num<8>`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "fix.num", format = "`<` $fraction `>`", verify = Self::check)]
pub struct Number {
    /// How many bits stand behind the point.
    pub fraction: u32,
}

impl Number {
    fn check(&self, _: &Context) -> Result {
        if self.fraction < 32 {
            Ok(())
        } else {
            Err(Error::message("at most 31 bits can stand behind the point"))
        }
    }
}

/// How many bits of `ty` stand behind the point.
fn fraction(ctx: &Context, ty: Type) -> u32 {
    ty.get::<Number>(ctx).map_or(0, |number| number.fraction)
}

define_ops! {
    class Binary: Pure + Commutative + SameOperandsAndResultType {
        operands(lhs: Number, rhs: Number);
        results(result: Number);
        format = "$lhs `,` $rhs attr-dict `:` type($result)";
    }

    /// A constant, as a count of the smallest steps of its type.
    pub op Constant("fix.constant"): Pure + ConstantLike {
        attributes(steps: I64Attr);
        results(result: Number);
        format = "$steps attr-dict `:` type($result)";
        fold = |op, ir| op.attr(ir, "steps");
    }

    /// Adds, wrapping around.
    pub op Add("fix.add"): Binary { fold = fold::add; }
    /// Multiplies, rounding down.
    pub op Mul("fix.mul"): Binary { fold = fold::mul; }

    /// Changes how many bits stand behind the point, rounding down.
    pub op Cast("fix.cast"): Pure {
        operands(input: Number);
        results(output: Number);
        format = "$input attr-dict `:` type($input) `to` type($output)";
        fold = fold::cast;
    }

    /// Calls a function, casting its arguments and results as needed.
    pub op Call("fix.call") {
        attributes(callee: SymbolRefAttr);
        operands(inputs: Variadic<Number>);
        results(outputs: Variadic<Number>);
        interfaces(CallOpInterface, SymbolUserOpInterface);
        format = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
    }

    /// Prints numbers, each on a line of its own.
    pub op Print("fix.print") {
        operands(values: Variadic<Number>);
        format = "`(` ($values^ `:` type($values))? `)` attr-dict";
    }
}
