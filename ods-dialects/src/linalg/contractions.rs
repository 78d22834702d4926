//! The named ops that add up products: those of matrices, and their like.

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::named::is_implied;
use super::structured::{Few, ask, is_projection, split};
use super::syntax::*;
use super::{IteratorType, TypeFn};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::{Listed, Named};

    class Contraction: Named { verify_regions = verify_contraction; }

    class Adjustable: Contraction {
        attributes(indexing_maps: Optional<AffineMapArrayAttr>, cast: Optional<TypeFn>);
        format = "`` custom<OwnMaps>($indexing_maps) `` custom<NamedAttributes>(attr-dict)
            `` custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs)) `` custom<ImpliedBody>($region)
            arrow-type($result_tensors)";
    }

    /// Adds the inner product of two vectors to an output of rank zero.
    pub op Dot("linalg.dot"): Contraction;
    /// Adds the product of a matrix and a vector to its output.
    pub op Matvec("linalg.matvec"): Contraction;
    /// Adds the product of a vector and a matrix to its output.
    pub op Vecmat("linalg.vecmat"): Contraction;
    /// Adds the product of a matrix and a vector to its output, for each position in the first dimension of all
    /// three.
    pub op BatchMatvec("linalg.batch_matvec"): Contraction;
    /// Adds the product of a vector and a matrix to its output, for each position in the first dimension of all
    /// three.
    pub op BatchVecmat("linalg.batch_vecmat"): Contraction;
    /// Adds to its output the product of a matrix and the transpose of another. All three are cut into tiles, which
    /// are their last two dimensions.
    pub op Mmt4d("linalg.mmt4d"): Contraction;
    /// Does as `linalg.mmt4d` does, for each position in the first dimension of all three operands.
    pub op BatchMmt4d("linalg.batch_mmt4d"): Contraction;

    /// Adds the product of two matrices to its output, after it has subtracted from each its zero point. Those are
    /// the third and fourth inputs, two scalars.
    pub op QuantizedMatmul("linalg.quantized_matmul"): Named;
    /// Does as `linalg.quantized_matmul` does, for each position in the first dimension of the matrices.
    pub op QuantizedBatchMatmul("linalg.quantized_batch_matmul"): Named;

    /// Adds the product of two matrices to its output. Their elements are first converted to the type of that, as
    /// `cast` says. Over the loops `(m, n, k)`, `indexing_maps` may transpose an input, or make it a vector along
    /// `k`.
    pub op Matmul("linalg.matmul"): Adjustable { verify = verify_matmul; }
    /// Does as `linalg.matmul` does, for each position in the first dimension of all three operands. Over the loops
    /// `(batch, m, n, k)`, `indexing_maps` may transpose an input, or leave out dimensions of it other than `k`.
    pub op BatchMatmul("linalg.batch_matmul"): Adjustable { verify = verify_batched; }
    /// Does as `linalg.batch_matmul` does, but adds all the products to one matrix. As in MLIR, it converts integers
    /// as signed whatever `cast` says.
    pub op BatchReduceMatmul("linalg.batch_reduce_matmul"): Adjustable { verify = verify_batched; }

    /// Adds to its output the products of two inputs, summed over the loops that both have and the output lacks.
    /// `indexing_maps` says which loop is which dimension of each operand. The elements are first converted as
    /// `cast` says.
    pub op Contract("linalg.contract"): Listed {
        attributes(indexing_maps: AffineMapArrayAttr, cast: Optional<TypeFn>);
        format = "`indexing_maps` `=` $indexing_maps `` custom<NamedAttributes>(attr-dict)
            `` custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs)) `` custom<ImpliedBody>($region)
            arrow-type($result_tensors)";
        can_print = is_implied;
        verify = verify_contract;
        verify_regions = verify_contraction;
    }
}

