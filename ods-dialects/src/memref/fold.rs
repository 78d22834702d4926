//! Simplifications.

use ods_runtime::define_rules;
use ods_runtime::prelude::*;

use super::*;
use crate::shapes::{self, first_of_type, knows_as_much, slice_of};

pub(super) fn dim(op: DimHandle, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let sizes = (source.defined_by(ir).map(|alloc: AllocHandle| alloc.dynamic_sizes(ir)))
        .or_else(|| source.defined_by(ir).map(|alloca: AllocaHandle| alloca.dynamic_sizes(ir)))
        .or_else(|| source.defined_by(ir).map(|view: ViewHandle| view.sizes(ir)))
        // Dropping dimensions of size one leaves the dynamic ones in their order.
        .or_else(|| source.defined_by(ir).map(|view: SubViewHandle| view.sizes(ir)));
    shapes::fold_dim(ir, source, op.index(ir), sizes.unwrap_or_default())
}

/// A cast to the same type, or back from another cast, does nothing.
pub(super) fn cast(op: CastHandle, ir: &Ir) -> Option<Value> {
    let earlier = op.source(ir).defined_by(ir).map(|cast: CastHandle| cast.source(ir));
    first_of_type(ir, op.dest(ir), [Some(op.source(ir)), earlier])
}

pub(super) fn space_cast(op: MemorySpaceCastHandle, ir: &Ir) -> Option<Value> {
    let earlier = op.source(ir).defined_by(ir).map(|cast: MemorySpaceCastHandle| cast.source(ir));
    first_of_type(ir, op.dest(ir), [Some(op.source(ir)), earlier])
}

pub(super) fn subview(op: SubViewHandle, ir: &Ir) -> Option<Value> {
    let source = op.source(ir);
    (source.ty(ir) == op.result(ir).ty(ir) && slice_of!(op, ir).covers(source, ir))
        .then_some(source)
}

pub(super) fn collapse(op: CollapseShapeHandle, ir: &Ir) -> Option<Value> {
    let expand = op.src(ir).defined_by::<ExpandShapeHandle>(ir);
    let undone =
        expand.filter(|expand| expand.reassociation(ir).to_vec() == op.reassociation(ir).to_vec());
    first_of_type(ir, op.result(ir), [Some(op.src(ir)), undone.map(|expand| expand.src(ir))])
}

pub(super) fn transpose(op: TransposeHandle, ir: &Ir) -> Option<Value> {
    let source = op.permutation(ir).is_identity(ir.ctx()).then(|| op.source(ir));
    first_of_type(ir, op.result(ir), [source, None])
}

/// Uses a memref directly where a cast only forgot something about it.
pub(crate) fn skip_casts(op: OpId, builder: &mut Builder) -> Option<()> {
    let (position, source) =
        op.operands(builder).iter().enumerate().find_map(|(position, &operand)| {
            let cast = operand.defined_by::<CastHandle>(builder)?;
            let source = cast.source(builder);
            // In a graph, casts can form a cycle. One of them then takes itself or a later one.
            let is_not_earlier = |inner: CastHandle| {
                inner.parent_block(builder) == cast.parent_block(builder)
                    && !inner.is_before(builder, *cast)
            };
            if source.defined_by(builder).is_some_and(is_not_earlier) {
                return None;
            }
            // A store may hold the memref itself, and must then keep its type.
            let is_stored = position == 0
                && op.operands(builder).get(1).is_some_and(|&target| {
                    target.ty(builder).element_type(builder.ctx()) == Some(operand.ty(builder))
                });
            let has_dimensions = source.ty(builder).rank(builder.ctx()) > Some(0);
            (has_dimensions && !is_stored && knows_as_much(builder, source, operand))
                .then_some((position, source))
        })?;
    op.set_operand(builder, position, source);
    Some(())
}

define_rules! {
    pub(super) rule erase_copy_to_itself: CopyOp { source: buffer, target: buffer } => [];
}
