//! Named ops: those whose loops, indexing maps and body follow from their name.

use ods_runtime::AffineMap;
use ods_runtime::prelude::*;

use super::body;
use super::structure::Structure;
use super::structured::{Few, ask};

/// The attribute in which MLIR keeps the maps of a named op once it has worked them out. Its generic form shows that.
pub(super) const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";
pub(super) const MAPS: &str = "indexing_maps";

/// What [`structures!`](crate::structures) and the classes of named ops name.
#[doc(hidden)]
pub mod __private {
    pub use std::ops::Range;

    pub use ods_runtime::AffineMap;
    pub use ods_runtime::prelude::{
        AnyRankedTensor, AnyShaped, AnyType, ConditionallySpeculatable, Effect, Ir,
        MemoryEffectsOpInterface, OpId, RecursiveMemoryEffects, Result,
        SingleBlockImplicitTerminator,
    };

    pub use super::super::structure::{Space, Structure};
    pub use super::super::structured::{can_speculate, effects, skip_casts};
    pub use super::{HasStructure, is_implied, verify_windows};
    pub use crate::destination::DestinationStyleOpInterface;
    pub use crate::linalg::{IteratorType, StructuredOp};
}

define_ops! {
    /// An op whose operands are `ins` and `outs`, and whose body is a region.
    pub class Structured: crate::linalg::__private::SingleBlockImplicitTerminator<crate::linalg::Yield>
        + crate::linalg::__private::RecursiveMemoryEffects
    {
        interfaces(
            crate::linalg::StructuredOp,
            crate::destination::DestinationStyleOpInterface,
            crate::linalg::__private::MemoryEffectsOpInterface,
            crate::linalg::__private::ConditionallySpeculatable,
        );
    }

    /// The same, with any number of each.
    pub(crate) class Listed: Structured {
        operands(
            inputs: Variadic<crate::linalg::__private::AnyType>,
            outputs: Variadic<crate::linalg::__private::AnyShaped>,
        );
        results(result_tensors: Variadic<crate::linalg::__private::AnyRankedTensor>);
        regions(region);
        patterns(crate::linalg::__private::skip_casts);
    }

    /// An op that `structures!` describes.
    pub class Named: Listed {
        format = "`` custom<NamedAttributes>(attr-dict) `` custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
            `` custom<ImpliedBody>($region) arrow-type($result_tensors)";
        can_print = crate::linalg::__private::is_implied;
    }

    /// The same, with a sliding window.
    pub class Sliding<Axes>: Named {
        attributes(strides: Optional<RankedI64ElementsAttr<Axes>>, dilations: Optional<RankedI64ElementsAttr<Axes>>);
        verify = crate::linalg::__private::verify_windows;
    }
}

fn array_of(ctx: &Context, maps: &[AffineMap]) -> Attribute {
    Attribute::array(ctx, &Few::from_iter(maps.iter().map(|&map| Attribute::affine_map(ctx, map))))
}

fn structure(op: OpId, ir: &Ir) -> Option<&'static Structure> {
    ask(op, ir, |op| op.structure()).flatten()
}

/// Gives a named op that has just been made its body and its maps.
pub(super) fn complete(op: OpId, ir: &mut Ir) -> Result {
    let structure = structure(op, ir).ok_or_else(|| op.error(ir, "is no named op"))?;
    body::make(op, ir, structure.recipe)?;
    if let Some(name) = structure.holder().filter(|name| op.attr(ir, name).is_none()) {
        let maps = array_of(ir.ctx(), &structure.usual_maps(op, ir)?);
        op.set_attr(ir, name, maps);
    }
    Ok(())
}

/// Whether `maps` are those that a named op has if it is given none.
pub(super) fn are_usual(op: OpId, ir: &Ir, maps: Attribute) -> bool {
    let usual = structure(op, ir).and_then(|structure| structure.usual_maps(op, ir).ok());
    usual.zip(maps.as_array(ir.ctx())).is_some_and(|(usual, maps)| {
        maps.iter().map(|map| map.as_affine_map(ir.ctx())).eq(usual.into_iter().map(Some))
    })
}

