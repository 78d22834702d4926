//! The `llvm` dialect: LLVM's IR, with its types, its metadata and its intrinsics.
//!
//! It is the cargo feature `llvm`, which is off by default. The intrinsics are in [`intr`].
//!
//! Beside `build`, some ops have builders that work out their types: [`Func::build_with`], [`Global::string`],
//! [`Call::direct`], [`InsertValue::pack`], [`ExtractValue::at`], [`GetElementPtr::field`] and their like.
//! This module prints a greeting, and `mlir-translate --mlir-to-llvmir` takes its text:
//!
//! ```
//! use ods_dialects::llvm::{Call, Func, Global, LlvmDialect, Pointer, Signature};
//! use ods_runtime::builtin::Module;
//! use ods_runtime::prelude::*;
//!
//! let mut ctx = Context::new();
//! ctx.register::<LlvmDialect>();
//! let mut ir = Ir::new(&ctx);
//! let module = Module::build(&mut Builder::new(&mut ir));
//! let top = module.block(&mut ir);
//!
//! let signature = Signature { result: Type::I32, params: vec![Pointer::of(&ctx, 0)], variadic: false };
//! let puts = Func::declare(&mut ir, *module, "puts", signature)?;
//! let builder = &mut Builder::at_end(&mut ir, top);
//! let greeting = Global::string(builder, "greeting", "hello\0");
//! Func::build_with(builder, "main", &[], |inside, _| {
//!     let text = greeting.address(inside);
//!     Call::direct(inside, puts, &[text]).result(inside)
//! })?;
//!
//! module.verify(&ir)?;
//! assert!(module.print(&ir).contains("%1 = llvm.call @puts(%0) : (!llvm.ptr) -> i32"));
//! # Ok::<(), Error>(())
//! ```

mod attributes;
pub(crate) mod bundles;
mod bytecode;
mod data_layout;
mod discardable;
pub mod intr;
mod ops;
mod types;

pub use attributes::*;
use ods_runtime::prelude::*;
pub use ops::*;
pub use types::*;

