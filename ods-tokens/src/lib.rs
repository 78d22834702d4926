//! The tokens of MLIR's text, as the checks of formats see them.
//!
//! **This crate is internal, and has no stable API.** It is the one source for what a token is, which tokens can be
//! mistaken for each other, and what the builtin types and attributes start with. `ods-format` asks it while a macro
//! runs, and the constraints of `ods-runtime` while rustc evaluates constants, so all of that is `const`.
//!
//! A token is a string. A keyword or a piece of punctuation stands for itself, a sigil such as `%` for all names that
//! start with it, and each constant of [`class`] for a class of tokens.
//!
//! The macros and the runtime also share the encoding of a [`script`].

pub mod script;
mod set;
mod syntax;
mod token;

pub use set::Set;
pub use syntax::Syntax;
pub use token::{PUNCTUATION, class, is_keyword, same_token};
