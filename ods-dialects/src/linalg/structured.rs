//! What all structured ops have in common: their loops, their checks and their effects.

use ods_runtime::interfaces::{InterfaceCheck, VerifiedInterface};
use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap, AffineOp};
use smallvec::smallvec;

use super::IteratorType;
use super::structure::Structure;
use crate::destination::DestinationStyleOpInterface;
use crate::memref;
pub(super) use crate::shapes::Few;

/// An op that runs the scalar body in its region at each point of a space of loops. MLIR calls it `LinalgOp`.
///
/// The body takes an element of each operand, and yields one for each output.
pub trait StructuredOp {
    /// For each operand, the map from the loops to the element that the body sees.
    ///
    /// # Errors
    /// If the op's attributes give none.
    fn maps(&self, ir: &Ir) -> Result<Vec<AffineMap>>;

    /// What each loop does.
    fn iterators(&self, ir: &Ir) -> Vec<IteratorType>;

    /// The number of its loops.
    fn loop_count(&self, ir: &Ir) -> usize {
        self.iterators(ir).len()
    }

    /// Whether the operands of an op that is otherwise valid are sure to fit its maps, which then need not be made.
    #[doc(hidden)]
    fn shapes_plainly_fit(&self, _: &Ir) -> bool {
        false
    }

    /// What the op's name implies, if it is a named op.
    #[doc(hidden)]
    fn structure(&self) -> Option<&'static Structure> {
        None
    }
}

impl VerifiedInterface for dyn StructuredOp {
    const CHECKS: &'static [InterfaceCheck] = &[InterfaceCheck::AfterRegions(verify)];
}

/// Asks a structured op something.
pub(super) fn ask<T>(
    op: OpId,
    ir: &Ir,
    question: impl FnOnce(&dyn StructuredOp) -> T,
) -> Option<T> {
    Some(op.interface_ref::<dyn StructuredOp>(ir)?.with(|op| question(op)))
}

/// The inputs and the outputs.
pub(super) fn split<'i>(op: OpId, ir: &'i Ir) -> (&'i [Value], &'i [Value]) {
    let inits = op
        .interface_ref::<dyn DestinationStyleOpInterface>(ir)
        .map(|op| op.with(|op| op.inits(ir)));
    op.operands(ir).split_at(inits.map_or(0, |inits| inits.start))
}

/// What the body takes of an operand of this type. A vector counts as a scalar.
pub(super) fn scalar_type(ctx: &Context, ty: Type) -> Type {
    if is_indexed(ctx, ty) { ty.element_type_or_self(ctx) } else { ty }
}

fn is_indexed(ctx: &Context, ty: Type) -> bool {
    !ty.is_vector(ctx) && ty.shape(ctx).is_some()
}

/// The sizes that an operand's map must span.
pub(super) fn extent<'c>(value: Value, ir: &Ir<'c>) -> &'c [i64] {
    let (ctx, ty) = (ir.ctx(), value.ty(ir));
    ty.shape(ctx).filter(|_| !ty.is_vector(ctx)).unwrap_or_default()
}

pub(super) fn is_buffer(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is::<AnyRankedOrUnrankedMemRef>(ir.ctx())
}

/// The map from `loops` loops to those at the `positions`.
pub(super) fn projection(
    ctx: &Context,
    loops: usize,
    positions: impl IntoIterator<Item = usize>,
) -> Result<AffineMap> {
    let dims =
        Few::from_iter(positions.into_iter().map(|position| AffineExpr::dim(ctx, position as u32)));
    AffineMap::new(ctx, loops as u32, 0, &dims)
}

/// Whether each result of `map` is another loop.
pub(super) fn is_projection(ctx: &Context, map: AffineMap) -> bool {
    let mut dims = Few::from_iter(map.results(ctx).iter().map(|result| result.as_dim(ctx)));
    dims.sort_unstable();
    map.symbol_count(ctx) == 0 && dims.first() != Some(&None) && dims.is_sorted_by(|a, b| a < b)
}

