//! The `llvm` dialect.

mod attributes;
mod intrinsics;
mod types;

mod ops;
