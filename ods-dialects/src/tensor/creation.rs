//! Ops that make a new tensor.

use ods_runtime::prelude::*;

use super::fold;
use crate::shapes::{
    check_dynamic_sizes, check_index_list, check_same_element, compatible, element, element_of,
    plus, shape, show,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives a tensor whose elements are not specified. It takes a value for each `?` of the shape.
    ///
    /// It serves as the destination of an op that writes every element, or to carry a shape.
    ///
    /// ```mlir
    /// %t = tensor.empty(%rows) : tensor<?x8xf32>
    /// ```
    pub op Empty("tensor.empty"): Pure {
        operands(sizes: Variadic<Index>);
        results(result: AnyRankedTensor);
        format = "`(` $sizes `)` attr-dict `:` type($result)";
        verify = |op, ir| check_dynamic_sizes(op, ir, op.result(ir), op.sizes(ir));
    }

    /// Makes a tensor of these elements, in row-major order.
    ///
    /// The shape is static, and there is one operand for each element.
    ///
    /// ```mlir
    /// %t = tensor.from_elements %a, %b, %c, %d : tensor<2x2xf32>
    /// ```
    pub op FromElements("tensor.from_elements"): Pure + RangedTypesMatchWith(result, elements, each_element) {
        operands(elements: Variadic<AnyType>);
        results(result: AnyStaticShapeTensor);
        format = "$elements attr-dict `:` type($result)";
        result_names = "from_elements";
        fold = |op, ir| fold::constant(ir, op.result(ir), op.elements(ir));
    }

    /// Makes a tensor whose elements are all `input`.
    ///
    /// It takes a value for each `?` of the shape.
    ///
    /// ```mlir
    /// %t = tensor.splat %x[%rows] : tensor<?x8xf32>
    /// ```
    pub op Splat("tensor.splat"): Pure + TypesMatchWith(aggregate, input, element_of) {
        operands(input: AnyType, sizes: Variadic<Index>);
        results(aggregate: AnyRankedTensor);
        format = "$input (`[` $sizes^ `]`)? attr-dict `:` type($aggregate)";
        result_names = "splat";
        verify = |op, ir| check_dynamic_sizes(op, ir, op.aggregate(ir), op.sizes(ir));
        fold = |op, ir| fold::constant(ir, op.aggregate(ir), &[op.input(ir)]);
    }

    class Computed: SingleBlockImplicitTerminator<Yield> {
        results(result: AnyRankedTensor);
        regions(body: SizedRegion<1>);
        verify_regions = |op, ir| check_body(op.into(), ir, op.body(ir), op.result(ir));
    }

    /// Makes a tensor by running its body on the indices of each element.
    ///
    /// It takes a value for each `?` of the shape. The body has an index for each dimension, and runs in no given
    /// order.
    ///
    /// ```mlir
    /// %t = tensor.generate %n {
    /// ^bb0(%i: index):
    ///   tensor.yield %i : index
    /// } : tensor<?xindex>
    /// ```
    pub op Generate("tensor.generate"): Computed + RecursiveMemoryEffects {
        operands(sizes: Variadic<Index>);
        format = "$sizes $body attr-dict `:` type($result)";
        result_names = "generated";
        verify = |op, ir| check_dynamic_sizes(op, ir, op.result(ir), op.sizes(ir));
    }

    /// Adds `low` elements before and `high` after each dimension. Its body computes them from their indices.
    ///
    /// Each list has a constant or a value for each dimension, and a size of the result is the sum of both and the old
    /// size. `nofold` keeps the op even if it adds nothing.
    ///
    /// ```mlir
    /// %r = tensor.pad %t low[1] high[%n] {
    /// ^bb0(%i: index):
    ///   tensor.yield %zero : f32
    /// } : tensor<4xf32> to tensor<?xf32>
    /// ```
    pub op Pad("tensor.pad"): Computed + Pure {
        operands(source: AnyRankedTensor, low: Variadic<Index>, high: Variadic<Index>);
        attributes(static_low: DenseI64ArrayAttr, static_high: DenseI64ArrayAttr, nofold: UnitAttr);
        format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
            `high` `` custom<DynamicIndexList>($high, $static_high) $body \
                attr-dict `:` type($source) `to` type($result)";
        result_names = "padded";
        verify = verify_pad;
        fold = fold::pad;
    }

    /// Ends the body of a `tensor.generate` or `tensor.pad` with the element.
    ///
    /// Its operand has the element type of that op's result.
    pub op Yield("tensor.yield"): Pure + Terminator + ReturnLike + HasParent<(Generate, Pad)> {
        operands(value: AnyType);
        format = "$value attr-dict `:` type($value)";
    }

    /// Joins tensors along the dimension `dim`.
    ///
    /// There is at least one, and all have the same rank and element type. Their other sizes must be equal when the
    /// program runs. The size of the result along `dim` is the sum of theirs.
    ///
    /// ```mlir
    /// %r = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
    /// ```
    pub op Concat("tensor.concat"): Pure {
        attributes(dim: I64Attr);
        operands(#[non_empty] inputs: Variadic<AnyRankedTensor>);
        results(result: AnyRankedTensor);
        format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
        result_names = "concat";
        verify = verify_concat;
        fold = fold::concat;
    }
}

/// The element type, once for each element.
fn each_element(ctx: &Context, tensor: &[Type]) -> Option<Vec<Type>> {
    /// No op has this many operands, and a list for each element of a larger tensor could fill the memory.
    const MOST: u64 = 1 << 24;
    let count = tensor.first()?.element_count(ctx).filter(|&count| count <= MOST)?;
    Some(vec![tensor.first()?.element_type(ctx)?; count as usize])
}

fn check_body(op: OpId, ir: &Ir, body: Region, result: Value) -> Result {
    let (rank, element) = (shape(result, ir).len(), element(result, ir));
    ensure!(
        ir.types_of(body.arguments(ir)) == vec![Type::INDEX; rank],
        op,
        ir,
        "needs a body that takes one index for each dimension, {rank} in all"
    );
    let yielded = body.ops(ir).last().map_or(&[][..], |last| last.operands(ir));
    ensure!(
        ir.types_of(yielded) == [element],
        op,
        ir,
        "needs a body that yields '{}'",
        element.display(ir.ctx())
    );
    Ok(())
}

fn verify_pad(op: PadHandle, ir: &Ir) -> Result {
    let (before, after) = (shape(op.source(ir), ir), shape(op.result(ir), ir));
    let (low, high) = (op.static_low(ir), op.static_high(ir));
    check_index_list(op.into(), ir, "low paddings", low, before.len(), op.low(ir).len())?;
    check_index_list(op.into(), ir, "high paddings", high, before.len(), op.high(ir).len())?;
    let wanted: Vec<_> =
        (0..before.len()).map(|dim| plus(before[dim], plus(low[dim], high[dim]))).collect();
    let fits = wanted.len() == after.len()
        && wanted.iter().zip(after).all(|(&size, &found)| size == DYNAMIC || size == found);
    ensure!(fits, op, ir, "must have a result of the sizes {}", show(&wanted));
    Ok(())
}

fn verify_concat(op: ConcatHandle, ir: &Ir) -> Result {
    let (result, joined) = (op.result(ir), op.dim(ir));
    let rank = shape(result, ir).len();
    ensure!(
        (0..rank as i64).contains(&joined),
        op,
        ir,
        "cannot join along dimension {joined} at rank {rank}"
    );
    let mut wanted = vec![DYNAMIC; rank];
    wanted[joined as usize] = 0;
    for &input in op.inputs(ir) {
        check_same_element(op, ir, input, result)?;
        ensure!(
            shape(input, ir).len() == rank,
            op,
            ir,
            "needs inputs of the result's rank, {rank}"
        );
        for (dim, (known, &size)) in (0..).zip(wanted.iter_mut().zip(shape(input, ir))) {
            ensure!(
                dim == joined || compatible(*known, size),
                op,
                ir,
                "has inputs that differ in dimension {dim}"
            );
            // `DYNAMIC` is the least number, so the greater of two sizes is the one that is known.
            *known = if dim == joined { plus(*known, size) } else { size.max(*known) };
        }
    }
    let fits = wanted.iter().zip(shape(result, ir)).all(|(&size, &found)| compatible(size, found));
    ensure!(fits, op, ir, "must have a result of the sizes {}", show(&wanted));
    Ok(())
}
