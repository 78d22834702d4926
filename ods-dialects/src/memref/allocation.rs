//! Making and freeing buffers.

use ods_runtime::prelude::*;

use super::layout::{check_identity_layout, check_same_space};
use super::{Alignment, fold};
use crate::shapes::{check_dynamic_sizes, check_same_element, count_dynamic};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Allocation<RESOURCE> {
        operands(dynamic_sizes: Variadic<Index>, symbol_operands: Variadic<Index>);
        attributes(alignment: Optional<Alignment>);
        results(#[effects(MemAlloc.resource(RESOURCE).full())] memref: AnyMemRef);
        rename_all = "camelCase";
        format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
    }

    /// Allocates a buffer on the heap. It takes a value for each `?` of the shape and each symbol of the layout.
    ///
    /// Its elements are not specified, and it lives until `memref.dealloc` frees it. `alignment` is in bytes, and a
    /// power of two.
    ///
    /// ```mlir
    /// %m = memref.alloc(%rows) {alignment = 64} : memref<?x8xf32>
    /// ```
    pub op Alloc("memref.alloc"): Allocation<Effect::DEFAULT_RESOURCE> {
        result_names = "alloc";
        verify = |op, ir| check_allocation(op.into(), ir, op.memref(ir), op.dynamic_sizes(ir), op.symbol_operands(ir));
    }

    /// Allocates a buffer that lives until the nearest allocation scope, such as a function, ends.
    ///
    /// It is on the stack, and must not be given to `memref.dealloc`. It takes a value for each `?` of the shape and
    /// each symbol of the layout, and its elements are not specified.
    ///
    /// ```mlir
    /// %m = memref.alloca(%n) : memref<?xf32>
    /// ```
    pub op Alloca("memref.alloca"): Allocation<Effect::AUTOMATIC_ALLOCATION_SCOPE> {
        result_names = "alloca";
        verify = verify_alloca;
    }

    /// Runs its body once, and then frees what `memref.alloca` allocated in it.
    ///
    /// The results are what `memref.alloca_scope.return` is given. To use such a buffer afterwards is undefined
    /// behaviour.
    ///
    /// ```mlir
    /// %r = memref.alloca_scope -> (f32) {
    ///   %m = memref.alloca() : memref<f32>
    ///   …
    ///   memref.alloca_scope.return %x : f32
    /// }
    /// ```
    pub op AllocaScope("memref.alloca_scope"): AutomaticAllocationScope + RecursiveMemoryEffects + NoRegionArguments
        + SingleBlockImplicitTerminator<AllocaScopeReturn>
    {
        results(outputs: Variadic<AnyType>);
        regions(body: SizedRegion<1>);
        flow(_ -> body, body -> outputs);
        format = "` ` arrow-type-list($outputs) $body attr-dict";
    }

    /// Ends a `memref.alloca_scope`, and gives it its results.
    ///
    /// It has one operand for each, of the same type, and can be left out if there are none.
    pub op AllocaScopeReturn("memref.alloca_scope.return"): Pure + Terminator + ReturnLike + HasParent<AllocaScope> {
        operands(values: Variadic<AnyType>);
        format = "attr-dict ($values^ `:` type($values))?";
    }

    /// Frees a buffer that `memref.alloc` made.
    ///
    /// The operand is that buffer, not a view of a part of it. To use it or any view of it afterwards, or to free it
    /// again, is undefined behaviour.
    ///
    /// ```mlir
    /// memref.dealloc %m : memref<8xf32>
    /// ```
    pub op Dealloc("memref.dealloc"): MemRefsNormalizable {
        operands(#[effects(MemFree.full())] memref: AnyRankedOrUnrankedMemRef);
        format = "$memref attr-dict `:` type($memref)";
        patterns(fold::skip_casts);
    }

    /// Moves the elements of a flat buffer into one of another size, and frees the old one.
    ///
    /// Both have rank 1, no layout, and the same element type and memory space. It takes the new size if that is
    /// dynamic. Elements beyond the old size are not specified. To use the old buffer afterwards is undefined
    /// behaviour.
    ///
    /// ```mlir
    /// %larger = memref.realloc %m(%n) : memref<8xf32> to memref<?xf32>
    /// ```
    pub op Realloc("memref.realloc") {
        operands(#[effects(MemFree.full())] source: MemRefRankOf<AnyType, Num<1>>, size: Optional<Index>);
        attributes(alignment: Optional<Alignment>);
        results(#[effects(MemAlloc.stage(1).full())] result: MemRefRankOf<AnyType, Num<1>>);
        format = "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)";
        verify = verify_realloc;
    }
}

fn check_allocation(
    op: OpId,
    ir: &Ir,
    memref: Value,
    sizes: &[Value],
    symbols: &[Value],
) -> Result {
    let ctx = ir.ctx();
    let wanted = match memref.ty(ir).layout(ctx).map(|layout| layout.kind(ctx)) {
        Some(AttrKind::AffineMap(map)) => map.symbol_count(ctx) as usize,
        Some(AttrKind::Strided { offset, strides }) => {
            count_dynamic(&[*offset]) + count_dynamic(strides)
        }
        _ => 0,
    };
    ensure!(
        symbols.len() == wanted || memref.ty(ir).may_have_unregistered_layout(ctx),
        op,
        ir,
        "needs {wanted} values for the symbols of its layout, but has {}",
        symbols.len()
    );
    check_dynamic_sizes(op, ir, memref, sizes)
}

fn verify_alloca(op: AllocaHandle, ir: &Ir) -> Result {
    let in_scope =
        op.ancestors(ir).any(|outer| outer.might_have_trait::<AutomaticAllocationScope>(ir));
    ensure!(
        in_scope,
        op,
        ir,
        "must be inside a function, or another op that frees what it allocates"
    );
    check_allocation(op.into(), ir, op.memref(ir), op.dynamic_sizes(ir), op.symbol_operands(ir))
}

fn verify_realloc(op: ReallocHandle, ir: &Ir) -> Result {
    let (source, result) = (op.source(ir), op.result(ir));
    check_identity_layout(op, ir, &[source, result])?;
    check_same_space(op, ir, source, result)?;
    check_same_element(op, ir, source, result)?;
    check_dynamic_sizes(op, ir, result, op.size(ir).as_slice())
}