/// The number of rounds of each loop, as the first operand that has it alone in a subscript says.
pub(super) fn loop_sizes(op: OpId, ir: &Ir, maps: &[AffineMap], loops: usize) -> Few<Option<i64>> {
    let ctx = ir.ctx();
    let mut sizes: Few<_> = smallvec![None; loops];
    for (&operand, map) in op.operands(ir).iter().zip(maps) {
        for (result, &size) in map.results(ctx).iter().zip(extent(operand, ir)) {
            result
                .as_dim(ctx)
                .and_then(|dim| sizes.get_mut(dim as usize))
                .map(|own| own.get_or_insert(size));
        }
    }
    sizes
}

fn verify(op: OpId, ir: &Ir) -> Result {
    let (ctx, operands) = (ir.ctx(), op.operands(ir));
    let Some(structured) = op.interface_ref::<dyn StructuredOp>(ir) else {
        return Ok(());
    };
    let has_buffer = operands.iter().any(|&operand| is_buffer(operand, ir));
    let has_tensor = operands.iter().any(|operand| operand.ty(ir).is_tensor(ctx));
    ensure!(
        has_buffer != has_tensor || operands.is_empty(),
        op,
        ir,
        "must work either on tensors or on memrefs"
    );
    structured.with(|structured| match structured.shapes_plainly_fit(ir) {
        true => Ok(()),
        false => verify_maps(op, ir, &structured.maps(ir)?, structured.loop_count(ir)),
    })?;
    let body = op.regions(ir).first().and_then(|region| region.single_block(ir));
    let scalars = operands.iter().map(|operand| scalar_type(ctx, operand.ty(ir)));
    let fits = body
        .is_some_and(|body| body.arguments(ir).iter().map(|argument| argument.ty(ir)).eq(scalars));
    ensure!(fits, op, ir, "needs a body that takes an element of each operand");
    Ok(())
}

fn verify_maps(op: OpId, ir: &Ir, maps: &[AffineMap], loops: usize) -> Result {
    let (ctx, operands) = (ir.ctx(), op.operands(ir));
    ensure!(
        maps.len() == operands.len(),
        op,
        ir,
        "has {} indexing maps for {} operands",
        maps.len(),
        operands.len()
    );
    for (index, (&operand, map)) in operands.iter().zip(maps).enumerate() {
        let (ty, rank) = (operand.ty(ir), extent(operand, ir).len());
        ensure!(
            !ty.is_shaped(ctx) || ty.shape(ctx).is_some(),
            op,
            ir,
            "needs a rank for operand #{index}"
        );
        ensure!(map.symbol_count(ctx) == 0, op, ir, "cannot have symbols in indexing map #{index}");
        ensure!(
            map.dim_count(ctx) as usize == loops,
            op,
            ir,
            "has {loops} loops, which indexing map #{index} must take"
        );
        ensure!(
            map.results(ctx).len() == rank,
            op,
            ir,
            "needs {rank} results of indexing map #{index}, as its operand has that rank"
        );
    }
    verify_bounds(op, ir, maps, loops)
}

/// Checks that the shapes give each loop a size, and that the first and the last round stay within them.
fn verify_bounds(op: OpId, ir: &Ir, maps: &[AffineMap], loops: usize) -> Result {
    let (ctx, sizes) = (ir.ctx(), loop_sizes(op, ir, maps, loops));
    if let Some(unsized_loop) = sizes.iter().position(Option::is_none) {
        return Err(op.error(
            ir,
            format_args!("has no operand that gives the size of loop #{unsized_loop}"),
        ));
    }
    if sizes.contains(&Some(DYNAMIC)) {
        return Ok(());
    }
    for (index, (&operand, map)) in op.operands(ir).iter().zip(maps).enumerate() {
        for (dim, (&subscript, &size)) in
            map.results(ctx).iter().zip(extent(operand, ir)).enumerate()
        {
            let first = subscript_at(ctx, subscript, |_| Some(0));
            let last = subscript_at(ctx, subscript, |position| Some(sizes[position]? - 1));
            let Some((first, last)) = first.zip(last).filter(|_| size > 0) else { continue };
            ensure!(
                first.min(last) >= 0,
                op,
                ir,
                "would reach before the start of dimension {dim} of operand #{index}"
            );
            let needed = first.max(last).saturating_add(1);
            let fits =
                if subscript.as_dim(ctx).is_some() { size == needed } else { size >= needed };
            ensure!(
                fits,
                op,
                ir,
                "needs a size of {needed} in dimension {dim} of operand #{index}, but has {size}"
            );
        }
    }
    Ok(())
}

