//! Works out the loops and the maps of a named op from its description.

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap};

use super::IteratorType;
use super::body::Recipe;
use super::named::{CACHED_MAPS, MAPS};
use super::structured::{Few, extent, projection, split};

/// The loops, the maps and the body of a named op. [`structures!`](crate::structures) makes one.
#[doc(hidden)]
#[derive(Debug)]
pub struct Structure {
    space: Space,
    pub(super) recipe: Recipe,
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
    pub(super) fn holder(&self) -> Option<&'static str> {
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
