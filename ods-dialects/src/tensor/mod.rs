//! The `tensor` dialect: making tensors, and taking them apart. Tensors are values, so no op here changes one.

mod creation;
mod elements;
mod fold;
mod reshaping;
mod slices;

pub use creation::*;
pub use elements::*;
use ods_runtime::prelude::*;
pub use reshaping::*;
pub use slices::*;

use crate::arith;

/// Ops on tensors.
#[derive(Debug, Dialect)]
#[dialect(name = "tensor", depends(arith::ArithDialect), interfaces(Inliner, MaterializeConstant))]
#[dialect(ops(Empty, FromElements, Splat, Generate, Pad, Yield, Concat))]
#[dialect(ops(Extract, Insert, Gather, Scatter, Dim, Rank))]
#[dialect(ops(Bitcast, Cast, Reshape, CollapseShape, ExpandShape))]
#[dialect(ops(ExtractSlice, InsertSlice, ParallelInsertSlice))]
pub struct TensorDialect;

impl Inliner for TensorDialect {}

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        arith::materialize(builder, value, ty)
    }
}
