//! The text of ops, blocks and regions.

pub(crate) mod parse;
pub(crate) mod print;
mod script;
mod stencils;

pub use parse::{Argument, OpParser, Operand};
pub use print::{Namer, OpPrinter, PrintOptions, RegionStyle};
