//! Ops that compute an index from a map.

use ods_runtime::interfaces::InferIntRangeInterface;
use ods_runtime::prelude::*;
use ods_runtime::{AffineExpr, AffineMap, AffineOp, IntRange};

use super::directives::{DimsAndSymbols, MapOperands};
use super::maps::{self, as_operand, check_input_count, index_attr};
use super::simplify;
use super::validity::{Role, Scope};

define_ops! {
    #![derive(Debug)]
    #![non_exhaustive]

    class Mapped: Pure {
        attributes(map: AffineMapAttr);
        operands(map_operands: Variadic<Index>);
        results(result: Index);
    }

    /// Computes the one result of `map`, from a value for each of its dimensions and then for each of its symbols.
    ///
    /// Any indices will do, except that a value which is a valid dimension but no valid symbol cannot be given for a
    /// symbol. The result is poison if it divides by zero, or takes a `mod` that is not positive.
    ///
    /// ```mlir
    /// %at = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%offset]
    /// ```
    pub op Apply("affine.apply"): Mapped {
        interfaces(InferIntRangeInterface);
        format = "$map `` custom<DimsAndSymbols>(ref($map), $map_operands) attr-dict";
        verify = verify_apply;
        fold = |op, ir| fold(ir, op.map(ir), op.map_operands(ir), i64::min);
        patterns(simplify::compose_map);
    }

    class Extreme: Mapped {
        format = "$map `` custom<MapOperands>(ref($map), $map_operands) attr-dict";
        verify = |op, ir| check_extreme(*op, ir, op.map(ir));
        patterns(simplify::compose_map, simplify::drop_repeated_results);
    }

    /// The least of the results of `map`, as signed numbers. Its operands may be any indices.
    ///
    /// ```mlir
    /// %tile = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%i)[%n]
    /// ```
    pub op Min("affine.min"): Extreme {
        fold = |op, ir| fold(ir, op.map(ir), op.map_operands(ir), i64::min);
    }

    /// The greatest of the results of `map`, as signed numbers. Its operands may be any indices.
    ///
    /// ```mlir
    /// %start = affine.max affine_map<(d0) -> (0, d0 - 3)>(%i)
    /// ```
    pub op Max("affine.max"): Extreme {
        fold = |op, ir| fold(ir, op.map(ir), op.map_operands(ir), i64::max);
    }
}

fn verify_apply(op: ApplyHandle, ir: &Ir) -> Result {
    let (ctx, map, operands) = (ir.ctx(), op.map(ir), op.map_operands(ir));
    check_input_count(*op, ir, map, operands)?;
    let results = map.results(ctx).len();
    ensure!(results == 1, op, ir, "needs a map with one result, but it has {results}");
    let varies = |&&symbol: &&Value| {
        Scope::assumed(*op, ir).role(symbol, ir) == Role::Dim
            && Scope::known(*op, ir).role(symbol, ir) == Role::Dim
    };
    match maps::split(ctx, map, operands).1.iter().find(varies) {
        Some(symbol) => Err(op
            .error(
                ir,
                "uses a value as a symbol that varies with an affine loop; make it a dimension",
            )
            .with_note(symbol.location(ir), "it is defined here")),
        None => Ok(()),
    }
}

fn check_extreme(op: OpId, ir: &Ir, map: AffineMap) -> Result {
    ensure!(!map.results(ir.ctx()).is_empty(), op, ir, "needs a map with at least one result");
    check_input_count(op, ir, map, op.operands(ir))
}

fn fold(ir: &Ir, map: AffineMap, operands: &[Value], pick: fn(i64, i64) -> i64) -> Option<Folded> {
    let ctx = ir.ctx();
    let mut named = map.results(ctx).iter().map(|&result| as_operand(ctx, result, map, operands));
    if let Some(operand) = named.next()?
        && named.all(|other| other == Some(operand))
    {
        return Some(operand.into());
    }
    Some(index_attr(ctx, maps::constant_extreme(ir, map, operands, pick)?).into())
}

impl InferIntRangeInterface for ApplyHandle {
    fn infer_range(
        &self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> Option<IntRange>,
    ) -> Option<IntRange> {
        let (ctx, map) = (ir.ctx(), self.map(ir));
        let leaf = |leaf: AffineExpr| {
            if let Some(number) = leaf.as_constant(ctx) {
                return Some([number; 2]);
            }
            let bounds = range_of(as_operand(ctx, leaf, map, self.map_operands(ir))?)?.bounds(true);
            Some([i64::try_from(*bounds.start()).ok()?, i64::try_from(*bounds.end()).ok()?])
        };
        let [least, most] = map.results(ctx).first()?.evaluate(ctx, leaf, combine_bounds)?;
        Some(IntRange::new(
            IntRange::of_type(ctx, Type::INDEX)?.width(),
            least.into()..=most.into(),
        ))
    }
}

/// The least and the greatest outcome of `op` between such bounds; `None` if it may overflow or be undefined.
fn combine_bounds(op: AffineOp, left: [i64; 2], right: [i64; 2]) -> Option<[i64; 2]> {
    match op {
        AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv if right[0] <= 0 => None,
        AffineOp::Mod if left[0] >= 0 => Some([0, left[1].min(right[1] - 1)]),
        AffineOp::Mod => Some([0, right[1] - 1]),
        _ => [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().try_fold(
            [i64::MAX, i64::MIN],
            |[least, most], (a, b)| {
                let corner = op.apply(left[a], right[b])?;
                Some([least.min(corner), most.max(corner)])
            },
        ),
    }
}
