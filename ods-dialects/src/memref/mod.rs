//! The `memref` dialect: buffers in memory, their elements, and views of them.

mod access;
mod allocation;
mod dma;
pub(crate) mod fold;
mod global;
mod layout;
mod views;

pub use access::*;
pub use allocation::*;
pub use dma::*;
pub use global::*;
use ods_runtime::prelude::*;
pub use views::*;

use crate::arith;

/// Ops on memrefs.
#[derive(Debug, Dialect)]
#[dialect(name = "memref", depends(arith::ArithDialect), interfaces(Inliner, MaterializeConstant))]
#[dialect(ops(Alloc, Alloca, AllocaScope, AllocaScopeReturn, Dealloc, Realloc, Global, GetGlobal))]
#[dialect(ops(
    Load,
    Store,
    CopyOp,
    Prefetch,
    AtomicRmw,
    GenericAtomicRmw,
    AtomicYield,
    DmaStart,
    DmaWait
))]
#[dialect(ops(Dim, Rank, ExtractAlignedPointerAsIndex, ExtractStridedMetadata))]
#[dialect(ops(AssumeAlignment, DistinctObjects, Cast, MemorySpaceCast, ReinterpretCast, Reshape))]
#[dialect(ops(CollapseShape, ExpandShape, SubView, Transpose, View))]
pub struct MemRefDialect;

impl Inliner for MemRefDialect {
    fn frees_stack(&self, ir: &Ir, op: OpId) -> bool {
        op.is::<AllocaScopeHandle>(ir)
    }
}

impl MaterializeConstant for MemRefDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        arith::materialize(builder, value, ty)
    }
}

/// The attribute `alignment`, in bytes.
type Alignment = IntValidAlignment<I64Attr>;
