//! Ops that give the same elements another type.

use ods_runtime::prelude::*;

use super::fold;
use crate::shapes::{
    check_output_shape, check_reassociation, check_same_element, check_shape_operand, element,
    shape,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Conversion<T>: Pure + SameOperandsAndResultShape {
        operands(source: TensorOf<T>);
        results(dest: TensorOf<T>);
        format = "$source attr-dict `:` type($source) `to` type($dest)";
    }

    /// Reads the bits of each element as another type of the same width.
    ///
    /// The elements are integers or floats, and the shape stays as it is.
    ///
    /// ```mlir
    /// %bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xi32>
    /// ```
    pub op Bitcast("tensor.bitcast"): Conversion<(AnyInteger, AnyFloat)> {
        verify = |op, ir| {
            let width = |tensor| element(tensor, ir).bit_width(ir.ctx());
            ensure!(width(op.source(ir)) == width(op.dest(ir)), op, ir, "must keep the width of the elements");
            Ok(())
        };
        fold = fold::bitcast;
    }

    /// Adds to, or takes from, what the type says about the rank and sizes.
    ///
    /// The elements and their type stay as they are, and what both types state must agree. If the tensor is not as the
    /// new type says, the behaviour is undefined.
    ///
    /// ```mlir
    /// %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
    /// ```
    pub op Cast("tensor.cast"): Conversion<AnyType> + SameOperandsAndResultElementType {
        result_names = "cast";
        fold = fold::cast;
        patterns(fold::join_casts);
    }

    /// Gives the elements the sizes that another tensor holds.
    ///
    /// `shape` has one integer or index for each dimension of the result, which is unranked if their number is dynamic.
    /// The elements keep their row-major order. If their number changes, the behaviour is undefined.
    ///
    /// ```mlir
    /// %r = tensor.reshape %t(%shape) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    /// ```
    pub op Reshape("tensor.reshape"): Pure {
        operands(source: AnyTensor, shape: Tensor1DOf<AnySignlessIntegerOrIndex>);
        results(result: AnyTensor);
        format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
        result_names = "reshape";
        verify = verify_reshape;
        fold = fold::reshape;
    }

    class Regrouping: Pure {
        operands(src: AnyRankedTensor);
        attributes(reassociation: IndexListArrayAttr);
        results(result: AnyRankedTensor);
    }

    /// Joins each group of neighbouring dimensions into one.
    ///
    /// The groups list all dimensions of the type of higher rank, in order. A size of the result is the product of its
    /// group, and the elements keep their row-major order.
    ///
    /// ```mlir
    /// %r = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
    /// ```
    pub op CollapseShape("tensor.collapse_shape"): Regrouping {
        format = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
        result_names = "collapsed";
        verify = |op, ir| check_groups(op.into(), ir, op.reassociation(ir), op.result(ir), op.src(ir));
        fold = fold::collapse;
    }

    /// Splits each dimension into a group of dimensions.
    ///
    /// The groups list all dimensions of the type of higher rank, in order. `output_shape` gives every size of the
    /// result, and those of a group must multiply to the size that it splits.
    ///
    /// ```mlir
    /// %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
    /// ```
    pub op ExpandShape("tensor.expand_shape"): Regrouping {
        operands(output_shape: Variadic<Index>);
        attributes(static_output_shape: DenseI64ArrayAttr);
        format = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
            attr-dict `:` type($src) `into` type($result)";
        result_names = "expanded";
        verify = |op, ir| {
            let (given, dynamic) = (op.static_output_shape(ir), op.output_shape(ir).len());
            check_output_shape(op.into(), ir, given, dynamic, shape(op.result(ir), ir))?;
            check_groups(op.into(), ir, op.reassociation(ir), op.src(ir), op.result(ir))
        };
        fold = fold::expand;
    }
}

fn verify_reshape(op: ReshapeHandle, ir: &Ir) -> Result {
    let (source, result) = (op.source(ir), op.result(ir));
    if let [Some(before), Some(after)] =
        [source, result].map(|tensor| tensor.ty(ir).element_count(ir.ctx()))
    {
        ensure!(before == after, op, ir, "cannot turn {before} elements into {after}");
    }
    check_same_element(op, ir, source, result)?;
    check_shape_operand(op, ir, op.shape(ir), result)
}

fn check_groups(
    op: OpId,
    ir: &Ir,
    groups: Items<I64ArrayAttr>,
    collapsed: Value,
    expanded: Value,
) -> Result {
    check_reassociation(op, ir, groups, shape(collapsed, ir), shape(expanded, ir))?;
    ensure!(
        groups.iter().all(|group| !group.is_empty()),
        op,
        ir,
        "cannot have an empty group of dimensions"
    );
    check_same_element(op, ir, collapsed, expanded)
}
