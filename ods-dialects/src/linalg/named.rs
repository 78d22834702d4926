//! Named ops: those whose loops, indexing maps and body follow from their name.

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::body::{self, Recipe};
use super::structured::{Few, ask, extent, projection, split};
use super::{Body, IteratorType};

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

    pub use super::super::structured::{can_speculate, effects, skip_casts};
    pub use super::{HasStructure, Space, is_implied, verify_windows};
    pub use crate::destination::DestinationStyleOpInterface;
    pub use crate::linalg::{IteratorType, Structure, StructuredOp};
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

/// Says what [named ops](crate::linalg::NamedOp) compute: their loops, the subscripts of each operand, and their
/// scalar [`Body`].
///
/// The op itself extends the class `Named`, and is given here by its handle. For `strides` and `dilations` with `N`
/// numbers each, it extends `Sliding<Num<N>>`. A loop that is no subscript of the output is a reduction.
///
/// ```
/// use ods_dialects::linalg::{BinaryFn, LinalgDialect, syntax::*};
/// use ods_runtime::prelude::*;
///
/// define_ops! {
///     use ods_dialects::linalg::Named;
///
///     /// Multiplies each element of one vector by each of another.
///     pub op Outer("demo.outer"): Named;
/// }
///
/// ods_dialects::structures! {
///     OuterHandle: for (i, j) [i], [j], [i, j] => |body, x, y, _| body.binary(BinaryFn::Mul, x, y);
/// }
///
/// #[derive(Dialect)]
/// #[dialect(name = "demo", ops(Outer), depends(LinalgDialect))]
/// pub struct Demo;
///
/// let mut ctx = Context::new();
/// ctx.register::<Demo>();
/// let mut ir = Ir::new(&ctx);
/// let text = "%x = tensor.empty() : tensor<2xf32>  %m = tensor.empty() : tensor<2x2xf32>
///     %y = demo.outer ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>";
/// assert!(ir.parse(text)?.print_with(&ir, PrintOptions::new().generic(true)).contains("arith.mulf"));
/// assert!(ir.parse(text.replace("2x2", "2x3").as_str()).is_err());
/// # Ok::<(), Error>(())
/// ```
///
/// | Before `=>` | The op has |
/// | --- | --- |
/// | `for (i, k) [i + k], [k], [i]` | These loops. A sum is a sliding window, which the attributes `strides` and `dilations` scale, if the op declares them |
/// | `for (i, j) [i, j], [j] or indexing_maps` | The same, unless its attribute of that name gives other maps |
/// | `for each` | A loop for each dimension of its output. An input has the same shape, or is a scalar |
#[macro_export]
macro_rules! structures {
    (@space each) => { Space::Elementwise };
    (@space ($($counter:ident),*) $([$($first:ident $(+ $second:ident)?),*]),* $(or $adjustable:ident)?) => {{
        #[allow(non_camel_case_types)]
        enum Loop { $($counter,)* Count }
        Space::Fixed {
            loops: Loop::Count as usize,
            operands: &[$(&[$(&[Loop::$first as u32 $(, Loop::$second as u32)?]),*]),*],
            is_adjustable: false $(|| !stringify!($adjustable).is_empty())?,
        }
    }};
    (@op $op:ident, $space:expr, $recipe:expr) => {
        const _: () = {
            static STRUCTURE: $crate::linalg::Structure = $crate::linalg::Structure::new(
                { use $crate::linalg::__private::Space; $space },
                $recipe,
            );
            const _: () = {
                use $crate::linalg::__private::*;

                impl HasStructure for $op {}

                impl StructuredOp for $op {
                    fn maps(&self, ir: &Ir<'_>) -> Result<Vec<AffineMap>> {
                        STRUCTURE.maps(**self, ir)
                    }

                    fn iterators(&self, ir: &Ir<'_>) -> Vec<IteratorType> {
                        STRUCTURE.iterators(**self, ir)
                    }

                    fn loop_count(&self, ir: &Ir<'_>) -> usize {
                        STRUCTURE.loop_count(**self, ir)
                    }

                    fn shapes_plainly_fit(&self, ir: &Ir<'_>) -> bool {
                        STRUCTURE.shapes_plainly_fit(**self, ir)
                    }

                    fn structure(&self) -> Option<&'static Structure> {
                        Some(&STRUCTURE)
                    }
                }

                impl DestinationStyleOpInterface for $op {
                    fn inits(&self, ir: &Ir<'_>) -> Range<usize> {
                        OpId::operand_group_range(**self, ir, 1)
                    }
                }
            };
        };
        $crate::__structured_effects!($op);
    };
    ($(
        $op:ident: for $counters:tt $([$($subscripts:tt)*]),* $(or $adjustable:ident)?
            => |$body:pat_param, $($scalar:pat_param),*| $element:expr;
    )*) => {$(
        $crate::structures!(
            @op $op,
            $crate::structures!(@space $counters $([$($subscripts)*]),* $(or $adjustable)?),
            |body, scalars| match (body, scalars) {
                ($body, &[$($scalar),*]) => $element,
                (body, _) => Err(body.wrong_count([$(stringify!($scalar)),*].len())),
            }
        );
    )*};
}

