//! Rewriting: folds, patterns, the greedy driver, and lowering from one dialect to another.

mod constants;
mod contracts;
mod conversion;
pub(crate) mod flow_order;
mod greedy;
mod patterns;
pub(crate) mod simplify;
pub(crate) mod validity;

pub use crate::define::op::rewrite_hooks::{Applied, Folded};
pub use conversion::{Conversion, Lowered, Lowering, TypeConverter};
pub use greedy::{Outcome, Rewriter};
pub use patterns::Patterns;
