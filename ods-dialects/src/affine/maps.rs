//! Affine maps together with the values that they are applied to.

use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet};

/// What is applied to dimensions and symbols: a map or a set.
pub trait AffineInputs: Copy {
    /// How many dimensions it takes, and how many symbols.
    fn input_counts(self, ctx: &Context) -> (usize, usize);
}

impl AffineInputs for AffineMap {
    fn input_counts(self, ctx: &Context) -> (usize, usize) {
        (self.dim_count(ctx) as usize, self.symbol_count(ctx) as usize)
    }
}

impl AffineInputs for IntegerSet {
    fn input_counts(self, ctx: &Context) -> (usize, usize) {
        (self.dim_count(ctx) as usize, self.symbol_count(ctx) as usize)
    }
}

pub(super) fn input_count(ctx: &Context, map: impl AffineInputs) -> usize {
    let (dims, symbols) = map.input_counts(ctx);
    dims + symbols
}

/// Divides `operands` into the dimensions and the symbols of `map`.
pub(super) fn split<'v>(
    ctx: &Context,
    map: impl AffineInputs,
    operands: &'v [Value],
) -> (&'v [Value], &'v [Value]) {
    operands.split_at(map.input_counts(ctx).0.min(operands.len()))
}

pub(super) fn check_input_count(
    op: OpId,
    ir: &Ir,
    map: impl AffineInputs,
    operands: &[Value],
) -> Result {
    let (wanted, given) = (input_count(ir.ctx(), map), operands.len());
    ensure!(
        wanted == given,
        op,
        ir,
        "needs one value for each dimension and symbol, {wanted}, but has {given}"
    );
    Ok(())
}

/// The operand that `expr`, which belongs to `map`, merely names.
pub(super) fn as_operand(
    ctx: &Context,
    expr: AffineExpr,
    map: impl AffineInputs,
    operands: &[Value],
) -> Option<Value> {
    let (dims, symbols) = split(ctx, map, operands);
    match expr.kind(ctx) {
        AffineExprKind::Dim(position) => dims.get(position as usize).copied(),
        AffineExprKind::Symbol(position) => symbols.get(position as usize).copied(),
        _ => None,
    }
}

/// The number that `expr` is, if the operands that it uses are constants and nothing overflows or divides by zero.
pub(super) fn constant(
    ir: &Ir,
    expr: AffineExpr,
    map: impl AffineInputs,
    operands: &[Value],
) -> Option<i64> {
    let ctx = ir.ctx();
    let leaf = |leaf: AffineExpr| {
        leaf.as_constant(ctx).or_else(|| as_operand(ctx, leaf, map, operands)?.constant_i64(ir))
    };
    expr.evaluate(ctx, leaf, AffineOp::apply)
}

/// What `pick` leaves of the results of `map`, if they are all constants.
pub(super) fn constant_extreme(
    ir: &Ir,
    map: AffineMap,
    operands: &[Value],
    pick: fn(i64, i64) -> i64,
) -> Option<i64> {
    let mut results = map.results(ir.ctx()).iter().map(|&expr| constant(ir, expr, map, operands));
    let first = results.next()??;
    results.try_fold(first, |best, next| Some(pick(best, next?)))
}

pub(super) fn index_attr(ctx: &Context, value: i64) -> Attribute {
    Attribute::integer(ctx, Type::INDEX, value)
}

/// A bound for a `LoopCounter`, if `expr` is a constant or an operand.
pub(super) fn as_folded(
    ctx: &Context,
    expr: AffineExpr,
    map: AffineMap,
    operands: &[Value],
) -> Option<Folded> {
    let constant = expr.as_constant(ctx).map(|value| index_attr(ctx, value).into());
    constant.or_else(|| as_operand(ctx, expr, map, operands).map(Folded::from))
}

/// Numbers the dimensions and symbols of a new map, in the order in which their values are first met.
#[derive(Default)]
pub(super) struct Numbering {
    dims: Vec<Value>,
    symbols: Vec<Value>,
    known: std::collections::HashMap<(Value, bool), AffineExpr>,
}

impl Numbering {
    pub(super) fn expr(&mut self, ctx: &Context, value: Value, is_symbol: bool) -> AffineExpr {
        *self.known.entry((value, is_symbol)).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dim };
            list.push(value);
            make(ctx, list.len() as u32 - 1)
        })
    }

    /// The map to `results`, which are made of what [`Numbering::expr`] gave, and its operands.
    pub(super) fn finish(
        mut self,
        ctx: &Context,
        results: &[AffineExpr],
    ) -> (AffineMap, Vec<Value>) {
        let map = AffineMap::new(ctx, self.dims.len() as u32, self.symbols.len() as u32, results);
        self.dims.extend(self.symbols);
        (map.expect("every dimension and symbol was numbered"), self.dims)
    }
}
