//! The round-trip test reaches ops whose types are tied to attributes, inferred, or held together by a verifier.

use ods_runtime::prelude::*;
use ods_runtime::testing::RoundTrip;

#[derive(Dialect)]
#[dialect(name = "nn", types(Quantized), attrs(Padding))]
#[dialect(ops(
    Constant, Weights, Splat, Zeros, Add, Less, Cast, Transpose, Reshape, MatMul, Conv, Sum, Concat
))]
#[dialect(ops(Extract, Slice, Quantize, ShapeOf))]
struct Nn;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "nn.quant", format = "`<` $stored `:` $real (`,` `zero` `=` $zero^)? `>`")]
struct Quantized {
    #[param(AnyTypeOf<(I8, I16)>)]
    stored: Type,
    #[param(AnyFloat)]
    real: Type,
    #[param(default = 0)]
    zero: i32,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "nn.pad", format = "`<` struct(params) `>`")]
struct Padding {
    before: u8,
    after: Option<u8>,
}

type Matrix = Tensor2DOf<F64>;
type Image = Tensor4DOf<F32>;

define_ops! {
    op Constant("nn.constant"): AllTypesMatch(value, result) {
        attributes(value: ElementsAttr);
        results(result: StaticShapeTensorOf<F64>);
        format = "attr-dict $value";
    }
    op Weights("nn.weights"): AllTypesMatch(value, result) {
        attributes(value: DenseElementsAttrOf<TensorOf<BF16>>);
        results(result: AnyTensor);
        format = "attr-dict $value";
    }
    op Splat("nn.splat"): TypesMatchWith(result, value, element_of) {
        attributes(value: TypedAttr);
        results(result: AnyStaticShapeTensor);
        format = "`(` $value `)` attr-dict `:` type($result)";
    }
    op Zeros("nn.zeros") {
        attributes(shape: DenseI64ArrayAttr, element: TypeAttrOf<AnyFloat>);
        results(result: AnyRankedTensor);
        format = "custom<DimensionList>($shape) `of` $element attr-dict";
        infer = |op, ir| Ok(vec![Type::tensor(ir.ctx(), op.shape(ir), op.element(ir))?]);
    }
    op Add("nn.add"): SameOperandsAndResultType {
        operands(lhs: AnyType, rhs: TensorOf<F64>);
        results(result: AnyRankedTensor);
        format = "$lhs `,` $rhs attr-dict `:` type($result)";
    }
    op Less("nn.less"): TypesMatchWith(rhs, result, mask_of) + AllTypesMatch(lhs, rhs) {
        operands(lhs: Matrix, rhs: AnyTensor);
        results(result: TensorOf<I1>);
        format = "$lhs `,` $rhs attr-dict `:` type($rhs)";
    }
    op Cast("nn.cast"): AllShapesMatch(input, result) {
        operands(input: Tensor3DOf<F16>);
        results(result: TensorOf<UI8>);
        format = "$input attr-dict `:` type($input) `to` type($result)";
    }
    op Transpose("nn.transpose") {
        operands(input: Tensor3DOf<AnyFloat>);
        attributes(order: DenseI64ArrayAttr);
        results(result: AnyRankedTensor);
        format = "$input $order attr-dict `:` type($input)";
        infer = infer_transpose;
    }
    op Reshape("nn.reshape") {
        operands(input: StaticShapeTensorOf<F64>);
        attributes(shape: I64ArrayAttr);
        results(result: Matrix);
        format = "$input $shape attr-dict `:` functional-type($input, $result)";
        verify = verify_reshape;
    }
    op MatMul("nn.matmul") {
        operands(lhs: Matrix, rhs: Matrix);
        results(result: StaticShapeTensorOf<F64>);
        format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
        infer = infer_matmul;
    }
    op Conv("nn.conv") {
        operands(image: Image, filter: Image, bias: Tensor1DOf<F32>);
        attributes(strides: ConfinedAttr<DenseI64ArrayAttr, (ArrayCount<2>, DenseArrayStrictlyPositive)>, pad: Padding);
        results(result: Image);
        format = "operands `pad` $pad attr-dict `:` functional-type(operands, results)";
        verify = verify_conv;
    }
    op Sum("nn.sum") {
        operands(input: AnyRankedTensor);
        attributes(axis: I32Attr);
        results(result: AnyRankedTensor);
        format = "$input `along` $axis attr-dict `:` type($input) `->` type($result)";
        verify = verify_sum;
    }
    op Concat("nn.concat"): SameOperandsAndResultElementType {
        operands(first: Tensor1DOf<AnyType>, second: Tensor1DOf<AnyType>);
        results(result: AnyStaticShapeTensor);
        format = "operands attr-dict `:` functional-type(operands, results)";
        verify = verify_concat;
    }
    op Extract("nn.extract"): TypesMatchWith(input, result, element_of) {
        operands(input: Matrix, indices: Variadic<Index>);
        results(result);
        format = "$input `[` $indices `]` attr-dict `:` type($input)";
        verify = |op, ir| if op.indices(ir).len() == 2 { Ok(()) } else { Err(op.error(ir, "needs two indices")) };
    }
    op Slice("nn.slice"): AllElementTypesMatch(input, result) {
        operands(input: Tensor3DOf<AnyType>);
        attributes(starts: DenseI64ArrayAttr, sizes: DenseI64ArrayAttr);
        results(result: AnyStaticShapeTensor);
        format = "$input $starts $sizes attr-dict `:` type($input) `to` type($result)";
        verify = verify_slice;
    }
    op Quantize("nn.quantize"): AllShapesMatch(input, result) {
        operands(input: RankedTensorOf<F32>);
        results(result: RankedTensorOf<Quantized>);
        format = "$input attr-dict `:` type($input) `to` type($result)";
    }
    op ShapeOf("nn.shape_of") {
        operands(input: Image);
        results(result: TensorOf<UI64>);
        format = "$input attr-dict `:` type($input)";
        infer = |_, ir| Ok(vec![Type::parse(ir.ctx(), "tensor<4xui64>")?]);
    }
}