/// Whether a named op has the body that its text would give it.
#[doc(hidden)]
pub fn is_implied(op: OpId, ir: &Ir) -> bool {
    structure(op, ir).is_some_and(|structure| body::is_made(op, ir, structure.recipe))
}

/// Checks that no stride or dilation is zero, which would take a loop out of the subscripts of the images.
#[doc(hidden)]
pub fn verify_windows(op: OpId, ir: &Ir) -> Result {
    let factors = op.inherent_attrs(ir).filter_map(|(_, factors)| factors.as_dense(ir.ctx()));
    ensure!(
        factors.flat_map(|factors| factors.ints()).all(|factor| factor.to_i64() != Some(0)),
        op,
        ir,
        "cannot have a stride or a dilation of zero"
    );
    Ok(())
}

#[doc(hidden)]
pub trait HasStructure {}

impl<O: Op<Handle: HasStructure>> NamedOp for O {}

/// Makes the body of a named op anew, and drops its cache of maps. Call it after setting an attribute that those depend
/// on, such as `cast` or `strides`.
///
/// # Errors
/// If it is no named op, or its body is not defined for its operands.
pub fn rebuild_body(op: OpId, ir: &mut Ir) -> Result {
    ensure!(structure(op, ir).is_some(), op, ir, "is no named op");
    op.regions(ir)[0].clear(ir);
    complete(op, ir)?;
    op.remove_attr(ir, CACHED_MAPS);
    Ok(())
}

/// An op whose name implies its loops and its body. [`structures!`](crate::structures) implements it.
pub trait NamedOp: Op {
    /// Builds the op with its body, and a result for each output that is a tensor.
    ///
    /// # Errors
    /// If it has another number of operands, or its body is not defined for their types. Nothing is built then.
    fn build_with(
        builder: &mut Builder,
        inputs: &[Value],
        outputs: &[Value],
    ) -> Result<Self::Handle> {
        Self::build_with_attributes(builder, inputs, outputs, &[])
    }

    /// The same, with attributes such as `strides` or `cast`, on which the maps and the body depend.
    ///
    /// # Errors
    /// As for [`build_with`](Self::build_with), and if it declares no such attribute and the name has no dialect's prefix.
    fn build_with_attributes(
        builder: &mut Builder,
        inputs: &[Value],
        outputs: &[Value],
        attributes: &[(&str, Attribute)],
    ) -> Result<Self::Handle> {
        let op = build(builder, Self::NAME, [inputs, outputs], attributes)?;
        Ok(op.cast(builder).expect("it was built with this name"))
    }
}

fn build(
    builder: &mut Builder,
    name: &str,
    operands: [&[Value]; 2],
    attributes: &[(&str, Attribute)],
) -> Result<OpId> {
    let ctx = builder.ctx();
    let mut state = OpState::new(ctx.op_kind(name), builder.location());
    let results = super::syntax::tensor_types(ctx, &builder.types_of(operands[1]))?;
    state.add_operands(&operands.concat()).add_results(&results).add_region(Region::new(builder));
    let sizes = DenseI32ArrayAttr::build(ctx, &operands.map(|values| values.len() as i32));
    for &(name, value) in [("operandSegmentSizes", sizes)].iter().chain(attributes) {
        state.set_attr(ctx, name, value);
    }
    let op = builder.create(state);
    let unknown = op
        .discardable_attrs(builder)
        .iter()
        .map(|(name, _)| name.as_str(ctx))
        .find(|name| !name.contains('.'));
    let made = match unknown {
        Some(name) => Err(op.error(builder, format_args!("has no attribute '{name}'"))),
        None => rebuild_body(op, builder),
    };
    made.map(|()| op).inspect_err(|_| builder.erase(op))
}
