//! The TableGen front end. LLVM's own `llvm-tblgen` evaluates the file, and we read its JSON dump.

pub mod cpp;
mod dag;
mod definitions;
mod merge;
mod older;
mod ops;
mod records;
mod run;
mod syntax;

pub use dag::Node;
pub use definitions::lower_definition;
pub use older::HAS_OTHER_MEANING;
pub use ops::{LoweredOp, is_inference, lower_op, traits_of, type_rule};
pub use records::{Argument, Record, Records};
pub use run::Options;
