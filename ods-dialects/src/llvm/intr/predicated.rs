//! The intrinsics that work on only some lanes of their vectors.
//!
//! A lane is active if it is true in `mask`, and its position is below `evl`. In a result, the others are poison.

use ods_runtime::prelude::*;

use super::{FloatVector, IntegerVector, Mask, PointerVector};
use crate::llvm::{LlvmType, LlvmVector, Pointer};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::Giving;

    class Active { operands(mask: Mask, evl: I32); }
    class Computing: Giving + Pure + Active;
    class One<T> { operands(src: T); }
    class Two<T> { operands(lhs: T, rhs: T); }
    class Three { operands(op1: FloatVector, op2: FloatVector, op3: FloatVector); }
    class Starting<Scalar, Vector> { operands(start_value: Scalar, val: Vector); }
    class Unary<T>: One<T> + Computing;
    class Binary<T>: Two<T> + Computing;
    class Ternary: Three + Computing;
    class Reducing<Scalar, Vector>: Starting<Scalar, Vector> + Computing;
    class Selecting: Giving + Pure { operands(cond: Mask, true_val: LlvmVector, false_val: LlvmVector, evl: I32); }

    /// Does as `llvm.add` does, in the lanes below `evl` that are true in `mask`.
    pub op VpAdd("llvm.intr.vp.add"): Binary<IntegerVector>;
    /// Does as `llvm.sub` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSub("llvm.intr.vp.sub"): Binary<IntegerVector>;
    /// Does as `llvm.mul` does, in the lanes below `evl` that are true in `mask`.
    pub op VpMul("llvm.intr.vp.mul"): Binary<IntegerVector>;
    /// Does as `llvm.sdiv` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSdiv("llvm.intr.vp.sdiv"): Binary<IntegerVector>;
    /// Does as `llvm.udiv` does, in the lanes below `evl` that are true in `mask`.
    pub op VpUdiv("llvm.intr.vp.udiv"): Binary<IntegerVector>;
    /// Does as `llvm.srem` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSrem("llvm.intr.vp.srem"): Binary<IntegerVector>;
    /// Does as `llvm.urem` does, in the lanes below `evl` that are true in `mask`.
    pub op VpUrem("llvm.intr.vp.urem"): Binary<IntegerVector>;
    /// Does as `llvm.ashr` does, in the lanes below `evl` that are true in `mask`.
    pub op VpAshr("llvm.intr.vp.ashr"): Binary<IntegerVector>;
    /// Does as `llvm.lshr` does, in the lanes below `evl` that are true in `mask`.
    pub op VpLshr("llvm.intr.vp.lshr"): Binary<IntegerVector>;
    /// Does as `llvm.shl` does, in the lanes below `evl` that are true in `mask`.
    pub op VpShl("llvm.intr.vp.shl"): Binary<IntegerVector>;
    /// Does as `llvm.or` does, in the lanes below `evl` that are true in `mask`.
    pub op VpOr("llvm.intr.vp.or"): Binary<IntegerVector>;
    /// Does as `llvm.and` does, in the lanes below `evl` that are true in `mask`.
    pub op VpAnd("llvm.intr.vp.and"): Binary<IntegerVector>;
    /// Does as `llvm.xor` does, in the lanes below `evl` that are true in `mask`.
    pub op VpXor("llvm.intr.vp.xor"): Binary<IntegerVector>;

    /// Does as `llvm.fadd` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFadd("llvm.intr.vp.fadd"): Binary<FloatVector>;
    /// Does as `llvm.fsub` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFsub("llvm.intr.vp.fsub"): Binary<FloatVector>;
    /// Does as `llvm.fmul` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFmul("llvm.intr.vp.fmul"): Binary<FloatVector>;
    /// Does as `llvm.fdiv` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFdiv("llvm.intr.vp.fdiv"): Binary<FloatVector>;
    /// Does as `llvm.frem` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFrem("llvm.intr.vp.frem"): Binary<FloatVector>;

    /// Does as `llvm.trunc` does, in the lanes below `evl` that are true in `mask`.
    pub op VpTrunc("llvm.intr.vp.trunc"): Unary<IntegerVector>;
    /// Does as `llvm.zext` does, in the lanes below `evl` that are true in `mask`.
    pub op VpZext("llvm.intr.vp.zext"): Unary<IntegerVector>;
    /// Does as `llvm.sext` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSext("llvm.intr.vp.sext"): Unary<IntegerVector>;
    /// Does as `llvm.uitofp` does, in the lanes below `evl` that are true in `mask`.
    pub op VpUitofp("llvm.intr.vp.uitofp"): Unary<IntegerVector>;
    /// Does as `llvm.sitofp` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSitofp("llvm.intr.vp.sitofp"): Unary<IntegerVector>;
    /// Does as `llvm.inttoptr` does, in the lanes below `evl` that are true in `mask`.
    pub op VpInttoptr("llvm.intr.vp.inttoptr"): Unary<IntegerVector>;

    /// Does as `llvm.fneg` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFneg("llvm.intr.vp.fneg"): Unary<FloatVector>;
    /// Does as `llvm.fptrunc` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFptrunc("llvm.intr.vp.fptrunc"): Unary<FloatVector>;
    /// Does as `llvm.fpext` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFpext("llvm.intr.vp.fpext"): Unary<FloatVector>;
    /// Does as `llvm.fptoui` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFptoui("llvm.intr.vp.fptoui"): Unary<FloatVector>;
    /// Does as `llvm.fptosi` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFptosi("llvm.intr.vp.fptosi"): Unary<FloatVector>;

    /// Does as `llvm.ptrtoint` does, in the lanes below `evl` that are true in `mask`.
    pub op VpPtrtoint("llvm.intr.vp.ptrtoint"): Unary<PointerVector>;

    /// Does as `llvm.intr.smax` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSmax("llvm.intr.vp.smax"): Binary<IntegerVector>;
    /// Does as `llvm.intr.smin` does, in the lanes below `evl` that are true in `mask`.
    pub op VpSmin("llvm.intr.vp.smin"): Binary<IntegerVector>;
    /// Does as `llvm.intr.umax` does, in the lanes below `evl` that are true in `mask`.
    pub op VpUmax("llvm.intr.vp.umax"): Binary<IntegerVector>;
    /// Does as `llvm.intr.umin` does, in the lanes below `evl` that are true in `mask`.
    pub op VpUmin("llvm.intr.vp.umin"): Binary<IntegerVector>;

    /// Does as `llvm.intr.fma` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFma("llvm.intr.vp.fma"): Ternary;
    /// Does as `llvm.intr.fmuladd` does, in the lanes below `evl` that are true in `mask`.
    pub op VpFmuladd("llvm.intr.vp.fmuladd"): Ternary;

    /// Does as `llvm.intr.vector.reduce.add` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceAdd("llvm.intr.vp.reduce.add"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.mul` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceMul("llvm.intr.vp.reduce.mul"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.and` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceAnd("llvm.intr.vp.reduce.and"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.or` does, with `start_value` and the lanes below `evl` that are true in `mask`.
    pub op VpReduceOr("llvm.intr.vp.reduce.or"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.xor` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceXor("llvm.intr.vp.reduce.xor"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.smax` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceSmax("llvm.intr.vp.reduce.smax"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.smin` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceSmin("llvm.intr.vp.reduce.smin"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.umax` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceUmax("llvm.intr.vp.reduce.umax"): Reducing<AnySignlessInteger, IntegerVector>;
    /// Does as `llvm.intr.vector.reduce.umin` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceUmin("llvm.intr.vp.reduce.umin"): Reducing<AnySignlessInteger, IntegerVector>;

    /// Does as `llvm.intr.vector.reduce.fadd` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceFadd("llvm.intr.vp.reduce.fadd"): Reducing<AnyFloat, FloatVector>;
    /// Does as `llvm.intr.vector.reduce.fmul` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceFmul("llvm.intr.vp.reduce.fmul"): Reducing<AnyFloat, FloatVector>;
    /// Does as `llvm.intr.vector.reduce.fmax` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceFmax("llvm.intr.vp.reduce.fmax"): Reducing<AnyFloat, FloatVector>;
    /// Does as `llvm.intr.vector.reduce.fmin` does, with `start_value` and the lanes below `evl` that are true in
    /// `mask`.
    pub op VpReduceFmin("llvm.intr.vp.reduce.fmin"): Reducing<AnyFloat, FloatVector>;

    /// Takes each lane from `true_val` or `false_val`, as `cond` says. The lanes from `evl` on are poison.
    pub op VpSelect("llvm.intr.vp.select"): Selecting;
    /// Takes each lane from `true_val` or `false_val`, as `cond` says. The lanes from `evl` on are from `false_val`.
    pub op VpMerge("llvm.intr.vp.merge"): Selecting;

    class Stored { operands(val: LlvmVector); }
    class At { operands(ptr: Pointer); }
    class Apart: At { operands(stride: AnySignlessInteger); }

    /// Reads those lanes of the vector at `ptr` that are below `evl` and true in `mask`.
    pub op VpLoad("llvm.intr.vp.load"): Giving + At + Active;
    /// Writes those lanes of `val` that are below `evl` and true in `mask` to the vector at `ptr`.
    pub op VpStore("llvm.intr.vp.store"): Stored + At + Active;
    /// Does as `llvm.intr.vp.load` does, with the lanes `stride` bytes apart.
    pub op VpStridedLoad("llvm.intr.experimental.vp.strided.load"): Giving + Apart + Active;
    /// Does as `llvm.intr.vp.store` does, with the lanes `stride` bytes apart.
    pub op VpStridedStore("llvm.intr.experimental.vp.strided.store"): Stored + Apart + Active;
}
