//! Exact integers and floats of any of MLIR's widths and formats.

mod decimal;
mod float;
mod format;
mod int;

pub use float::{Float, Rounding};
pub use format::FloatFormat;
pub use int::Int;