crate::structures! {
    DotHandle: for (k) [k], [k], [] => |body, x, y, sum| body.multiply_add(x, y, sum);
    MatvecHandle: for (m, k) [m, k], [k], [m] => |body, x, y, sum| body.multiply_add(x, y, sum);
    VecmatHandle: for (n, k) [k], [k, n], [n] => |body, x, y, sum| body.multiply_add(x, y, sum);
    BatchMatvecHandle: for (b, m, k) [b, m, k], [b, k], [b, m] => |body, x, y, sum| body.multiply_add(x, y, sum);
    BatchVecmatHandle: for (b, n, k) [b, k], [b, k, n], [b, n] => |body, x, y, sum| body.multiply_add(x, y, sum);
    Mmt4dHandle: for (m, n, k, m0, n0, k0) [m, k, m0, k0], [n, k, n0, k0], [m, n, m0, n0]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    BatchMmt4dHandle: for (b, m, n, k, m0, n0, k0) [b, m, k, m0, k0], [b, n, k, n0, k0], [b, m, n, m0, n0]
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    QuantizedMatmulHandle: for (m, n, k) [m, k], [k, n], [], [], [m, n]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    QuantizedBatchMatmulHandle: for (b, m, n, k) [b, m, k], [b, k, n], [], [], [b, m, n]
        => |body, x, y, x0, y0, sum| body.multiply_add_quantized([x, x0], [y, y0], sum);
    MatmulHandle: for (m, n, k) [m, k], [k, n], [m, n] or indexing_maps => |body, x, y, sum| body.multiply_add(x, y, sum);
    BatchMatmulHandle: for (b, m, n, k) [b, m, k], [b, k, n], [b, m, n] or indexing_maps
        => |body, x, y, sum| body.multiply_add(x, y, sum);
    BatchReduceMatmulHandle: for (b, m, n, k) [b, m, k], [b, k, n], [m, n] or indexing_maps => |body, x, y, sum| {
        let ty = body.type_of(sum);
        let (x, y) = (body.cast(TypeFn::CastSigned, x, ty)?, body.cast(TypeFn::CastSigned, y, ty)?);
        body.multiply_add(x, y, sum)
    };
}

crate::structures!(@op ContractHandle, Space::Given, |body, scalars| match *scalars {
    [x, y, sum] => body.multiply_add(x, y, sum),
    _ => Err(body.wrong_count(3)),
});

/// The maps of the two inputs and of the output.
fn three_maps(op: OpId, ir: &Ir) -> Result<[AffineMap; 3]> {
    let maps = ask(op, ir, |op| op.maps(ir)).transpose()?.unwrap_or_default();
    let three = maps.try_into().ok().filter(|_| matches!(split(op, ir), ([_, _], [_])));
    three.ok_or_else(|| {
        op.error(ir, "needs two inputs and one output, and an indexing map for each")
    })
}

/// The loop that each result of `map` is. Any other result is no loop that an op has.
fn loops_of(ctx: &Context, map: AffineMap) -> Few<u32> {
    map.results(ctx)
        .iter()
        .map(|result: &AffineExpr| result.as_dim(ctx).unwrap_or(u32::MAX))
        .collect()
}

fn verify_contraction(op: OpId, ir: &Ir) -> Result {
    let are_plain = three_maps(op, ir)?.iter().all(|&map| is_projection(ir.ctx(), map));
    ensure!(are_plain, op, ir, "needs indexing maps that only choose among its loops");
    let reduces = ask(op, ir, |op| op.iterators(ir).contains(&IteratorType::Reduction));
    ensure!(reduces == Some(true), op, ir, "needs a loop that it sums over");
    ensure!(
        adds_a_product(ir, op.regions(ir)[0]).is_some(),
        op,
        ir,
        "needs a body that adds the product of its inputs to its output"
    );
    Ok(())
}

