//! Writes affine maps and integer sets.

use super::Printer;
use crate::AffineExprKind::{Binary, Constant, Dim, Symbol};
use crate::support::stack::with_stack;
use crate::{AffineExpr, AffineMap, AffineOp, IntegerSet};

/// Writes a dimension or, if told so, a symbol, by its position.
type Naming<'n> = dyn Fn(&mut Printer, bool, u32) + Sync + 'n;

impl Printer<'_> {
    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: AffineMap) {
        let ctx = self.ctx;
        self.affine_scope(map.dim_count(ctx), map.symbol_count(ctx));
        self.wrapped(" -> (", ")", |p| {
            p.comma_separated(map.results(ctx).iter().copied(), Self::affine_expr)
        });
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: IntegerSet) {
        let ctx = self.ctx;
        self.affine_scope(set.dim_count(ctx), set.symbol_count(ctx));
        self.text(" : (");
        self.comma_separated(set.constraints(ctx), |printer, constraint| {
            printer.affine_expr(constraint.expr);
            printer.text(if constraint.is_equality { " == 0" } else { " >= 0" });
        });
        self.text(")");
    }

    fn affine_name(&mut self, letter: &str, position: u32) {
        self.text(letter);
        self.unsigned(position.into());
    }

    fn affine_scope(&mut self, dims: u32, symbols: u32) {
        self.wrapped("(", ")", |p| p.comma_separated(0..dims, |p, at| p.affine_name("d", at)));
        if symbols != 0 {
            self.wrapped("[", "]", |p| {
                p.comma_separated(0..symbols, |p, at| p.affine_name("s", at))
            });
        }
    }

    /// Writes an affine expression.
    pub fn affine_expr(&mut self, expr: AffineExpr) {
        self.affine_expr_with(expr, &|printer, is_symbol, position| {
            printer.affine_name(if is_symbol { "s" } else { "d" }, position)
        });
    }

    pub(crate) fn affine_expr_with(&mut self, expr: AffineExpr, name: &Naming) {
        let ctx = self.ctx;
        match expr.kind(ctx) {
            Dim(position) => name(self, false, position),
            Symbol(position) => name(self, true, position),
            Constant(value) => self.integer(value),
            Binary(AffineOp::Add, left, right) => with_stack(|| {
                self.affine_expr_with(left, name);
                self.affine_term(right, name);
            }),
            Binary(AffineOp::Mul, left, right) if right.as_constant(ctx) == Some(-1) => {
                self.text("-");
                self.affine_operand(left, name);
            }
            Binary(op, left, right) => {
                self.affine_operand(left, name);
                self.wrapped(" ", " ", |printer| printer.text(op.spelling()));
                self.affine_operand(right, name);
            }
        }
    }

    fn affine_operand(&mut self, expr: AffineExpr, name: &Naming) {
        match expr.kind(self.ctx) {
            Binary(..) => with_stack(|| {
                self.wrapped("(", ")", |printer| printer.affine_expr_with(expr, name))
            }),
            _ => self.affine_expr_with(expr, name),
        }
    }

    /// Writes the right side of a sum with its sign, as a subtraction if it is negative.
    fn affine_term(&mut self, term: AffineExpr, name: &Naming) {
        let ctx = self.ctx;
        let product = term.as_binary(ctx, AffineOp::Mul);
        let scaled = product.and_then(|(inner, factor)| Some((inner, factor.as_constant(ctx)?)));
        let negative =
            scaled.map(|(_, factor)| factor).or(term.as_constant(ctx)).filter(|&n| n < 0);
        self.text(if negative.is_some() { " - " } else { " + " });
        match (scaled, negative) {
            (_, None) => self.affine_expr_with(term, name),
            (None, Some(value)) => self.integer(value.wrapping_neg()),
            (Some((inner, _)), Some(-1)) if inner.as_binary(ctx, AffineOp::Add).is_none() => {
                self.affine_expr_with(inner, name);
            }
            (Some((inner, _)), Some(factor)) => {
                self.affine_operand(inner, name);
                if factor != -1 {
                    self.text(" * ");
                    self.integer(factor.wrapping_neg());
                }
            }
        }
    }
}