/// The value of `subscript` when the loops have these counters, unless it overflows or divides by zero.
fn subscript_at(
    ctx: &Context,
    subscript: AffineExpr,
    counter: impl Fn(usize) -> Option<i64>,
) -> Option<i64> {
    let leaf =
        |leaf: AffineExpr| leaf.as_constant(ctx).or_else(|| counter(leaf.as_dim(ctx)? as usize));
    subscript.evaluate(ctx, leaf, AffineOp::apply)
}

/// A memref is read if the body uses its element, and written if it is an output.
#[doc(hidden)]
pub fn effects(op: OpId, ir: &Ir) -> Vec<Effect> {
    let (inputs, mut effects) = (split(op, ir).0.len(), Vec::new());
    let scalars = op.regions(ir).first().map_or(&[][..], |body| body.arguments(ir));
    for (index, &operand) in
        op.operands(ir).iter().enumerate().filter(|(_, operand)| is_buffer(**operand, ir))
    {
        let is_read = scalars.get(index).is_none_or(|scalar| scalar.is_used(ir));
        effects.extend(is_read.then(|| MemRead.on_value(operand).full()));
        effects.extend((index >= inputs).then(|| MemWrite.on_value(operand).full()));
    }
    effects
}

/// On tensors, the op is as safe as its body.
#[doc(hidden)]
pub fn can_speculate(op: OpId, ir: &Ir) -> bool {
    let mut inside = op.regions(ir).iter().flat_map(|body| body.ops(ir));
    !op.operands(ir).iter().any(|&operand| is_buffer(operand, ir))
        && inside.all(|op| op.is_speculatable(ir))
}

/// Uses a memref in place of a cast of it that forgets some sizes, if the op stays valid with them.
#[doc(hidden)]
pub fn skip_casts(op: OpId, builder: &mut Builder) -> bool {
    let sharper = |(index, operand): (usize, &Value)| {
        let source = operand.defined_by::<memref::CastHandle>(builder)?.source(builder);
        let (known, cast) = (source.ty(builder).shape(builder.ctx())?, extent(*operand, builder));
        known
            .iter()
            .zip(cast)
            .all(|(known, cast)| known == cast || *cast == DYNAMIC)
            .then_some((index, source))
    };
    let Some((index, source)) = op.operands(builder).iter().enumerate().find_map(sharper) else {
        return false;
    };
    // Where a size becomes known, the bounds could turn out to be wrong; a loop that stays unknown switches that check off.
    let Some((Ok(maps), loops)) = ask(op, builder, |op| (op.maps(builder), op.loop_count(builder)))
    else {
        return false;
    };
    let ctx = builder.ctx();
    let known = |(&operand, map): (&Value, &AffineMap)| {
        let shape =
            extent(if operand == op.operands(builder)[index] { source } else { operand }, builder);
        map.results(ctx).iter().zip(shape).map(|(subscript, &size)| (subscript.as_dim(ctx), size))
    };
    let mut agreed: Few<_> = smallvec![DYNAMIC; loops];
    let is_safe =
        op.operands(builder).iter().zip(&maps).flat_map(known).all(|(dim, size)| match dim {
            _ if size == DYNAMIC => true,
            Some(dim) => {
                [DYNAMIC, size].contains(&std::mem::replace(&mut agreed[dim as usize], size))
            }
            None => false,
        });
    if is_safe {
        op.set_operand(builder, index, source);
    }
    is_safe
}

/// Gives the handles of structured ops their effects, and has them ask their body whether they may be speculated.
#[doc(hidden)]
#[macro_export]
macro_rules! __structured_effects {
    ($($handle:ty),*) => {$(const _: () = {
        use $crate::linalg::__private::*;

        impl MemoryEffectsOpInterface for $handle {
            fn list_effects(&self, ir: &Ir<'_>) -> Option<Vec<Effect>> {
                Some(effects(**self, ir))
            }
        }

        impl ConditionallySpeculatable for $handle {
            fn can_speculate(&self, ir: &Ir<'_>) -> bool {
                can_speculate(**self, ir)
            }
        }
    };)*};
}
