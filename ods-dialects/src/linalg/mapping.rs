//! The structured ops of any rank whose maps follow from a list of dimensions.

use ods_runtime::AffineMap;
use ods_runtime::prelude::*;

use super::generic::{fill, name_scalars};
use super::short_bodies::{Passing, Payload, Scalars, Takes, is_passing, pass_on};
use super::structured::{Few, projection};
use super::syntax::{InsOuts, results_for, tensor_types};
use super::{IteratorType, StructuredOp};
use crate::shapes::dimensions::{are_distinct, is_permutation, marks, others};
use crate::shapes::{shape, show};

type Ranked = AnyTypeOf<(AnyMemRef, AnyRankedTensor)>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::named::Structured;

    /// Computes each element of `init` from those at the same place in the inputs, which all have its shape.
    ///
    /// The body takes them and the old element. If it is one op on the inputs' elements, the text gives only that:
    ///
    /// ```mlir
    /// %sum = linalg.map { arith.addf } ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%init : tensor<8xf32>)
    /// ```
    pub op Map("linalg.map"): Structured {
        operands(inputs: Variadic<Ranked>, init: Ranked);
        results(result: Variadic<AnyTensor>);
        regions(mapper: SizedRegion<1>);
        format = "`` custom<Payload>($mapper, \"Takes::Inputs\") (`ins` `(` $inputs^ `:` type($inputs) `)`)?
            `outs` `(` $init `:` type($init) `)` attr-dict implied<tensor_type>(type($result), type($init))
            `` custom<Scalars>(ref($mapper), \"Takes::Inputs\")";
        result_names = |op, ir, namer| name_first(*op, ir, namer, "mapped");
        argument_names = |op, region, ir, namer| name_scalars(*op, region, ir, namer, "init");
        verify = |op, ir| same_shapes(*op, ir, op.operands(ir), "its inputs and its output");
    }

    /// Combines the elements of each input along `dimensions`, which are in rising order, into its `init`.
    ///
    /// The body takes an element of each input and then what each `init` holds so far. If it is one op on the latter and
    /// the former, the text gives only that:
    ///
    /// ```mlir
    /// %sums = linalg.reduce { arith.addf } ins(%rows : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
    /// ```
    pub op Reduce("linalg.reduce"): Structured + SameVariadicOperandSize {
        operands(#[non_empty] inputs: Variadic<Ranked>, inits: Variadic<Ranked>);
        attributes(dimensions: ConfinedAttr<DenseI64ArrayAttr, DenseArrayStrictlySorted>);
        results(results: Variadic<AnyTensor>);
        regions(combiner: SizedRegion<1>);
        format = "`` custom<Payload>($combiner, \"Takes::InitFirst\")
            `` custom<InsOuts>($inputs, type($inputs), $inits, type($inits)) `dimensions` `=` $dimensions ` ` attr-dict
            implied<tensor_types>(type($results), type($inits)) `` custom<Scalars>(ref($combiner), \"Takes::InitFirst\")";
        result_names = |op, ir, namer| name_first(*op, ir, namer, "reduced");
        argument_names = |op, region, ir, namer| name_scalars(*op, region, ir, namer, "init");
        verify = verify_reduce;
    }

    class Moving: Structured {
        operands(input: Ranked, init: Ranked);
        results(result: Variadic<AnyTensor>);
        regions(region: SizedRegion<1>);
        can_print = |op, ir| is_passing(ir, op.regions(ir)[0]);
    }

    /// Copies `input` into `init`, whose dimension `i` is dimension `permutation[i]` of the input.
    pub op Transpose("linalg.transpose"): Moving {
        attributes(permutation: DenseI64ArrayAttr);
        format = "`` custom<Passing>($region) `ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`
            `permutation` `=` $permutation ` ` attr-dict implied<tensor_type>(type($result), type($init))";
        result_names = |op, ir, namer| name_first(*op, ir, namer, "transposed");
        verify = verify_transpose;
        fold = |op, ir| fold_unmoved(*op, ir).filter(|_| op.permutation(ir).is_sorted());
    }

    /// Copies `input` into `init`, and repeats it along the `dimensions` of `init` that it lacks.
    pub op Broadcast("linalg.broadcast"): Moving {
        attributes(dimensions: DenseI64ArrayAttr);
        format = "`` custom<Passing>($region) `ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`
            `dimensions` `=` $dimensions ` ` attr-dict implied<tensor_type>(type($result), type($init))";
        result_names = |op, ir, namer| name_first(*op, ir, namer, "broadcasted");
        verify = verify_broadcast;
        fold = |op, ir| fold_unmoved(*op, ir);
    }
}

crate::__structured_effects!(MapHandle, ReduceHandle, TransposeHandle, BroadcastHandle);

fn tensor_type(ctx: &Context, output: Type) -> Result<Vec<Type>> {
    tensor_types(ctx, &[output])
}

/// The input of a `transpose` or a `broadcast`, if it has the type of the result and the body only passes it on.
fn fold_unmoved(op: OpId, ir: &Ir) -> Option<Value> {
    let input = op.operands(ir)[0];
    let is_alike = op.results(ir).first()?.ty(ir) == input.ty(ir);
    (is_alike && is_passing(ir, op.regions(ir)[0])).then_some(input)
}

fn name_first(op: OpId, ir: &Ir, namer: &mut Namer, name: &str) {
    op.results(ir).first().inspect(|&&first| namer.value(first, name));
}

impl Map {
    /// Builds the op. `body` takes an element of each input and of `init`, and returns the new one.
    pub fn build_with<'c>(
        builder: &mut Builder<'_, 'c>,
        inputs: &[Value],
        init: Value,
        body: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> Value,
    ) -> MapHandle {
        let op = Self::build(builder, inputs, init, &results_for(builder, &[init]));
        fill(builder, *op, |inside, scalars| vec![body(inside, scalars)]);
        op
    }
}

impl Reduce {
    /// Builds the op. `body` takes an element of each input and of each init, and returns the new ones.
    pub fn build_with<'c>(
        builder: &mut Builder<'_, 'c>,
        inputs: &[Value],
        inits: &[Value],
        dimensions: &[i64],
        body: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> Vec<Value>,
    ) -> ReduceHandle {
        let op = Self::build(builder, inputs, inits, dimensions, &results_for(builder, inits));
        fill(builder, *op, body);
        op
    }
}

