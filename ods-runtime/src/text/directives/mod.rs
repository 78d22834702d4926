//! Syntax that dialects share: custom directives, and the whole syntax of a function.
//!
//! Many dialects have their own directives of these names, so only [`DimensionList`], [`DynamicIndexList`] and
//! [`FunctionSyntax`] are in the prelude.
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
mod signatures;
mod visibility;

pub use dimensions::DimensionList;
pub use function::FunctionSyntax;
pub use indices::DynamicIndexList;
pub use signatures::{CallSignature, FunctionSignature, SameOrFunctionalType, VariadicSignature};
pub use visibility::SymbolVisibility;
