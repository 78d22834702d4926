//! Conversions between types.

use ods_runtime::prelude::*;

use super::{OverflowProp, fold};
use crate::llvm::{
    Dereferenceable, IntegerOverflowFlags, LlvmFloat, NonAggregate, Pointer, ScalarOrVectorOf,
};

type Integers = ScalarOrVectorOf<AnySignlessInteger>;
type Floats = ScalarOrVectorOf<LlvmFloat>;
type Pointers = ScalarOrVectorOf<Pointer>;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Cast<From, To>: Pure {
        operands(arg: From);
        results(res: To);
        format = "$arg attr-dict `:` type($arg) `to` type($res)";
    }
    class Unsigned<To>: Cast<Integers, To> {
        attributes(#[rename = "nonNeg"] is_non_negative: UnitAttr);
        format = "(`nneg` $is_non_negative^)? $arg attr-dict `:` type($arg) `to` type($res)";
    }

    /// Reads the bits of a value as another type of the same size.
    ///
    /// Neither type is a struct or an array. A pointer can only become a pointer of the same address space.
    ///
    /// ```mlir
    /// %r = llvm.bitcast %a : f32 to i32
    /// ```
    pub op Bitcast("llvm.bitcast"): Cast<NonAggregate, NonAggregate> {
        verify = verify_bitcast;
        fold = fold::cast;
        patterns(fold::skip_inner_bitcast);
    }
    /// Converts a pointer to another address space.
    ///
    /// The target decides which conversions exist, and what they do to the bits. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
    /// ```
    pub op AddrSpaceCast("llvm.addrspacecast"): Cast<Pointers, Pointers> { fold = fold::cast; }
    /// Makes a pointer of an address.
    ///
    /// The integer is cut or padded with zeros to the size of a pointer. `dereferenceable<bytes = 8>` promises that so
    /// many bytes can be read there. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %p = llvm.inttoptr %a : i64 to !llvm.ptr
    /// ```
    pub op IntToPtr("llvm.inttoptr"): Cast<Integers, Pointers> {
        attributes(dereferenceable: Optional<Dereferenceable>);
        format = "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)";
        verify = |op, ir| super::memory::verify_dereferenceable(*op, ir, op.dereferenceable(ir).is_some());
    }
    /// The address that a pointer holds.
    ///
    /// It is cut or padded with zeros to the width of the result. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %a = llvm.ptrtoint %p : !llvm.ptr to i64
    /// ```
    pub op PtrToInt("llvm.ptrtoint"): Cast<Pointers, Integers>;
    /// Widens an integer, copying its sign.
    ///
    /// The result has more bits than the operand. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.sext %a : i8 to i32
    /// ```
    pub op SExt("llvm.sext"): Cast<Integers, Integers> { verify = verify_widening; }
    /// Widens an integer with zeros.
    ///
    /// The result has more bits than the operand. With `nneg`, the result is poison if the top bit of the operand is
    /// set. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.zext nneg %a : i8 to i32
    /// ```
    pub op ZExt("llvm.zext"): Unsigned<Integers> { verify = verify_widening; fold = fold::zero_extend; }
    /// Keeps the low bits of an integer.
    ///
    /// With `overflow<nsw>` or `overflow<nuw>`, the result is poison if that changes the signed or the unsigned number.
    /// Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.trunc %a overflow<nuw> : i32 to i8
    /// ```
    pub op Trunc("llvm.trunc"): Cast<Integers, Integers> {
        properties(#[rename = "overflowFlags"] overflow: OverflowProp = IntegerOverflowFlags::NONE);
        format = "$arg ($overflow^)? attr-dict `:` type($arg) `to` type($res)";
    }
    /// Converts a signed integer to a float.
    ///
    /// It rounds to the nearest. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.sitofp %a : i32 to f32
    /// ```
    pub op SIToFP("llvm.sitofp"): Cast<Integers, Floats>;
    /// Converts an unsigned integer to a float.
    ///
    /// It rounds to the nearest. With `nneg`, the result is poison if the top bit of the operand is set. Vectors are
    /// taken element by element.
    pub op UIToFP("llvm.uitofp"): Unsigned<Floats>;
    /// Converts a float to a signed integer.
    ///
    /// It rounds towards zero. The result is poison if that does not fit. Vectors are taken element by element.
    pub op FPToSI("llvm.fptosi"): Cast<Floats, Integers>;
    /// Converts a float to an unsigned integer.
    ///
    /// It rounds towards zero. The result is poison if that does not fit. Vectors are taken element by element.
    pub op FPToUI("llvm.fptoui"): Cast<Floats, Integers>;
    /// Converts a float to a wider format.
    ///
    /// The number stays exactly the same. Vectors are taken element by element.
    ///
    /// ```mlir
    /// %r = llvm.fpext %a : f32 to f64
    /// ```
    pub op FPExt("llvm.fpext"): Cast<Floats, Floats>;
    /// Converts a float to a narrower format.
    ///
    /// It rounds to the nearest. Vectors are taken element by element.
    pub op FPTrunc("llvm.fptrunc"): Cast<Floats, Floats>;
}

fn verify_widening(op: OpId, ir: &Ir) -> Result {
    let (ctx, from, to) = (ir.ctx(), op.operands(ir)[0].ty(ir), op.results(ir)[0].ty(ir));
    let lanes = |ty: Type| (ty.shape(ctx), ty.scalable_dims(ctx).contains(&true));
    ensure!(lanes(from) == lanes(to), op, ir, "must give as many elements as it takes");
    let width = |ty: Type| ty.element_type_or_self(ctx).integer_width(ctx);
    ensure!(width(from) < width(to), op, ir, "must give a wider integer than it takes");
    Ok(())
}

fn verify_bitcast(op: BitcastHandle, ir: &Ir) -> Result {
    let (ctx, from, to) = (ir.ctx(), op.arg(ir).ty(ir), op.res(ir).ty(ir));
    match [from, to].map(|ty| ty.element_type_or_self(ctx).get::<Pointer>(ctx)) {
        [None, None] => {}
        [Some(source), Some(target)] => {
            let is_alike = from.is_vector(ctx) == to.is_vector(ctx);
            ensure!(is_alike, op, ir, "cannot cast between a pointer and a vector of them");
            ensure!(
                source == target,
                op,
                ir,
                "cannot change an address space; 'llvm.addrspacecast' does that"
            );
        }
        _ => return Err(op.error(ir, "cannot cast between a pointer and anything else")),
    }
    Ok(())
}
