//! Syntax that dialects share: custom directives, and the whole syntax of a function.
//!
//! A format calls a directive with `custom<Name>(...)`. This op is written `demo.pick [%i, 4]`:
//!
//! ```
//! use ods_runtime::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "demo", ops(Pick))]
//! pub struct Demo;
//!
//! define_ops! {
//!     pub op Pick("demo.pick") {
//!         operands(values: Variadic<Index>);
//!         attributes(numbers: DenseI64ArrayAttr);
//!         format = "custom<DynamicIndexList>($values, $numbers) attr-dict";
//!     }
//! }
//! ```

mod assignments;
mod dimensions;
mod function;
mod indices;

pub use dimensions::DimensionList;
pub use function::FunctionSyntax;
pub use indices::DynamicIndexList;
