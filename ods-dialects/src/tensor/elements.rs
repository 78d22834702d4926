//! Reading and replacing elements, and asking about a tensor.

use ods_runtime::prelude::*;

use super::fold;
use crate::shapes::{
    check_indices, check_same_element, element_of, fold_rank, is_known_dimension, shape, show,
};

type Coordinates = RankedTensorOf<AnySignlessIntegerOrIndex>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives the element of a ranked tensor at `indices`.
    ///
    /// It takes one index for each dimension, and they must be in bounds.
    ///
    /// ```mlir
    /// %x = tensor.extract %t[%i, %j] : tensor<4x?xf32>
    /// ```
    pub op Extract("tensor.extract"): Pure + TypesMatchWith(tensor, result, element_of) {
        operands(tensor: AnyRankedTensor, indices: Variadic<Index>);
        results(result: AnyType);
        format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
        result_names = "extracted";
        verify = |op, ir| check_indices(op, ir, op.tensor(ir), op.indices(ir));
        fold = fold::extract;
        patterns(fold::skip_cast);
    }

    /// Gives `dest` with the element at `indices` replaced by `scalar`.
    ///
    /// It takes one index for each dimension, and they must be in bounds. `dest` itself stays as it is.
    ///
    /// ```mlir
    /// %r = tensor.insert %x into %t[%i, %j] : tensor<4x?xf32>
    /// ```
    pub op Insert("tensor.insert"): Pure + AllTypesMatch(dest, result) + TypesMatchWith(dest, scalar, element_of) {
        operands(scalar: AnyType, dest: AnyRankedTensor, indices: Variadic<Index>);
        results(result: AnyRankedTensor);
        format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
        result_names = "inserted";
        verify = |op, ir| check_indices(op, ir, op.dest(ir), op.indices(ir));
        fold = fold::insert;
    }

    /// Collects the slices of `source` at many coordinates. The last dimension of `indices` holds one
    /// coordinate for each of `gather_dims`; `unique` promises that none is repeated.
    ///
    /// The result has the other dimensions of `indices`, and then those of `source`, where each that is gathered has
    /// size one or is left out. A coordinate that is out of bounds is undefined behaviour.
    ///
    /// ```mlir
    /// %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
    /// ```
    pub op Gather("tensor.gather"): Pure {
        operands(source: AnyRankedTensor, indices: Coordinates);
        attributes(gather_dims: DenseI64ArrayAttr, unique: UnitAttr);
        results(result: AnyRankedTensor);
        format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
            attr-dict `:` functional-type(operands, results)";
        result_names = "gather";
        verify = |op, ir| {
            check_gathered(op.into(), ir, op.source(ir), op.indices(ir), op.gather_dims(ir), op.result(ir))
        };
    }

    /// Gives `dest` with the slices at many coordinates replaced: the reverse of `tensor.gather`.
    ///
    /// `source` has the shape that gathering from `dest` would give. It must say `unique`: a coordinate that is
    /// repeated, or out of bounds, is undefined behaviour.
    ///
    /// ```mlir
    /// %r = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique
    ///   : (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>
    /// ```
    pub op Scatter("tensor.scatter"): Pure {
        operands(source: AnyRankedTensor, dest: AnyRankedTensor, indices: Coordinates);
        attributes(scatter_dims: DenseI64ArrayAttr, unique: UnitAttr);
        results(result: AnyRankedTensor);
        format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
            attr-dict `:` functional-type(operands, results)";
        result_names = "scatter";
        verify = |op, ir| {
            ensure!(op.unique(ir), op, ir, "must be `unique`: a repeated coordinate has no defined result");
            check_gathered(op.into(), ir, op.dest(ir), op.indices(ir), op.scatter_dims(ir), op.source(ir))
        };
    }

    /// Gives the size of the dimension `index` of a tensor, ranked or not.
    ///
    /// Dimensions count from 0, and the result is an index. To ask for one that is not less than the rank is undefined
    /// behaviour.
    ///
    /// ```mlir
    /// %columns = tensor.dim %x, %c1 : tensor<4x?xf32>
    /// ```
    pub op Dim("tensor.dim"): NoMemoryEffect {
        operands(source: AnyNon0RankedOrUnrankedTensor, index: Index);
        results(result: Index);
        interfaces(ConditionallySpeculatable);
        format = "attr-dict $source `,` $index `:` type($source)";
        result_names = "dim";
        fold = fold::dim;
        patterns(fold::skip_cast);
    }

    /// Gives the number of dimensions of a tensor.
    ///
    /// The result is an index. It is a constant unless the tensor is unranked.
    ///
    /// ```mlir
    /// %rank = tensor.rank %x : tensor<*xf32>
    /// ```
    pub op Rank("tensor.rank"): Pure {
        operands(tensor: AnyTensor);
        results(result: Index);
        format = "$tensor attr-dict `:` type($tensor)";
        result_names = "rank";
        fold = |op, ir| fold_rank(ir, op.tensor(ir));
    }
}

impl ConditionallySpeculatable for DimHandle {
    fn can_speculate(&self, ir: &Ir) -> bool {
        is_known_dimension(ir, self.source(ir), self.index(ir))
    }
}

/// Checks that `slices` holds a slice of `whole` for each list of coordinates along `dims`.
fn check_gathered(
    op: OpId,
    ir: &Ir,
    whole: Value,
    indices: Value,
    dims: &[i64],
    slices: Value,
) -> Result {
    let sizes = shape(whole, ir);
    let in_range = dims.iter().all(|dim| (0..sizes.len() as i64).contains(dim));
    let valid = !dims.is_empty() && in_range && dims.is_sorted_by(|a, b| a < b);
    ensure!(
        valid,
        op,
        ir,
        "needs one or more dimensions below {}, in increasing order",
        sizes.len()
    );
    let Some(batch) = shape(indices, ir).strip_suffix(&[dims.len() as i64]) else {
        return Err(op.error(
            ir,
            format_args!(
                "needs indices whose last size is {}, one for each listed dimension",
                dims.len()
            ),
        ));
    };
    // A listed dimension has size one in a slice, or is left out.
    let with = |listed: Option<i64>| {
        let kept = (0..).zip(sizes).filter_map(|(dim, &size)| {
            if dims.binary_search(&dim).is_ok() { listed } else { Some(size) }
        });
        batch.iter().copied().chain(kept).collect::<Vec<_>>()
    };
    let (full, reduced, found) = (with(Some(1)), with(None), shape(slices, ir));
    ensure!(
        found == full || found == reduced,
        op,
        ir,
        "needs slices of the shape {} or {}",
        show(&full),
        show(&reduced)
    );
    ensure!(
        whole.ty(ir).encoding(ir.ctx()) == slices.ty(ir).encoding(ir.ctx()),
        op,
        ir,
        "must keep the encoding"
    );
    check_same_element(op, ir, whole, slices)
}
