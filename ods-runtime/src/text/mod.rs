//! The text of types, attributes and locations. The text of ops is built on top of it.

mod carried;
mod key;
mod lexer;
mod parse;
mod print;
mod token;

pub(crate) use carried::CarriedNames;
pub(crate) use key::{Key, packed};
pub(crate) use lexer::{ends_line, is_keyword};
pub use parse::Parser;
pub(crate) use parse::TrailingLocation;
pub use print::Printer;
pub(crate) use print::{AliasProbe, append_prefix};
pub use token::Token;
