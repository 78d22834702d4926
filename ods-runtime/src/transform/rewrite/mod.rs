//! Rewriting: folds, patterns, the greedy driver, and lowering from one dialect to another.
//!
//! A [`Rewriter`] applies folds and [`Patterns`] until nothing changes. Even without patterns, it erases
//! unused ops that have no effect:
//!
//! ```
//! use ods_runtime::rewrite::{Patterns, Rewriter};
//! use ods_runtime::prelude::*;
//!
//! let ctx = Context::new();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%unused = builtin.unrealized_conversion_cast to i32")?;
//! let _ = Rewriter::new(&Patterns::default()).run(&mut ir, module);
//! assert_eq!(module.print(&ir), "module {\n}\n");
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod casts;
pub(crate) mod constants;
mod contracts;
mod conversion;
pub(crate) mod flow_order;
mod greedy;
mod patterns;
mod rename;
mod replacer;
pub(crate) mod rules;
pub(crate) mod simplify;
pub(crate) mod validity;

pub use crate::define::op::rewrite_hooks::{Applied, Folded};
pub use conversion::{Conversion, Lowered, Lowering, TypeConverter};
pub use greedy::{Outcome, Rewriter};
pub use patterns::Patterns;
pub use replacer::Replacer;
pub use rules::Rules;
