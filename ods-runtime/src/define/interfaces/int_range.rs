//! Ops that can bound their integer results.

use crate::{Context, IntRange, Ir, Type, Value};

/// An op that can bound its integer results, for [`IntRanges`](crate::analysis::IntRanges).
///
/// An op that folds to a constant, and the counter of a loop, need none.
pub trait InferIntRangeInterface {
    /// The range of `value`, which is a result of the op or an argument that it makes; `None` if it may be anything.
    ///
    /// `range_of` gives the range of an operand, if [its type has one](IntRange::of_type).
    fn infer_range(
        &self,
        ir: &Ir,
        value: Value,
        range_of: &dyn Fn(Value) -> Option<IntRange>,
    ) -> Option<IntRange>;
}

impl IntRange {
    /// Any value of `ty`, if that is `index`, an integer type of up to 64 bits, or a vector or tensor of them. The range
    /// of a vector or tensor holds for each element.
    pub fn of_type(ctx: &Context, ty: Type) -> Option<Self> {
        let is_container = ty.is_vector(ctx) || ty.is_tensor(ctx);
        let width = if is_container { ty.element_type(ctx)? } else { ty }.constant_width(ctx)?;
        (1..=Self::MAX_WIDTH).contains(&width).then(|| Self::full(width))
    }
}
