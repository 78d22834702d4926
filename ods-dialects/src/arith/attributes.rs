//! The enums and flags of `arith`.

use ods_runtime::prelude::*;

/// Which liberties an optimiser may take with a float op.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(
    none = 0,
    reassoc = 1,
    nnan = 2,
    ninf = 4,
    nsz = 8,
    arcp = 16,
    contract = 32,
    afn = 64,
    fast = 127
))]
#[cases(separator = ",", primary_groups)]
#[attr(name = "arith.fastmath", format = "`<` $value `>`")]
pub struct FastMath(u32);

/// Promises that an integer op does not wrap, read as signed (`nsw`) or unsigned (`nuw`).
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, nsw = 1, nuw = 2), separator = ", ", primary_groups)]
#[attr(name = "arith.overflow", format = "`<` $value `>`")]
pub struct Overflow(u32);

/// How `arith.cmpi` compares.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum CmpIPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, as signed.
    Slt,
    /// Less or equal, as signed.
    Sle,
    /// Greater, as signed.
    Sgt,
    /// Greater or equal, as signed.
    Sge,
    /// Less, as unsigned.
    Ult,
    /// Less or equal, as unsigned.
    Ule,
    /// Greater, as unsigned.
    Ugt,
    /// Greater or equal, as unsigned.
    Uge,
}

/// How `arith.cmpf` compares. With a NaN, the ordered (`o`) comparisons are false and the unordered (`u`) true.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum CmpFPredicate {
    /// Never.
    False,
    /// Ordered and equal.
    Oeq,
    /// Ordered and greater.
    Ogt,
    /// Ordered, and greater or equal.
    Oge,
    /// Ordered and less.
    Olt,
    /// Ordered, and less or equal.
    Ole,
    /// Ordered and not equal.
    One,
    /// Neither is a NaN.
    Ord,
    /// Unordered or equal.
    Ueq,
    /// Unordered or greater.
    Ugt,
    /// Unordered, greater or equal.
    Uge,
    /// Unordered or less.
    Ult,
    /// Unordered, less or equal.
    Ule,
    /// Unordered or not equal.
    Une,
    /// Either is a NaN.
    Uno,
    /// Always.
    True,
}

/// Where a float goes that lies between two of a narrower type.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoundingMode {
    /// To the nearest; on a tie, to the even one.
    ToNearestEven,
    /// To the one below.
    Downward,
    /// To the one above.
    Upward,
    /// To the one nearer to zero.
    TowardZero,
    /// To the nearest; on a tie, away from zero.
    ToNearestAway,
}

/// How an atomic update combines the old value with its operand. The cases are named after ops of `arith`.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum AtomicRmwKind {
    /// The sum of floats.
    Addf,
    /// The sum of integers.
    Addi,
    /// The bitwise and.
    Andi,
    /// The operand alone.
    Assign,
    /// The greater float, or a NaN.
    Maximumf,
    /// The greater float that is no NaN.
    Maxnumf,
    /// The greater, as signed.
    Maxs,
    /// The greater, as unsigned.
    Maxu,
    /// The lesser float, or a NaN.
    Minimumf,
    /// The lesser float that is no NaN.
    Minnumf,
    /// The lesser, as signed.
    Mins,
    /// The lesser, as unsigned.
    Minu,
    /// The product of floats.
    Mulf,
    /// The product of integers.
    Muli,
    /// The bitwise or.
    Ori,
    /// The bitwise exclusive or.
    Xori,
}
