//! Declare MLIR dialects in Rust: the IR, its text, its verifier and its passes.

mod affine;
mod attributes;
mod context;
mod declared;
mod diagnostic;
mod dialect;
mod element;
mod interface;
pub mod limits;
mod location;
mod name;
mod number;
mod syntax;
mod text;
mod types;
mod uniquer;

pub use affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet};
pub use attributes::{
    AttrDef, AttrKind, Attribute, Blob, DenseArray, DenseElements, DialectAttr, Resource,
};
pub use context::Context;
pub use declared::DialectValue;
pub use diagnostic::{Diagnostic, Error, HandlerId, Result, Severity, Source};
pub use dialect::{Dialect, DialectDef};
pub use element::Element;
pub use location::{Location, LocationKind};
pub use name::Name;
pub use number::{Float, FloatFormat, Int, Rounding};
pub use syntax::Syntax;
pub use text::{Parser, Printer, Token};
pub use types::{DYNAMIC, DialectType, RecursiveBody, Signedness, Type, TypeDef, TypeKind};

// Stand-ins until the IR and the builtin dialect land.
#[doc(hidden)]
pub struct OpId;
#[doc(hidden)]
pub struct OpDef { name: &'static str }
#[doc(hidden)]
pub struct OpKind;
impl OpKind {
    fn new(_: &Context, _: Name, _: Option<&DialectDef>, _: Option<&OpDef>) -> Self { Self }
}
mod builtin {
    pub struct Builtin;
    impl crate::Dialect for Builtin {
        const NAME: &'static str = "builtin";
        const DEFINITION: &'static crate::DialectDef = &crate::DialectDef { name: "builtin", ops: &[], types: &[], attrs: &[], depends: &[], interfaces: &[], setup: None, allows_unknown_ops: false };
    }
}
