//! The front ends for Rust: `#[derive(Op)]`, `define_ops!` and `#[derive(Dialect)]`.
//!
//! None of them fails. Each gathers its errors and returns as much of the model as it could make out.

mod classes;
mod define_ops;
mod derive_op;
mod dialect;
mod draft;
mod entries;
mod inherited;
mod lower;
mod options;
mod slots;
pub(crate) mod tokens;
mod traits;

pub use define_ops::{Family, define_ops};
pub use derive_op::derive_op;
pub use dialect::derive_dialect;
pub(crate) use options::Case;
