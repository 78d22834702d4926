//! What a dialect is declared with: definitions of ops, constraints, traits, interfaces and symbols.
//!
//! Start at `op`, which holds the definition that the macros fill in for each op, then read `dialect`.

pub mod constraint;
pub(crate) mod dialect;
pub(crate) mod enums;
pub(crate) mod interface_table;
pub mod interfaces;
pub(crate) mod op;
pub(crate) mod parameter;
pub(crate) mod symbols;
pub(crate) mod syntax_summary;
pub mod traits;
