//! The nodes of affine expressions.

use smallvec::SmallVec;

use crate::Context;
use crate::support::stack::with_stack;
use crate::values::uniquer::{Extent, table_id};

table_id! {
    /// A uniqued expression over dimensions, symbols and constants. Building one simplifies it
    /// exactly as MLIR does, so `d0 + 1 + 2` is `d0 + 3`.
    AffineExpr
}

/// An operator of affine expressions. Subtraction is addition of a product with -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOp {
    /// How the operator is written.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The result on two constants, unless it overflows or is undefined.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let rounded = |up: bool| {
            let quotient = a.checked_div(b)?;
            let adjust = a % b != 0 && ((a < 0) == (b < 0)) == up;
            Some(if adjust { quotient + if up { 1 } else { -1 } } else { quotient })
        };
        match self {
            Self::Add => a.checked_add(b),
            Self::Mul => a.checked_mul(b),
            Self::Mod => (b > 0).then(|| a.rem_euclid(b)),
            Self::FloorDiv => rounded(false),
            Self::CeilDiv => rounded(true),
        }
    }
}

/// What an [`AffineExpr`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineExprKind {
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator with its left and right operands.
    Binary(AffineOp, AffineExpr, AffineExpr),
}
use AffineExprKind::{Binary, Constant, Dim, Symbol};

/// A node, with the facts that simplifying asks of it, so that asking never walks the tree.
#[derive(PartialEq, Eq)]
pub(crate) struct ExprData {
    kind: AffineExprKind,
    /// One more than the highest position of a dimension, and of a symbol.
    dims: u32,
    symbols: u32,
    divisor: i64,
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl ExprData {
    fn new(ctx: &Context, kind: AffineExprKind) -> (Self, Extent) {
        let leaf =
            |dims, symbols, divisor| (Self { kind, dims, symbols, divisor }, Extent::leaf(0));
        match kind {
            Dim(position) => leaf(position.saturating_add(1), 0, 1),
            Symbol(position) => leaf(0, position.saturating_add(1), 1),
            Constant(value) => leaf(0, 0, value.wrapping_abs()),
            Binary(op, left, right) => {
                let (a, b) = (left.data(ctx), right.data(ctx));
                let divisor = match (op, b.kind) {
                    (AffineOp::Mul, _) => a.divisor.wrapping_mul(b.divisor),
                    (AffineOp::Add | AffineOp::Mod, _) => {
                        gcd(a.divisor as u64, b.divisor as u64) as i64
                    }
                    (_, Constant(by)) if a.divisor.checked_rem(by) == Some(0) => {
                        (a.divisor / by).wrapping_abs()
                    }
                    _ => 1,
                };
                let (data, extent) = leaf(a.dims.max(b.dims), a.symbols.max(b.symbols), divisor);
                let (left, right) = (left.extent(ctx), right.extent(ctx));
                let mut extent = extent.holding(left).holding(right);
                // A sum on the right of another prints without parentheses, and reads back as one chain.
                if let (AffineOp::Add, Binary(AffineOp::Add, ..)) = (op, b.kind) {
                    extent.depth = left.depth.saturating_add(right.depth);
                }
                (data, extent)
            }
        }
    }
}

impl AffineExpr {
    /// The node as it is given, not simplified.
    pub(super) fn intern(ctx: &Context, kind: AffineExprKind) -> Self {
        let build = || ExprData::new(ctx, kind);
        Self::from_index(ctx.uniquer.exprs.intern_by(kind, |data| data.kind == kind, build))
    }

    fn data(self, ctx: &Context) -> &ExprData {
        ctx.uniquer.exprs.get(self.index())
    }

    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        ctx.uniquer.exprs.extent(self.index())
    }

    /// The dimension `d<position>`.
    pub fn dim(ctx: &Context, position: u32) -> Self {
        Self::intern(ctx, Dim(position))
    }

    /// The symbol `s<position>`.
    pub fn symbol(ctx: &Context, position: u32) -> Self {
        Self::intern(ctx, Symbol(position))
    }

