//! The `vector` dialect: computing with vectors of any rank, and moving them to and from memory.
//!
//! A size in square brackets, as in `vector<2x[4]xf32>`, is *scalable*: it stands for that number times a constant of
//! the machine, which [`VScale`] gives. A *mask* is a vector of `i1` that says which lanes take part in an op.
//!
//! This sums the first `%n` elements of a buffer, up to eight:
//!
//! ```
//! use ods_dialects::arith::Constant;
//! use ods_dialects::vector::{CombiningKind, CreateMask, Mask, Reduction, TransferRead};
//! use ods_runtime::prelude::*;
//!
//! let mut ctx = Context::new();
//! ctx.register::<ods_dialects::vector::VectorDialect>();
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse("%buffer, %n = builtin.unrealized_conversion_cast to memref<?xf32>, index")?;
//! let inputs = module.walk(&ir).find(|op| !op.results(&ir).is_empty()).unwrap();
//! let (buffer, n) = (inputs.results(&ir)[0], inputs.results(&ir)[1]);
//! let (floats, flags) = (Type::vector(&ctx, &[8], Type::F32)?, Type::vector(&ctx, &[8], Type::I1)?);
//!
//! let b = &mut Builder::after(&mut ir, inputs);
//! let (start, padding) = (Constant::integer(b, Type::INDEX, 0), Constant::float(b, Type::F32, 0.0));
//! let row = TransferRead::minor(b, buffer, &[start], padding, floats)?.vector(b);
//! let first_n = CreateMask::build(b, &[n], flags).result(b);
//! Mask::around(b, first_n, None, |b| Reduction::of(b, CombiningKind::Add, row, None));
//!
//! module.verify(&ir)?;
//! let text = module.print(&ir);
//! assert!(text.contains("%1 = vector.transfer_read %0#0[%c0], %cst : memref<?xf32>, vector<8xf32>"));
//! assert!(text.contains("vector.mask %2 { vector.reduction <add>, %1 : vector<8xf32> into f32 }"));
//! # Ok::<(), Error>(())
//! ```

mod attributes;
mod contraction;
mod elements;
mod fold;
mod int_ranges;
mod masks;
mod memory;
mod patterns;
mod reductions;
mod reshaping;
mod shape;
mod slices;
mod syntax;
mod transfer;
mod utilities;

pub use attributes::*;
pub use contraction::*;
pub use elements::*;
pub use masks::*;
pub use memory::*;
use ods_runtime::prelude::*;
pub use reductions::*;
pub use reshaping::*;
pub use slices::*;
pub use transfer::*;
pub use utilities::*;

use crate::arith::ArithDialect;
use crate::ub::UbDialect;

/// The `vector` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "vector", carry_unknown, depends(ArithDialect, UbDialect))]
#[dialect(
    attrs(CombiningKind, IteratorType, Punctuation),
    interfaces(Inliner, MaterializeConstant)
)]
#[dialect(ops(Contract, OuterProduct, Fma, Reduction, MultiReduction, Scan))]
#[dialect(ops(Extract, Insert, FromElements, ToElements))]
#[dialect(ops(ExtractStridedSlice, InsertStridedSlice, ScalableExtract, ScalableInsert))]
#[dialect(ops(Broadcast, ShapeCast, Bitcast, Transpose, Shuffle, Interleave, Deinterleave))]
#[dialect(ops(Load, Store, MaskedLoad, MaskedStore, ExpandLoad, CompressStore, Gather, Scatter))]
#[dialect(ops(TransferRead, TransferWrite, TypeCast))]
#[dialect(ops(ConstantMask, CreateMask, Mask, Yield, Print, Step, VScale))]
pub struct VectorDialect;

/// A position or a lane of a shuffle that selects nothing, and so gives poison.
pub const POISON_INDEX: i64 = -1;

impl Inliner for VectorDialect {
    /// The only region is that of `vector.mask`, which has no room for more ops.
    fn can_inline_region(
        &self,
        _: &Ir,
        _: Region,
        _: Region,
        _: ods_runtime::inline::Transfer,
    ) -> bool {
        false
    }
}

impl MaterializeConstant for VectorDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        ArithDialect.materialize_constant(builder, value, ty)
    }
}
