//! What programs and tests are made of. Each is a cargo feature.
//!
//! Start at `driver` for a program like `mlir-opt`, and at `testing` for random tests of a dialect.

#[cfg(feature = "driver")]
pub mod driver;
#[cfg(feature = "testing")]
pub mod testing;
