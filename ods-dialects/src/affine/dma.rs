//! Copies that go on while the program does.

use ods_runtime::prelude::*;

use super::directives::Subscripts;
use super::maps::input_count;
use super::validity::{Role, check_role};
use super::{Access, AffineMapAccessInterface};
use crate::memref::fold::skip_casts;

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Dma: MemRefsNormalizable {
        interfaces(AffineMapAccessInterface);
        // MLIR's syntax has no place for attributes.
        can_print = |op, ir| op.discardable_attrs(ir).is_empty();
        patterns(skip_casts);
    }

    /// Starts to copy `count` elements from a place in `source` to one in `target`, and goes on without waiting.
    ///
    /// An element of `tag` stands for the copy until an `affine.dma_wait` on it returns. Two more operands make it
    /// strided: the distance between the starts of two runs, and the number of elements in a run. All subscripts take
    /// valid dimensions or symbols.
    ///
    /// ```mlir
    /// affine.dma_start %far[%i, 0], %near[0], %tag[0], %count : memref<8x64xf32>, memref<64xf32, 1>, memref<1xi32>
    /// ```
    pub op DmaStart("affine.dma_start"): Dma {
        operands(inputs(
            #[effects(MemRead)] source: AnyMemRef,
            #[length = |op, ir| input_count(ir.ctx(), op.src_map(ir))] source_indices: Variadic<Index>,
            #[effects(MemWrite)] target: AnyMemRef,
            #[length = |op, ir| input_count(ir.ctx(), op.dst_map(ir))] target_indices: Variadic<Index>,
            #[effects(MemRead)] tag: AnyMemRef,
            #[length = |op, ir| input_count(ir.ctx(), op.tag_map(ir))] tag_indices: Variadic<Index>,
            /// The number of elements.
            count: Index,
            /// Nothing, or a stride and the number of elements to each stride.
            stride: Variadic<Index>,
        ): Variadic<AnyType>);
        attributes(
            #[in_dictionary] src_map: AffineMapAttr,
            #[in_dictionary] dst_map: AffineMapAttr,
            #[in_dictionary] tag_map: AffineMapAttr,
        );
        format = "$source `` custom<Subscripts>($src_map, $source_indices) `,`
            $target `` custom<Subscripts>($dst_map, $target_indices) `,`
            $tag `` custom<Subscripts>($tag_map, $tag_indices) `,` $count (`,` $stride^)?
            attr-dict `:` type($source) `,` type($target) `,` type($tag)";
        verify = verify_start;
    }

    /// Waits until the copy that was started with this element of `tag` has moved its `count` elements.
    ///
    /// ```mlir
    /// affine.dma_wait %tag[0], %count : memref<1xi32>
    /// ```
    pub op DmaWait("affine.dma_wait"): Dma {
        operands(tag: AnyMemRef, indices: Variadic<Index>, count: Index);
        attributes(#[in_dictionary] tag_map: AffineMapAttr);
        format = "$tag `` custom<Subscripts>($tag_map, $indices) `,` $count attr-dict `:` type($tag)";
        verify = verify_wait;
    }
}

impl AffineMapAccessInterface for DmaStartHandle {
    fn accesses<'i>(&self, ir: &'i Ir) -> Vec<Access<'i>> {
        vec![
            Access::new(self.source(ir), self.src_map(ir), self.source_indices(ir)),
            Access::new(self.target(ir), self.dst_map(ir), self.target_indices(ir)),
            Access::new(self.tag(ir), self.tag_map(ir), self.tag_indices(ir)),
        ]
    }
}

impl AffineMapAccessInterface for DmaWaitHandle {
    fn accesses<'i>(&self, ir: &'i Ir) -> Vec<Access<'i>> {
        vec![Access::new(self.tag(ir), self.tag_map(ir), self.indices(ir))]
    }
}

fn verify_start(op: DmaStartHandle, ir: &Ir) -> Result {
    let is_whole = matches!(op.stride(ir), [] | [_, _]);
    ensure!(is_whole, op, ir, "takes nothing after its count, or two indices for a stride");
    [op.source_indices(ir), op.target_indices(ir), op.tag_indices(ir)]
        .into_iter()
        .try_for_each(|indices| check_role(*op, ir, indices, Role::Dim))
}

fn verify_wait(op: DmaWaitHandle, ir: &Ir) -> Result {
    super::maps::check_input_count(*op, ir, op.tag_map(ir), op.indices(ir))?;
    check_role(*op, ir, op.indices(ir), Role::Dim)
}
