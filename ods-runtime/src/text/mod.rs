//! Reading and writing text. `parse` and `print` are for types, attributes and locations; `ops` builds on them.
//!
//! Start at `lexer` and `parse` for reading, and at `print` for writing.

mod carried;
pub mod directives;
pub(crate) mod lexer;
pub(crate) mod ops;
mod parse;
mod print;
mod show;
mod token;

use crate::support::key::{Key, packed};
pub(crate) use lexer::{ends_line, is_keyword};
pub use parse::LastComma;
pub use parse::Parser;
pub(crate) use parse::{Heritage, Legacy, Progress, TrailingLocation};
pub use print::Printer;
pub(crate) use print::{Abridgement, AliasProbe, append_prefix};
pub use token::Token;
#[cfg(feature = "bytecode")]
pub(crate) use {parse::SharedNames, parse::unpack_bits, print::pack_bits};
