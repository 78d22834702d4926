//! Ops that say which buffer a tensor gets.

use std::ops::Range;

use ods_runtime::prelude::*;

use crate::destination::DestinationStyleOpInterface;
use crate::shapes::{check_dynamic_sizes, compatible};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives a tensor that will get a new buffer of its own, in `memory_space` if that is set.
    ///
    /// It takes a value for each `?` of the shape, and its elements are then not specified. Or it takes a tensor of its
    /// own type to `copy`, and no sizes. `size_hint` estimates how many elements of a sparse tensor are not zero.
    ///
    /// ```mlir
    /// %new = bufferization.alloc_tensor(%n) : tensor<?x8xf32>
    /// %twin = bufferization.alloc_tensor() copy(%new) : tensor<?x8xf32>
    /// ```
    pub op AllocTensor("bufferization.alloc_tensor"): TypesMatchWith(result, copy, same_type) {
        operands(dynamic_sizes: Variadic<Index>, copy: Optional<AnyTensor>, size_hint: Optional<Index>);
        attributes(memory_space: Optional<AnyAttr>);
        results(result: AnyTensor);
        format = "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?
            attr-dict `:` type($result)";
        verify = verify_alloc;
    }

    /// Frees the storage of a tensor, such as one from `bufferization.alloc_tensor`. To use the tensor afterwards, or
    /// to free it again, is undefined behaviour.
    pub op DeallocTensor("bufferization.dealloc_tensor") {
        operands(tensor: AnyTensor);
        format = "$tensor attr-dict `:` type($tensor)";
    }

    /// Demands that the elements of `source` end up in the buffer of `dest`, which has the same element type and, when
    /// the program runs, the same shape.
    ///
    /// If `dest` is a tensor, the result is that tensor with the new elements. If it is a memref, there is no result
    /// and it must be marked `writable`. It may then also be `restrict`, which promises that no other op makes a tensor
    /// of that memory.
    ///
    /// ```mlir
    /// %r = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    /// bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
    /// ```
    pub op MaterializeInDestination("bufferization.materialize_in_destination"): AllElementTypesMatch(source, dest) {
        operands(source: AnyTensor, dest: AnyShaped);
        attributes(restrict: UnitAttr, writable: UnitAttr);
        results(result: Optional<AnyTensor>);
        interfaces(DestinationStyleOpInterface, MemoryEffectsOpInterface);
        format = "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
            attr-dict `:` functional-type(operands, results)";
        verify = verify_materialize;
    }
}

fn same_type(_: &Context, ty: Type) -> Option<Type> {
    Some(ty)
}

fn verify_alloc(op: AllocTensorHandle, ir: &Ir) -> Result {
    if op.copy(ir).is_none() {
        return check_dynamic_sizes(op, ir, op.result(ir), op.dynamic_sizes(ir));
    }
    ensure!(op.dynamic_sizes(ir).is_empty(), op, ir, "takes no sizes if it copies a tensor");
    Ok(())
}

/// [`DestinationStyleOpInterface`] checks the kind of `dest`, and the result.
fn verify_materialize(op: MaterializeInDestinationHandle, ir: &Ir) -> Result {
    let (ctx, source, dest) = (ir.ctx(), op.source(ir).ty(ir), op.dest(ir).ty(ir));
    if dest.is_tensor(ctx) {
        let is_marked = op.restrict(ir) || op.writable(ir);
        ensure!(
            !is_marked,
            op,
            ir,
            "can be `restrict` or `writable` only if its destination is a memref"
        );
    } else if dest.is::<AnyRankedOrUnrankedMemRef>(ctx) {
        ensure!(op.writable(ir), op, ir, "must be `writable`, as its destination is a memref");
    }
    let fits = match (source.shape(ctx), dest.shape(ctx)) {
        (Some(from), Some(to)) => {
            from.len() == to.len() && from.iter().zip(to).all(|(&a, &b)| compatible(a, b))
        }
        (from, to) => from == to,
    };
    ensure!(fits, op, ir, "cannot put a '{}' in a '{}'", source.display(ctx), dest.display(ctx));
    Ok(())
}

impl DestinationStyleOpInterface for MaterializeInDestinationHandle {
    fn inits(&self, ir: &Ir) -> Range<usize> {
        self.operand_group_range(ir, 1)
    }
}

impl MemoryEffectsOpInterface for MaterializeInDestinationHandle {
    fn list_effects(&self, ir: &Ir) -> Option<Vec<Effect>> {
        let buffer = Some(self.dest(ir)).filter(|dest| !dest.ty(ir).is_tensor(ir.ctx()));
        Some(buffer.map(|buffer| MemWrite.on_value(buffer)).into_iter().collect())
    }
}
