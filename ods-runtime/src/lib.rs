//! Declare MLIR dialects in Rust: the IR, its text, its verifier and its passes.
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "calc", ops(Neg))]
//! pub struct Calc;
//!
//! /// Negates a float.
//! #[derive(Op)]
//! #[op(name = "calc.neg", traits(Pure, SameOperandsAndResultType))]
//! #[op(format = "$input attr-dict `:` type($output)")]
//! pub struct Neg {
//!     #[operand(AnyFloat)]
//!     pub input: Value,
//!     #[result(AnyFloat)]
//!     pub output: Value,
//! }
//!
//! let mut ctx = Context::new();
//! ctx.register::<Calc>();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse(r#"%y = "calc.neg"(%y) : (f32) -> f32"#)?;
//! assert_eq!(module.print(&ir), "module {\n  %0 = calc.neg %0 : f32\n}\n");
//! # Ok::<(), Error>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Declare ops and dialects | [`derive@Op`], [`define_ops!`], [`derive@Dialect`] |
//! | Declare types, attributes and enums | [`derive@Type`], [`derive@Attr`], [`derive@Enum`] |
//! | Say what an op takes and does | [`constraint`], [`define_constraints!`], [`traits`], [`interfaces`] |
//! | Write syntax by hand | [`OpParser`], [`OpPrinter`], [`Parameter`], [`directives`] |
//! | Read, build and edit IR | [`Context`], [`Ir`], [`OpId`], [`Builder`], [`build!`] |
//! | Learn facts about it | [`analysis`], [`SideTable`] |
//! | Transform it | [`define_rules!`], [`rewrite`], [`pass`], [`inline`] |

// Lets the builtin dialect use the macros as any other does.
extern crate self as ods_runtime;

// The layers, from the bottom. `docs/architecture.md` describes them, and `tests/layers.rs` holds them apart.
mod support;

mod values;

mod ir;

mod define;

pub mod analysis;

mod verify;

mod text;

#[cfg(feature = "bytecode")]
pub mod bytecode;

mod transform;

mod tools;

mod macro_support;

#[doc(hidden)]
pub mod __private {
    pub use crate::macro_support::*;
}

pub mod builtin;
pub mod prelude;

#[doc(inline)]
pub use define::{constraint, interfaces, traits};
#[doc(inline)]
pub use support::limits;
#[doc(inline)]
pub use text::directives;
#[cfg(feature = "driver")]
#[doc(inline)]
pub use tools::driver;
#[cfg(feature = "testing")]
#[doc(inline)]
pub use tools::testing;
#[doc(inline)]
pub use transform::{inline, pass, rewrite};

pub use analysis::dominance::Dominators;
pub use define::dialect::{Dialect, DialectDef};
pub use define::enums::Enum;
pub use define::op::{Op, OpDef, OpHandle, OpKind, OpList};
pub use define::parameter::{Parameter, Verbatim};
pub use define::symbols::{SymbolTables, Visibility};
pub use define::syntax_summary::Syntax;
pub use ir::action::{Action, ActionKind};
pub use ir::lists::Lists;
pub use ir::{
    Block, Builder, Change, InsertPoint, Ir, Mapping, OpId, OpState, Region, SideTable, TableKey,
    Use, Value, ValueOwner, Walk,
};
pub use ods_macros::*;
pub use text::ops::{Argument, Namer, OpParser, OpPrinter, Operand, PrintOptions, RegionStyle};
pub use text::{Parser, Printer, Token};
pub use values::affine::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet,
};
pub use values::attributes::{
    ArrayElement, AttrDef, AttrKind, Attribute, Blob, DenseArray, DenseElements, DialectAttr,
    Resource,
};
pub use values::context::Context;
pub use values::diagnostic::{Diagnostic, Error, HandlerId, Result, Severity, Source};
pub use values::element::Element;
pub use values::location::{Location, LocationKind};
pub use values::name::Name;
pub use values::number::{Float, FloatFormat, Int, IntRange, Rounding};
pub use values::replace::Replacements;
pub use values::types::{
    DYNAMIC, DialectType, RecursiveBody, Signedness, Strides, Type, TypeDef, TypeKind,
};

/// Returns an error at an op unless a condition holds: `ensure!(rank > 0, op, ir, "needs a rank")`.
///
/// The message takes format arguments, and follows the words `'its.name' op`.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $op:expr, $ir:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => {
                return ::core::result::Result::Err(
                    $crate::__private::op_error(&$op, $ir, ::core::format_args!($($message)+))
                )
            }
        }
    };
}
