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
//! | Say what an op takes and does | [`constraint`], [`traits`], [`interfaces`] |
//! | Write syntax by hand | [`OpParser`], [`OpPrinter`], [`Parameter`], [`directives`] |
//! | Read, build and edit IR | [`Context`], [`Ir`], [`OpId`], [`Builder`] |
//! | Transform it | [`rewrite`], [`pass`], [`inline`] |

// Lets the builtin dialect use the macros as any other does.
extern crate self as ods_runtime;

mod access;
mod action;
mod affine;
mod attributes;
pub mod builtin;
pub mod constraint;
mod context;
mod declared;
mod diagnostic;
mod dialect;
pub mod directives;
mod dominance;
#[cfg(feature = "driver")]
pub mod driver;
mod element;
mod enums;
pub mod inline;
mod interface;
pub mod interfaces;
mod ir;
pub mod limits;
mod lint;
mod location;
mod memo;
mod name;
mod number;
mod op;
mod op_text;
mod parallel;
mod parameter;
pub mod pass;
pub mod prelude;
pub mod rewrite;
mod symbols;
mod syntax;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
pub mod traits;
mod types;
mod uniquer;
mod verify;
mod wording;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use access::Lists;
pub use action::{Action, ActionKind};
pub use affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet};
pub use attributes::{
    ArrayElement, AttrDef, AttrKind, Attribute, Blob, DenseArray, DenseElements, DialectAttr,
    Resource,
};
pub use context::Context;
pub use diagnostic::{Diagnostic, Error, HandlerId, Result, Severity, Source};
pub use dialect::{Dialect, DialectDef};
pub use dominance::Dominators;
pub use element::Element;
pub use enums::Enum;
pub use ir::{
    Block, Builder, Change, InsertPoint, Ir, Mapping, OpId, OpState, Region, Use, Value,
    ValueOwner, Walk,
};
pub use location::{Location, LocationKind};
pub use name::Name;
pub use number::{Float, FloatFormat, Int, Rounding};
pub use ods_macros::*;
pub use op::{Op, OpDef, OpHandle, OpKind, OpList};
pub use op_text::{Argument, Namer, OpParser, OpPrinter, Operand, PrintOptions, RegionStyle};
pub use parameter::{Parameter, Verbatim};
pub use symbols::{SymbolTables, Visibility};
pub use syntax::Syntax;
pub use text::{Parser, Printer, Token};
pub use types::{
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
            false => return ::core::result::Result::Err($crate::__private::op_error(&$op, $ir, ::core::format_args!($($message)+))),
        }
    };
}

/// Calls a macro with one to sixteen type names.
macro_rules! for_each_tuple {
    ($implement:ident) => { $crate::for_each_tuple!($implement: T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16); };
    ($implement:ident:) => {};
    ($implement:ident: $first:ident $($rest:ident)*) => {
        $implement!($first $($rest)*);
        $crate::for_each_tuple!($implement: $($rest)*);
    };
}
pub(crate) use for_each_tuple;
