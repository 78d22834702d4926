//! The text of types, attributes and locations. The text of ops is built on top of it.

mod key;
mod lexer;
mod parse;
mod print;
mod token;

pub(crate) use key::{Key, packed};
pub(crate) use lexer::is_keyword;
pub use parse::Parser;
pub(crate) use parse::TrailingLocation;
pub use print::Printer;
pub(crate) use print::{AliasProbe, append_prefix};
pub use token::Token;
