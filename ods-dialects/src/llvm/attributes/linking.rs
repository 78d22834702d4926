//! The enums of functions and globals.

use ods_runtime::prelude::*;

/// Who sees a symbol, and what the linker does with several of one name.
#[derive(Enum, Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[attr(name = "llvm.linkage", format = "`<` $value `>`")]
pub enum Linkage {
    /// Every module sees it.
    #[default]
    External,
    /// A copy, for the optimizer alone, of what is defined elsewhere.
    AvailableExternally,
    /// Merged with others, and dropped if unused.
    Linkonce,
    /// The same, and all of them are equivalent.
    LinkonceOdr,
    /// Merged with others, and kept if unused.
    Weak,
    /// The same, and all of them are equivalent.
    WeakOdr,
    /// An array that is joined with the others.
    Appending,
    /// Only this module sees it.
    Internal,
    /// The same, and the object file does not name it.
    Private,
    /// A declaration whose address is null if nothing defines it.
    ExternWeak,
    /// A variable of zeros that is merged with others.
    Common,
}

/// How a function is called.
#[derive(Enum, Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[attr(name = "llvm.cconv", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum CConv {
    /// That of C.
    #[default]
    #[case("ccc")]
    C = 0,
    /// Whatever is fastest.
    #[case("fastcc")]
    Fast = 8,
    /// Cheap for a caller that seldom calls.
    #[case("coldcc")]
    Cold,
    /// That of the Glasgow Haskell Compiler.
    #[case("cc_10")]
    Ghc,
    /// That of Erlang's native compiler.
    #[case("cc_11")]
    HiPe,
    /// Arguments in any registers, for patch points.
    #[case("anyregcc")]
    AnyReg = 13,
    /// The callee saves most registers.
    #[case("preserve_mostcc")]
    PreserveMost,
    /// The callee saves nearly all registers.
    #[case("preserve_allcc")]
    PreserveAll,
    /// That of Swift.
    #[case("swiftcc")]
    Swift,
    /// For the functions that reach thread-local variables of C++.
    #[case("cxx_fast_tlscc")]
    CxxFastTls,
    /// Makes every tail call possible.
    #[case("tailcc")]
    Tail,
    /// For the check of Control Flow Guard on Windows.
    #[case("cfguard_checkcc")]
    CfGuardCheck,
    /// That of Swift, with tail calls.
    #[case("swifttailcc")]
    SwiftTail,
    /// `stdcall` on x86.
    #[case("x86_stdcallcc")]
    X86StdCall = 64,
    /// `fastcall` on x86.
    #[case("x86_fastcallcc")]
    X86FastCall,
    /// The old standard of Arm.
    #[case("arm_apcscc")]
    ArmApcs,
    /// The standard of Arm.
    #[case("arm_aapcscc")]
    ArmAapcs,
    /// The standard of Arm, with floats in registers.
    #[case("arm_aapcs_vfpcc")]
    ArmAapcsVfp,
    /// An interrupt handler on the MSP430.
    #[case("msp430_intrcc")]
    Msp430Intr,
    /// `thiscall` on x86.
    #[case("x86_thiscallcc")]
    X86ThisCall,
    /// A kernel in PTX.
    #[case("ptx_kernelcc")]
    PtxKernel,
    /// A device function in PTX.
    #[case("ptx_devicecc")]
    PtxDevice,
    /// A device function in SPIR.
    #[case("spir_funccc")]
    SpirFunc = 75,
    /// A kernel in SPIR.
    #[case("spir_kernelcc")]
    SpirKernel,
    /// A built-in function of Intel's OpenCL.
    #[case("intel_ocl_bicc")]
    IntelOclBi,
    /// That of System V on x86-64.
    #[case("x86_64_sysvcc")]
    X86_64SysV,
    /// That of 64-bit Windows.
    #[case("win64cc")]
    Win64,
    /// `vectorcall` on x86.
    #[case("x86_vectorcallcc")]
    X86VectorCall,
    /// Once that of HHVM.
    #[case("hhvmcc")]
    Hhvm,
    /// Once that of HHVM's calls to C.
    #[case("hhvm_ccc")]
    HhvmC,
    /// An interrupt handler on x86.
    #[case("x86_intrcc")]
    X86Intr,
    /// An interrupt handler on the AVR.
    #[case("avr_intrcc")]
    AvrIntr,
    /// A runtime function of the AVR.
    #[case("avr_builtincc")]
    AvrBuiltin = 86,
    /// A vertex shader of AMD.
    #[case("amdgpu_vscc")]
    AmdGpuVs,
    /// A geometry shader of AMD.
    #[case("amdgpu_gscc")]
    AmdGpuGs,
    /// A compute shader of AMD.
    #[case("amdgpu_cscc")]
    AmdGpuCs = 90,
    /// A kernel of AMD.
    #[case("amdgpu_kernelcc")]
    AmdGpuKernel,
    /// `regcall` on x86.
    #[case("x86_regcallcc")]
    X86RegCall,
    /// A hull shader of AMD.
    #[case("amdgpu_hscc")]
    AmdGpuHs,
    /// A runtime function of the MSP430.
    #[case("msp430_builtincc")]
    Msp430Builtin,
    /// A vertex shader of AMD before tessellation.
    #[case("amdgpu_lscc")]
    AmdGpuLs,
    /// A shader of AMD before a geometry shader.
    #[case("amdgpu_escc")]
    AmdGpuEs,
    /// With Neon vectors on 64-bit Arm.
    #[case("aarch64_vectorcallcc")]
    AArch64VectorCall,
    /// With scalable vectors on 64-bit Arm.
    #[case("aarch64_sve_vectorcallcc")]
    AArch64SveVectorCall,
    /// For Emscripten's wrappers of calls that may throw.
    #[case("wasm_emscripten_invokecc")]
    WasmEmscriptenInvoke,
    /// A function that AMD's shaders call.
    #[case("amdgpu_gfxcc")]
    AmdGpuGfx,
    /// An interrupt handler on the 68000.
    #[case("m68k_intrcc")]
    M68kIntr,
}

