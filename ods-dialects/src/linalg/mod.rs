//! The `linalg` dialect: loop nests over tensors and buffers, each as one op.
//!
//! A [structured op](StructuredOp) runs a scalar body at each point of a space of loops. An affine map for each operand
//! says which of its elements the body sees there. On tensors the op gives new tensors, and on memrefs it writes to its
//! outputs. [`Generic`] spells all that out, and a named op such as [`Matmul`] implies it.
//!
//! ```
//! use ods_dialects::linalg::{Generic, IteratorType::*, Matmul, NamedOp};
//! use ods_dialects::{arith, tensor};
//! use ods_runtime::{AffineMap, prelude::*};
//!
//! let mut ctx = Context::new();
//! ods_dialects::register_all(&mut ctx);
//! let mut ir = Ir::new(&ctx);
//! let module = ods_runtime::builtin::Module::build(&mut Builder::new(&mut ir));
//! let top = module.block(&mut ir);
//! let b = &mut Builder::at_end(&mut ir, top);
//!
//! let x = tensor::Empty::build(b, &[], Type::tensor(&ctx, &[4, 4], Type::F32)?).result(b);
//! let product = Matmul::build_with(b, &[x, x], &[x])?.result_tensors(b)[0];
//! let each = AffineMap::identity(&ctx, 2);
//! Generic::build_with(b, &[product], &[x], &[each, each], &[Parallel, Parallel], |b, scalars| {
//!     vec![arith::NegF::build(b, scalars[0]).result(b)]
//! });
//! module.verify(&ir)?;
//! assert!(module.print(&ir).contains("%1 = linalg.matmul ins(%0, %0 : tensor<4x4xf32>, tensor<4x4xf32>) outs("));
//! # Ok::<(), Error>(())
//! ```
//!
//! [`structures!`](crate::structures) declares a named op of your own.

mod attributes;
mod body;
mod contractions;
mod convolutions;
mod elementwise;
mod generic;
mod mapping;
mod named;
mod packing;
mod pooling;
mod short_bodies;
mod structure;
mod structured;
mod structures_macro;
pub mod syntax;
mod whole;

pub use attributes::*;
pub use body::Body;
pub use contractions::*;
pub use convolutions::*;
pub use elementwise::*;
pub use generic::*;
pub use mapping::*;
pub use named::*;
use ods_runtime::prelude::*;
pub use packing::*;
pub use pooling::*;
pub use structured::StructuredOp;
pub use whole::*;

use crate::{arith, complex, math, memref, tensor};

/// Structured ops on tensors and buffers.
#[derive(Debug, Dialect)]
#[dialect(
    name = "linalg",
    carry_unknown,
    interfaces(Inliner, MaterializeConstant, VerifyDiscardableAttr)
)]
#[dialect(depends(arith::ArithDialect, complex::ComplexDialect, math::MathDialect))]
#[dialect(depends(memref::MemRefDialect, tensor::TensorDialect))]
#[dialect(attrs(UnaryFn, BinaryFn, TernaryFn, TypeFn, ElementwiseKind, IteratorType))]
#[dialect(ops(
    Generic, Yield, LoopIndex, Map, Reduce, Transpose, Broadcast, Pack, Unpack, Softmax
))]
#[dialect(ops(WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform))]
#[dialect(ops(Exp, Log, Abs, Ceil, Floor, NegF, Reciprocal, Round, Sqrt, Rsqrt, Square, Tanh))]
#[dialect(ops(Erf, Add, Sub, Mul, Div, DivUnsigned, Max, Min, PowF, Select, CopyElements, Fill))]
#[dialect(ops(FillRng2d, ElementwiseFn, Dot, Matvec, Vecmat, BatchMatvec, BatchVecmat, Mmt4d))]
#[dialect(ops(BatchMmt4d, QuantizedMatmul, QuantizedBatchMatmul, Matmul, BatchMatmul))]
#[dialect(ops(BatchReduceMatmul, Contract, Conv1d, Conv2d, Conv3d, Conv1dNwcWcf, Conv1dNcwFcw))]
#[dialect(ops(Conv2dNhwcHwcf, Conv2dNhwcHwcfQ, Conv2dNhwcFhwc, Conv2dNhwcFhwcQ, Conv2dNchwFchw))]
#[dialect(ops(Conv2dNchwFchwQ, Conv2dNgchwFgchw, Conv2dNgchwGfchw, Conv2dNgchwGfchwQ))]
#[dialect(ops(Conv2dNhwgcGfhwc, Conv2dNhwgcGfhwcQ, Conv3dNdhwcDhwcf, Conv3dNdhwcDhwcfQ))]
#[dialect(ops(Conv3dNcdhwFcdhw, DepthwiseConv1dNwcWc, DepthwiseConv1dNcwCw))]
#[dialect(ops(DepthwiseConv1dNwcWcm, DepthwiseConv2dNhwcHwc, DepthwiseConv2dNhwcHwcQ))]
#[dialect(ops(DepthwiseConv2dNchwChw, DepthwiseConv2dNhwcHwcm, DepthwiseConv2dNhwcHwcmQ))]
#[dialect(ops(DepthwiseConv3dNdhwcDhwc, DepthwiseConv3dNcdhwCdhw, DepthwiseConv3dNdhwcDhwcm))]
#[dialect(ops(PoolingNwcSum, PoolingNwcMax, PoolingNwcMin, PoolingNwcMaxUnsigned))]
#[dialect(ops(PoolingNwcMinUnsigned, PoolingNcwSum, PoolingNcwMax, PoolingNhwcSum))]
#[dialect(ops(PoolingNhwcMax, PoolingNhwcMin, PoolingNhwcMaxUnsigned, PoolingNhwcMinUnsigned))]
#[dialect(ops(PoolingNchwSum, PoolingNchwMax, PoolingNdhwcSum, PoolingNdhwcMax, PoolingNdhwcMin))]
pub struct LinalgDialect;

impl Inliner for LinalgDialect {}

impl MaterializeConstant for LinalgDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        arith::materialize(builder, value, ty)
    }
}

impl VerifyDiscardableAttr for LinalgDialect {
    fn verify_discardable_attr(&self, ir: &Ir, op: OpId, name: &str, _: Attribute) -> Result {
        ensure!(
            name == named::CACHED_MAPS,
            op,
            ir,
            "has the attribute '{name}', which `linalg` does not define"
        );
        Ok(())
    }
}