fn element_of(ctx: &Context, ty: Type) -> Option<Type> {
    ty.element_type(ctx)
}

fn mask_of(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_element_type(ctx, Type::I1))
}

fn shape<'c>(value: Value, ir: &Ir<'c>) -> &'c [i64] {
    value.ty(ir).shape(ir.ctx()).unwrap_or_default()
}

fn like(value: Value, ir: &Ir, shape: &[i64]) -> Result<Type> {
    Type::tensor(ir.ctx(), shape, value.ty(ir).element_type_or_self(ir.ctx()))
}

fn infer_transpose(op: TransposeHandle, ir: &Ir) -> Result<Vec<Type>> {
    let (sizes, order) = (shape(op.input(ir), ir), op.order(ir));
    ensure!(
        order.len() == 3 && (0..3).all(|axis| order.contains(&axis)),
        op,
        ir,
        "needs a permutation"
    );
    let sizes: Vec<_> = order.iter().map(|&axis| sizes[axis as usize]).collect();
    Ok(vec![like(op.input(ir), ir, &sizes)?])
}

fn infer_matmul(op: MatMulHandle, ir: &Ir) -> Result<Vec<Type>> {
    let (lhs, rhs) = (shape(op.lhs(ir), ir), shape(op.rhs(ir), ir));
    ensure!(lhs[1] == rhs[0], op, ir, "needs as many columns as rows");
    Ok(vec![like(op.lhs(ir), ir, &[lhs[0], rhs[1]])?])
}

fn verify_reshape(op: ReshapeHandle, ir: &Ir) -> Result {
    let count = |value: Value| value.ty(ir).element_count(ir.ctx());
    ensure!(
        count(op.input(ir)) == count(op.result(ir)),
        op,
        ir,
        "must keep the number of elements"
    );
    ensure!(
        op.shape(ir).to_vec() == shape(op.result(ir), ir),
        op,
        ir,
        "must give the shape that it names"
    );
    Ok(())
}

fn verify_conv(op: ConvHandle, ir: &Ir) -> Result {
    let [image, filter, bias, result] =
        [op.image(ir), op.filter(ir), op.bias(ir), op.result(ir)].map(|v| shape(v, ir));
    ensure!(
        image[3] == filter[3] && image[0] == result[0],
        op,
        ir,
        "must keep its channels and its batch"
    );
    ensure!(
        filter[0] == bias[0] && filter[0] == result[3],
        op,
        ir,
        "needs a bias and a channel for each filter"
    );
    Ok(())
}

fn verify_sum(op: SumHandle, ir: &Ir) -> Result {
    let mut sizes = shape(op.input(ir), ir).to_vec();
    ensure!((0..sizes.len() as i32).contains(&op.axis(ir)), op, ir, "has no such axis");
    sizes.remove(op.axis(ir) as usize);
    ensure!(op.result(ir).ty(ir) == like(op.input(ir), ir, &sizes)?, op, ir, "must drop its axis");
    Ok(())
}

fn verify_concat(op: ConcatHandle, ir: &Ir) -> Result {
    let length = shape(op.first(ir), ir)[0].saturating_add(shape(op.second(ir), ir)[0]);
    ensure!(shape(op.result(ir), ir) == [length], op, ir, "must be as long as its inputs together");
    Ok(())
}

fn verify_slice(op: SliceHandle, ir: &Ir) -> Result {
    let (input, starts, sizes) = (shape(op.input(ir), ir), op.starts(ir), op.sizes(ir));
    ensure!(
        starts.len() == 3 && sizes == shape(op.result(ir), ir) && sizes.len() == 3,
        op,
        ir,
        "has the wrong sizes"
    );
    let fits =
        |axis: usize| starts[axis] >= 0 && starts[axis].saturating_add(sizes[axis]) <= input[axis];
    ensure!((0..3).all(fits), op, ir, "must lie within its input");
    Ok(())
}

#[test]
fn every_op_is_reached_without_an_example() {
    for seed in 0..3 {
        RoundTrip::new::<Nn>().seed(seed).cases(2).run_strict();
    }
}
