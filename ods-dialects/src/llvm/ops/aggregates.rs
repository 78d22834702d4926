//! The parts of structs, arrays and vectors.

use ods_runtime::prelude::*;

use super::fold;
use crate::llvm::{
    Aggregate, ArrayType, LlvmType, LlvmVector, Primitive, StructType, is_compatible,
};

// The formats with `implied` end in a space, because MLIR prints one there.
define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// One element of a vector.
    ///
    /// The position is any integer. The result is poison if it is past the end.
    ///
    /// ```mlir
    /// %x = llvm.extractelement %v[%i : i32] : vector<4xf32>
    /// ```
    pub op ExtractElement("llvm.extractelement"): Pure + TypesMatchWith(vector, res, element_type) {
        operands(vector: LlvmVector, position: AnySignlessInteger);
        results(res: LlvmType);
        format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
    }

    /// A vector with one element replaced.
    ///
    /// The position is any integer. The result is poison if it is past the end.
    ///
    /// ```mlir
    /// %w = llvm.insertelement %x, %v[%i : i32] : vector<4xf32>
    /// ```
    pub op InsertElement("llvm.insertelement"):
        Pure + TypesMatchWith(vector, value, element_type) + AllTypesMatch(res, vector)
    {
        operands(vector: LlvmVector, value: Primitive, position: AnySignlessInteger);
        results(res: LlvmVector);
        format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
    }

    /// A vector of elements that are picked from two others.
    ///
    /// The mask has a number for each element of the result. It counts through `v1` and then `v2`, which have one type;
    /// -1 gives poison. For scalable vectors it has only zeros.
    ///
    /// ```mlir
    /// %w = llvm.shufflevector %a, %b [0, 4, 1, 5] : vector<4xf32>
    /// ```
    pub op ShuffleVector("llvm.shufflevector"): Pure + AllTypesMatch(v1, v2) {
        operands(v1: LlvmVector, v2: LlvmVector);
        attributes(mask: DenseI32ArrayAttr);
        results(res: LlvmVector);
        format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` ` implied<shuffled>(type($res), type($v1), $mask)";
        verify = verify_mask;
        fold = fold::shuffle;
    }

    /// A field of a struct or an element of an array, at any depth.
    ///
    /// The position has a constant for each level, within its bounds.
    ///
    /// ```mlir
    /// %x = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    /// ```
    pub op ExtractValue("llvm.extractvalue"): Pure {
        operands(container: Aggregate);
        attributes(position: DenseI64ArrayAttr);
        results(res: LlvmType);
        format = "$container `` $position attr-dict `:` type($container) ` `
            implied<part_type>(type($res), type($container), $position)";
        verify = |op, ir| verify_part(*op, ir, op.container(ir), op.position(ir), op.res(ir));
        fold = fold::extract_value;
        patterns(fold::extract_from_source);
    }

    /// A struct or an array with one part replaced, at any depth.
    ///
    /// The position has a constant for each level, within its bounds. To make a whole new value, start from
    /// `llvm.mlir.poison`.
    ///
    /// ```mlir
    /// %t = llvm.insertvalue %x, %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    /// ```
    pub op InsertValue("llvm.insertvalue"): Pure + AllTypesMatch(container, res) {
        operands(container: Aggregate, value: Primitive);
        attributes(position: DenseI64ArrayAttr);
        results(res: Aggregate);
        format = "$value `,` $container `` $position attr-dict `:` type($container) ` `
            implied<part_type>(type($value), type($container), $position)";
        verify = |op, ir| verify_part(*op, ir, op.container(ir), op.position(ir), op.value(ir));
    }
}

fn element_type(ctx: &Context, vector: Type) -> Option<Type> {
    vector.element_type(ctx)
}

fn shuffled(ctx: &Context, vector: Type, mask: &[i32]) -> Result<Type> {
    if !vector.is::<LlvmVector>(ctx) {
        return Err(Error::message(format!("cannot shuffle a '{}'", vector.display(ctx))));
    }
    let is_scalable = vector.scalable_dims(ctx).contains(&true);
    Type::scalable_vector(
        ctx,
        &[mask.len() as i64],
        &[is_scalable],
        vector.element_type_or_self(ctx),
    )
}

fn verify_mask(op: ShuffleVectorHandle, ir: &Ir) -> Result {
    let is_scalable = op.v1(ir).ty(ir).scalable_dims(ir.ctx()).contains(&true);
    let fits = !is_scalable || op.mask(ir).iter().all(|&lane| lane == 0);
    ensure!(fits, op, ir, "takes scalable vectors, and so must have only zeros in its mask");
    Ok(())
}

/// The type of what is at `position` in a struct or an array.
pub(super) fn part_type(ctx: &Context, container: Type, position: &[i64]) -> Result<Type> {
    position.iter().try_fold(container, |ty, &index| {
        let part = u64::try_from(index).ok().and_then(|index| match ty.get::<ArrayType>(ctx) {
            Some(array) => (index < array.len).then_some(array.element),
            None => StructType::fields_of(ctx, ty)?.get(usize::try_from(index).ok()?).copied(),
        });
        part.ok_or_else(|| Error::message(format!("'{}' has no part #{index}", ty.display(ctx))))
    })
}

fn verify_part(op: OpId, ir: &Ir, container: Value, position: &[i64], part: Value) -> Result {
    let (ctx, container) = (ir.ctx(), container.ty(ir));
    ensure!(
        is_compatible(ctx, container),
        op,
        ir,
        "must take a struct or an array of LLVM's types"
    );
    let wanted = part_type(ctx, container, position)?;
    let (found, shown) = (part.ty(ir), wanted.display(ctx));
    ensure!(
        found == wanted,
        op,
        ir,
        "has a '{}' for a part of the type '{shown}'",
        found.display(ctx)
    );
    Ok(())
}
