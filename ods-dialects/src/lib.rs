//! The standard dialects of MLIR 22, declared with the public macros of `ods-runtime`.
//!
//! Each is a module and a cargo feature of the same name. In it, an op has a struct that builds it, and a handle with
//! its accessors. The large ones are off by default, and the feature `all` turns on every dialect.
//!
//! ```
//! # #[cfg(feature = "arith")] {
//! use ods_dialects::arith::AddIHandle;
//! use ods_runtime::{Context, Ir};
//!
//! let mut ctx = Context::new();
//! ods_dialects::register_all(&mut ctx);
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%one = arith.constant 1 : i32  %two = arith.addi %one, %one : i32")?;
//! let sum = module.walk(&ir).find_map(|op| op.cast::<AddIHandle>(&ir)).unwrap();
//! assert_eq!(sum.lhs(&ir), sum.rhs(&ir));
//! # }
//! # Ok::<(), ods_runtime::Error>(())
//! ```

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

pub mod destination;
#[cfg(any(feature = "arith", feature = "index"))]
mod integers;
pub mod parallel;
#[cfg(any(feature = "arith", feature = "index"))]
mod ranges;
#[cfg(any(feature = "memref", feature = "tensor", feature = "vector"))]
#[cfg_attr(not(any(feature = "memref", feature = "tensor")), allow(unused))]
mod shapes;
#[cfg(any(feature = "func", feature = "llvm"))]
mod symbols;

/// Registers every dialect whose feature is on.
pub fn register_all(ctx: &mut ods_runtime::Context) {
    #[cfg(feature = "affine")]
    ctx.register::<affine::AffineDialect>();
    #[cfg(feature = "arith")]
    ctx.register::<arith::ArithDialect>();
    #[cfg(feature = "bufferization")]
    ctx.register::<bufferization::BufferizationDialect>();
    #[cfg(feature = "cf")]
    ctx.register::<cf::CfDialect>();
    #[cfg(feature = "complex")]
    ctx.register::<complex::ComplexDialect>();
    #[cfg(feature = "dlti")]
    ctx.register::<dlti::DltiDialect>();
    #[cfg(feature = "func")]
    ctx.register::<func::FuncDialect>();
    #[cfg(feature = "index")]
    ctx.register::<index::IndexDialect>();
    #[cfg(feature = "linalg")]
    ctx.register::<linalg::LinalgDialect>();
    #[cfg(feature = "llvm")]
    ctx.register::<llvm::LlvmDialect>();
    #[cfg(feature = "math")]
    ctx.register::<math::MathDialect>();
    #[cfg(feature = "memref")]
    ctx.register::<memref::MemRefDialect>();
    #[cfg(feature = "scf")]
    ctx.register::<scf::ScfDialect>();
    #[cfg(feature = "tensor")]
    ctx.register::<tensor::TensorDialect>();
    #[cfg(feature = "ub")]
    ctx.register::<ub::UbDialect>();
    #[cfg(feature = "vector")]
    ctx.register::<vector::VectorDialect>();
    let _ = ctx;
}
