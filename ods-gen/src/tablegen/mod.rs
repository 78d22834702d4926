//! The TableGen front end. LLVM's own `llvm-tblgen` evaluates the file, and we read its JSON dump.

mod ops;
mod records;
mod run;
mod syntax;

pub use ops::{LoweredOp, lower_op, type_rule};
pub use records::{Argument, Record, Records};
pub use run::Options;
pub use syntax::any_attribute;
