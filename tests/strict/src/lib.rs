//! One of every declaration, where the runtime has another name and the standard prelude means something else.

#![deny(unused_imports)]

pub mod classes;
pub mod rules;
pub mod with_prelude;

use renamed::constraint::{
    AnyRegion, AnySuccessor, AnyType, DenseI64ArrayAttr, I32, I64Attr, Index, StrAttr, UnitAttr,
};
use renamed::directives::DynamicIndexList;
use renamed::inline::Inliner;
use renamed::traits::{Pure, Terminator};
use renamed::{Attr, Dialect, Enum, Ir, Op, OpId, Region, Type, Value, define_ops};

macro_rules! shadows {
    ($($name:ident)*) => {$(
        /// Not the standard one.
        #[derive(Debug)]
        pub struct $name;
    )*};
}
shadows!(Result Option Vec Box String Ok Err Some None From Into Default Iterator Deref Sized);

/// The dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "s", crate = renamed, ops(Whole, Branch, classes::Shrink), types(Cell), attrs(Mode, Range), interfaces(Inliner))]
pub struct Strict;

impl Inliner for Strict {}

/// A type.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "s.cell", crate = renamed, format = "`<` $of (`,` $size^)? `>`")]
pub struct Cell {
    /// What it holds.
    pub of: Type,
    /// How many.
    pub size: std::option::Option<u32>,
}

/// An attribute.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "s.range", crate = renamed, format = "`<` struct(params) `>`")]
pub struct Range {
    /// The end.
    #[param(default = 1)]
    pub end: i64,
}

/// An enum.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(crate = renamed)]
#[attr(name = "s.mode", crate = renamed, format = "`<` $value `>`")]
pub enum Mode {
    /// The first.
    Slow,
    /// The second.
    Fast,
}

/// Flags.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(crate = renamed, flags(none = 0, read = 1, write = 2))]
pub struct Access(u32);

/// An op from a struct.
#[derive(Debug, Op)]
#[op(name = "s.whole", crate = renamed, traits(Pure), verify = verify, infer = infer, result_names = "whole")]
#[op(
    format = "`(` $maybe `)` $mode `,` $access `[` $lists `]` oilist(`label` $label | `quick` $quick) \
        attr-dict-with-keyword $body"
)]
#[op(fold = WholeHandle::maybe)]
pub struct Whole {
    /// An operand.
    #[operand(I32)]
    pub maybe: std::option::Option<Value>,
    /// Operands.
    #[operand(I32)]
    pub lists: std::vec::Vec<std::vec::Vec<Value>>,
    /// An enum attribute.
    #[attr(Mode)]
    pub mode: Mode,
    /// Flags.
    #[attr(Access)]
    pub access: Access,
    /// An optional attribute.
    #[attr(StrAttr)]
    pub label: std::option::Option<std::string::String>,
    /// A unit attribute.
    #[attr(UnitAttr)]
    pub quick: bool,
    /// A region.
    #[region]
    pub body: Region,
    /// A result.
    #[result]
    pub result: Value,
}

fn verify(op: OpId, ir: &Ir<'_>) -> renamed::Result {
    renamed::ensure!(op.operands(ir).len() < 100, op, ir, "has too many operands");
    renamed::Result::Ok(())
}

fn infer(op: WholeHandle, ir: &Ir<'_>) -> renamed::Result<std::vec::Vec<Type>> {
    verify(*op, ir).map(|()| vec![Type::I32])
}

define_ops! {
    /// An op from a family.
    #[derive(Debug)]
    pub op Branch("s.branch"): Terminator {
        crate = renamed;
        operands(dynamic: Variadic<Index>, value: AnyType);
        attributes(fixed: DenseI64ArrayAttr, step: I64Attr = 1, range: Optional<Range>);
        regions(arms: Variadic<AnyRegion>);
        successors(next, others: Variadic<AnySuccessor>);
        format = "$value `to` $next `[` $others `]` custom<DynamicIndexList>($dynamic, $fixed) `(` $arms `)` \
            attr-dict `:` type($value)";
        verify = |op, ir| {
            let dynamic = op.fixed(ir).iter().filter(|size| **size == renamed::DYNAMIC).count();
            renamed::ensure!(dynamic == op.dynamic(ir).len(), op, ir, "needs a value for each dynamic size");
            renamed::Result::Ok(())
        };
    }
}

#[test]
fn every_op_reads_back() {
    renamed::testing::round_trip_strict::<Strict>();
}