impl Transpose {
    /// Builds the op with its body.
    pub fn build_with(
        builder: &mut Builder,
        input: Value,
        init: Value,
        permutation: &[i64],
    ) -> TransposeHandle {
        let op = Self::build(builder, input, init, permutation, &results_for(builder, &[init]));
        pass_on(*op, builder);
        op
    }
}

impl Broadcast {
    /// Builds the op with its body.
    pub fn build_with(
        builder: &mut Builder,
        input: Value,
        init: Value,
        dimensions: &[i64],
    ) -> BroadcastHandle {
        let op = Self::build(builder, input, init, dimensions, &results_for(builder, &[init]));
        pass_on(*op, builder);
        op
    }
}

fn rank(value: Value, ir: &Ir) -> usize {
    shape(value, ir).len()
}

// The verifiers below leave these ops no shapes but those that fit their maps.

impl StructuredOp for MapHandle {
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>> {
        Ok(vec![
            AffineMap::identity(ir.ctx(), rank(self.init(ir), ir) as u32);
            self.operands(ir).len()
        ])
    }

    fn iterators(&self, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; self.loop_count(ir)]
    }

    fn loop_count(&self, ir: &Ir) -> usize {
        rank(self.init(ir), ir)
    }

    fn shapes_plainly_fit(&self, _: &Ir) -> bool {
        true
    }
}

impl StructuredOp for ReduceHandle {
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>> {
        let (ctx, loops, count) = (ir.ctx(), rank(self.inputs(ir)[0], ir), self.inputs(ir).len());
        let kept = projection(ctx, loops, others(loops, self.dimensions(ir)))?;
        Ok([AffineMap::identity(ctx, loops as u32), kept]
            .iter()
            .flat_map(|&map| std::iter::repeat_n(map, count))
            .collect())
    }

