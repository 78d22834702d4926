//! From a buffer to a tensor, and back.

use ods_runtime::prelude::*;

use crate::shapes::{check_same_element, first_of_type, shape};

/// A type of a dialect that is a value, as a tensor is, and that a buffer can hold.
pub trait TensorLikeType {
    /// Whether a buffer of the type `buffer` can hold it.
    fn fits_buffer(&self, ctx: &Context, buffer: Type) -> bool;
}

/// A type of a dialect that refers to memory, as a memref does.
pub trait BufferLikeType {}

/// A tensor, a [`TensorLikeType`], or an unregistered type, which may be one.
#[derive(Debug)]
pub struct AnyTensorLike;

impl TypeConstraint for AnyTensorLike {
    fn summary() -> String {
        "a tensor, or a type like one".into()
    }

    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.is_tensor(ctx)
            || ty.is_unregistered(ctx)
            || ty.interface::<dyn TensorLikeType>(ctx).is_some()
    }
}

/// A ranked or unranked memref, a [`BufferLikeType`], or an unregistered type, which may be one.
#[derive(Debug)]
pub struct AnyBufferLike;

impl TypeConstraint for AnyBufferLike {
    fn summary() -> String {
        "a memref, or a type like one".into()
    }

    fn matches(ctx: &Context, ty: Type) -> bool {
        ty.is::<AnyRankedOrUnrankedMemRef>(ctx)
            || ty.is_unregistered(ctx)
            || ty.interface::<dyn BufferLikeType>(ctx).is_some()
    }
}

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    /// Gives what a buffer holds now as a tensor of the same shape and element type.
    ///
    /// `restrict` promises that no other tensor is made of this memory, by this op or by
    /// `bufferization.materialize_in_destination`; if one is, the behaviour is undefined. `writable` lets the ops that
    /// use the tensor write to the buffer in place once they are bufferized.
    ///
    /// ```mlir
    /// %t = bufferization.to_tensor %m restrict writable : memref<4x?xf32> to tensor<4x?xf32>
    /// ```
    pub op ToTensor("bufferization.to_tensor") {
        operands(#[effects(MemRead.full())] buffer: AnyBufferLike);
        attributes(restrict: UnitAttr, writable: UnitAttr);
        results(result: AnyTensorLike);
        format = "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)";
        verify = |op, ir| check_holds(*op, ir, op.buffer(ir), op.result(ir));
        fold = fold_to_tensor;
    }

    /// Gives the buffer that will hold a tensor. It has the same shape and element type, and any layout and memory
    /// space.
    ///
    /// `read_only` promises that nothing writes to the buffer, or to a view of it; to do so is undefined behaviour.
    ///
    /// ```mlir
    /// %m = bufferization.to_buffer %t read_only : tensor<4x?xf32> to memref<4x?xf32>
    /// ```
    pub op ToBuffer("bufferization.to_buffer"): Pure {
        operands(tensor: AnyTensorLike);
        attributes(read_only: UnitAttr);
        results(buffer: AnyBufferLike);
        format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
        verify = |op, ir| check_holds(*op, ir, op.buffer(ir), op.tensor(ir));
        fold = fold_to_buffer;
    }
}

fn check_holds(op: OpId, ir: &Ir, buffer: Value, tensor: Value) -> Result {
    let (ctx, buffer_type, tensor_type) = (ir.ctx(), buffer.ty(ir), tensor.ty(ir));
    let fits = match tensor_type.interface::<dyn TensorLikeType>(ctx) {
        Some(own) => own.fits_buffer(ctx, buffer_type),
        None if buffer_type.is_unregistered(ctx) || tensor_type.is_unregistered(ctx) => true,
        None => {
            check_same_element(op, ir, buffer, tensor)?;
            shape(buffer, ir) == shape(tensor, ir)
        }
    };
    ensure!(
        fits,
        op,
        ir,
        "cannot keep a '{}' in a '{}'",
        tensor_type.display(ctx),
        buffer_type.display(ctx)
    );
    Ok(())
}

/// Only straight after the buffer was made is it certain that nothing has written to it.
fn fold_to_tensor(op: ToTensorHandle, ir: &Ir) -> Option<Value> {
    let maker = op
        .buffer(ir)
        .defined_by::<ToBufferHandle>(ir)
        .filter(|maker| maker.next(ir) == Some(*op))?;
    first_of_type(ir, op.result(ir), [Some(maker.tensor(ir)), None])
}

fn fold_to_buffer(op: ToBufferHandle, ir: &Ir) -> Option<Value> {
    let maker = op.tensor(ir).defined_by::<ToTensorHandle>(ir)?;
    first_of_type(ir, op.buffer(ir), [Some(maker.buffer(ir)), None])
}
