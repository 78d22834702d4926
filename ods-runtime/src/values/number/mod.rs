//! Exact integers and floats of any of MLIR's widths and formats.

mod decimal;
mod float;
mod format;
mod int;
mod range;

pub use float::{Float, Rounding};
pub use format::FloatFormat;
pub use int::Int;
pub use range::IntRange;
