//! The `llvm` dialect.

mod attributes;
mod types;
