//! The extents and origins of an array, whichever op gave them.

use ods_dialects::arith::{AddI, Constant};
use ods_runtime::prelude::*;

use crate::ops::{Convert, ShapeHandle, ShapeShiftHandle, ShiftHandle};

/// What a `fir.shape`, `fir.shape_shift` or `fir.shift` says. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The number of elements along each dimension. Empty for a shift, which leaves them to a descriptor.
    pub extents: Vec<Value>,
    /// The first index of each dimension. Empty for a shape, whose origins are all 1.
    pub origins: Vec<Value>,
}

impl Bounds {
    /// The bounds in `shape`, unless none of the three ops made it, as when it is the argument of a block.
    pub fn of(ir: &Ir, shape: Value) -> Option<Self> {
        if let Some(op) = shape.defined_by::<ShapeHandle>(ir) {
            Some(Self { extents: op.extents(ir).to_vec(), origins: Vec::new() })
        } else if let Some(op) = shape.defined_by::<ShiftHandle>(ir) {
            Some(Self { extents: Vec::new(), origins: op.origins(ir).to_vec() })
        } else {
            let pairs = shape.defined_by::<ShapeShiftHandle>(ir)?.pairs(ir).chunks_exact(2);
            let (origins, extents) = pairs.map(|pair| (pair[0], pair[1])).unzip();
            Some(Self { extents, origins })
        }
    }

    /// Turns indices that count from 0 into those that a `fir.array_coor` with these bounds takes.
    pub fn shift_indices(&self, builder: &mut Builder, zero_based: &[Value]) -> Vec<Value> {
        let shift = |(dimension, index): (usize, &Value)| {
            let origin = match self.origins.get(dimension) {
                Some(origin) => Convert::to(builder, Type::INDEX, *origin),
                None => Constant::integer(builder, Type::INDEX, 1),
            };
            let index = Convert::to(builder, Type::INDEX, *index);
            AddI::build(builder, index, origin).result(builder)
        };
        zero_based.iter().enumerate().map(shift).collect()
    }
}
