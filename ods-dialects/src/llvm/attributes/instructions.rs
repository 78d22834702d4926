//! The enums and flags of instructions.

use ods_runtime::prelude::*;

/// What an op on floats may assume, or do inexactly.
#[derive(Enum, Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, nnan = 1, ninf = 2, nsz = 4, arcp = 8, contract = 16, afn = 32, reassoc = 64,
    fast = nnan | ninf | nsz | arcp | contract | afn | reassoc), separator = ", ", primary_groups)]
#[attr(name = "llvm.fastmath", format = "`<` $value `>`")]
pub struct FastmathFlags(u32);

/// Which kinds of overflow give poison: signed (`nsw`), and unsigned (`nuw`).
#[derive(Enum, Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, nsw = 1, nuw = 2), separator = ", ", primary_groups)]
#[attr(name = "llvm.overflow", format = "`<` $value `>`")]
pub struct IntegerOverflowFlags(u32);

/// What the computation of an address promises: to stay in its object, and not to wrap.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(flags(none = 0, inbounds_flag = 1, nusw = 2, nuw = 4, inbounds = inbounds_flag | nusw), primary_groups)]
pub struct GepNoWrapFlags(u32);

/// How two integers or pointers are compared.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum ICmpPredicate {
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

/// How two floats are compared. They are ordered if neither is a NaN.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum FCmpPredicate {
    /// Never.
    #[case("_false")]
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
    /// Ordered.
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
    /// Unordered.
    Uno,
    /// Always.
    #[case("_true")]
    True,
}

/// How an access is ordered against those of other threads.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum AtomicOrdering {
    /// It is a plain access.
    #[default]
    NotAtomic,
    /// It is not torn.
    Unordered,
    /// All threads agree on the order of the accesses to its address.
    Monotonic,
    /// Later accesses stay after it.
    Acquire = 4,
    /// Earlier accesses stay before it.
    Release,
    /// Both of those.
    AcqRel,
    /// Both, and all threads agree on the order of all such accesses.
    SeqCst,
}

/// What an atomic update stores, from the old value and its operand.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum AtomicBinOp {
    /// The operand.
    Xchg,
    /// Their sum.
    Add,
    /// Their difference.
    Sub,
    /// The bits that both have.
    #[case("_and")]
    And,
    /// The bits that either lacks.
    Nand,
    /// The bits that either has.
    #[case("_or")]
    Or,
    /// The bits in which they differ.
    #[case("_xor")]
    Xor,
    /// The greater, as signed.
    Max,
    /// The lesser, as signed.
    Min,
    /// The greater, as unsigned.
    #[case("umax")]
    UMax,
    /// The lesser, as unsigned.
    #[case("umin")]
    UMin,
    /// The sum of floats.
    #[case("fadd")]
    FAdd,
    /// The difference of floats.
    #[case("fsub")]
    FSub,
    /// The greater float. A NaN loses.
    #[case("fmax")]
    FMax,
    /// The lesser float. A NaN loses.
    #[case("fmin")]
    FMin,
    /// One more, or zero once the operand is reached.
    #[case("uinc_wrap")]
    UIncWrap,
    /// One less, or the operand in place of zero and of what is above the operand.
    #[case("udec_wrap")]
    UDecWrap,
    /// Their difference, or the old value if that is below zero.
    #[case("usub_cond")]
    USubCond,
    /// Their difference, or zero if that is below zero.
    #[case("usub_sat")]
    USubSat,
    /// The greater float. A NaN wins.
    #[case("fmaximum")]
    FMaximum,
    /// The lesser float. A NaN wins.
    #[case("fminimum")]
    FMinimum,
}

/// Whether a call reuses its caller's frame.
#[derive(Enum, Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[attr(name = "llvm.tailcallkind", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum TailCallKind {
    /// Nothing is said.
    #[default]
    None,
    /// It may.
    Tail,
    /// It must.
    #[case("musttail")]
    MustTail,
    /// It must not.
    #[case("notail")]
    NoTail,
}

/// The syntax of inline assembly for x86.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum AsmDialect {
    /// That of AT&T.
    Att,
    /// That of Intel.
    Intel,
}

/// Which float an inexact result becomes.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[non_exhaustive]
pub enum RoundingMode {
    /// The next toward zero.
    #[case("towardzero")]
    TowardZero,
    /// The nearest, and from halfway the even one.
    #[case("tonearest")]
    NearestTiesToEven,
    /// The next above.
    #[case("upward")]
    TowardPositive,
    /// The next below.
    #[case("downward")]
    TowardNegative,
    /// The nearest, and from halfway that further from zero.
    #[case("tonearestaway")]
    NearestTiesToAway,
    /// Whichever the processor is set to.
    Dynamic = 7,
}

/// How closely the exceptions of an op on floats are kept.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum FpExceptionBehavior {
    /// They may come and go.
    Ignore,
    /// They may go, but none is added.
    #[case("maytrap")]
    MayTrap,
    /// They stay as they are.
    Strict,
}