/// Whether a body yields `sum + x * y`, with any conversions on the way.
fn adds_a_product(ir: &Ir, body: Region) -> Option<()> {
    const PAIRS: [[&str; 2]; 4] = [
        ["arith.addf", "arith.mulf"],
        ["arith.addi", "arith.muli"],
        ["complex.add", "complex.mul"],
        ["arith.ori", "arith.andi"],
    ];
    let origin = |mut value: Value| {
        // Outside the body, the conversions could go round in a circle.
        let is_conversion = |op: &OpId| {
            op.operands(ir).len() == 1
                && op.parent_region(ir) == Some(body)
                && op.effects(ir) == Effects::NONE
        };
        for _ in body.ops(ir) {
            let Some(conversion) = value.defining_op(ir).filter(is_conversion) else { break };
            value = conversion.operands(ir)[0];
        }
        value
    };
    let binary = |value: Value| {
        let op = origin(value).defining_op(ir)?;
        Some((op.name(ir), <[Value; 2]>::try_from(op.operands(ir)).ok()?.map(origin)))
    };
    let [x, y, sum] = body.arguments(ir).try_into().ok()?;
    let (addition, terms) = binary(*body.entry(ir)?.last_op(ir)?.operands(ir).first()?)?;
    let (multiplication, factors) = binary(terms[1 - terms.iter().position(|&term| term == sum)?])?;
    (PAIRS.contains(&[addition, multiplication]) && (factors == [x, y] || factors == [y, x]))
        .then_some(())
}

fn verify_matmul(op: MatmulHandle, ir: &Ir) -> Result {
    let (m, n, k) = (0, 1, 2);
    for (index, (map, own)) in three_maps(*op, ir)?.into_iter().zip([m, n]).enumerate() {
        let loops = loops_of(ir.ctx(), map);
        let fits = *loops == [k] || *loops == [own, k] || *loops == [k, own];
        ensure!(
            fits,
            op,
            ir,
            "can only transpose input #{index}, or make it a vector along the last loop"
        );
    }
    Ok(())
}

fn verify_batched(op: OpId, ir: &Ir) -> Result {
    let (b, m, n, k) = (0, 1, 2, 3);
    let [left, right, output] = three_maps(op, ir)?.map(|map| loops_of(ir.ctx(), map));
    let lefts: [&[u32]; 5] = [&[b, m, k], &[b, k, m], &[b, k], &[m, k], &[k]];
    let rights: [&[u32]; 5] = [&[b, k, n], &[b, n, k], &[b, k], &[k, n], &[k]];
    ensure!(
        lefts.contains(&&*left),
        op,
        ir,
        "has a map for input #0 that neither transposes nor broadcasts its matrices"
    );
    ensure!(
        rights.contains(&&*right),
        op,
        ir,
        "has a map for input #1 that neither transposes nor broadcasts its matrices"
    );
    let kept = if op.is::<BatchMatmulHandle>(ir) { &[b, m, n][..] } else { &[m, n] };
    ensure!(output.as_slice() == kept, op, ir, "cannot change the map of its output");
    Ok(())
}

fn verify_contract(op: ContractHandle, ir: &Ir) -> Result {
    let [mut left, mut right, mut output] = three_maps(*op, ir)?.map(|map| loops_of(ir.ctx(), map));
    [&mut left, &mut right, &mut output].into_iter().for_each(|loops| loops.sort_unstable());
    let has = |loops: &[u32], counter: &u32| loops.binary_search(counter).is_ok();
    let is_alone =
        |counter: &&u32| has(&left, counter) != has(&right, counter) && !has(&output, counter);
    if let Some(counter) = left.iter().chain(&right).find(is_alone) {
        return Err(op.error(
            ir,
            format_args!("has loop #{counter} in one input only, and so needs it in its output"),
        ));
    }
    let is_summed = |counter: &u32| has(&right, counter) && !has(&output, counter);
    ensure!(
        left.iter().any(is_summed),
        op,
        ir,
        "needs a loop that both inputs have and its output lacks"
    );
    Ok(())
}
