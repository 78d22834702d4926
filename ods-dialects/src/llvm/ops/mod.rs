//! The instructions of LLVM IR, and the ops for what a module holds.

mod aggregates;
mod aliases;
mod arithmetic;
mod branches;
mod builders;
mod calls;
mod casts;
mod constants;
mod exceptions;
mod fold;
mod function;
mod globals;
mod inlining;
mod memory;
mod metadata;
mod overflow;
mod syntax;

pub use aggregates::*;
pub use aliases::*;
pub use arithmetic::*;
pub use branches::*;
pub use builders::ElementIndex;
pub use calls::*;
pub use casts::*;
pub use constants::*;
pub use exceptions::*;
pub use function::*;
pub use globals::*;
pub use memory::*;
pub use metadata::*;
pub use overflow::OverflowProp;
