//! Affine expressions over values, for the builders.

use std::ops::{Add, Mul, Neg, Sub};

use ods_runtime::prelude::*;
use ods_runtime::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};

use super::maps::Numbering;

/// An affine expression whose dimensions and symbols are values: `dim(i) * 4 + symbol(n) - 1`.
///
/// It has `+`, `-` and `*`. On their right, and wherever one is wanted, an `i64` is a constant and a [`Value`] a
/// dimension. A builder panics on one that is not affine: a product of two sides with dimensions, or a division by one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr(
    /// In postfix order.
    Vec<Term>,
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Dim(Value),
    Symbol(Value),
    Constant(i64),
    Operator(AffineOp),
}

/// `value` as a dimension.
pub fn dim(value: Value) -> Expr {
    Expr(vec![Term::Dim(value)])
}

/// `value` as a symbol.
pub fn symbol(value: Value) -> Expr {
    Expr(vec![Term::Symbol(value)])
}

impl From<Value> for Expr {
    fn from(value: Value) -> Self {
        dim(value)
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Self(vec![Term::Constant(number)])
    }
}

impl Expr {
    fn binary(mut self, op: AffineOp, right: impl Into<Self>) -> Self {
        self.0.extend(right.into().0);
        self.0.push(Term::Operator(op));
        self
    }

    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        self.binary(AffineOp::FloorDiv, divisor)
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        self.binary(AffineOp::CeilDiv, divisor)
    }

    /// What [`Expr::floor_div`] by a positive number leaves, which is never negative.
    #[must_use]
    pub fn modulo(self, divisor: impl Into<Self>) -> Self {
        self.binary(AffineOp::Mod, divisor)
    }

    /// `self >= other`.
    pub fn at_least(self, other: impl Into<Self>) -> Condition {
        Condition { difference: self - other, is_equality: false }
    }

    /// `self <= other`.
    pub fn at_most(self, other: impl Into<Self>) -> Condition {
        other.into().at_least(self)
    }

    /// `self == other`.
    pub fn equals(self, other: impl Into<Self>) -> Condition {
        Condition { difference: self - other, is_equality: true }
    }

    /// The map with these results, and the values for its dimensions and then for its symbols.
    ///
    /// # Panics
    /// If one is not affine.
    #[track_caller]
    pub fn to_map<'e>(
        ctx: &Context,
        results: impl IntoIterator<Item = &'e Self>,
    ) -> (AffineMap, Vec<Value>) {
        let (mut numbering, mut stack) = (Numbering::default(), Vec::<AffineExpr>::new());
        for &term in results.into_iter().flat_map(|expr| &expr.0) {
            let next = match term {
                Term::Dim(value) => numbering.expr(ctx, value, false),
                Term::Symbol(value) => numbering.expr(ctx, value, true),
                Term::Constant(number) => AffineExpr::constant(ctx, number),
                Term::Operator(op) => {
                    let (right, left) =
                        stack.pop().zip(stack.pop()).expect("an operator follows its two sides");
                    let is_affine = right.is_symbolic(ctx)
                        || op == AffineOp::Add
                        || op == AffineOp::Mul && left.is_symbolic(ctx);
                    assert!(
                        is_affine,
                        "this `{}` by a dimension is not affine; use `symbol`",
                        op.spelling()
                    );
                    AffineExpr::binary(ctx, op, left, right)
                }
            };
            stack.push(next);
        }
        numbering.finish(ctx, &stack)
    }
}

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.binary(AffineOp::Add, other)
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.binary(AffineOp::Add, other.into().neg())
    }
}

impl<T: Into<Expr>> Mul<T> for Expr {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        self.binary(AffineOp::Mul, other)
    }
}

impl Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        self.binary(AffineOp::Mul, -1)
    }
}

/// A constraint of an `affine.if`, from [`Expr::at_least`], [`Expr::at_most`] or [`Expr::equals`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    difference: Expr,
    is_equality: bool,
}

impl Condition {
    /// The set where all of `conditions` hold, and its operands.
    #[track_caller]
    pub(super) fn to_set(ctx: &Context, conditions: &[Self]) -> (IntegerSet, Vec<Value>) {
        let (map, operands) =
            Expr::to_map(ctx, conditions.iter().map(|condition| &condition.difference));
        let constraint = |(&expr, condition): (_, &Self)| AffineConstraint {
            expr,
            is_equality: condition.is_equality,
        };
        let constraints: Vec<_> = map.results(ctx).iter().zip(conditions).map(constraint).collect();
        let set = IntegerSet::new(ctx, map.dim_count(ctx), map.symbol_count(ctx), &constraints);
        (set.expect("the set has the inputs of the map"), operands)
    }
}

/// A bound of a loop: anything that an [`Expr`] can be made from, or an array of expressions. Of several, the greatest
/// is a lower bound and the least an upper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound(pub(super) Vec<Expr>);

impl<T: Into<Expr>> From<T> for Bound {
    fn from(only: T) -> Self {
        Self(vec![only.into()])
    }
}

impl<const N: usize> From<[Expr; N]> for Bound {
    fn from(all: [Expr; N]) -> Self {
        Self(all.into())
    }
}
