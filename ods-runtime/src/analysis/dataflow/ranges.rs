//! The ranges of integers.

use super::{Constants, Lattice, SparseForward};
use crate::analysis::Analysis;
use crate::define::interfaces::{InferIntRangeInterface, LoopCounter, LoopLikeOpInterface};
use crate::define::op::rewrite_hooks::Folded;
use crate::{AttrKind, Attribute, Context, Int, IntRange, Ir, OpId, SideTable, Value};

/// Bounds on each integer, from constants, the counters of loops, and [`InferIntRangeInterface`].
///
/// It learns nothing from the conditions of branches. A range that keeps growing in a loop becomes the full one.
#[derive(Debug)]
pub struct IntRanges(SideTable<Value, Bounds>);

impl Analysis for IntRanges {
    fn compute(ir: &Ir, root: OpId) -> Self {
        Self(Bounding(&ir.analysis(root)).solve(ir, root))
    }
}

impl IntRanges {
    /// The range of `value`, unless [its type has none](IntRange::of_type) or it is in dead code.
    pub fn get(&self, value: Value) -> Option<IntRange> {
        self.0.get(value)?.0
    }
}

/// `None` for a type that has no range.
#[derive(Clone, Debug)]
struct Bounds(Option<IntRange>);

impl Lattice for Bounds {
    fn join(&mut self, other: &Self) -> bool {
        let joined = self.0.zip(other.0).map(|(own, other)| own.union(other));
        std::mem::replace(&mut self.0, joined) != joined
    }
}

struct Bounding<'a>(&'a Constants);

impl SparseForward for Bounding<'_> {
    type State = Bounds;

    fn unknown(&self, ir: &Ir, value: Value) -> Bounds {
        Bounds(IntRange::of_type(ir.ctx(), value.ty(ir)))
    }

    fn transfer(
        &self,
        ir: &Ir,
        op: OpId,
        value: Value,
        states: &SideTable<Value, Bounds>,
    ) -> Bounds {
        let Bounds(Some(full)) = self.unknown(ir, value) else { return Bounds(None) };
        let range_of = |value: Value| {
            // The op is asked again only when an operand grows, so it must not learn of other values.
            let is_operand = op.operands(ir).contains(&value);
            if is_operand { states[value].0 } else { self.unknown(ir, value).0 }
        };
        let constant = || of_constant(ir.ctx(), self.0.get(value)?);
        let inferred = || {
            let op = op.interface_ref::<dyn InferIntRangeInterface>(ir)?;
            op.with(|op| op.infer_range(ir, value, &range_of))
        };
        let counted = || {
            let op = op.interface_ref::<dyn LoopLikeOpInterface>(ir)?;
            let mut counters = op.with(|op| op.loop_counters(ir)).into_iter();
            of_counter(ir.ctx(), counters.find(|counter| counter.value == value)?, full, &range_of)
        };
        let range = constant().or_else(inferred).or_else(counted);
        Bounds(range.filter(|range| range.width() == full.width()).or(Some(full)))
    }

    fn widen(&self, ir: &Ir, value: Value, state: &mut Bounds) {
        *state = self.unknown(ir, value);
    }
}

fn of_constant(ctx: &Context, constant: Attribute) -> Option<IntRange> {
    let exactly = |number: &Int| {
        let bits = IntRange::of_type(ctx, constant.ty(ctx)?)?.width();
        let number = i128::from(number.to_i64()?);
        Some(IntRange::new(bits, number..=number))
    };
    match constant.kind(ctx) {
        AttrKind::Integer(_, number) => exactly(number),
        AttrKind::Dense(dense) if dense.is_splat() => exactly(&dense.int(0)?),
        AttrKind::Dense(dense) => {
            dense.ints().map_while(|number| exactly(&number)).reduce(IntRange::union)
        }
        _ => None,
    }
}

fn of_counter(
    ctx: &Context,
    counter: LoopCounter,
    full: IntRange,
    range_of: &dyn Fn(Value) -> Option<IntRange>,
) -> Option<IntRange> {
    let bounds = |bound| {
        let range = match bound {
            Folded::Value(value) => range_of(value),
            Folded::Constant(constant) => of_constant(ctx, constant),
        };
        Some(range?.bounds(!counter.is_unsigned))
    };
    let (first, end) = (*bounds(counter.lower)?.start(), *bounds(counter.upper)?.end());
    // If the body never runs, any range is right.
    Some(IntRange::new(full.width(), first..=first.max(end - 1)))
}
