//! Questions about IR that take more than a look at one op: dominance, and which symbols are referred to.
//!
//! Start at `dominance`. Nothing here changes the IR.

pub(crate) mod dominance;
pub(crate) mod symbol_references;
