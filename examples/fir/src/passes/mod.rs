//! Two of Flang's passes.

mod cg_rewrite;
mod simplify;

pub use cg_rewrite::cg_rewrite;
pub use simplify::simplify_intrinsics;