    /// A number.
    pub fn constant(ctx: &Context, value: i64) -> Self {
        Self::intern(ctx, Constant(value))
    }

    /// `self + other`.
    #[must_use]
    pub fn plus(self, ctx: &Context, other: Self) -> Self {
        Self::binary(ctx, AffineOp::Add, self, other)
    }

    /// `self - other`.
    #[must_use]
    pub fn minus(self, ctx: &Context, other: Self) -> Self {
        self.plus(ctx, other.scaled(ctx, -1))
    }

    /// `self * other`.
    #[must_use]
    pub fn times(self, ctx: &Context, other: Self) -> Self {
        Self::binary(ctx, AffineOp::Mul, self, other)
    }

    /// `self * factor`.
    #[must_use]
    pub fn scaled(self, ctx: &Context, factor: i64) -> Self {
        self.times(ctx, Self::constant(ctx, factor))
    }

    /// What the expression is.
    pub fn kind(self, ctx: &Context) -> AffineExprKind {
        self.data(ctx).kind
    }

    /// The value, if the expression is a number.
    pub fn as_constant(self, ctx: &Context) -> Option<i64> {
        if let Constant(value) = self.kind(ctx) { Some(value) } else { None }
    }

    /// The position, if the expression is a dimension.
    pub fn as_dim(self, ctx: &Context) -> Option<u32> {
        if let Dim(position) = self.kind(ctx) { Some(position) } else { None }
    }

    /// The operands, if the expression applies `op`.
    pub fn as_binary(self, ctx: &Context, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind(ctx) {
            Binary(own, left, right) if own == op => Some((left, right)),
            _ => None,
        }
    }

    /// Whether the expression uses no dimension.
    pub fn is_symbolic(self, ctx: &Context) -> bool {
        self.data(ctx).dims == 0
    }

    /// The greatest number that is known to divide the expression.
    pub fn known_divisor(self, ctx: &Context) -> i64 {
        self.data(ctx).divisor
    }

    pub(super) fn fits(self, ctx: &Context, dims: u32, symbols: u32) -> bool {
        let data = self.data(ctx);
        data.dims <= dims && data.symbols <= symbols
    }

    /// Computes the expression from its leaves up, from left to right, and stops at the first `None`.
    ///
    /// `leaf` is given each dimension, symbol and constant. For numbers, `combine` can be [`AffineOp::apply`].
    pub fn evaluate<T>(
        self,
        ctx: &Context,
        mut leaf: impl FnMut(Self) -> Option<T>,
        combine: impl Fn(AffineOp, T, T) -> Option<T>,
    ) -> Option<T> {
        // The operators around `next`, each with its right side, and with the outcome of its left once that is known.
        let (mut open, mut next) = (SmallVec::<[_; 8]>::new(), self);
        loop {
            while let Binary(op, left, right) = next.kind(ctx) {
                open.push((op, None, right));
                next = left;
            }
            let mut outcome = leaf(next)?;
            loop {
                match open.pop() {
                    None => return Some(outcome),
                    Some((op, Some(left), _)) => outcome = combine(op, left, outcome)?,
                    Some((op, None, right)) => {
                        open.push((op, Some(outcome), right));
                        next = right;
                        break;
                    }
                }
            }
        }
    }

    /// The expression with its dimensions and symbols replaced. Those beyond the lists stay.
    #[must_use]
    pub fn substitute(self, ctx: &Context, dims: &[Self], symbols: &[Self]) -> Self {
        match self.kind(ctx) {
            Dim(position) => dims.get(position as usize).copied().unwrap_or(self),
            Symbol(position) => symbols.get(position as usize).copied().unwrap_or(self),
            Constant(_) => self,
            Binary(op, left, right) => with_stack(|| {
                let [left, right] = [left, right].map(|side| side.substitute(ctx, dims, symbols));
                Self::binary(ctx, op, left, right)
            }),
        }
    }
}
