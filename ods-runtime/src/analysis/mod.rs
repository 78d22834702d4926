//! Questions about IR that take more than a look at one op: dominance and symbols.

pub(crate) mod dominance;
pub(crate) mod symbols;
