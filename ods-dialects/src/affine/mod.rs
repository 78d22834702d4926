//! The `affine` dialect: loops, conditions and subscripts that are affine functions of their operands.
//!
//! Each map takes *dimensions*, which may vary with the loops around it, and *symbols*, which may not.
//! [`is_valid_dim`] and [`is_valid_symbol`] say which values can be which.
//!
//! The builders take an [`Expr`], which is written with Rust's operators, and work out the maps.
//!
//! ```
//! # #[cfg(feature = "func")] {
//! use ods_dialects::affine::{For, If, Load, Store, dim, symbol};
//! use ods_dialects::func::Func;
//! use ods_runtime::prelude::*;
//!
//! let mut ctx = Context::new();
//! ods_dialects::register_all(&mut ctx);
//! let mut ir = Ir::new(&ctx);
//! let inputs = [Type::parse(&ctx, "memref<?xf32>")?, Type::INDEX];
//! let function = Func::build_with(&mut Builder::new(&mut ir), "mirror", &inputs, |b, arguments| {
//!     let (buffer, n) = (arguments[0], arguments[1]);
//!     For::build_with(b, 0, symbol(n), 1, &[], |b, i, _| {
//!         If::build_then(b, &[(dim(i) * 2).at_most(symbol(n))], |b| {
//!             let element = Load::at(b, buffer, &[dim(i)]);
//!             Store::at(b, element, buffer, &[symbol(n) - i - 1]);
//!         });
//!         vec![]
//!     });
//!     vec![]
//! });
//! function.verify(&ir)?;
//! let text = function.print(&ir);
//! assert!(text.contains("affine.for %arg2 = 0 to %arg1 {"));
//! assert!(text.contains("affine.store %0, %arg0[-%arg2 + symbol(%arg1) - 1] : memref<?xf32>"));
//! # }
//! # Ok::<(), ods_runtime::Error>(())
//! ```

mod access;
mod apply;
mod builders;
mod conditional;
mod directives;
mod dma;
mod expr;
mod inlining;
mod linearize;
mod loops;
mod maps;
mod parallel;
mod simplify;
mod validity;

pub use access::*;
pub use apply::*;
pub use conditional::*;
pub use directives::{DimsAndSymbols, LoopBound, Subscripts};
pub use dma::*;
pub use expr::{Bound, Condition, Expr, dim, symbol};
pub use linearize::*;
pub use loops::*;
pub use maps::AffineInputs;
use ods_runtime::interfaces::UsesAffineSymbols;
use ods_runtime::prelude::*;
pub use parallel::*;
pub use validity::{affine_scope, is_valid_dim, is_valid_symbol, verify_dims_and_symbols};

use crate::arith::ArithDialect;

/// The `affine` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "affine", carry_unknown, depends(ArithDialect))]
#[dialect(interfaces(Inliner, MaterializeConstant, UsesAffineSymbols))]
#[dialect(ops(Apply, Min, Max, DelinearizeIndex, LinearizeIndex, For, Parallel, If, Yield))]
#[dialect(ops(Load, Store, VectorLoad, VectorStore, Prefetch, DmaStart, DmaWait))]
pub struct AffineDialect;

impl UsesAffineSymbols for AffineDialect {}

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        ArithDialect.materialize_constant(builder, value, ty)
    }
}

/// Ends a region of an `affine.for`, an `affine.parallel` or an `affine.if`, with one value for each result of that op.
///
/// It can be left out where there are none.
#[derive(Debug, Op)]
#[non_exhaustive]
#[op(name = "affine.yield", format = "attr-dict ($operands^ `:` type($operands))?")]
#[op(traits(Pure, Terminator, ReturnLike, MemRefsNormalizable, HasParent<(For, Parallel, If)>))]
pub struct Yield {
    /// The values.
    #[operand]
    pub operands: Vec<Value>,
}

/// What a region of one block yields.
fn yielded<'i>(ir: &'i Ir, region: Region) -> &'i [Value] {
    region.entry(ir).and_then(|block| block.last_op(ir)).map_or(&[], |end| end.operands(ir))
}
