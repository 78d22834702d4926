//! What programs and tests are made of. Each is a cargo feature.
//!
//! Start at `driver` for a program like `mlir-opt`, at `lsp` for its language server, and at `testing` for random tests of a dialect.

#[cfg(feature = "driver")]
pub mod driver;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(feature = "testing")]
pub mod testing;