/// LLVM's IR.
#[derive(Debug, Dialect)]
#[dialect(name = "llvm", carry_unknown)]
#[dialect(types(Pointer, StructType, ArrayType, Signature, VoidType, TokenType, LabelType))]
#[dialect(types(MetadataType, TargetExtType, X86Amx, PpcFp128))]
#[dialect(attrs(DiLocalVariable, DiSubprogram, DiLexicalBlock, DiDerivedType, DiCompositeType))]
#[dialect(attrs(DiSubroutineType, DiNamespace, DiExpression, DiLexicalBlockFile, DiFile))]
#[dialect(attrs(DiBasicType, DiNullType, DiStringType, DiSubrange, DiGenericSubrange, DiModule))]
#[dialect(attrs(DiCompileUnit, DiCommonBlock, DiGlobalVariable, DiGlobalVariableExpression))]
#[dialect(attrs(DiLabel, DiImportedEntity, DiAnnotation, DiExpressionElem))]
#[dialect(attrs(AliasScope, AliasScopeDomain, AccessGroup, TbaaTag, TbaaTypeDescriptor, TbaaRoot))]
#[dialect(attrs(TbaaMember, MmraTag, LlvmMemoryEffects, Dereferenceable, AddressSpace))]
#[dialect(attrs(FastmathFlags, IntegerOverflowFlags, TailCallKind, Linkage, CConv, ComdatAttr))]
#[dialect(attrs(FramePointerKind, UwTableKind, ConstantRange, UndefAttr, PoisonAttr, ZeroAttr))]
#[dialect(attrs(DsoLocalEquivalentAttr, BlockTagAttr, BlockAddressAttr))]
#[dialect(attrs(LoopAnnotation, LoopVectorize, LoopInterleave, LoopUnroll, LoopUnrollAndJam))]
#[dialect(attrs(LoopLicm, LoopDistribute, LoopPipeline, LoopPeeled, LoopUnswitch))]
#[dialect(attrs(Target, TargetFeatures, VScaleRange, VecTypeHint, WorkgroupAttribution))]
#[dialect(attrs(DependentLibraries, ModuleFlag, ModuleFlagCgProfileEntry))]
#[dialect(attrs(ModuleFlagProfileSummary, ModuleFlagProfileSummaryDetailed))]
#[dialect(interfaces(Inliner, MaterializeConstant, VerifyDiscardableAttr))]
#[dialect(ops(ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue, Alias))]
#[dialect(ops(IFunc, DsoLocalEquivalent, BlockAddress, BlockTag, Add, Sub, Mul, UDiv, SDiv))]
#[dialect(ops(URem, SRem, And, Or, XOr, Shl, LShr, AShr, FAdd, FSub, FMul, FDiv, FRem, FNeg))]
#[dialect(ops(ICmp, FCmp, Select, Freeze, Br, CondBr, Switch, IndirectBr, Return, Unreachable))]
#[dialect(ops(Call, CallIntrinsic, InlineAsm, VaArg, Bitcast, AddrSpaceCast, IntToPtr, PtrToInt))]
#[dialect(ops(SExt, ZExt, Trunc, SIToFP, UIToFP, FPToSI, FPToUI, FPExt, FPTrunc, Constant, Zero))]
#[dialect(ops(Undef, Poison, NoneToken, Invoke, LandingPad, Resume, Func, Global, AddressOf))]
#[dialect(ops(Alloca, GetElementPtr, Load, Store, AtomicRmw, CmpXchg, Fence, GlobalCtors))]
#[dialect(ops(GlobalDtors, ComdatTable, ComdatSelector, LinkerOptions, ModuleFlags))]
#[dialect(ops(intr::Fabs, intr::Sqrt, intr::Exp, intr::Exp2, intr::Exp10, intr::Log, intr::Log2))]
#[dialect(ops(intr::Log10, intr::Ceil, intr::Floor, intr::Trunc, intr::Round, intr::Roundeven))]
#[dialect(ops(intr::Rint, intr::Nearbyint, intr::Sin, intr::Cos, intr::Tan, intr::Asin))]
#[dialect(ops(intr::Acos, intr::Atan, intr::Sinh, intr::Cosh, intr::Tanh, intr::Atan2))]
#[dialect(ops(intr::Copysign, intr::Pow, intr::Maxnum, intr::Minnum, intr::Maximum))]
#[dialect(ops(intr::Minimum, intr::Fma, intr::Fmuladd, intr::Ldexp, intr::Powi, intr::Frexp))]
#[dialect(ops(intr::Sincos, intr::Lround, intr::Lrint, intr::Llrint, intr::Llround))]
#[dialect(ops(intr::IsFpclass, intr::ConstrainedUitofp, intr::ConstrainedSitofp))]
#[dialect(ops(intr::ConstrainedFptrunc, intr::ConstrainedFpext, intr::Abs, intr::Bitreverse))]
#[dialect(ops(intr::Bswap, intr::Ctpop, intr::Ctlz, intr::Cttz, intr::Fshl, intr::Fshr))]
#[dialect(ops(intr::Smax, intr::Smin, intr::Umax, intr::Umin, intr::SaddSat, intr::UaddSat))]
#[dialect(ops(intr::SsubSat, intr::UsubSat, intr::SshlSat, intr::UshlSat, intr::Scmp, intr::Ucmp))]
#[dialect(ops(intr::SaddWithOverflow, intr::UaddWithOverflow, intr::SsubWithOverflow))]
#[dialect(ops(intr::UsubWithOverflow, intr::SmulWithOverflow, intr::UmulWithOverflow))]
#[dialect(ops(intr::Memcpy, intr::Memmove, intr::MemcpyInline, intr::Memset, intr::MemsetInline))]
#[dialect(ops(intr::Prefetch, intr::Ptrmask, intr::ThreadlocalAddress, intr::LifetimeStart))]
#[dialect(ops(intr::LifetimeEnd, intr::InvariantStart, intr::InvariantEnd))]
#[dialect(ops(intr::LaunderInvariantGroup, intr::StripInvariantGroup, intr::NoaliasScopeDecl))]
#[dialect(ops(intr::Stacksave, intr::Stackrestore, intr::Vastart, intr::Vaend, intr::Vacopy))]
#[dialect(ops(intr::Assume, intr::Expect, intr::ExpectWithProbability, intr::IsConstant))]
#[dialect(ops(intr::SsaCopy, intr::DbgDeclare, intr::DbgValue, intr::DbgLabel))]
#[dialect(ops(intr::VarAnnotation, intr::PtrAnnotation, intr::Annotation, intr::Trap))]
#[dialect(ops(intr::Debugtrap, intr::Ubsantrap, intr::EhTypeidFor, intr::CoroId, intr::CoroSize))]
#[dialect(ops(intr::CoroAlign, intr::CoroBegin, intr::CoroSave, intr::CoroSuspend))]
#[dialect(ops(intr::CoroResume, intr::CoroPromise, intr::CoroFree, intr::CoroEnd))]
#[dialect(ops(intr::VectorReduceAdd, intr::VectorReduceMul, intr::VectorReduceAnd))]
#[dialect(ops(intr::VectorReduceOr, intr::VectorReduceXor, intr::VectorReduceSmax))]
#[dialect(ops(intr::VectorReduceSmin, intr::VectorReduceUmax, intr::VectorReduceUmin))]
#[dialect(ops(intr::VectorReduceFmax, intr::VectorReduceFmin, intr::VectorReduceFmaximum))]
#[dialect(ops(intr::VectorReduceFminimum, intr::VectorReduceFadd, intr::VectorReduceFmul))]
#[dialect(ops(intr::Vscale, intr::Stepvector, intr::GetActiveLaneMask, intr::VectorInsert))]
#[dialect(ops(intr::VectorExtract, intr::VectorInterleave2, intr::VectorDeinterleave2))]
#[dialect(ops(intr::MaskedLoad, intr::MaskedStore, intr::MaskedGather, intr::MaskedScatter))]
#[dialect(ops(intr::MaskedExpandload, intr::MaskedCompressstore, intr::MatrixColumnMajorLoad))]
#[dialect(ops(intr::MatrixColumnMajorStore, intr::MatrixMultiply, intr::MatrixTranspose))]
#[dialect(ops(intr::VpAdd, intr::VpSub, intr::VpMul, intr::VpSdiv, intr::VpUdiv, intr::VpSrem))]
#[dialect(ops(intr::VpUrem, intr::VpAshr, intr::VpLshr, intr::VpShl, intr::VpOr, intr::VpAnd))]
#[dialect(ops(intr::VpXor, intr::VpFadd, intr::VpFsub, intr::VpFmul, intr::VpFdiv, intr::VpFrem))]
#[dialect(ops(intr::VpTrunc, intr::VpZext, intr::VpSext, intr::VpUitofp, intr::VpSitofp))]
#[dialect(ops(intr::VpInttoptr, intr::VpFneg, intr::VpFptrunc, intr::VpFpext, intr::VpFptoui))]
#[dialect(ops(intr::VpFptosi, intr::VpPtrtoint, intr::VpSmax, intr::VpSmin, intr::VpUmax))]
#[dialect(ops(intr::VpUmin, intr::VpFma, intr::VpFmuladd, intr::VpReduceAdd, intr::VpReduceMul))]
#[dialect(ops(intr::VpReduceAnd, intr::VpReduceOr, intr::VpReduceXor, intr::VpReduceSmax))]
#[dialect(ops(intr::VpReduceSmin, intr::VpReduceUmax, intr::VpReduceUmin, intr::VpReduceFadd))]
#[dialect(ops(intr::VpReduceFmul, intr::VpReduceFmax, intr::VpReduceFmin, intr::VpSelect))]
#[dialect(ops(intr::VpMerge, intr::VpLoad, intr::VpStore, intr::VpStridedLoad))]
#[dialect(ops(intr::VpStridedStore))]
#[dialect(interfaces(ods_runtime::bytecode::BytecodeDialect))]
pub struct LlvmDialect;
