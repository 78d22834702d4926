//! Flang's FIR as an out-of-tree dialect, with two of its passes.

pub mod attributes;
pub mod bounds;
pub mod codegen;
pub mod constraints;
pub mod ops;
pub mod passes;
pub mod types;

use attributes::*;
use ods_dialects::arith::{self, ArithDialect};
use ods_dialects::func::FuncDialect;
use ods_runtime::inline::{RegionRuns, Transfer};
use ods_runtime::prelude::*;
use ops::*;
use types::*;

/// The `fir` dialect.
#[derive(Debug, Dialect)]
#[dialect(
    name = "fir",
    depends(ArithDialect, FuncDialect),
    interfaces(Inliner, MaterializeConstant)
)]
#[dialect(attrs(VariableFlags, ProcedureFlags, InlineFlags, Reduction))]
#[dialect(types(LogicalType, CharType, IntType, ArrayType, RecordType))]
#[dialect(types(
    RefType,
    HeapType,
    PtrType,
    LlvmPtrType,
    BoxType,
    ClassType,
    BoxCharType,
    BoxProcType
))]
#[dialect(types(
    ShapeType,
    ShapeShiftType,
    ShiftType,
    SliceType,
    FieldType,
    LenType,
    TypeDescType,
    ScopeType
))]
#[dialect(ops(Shape, ShapeShift, Shift, Slice, AssumedSizeExtent))]
#[dialect(ops(
    Embox, Rebox, BoxAddr, BoxDims, BoxEleSize, EmboxChar, UnboxChar, Absent, IsPresent
))]
#[dialect(ops(Alloca, AllocMem, FreeMem, Load, Store, Declare, DummyScope))]
#[dialect(ops(ArrayCoor, CoordinateOf, FieldIndex))]
#[dialect(ops(
    Undefined,
    ZeroBits,
    StringLit,
    Convert,
    NoReassoc,
    ExtractValue,
    InsertValue,
    InsertOnRange
))]
#[dialect(ops(DoLoop, IterateWhile, If, Yield, Call))]
#[dialect(ops(Global, HasValue, AddressOf, TypeInfo, DtEntry, DtComponent, End))]
pub struct Fir;

/// Registers `fir`, `fircg` and the standard dialects, with `llvm` and `dlti`.
pub fn register(ctx: &mut Context) {
    ods_dialects::register_all(ctx);
    ctx.register::<Fir>().register::<codegen::FirCg>();
}

impl Inliner for Fir {
    fn can_inline_call(&self, ir: &Ir, call: OpId, callable: OpId, _: Transfer) -> bool {
        let flags = call.cast::<CallHandle>(ir).and_then(|call| call.inline_attr(ir));
        !flags.is_some_and(|flags| flags.contains(InlineFlags::NO_INLINE))
            && callable.attr(ir, "no_inline").is_none()
    }

    fn region_runs(&self, ir: &Ir, op: OpId) -> RegionRuns {
        let is_ordered = op.cast::<DoLoopHandle>(ir).is_some_and(|op| !op.unordered(ir));
        if op.is::<IfHandle>(ir) {
            RegionRuns::AtMostOnce
        } else if is_ordered || op.is::<IterateWhileHandle>(ir) {
            RegionRuns::InSequence
        } else {
            RegionRuns::Unknown
        }
    }
}

impl MaterializeConstant for Fir {
    fn materialize_constant(
        &self,
        builder: &mut Builder,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        arith::materialize(builder, value, ty)
    }
}
