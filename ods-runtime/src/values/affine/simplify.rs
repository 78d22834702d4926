//! The rules that apply as an affine expression is built.
//!
//! The rules and their order decide how an expression prints, so they must agree with MLIR's,
//! down to arithmetic that wraps around.

use super::AffineExpr;
use super::AffineExprKind::{Binary, Dim, Symbol};
use super::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::Context;
use crate::support::stack::with_stack;

impl AffineExpr {
    /// `left op right`, simplified.
    pub fn binary(ctx: &Context, op: AffineOp, left: Self, right: Self) -> Self {
        with_stack(|| Rules(ctx).simplify(op, left, right)).unwrap_or_else(|| {
            let swap = matches!(op, Add | Mul)
                && match (left.kind(ctx), right.kind(ctx)) {
                    (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
                    _ => false,
                };
            Self::intern(ctx, if swap { Binary(op, right, left) } else { Binary(op, left, right) })
        })
    }
}

/// Each rule gives `None` when it leaves the expression as it is.
#[derive(Clone, Copy)]
struct Rules<'a>(&'a Context);

impl Rules<'_> {
    fn number(self, value: i64) -> AffineExpr {
        AffineExpr::constant(self.0, value)
    }

    fn with(self, left: AffineExpr, op: AffineOp, right: i64) -> AffineExpr {
        AffineExpr::binary(self.0, op, left, self.number(right))
    }

    /// Matches `inner op constant`.
    fn split(self, expr: AffineExpr, op: AffineOp) -> Option<(AffineExpr, i64)> {
        let (inner, right) = expr.as_binary(self.0, op)?;
        Some((inner, right.as_constant(self.0)?))
    }

    fn is_multiple(self, expr: AffineExpr, of: i64) -> bool {
        expr.known_divisor(self.0).wrapping_rem(of) == 0
    }

    fn simplify(self, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let constant = right.as_constant(self.0);
        if let (Some(a), Some(b)) = (left.as_constant(self.0), constant) {
            return op.apply(a, b).map(|value| self.number(value));
        }
        match op {
            Add => self.sum(left, right),
            Mul => self.product(left, right),
            Mod => self.remainder(left, constant.filter(|&by| by > 0)?),
            FloorDiv | CeilDiv => self.quotient(op, left, constant.filter(|&by| by != 0)?),
        }
    }

    /// Constants go to the right of everything, and symbols to the right of dimensions.
    fn belongs_right(self, left: AffineExpr, right: AffineExpr) -> bool {
        left.as_constant(self.0).is_some() || left.is_symbolic(self.0) && !right.is_symbolic(self.0)
    }

    fn sum(self, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let ctx = self.0;
        if self.belongs_right(left, right) {
            return Some(right.plus(ctx, left));
        }
        let offset = self.split(left, Add);
        match (offset, right.as_constant(ctx)) {
            (_, Some(0)) => return Some(left),
            (Some((inner, a)), Some(b)) => return Some(self.with(inner, Add, a.wrapping_add(b))),
            _ => {}
        }
        let [(first, a), (second, b)] =
            [left, right].map(|term| self.split(term, Mul).unwrap_or((term, 1)));
        if first == second {
            return Some(first.scaled(ctx, a.wrapping_add(b)));
        }
        if let Some((inner, offset)) = offset {
            return Some(self.with(inner.plus(ctx, right), Add, offset));
        }
        self.hidden_remainder(left, right)
    }

    /// Recognizes `e - (e floordiv q) * q` as `e mod q`.
    fn hidden_remainder(self, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let ctx = self.0;
        let Binary(op, scaled, factor) = right.kind(ctx) else { return None };
        if factor.as_constant(ctx) == Some(-1)
            && let Some((quotient, by)) = scaled.as_binary(ctx, Mul)
        {
            return (quotient.as_binary(ctx, FloorDiv) == Some((left, by)))
                .then(|| AffineExpr::binary(ctx, Mod, left, by));
        }
        let (dividend, by) = scaled.as_binary(ctx, FloorDiv).filter(|_| op == Mul)?;
        if let Some(by) = by.as_constant(ctx)
            && by > 0
            && dividend == left
            && factor.as_constant(ctx) == Some(-by)
        {
            return Some(self.with(left, Mod, by));
        }
        // `e` may be only the last term of a longer sum.
        let (rest, last) = left.as_binary(ctx, Add)?;
        Some(rest.plus(ctx, with_stack(|| self.simplify(Add, last, right))?))
    }

    fn product(self, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let ctx = self.0;
        if self.belongs_right(left, right) {
            return Some(right.times(ctx, left));
        }
        match (self.split(left, Mul), right.as_constant(ctx)) {
            _ if !right.is_symbolic(ctx) => None,
            (_, Some(1)) => Some(left),
            (_, Some(0)) => Some(right),
            (Some((inner, a)), Some(b)) => Some(inner.scaled(ctx, a.wrapping_mul(b))),
            (Some((inner, a)), None) => Some(inner.times(ctx, right).scaled(ctx, a)),
            (None, _) => None,
        }
    }

    fn quotient(self, op: AffineOp, left: AffineExpr, by: i64) -> Option<AffineExpr> {
        if by == 1 {
            return Some(left);
        }
        if let Some((inner, factor)) = self.split(left, Mul)
            && factor.checked_rem(by) == Some(0)
        {
            return Some(inner.scaled(self.0, factor / by));
        }
        let (a, b) = left.as_binary(self.0, Add).filter(|_| op == FloorDiv)?;
        (self.is_multiple(a, by) || self.is_multiple(b, by))
            .then(|| self.with(a, op, by).plus(self.0, self.with(b, op, by)))
    }

    fn remainder(self, left: AffineExpr, by: i64) -> Option<AffineExpr> {
        if self.is_multiple(left, by) {
            return Some(self.number(0));
        }
        let rest = match left.kind(self.0) {
            Binary(Add, a, b) if self.is_multiple(a, by) => b,
            Binary(Add, a, b) if self.is_multiple(b, by) => a,
            _ => self.split(left, Mod).filter(|&(_, first)| first > 0 && first % by == 0)?.0,
        };
        Some(self.with(rest, Mod, by))
    }
}
