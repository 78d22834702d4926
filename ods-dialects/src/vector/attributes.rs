//! The enums of `vector`.

use ods_runtime::prelude::*;

/// How a reduction or a contraction combines two elements.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(rename_all = "lowercase")]
#[attr(name = "vector.kind", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum CombiningKind {
    /// The sum of integers or floats.
    Add,
    /// The product of integers or floats.
    Mul,
    /// The lesser integer, as unsigned.
    MinUI,
    /// The lesser integer, as signed.
    MinSI,
    /// The lesser float that is no NaN.
    MinNumF,
    /// The greater integer, as unsigned.
    MaxUI,
    /// The greater integer, as signed.
    MaxSI,
    /// The greater float that is no NaN.
    MaxNumF,
    /// The bitwise and.
    And,
    /// The bitwise or.
    Or,
    /// The bitwise exclusive or.
    Xor,
    /// The lesser float, or a NaN.
    MinimumF,
    /// The greater float, or a NaN.
    MaximumF,
}

impl CombiningKind {
    /// Whether it can combine two scalars of type `element`.
    pub fn applies_to(self, ctx: &Context, element: Type) -> bool {
        let is_integer = element == Type::INDEX || element.is_integer(ctx);
        match self {
            Self::Add | Self::Mul => is_integer || element.is_float(ctx),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => {
                element.is_float(ctx)
            }
            _ => is_integer,
        }
    }

    /// The name of the op that combines two scalars of type `element`, if there is one.
    pub(super) fn arith_op(self, ctx: &Context, element: Type) -> Option<&'static str> {
        let name = match self {
            Self::Add if element.is_float(ctx) => "arith.addf",
            Self::Mul if element.is_float(ctx) => "arith.mulf",
            Self::Add => "arith.addi",
            Self::Mul => "arith.muli",
            Self::MinUI => "arith.minui",
            Self::MinSI => "arith.minsi",
            Self::MinNumF => "arith.minnumf",
            Self::MaxUI => "arith.maxui",
            Self::MaxSI => "arith.maxsi",
            Self::MaxNumF => "arith.maxnumf",
            Self::And => "arith.andi",
            Self::Or => "arith.ori",
            Self::Xor => "arith.xori",
            Self::MinimumF => "arith.minimumf",
            Self::MaximumF => "arith.maximumf",
        };
        let is_signless = !element.is_integer(ctx) || element.is_signless_integer(ctx);
        (is_signless && self.applies_to(ctx, element)).then_some(name)
    }

    pub(super) fn check(self, op: OpId, ir: &Ir, element: Type) -> Result {
        let ctx = ir.ctx();
        ensure!(
            self.applies_to(ctx, element),
            op,
            ir,
            "cannot combine values of type '{}' with `{}`",
            element.display(ctx),
            self.spelling()
        );
        Ok(())
    }
}

/// What a contraction does along one of its loops.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "vector.iterator_type", format = "`<` $value `>`")]
pub enum IteratorType {
    /// Each step gives other elements of the result.
    Parallel,
    /// All steps are combined into the same elements.
    Reduction,
}

/// What `vector.print` writes after its value.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "vector.punctuation", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum Punctuation {
    /// Nothing.
    NoPunctuation,
    /// A line break.
    Newline,
    /// A comma.
    Comma,
    /// An opening parenthesis.
    Open,
    /// A closing parenthesis.
    Close,
}
