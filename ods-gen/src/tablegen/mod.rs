//! The TableGen front end. LLVM's own `llvm-tblgen` evaluates the file, and we read its JSON dump.

mod ops;
mod records;
mod run;
mod syntax;

pub use ops::lower_op;
pub use records::{Record, Records};
pub use run::Options;
