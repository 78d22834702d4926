//! The canonical patterns of `affine`.

use std::collections::HashSet;

use ods_runtime::prelude::*;
use ods_runtime::{AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};

use super::maps::{self, Numbering, as_operand, input_count};
use super::validity::{Role, Scope};
use super::{Apply, ApplyHandle, ForHandle, IfHandle, ParallelHandle, yielded};

/// Maps are composed only while the outcome has at most this many leaves: each composition could square their number.
const MOST_LEAVES: usize = 256;

/// The dimensions, symbols and constants of `exprs`, as often as they occur, unless there are more than `most`.
fn leaves(ctx: &Context, exprs: &[AffineExpr], most: usize) -> Option<Vec<AffineExpr>> {
    let mut found = Vec::new();
    for &expr in exprs {
        let note = |leaf| (found.len() < most).then(|| found.push(leaf));
        expr.evaluate(ctx, note, |_, (), ()| Some(()))?;
    }
    Some(found)
}

/// Rewrites a map and its operands, as one op uses them.
struct Rewriter<'i, 'c> {
    ir: &'i Ir<'c>,
    scope: Scope,
    numbering: Numbering,
}

impl Rewriter<'_, '_> {
    /// Looks no further than the op that defines `value`, so that a pattern takes constant time.
    fn is_plainly_symbol(&self, value: Value) -> bool {
        self.scope.evident_role(value, self.ir) == Ok(Role::Symbol)
    }

    /// The `affine.apply` whose map can take the place of `value`.
    fn composable(&self, value: Value, is_symbol: bool) -> Option<ApplyHandle> {
        let apply = value.defined_by::<ApplyHandle>(self.ir)?;
        // A chain is composed from its start, and so a cycle never is.
        let fits = |&operand: &Value| {
            operand.defined_by::<ApplyHandle>(self.ir).is_none()
                && (!is_symbol || self.is_plainly_symbol(operand))
        };
        let operands = apply.map_operands(self.ir);
        (operands.len() <= MOST_LEAVES && operands.iter().all(fits)).then_some(apply)
    }

    /// Whether the map stays small if all that is composable is composed.
    fn stays_small(&self, map: AffineMap, operands: &[Value]) -> Option<()> {
        let (ctx, mut left) = (self.ir.ctx(), MOST_LEAVES);
        for leaf in leaves(ctx, map.results(ctx), left)? {
            let apply = as_operand(ctx, leaf, map, operands)
                .and_then(|value| self.composable(value, false));
            let inner = apply.map_or(Some(1), |apply| {
                Some(leaves(ctx, apply.map(self.ir).results(ctx), left)?.len())
            });
            left = left.checked_sub(inner?)?;
        }
        Some(())
    }

    /// The results of `map` in the new numbering. With `as_symbols`, all of its operands must become symbols.
    fn results(
        &mut self,
        map: AffineMap,
        operands: &[Value],
        as_symbols: bool,
        composes: bool,
    ) -> Vec<AffineExpr> {
        let (ir, ctx) = (self.ir, self.ir.ctx());
        let (dims, mut is_used) = (map.dim_count(ctx) as usize, vec![false; operands.len()]);
        for leaf in leaves(ctx, map.results(ctx), usize::MAX).unwrap_or_default() {
            match leaf.kind(ctx) {
                AffineExprKind::Dim(position) => is_used[position as usize] = true,
                AffineExprKind::Symbol(position) => is_used[dims + position as usize] = true,
                _ => {}
            }
        }
        // As in MLIR, the dimensions that become symbols follow those that were symbols before.
        let mut inputs = vec![AffineExpr::constant(ctx, 0); operands.len()];
        for position in (dims..operands.len()).chain(0..dims).filter(|&position| is_used[position])
        {
            let (value, is_symbol) = (operands[position], as_symbols || position >= dims);
            inputs[position] = if let Some(number) = value.constant_i64(ir) {
                AffineExpr::constant(ctx, number)
            } else if let Some(apply) = self.composable(value, is_symbol).filter(|_| composes) {
                self.results(apply.map(ir), apply.map_operands(ir), is_symbol, false)[0]
            } else {
                self.numbering.expr(ctx, value, is_symbol || self.is_plainly_symbol(value))
            };
        }
        let (dims, symbols) = inputs.split_at(dims);
        map.results(ctx).iter().map(|expr| expr.substitute(ctx, dims, symbols)).collect()
    }
}

