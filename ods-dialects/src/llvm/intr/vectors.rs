//! The intrinsics on whole vectors, and on matrices that are held in them.

use ods_runtime::prelude::*;

use super::{FloatVector, IntegerVector, Mask, PointerVector};
use crate::llvm::{FastmathFlags, LlvmType, LlvmVector, Pointer};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::{Annotated, Called, Fast, Giving};

    class Reducing: Giving + Pure + SameOperandsAndResultElementType { operands(#[rename = "in"] input: IntegerVector); }
    class Choosing: Called + Fast + SameOperandsAndResultElementType { operands(#[rename = "in"] input: FloatVector); }
    class Accumulating: Giving + Fast + Pure + SameOperandsAndResultElementType {
        operands(start_value: AnyFloat, input: FloatVector);
    }

    /// Gives the sum of a vector's integers.
    pub op VectorReduceAdd("llvm.intr.vector.reduce.add"): Reducing;
    /// Gives the product of a vector's integers.
    pub op VectorReduceMul("llvm.intr.vector.reduce.mul"): Reducing;
    /// Gives the bits that are set in all of a vector's integers.
    pub op VectorReduceAnd("llvm.intr.vector.reduce.and"): Reducing;
    /// Gives the bits that are set in any of a vector's integers.
    pub op VectorReduceOr("llvm.intr.vector.reduce.or"): Reducing;
    /// Gives the bits that are set in an odd number of a vector's integers.
    pub op VectorReduceXor("llvm.intr.vector.reduce.xor"): Reducing;
    /// Gives the greatest of a vector's signed integers.
    pub op VectorReduceSmax("llvm.intr.vector.reduce.smax"): Reducing;
    /// Gives the least of a vector's signed integers.
    pub op VectorReduceSmin("llvm.intr.vector.reduce.smin"): Reducing;
    /// Gives the greatest of a vector's unsigned integers.
    pub op VectorReduceUmax("llvm.intr.vector.reduce.umax"): Reducing;
    /// Gives the least of a vector's unsigned integers.
    pub op VectorReduceUmin("llvm.intr.vector.reduce.umin"): Reducing;

    /// Gives the greatest of a vector's floats, passing over NaNs.
    pub op VectorReduceFmax("llvm.intr.vector.reduce.fmax"): Choosing;
    /// Gives the least of a vector's floats, passing over NaNs.
    pub op VectorReduceFmin("llvm.intr.vector.reduce.fmin"): Choosing;
    /// Gives the greatest of a vector's floats, or a NaN if there is one.
    pub op VectorReduceFmaximum("llvm.intr.vector.reduce.fmaximum"): Choosing;
    /// Gives the least of a vector's floats, or a NaN if there is one.
    pub op VectorReduceFminimum("llvm.intr.vector.reduce.fminimum"): Choosing;

    /// Adds a vector's floats to `start_value`, in order unless the flag `reassoc` is set.
    pub op VectorReduceFadd("llvm.intr.vector.reduce.fadd"): Accumulating;
    /// Multiplies `start_value` by a vector's floats, in order unless the flag `reassoc` is set.
    pub op VectorReduceFmul("llvm.intr.vector.reduce.fmul"): Accumulating;

    /// Gives the factor by which the length of a scalable vector exceeds that in its type.
    pub op Vscale("llvm.intr.vscale"): Giving;
    /// Gives the vector 0, 1, 2, …
    pub op Stepvector("llvm.intr.stepvector"): Pure {
        results(res: IntegerVector);
        format = "attr-dict `:` type($res)";
    }
    /// Gives the mask whose lane `i` is true if `base + i` is below `n`, both unsigned.
    pub op GetActiveLaneMask("llvm.intr.get.active.lane.mask"): Giving + Pure {
        operands(base: AnySignlessInteger, n: AnySignlessInteger);
        format = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)";
    }
    /// Gives `dstvec` with `srcvec` in place of its elements from `pos` on.
    pub op VectorInsert("llvm.intr.vector.insert"): Pure + AllTypesMatch(dstvec, res) {
        operands(dstvec: LlvmVector, srcvec: LlvmVector);
        attributes(pos: I64Attr);
        results(res: LlvmVector);
        format = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)";
        verify = |op, ir| verify_part(*op, ir, op.srcvec(ir), op.dstvec(ir));
    }
    /// Gives the elements of `srcvec` from `pos` on, as many as the result has.
    pub op VectorExtract("llvm.intr.vector.extract"): Pure {
        operands(srcvec: LlvmVector);
        attributes(pos: I64Attr);
        results(res: LlvmVector);
        format = "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)";
        verify = |op, ir| verify_part(*op, ir, op.res(ir), op.srcvec(ir));
    }
    /// Gives a vector of twice the length, with the elements of `vec1` and `vec2` by turns.
    pub op VectorInterleave2("llvm.intr.vector.interleave2"): Giving + Pure + AllTypesMatch(vec1, vec2) {
        operands(vec1: LlvmVector, vec2: LlvmVector);
        verify = verify_interleave;
    }
    /// Gives a struct of two vectors: the elements of `vec` at even positions, and those at odd ones.
    pub op VectorDeinterleave2("llvm.intr.vector.deinterleave2"): Giving + Pure { operands(vec: LlvmVector); }

    class Aligned { attributes(alignment: I32Attr); }
    class Loading: Aligned {
        results(res: LlvmVector);
        format = "operands attr-dict `:` functional-type(operands, results)";
    }

    /// Reads a vector at `data`, but only the lanes that are true in `mask`. The others are from `pass_thru`, or
    /// poison.
    pub op MaskedLoad("llvm.intr.masked.load"): Loading {
        operands(data: Pointer, mask: Mask, pass_thru: Optional<LlvmVector>);
        attributes(nontemporal: UnitAttr);
    }
    /// Writes those lanes of `value` that are true in `mask` to the vector at `data`.
    pub op MaskedStore("llvm.intr.masked.store"): Aligned {
        operands(value: LlvmVector, data: Pointer, mask: Mask);
        format = "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))";
    }
    /// Reads each lane that is true in `mask` at its own address. The others are from `pass_thru`, or poison.
    pub op MaskedGather("llvm.intr.masked.gather"): Loading {
        operands(ptrs: PointerVector, mask: Mask, pass_thru: Variadic<LlvmVector>);
        verify = |op, ir| verify_addresses(*op, ir, op.ptrs(ir), op.res(ir));
    }
    /// Writes each lane of `value` that is true in `mask` to its own address, in order.
    pub op MaskedScatter("llvm.intr.masked.scatter"): Aligned {
        operands(value: LlvmVector, ptrs: PointerVector, mask: Mask);
        format = "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)";
        verify = |op, ir| verify_addresses(*op, ir, op.ptrs(ir), op.value(ir));
    }
    /// Reads consecutive elements at `ptr` into the lanes that are true in `mask`. The others are from `passthru`.
    pub op MaskedExpandload("llvm.intr.masked.expandload"): Giving + Annotated {
        operands(ptr: Pointer, mask: Mask, passthru: LlvmVector);
    }
    /// Writes the lanes of `value` that are true in `mask` to consecutive elements at `ptr`.
    pub op MaskedCompressstore("llvm.intr.masked.compressstore"): Annotated {
        operands(value: LlvmVector, ptr: Pointer, mask: Mask);
    }

    class Strided {
        operands(data: Pointer, stride: AnySignlessInteger);
        attributes(#[rename = "isVolatile"] is_volatile: BoolAttr, rows: I32Attr, columns: I32Attr);
    }
    class OfMatrix { operands(matrix: LlvmVector); }

    /// Reads a matrix into a vector, column by column. The columns start `stride` elements apart, from `data` on.
    pub op MatrixColumnMajorLoad("llvm.intr.matrix.column.major.load"): Strided {
        results(res: LlvmVector);
        format = "$data `,` `<` `stride` `=` $stride `>` attr-dict
            `:` type($res) `from` qualified(type($data)) `stride` type($stride)";
    }
    /// Writes the matrix in a vector, column by column. The columns start `stride` elements apart, from `data` on.
    pub op MatrixColumnMajorStore("llvm.intr.matrix.column.major.store"): OfMatrix + Strided {
        format = "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
            `:` type($matrix) `to` qualified(type($data)) `stride` type($stride)";
    }
    /// Multiplies two matrices. Each is held in a vector, column by column, and so is the product.
    pub op MatrixMultiply("llvm.intr.matrix.multiply") {
        operands(lhs: LlvmVector, rhs: LlvmVector);
        attributes(lhs_rows: I32Attr, lhs_columns: I32Attr, rhs_columns: I32Attr);
        results(res: LlvmVector);
        format = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)";
    }
    /// Transposes a matrix of `rows` by `columns` that is held in a vector, column by column.
    pub op MatrixTranspose("llvm.intr.matrix.transpose"): OfMatrix {
        attributes(rows: I32Attr, columns: I32Attr);
        results(res: LlvmVector);
        format = "$matrix attr-dict `:` type($matrix) `into` type($res)";
    }
}

/// The number of elements of a vector, and whether that is scaled at run time.
fn length(value: Value, ir: &Ir) -> Option<(u64, bool)> {
    let (ctx, ty) = (ir.ctx(), value.ty(ir));
    Some((ty.element_count(ctx)?, ty.scalable_dims(ctx).contains(&true)))
}

fn verify_part(op: OpId, ir: &Ir, part: Value, whole: Value) -> Result {
    const MOST_BITS: u64 = 1 << 17;
    let is_small = |vector: Value| {
        let width = vector.ty(ir).element_type_or_self(ir.ctx()).bit_width(ir.ctx()).unwrap_or(0);
        length(vector, ir).is_some_and(|(count, _)| count.saturating_mul(width.into()) <= MOST_BITS)
    };
    ensure!(is_small(part) && is_small(whole), op, ir, "needs vectors of at most {MOST_BITS} bits");
    let is_scalable = |vector| matches!(length(vector, ir), Some((_, true)));
    ensure!(
        is_scalable(whole) || !is_scalable(part),
        op,
        ir,
        "cannot have a scalable vector as part of a fixed one"
    );
    Ok(())
}

fn verify_interleave(op: VectorInterleave2Handle, ir: &Ir) -> Result {
    let [half, whole] =
        [op.vec1(ir), op.res(ir)].map(|vector| length(vector, ir).map(|(count, _)| count));
    ensure!(
        half.and_then(|half| half.checked_mul(2)) == whole,
        op,
        ir,
        "must give twice as many elements as each operand has"
    );
    Ok(())
}

fn verify_addresses(op: OpId, ir: &Ir, addresses: Value, lanes: Value) -> Result {
    ensure!(length(addresses, ir) == length(lanes, ir), op, ir, "needs one address for each lane");
    Ok(())
}