impl Body<'_, '_> {
    #[doc(hidden)]
    pub fn wrong_count(&self, operands: usize) -> Error {
        self.error(format_args!("needs {} inputs and one output", operands - 1))
    }
}

/// The loops, the maps and the body of a named op. [`structures!`](crate::structures) makes one.
#[doc(hidden)]
#[derive(Debug)]
pub struct Structure {
    space: Space,
    recipe: Recipe,
}

#[doc(hidden)]
#[derive(Debug)]
pub enum Space {
    /// For each operand, for each of its dimensions, the loops whose sum is the subscript.
    Fixed {
        loops: usize,
        operands: &'static [&'static [&'static [u32]]],
        is_adjustable: bool,
    },
    Elementwise,
    /// The same, unless its attribute gives other maps; and no input is a scalar.
    Mapped,
    /// Its attribute gives the maps.
    Given,
}

/// The maps in an array.
fn maps_in(ctx: &Context, array: Attribute) -> Option<Vec<AffineMap>> {
    array.as_array(ctx)?.iter().map(|map| map.as_affine_map(ctx)).collect()
}

fn array_of(ctx: &Context, maps: &[AffineMap]) -> Attribute {
    Attribute::array(ctx, &Few::from_iter(maps.iter().map(|&map| Attribute::affine_map(ctx, map))))
}

/// The rank of the first output.
fn output_rank(op: OpId, ir: &Ir) -> usize {
    split(op, ir).1.first().map_or(0, |&output| extent(output, ir).len())
}

impl Structure {
    #[doc(hidden)]
    pub const fn new(space: Space, recipe: Recipe) -> Structure {
        Structure { space, recipe }
    }

    /// The attribute that holds the maps, if one does.
    fn holder(&self) -> Option<&'static str> {
        match self.space {
            Space::Fixed { is_adjustable: false, .. } => Some(CACHED_MAPS),
            Space::Elementwise => None,
            _ => Some(MAPS),
        }
    }

    #[doc(hidden)]
    pub fn maps(&self, op: OpId, ir: &Ir) -> Result<Vec<AffineMap>> {
        let Some((name, held)) = self.holder().and_then(|name| Some((name, op.attr(ir, name)?)))
        else {
            return self.usual_maps(op, ir);
        };
        maps_in(ir.ctx(), held)
            .ok_or_else(|| op.error(ir, format_args!("needs affine maps in '{name}'")))
    }