/// A map that gives the same as `map` does on `operands` of `op`, and its operands, if that is simpler.
///
/// It has constants and the maps of `affine.apply`s built in, takes each value once and only if it uses it, and takes
/// as symbols those that plainly can be.
fn simpler(
    op: OpId,
    ir: &Ir,
    map: AffineMap,
    operands: &[Value],
) -> Option<(AffineMap, Vec<Value>)> {
    if operands.is_empty() {
        return None;
    }
    let mut rewriter =
        Rewriter { ir, scope: Scope::known(op, ir), numbering: Numbering::default() };
    let has_apply = operands.iter().any(|operand| operand.defined_by::<ApplyHandle>(ir).is_some());
    let composes = has_apply && rewriter.stays_small(map, operands).is_some();
    let results = rewriter.results(map, operands, false, composes);
    let (new_map, new_operands) = rewriter.numbering.finish(ir.ctx(), &results);
    let is_renumbered =
        new_operands != operands || new_map.dim_count(ir.ctx()) != map.dim_count(ir.ctx());
    is_renumbered.then_some((new_map, new_operands))
}

/// Simplifies the attribute `map` of an op whose last operands are its inputs.
pub(super) fn compose_map(op: OpId, builder: &mut Builder) -> Option<()> {
    let (ctx, operands) = (builder.ctx(), op.operands(builder));
    let map = op.attr(builder, "map")?.as_affine_map(ctx)?;
    let (others, inputs) = operands.split_at(operands.len().checked_sub(input_count(ctx, map))?);
    let (map, inputs) = simpler(op, builder, map, inputs)?;
    let operands = [others, &inputs].concat();
    op.set_operands(builder, &operands);
    op.set_attr(builder, "map", Attribute::affine_map(ctx, map));
    Some(())
}

/// An `affine.min` or `affine.max` needs each result once, and with only one it is an `affine.apply`.
pub(super) fn drop_repeated_results(op: OpId, builder: &mut Builder) -> Option<()> {
    let (ctx, mut seen) = (builder.ctx(), HashSet::new());
    let map = op.attr(builder, "map")?.as_affine_map(ctx)?;
    let results: Vec<_> =
        map.results(ctx).iter().copied().filter(|&expr| seen.insert(expr)).collect();
    if results.len() < map.results(ctx).len() {
        let map = AffineMap::new(ctx, map.dim_count(ctx), map.symbol_count(ctx), &results).ok()?;
        op.set_attr(builder, "map", Attribute::affine_map(ctx, map));
        return Some(());
    }
    // An `affine.apply` is choosier about its symbols.
    let (scope, operands) = (Scope::known(op, builder), op.operands(builder).to_vec());
    let is_symbol = |&value: &Value| scope.evident_role(value, builder) == Ok(Role::Symbol);
    if results.len() > 1 || !maps::split(ctx, map, &operands).1.iter().all(is_symbol) {
        return None;
    }
    let apply = Apply::build(builder, map, &operands).result(builder);
    builder.replace(op, &[apply]);
    Some(())
}