/// Which of the sections with one key the linker keeps.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum Comdat {
    /// Any one.
    Any,
    /// Any one, and they must be equal.
    #[case("exactmatch")]
    ExactMatch,
    /// The largest.
    Largest,
    /// All of them.
    #[case("nodeduplicate")]
    NoDeduplicate,
    /// Any one, and they must be of one size.
    #[case("samesize")]
    SameSize,
}

/// A [`Comdat`] as an attribute of its own.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.comdat", format = "$value")]
pub struct ComdatAttr(pub Comdat);

/// Where a symbol's address has no meaning, so that equal symbols may be merged.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum UnnamedAddr {
    /// Nowhere.
    #[default]
    #[case("")]
    None,
    /// In this module.
    #[case("local_unnamed_addr")]
    Local,
    /// Anywhere.
    #[case("unnamed_addr")]
    Global,
}

/// How a symbol looks from outside its shared object.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cases(width = 64)]
pub enum LlvmVisibility {
    /// It is seen, and may be overridden.
    #[default]
    #[case("")]
    Default,
    /// It is not seen.
    Hidden,
    /// It is seen, and cannot be overridden.
    Protected,
}

/// Which functions keep a frame pointer.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[attr(name = "llvm.framePointerKind", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum FramePointerKind {
    /// No function.
    None,
    /// Those that call others.
    #[case("non-leaf")]
    NonLeaf,
    /// Every function.
    All,
    /// No function has to, but its register is not used for anything else.
    Reserved,
    /// Those that call others, and the rest may use its register.
    #[case("non-leaf-no-reserve")]
    NonLeafNoReserve,
}

/// Where the unwind tables of a function are right.
#[derive(Enum, Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cases(width = 64)]
#[attr(name = "llvm.uwtableKind", format = "`<` $value `>`")]
#[non_exhaustive]
pub enum UwTableKind {
    /// It has none.
    None,
    /// At its calls.
    Sync,
    /// At every instruction.
    Async,
}
