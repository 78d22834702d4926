//! The standard dialects of MLIR 22, declared with the public macros of `ods-runtime`.
//!
//! Each is a module and a cargo feature of the same name.

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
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

#[cfg(any(feature = "arith", feature = "index"))]
mod integers;
pub mod parallel;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod shapes;

/// Registers every dialect whose feature is on.
pub fn register_all(ctx: &mut ods_runtime::Context) {
    #[cfg(feature = "arith")]
    ctx.register::<arith::ArithDialect>();
    #[cfg(feature = "cf")]
    ctx.register::<cf::CfDialect>();
    #[cfg(feature = "complex")]
    ctx.register::<complex::ComplexDialect>();
    #[cfg(feature = "func")]
    ctx.register::<func::FuncDialect>();
    #[cfg(feature = "index")]
    ctx.register::<index::IndexDialect>();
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
    let _ = ctx;
}
