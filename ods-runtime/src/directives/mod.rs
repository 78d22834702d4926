//! Syntax that dialects share: custom directives, and the whole syntax of a function.

mod function;

pub use function::FunctionSyntax;