    fn iterators(&self, ir: &Ir) -> Vec<IteratorType> {
        let kind =
            |is_reduced| if is_reduced { IteratorType::Reduction } else { IteratorType::Parallel };
        marks(self.loop_count(ir), self.dimensions(ir)).into_iter().map(kind).collect()
    }

    fn loop_count(&self, ir: &Ir) -> usize {
        rank(self.inputs(ir)[0], ir)
    }

    fn shapes_plainly_fit(&self, _: &Ir) -> bool {
        true
    }
}

impl StructuredOp for TransposeHandle {
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>> {
        let (ctx, permutation) = (ir.ctx(), self.permutation(ir));
        let mut inverse = Few::from_iter(0..permutation.len());
        inverse.sort_by_key(|&dim| permutation[dim]);
        Ok(vec![
            projection(ctx, inverse.len(), inverse)?,
            AffineMap::identity(ctx, permutation.len() as u32),
        ])
    }

    fn iterators(&self, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; self.loop_count(ir)]
    }

    fn loop_count(&self, ir: &Ir) -> usize {
        rank(self.init(ir), ir)
    }

    fn shapes_plainly_fit(&self, _: &Ir) -> bool {
        true
    }
}

impl StructuredOp for BroadcastHandle {
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>> {
        let (ctx, loops) = (ir.ctx(), rank(self.init(ir), ir));
        Ok(vec![
            projection(ctx, loops, others(loops, self.dimensions(ir)))?,
            AffineMap::identity(ctx, loops as u32),
        ])
    }

    fn iterators(&self, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; self.loop_count(ir)]
    }

    fn loop_count(&self, ir: &Ir) -> usize {
        rank(self.init(ir), ir)
    }

    fn shapes_plainly_fit(&self, _: &Ir) -> bool {
        true
    }
}

crate::destination::inits_in_group!(1: MapHandle, ReduceHandle, TransposeHandle, BroadcastHandle);

fn same_shapes(op: OpId, ir: &Ir, values: &[Value], what: &str) -> Result {
    let are_same = values.windows(2).all(|pair| shape(pair[0], ir) == shape(pair[1], ir));
    ensure!(are_same, op, ir, "needs one shape for {what}");
    Ok(())
}

/// Checks that `small` has the sizes of `large` without those at the `dimensions`.
fn check_without(op: OpId, ir: &Ir, large: Value, dimensions: &[i64], small: Value) -> Result {
    let sizes = shape(large, ir);
    let kept = Few::from_iter(others(sizes.len(), dimensions).map(|dim| sizes[dim]));
    ensure!(
        are_distinct(sizes.len(), dimensions),
        op,
        ir,
        "needs distinct dimensions below {}",
        sizes.len()
    );
    ensure!(
        kept.as_slice() == shape(small, ir),
        op,
        ir,
        "needs the sizes {} where it has {}",
        show(&kept),
        show(shape(small, ir))
    );
    Ok(())
}

fn verify_reduce(op: ReduceHandle, ir: &Ir) -> Result {
    same_shapes(*op, ir, op.inputs(ir), "its inputs")?;
    same_shapes(*op, ir, op.inits(ir), "its outputs")?;
    check_without(*op, ir, op.inputs(ir)[0], op.dimensions(ir), op.inits(ir)[0])
}

fn verify_broadcast(op: BroadcastHandle, ir: &Ir) -> Result {
    check_without(*op, ir, op.init(ir), op.dimensions(ir), op.input(ir))
}

fn verify_transpose(op: TransposeHandle, ir: &Ir) -> Result {
    let (sizes, permutation) = (shape(op.input(ir), ir), op.permutation(ir));
    let is_whole = is_permutation(sizes.len(), permutation);
    ensure!(is_whole, op, ir, "needs a permutation of the {} dimensions of its input", sizes.len());
    let wanted = Few::from_iter(permutation.iter().map(|&dim| sizes[dim as usize]));
    ensure!(
        wanted.as_slice() == shape(op.init(ir), ir),
        op,
        ir,
        "needs an output of the sizes {}",
        show(&wanted)
    );
    Ok(())
}
