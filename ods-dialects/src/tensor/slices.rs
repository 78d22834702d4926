//! Reading and replacing rectangular parts. The part may leave out dimensions of size one.

use ods_runtime::prelude::*;

use super::fold;
use crate::parallel::{InParallelOpInterface, ParallelCombiningOpInterface};
use crate::shapes::{Slice, check_same_element, shape, slice_of};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Source {
        operands(source: AnyRankedTensor);
    }

    class Sliced {
        operands(offsets: Variadic<Index>, sizes: Variadic<Index>, strides: Variadic<Index>);
        attributes(
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        );
    }

    class Inserting: Source {
        operands(dest: AnyRankedTensor);
        format = "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets)
            custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `into` type($dest)";
    }

    /// Gives a part of a tensor.
    ///
    /// The three lists give an offset, a size and a stride for each dimension of `source`, as constants or values. The
    /// part must lie within bounds. The result has those sizes, and may leave out dimensions of size one.
    ///
    /// ```mlir
    /// %row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    /// ```
    pub op ExtractSlice("tensor.extract_slice"): Source + Sliced + Pure {
        results(result: AnyRankedTensor);
        format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
            custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)";
        result_names = "extracted_slice";
        verify = |op, ir| check_part(op.into(), ir, &slice_of!(op, ir), op.source(ir), op.result(ir));
        fold = fold::extract_slice;
    }

    /// Gives `dest` with a part replaced by `source`.
    ///
    /// The three lists give an offset, a size and a stride for each dimension of `dest`, as constants or values. The
    /// part must lie within bounds. `source` has those sizes, and may leave out dimensions of size one.
    ///
    /// ```mlir
    /// %r = tensor.insert_slice %row into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    /// ```
    pub op InsertSlice("tensor.insert_slice"): Inserting + Sliced + Pure + AllTypesMatch(dest, result) {
        results(result: AnyRankedTensor);
        result_names = "inserted_slice";
        verify = |op, ir| check_part(op.into(), ir, &slice_of!(op, ir), op.dest(ir), op.source(ir));
        fold = fold::insert_slice;
    }

    /// Gives one thread's part of the result of a parallel loop.
    ///
    /// It stands in an `scf.forall.in_parallel`, and `dest` is a shared argument of that loop. The lists are those of
    /// `tensor.insert_slice`. It has no result, and where the parts of two threads overlap, the outcome is not defined.
    ///
    /// ```mlir
    /// tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    /// ```
    pub op ParallelInsertSlice("tensor.parallel_insert_slice"): Inserting + Sliced {
        interfaces(ParallelCombiningOpInterface);
        verify = |op, ir| {
            let may_combine = |parent: OpId| {
                parent.definition(ir).is_none() || parent.interface_ref::<dyn InParallelOpInterface>(ir).is_some()
            };
            let is_combined = op.parent_op(ir).is_some_and(may_combine);
            ensure!(is_combined, op, ir, "must be directly inside an op such as 'scf.forall.in_parallel'");
            check_part(op.into(), ir, &slice_of!(op, ir), op.dest(ir), op.source(ir))
        };
    }
}

impl ParallelCombiningOpInterface for ParallelInsertSliceHandle {
    fn destination(&self, ir: &Ir) -> Value {
        self.dest(ir)
    }
}

#[cfg(feature = "scf")]
impl ParallelInsertSliceHandle {
    /// Whether the op would be valid with a destination like `dest`.
    pub(crate) fn fits_into(self, ir: &Ir, dest: Value) -> bool {
        check_part(*self, ir, &slice_of!(self, ir), dest, self.source(ir)).is_ok()
    }
}

fn check_part(op: OpId, ir: &Ir, slice: &Slice, whole: Value, part: Value) -> Result {
    slice.check_within(op, ir, shape(whole, ir), shape(part, ir))?;
    check_same_element(op, ir, whole, part)
}
