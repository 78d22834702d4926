//! Copies that go on while the program does.

use ods_runtime::prelude::*;

use crate::shapes::check_indices;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Starts a copy, which `memref.dma_wait` awaits through the same tag.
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
