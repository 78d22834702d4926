//! Reads the layout of a memref as strides.

use super::{DYNAMIC, Type, TypeKind};
use crate::AffineExprKind::{Binary, Constant, Dim, Symbol};
use crate::{AffineExpr, AffineOp, AttrKind, Context};

/// Where the elements of a memref are. Any number here may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strides {
    /// The step along each dimension.
    pub strides: Vec<i64>,
    /// The position of the first element.
    pub offset: i64,
}

/// Arithmetic in which an unknown operand, or an overflow, makes the result unknown.
fn apply(op: AffineOp, a: i64, b: i64) -> i64 {
    match (op, a, b) {
        (AffineOp::Mul, 0, _) | (AffineOp::Mul, _, 0) => 0,
        (_, DYNAMIC, _) | (_, _, DYNAMIC) => DYNAMIC,
        _ => op.apply(a, b).unwrap_or(DYNAMIC),
    }
}

impl Strides {
    /// The strides of the identity layout: row-major and without gaps.
    pub fn contiguous(shape: &[i64]) -> Self {
        let mut strides = vec![1; shape.len()];
        for dim in (1..shape.len()).rev() {
            let size = if shape[dim] > 0 { shape[dim] } else { DYNAMIC };
            strides[dim - 1] = apply(AffineOp::Mul, strides[dim], size);
        }
        Self { strides, offset: 0 }
    }

    /// The coefficients of an expression that is linear in its dimensions.
    fn linear(ctx: &Context, expr: AffineExpr, rank: usize) -> Option<Self> {
        let mut found = Self { strides: vec![0; rank], offset: 0 };
        let mut terms = vec![(expr, 1)];
        while let Some((term, factor)) = terms.pop() {
            let add = |sum: &mut i64, value| {
                *sum = apply(AffineOp::Add, *sum, apply(AffineOp::Mul, factor, value))
            };
            match term.kind(ctx) {
                Dim(position) => add(found.strides.get_mut(position as usize)?, 1),
                Symbol(_) => add(&mut found.offset, DYNAMIC),
                Constant(value) => add(&mut found.offset, value),
                Binary(AffineOp::Add, left, right) => {
                    terms.extend([(left, factor), (right, factor)])
                }
                Binary(AffineOp::Mul, left, right) if right.is_symbolic(ctx) => {
                    let by = right.as_constant(ctx).unwrap_or(DYNAMIC);
                    terms.push((left, apply(AffineOp::Mul, factor, by)));
                }
                Binary(..) => return None,
            }
        }
        Some(found)
    }
}

impl Type {
    /// The strides of a ranked memref, if its layout can be given that way.
    pub fn strides(self, ctx: &Context) -> Option<Strides> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(ctx) else { return None };
        let Some(layout) = layout else { return Some(Strides::contiguous(shape)) };
        match layout.kind(ctx) {
            AttrKind::Strided { offset, strides } => {
                Some(Strides { strides: strides.to_vec(), offset: *offset })
            }
            AttrKind::AffineMap(map) => match map.results(ctx) {
                &[only] => Strides::linear(ctx, only, shape.len()),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether [`Type::strides`] gives an answer.
    pub fn is_strided(self, ctx: &Context) -> bool {
        let TypeKind::MemRef { layout, .. } = self.kind(ctx) else { return false };
        layout.is_none_or(|layout| layout.as_strided(ctx).is_some()) || self.strides(ctx).is_some()
    }
}
