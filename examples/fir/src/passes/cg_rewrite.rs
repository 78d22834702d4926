//! `--cg-rewrite`.

use ods_dialects::arith::Constant;
use ods_runtime::prelude::*;

use crate::bounds::Bounds;
use crate::codegen::{ExtArrayCoor, ExtEmbox, ExtRebox};
use crate::ops::*;
use crate::types::*;

/// Folds shapes, shifts and slices into the ops of `fircg`, drops declarations, and erases what is then dead.
///
/// # Errors
/// If a shape or a slice does not come straight from the op that makes one.
pub fn cg_rewrite(ir: &mut Ir, root: OpId) -> Result {
    let ops: Vec<OpId> = root.walk(ir).skip(1).collect();
    for op in ops {
        let builder = &mut Builder::before(ir, op);
        if let Some(value) = rewrite(builder, op)? {
            builder.replace(op, &[value]);
        }
    }
    root.erase_dead_ops(ir);
    Ok(())
}

/// What replaces the result of `op`, if anything does.
fn rewrite(b: &mut Builder, op: OpId) -> Result<Option<Value>> {
    Ok(if let Some(embox) = op.cast(b) {
        extend_embox(b, embox)?
    } else if let Some(rebox) = op.cast::<ReboxHandle>(b) {
        let Rebox { source, shape, slice, result } = rebox.read(b);
        let View { extents, origins, triples, path, substring } = View::of(b, op, shape, slice)?;
        Some(
            ExtRebox::build(
                b,
                source,
                &extents,
                &origins,
                &triples,
                &path,
                &substring,
                result.ty(b),
            )
            .result(b),
        )
    } else if let Some(element) = op.cast::<ArrayCoorHandle>(b) {
        let ArrayCoor { memref, shape, slice, indices, typeparams, result } = element.read(b);
        let View { extents, origins, triples, path, .. } = View::of(b, op, shape, slice)?;
        Some(
            ExtArrayCoor::build(
                b,
                memref,
                &extents,
                &origins,
                &triples,
                &path,
                &indices,
                &typeparams,
                result.ty(b),
            )
            .result(b),
        )
    } else if let Some(declare) = op.cast::<DeclareHandle>(b) {
        Some(Convert::to(b, declare.result(b).ty(b), declare.memref(b)))
    } else if let Some(scope) = op.cast::<DummyScopeHandle>(b) {
        let ty = scope.result(b).ty(b);
        Some(Undefined::build(b, ty).result(b))
    } else {
        None
    })
}

fn extend_embox(b: &mut Builder, op: EmboxHandle) -> Result<Option<Value>> {
    let Embox { memref, shape, slice, typeparams, source_box, allocator_idx, result, .. } =
        op.read(b);
    let (ctx, ty) = (b.ctx(), result.ty(b));
    let View { mut extents, origins, triples, path, substring } = View::of(b, *op, shape, slice)?;
    if shape.is_none() {
        // Without a shape, the extents come from a type. A section needs those of the whole array.
        let array = if slice.is_some() {
            memref.ty(b).pointee(ctx)
        } else {
            ty.get::<BoxType>(ctx).map(|ty| ty.element)
        };
        let Some(known) = array.and_then(|array| array.get::<ArrayType>(ctx)?.static_extents())
        else {
            ensure!(
                slice.is_none(),
                op,
                b,
                "takes a section of an array whose extents are not known"
            );
            return Ok(None);
        };
        extents = known.iter().map(|extent| Constant::integer(b, Type::INDEX, *extent)).collect();
    }
    let extended = ExtEmbox::build(
        b,
        memref,
        &extents,
        &origins,
        &triples,
        &path,
        &substring,
        &typeparams,
        source_box,
        ty,
    );
    Ok(Some(extended.set_allocator_idx(b, allocator_idx).result(b)))
}

/// The operands behind an optional shape and an optional slice.
#[derive(Default)]
struct View {
    extents: Vec<Value>,
    origins: Vec<Value>,
    triples: Vec<Value>,
    path: Vec<Value>,
    substring: Vec<Value>,
}

impl View {
    fn of(ir: &Ir, user: OpId, shape: Option<Value>, slice: Option<Value>) -> Result<Self> {
        let hidden = |noun| {
            user.error(
                ir,
                format_args!(
                    "cannot be rewritten: its {noun} does not come straight from the op that \
                makes one"
                ),
            )
        };
        let mut view = Self::default();
        if let Some(shape) = shape {
            Bounds { extents: view.extents, origins: view.origins } =
                Bounds::of(ir, shape).ok_or_else(|| hidden("shape"))?;
        }
        if let Some(slice) = slice {
            let slice = slice.defined_by::<SliceHandle>(ir).ok_or_else(|| hidden("slice"))?;
            Slice { triples: view.triples, fields: view.path, substr: view.substring, .. } =
                slice.read(ir);
        }
        Ok(view)
    }
}
