//! Copies that go on while the program does.

use ods_runtime::prelude::*;

use crate::shapes::check_indices;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Starts a copy, which `memref.dma_wait` awaits through the same tag.
    ///
    /// It copies `count` elements from a place in `source` to one in `target`, while the program goes on. An element of
    /// `tag` stands for the copy. Two more operands make it strided: the distance between the starts of two runs, and
    /// the number of elements in a run.
    ///
    /// ```mlir
    /// memref.dma_start %far[%i], %near[%j], %count, %tag[%c0] : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
    /// ```
    pub op DmaStart("memref.dma_start") {
        operands(inputs(
            source: AnyMemRef,
            #[length = |op, ir| rank(ir, op.source(ir))] source_indices: Variadic<Index>,
            target: AnyMemRef,
            #[length = |op, ir| rank(ir, op.target(ir))] target_indices: Variadic<Index>,
            /// The number of elements.
            count: Index,
            tag: AnyMemRef,
            #[length = |op, ir| rank(ir, op.tag(ir))] tag_indices: Variadic<Index>,
            /// Nothing, or a stride and the number of elements to each stride.
            stride: Variadic<Index>,
        ): Variadic<AnyType>);
        format = "$source `[` $source_indices `]` `,` $target `[` $target_indices `]` `,` $count `,`
            $tag `[` $tag_indices `]` (`,` $stride^)? attr-dict `:` type($source) `,` type($target) `,` type($tag)";
        verify = verify_start;
    }

    /// Waits until the copy with this tag has moved `count` elements.
    ///
    /// The tag is the element that `memref.dma_start` was given. Until then, the target of the copy is not to be read.
    ///
    /// ```mlir
    /// memref.dma_wait %tag[%c0], %count : memref<1xi32>
    /// ```
    pub op DmaWait("memref.dma_wait") {
        operands(tag: AnyMemRef, indices: Variadic<Index>, count: Index);
        format = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)";
        verify = |op, ir| check_indices(op, ir, op.tag(ir), op.indices(ir));
    }
}

fn rank(ir: &Ir, memref: Value) -> usize {
    memref.ty(ir).rank(ir.ctx()).unwrap_or(0)
}

fn verify_start(op: DmaStartHandle, ir: &Ir) -> Result {
    ensure!(
        matches!(op.stride(ir), [] | [_, _]),
        op,
        ir,
        "takes nothing after its tag, or two indices for a stride"
    );
    Ok(())
}
