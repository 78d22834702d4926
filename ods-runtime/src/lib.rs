//! Declare MLIR dialects in Rust: the IR, its text, its verifier and its passes.

mod context;
mod diagnostic;
mod dialect;
mod interface;
mod syntax;

pub use context::Context;
pub use diagnostic::{Diagnostic, Error, HandlerId, Result, Severity, Source};
pub use dialect::{Dialect, DialectDef};
pub use syntax::Syntax;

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
