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
    pub op InsertSlice("tensor.insert_slice"): Inserting + Sliced + Pure + AllTypesMatch(dest, result) {
        results(result: AnyRankedTensor);
        result_names = "inserted_slice";
        verify = |op, ir| check_part(op.into(), ir, &slice_of!(op, ir), op.dest(ir), op.source(ir));
        fold = fold::insert_slice;
    }

    /// Gives one thread's part of the result of a parallel loop.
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
