//! The `llvm` dialect: LLVM's IR, with its types, its metadata and its intrinsics.

mod attributes;
pub(crate) mod bundles;
mod data_layout;
mod discardable;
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
pub struct LlvmDialect;