pub(super) fn compose_loop_bounds(op: ForHandle, builder: &mut Builder) -> bool {
    let ctx = builder.ctx();
    let simplify = |(map, operands): (AffineMap, &[Value]), pick| {
        let extreme = maps::constant_extreme(builder, map, operands, pick)
            .filter(|_| map.results(ctx).len() > 1);
        match extreme {
            Some(number) => {
                Some(Numbering::default().finish(ctx, &[AffineExpr::constant(ctx, number)]))
            }
            None => simpler(*op, builder, map, operands),
        }
    };
    let [lower, upper] = op.bounds(builder);
    let (lower, upper) = (simplify(lower, i64::max as fn(_, _) -> _), simplify(upper, i64::min));
    if let Some((map, operands)) = &lower {
        op.set_lower_bound_map(builder, *map).set_lower_bound_operands(builder, operands);
    }
    if let Some((map, operands)) = &upper {
        op.set_upper_bound_map(builder, *map).set_upper_bound_operands(builder, operands);
    }
    lower.is_some() || upper.is_some()
}

pub(super) fn compose_parallel_bounds(op: ParallelHandle, builder: &mut Builder) -> bool {
    let mut is_changed = false;
    let [lower, upper] = op.bounds(builder).map(|(map, _, operands)| {
        let new = simpler(*op, builder, map, operands);
        is_changed |= new.is_some();
        new.unwrap_or_else(|| (map, operands.to_vec()))
    });
    if is_changed {
        op.set_lower_bounds_map(builder, lower.0).set_upper_bounds_map(builder, upper.0);
        op.set_map_operands(builder, &[lower.1, upper.1].concat());
    }
    is_changed
}

pub(super) fn compose_condition(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let (ctx, set) = (builder.ctx(), op.condition(builder));
    let exprs: Vec<_> = set.constraints(ctx).iter().map(|constraint| constraint.expr).collect();
    let map = AffineMap::new(ctx, set.dim_count(ctx), set.symbol_count(ctx), &exprs).ok()?;
    let (map, operands) = simpler(*op, builder, map, op.inputs(builder))?;
    let pairs = set.constraints(ctx).iter().zip(map.results(ctx));
    let constraints: Vec<_> = pairs.map(|(&old, &expr)| AffineConstraint { expr, ..old }).collect();
    let set = IntegerSet::new(ctx, map.dim_count(ctx), map.symbol_count(ctx), &constraints).ok()?;
    op.set_condition(builder, set).set_inputs(builder, &operands);
    Some(())
}

/// Replaces a loop that never runs, or that only yields what it carries or what comes from outside.
pub(super) fn skip_idle_loop(op: ForHandle, builder: &mut Builder) -> Option<()> {
    let (region, inits) = (op.region(builder), op.inits(builder));
    let runs = op.constant_bounds(builder).map(|bounds| !bounds.is_empty());
    let outcome = |((&init, &carried), &next): ((&Value, &Value), &Value)| match runs {
        _ if next == carried || next == init => Some(init),
        Some(true) => Some(next).filter(|next| next.parent_region(builder) != Some(region)),
        _ => None,
    };
    let results: Vec<Value> = match runs {
        Some(false) => inits.to_vec(),
        _ if region.ops(builder).nth(1).is_some() => return None,
        _ => inits
            .iter()
            .zip(op.carried(builder))
            .zip(yielded(builder, region))
            .map(outcome)
            .collect::<Option<_>>()?,
    };
    // In a graph, a loop can be given its own result.
    results
        .iter()
        .all(|value| value.defining_op(builder) != Some(*op))
        .then(|| builder.replace(op, &results))
}

pub(super) fn inline_taken_region(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let region = op.taken_region(builder)?;
    let results = yielded(builder, region).to_vec();
    if results.iter().any(|value| value.defining_op(builder) == Some(*op)) {
        return None;
    }
    if let Some(block) = region.entry(builder) {
        builder.erase(block.last_op(builder)?);
        block.inline_at(builder, InsertPoint::Before(*op), &[]);
    }
    builder.replace(op, &results);
    Some(())
}

pub(super) fn drop_empty_else(op: IfHandle, builder: &mut Builder) -> Option<()> {
    let region = op.else_region(builder);
    let is_idle = op.results(builder).is_empty() && region.ops(builder).take(2).count() == 1;
    is_idle.then(|| region.clear(builder))
}