    /// The maps that the op has if no attribute gives others.
    pub(super) fn usual_maps(&self, op: OpId, ir: &Ir) -> Result<Vec<AffineMap>> {
        let ctx = ir.ctx();
        let (loops, operands) = match self.space {
            Space::Fixed { loops, operands, .. } => (loops, operands),
            Space::Given => return Err(op.error(ir, "needs its `indexing_maps`")),
            Space::Elementwise | Space::Mapped => {
                let rank = output_rank(op, ir);
                let is_scalar = |operand| {
                    matches!(self.space, Space::Elementwise) && extent(operand, ir).is_empty()
                };
                let each = AffineMap::identity(ctx, rank as u32);
                let map = |&operand: &Value| {
                    if is_scalar(operand) { projection(ctx, rank, []) } else { Ok(each) }
                };
                return op.operands(ir).iter().map(map).collect();
            }
        };
        let factor = |name, window| {
            let declared = op.inherent_attrs(ir).find(|(own, _)| own.as_str(ctx) == name);
            let factors = declared.and_then(|(_, factors)| factors.as_dense(ctx));
            factors
                .filter(|factors| window < factors.element_count())
                .and_then(|factors| factors.int(window)?.to_i64())
                .unwrap_or(1)
        };
        let map = |subscripts: &&[&[u32]]| {
            let mut windows = 0..;
            let results = Few::from_iter(subscripts.iter().map(|terms| match **terms {
                [position, offset] => {
                    let window = windows.next().unwrap_or_default();
                    let term = |counter, name| {
                        AffineExpr::dim(ctx, counter).scaled(ctx, factor(name, window))
                    };
                    term(position, "strides").plus(ctx, term(offset, "dilations"))
                }
                _ => AffineExpr::dim(ctx, terms[0]),
            }));
            AffineMap::new(ctx, loops as u32, 0, &results)
        };
        operands.iter().map(map).collect()
    }

    #[doc(hidden)]
    pub fn loop_count(&self, op: OpId, ir: &Ir) -> usize {
        match self.space {
            Space::Fixed { loops, .. } => loops,
            Space::Elementwise | Space::Mapped => output_rank(op, ir),
            Space::Given => {
                self.output_map(op, ir).map_or(0, |map| map.dim_count(ir.ctx()) as usize)
            }
        }
    }

    fn output_map(&self, op: OpId, ir: &Ir) -> Option<AffineMap> {
        op.attr(ir, self.holder()?)?.as_array(ir.ctx())?.last()?.as_affine_map(ir.ctx())
    }

    /// Whether the op is elementwise, and each operand is a scalar or has the sizes of the output.
    #[doc(hidden)]
    pub fn shapes_plainly_fit(&self, op: OpId, ir: &Ir) -> bool {
        let is_like = |output: &Value| {
            let sizes = Some(extent(*output, ir));
            let mut types = op.operands(ir).iter().map(|operand| operand.ty(ir));
            types.all(|ty| !ty.is_shaped(ir.ctx()) || ty.shape(ir.ctx()) == sizes)
        };
        matches!(self.space, Space::Elementwise) && split(op, ir).1.first().is_some_and(is_like)
    }

    #[doc(hidden)]
    pub fn iterators(&self, op: OpId, ir: &Ir) -> Vec<IteratorType> {
        let kinds = |loops: usize, kept: &mut dyn Iterator<Item = u32>| {
            let mut kinds = vec![IteratorType::Reduction; loops];
            kept.for_each(|counter| kinds[counter as usize] = IteratorType::Parallel);
            kinds
        };
        match self.space {
            Space::Fixed { loops, operands, .. } => kinds(
                loops,
                &mut operands
                    .last()
                    .into_iter()
                    .flat_map(|output| output.iter().map(|terms| terms[0])),
            ),
            Space::Elementwise | Space::Mapped => vec![IteratorType::Parallel; output_rank(op, ir)],
            Space::Given => {
                let (ctx, Some(output)) = (ir.ctx(), self.output_map(op, ir)) else {
                    return Vec::new();
                };
                kinds(
                    output.dim_count(ctx) as usize,
                    &mut output.results(ctx).iter().filter_map(|result| result.as_dim(ctx)),
                )
            }
        }
    }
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
