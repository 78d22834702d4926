//! The `arith` dialect: arithmetic on integers and floats, and on vectors and tensors of them.

mod attributes;
mod casts;
mod conditions;
mod constant;
pub(crate) mod elementwise;
mod fold;
pub(crate) mod formats;
mod int_ranges;
mod ops;
mod patterns;
mod poison;

pub use attributes::*;
pub use casts::*;
#[cfg(feature = "cf")]
pub(crate) use conditions::*;
pub use constant::*;
use ods_runtime::prelude::*;
pub use ops::*;

/// The `arith` dialect.
#[derive(Debug, Dialect)]
#[dialect(name = "arith", attrs(FastMath, Overflow), interfaces(Inliner, MaterializeConstant))]
#[dialect(ops(Constant, Select, CmpI, CmpF, AddUIExtended, MulSIExtended, MulUIExtended))]
#[dialect(ops(AddI, SubI, MulI, DivSI, DivUI, CeilDivSI, CeilDivUI, FloorDivSI, RemSI, RemUI))]
#[dialect(ops(AndI, OrI, XOrI, ShLI, ShRSI, ShRUI, MaxSI, MaxUI, MinSI, MinUI))]
#[dialect(ops(NegF, AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF))]
#[dialect(ops(ExtSI, ExtUI, TruncI, ExtF, TruncF, ScalingExtF, ScalingTruncF))]
#[dialect(ops(SIToFP, UIToFP, FPToSI, FPToUI, IndexCast, IndexCastUI, Bitcast))]
pub struct ArithDialect;

impl Inliner for ArithDialect {}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        materialize(builder, value, ty).or_else(|| poison::materialize(builder, value, ty))
    }
}

/// `i1`, or a vector or tensor of it in the shape of `ty`.
pub(crate) fn i1_like(ctx: &Context, ty: Type) -> Option<Type> {
    Some(if ty.is_shaped(ctx) { ty.with_element_type(ctx, Type::I1) } else { Type::I1 })
}
