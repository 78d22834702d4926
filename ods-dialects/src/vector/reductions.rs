//! Combining the elements of one vector.

use ods_runtime::prelude::*;

use super::shape::{Dim, dims, element, has_dims, mask_like, shape, wrong_dims};
use super::{CombiningKind, Extract, MaskableOpInterface, ShapeCast, is_masked};
use crate::arith::FastMath;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Combining: Pure {
        attributes(kind: CombiningKind);
    }

    /// Combines all elements of a vector of rank 0 or 1, and `acc` if that is given, into a scalar.
    ///
    /// ```mlir
    /// %sum = vector.reduction <add>, %v, %start : vector<8xf32> into f32
    /// ```
    pub op Reduction("vector.reduction"): Combining + AllElementTypesMatch(vector, dest) + AllTypesMatch(dest, acc) {
        operands(vector: AnyVectorOfAnyRank, acc: Optional<AnyType>);
        attributes(fastmath: FastMath = FastMath::NONE);
        results(#[given] dest: AnyType);
        interfaces(MaskableOpInterface);
        format = "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
            `:` type($vector) `into` type($dest)";
        verify = |op, ir| {
            ensure!(shape(op.vector(ir), ir).len() <= 1, op, ir, "needs a vector of rank 0 or 1");
            op.kind(ir).check(*op, ir, op.dest(ir).ty(ir))
        };
    }

    /// Combines the elements of `source` along `reduction_dims`, starting from `acc`. The result has the other
    /// dimensions, and is a scalar if there are none.
    ///
    /// ```mlir
    /// %rows = vector.multi_reduction <add>, %m, %zeros [1] : vector<4x8xf32> to vector<4xf32>
    /// ```
    pub op MultiReduction("vector.multi_reduction"):
        Combining + AllTypesMatch(dest, acc) + AllElementTypesMatch(source, dest)
    {
        operands(source: AnyVectorOfNonZeroRank, acc: AnyType);
        attributes(reduction_dims: DenseI64ArrayAttr);
        results(dest: AnyType);
        interfaces(MaskableOpInterface);
        format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
        verify = verify_multi_reduction;
        patterns(combine_single_elements);
    }

    /// Gives the running combination of `source` along `reduction_dim`, and the last value of each run.
    ///
    /// If the scan is `inclusive`, each element of `dest` takes in the element of `source` at its position. Otherwise it
    /// takes in only those before, and the first is from `initial_value`, which lacks the scanned dimension.
    ///
    /// ```mlir
    /// %all, %last = vector.scan <add>, %m, %zeros {inclusive = true, reduction_dim = 1 : i64}
    ///     : vector<4x8xf32>, vector<4xf32>
    /// ```
    pub op Scan("vector.scan"):
        Combining + AllTypesMatch(source, dest) + AllTypesMatch(initial_value, accumulated_value)
    {
        operands(source: AnyVectorOfNonZeroRank, initial_value: AnyVectorOfAnyRank);
        attributes(reduction_dim: I64Attr, inclusive: BoolAttr);
        results(dest: AnyVectorOfNonZeroRank, accumulated_value: AnyVectorOfAnyRank);
        format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
        verify = verify_scan;
    }
}

impl Reduction {
    /// Builds a reduction to the element type of `vector`.
    pub fn of(
        builder: &mut Builder,
        kind: CombiningKind,
        vector: Value,
        acc: Option<Value>,
    ) -> ReductionHandle {
        Self::build(builder, kind, vector, acc, element(vector, builder))
    }
}

impl MaskableOpInterface for ReductionHandle {
    fn mask_type(&self, ir: &Ir) -> Option<Type> {
        Some(mask_like(self.vector(ir), ir))
    }
}

impl MaskableOpInterface for MultiReductionHandle {
    fn mask_type(&self, ir: &Ir) -> Option<Type> {
        Some(mask_like(self.source(ir), ir))
    }
}

fn verify_multi_reduction(op: MultiReductionHandle, ir: &Ir) -> Result {
    let (ctx, reduced, dest) = (ir.ctx(), op.reduction_dims(ir), op.dest(ir));
    let kept = (0..).zip(dims(ctx, op.source(ir).ty(ir))).filter(|(at, _)| !reduced.contains(at));
    let kept = kept.map(|(_, dim)| dim);
    if kept.clone().next().is_none() {
        let is_scalar = dest.ty(ir) == element(dest, ir);
        ensure!(is_scalar, op, ir, "reduces every dimension, and so must give a scalar");
    } else if !has_dims(ctx, dest.ty(ir), kept.clone()) {
        return Err(wrong_dims(*op, ir, "a result", kept));
    }
    Ok(())
}

/// Along dimensions of size one, there is only one element to combine with the accumulator.
fn combine_single_elements(op: MultiReductionHandle, b: &mut Builder) -> Option<()> {
    let (ctx, source, acc) = (b.ctx(), op.source(b), op.acc(b));
    let is_single = |(at, dim)| dim == Dim::fixed(1) || !op.reduction_dims(b).contains(&at);
    (!is_masked(*op, b) && (0..).zip(dims(ctx, source.ty(b))).all(is_single)).then_some(())?;
    let (name, ty) = (op.kind(b).arith_op(ctx, element(source, b))?, acc.ty(b));
    let elements = if !ty.is_vector(ctx) {
        Extract::at(b, source, &vec![0; shape(source, b).len()]).ok()?
    } else if ty != source.ty(b) {
        ShapeCast::build(b, source, ty).result(b)
    } else {
        source
    };
    let mut state = OpState::new(ctx.op_kind(name), b.location());
    state.add_operands(&[acc, elements]).add_results(&[ty]);
    let combined = b.create(state).results(b)[0];
    b.replace(op, &[combined]);
    Some(())
}

fn verify_scan(op: ScanHandle, ir: &Ir) -> Result {
    let (sizes, scanned) = (shape(op.source(ir), ir), op.reduction_dim(ir));
    let rank = sizes.len();
    ensure!((0..rank as i64).contains(&scanned), op, ir, "must scan a dimension below {rank}");
    let others = (0..).zip(sizes).filter(|&(at, _)| at != scanned).map(|(_, size)| size);
    let fits = others.eq(shape(op.initial_value(ir), ir));
    ensure!(
        fits,
        op,
        ir,
        "needs an initial value shaped like the source without dimension {scanned}"
    );
    op.kind(ir).check(*op, ir, element(op.source(ir), ir))
}
