//! The enums of `linalg`.

use ods_runtime::prelude::*;

/// What a loop of a structured op does.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.iterator_type", format = "`<` $value `>`")]
pub enum IteratorType {
    /// Each of its rounds has its own elements of the outputs.
    Parallel,
    /// Its rounds all add to the same elements.
    Reduction,
}

/// How a scalar is converted to the type of the output.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.type_fn", format = "`<` $value `>`")]
pub enum TypeFn {
    /// Integers are read as signed.
    CastSigned,
    /// Integers are read as unsigned.
    CastUnsigned,
}

/// A function of one float.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.unary_fn", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum UnaryFn {
    /// e to the power of it.
    Exp,
    /// Its natural logarithm.
    Log,
    /// Its magnitude.
    Abs,
    /// It, rounded up.
    Ceil,
    /// It, rounded down.
    Floor,
    /// It with the other sign.
    #[case("negf")]
    NegF,
    /// One over it.
    Reciprocal,
    /// It, rounded to the nearest, and away from zero from halfway.
    Round,
    /// Its square root.
    Sqrt,
    /// One over its square root.
    Rsqrt,
    /// It times itself.
    Square,
    /// Its hyperbolic tangent.
    Tanh,
    /// Its error function.
    Erf,
}

/// A function of two scalars of one type.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.binary_fn", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum BinaryFn {
    /// The sum; of single bits, their `or`.
    Add,
    /// The first less the second.
    Sub,
    /// The product; of single bits, their `and`.
    Mul,
    /// The quotient, with integers read as signed.
    Div,
    /// The quotient of unsigned integers.
    DivUnsigned,
    /// The greater, with integers read as signed. A NaN wins.
    MaxSigned,
    /// The lesser, with integers read as signed. A NaN wins.
    MinSigned,
    /// The greater of unsigned integers.
    MaxUnsigned,
    /// The lesser of unsigned integers.
    MinUnsigned,
    /// The first float to the power of the second.
    #[case("powf")]
    PowF,
}

/// A function of three scalars.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.ternary_fn", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum TernaryFn {
    /// The second if the first is true, and else the third.
    Select,
}

/// Any [`UnaryFn`], [`BinaryFn`] or [`TernaryFn`]. They are numbered in that order.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.elementwise_kind", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum ElementwiseKind {
    /// [`UnaryFn::Exp`]
    Exp,
    /// [`UnaryFn::Log`]
    Log,
    /// [`UnaryFn::Abs`]
    Abs,
    /// [`UnaryFn::Ceil`]
    Ceil,
    /// [`UnaryFn::Floor`]
    Floor,
    /// [`UnaryFn::NegF`]
    #[case("negf")]
    NegF,
    /// [`UnaryFn::Reciprocal`]
    Reciprocal,
    /// [`UnaryFn::Round`]
    Round,
    /// [`UnaryFn::Sqrt`]
    Sqrt,
    /// [`UnaryFn::Rsqrt`]
    Rsqrt,
    /// [`UnaryFn::Square`]
    Square,
    /// [`UnaryFn::Tanh`]
    Tanh,
    /// [`UnaryFn::Erf`]
    Erf,
    /// [`BinaryFn::Add`]
    Add,
    /// [`BinaryFn::Sub`]
    Sub,
    /// [`BinaryFn::Mul`]
    Mul,
    /// [`BinaryFn::Div`]
    Div,
    /// [`BinaryFn::DivUnsigned`]
    DivUnsigned,
    /// [`BinaryFn::MaxSigned`]
    MaxSigned,
    /// [`BinaryFn::MinSigned`]
    MinSigned,
    /// [`BinaryFn::MaxUnsigned`]
    MaxUnsigned,
    /// [`BinaryFn::MinUnsigned`]
    MinUnsigned,
    /// [`BinaryFn::PowF`]
    #[case("powf")]
    PowF,
    /// [`TernaryFn::Select`]
    Select,
}

/// The size of the tiles of a Winograd convolution, and that of its filter.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinogradSizes {
    /// Tiles of 2, and a filter of 3.
    #[case("F_2_3")]
    F2By3,
    /// Tiles of 4, and a filter of 3.
    #[case("F_4_3")]
    F4By3,
    /// Tiles of 2, and a filter of 5.
    #[case("F_2_5")]
    F2By5,
}
