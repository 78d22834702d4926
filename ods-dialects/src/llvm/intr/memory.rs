//! The intrinsics that work on memory, or say something about it.

use ods_runtime::prelude::*;

use crate::llvm::{
    AccessGroup, AliasScope, DefaultPointer, LlvmType, Pointer, ScalarOrVectorOf, TbaaTag,
};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    use super::{Annotated, Giving};

    class Writing: Annotated {
        operands(#[effects(MemWrite)] dst: Pointer);
        attributes(
            #[rename = "isVolatile"] is_volatile: BoolAttr,
            access_groups: Optional<TypedArrayAttrBase<AccessGroup>>,
            alias_scopes: Optional<TypedArrayAttrBase<AliasScope>>,
            noalias_scopes: Optional<TypedArrayAttrBase<AliasScope>>,
            tbaa: Optional<TypedArrayAttrBase<TbaaTag>>,
        );
    }
    class Copying: Writing { operands(#[effects(MemRead)] src: Pointer); }
    class Setting: Writing { operands(val: I8); }
    class Measured { operands(len: AnySignlessInteger); }
    class Inline { attributes(len: APIntAttr); }
    class OnPointer {
        operands(ptr: Pointer);
        format = "$ptr attr-dict `:` qualified(type($ptr))";
    }
    class Renaming: OnPointer + SameOperandsAndResultType { results(res: Pointer); }
    class OnList {
        operands(arg_list: Pointer);
        format = "$arg_list attr-dict `:` qualified(type($arg_list))";
    }

    /// Copies `len` bytes from `src` to `dst`. The two are the same, or do not overlap.
    pub op Memcpy("llvm.intr.memcpy"): Copying + Measured;
    /// Copies `len` bytes from `src` to `dst`, which may overlap.
    pub op Memmove("llvm.intr.memmove"): Copying + Measured;
    /// Does as `llvm.intr.memcpy` does for a constant `len`, and never by calling a function.
    pub op MemcpyInline("llvm.intr.memcpy.inline"): Copying + Inline;
    /// Sets `len` bytes at `dst` to `val`.
    pub op Memset("llvm.intr.memset"): Setting + Measured;
    /// Does as `llvm.intr.memset` does for a constant `len`, and never by calling a function.
    pub op MemsetInline("llvm.intr.memset.inline"): Setting + Inline;
    /// Asks for the memory at `addr` to be cached. `rw` is 0 to read and 1 to write, `hint` is from 0 to 3 for how long
    /// to keep it, and `cache` is 0 for code and 1 for data.
    pub op Prefetch("llvm.intr.prefetch") {
        operands(addr: Pointer);
        attributes(rw: I32Attr, hint: I32Attr, cache: I32Attr);
    }
    /// Gives `ptr` with only those bits of its address that are set in `mask`. It still points into the same object.
    pub op Ptrmask("llvm.intr.ptrmask"): Pure + AllTypesMatch(ptr, res) {
        operands(ptr: ScalarOrVectorOf<Pointer>, mask: ScalarOrVectorOf<AnyInteger>);
        results(res: ScalarOrVectorOf<Pointer>);
        format = "$ptr `,` $mask attr-dict `:` functional-type(operands, results)";
    }
    /// Gives the address of this thread's copy of a thread-local global.
    pub op ThreadlocalAddress("llvm.intr.threadlocal.address"): Giving + Pure { operands(global: Pointer); }

    /// Marks where the stack slot at `ptr` comes into use. Its contents are then undefined.
    pub op LifetimeStart("llvm.intr.lifetime.start"): OnPointer;
    /// Marks where the stack slot at `ptr` goes out of use.
    pub op LifetimeEnd("llvm.intr.lifetime.end"): OnPointer;

    /// Promises that `size` bytes at `ptr` do not change until the result is given to `llvm.intr.invariant.end`.
    pub op InvariantStart("llvm.intr.invariant.start") {
        attributes(size: I64Attr);
        operands(ptr: Pointer);
        results(#[buildable] res: DefaultPointer);
        format = "$size `,` $ptr attr-dict `:` qualified(type($ptr))";
    }
    /// Ends the promise that `start` stands for.
    pub op InvariantEnd("llvm.intr.invariant.end") {
        operands(start: DefaultPointer);
        attributes(size: I64Attr);
        operands(ptr: Pointer);
        format = "$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))";
    }
    /// Gives `ptr` anew, so that accesses marked `invariant_group` assume nothing from earlier ones.
    pub op LaunderInvariantGroup("llvm.intr.launder.invariant.group"): Renaming;
    /// Gives `ptr` without anything that accesses marked `invariant_group` know of it.
    pub op StripInvariantGroup("llvm.intr.strip.invariant.group"): Renaming;

    /// Marks where an alias scope begins, so that copying the code also copies the scope.
    pub op NoaliasScopeDecl("llvm.intr.experimental.noalias.scope.decl") {
        attributes(scope: AliasScope);
        format = "$scope attr-dict";
    }

    /// Gives the top of the stack, for `llvm.intr.stackrestore`.
    pub op Stacksave("llvm.intr.stacksave"): Giving { format = "attr-dict `:` qualified(type($res))"; }
    /// Frees all that was allocated on the stack since `ptr` was saved.
    pub op Stackrestore("llvm.intr.stackrestore"): OnPointer;

    /// Makes the list at `arg_list` point to the first variadic argument of the function.
    pub op Vastart("llvm.intr.vastart"): OnList;
    /// Ends the use of a list of variadic arguments.
    pub op Vaend("llvm.intr.vaend"): OnList;
    /// Makes `dest_list` point to the same variadic argument as `src_list`.
    pub op Vacopy("llvm.intr.vacopy") {
        operands(dest_list: Pointer, src_list: Pointer);
        format = "$src_list `to` $dest_list attr-dict `:` type(operands)";
    }
}
