//! Folds values with random constants put in for what they are computed from.

use foldhash::HashMap;

use crate::define::op::rewrite_hooks::{Folded, assuming};
use crate::tools::testing::choices::Choices;
use crate::tools::testing::samples::Samples;
use crate::transform::rewrite::rules::numbers::{self, Number};
use crate::{Attribute, Context, Int, Ir, OpId, Type, Value};

const SMALL_INTEGERS: [i64; 12] = [0, 1, -1, 2, 3, 4, 7, 8, -2, -5, 16, 100];
const FLOATS: [f64; 11] =
    [0.0, 1.0, -0.0, -1.0, 2.0, 0.5, 0.1, -3.0, 1e30, f64::INFINITY, f64::NAN];

/// An integer for the elements of `ty`. Rules mostly go wrong at the edges, so these are likely.
pub(super) fn random_int(ctx: &Context, ty: Type, choices: &mut Choices) -> Option<Number> {
    let width = ty.element_type_or_self(ctx).constant_width(ctx)?;
    Some(Number::Int(match choices.below(8) {
        5 => Int::signed_min(width),
        6 => Int::signed_max(width),
        7 => Int::from_u64(
            width,
            (choices.below(1 << 31) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15),
        ),
        _ => Int::new(width, choices.pick(&SMALL_INTEGERS)?),
    }))
}

pub(super) fn random_float(choices: &mut Choices) -> Option<Number> {
    choices.pick(&FLOATS).map(Number::Double)
}

/// A constant of the type `ty`, if any is known.
pub(super) fn random_constant(
    ctx: &Context,
    ty: Type,
    samples: &Samples,
    choices: &mut Choices,
) -> Option<Attribute> {
    let number = random_int(ctx, ty, choices).or_else(|| random_float(choices));
    number?.attribute(ctx, ty).or_else(|| {
        let typed = samples.derived_from(ty);
        choices.pick(&Vec::from_iter(typed.iter().copied().filter(|attr| attr.ty(ctx) == Some(ty))))
    })
}

/// One choice of constants, and what follows from it.
pub(super) struct Evaluation {
    inputs: Vec<(Value, Attribute)>,
    known: HashMap<Value, Option<Attribute>>,
}

impl Evaluation {
    /// Chooses a constant for each value that `root` depends on, and that no registered op defines.
    pub(super) fn draw(ir: &Ir, root: OpId, samples: &Samples, choices: &mut Choices) -> Self {
        let (mut inputs, mut seen) = (Vec::new(), Vec::new());
        let mut pending: Vec<Value> = root.operands(ir).iter().rev().copied().collect();
        while let Some(value) = pending.pop() {
            if seen.contains(&value) {
                continue;
            }
            seen.push(value);
            match value.defining_op(ir).filter(|op| op.definition(ir).is_some()) {
                Some(op) => pending.extend(op.operands(ir).iter().rev()),
                None => {
                    let constant = random_constant(ir.ctx(), value.ty(ir), samples, choices);
                    inputs.extend(constant.map(|constant| (value, constant)));
                }
            }
        }
        let known = inputs.iter().map(|&(value, constant)| (value, Some(constant))).collect();
        Self { inputs, known }
    }

    pub(super) fn of_all(&mut self, ir: &Ir, values: &[Value]) -> Vec<Option<Attribute>> {
        values.iter().map(|&value| self.of(ir, value)).collect()
    }

    fn of(&mut self, ir: &Ir, value: Value) -> Option<Attribute> {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        // In a graph, a value may depend on itself.
        self.known.insert(value, None);
        let op = value.defining_op(ir)?;
        let operands =
            op.operands(ir).iter().filter_map(|&operand| Some((operand, self.of(ir, operand)?)));
        let folds = assuming(operands.collect::<Vec<_>>().into_iter(), || op.folds(ir))?;
        let constant = match folds[op.results(ir).iter().position(|result| *result == value)?] {
            Folded::Constant(constant) => Some(constant),
            Folded::Value(other) => self.of(ir, other),
        };
        self.known.insert(value, constant);
        constant
    }

    /// Describes the first result that is known both times, and is not the same.
    pub(super) fn difference(
        &self,
        ir: &Ir,
        before: &[Option<Attribute>],
        after: &[Option<Attribute>],
    ) -> Option<String> {
        let ctx = ir.ctx();
        let is_nan = |constant| numbers::float(ctx, constant).is_some_and(|float| float.is_nan());
        let (index, before, after) =
            before.iter().zip(after).enumerate().find_map(|(index, pair)| {
                let (before, after) = pair.0.zip(*pair.1)?;
                (before != after && !(is_nan(before) && is_nan(after)))
                    .then_some((index, before, after))
            })?;
        let inputs = Vec::from_iter(
            self.inputs.iter().map(|(_, constant)| constant.display(ctx).to_string()),
        );
        let (before, after) = (before.display(ctx), after.display(ctx));
        Some(format!(
            "for the inputs [{}], result #{index} was {before} and is now {after}",
            inputs.join(", ")
        ))
    }
}
