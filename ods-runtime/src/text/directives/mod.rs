//! Syntax that dialects share: custom directives, and the whole syntax of a function.

mod assignments;
mod function;
mod indices;

pub use function::FunctionSyntax;
pub use indices::DynamicIndexList;
