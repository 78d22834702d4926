//! The ops that gather an array's bounds into one value.

use ods_runtime::prelude::*;

use super::{UndefinedHandle, rank_of};
use crate::constraints::*;
use crate::types::*;

/// The most dimensions that Flang lets a `shape_shift` or `slice` have.
const MAX_RANK: usize = 16;

define_ops! {
    class Vector<T>: Pure {
        results(result: T);
        format = "operands attr-dict `:` functional-type(operands, results)";
    }

    /// The extents of an array whose origins are all 1.
    pub op Shape("fir.shape"): Vector<ShapeType> {
        operands(extents: Variadic<AnyInt>);
        verify = |op, ir| verify_count(*op, ir, op.extents(ir), 1);
    }

    /// The origin and the extent of each dimension of an array.
    pub op ShapeShift("fir.shape_shift"): Vector<ShapeShiftType> {
        operands(pairs: Variadic<AnyInt>);
        verify = |op, ir| verify_count(*op, ir, op.pairs(ir), 2).and_then(|()| verify_rank(*op, ir));
    }

    /// The origins of an array whose extents are in its descriptor.
    pub op Shift("fir.shift"): Vector<ShiftType> {
        operands(origins: Variadic<AnyInt>);
        verify = |op, ir| verify_count(*op, ir, op.origins(ir), 1);
    }

    /// A section: the first index, last index and step of each dimension, then a path into each element, and the
    /// offset and length of a substring. A dimension whose last index is `fir.undefined` is a scalar subscript.
    pub op Slice("fir.slice"): Vector<SliceType> {
        operands(triples: Variadic<AnyInt>, fields: Variadic<Component>, substr: Variadic<AnyInt>);
        format = "$triples (`path` $fields^)? (`substr` $substr^)? attr-dict `:` functional-type(operands, results)";
        verify = |op, ir| verify_count(*op, ir, op.triples(ir), 3).and_then(|()| verify_rank(*op, ir));
    }

    /// Stands for the last extent of an assumed-size array.
    pub op AssumedSizeExtent("fir.assumed_size_extent"): Pure {
        results(#[buildable] result: Index);
        format = "attr-dict `:` type(results)";
    }
}

impl SliceHandle {
    /// The rank of the section, in which scalar subscripts leave no dimension.
    pub fn section_rank(self, ir: &Ir) -> usize {
        let last_indices = self.triples(ir).iter().skip(1).step_by(3);
        last_indices.filter(|last| last.defined_by::<UndefinedHandle>(ir).is_none()).count()
    }
}

fn verify_count(op: OpId, ir: &Ir, values: &[Value], each: usize) -> Result {
    let (count, rank) = (values.len(), rank_of(ir, op.results(ir)[0]));
    ensure!(
        count == rank * each,
        op,
        ir,
        "has {count} bounds, but needs {each} for each of its {rank} dimensions"
    );
    Ok(())
}

fn verify_rank(op: OpId, ir: &Ir) -> Result {
    let rank = rank_of(ir, op.results(ir)[0]);
    ensure!(
        (1..=MAX_RANK).contains(&rank),
        op,
        ir,
        "has rank {rank}, but must have 1 to {MAX_RANK} dimensions"
    );
    Ok(())
}
